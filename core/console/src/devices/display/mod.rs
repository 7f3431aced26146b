//! The frame that is being drawn, and the last one that was finished.
//!
//! Only the finished one is shown. It keeps its own palettes, so that nothing of a frame in progress reaches a late
//! tick's picture.

mod canvases;
mod cells_in_view;
pub(crate) mod clip;
pub(crate) mod compositor;
pub(crate) mod edits;
pub(crate) mod fill;
pub(crate) mod made;
pub(crate) mod made_maps;
pub(crate) mod map_draws;
pub(crate) mod maps;
pub(crate) mod palette_pool;
pub(crate) mod screens;
mod settling;
pub(crate) mod shown;
mod snapshot;

use bytemuck::{Pod, Zeroable};
use everett_lua::{Result, Value, Vm};
use everett_video::{Frame, Group, LAYERS, Layer, Made, NOTHING_MADE, PLAIN_LAYERS, Palettes, Picture, SpriteInfo};

use self::canvases::Canvases;
use self::cells_in_view::CellsInView;
use self::fill::{SCREEN_PIXELS, overfills, too_many_prefixes, too_many_sprites, too_much_drawing};
use self::made::{Invaders, MadeSprites};
use self::made_maps::MadeMaps;
use self::map_draws::{Scene, Tiles};
use self::shown::Shown;
use self::snapshot::{SnapshotRenderer, write_recipe};
use crate::shared::flag::Flag;
use crate::shared::limits::{MAX_FILL_COST, PREFIXES_PER_SPRITE};
use crate::shared::prices;
use crate::shared::rom::Rom;
use crate::shared::roots::Root;

/// What a world's frame in progress has besides its records.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DrawState {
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
    /// Whether the picture has been paid for, so that only what that overdrew keeps the frame from finishing.
    is_paid: Flag,
    /// How many of the records are prefixes.
    prefixes: u32,
}

pub(crate) struct Display {
    /// Sprite-info.
    pub sprites: Vec<SpriteInfo>,
    /// The tiles of its maps, once those are sealed.
    tiles: Option<Tiles>,
    pub cells_in_view: CellsInView,
    pub draw_state: DrawState,
    /// The running world's cameras.
    pub layers: [Layer; LAYERS],
    pub shown: Shown,
    pub invaders: Invaders,
    pub made_maps: MadeMaps,
    /// Whether the frame in progress came from a state, whose account of its fill is not trusted.
    pub is_loaded: bool,
    palettes: Box<Palettes>,
    /// False only while the palettes equal the shown ones. It saves a copy, and changes nothing.
    palettes_may_differ: bool,
    sprite_capacity: usize,
    snapshots: SnapshotRenderer,
    canvases: Canvases,
}

