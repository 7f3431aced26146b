//! The rules that every cart keeps, checked alike on writing and on reading.

use crate::error::at_most;
use crate::limits::{MAX_IMAGE_SIDE, MAX_IMAGES, MAX_NAME_BYTES, MAX_PALETTES, MAX_RAM_MIB, MAX_SOURCES, MIN_RAM_MIB};
use crate::{Cart, Error, Image, MAIN_SOURCE, Metadata, Sprite};

impl Cart {
    /// Checks every rule and limit but those on the size of the file, which only [`Cart::to_bytes`] can know.
    pub fn validate(&self) -> Result<(), Error> {
        at_most(MAX_SOURCES, "Lua files", self.sources.len())?;
        at_most(MAX_PALETTES, "palettes", self.palettes.len())?;
        at_most(MAX_IMAGES, "images", self.images().count())?;
        Metadata::check_title(&self.metadata.title).map_err(Error::Invalid)?;
        Metadata::check_ram(self.metadata.ram_mib).map_err(Error::Invalid)?;
        if !self.sources.contains_key(MAIN_SOURCE) {
            return Err(Error::Invalid(format!("it has no {MAIN_SOURCE}")));
        }
        for path in self.sources.keys() {
            check_source_path(path).map_err(|problem| Error::Invalid(format!("the Lua file {path:?} {problem}")))?;
        }
        for (name, sprite) in &self.sprites {
            check_sprite(name, sprite, self.palettes.len())
                .map_err(|problem| Error::Invalid(format!("the sprite {name:?} {problem}")))?;
        }
        Ok(())
    }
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
