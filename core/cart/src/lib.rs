//! Everett's cartridge format: a [`Cart`] is a plain value that becomes a `.cart` file and back.
//!
//! Carts come from strangers, so [`Cart::from_bytes`] returns only carts that pass [`Cart::validate`], and whoever
//! holds one can index its palettes by its texels without checking again. `docs/internals/cart-format.md` specifies the
//! bytes.
//!
//! ```
//! use everett_cart::Cart;
//!
//! let cart = Cart::new("Hello", "print('hello')");
//! assert_eq!(Cart::from_bytes(&cart.to_bytes()?)?, cart);
//! # Ok::<(), everett_cart::Error>(())
//! ```

mod animation;
mod container;
mod cursor;
mod error;
mod format1;
mod library;
pub mod limits;
mod lz4;
pub mod map;
pub mod picture;
mod sections;
mod slice;
mod validate;
mod wire;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use animation::{Animation, AnimationTag, DEFAULT_FRAME_MS};
pub use container::{FORMAT_VERSION, MAGIC};
pub use error::Error;
pub use library::{Binding, Library};
use map::{Map, Tile, Tileset};
pub use slice::{Slice, SliceKey};

/// The path of the source that runs as process 1.
pub const MAIN_SOURCE: &str = "main.lua";

/// How the path of each of [`Cart::data`] starts.
pub const DATA_FOLDER: &str = "data/";

/// The number of colours in a palette.
pub const PALETTE_COLORS: usize = 16;

/// Red, green, blue and straight (not premultiplied) alpha.
pub type Color = [u8; 4];

/// One row of the console's palette atlas.
pub type Palette = [Color; PALETTE_COLORS];

/// A whole game.
#[derive(Clone, Debug, PartialEq)]
pub struct Cart {
    /// The game's name and the machine that it asks for.
    pub metadata: Metadata,
    /// Lua source by path, such as `main.lua` or `enemies/boss.lua`.
    pub sources: BTreeMap<String, Vec<u8>>,
    /// The start of the palette atlas at power-on.
    pub palettes: Vec<Palette>,
    /// Art by name, such as `ball` or `enemies/boss`.
    pub sprites: BTreeMap<String, Sprite>,
    /// Timing and tags, by the name of their sprite. A sprite with no entry plays as [`Animation::even`].
    pub animations: BTreeMap<String, Animation>,
    /// Slices, by the name of their sprite.
    pub slices: BTreeMap<String, Vec<Slice>>,
    /// Palettes that came from files of their own.
    pub named_palettes: BTreeMap<String, NamedPalette>,
    /// Fonts by name.
    pub fonts: BTreeMap<String, Font>,
    /// By a font's name, the pixels from the pen to the top left of each glyph that does not start at the pen.
    pub glyph_offsets: BTreeMap<String, BTreeMap<char, [i16; 2]>>,
    /// The images of tiles, picture layers and glyphs. They follow the sprites' frames in [`Cart::images`].
    pub unnamed_images: Vec<Image>,
    /// The tilesets of all maps.
    pub tilesets: Vec<Tileset>,
    /// The tiles of all tilesets.
    pub tiles: Vec<Tile>,
    /// Maps by name. The [`map`] module says how to draw one.
    pub maps: BTreeMap<String, Map>,
    /// Sounds and music by name.
    pub sounds: BTreeMap<String, Sound>,
    /// The files that `os.file` reads, by path, such as `data/items.json`.
    pub data: BTreeMap<String, DataFile>,
    /// What `everett-library` has linked in. Without it, the game has no `gfx`, `os` or `require`.
    pub library: Library,
}

/// The settings of `cart.toml`, with every default filled in so that a cart outlives a change of defaults.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Metadata {
    /// The name shown to players.
    pub title: String,
    /// Lua RAM in MiB: a power of two from [`limits::MIN_RAM_MIB`] to [`limits::MAX_RAM_MIB`].
    #[serde(rename = "ram")]
    pub ram_mib: u32,
    /// Seeds the outermost world's random generator.
    pub seed: u64,
    /// Whether the game reads the mouse.
    pub mouse: bool,
    /// The codes of the levels that the maker recommends. The console checks them, since only the game knows its levels.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub featured: Vec<String>,
    /// The code of a level that the game starts in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// Tells the game from others of the same title, and stays the same from one build to the next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Whether each launch by a player gets a fresh seed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub random_seed: bool,
    /// Whether the game reads the keyboard.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keyboard: bool,
    /// Whether it reads the pads' sticks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sticks: bool,
    /// For each pad in turn, the keys that the game prefers for some of its buttons. A front end ignores names that it
    /// does not know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<BTreeMap<String, Vec<String>>>,
}

/// The bytes of a file that a game reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataFile(pub Vec<u8>);