impl Display {
    pub fn new(rom: &Rom) -> Display {
        Display {
            sprites: Vec::new(),
            tiles: None,
            cells_in_view: CellsInView::default(),
            draw_state: DrawState::zeroed(),
            shown: Shown::new(Vec::new(), rom.palettes.clone()),
            layers: PLAIN_LAYERS,
            invaders: Invaders::default(),
            made_maps: MadeMaps::default(),
            is_loaded: false,
            palettes: rom.palettes.clone(),
            palettes_may_differ: false,
            sprite_capacity: rom.sprite_capacity(),
            snapshots: SnapshotRenderer::default(),
            canvases: Canvases::default(),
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
        if color != self.draw_state.background {
            self.draw_state.background = color;
            self.draw_state.background_changed.set(true);
        }
    }

    /// Adds a record that covers at most so many pixels.
    #[inline(always)]
    pub fn add(&mut self, vm: &mut Vm, rom: &Rom, info: SpriteInfo, pixels: u32) -> Result<()> {
        self.check_room(1)?;
        self.sprites.push(info);
        self.pay_for(vm, rom, 1, pixels)
    }

    /// [`Display::add`] for each of some records.
    #[inline(always)]
    pub fn add_all(
        &mut self,
        vm: &mut Vm,
        rom: &Rom,
        records: impl ExactSizeIterator<Item = SpriteInfo>,
        pixels: u32,
    ) -> Result<()> {
        let count = records.len();
        self.check_room(count)?;
        self.sprites.extend(records);
        self.pay_for(vm, rom, count, pixels)
    }

    #[inline(always)]
    fn check_room(&self, count: usize) -> Result<()> {
        let has_room = self.sprites.len() + count <= self.sprite_capacity + self.prefixes();
        if has_room { Ok(()) } else { Err(too_many_sprites(self.sprite_capacity)) }
    }

    #[inline(always)]
    fn pay_for(&mut self, vm: &mut Vm, rom: &Rom, count: usize, pixels: u32) -> Result<()> {
        vm.charge(count * (prices::RECORD + pixels as usize / prices::BOX_PIXELS_PER_STEP));
        self.add_fill(vm, rom, count as u64 * u64::from(pixels))
    }

    /// [`Display::add`] for a draw that may have a `z` or a clip.
    #[inline(always)]
    pub fn add_in(&mut self, vm: &mut Vm, rom: &Rom, group: Group, info: SpriteInfo, pixels: u32) -> Result<()> {
        if group != Group::PLAIN {
            self.add_prefix(vm, group.prefix(1))?;
        }
        self.add(vm, rom, info, pixels)
    }

    /// Puts all that `draw` adds in one group.
    pub fn grouped(
        &mut self,
        vm: &mut Vm,
        group: Group,
        draw: impl FnOnce(&mut Display, &mut Vm) -> Result<()>,
    ) -> Result<()> {
        if group == Group::PLAIN {
            return draw(self, vm);
        }
        let place = self.sprites.len();
        self.add_prefix(vm, group.prefix(0))?;
        let drawn = draw(self, vm);
        self.sprites[place] =
            group.prefix(self.sprites[place..].iter().filter(|info| !info.is_prefix()).count() as u32);
        drawn
    }

    pub fn add_prefix(&mut self, vm: &mut Vm, prefix: SpriteInfo) -> Result<()> {
        if self.prefixes() >= self.prefix_capacity()
            || self.sprites.len() >= self.sprite_capacity + self.prefix_capacity()
        {
            return Err(too_many_prefixes(self.prefix_capacity()));
        }
        self.sprites.push(prefix);
        self.draw_state.prefixes += 1;
        vm.charge(prices::PREFIX);
        Ok(())
    }

    /// A crafted state may claim any number.
    #[inline(always)]
    fn prefixes(&self) -> usize {
        (self.draw_state.prefixes as usize).min(self.prefix_capacity())
    }

    #[inline(always)]
    fn prefix_capacity(&self) -> usize {
        self.sprite_capacity * PREFIXES_PER_SPRITE
    }

    /// [`Display::add`], unless the record comes near a limit. Returns its price.
    #[inline(always)]
    pub fn try_add(&mut self, info: SpriteInfo, pixels: u32) -> Option<u32> {
        let fill_bound = self.draw_state.fill_bound.wrapping_add(pixels.into());
        if self.sprites.len() >= self.sprite_capacity || fill_bound > MAX_FILL_COST {
            return None;
        }
        self.draw_state.fill_bound = fill_bound;
        self.sprites.push(info);
        Some(prices::RECORD as u32 + pixels / prices::BOX_PIXELS_PER_STEP as u32)
    }

    /// Takes the records from `first` on out of the frame.
    pub fn take_back(&mut self, first: usize) -> Vec<SpriteInfo> {
        self.forget_measure();
        let records = self.sprites.split_off(first.min(self.sprites.len()));
        let prefixes = records.iter().filter(|info| info.is_prefix()).count();
        self.draw_state.prefixes = self.draw_state.prefixes.saturating_sub(prefixes as u32);
        records
    }

    /// For when records have moved. The bound stands.
    fn forget_measure(&mut self) {
        (self.draw_state.measured, self.draw_state.measured_fill) = (0, 0);
    }

    /// Changes a byte of a record that exists.
    pub fn poke(&mut self, vm: &mut Vm, rom: &Rom, offset: usize, byte: u8) -> Result<()> {
        let record = offset / size_of::<SpriteInfo>();
        let fill = |display: &Display| display.fill_cost(rom, &display.sprites[record..=record]);
        let before = fill(self);
        bytemuck::cast_slice_mut(&mut self.sprites)[offset] = byte;
        let after = fill(self);
        if record < self.draw_state.measured as usize {
            self.draw_state.measured_fill = self.draw_state.measured_fill.saturating_sub(before).saturating_add(after);
        }
        self.draw_state.needs_measuring.set(true);
        let growth = after.saturating_sub(before).min(MAX_FILL_COST + 1) as u32;
        vm.charge(4 * prices::MEASURE_RECORD + growth as usize / prices::BOX_PIXELS_PER_STEP);
        self.add_fill(vm, rom, growth.into())
    }

    #[inline(always)]
    fn add_fill(&mut self, vm: &mut Vm, rom: &Rom, pixels: u64) -> Result<()> {
        self.draw_state.fill_bound = self.draw_state.fill_bound.wrapping_add(pixels);
        if self.draw_state.fill_bound > MAX_FILL_COST { self.measure_fill(vm, rom) } else { Ok(()) }
    }

    #[cold]
    fn measure_fill(&mut self, vm: &mut Vm, rom: &Rom) -> Result<()> {
        let unmeasured = self.sprites.get(self.draw_state.measured as usize..).unwrap_or_default();
        vm.charge(prices::MEASURE_RECORD * unmeasured.len());
        let fill = self.draw_state.measured_fill.saturating_add(self.fill_cost(rom, unmeasured));
        self.draw_state =
            DrawState { fill_bound: fill, measured_fill: fill, measured: self.sprites.len() as u32, ..self.draw_state };
        self.draw_state.needs_measuring.set(true);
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

    /// Finds the tiles of the maps of the frame in progress, whose processes have all had their turn.
    fn seal_maps(&mut self, vm: &mut Vm, rom: &Rom) -> Result<()> {
        let scene = Scene { rom, made_maps: &self.made_maps, sprites: &self.sprites, layers: &self.layers };
        if let Some(tiles) = map_draws::seal(vm, scene, &mut self.cells_in_view)? {
            self.tiles = Some(tiles);
        }
        Ok(())
    }

    /// Works out again what a state leaves out. It fails only for a crafted one.
    pub fn repeat_maps(&mut self, vm: &Vm, rom: &Rom) -> Result<()> {
        self.cells_in_view.forget();
        (self.tiles, self.shown.with_tiles) = (None, Vec::new().into());
        self.shown.with_tiles =
            map_draws::place(vm, Root::ShownMaps, self.shown_scene(rom))?.unwrap_or_default().into();
        self.tiles = map_draws::repeat(vm, self.scene(rom))?;
        Ok(())
    }

    fn scene<'a>(&'a self, rom: &'a Rom) -> Scene<'a> {
        Scene { rom, made_maps: &self.made_maps, sprites: &self.sprites, layers: &self.layers }
    }

    fn shown_scene<'a>(&'a self, rom: &'a Rom) -> Scene<'a> {
        Scene { sprites: &self.shown.sprites, layers: &self.shown.layers, ..self.scene(rom) }
    }

    /// The records of the frame in progress, which places the tiles of its maps if those are sealed.
    fn records(&self, vm: &Vm, rom: &Rom) -> &[SpriteInfo] {
        let place = || map_draws::place(vm, Root::Maps, self.scene(rom)).ok().flatten().unwrap_or_default();
        self.tiles.as_ref().map_or(&self.sprites, |tiles| tiles.placed.get_or_init(place))
    }

    fn record_count(&self) -> usize {
        self.sprites.len() + self.tiles.as_ref().map_or(0, |tiles| tiles.count)
    }

    /// Whether the finished frame is past the limit that drawing keeps to, as only a crafted state's can be.
    pub fn shows_too_much(&self, vm: &Vm, rom: &Rom) -> bool {
        overfills(&self.shown_frame(vm, rom, &MadeSprites::new(vm, Root::ShownDrawn, &self.invaders), true))
    }

    /// For when the heap that had the finished frame's maps and canvases is dropped.
    pub fn forget_heap(&mut self) {
        self.shown.with_tiles = Vec::new().into();
        self.cells_in_view.forget();
        self.canvases.originals.clear();
    }

    /// Empties sprite-info. The background stays.
    pub fn start_drawing(&mut self) {
        self.sprites.clear();
        self.tiles = None;
        self.draw_state = DrawState { background: self.draw_state.background, ..DrawState::zeroed() };
    }

    /// Shows what has been drawn and starts the next frame. With `repeat_if_blank`, a blank frame changes nothing.
    pub fn show(&mut self, vm: &mut Vm, repeat_if_blank: bool) {
        let is_blank = self.record_count() == 0 && !self.draw_state.background_changed.get();
        let (drawn, maps) = (Root::Drawn.take(vm), Root::Maps.take(vm));
        if !(is_blank && repeat_if_blank) {
            Root::ShownDrawn.set(vm, drawn);
            Root::ShownMaps.set(vm, maps);
            self.canvases.mark_shown(vm);
            self.shown.with_tiles = self.tiles.take().unwrap_or_default().placed;
            self.shown.layers = self.layers;
            std::mem::swap(&mut self.sprites, &mut self.shown.sprites);
            self.shown.background = self.draw_state.background;
            if std::mem::take(&mut self.palettes_may_differ) {
                *self.shown.palettes = *self.palettes;
            }
            Root::ShownBackdrop
                .set(vm, if self.draw_state.has_backdrop.get() { Root::Backdrop.get(vm) } else { Value::NIL });
            Root::Snapshot.set(vm, Value::NIL);
        }
        self.start_drawing();
    }

    /// The finished frame. Its backdrop is right only after [`Display::render_backdrop`].
    pub fn shown_frame<'a>(&'a self, vm: &Vm, rom: &'a Rom, made: &'a dyn Made, has_backdrop: bool) -> Frame<'a> {
        self.place_shown_tiles(vm, rom);
        self.frame(rom, made, has_backdrop)
    }

