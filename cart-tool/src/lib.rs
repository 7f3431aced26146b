//! Everything that a maker does to a game from the shell. This is where files meet the console, which has none.

pub mod commands;
pub mod hashes;
pub mod output;
pub mod project;
pub mod replay;
pub mod report;
pub mod text;
