//! Series of levels, for tools: count, decode, encode, generate and play a cart's levels without its menu.
//!
//! ```
//! use everett_levels::{Bot, Score, Series, Skill};
//!
//! let cart = everett_library::cart("Reflex", r#"
//!     series.declare { {
//!       levels = enum.record { delay = enum.range(1, 100) },
//!       play = function(level)
//!         os.wait(level.delay)
//!         os.write("go", true)
//!         return os.read1("controller").pressed.a
//!       end,
//!     } }
//!     series.menu()"#);
//! let mut series = Series::open(&cart)?;
//! let code = series.encode(1, "{ delay = 30 }")?;
//! assert_eq!(code.number(), &29u32.into());
//! assert_eq!(series.decode(&code.to_string().parse()?)?.to_string(), "{ delay = 30 }");
//!
//! let bot = Bot::new("bot.lua", r#"while true do os.write("controller", { a = os.read1("go") }) end"#);
//! let outcome = series.score(&code, Skill::Bot(&bot), 600)?;
//! assert_eq!(outcome.score, Some(Score::Boolean(true)));
//! assert_eq!(series.score(&code, Skill::Replay(&outcome.inputs), 600)?, outcome);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The carts' side is the `series` library, in `everett-library`. `docs/levels.md` describes that, and
//! `docs/internals/level-codes.md` the formats that are frozen.

#![forbid(unsafe_code)]

mod bot;
mod data;
mod error;
pub mod limits;
mod play;
mod request;
mod series;

pub use bot::Bot;
pub use data::{Data, Score};
pub use error::Error;
pub use everett_console::{Code, CodeError};
pub use num_bigint::BigUint;
pub use play::{Outcome, Play, Progress, Skill};
pub use series::{Parameter, Series, Version};
