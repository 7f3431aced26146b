//! The cart as it grows. It checks the cart's limits on the way, to stop early at the file that passes one.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use everett_cart::limits::{MAX_IMAGES, MAX_PALETTES, MAX_TILES, MAX_UNPACKED_BYTES};
use everett_cart::map::Tile;
use everett_cart::{Cart, Color, Image, PALETTE_COLORS, Palette, Sprite};

pub struct CartBuilder {
    pub cart: Cart,
    images: usize,
    bytes: usize,
    unnamed_images: HashMap<Image, u32>,
}

impl CartBuilder {
    pub fn new(cart: Cart) -> Self {
        Self { cart, images: 0, bytes: 0, unnamed_images: HashMap::new() }
    }

    /// Accounts for data that is about to be added.
    pub fn reserve(&mut self, images: usize, bytes: usize) -> Result<()> {
        self.images += images;
        self.bytes += bytes;
        ensure!(self.images <= MAX_IMAGES, "it takes the cart past {MAX_IMAGES} images");
        ensure!(self.bytes <= MAX_UNPACKED_BYTES, "it takes the cart past {MAX_UNPACKED_BYTES} bytes, uncompressed");
        Ok(())
    }

    pub fn add_sprite(&mut self, name: &str, frames: impl ExactSizeIterator<Item = Image>) -> Result<()> {
        ensure!(!self.cart.sprites.contains_key(name), "a file and a layer are both named {name:?}: rename one");
        self.reserve(frames.len(), 0)?;
        let frames: Vec<Image> = frames.collect();
        self.reserve(0, frames.iter().map(|image| image.texels.len()).sum())?;
        self.cart.sprites.insert(name.to_owned(), Sprite { frames });
        Ok(())
    }

    /// The index of an equal unnamed image, which is added if need be, or none for one that is wholly clear.
    pub fn share_image(&mut self, image: Image) -> Result<Option<u32>> {
        let colors = self.cart.palettes[image.palette.into()..].as_flattened();
        if image.texels.iter().all(|&texel| colors[usize::from(texel)][3] == 0) {
            return Ok(None);
        }
        if let Some(&index) = self.unnamed_images.get(&image) {
            return Ok(Some(index));
        }
        self.reserve(1, image.texels.len())?;
        let index = self.cart.unnamed_images.len() as u32;
        self.cart.unnamed_images.push(image.clone());
        self.unnamed_images.insert(image, index);
        Ok(Some(index))
    }

    /// The first of the consecutive palettes that hold these colours, which are added unless the cart has them.
    pub fn share_colors(&mut self, colors: &[Color]) -> Result<u16> {
        let pad = |colors: &[Color]| std::array::from_fn(|index| colors.get(index).copied().unwrap_or_default());
        let wanted: Vec<Palette> = colors.chunks(PALETTE_COLORS).map(pad).collect();
        let palettes = &mut self.cart.palettes;
        let first = palettes.windows(wanted.len()).position(|run| run == wanted).unwrap_or_else(|| {
            palettes.extend(&wanted);
            palettes.len() - wanted.len()
        });
        ensure!(
            palettes.len() <= MAX_PALETTES,
            "it takes the cart past {MAX_PALETTES} palettes: save pictures in indexed colour with one palette"
        );
        Ok(first as u16)
    }

    pub fn add_tile(&mut self, tile: Tile) -> Result<u32> {
        ensure!(self.cart.tiles.len() < MAX_TILES, "it takes the cart past {MAX_TILES} tiles");
        self.cart.tiles.push(tile);
        Ok(self.cart.tiles.len() as u32 - 1)
    }
}
