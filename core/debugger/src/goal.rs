//! What a search looks for, besides breakpoints.

use everett_console::debug::{Draw, ProcessId, View};
use everett_lua::debug::{Position, Trap, mark};
use everett_video::{Blend, Frame, trace_reference};

use crate::{Direction, Stride, Watch};

pub(crate) enum Goal {
    /// Only breakpoints.
    Breakpoint,
    Step(Step),
    /// Any line.
    Line,
    Change(Watch),
    /// With whether the frame in progress had it when last seen.
    Draw(Draw, bool),
}

impl Goal {
    /// Whether it is a question, which leaves the debugger where it was unless there is an answer.
    pub fn is_question(&self) -> bool {
        matches!(self, Goal::Change(_) | Goal::Draw(..))
    }

    /// Whether breakpoints stop it in a process's turn.
    pub fn heeds_breakpoints(&self, running: ProcessId) -> bool {
        match self {
            Goal::Breakpoint | Goal::Line => true,
            // Many processes often run one function, and a step would leap from one to the next.
            Goal::Step(step) => running == step.process || running.world > step.process.world,
            Goal::Change(_) | Goal::Draw(..) => false,
        }
    }
}

/// The record that a pixel is taken to come from. A tint over the whole screen must not hide all that is under it.
pub(crate) fn record_at(frame: &Frame, x: usize, y: usize) -> Option<usize> {
    let (mut solid, mut any) = (None, None);
    trace_reference(frame, [x, y, x.saturating_add(1), y.saturating_add(1)], &mut |record, _, blend, [.., alpha]| {
        any = Some(record).filter(|_| alpha > 0).or(any);
        solid = Some(record).filter(|_| alpha > u8::MAX / 2 && blend == Blend::Normal).or(solid);
    });
    solid.or(any)
}

/// A step of one process.
pub(crate) struct Step {
    process: ProcessId,
    stride: Stride,
    direction: Direction,
    /// That of the call in which it began.
    depth: usize,
    has_returned: bool,
}

impl Step {
    pub fn new(view: View, process: ProcessId, stride: Stride, direction: Direction) -> Step {
        let call = view.thread(process).and_then(|thread| view.vm.calls(thread, Position::At).next());
        Step {
            process,
            stride,
            direction,
            depth: call.map_or(usize::MAX, |call| call.depth.max(1)),
            has_returned: false,
        }
    }

    fn waits_for_return(&self) -> bool {
        self.stride == Stride::Out && self.direction == Direction::Forward
    }

    /// The marks to stop at in a process's turn.
    pub fn marks(&self, view: View, running: ProcessId) -> u8 {
        if running == self.process {
            if self.waits_for_return() { mark::ANY } else { mark::LINE }
        } else if self.takes_line_of_another(view, running) {
            mark::LINE
        } else {
            0
        }
    }

    /// Before its process begins and after it ends, a step goes wherever the next line is.
    fn takes_line_of_another(&self, view: View, running: ProcessId) -> bool {
        self.stride == Stride::In && running.world > self.process.world || view.thread(self.process).is_none()
    }

    /// Whether it can end at the instruction that the trap has stopped before.
    pub fn ends_at(&mut self, view: View, running: ProcessId, trap: &Trap) -> bool {
        if running != self.process {
            return trap.is_at(mark::LINE) && self.takes_line_of_another(view, running);
        }
        let (vm, depth) = (view.vm, view.vm.call_depth(view.vm.process()));
        if self.waits_for_return() {
            // The caller may be the library's, as `os.loop` is, which has no lines to stop at.
            self.has_returned |= depth < self.depth;
            let is_in_caller = || vm.calls(vm.process(), Position::At).next().is_some_and(|call| call.depth == depth);
            return self.has_returned && (trap.is_at(mark::LINE) || depth < self.depth && is_in_caller());
        }
        trap.is_at(mark::LINE)
            && match self.stride {
                Stride::In => true,
                Stride::Over => depth <= self.depth,
                Stride::Out => depth < self.depth,
            }
    }
}
