//! Animated GIFs, in which each picture stores only what has changed.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context, Result};
use everett_console::FRAME_RATE;
use everett_video::{HEIGHT, Picture, WIDTH};
use gif::{DisposalMethod, Encoder, Repeat};

use super::palette::{CLEAR, Indexed, Pixel};
use crate::output::{self, Draft};

/// A GIF counts time in hundredths of a second, and browsers show a delay of 1 as 10. So 60 pictures a second cannot be
/// had, and 30 is the fastest rate that skips frames evenly.
const FRAMES_PER_PICTURE: u64 = 2;
const MIN_DELAY: u16 = 2;
/// The pictures that other threads may be compressing at once.
const MAX_QUEUED: usize = 64;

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
    /// The pictures before it that are yet to be written, in order.
    queue: VecDeque<Receiver<gif::Frame<'static>>>,
}

impl Gif {
    /// Starts a recording.
    pub fn new(path: &Path) -> Result<Self> {
        let draft = output::draft(path)?;
        let encoder = Encoder::new(BufWriter::new(draft.writer()?), WIDTH as u16, HEIGHT as u16, &[])
            .and_then(|mut encoder| encoder.set_repeat(Repeat::Infinite).map(|()| encoder))
            .with_context(|| draft.cannot_write())?;
        let nothing = vec![CLEAR; WIDTH * HEIGHT];
        Ok(Self {
            encoder,
            draft,
            frames: 0,
            given: nothing.clone(),
            shown: nothing,
            last: None,
            queue: VecDeque::new(),
        })
    }

    /// Adds a frame, calling `draw` only if the GIF shows it.
    pub fn add<'a>(&mut self, draw: impl FnOnce() -> &'a Picture) -> Result<()> {
        if self.frames.is_multiple_of(FRAMES_PER_PICTURE) {
            let picture = draw().xrgb();
            let is_delay_full = self.last.as_ref().is_some_and(|&(_, start)| self.delay(start) > u16::MAX / 2);
            if picture != self.given || is_delay_full {
                self.queue_last();
                self.write_until(MAX_QUEUED)?;
                self.last = Some((self.change_to(picture), self.frames));
                self.given.copy_from_slice(picture);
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
        self.queue_last();
        self.write_until(0)?;
        let flushed = self.encoder.into_inner().and_then(|mut file| Ok(file.flush()?));
        flushed.with_context(|| self.draft.cannot_write())?;
        self.draft.finish()
    }

    /// Rounding the two moments, and not the time between them, keeps a long GIF from drifting.
    fn delay(&self, start: u64) -> u16 {
        let hundredths = |frame: u64| (frame * 100 + FRAME_RATE / 2) / FRAME_RATE;
        (hundredths(self.frames) - hundredths(start)) as u16
    }

    fn queue_last(&mut self) {
        let Some((mut frame, start)) = self.last.take() else { return };
        frame.delay = self.delay(start).max(MIN_DELAY);
        let (sender, receiver) = channel();
        self.queue.push_back(receiver);
        rayon::spawn(move || {
            frame.make_lzw_pre_encoded();
            // Nobody waits for it if the recording has failed.
            _ = sender.send(frame);
        });
    }

    /// Writes pictures until no more than so many are queued.
    fn write_until(&mut self, queued: usize) -> Result<()> {
        for compressed in self.queue.drain(..self.queue.len().saturating_sub(queued)) {
            self.encoder.write_lzw_pre_encoded_frame(&compressed.recv()?).with_context(|| self.draft.cannot_write())?;
        }
        Ok(())
    }

    fn change_to(&mut self, picture: &[Pixel]) -> gif::Frame<'static> {
        let exact = |(area, pixels): (Area, Vec<Pixel>)| Some((area, Indexed::exact(&pixels)?));
        let whole = || Some((Area { columns: 0..WIDTH, rows: 0..HEIGHT }, Indexed::exact(picture)?));
        let (area, indexed) = if let Some(exact) = exact(changes(picture, &self.shown)).or_else(whole) {
            self.shown.copy_from_slice(picture);
            exact
        } else {
            // Leaving earlier errors alone keeps still parts from shimmering.
            let (area, pixels) = changes(picture, &self.given);
            let indexed = Indexed::nearest(&pixels);
            for (row, indices) in area.spans().zip(indexed.indices.chunks(area.columns.len())) {
                let drawn = self.shown[row].iter_mut().zip(indices.iter().map(|&it| indexed.palette[usize::from(it)]));
                drawn.filter(|&(_, pixel)| pixel != CLEAR).for_each(|(shown, pixel)| *shown = pixel);
            }
            (area, indexed)
        };
        let channels = |pixel: &Pixel| pixel.to_be_bytes().into_iter().skip(1);
        gif::Frame {
            left: area.columns.start as u16,
            top: area.rows.start as u16,
            width: area.columns.len() as u16,
            height: area.rows.len() as u16,
            dispose: DisposalMethod::Keep,
            transparent: indexed.palette.iter().position(|&pixel| pixel == CLEAR).map(|index| index as u8),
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
    /// Where each of its rows lies in a picture.
    fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.rows.clone().map(|y| y * WIDTH + self.columns.start..y * WIDTH + self.columns.end)
    }
}

/// The smallest area, of a pixel at least, that holds all that differs from `before`, and what differs in it.
fn changes(picture: &[Pixel], before: &[Pixel]) -> (Area, Vec<Pixel>) {
    let rows = picture.chunks(WIDTH).zip(before.chunks(WIDTH)).enumerate().filter(|(_, (now, then))| now != then);
    let areas = rows.filter_map(|(y, (now, then))| {
        let differences = || now.iter().zip(then).map(|(now, then)| now != then);
        let (first, last) = (differences().position(|it| it)?, differences().rposition(|it| it)?);
        Some(Area { columns: first..last + 1, rows: y..y + 1 })
    });
    let union = |above: Area, row: Area| Area {
        columns: above.columns.start.min(row.columns.start)..above.columns.end.max(row.columns.end),
        rows: above.rows.start..row.rows.end,
    };
    let area = areas.reduce(union).unwrap_or(Area { columns: 0..1, rows: 0..1 });

    let mut pixels = Vec::with_capacity(area.columns.len() * area.rows.len());
    for span in area.spans() {
        let pairs = picture[span.clone()].iter().zip(&before[span]);
        pixels.extend(pairs.map(|(&now, &then)| if now == then { CLEAR } else { now }));
    }
    (area, pixels)
}
