//! A console with a cart in it, joined to the frontend's input, memory, saves, log and messages.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use everett_cart::Cart;
use everett_console::{Console, Input, MessageScreen, Status};
use everett_session::controls::combined;
use everett_session::next_seed;

use crate::cheats::Cheats;
use crate::controls::Ports;
use crate::ffi::{Frontend, Level, SharedRam, StateUse};
use crate::keyboard::Keyboard;
use crate::options;
use crate::rewind::{self, RewindWatch};
use crate::saves::{SaveKeeper, SrmFile};

pub struct Game {
    pub console: Console,
    pub cheats: Cheats,
    keyboard: Option<Keyboard>,
    /// For the next power-on, if the cart wants a random seed.
    seed: u64,
    shared_ram: SharedRam,
    /// Until the saves are opened. The frontend has not filled save RAM yet when it loads a game.
    unopened: Option<SrmFile>,
    /// Without it, the frontend simply sees the console's own save RAM.
    keeper: Option<SaveKeeper>,
    rewind: RewindWatch,
    has_refused_rewind: bool,
}

impl Game {
    /// Nothing of the cart runs yet: the frontend fills save RAM between this and the first tick.
    pub fn load(frontend: &Frontend, file: &[u8], path: Option<&Path>) -> Result<Game, everett_cart::Error> {
        let mut console = Console::new(&Cart::from_bytes(file)?)?;
        options::choose_overlay(frontend, &mut console);
        let shared_ram = SharedRam::open(&console);
        frontend.declare_memory();
        frontend.declare_buttons(console.metadata());
        let mut game = Game {
            keyboard: console.metadata().keyboard.then(|| Keyboard::open(frontend)),
            seed: RandomState::new().hash_one(()),
            console,
            cheats: Cheats::default(),
            shared_ram,
            unopened: path.and_then(|content| SrmFile::read(frontend, content)),
            keeper: None,
            rewind: RewindWatch::default(),
            has_refused_rewind: false,
        };
        game.keep_seeded();
        Ok(game)
    }

    /// The seed after a reset follows from the one in the state, so that netplay's peers agree on it.
    fn keep_seeded(&mut self) {
        if self.console.metadata().random_seed {
            self.console.set_seed(self.console.seed().unwrap_or(self.seed));
            self.seed = self.console.seed().map_or(0, next_seed);
        }
    }

    /// The question that the game is waiting under.
    pub fn prompt(&self) -> Option<&MessageScreen> {
        self.keeper.as_ref()?.prompt.as_ref()
    }

    pub fn tick(&mut self, frontend: &Frontend, ports: Ports) {
        // Input comes before the copy of shared RAM, because RetroArch writes there from inside its input callbacks.
        let mut input = ports.read(frontend, &self.console);
        if let Some(keys) = self.keyboard.as_mut().map(|keyboard| keyboard.read(frontend, &self.console)) {
            input = combined(Input { text: keys.text, ..input }, &keys);
        }
        self.keep_seeded();
        self.copy_in(frontend);
        if frontend.options_have_changed() {
            self.follow_options(frontend);
        }

        let console = &mut self.console;
        let mut report = None;
        if let Some(input) = self.keeper.as_mut().map_or(Some(input), |it| it.before_tick(frontend, console, input)) {
            let had_failed = matches!(console.status(), Status::Failed(_));
            self.cheats.apply(console.work_ram_mut());
            console.tick(input);
            frontend.log(Level::Info, &String::from_utf8_lossy(console.printed()));
            if !had_failed && let Status::Failed(text) = console.status() {
                frontend.log(Level::Error, text);
                report = Some(text.clone());
            }
        }
        self.keeper.iter_mut().for_each(|keeper| keeper.after_tick(frontend, console, report.as_deref()));
        self.copy_out();
    }

    pub fn reset(&mut self, frontend: &Frontend) {
        self.copy_in(frontend);
        match &mut self.keeper {
            Some(keeper) => keeper.reset(frontend, &mut self.console),
            None => self.console.reset(),
        }
        self.keep_seeded();
        self.copy_out();
    }

