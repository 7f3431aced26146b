//! The debugger as front ends move it.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use everett_cart::Cart;
use everett_console::Console;
use everett_session::{Playback, Seeker, Session};

use crate::breakpoints::Breakpoints;
use crate::goal::{Goal, Step};
use crate::scan::{Probes, Query};
use crate::travel::{Job, Search};
use crate::values::Values;
use crate::{Breakpoint, Command, Direction, Moment, Output, Placed, ProcessId, Reason, Stop, Watch};

/// A play, a moment in it, and breakpoints.
///
/// It can be looked at only while it is not [busy](Self::is_busy), and a new one is: it is on its way to its first stop.
pub struct Debugger {
    /// Whether more of the play may come from [`follow`](Self::follow). Going forwards then [waits](Self::is_waiting)
    /// at its end, where it would have stopped.
    pub is_live: bool,
    pub(crate) seeker: Seeker,
    pub(crate) probes: Probes,
    pub(crate) values: Values,
    pub(crate) job: Option<Job>,
    pub(crate) is_waiting: bool,
    /// Whether the job is a pause, which does not wait for breakpoints to count the past.
    pub(crate) skips_past: bool,
    pub(crate) stop: Stop,
    /// The process whose turn the stop is in.
    pub(crate) running: Option<ProcessId>,
    /// The latest moment that the maker has seen.
    pub(crate) horizon: Moment,
    /// The latest frame that has printed, and how many of its bytes have been passed on.
    pub(crate) heard: (u64, usize),
    pub(crate) output: Vec<Output>,
}

impl Debugger {
    /// A debugger of the next `frames` of a playback, which starts where that is.
    pub fn new(cart: Arc<Cart>, playback: Playback, frames: u64) -> Debugger {
        let start = Moment::start_of(playback.console.frame_count());
        Debugger::starting_at(Seeker::new(cart, playback, frames), start)
    }

    /// A debugger of all that a session has played, which starts at its end, or at its error.
    pub fn of(session: &Session) -> Result<Debugger> {
        let seeker = Seeker::of(session.so_far())?;
        let end = Moment::start_of(seeker.end());
        Ok(Debugger::starting_at(seeker, end))
    }

    fn starting_at(seeker: Seeker, start: Moment) -> Debugger {
        let view = seeker.console().view();
        let symbols = view.symbols();
        Debugger {
            is_live: false,
            probes: Probes { breakpoints: Breakpoints::new(symbols.marks(view.vm)), symbols, watches: Vec::new() },
            values: Values::new(seeker.cart()),
            seeker,
            job: Some(Job::Arrive((start, Reason::Arrived))),
            is_waiting: false,
            skips_past: false,
            stop: Stop { moment: start, reason: Reason::Arrived, process: None },
            running: None,
            horizon: start,
            heard: (start.frame, 0),
            output: Vec::new(),
        }
    }

    /// Lets the play go on past its end, with nothing pressed.
    pub fn add_frames(&mut self, frames: u64) {
        self.seeker.add_frames(frames);
    }

    /// Takes in what a session has played since the last call. If it has been rewound past the debugger's moment, or is
    /// another play now, the debugger goes to its end, and from there on if it was going forwards.
    ///
    /// Says whether it is another play, as after a reload. The breakpoints have then been placed again, and all
    /// [`Watch`]es and [`ProcessId`]s are stale.
    pub fn follow(&mut self, session: &Session) -> Result<bool> {
        let was_going_forward = self.forward_search().map(|search| search.next);
        let is_same = self.seeker.follow(session.so_far());
        let end = Moment::start_of(session.place());
        if !is_same {
            let Debugger { seeker, probes: Probes { symbols, .. }, values, .. } = Debugger::of(session)?;
            self.probes.breakpoints.move_to(&symbols, symbols.marks(seeker.console().view().vm));
            (self.seeker, self.probes.symbols, self.values) = (seeker, symbols, values);
            self.probes.watches.clear();
            (self.horizon, self.heard) = (end, (end.frame, 0));
        } else if self.horizon > end {
            self.probes.breakpoints.forget_after(end.frame.saturating_sub(self.seeker.first()) as usize);
            (self.horizon, self.heard) = (end, (end.frame, 0));
        }
        if !is_same || self.stop.moment > end || was_going_forward.is_some_and(|next| next > end.frame) {
            self.stop = Stop { moment: end, reason: Reason::Arrived, process: None };
            self.job = None;
            self.start(if was_going_forward.is_some() {
                Command::Continue(Direction::Forward)
            } else {
                Command::GoTo(end)
            });
        }
        Ok(!is_same)
    }

    fn forward_search(&self) -> Option<&Search> {
        match &self.job {
            Some(Job::Search(search)) if search.query.direction == Direction::Forward => Some(search),
            _ => None,
        }
    }

