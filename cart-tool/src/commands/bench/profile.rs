//! `cart-tool bench --profile`.

use std::io::{self, Write};

use anyhow::Result;
use everett_cart::Cart;
use everett_console::inspect::FunctionCost;
use everett_session::Playback;
use serde::Serialize;

use crate::report;

/// How many functions the table lists. The JSON has them all.
const LISTED: usize = 20;
/// How many characters of a function's first line are shown.
const SOURCE_WIDTH: usize = 60;

#[derive(Serialize)]
struct Row {
    file: String,
    line: u32,
    source: String,
    steps: u64,
    share: f64,
}

/// Plays the frames, and lists the functions by their steps.
pub fn run(cart: &Cart, playback: &mut Playback, frames: u64, json: bool) -> Result<()> {
    playback.console.start_profile();
    let bar = report::progress("profiling", frames);
    while playback.console.frame_count() < frames && !playback.is_over() {
        playback.play_frame(&mut io::stderr())?;
        bar.inc(1);
    }
    drop(bar);

    let costs = playback.console.inspect().profile();
    let total: u64 = costs.iter().map(|cost| cost.steps).sum();
    let row = |FunctionCost { place, steps }| Row {
        source: first_line(cart, &place.file, place.line),
        file: place.file,
        line: place.line,
        steps,
        share: steps as f64 / total.max(1) as f64,
    };
    let rows: Vec<Row> = costs.into_iter().map(row).collect();
    let out = &mut io::stdout().lock();
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&rows)?)?);
    }
    let (frames, budget) = (playback.console.frame_count().max(1), playback.console.statistics().steps_per_tick);
    write_table(out, &rows[..rows.len().min(LISTED)], frames)?;
    let used = 100.0 * (total / frames) as f64 / budget as f64;
    writeln!(
        out,
        "\n{} functions took {} steps a frame over {frames} frames: {used:.1}% of a tick",
        rows.len(),
        total / frames
    )?;
    Ok(())
}

/// Lua's functions have no names, but the line that starts one usually says what it is called.
fn first_line(cart: &Cart, file: &str, line: u32) -> String {
    let Some(index) = line.checked_sub(1) else { return "(top level)".into() };
    let source = cart.sources.get(file).and_then(|source| source.split(|&byte| byte == b'\n').nth(index as usize));
    let text = String::from_utf8_lossy(source.unwrap_or_default());
    text.trim().chars().filter(|character| !character.is_control()).take(SOURCE_WIDTH).collect()
}

fn write_table(out: &mut impl Write, rows: &[Row], frames: u64) -> io::Result<()> {
    let place = |row: &Row| if row.line == 0 { row.file.clone() } else { format!("{}:{}", row.file, row.line) };
    let width = rows.iter().map(|row| place(row).chars().count()).max().unwrap_or(0);
    writeln!(out, " share  steps/frame  function")?;
    for row in rows {
        writeln!(
            out,
            "{:>5.1}%  {:>11}  {:<width$}  {}",
            100.0 * row.share,
            row.steps / frames,
            place(row),
            row.source
        )?;
    }
    Ok(())
}
