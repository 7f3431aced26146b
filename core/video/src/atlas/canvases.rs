//! Where each canvas lies in the one texture that holds them all.
//!
//! A canvas's pixels go end to end, from the start of a row of the texture, so any shape fits and nothing is packed. It
//! keeps its rows from frame to frame, so a renderer that compares them with what it holds uploads only what changed.

use rustc_hash::FxHashMap;

use super::TooMuchArt;
use crate::Rgba;
use crate::made::Canvas;

/// The width of that texture, and its greatest height. Every GL has textures as large.
pub const CANVAS_TEXTURE_SIZE: usize = 2048;

#[derive(Default)]
pub(super) struct CanvasRows {
    /// By each canvas's id and size: its first row, and the last frame that drew it.
    places: FxHashMap<(u64, [u32; 2]), (u16, u64)>,
    used_rows: usize,
    frame: u64,
}

/// A canvas that a frame draws.
pub struct PlacedCanvas<'a> {
    /// Its first row in the texture.
    pub row: usize,
    /// Top row first.
    pub pixels: &'a [Rgba],
}

impl CanvasRows {
    /// Gives rows to those of a frame's canvases that have none, and returns each once.
    pub fn place<'a>(&mut self, canvases: &[Canvas<'a>]) -> Result<Vec<PlacedCanvas<'a>>, TooMuchArt> {
        self.try_to_place(canvases).or_else(|_| {
            // The rows of canvases that are no longer drawn are freed only now.
            *self = Self::default();
            self.try_to_place(canvases).inspect_err(|_| *self = Self::default())
        })
    }

    pub fn row_of(&self, canvas: &Canvas) -> u16 {
        self.places[&(canvas.id, canvas.size)].0
    }

    fn try_to_place<'a>(&mut self, canvases: &[Canvas<'a>]) -> Result<Vec<PlacedCanvas<'a>>, TooMuchArt> {
        self.frame += 1;
        let mut placed = Vec::new();
        for canvas in canvases {
            let (row, drawn_in) = self.places.entry((canvas.id, canvas.size)).or_insert_with(|| {
                let row = self.used_rows as u16;
                self.used_rows += canvas.pixels.len().div_ceil(CANVAS_TEXTURE_SIZE);
                (row, 0)
            });
            if self.used_rows > CANVAS_TEXTURE_SIZE {
                return Err(TooMuchArt);
            } else if std::mem::replace(drawn_in, self.frame) != self.frame {
                placed.push(PlacedCanvas { row: (*row).into(), pixels: canvas.pixels });
            }
        }
        Ok(placed)
    }
}