    fn place_shown_tiles(&self, vm: &Vm, rom: &Rom) {
        let place = || map_draws::place(vm, Root::ShownMaps, self.shown_scene(rom));
        self.shown.with_tiles.get_or_init(|| place().ok().flatten().unwrap_or_default());
    }

    /// The finished frame, perhaps without its tiles, for putting other records in.
    fn frame<'a>(&'a self, rom: &'a Rom, made: &'a dyn Made, has_backdrop: bool) -> Frame<'a> {
        Frame { backdrop: has_backdrop.then_some(&self.snapshots.picture), ..self.shown.frame(&rom.art, made) }
    }

    /// A snapshot of the finished frame. Worlds that start while the same frame is shown share one.
    pub fn snapshot(&mut self, vm: &mut Vm, rom: &Rom) -> Result<Value> {
        // A script has no picture.
        if Root::Snapshot.get(vm).is_nil() && rom.script.is_none() {
            vm.charge(prices::RECIPE);
            self.place_shown_tiles(vm, rom);
            let stands_alone = Root::ShownBackdrop.get(vm).is_nil() && Root::ShownDrawn.get(vm).is_nil();
            let recipe = if stands_alone { write_recipe(&self.shown) } else { None };
            let bytes = recipe.unwrap_or_else(|| self.pack(vm, rom));
            let snapshot = vm.blob(&bytes)?;
            Root::Snapshot.set(vm, snapshot);
        }
        Ok(Root::Snapshot.get(vm))
    }

    fn pack(&mut self, vm: &mut Vm, rom: &Rom) -> Vec<u8> {
        self.place_shown_tiles(vm, rom);
        vm.charge(prices::PACK_PIXEL * SCREEN_PIXELS as usize + prices::MEASURE_RECORD * self.shown.records().len());
        let has_backdrop = self.render_backdrop(vm, rom);
        let mut renderer = self.snapshots.renderer.take().unwrap_or_default();
        let mut picture = Picture::new();
        let made_sprites = self.canvases.as_shown(MadeSprites::new(vm, Root::ShownDrawn, &self.invaders));
        renderer.render(&self.frame(rom, &made_sprites, has_backdrop), &mut picture);
        self.snapshots.renderer = Some(renderer);
        picture.pack()
    }

    /// Makes the finished frame's backdrop ready to be shown, and says whether it has one.
    pub fn render_backdrop(&mut self, vm: &Vm, rom: &Rom) -> bool {
        let snapshot = Root::ShownBackdrop.get(vm).non_nil();
        snapshot.inspect(|&snapshot| self.snapshots.render(vm.bytes(snapshot), &rom.art, &self.invaders)).is_some()
    }
}
