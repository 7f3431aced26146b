//! The levels that `cart.toml` features, and the one that a cart starts in.

use anyhow::{Context, Result};
use everett_cart::Cart;
use everett_levels::{Code, Error, Series};

use crate::manifest::Manifest;

/// Names the featured levels and the one to start in. Only the game knows which levels it has, so it is run and asked.
pub fn name(manifest: &Manifest, start: Option<&str>, cart: &mut Cart) -> Result<()> {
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
