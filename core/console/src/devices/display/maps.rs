//! Turns one call of `gfx.map` into the records of the tiles that a camera sees.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use everett_cart::Cart;
use everett_cart::limits::MAX_CELL_DISTANCE;
use everett_cart::map::{
    Cell, Content, Grid, Lattice, Layer, Map, Object, Orientation, Picture, Placement, Shape, Tile,
};
use everett_lua::{Error, Result, Vm};
use everett_video::{Area, FillBound, HEIGHT, SpriteInfo, WIDTH};

use super::cells_in_view::{CellsInView, Finder, Found, Source, Window};
use super::edits::{Aspect, Cells, MapId};
use crate::shared::limits::{MAX_MAP_CELLS, MAX_VISIBLE_TILES};
use crate::shared::rom::Rom;

/// A call of `gfx.map`. In its blob, the numbers of the map's layers to draw follow it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MapDraw {
    /// Has the colours and the layer to draw with.
    pub style: SpriteInfo,
    pub position: [f64; 2],
    pub milliseconds: u64,
    /// Its number, if it is one of the cart's.
    pub map: u32,
    /// How many of the frame's records come before it.
    pub place: u32,
}

/// A map, with its tiles and the sprite number of their first image.
#[derive(Clone, Copy)]
pub(crate) struct MapSource<'a> {
    pub map: &'a Map,
    pub scenery: &'a Cart,
    pub first_image: u32,
}

impl<'a> MapSource<'a> {
    pub fn in_cart(rom: &'a Rom, map: &'a Map) -> MapSource<'a> {
        MapSource { map, scenery: &rom.scenery, first_image: rom.first_unnamed_image }
    }
}

/// Where the changes that a game has made to a map's cells come from.
pub(super) enum Edits<'a> {
    /// The map as it is now. Each edit that is met is noted, with the number of cells that were looked up before it.
    Live(&'a Vm, MapId, &'a mut Vec<[u32; 2]>),
    /// What was noted when the same call was painted through the same camera.
    Noted(&'a [[u32; 2]]),
}

/// A frame's records so far, and what its maps have taken of their limits.
pub(super) struct Painted<'a> {
    /// With none, tiles are only counted.
    pub records: Option<&'a mut Vec<SpriteInfo>>,
    pub tiles: usize,
    pub looked: usize,
    /// On the tiles, if their cameras give one.
    pub fill: Option<FillBound>,
}

/// What a camera or a canvas shows of a plane, how often that repeats, and how far it has scrolled.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    seen: Area,
    camera: everett_video::Layer,
}

impl Viewport {
    pub fn of_camera(camera: &everett_video::Layer) -> Option<Viewport> {
        Some(Viewport { seen: camera.visible()?, camera: *camera })
    }

    pub fn of_canvas([width, height]: [u32; 2]) -> Viewport {
        Viewport {
            seen: Area { left: 0, top: 0, right: width.into(), bottom: height.into() },
            camera: everett_video::Layer::PLAIN,
        }
    }
}

/// Adds the tiles of these layers of the map.
pub(super) fn paint(
    MapSource { map, scenery, first_image }: MapSource,
    (draw, layers): (MapDraw, &[u32]),
    viewport: Option<Viewport>,
    (edits, mut in_view): (Edits, Option<&mut CellsInView>),
    out: &mut Painted,
) -> Result<()> {
    let Some(Viewport { seen, camera }) = viewport else { return Ok(()) };
    let wrap = camera.wrap();
    let mut painter = Painter { edits, lookups: 0, map, scenery, first_image, draw, seen, wrap, longest: 0, out };
    for &number in layers {
        let before = painter.out.tiles;
        painter.paint(number as usize, camera.scroll(), in_view.as_deref_mut())?;
        let fill = FillBound::of_boxes(&camera, [std::mem::take(&mut painter.longest); 2], painter.out.tiles - before);
        painter.out.fill = painter.out.fill.zip(fill).map(|(earlier, fill)| earlier + fill);
    }
    Ok(())
}

/// The columns and the rows of a grid that lie in its map.
pub(crate) fn extent(map: &Map, grid: &Grid) -> [Range<i32>; 2] {
    if let Some(cells) = map.cells {
        return ranges(cells);
    }
    [0, 1].map(|axis| {
        let (start, size, far) =
            (i64::from(map.bounds[axis]), i64::from(grid.cell_size[axis]), i64::from(MAX_CELL_DISTANCE));
        let cell = |pixel: i64| pixel.div_euclid(size).clamp(-far, far) as i32;
        cell(start)..cell(start + i64::from(map.bounds[axis + 2]) + size - 1)
    })
}