    /// Begins a command, from the last stop. Any other is given up.
    pub fn start(&mut self, command: Command) {
        let from = self.stop.moment;
        if !matches!(command, Command::GoTo(moment) if moment == from) {
            self.values.forget();
        }
        let search = |goal, direction| Job::Search(Search::new(Query { goal, from, direction }));
        self.job = Some(match command {
            Command::Continue(direction) => search(Goal::Breakpoint, direction),
            Command::Step(process, stride, direction) => {
                search(Goal::Step(Step::new(self.console().view(), process, stride, direction)), direction)
            }
            Command::StepAnywhere(direction) => search(Goal::Line, direction),
            Command::FindDraw { frame, x, y } => Job::Pick(frame, [x, y]),
            Command::FindChange(watch, direction) => search(Goal::Change(watch), direction),
            Command::GoTo(moment) => {
                self.horizon = self.horizon.max(self.clamp(moment));
                let is_here = moment == from && self.job.is_none();
                Job::Arrive((moment, if is_here { self.stop.reason.clone() } else { Reason::Arrived }))
            }
        });
        (self.is_waiting, self.skips_past) = (false, false);
    }

    /// Works at the command for as long as `has_time` says, and for a frame at least. Gives the stop once it is done.
    pub fn work(&mut self, mut has_time: impl FnMut() -> bool) -> Option<Stop> {
        let was_busy = self.is_busy();
        while self.advance() && has_time() {}
        (was_busy && !self.is_busy()).then(|| self.stop.clone())
    }

    /// Finishes what it is busy with, and then does a command, however long they take.
    pub fn run(&mut self, command: Command) -> Stop {
        self.finish();
        self.start(command);
        self.finish()
    }

    /// Finishes what it is busy with, however long that takes. If it comes to wait, it pauses.
    pub fn finish(&mut self) -> Stop {
        while self.work(|| true).is_none() && self.is_busy() {
            self.pause();
        }
        self.stop.clone()
    }

    /// Cuts the command short. Going forwards, it will stop between the frames that it has reached; otherwise where it
    /// began. Log points that are still going through the past do so with the next command.
    pub fn pause(&mut self) {
        if self.is_busy() {
            let reached = self.forward_search().filter(|search| !search.query.goal.is_question());
            let moment = match (&self.job, reached) {
                (_, Some(search)) => Moment::start_of(search.next).max(self.stop.moment),
                // A far seek is still on its way, and what it has played is a fair place to stop.
                (Some(Job::Arrive((target, _))), _) if target.frame > self.horizon_reached() => {
                    Moment::start_of(self.console().frame_count().min(target.frame))
                }
                _ => self.stop.moment,
            };
            (self.job, self.is_waiting, self.skips_past) = (Some(Job::Arrive((moment, Reason::Arrived))), false, true);
        }
    }

    /// The latest frame that is quick to reach.
    fn horizon_reached(&self) -> u64 {
        self.seeker.checkpoint_before(u64::MAX).max(self.console().frame_count()) + 1
    }

    /// Whether a command is under way.
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Whether it has gone forwards to the end of a [live](Self::is_live) play, and needs more.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// The last stop.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// The frames that it can go to the start of, besides the one after them.
    pub fn frames(&self) -> Range<u64> {
        self.seeker.first()..self.seeker.end()
    }

    /// The build that is being debugged.
    pub fn cart(&self) -> &Arc<Cart> {
        self.seeker.cart()
    }

    /// The console. The picture at a stop is its [`cart_frame`](Console::cart_frame): the last finished frame.
    pub fn console(&self) -> &Console {
        self.seeker.console()
    }

    /// Replaces the breakpoints of a file, such as `enemies/bat.lua`. A new log point goes through the play so far with
    /// the next command.
    pub fn set_breakpoints(&mut self, path: &str, breakpoints: Vec<Breakpoint>) -> Vec<Placed> {
        self.probes.breakpoints.set(&self.probes.symbols, path, breakpoints)
    }

    /// What has come of all the breakpoints.
    pub fn breakpoints(&self) -> Vec<Placed> {
        self.probes.breakpoints.placed().collect()
    }

    /// Whether a log point or a hit count has yet to go through the play so far.
    pub fn has_past_to_count(&self) -> bool {
        self.uncounted_frame().is_some()
    }

    /// Replaces the data breakpoints.
    pub fn set_watches(&mut self, watches: Vec<Watch>) {
        self.probes.watches = watches;
    }

    /// Takes what has been printed and logged.
    pub fn take_output(&mut self) -> Vec<Output> {
        self.release_log();
        std::mem::take(&mut self.output)
    }
}
