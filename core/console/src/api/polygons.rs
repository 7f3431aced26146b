//! Triangles and polygons, flat or textured.

use earcut::Earcut;
use everett_lua::{Result, Step, Vm};
use everett_video::{Corner, HEIGHT, LAYERS, SpriteInfo, Texture, WIDTH, cut_to_size, fits_a_record};

use super::arguments::{Argument, Field, Fields, Item, Source, points_argument};
use super::shapes::{numbers, outline, pay_for_shape};
use super::sprites::sprite_to_draw;
use super::style::{Style, draw_options};
use crate::devices::Devices;
use crate::devices::display::Display;
use crate::devices::display::fill::cover;
use crate::devices::display::made::is_batch;
use crate::shared::limits::MAX_POLYGON_CORNERS;
use crate::shared::prices;
use crate::shared::rom::Rom;

/// What all the triangles of one call have.
#[derive(Clone, Copy)]
struct Fill {
    /// A record with their colours, layer and blend.
    look: SpriteInfo,
    texture: Option<u32>,
}

impl Fill {
    /// `triangles` are indices of `corners`, in threes.
    #[inline(always)]
    fn add(self, display: &mut Display, vm: &mut Vm, rom: &Rom, corners: &[Corner], triangles: &[u16]) -> Result<()> {
        for &[a, b, c] in triangles.as_chunks().0 {
            let corners = [corners[usize::from(a)], corners[usize::from(b)], corners[usize::from(c)]];
            if fits_a_record(&corners) {
                self.add_record(display, vm, rom, corners)?;
            } else {
                self.add_large(display, vm, rom, corners)?;
            }
        }
        Ok(())
    }

    #[cold]
    fn add_large(self, display: &mut Display, vm: &mut Vm, rom: &Rom, corners: [Corner; 3]) -> Result<()> {
        let [left, top] = display.layers[usize::from(self.look.layer) % LAYERS].scroll();
        let centre = [left + WIDTH as f64 / 2.0, top + HEIGHT as f64 / 2.0];
        cut_to_size(corners, centre).into_iter().try_for_each(|corners| self.add_record(display, vm, rom, corners))
    }

    #[inline(always)]
    fn add_record(self, display: &mut Display, vm: &mut Vm, rom: &Rom, corners: [Corner; 3]) -> Result<()> {
        let positions = corners.map(|corner| corner.position);
        let span = |axis: usize| {
            let [a, b, c] = [positions[0][axis] as f32, positions[1][axis] as f32, positions[2][axis] as f32];
            a.max(b).max(c) - a.min(b).min(c)
        };
        let pixels = cover(span(0), span(1));
        vm.charge(prices::TRIANGLE);
        if let Some(sprite) = self.texture {
            // Platforms disagree on a NaN's bits, and records are part of a save state. An infinity draws nothing too.
            let narrow = |number: f64| if number.is_nan() { f32::INFINITY } else { number as f32 };
            let (uv, depths) =
                (corners.map(|corner| corner.uv.map(narrow)), corners.map(|corner| narrow(corner.depth)));
            vm.charge(prices::TEXTURE);
            Texture { sprite, uv, depths }.prefixes().try_for_each(|prefix| display.add_prefix(vm, prefix))?;
        }
        display.add(vm, rom, with_look(SpriteInfo::triangle(positions, 0), self.look), pixels)
    }
}

/// A shape's record with the colours, layer and blend of another.
#[inline(always)]
fn with_look(shape: SpriteInfo, SpriteInfo { tint, flash, alpha, layer, .. }: SpriteInfo) -> SpriteInfo {
    SpriteInfo { tint, flash, alpha, layer, ..shape }
}

fn plain_corner(position: [f64; 2]) -> Corner {
    Corner { position, uv: [0.0; 2], depth: 1.0 }
}

pub(super) fn triangle(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let [x1, y1, x2, y2, x3, y3] = numbers(vm)?;
    add(devices, vm, &mut [[x1, y1], [x2, y2], [x3, y3]].map(plain_corner), 7, |_, _| [0, 1, 2])
}

pub(super) fn polygon(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let points = points_argument(vm, 1)?;
    let count = vm.len(points);
    if count / 2 > MAX_POLYGON_CORNERS {
        return Err(
            vm.argument_error(1, format_args!("it has {} corners, and the most is {MAX_POLYGON_CORNERS}", count / 2))
        );
    }
    vm.charge(prices::LISTED_NUMBER * count);
    let mut number = |position| Item::of(vm, points, position, 1).number(vm);
    let corners = (1..=count / 2).map(|corner| Ok(plain_corner([number(2 * corner - 1)?, number(2 * corner)?])));
    let mut corners: Vec<Corner> = corners.collect::<Result<_>>()?;
    add(devices, vm, &mut corners, 2, triangulate)
}

fn triangulate(vm: &mut Vm, corners: &[Corner]) -> Vec<u16> {
    let mut triangles = Vec::new();
    if !corners.iter().flat_map(|corner| corner.position).any(f64::is_nan) {
        vm.charge((prices::POLYGON_CORNER + corners.len() / prices::CORNER_PAIRS_PER_STEP) * corners.len());
        // It must see the corners as the triangles will have them, or a thin one could turn over and lie on another.
        let rounded = |side: f64| (side.clamp(-1e15, 1e15) * 16.0 + 0.5).floor();
        Earcut::new().earcut(corners.iter().map(|corner| corner.position.map(rounded)), &[], &mut triangles);
    }
    triangles
}

