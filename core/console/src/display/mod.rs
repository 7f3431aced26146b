//! The frame that is being drawn, and the last one that was finished.
//!
//! Only the finished one is shown. It keeps its own palettes, so that nothing of a frame in progress reaches a late
//! tick's picture.

mod compositor;
pub(crate) mod edits;
pub(crate) mod made;
pub(crate) mod maps;
mod screens;
mod snapshot;

use bytemuck::{Pod, Zeroable};
use everett_lua::{Error, Result, Value, Vm};
use everett_video::{
    Art, Frame, HEIGHT, LAYERS, Layer, MAX_EXPANSION, Made, NOTHING_MADE, PLAIN_LAYERS, Palettes, SpriteInfo, WIDTH,
};

pub(crate) use compositor::Compositor;
use made::{Invaders, Things};
pub use screens::MessageScreen;
pub(crate) use screens::Overlay;

use crate::hardware::{Flag, Root};
use crate::limits::MAX_FILL_COST;
use crate::rom::Rom;

const SCREEN_PIXELS: u32 = (WIDTH * HEIGHT) as u32;

/// The price of a record, besides its pixels.
const DRAW_STEPS: usize = 4;
/// The pixels of a record's bounds that one step pays for.
const PIXELS_PER_STEP: usize = 128;
/// The price of finding a record's exact bounds.
const MEASURE_STEPS: usize = 15;

/// No fewer than the pixels that a renderer visits for something of this size.
#[inline]
pub(crate) fn cover(width: f32, height: f32) -> u32 {
    const ROUNDING: f32 = 4.0;
    // Fill is counted in runs of 16 pixels.
    let pixels = (width + (ROUNDING + 15.0)) * (height + ROUNDING);
    if pixels < SCREEN_PIXELS as f32 { pixels as i32 as u32 } else { SCREEN_PIXELS }
}

/// What a record [covers](cover) at most, at any angle, if its image has this diagonal.
#[inline]
pub(crate) fn cover_turned(info: &SpriteInfo, diagonal: f32) -> u32 {
    let span = diagonal * info.scale_x.abs().max(info.scale_y.abs());
    cover(span, span)
}

/// Cameras as they are kept in Lua RAM, where those of most carts take no room.
pub(crate) fn pack_layers(layers: &[Layer; LAYERS]) -> &[u8] {
    if *layers == PLAIN_LAYERS { &[] } else { bytemuck::bytes_of(layers) }
}

pub(crate) fn unpack_layers(bytes: &[u8]) -> [Layer; LAYERS] {
    bytemuck::try_pod_read_unaligned(bytes).unwrap_or(PLAIN_LAYERS)
}

/// What a world's frame in progress has besides its records.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Canvas {
    /// No less than the fill cost of the records. It is cheap to keep; the exact cost is found only if it gets high.
    fill_bound: u64,
    /// The exact fill cost of the first `measured` records.
    measured_fill: u64,
    measured: u32,
    pub background: u32,
    background_changed: Flag,
    pub has_backdrop: Flag,
    /// Whether the bound may leave something out, so that the finished frame must be measured whole.
    pub needs_measuring: Flag,
    unused: [u8; 5],
}

/// A finished frame. Its backdrop is in [`Root::ShownBackdrop`], and its made things in [`Root::ShownDrawn`].
pub(crate) struct Shown {
    pub background: u32,
    pub sprites: Vec<SpriteInfo>,
    pub palettes: Box<Palettes>,
    pub layers: [Layer; LAYERS],
}

impl Shown {
    fn frame<'a>(&'a self, art: &'a Art, made: &'a dyn Made) -> Frame<'a> {
        let Shown { background, ref sprites, ref palettes, ref layers } = *self;
        Frame { background, sprites, palettes, art, backdrop: None, layers, made }
    }
}

pub(crate) struct Display {
    /// Sprite-info.
    pub sprites: Vec<SpriteInfo>,
    pub canvas: Canvas,
    /// The running world's cameras.
    pub layers: [Layer; LAYERS],
    pub shown: Shown,
    pub invaders: Invaders,
    /// Whether the frame in progress came from a state, whose account of its fill is not trusted.
    pub is_loaded: bool,
    palettes: Box<Palettes>,
    /// False only while the palettes equal the shown ones. It saves a copy, and changes nothing.
    palettes_may_differ: bool,
    sprite_capacity: usize,
    darkroom: snapshot::Darkroom,
}

