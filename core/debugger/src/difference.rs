//! The first draw or sound in which two builds differ, given the same input.

use std::collections::HashMap;
use std::ops::ControlFlow;

use everett_console::debug::Event;
use everett_lua::debug::{Position, Trap, mark};
use everett_video::{Frame, HEIGHT, Picture, SoftwareRenderer, SpriteInfo, WIDTH, trace_reference};

use crate::goal::record_at;
use crate::travel::Job;
use crate::{Command, Debugger, Moment, Place, Process, Reason};

/// How long before it is heard a sound may have been started.
const SOUND_FRAMES: u64 = 60;

/// A call that makes a frame differ from an earlier build's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// How it does.
    pub kind: DifferenceKind,
    /// When it is made.
    pub moment: Moment,
    /// Who makes it.
    pub process: Process,
    /// Its line.
    pub place: Place,
    /// The text of that.
    pub source: String,
}

/// How a call makes a frame differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DifferenceKind {
    /// The new build makes it, and the old one made another or none.
    New,
    /// Only the old build made it, and its line is that build's.
    Missing,
    /// Both make the same draw, so its art, its palette, its camera or its order has changed.
    ShownDifferently,
}

impl Debugger {
    /// The first draw that shows in a pixel where this build's picture of a frame differs from the old one's.
    pub fn first_differing_draw(&mut self, old: &mut Debugger, frame: u64) -> Option<Difference> {
        let end = Moment::start_of(frame + 1);
        if [&mut *self, &mut *old].into_iter().any(|debugger| debugger.run(Command::GoTo(end)).moment != end) {
            return None;
        }
        let frames = [self.console().cart_frame(), old.console().cart_frame()];
        let [new_picture, old_picture] = frames.map(|frame| {
            let mut picture = Picture::new();
            SoftwareRenderer::new().render(&frame, &mut picture);
            picture
        });
        let differs = |pixel: usize| new_picture.xrgb()[pixel] != old_picture.xrgb()[pixel];
        let first_pixel = (0..WIDTH * HEIGHT).find(|&pixel| differs(pixel))?;
        let (kind, record) = if let Some(record) = first_unmatched(&frames[0], &frames[1], &differs) {
            (DifferenceKind::New, Some(record))
        } else if let Some(record) = first_unmatched(&frames[1], &frames[0], &differs) {
            (DifferenceKind::Missing, Some(record))
        } else {
            let record = record_at(&frames[0], first_pixel % WIDTH, first_pixel / WIDTH);
            (if record.is_some() { DifferenceKind::ShownDifferently } else { DifferenceKind::New }, record)
        };
        let debugger = if kind == DifferenceKind::Missing { old } else { self };
        debugger.job = Some(Job::Search(debugger.search_for_draw(record)));
        debugger.difference_at_stop(kind, &Reason::Draw)
    }

    /// The first call, in a frame or in the second before it, that leaves the voices other than the old build's did.
    pub fn first_differing_sound(&mut self, old: &mut Debugger, frame: u64) -> Option<Difference> {
        // Voices name sounds by number, which means nothing between builds with other sounds.
        let by_voices = self.cart().sounds.keys().eq(old.cart().sounds.keys());
        for frame in frame.saturating_sub(SOUND_FRAMES)..=frame {
            let (new_calls, old_calls) = (self.sound_calls(frame, by_voices)?, old.sound_calls(frame, by_voices)?);
            let same = new_calls.iter().zip(&old_calls).take_while(|(new, old)| new.1 == old.1).count();
            let (kind, debugger, moment) = match (new_calls.get(same), old_calls.get(same)) {
                (Some(new), _) if new_calls.len() >= old_calls.len() => (DifferenceKind::New, &mut *self, new.0),
                (_, Some(missing)) => (DifferenceKind::Missing, &mut *old, missing.0),
                _ => continue,
            };
            debugger.start(Command::GoTo(moment));
            return debugger.difference_at_stop(kind, &Reason::Arrived);
        }
        None
    }

    /// Each call in a frame that changes the voices, with what it leaves them as, or else with its line's text.
    fn sound_calls(&mut self, frame: u64, by_voices: bool) -> Option<Vec<(Moment, Vec<u8>)>> {
        let start = Moment::start_of(frame);
        (self.run(Command::GoTo(start)).moment == start).then_some(())?;
        let (symbols, mut trap) = (&self.probes.symbols, Trap::new(&self.probes.breakpoints.marks));
        let (mut calls, mut voices) = (Vec::new(), Vec::new());
        trap.mask = mark::AFTER_CALL;
        // The voices of a muted console depend on where it was last loaded.
        self.seeker.console_mut().mute(false);
        self.seeker.play_frame(|console, input| {
            console.tick_traced(input, &mut trap, &mut |event, paused, trap| {
                let view = paused.view();
                if view.voices() != voices {
                    voices = view.voices().to_vec();
                    if event != Event::TurnBegins {
                        let call = view.vm.calls(view.vm.process(), Position::After).next();
                        let moment = Moment::before(frame, trap.count() - u64::from(event == Event::Instruction));
                        calls.push((moment, voices.clone(), call.map(|call| symbols.place(view.vm, &call))));
                    }
                }
                ControlFlow::Continue(())
            })
        });
        let text = |place: Option<Place>| place.map(|place| self.source_line(&place).into_bytes()).unwrap_or_default();
        Some(
            calls
                .into_iter()
                .map(|(moment, voices, place)| (moment, if by_voices { voices } else { text(place) }))
                .collect(),
        )
    }

    fn difference_at_stop(&mut self, kind: DifferenceKind, expected: &Reason) -> Option<Difference> {
        let stop = Some(self.finish()).filter(|stop| stop.reason == *expected)?;
        let place = self.stack(stop.process?, 0..1).pop()?.place;
        let (process, source) = (self.process(stop.process?), self.source_line(&place));
        Some(Difference { kind, moment: stop.moment, process, place, source })
    }
}

/// The first record of a frame that the other frame lacks, and that covers a pixel which differs.
fn first_unmatched(frame: &Frame, other: &Frame, differs: &dyn Fn(usize) -> bool) -> Option<usize> {
    let bytes = |record: &SpriteInfo| bytemuck::cast::<_, [u32; 8]>(*record);
    let mut spare = HashMap::new();
    other.sprites.iter().for_each(|record| *spare.entry(bytes(record)).or_insert(0) += 1);
    let take = |record| spare.get_mut(&bytes(record)).filter(|count| **count > 0).map(|count| *count -= 1).is_some();
    let is_matched = Vec::from_iter(frame.sprites.iter().map(take));
    let mut first = None;
    trace_reference(frame, [0, 0, WIDTH, HEIGHT], &mut |record, pixel, _, [.., alpha]| {
        if alpha > 0 && !is_matched[record] && differs(pixel) && first.is_none_or(|first| record < first) {
            first = Some(record);
        }
    });
    first
}
