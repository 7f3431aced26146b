//! Hashes files: what each frame of a replay looked and sounded like.
//!
//! ```text
//! 0 9c1b6f0e5d7a3c42 2d06800538d394c2
//! 1 03f1a2b4c5d6e7f8 2d06800538d394c2
//! ```

use std::fmt;
use std::str::FromStr;

use everett_video::Picture;
use xxhash_rust::xxh3::xxh3_64;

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

impl FrameHash {
    /// The hashes of a frame. The picture must be the software renderer's.
    pub fn new(picture: &Picture, samples: &[[i16; 2]]) -> Self {
        let bytes: Vec<u8> = samples.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()).collect();
        Self { video: picture.hash(), audio: xxh3_64(&bytes) }
    }
}

/// Parse one with [`str::parse`], and write it with [`ToString`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hashes {
    /// The number of the first frame: 0, unless the run began from a state.
    pub first: u64,
    /// Every frame from the first on. A file with a gap is refused, since the missing frames would go unchecked.
    pub frames: Vec<FrameHash>,
}

impl FromStr for Hashes {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Self, LineError> {
        let (mut first, mut frames) = (None, Vec::new());
        for_each_line(text, |words| {
            let [frame, video, audio] = words else {
                return Err(format!("a line is FRAME VIDEO AUDIO, and this one has {} words", words.len()));
            };
            let frame = parse_frame(frame)?;
            let next = *first.get_or_insert(frame) + frames.len() as u64;
            if frame != next {
                return Err(format!("frame {next} should come next, not {frame}"));
            }
            frames.push(FrameHash { video: parse_hash(video)?, audio: parse_hash(audio)? });
            Ok(())
        })?;
        Ok(Self { first: first.unwrap_or(0), frames })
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
        for (frame, FrameHash { video, audio }) in (self.first..).zip(&self.frames) {
            writeln!(f, "{frame} {video:0HASH_DIGITS$x} {audio:0HASH_DIGITS$x}")?;
        }
        Ok(())
    }
}
