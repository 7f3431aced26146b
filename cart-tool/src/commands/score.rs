//! `cart-tool score`.

use std::cmp::Ordering;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, value_parser};
use everett_console::{FRAME_RATE, Input};
use everett_levels::{Bot, Code, Outcome, Progress, Score, Series, Skill};
use everett_session::Replay;
use serde::Serialize;

use crate::levels::selection::Selection;
use crate::levels::{MAX_LEVELS, MAX_PLAY_FRAMES, on_all_cores};
use crate::output;
use crate::{project, text};

/// Ten minutes.
const DEFAULT_FRAMES: u64 = 10 * 60 * FRAME_RATE;

/// Plays levels by a bot or a replay, and prints their scores
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool score --bot bot.lua                 the featured levels
  cart-tool score --bot bot.lua --generate 1000 --rank
  cart-tool score . 12345 --input claim.input   check a claimed score")]
#[command(group = ArgGroup::new("skill").required(true))]
pub struct Args {
    /// A source folder, a .cart or a PNG cart. Name it, if only as `.`, before any LEVEL
    #[arg(default_value = ".")]
    game: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// A Lua bot
    #[arg(long, value_name = "FILE", group = "skill")]
    bot: Option<PathBuf>,
    /// A replay, whose frames count from the level's first
    #[arg(long, value_name = "FILE", group = "skill")]
    input: Option<PathBuf>,
    /// Give up on a level after this many frames [default: the replay's `frames` line, or 36000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_PLAY_FRAMES))]
    frames: Option<u64>,
    /// Sort by score, lowest first
    #[arg(long)]
    rank: bool,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
    /// Write the bot's play of the one level as a replay
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    replay: Option<PathBuf>,
}

#[derive(Serialize)]
struct Row {
    code: Code,
    score: Option<Score>,
    ended: bool,
    frames: usize,
    /// Kept only for `--replay`.
    #[serde(skip)]
    inputs: Vec<Input>,
}

/// Prints nothing until every level has been played, so the order never depends on the cores.
pub fn run(args: Args) -> Result<()> {
    args.replay.iter().try_for_each(|path| output::check_replaceable(path, "input"))?;
    let cart = project::load(&args.game)?;
    let bot = args.bot.as_deref().map(read_bot).transpose()?;
    let replay = args.input.as_deref().map(read_replay).transpose()?.unwrap_or_default();
    let frames = args.frames.or(replay.frames()).unwrap_or(DEFAULT_FRAMES).min(MAX_PLAY_FRAMES);
    let codes = args.selection.codes(&cart, MAX_LEVELS)?;
    ensure!(args.replay.is_none() || codes.len() == 1, "--replay is for one level, and there are {}", codes.len());
    let draft = args.replay.as_deref().map(output::draft).transpose()?;

    let mut rows = on_all_cores(&cart, "playing", &codes, |series, code| {
        let Outcome { score, ended, inputs } =
            play(series, code, bot.as_ref(), &replay, frames).with_context(|| code.to_string())?;
        let frames = inputs.len();
        Ok(Row { code: code.clone(), score, ended, frames, inputs: if draft.is_some() { inputs } else { Vec::new() } })
    })?;
    if let Some(draft) = draft {
        draft.finish_with(replay_text(&rows[0]).as_bytes())?;
    }
    if args.rank {
        let reals = |row: &Row| row.score.as_ref().map(Score::reals);
        rows.sort_by(|first, second| reals(first).partial_cmp(&reals(second)).unwrap_or(Ordering::Equal));
    }
    let out = &mut BufWriter::new(output::messages(&args.replay)?);
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&rows)?)?;
    } else {
        write_table(out, &rows)?;
    }
    Ok(out.flush()?)
}

fn read_bot(path: &Path) -> Result<Bot> {
    let source = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Bot::new(&path.display().to_string(), source))
}

fn read_replay(path: &Path) -> Result<Replay> {
    let replay: Replay = text::read(path)?;
    ensure!(replay.is_only_input(), "{} has a `save` or `write` line, and only input earns a score", path.display());
    Ok(replay)
}

/// What the cart and the bot print goes to standard error.
fn play(series: &mut Series, code: &Code, bot: Option<&Bot>, replay: &Replay, frames: u64) -> Result<Outcome> {
    let (mut play, mut progress) = (series.start(code, bot), Progress::Playing);
    for frame in 0..frames {
        let step = play.step(replay.input(frame));
        io::stderr().write_all(&play.take_printed())?;
        progress = step?;
        if progress != Progress::Playing {
            break;
        }
    }
    let inputs = play.into_inputs();
    let outcome = match progress {
        Progress::Playing => Outcome { score: None, ended: false, inputs },
        Progress::Ended(score) => Outcome { score, ended: true, inputs },
    };
    // A bot can reach the game's own tables, so its score counts only if its buttons earn it.
    ensure!(
        bot.is_none() || series.score(code, Skill::Replay(&outcome.inputs), frames)? == outcome,
        "the bot's buttons alone give another result: it must not change the tables that it reads"
    );
    Ok(outcome)
}

impl Row {
    fn verdict(&self) -> String {
        match &self.score {
            Some(score) => score.to_string(),
            None if self.ended => "given up".into(),
            None => "unfinished".into(),
        }
    }
}

fn replay_text(row: &Row) -> String {
    let mut replay = Replay::default();
    (0..).zip(&row.inputs).for_each(|(frame, &input)| replay.record(frame, input));
    format!("# Level {}: {}\nframes {}\n{replay}", row.code, row.verdict(), row.frames)
}

fn write_table(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let width = rows.iter().map(|row| row.code.to_string().len()).fold("level".len(), usize::max);
    writeln!(out, "{:width$}  {:>7}  score", "level", "frames")?;
    rows.iter().try_for_each(|row| writeln!(out, "{:width$}  {:>7}  {}", row.code, row.frames, row.verdict()))
}
