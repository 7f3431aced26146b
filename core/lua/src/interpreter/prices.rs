//! What the interpreter's shortcuts cost, in steps, beyond the one step of each word of code.

/// Entering a Lua function.
pub const CALL: usize = 3;
/// Returning to one.
pub const RETURN: usize = 2;
/// A library function that needs no frame.
pub const INTRINSIC: usize = 10;
/// Finding a metamethod and laying out its call, or finishing the instruction with its result.
pub const METAMETHOD: usize = 16;
/// An instruction that copies a run of values, before the values.
pub const COPY: usize = 12;
/// The values that one step copies.
pub const VALUES_PER_STEP: usize = 4;
/// Comparing two strings, before their bytes.
pub const STRING_ORDER: usize = 12;
/// Leaving the inner loop for an instruction's general case, before its own work.
pub const GENERAL: usize = 12;