fn ranges([column, row, columns, rows]: [i32; 4]) -> [Range<i32>; 2] {
    [column..column + columns, row..row + rows]
}

/// The side of a square that holds a cell's tile. Only a hexagonal map turns one by less than a quarter.
fn side_of(Tile { size, .. }: &Tile, lattice: &Lattice) -> u32 {
    match lattice.orientation {
        Orientation::Hexagonal(..) => turned_side(size.map(f64::from)),
        _ => size[0].max(size[1]).into(),
    }
}

/// The side of a square that holds a sprite of this size at any angle.
fn turned_side([width, height]: [f64; 2]) -> u32 {
    const ROUNDING: f64 = 6.0;
    (width.abs() + height.abs() + ROUNDING) as u32
}

/// Makes the records of one [`MapDraw`].
struct Painter<'a, 'e, 'o> {
    edits: Edits<'e>,
    lookups: u32,
    map: &'a Map,
    scenery: &'a Cart,
    first_image: u32,
    draw: MapDraw,
    /// What the camera sees of its plane, and how often that repeats.
    seen: Area,
    wrap: [u32; 2],
    /// No less than the sides of the box round each of this layer's tiles so far.
    longest: u32,
    out: &'a mut Painted<'o>,
}

/// A layer of the map, and where its origin is on the camera's plane.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    layer: &'a Layer,
    origin: [i64; 2],
}

