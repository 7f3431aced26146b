//! Real RetroArch, driven through its standard input and watched through its log.

mod desktop;
mod running;

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

pub use desktop::Desktop;
use everett_cart::Cart;
use everett_video::Picture;
pub use running::{Running, wait_until};
use tempfile::TempDir;

use crate::pictures::read_png;
use crate::{core_library, in_repository};

/// A scratch home folder with the core installed and one cart. It lasts from one launch to the next.
pub struct Home {
    folder: TempDir,
    settings: Vec<(String, String)>,
    /// Variables for RetroArch's environment, such as Mesa's overrides.
    pub environment: Vec<(&'static str, &'static str)>,
}

impl Home {
    /// The cart is `game.cart`, and its save and states are written beside it.
    pub fn new(cart: &Cart) -> Home {
        let mut home = Home { folder: TempDir::new().unwrap(), settings: Vec::new(), environment: Vec::new() };
        fs::copy(core_library(), home.path("everett_libretro.so")).unwrap();
        fs::copy(in_repository("retroarch/everett_libretro.info"), home.path("everett_libretro.info")).unwrap();
        fs::write(home.path("game.cart"), cart.to_bytes().unwrap()).unwrap();
        let folder = home.folder.path().to_str().unwrap().to_owned();
        for key in ["libretro", "savefile", "savestate", "screenshot"] {
            home = home.with(&format!("{key}_directory"), &folder);
        }
        home.with("libretro_info_path", &folder)
    }

    /// Adds a setting to those of `headless.cfg`, or replaces one of them.
    pub fn with(mut self, key: &str, value: &str) -> Home {
        self.settings.push((key.into(), value.into()));
        self
    }

    /// A file in the folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Starts RetroArch on the core. The arguments name the content.
    pub fn launch(&self, desktop: &Desktop, arguments: &[&str]) -> Running {
        let mut settings = String::new();
        for (key, value) in &self.settings {
            writeln!(settings, "{key} = \"{value}\"").unwrap();
        }
        fs::write(self.path("test.cfg"), settings).unwrap();
        fs::write(self.path("headless.cfg"), include_str!("headless.cfg")).unwrap();

        let mut command = desktop.command("retroarch");
        // Run-ahead's second instance is a copy of the core in the temporary folder.
        command
            .current_dir(&self.folder)
            .envs(["HOME", "XDG_RUNTIME_DIR", "TMPDIR"].map(|name| (name, self.folder.path())));
        command.envs(self.environment.iter().copied());
        command.args(["--verbose", "--config=headless.cfg", "--appendconfig=test.cfg", "-L"]);
        Running::start(command.arg(self.path("everett_libretro.so")).args(arguments))
    }

    /// Takes this home's one screenshot of a game in play.
    pub fn screenshot(&self, retroarch: &mut Running) -> Picture {
        retroarch.send("SCREENSHOT");
        let files = || fs::read_dir(&self.folder).unwrap().map(|entry| entry.unwrap().path());
        wait_until("the screenshot", || files().find_map(|file| read_png(&file)))
    }

    /// Shows that many frames and quits. Gives the log, and a screenshot of the last frame.
    pub fn play(&self, desktop: &Desktop, frames: usize, arguments: &[&str]) -> (String, Picture) {
        let limit = format!("--max-frames={frames}");
        let own = [&limit, "--max-frames-ss", "--max-frames-ss-path=last.png"];
        let log = self.launch(desktop, &[&own, arguments].concat()).finish();
        let picture = read_png(&self.path("last.png")).unwrap_or_else(|| panic!("no screenshot was taken:\n{log}"));
        fs::remove_file(self.path("last.png")).unwrap();
        (log, picture)
    }
}

/// The version of the RetroArch on the `PATH`, such as `[1, 14]`.
pub fn version() -> [u32; 2] {
    let output = std::process::Command::new("retroarch").arg("--version").output().expect("RetroArch is needed");
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let numbers = |word: &str| {
        let mut parts = word.trim_start_matches('v').split('.').map(|part| part.parse().ok());
        Some([parts.next()??, parts.next()??])
    };
    text.split_whitespace().find_map(numbers).expect("it names its version")
}
