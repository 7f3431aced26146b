//! What `cart.toml` gives as numbers: invaders, and levels.

use anyhow::{Context, Result, bail, ensure};
use everett_cart::limits::{MAX_IMAGE_SIDE, MAX_IMAGES};
use everett_cart::{Cart, Image};
use everett_console::invader::SIDE;
use everett_console::levels::{Code, Error, Series};
use everett_lua::Random;
use serde::Deserialize;
use toml::Spanned;
use xxhash_rust::xxh3::xxh3_64;

use super::limits::MAX_PICTURE_PIXELS;
use super::manifest::Manifest;
use super::store::Store;
use crate::invaders::{self, COLORS, Canvas};

const MAX_SCALE: usize = MAX_IMAGE_SIDE as usize / SIDE;

/// An `[invaders.NAME]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invaders {
    number: Option<Spanned<u32>>,
    numbers: Option<Vec<Spanned<u32>>>,
    count: Option<usize>,
    seed: Option<u64>,
    #[serde(default)]
    highlight: bool,
    scale: Option<usize>,
}

/// Makes a sprite of each table.
pub fn import_invaders(manifest: &Manifest, store: &mut Store) -> Result<()> {
    for (name, table) in &manifest.invaders {
        let Invaders { number, numbers, count, seed, highlight, scale } = table.get_ref();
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
                let of_cart = || Random::seeded(store.cart.metadata.seed, xxh3_64(name.as_bytes()));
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
        ensure!(!store.cart.sprites.contains_key(name), refuse("a picture in art/ has this name too"));

        let palette = store.share_colors(&COLORS)?;
        let frames = numbers.into_iter().map(|number| {
            let mut canvas = Canvas { width: side, height: side, indices: vec![0; side * side] };
            canvas.draw(number, *highlight, [0, 0], scale);
            Image { width: side as u16, height: side as u16, palette, texels: canvas.indices }
        });
        store.add_sprite(name, frames).map_err(|error| refuse(&error.to_string()))?;
    }
    Ok(())
}

/// Names the featured levels and the one to start in. Only the game knows which levels it has, so it is run and asked.
pub fn name_levels(manifest: &Manifest, start: Option<&str>, cart: &mut Cart) -> Result<()> {
    if manifest.featured.is_empty() && start.is_none() {
        return Ok(());
    }
    let mut series = Series::open(cart).context("cannot check the levels that are named")?;
    let latest = series.latest().number;
    for text in &manifest.featured {
        // A bare number would change its meaning with the next version.
        let code = text.get_ref().parse::<Code>().map_err(Error::from);
        let code = code.and_then(|code| series.find(&code.to_string(), latest));
        let code = code.map_err(|error| manifest.source.error(text.span(), &error.to_string()))?;
        cart.metadata.featured.push(code.to_string());
    }
    if let Some(start) = start {
        let code = series.find(start, latest).with_context(|| format!("--level {start}"))?;
        cart.metadata.level = Some(code.to_string());
    }
    Ok(cart.validate()?)
}
