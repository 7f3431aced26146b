//! What the VM's work costs, in steps. The console's own natives have their prices in a file of the same name.
//!
//! A word of bytecode costs one step. Every other price is set so that its steps take about as long as those of plain
//! arithmetic, as the console's `budget` example shows. A price may depend on values and sizes, but never on a cache or
//! on the platform, since a tick must end in the same place everywhere.

// Instructions, beyond the step of each word.

/// Loading a constant is no more work than a copy, so the step of its second word is given back.
pub(crate) const LOAD_REFUND: usize = 1;
/// Writing an item of a list.
pub(crate) const SET_ITEM: usize = 1;
/// Entering a Lua function, and returning to one.
pub(crate) const CALL: usize = 3;
pub(crate) const RETURN: usize = 2;
/// A library function that needs no frame.
pub(crate) const INTRINSIC: usize = 6;
/// Resuming a coroutine or yielding from it, with no frame.
pub(crate) const SWITCH: usize = 16;
/// Finding a metamethod and laying out its call, or finishing the instruction with its result.
pub(crate) const METAMETHOD: usize = 12;
/// An instruction that copies a run of values, before the values.
pub(crate) const COPY: usize = 6;
/// The values that one step copies.
pub(crate) const VALUES_PER_STEP: usize = 4;
/// Comparing two strings, before their bytes.
pub(crate) const STRING_ORDER: usize = 4;
/// A key in brackets that is not in the table's list.
pub(crate) const HASHED_KEY: usize = 5;
/// Each table that is searched for a field in vain. A method's first is free, as the common case passes over it.
pub(crate) const MISSING_FIELD: usize = 3;
/// A result of arithmetic that is an integer of over 51 bits, and so is allocated.
pub(crate) const WIDE_INTEGER: usize = 4;
/// A bitwise operator that is given a float.
pub(crate) const WHOLE_FLOAT: usize = 6;
/// Starting a numeric `for` whose values are not all small integers.
pub(crate) const PREPARE_LOOP: usize = 12;
/// A turn of `pairs` or `ipairs`.
pub(crate) const NEXT_PAIR: usize = 2;
/// A turn of a numeric `for`, and what one that does not count up by one costs besides.
pub(crate) const TURN: usize = 1;
pub(crate) const NEXT_NUMBER: usize = 1;
/// Leaving the inner loop for an instruction's general case, before its own work.
pub(crate) const GENERAL: usize = 18;

// Calls that the inner loop leaves to the machine.

/// Calling a native, before its own work.
pub(crate) const NATIVE: usize = 15;
/// Making a frame or following a `__call`, and leaving a frame.
pub(crate) const ENTER: usize = 10;
pub(crate) const LEAVE: usize = 6;
/// Each link of a chain of `__index` or `__newindex`.
pub(crate) const CHAIN_LINK: usize = 8;
/// Resuming a coroutine, or closing one.
pub(crate) const RESUME: usize = 14;
/// Raising an error.
pub(crate) const ERROR: usize = 190;

// The heap. A word of a new object costs a step.

/// A word that survives a collection, unless it is of a string or a blob.
pub(crate) const LIVE_WORD: usize = 3;
/// The words of a string or a blob that one step writes, or that it keeps through a collection.
pub(crate) const TEXT_WORDS_PER_STEP: usize = 3;
/// Finding a string among those that exist, and its bytes that one step hashes and compares.
pub(crate) const INTERN: usize = 12;
pub(crate) const HASHED_BYTES_PER_STEP: usize = 32;
/// Adding one that is new, and forgetting it again.
pub(crate) const NEW_STRING: usize = 20;
/// Moving an entry of a table that grows.
pub(crate) const REHASH: usize = 9;
/// The words that one step moves in a block.
pub(crate) const MOVED_WORDS_PER_STEP: usize = 8;

// Numbers.

