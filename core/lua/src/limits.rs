//! The VM's limits. The compiler's are in [`compile`](crate::compile).

/// Calls in progress in one process or coroutine, native ones included.
pub const MAX_CALL_DEPTH: usize = 200_000;
/// Further calls that a message handler may make while it handles a stack overflow, and the most times that an error
/// in a message handler goes to a handler again.
pub const MAX_HANDLER_DEPTH: usize = 200;
/// Coroutines that are resuming one another in one process.
pub const MAX_COROUTINE_DEPTH: usize = 200;
/// Arguments or results of one call.
pub const MAX_VALUES: usize = 999_999;
/// Links in a chain of `__index`, `__newindex` or `__call` metamethods.
pub const MAX_METAMETHOD_CHAIN: usize = 2_000;
/// Keys of one table that share a bucket. Chance never gets near it; it stops keys that were made to collide.
pub const MAX_COLLISIONS: usize = 32;
/// Bytes of live data that a VM can be given, and bytes of compiled code in its ROM.
pub const MAX_RAM: usize = 256 << 20;
/// The most bytes of source that `load` takes. Compiling cannot stop halfway, so this bounds how long a tick can run.
pub const MAX_LOAD_SOURCE: usize = 4 << 20;
/// Captures in one pattern.
pub const MAX_CAPTURES: usize = 32;
/// Items of a pattern with `*`, `+`, `-` or `?` that a match could still come back to, to try another count.
pub const MAX_PATTERN_CHOICES: usize = 200;
/// Steps of pattern matching in one call, a few seconds' worth. It ends endless backtracking where no frame limit does.
pub const MAX_MATCH_STEPS: u64 = 4_000_000_000;
