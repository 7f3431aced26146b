//! `cart-tool invaders`.

use std::io::Write;
use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use everett_console::invader::SIDE;
use everett_lua::Random;
use everett_project::invaders::{self, InvaderSheet};

use crate::fractal;
use crate::output;

/// The columns and rows of a random sheet, and the pixels across a cell.
const SHEET: [u16; 3] = [5, 5, 4];
/// The same for the smallest invaders of the fractal.
const FRACTAL: [u16; 3] = [74, 42, 2];

/// Draws invaders as a PNG: some by number, a random sheet, or a fractal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool invaders 11173 --scale 10 -o one.png
  cart-tool invaders --fractal --seed 3 -o fractal.png")]
pub struct Args {
    /// The invaders to draw, from 0 to 32767, or to 524287 with --highlights [default: random ones]
    #[arg(value_name = "NUMBER", conflicts_with_all = ["fractal", "seed"])]
    numbers: Vec<u32>,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Fill the picture with invaders of mixed sizes. Rows, columns, scale and margin are those of the smallest
    #[arg(long)]
    fractal: bool,
    /// [default: 5, or 42 for the fractal, or as many as the numbers need]
    #[arg(long, value_name = "N")]
    rows: Option<NonZeroU16>,
    /// [default: 5, or 74 for the fractal, or as many as the numbers need]
    #[arg(long, value_name = "N")]
    columns: Option<NonZeroU16>,
    /// The pixels across each of an invader's 5x5 cells [default: 4, or 2 for the fractal]
    #[arg(long, value_name = "N")]
    scale: Option<NonZeroU16>,
    /// The pixels on each side of an invader [default: one cell, or half of one for the fractal]
    #[arg(long, value_name = "N")]
    margin: Option<u16>,
    /// Another seed draws other invaders
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Numbers have four more bits, which name a red cell
    #[arg(long, alias = "highlight")]
    highlights: bool,
    /// Leave the background clear, not black
    #[arg(long)]
    transparent: bool,
}

/// Writes the picture.
pub fn run(args: Args) -> Result<()> {
    output::check_replaceable(&args.output, "png")?;
    for &number in &args.numbers {
        invaders::check_number(number, args.highlights).map_err(|problem| anyhow!(problem))?;
    }
    let [columns, rows, scale] = layout(&args)?;
    let margin = args.margin.map_or(if args.fractal { scale.div_ceil(2) } else { scale }, usize::from);
    let pitch = SIDE * scale + 2 * margin;
    let mut sheet = InvaderSheet::new(columns as u64 * pitch as u64, rows as u64 * pitch as u64)?;

    let mut draw = |number, fractal::Square { corner, side }| {
        sheet.draw(number, args.highlights, corner.map(|unit| unit * pitch + side * margin), side * scale);
    };
    let random = invaders::numbers(Random::seeded(args.seed, 0), args.highlights);
    let grid = (0..columns * rows).map(|place| fractal::Square { corner: [place % columns, place / columns], side: 1 });
    if args.fractal {
        let squares = fractal::squares(columns, rows, Random::seeded(args.seed, 1));
        random.zip(squares).for_each(|(number, square)| draw(number, square));
    } else if args.numbers.is_empty() {
        random.zip(grid).for_each(|(number, square)| draw(number, square));
    } else {
        args.numbers.iter().zip(grid).for_each(|(&number, square)| draw(number, square));
    }
    output::draft(&args.output)?.finish_with(&sheet.png(args.transparent)?)?;
    Ok(writeln!(
        output::messages([&args.output])?,
        "Wrote {} ({}x{})",
        args.output.display(),
        sheet.width,
        sheet.height
    )?)
}

/// The columns, the rows and the scale.
fn layout(args: &Args) -> Result<[usize; 3]> {
    let [columns, rows, scale] = [args.columns, args.rows, args.scale].map(|given| given.map(|n| usize::from(n.get())));
    let defaults = if args.fractal { FRACTAL } else { SHEET }.map(usize::from);
    let (count, scale) = (args.numbers.len(), scale.unwrap_or(defaults[2]));
    if count == 0 {
        return Ok([columns.unwrap_or(defaults[0]), rows.unwrap_or(defaults[1]), scale]);
    }
    let columns = columns.unwrap_or(count.div_ceil(rows.unwrap_or(1)));
    let rows = rows.unwrap_or(count.div_ceil(columns));
    ensure!(count <= columns * rows, "{count} invaders do not fit in {columns} columns and {rows} rows");
    Ok([columns, rows, scale])
}