/// A function such as `math.sin` or `math.exp`.
pub const SERIES: usize = 10;
/// Bringing a huge angle into one turn.
pub(crate) const HUGE_ANGLE: usize = 90;
/// A power that takes a logarithm.
pub(crate) const POWER: usize = 32;
/// A square root, a whole power of two, and the like.
pub(crate) const QUICK_POWER: usize = 5;
/// Any other whole power that is exact.
pub(crate) const WHOLE_POWER: usize = 12;
/// The `//` or `%` of floats.
pub(crate) const ROUND: usize = 3;
/// The remainder of floats, when it takes a division, and the bits of the quotient that one more step pays for.
pub(crate) const REMAINDER: usize = 7;
pub(crate) const QUOTIENT_BITS_PER_STEP: usize = 48;

// Numbers as text.

pub(crate) const READ_NUMERAL: usize = 8;
pub(crate) const NUMERAL_BYTES_PER_STEP: usize = 3;
pub(crate) const WRITE_INTEGER: usize = 10;
pub(crate) const WRITE_FLOAT: usize = 45;
/// A float that is very large or very small, or is shown to many places, and each of its digits.
pub(crate) const WRITE_LONG_FLOAT: usize = 180;
pub(crate) const LONG_FLOAT_DIGIT: usize = 4;
/// A float with more digits before its point than 64 bits hold is divided down at length, so each costs this instead.
pub(crate) const HUGE_FLOAT_DIGIT: usize = 35;
/// The text that stands for an object's address.
pub(crate) const WRITE_SERIAL: usize = 100;

// Strings.

/// Searching bytes for one byte.
pub(crate) const SEARCHED_BYTES_PER_STEP: usize = 100;
/// Copying or comparing them.
pub const COPIED_BYTES_PER_STEP: usize = 40;
/// A simple test or change of each byte, which the compiler makes several at a time.
pub(crate) const SCANNED_BYTES_PER_STEP: usize = 18;
/// One that looks at each byte by itself.
pub(crate) const TESTED_BYTES_PER_STEP: usize = 2;
/// Starting a search, and trying one item of a pattern.
pub(crate) const SEARCH: usize = 12;
pub(crate) const PATTERN_ITEM: u64 = 5;
/// Adding a piece to a string that is being put together.
pub(crate) const PIECE: usize = 6;
/// Keeping such a string while a function is called.
pub(crate) const KEEP_DRAFT: usize = 10;
/// A `%` of `string.format`, besides spelling its value.
pub(crate) const DIRECTIVE: usize = 20;
/// An option of `string.pack`, and its value if it has one.
pub(crate) const PACK_OPTION: usize = 4;
pub(crate) const PACK_VALUE: usize = 6;
/// Reading or writing a character of UTF-8.
pub(crate) const CHARACTER: usize = 6;

// Tables.

/// Each argument or result of a native that takes or gives any number.
pub(crate) const VALUE: usize = 2;
/// Each argument of `math.min` or `math.max` after the first.
pub(crate) const EXTREME: usize = 5;
/// Each item of a sort, times the logarithm of their number.
pub(crate) const SORT_INTEGER: usize = 1;
/// Floats, or strings by their first eight bytes.
pub(crate) const SORT_RANKED: usize = 1;
/// Strings that start with the same eight.
pub(crate) const SORT_STRING: usize = 9;

// The rest of the library.

/// A line of `print`, and each of its bytes. Most of this is for the host, which has to write them somewhere.
pub(crate) const PRINT_LINE: usize = 200;
pub(crate) const PRINT_BYTE: usize = 20;
/// Compiling a chunk, and each of its tokens.
pub(crate) const COMPILE: usize = 300;
pub(crate) const TOKEN: usize = 165;
/// Each of its bytes, but for the plain runs in its strings and comments.
pub(crate) const SOURCE_BYTE: usize = 1;
pub(crate) const SKIPPED_BYTES_PER_STEP: usize = 12;
/// Finding one of the cart's files by its path.
pub const FIND_FILE: usize = 55;
/// Passing over a call in progress, to find another.
pub(crate) const FRAME: usize = 4;
/// A traceback, and each byte of its text.
pub(crate) const TRACEBACK: usize = 200;
pub(crate) const TRACEBACK_BYTE: usize = 5;
