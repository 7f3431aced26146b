//! The debugger in the window: a timeline, clicks on pixels, a tree of variables, and an editor that drives it.
//!
//! The session plays, and a [`Debugger`] looks at what it has played. Without an editor there is one only while the
//! game is paused or has failed, so play pays nothing for it.

pub(crate) mod overlay;
mod timeline;
pub(crate) mod tree;

use std::time::Instant;

use anyhow::Result;
use everett_console::Input;
use everett_debugger::{Command, Debugger, Direction, Moment, Reason, Stop};
use everett_session::{Motion, TICK};
use everett_video::{Picture, SoftwareRenderer};

use self::tree::Tree;
use crate::{Panel, Player};

const LEFT_BUTTON: u8 = 1;
const RIGHT_BUTTON: u8 = 2;

/// A program that drives the window's debugger, such as an editor through `cart-tool debug`.
pub trait Editor {
    /// Answers its requests and works the debugger for as long as `has_time` says. Says whether it is still there.
    fn exchange(&mut self, debugger: &mut Debugger, has_time: &dyn Fn() -> bool) -> Result<bool>;

    /// The game has been reloaded or restarted, or a state has been loaded.
    fn note_new_play(&mut self, debugger: &Debugger);

    /// The window is closing.
    fn finish(&mut self);
}

/// A moment that the window shows in place of the session's picture.
pub(crate) struct Shown {
    pub moment: Moment,
    pub picture: Picture,
    pub is_error: bool,
}

#[derive(Default)]
pub(crate) struct Debugging {
    pub debugger: Option<Debugger>,
    editor: Option<Box<dyn Editor>>,
    /// It stays while pixels are clicked, although the debugger goes to the frame that drew them.
    pub shown: Option<Shown>,
    /// The pixel that was clicked last, and what has been found of it.
    pub pixel: Option<([usize; 2], Vec<String>)>,
    pub tree: Tree,
    /// The frame that the timeline is being dragged to.
    pub dragged_to: Option<u64>,
    was_busy: bool,
    last_input: Input,
}

impl Debugging {
    pub fn finish(&mut self) {
        self.editor.take().iter_mut().for_each(|editor| editor.finish());
    }

    fn start(&mut self, command: Command) {
        self.debugger.iter_mut().for_each(|debugger| debugger.start(command.clone()));
        self.was_busy = true;
    }
}

impl Player {
    /// Lets an editor debug the play. The game waits until the editor lets it go.
    pub fn attach(&mut self, editor: Box<dyn Editor>) -> Result<()> {
        self.debugger()?.is_live = true;
        self.debugging.editor = Some(editor);
        Ok(())
    }

    /// The moment that the window shows, unless that is the player's place.
    pub fn shown_moment(&self) -> Option<Moment> {
        self.debugging.shown.as_ref().map(|shown| shown.moment)
    }

    /// Whether the debugger is on its way to another moment.
    pub fn is_searching(&self) -> bool {
        self.debugging.debugger.as_ref().is_some_and(Debugger::is_busy) && !self.is_debugger_following()
    }

    /// The tree of variables, as indented lines.
    pub fn variables(&self) -> Vec<String> {
        self.debugging.tree.rows.iter().map(ToString::to_string).collect()
    }

    fn debugger(&mut self) -> Result<&mut Debugger> {
        if self.debugging.debugger.is_none() {
            (self.debugging.debugger, self.debugging.was_busy) = (Some(Debugger::of(&self.session)?), true);
        }
        Ok(self.debugging.debugger.as_mut().expect("there is one now"))
    }

    /// Whether a maker's game stands still, so that it can be looked into.
    pub(crate) fn can_debug(&self) -> bool {
        let is_still = self.session.is_paused || self.session.failure().is_some();
        let is_free = self.session.progress().is_none() && self.session.prompt().is_none();
        self.tools.is_some() && self.build_error().is_none() && is_still && is_free && !self.is_debugger_following()
    }

    /// Whether an editor's game is running, so that any pause is only the debugger catching up.
    fn is_debugger_following(&self) -> bool {
        let Debugging { debugger, editor, shown, .. } = &self.debugging;
        editor.is_some()
            && shown.is_none()
            && debugger.as_ref().is_some_and(Debugger::is_busy)
            && self.session.progress().is_none()
    }

    /// Gives up a search, and says whether there was one.
    pub(crate) fn cancel_search(&mut self) -> bool {
        let is_searching = self.is_searching();
        self.debugging.debugger.as_mut().filter(|_| is_searching).map(Debugger::pause).is_some()
    }

