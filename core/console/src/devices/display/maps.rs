//! Turns a frame's maps into records.
//!
//! Which tiles can be seen depends on the layer's camera, which any process may move until the frame ends. So `gfx.map`
//! leaves only a [`MapDraw`] in Lua RAM, and the tiles are put in its place once every process has had its turn.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use everett_cart::limits::MAX_CELL_DISTANCE;
use everett_cart::map::{CHUNK_SIDE, Cell, Content, Grid, Layer, Map, Object, Picture, Placement, Shape};
use everett_lua::{Error, Result, Value, Vm};
use everett_video::{Area, HEIGHT, LAYERS, SpriteInfo, WIDTH};

use super::Display;
use super::edits::{Aspect, Cells};
use super::fill::{cover, too_many_sprites};
use crate::shared::limits::MAX_MAP_CELLS;
use crate::shared::rom::Rom;
use crate::shared::roots::Root;

/// The price of finding what a camera sees, which on a floor is worked out row by row.
const VIEW_STEPS: usize = 2_000;
/// The price of looking at a layer, a cell or an object.
const LOOK_STEPS: usize = 6;
/// The price of a tile's record.
const TILE_STEPS: usize = 30;

/// A call of `gfx.map`. In its blob, the numbers of the map's layers to draw follow it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MapDraw {
    /// Has the colours and the layer to draw with.
    pub style: SpriteInfo,
    pub position: [f64; 2],
    pub milliseconds: u64,
    pub map: u32,
    /// How many of the frame's records come before it.
    pub place: u32,
}

impl MapDraw {
    pub fn add(&self, vm: &mut Vm, layers: &[u32]) -> Result<()> {
        let blob = vm.blob(&[bytemuck::bytes_of(self), bytemuck::cast_slice(layers)].concat())?;
        let list = Root::Maps.table(vm)?;
        vm.append(list, blob)
    }
}

/// How many of this frame's maps are not records yet.
pub(crate) fn waiting(vm: &Vm) -> usize {
    Root::Maps.get(vm).as_table().map_or(0, |list| vm.len(list))
}

/// The columns and the rows of a grid that lie in its map.
pub(crate) fn extent(map: &Map, grid: &Grid) -> [Range<i32>; 2] {
    [0, 1].map(|axis| {
        let (start, size, far) =
            (i64::from(map.bounds[axis]), i64::from(grid.cell_size[axis]), i64::from(MAX_CELL_DISTANCE));
        let cell = |pixel: i64| pixel.div_euclid(size).clamp(-far, far) as i32;
        cell(start)..cell(start + i64::from(map.bounds[axis + 2]) + size - 1)
    })
}

/// Puts maps' records among the frame's while steps last, and says whether all are in.
pub(crate) fn place_maps(display: &mut Display, vm: &mut Vm, rom: &Rom) -> Result<bool> {
    // From the last, so that the places of the others stay as they were.
    while let (Some(list), last @ 1..) = (Root::Maps.get(vm).as_table(), waiting(vm)) {
        if vm.steps() <= 0 {
            return Ok(false);
        }
        let blob = vm.bytes(vm.item(list, last as i64));
        let (draw, layers) = blob.split_at_checked(size_of::<MapDraw>()).ok_or_else(Error::corrupt)?;
        let (draw, layers) = (bytemuck::pod_read_unaligned(draw), bytemuck::pod_collect_to_vec(layers));
        vm.set(list, Value::count(last), Value::NIL)?;
        place_map(display, vm, rom, draw, &layers)?;
    }
    Ok(true)
}

fn place_map(display: &mut Display, vm: &mut Vm, rom: &Rom, draw: MapDraw, layers: &[u32]) -> Result<()> {
    vm.charge(VIEW_STEPS);
    let (map, camera) = (rom.maps.get(draw.map), display.layers[usize::from(draw.style.layer) % LAYERS]);
    let (map, Some(seen)) = (map.ok_or_else(Error::corrupt)?, camera.visible()) else { return Ok(()) };
    let room = display.sprite_capacity.saturating_sub(display.sprites.len());
    let mut painter = Painter { vm, rom, map, draw, seen, wrap: camera.wrap(), records: Vec::new(), room, looked: 0 };
    for &number in layers {
        painter.paint(number as usize, camera.scroll())?;
    }
    let Painter { records, looked, .. } = painter;

    let (place, moved) = (display.sprites.len().min(draw.place as usize), records.len() + display.sprites.len());
    vm.charge(LOOK_STEPS * looked + TILE_STEPS * records.len() + moved - place);
    for record in &records {
        let span = span(rom, record);
        display.add(vm, rom, *record, cover(span, span))?;
    }
    display.sprites[place..].rotate_right(records.len());
    display.forget_measure();
    Ok(())
}

