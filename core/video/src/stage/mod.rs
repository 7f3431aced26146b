//! Turns a frame's records into what renderers draw: plain sprites, from back to front.
//!
//! A batch becomes its members, and a shape the rectangles of its visible rows. A scrolled layer's records are moved.
//! On any other layer a record gets a [`Window`] for each place where it shows. A frame with none of these is only
//! sorted.

mod placer;
mod sorter;
mod strips;
mod window;

use self::placer::Placer;
use self::sorter::LayerSorter;
use self::strips::Strips;
pub use self::window::Window;
use crate::frame::{layer, may_be_compound};
use crate::placement::{Bounds, Outline, SCREEN};
use crate::view::{Sight, View};
use crate::{Frame, LAYERS, Layer, PLAIN_LAYERS, SpriteInfo};

/// The most work that expanding a frame may take. One unit is a member of a batch, a visible row of a shape, a repeat
/// of a record on a wrapped layer, or a strip of a floor, or a row of them, that a record is tried against.
pub const MAX_EXPANSION: usize = 1 << 20;

/// The frame is past [`MAX_EXPANSION`].
pub(crate) struct TooMuchToExpand;

/// Sprites from back to front.
#[derive(Clone, Copy, Default)]
pub(crate) struct Draws<'a> {
    pub sprites: &'a [SpriteInfo],
    /// One for each sprite, or none if they all land on the screen itself.
    pub windows: &'a [Window],
}

/// One of the [`Draws`], and where it lands.
pub(crate) struct Draw<'a> {
    pub info: &'a SpriteInfo,
    pub window: Option<&'a Window>,
    /// On the window's plane, if there is one.
    pub outline: Outline,
}

impl<'a> Draws<'a> {
    #[inline(always)]
    pub fn get(&self, frame: &Frame, index: usize) -> Option<Draw<'a>> {
        let (info, window) = (&self.sprites[index], self.windows.get(index));
        let outline = frame.outline(info, window.map_or(SCREEN, |window| window.size))?;
        Some(Draw { info, window, outline })
    }

    /// Whether the sprites' fill cost is over `limit`. It stops once it knows.
    pub fn fill_more_than(self, frame: &Frame, limit: u64) -> bool {
        let could = self.sprites.len() as u64 * u64::from(Bounds::of_size(SCREEN).fill_cost()) > limit;
        let mut fills = self.sprites.iter().enumerate().map(|(i, info)| fill_cost(frame, info, self.windows.get(i)));
        could && fills.try_fold(limit, u64::checked_sub).is_none()
    }
}

/// One sprite's part of a frame's fill cost.
#[inline(always)]
pub(crate) fn fill_cost(frame: &Frame, info: &SpriteInfo, window: Option<&Window>) -> u64 {
    match window {
        Some(window) => window.screen.fill_cost().into(),
        None => frame.outline(info, SCREEN).map_or(0, |outline| outline.bounds.fill_cost().into()),
    }
}

impl Draw<'_> {
    #[inline(always)]
    pub fn screen_bounds(&self) -> Bounds {
        self.window.map_or(self.outline.bounds, |window| window.screen)
    }
}

/// Owned [`Draws`].
#[derive(Default)]
pub(crate) struct DrawList {
    pub sprites: Vec<SpriteInfo>,
    pub windows: Vec<Window>,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.sprites.clear();
        self.windows.clear();
    }

    pub fn draws(&self) -> Draws<'_> {
        Draws { sprites: &self.sprites, windows: &self.windows }
    }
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
        if *frame.layers == PLAIN_LAYERS {
            // One pass finds that the commonest frame needs neither sorting nor expanding.
            let mut last = 0;
            let is_ready = |info| !may_be_compound(info) && std::mem::replace(&mut last, layer(info)) <= layer(info);
            let Some(first_unready) = frame.sprites.iter().map(is_ready).position(|is_ready| !is_ready) else {
                return Draws { sprites: frame.sprites, windows: &[] };
            };
            if !frame.sprites[first_unready..].iter().any(may_be_compound) {
                return Draws { sprites: self.expander.sorter.sort(frame.sprites), windows: &[] };
            }
        }
        self.list.clear();
        let expanded = self.expander.expand(frame, |info, window| {
            self.list.sprites.push(info);
            self.list.windows.extend(window);
        });
        expanded.map_or(Draws::default(), |()| self.list.draws())
    }
}

#[derive(Default)]
pub(crate) struct Expander {
    sorter: LayerSorter,
    strips: Strips,
}

impl Expander {
    /// Gives `emit` each sprite from back to front. Either all of them have a window or none does.
    pub fn expand(
        &mut self,
        frame: &Frame,
        mut emit: impl FnMut(SpriteInfo, Option<Window>),
    ) -> Result<(), TooMuchToExpand> {
        let is_backdrop = |info: &SpriteInfo| info.sprite == SpriteInfo::BACKDROP;
        let sorted = self.sorter.sort(frame.sprites);
        // Finding a view is costly on a floor, so each layer's is found once, however many backdrops cut it up.
        let views: [_; LAYERS] = std::array::from_fn(|number| {
            let is_used = sorted.binary_search_by_key(&number, layer).is_ok();
            is_used.then(|| View::new(&frame.layers[number])).flatten()
        });
        let screen = View::new(&Layer::PLAIN);
        let runs = sorted.chunk_by(|a, b| layer(a) == layer(b) && is_backdrop(a) == is_backdrop(b));
        let view_of = |info| if is_backdrop(info) { screen.as_ref() } else { views[layer(info)].as_ref() };
        let layers: Vec<_> = runs.filter_map(|records| Some((records, view_of(&records[0])?))).collect();
        let is_plain = |view: &View| matches!(view.sight, Sight::Scrolled(_)) && view.clip == Bounds::of_size(SCREEN);
        let has_windows = !layers.iter().all(|(_, view)| is_plain(view));

        let mut budget = MAX_EXPANSION;
        for (records, view) in &layers {
            let mut placer = Placer::new(frame, view, &mut self.strips, &mut emit, has_windows, &mut budget);
            records.iter().try_for_each(|info| placer.add(info))?;
        }
        Ok(())
    }
}
