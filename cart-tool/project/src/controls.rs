//! The settings of `cart.toml` for what comes from the player: `[keys]` and `seed`.

use std::collections::BTreeMap;
use std::fmt;

use everett_console::{BUTTONS, Key, PADS, RIGHT_STICK};
use serde::de::{self, Deserialize, Deserializer, Visitor};
use toml::{Spanned, Value};

use crate::Diagnostic;
use crate::manifest::ManifestText;

/// `[keys]` as written: pad 1's buttons, and a table for each other pad.
pub type Table = BTreeMap<Spanned<String>, Value>;

type KeysByButton = BTreeMap<String, Vec<String>>;

/// For [`Metadata::keys`](everett_cart::Metadata::keys).
pub fn default_keys(table: Table, source: &ManifestText) -> Result<Vec<KeysByButton>, Diagnostic> {
    let mut pads = Vec::new();
    for (name, value) in table {
        let added = match (name.get_ref().parse(), &value) {
            (Ok(pad @ 1..=PADS), Value::Table(buttons)) => {
                buttons.iter().try_for_each(|(button, keys)| add(&mut pads, pad, button, keys))
            }
            (Ok(_), _) | (_, Value::Table(_)) => Err(format!("a pad's table is one of [keys.1] to [keys.{PADS}]")),
            _ => add(&mut pads, 1, name.get_ref(), &value),
        };
        added.map_err(|problem| source.error(name.span(), &problem))?;
    }
    Ok(pads)
}

fn add(pads: &mut Vec<KeysByButton>, pad: usize, button: &str, keys: &Value) -> Result<(), String> {
    let known = || BUTTONS.iter().chain(&RIGHT_STICK).copied();
    let button = known()
        .find(|known| known.eq_ignore_ascii_case(button))
        .ok_or_else(|| format!("{button:?} is not a button: they are {}", Vec::from_iter(known()).join(", ")))?;
    let keys = keys.as_array().map_or(std::slice::from_ref(keys), Vec::as_slice).iter().map(|key| match key {
        Value::String(name) => Key::parse(name).map(|key| key.name().to_owned()),
        _ => Err(format!("{button} takes a key's name in quotes, or a list of them, such as [\"w\", \"up\"]")),
    });
    let keys = keys.collect::<Result<_, _>>()?;
    pads.resize_with(pads.len().max(pad), BTreeMap::new);
    pads[pad - 1].insert(button.into(), keys).map_or(Ok(()), |_| Err(format!("pad {pad} is given {button} twice")))
}

pub enum Seed {
    Fixed(u64),
    Random,
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Seed, D::Error> {
        deserializer.deserialize_any(Seed::Random)
    }
}

impl Visitor<'_> for Seed {
    type Value = Seed;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "\"random\", or a whole number from 0 to {}", u64::MAX)
    }

    fn visit_u64<E: de::Error>(self, seed: u64) -> Result<Seed, E> {
        Ok(Seed::Fixed(seed))
    }

    fn visit_i64<E: de::Error>(self, seed: i64) -> Result<Seed, E> {
        seed.try_into().map(Seed::Fixed).map_err(|_| E::invalid_value(de::Unexpected::Signed(seed), &self))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Seed, E> {
        let is_random = word.eq_ignore_ascii_case("random");
        if is_random { Ok(Seed::Random) } else { Err(E::invalid_value(de::Unexpected::Str(word), &self)) }
    }
}