    /// Gives the motion that the session may have in this tick.
    pub(crate) fn before_tick(&mut self, motion: Motion) -> Motion {
        if let (Some(_), Some(debugger)) = (&self.debugging.editor, &self.debugging.debugger) {
            self.session.is_paused = !debugger.is_waiting();
            return if self.session.is_paused && motion != Motion::Hold { Motion::Normal } else { motion };
        } else if matches!(motion, Motion::Rewind | Motion::Fast) {
            self.take_over();
        }
        motion
    }

    pub(crate) fn after_tick(&mut self, input: Input, has_played: bool) -> Result<()> {
        let before = std::mem::replace(&mut self.debugging.last_input, input);
        if self.debugging.editor.is_some() {
            self.session.printed.clear();
        } else if has_played || !self.can_debug() {
            (self.debugging.debugger, self.debugging.shown, self.debugging.pixel) = (None, None, None);
        }
        if self.can_debug() {
            self.use_controls(before, input)?;
        } else if self.panel == Panel::Variables && !self.session.is_paused && self.session.failure().is_none() {
            self.panel = Panel::Processes;
        }

        let Debugging { debugger: Some(debugger), editor, was_busy, .. } = &mut self.debugging else { return Ok(()) };
        if self.session.progress().is_none() {
            if debugger.follow(&self.session)? {
                editor.iter_mut().for_each(|editor| editor.note_new_play(debugger));
            }
            if has_played && !debugger.is_busy() {
                debugger.start(Command::GoTo(Moment::start_of(self.session.place())));
            }
        }
        let (start, last_stop) = (Instant::now(), debugger.stop().clone());
        *was_busy |= debugger.is_busy();
        if let Some(editor) = editor {
            let exchanged = editor.exchange(debugger, &|| start.elapsed() < TICK);
            self.wants_to_quit |= !exchanged.as_ref().is_ok_and(|&is_there| is_there);
            exchanged?;
        } else {
            debugger.work(|| start.elapsed() < TICK);
            debugger.take_output();
        }
        if debugger.is_waiting() {
            (self.debugging.shown, self.debugging.pixel) = (None, None);
        } else if !debugger.is_busy() && (std::mem::take(was_busy) || *debugger.stop() != last_stop) {
            self.show_stop();
        }
        Ok(())
    }

    fn show_stop(&mut self) {
        let Debugging { debugger: Some(debugger), shown, pixel, tree, .. } = &mut self.debugging else { return };
        let Stop { moment, reason, process } = debugger.stop().clone();
        tree.show_stop(debugger);
        let place = process.and_then(|process| Some((process, debugger.stack(process, 0..1).pop()?.place)));
        match (reason, pixel.as_mut().filter(|pixel| pixel.1.is_empty()), place) {
            (Reason::Draw, Some(([x, y], report)), Some((process, place))) => {
                let (process, source) = (debugger.process(process), debugger.source_line(&place));
                let heading = format!("{x}, {y}: {}:{} in {process}, frame {}", place.file, place.line, moment.frame);
                (self.log.note)(&format!("{heading}\n    {source}"));
                *report = vec![heading, source];
            }
            (Reason::NotFound | Reason::Draw, Some(([x, y], report)), _) => {
                report.push(format!("{x}, {y}: nothing draws it"))
            }
            (reason, ..) => {
                let mut picture = Picture::new();
                SoftwareRenderer::new().render(&debugger.console().cart_frame(), &mut picture);
                (*shown, *pixel) =
                    (Some(Shown { moment, picture, is_error: matches!(reason, Reason::Error(_)) }), None);
                match reason {
                    Reason::Change(text) => self.say(text),
                    Reason::NotFound => self.say("the play has no such moment".into()),
                    _ => {}
                }
            }
        }
    }

