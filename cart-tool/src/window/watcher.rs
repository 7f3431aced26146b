//! Builds a game again, on another thread, whenever one of its files changes.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use everett_cart::Cart;
use everett_player::Build;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::capture::CAPTURES;
use crate::{project, report};

/// How long an editor is given to finish the several steps of a save.
const SETTLING_TIME: Duration = Duration::from_millis(25);

pub struct Watcher {
    builds: Receiver<Build>,
    /// Dropping it ends the thread.
    _watcher: Option<RecommendedWatcher>,
}

impl Watcher {
    /// Starts to watch, and then makes the first build, so that no change can fall between the two.
    pub fn start(game: &Path) -> Result<(Self, Result<Cart>)> {
        let root = fs::canonicalize(game).with_context(|| game.display().to_string())?;
        let (on_change, changes) = mpsc::channel();
        let watcher = watch(root, move || _ = on_change.send(Instant::now()))
            .inspect_err(|error| report::warn(&format!("changes will not reload: {error}")));
        let first = project::load(game);

        let (game, (on_build, builds)) = (game.to_owned(), mpsc::channel());
        thread::spawn(move || {
            while let Ok(changed_at) = changes.recv() {
                thread::sleep(SETTLING_TIME);
                changes.try_iter().for_each(drop);
                _ = on_build.send(Build { cart: project::load(&game), changed_at });
            }
        });
        Ok((Self { builds, _watcher: watcher.ok() }, first))
    }

    /// The newest build since the last call.
    pub fn latest(&self) -> Option<Build> {
        self.builds.try_iter().last()
    }
}

/// Folders are watched, never files, since a save by rename puts another file in a watched one's place.
fn watch(root: PathBuf, on_change: impl Fn() + Send + 'static) -> notify::Result<RecommendedWatcher> {
    let (folder, mode) = match root.parent() {
        Some(parent) if root.is_file() => (parent.to_owned(), RecursiveMode::NonRecursive),
        _ => (root.clone(), RecursiveMode::Recursive),
    };
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let matters = |event: Event| {
            event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(|path| is_source(&root, path))
        };
        if event.is_ok_and(matters) {
            on_change();
        }
    })?;
    watcher.watch(&folder, mode)?;
    Ok(watcher)
}

fn is_source(root: &Path, path: &Path) -> bool {
    let is_left_out =
        |path: &Path| everett_project::is_left_out(&everett_project::Disk, root, path) || path == root.join(CAPTURES);
    path.starts_with(root) && !path.ancestors().any(is_left_out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_player_and_editors_write_is_not_source() {
        let is_source = |path| is_source(Path::new("/.home/game"), &Path::new("/.home/game").join(path));
        assert!(["main.lua", "art/ship.png", "lib/tests/a.lua"].map(is_source) == [true; 3]);
        assert!(
            ["captures/clip-1.gif", "tests/play-1.input", ".git/index", ".main.lua.swp"].map(is_source) == [false; 4]
        );
    }
}