/// Draws corners with the colour in an argument and the options in the next.
#[inline]
fn add<T: AsRef<[u16]>>(
    devices: &mut Devices,
    vm: &mut Vm,
    corners: &mut [Corner],
    color: usize,
    triangulate: impl FnOnce(&mut Vm, &[Corner]) -> T,
) -> Result<Step> {
    let (mut look, names) = (SpriteInfo::backdrop().with_tint(Argument(color).color(vm)?), &devices.names);
    let options = draw_options(vm, names, color + 1, &[names.spr, names.uv, names.w, names.flash, names.outline])?;
    let (mut texture, mut thickness) = (None, None);
    if let Some(options) = &options {
        look = look.with_flash(options.given(vm, names.flash).map_or(Ok(0), |flash| flash.color(vm))?);
        thickness = outline(devices, vm, Some(options))?;
        texture = read_texture(devices, vm, options, corners)?;
        if texture.is_some() && thickness.is_some() {
            return Err(vm.argument_error(options.argument, "an outline cannot have a 'spr'"));
        }
    }
    let style = Style::new(devices, vm, options.as_ref())?;
    let (Devices { display, rom, .. }, look) = (devices, style.on(look));
    display.grouped(vm, style.group, |display, vm| match thickness {
        Some(thickness) => add_lines(display, vm, rom, corners, (look, thickness)),
        None => {
            let triangles = triangulate(vm, corners);
            Fill { look, texture }.add(display, vm, rom, corners, triangles.as_ref())
        }
    })?;
    Ok(Step::Nothing)
}

/// Gives the corners their `uv` and `w`, and returns the sprite's number.
fn read_texture(devices: &Devices, vm: &mut Vm, options: &Fields, corners: &mut [Corner]) -> Result<Option<u32>> {
    let [spr, uv, w] = [devices.names.spr, devices.names.uv, devices.names.w].map(|name| options.get(vm, name));
    if !spr.is_given(vm) {
        let stray = [uv, w].into_iter().find(|field| field.is_given(vm));
        return stray.map_or(Ok(None), |field| Err(field.error(vm, "it needs a 'spr' to put on the corners")));
    }
    let sprite = sprite_to_draw(devices, vm, spr)?.number;
    if is_batch(sprite) {
        return Err(spr.error(vm, "sprite expected, got a batch; draw the batch on a canvas, and use that"));
    }
    check_list(vm, uv, 2 * corners.len(), "a u and a v")?;
    if w.is_given(vm) {
        check_list(vm, w, corners.len(), "one")?;
    }
    for (position, corner) in (1..).zip(corners) {
        corner.uv = [uv.item(vm, 2 * position - 1).number(vm)?, uv.item(vm, 2 * position).number(vm)?];
        corner.depth = if w.is_given(vm) { w.item(vm, position).number(vm)? } else { 1.0 };
    }
    Ok(Some(sprite))
}

fn check_list(vm: &mut Vm, field: Field, wanted: usize, each: &str) -> Result<()> {
    let list = field.value(vm).as_table().ok_or_else(|| field.type_error(vm, "list of numbers"))?;
    vm.charge(prices::LISTED_NUMBER * wanted);
    match vm.len(list) {
        count if count == wanted => Ok(()),
        count => {
            Err(field.error(vm, format_args!("it has {count} numbers, and needs {wanted}: {each} for each corner")))
        }
    }
}

fn add_lines(
    display: &mut Display,
    vm: &mut Vm,
    rom: &Rom,
    corners: &[Corner],
    (look, thickness): (SpriteInfo, f64),
) -> Result<()> {
    corners.iter().zip(corners.iter().cycle().skip(1)).try_for_each(|(from, to)| {
        let line = with_look(SpriteInfo::line(from.position, to.position, thickness, 0), look);
        pay_for_shape(display, vm);
        display.add(vm, rom, line, 0)
    })
}

/// The outermost pixels of a turned rectangle's record: a ring of eight triangles, so that no pixel is drawn twice.
pub(super) fn add_turned_outline(
    devices: &mut Devices,
    vm: &mut Vm,
    rect: SpriteInfo,
    thickness: f64,
    options: Option<&Fields>,
) -> Result<Step> {
    const RING: [u16; 24] = [0, 1, 4, 1, 5, 4, 1, 2, 5, 2, 6, 5, 2, 3, 6, 3, 7, 6, 3, 0, 7, 0, 4, 7];
    let style = Style::new(devices, vm, options)?;
    let rings = [0.0, (thickness + 0.5).floor().max(0.0)].map(|inset| rect.corners_of_rect(inset).map(plain_corner));
    let (Devices { display, rom, .. }, fill) = (devices, Fill { look: style.on(rect), texture: None });
    display.grouped(vm, style.group, |display, vm| fill.add(display, vm, rom, rings.as_flattened(), &RING))?;
    Ok(Step::Nothing)
}
