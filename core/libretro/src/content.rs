//! Everything between `retro_load_game` and `retro_unload_game`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use everett_audio::FRAME_SAMPLES;
use everett_console::{MessageScreen, Status};

use crate::cheats::Cheats;
use crate::controls::{Motors, Ports};
use crate::ffi::{Frontend, Level};
use crate::game::Game;
use crate::screen::Screen;

const SILENCE: [[i16; 2]; FRAME_SAMPLES] = [[0; 2]; FRAME_SAMPLES];

/// What the frontend has loaded: a game, or none.
pub struct Content {
    /// None when the core was started with no content.
    game: Option<Game>,
    /// What is shown in place of the game: how to load one, or the panic that has stopped it.
    message: Option<MessageScreen>,
    screen: Screen,
    /// The count of frames when the running game was last drawn, unless anything else has been drawn or loaded since.
    drawn_frame: Option<u64>,
    motors: Motors,
}

/// Runs `action`, and turns a panic into a sentence for the player.
fn catch<T>(action: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(action)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        format!("stopped by a fault in Everett itself, not in the cart: {}", cause.unwrap_or("no reason was given"))
    })
}

impl Content {
    /// Starts with a cart's file or with none. If the cart is refused, the player is told why.
    pub fn start(frontend: &Frontend, file: Option<&[u8]>, path: Option<&Path>) -> Option<Content> {
        let load = |file| catch(|| Game::load(frontend, file, path))?.map_err(|error| error.to_string());
        let game = file.map(load).transpose().inspect_err(|why| frontend.tell_player(Level::Error, why)).ok()?;
        let message = game.is_none().then(MessageScreen::no_cart);
        Some(Content { game, message, screen: Screen::open(frontend), drawn_frame: None, motors: Motors::default() })
    }

    /// Makes no GL call, as the context may have gone already.
    pub fn end(mut self, frontend: &Frontend) {
        self.with_game(frontend, |game| game.close_saves(frontend));
        self.motors.set(frontend, Default::default());
    }

    /// Whatever happens, the frontend gets one poll, one frame and one tick's sound.
    pub fn run(&mut self, frontend: &Frontend, ports: Ports) {
        frontend.poll_input();
        if self.message.is_none() {
            self.with_game(frontend, |game| game.tick(frontend, ports));
        }
        if !frontend.wants_video() {
            self.screen.skip(frontend);
        } else if let Err(panic) = catch(|| self.show(frontend)) {
            self.stop(frontend, &panic);
            frontend.show_no_picture();
        }
        frontend.play(self.running_game().map_or(&SILENCE, |game| game.console.samples()));
    }

    /// The motors follow the picture, so that they do not stutter with the ticks that run-ahead takes back.
    fn show(&mut self, frontend: &Frontend) {
        let rumble = self.running_game().map(|game| game.console.rumble());
        self.motors.set(frontend, rumble.unwrap_or_default());
        let console = self.running_game().map(|game| &game.console).filter(|it| *it.status() == Status::Running);
        let count = console.map(|console| console.frame_count());
        let is_repeat = std::mem::replace(&mut self.drawn_frame, count).is_some_and(|drawn| Some(drawn) == count);
        let message = self.message.as_ref().or(self.game.as_ref().and_then(Game::prompt)).map(MessageScreen::frame);
        let frame = message.or_else(|| self.game.as_ref().map(|game| game.console.frame()));
        self.screen.show(frontend, &frame.expect("with no game there is a message"), is_repeat);
    }

    pub fn reset(&mut self, frontend: &Frontend) {
        self.drawn_frame = None;
        if self.with_game(frontend, |game| game.reset(frontend)).is_some() {
            self.message = None;
        }
    }

    /// After a panic, shared RAM stays as it was.
    pub fn refresh_save_ram(&mut self, frontend: &Frontend) {
        if self.message.is_none() {
            self.with_game(frontend, Game::refresh_save_ram);
        }
    }

    pub fn state_size(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.console.state_size())
    }

    /// Refused after a panic, when the console may be half way through a change.
    pub fn save_state(&mut self, frontend: &Frontend, out: &mut [u8]) -> bool {
        self.message.is_none() && self.with_game(frontend, |game| game.save_state(frontend, out)) == Some(true)
    }

    pub fn load_state(&mut self, frontend: &Frontend, state: &[u8]) -> bool {
        self.drawn_frame = None;
        let is_loaded = self.with_game(frontend, |game| game.load_state(frontend, state)) == Some(true);
        if is_loaded {
            self.message = None;
        }
        is_loaded
    }

    pub fn set_cheat(&mut self, frontend: &Frontend, index: u32, code: Option<&str>) {
        if let Some(Err(error)) = self.with_game(frontend, |game| game.cheats.set(index, code)) {
            frontend.tell_player(Level::Error, &error.to_string());
        }
    }

    pub fn clear_cheats(&mut self) {
        if let Some(game) = &mut self.game {
            game.cheats = Cheats::default();
        }
    }

    pub fn free_gl_objects(&mut self) {
        self.screen.free_gl_objects();
    }

    fn running_game(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| self.message.is_none() && game.prompt().is_none())
    }

    /// Acts on the game, if there is one. A panic stops it.
    fn with_game<T>(&mut self, frontend: &Frontend, action: impl FnOnce(&mut Game) -> T) -> Option<T> {
        let game = self.game.as_mut()?;
        catch(|| action(game)).inspect_err(|panic| self.stop(frontend, panic)).ok()
    }

    /// Puts up the error screen. Only the first panic counts: a later one may be from drawing that very screen.
    fn stop(&mut self, frontend: &Frontend, panic: &str) {
        if self.message.is_none() {
            frontend.tell_player(Level::Error, panic);
            let text = format!("The game was {panic}\n\nYour save is safe. Reset, or load a state, to play on.");
            self.message = Some(MessageScreen::error(&text));
            self.screen.recover();
        }
    }
}
