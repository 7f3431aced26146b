//! `cart-tool bench`.

mod profile;
mod reload;

use std::hint::black_box;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use everett_session::Playback;
use serde::Serialize;

use crate::renderer::{Renderer, RendererKind};
use crate::{project, report, text};

/// How often the last frame's state is saved, loaded and copied.
const STATE_ROUNDS: usize = 15;

/// Times a game's frames and its save states, or profiles its Lua
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool bench                                      the game in the current folder
  cart-tool bench --profile --input tests/play.input   its costliest functions
  cart-tool bench --reload --frames 36000              a reload after ten minutes
  cart-tool bench carts/swarm --renderer gl --json")]
pub struct Args {
    /// A source folder, a .cart or a PNG cart
    #[arg(default_value = ".")]
    game: PathBuf,
    /// How many frames to time [default: as long as the replay, or 600 without one]
    #[arg(long, value_name = "N")]
    frames: Option<NonZero<u64>>,
    /// A replay to take the input from
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// What draws the frames
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    renderer: RendererKind,
    /// List the costliest Lua functions, in place of the times
    #[arg(long, conflicts_with = "renderer")]
    profile: bool,
    /// Time reloading after the last frame, and then rewinding, in place of the frames
    #[arg(long, conflicts_with_all = ["renderer", "profile"])]
    reload: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

/// The times are medians, but for the slowest frame's.
#[derive(Default, Serialize)]
struct Figures {
    frames: usize,
    frame_ms: f64,
    script_ms: f64,
    slowest_frame_ms: f64,
    save_ms: f64,
    load_ms: f64,
    copy_ms: f64,
    late_ticks: u64,
    lua_bytes: usize,
    lua_capacity: usize,
    state_bytes: usize,
    sprites: usize,
    processes: usize,
}

/// What the game prints goes to standard error, so that standard output is the figures alone.
pub fn run(args: Args) -> Result<()> {
    let replay = args.input.as_deref().map(text::read).transpose()?.unwrap_or_default();
    let cart = project::load(&args.game)?;
    let mut playback = Playback::new(&cart, replay)?;
    let frames = args.frames.map_or_else(|| playback.default_frames(), NonZero::get);
    ensure!(frames > 0, "the replay has no frames to time");
    if args.profile {
        return profile::run(&cart, &mut playback, frames, args.json);
    } else if args.reload {
        return reload::run(cart, playback.replay().clone(), frames, args.json);
    }

    let mut figures = time_frames(&mut playback, &mut Renderer::new(args.renderer)?, frames)?;
    [figures.save_ms, figures.load_ms, figures.copy_ms] = time_states(&mut playback)?;
    let out = &mut io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&figures)?)?;
    } else {
        write_table(out, &figures)?;
    }
    Ok(())
}

fn time_frames(playback: &mut Playback, renderer: &mut Renderer, frames: u64) -> Result<Figures> {
    let (mut script_times, mut frame_times, mut printed) = (Vec::new(), Vec::new(), Vec::new());
    let bar = report::progress("timing", frames);
    while (frame_times.len() as u64) < frames && !playback.is_over() {
        let start = Instant::now();
        let played = playback.play_frame(&mut printed);
        script_times.push(milliseconds_since(start));
        renderer.draw(&playback.console.frame());
        frame_times.push(milliseconds_since(start));
        io::stderr().write_all(&std::mem::take(&mut printed))?;
        played?;
        bar.inc(1);
    }
    let statistics = playback.console.statistics();
    Ok(Figures {
        frames: frame_times.len(),
        slowest_frame_ms: frame_times.iter().copied().fold(0.0, f64::max),
        frame_ms: median(frame_times),
        script_ms: median(script_times),
        late_ticks: statistics.late_ticks,
        lua_bytes: playback.console.measure_lua_bytes(),
        lua_capacity: statistics.lua_capacity,
        state_bytes: playback.console.state_size(),
        sprites: statistics.sprites,
        processes: statistics.processes,
        ..Figures::default()
    })
}

/// This comes after the frames, because it would push their data out of the caches.
fn time_states(playback: &mut Playback) -> Result<[f64; 3]> {
    let mut state = vec![0; playback.console.state_size()];
    playback.console.save_state(&mut state)?;
    let mut copy = state.clone();
    let [mut saves, mut loads, mut copies] = [const { Vec::new() }; 3];
    for _ in 0..STATE_ROUNDS {
        let start = Instant::now();
        playback.console.save_state(&mut state)?;
        saves.push(milliseconds_since(start));

        let start = Instant::now();
        playback.console.load_state(&state)?;
        loads.push(milliseconds_since(start));

        let start = Instant::now();
        black_box(&mut copy).copy_from_slice(black_box(&state));
        copies.push(milliseconds_since(start));
    }
    Ok([saves, loads, copies].map(median))
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_nanos() as f64 / 1e6
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_unstable_by(f64::total_cmp);
    times[times.len() / 2]
}

fn write_table(out: &mut impl Write, figures: &Figures) -> io::Result<()> {
    for (name, time, meaning) in [
        ("frame_ms", figures.frame_ms, "script, finished picture and sound"),
        ("script_ms", figures.script_ms, "the same without the picture"),
        ("slowest_frame_ms", figures.slowest_frame_ms, "the first included"),
        ("save_ms", figures.save_ms, "saving a state"),
        ("load_ms", figures.load_ms, "loading it"),
        ("copy_ms", figures.copy_ms, "one plain copy of it"),
    ] {
        writeln!(out, "{name:<17}{time:>9.3}  {meaning}")?;
    }
    writeln!(out, "\nframes      {}, with {} late ticks", figures.frames, figures.late_ticks)?;
    writeln!(out, "last frame  {} sprites, {} processes", figures.sprites, figures.processes)?;
    writeln!(out, "Lua RAM     {} of {} KiB live", figures.lua_bytes >> 10, figures.lua_capacity >> 10)?;
    writeln!(out, "state       {} KiB", figures.state_bytes >> 10)
}
