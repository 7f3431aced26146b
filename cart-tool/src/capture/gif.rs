//! Animated GIFs, in which each picture stores only what has changed.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use everett_console::FRAME_RATE;
use everett_video::{HEIGHT, Picture, WIDTH};
use gif::{DisposalMethod, Encoder, Repeat};

use super::palette::{Indexed, Pixel};
use crate::output::{self, Draft};

/// A GIF counts time in hundredths of a second, and browsers show a delay of 1 as 10. So 60 pictures a second cannot be
/// had, and 30 is the fastest rate that skips frames evenly.
const FRAMES_PER_PICTURE: u64 = 2;
const MIN_DELAY: u16 = 2;

/// A GIF that is being recorded.
pub struct Gif {
    encoder: Encoder<BufWriter<File>>,
    draft: Draft,
    frames: u64,
    /// The last picture that was given, and what a viewer shows for it. They differ where colours ran out.
    given: Vec<Pixel>,
    shown: Vec<Pixel>,
    /// Held back, with the frame on which it began, until its delay is known.
    last: Option<(gif::Frame<'static>, u64)>,
}

impl Gif {
    /// Starts a recording.
    pub fn new(path: &Path) -> Result<Self> {
        let draft = output::draft(path)?;
        let encoder = Encoder::new(BufWriter::new(draft.writer()?), WIDTH as u16, HEIGHT as u16, &[])
            .and_then(|mut encoder| encoder.set_repeat(Repeat::Infinite).map(|()| encoder))
            .with_context(|| draft.cannot_write())?;
        let nothing = vec![None; WIDTH * HEIGHT];
        Ok(Self { encoder, draft, frames: 0, given: nothing.clone(), shown: nothing, last: None })
    }

    /// Adds a frame, calling `draw` only if the GIF shows it.
    pub fn add<'a>(&mut self, draw: impl FnOnce() -> &'a Picture) -> Result<()> {
        if self.frames.is_multiple_of(FRAMES_PER_PICTURE) {
            let picture: Vec<Pixel> = draw().xrgb().iter().copied().map(Some).collect();
            let is_delay_full = self.last.as_ref().is_some_and(|&(_, start)| self.delay(start) > u16::MAX / 2);
            if picture != self.given || is_delay_full {
                self.write_last()?;
                self.last = Some((self.change_to(&picture), self.frames));
                self.given = picture;
            }
        }
        self.frames += 1;
        Ok(())
    }

    /// Whether it has no frame yet, and so would be no valid file.
    pub fn is_empty(&self) -> bool {
        self.frames == 0
    }

    /// Puts the file in its place.
    pub fn finish(mut self) -> Result<()> {
        self.write_last()?;
        let flushed = self.encoder.into_inner().and_then(|mut file| Ok(file.flush()?));
        flushed.with_context(|| self.draft.cannot_write())?;
        self.draft.finish()
    }

    /// Rounding the two moments, and not the time between them, keeps a long GIF from drifting.
    fn delay(&self, start: u64) -> u16 {
        let hundredths = |frame: u64| (frame * 100 + FRAME_RATE / 2) / FRAME_RATE;
        (hundredths(self.frames) - hundredths(start)) as u16
    }

    fn write_last(&mut self) -> Result<()> {
        let Some((mut frame, start)) = self.last.take() else { return Ok(()) };
        frame.delay = self.delay(start).max(MIN_DELAY);
        self.encoder.write_frame(&frame).with_context(|| self.draft.cannot_write())
    }

    fn change_to(&mut self, picture: &[Pixel]) -> gif::Frame<'static> {
        let exact = |(area, pixels): (Area, Vec<Pixel>)| Some((area, Indexed::exact(&pixels)?));
        let (area, indexed) = exact(changes(picture, &self.shown))
            .or_else(|| exact((Area { columns: 0..WIDTH, rows: 0..HEIGHT }, picture.to_vec())))
            .unwrap_or_else(|| {
                // Leaving earlier errors alone keeps still parts from shimmering.
                let (area, pixels) = changes(picture, &self.given);
                (area, Indexed::nearest(&pixels))
            });
        for (position, &index) in area.positions().zip(&indexed.indices) {
            self.shown[position] = indexed.palette[usize::from(index)].or(self.shown[position]);
        }
        let channels = |pixel: &Pixel| pixel.unwrap_or(0).to_be_bytes().into_iter().skip(1);
        gif::Frame {
            left: area.columns.start as u16,
            top: area.rows.start as u16,
            width: area.columns.len() as u16,
            height: area.rows.len() as u16,
            dispose: DisposalMethod::Keep,
            transparent: indexed.palette.iter().position(Option::is_none).map(|index| index as u8),
            palette: Some(indexed.palette.iter().flat_map(channels).collect()),
            buffer: indexed.indices.into(),
            ..gif::Frame::default()
        }
    }
}

struct Area {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Area {
    fn positions(&self) -> impl Iterator<Item = usize> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| y * WIDTH + x))
    }
}

/// The smallest area, of a pixel at least, that holds all that differs from `before`, and what differs in it.
fn changes(picture: &[Pixel], before: &[Pixel]) -> (Area, Vec<Pixel>) {
    let differs = |position: usize| picture[position] != before[position];
    let span = |len: usize, has_change: &dyn Fn(&usize) -> bool| {
        (0..len).find(has_change).unwrap_or(0)..(0..len).rfind(has_change).unwrap_or(0) + 1
    };
    let rows = span(HEIGHT, &|y| (0..WIDTH).any(|x| differs(y * WIDTH + x)));
    let columns = span(WIDTH, &|x| rows.clone().any(|y| differs(y * WIDTH + x)));
    let area = Area { columns, rows };
    let pixels = area.positions().map(|position| picture[position].filter(|_| differs(position))).collect();
    (area, pixels)
}