/// A named piece of art.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// At least one. Lua counts them from 1.
    pub frames: Vec<Image>,
}

/// A run of [`Cart::palettes`] that a sprite can be drawn with in place of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedPalette {
    /// The first palette.
    pub first: u16,
    /// How many colours it has, from 1 to 256. Those past 16 are in the palettes that follow.
    pub colors: u16,
}

/// Draw each glyph with its top left at the pen, moved by [`Cart::glyph_offsets`]. Then move the pen by its advance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font {
    /// Pixels from the top of one line to the top of the next.
    pub line_height: u16,
    /// The characters that it has. Space is always one.
    pub glyphs: BTreeMap<char, Glyph>,
}

/// One character of a [`Font`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// An index of [`Cart::unnamed_images`], or none for a blank.
    pub image: Option<u32>,
    /// Pixels from its left to the next glyph's.
    pub advance: u16,
}

/// Recorded or synthesised sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    /// Samples a second, from 8,000 to 48,000.
    pub rate: u32,
    /// 1 or 2.
    pub channels: u8,
    /// Samples in each channel, at least 1.
    pub length: u32,
    /// The sample that a looping voice goes back to.
    pub loop_start: u32,
    /// The sample at which it goes back: after `loop_start`, and at most `length`.
    pub loop_end: u32,
    /// A whole QOA file, of the size that `length` and `channels` need. Its own headers are not read.
    pub qoa: Vec<u8>,
}

/// A rectangle of colour indices.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    /// From 1 to [`limits::MAX_IMAGE_SIDE`].
    pub width: u16,
    /// From 1 to [`limits::MAX_IMAGE_SIDE`].
    pub height: u16,
    /// The first palette. Texel `i` is colour `palette * 16 + i` of all the palettes laid end to end, so an image
    /// with indices past 15 runs on into the palettes that follow.
    pub palette: u16,
    /// `width * height` indices, top row first.
    pub texels: Vec<u8>,
}

impl Cart {
    /// A cart with default settings, no art, no library, and `main` as its only source.
    pub fn new(title: impl Into<String>, main: impl Into<Vec<u8>>) -> Self {
        Self {
            metadata: Metadata::new(title),
            sources: BTreeMap::from([(MAIN_SOURCE.to_owned(), main.into())]),
            palettes: Vec::new(),
            sprites: BTreeMap::new(),
            animations: BTreeMap::new(),
            slices: BTreeMap::new(),
            named_palettes: BTreeMap::new(),
            fonts: BTreeMap::new(),
            glyph_offsets: BTreeMap::new(),
            unnamed_images: Vec::new(),
            tilesets: Vec::new(),
            tiles: Vec::new(),
            maps: BTreeMap::new(),
            sounds: BTreeMap::new(),
            data: BTreeMap::new(),
            library: Library::default(),
        }
    }

    /// Reads and validates a `.cart` file, or a [`picture`] that carries one.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let file = picture::unwrap(file)?;
        let (version, sections) = container::split(&file)?;
        let mut cart = sections::decode(&sections)?;
        format1::migrate(&mut cart, version)?;
        cart.validate()?;
        Ok(cart)
    }

    /// Validates the cart and makes its `.cart` file. Equal carts give equal bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.validate()?;
        let sections = sections::encode(self);
        sections::check_item_counts(&sections)?;
        container::join(&sections)
    }

    /// The number by which a save state recognises its cart.
    ///
    /// It covers what the cart holds rather than how its file was compressed, so a `.cart` has the same one in
    /// every release. It reads the whole cart: compute it once.
    pub fn identity(&self) -> u64 {
        let mut sections = sections::encode(self);
        sections.retain(|section| section.tag != sections::LIBRARY || format1::is_part_of_identity(&self.library));
        sections::identity(&sections)
    }

    /// Every frame of every sprite, in the order of the sprites' names, and then the unnamed images.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.sprites.values().flat_map(|sprite| &sprite.frames).chain(&self.unnamed_images)
    }

    /// Where [`Cart::unnamed_images`] start in [`Cart::images`]. It visits every sprite: compute it once.
    pub fn first_unnamed_image(&self) -> usize {
        self.sprites.values().map(|sprite| sprite.frames.len()).sum()
    }
}

impl Metadata {
    /// The settings of a `cart.toml` that gives only a title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ram_mib: limits::MIN_RAM_MIB,
            seed: 0,
            mouse: false,
            featured: Vec::new(),
            level: None,
            id: None,
            random_seed: false,
            keyboard: false,
            sticks: false,
            keys: Vec::new(),
        }
    }
}

impl Image {
    /// How many consecutive palettes the texels reach into, from 1 to 16.
    pub fn palette_count(&self) -> usize {
        usize::from(self.texels.iter().copied().max().unwrap_or(0)) / PALETTE_COLORS + 1
    }
}
