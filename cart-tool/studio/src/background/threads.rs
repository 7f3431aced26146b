//! Background work on a desktop.

use std::sync::LazyLock;

use anyhow::Result;
use egui::{ColorImage, Context};
use everett_project::Cache;
use everett_project::editing::{self, Samples};

use super::Build;
use crate::job::Job;
use crate::workspace::Store;

static CACHE: LazyLock<Cache> = LazyLock::new(Cache::default);

/// Builds what has been saved, to start in a level or as the game does.
pub fn build(context: &Context, store: &dyn Store, level: Option<String>) -> Result<Job<Build>> {
    let sources = store.sources();
    Ok(Job::start(context, move || Ok(Build::of(sources, level.as_deref(), &CACHE))))
}

/// Decodes a file of any kind that `sound/` may hold.
pub fn sound(context: &Context, path: &str, bytes: Vec<u8>) -> Job<Samples> {
    let path = path.to_owned();
    Job::start(context, move || editing::sound(path.as_ref(), &bytes))
}

/// The screen of one of the examples.
pub fn example_picture(context: &Context, index: usize) -> Job<ColorImage> {
    Job::start(context, move || super::draw_example(index))
}
