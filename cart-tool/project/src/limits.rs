//! What one source file may ask of the build. Each is checked before the work that it bounds.

/// The size of a tracker song, or of an Aseprite, GIF, palette, font, Tiled or LDtk file.
pub const MAX_SOURCE_BYTES: usize = 64 << 20;

/// The size of a PNG: twice the pixels of the largest, at 16 bits a sample.
pub const MAX_PNG_BYTES: usize = 256 << 20;

/// The size of a WAV, Ogg, MP3 or FLAC file.
pub const MAX_RECORDING_BYTES: usize = 1 << 30;

/// The pixels of all the frames of one picture.
pub const MAX_PICTURE_PIXELS: usize = 1 << 25;

/// The pixels of all the cels, groups and tilesets that flattening one Aseprite picture goes through.
pub const MAX_CEL_PIXELS: usize = 1 << 27;

/// How deep the groups of an Aseprite file nest.
pub const MAX_GROUP_DEPTH: usize = 64;

/// The cells, empty ones included, of all the layers of one map.
pub const MAX_MAP_CELLS: usize = 1 << 24;

/// How deep the elements of a Tiled file nest.
pub const MAX_ELEMENT_DEPTH: usize = 64;

/// The tiles that LDtk may stack in one cell.
pub const MAX_PLANES: usize = 64;

/// A font's `size`, in pixels to the em.
pub const MAX_FONT_SIZE: u16 = 256;

/// The width and height of one of its glyphs.
pub const MAX_GLYPH_SIDE: u32 = 1024;
