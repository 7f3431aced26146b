//! `cart-tool bench --reload`: what a window does after a long play, with no window.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use everett_cart::Cart;
use everett_console::Input;
use everett_session::playback::check;
use everett_session::{Motion, Replay, Session, Start};
use serde::Serialize;

use super::milliseconds_since;
use crate::report;

/// Four seconds of holding the rewind key.
const REWIND_TICKS: usize = 240;

#[derive(Serialize)]
struct Figures {
    frames: u64,
    slowest_tick_ms: f64,
    reload_ms: f64,
    rewind_ms: f64,
    slowest_rewind_ms: f64,
}

/// What the game prints is dropped.
pub fn run(cart: Cart, replay: Replay, frames: u64, as_json: bool) -> Result<()> {
    let cart = Arc::new(cart);
    let mut session = Session::new(cart.clone(), Start::Replay(replay))?;
    let (mut slowest_tick_ms, bar) = (0.0, report::progress("playing", frames));
    while session.console().frame_count() < frames {
        slowest_tick_ms = timed_tick(&mut session, Motion::Normal)?.max(slowest_tick_ms);
        bar.set_position(session.console().frame_count());
    }
    bar.finish_and_clear();

    let start = Instant::now();
    session.reload(cart)?;
    timed_tick(&mut session, Motion::Normal)?;
    let reload_ms = milliseconds_since(start);

    let rewinds = (0..REWIND_TICKS.min(frames.div_ceil(2) as usize)).map(|_| timed_tick(&mut session, Motion::Rewind));
    let rewinds = rewinds.collect::<Result<Vec<f64>>>()?;
    let rewind_ms = rewinds.iter().sum::<f64>() / rewinds.len() as f64;
    let slowest_rewind_ms = rewinds.into_iter().fold(0.0, f64::max);

    let out = &mut io::stdout().lock();
    if as_json {
        let figures = Figures { frames, slowest_tick_ms, reload_ms, rewind_ms, slowest_rewind_ms };
        return Ok(writeln!(out, "{}", serde_json::to_string(&figures)?)?);
    }
    for (name, time, meaning) in [
        ("slowest_tick_ms", slowest_tick_ms, "in play, with its checkpoint"),
        ("reload_ms", reload_ms, &format!("playing all {frames} frames again")),
        ("rewind_ms", rewind_ms, "a tick of rewinding after that, on average"),
        ("slowest_rewind_ms", slowest_rewind_ms, "the slowest such tick"),
    ] {
        writeln!(out, "{name:<17}{time:>10.3}  {meaning}")?;
    }
    Ok(())
}

/// The tick is given all the time that it wants, so it always arrives.
fn timed_tick(session: &mut Session, motion: Motion) -> Result<f64> {
    let start = Instant::now();
    session.tick(Input::NONE, motion, || true);
    let time = milliseconds_since(start);
    session.printed.clear();
    check(session.console())?;
    Ok(time)
}
