//! The rules that every cart keeps, checked alike on writing and on reading.

mod maps;

use crate::error::at_most;
use crate::limits::{
    MAX_DATA_FILES, MAX_IMAGE_SIDE, MAX_IMAGES, MAX_LIBRARY_BYTES, MAX_METADATA_BYTES, MAX_NAME_BYTES, MAX_PALETTES,
    MAX_RAM_MIB, MAX_SOUNDS, MAX_SOURCES, MAX_TILES, MIN_RAM_MIB,
};
use crate::{Animation, Cart, Error, Font, Image, MAIN_SOURCE, Metadata, NamedPalette, PALETTE_COLORS, Sound, Sprite};

impl Cart {
    /// Checks every rule and limit but those on the file and its sections, which only [`Cart::to_bytes`] can know.
    pub fn validate(&self) -> Result<(), Error> {
        at_most(MAX_SOURCES, "Lua files", self.sources.len())?;
        at_most(MAX_LIBRARY_BYTES, "bytes of library", self.library.size())?;
        at_most(MAX_PALETTES, "palettes", self.palettes.len())?;
        at_most(MAX_IMAGES, "images", self.images().count())?;
        at_most(MAX_SOUNDS, "sounds", self.sounds.len())?;
        at_most(MAX_DATA_FILES, "data files", self.data.len())?;
        at_most(MAX_TILES, "tiles", self.tiles.len())?;
        let metadata = serde_json::to_vec(&self.metadata).expect("JSON can hold any string, integer and boolean");
        at_most(MAX_METADATA_BYTES, "bytes of settings and level codes", metadata.len())?;
        Metadata::check_title(&self.metadata.title).map_err(Error::Invalid)?;
        Metadata::check_ram(self.metadata.ram_mib).map_err(Error::Invalid)?;
        if !self.sources.contains_key(MAIN_SOURCE) {
            return Err(Error::Invalid(format!("it has no {MAIN_SOURCE}")));
        }
        let palettes = self.palettes.len();
        check_each("Lua file", &self.sources, |path, _| check_source_path(path))?;
        check_each("data file", &self.data, |path, _| check_path(path))?;
        check_each("sprite", &self.sprites, |name, sprite| check_sprite(name, sprite, palettes))?;
        check_each("animation", &self.animations, |name, animation| check_animation(self, name, animation))?;
        check_each("list of slices", &self.slices, |name, _| {
            require(self.sprites.contains_key(name), "has no sprite")
        })?;
        check_each("palette", &self.named_palettes, |name, palette| check_palette(name, palette, palettes))?;
        check_each("font", &self.fonts, |name, font| check_font(self, name, font))?;
        check_each("font", &self.glyph_offsets, |name, offsets| {
            let has = |character| self.fonts.get(name).is_some_and(|font| font.glyphs.contains_key(character));
            require(!offsets.is_empty() && offsets.keys().all(has), "has offsets for glyphs that are not there")
        })?;
        check_each("sound", &self.sounds, |name, sound| check_sound(name, sound))?;
        check_each("unnamed image", (0..).zip(&self.unnamed_images), |_, image| check_image(image, palettes))?;
        let mut end = 0;
        check_each("tileset", self.tilesets.iter().map(|tileset| (&tileset.name, tileset)), |_, tileset| {
            maps::check_tileset(self, tileset, end)?;
            end = (tileset.first_tile + tileset.tile_count) as usize;
            Ok(())
        })?;
        check_each("tile", (0..).zip(&self.tiles), |_, tile| maps::check_tile(self, tile))?;
        check_each("map", &self.maps, |name, map| maps::check_map(self, name, map))
    }
}

fn check_each<K: Copy + std::fmt::Debug, V>(
    kind: &str,
    entries: impl IntoIterator<Item = (K, V)>,
    mut check: impl FnMut(K, V) -> Result<(), String>,
) -> Result<(), Error> {
    entries.into_iter().try_for_each(|(key, value)| {
        check(key, value).map_err(|problem| Error::Invalid(format!("the {kind} {key:?} {problem}")))
    })
}

fn require(holds: bool, problem: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}

impl Metadata {
    /// Says what is wrong with a title, if anything.
    pub fn check_title(title: &str) -> Result<(), String> {
        check_text(title).map_err(|problem| format!("the title {problem}"))
    }

