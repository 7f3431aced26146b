//! A deterministic Lua 5.4 whose whole state is one flat array.
//!
//! A host builds a [`Vm`], makes processes in it, and runs each for a budget of steps. A process can stop anywhere,
//! and between runs [`Vm::save`] copies out everything. The crate knows nothing of the console.
//!
//! ```
//! use everett_lua::{Builder, Host, Outcome, Result, Step, Vm};
//!
//! struct Sleeper;
//!
//! impl Host for Sleeper {
//!     fn call(&mut self, _: &mut Vm, _function: usize) -> Result<Step> {
//!         Ok(Step::Block)
//!     }
//! }
//!
//! let mut builder = Builder::default();
//! let sleep = builder.host_function("sleep");
//! builder.add_file("main.lua", b"local sleep = ...; print(1); pcall(sleep); print(2)").unwrap();
//! let mut vm = builder.build(2 << 20).unwrap();
//!
//! let main = vm.file("main.lua").unwrap().unwrap();
//! let process = vm.new_process(main, &[sleep]).unwrap();
//! vm.set_steps(10_000);
//! assert!(matches!(vm.run(process, &mut Sleeper), Outcome::Blocked));
//! assert_eq!(vm.take_output(), b"1\n");
//! assert!(matches!(vm.run(vm.process(), &mut Sleeper), Outcome::Returned(_)));
//! assert_eq!(vm.take_output(), b"2\n");
//! ```

#[cfg(target_endian = "big")]
compile_error!("strings and save states take the heap's words for little-endian bytes");

pub mod bytecode;
pub mod compile;
pub mod debug;
mod decimal;
mod error;
mod heap;
mod interpreter;
mod library;
pub mod limits;
mod machine;
mod number;
pub mod numeral;
pub mod prices;
mod random;
mod value;

pub use error::{Error, Fault, Place, Result};
pub use heap::{Cursor, Table, Thread};
pub use library::STANDARD_LUA;
pub use machine::{
    BadState, Builder, FileReader, HOST_ROOTS, Host, LoadError, Outcome, Phase, Quick, QuickArguments, QuickHeap,
    QuickRoots, Step, Vm, Whereabouts, required_paths,
};
pub use number::{power, power_price};
pub use numeral::Number;
pub use random::Random;
pub use value::{Type, Value};
