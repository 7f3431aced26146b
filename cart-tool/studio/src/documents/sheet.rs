//! A picture as frames, with the timing and tags of its table in `cart.toml`.

use anyhow::{Result, ensure};
use everett_cart::limits::MAX_IMAGE_SIDE;
use everett_cart::{Animation, AnimationTag, DEFAULT_FRAME_MS};
use toml_edit::{Array, InlineTable};

use super::grid::{Area, Grid};
use super::manifest::Manifest;
use super::picture::Picture;

/// A tag's `direction` in `cart.toml`, by whether it is reversed and then whether it goes there and back.
pub const DIRECTIONS: [&str; 4] = ["forward", "reverse", "pingpong", "pingpong_reverse"];

/// A sprite's frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// All the frames.
    pub picture: Picture,
    /// Of one frame.
    pub size: [i32; 2],
    /// It has a duration for each frame.
    pub animation: Animation,
}

impl Sheet {
    /// `name` is that of its table, if it can have one. A table that the build would refuse counts for what it can.
    pub fn new(picture: Picture, manifest: &Manifest, name: Option<&str>) -> Self {
        let setting = |key| manifest.get(&["art", name?, key]);
        let number = |key| setting(key)?.as_integer().and_then(|it| u32::try_from(it).ok()).filter(|&it| it > 0);
        let numbers = |key| setting(key)?.as_array()?.iter().map(|it| it.as_integer()).collect::<Option<Vec<_>>>();

        let mut size = picture.size();
        let divides = |grid: &[i64]| (0..2).all(|axis| grid[axis] > 0 && i64::from(size[axis]) % grid[axis] == 0);
        if let Some(grid) = numbers("grid").filter(|grid| grid.len() == 2 && divides(grid)) {
            size = [grid[0] as i32, grid[1] as i32];
        }
        let cells = [0, 1].map(|axis| (picture.pixels.size()[axis] / size[axis]) as usize);
        let own_count = Some(picture.own_durations.len()).filter(|&count| count > 0);
        let count = number("frames").map(|it| it as usize).or(own_count).unwrap_or(usize::MAX).min(cells[0] * cells[1]);
        let given = numbers("durations").unwrap_or_default();
        let duration = |frame: usize| {
            let own = picture.own_durations.get(frame).copied();
            given.get(frame).map(|&it| it.max(1) as u32).or(number("duration")).or(own).unwrap_or(DEFAULT_FRAME_MS)
        };
        let tags = setting("tags").and_then(|tags| tags.as_table_like()).into_iter().flat_map(|tags| tags.iter());
        let tags = tags.filter_map(|(name, tag)| {
            let frame = |key| Some((tag.get(key)?.as_integer()?.clamp(1, count as i64) - 1) as u16);
            let direction = tag.get("direction").and_then(|it| it.as_str());
            let direction = DIRECTIONS.iter().position(|&it| Some(it) == direction).unwrap_or(0);
            let passes = tag.get("repeat").and_then(|it| it.as_integer()).unwrap_or(0) as u16;
            let (first, last) = (frame("from")?, frame("to")?.max(frame("from")?));
            Some((
                name.into(),
                AnimationTag { first, last, reverse: direction % 2 == 1, ping_pong: direction > 1, passes },
            ))
        });
        let animation = Animation { durations_ms: (0..count).map(duration).collect(), tags: tags.collect() };
        Self { picture, size, animation }
    }

    /// Writes into the table what differs from `before`, so that the rest stays as its author wrote it.
    pub fn store(&self, before: &Self, manifest: &mut Manifest, name: &str) {
        let key = |key| ["art", name, key];
        let layout = |sheet: &Self| (sheet.size, sheet.count(), sheet.capacity());
        if layout(self) != layout(before) {
            manifest.set(&key("grid"), Array::from_iter(self.size.map(i64::from)));
            manifest.set_or_remove(&key("frames"), (self.count() < self.capacity()).then_some(self.count() as i64));
        }
        let durations = &self.animation.durations_ms;
        if *durations != before.animation.durations_ms {
            let even = Some(durations[0]).filter(|first| durations.iter().all(|it| it == first));
            manifest.set_or_remove(&key("duration"), even.filter(|&it| it != DEFAULT_FRAME_MS).map(i64::from));
            let uneven = even.is_none().then(|| Array::from_iter(durations.iter().map(|&it| i64::from(it))));
            manifest.set_or_remove(&key("durations"), uneven);
        }
        let (tags, old_tags) = (&self.animation.tags, &before.animation.tags);
        old_tags
            .keys()
            .filter(|tag| !tags.contains_key(*tag))
            .for_each(|tag| manifest.remove(&["art", name, "tags", tag]));
        for (tag_name, tag) in tags.iter().filter(|&(name, tag)| old_tags.get(name) != Some(tag)) {
            let mut table =
                InlineTable::from_iter([("from", i64::from(tag.first) + 1), ("to", i64::from(tag.last) + 1)]);
            table.extend((tag.reverse || tag.ping_pong).then(|| ("direction", DIRECTIONS[direction(tag)])));
            table.extend((tag.passes > 0).then(|| ("repeat", i64::from(tag.passes))));
            manifest.set(&["art", name, "tags", tag_name], table);
        }
    }

