//! Canvases: pictures in Lua RAM that keep what is drawn on them. The library's boot file makes methods of these.

use everett_lua::{Error, Number, QuickArguments, QuickHeap, QuickRoots, Result, Step, Table, Value, Vm};
use everett_video::made::Canvas;
use everett_video::{Group, MAX_SPRITE_SIZE, Rgba, alpha_of};

use super::arguments::{Argument, Item, Source, points_argument};
use crate::devices::Devices;
use crate::devices::display::made::{MadeSprite, contents_of};
use crate::devices::display::{clip, map_draws};
use crate::devices::world::ProcessTag;
use crate::shared::prices;
use crate::shared::roots::{Root, stored_count};

/// The keys under which [`Root::Handles`] has every canvas's metatable, and how many canvases have been made.
const METATABLE: Value = Value::TRUE;
const COUNT: Value = Value::FALSE;

/// Makes the metatable of every canvas, and puts it among the natives for the library's boot file to fill.
pub(crate) fn add_canvas_metatable(vm: &mut Vm, natives: Table) -> Result<()> {
    let (handles, metatable) = (Root::Handles.table(vm)?, vm.new_table(0, 3)?);
    vm.set(handles, METATABLE, metatable.into())?;
    vm.set_field(natives, "canvas_metatable", metatable)
}

pub(super) fn new(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let mut side = |argument| Argument(argument).integer_in(vm, 1..=MAX_SPRITE_SIZE.into()).map(|side| side as u16);
    let size @ [width, height] = [side(1)?, side(2)?];
    if Canvas::byte_count(size) > vm.ram() {
        let (needed, ram) = (Canvas::byte_count(size) as f64 / f64::from(1 << 20), vm.ram() >> 20);
        let advice = "raise `ram` in cart.toml";
        return Err(Error::new(format!(
            "a {width}x{height} canvas takes {needed:.1} MiB, and Lua has {ram}: {advice}"
        )));
    }
    vm.charge(prices::MAKE_IMAGE);
    let handles = Root::Handles.table(vm)?;
    let id = vm.number(vm.get(handles, COUNT)).and_then(Number::to_integer).unwrap_or(0).wrapping_add(1);
    let count = vm.integer(id)?;
    vm.set(handles, COUNT, count)?;
    let handle = MadeSprite::new_image(vm, &Canvas::pack(id as u64, size))?;
    if let (Some(handle), Some(metatable)) = (handle.as_table(), vm.get(handles, METATABLE).as_table()) {
        vm.set_metatable(handle, metatable);
    }
    Ok(Step::One(handle))
}

/// The blob of the canvas in the first argument, and that canvas.
#[inline(always)]
fn find(vm: &mut Vm) -> Result<(Value, Canvas<'_>)> {
    vm.charge(prices::FIND_CANVAS);
    let blob = contents_of(vm, vm.slot(1)).map_or(Value::NIL, |contents| vm.item(contents, 1));
    let Some(canvas) = Canvas::new(vm.bytes(blob)) else { return Err(not_a_canvas(vm)) };
    Ok((blob, canvas))
}

#[cold]
fn not_a_canvas(vm: &Vm) -> Error {
    let problem =
        format!("canvas expected, got {}; call it with a colon, as in canvas:clear()", vm.type_name(vm.slot(1)));
    vm.argument_error(1, problem)
}

/// The column or row that holds a position. NaN is outside.
#[inline(always)]
fn line_of(position: f64) -> i64 {
    if position >= 0.0 { position as i64 } else { -1 }
}

#[inline(always)]
fn line(vm: &mut Vm, argument: usize) -> Result<i64> {
    match vm.slot(argument).as_small() {
        Some(whole) => Ok(whole),
        None => vm.float_argument(argument).map(line_of),
    }
}

/// The colour in an argument, with the opacity in the next.
#[inline(always)]
fn color(vm: &mut Vm, argument: usize) -> Result<Rgba> {
    let [_, red, green, blue] = Argument(argument).color(vm)?.to_be_bytes();
    Ok([red, green, blue, alpha_of(Argument(argument + 1).number_or(vm, 1.0)?)])
}

pub(super) fn clear(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (blob, steps) = find(vm).map(|(blob, canvas)| (blob, canvas.pixels.len() / prices::CANVAS_PIXELS_PER_STEP))?;
    let color = if Argument(2).is_given(vm) { color(vm, 2)? } else { [0; 4] };
    vm.charge(steps);
    let pixels = devices.display.canvas_mut(vm, blob)?;
    // Whole words are filled many times faster than arrays of four bytes. A blob starts on a word.
    bytemuck::cast_slice_mut::<_, u32>(pixels).fill(u32::from_ne_bytes(color));
    Ok(Step::Nothing)
}

