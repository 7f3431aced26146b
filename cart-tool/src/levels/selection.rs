//! The arguments by which a command is told which levels to work on.

use std::io;
use std::iter;

use anyhow::{Context, Result, bail, ensure};
use everett_cart::Cart;
use everett_levels::{BigUint, Code, Series};
use everett_lua::Random;

use super::{MAX_LEVELS, on_all_cores, version};
use crate::text::lines;

/// What the generator is asked for.
#[derive(clap::Args)]
pub struct Order {
    /// The version that numbers and generated levels belong to [default: the latest]
    #[arg(long, value_name = "N")]
    version: Option<u32>,
    /// A parameter of the generator, such as theme=cave
    #[arg(short, long = "param", value_name = "NAME=CHOICE")]
    params: Vec<String>,
    /// Another seed generates other levels
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
}

/// Levels by name, generated ones, or else those that the cart names.
#[derive(clap::Args)]
pub struct Selection {
    /// Codes, numbers, ranges such as 0..99, or - for those on standard input [default: the cart's featured levels]
    #[arg(value_name = "LEVEL")]
    levels: Vec<String>,
    /// Generate this many levels
    #[arg(short, long, value_name = "COUNT", conflicts_with = "levels")]
    generate: Option<usize>,
    #[command(flatten)]
    order: Order,
}

impl Order {
    /// The codes of new levels. A larger count gives the same ones, and then more.
    pub fn generate(&self, cart: &Cart, count: usize) -> Result<Vec<Code>> {
        ensure!((1..=MAX_LEVELS).contains(&count), "the count is {count}, but must be from 1 to {MAX_LEVELS}");
        let version = version(&Series::open(cart)?, self.version)?.number;
        let mut params: Vec<(&str, &str)> = Vec::new();
        for param in &self.params {
            let (name, choice) =
                param.split_once('=').with_context(|| format!("a parameter is NAME=CHOICE, not {param:?}"))?;
            let (name, choice) = (name.trim(), choice.trim());
            ensure!(!params.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)), "{name} is given twice");
            params.push((name, choice));
        }
        let mut random = Random::seeded(self.seed, 0);
        let seeds: Vec<u64> = iter::repeat_with(|| random.next_bits()).take(count).collect();
        on_all_cores(cart, "generating", &seeds, |series, &seed| Ok(series.generate(version, &params, seed)?))
    }
}

impl Selection {
    /// From one to `most` levels that the cart has, in the order given.
    pub fn codes(&self, cart: &Cart, most: usize) -> Result<Vec<Code>> {
        let check_count = |count: BigUint| {
            ensure!(count <= most.into(), "that is more than {most} levels, which is the most at a time");
            Ok(())
        };
        if let Some(count) = self.generate {
            check_count(count.into())?;
            return self.order.generate(cart, count);
        }
        ensure!(self.order.params.is_empty(), "--param is for the generator: add --generate COUNT");
        let mut series = Series::open(cart)?;
        let version = version(&series, self.order.version)?.number;
        let mut codes = Vec::new();
        for word in self.words(cart)? {
            let Some((first, last)) = word.split_once("..") else {
                check_count((codes.len() + 1).into())?;
                codes.push(series.find(&word, version).with_context(|| word.clone())?);
                continue;
            };
            let [Ok(first), Ok(last)] = [first, last].map(|end| end.trim().parse::<BigUint>()) else {
                bail!("{word}: a range is two numbers, such as 0..99");
            };
            ensure!(first <= last, "{word}: a range goes from its lower number to its higher");
            series.find(&last.to_string(), version).with_context(|| word.clone())?;
            check_count(&last - &first + 1u8 + codes.len())?;
            for number in iter::successors(Some(first), |number| (*number < last).then(|| number + 1u8)) {
                codes.push(Code::new(version, number)?);
            }
        }
        ensure!(!codes.is_empty(), "which levels? Give codes, numbers or a range such as 0..99, or --generate COUNT");
        Ok(codes)
    }

    fn words(&self, cart: &Cart) -> Result<Vec<String>> {
        Ok(match (&self.levels[..], &cart.metadata.level) {
            ([], Some(start)) => vec![start.clone()],
            ([], None) => cart.metadata.featured.clone(),
            ([dash], _) if dash == "-" => {
                let text = io::read_to_string(io::stdin()).context("cannot read standard input")?;
                lines(&text).map(|(_, line)| line.to_owned()).collect()
            }
            _ => self.levels.clone(),
        })
    }
}
