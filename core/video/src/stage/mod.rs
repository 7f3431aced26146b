//! Turns a frame's records into what renderers draw: plain sprites and triangles, from back to front.
//!
//! A batch becomes its members, and a shape the rectangles of its visible rows. A scrolled layer's records are moved.
//! If a layer does more than scroll, or there is a clip or a triangle, every record gets a [`Window`] for each place
//! where it shows. A frame with none of these is only sorted.

mod draws;
mod placer;
mod sorter;
mod strips;
mod window;

pub(crate) use self::draws::{Draw, DrawList, Draws, Sink, fill_cost};
use self::placer::{Placer, Stop};
use self::sorter::Sorter;
use self::strips::Strips;
pub use self::window::Window;
use crate::frame::{layer, may_be_compound};
use crate::made::Canvas;
use crate::placement::{Bounds, SCREEN};
use crate::view::{Sight, View};
use crate::{Frame, Item, LAYERS, Layer, PLAIN_LAYERS, SpriteInfo, items};

/// The most work that expanding a frame may take. One unit is a member of a batch, a visible row of a shape, a repeat
/// of a record on a wrapped layer, or a strip of a floor, or a row of them, that a record is tried against.
pub const MAX_EXPANSION: usize = 1 << 20;

/// The frame is past [`MAX_EXPANSION`].
pub(crate) struct TooMuchToExpand;

/// What is drawn on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Screen,
    /// One of this size. It has no cameras.
    Canvas([i32; 2]),
}

impl Target {
    pub fn of(canvas: Canvas) -> Self {
        Self::Canvas(canvas.size.map(u32::cast_signed))
    }

    /// How a record is seen, unless its layer shows nothing.
    pub fn view(self, frame: &Frame, info: &SpriteInfo) -> Option<View> {
        match self {
            Self::Canvas(size) => Some(View::plain(size)),
            Self::Screen => View::new(frame.layers.get(camera(info)).unwrap_or(&Layer::PLAIN)),
        }
    }
}

/// The layer whose settings a record is seen through. A backdrop is the screen itself, so it gets [`LAYERS`] for none.
#[inline]
fn camera(info: &SpriteInfo) -> usize {
    if info.sprite == SpriteInfo::BACKDROP { LAYERS } else { layer(info) }
}

/// Keeps its buffers from frame to frame.
#[derive(Default)]
pub(crate) struct Stage {
    expander: Expander,
    list: DrawList,
}

impl Stage {
    /// The frame's sprites, or none if it is past [`MAX_EXPANSION`].
    pub fn arrange<'a>(&'a mut self, frame: &Frame<'a>) -> Draws<'a> {
        let Expander { sorter, strips } = &mut self.expander;
        let has_plain_layers = *frame.layers == PLAIN_LAYERS;
        // One pass finds that the commonest frame needs neither sorting nor expanding.
        let mut last = 0;
        let is_ready = |info| !may_be_compound(info) && std::mem::replace(&mut last, layer(info)) <= layer(info);
        if has_plain_layers && frame.sprites.iter().all(is_ready) {
            return Draws::plain(frame.sprites);
        }
        let sorted = sorter.sort(frame.sprites);
        if has_plain_layers && !sorted.iter().any(may_be_compound) {
            return Draws::plain(sorted);
        }
        expand(frame, Target::Screen, sorted, strips, &mut self.list).map_or(Draws::default(), |()| self.list.draws())
    }

    /// The frame's sprites as they land on a canvas, each with a window.
    pub fn arrange_on(&mut self, frame: &Frame, canvas: Canvas) -> Result<Draws<'_>, TooMuchToExpand> {
        self.expander.expand(frame, Target::of(canvas), &mut self.list).map(|()| self.list.draws())
    }
}

#[derive(Default)]
pub(crate) struct Expander {
    sorter: Sorter,
    strips: Strips,
}

impl Expander {
    /// Gives `sink` each sprite from back to front. Either all of them have a window or none does.
    pub fn expand(&mut self, frame: &Frame, target: Target, sink: &mut impl Sink) -> Result<(), TooMuchToExpand> {
        expand(frame, target, self.sorter.sort(frame.sprites), &mut self.strips, sink)
    }
}

fn expand(
    frame: &Frame,
    target: Target,
    sorted: &[SpriteInfo],
    strips: &mut Strips,
    sink: &mut impl Sink,
) -> Result<(), TooMuchToExpand> {
    // Finding a view is costly on a floor, so each layer's is found once, however many backdrops cut it up.
    let mut users = [None; LAYERS + 1];
    sorted.iter().filter(|info| !info.is_prefix()).for_each(|info| users[camera(info)] = Some(info));
    let views = users.map(|user| target.view(frame, user?));
    let is_plain = |view: &View| matches!(view.sight, Sight::Scrolled(_)) && view.clip == Bounds::of_size(SCREEN);
    let mut has_windows = target != Target::Screen || !views.iter().flatten().all(is_plain);

    // A clip or a triangle may lie deep in a batch, so they are not looked for first: the first one starts us again.
    loop {
        sink.clear();
        let (mut items, mut budget) = (items(sorted.iter().copied()), MAX_EXPANSION);
        let (mut next, mut placed) = (items.next(), Ok(()));
        while let (Some(first), Ok(())) = (next.take(), &placed) {
            let seen_through = camera(&first.info);
            let view = views[seen_through].as_ref();
            let mut placer = view.map(|view| Placer::new(frame, view, strips, sink, has_windows, &mut budget));
            let mut add = |item: &Item| placer.as_mut().map_or(Ok(()), |placer| placer.add(item));
            placed = add(&first);
            // An item is large and slow to move, so only the first of each layer goes through `next`.
            while placed.is_ok()
                && let Some(item) = items.next()
            {
                if camera(&item.info) != seen_through {
                    next = Some(item);
                    break;
                }
                placed = add(&item);
            }
        }
        match placed {
            Ok(()) => return Ok(()),
            Err(Stop::TooMuch) => return Err(TooMuchToExpand),
            Err(Stop::NeedsWindows) => has_windows = true,
        }
    }
}