/// The canvas's blob, and where in its pixels the place in the next two arguments is, unless that is outside.
#[inline(always)]
fn find_pixel(vm: &mut Vm) -> Result<(Value, Option<(usize, Rgba)>)> {
    // A call with a dot has all its arguments in the wrong places, and that is the mistake to name.
    let (x, y) = match (line(vm, 2), line(vm, 3)) {
        (Ok(x), Ok(y)) => (x, y),
        (Err(error), _) | (_, Err(error)) => return find(vm).and(Err(error)),
    };
    let (blob, canvas) = find(vm)?;
    Ok((blob, canvas.offset(x, y).map(|offset| (offset, canvas.pixels[offset]))))
}

pub(super) fn set(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let ((blob, pixel), color) = (find_pixel(vm)?, color(vm, 4)?);
    if let Some((offset, _)) = pixel.filter(|&(_, old)| old != color) {
        devices.display.canvas_mut(vm, blob)?[offset] = color;
    }
    Ok(Step::Nothing)
}

pub(super) fn plot(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (blob, size) = find(vm).map(|(blob, canvas)| (blob, canvas.size))?;
    let (points, color) = (points_argument(vm, 2)?, color(vm, 3)?);
    let shape = Canvas { id: 0, size, pixels: &[] };
    // All are read first, so that a bad one leaves the canvas as it was.
    let (pairs, mut offsets) = (vm.items(points).len() / 2, Vec::new());
    vm.charge(prices::PLOT + prices::PLOTTED_PIXEL * pairs);
    offsets.reserve_exact(pairs);
    let mut done = 0;
    while done < pairs {
        for &[x, y] in &vm.items(points).as_chunks().0[done..] {
            let line = |it: Value| it.as_small().or_else(|| it.as_float().map(line_of));
            let (Some(x), Some(y)) = (line(x), line(y)) else { break };
            offsets.extend(shape.offset(x, y).map(|offset| offset as u32));
            done += 1;
        }
        if done < pairs {
            done += 1;
            vm.charge(2 * prices::LISTED_NUMBER);
            let mut line = |position| Item::of(vm, points, position, 2).number(vm).map(line_of);
            offsets.extend(shape.offset(line(2 * done - 1)?, line(2 * done)?).map(|offset| offset as u32));
        }
    }
    let pixels = devices.display.canvas_mut(vm, blob)?;
    offsets.into_iter().for_each(|offset| pixels[offset as usize] = color);
    Ok(Step::Nothing)
}

/// [`set`] for whole numbers and an opaque colour, on a canvas that has already changed in this frame. Returns its price.
#[inline(never)]
pub(crate) fn set_quickly(
    arguments: QuickArguments,
    heap: QuickHeap,
    roots: &QuickRoots,
    hint: &mut usize,
) -> Option<u32> {
    let [handle, x, y, color] = arguments.exactly()?;
    let contents = heap.get(roots[Root::Handles as usize].as_table()?, handle.as_table()?, hint).as_table()?;
    let [0, red, green, blue] = u32::try_from(color.as_small()?).ok()?.to_be_bytes() else { return None };
    let words = heap.blob(heap.first(contents)?)?;
    Canvas::set_in_words(words, [x.as_small()?, y.as_small()?], [red, green, blue, u8::MAX])
        .then_some(prices::QUICK_PIXEL as u32)
}

pub(super) fn get(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let [red, green, blue, alpha] = find_pixel(vm)?.1.map_or([0; 4], |(_, color)| color);
    vm.give(&[Value::from(i32::from_be_bytes([0, red, green, blue])), Value::float(f64::from(alpha) / 255.0)])
}

/// What follows is drawn as usual, and then taken back out of the frame. Returns what [`finish`] needs.
pub(super) fn begin(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    find(vm)?;
    let was_on_canvas = devices.running.has(ProcessTag::ON_CANVAS);
    let outer_clip = vm.integer(bytemuck::cast(clip::get(vm, devices.running)))?;
    devices.running = devices.running.with(ProcessTag::ON_CANVAS, true);
    clip::set(vm, &mut devices.running, Group::PLAIN.clip)?;
    let [records, maps] = [devices.display.sprites.len(), map_draws::count(vm)].map(Value::count);
    vm.give(&[records, maps, outer_clip, was_on_canvas.into()])
}

/// The counts of records and maps that [`begin`] gave, from this argument on.
fn marks(vm: &Vm, argument: usize) -> Result<[usize; 2]> {
    let [records, maps] = [argument, argument + 1].map(|position| stored_count(vm, vm.slot(position)));
    records.zip(maps).map(Into::into).ok_or_else(Error::corrupt)
}

pub(super) fn paint(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (marks, (blob, _)) = (marks(vm, 2)?, find(vm)?);
    devices.display.paint(vm, &devices.rom, blob, marks).map(|()| Step::Nothing)
}

/// If the function failed, what it drew is dropped.
pub(super) fn finish(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let ([records, maps], outer_clip) = (marks(vm, 1)?, vm.integer_argument(3)?);
    devices.display.take_back(records);
    map_draws::discard(vm, maps)?;
    devices.running = devices.running.with(ProcessTag::ON_CANVAS, vm.slot(4).is_truthy());
    clip::set(vm, &mut devices.running, bytemuck::cast(outer_clip)).map(|()| Step::Nothing)
}
