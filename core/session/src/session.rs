//! A game that someone is playing: what passing ticks, the console's own keys and new builds do to it.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use everett_cart::Cart;
use everett_console::{Console, Input, SavedState, StateError};

use crate::saves::{Jump, Saves, Turn};
use crate::sharing::{Attempts, Watched};
use crate::timeline::{Progress, Timeline};
use crate::waiting::Wait;
use crate::{Prompt, Recording, Replay, SharedPlay};

/// The ticks played in each, when fast-forwarding.
const FAST_SPEED: usize = 4;
/// The frames undone in each tick of a rewind.
const REWIND_SPEED: u64 = 2;
/// The ticks between pictures while the console catches up. So a short way shows nothing, and a long one is not slowed.
const PROGRESS_TICKS: u64 = 10;
/// During a very long frame, the front end still gets to draw its own messages this often.
const LATE_TICKS_A_REDRAW: u64 = 60;

/// Where a play begins.
#[allow(clippy::large_enum_variant, reason = "a session has one, for a moment")]
pub enum Start {
    /// With the player's save. This is the only start from which the game's saves are kept.
    PowerOn(Box<Saves>),
    /// A replay plays, and the player takes over at its end.
    Replay(Replay),
    /// A friend's play is shown, and the player has no part in it.
    Watch(SharedPlay),
    /// From the bytes of a state, even one of another build.
    State(Vec<u8>),
}

/// Which way time goes in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// Forwards, unless the game is paused.
    #[default]
    Normal,
    /// Forwards at four times the speed.
    Fast,
    /// Backwards at twice the speed.
    Rewind,
    /// Nowhere, because the front end is showing something else. Saves are still written.
    Hold,
}

/// What to do with a state from another build of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OtherBuild {
    /// Play its input on this build, which is what a maker wants after an edit.
    Replay,
    /// Refuse it, since the same input may lead somewhere else.
    Refuse,
}

/// Something that the front end should pass on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The cart has stopped, with this report.
    Failed(String),
    /// A new build has arrived at the player's place.
    Reloaded,
    /// A line for the player.
    Note(String),
    /// The player has chosen to quit, although a save is not written.
    Quit,
}

/// Why the console is on its way to the player's place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CatchUp {
    Reload,
    Seek,
}

/// A game that can be played, paused, rewound, restarted and reloaded.
pub struct Session {
    /// What the cart has printed and the front end has yet to pass on.
    pub printed: Vec<u8>,
    /// What has happened, likewise.
    pub events: Vec<Event>,
    /// Whether the game moves only by [steps](Self::step), rewinding and fast-forwarding.
    pub is_paused: bool,
    /// Whether the player is elsewhere, as when the window has lost the focus. The game then waits at its first picture
    /// or later.
    pub is_away: bool,
    /// The player's saves, if the play uses them.
    pub saves: Option<Saves>,
    /// The newest build. The timeline may be on an older one, which a state needed.
    cart: Arc<Cart>,
    timeline: Timeline,
    /// With the ticks that it has taken so far.
    catch_up: Option<(CatchUp, u64)>,
    /// A paused game plays until this many frames have finished.
    step_end: u64,
    /// Whether the last tick asked for a rewind that the play is not known far enough back for.
    is_rewind_stopped: bool,
    /// How many of the latest ticks in a row have been late.
    late_ticks: u64,
    has_moved: bool,
    /// Where the next random seed comes from.
    entropy: u64,
    has_told_of_no_saves: bool,
    wait: Wait,
    attempts: Attempts,
    watched: Option<Watched>,
}

impl Session {
    /// Nothing of the cart runs until the first tick.
    pub fn new(cart: Arc<Cart>, start: Start) -> Result<Self> {
        Self::with_entropy(cart, start, 0)
    }

    /// The same for a player, whose front end has a number that differs at each launch. A game with a random seed gets
    /// its seeds from that.
    pub fn with_entropy(cart: Arc<Cart>, start: Start, mut entropy: u64) -> Result<Self> {
        let mut watched = None;
        let (timeline, saves) = match start {
            Start::Watch(play) => {
                ensure!(!play.is_of_level || cart.metadata.level.is_some(), "the link does not name its level");
                (Timeline::new(cart.clone(), watched.insert(Watched(play)).power_on())?, None)
            }
            Start::PowerOn(mut saves) => (power_on(&cart, &saves.power_on()?, &mut entropy)?, Some(*saves)),
            Start::Replay(replay) => (Timeline::new(cart.clone(), replay)?, None),
            Start::State(state) => (open_state(&cart, &state, OtherBuild::Replay)?, None),
        };
        Ok(Self {
            printed: Vec::new(),
            events: Vec::new(),
            is_paused: false,
            cart,
            catch_up: (timeline.place() > 0).then_some((CatchUp::Seek, 0)),
            timeline,
            step_end: 0,
            is_rewind_stopped: false,
            late_ticks: 0,
            has_moved: false,
            entropy,
            saves,
            has_told_of_no_saves: watched.is_some(),
            is_away: false,
            wait: Wait::default(),
            attempts: Attempts::default(),
            watched,
        })
    }

