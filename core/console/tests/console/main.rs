//! The console, through its public API.

mod art;
mod assets;
mod cameras;
mod docs;
mod drawing;
mod input;
mod journal;
mod limits;
mod making;
mod maps;
mod memory;
mod player;
mod processes;
mod raw_state;
mod rollback;
mod scripts;
mod sound;
mod states;
mod worlds;