    pub fn save_state(&mut self, frontend: &Frontend, out: &mut [u8]) -> bool {
        let purpose = frontend.state_use();
        self.keyboard.iter_mut().for_each(|keyboard| keyboard.saving(frontend, purpose));
        if purpose == StateUse::Netplay {
            self.leave_saves_to(frontend);
        } else if purpose == StateUse::SecondInstance && self.prompt().is_some() {
            // That instance's picture is the one shown, and it knows of no question. Refusing turns run-ahead off.
            return false;
        }
        self.shared_ram.copy_in(&mut self.console);
        // Run-ahead never stores or compares its states, so the rest of the buffer can stay as it is.
        let saved = if frontend.is_running_ahead() {
            self.console.save_compact_state(out)
        } else {
            self.console.save_state(out)
        };
        let saved = saved.inspect_err(|error| frontend.log(Level::Error, &error.to_string()));
        if saved.is_ok() && purpose == StateUse::Player {
            self.rewind.saved(out);
            // Not sooner, since RetroArch clears its messages in every frame in which the rewind key is down.
            if std::mem::take(&mut self.has_refused_rewind) {
                frontend.tell_player(Level::Error, &rewind::advice(self.console.state_size()));
            }
        }
        saved.is_ok()
    }

    pub fn load_state(&mut self, frontend: &Frontend, state: &[u8]) -> bool {
        let purpose = frontend.state_use();
        if matches!(purpose, StateUse::Netplay | StateUse::SecondInstance) {
            self.leave_saves_to(frontend);
        } else if self.rewind.is_stale(state) {
            self.has_refused_rewind = true;
            return false;
        }
        self.copy_in(frontend);
        let last_frame = self.console.frame_count();
        let loaded = self.console.load_state(state);
        match &loaded {
            Ok(()) => {
                frontend.log(Level::Debug, &format!("loaded the state of frame {}", self.console.frame_count()));
                self.keyboard.iter_mut().for_each(|it| it.loaded(frontend, purpose, self.console.frame_count()));
                self.keep_seeded();
                if let Some(keeper) = self.keeper.as_mut().filter(|_| purpose != StateUse::Rollback) {
                    keeper.loaded(&self.console, last_frame);
                }
            }
            Err(error) => frontend.tell_player(Level::Error, &error.to_string()),
        }
        self.copy_out();
        loaded.is_ok()
    }

    /// The frontend is about to look at save RAM, most likely to write the `.srm`.
    pub fn refresh_save_ram(&mut self) {
        if let Some(newer) = self.keeper.as_mut().and_then(SaveKeeper::changed_elsewhere) {
            self.shared_ram.copy_in(&mut self.console);
            self.shared_ram.copy_out(&self.console, Some(&newer));
        }
    }

    /// Finishes writing the saves.
    pub fn close_saves(&mut self, frontend: &Frontend) {
        self.unopened = None;
        self.keeper.take().into_iter().for_each(|keeper| keeper.close(frontend));
    }

    fn follow_options(&mut self, frontend: &Frontend) {
        options::choose_overlay(frontend, &mut self.console);
        if options::take_request_for_backups(frontend) {
            match &mut self.keeper {
                Some(keeper) => keeper.show_backups(),
                None => {
                    frontend.tell_player(Level::Info, "backups cannot be used after netplay, or with no save folder")
                }
            }
        }
    }

    /// In netplay save RAM is the host's, and a question would stop one side alone. Run-ahead's second instance only
    /// mirrors the first.
    fn leave_saves_to(&mut self, frontend: &Frontend) {
        self.keeper.iter_mut().for_each(SaveKeeper::back_up);
        self.close_saves(frontend);
    }

    fn copy_in(&mut self, frontend: &Frontend) {
        self.shared_ram.copy_in(&mut self.console);
        if let Some(srm) = self.unopened.take() {
            self.keeper = SaveKeeper::open(frontend, srm, &mut self.console);
        }
    }

    fn copy_out(&mut self) {
        self.shared_ram.copy_out(&self.console, self.keeper.as_ref().and_then(SaveKeeper::main));
    }
}
