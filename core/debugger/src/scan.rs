//! Playing one frame under a trap.

use std::ops::ControlFlow;

use everett_console::Console;
use everett_console::debug::{Event, Paused, ProcessId};
use everett_lua::debug::{Symbols, Trap, mark};
use everett_session::Seeker;

use crate::breakpoints::{Breakpoints, Visit};
use crate::goal::Goal;
use crate::{Direction, Moment, Reason, Watch};

/// A moment that a search can stop at.
pub(crate) type Hit = (Moment, Reason);

/// A search for the nearest hit on one side of a moment.
pub(crate) struct Query {
    pub goal: Goal,
    pub from: Moment,
    pub direction: Direction,
}

impl Query {
    fn covers(&self, moment: Moment) -> bool {
        if self.direction == Direction::Forward { moment > self.from } else { moment < self.from }
    }
}

/// All that can stop the game or log it.
pub(crate) struct Probes {
    pub symbols: Symbols,
    pub breakpoints: Breakpoints,
    pub watches: Vec<Watch>,
}

struct Scan<'a> {
    probes: &'a mut Probes,
    query: Option<&'a mut Query>,
    frame: u64,
    /// The frames since the play's first.
    index: usize,
    /// Whether some breakpoint has yet to count this frame, which must then be played whole.
    is_counting: bool,
    running: Option<ProcessId>,
    hit: Option<Hit>,
}

impl Probes {
    /// Plays the frame that the seeker is at the start of, for a query or else only to count and log. Gives the query's
    /// nearest hit in it, and what was printed.
    pub fn scan(&mut self, seeker: &mut Seeker, query: Option<&mut Query>) -> (Option<Hit>, Vec<u8>) {
        let has_goal = query.as_ref().is_some_and(|query| !matches!(query.goal, Goal::Breakpoint));
        if !has_goal && self.breakpoints.is_empty() && self.watches.is_empty() {
            return (None, seeker.play_frame(Console::tick));
        }
        let frame = seeker.console().frame_count();
        let index = (frame - seeker.first()) as usize;
        let (marks, is_counting) = (self.breakpoints.marks.clone(), self.breakpoints.frames_counted() == Some(index));
        self.breakpoints.begin_frame(index);
        let mut trap = Trap::new(&marks);
        let mut scan = Scan { probes: self, query, frame, index, is_counting, running: None, hit: None };
        let printed = seeker.play_frame(|console, input| {
            console.tick_traced(input, &mut trap, &mut |event, paused, trap| scan.visit(event, paused, trap))
        });
        let hit = scan.hit;
        if is_counting {
            self.breakpoints.finish_frame(index);
        }
        (hit, printed)
    }
}

impl Scan<'_> {
    fn visit(&mut self, event: Event, paused: &mut Paused, trap: &mut Trap) -> ControlFlow<()> {
        let Some(running) = self.running.filter(|_| event != Event::TurnBegins) else {
            trap.mask = self.begin_turn(paused);
            return ControlFlow::Continue(());
        };
        let (moment, Probes { symbols, breakpoints, watches }) =
            (Moment::before(self.frame, trap.count()), &mut *self.probes);
        let mut hits = Vec::new();
        if event == Event::Instruction && trap.is_at(mark::BREAKPOINT) {
            let wants = |query: &&mut Query| query.covers(moment) && query.goal.heeds_breakpoints(running);
            let is_past_hit =
                self.hit.is_some() && self.query.as_ref().is_some_and(|it| it.direction == Direction::Forward);
            let may_stop = self.query.as_ref().is_some_and(wants) && !is_past_hit;
            let at = Visit { address: trap.address(), moment, index: self.index, process: running, may_stop };
            let stop = breakpoints.visit(paused, symbols, at);
            hits.extend(stop.map(|(id, error)| (moment, Reason::Breakpoint(id, error))));
        }
        let Some(query) = &mut self.query else { return ControlFlow::Continue(()) };
        let (view, is_forward) = (paused.view(), query.direction == Direction::Forward);
        for watch in watched(&mut query.goal, watches) {
            hits.extend(watch.visit(view.vm, symbols, event, trap).map(|change| match is_forward {
                true => (Moment::after(self.frame, change.seen_after), Reason::Change(change.text)),
                false => (Moment::before(self.frame, change.by), Reason::Change(change.text)),
            }));
        }
        let is_ahead = event == Event::Instruction && query.covers(moment);
        match &mut query.goal {
            Goal::Step(step) => {
                hits.extend((is_ahead && step.ends_at(view, running, trap)).then_some((moment, Reason::Step)))
            }
            Goal::Line => hits.extend((is_ahead && trap.is_at(mark::LINE)).then_some((moment, Reason::Step))),
            Goal::Draw(draw, had_it) => {
                let (has_it, call) = (view.has_drawn(draw), trap.count() - u64::from(event == Event::Instruction));
                if !std::mem::replace(had_it, has_it) && has_it {
                    hits.push((Moment::before(self.frame, call.max(1)), Reason::Draw));
                }
            }
            Goal::Breakpoint | Goal::Change(_) => {}
        }
        for hit in hits.into_iter().filter(|hit| query.covers(hit.0)) {
            if self.hit.as_ref().is_none_or(|best| if is_forward { hit.0 < best.0 } else { hit.0 > best.0 }) {
                self.hit = Some(hit);
            }
        }
        if is_forward && self.hit.is_some() && !self.is_counting {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Gives the marks to stop at.
    fn begin_turn(&mut self, paused: &Paused) -> u8 {
        let (view, running) = (paused.view(), paused.view().running());
        let is_first = self.running.replace(running).is_none();
        let Some(query) = &mut self.query else { return mark::BREAKPOINT };
        let mut marks = mark::BREAKPOINT;
        for watch in watched(&mut query.goal, &mut self.probes.watches) {
            if is_first {
                watch.begin_frame(view.vm, &self.probes.symbols);
            }
            marks |= watch.marks(view.vm);
        }
        match &mut query.goal {
            Goal::Step(step) => marks | step.marks(view, running),
            Goal::Line => marks | mark::LINE,
            Goal::Draw(draw, had_it) => {
                *had_it = view.has_drawn(draw);
                marks | mark::AFTER_CALL
            }
            Goal::Breakpoint | Goal::Change(_) => marks,
        }
    }
}

fn watched<'a>(goal: &'a mut Goal, data_breakpoints: &'a mut [Watch]) -> &'a mut [Watch] {
    match goal {
        Goal::Breakpoint | Goal::Step(_) | Goal::Line => data_breakpoints,
        Goal::Draw(..) => &mut [],
        Goal::Change(watch) => std::slice::from_mut(watch),
    }
}

/// Plays the frame that the seeker is at the start of, up to a moment in it. Gives the last process to have run, and
/// what was printed. If the frame has no such moment it is played to its end.
pub(crate) fn play_until(seeker: &mut Seeker, marks: &[u8], moment: Moment) -> (Option<ProcessId>, Vec<u8>) {
    let (mut trap, mut running) = (Trap::new(marks), None);
    trap.alarm = moment.next_instruction();
    let printed = seeker.play_frame(|console, input| {
        console.tick_traced(input, &mut trap, &mut |event, paused, trap| {
            let is_there = match event {
                Event::TurnBegins => {
                    running = Some(paused.view().running());
                    false
                }
                Event::Instruction => true,
                Event::TurnEnds => moment.is_after() && trap.count() + 1 == trap.alarm,
            };
            if is_there { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    });
    (running, printed)
}
