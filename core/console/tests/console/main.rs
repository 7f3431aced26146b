//! The console, through its public API.

mod art;
mod assets;
mod cameras;
mod docs;
mod drawing;
mod input;
mod inspect;
mod journal;
mod layers;
mod limits;
mod making;
mod maps;
mod memory;
mod mistakes;
mod modules;
mod near;
mod player;
mod processes;
mod raw_state;
mod rollback;
mod scripts;
mod sound;
mod states;
mod text;
mod worlds;
