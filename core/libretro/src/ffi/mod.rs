//! The C boundary. What these modules offer the rest of the crate is safe.

mod declarations;
mod exports;
mod frontend;
mod gl_context;
pub mod shared_ram;

pub use frontend::{Frontend, Level};
pub use gl_context::GlContext;
