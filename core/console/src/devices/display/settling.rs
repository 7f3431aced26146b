//! The end of a frame's drawing: checking it against the limits, and paying for its picture.
//!
//! What a draw costs a renderer depends on cameras and palettes, which any process may change until the frame ends, and
//! on what is drawn over it. So the picture is paid for whole, at the end. The price is that of the software renderer,
//! whichever one will draw it, since a tick must end in the same place everywhere.

use everett_lua::{Result, Vm};
use everett_video::{FillBound, Frame, Layer, PLAIN_LAYERS, Painting};

use super::fill::too_much_drawing;
use super::made::MadeSprites;
use super::{Display, map_draws};
use crate::shared::limits::{MAX_FILL_COST, STEPS_PER_TICK};
use crate::shared::prices;
use crate::shared::rom::Rom;
use crate::shared::roots::Root;

/// The pixels of a box that its record's own price covers, whatever is in it.
const SMALL_BOX: u64 = 2048;

/// Whether to find out just what is painted and what is hidden. That takes as long as drawing small sprites does, so it
/// is only for frames that large ones may make late: by blending, or by being opaque but mostly clear, so that they hide
/// little of each other.
fn is_worth_counting(estimate: Painting, fill: u64, draws: u64) -> bool {
    const LEAST_LARGE_FILL: u64 = 32_000_000;
    let least_steps = (u64::from(STEPS_PER_TICK) / 4).max(8 * prices::PAINTED_DRAW * estimate.draws);
    price_of(estimate) > least_steps || fill.saturating_sub(SMALL_BOX * draws) > LEAST_LARGE_FILL
}

fn price_of(Painting { draws, sampled_draws, tiles, runs, gathered_runs, shaded_runs }: Painting) -> u64 {
    prices::PAINTED_DRAW * draws
        + prices::SAMPLED_DRAW * sampled_draws
        + prices::TESTED_TILE * tiles
        + prices::RUN * runs
        + prices::GATHERED_RUN * gathered_runs
        + prices::SHADED_RUN * shaded_runs
}

impl Display {
    /// For when every process has had its turn. Says whether the tick had the steps for the frame's maps and picture,
    /// and fails if the frame, as its cameras now see it, is too much for a renderer.
    pub fn settle(&mut self, vm: &mut Vm, rom: &Rom) -> Result<bool> {
        self.seal_maps(vm, rom)?;
        if self.is_loaded || !self.draw_state.is_paid.get() {
            let price = self.picture_price(vm, rom)?;
            self.is_loaded = false;
            if price > 0 && !self.draw_state.is_paid.get() {
                self.draw_state.is_paid.set(true);
                vm.set_steps(vm.steps() - price as i64);
            }
        }
        Ok(vm.steps() > 0 || !self.draw_state.is_paid.get() && map_draws::count(vm) == 0)
    }

    /// It is the same after a state is loaded.
    fn picture_price(&self, vm: &Vm, rom: &Rom) -> Result<u64> {
        let made = MadeSprites::new(vm, Root::Drawn, &self.invaders);
        let own = Frame {
            sprites: &self.sprites,
            layers: &self.layers,
            palettes: &self.palettes,
            ..self.frame(rom, &made, true)
        };
        let is_bounded = || self.fill_bound(&own).is_some_and(|bound| bound.is_within(MAX_FILL_COST));
        let is_accounted = !self.draw_state.needs_measuring.get()
            && !made.has_batch()
            && self.layers.iter().all(Layer::only_scrolls)
            && self.tiles.is_none();

        let records = self.record_count() as u64;
        let mut price = if self.layers == PLAIN_LAYERS { 0 } else { prices::MOVED_RECORD * self.sprites.len() as u64 };
        let (work, fill) = if is_accounted || is_bounded() {
            if is_accounted && self.is_loaded && !is_bounded() && own.fills_more_than(MAX_FILL_COST) {
                return Err(too_much_drawing());
            }
            let of_tiles = self.tiles.as_ref().and_then(|tiles| tiles.fill).unwrap_or_default();
            (own.estimate_work(), self.draw_state.fill_bound.saturating_add(of_tiles.pixels))
        } else {
            price += prices::MEASURED_RECORD * records;
            let work = self.with_tiles(vm, rom, own).measure_work().filter(|work| work.fill <= MAX_FILL_COST);
            work.map(|work| (work, work.fill)).ok_or_else(too_much_drawing)?
        };
        price +=
            prices::SHAPE_ROW * work.rows + prices::PIECE * work.pieces + prices::WARPED_PIECE * work.warped_pieces;
        let is_counted = is_worth_counting(work.painting, fill, records.max(work.pieces));
        Ok(price + price_of(if is_counted { self.with_tiles(vm, rom, own).count_painting() } else { work.painting }))
    }

    fn with_tiles<'a>(&'a self, vm: &Vm, rom: &Rom, frame: Frame<'a>) -> Frame<'a> {
        Frame { sprites: self.records(vm, rom), ..frame }
    }

    /// A quick bound on the frame in progress and its tiles.
    fn fill_bound(&self, frame: &Frame) -> Option<FillBound> {
        let of_tiles = self.tiles.as_ref().map_or(Some(FillBound::default()), |tiles| tiles.fill)?;
        Some(frame.fill_bound()? + of_tiles)
    }
}