/// No less than a record's width or height, at any angle.
fn span(rom: &Rom, record: &SpriteInfo) -> f32 {
    let [width, height] = rom.art.get(record.sprite).map_or([0; 2], |image| [image.width(), image.height()]);
    let [width, height] = [width as f32 * record.scale_x, height as f32 * record.scale_y];
    (width * width + height * height).sqrt()
}

/// Makes the records of one [`MapDraw`].
struct Painter<'a> {
    vm: &'a Vm,
    rom: &'a Rom,
    map: &'a Map,
    draw: MapDraw,
    /// What the camera sees of its plane, and how often that repeats.
    seen: Area,
    wrap: [u32; 2],
    records: Vec<SpriteInfo>,
    /// How many records the frame can still take.
    room: usize,
    looked: usize,
}

/// A layer of the map, and where its origin is on the camera's plane.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    layer: &'a Layer,
    origin: [i64; 2],
}

impl Painter<'_> {
    fn paint(&mut self, number: usize, scroll: [f64; 2]) -> Result<()> {
        self.look(1)?;
        let layer = self.map.layers.get(number).ok_or_else(Error::corrupt)?;
        // Parallax goes by where the map is on the screen, whether it has moved or the camera has.
        let scroll = scroll.map(|scroll| (scroll + 0.5).floor());
        let on_screen = [0, 1].map(|axis| self.draw.position[axis] - scroll[axis]);
        let origin = self.map.layer_origin(layer, on_screen, [WIDTH as u32, HEIGHT as u32]);
        let sheet = Sheet { layer, origin: [0, 1].map(|axis| i64::from(origin[axis]) + scroll[axis] as i64) };
        match &layer.content {
            Content::Group => Ok(()),
            Content::Grid(grid) => self.paint_grid(sheet, number, grid),
            Content::Objects(objects) => self.paint_objects(sheet, objects),
            Content::Picture(picture) => self.paint_picture(sheet, *picture),
        }
    }

    /// Along one axis, the pixels of a layer that are seen, but for repeats.
    fn seen(&self, sheet: Sheet, axis: usize) -> Range<i64> {
        let Area { left, top, right, bottom } = self.seen;
        [left, top][axis] - sheet.origin[axis]..[right, bottom][axis] - sheet.origin[axis]
    }

    /// Along one axis, whether something that covers these pixels of a layer can be seen.
    fn shows(&self, sheet: Sheet, axis: usize, Range { start, end }: Range<i64>) -> bool {
        let seen = self.seen(sheet, axis);
        // Its first repeat that ends after what is seen starts.
        let shift = (seen.start - end).checked_div_euclid(self.wrap[axis].into()).map_or(0, |repeats| repeats + 1);
        let shift = shift * i64::from(self.wrap[axis]);
        start + shift < seen.end && end + shift > seen.start
    }

    /// The columns or the rows whose tiles can be seen, in the order in which they are drawn.
    fn lines(&mut self, sheet: Sheet, grid: &Grid, axis: usize) -> Result<Vec<i32>> {
        let (size, all) = (i64::from(grid.cell_size[axis]), extent(self.map, grid)[axis].clone());
        let [before, after] = [axis, axis + 2].map(|side| i64::from(grid.overhang[side]));
        let (seen, period) = (self.seen(sheet, axis), i64::from(self.wrap[axis]));
        let (start, end) = (seen.start - after, seen.end + before);
        let within = |shift: i64| {
            let line = |pixel: i64| pixel.div_euclid(size).min(all.end.into()).max(all.start.into()) as i32;
            line(start + shift)..line(end + shift + size - 1)
        };
        let mut lines: Vec<i32> = if period == 0 {
            within(0).collect()
        } else if end - start + size > period {
            all.clone().collect()
        } else {
            let repeats = |pixel: i64| pixel.div_euclid(period);
            let repeats = repeats(i64::from(all.start) * size - end)..=repeats(i64::from(all.end) * size - start);
            repeats.flat_map(|repeat| within(repeat * period)).collect()
        };
        if [self.map.right_to_left, self.map.bottom_up][axis] {
            lines.reverse();
        }
        self.look(lines.len()).map(|()| lines)
    }

    fn paint_grid(&mut self, sheet: Sheet, number: usize, grid: &Grid) -> Result<()> {
        let (columns, rows) = (self.lines(sheet, grid, 0)?, self.lines(sheet, grid, 1)?);
        self.look(columns.len().max(1).saturating_mul(rows.len().max(1)).saturating_mul(grid.planes.len()))?;
        let cells = Cells::new(self.vm, self.draw.map, number, grid, Aspect::Tiles);
        let chunk_of = |line: i32| line.div_euclid(CHUNK_SIDE);
        for (depth, plane) in grid.planes.iter().enumerate() {
            for &row in &rows {
                for run in columns.chunk_by(|&left, &right| chunk_of(left) == chunk_of(right)) {
                    let chunk = plane.chunks.get(&[row, run[0]].map(chunk_of));
                    for &column in run {
                        let index = row.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + column.rem_euclid(CHUNK_SIDE);
                        let cell = match cells.edit(self.vm, [column, row]) {
                            Some(edit) => Some(edit).filter(|_| depth == 0),
                            None => chunk.map(|chunk| chunk[index as usize]),
                        };
                        self.paint_cell(sheet, grid, [column, row], Cell(cell.unwrap_or(0)))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn paint_cell(&mut self, sheet: Sheet, grid: &Grid, place: [i32; 2], cell: Cell) -> Result<()> {
        self.look_at_frames(cell)?;
        let placement = self.rom.scenery.place_cell(grid, place, cell, self.draw.milliseconds);
        placement.map_or(Ok(()), |placement| self.put(sheet, placement))
    }

    fn paint_objects(&mut self, sheet: Sheet, objects: &[Object]) -> Result<()> {
        self.look(objects.len())?;
        for object in objects.iter().filter(|object| object.visible) {
            let Shape::Tile(cell, _) = object.shape else { continue };
            self.look_at_frames(cell)?;
            // It turns about its corner, and so stays within this of it.
            let reach = object.size[0].abs() + object.size[1].abs() + 1.0;
            let pixels = |axis: usize| [-reach, reach].map(|by| i64::from((object.position[axis] + by) as i32));
            if [0, 1].iter().all(|&axis| self.shows(sheet, axis, pixels(axis)[0]..pixels(axis)[1]))
                && let Some(placement) = self.rom.scenery.place_object(object, self.draw.milliseconds)
            {
                self.put(sheet, placement)?;
            }
        }
        Ok(())
    }

    fn paint_picture(&mut self, sheet: Sheet, picture: Picture) -> Result<()> {
        // Where the plane repeats, one repeat's worth of copies fills it.
        let pixels =
            [0, 1].map(|axis| if self.wrap[axis] == 0 { self.seen(sheet, axis) } else { 0..self.wrap[axis].into() });
        let origin = pixels.clone().map(|pixels| (-pixels.start).clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        let size = pixels.map(|pixels| (pixels.end - pixels.start) as u32);
        // Each row of copies is looked at, even if none of its columns is seen.
        self.look(if picture.repeat[1] { (size[1] / u32::from(picture.size[1])) as usize } else { 0 })?;
        self.rom.scenery.place_picture(picture, origin, size).try_for_each(|placement| self.put(sheet, placement))
    }

    fn put(&mut self, Sheet { layer, origin }: Sheet, placement: Placement) -> Result<()> {
        if self.records.len() == self.room {
            return Err(too_many_sprites(self.rom.sprite_capacity()));
        }
        let (style, [x, y]) = (self.draw.style, [0, 1].map(|axis| origin[axis] as f64 + placement.center[axis]));
        let record = SpriteInfo::new(self.rom.first_unnamed_image + placement.image, x, y)
            .with_scale(placement.scale[0], placement.scale[1])
            .with_angle(placement.angle)
            .with_alpha(f64::from(style.alpha) / 255.0 * layer.opacity * placement.opacity);
        let tint = [0, 1, 2].map(|c| ((u16::from(style.tint[c]) * u16::from(layer.tint[c]) + 127) / 255) as u8);
        self.records.push(SpriteInfo { tint, flash: style.flash, layer: style.layer, ..record });
        Ok(())
    }

    fn look_at_frames(&mut self, cell: Cell) -> Result<()> {
        self.look(cell.tile().and_then(|tile| self.rom.scenery.tiles.get(tile)).map_or(0, |tile| tile.animation.len()))
    }

    fn look(&mut self, count: usize) -> Result<()> {
        self.looked = self.looked.saturating_add(count);
        if self.looked > MAX_MAP_CELLS {
            return Err(Error::fatal(format!("too much of a map is in view: gfx.map looks at {MAX_MAP_CELLS} cells")));
        }
        Ok(())
    }
}
