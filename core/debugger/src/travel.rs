//! Searching and seeking, a frame at a time, so that a front end can show progress and give up.

use std::ops::Range;

use everett_console::Status;
use everett_session::Progress;

use crate::goal::{Goal, record_at};
use crate::scan::{Hit, Query, play_until};
use crate::{Debugger, Direction, Moment, Output, Reason, Stop};

/// What a debugger is busy with.
#[allow(clippy::large_enum_variant, reason = "a debugger has only one")]
pub(crate) enum Job {
    Search(Search),
    Arrive(Hit),
    /// Going to a frame's start, to see which draw shows in a pixel.
    Pick(u64, [usize; 2]),
}

pub(crate) struct Search {
    pub query: Query,
    /// The frame to scan next.
    pub next: u64,
    /// Going backwards: the frames that are being scanned, and the last hit in them so far.
    stretch: Range<u64>,
    best: Option<Hit>,
}

impl Search {
    pub fn new(query: Query) -> Search {
        let next = match query.direction {
            Direction::Forward => query.from.frame + u64::from(query.from.is_error()),
            Direction::Backward => query.from.frames_begun(),
        };
        Search { query, next, stretch: next..next, best: None }
    }
}

impl Debugger {
    /// Does about a frame's work, and says whether there is more that can be done now.
    pub(crate) fn advance(&mut self) -> bool {
        let Some(mut job) = self.job.take() else { return false };
        self.is_waiting = false;
        if !self.seeker.prepare() || !self.skips_past && !self.count_past() {
            self.job = Some(job);
            return true;
        }
        let next = match &mut job {
            Job::Search(search) if search.query.direction == Direction::Forward => {
                self.search_forward(search).map(Job::Arrive)
            }
            Job::Search(search) => self.search_backward(search).map(Job::Arrive),
            Job::Pick(frame, [x, y]) => self
                .seeker
                .seek(self.clamp(Moment::start_of(*frame)).frame)
                .then(|| Job::Search(self.search_for_draw(record_at(&self.console().cart_frame(), *x, *y)))),
            Job::Arrive(hit) => {
                if self.arrive(hit) {
                    return false;
                }
                None
            }
        };
        self.job = next.or(Some(job));
        !self.is_waiting
    }

    /// A search for the call behind a record of the console's picture, or with none its background.
    pub(crate) fn search_for_draw(&self, record: Option<usize>) -> Search {
        let goal = Goal::Draw(self.console().view().draw_of(record), false);
        Search::new(Query {
            goal,
            from: Moment::start_of(self.console().frame_count()),
            direction: Direction::Backward,
        })
    }

    /// Where to go when there is no more of the play to search.
    fn give_up(&self, search: &Search, limit: Moment, reason: Reason) -> Hit {
        if search.query.goal.is_question() { (self.stop.moment, Reason::NotFound) } else { (limit, reason) }
    }

    /// How far the present command has come, in frames.
    pub fn progress(&self) -> Option<Progress> {
        let (now, first, end) = (self.console().frame_count(), self.seeker.first(), self.seeker.end());
        let (done, total) = match self.job.as_ref().filter(|_| !self.is_waiting)? {
            _ if self.uncounted_frame().is_some() => (now, self.horizon.frame.min(end)),
            Job::Arrive((Moment { frame, .. }, _)) | Job::Pick(frame, _) => (now, end.min(*frame)),
            Job::Search(search) if search.query.direction == Direction::Forward => (now, end),
            Job::Search(Search { query, next, stretch, .. }) => {
                let from = query.from.frames_begun();
                ((from - stretch.end) + (next - stretch.start), from.saturating_sub(first))
            }
        };
        Some(Progress { done: done.min(total), total })
    }

    /// The first frame of the play so far that some breakpoint has yet to count or log.
    pub(crate) fn uncounted_frame(&self) -> Option<u64> {
        let frame = self.seeker.first() + self.probes.breakpoints.frames_counted()? as u64;
        (frame < self.horizon.frames_begun().min(self.seeker.end())).then_some(frame)
    }

    /// Says whether there is no such frame.
    fn count_past(&mut self) -> bool {
        let Some(frame) = self.uncounted_frame() else { return true };
        if self.seeker.seek(frame) {
            self.probes.scan(&mut self.seeker, None);
        }
        false
    }

