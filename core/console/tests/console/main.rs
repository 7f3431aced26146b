//! The console, through its public API.

mod docs;
mod drawing;
mod input;
mod journal;
mod limits;
mod memory;
mod player;
mod processes;
mod raw_state;
mod rollback;
mod scripts;
mod states;
mod worlds;
