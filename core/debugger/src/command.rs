//! What a front end asks for, and what it gets back.

use crate::{BreakpointId, Moment, Place, ProcessId, Watch};

/// Which way time goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Direction {
    Forward,
    Backward,
}

/// How far a step goes. It stays in its process, across frames, for as long as that exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// To the next line, even in a function or a world that this line starts.
    In,
    /// To the next line of this call, or of its caller.
    Over,
    /// To the caller.
    Out,
}

/// A way to another moment.
#[derive(Clone, Debug)]
pub enum Command {
    /// To a breakpoint, an error or an end of the play.
    Continue(Direction),
    /// By a line. The breakpoints of other processes in its world do not stop it.
    Step(ProcessId, Stride, Direction),
    /// To the nearest line of any process.
    StepAnywhere(Direction),
    /// To the nearest change of a value. No breakpoint stops it.
    FindChange(Watch, Direction),
    /// Back to the call that drew a pixel. That is the topmost draw which hides most of what is under it, if one does.
    FindDraw {
        /// The picture is the one that is shown once this many frames have finished.
        frame: u64,
        /// The pixel's column.
        x: usize,
        /// Its row.
        y: usize,
    },
    /// To a moment, or as near as the play goes. Going to the present one brings the log points up to date.
    GoTo(Moment),
}

/// Why the debugger has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It has gone to the moment that was asked for, or has been paused.
    Arrived,
    /// A step has ended.
    Step,
    /// With the error of its condition, if that gave one.
    Breakpoint(BreakpointId, Option<String>),
    /// A value changes here, as this says. Going forwards it has just changed, and going backwards it is about to.
    Change(String),
    /// The call that makes the draw is next.
    Draw,
    /// The game has failed, with this report.
    Error(String),
    /// A search has reached the earliest moment that is known.
    Start,
    /// A search has reached the end of the play.
    End,
    /// A search for a change or a draw has found none, and nothing has moved.
    NotFound,
}

/// Where and why the debugger has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    /// When.
    pub moment: Moment,
    /// Why.
    pub reason: Reason,
    /// The process that is running; between frames, the first that will. There is none before the first frame.
    pub process: Option<ProcessId>,
}

impl Stop {
    /// The call that its process is in.
    pub fn innermost_call(&self) -> Option<CallId> {
        self.process.map(|process| CallId { process, level: 0 })
    }
}

/// A call in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallId {
    /// Whose it is.
    pub process: ProcessId,
    /// 0 for the innermost, 1 for its caller, and so on.
    pub level: usize,
}

/// Something for the front end's log. Each comes once, however often its moment is passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// What the game has printed.
    Printed(Vec<u8>),
    /// A log point's message.
    Logged {
        /// Where [`Command::GoTo`] finds it.
        moment: Moment,
        /// The log point's line.
        place: Place,
        /// The message, with the values filled in.
        text: String,
    },
}
