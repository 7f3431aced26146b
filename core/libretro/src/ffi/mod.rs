//! The C boundary. What these modules offer the rest of the crate is safe.

mod declarations;
mod exports;
mod frontend;
mod gl_context;
mod key_events;
mod shared_ram;

pub use frontend::{Frontend, Level, StateUse};
pub use gl_context::GlContext;
pub use key_events::KeyEvent;

// With its own unwinder the core does not need libgcc_s, which a handheld or a sandbox may lack.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle,+whole-archive")]
unsafe extern "C" {}
pub use shared_ram::SharedRam;
