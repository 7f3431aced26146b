//! What a cart may hold. Together these bound the time and memory that reading one can take.

/// The size of a `.cart` file.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The size of a PNG that carries one.
pub const MAX_PICTURE_FILE_BYTES: usize = MAX_FILE_BYTES + (8 << 20);

/// The size of a cart's sections once decompressed, added up.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;

/// The length in UTF-8 of a title, a source's path or an asset's name.
pub const MAX_NAME_BYTES: usize = 255;

/// The size of the metadata as JSON, most of which can be level codes.
pub const MAX_METADATA_BYTES: usize = 256 << 10;

/// The number of Lua files.
pub const MAX_SOURCES: usize = 4096;

/// The number of files under `data/`.
pub const MAX_DATA_FILES: usize = 16_384;

/// The [size](crate::Library::size) of the library.
pub const MAX_LIBRARY_BYTES: usize = 4 << 20;

/// The number of palettes, which is the height of the console's palette atlas.
pub const MAX_PALETTES: usize = 1024;

/// The number of images: frames, tiles and glyphs. It leaves room in 16 bits for the console's own art.
pub const MAX_IMAGES: usize = 65_000;

/// An image's width and height.
pub const MAX_IMAGE_SIDE: u16 = 4096;

/// The number of sounds.
pub const MAX_SOUNDS: usize = 4096;

/// The items of all the lists and tables in one section, such as a cart's layers, chunks, objects and properties.
pub const MAX_SECTION_ITEMS: usize = 1 << 21;

/// The number of tiles, over all tilesets.
pub const MAX_TILES: usize = 1 << 18;

/// The number of frames of an animated tile.
pub const MAX_TILE_FRAMES: usize = 256;

/// Columns and rows run from minus this up to just below it.
pub const MAX_CELL_DISTANCE: i32 = 1 << 18;

/// How deep a property's lists and tables nest. A plain value is 1 deep.
pub const MAX_VALUE_DEPTH: usize = 16;

/// The least Lua RAM, and the default.
pub const MIN_RAM_MIB: u32 = 2;

/// The most Lua RAM.
pub const MAX_RAM_MIB: u32 = 256;
