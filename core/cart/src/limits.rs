//! What a cart may hold. Together these bound the time and memory that reading one can take.

/// The size of a `.cart` file.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The size of a cart's sections once decompressed, added up.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;

/// The length in UTF-8 of a title, a source's path or a sprite's name.
pub const MAX_NAME_BYTES: usize = 255;

/// The number of Lua files.
pub const MAX_SOURCES: usize = 4096;

/// The number of palettes, which is the height of the console's palette atlas.
pub const MAX_PALETTES: usize = 1024;

/// The number of frames, over all sprites. It leaves room in 16 bits for the console's own art.
pub const MAX_IMAGES: usize = 65_000;

/// An image's width and height.
pub const MAX_IMAGE_SIDE: u16 = 4096;

/// The least Lua RAM, and the default.
pub const MIN_RAM_MIB: u32 = 2;

/// The most Lua RAM.
pub const MAX_RAM_MIB: u32 = 256;
