//! The sprites that `cart.toml` gives as numbers.

use anyhow::{Result, bail, ensure};
use everett_cart::Image;
use everett_cart::limits::{MAX_IMAGE_SIDE, MAX_IMAGES};
use everett_console::invader::SIDE;
use everett_lua::Random;
use serde::Deserialize;
use toml::Spanned;
use xxhash_rust::xxh3::xxh3_64;

use crate::builder::CartBuilder;
use crate::invaders::{self, COLORS, InvaderSheet};
use crate::limits::MAX_PICTURE_PIXELS;
use crate::manifest::Manifest;

const MAX_SCALE: usize = MAX_IMAGE_SIDE as usize / SIDE;

/// An `[invaders.NAME]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    number: Option<Spanned<u32>>,
    numbers: Option<Vec<Spanned<u32>>>,
    count: Option<usize>,
    seed: Option<u64>,
    #[serde(default)]
    highlight: bool,
    scale: Option<usize>,
}

/// Makes a sprite of each table.
pub fn import(manifest: &Manifest, builder: &mut CartBuilder) -> Result<()> {
    for (name, table) in &manifest.invaders {
        let Settings { number, numbers, count, seed, highlight, scale } = table.get_ref();
        let refuse = |problem: &str| manifest.source.error(table.span(), problem);
        let checked = |number: &Spanned<u32>| match invaders::check_number(*number.get_ref(), *highlight) {
            Ok(()) => Ok(*number.get_ref()),
            Err(problem) => Err(manifest.source.error(number.span(), &problem)),
        };
        let numbers: Vec<u32> = match (number, numbers, count, seed) {
            (Some(number), None, None, None) => vec![checked(number)?],
            (None, Some(numbers), None, None) => numbers.iter().map(checked).collect::<Result<_, _>>()?,
            (None, None, Some(count), _) => {
                // With the cart's seed, the name keeps one table's invaders apart from another's.
                let of_cart = || Random::seeded(builder.cart.metadata.seed, xxh3_64(name.as_bytes()));
                let random = seed.map_or_else(of_cart, |seed| Random::seeded(seed, 0));
                invaders::numbers(random, *highlight).take(*count.min(&(MAX_IMAGES + 1))).collect()
            }
            _ => bail!(refuse("give one of `number`, `numbers` and `count`; only `count` takes a `seed`")),
        };
        let scale = scale.unwrap_or(1);
        ensure!((1..=MAX_IMAGES).contains(&numbers.len()), refuse(&format!("give from 1 to {MAX_IMAGES} invaders")));
        ensure!((1..=MAX_SCALE).contains(&scale), refuse(&format!("the scale must be from 1 to {MAX_SCALE}")));
        let side = SIDE * scale;
        ensure!(
            numbers.len() <= MAX_PICTURE_PIXELS / (side * side),
            refuse(&format!("its frames have more than {MAX_PICTURE_PIXELS} pixels"))
        );
        ensure!(!builder.cart.sprites.contains_key(name), refuse("a picture in art/ has this name too"));

        let palette = builder.share_colors(&COLORS)?;
        let frames = numbers.into_iter().map(|number| {
            let mut sheet = InvaderSheet { width: side, height: side, indices: vec![0; side * side] };
            sheet.draw(number, *highlight, [0, 0], scale);
            Image { width: side as u16, height: side as u16, palette, texels: sheet.indices }
        });
        builder.add_sprite(name, frames).map_err(|error| refuse(&error.to_string()))?;
    }
    Ok(())
}
