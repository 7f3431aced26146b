//! Hashes files: what each frame of a replay looked and sounded like.
//!
//! ```text
//! 0 9c1b6f0e5d7a3c42 2d06800538d394c2
//! 1 03f1a2b4c5d6e7f8 2d06800538d394c2
//! ```

use std::fmt;
use std::str::FromStr;

use crate::text::{LineError, for_each_line, parse_frame};

const HASH_DIGITS: usize = 16;

/// One line of a hashes file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameHash {
    /// XXH3-64 of the picture's RGB bytes, top row first.
    pub video: u64,
    /// XXH3-64 of the frame's little-endian samples.
    pub audio: u64,
}

/// Parse one with [`str::parse`] or [`text::read`](crate::text::read), and write it with [`ToString`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hashes {
    /// Every frame from 0 on. A file with a gap is refused, since the missing frames would go unchecked.
    pub frames: Vec<FrameHash>,
}

impl FromStr for Hashes {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Self, LineError> {
        let mut frames = Vec::new();
        for_each_line(text, |words| {
            let [frame, video, audio] = words else {
                return Err(format!("a line is FRAME VIDEO AUDIO, and this one has {} words", words.len()));
            };
            if parse_frame(frame)? != frames.len() as u64 {
                return Err(format!("frame {} should come next, not {frame}", frames.len()));
            }
            frames.push(FrameHash { video: parse_hash(video)?, audio: parse_hash(audio)? });
            Ok(())
        })?;
        Ok(Self { frames })
    }
}

fn parse_hash(word: &str) -> Result<u64, String> {
    match u64::from_str_radix(word, 16) {
        Ok(hash) if word.len() == HASH_DIGITS && !word.starts_with('+') => Ok(hash),
        _ => Err(format!("{word:?} is not a hash of {HASH_DIGITS} hex digits")),
    }
}

impl fmt::Display for Hashes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (frame, FrameHash { video, audio }) in self.frames.iter().enumerate() {
            writeln!(f, "{frame} {video:0HASH_DIGITS$x} {audio:0HASH_DIGITS$x}")?;
        }
        Ok(())
    }
}
