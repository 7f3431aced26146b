//! Draws a map's layers. The time that it takes depends on the window's size, and not on the map's.

use std::cell::OnceCell;
use std::collections::HashMap;

use egui::epaint::Vertex;
use egui::{Color32, Mesh, Rect, TextureId, Vec2, pos2, vec2};

use super::tilesets::{Image, Tilesets};
use crate::documents::grid::{Area, Grid, add};
use crate::documents::map::{self, FLIPS};
use crate::documents::xml::{Address, Element};
use crate::ui::canvas::{Canvas, vector};
use crate::ui::shared::Shared;
use crate::ui::textures::{Art, GridTexture, WHOLE};
use crate::ui::theme;

/// Where a cell is fewer points across than this, it is drawn as one colour.
const SMALLEST_TILE: f32 = 7.0;
/// The tiles that get a colour of their own at that size.
const MAX_OVERVIEW_TILES: u32 = 1 << 18;
/// How many cells away a tile that is larger than its cell is still looked for.
const REACH: i32 = 4;

#[derive(Default)]
pub struct Renderer {
    /// Each layer with a texel for each cell.
    overviews: HashMap<Address, Option<GridTexture<u32>>>,
    /// The textures of the tiles that the overviews were made from.
    sources: Vec<TextureId>,
}

impl Renderer {
    pub fn paint(
        &mut self,
        shared: &mut Shared,
        canvas: &Canvas,
        path: &str,
        map: &Element,
        tilesets: &Tilesets,
        shows_solid: bool,
    ) {
        let (cell, context) = (vector(map::tile_size(map)), canvas.painter.ctx());
        let whole = canvas.rect(Area { origin: [0, 0], size: map::size(map) }, cell);
        let background = map
            .get("backgroundcolor")
            .and_then(|text| Color32::from_hex(&format!("#{}", text.get(text.len().checked_sub(6)?..)?)).ok());
        canvas.painter.rect_filled(whole, 0, background.unwrap_or(theme::RAISED));
        let sources = Vec::from_iter(tilesets.0.iter().flat_map(|it| it.images()).map(|image| image.art.texture));
        if sources != self.sources || cell.min_elem() * canvas.scale >= SMALLEST_TILE {
            *self = Self { overviews: HashMap::new(), sources };
        }
        for layer in map::layers(map).into_iter().filter(|layer| layer.is_visible) {
            let (canvas, tint) =
                (canvas.shifted(layer.offset.into()), Color32::WHITE.gamma_multiply(layer.opacity.clamp(0.0, 1.0)));
            if let Some(image) = Image::of(context, shared, path, layer.element) {
                image.art.paint(&canvas.painter, image.area(), canvas.rect(image.area(), Vec2::splat(1.0)), tint);
            }
            let Some(cells) = map::cells(layer.element) else { continue };
            if cell.min_elem() * canvas.scale < SMALLEST_TILE {
                // Each tile's colour is worked out when it is first needed.
                let colors = vec![OnceCell::new(); tilesets.next_first().min(MAX_OVERVIEW_TILES) as usize];
                let color = |cell: u32| match colors.get((cell & map::TILE_BITS) as usize) {
                    _ if cell == 0 => Color32::TRANSPARENT,
                    Some(color) => *color.get_or_init(|| average(tilesets, cell)),
                    None => theme::RED,
                };
                let texture =
                    GridTexture::update(self.overviews.entry(layer.address).or_default(), context, cells, color);
                canvas.painter.image(texture, canvas.rect(cells.area(), cell), WHOLE, tint);
                continue;
            }
            tiles(&canvas, cells, tilesets, cell, tint);
            for point in canvas.visible(cell).within(cells.area()).points().take_while(|_| shows_solid) {
                if cells
                    .get(point)
                    .and_then(|cell| tilesets.find(cell))
                    .is_some_and(|(tileset, id)| tileset.solid.contains(&id))
                {
                    canvas.painter.rect_filled(
                        canvas.rect(Area::between(point, point), cell),
                        0,
                        theme::RED.gamma_multiply(0.45),
                    );
                }
            }
        }
    }
}

fn average(tilesets: &Tilesets, cell: u32) -> Color32 {
    let Some((image, area)) = tilesets.find(cell).and_then(|(tileset, id)| tileset.tile(id)) else { return theme::RED };
    let colors =
        area.points().filter_map(|point| image.picture.palette.get(usize::from(image.picture.pixels.get(point)?)));
    let sums = colors.fold([0u64; 4], |sums, &color| {
        [0, 1, 2, 3].map(|it| sums[it] + u64::from(crate::ui::textures::color(color)[it]))
    });
    let [red, green, blue, alpha] = sums.map(|sum| (sum / (area.size[0] * area.size[1]).max(1) as u64) as u8);
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

/// Adds a tile to a mesh, flipped as its cell says.
pub fn add_tile(mesh: &mut Mesh, art: Art, area: Area, cell: u32, rect: Rect, color: Color32) {
    let (uv, first) = (art.uv(area), mesh.vertices.len() as u32);
    for corner in [[0, 0], [1, 0], [0, 1], [1, 1]] {
        let [x, y] = [0, 1].map(|axis| corner[axis] ^ usize::from(cell & FLIPS[axis] != 0));
        let source = if cell & FLIPS[2] == 0 { [x, y] } else { [y, x] };
        let at = |rect: Rect, [x, y]: [usize; 2]| pos2([rect.min.x, rect.max.x][x], [rect.min.y, rect.max.y][y]);
        mesh.vertices.push(Vertex { pos: at(rect, corner), uv: at(uv, source), color });
    }
    mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|index| first + index));
}

/// The cells that can be seen. A tile stands on its cell's bottom left corner.
pub fn tiles(canvas: &Canvas, cells: &Grid<u32>, tilesets: &Tilesets, cell_size: Vec2, tint: Color32) {
    let seen = canvas.visible(cell_size);
    let mut mesh = Mesh::default();
    for point in Area::between(add(seen.origin, [-REACH, 0]), add(seen.end(), [0, REACH])).within(cells.area()).points()
    {
        let Some(cell) = cells.get(point).filter(|&cell| cell != 0) else { continue };
        let Some((tileset, (image, area))) =
            tilesets.find(cell).and_then(|(tileset, id)| Some((tileset, tileset.tile(id)?)))
        else {
            canvas.painter.rect_filled(canvas.rect(Area::between(point, point), cell_size).shrink(2.0), 0, theme::RED);
            continue;
        };
        if mesh.texture_id != image.art.texture {
            canvas.painter.add(std::mem::replace(&mut mesh, Mesh::with_texture(image.art.texture)));
        }
        let corner = vector(add(point, [0, 1])) * cell_size + tileset.offset - vec2(0.0, area.size[1] as f32);
        add_tile(
            &mut mesh,
            image.art,
            area,
            cell,
            Rect::from_min_size(canvas.to_screen(corner), vector(area.size) * canvas.scale),
            tint,
        );
    }
    canvas.painter.add(mesh);
}
