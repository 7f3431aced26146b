//! Everything that a maker does to a game from the shell. This is where files meet the console, which has none.

pub mod capture;
pub mod commands;
pub mod debug;
pub mod executable;
pub mod fractal;
pub mod install;
pub mod label;
pub mod levels;
pub mod output;
pub mod project;
pub mod renderer;
pub mod report;
pub mod retroarch;
pub mod template;
pub mod testing;
pub mod text;
#[cfg(feature = "window")]
pub mod window;
