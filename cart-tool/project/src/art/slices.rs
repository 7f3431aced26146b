//! The slices that an `[art.NAME]` table adds or moves.

use everett_cart::{Slice, SliceKey};
use serde::Deserialize;

use super::bitmap::Rectangle;
use super::sheet::SheetCells;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { x = 2, y = 0, width = 12, height = 16 }")]
pub struct Settings {
    x: i16,
    y: i16,
    width: Option<u16>,
    height: Option<u16>,
    border: Option<Vec<u16>>,
    pivot: Option<Vec<i16>>,
}

impl Settings {
    /// With no size, it reaches the edges of a frame of `frame_size`.
    pub fn key(&self, frame_size: [u16; 2]) -> Result<SliceKey, &'static str> {
        let [x, y] = [self.x, self.y].map(i32::from);
        let width = self.width.map_or(i32::from(frame_size[0]) - x, i32::from);
        let height = self.height.map_or(i32::from(frame_size[1]) - y, i32::from);
        let border = self.border.as_deref().map(numbers).transpose();
        let border = border.map_err(|_| "border is four widths: left, top, right and bottom")?;
        let pivot = self.pivot.as_deref().map(numbers).transpose().map_err(|_| "pivot is an x and a y")?;
        let [left, top, right, bottom] = border.unwrap_or_default();
        if left + right >= width || top + bottom >= height {
            return Err("the slice has no pixels, or none inside its border");
        }
        Ok(SliceKey { bounds: [x, y, width, height], border, pivot })
    }
}

fn numbers<const N: usize>(list: &[impl Copy + Into<i32>]) -> Result<[i32; N], Vec<i32>> {
    Vec::from_iter(list.iter().map(|&number| number.into())).try_into()
}

/// Gives a slice of a sheet to the one frame that holds its top left corner.
pub fn into_cell(slice: Slice, cells: &SheetCells) -> Option<Slice> {
    let key = *slice.in_frame(0)?;
    let [x, y, width, height] = key.bounds;
    let frame = cells.frame_at([x, y].map(|edge| edge.max(0) as usize))?;
    let Rectangle { left, top, .. } = cells.rectangle(frame);
    let key = SliceKey { bounds: [x - left as i32, y - top as i32, width, height], ..key };
    Some(Slice { keys: [(frame as u32, key), (frame as u32 + 1, SliceKey::default())].into(), ..slice })
}