    /// The nearest moment that the play has.
    pub(crate) fn clamp(&self, moment: Moment) -> Moment {
        let last = self.seeker.failed_frame().map_or(Moment::start_of(self.seeker.end()), Moment::error_in);
        moment.min(last).max(Moment::start_of(self.seeker.first()))
    }

    fn search_forward(&mut self, search: &mut Search) -> Option<Hit> {
        let start = self.clamp(Moment::start_of(search.next));
        if start.is_error() {
            let is_new = start != search.query.from;
            self.is_waiting = self.is_live && !is_new && !search.query.goal.is_question();
            return (!self.is_waiting).then(|| self.give_up(search, start, Reason::End));
        } else if !self.seeker.seek(start.frame) {
            return None;
        } else if start.frame == self.seeker.end() {
            self.is_waiting = self.is_live && !search.query.goal.is_question();
            return (!self.is_waiting).then(|| self.give_up(search, start, Reason::End));
        }
        let (hit, printed) = self.probes.scan(&mut self.seeker, Some(&mut search.query));
        search.next = start.frame + 1;
        if hit.is_none() && self.seeker.failed_frame() != Some(start.frame) {
            self.pass(start.frame, Moment::start_of(search.next), printed);
        }
        hit
    }

    fn search_backward(&mut self, search: &mut Search) -> Option<Hit> {
        if search.next == search.stretch.end {
            let (end, first) = (search.stretch.start, self.seeker.first());
            if search.best.is_some() {
                return search.best.take();
            } else if end <= first {
                return Some(self.give_up(search, Moment::start_of(first), Reason::Start));
            }
            // Most searches end near where they began. A long one had better not play any frame twice.
            let length = search.query.from.frame.saturating_sub(end).max(1);
            let start = end.saturating_sub(length).max(self.seeker.checkpoint_before(end - 1)).max(first);
            (search.stretch, search.next) = (start..end, start);
        }
        if self.seeker.seek(search.next) {
            if search.stretch.end - search.stretch.start == 1 {
                self.seeker.remember();
            }
            let (hit, _) = self.probes.scan(&mut self.seeker, Some(&mut search.query));
            search.best = hit.or(search.best.take());
            search.next += 1;
        }
        None
    }

    /// Says whether it is there.
    fn arrive(&mut self, (target, reason): &Hit) -> bool {
        let mut moment = self.clamp(*target);
        if !self.seeker.seek(moment.frame) {
            return false;
        }
        let (mut running, mut printed) = (None, Vec::new());
        let frame = moment.frame;
        if !moment.is_between_frames() {
            self.seeker.remember();
            (running, printed) = play_until(&mut self.seeker, &self.probes.breakpoints.marks, moment);
        }
        let reason = match self.console().status() {
            _ if self.console().is_halted() => reason.clone(),
            Status::Failed(report) => {
                moment = Moment::error_in(frame);
                if *reason == Reason::NotFound { Reason::NotFound } else { Reason::Error(report.clone()) }
            }
            Status::Running | Status::Ended(_) => {
                (moment, running) = (Moment::start_of(self.console().frame_count()), None);
                reason.clone()
            }
        };
        self.pass(frame, moment, printed);
        let view = self.console().view();
        let process = running.filter(|&process| view.thread(process).is_some()).or_else(|| view.processes().next());
        (self.stop, self.running) = (Stop { moment, reason, process }, running);
        true
    }

    /// Notes that the play has been seen up to a moment, with what a frame has printed by then.
    fn pass(&mut self, frame: u64, moment: Moment, printed: Vec<u8>) {
        let heard = if frame == self.heard.0 { self.heard.1 } else { 0 };
        if frame >= self.heard.0 && printed.len() > heard {
            self.heard = (frame, printed.len());
            self.output.push(Output::Printed(printed[heard..].to_vec()));
        }
        self.horizon = self.horizon.max(moment);
        self.release_log();
    }

    /// A frame is logged whole, but what it logs after the latest stop has not happened yet for the maker.
    pub(crate) fn release_log(&mut self) {
        let is_due = |output: &mut Output| matches!(output, Output::Logged { moment, .. } if *moment <= self.horizon);
        self.output.extend(self.probes.breakpoints.logged.extract_if(.., is_due));
    }
}
