//! A deterministic Lua 5.4 whose whole state is one flat array.

pub mod bytecode;
