//! What the commands that work on many levels share.

pub mod contact_sheet;
pub mod selection;

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result};
use everett_cart::Cart;
use everett_levels::{Series, Version};
use indicatif::{ProgressBar, ProgressStyle};

/// The levels that one command takes.
pub const MAX_LEVELS: usize = 1_000_000;

/// The frames for which one level is played: ten hours.
pub const MAX_PLAY_FRAMES: u64 = 10 * 60 * 60 * everett_console::FRAME_RATE;

/// The version with this number, or else the latest.
pub fn version(series: &Series, number: Option<u32>) -> Result<&Version> {
    let Some(number) = number else { return Ok(series.latest()) };
    let found = series.versions().iter().find(|version| version.number == number);
    found.with_context(|| format!("there is no version {number}: they go from 1 to {}", series.latest().number))
}

/// Does a job for each item, on all cores, with a progress bar if standard error is a terminal.
///
/// The results are in the items' order, and an error is that of the first item to have one, whatever the cores' timing.
pub fn on_all_cores<Item: Sync, Answer: Send>(
    cart: &Cart,
    label: &'static str,
    items: &[Item],
    job: impl Fn(&mut Series, &Item) -> Result<Answer> + Sync,
) -> Result<Vec<Answer>> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} levels, {eta} left")?;
    let bar = ProgressBar::new(items.len() as u64).with_style(style).with_message(label);
    let next = AtomicUsize::new(0);
    let work = || {
        let (mut series, mut answers) = (Series::open(cart)?, Vec::new());
        loop {
            let position = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(position) else { return anyhow::Ok(answers) };
            let answer = job(&mut series, item);
            if answer.is_err() {
                // Every earlier item has been taken, and will be finished.
                next.store(items.len(), Ordering::Relaxed);
            }
            answers.push((position, answer));
            bar.inc(1);
        }
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get).min(items.len());
    let shares: Result<Vec<_>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
    });
    let mut answers: Vec<_> = shares?.into_iter().flatten().collect();
    answers.sort_by_key(|&(position, _)| position);
    answers.into_iter().map(|(_, answer)| answer).collect()
}
