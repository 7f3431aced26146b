//! The studio in a window. Tests and exports are `cart-tool`'s own commands, so they give what the shell gives.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use everett_player::{Gamepads, Speaker};
use everett_session::controls::Controls;
use everett_storage::write_atomically;

pub use super::disk::DiskStore;
use super::{EXPORTS, Host, Listing, Subject, Task, numbered, slug, title_of};
use crate::Studio;
use crate::job::Job;
use crate::workspace::{FileMap, Store, archive};

const MAX_RECENT: usize = 12;

/// Shows the studio until its window is closed. `tool` is the path of `cart-tool`.
pub fn run(game: Option<&Path>, tool: PathBuf) -> Result<()> {
    if let Some(game) = game {
        ensure!(game.is_dir(), "{} is not a folder: `cart-tool studio` alone offers to make a game", game.display());
        everett_project::check_is_game(&everett_project::Disk, game)?;
    }
    let (recent_file, game) =
        (everett_storage::data_folder()?.join("recent-games.txt"), game.map(place_of).transpose()?);
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1400.0, 840.0]).with_min_inner_size([960.0, 600.0]);
    let viewport = viewport.with_app_id("everett-studio").with_icon(crate::ui::theme::window_icon());
    let start = Box::new(move |creation: &eframe::CreationContext| {
        let context = creation.egui_ctx.clone();
        let host = Desktop {
            context,
            tool,
            recent_file,
            speaker: Speaker::open(|note| eprintln!("note: {note}")),
            gamepads: Gamepads::open(),
        };
        let mut studio = Studio::new(&creation.egui_ctx, Box::new(host));
        game.iter().for_each(|game| studio.open(&creation.egui_ctx, game));
        Ok(Box::new(studio) as Box<dyn eframe::App>)
    });
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    eframe::run_native("Everett Studio", options, start)
        .map_err(|error| anyhow!("cannot open the studio's window: {error}"))
}

fn place_of(folder: &Path) -> Result<String> {
    let folder = PathBuf::from_iter(std::path::absolute(folder)?.components());
    folder.into_os_string().into_string().map_err(|path| anyhow!("the path {} is not UTF-8", path.display()))
}

struct Desktop {
    context: egui::Context,
    tool: PathBuf,
    /// A path on each line.
    recent_file: PathBuf,
    speaker: Speaker,
    gamepads: Option<Gamepads>,
}

impl Desktop {
    fn recent(&self) -> Vec<String> {
        fs::read_to_string(&self.recent_file).unwrap_or_default().lines().map(String::from).collect()
    }

    fn set_recent(&self, first: Option<&str>, without: &str) -> Result<()> {
        let recent = self.recent();
        let places = first.into_iter().chain(recent.iter().map(String::as_str).filter(|&place| place != without));
        write_atomically(&self.recent_file, Vec::from_iter(places.take(MAX_RECENT)).join("\n").as_bytes())
    }
}

impl Host for Desktop {
    fn is_browser(&self) -> bool {
        false
    }

    fn games(&self) -> Vec<Listing> {
        let listing = |place: String| {
            let title = title_of(&fs::read(Path::new(&place).join("cart.toml")).ok()?);
            Some(Listing { title: title.unwrap_or("Untitled".into()), place })
        };
        self.recent().into_iter().filter_map(listing).collect()
    }

    fn default_folder(&self) -> String {
        let beside_latest = self.games().first().and_then(|game| Some(Path::new(&game.place).parent()?.to_owned()));
        beside_latest.or_else(|| Some(env::home_dir()?.join("everett"))).unwrap_or_default().display().to_string()
    }

    fn create(&mut self, folder: &str, name: &str, files: FileMap) -> Result<String> {
        let mut games = numbered(name).map(|name| Path::new(folder).join(name));
        let game = games.find(|game| game.symlink_metadata().is_err()).expect("some number is free");
        files.iter().try_for_each(|(path, bytes)| write_atomically(&game.join(path), bytes))?;
        place_of(&game)
    }

    fn open(&mut self, place: &str) -> Result<Box<dyn Store>> {
        // Refusing here keeps the studio from watching all of a home folder.
        everett_project::check_is_game(&everett_project::Disk, place.as_ref())?;
        let store = DiskStore::open(place.as_ref(), &self.context)?;
        // A list that cannot be written is no reason to refuse the game.
        _ = self.set_recent(Some(place), place);
        Ok(Box::new(store))
    }

    fn forget(&mut self, place: &str) -> Result<()> {
        self.set_recent(None, place)
    }

    fn tasks(&self) -> &'static [Task] {
        &[
            Task::Test,
            Task::UpdateTests,
            Task::Cart,
            Task::PictureCart,
            Task::Page,
            Task::Linux,
            Task::Windows,
            Task::Zip,
        ]
    }

    fn run(&mut self, task: Task, subject: Subject) -> Result<Job<String>> {
        let name = slug(&Path::new(subject.place).file_name().unwrap_or_default().to_string_lossy());
        let output = |extension: &str| format!("{EXPORTS}/{name}{extension}");
        let mut command = Command::new(&self.tool);
        match task {
            Task::Test => command.arg("test"),
            Task::UpdateTests => command.args(["test", "--update"]),
            Task::Cart => command.args(["build", ".", "-o", &output(".cart")]),
            Task::PictureCart => command.args(["build", ".", "-o", &output(".png")]),
            Task::Page => command.args(["export", ".", "--web", "-o", &output(".html")]),
            Task::Linux => command.args(["export", ".", "--linux", "-o", &output("")]),
            Task::Windows => command.args(["export", ".", "--windows", "-o", &output(".exe")]),
            Task::Zip => {
                let (mut files, shown) = (subject.workspace.files()?, output(".zip"));
                let path = Path::new(subject.place).join(&shown);
                files.retain(|path, _| crate::paths::top_folder(path) != EXPORTS);
                let write = move || {
                    write_atomically(&path, &archive::pack(&name, &files)?).map(|()| format!("Exported {shown}"))
                };
                return Ok(Job::start(&self.context, write));
            }
        };
        command.current_dir(subject.place);
        Ok(Job::start(&self.context, move || {
            let output = command.output().context("Cannot run cart-tool")?;
            let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            ensure!(output.status.success(), report);
            Ok(report)
        }))
    }

    fn play(&mut self, samples: &[[i16; 2]]) {
        self.speaker.play(samples, 1.0);
    }

    fn read_gamepads(&mut self, controls: &mut Controls) -> bool {
        self.gamepads.as_mut().is_some_and(|gamepads| controls.set_gamepads(&gamepads.read()))
    }

    fn take_files(&mut self) -> Vec<Result<(String, Vec<u8>)>> {
        let dropped = self.context.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
        dropped.iter().map(|file| read_file(file.path())).collect()
    }

    fn take_folder(&mut self) -> Option<Result<String>> {
        let folder = self.context.input_mut(|input| input.raw.dropped_files.pop_if(|file| file.path().is_dir()))?;
        Some(place_of(folder.path()))
    }

    fn open_outside(&mut self, place: &str, path: &str) -> Result<()> {
        open::that_detached(Path::new(place).join(path)).context("The system has no program to open it with")
    }
}

/// A file's name and bytes.
fn read_file(path: &Path) -> Result<(String, Vec<u8>)> {
    ensure!(path.is_file(), "{} is not a file.", path.display());
    let bytes = fs::read(path).with_context(|| format!("Cannot read {}", path.display()))?;
    Ok((path.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes))
}