    /// How many frames it has.
    pub fn count(&self) -> usize {
        self.animation.durations_ms.len()
    }

    /// How many frames lie side by side.
    pub fn columns(&self) -> usize {
        (self.picture.pixels.size()[0] / self.size[0]) as usize
    }

    fn capacity(&self) -> usize {
        self.columns() * (self.picture.pixels.size()[1] / self.size[1]) as usize
    }

    /// Where a frame is in the picture. Frames count from 0.
    pub fn area(&self, frame: usize) -> Area {
        let (column, row) = ((frame % self.columns()) as i32, (frame / self.columns()) as i32);
        Area { origin: [column * self.size[0], row * self.size[1]], size: self.size }
    }

    /// Every cell, since those past the last frame may hold art too.
    fn cells(&self) -> Vec<Grid<u8>> {
        (0..self.capacity()).map(|frame| self.picture.pixels.copy(self.area(frame), 0)).collect()
    }

    /// A strip stays a strip while it fits, and a sheet keeps its columns, so no tile of a map changes its number.
    fn lay_out(&mut self, cells: &[Grid<u8>], size: [i32; 2]) -> Result<()> {
        let limit = i32::from(MAX_IMAGE_SIDE);
        let is_strip = self.capacity() == self.columns();
        let columns = (if is_strip { cells.len() } else { self.columns() } as i32).min(limit / size[0]).max(1);
        let whole = [columns * size[0], cells.len().div_ceil(columns as usize) as i32 * size[1]];
        ensure!(whole[0].max(whole[1]) <= limit, "The picture would be larger than {limit}x{limit}.");
        let clear = self.picture.index_of([0; 4]);
        (self.picture.pixels, self.size) = (Grid::new(whole, clear), size);
        for (index, cell) in cells.iter().enumerate() {
            self.picture.pixels.paste(cell, self.area(index).origin, None);
        }
        Ok(())
    }

    /// Without the clear cells that follow the last frame.
    fn used_cells(&self) -> Vec<Grid<u8>> {
        let (mut cells, clear) = (self.cells(), self.picture.clear_index().map(|index| Grid::new(self.size, index)));
        while cells.len() > self.count() && cells.last() == clear.as_ref() {
            cells.pop();
        }
        cells
    }

    /// Adds a frame after one: a copy of it, or a clear one. A tag that had the frame has the new one too.
    pub fn add_frame(&mut self, after: usize, is_copy: bool) -> Result<()> {
        let mut cells = self.used_cells();
        let new = if is_copy { cells[after].clone() } else { Grid::new(self.size, self.picture.index_of([0; 4])) };
        cells.insert(after + 1, new);
        self.lay_out(&cells, self.size)?;
        self.animation.durations_ms.insert(after + 1, self.animation.durations_ms[after]);
        for tag in self.animation.tags.values_mut() {
            tag.first += u16::from(usize::from(tag.first) > after);
            tag.last += u16::from(usize::from(tag.last) >= after);
        }
        Ok(())
    }

    /// Takes a frame out, and any tag that had no other.
    pub fn remove_frame(&mut self, frame: usize) -> Result<()> {
        ensure!(self.count() > 1, "A sprite needs one frame.");
        let mut cells = self.used_cells();
        cells.remove(frame);
        self.lay_out(&cells, self.size)?;
        self.animation.durations_ms.remove(frame);
        self.animation.tags.retain(|_, tag| [tag.first, tag.last].map(usize::from) != [frame; 2]);
        for tag in self.animation.tags.values_mut() {
            tag.first -= u16::from(usize::from(tag.first) > frame);
            tag.last -= u16::from(usize::from(tag.last) >= frame);
        }
        Ok(())
    }

    /// Has two frames change places, with their durations.
    pub fn swap_frames(&mut self, one: usize, other: usize) {
        let pixels = self.picture.pixels.clone();
        for (from, to) in [(one, other), (other, one)] {
            self.picture.pixels.paste(&pixels.copy(self.area(from), 0), self.area(to).origin, None);
        }
        self.animation.durations_ms.swap(one, other);
    }

    /// Gives every frame another size, keeping its top left.
    pub fn resize(&mut self, size: [i32; 2]) -> Result<()> {
        let clear = self.picture.index_of([0; 4]);
        let cells =
            Vec::from_iter(self.used_cells().iter().map(|cell| cell.copy(Area { origin: [0, 0], size }, clear)));
        self.lay_out(&cells, size)
    }

    /// Cuts the same picture into frames of another size.
    pub fn slice(&mut self, size: [i32; 2]) -> Result<()> {
        let [width, height] = self.picture.pixels.size();
        ensure!(
            width % size[0] == 0 && height % size[1] == 0,
            "The picture is {width}x{height}, which is not a whole number of {}x{} frames.",
            size[0],
            size[1]
        );
        self.size = size;
        let count = self.capacity();
        self.animation.durations_ms.resize(count, self.animation.durations_ms[0]);
        self.animation.tags.retain(|_, tag| usize::from(tag.last) < count);
        Ok(())
    }
}

/// A tag's place in [`DIRECTIONS`].
pub fn direction(tag: &AnimationTag) -> usize {
    usize::from(tag.reverse) + 2 * usize::from(tag.ping_pong)
}
