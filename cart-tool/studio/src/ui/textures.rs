//! Pictures on the graphics card.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use egui::{Color32, ColorImage, Context, Painter, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Vec2};

use super::canvas::vector;
use super::theme;
use crate::documents::grid::{Area, Grid};
use crate::documents::picture::Picture;

pub const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

/// A texture of a grid, which sends again only the rows that have changed.
pub struct GridTexture<T> {
    handle: TextureHandle,
    cells: Grid<T>,
}

impl<T: Copy + Eq> GridTexture<T> {
    /// The caller empties the slot if `color` has changed.
    pub fn update(
        slot: &mut Option<Self>,
        context: &Context,
        cells: &Grid<T>,
        color: impl Fn(T) -> Color32,
    ) -> TextureId {
        let [width, height] = cells.size().map(|side| side as usize);
        // What is larger than the card allows is shown with less detail.
        let step = width.max(height).div_ceil(context.input(|input| input.max_texture_side)).max(1);
        let image = |rows: Range<usize>| {
            let size = [width.div_ceil(step), rows.len().div_ceil(step)];
            let pixels = cells.rows()[rows]
                .iter()
                .step_by(step)
                .flat_map(|row| row.iter().step_by(step).map(|&cell| color(cell)));
            ColorImage::new(size, pixels.collect())
        };
        if let Some(old) = slot.as_mut().filter(|old| old.cells.size() == cells.size()) {
            let differs = |&row: &usize| !Arc::ptr_eq(&old.cells.rows()[row], &cells.rows()[row]);
            if let Some((first, last)) = (0..height).find(differs).zip((0..height).rfind(differs)) {
                old.handle.set_partial(
                    [0, first / step],
                    image(first / step * step..last + 1),
                    TextureOptions::NEAREST,
                );
                old.cells = cells.clone();
            }
            return old.handle.id();
        }
        let handle = context.load_texture("grid", image(0..height), TextureOptions::NEAREST);
        slot.insert(Self { handle, cells: cells.clone() }).handle.id()
    }
}

/// A picture that is ready to draw.
#[derive(Clone, Copy)]
pub struct Art {
    pub texture: TextureId,
    size: Vec2,
}

impl Art {
    pub fn uv(&self, area: Area) -> Rect {
        // A sliver is left out, or rounding could show the neighbouring tile.
        let corner = |point, inwards: f32| ((vector(point) + Vec2::splat(inwards)) / self.size).to_pos2();
        Rect::from_min_max(corner(area.origin, 0.002), corner(area.end(), -0.002))
    }

    pub fn paint(&self, painter: &Painter, area: Area, rect: Rect, tint: Color32) {
        painter.image(self.texture, rect, self.uv(area), tint);
    }
}

#[derive(Default)]
struct PictureTexture {
    /// The colours that it was made with.
    palette: Vec<[u8; 4]>,
    slot: Option<GridTexture<u8>>,
}

#[derive(Default)]
pub struct Textures {
    pictures: HashMap<String, PictureTexture>,
    checkers: Option<TextureHandle>,
}

pub fn color([red, green, blue, alpha]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// The console's screen.
pub fn screen(picture: &everett_video::Picture) -> ColorImage {
    let pixels =
        picture.xrgb().iter().map(|pixel| Color32::from_rgb((pixel >> 16) as u8, (pixel >> 8) as u8, *pixel as u8));
    ColorImage::new([everett_video::WIDTH, everett_video::HEIGHT], pixels.collect())
}

/// Sharp when it is enlarged, and smooth when there is too little room for it.
pub const SCREEN_FILTER: TextureOptions =
    TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };

impl Textures {
    pub fn art(&mut self, context: &Context, path: &str, picture: &Picture) -> Art {
        let PictureTexture { palette, slot } = self.pictures.entry(path.into()).or_default();
        if *palette != picture.palette {
            (*palette, *slot) = (picture.palette.clone(), None);
        }
        let colors = Vec::from_iter(palette.iter().copied().map(color));
        let color = |index: u8| colors.get(usize::from(index)).copied().unwrap_or_default();
        Art { texture: GridTexture::update(slot, context, &picture.pixels, color), size: vector(picture.pixels.size()) }
    }

    /// What shows through clear pixels.
    pub fn checkers(&mut self, painter: &Painter, rect: Rect, side: f32) {
        let handle = self.checkers.get_or_insert_with(|| {
            let (dark, light) = (theme::RAISED, theme::RAISED.lerp_to_gamma(theme::HOVERED, 0.6));
            painter.ctx().load_texture(
                "checkers",
                ColorImage::new([2, 2], vec![dark, light, light, dark]),
                TextureOptions::NEAREST_REPEAT,
            )
        });
        painter.image(handle.id(), rect, Rect::from_min_size(Pos2::ZERO, rect.size() / side / 2.0), Color32::WHITE);
    }
}