    /// The newest build of the game.
    pub fn cart(&self) -> &Arc<Cart> {
        &self.cart
    }

    /// For the picture, the sound and the rumble.
    pub fn console(&self) -> &Console {
        self.timeline.console()
    }

    /// The frame from which the play goes on.
    pub fn place(&self) -> u64 {
        self.timeline.place()
    }

    /// The report of the error that has stopped the cart.
    pub fn failure(&self) -> Option<&str> {
        self.timeline.failure()
    }

    /// How far the console is on its way to the player's place.
    pub fn progress(&self) -> Option<Progress> {
        self.timeline.progress().filter(|_| self.catch_up.is_some())
    }

    /// Whether the console has moved since the last call, and [is worth drawing](Self::is_worth_drawing).
    pub fn take_redraw(&mut self) -> bool {
        self.is_worth_drawing() && std::mem::take(&mut self.has_moved)
    }

    /// False for most of the ticks in which the console is catching up, whose pictures would only flicker, and for
    /// most late ticks. Those have no new picture, and a frame may be late just because its picture is slow to draw.
    pub fn is_worth_drawing(&self) -> bool {
        match self.progress().and(self.catch_up) {
            Some((_, ticks)) => (ticks + 1) % PROGRESS_TICKS == 0,
            None => self.late_ticks.is_multiple_of(LATE_TICKS_A_REDRAW),
        }
    }

    /// A line for the player about why the game is not simply playing.
    pub fn status(&self) -> Option<String> {
        if let Some(Progress { done, total }) = self.progress() {
            Some(format!("Replaying: frame {done} of {total}"))
        } else if self.is_rewind_stopped {
            Some("Rewinding stops at the loaded state: the play before it is not known".into())
        } else {
            let (console, settings) = (self.console(), self.console().metadata());
            let has_p = settings.keys.iter().flat_map(|pad| pad.values()).flatten().any(|key| key == "p");
            let key = if settings.keyboard || console.is_typing() || has_p { "Ctrl+P" } else { "P" };
            self.is_paused.then(|| format!("Paused at frame {}: {key} goes on", console.frame_count()))
        }
    }

