//! The bytecode interpreter.
//!
//! [`dispatch`] runs the common case of each instruction while it holds the heap still. Whatever it cannot do there
//! (grow something, call a metamethod, raise an error) it leaves to [`general`], which can do any instruction in any
//! case, slowly. Which of the two runs an instruction never depends on a hint, so hints cannot change the step count.

mod dispatch;
mod general;
mod operators;
mod shortcuts;

pub(crate) use operators::event_of;
