//! Joins the session's [`Saves`] to a frontend that reads and writes the `.srm` by itself.
//!
//! The frontend writes whatever is in shared save RAM, whenever it likes, so that memory always shows the main save and
//! not a play that has been loaded or rewound. The core keeps a copy of its own and the backups beside the `.srm`.

use std::path::{Path, PathBuf};

use everett_console::memory::SAVE_RAM_BYTES;
use everett_console::{Console, Input, MessageScreen};
use everett_session::saves::{Jump, Saves, Stored, Turn};
use everett_session::state_file;
use everett_storage::{SaveFiles, read_save};

use crate::ffi::{Frontend, Level};

/// A load that goes back no further than this is taken for a step of a rewind.
const MAX_REWIND_STEP: u64 = 32;

/// The `.srm` as it was when the game was loaded. RetroArch's autosave may write it again before the first frame, which
/// would hide both its age and its having been cut short.
pub struct SrmFile {
    path: PathBuf,
    content: Option<Stored>,
}

impl SrmFile {
    /// None if the frontend has no folder for saves.
    pub fn read(frontend: &Frontend, content: &Path) -> Option<Self> {
        let path = frontend.save_folder()?.join(srm_name(content)?);
        Some(Self { content: read_save(&path).ok().flatten(), path })
    }
}

pub struct SaveKeeper {
    saves: Saves,
    /// The console's save RAM when `saves` last heard of it.
    seen: Vec<u8>,
    /// A rewind loads a state and then plays a tick to have a picture. What that tick saves must not count.
    has_just_loaded: bool,
    told_failure: Option<String>,
    /// What is shown in place of the game.
    pub prompt: Option<MessageScreen>,
}

impl SaveKeeper {
    /// Takes over the save that the frontend has put in the console. None if the core's copy cannot be read.
    pub fn open(frontend: &Frontend, srm: SrmFile, console: &mut Console) -> Option<Self> {
        let mut saves = Saves::new(SaveFiles::beside(&srm.path, &console.metadata().title));
        let opened = saves.import(frontend_copy(srm.content, console.save_ram()), &srm.path.display().to_string());
        let (has_displaced, seen) = opened
            .and_then(|has_displaced| Ok((has_displaced, saves.power_on()?)))
            .inspect_err(|error| frontend.tell_player(Level::Error, &format!("{error:#}")))
            .ok()?;
        if has_displaced {
            let text = "the .srm has changed. The last save is a backup, under Core Options > Saves and backups";
            frontend.tell_player(Level::Info, text);
        }
        console.save_ram_mut().copy_from_slice(&seen);
        Some(Self { saves, seen, has_just_loaded: false, told_failure: None, prompt: None })
    }

    /// The save that the frontend should see.
    pub fn main(&self) -> Option<&[u8]> {
        self.saves.main().filter(|main| main.len() == SAVE_RAM_BYTES)
    }

    /// The main save, if another RetroArch has changed it. This one must not write an older `.srm` over that.
    pub fn changed_elsewhere(&mut self) -> Option<Vec<u8>> {
        _ = self.saves.flush();
        self.saves
            .read_main()
            .map(|main| main.bytes)
            .filter(|main| main.len() == SAVE_RAM_BYTES && Some(&main[..]) != self.main())
    }

    /// The input for the game, unless the player is being asked something.
    pub fn before_tick(&mut self, frontend: &Frontend, console: &mut Console, input: Input) -> Option<Input> {
        match self.saves.tick(input) {
            Turn::Play(input) => return Some(input),
            Turn::Restart => self.reset(frontend, console),
            Turn::Wait | Turn::Quit => {}
        }
        None
    }

    /// `report` is that of an error that has just stopped the game.
    pub fn after_tick(&mut self, frontend: &Frontend, console: &Console, report: Option<&str>) {
        if !std::mem::take(&mut self.has_just_loaded) && self.saves.prompt().is_none() {
            self.note_change(console);
        }
        report.into_iter().for_each(|report| self.saves.game_failed(report));
        if let Some(prompt) = self.saves.prompt().filter(|_| self.prompt.is_none()) {
            frontend.log(Level::Info, &format!("{}\n{}", prompt.heading, prompt.text));
        }
        self.prompt = self.saves.prompt().map(|prompt| prompt.screen());
        if self.saves.failure() != self.told_failure.as_deref() {
            self.told_failure = self.saves.failure().map(String::from);
            match &self.told_failure {
                Some(failure) => frontend.tell_player(Level::Error, &format!("{failure}. It will be tried again")),
                None => frontend.tell_player(Level::Info, "the save has now been written"),
            }
        }
    }

    /// Takes note of a state that the player has loaded, or rewound to, from `last_frame`.
    pub fn loaded(&mut self, console: &Console, last_frame: u64) {
        let is_rewind = last_frame.checked_sub(console.frame_count()).is_some_and(|step| step <= MAX_REWIND_STEP);
        self.saves.jumped(if is_rewind { Jump::Rewind } else { Jump::Load });
        self.seen.copy_from_slice(console.save_ram());
        self.has_just_loaded = true;
    }

    /// Resets the console, with the main save.
    pub fn reset(&mut self, frontend: &Frontend, console: &mut Console) {
        console.reset();
        match self.saves.power_on() {
            Ok(save) => {
                console.save_ram_mut().copy_from_slice(&save);
                self.seen = save;
            }
            Err(error) => frontend.tell_player(Level::Error, &format!("{error:#}")),
        }
    }

    pub fn show_backups(&mut self) {
        if self.saves.prompt().is_none() {
            self.saves.toggle_backups();
        }
    }

    /// Backs up the main save, before netplay takes save RAM out of the core's hands.
    pub fn back_up(&mut self) {
        self.saves.read_main().into_iter().for_each(|main| self.saves.back_up(main));
    }

    /// Finishes every write.
    pub fn close(mut self, frontend: &Frontend) {
        if let Err(error) = self.saves.flush() {
            frontend.tell_player(Level::Error, &format!("{error:#}"));
        }
    }

    /// Stores what has changed in save RAM, be it by the game or by a cheat.
    fn note_change(&mut self, console: &Console) {
        if self.seen != console.save_ram() {
            self.saves.changed(&self.seen, console.save_ram());
            self.seen.copy_from_slice(console.save_ram());
        }
    }
}

/// RetroArch names a save after its content, which in an archive is `ARCHIVE.zip#FILE`.
fn srm_name(content: &Path) -> Option<PathBuf> {
    let name = content.file_name()?;
    let within = name.to_str().and_then(|name| [".zip#", ".7z#"].iter().find_map(|mark| name.split_once(mark)));
    Some(Path::new(within.map_or(name, |(_, file)| file.as_ref())).with_extension("srm"))
}

/// The save as the frontend has it. It pads a file that is cut short with zeros, so only the file itself shows that.
fn frontend_copy(file: Option<Stored>, save_ram: &[u8]) -> Option<Stored> {
    let Some(file) = file else {
        return save_ram.iter().any(|&byte| byte != 0).then(|| Stored { bytes: save_ram.to_vec(), time: None });
    };
    let mut unpacked = Vec::new();
    let is_whole = state_file::unpack(&file.bytes[..], file.bytes.len() as u64, &mut unpacked).is_ok();
    let bytes = match is_whole {
        true if unpacked.len() == SAVE_RAM_BYTES => save_ram.to_vec(),
        true => unpacked,
        false => file.bytes,
    };
    Some(Stored { bytes, time: file.time })
}