    /// Says what is wrong with an amount of Lua RAM, if anything.
    pub fn check_ram(mib: u32) -> Result<(), String> {
        if !mib.is_power_of_two() || !(MIN_RAM_MIB..=MAX_RAM_MIB).contains(&mib) {
            return Err(format!("ram must be a power of two from {MIN_RAM_MIB} to {MAX_RAM_MIB} (MiB), not {mib}"));
        }
        Ok(())
    }
}

/// Titles and names are printed on terminals and handed to C, where a control character is not mere text.
fn check_text(text: &str) -> Result<(), String> {
    if text.is_empty() {
        Err("is empty".to_owned())
    } else if text.len() > MAX_NAME_BYTES {
        Err(format!("is {} bytes long, and the limit is {MAX_NAME_BYTES}", text.len()))
    } else if text.contains(char::is_control) {
        Err("contains a control character".to_owned())
    } else {
        Ok(())
    }
}

fn check_path(path: &str) -> Result<(), String> {
    check_text(path).map_err(|problem| format!("has a name that {problem}"))?;
    if path.contains('\\') || path.split('/').any(|part| matches!(part, "" | "." | "..")) {
        return Err("has a name that is not a relative path with / between its parts".to_owned());
    }
    Ok(())
}

fn check_source_path(path: &str) -> Result<(), String> {
    check_path(path)?;
    if path.ends_with(".lua") { Ok(()) } else { Err("has a name that does not end in .lua".to_owned()) }
}

fn check_sprite(name: &str, sprite: &Sprite, palettes: usize) -> Result<(), String> {
    check_path(name)?;
    if sprite.frames.is_empty() {
        return Err("has no frames".to_owned());
    }
    sprite.frames.iter().try_for_each(|image| check_image(image, palettes))
}

fn check_animation(cart: &Cart, name: &str, animation: &Animation) -> Result<(), String> {
    let frames = cart.sprites.get(name).ok_or("has no sprite")?.frames.len();
    let is_timed = animation.durations_ms.len() == frames && !animation.durations_ms.contains(&0);
    require(is_timed, "does not give each frame a duration")?;
    animation.tags.iter().try_for_each(|(name, tag)| {
        check_text(name).map_err(|problem| format!("has a tag whose name {problem}"))?;
        require(tag.first <= tag.last && usize::from(tag.last) < frames, "has a tag outside its frames")
    })
}

fn check_palette(name: &str, palette: &NamedPalette, palettes: usize) -> Result<(), String> {
    check_path(name)?;
    require((1..=256).contains(&palette.colors), "does not have from 1 to 256 colours")?;
    let end = usize::from(palette.first) + usize::from(palette.colors).div_ceil(PALETTE_COLORS);
    require(end <= palettes, "runs past the cart's palettes")
}

fn check_font(cart: &Cart, name: &str, font: &Font) -> Result<(), String> {
    check_path(name)?;
    require(font.glyphs.contains_key(&' '), "has no space")?;
    font.glyphs.values().filter_map(|glyph| glyph.image).try_for_each(|image| maps::check_image(cart, image))
}

fn check_sound(name: &str, sound: &Sound) -> Result<(), String> {
    check_path(name)?;
    require((8000..=48_000).contains(&sound.rate), "has a rate outside 8000 to 48000")?;
    require(matches!(sound.channels, 1 | 2), "is neither mono nor stereo")?;
    require(sound.loop_start < sound.loop_end && sound.loop_end <= sound.length, "has a loop outside its samples")?;
    // QOA has a file header, a header and predictor state for every 5,120 samples, and 8 bytes for every 20.
    let (length, channels) = (u64::from(sound.length), u64::from(sound.channels));
    let bytes = 8 + length.div_ceil(5120) * (8 + 16 * channels) + length.div_ceil(20) * 8 * channels;
    require(sound.qoa.len() as u64 == bytes, "has the wrong amount of data for its length")
}

fn check_image(image: &Image, palettes: usize) -> Result<(), String> {
    let Image { width, height, .. } = *image;
    if ![width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)) {
        return Err(format!("is {width}x{height}, and each side must be from 1 to {MAX_IMAGE_SIDE}"));
    }
    if image.texels.len() != usize::from(width) * usize::from(height) {
        return Err(format!("is {width}x{height} but has {} texels", image.texels.len()));
    }
    let needed = usize::from(image.palette) + image.palette_count();
    if needed > palettes {
        return Err(format!("needs {needed} palettes, and the cart has {palettes}"));
    }
    Ok(())
}
