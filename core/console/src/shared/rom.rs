//! What never changes while a cart is loaded, and so is in no state.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use everett_cart::limits::MAX_RAM_MIB;
use everett_cart::map::Map;
use everett_cart::{Animation, Cart, DataFile, Font, Library, MAIN_SOURCE, Metadata, NamedPalette, Slice, Sound};
use everett_video::font::{Glyph, SheetFont};
use everett_video::{Art, Image, Palettes};

use crate::shared::limits::{PREFIXES_PER_SPRITE, SPRITES_PER_MIB, STEPS_PER_TICK};
use crate::shared::named::Named;

type Reader = Arc<dyn Fn(&str) -> Option<Vec<u8>> + Send + Sync>;

/// A lone Lua file, for [`Console::for_script`](crate::Console::for_script).
pub struct Script {
    /// What messages and `arg[0]` call the file.
    pub name: String,
    /// The file's bytes.
    pub source: Vec<u8>,
    /// What the script gets as `...` and in `arg`.
    pub arguments: Vec<Vec<u8>>,
    /// Gives `require` the source at a path such as `lib/queue.lua`, if there is one.
    pub read_file: Reader,
    /// What a cart would have linked in.
    pub library: Library,
}

/// Settings for tests of the console itself.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Fewer make frames late, and endless ones end sooner.
    pub steps_per_tick: u32,
    /// Collects garbage after every allocation, which is very slow.
    pub collect_at_every_allocation: bool,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning { steps_per_tick: STEPS_PER_TICK, collect_at_every_allocation: false }
    }
}

pub(crate) struct Rom {
    pub metadata: Metadata,
    /// See [`Cart::identity`].
    pub identity: u64,
    pub tuning: Tuning,
    /// Whether its library knows of the keyboard, sticks and the wheel, so that its states hold them.
    pub has_peripherals: bool,
    pub sources: BTreeMap<String, Vec<u8>>,
    pub library: Library,
    pub palettes: Box<Palettes>,
    /// How many of them the cart fills.
    pub palette_count: usize,
    pub named_palettes: Named<NamedPalette>,
    pub art: Art,
    /// Where the images of tiles and glyphs start in the art.
    pub first_unnamed_image: u32,
    /// The images of each sprite's frames, by name.
    pub sprites: BTreeMap<String, Range<u32>>,
    pub animations: Named<Animation>,
    /// The images of each sprite that has slices, in order, and those slices.
    pub slices: Vec<(Range<u32>, Vec<Slice>)>,
    pub fonts: Named<SheetFont>,
    pub maps: Named<Map>,
    /// What placing a map's tiles needs of the cart: its tilesets, its tiles and the sizes of its unnamed images.
    pub scenery: Cart,
    pub sounds: Named<Sound>,
    /// The files of `os.file`, by path.
    pub data: BTreeMap<String, DataFile>,
    pub script: Option<Script>,
}

impl Rom {
    pub fn from_cart(cart: &Cart, tuning: Tuning) -> Result<Rom, everett_cart::Error> {
        cart.validate().map(|()| Rom::new(cart, tuning))
    }

    fn new(cart: &Cart, tuning: Tuning) -> Rom {
        let mut palettes = Palettes::new();
        let colors = cart.palettes.as_flattened();
        palettes.colors[..colors.len()].copy_from_slice(colors);

        let image = |image: &everett_cart::Image| {
            Image::new(image.width.into(), image.height.into(), &image.texels, image.palette)
                .expect("a valid cart has valid images")
        };
        let (mut sprites, mut images) = (BTreeMap::new(), 0..0);
        for (name, sprite) in &cart.sprites {
            images = images.end..images.end + sprite.frames.len() as u32;
            sprites.insert(name.clone(), images.clone());
        }
        let fonts = cart.fonts.iter().map(|(name, font)| (name.clone(), sheet_font(cart, name, font, images.end)));
        Rom {
            metadata: cart.metadata.clone(),
            identity: cart.identity(),
            tuning,
            has_peripherals: lists_keyboard(&cart.library),
            sources: cart.sources.clone(),
            library: cart.library.clone(),
            palettes,
            palette_count: cart.palettes.len(),
            named_palettes: Named::new(cart.named_palettes.clone()),
            art: cart.images().map(image).collect(),
            first_unnamed_image: images.end,
            slices: cart.slices.iter().map(|(name, slices)| (sprites[name].clone(), slices.clone())).collect(),
            sprites,
            animations: Named::new(cart.animations.clone()),
            fonts: Named::new(fonts.collect()),
            maps: Named::new(cart.maps.clone()),
            scenery: scenery(cart),
            sounds: Named::new(cart.sounds.clone()),
            data: cart.data.clone(),
            script: None,
        }
    }

