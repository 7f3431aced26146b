//! Joins the debugger to the running game. There is one only while the game is paused or has breakpoints.

use std::collections::{BTreeMap, VecDeque};

use anyhow::Result;
use everett_console::Console;
use everett_debugger::{Breakpoint, CallId, Command, Debugger, Direction, Moment, Output, Place, Reason};
use everett_session::Session;

#[derive(Default)]
pub struct Debugging {
    /// The call whose variables are shown.
    pub call: Option<CallId>,
    /// The line of that call.
    pub place: Option<Place>,
    /// It grows with each stop, so that the widgets know when what they show is stale.
    pub stops: u64,
    /// Whether a stop inside a frame has yet to be shown in the code.
    pub has_news: bool,
    breakpoints: BTreeMap<String, Vec<Breakpoint>>,
    debugger: Option<Debugger>,
    /// The frame that it was last sent to, or has stopped in.
    target: Option<u64>,
}

impl Debugging {
    pub fn breakpoints(&self, path: &str) -> &[Breakpoint] {
        self.breakpoints.get(path).map_or(&[], Vec::as_slice)
    }

    pub fn set_breakpoints(&mut self, path: &str, breakpoints: Vec<Breakpoint>) {
        if let Some(debugger) = &mut self.debugger {
            debugger.set_breakpoints(path, breakpoints.clone());
            if !debugger.is_busy() && debugger.has_past_to_count() {
                debugger.start(Command::GoTo(debugger.stop().moment));
            }
        }
        self.breakpoints.insert(path.into(), breakpoints);
    }

    fn has_breakpoints(&self) -> bool {
        self.breakpoints.values().any(|breakpoints| !breakpoints.is_empty())
    }

    /// None while the session is on its way to its place.
    pub fn open(&mut self, session: &Session) -> Result<Option<&mut Debugger>> {
        if self.debugger.is_none() && session.progress().is_none() {
            let debugger = self.debugger.insert(Debugger::of(session)?);
            self.breakpoints
                .iter()
                .for_each(|(path, breakpoints)| _ = debugger.set_breakpoints(path, breakpoints.clone()));
        }
        Ok(self.debugger.as_mut())
    }

    pub fn close(&mut self) {
        (self.debugger, self.call, self.place, self.target) = (None, None, None, None);
    }

    /// The debugger, if it can be looked at.
    pub fn stopped(&mut self) -> Option<&mut Debugger> {
        self.debugger.as_mut().filter(|debugger| !debugger.is_busy())
    }

    pub fn console(&self) -> Option<&Console> {
        self.debugger.as_ref().filter(|debugger| !debugger.is_live).map(Debugger::console)
    }

    pub fn target(&self) -> Option<u64> {
        self.target
    }

    /// The frame that the maker has gone back to, if any. A stop in the last frame is still the present.
    pub fn frame_in_the_past(&self, session: &Session) -> Option<u64> {
        let moment = self.debugger.as_ref().filter(|debugger| !debugger.is_live)?.stop().moment;
        Some(moment.frame).filter(|&frame| frame < session.place() && moment.is_between_frames())
    }

    pub fn is_working(&self) -> bool {
        self.debugger.as_ref().is_some_and(|debugger| debugger.is_busy() && !debugger.is_waiting())
    }

    /// Whether the session must wait, because the debugger has yet to go through the frames that it has played.
    pub fn holds_play(&self) -> bool {
        self.debugger.as_ref().is_some_and(|debugger| debugger.is_live && !debugger.is_waiting())
    }

    pub fn start(&mut self, command: Command) {
        if let Some(debugger) = &mut self.debugger {
            debugger.is_live = false;
            debugger.start(command);
        }
    }

    pub fn go_to(&mut self, session: &Session, moment: Moment) -> Result<()> {
        self.open(session)?;
        self.target = Some(moment.frame);
        self.start(Command::GoTo(moment));
        Ok(())
    }

    pub fn pause(&mut self) {
        if let Some(debugger) = &mut self.debugger {
            debugger.is_live = false;
            debugger.pause();
        }
    }

    pub fn resume(&mut self) {
        (self.call, self.place, self.target) = (None, None, None);
        if let Some(debugger) = &mut self.debugger {
            debugger.is_live = true;
            debugger.start(Command::Continue(Direction::Forward));
        }
    }

    /// Starts or stops following the play, as breakpoints come and go.
    pub fn watch_over(&mut self, session: &Session) -> Result<()> {
        match (&self.debugger, self.has_breakpoints()) {
            (None, true) if !session.is_paused && session.failure().is_none() => {
                self.open(session)?;
                self.resume();
            }
            (Some(debugger), false) if debugger.is_live => self.close(),
            _ => {}
        }
        Ok(())
    }

    /// Works for a while, and says whether that has stopped the play.
    pub fn work(
        &mut self,
        session: &Session,
        has_time: impl Fn() -> bool,
        output: &mut VecDeque<(String, Option<Moment>)>,
    ) -> Result<bool> {
        let Some(debugger) = &mut self.debugger else { return Ok(false) };
        if debugger.is_live && debugger.is_waiting() && session.progress().is_none() {
            debugger.follow(session)?;
        }
        let stop = debugger.work(has_time);
        for line in debugger.take_output() {
            if let Output::Logged { moment, text, .. } = line {
                output.push_back((text, Some(moment)));
            }
        }
        let Some(stop) = stop else { return Ok(false) };
        let has_failed = matches!(stop.reason, Reason::Error(_));
        // Half-typed code fails all the time, which must neither pause the game nor move the cursor.
        let was_live = std::mem::take(&mut debugger.is_live);
        self.has_news = !stop.moment.is_between_frames() && !has_failed;
        (self.target, self.stops) = (Some(stop.moment.frame), self.stops + 1);
        self.choose(stop.innermost_call());
        Ok(was_live && !has_failed)
    }

    /// Chooses the call to look at.
    pub fn choose(&mut self, call: Option<CallId>) {
        let frame = call
            .zip(self.stopped())
            .and_then(|(call, debugger)| debugger.stack(call.process, call.level..call.level + 1).pop());
        (self.call, self.place) = (call, frame.map(|frame| frame.place));
    }
}
