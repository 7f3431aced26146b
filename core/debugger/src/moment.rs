//! Points in a play's time.

use std::fmt;
use std::str::FromStr;

/// A point in a play. It is written `FRAME` for a frame's start, and `FRAME:STEP` within the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    /// The frames that have finished.
    pub frame: u64,
    /// Twice the number of the frame's next instruction, counting from 1, or that plus 1 once the instruction has run.
    step: u64,
}

const ERROR_STEP: u64 = u64::MAX;

impl Moment {
    /// Between two frames.
    pub const fn start_of(frame: u64) -> Moment {
        Moment { frame, step: 0 }
    }

    /// Whether it is between two frames.
    pub fn is_between_frames(self) -> bool {
        self.step == 0
    }

    pub(crate) fn before(frame: u64, instruction: u64) -> Moment {
        Moment { frame, step: 2 * instruction }
    }

    pub(crate) fn after(frame: u64, instruction: u64) -> Moment {
        Moment { frame, step: 2 * instruction + 1 }
    }

    /// Where a frame that fails does so.
    pub(crate) fn error_in(frame: u64) -> Moment {
        Moment { frame, step: ERROR_STEP }
    }

    pub(crate) fn is_error(self) -> bool {
        self.step == ERROR_STEP
    }

    /// Whether an instruction has just run, and is the one to show.
    pub(crate) fn is_after(self) -> bool {
        self.step % 2 == 1 && !self.is_error()
    }

    /// The number of the instruction that runs next.
    pub(crate) fn next_instruction(self) -> u64 {
        self.step.div_ceil(2)
    }

    /// The frames that have begun.
    pub(crate) fn frames_begun(self) -> u64 {
        self.frame + u64::from(self.step > 0)
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.step {
            0 => write!(f, "{}", self.frame),
            ERROR_STEP => write!(f, "{}:error", self.frame),
            step => write!(f, "{}:{step}", self.frame),
        }
    }
}

impl FromStr for Moment {
    type Err = String;

    fn from_str(text: &str) -> Result<Moment, String> {
        let (frame, step) = text.split_once(':').unwrap_or((text, "0"));
        let step = if step.trim().eq_ignore_ascii_case("error") { Ok(ERROR_STEP) } else { step.trim().parse() };
        match (frame.trim().parse(), step) {
            (Ok(frame), Ok(step)) => Ok(Moment { frame, step }),
            _ => Err(format!("{text:?} is not a moment, such as 120 or 120:3456")),
        }
    }
}