    pub fn from_script(mut script: Script) -> Rom {
        Rom {
            metadata: Metadata { ram_mib: MAX_RAM_MIB, ..Metadata::new(&script.name) },
            identity: xxhash_rust::xxh3::xxh3_64(&script.source),
            sources: BTreeMap::from([(script.name.clone(), std::mem::take(&mut script.source))]),
            has_peripherals: lists_keyboard(&script.library),
            library: std::mem::take(&mut script.library),
            script: Some(script),
            ..Rom::new(&Cart::new("", ""), Tuning::default())
        }
    }

    /// The path of the source that runs as process 1.
    pub fn main(&self) -> &str {
        self.script.as_ref().map_or(MAIN_SOURCE, |script| &script.name)
    }

    /// The bytes of Lua RAM.
    pub fn ram(&self) -> usize {
        (self.metadata.ram_mib as usize) << 20
    }

    /// The draws that sprite-info holds.
    pub fn sprite_capacity(&self) -> usize {
        self.metadata.ram_mib as usize * SPRITES_PER_MIB
    }

    /// Those draws, and their prefixes.
    pub fn record_capacity(&self) -> usize {
        self.sprite_capacity() * (1 + PREFIXES_PER_SPRITE)
    }

    /// The source of a file, by the name that Lua's messages give it.
    pub fn source(&self, shown_name: &str) -> Option<Vec<u8>> {
        // Messages keep only the end of a long path.
        let tail = shown_name.strip_prefix("...");
        let matches = |path: &str| path == shown_name || tail.is_some_and(|tail| path.ends_with(tail));
        let in_rom = self.sources.iter().find(|(path, _)| matches(path)).map(|(_, source)| source.clone());
        in_rom.or_else(|| (self.script.as_ref()?.read_file)(shown_name))
    }
}

fn lists_keyboard(library: &Library) -> bool {
    library.names.iter().any(|name| name == "keyboard")
}

fn sheet_font(cart: &Cart, name: &str, font: &Font, first_unnamed_image: u32) -> SheetFont {
    let offsets = cart.glyph_offsets.get(name);
    let glyph = |character, everett_cart::Glyph { image, advance }| {
        let size = image.map(|image| &cart.unnamed_images[image as usize]).map(|image| [image.width, image.height]);
        let sprite = image.map(|image| first_unnamed_image + image);
        let offset = offsets.and_then(|offsets| offsets.get(character).copied()).unwrap_or_default();
        Glyph { sprite, size: size.unwrap_or_default(), offset, advance: advance.into() }
    };
    let glyphs = font.glyphs.iter().map(|(character, &own)| (*character, glyph(character, own)));
    SheetFont::new(glyphs, font.line_height.into())
}

fn scenery(cart: &Cart) -> Cart {
    let without_texels = |image: &everett_cart::Image| everett_cart::Image { texels: Vec::new(), ..*image };
    let unnamed_images = cart.unnamed_images.iter().map(without_texels).collect();
    Cart { unnamed_images, tilesets: cart.tilesets.clone(), tiles: cart.tiles.clone(), ..Cart::new("", "") }
}