    fn use_controls(&mut self, before: Input, input: Input) -> Result<()> {
        let (clicked, [x, y]) = (input.mouse.buttons & !before.mouse.buttons, timeline::pixel_of(input.mouse));
        let is_dragging = input.mouse.buttons & LEFT_BUTTON != 0 && self.debugging.dragged_to.is_some();
        if !matches!(self.panel, Panel::None | Panel::Variables) {
            self.debugging.dragged_to = None;
        } else if is_dragging || clicked & LEFT_BUTTON != 0 && timeline::contains(y) {
            let frame = timeline::frame_at(self.debugger()?.frames(), x);
            if self.debugging.dragged_to.replace(frame) != Some(frame) {
                self.debugging.start(Command::GoTo(Moment::start_of(frame)));
            }
        } else if self.panel == Panel::Variables {
            self.debugger()?;
            let Debugging { debugger: Some(debugger), tree, dragged_to, .. } = &mut self.debugging else {
                return Ok(());
            };
            *dragged_to = None;
            if debugger.is_busy() {
                return Ok(());
            }
            tree.use_controls(debugger, (before, input), Some(y).filter(|_| clicked != 0), clicked & LEFT_BUTTON != 0);
            if clicked & RIGHT_BUTTON != 0 {
                let watch = tree.watch_selected(debugger).map_err(anyhow::Error::msg)?;
                self.debugging.start(Command::FindChange(watch, Direction::Backward));
            }
        } else if self.debugging.dragged_to.take().is_none()
            && clicked & LEFT_BUTTON != 0
            && self.shown_error().is_none()
        {
            self.keep_picture()?;
            let frame = self.shown_moment().map_or(0, |moment| moment.frame);
            self.debugging.pixel = Some(([x, y], Vec::new()));
            self.debugging.start(Command::FindDraw { frame, x, y });
        }
        Ok(())
    }

    /// Makes the session's picture the shown one, unless another is.
    fn keep_picture(&mut self) -> Result<()> {
        self.debugger()?;
        let console = self.session.console();
        self.debugging.shown.get_or_insert_with(|| {
            let mut picture = Picture::new();
            SoftwareRenderer::new().render(&console.cart_frame(), &mut picture);
            Shown { moment: Moment::start_of(console.frame_count()), picture, is_error: false }
        });
        Ok(())
    }

    /// [`Player::error`], unless the window shows a moment before it.
    pub(crate) fn shown_error(&self) -> Option<&str> {
        let is_before = self.build_error().is_none() && self.debugging.shown.as_ref().is_some_and(|it| !it.is_error);
        self.error().filter(|_| !is_before)
    }

    /// The shown moment's frame, if it is before the player's place.
    fn frame_in_past(&self) -> Option<u64> {
        let moment = self.debugging.shown.as_ref().filter(|shown| !shown.is_error)?.moment;
        // What the player pressed in a frame that has begun is not taken back.
        Some(moment.frame + u64::from(!moment.is_between_frames())).filter(|&frame| frame < self.session.place())
    }

    /// Makes the shown moment the player's place, and forgets the play after it.
    fn take_over(&mut self) {
        if let Some(frame) = self.frame_in_past() {
            self.session.rewind(self.session.console().frame_count().saturating_sub(frame));
        }
        self.debugging.shown = None;
    }

    pub(crate) fn toggle_pause(&mut self) -> Result<()> {
        let was_in_past = self.frame_in_past().is_some();
        match (&self.debugging.editor, &mut self.debugging.debugger) {
            (Some(_), Some(debugger)) if debugger.is_busy() => debugger.pause(),
            (Some(_), Some(_)) => {
                self.take_over();
                let Some(debugger) = &mut self.debugging.debugger else { return Ok(()) };
                debugger.start(Command::Continue(Direction::Forward));
                debugger.follow(&self.session)?;
            }
            _ => {
                self.take_over();
                self.session.is_paused = !self.session.is_paused && !was_in_past;
            }
        }
        Ok(())
    }

    /// Goes a frame on: through the past if that is shown, and otherwise by playing one.
    pub(crate) fn step_frame(&mut self) {
        match self.shown_moment().filter(|_| self.frame_in_past().is_some()) {
            Some(moment) => self.debugging.start(Command::GoTo(Moment::start_of(moment.frame + 1))),
            None if self.debugging.editor.is_some() && !self.session.is_paused => {
                self.debugging.debugger.iter_mut().for_each(Debugger::pause);
            }
            None => self.session.step(),
        }
    }

    /// Pauses, and shows the frame before. Nothing is forgotten.
    pub(crate) fn step_frame_back(&mut self) -> Result<()> {
        self.session.is_paused = true;
        if self.can_debug() {
            let now = self.shown_moment().unwrap_or(Moment::start_of(self.session.console().frame_count()));
            let is_at_start = now.is_between_frames() && self.shown_error().is_none();
            self.debugger()?;
            self.debugging.start(Command::GoTo(Moment::start_of(now.frame.saturating_sub(is_at_start.into()).max(1))));
        }
        Ok(())
    }
}