impl Display {
    pub fn new(rom: &Rom) -> Display {
        Display {
            sprites: Vec::new(),
            canvas: Canvas::zeroed(),
            shown: Shown { background: 0, sprites: Vec::new(), palettes: rom.palettes.clone(), layers: PLAIN_LAYERS },
            layers: PLAIN_LAYERS,
            invaders: Invaders::default(),
            is_loaded: false,
            palettes: rom.palettes.clone(),
            palettes_may_differ: false,
            sprite_capacity: rom.sprite_capacity(),
            darkroom: snapshot::Darkroom::default(),
        }
    }

    pub fn palettes(&self) -> &Palettes {
        &self.palettes
    }

    pub fn palettes_mut(&mut self) -> &mut Palettes {
        self.palettes_may_differ = true;
        &mut self.palettes
    }

    pub fn set_background(&mut self, color: u32) {
        if color != self.canvas.background {
            self.canvas.background = color;
            self.canvas.background_changed.set(true);
        }
    }

    /// Adds a record that covers at most so many pixels.
    #[inline(always)]
    pub fn add(&mut self, vm: &mut Vm, rom: &Rom, info: SpriteInfo, pixels: u32) -> Result<()> {
        if self.sprites.len() >= self.sprite_capacity {
            return Err(too_many_sprites(self.sprite_capacity));
        }
        self.sprites.push(info);
        vm.charge(DRAW_STEPS + pixels as usize / PIXELS_PER_STEP);
        self.add_fill(vm, rom, pixels)
    }

    /// [`Display::add`], unless the record comes near a limit. Returns its price.
    #[inline(always)]
    pub fn try_add(&mut self, info: SpriteInfo, pixels: u32) -> Option<u32> {
        let fill_bound = self.canvas.fill_bound.wrapping_add(pixels.into());
        if self.sprites.len() >= self.sprite_capacity || fill_bound > MAX_FILL_COST {
            return None;
        }
        self.canvas.fill_bound = fill_bound;
        self.sprites.push(info);
        Some(DRAW_STEPS as u32 + pixels / PIXELS_PER_STEP as u32)
    }

    /// Takes the records from `first` on out of the frame.
    pub fn take_back(&mut self, first: usize) -> Vec<SpriteInfo> {
        self.forget_measure();
        self.sprites.split_off(first.min(self.sprites.len()))
    }

    /// For when records have moved. The bound stands.
    fn forget_measure(&mut self) {
        (self.canvas.measured, self.canvas.measured_fill) = (0, 0);
    }

    /// Changes a byte of a record that exists.
    pub fn poke(&mut self, vm: &mut Vm, rom: &Rom, offset: usize, byte: u8) -> Result<()> {
        let record = offset / size_of::<SpriteInfo>();
        let fill = |display: &Display| display.fill_cost(rom, &display.sprites[record..=record]);
        let before = fill(self);
        bytemuck::cast_slice_mut(&mut self.sprites)[offset] = byte;
        let after = fill(self);
        if record < self.canvas.measured as usize {
            self.canvas.measured_fill = self.canvas.measured_fill.saturating_sub(before).saturating_add(after);
        }
        self.canvas.needs_measuring.set(true);
        let growth = after.saturating_sub(before).min(MAX_FILL_COST + 1) as u32;
        vm.charge(2 * MEASURE_STEPS + growth as usize / PIXELS_PER_STEP);
        self.add_fill(vm, rom, growth)
    }

    #[inline(always)]
    fn add_fill(&mut self, vm: &mut Vm, rom: &Rom, pixels: u32) -> Result<()> {
        self.canvas.fill_bound = self.canvas.fill_bound.wrapping_add(pixels.into());
        if self.canvas.fill_bound > MAX_FILL_COST { self.measure_fill(vm, rom) } else { Ok(()) }
    }

    #[cold]
    fn measure_fill(&mut self, vm: &mut Vm, rom: &Rom) -> Result<()> {
        let unmeasured = self.sprites.get(self.canvas.measured as usize..).unwrap_or_default();
        vm.charge(MEASURE_STEPS * unmeasured.len());
        let fill = self.canvas.measured_fill.saturating_add(self.fill_cost(rom, unmeasured));
        self.canvas =
            Canvas { fill_bound: fill, measured_fill: fill, measured: self.sprites.len() as u32, ..self.canvas };
        self.canvas.needs_measuring.set(true);
        if fill > MAX_FILL_COST { Err(too_much_drawing()) } else { Ok(()) }
    }

