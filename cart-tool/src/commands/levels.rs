//! `cart-tool levels`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::value_parser;
use everett_levels::{Code, Data, Series, Version};
use serde::Serialize;

use crate::levels::contact_sheet::{self, MAX_SHEET_LEVELS};
use crate::levels::selection::{Order, Selection};
use crate::levels::{MAX_LEVELS, MAX_PLAY_FRAMES, on_all_cores, version};
use crate::output::{self, check_replaceable};
use crate::project;

/// Counts, decodes, encodes, generates and draws a game's levels
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool levels   the game in the current folder
  cart-tool levels generate -p difficulty=easy
  cart-tool levels sheet --generate 16 -o levels.png")]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    /// With no command, this game's versions, parameters and featured levels are listed
    #[arg(default_value = ".")]
    game: PathBuf,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Prints how many levels a version has
    #[command(after_help = "Examples:\n  cart-tool levels count --version 1")]
    Count {
        /// A source folder, a .cart or a PNG cart
        #[arg(default_value = ".")]
        game: PathBuf,
        /// [default: the latest]
        #[arg(long, value_name = "N")]
        version: Option<u32>,
    },
    /// Prints levels as Lua, each with its code and number
    #[command(after_help = "Examples:\n  cart-tool levels decode . 0..9 --json")]
    Decode {
        /// A source folder, a .cart or a PNG cart. Name it, if only as `.`, before any LEVEL
        #[arg(default_value = ".")]
        game: PathBuf,
        #[command(flatten)]
        selection: Selection,
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Prints the code of a level that is written in Lua
    #[command(allow_missing_positional = true, after_help = "Examples:\n  cart-tool levels encode '{ rows = 3 }'")]
    Encode {
        /// A source folder, a .cart or a PNG cart
        #[arg(default_value = ".")]
        game: PathBuf,
        /// A Lua expression, or - to read it from standard input
        #[arg(allow_negative_numbers = true)]
        level: String,
        /// [default: the latest]
        #[arg(long, value_name = "N")]
        version: Option<u32>,
    },
    /// Prints the codes of levels that the game's generator makes
    #[command(after_help = "Examples:\n  cart-tool levels generate -n 10 -p difficulty=easy")]
    Generate {
        /// A source folder, a .cart or a PNG cart
        #[arg(default_value = ".")]
        game: PathBuf,
        /// How many
        #[arg(short = 'n', long, default_value_t = 1)]
        count: usize,
        #[command(flatten)]
        order: Order,
    },
    /// Draws a contact sheet of levels, and prints their codes
    #[command(after_help = "Examples:\n  cart-tool levels sheet --generate 16 -o levels.png")]
    Sheet {
        /// A source folder, a .cart or a PNG cart. Name it, if only as `.`, before any LEVEL
        #[arg(default_value = ".")]
        game: PathBuf,
        #[command(flatten)]
        selection: Selection,
        /// The PNG to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// [default: enough for a square]
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
        columns: Option<u32>,
        /// The frame of each level to show, played with no buttons held
        #[arg(long, default_value_t = 60, value_name = "N", value_parser = value_parser!(u64).range(..MAX_PLAY_FRAMES))]
        frame: u64,
    },
}

#[derive(Serialize)]
struct Decoded<'a> {
    code: &'a Code,
    version: u32,
    /// Digits, since few readers of JSON keep a large number whole.
    number: String,
    level: Data,
}

/// Answers on standard output.
pub fn run(args: Args) -> Result<()> {
    let out = &mut BufWriter::new(io::stdout());
    match args.action {
        None => describe(out, &args.game)?,
        Some(Action::Count { game, version: number }) => {
            writeln!(out, "{}", count(version(&Series::open(&project::load(&game)?)?, number)?))?;
        }
        Some(Action::Decode { game, selection, json }) => decode(out, &game, &selection, json)?,
        Some(Action::Encode { game, level, version: number }) => {
            let mut series = Series::open(&project::load(&game)?)?;
            let number = version(&series, number)?.number;
            let level = if level == "-" {
                io::read_to_string(io::stdin()).context("cannot read standard input")?
            } else {
                level
            };
            writeln!(out, "{}", series.encode(number, &level)?)?;
        }
        Some(Action::Generate { game, count, order }) => list(out, &order.generate(&project::load(&game)?, count)?)?,
        Some(Action::Sheet { game, selection, output, columns, frame }) => {
            check_replaceable(&output, "png")?;
            let (cart, draft) = (project::load(&game)?, output::draft(&output)?);
            let codes = selection.codes(&cart, MAX_SHEET_LEVELS)?;
            let columns = columns.map_or((codes.len() - 1).isqrt() + 1, |columns| codes.len().min(columns as usize));
            draft.finish_with(&contact_sheet::png(&cart, &codes, columns, frame)?)?;
            list(&mut output::messages([&output])?, &codes)?;
        }
    }
    Ok(out.flush()?)
}

fn count(version: &Version) -> String {
    version.count.as_ref().map_or("infinite".into(), ToString::to_string)
}

fn list(out: &mut impl Write, codes: &[Code]) -> io::Result<()> {
    codes.iter().try_for_each(|code| writeln!(out, "{code}"))
}

fn describe(out: &mut impl Write, game: &Path) -> Result<()> {
    let cart = project::load(game)?;
    for version in Series::open(&cart)?.versions() {
        writeln!(out, "version {}: {}\n  levels: {}", version.number, version.name, count(version))?;
        for parameter in &version.parameters {
            writeln!(out, "  --param {}={}", parameter.name, parameter.choices.join("|"))?;
        }
    }
    if !cart.metadata.featured.is_empty() {
        writeln!(out, "featured: {}", cart.metadata.featured.join(" "))?;
    }
    Ok(())
}

fn decode(out: &mut impl Write, game: &Path, selection: &Selection, json: bool) -> Result<()> {
    let cart = project::load(game)?;
    let codes = selection.codes(&cart, MAX_LEVELS)?;
    let levels =
        on_all_cores(&cart, "decoding", &codes, |series, code| series.decode(code).with_context(|| code.to_string()))?;
    let decoded = codes.iter().zip(levels).map(|(code, level)| Decoded {
        code,
        version: code.version(),
        number: code.number().to_string(),
        level,
    });
    if json {
        writeln!(out, "{}", serde_json::to_string(&Vec::from_iter(decoded))?)?;
    } else {
        // The heading is a comment, so that `encode` reads this back.
        for Decoded { code, version, number, level } in decoded {
            writeln!(out, "-- {code}: version {version}, number {number}\n{level}")?;
        }
    }
    Ok(())
}
