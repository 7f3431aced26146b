//! A play that is short enough to go in a web address.
//!
//! ```text
//! base64url of: 1, or 2 for a level | 32 bits of the cart's identity | the replay, through zlib | a zero
//! ```
//!
//! The replay is the usual text, but each line has the frames since the line before in place of its own frame, which
//! halves its packed size. The zero makes the text end in a letter: chat programs take a last `-` or `_` for punctuation.

use std::fmt::Write as _;
use std::io::{Read, Write};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::*;
use everett_console::FRAME_RATE;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::Replay;

const WHOLE_PLAY: u8 = 1;
const LEVEL: u8 = 2;
const DAMAGED: &str = "it is cut short or damaged";
const TOO_LONG: &str = "it is too long for a link";

/// A play that someone shares. It comes from a stranger, so reading one is bounded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedPlay {
    /// The low bits of the identity of the cart that it was played on.
    pub build: u32,
    /// Whether it is of the level that the cart starts in, and counts from that level's first frame. Otherwise it is
    /// from power-on.
    pub is_of_level: bool,
    /// It states its length, and has no cheats.
    pub replay: Replay,
}

impl SharedPlay {
    /// The most characters that it may have. Every browser takes an address that long.
    pub const MAX_LENGTH: usize = 100_000;
    /// An hour.
    pub const MAX_FRAMES: u64 = 60 * 60 * FRAME_RATE;
    const MAX_TEXT_BYTES: usize = 2 << 20;

    /// Letters, digits, `-` and `_`. It fails if [`SharedPlay::decode`] would.
    pub fn encode(&self) -> Result<String> {
        self.check()?;
        let mut last = 0;
        let text = map_frames(&self.replay.to_string(), |frame| frame.checked_sub(std::mem::replace(&mut last, frame)));
        let text = text.filter(|text| text.len() <= Self::MAX_TEXT_BYTES).context(TOO_LONG)?;
        let kind = if self.is_of_level { LEVEL } else { WHOLE_PLAY };
        let mut zlib = ZlibEncoder::new([&[kind][..], &self.build.to_le_bytes()].concat(), Compression::best());
        zlib.write_all(text.as_bytes())?;
        let link = BASE64_URL_SAFE_NO_PAD.encode([zlib.finish()?, vec![0]].concat());
        ensure!(link.len() <= Self::MAX_LENGTH, TOO_LONG);
        Ok(link)
    }

    /// Ignores any punctuation that a sentence has left after it.
    pub fn decode(link: &str) -> Result<SharedPlay> {
        let link = link.split(|it: char| !it.is_ascii_alphanumeric() && it != '-' && it != '_').next();
        let link = link.unwrap_or_default().trim_end_matches(['-', '_']);
        ensure!(link.len() <= Self::MAX_LENGTH, TOO_LONG);
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(link).ok().context(DAMAGED)?;
        let Some((&[kind, build @ ..], packed)) = bytes.split_first_chunk::<5>() else { bail!(DAMAGED) };
        ensure!(matches!(kind, WHOLE_PLAY | LEVEL), "it is damaged, or from a later release of Everett");

        let (mut zlib, mut text) = (ZlibDecoder::new(packed), String::new());
        (&mut zlib).take(Self::MAX_TEXT_BYTES as u64 + 1).read_to_string(&mut text).ok().context(DAMAGED)?;
        ensure!(text.len() <= Self::MAX_TEXT_BYTES, TOO_LONG);
        // A stream that is cut off has not had its checksum checked.
        ensure!(packed[zlib.total_in() as usize..] == [0], DAMAGED);
        let mut frame = 0_u64;
        let text = map_frames(&text, |gap| frame.checked_add(gap).inspect(|&sum| frame = sum)).context(DAMAGED)?;
        let replay = text.parse().ok().context(DAMAGED)?;
        let play = SharedPlay { build: u32::from_le_bytes(build), is_of_level: kind == LEVEL, replay };
        play.check().map(|()| play)
    }

    fn check(&self) -> Result<()> {
        let frames = self.replay.frames().context(DAMAGED)?;
        ensure!(frames <= Self::MAX_FRAMES, "it is longer than an hour");
        ensure!(self.replay.last_frame().is_none_or(|last| last < frames), DAMAGED);
        ensure!(!self.replay.has_writes(), "it has cheats in it");
        ensure!(
            !self.is_of_level || self.replay.is_only_input(),
            "it has a save, and only input earns a level's score"
        );
        Ok(())
    }
}

/// Changes the number at the start of each line that has one. A number past an hour of frames fails.
fn map_frames(text: &str, mut change: impl FnMut(u64) -> Option<u64>) -> Option<String> {
    let mut changed = String::new();
    for line in text.lines() {
        match line.split_once(' ').and_then(|(first, rest)| Some((first.parse().ok()?, rest))) {
            Some((number, rest)) => {
                writeln!(changed, "{} {rest}", change(number).filter(|&it| it <= SharedPlay::MAX_FRAMES)?)
            }
            None => writeln!(changed, "{line}"),
        }
        .ok()?;
    }
    Some(changed)
}
