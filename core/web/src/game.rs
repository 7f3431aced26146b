//! A session, as the page's scripts see it.

use std::sync::Arc;

use everett_cart::Cart;
use everett_levels::{self as levels, Series};
use everett_session::saves::Saves;
use everett_session::{
    Event, FrameHash, Motion, OtherBuild, Prompt, Replay, Session, SharedPlay, Start, TICK, state_file,
};
use everett_video::{Picture, SoftwareRenderer};
use wasm_bindgen::prelude::*;

use crate::devices::Controls;
use crate::storage;

#[wasm_bindgen]
extern "C" {
    /// In milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

/// Without this, a panic reaches the page as "unreachable".
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_val(JsError::new(&panic.to_string()).into())));
}

fn to_js(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}

/// The cart, set to start in a level if one is named, and its [`Game::build`].
fn open_cart(file: &[u8], level: Option<String>) -> Result<(Arc<Cart>, u32), JsError> {
    let mut cart = Cart::from_bytes(file)?;
    let build = cart.identity() as u32;
    if let Some(level) = level {
        let mut series = Series::open(&cart).map_err(|error| match error {
            levels::Error::NoSeries => JsError::new("this game has no level codes"),
            error => error.into(),
        })?;
        cart.metadata.level = Some(series.find(&level, series.latest().number)?.to_string());
    }
    Ok((Arc::new(cart), build))
}

#[wasm_bindgen]
pub struct Game {
    pub(crate) session: Session,
    /// What links know the cart by, whichever level it starts in.
    build: u32,
    /// Whether the replay that is being watched was made on another build.
    #[wasm_bindgen(readonly)]
    pub is_other_build: bool,
}

#[wasm_bindgen]
impl Game {
    /// Starts a `.cart` with the save under one of these keys, and in a level if one is named. Throws if there is no
    /// such level.
    #[wasm_bindgen(constructor)]
    pub fn new(cart: &[u8], key: &str, former_keys: Vec<String>, level: Option<String>) -> Result<Game, JsError> {
        let (cart, build) = open_cart(cart, level)?;
        let saves = storage::open(key, &former_keys, &cart.metadata.title).map_err(to_js)?;
        let session = Session::with_entropy(cart, Start::PowerOn(saves.into()), random().to_bits());
        Ok(Game { session: session.map_err(to_js)?, build, is_other_build: false })
    }

    /// Shows the replay in a link, and neither reads nor writes storage. Throws if it is refused.
    pub fn watch(cart: &[u8], level: Option<String>, link: &str) -> Result<Game, JsError> {
        let (play, (cart, build)) = (SharedPlay::decode(link).map_err(to_js)?, open_cart(cart, level)?);
        let is_other_build = play.build != build;
        Ok(Game { session: Session::new(cart, Start::Watch(play)).map_err(to_js)?, build, is_other_build })
    }

    /// Starts with the save RAM and the seed of a replay, and stores nothing. It is for [`Game::tick`].
    pub fn for_replay(cart: &[u8], replay: &str) -> Result<Game, JsError> {
        let (cart, build) = open_cart(cart, None)?;
        let session = Session::new(cart, Start::Replay(replay.parse()?)).map_err(to_js)?;
        Ok(Game { session, build, is_other_build: false })
    }

    /// The play so far, for [`Game::watch`]. Throws if no link can hold it.
    pub fn replay_for_link(&self) -> Result<String, JsError> {
        self.session.play_to_share(self.build).and_then(|play| play.encode()).map_err(to_js)
    }

    /// The code of the level that the cart starts in.
    pub fn first_level(&self) -> Option<String> {
        self.session.cart().metadata.level.clone()
    }

    pub fn has_watched_all(&self) -> bool {
        self.session.has_watched_all()
    }

    pub fn set_away(&mut self, is_away: bool) {
        self.session.is_away = is_away;
    }

    pub fn wait_for_press(&mut self) {
        self.session.wait_for_press();
    }

    pub fn wake(&mut self) {
        self.session.wake();
    }

    pub fn is_waiting(&self) -> bool {
        self.session.is_waiting()
    }

    /// Passes a sixtieth of a second, and says whether the game played, and so has sound and rumble.
    pub fn play(&mut self, controls: &mut Controls) -> bool {
        let ((input, motion), start) = (controls.inner.take(), now());
        let has_played = self.session.tick(input, motion, || now() - start < TICK.as_secs_f64() * 1000.0);
        controls.inner.follow(&self.session);
        has_played
    }

