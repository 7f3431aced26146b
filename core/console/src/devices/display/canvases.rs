//! Changing canvases, without changing the frame that is shown.
//!
//! A finished frame names its canvases' blobs, and the next frame draws on those same blobs. Nearly always that one is
//! finished in the same tick, and nobody can tell. But if it is late, or starts a world, the old picture is wanted
//! again. So a shown canvas is copied out of Lua RAM just before its first change. If the old frame is still the one to
//! show when the tick ends, it is rendered from those copies and kept as a packed picture. No copy outlives a tick, so
//! none is in a state, and a canvas takes its RAM only once.

use everett_lua::{Error, Result, Value, Vm};
use everett_video::made::{Canvas, CanvasMut};
use everett_video::{CanvasPainter, Frame, Made, PLAIN_LAYERS, Rgba, SpriteInfo};
use rustc_hash::FxHashMap;

use super::fill::{SCREEN_PIXELS, too_much_drawing};
use super::made::{self, MadeSprites};
use super::{Display, map_draws};
use crate::shared::prices;
use crate::shared::rom::Rom;
use crate::shared::roots::Root;

#[derive(Default)]
pub(super) struct Canvases {
    /// By their ids, the bytes of the canvases that have changed since the finished frame was shown.
    pub originals: FxHashMap<u64, Vec<u8>>,
    /// Made at its first use, as most carts need none.
    painter: Option<Box<CanvasPainter>>,
}

impl Canvases {
    /// Notes that the frame which has just been finished may show any canvas in its list.
    pub fn mark_shown(&mut self, vm: &mut Vm) {
        self.originals.clear();
        let Some(list) = Root::ShownDrawn.get(vm).as_table() else { return };
        for position in 1..=vm.len(list).min(vm.ram()) as i64 {
            let (own, whole) = made::blobs(vm, vm.item(list, position));
            if let Some(canvas) = CanvasMut::new(vm.blob_mut(whole.unwrap_or(own))) {
                *canvas.is_shown = 1;
            }
        }
    }

    pub fn as_shown<'a>(&'a self, made: MadeSprites<'a>) -> impl Made + 'a {
        AsShown { made, originals: &self.originals }
    }

    #[inline(always)]
    fn pixels_mut<'a>(&mut self, vm: &'a mut Vm, blob: Value) -> Result<&'a mut [Rgba]> {
        let canvas = CanvasMut::new(vm.blob_mut(blob)).ok_or_else(Error::corrupt)?;
        if std::mem::take(canvas.is_shown) != 0 {
            self.keep_original(vm, blob);
        }
        CanvasMut::new(vm.blob_mut(blob)).map(|canvas| canvas.pixels).ok_or_else(Error::corrupt)
    }

    #[cold]
    fn keep_original(&mut self, vm: &mut Vm, blob: Value) {
        let Some(canvas) = Canvas::new(vm.bytes(blob)).filter(|_| !Root::ShownDrawn.get(vm).is_nil()) else { return };
        self.originals.insert(canvas.id, vm.bytes(blob).to_vec());
        vm.charge(canvas.pixels.len() / prices::CANVAS_PIXELS_PER_STEP);
    }
}

/// The finished frame's made sprites, with its canvases as they were.
struct AsShown<'a> {
    made: MadeSprites<'a>,
    originals: &'a FxHashMap<u64, Vec<u8>>,
}

impl AsShown<'_> {
    fn original<'a>(&'a self, bytes: &'a [u8]) -> &'a [u8] {
        Canvas::new(bytes).and_then(|canvas| self.originals.get(&canvas.id)).map_or(bytes, Vec::as_slice)
    }
}

impl Made for AsShown<'_> {
    fn get(&self, number: u32) -> Option<&[u8]> {
        self.made.get(number).map(|bytes| self.original(bytes))
    }

    fn whole(&self, part: u32) -> Option<&[u8]> {
        self.made.whole(part).map(|bytes| self.original(bytes))
    }

    fn in_batch(&self, batch: u32, image: u32) -> u32 {
        self.made.in_batch(batch, image)
    }
}

impl Display {
    /// The pixels of the canvas in a blob, which are about to change.
    #[inline]
    pub fn canvas_mut<'a>(&mut self, vm: &'a mut Vm, blob: Value) -> Result<&'a mut [Rgba]> {
        self.canvases.pixels_mut(vm, blob)
    }

    /// Takes the records from `first` on, and the maps after the first `maps`, out of the frame and draws them on the
    /// canvas in a blob.
    pub fn paint(&mut self, vm: &mut Vm, rom: &Rom, blob: Value, [first, maps]: [usize; 2]) -> Result<()> {
        let size = Canvas::new(vm.bytes(blob)).ok_or_else(Error::corrupt)?.size;
        let records = self.take_back(first);
        let records = map_draws::take_back(vm, (rom, &self.made_maps), (records, first), maps, size)?;
        let backdrop = Root::Backdrop.get(vm).non_nil();
        let backdrop = backdrop.filter(|_| records.iter().any(|info| info.sprite == SpriteInfo::BACKDROP));
        if let Some(snapshot) = backdrop {
            vm.charge(prices::UNPACK_PIXEL * SCREEN_PIXELS as usize);
            self.snapshots.render(vm.bytes(snapshot), &rom.art, &self.invaders);
        }

        let mut painter = self.canvases.painter.take().unwrap_or_default();
        let made = MadeSprites::new(vm, Root::Drawn, &self.invaders);
        let frame = Frame { sprites: &records, palettes: &self.palettes, ..self.frame(rom, &made, backdrop.is_some()) };
        let canvas = Canvas::new(vm.bytes(blob)).ok_or_else(Error::corrupt)?;
        let patch = painter.paint(&frame, canvas).map_err(|_| too_much_drawing())?;
        vm.charge(
            prices::PAINT + 2 * patch.area() / prices::CANVAS_PIXELS_PER_STEP + prices::PATCH_SPRITE * patch.sprites,
        );
        vm.charge(prices::PATCH_RUN * patch.runs + prices::PATCH_SLOW_RUN * patch.slow_runs);
        patch.apply(self.canvases.pixels_mut(vm, blob)?);
        self.canvases.painter = Some(painter);
        Ok(())
    }

    /// For the end of a tick: if the finished frame's canvases have changed, its picture takes the place of its records.
    pub fn keep_shown_picture(&mut self, vm: &mut Vm, rom: &Rom) -> Result<()> {
        if self.canvases.originals.is_empty() {
            return Ok(());
        }
        let packed = self.pack(vm, rom);
        let picture = vm.blob(&packed)?;
        self.forget_heap();
        (self.shown.sprites, self.shown.layers) = (vec![SpriteInfo::backdrop()], PLAIN_LAYERS);
        Root::ShownBackdrop.set(vm, picture);
        Root::ShownDrawn.set(vm, Value::NIL);
        Root::ShownMaps.set(vm, Value::NIL);
        Ok(())
    }
}