impl<'e> Painter<'_, 'e, '_> {
    fn paint(&mut self, number: usize, scroll: [f64; 2], in_view: Option<&mut CellsInView>) -> Result<()> {
        self.look(1)?;
        let layer = self.map.layers.get(number).ok_or_else(Error::corrupt)?;
        // Parallax goes by where the map is on the screen, whether it has moved or the camera has.
        let scroll = scroll.map(|scroll| (scroll + 0.5).floor());
        let on_screen = [0, 1].map(|axis| self.draw.position[axis] - scroll[axis]);
        let origin = self.map.layer_origin(layer, on_screen, [WIDTH as u32, HEIGHT as u32]);
        let sheet = Sheet { layer, origin: [0, 1].map(|axis| i64::from(origin[axis]) + scroll[axis] as i64) };
        match &layer.content {
            Content::Group => Ok(()),
            Content::Grid(grid) => self.paint_grid(sheet, number, grid, in_view),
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

    /// The lattice's columns or rows, out of `all`, whose tiles can be seen, in the order in which they are drawn.
    fn lines(
        &mut self,
        sheet: Sheet,
        grid: &Grid,
        lattice: &Lattice,
        axis: usize,
        all: Range<i32>,
    ) -> Result<Vec<i32>> {
        // In half pixels, as the lattice is.
        let [before, after] = [axis, axis + 2].map(|side| 2 * i64::from(grid.overhang[side]));
        let (size, seen, period) = (lattice.pitch[axis], self.seen(sheet, axis), 2 * i64::from(self.wrap[axis]));
        let start = 2 * seen.start - lattice.origin[axis] - after - (2 * lattice.size[axis] - size);
        let end = 2 * seen.end - lattice.origin[axis] + before;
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

    fn paint_grid(&mut self, sheet: Sheet, layer: usize, grid: &Grid, in_view: Option<&mut CellsInView>) -> Result<()> {
        let lattice = &self.map.orientation.lattice(grid.cell_size);
        let drawn = grid.order.as_ref().map_or_else(|| extent(self.map, grid), |order| ranges(order.cells));
        let [across, down] = lattice.points(drawn.clone());
        let (columns, rows) =
            (self.lines(sheet, grid, lattice, 0, across)?, self.lines(sheet, grid, lattice, 1, down)?);
        self.look(columns.len().max(1).saturating_mul(rows.len().max(1)).saturating_mul(grid.planes.len()))?;

        let (window, before) = (Window { map: self.draw.map, layer, columns, rows }, self.lookups);
        let mut find = |window: &Window| {
            let mut finder = Finder { found: Found::default(), source: self.source(layer, grid), before };
            finder.find(grid, lattice, &drawn, window);
            if let (Edits::Noted(noted), Source::Noted(rest)) = (&mut self.edits, finder.source) {
                *noted = rest;
            }
            finder.found
        };
        let found = match in_view {
            Some(in_view) => in_view.next(window, find),
            None => &find(&window),
        };
        self.lookups += found.lookups;
        if let Edits::Live(.., noted) = &mut self.edits {
            noted.extend(found.edits.iter().map(|&[lookup, edit]| [before + lookup, edit]));
        }
        if self.out.records.is_none()
            && let Some((count, side)) = *found.count.get_or_init(|| self.count_if_still(found, lattice))
        {
            return self.count_tiles(count, side);
        }
        found.tiles.iter().try_for_each(|&(place, cell)| self.paint_cell(sheet, lattice, place, cell))
    }

    /// See [`Found::count`].
    fn count_if_still(&self, found: &Found, lattice: &Lattice) -> Option<(usize, u32)> {
        let mut tiles = found.tiles.iter().filter_map(|(_, cell)| self.scenery.tiles.get(cell.tile()?));
        tiles.try_fold((0, 0), |(count, side), tile| match tile.image {
            _ if !tile.animation.is_empty() => None,
            Some(_) => Some((count + 1, side_of(tile, lattice).max(side))),
            None => Some((count, side)),
        })
    }

    fn source<'g>(&self, layer: usize, grid: &'g Grid) -> Source<'e, 'g> {
        match self.edits {
            Edits::Live(vm, id, _) => Source::Live(vm, Cells::new(vm, (id, self.map), layer, grid, Aspect::Tiles)),
            Edits::Noted(noted) => Source::Noted(noted),
        }
    }

    #[inline]
    fn paint_cell(&mut self, sheet: Sheet, lattice: &Lattice, place: [i32; 2], cell: Cell) -> Result<()> {
        self.look_at_frames(cell)?;
        let shown = self.scenery.shown_tile(cell, self.draw.milliseconds);
        let Some(tile) = shown.filter(|tile| tile.image.is_some()) else { return Ok(()) };
        self.count_tiles(1, side_of(tile, lattice))?;
        if self.out.records.is_some()
            && let Some(placement) = self.scenery.place_cell(lattice, place, cell, self.draw.milliseconds)
        {
            self.put(sheet, placement);
        }
        Ok(())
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
                && let Some(placement) = self.scenery.place_object(object, self.draw.milliseconds)
            {
                self.count_tiles(1, turned_side(object.size))?;
                self.put(sheet, placement);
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
        for placement in self.scenery.place_picture(picture, origin, size) {
            self.count_tiles(1, picture.size[0].max(picture.size[1]).into())?;
            self.put(sheet, placement);
        }
        Ok(())
    }

    /// Counts tiles that each fit a square with this side.
    #[inline]
    fn count_tiles(&mut self, count: usize, side: u32) -> Result<()> {
        (self.out.tiles, self.longest) = (self.out.tiles + count, self.longest.max(side));
        if self.out.tiles > MAX_VISIBLE_TILES {
            return Err(Error::fatal(format!("too much of a map is in view: a frame shows {MAX_VISIBLE_TILES} tiles")));
        }
        Ok(())
    }

    fn put(&mut self, Sheet { layer, origin }: Sheet, placement: Placement) {
        let Some(records) = &mut self.out.records else { return };
        let (style, [x, y]) = (self.draw.style, [0, 1].map(|axis| origin[axis] as f64 + placement.center[axis]));
        let record = SpriteInfo::new(self.first_image + placement.image, x, y)
            .with_scale(placement.scale[0], placement.scale[1])
            .with_angle(placement.angle)
            .with_alpha(f64::from(style.alpha) / 255.0 * layer.opacity * placement.opacity);
        let tint = [0, 1, 2].map(|c| ((u16::from(style.tint[c]) * u16::from(layer.tint[c]) + 127) / 255) as u8);
        records.push(SpriteInfo { tint, flash: style.flash, layer: style.layer, ..record });
    }

    fn look_at_frames(&mut self, cell: Cell) -> Result<()> {
        self.look(cell.tile().and_then(|tile| self.scenery.tiles.get(tile)).map_or(0, |tile| tile.animation.len()))
    }

    fn look(&mut self, count: usize) -> Result<()> {
        self.out.looked = self.out.looked.saturating_add(count);
        if self.out.looked > MAX_MAP_CELLS {
            return Err(Error::fatal(format!("too much of a map is in view: a frame looks at {MAX_MAP_CELLS} cells")));
        }
        Ok(())
    }
}