    /// Plays a tick with what a replay has in its frame 0, for holding the browser to its hashes. Says whether a frame
    /// finished.
    pub fn tick(&mut self, replay: &str) -> Result<bool, JsError> {
        let frames = self.session.console().frame_count();
        self.session.tick(replay.parse::<Replay>()?.input(0), Motion::Normal, || true);
        Ok(self.session.console().frame_count() > frames)
    }

    pub fn toggle_pause(&mut self) {
        self.session.is_paused ^= true;
    }

    pub fn step(&mut self) {
        self.session.step();
    }

    pub fn restart(&mut self) -> Result<(), JsError> {
        self.session.restart().map_err(to_js)
    }

    pub fn has_mouse(&self) -> bool {
        self.session.console().metadata().mouse
    }

    pub fn has_sticks(&self) -> bool {
        self.session.console().metadata().sticks
    }

    /// Whether there is a new picture to show since the last call.
    pub fn take_redraw(&mut self) -> bool {
        self.session.take_redraw()
    }

    /// A line about why the game is not simply playing.
    pub fn status(&self) -> Option<String> {
        self.session.status()
    }

    /// The strong and the weak motor of each pad.
    pub fn rumble(&self) -> Vec<u16> {
        bytemuck::cast_slice(&self.session.console().rumble()).to_vec()
    }

    pub fn take_printed(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.session.printed)).into_owned()
    }

    /// The report of an error that has stopped the cart since the last call.
    pub fn take_error(&mut self) -> Option<String> {
        self.session
            .events
            .drain(..)
            .find_map(|event| if let Event::Failed(report) = event { Some(report) } else { None })
    }

    /// The code of the level that is being played.
    pub fn level(&self) -> Option<String> {
        self.session.console().level()
    }

    /// The code of the level that is played on its own, until the player leaves its result.
    pub fn linked_level(&self) -> Option<String> {
        self.session.console().linked_level()
    }

    /// Why the save has not been stored.
    pub fn save_failure(&self) -> Option<String> {
        self.session.saves.as_ref()?.failure().map(String::from)
    }

    pub fn toggle_backups(&mut self) {
        self.session.saves.iter_mut().for_each(Saves::toggle_backups);
    }

    pub fn close_backups(&mut self) {
        self.session.saves.iter_mut().for_each(Saves::close_backups);
    }

    /// The heading, the text and the choices of what the player is being asked, or nothing.
    pub fn prompt(&self) -> Vec<String> {
        let parts =
            self.session.prompt().into_iter().flat_map(|it| [&it.heading, &it.text].into_iter().chain(&it.choices));
        parts.cloned().collect()
    }

    pub fn is_prompt_ready(&self) -> bool {
        self.session.prompt().is_some_and(Prompt::is_ready)
    }

    pub fn selected_choice(&self) -> Option<usize> {
        self.session.prompt()?.selected
    }

    /// Takes a click on a choice, or elsewhere on the prompt.
    pub fn click_prompt(&mut self, choice: Option<usize>) {
        self.session.saves.iter_mut().filter_map(Saves::prompt_mut).for_each(|prompt| prompt.click(choice));
    }

    pub fn save_state(&self) -> Result<Vec<u8>, JsError> {
        self.session.save_state().map_err(to_js)
    }

    /// Throws if a file is too large to be a state, so that it need not be read.
    pub fn check_state_size(size: f64) -> Result<(), JsError> {
        state_file::check_size(size as u64).map_err(to_js)
    }

    /// Goes to the state in a file, which may be RetroArch's. Throws if it is refused.
    pub fn load_state(&mut self, file: &[u8]) -> Result<(), JsError> {
        let state = state_file::read(file, file.len() as u64).map_err(to_js)?;
        self.session.load_state(&state, OtherBuild::Refuse).map_err(to_js)
    }

    /// The video and the audio hash of the last frame, as a hashes file has them.
    pub fn hashes(&self) -> String {
        let (console, mut picture) = (self.session.console(), Picture::new());
        SoftwareRenderer::new().render(&console.frame(), &mut picture);
        let FrameHash { video, audio } = FrameHash::new(&picture, console.frame_samples());
        format!("{video:016x} {audio:016x}")
    }
}