    /// What the player is being asked about saves. The game waits meanwhile.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.saves.as_ref()?.prompt()
    }

    /// Has the game wait, at its first picture or later, until a button is pressed.
    pub fn wait_for_press(&mut self) {
        self.wait.begin();
    }

    /// Ends that wait, for a press that the game has no use for.
    pub fn wake(&mut self) {
        self.wait.wake();
    }

    /// Whether it waits for a press, or for the player to come back.
    pub fn is_waiting(&self) -> bool {
        self.is_away || self.wait.is_waiting()
    }

    /// Whether a friend's play has been [watched](Start::Watch) to its end.
    pub fn has_watched_all(&self) -> bool {
        self.watched.as_ref().is_some_and(|it| it.input(self.console().frame_count(), &self.attempts).is_none())
    }

    /// What a friend would [watch](Start::Watch): the try at the [linked level](Console::linked_level) if there is one,
    /// and otherwise the whole play.
    pub fn play_to_share(&self, build: u32) -> Result<SharedPlay> {
        let is_of_level = self.console().linked_level().is_some();
        let replay = if is_of_level {
            let attempt = self.attempts.latest(self.timeline.so_far().replay, self.console().frame_count());
            attempt.context("this level began before the state that you opened")?
        } else {
            self.whole_recording()?.replay
        };
        Ok(SharedPlay { build, is_of_level, replay })
    }

    /// Passes a sixtieth of a second, and says whether the game played, and so has sound and rumble. Catching up and
    /// fast-forwarding go on for as long as `has_time` says, which should be about one [tick](crate::TICK).
    pub fn tick(&mut self, input: Input, motion: Motion, has_time: impl Fn() -> bool) -> bool {
        let late_ticks = std::mem::take(&mut self.late_ticks);
        let Some(input) = self.tick_saves(input).filter(|_| motion != Motion::Hold) else { return false };
        let frames = self.console().frame_count();
        if motion != Motion::Normal || frames < self.step_end {
            self.wait.wake();
        }
        let mut input = self.wait.filter(input);
        self.is_rewind_stopped =
            motion == Motion::Rewind && self.timeline.known_from().is_some_and(|first| frames <= first + 1);
        if motion == Motion::Rewind && self.catch_up.is_none() && frames > 0 {
            self.rewind(REWIND_SPEED);
        }
        if let Some((reason, ticks)) = self.catch_up {
            self.catch_up = (!self.advance(reason, has_time)).then_some((reason, ticks + 1));
            return false;
        }
        let is_paused = self.is_paused && motion != Motion::Fast && frames >= self.step_end;
        if self.failure().is_some() || is_paused || self.is_waiting() && frames > 0 || self.has_watched_all() {
            return false;
        }
        for _ in 0..if motion == Motion::Fast { FAST_SPEED } else { 1 } {
            self.play(input);
            input = input.held();
            if self.failure().is_some() || self.prompt().is_some() || self.has_watched_all() || !has_time() {
                break;
            }
        }
        if self.console().frame_count() == frames && self.failure().is_none() && self.prompt().is_none() {
            self.late_ticks = late_ticks + 1;
        }
        true
    }

    /// Moves the player's place back from where the console is, and forgets what came after.
    pub fn rewind(&mut self, frames: u64) {
        self.timeline.rewind(frames);
        self.attempts.rewind_to(self.place());
        self.note_jump(Jump::Rewind);
        (self.catch_up, self.step_end) = (Some((CatchUp::Seek, 0)), 0);
    }

    /// Pauses, and lets one more frame play.
    pub fn step(&mut self) {
        (self.is_paused, self.step_end) = (true, self.step_end.max(self.console().frame_count()) + 1);
    }

    /// Starts the newest build from power-on.
    pub fn restart(&mut self) -> Result<()> {
        if let Some(watched) = &self.watched {
            return Timeline::new(self.cart.clone(), watched.power_on()).map(|timeline| self.switch_to(timeline));
        }
        let save = self.saves.as_mut().map(Saves::power_on).transpose()?.unwrap_or_default();
        power_on(&self.cart, &save, &mut self.entropy).map(|timeline| self.switch_to(timeline))
    }

    /// Takes a new build, and plays all the input since power-on on it. If that is not known the error says so, and the
    /// build waits for a restart.
    pub fn reload(&mut self, cart: Arc<Cart>) -> Result<()> {
        cart.validate()?;
        self.cart = cart;
        ensure!(
            self.timeline.known_from().is_none(),
            "the play before the loaded state is not known, so the new build waits for a restart"
        );
        if self.saves.is_some() && self.place() == 0 {
            self.restart()?;
        } else {
            self.timeline.reload(self.cart.clone())?;
            self.note_jump(Jump::Reload);
            self.attempts = Attempts::default();
        }
        self.catch_up = Some((CatchUp::Reload, 0));
        Ok(())
    }

    /// The bytes of a state file.
    pub fn save_state(&self) -> Result<Vec<u8>> {
        self.check_has_arrived()?;
        self.timeline.state()
    }

    /// Goes to a state: at once if it is of this build, as any release built it. On an error nothing has changed.
    pub fn load_state(&mut self, state: &[u8], other_build: OtherBuild) -> Result<()> {
        ensure!(self.prompt().is_none(), "answer the question about your save first");
        ensure!(self.watched.is_none(), "you are watching a replay");
        self.switch_to(open_state(&self.cart, state, other_build)?);
        self.note_jump(Jump::Load);
        Ok(())
    }

    /// The play's last `frames`, or as many as are known.
    pub fn recent_recording(&self, frames: u64) -> Recording {
        self.timeline.recording(self.console().frame_count().saturating_sub(frames))
    }

    /// All that is known of the play, for a [`Seeker`](crate::Seeker).
    pub fn so_far(&self) -> crate::PlaySoFar<'_> {
        self.timeline.so_far()
    }

    /// The whole play from power-on, on the newest build.
    pub fn whole_recording(&self) -> Result<Recording> {
        self.check_has_arrived()?;
        ensure!(self.timeline.known_from().is_none(), "the play before the loaded state is not known");
        Ok(Recording { cart: self.cart.clone(), start: None, ..self.timeline.recording(0) })
    }

    fn check_has_arrived(&self) -> Result<()> {
        ensure!(self.progress().is_none(), "the game is still on its way to your place");
        Ok(())
    }

    /// Only a change that the game makes under the player's hands reaches the save.
    fn play(&mut self, input: Input) {
        self.has_moved = true;
        let before = self.console().save_ram().to_vec();
        let (frame, was_in_level) = (self.console().frame_count(), Attempts::is_in_one(self.console()));
        let input = self.watched.as_ref().and_then(|it| it.input(frame, &self.attempts)).unwrap_or(input);
        self.timeline.play(input, &mut self.printed);
        self.attempts.note(frame, was_in_level, Attempts::is_in_one(self.timeline.console()));
        let after = self.timeline.console().save_ram();
        match &mut self.saves {
            _ if after == before => {}
            Some(saves) => saves.changed(&before, after),
            None if std::mem::replace(&mut self.has_told_of_no_saves, true) => {}
            None => self.events.push(Event::Note("a play from a given replay or state does not keep its saves".into())),
        }
        self.report_failure();
    }

    /// The input for the game, unless the player is being asked something.
    fn tick_saves(&mut self, input: Input) -> Option<Input> {
        match self.saves.as_mut().map_or(Turn::Play(input), |saves| saves.tick(input)) {
            Turn::Play(input) => return Some(input),
            Turn::Wait => {}
            Turn::Quit => self.events.push(Event::Quit),
            Turn::Restart => {
                let error = self.restart().err();
                self.events.extend(error.map(|error| Event::Note(format!("{error:#}"))));
            }
        }
        None
    }

    fn note_jump(&mut self, jump: Jump) {
        self.saves.iter_mut().for_each(|saves| saves.jumped(jump));
    }

    fn report_failure(&mut self) {
        if let Some(report) = self.timeline.failure() {
            self.saves.iter_mut().for_each(|saves| saves.game_failed(report));
            self.events.push(Event::Failed(report.into()));
        }
    }

    /// Catches up for a while, and says whether it has arrived.
    fn advance(&mut self, reason: CatchUp, has_time: impl Fn() -> bool) -> bool {
        self.has_moved = true;
        let mut printed = Vec::new();
        while let Some(Progress { done, total }) = self.timeline.progress() {
            // The last frame may have been cut short by an error when it was played, so its start counts too.
            if let Some(saves) = self.saves.as_mut().filter(|_| done + 1 == total && reason == CatchUp::Reload) {
                saves.passed(self.timeline.console().save_ram());
            }
            self.timeline.catch_up(&mut printed);
            // All that a long play printed would bury the frames that a maker has added a `print` to see.
            if reason == CatchUp::Reload && (done == 0 || done + 1 == total || self.failure().is_some()) {
                self.printed.append(&mut printed);
            }
            printed.clear();
            if !has_time() && self.timeline.progress().is_some() {
                return false;
            }
        }
        self.report_failure();
        self.events.extend((reason == CatchUp::Reload && self.failure().is_none()).then_some(Event::Reloaded));
        true
    }

    fn switch_to(&mut self, timeline: Timeline) {
        (self.timeline, self.catch_up, self.step_end) = (timeline, Some((CatchUp::Seek, 0)), 0);
        self.attempts = Attempts::default();
    }
}

fn power_on(cart: &Arc<Cart>, save: &[u8], entropy: &mut u64) -> Result<Timeline> {
    *entropy = next_seed(*entropy);
    Timeline::new(cart.clone(), Replay::with_save(save).with_seed(cart.metadata.random_seed.then_some(*entropy)))
}

/// The seed of the launch after the one that had this.
pub fn next_seed(seed: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes())
}

/// A state of release 0.1.0 plays on the cart that that release built from the same sources.
fn open_state(cart: &Arc<Cart>, state: &[u8], other_build: OtherBuild) -> Result<Timeline> {
    let Some(matching) = cart.matching(SavedState::parse(state)?.cart()) else {
        ensure!(other_build == OtherBuild::Replay, StateError::OtherCart);
        return Timeline::from_input_of(cart.clone(), state);
    };
    let cart = match matching {
        Cow::Borrowed(_) => cart.clone(),
        Cow::Owned(older) => Arc::new(older),
    };
    match Timeline::from_state(cart.clone(), state) {
        // It is the same game, so its input leads to the same place.
        Err(error) if error.downcast_ref() == Some(&StateError::OtherProgram) => Timeline::from_input_of(cart, state),
        loaded => loaded,
    }
}
