//! What the console's work costs, in steps, besides the call itself and what it allocates.
//!
//! The rules for a price are in [`everett_lua::prices`], which has those of the language and its library.

pub use everett_lua::prices::{COPIED_BYTES_PER_STEP, FIND_FILE, SERIES};

// Arguments.

/// Looking for a field in one table.
pub const FIELD: usize = 5;
/// Finding an asset by its name.
pub const FIND_ASSET: usize = 12;
/// Weighing one name as what a misspelt one may have meant, and each pair of their letters.
pub const SUGGESTION: usize = 150;
pub const SUGGESTION_PAIR: usize = 8;

// Processes and worlds.

/// Looking at an entry of the list of processes.
pub const PROCESS_ENTRY: usize = 3;
pub const START_PROCESS: usize = 45;
/// Switching to a process and back.
pub const WAKE_PROCESS: usize = 10;
pub const SWITCH_WORLD: usize = 500;
/// Writing a key, and reading one.
pub const WRITE_KEY: usize = 10;
pub const READ_KEY: usize = 3;
/// Sending a message, or looking in a mailbox.
pub const MAIL: usize = 20;
/// For `os.near`: sorting a value into the grid, looking at a cell or at a value in it, and returning a value.
pub const NEAR_SORT: usize = 20;
pub const NEAR_LOOK: usize = 4;
pub const NEAR_FOUND: usize = 12;
/// A field of the table of a pad, the mouse or the keyboard.
pub const CONTROL_FIELD: usize = 10;

// Sound.

/// Mixing a frame in which half of the voices are busy.
pub const MIX: usize = 60_000;
pub const FIND_VOICE: usize = 4;
/// Starting a sound, which may have to take another's voice.
pub const START_SOUND: usize = 100;

// Saves.

/// Writing all of save RAM, and starting to read it.
pub const WRITE_SAVE: usize = 1_900;
pub const READ_SAVE: usize = 70;
/// Encoding or decoding one value, and passing over one.
pub const SAVED_VALUE: usize = 12;
pub const SKIPPED_VALUE: usize = 3;
/// Writing the practice deck, and its bytes that one step checks.
pub const WRITE_DECK: usize = 300;
pub const DECK_BYTES_PER_STEP: usize = 24;

// Bigs and level codes.

/// Bringing a big in from Lua or taking one out, and each two of its words.
pub const BIG: usize = 70;
pub const BIG_WORD_PAIR: usize = 4;
/// Long multiplication and division take a step for so many pairs of words.
pub const WORD_PAIRS_PER_STEP: usize = 2;
/// Each word of a quotient, and of a number that is written in decimal.
pub const QUOTIENT_WORD: usize = 4;
pub const DECIMAL_WORD: usize = 80;
/// A character of a level's code.
pub const WRITE_CODE_CHARACTER: usize = 7;
pub const READ_CODE_CHARACTER: usize = 12;

// Art.

/// Finding an animation and its tag, and each frame of its sprite.
pub const FIND_ANIMATION: usize = 30;
pub const ANIMATION_FRAME: usize = 2;
/// Looking at a slice, and making its table.
pub const FIND_SLICE: usize = 5;
pub const SLICE_TABLE: usize = 120;
/// Working out an invader's texels.
pub const INVADER: usize = 100;
/// Making a part, an image or a canvas.
pub const MAKE_PART: usize = 80;
pub const MAKE_IMAGE: usize = 140;
/// An image's texels that one step checks and hashes.
pub const TEXELS_PER_STEP: usize = 2;
/// Reading a texel from a list, and from a digit.
pub const LISTED_TEXEL: usize = 2;
pub const DIGIT_TEXEL: usize = 1;
/// Reading a colour from a list, moving one, and starting to move some.
pub const LISTED_COLOR: usize = 5;
pub const MOVED_COLOR: usize = 1;
pub const CYCLE: usize = 20;
/// Looking at a palette, to find a free one.
pub const FIND_PALETTE: usize = 8;
/// Laying out a text and each of its bytes, and making one string of `gfx.lines`.
pub const LAY_OUT_TEXT: usize = 50;
pub const TEXT_BYTE: usize = 9;
pub const TEXT_LINE: usize = 100;
/// Moving a camera, working one out from its settings, and looking through one.
pub const SCROLL_CAMERA: usize = 10;
pub const SET_CAMERA: usize = 60;
pub const PROJECT: usize = 40;

// Maps.

