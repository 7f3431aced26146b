//! The console, through its public API.

mod drawing;
mod input;
mod player;
mod processes;
mod scripts;
mod worlds;
