//! The slow work that goes on while the maker edits: builds, the sound of a tune, and the examples' pictures.
//!
//! A desktop does it on threads. A page has none that share its memory, so it sends the work to Web Workers.

#[cfg(not(target_family = "wasm"))]
mod threads;
#[cfg(target_family = "wasm")]
mod workers;

use std::path::Path;

use anyhow::Result;
use egui::ColorImage;
use everett_cart::Cart;
use everett_console::{Console, Input};
use everett_project::{Cache, Diagnostic, Variant};
use everett_video::{Picture, SoftwareRenderer};

#[cfg(not(target_family = "wasm"))]
pub use self::threads::{build, example_picture, sound};
#[cfg(target_family = "wasm")]
pub use self::workers::{build, example_picture, sound};
use crate::game::Problem;
use crate::paths;
use crate::templates::EXAMPLES;
use crate::workspace::{MemoryStore, Sources, Store};

/// An example is shown as it is after this many frames.
const PICTURE_FRAMES: u32 = 100;

/// What came of building a game.
pub struct Build {
    pub cart: Result<Cart, Problem>,
    pub warnings: Vec<Problem>,
}

impl Build {
    fn of((files, folder): Sources, level: Option<&str>, cache: &Cache) -> Self {
        let outcome = everett_project::build(&*files, &folder, Variant { level, ..Variant::default() }, cache);
        Self {
            cart: outcome.result.map_err(|error| problem(&error, &folder)),
            warnings: outcome.warnings.iter().map(|warning| problem(warning, &folder)).collect(),
        }
    }
}

fn problem(diagnostic: &Diagnostic, folder: &Path) -> Problem {
    let place = diagnostic.location.as_ref().and_then(|location| {
        let path = location.file.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        (!path.is_empty()).then(|| (path, location.position.map(|position| position.line)))
    });
    let shorten = |text: &str| text.replace(&folder.join("").display().to_string(), "");
    Problem { place, message: shorten(&diagnostic.message), report: shorten(&diagnostic.to_string()) }
}

/// Nobody hears a picture, so each tune is swapped for one that takes no time to import.
fn draw_example(index: usize) -> Result<ColorImage> {
    let mut files = EXAMPLES[index].original();
    files.iter_mut().filter(|(path, _)| paths::extension(path) == "mml").for_each(|(_, text)| *text = b"r64".into());
    let (sources, folder) = MemoryStore::new(files).sources();
    let cart = everett_project::build(&*sources, &folder, Variant::default(), &Cache::default()).result?;
    let (mut console, mut picture) = (Console::new(&cart)?, Picture::new());
    (0..PICTURE_FRAMES).for_each(|_| _ = console.tick(Input::NONE));
    SoftwareRenderer::new().render(&console.frame(), &mut picture);
    Ok(crate::ui::textures::screen(&picture))
}