/// Looking at one of a map's layers, tilesets or planes.
pub const MAP_PART: usize = 2;
pub const FIND_MADE_MAP: usize = 25;
pub const FIND_CELL: usize = 30;
/// Going from a map's pixels to its cells, or back.
pub const MAP_PLACE: usize = 15;
/// A field or an item of a table about a map.
pub const MAP_FIELD: usize = 25;
/// Deriving a made map, for each of the cart's sprites, the sprite's frames and the layers.
pub const MADE_MAP_PART: usize = 50;
/// Finding what a camera sees of a map, which on a floor is worked out row by row.
pub const MAP_VIEW: usize = 400;
/// Looking at a layer, a cell or an object of a map that is drawn, and making a tile's record.
pub const MAP_CELL: usize = 5;
pub const MAP_TILE: usize = 40;
/// A tile of a map that is drawn with an alpha or a blend, besides that.
pub const BLENDED_TILE: usize = 130;

// Draws, which are paid for as they are made.

pub const RECORD: usize = 8;
/// The pixels of a record's box that one step pays for, wherever it is. The picture's own price comes on top.
pub const BOX_PIXELS_PER_STEP: usize = 384;
/// A prefix, and sorting its draw.
pub const PREFIX: usize = 40;
/// Finding a record's exact bounds.
pub const MEASURE_RECORD: usize = 15;
/// The record of a line, an ellipse or an outline, and of a filled rectangle.
pub const SHAPE: usize = 85;
pub const RECTANGLE: usize = 35;
/// What a turned rectangle costs besides.
pub const TURNED_RECTANGLE: usize = 45;
/// Setting a clip.
pub const SET_CLIP: usize = 15;
/// Each byte of a text that is enlarged, since such letters hide little of each other.
pub const LARGE_TEXT_BYTE: usize = 40;
/// A triangle besides its record, and a texture besides its prefixes.
pub const TRIANGLE: usize = 110;
pub const TEXTURE: usize = 200;
/// Reading one number of a list.
pub const LISTED_NUMBER: usize = 4;
/// Cutting a polygon into triangles, for each corner, and the pairs of corners that one more step pays for.
pub const POLYGON_CORNER: usize = 120;
pub const CORNER_PAIRS_PER_STEP: usize = 16;
/// Finding a made sprite and its number.
pub const FIND_MADE_SPRITE: usize = 42;
/// Finding an invader's texels among those that have been drawn lately.
pub const FIND_INVADER: usize = 120;
/// Making a batch, and each of its records.
pub const MAKE_BATCH: usize = 120;
pub const BATCHED_RECORD: usize = 18;
/// Drawing one, and each of its records.
pub const DRAW_BATCH: usize = 45;
pub const BATCH_MEMBER: usize = 45;

// The picture, which is paid for when the frame is finished. These go by the fields of `everett_video::Work`.

pub const SHAPE_ROW: u64 = 12;
pub const PIECE: u64 = 34;
pub const WARPED_PIECE: u64 = 145;
pub const PAINTED_DRAW: u64 = 85;
pub const SAMPLED_DRAW: u64 = 40;
pub const TESTED_TILE: u64 = 3;
pub const RUN: u64 = 5;
pub const GATHERED_RUN: u64 = 8;
pub const SHADED_RUN: u64 = 3;
/// Each record of a frame that has a camera, and then of one that has to be expanded just to be measured.
pub const MOVED_RECORD: u64 = 12;
pub const MEASURED_RECORD: u64 = 30;

// Canvases and backdrops.

pub const FIND_CANVAS: usize = 10;
/// A `canvas:set` that needs no frame.
pub const QUICK_PIXEL: usize = 12;
/// A `canvas:plot`, and each of its points.
pub const PLOT: usize = 30;
pub const PLOTTED_PIXEL: usize = 3;
/// The pixels that one step clears or copies.
pub const CANVAS_PIXELS_PER_STEP: usize = 12;
/// Painting on a canvas at all, and each sprite, run and slow run that a [`Patch`](everett_video::Patch) counts.
pub const PAINT: usize = 200;
pub const PATCH_SPRITE: usize = 60;
pub const PATCH_RUN: usize = 12;
pub const PATCH_SLOW_RUN: usize = 25;
/// Each pixel of the screen, to render and pack it as a backdrop, and to unpack it.
pub const PACK_PIXEL: usize = 10;
pub const UNPACK_PIXEL: usize = 2;
/// Finding how many of the palettes a backdrop uses.
pub const RECIPE: usize = 4_000;