    /// The fill cost of those records that need no expanding, which is quick to find.
    fn fill_cost(&self, rom: &Rom, sprites: &[SpriteInfo]) -> u64 {
        let is_simple = |info: &&SpriteInfo| {
            (info.sprite == SpriteInfo::BACKDROP || rom.art.get(info.sprite).is_some())
                && self.layers[usize::from(info.layer) % LAYERS] == Layer::PLAIN
        };
        let sprites: Vec<SpriteInfo> = sprites.iter().filter(is_simple).copied().collect();
        Frame { sprites: &sprites, layers: &PLAIN_LAYERS, ..self.frame(rom, NOTHING_MADE, true) }.fill_cost()
    }

    /// Fails if the frame in progress, as its cameras now see it, is too much for a renderer.
    pub fn check_fill(&mut self, vm: &mut Vm, rom: &Rom) -> Result<()> {
        let things = Things::new(vm, Root::Drawn, &self.invaders);
        let is_unbounded =
            self.canvas.needs_measuring.get() || things.has_batch() || !self.layers.iter().all(Layer::only_scrolls);
        let frame = Frame { sprites: &self.sprites, layers: &self.layers, ..self.frame(rom, &things, true) };
        if is_unbounded && frame.fills_more_than(MAX_FILL_COST) || self.is_loaded && overfills(&frame) {
            return Err(too_much_drawing());
        }
        self.is_loaded = false;
        vm.charge(if is_unbounded { MEASURE_STEPS * self.sprites.len() } else { 0 });
        Ok(())
    }

    /// Whether the finished frame is past the limit that drawing keeps to, as only a crafted state's can be.
    pub fn shows_too_much(&self, vm: &Vm, rom: &Rom) -> bool {
        overfills(&self.frame(rom, &Things::new(vm, Root::ShownDrawn, &self.invaders), true))
    }

    /// Empties sprite-info. The background stays.
    pub fn start_drawing(&mut self) {
        self.sprites.clear();
        self.canvas = Canvas { background: self.canvas.background, ..Canvas::zeroed() };
    }

    /// Shows what has been drawn and starts the next frame. With `repeat_if_blank`, a blank frame changes nothing.
    pub fn show(&mut self, vm: &mut Vm, repeat_if_blank: bool) {
        let is_blank = self.sprites.is_empty() && !self.canvas.background_changed.get();
        let drawn = Root::Drawn.take(vm);
        if !(is_blank && repeat_if_blank) {
            Root::ShownDrawn.set(vm, drawn);
            self.shown.layers = self.layers;
            std::mem::swap(&mut self.sprites, &mut self.shown.sprites);
            self.shown.background = self.canvas.background;
            if std::mem::take(&mut self.palettes_may_differ) {
                *self.shown.palettes = *self.palettes;
            }
            Root::ShownBackdrop
                .set(vm, if self.canvas.has_backdrop.get() { Root::Backdrop.get(vm) } else { Value::NIL });
            Root::Snapshot.set(vm, Value::NIL);
        }
        self.start_drawing();
    }

    /// The finished frame. Its backdrop is right only after [`Display::develop_backdrop`].
    pub fn frame<'a>(&'a self, rom: &'a Rom, made: &'a dyn Made, has_backdrop: bool) -> Frame<'a> {
        Frame { backdrop: has_backdrop.then_some(&self.darkroom.picture), ..self.shown.frame(&rom.art, made) }
    }
}

/// Whether a frame of any origin is past the limit on fill.
fn overfills(frame: &Frame) -> bool {
    // The exact cost would take longer than the rest of loading a state.
    let bound = |info: &SpriteInfo| match frame.art.get(info.sprite) {
        Some(image) => cover_turned(info, (image.width() + image.height()) as f32).into(),
        None => MAX_FILL_COST + 1,
    };
    let is_bounded = frame.layers.iter().all(Layer::only_scrolls);
    !(is_bounded && frame.sprites.iter().map(bound).sum::<u64>() <= MAX_FILL_COST)
        && frame.fills_more_than(MAX_FILL_COST)
}

#[cold]
fn too_much_drawing() -> Error {
    let screens = MAX_FILL_COST / u64::from(SCREEN_PIXELS);
    Error::fatal(format!(
        "too much drawing: one frame may cover the screen {screens} times over, \
         and its batches, shapes and cameras may make {MAX_EXPANSION} pieces"
    ))
}

#[cold]
fn too_many_sprites(capacity: usize) -> Error {
    Error::fatal(format!("too many sprites: a frame holds {capacity}, and more with a larger `ram` in cart.toml"))
}
