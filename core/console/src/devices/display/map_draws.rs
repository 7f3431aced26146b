//! A frame's calls of `gfx.map`, and the list of records that they make with its sprites.
//!
//! Which tiles can be seen depends on the layer's camera, which any process may move until the frame ends. So `gfx.map`
//! leaves only a [`MapDraw`] in a list in Lua RAM, listed with its `z` and clip and its made map if it has any. Once every process has had its turn the list is *sealed*: the edits
//! that each call shows are noted under minus its position. The tiles then follow from the list and the cameras alone.
//! So they take none of the game's sprites and no room in a state, and are worked out again when one is loaded.

use std::ops::Range;

use everett_lua::{Error, Result, Table, Value, Vm};
use everett_video::{Group, LAYERS, Layer, PLAIN_LAYERS, SpriteInfo};

use super::Display;
use super::edits::MapId;
use super::made_maps::{MadeMap, MadeMaps};
use super::maps::{Edits, MapDraw, MapSource, Painted, Viewport, paint};
use crate::shared::rom::Rom;
use crate::shared::roots::Root;

/// The key that is set in a sealed list.
const SEALED: Value = Value::TRUE;

/// The price of finding what a camera sees, which on a floor is worked out row by row.
const VIEW_STEPS: usize = 2_000;
/// The price of looking at a layer, a cell or an object.
const LOOK_STEPS: usize = 6;
/// The price of a tile's record.
const TILE_STEPS: usize = 40;

pub(crate) fn add(vm: &mut Vm, draw: MapDraw, layers: &[u32], group: Group, id: MapId) -> Result<()> {
    let mut item = vm.blob(&[bytemuck::bytes_of(&draw), bytemuck::cast_slice(layers)].concat())?;
    let made = if let MapId::Made(made) = id { made.0.into() } else { Value::FALSE };
    if group != Group::PLAIN || made.is_truthy() {
        let group = vm.blob(bytemuck::bytes_of(&group))?;
        item = vm.new_list(&[item, group, made])?.into();
    }
    let list = Root::Maps.table(vm)?;
    vm.append(list, item)
}

/// Takes the maps after the first `kept` out of the frame, and puts the tiles that a canvas of some size shows among the
/// records that were taken out with them. Those began at `first`.
pub(super) fn take_back(
    vm: &mut Vm,
    (rom, made_maps): (&Rom, &MadeMaps),
    (sprites, first): (Vec<SpriteInfo>, usize),
    kept: usize,
    size: [u32; 2],
) -> Result<Vec<SpriteInfo>> {
    let Some(list) = Root::Maps.get(vm).as_table().filter(|&list| vm.len(list) > kept) else { return Ok(sprites) };
    let (mut records, target) = (Vec::new(), Target::Canvas { size, first_record: first, first_map: kept });
    let scene = Scene { rom, made_maps, sprites: &sprites, layers: &PLAIN_LAYERS };
    let steps = merge(vm, list, (scene, target), &mut records, Some(&mut Vec::new()))?;
    vm.charge(steps);
    discard(vm, kept).map(|()| records)
}

/// Drops the maps after the first `kept`.
pub(crate) fn discard(vm: &mut Vm, kept: usize) -> Result<()> {
    let Some(list) = Root::Maps.get(vm).as_table() else { return Ok(()) };
    vm.check_size(vm.len(list))?;
    (kept + 1..=vm.len(list)).rev().try_for_each(|position| vm.set(list, Value::count(position), Value::NIL))
}

/// How many maps this frame has drawn.
pub(crate) fn count(vm: &Vm) -> usize {
    Root::Maps.get(vm).as_table().map_or(0, |list| vm.len(list))
}

/// The rest of a frame.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub rom: &'a Rom,
    pub made_maps: &'a MadeMaps,
    pub sprites: &'a [SpriteInfo],
    pub layers: &'a [Layer; LAYERS],
}

/// What a list's tiles are for.
#[derive(Clone, Copy)]
enum Target {
    Screen,
    /// A canvas takes only the end of the list, and of the records.
    Canvas {
        size: [u32; 2],
        first_record: usize,
        first_map: usize,
    },
}

/// Seals this frame's list, unless it has none or that is done, and puts all of its records in `records`.
pub(super) fn seal(vm: &mut Vm, scene: Scene, records: &mut Vec<SpriteInfo>) -> Result<()> {
    let Some(list) = Root::Maps.get(vm).as_table().filter(|&list| vm.get(list, SEALED).is_nil()) else { return Ok(()) };
    let mut noted = Vec::new();
    let steps = merge(vm, list, (scene, Target::Screen), records, Some(&mut noted))?;
    vm.charge(steps);
    for (position, edits) in (1..).zip(noted).filter(|(_, edits)| !edits.is_empty()) {
        let blob = vm.blob(bytemuck::cast_slice(&edits))?;
        vm.set(list, Value::from(-position), blob)?;
    }
    vm.set(list, SEALED, Value::TRUE)
}

/// Puts in `records` what [`seal`] did for the list in a root, or nothing if there is no sealed list.
pub(super) fn repeat(vm: &Vm, root: Root, scene: Scene, records: &mut Vec<SpriteInfo>) -> Result<()> {
    records.clear();
    let list = root.get(vm).as_table().filter(|&list| vm.get(list, SEALED).is_truthy());
    list.map_or(Ok(()), |list| merge(vm, list, (scene, Target::Screen), records, None).map(drop))
}

/// Where each call's tiles lie among the records of the finished frame.
pub(crate) fn shown_tiles(vm: &Vm, rom: &Rom, Display { shown, made_maps, .. }: &Display) -> Vec<Range<usize>> {
    let (scene, mut tiles) = (Scene { rom, made_maps, sprites: &shown.sprites, layers: &shown.layers }, Vec::new());
    if let Some(list) = Root::ShownMaps.get(vm).as_table() {
        // The frame has been shown, so this has worked before.
        _ = merge_and_report(vm, list, (scene, Target::Screen), &mut Vec::new(), None, &mut |range| tiles.push(range));
    }
    tiles
}

/// The bytes of a call, counting from 0, in the list in a root. There are none if there is no such call.
pub(crate) fn call(vm: &Vm, root: Root, position: usize) -> &[u8] {
    let item = root.get(vm).as_table().map_or(Value::NIL, |list| vm.item(list, position as i64 + 1));
    vm.bytes(item.as_table().map_or(item, |item| vm.item(item, 1)))
}

/// Returns its price. With `noted`, it reads the maps as they are now, and notes each call's edits there.
fn merge(
    vm: &Vm,
    list: Table,
    scene: (Scene, Target),
    records: &mut Vec<SpriteInfo>,
    noted: Option<&mut Vec<Vec<[u32; 2]>>>,
) -> Result<usize> {
    merge_and_report(vm, list, scene, records, noted, &mut drop)
}

/// `report` is told where each call's tiles lie.
fn merge_and_report(
    vm: &Vm,
    list: Table,
    (Scene { rom, made_maps, sprites, layers }, target): (Scene, Target),
    records: &mut Vec<SpriteInfo>,
    mut noted: Option<&mut Vec<Vec<[u32; 2]>>>,
    report: &mut dyn FnMut(Range<usize>),
) -> Result<usize> {
    records.clear();
    let (mut out, mut copied) = (Painted { records, tiles: 0, looked: 0 }, 0);
    let (first_record, first_map) = match target {
        Target::Screen => (0, 0),
        Target::Canvas { first_record, first_map, .. } => (first_record, first_map),
    };
    for position in first_map as i64 + 1..=vm.len(list) as i64 {
        let item = vm.item(list, position);
        let [blob, group, made] =
            item.as_table().map_or([item, Value::NIL, Value::NIL], |item| [1, 2, 3].map(|index| vm.item(item, index)));
        let (blob, group) = (vm.bytes(blob), bytemuck::try_pod_read_unaligned::<Group>(vm.bytes(group)).ok());
        let (draw, drawn_layers) = blob.split_at_checked(size_of::<MapDraw>()).ok_or_else(Error::corrupt)?;
        let draw: MapDraw = bytemuck::pod_read_unaligned(draw);
        let drawn_layers = bytemuck::try_cast_slice(drawn_layers).map_err(|_| Error::corrupt())?;

        let place = (draw.place as usize).saturating_sub(first_record).clamp(copied, sprites.len());
        out.records.extend_from_slice(&sprites[copied..place]);
        copied = place;
        let (id, source) = match made.as_table().map(MadeMap) {
            Some(made) => (MapId::Made(made), made_maps.get(rom, vm.bytes(made.descriptor(vm)))),
            None => (MapId::InCart(draw.map), rom.maps.get(draw.map).map(|map| MapSource::in_cart(rom, map))),
        };
        let edits = match &mut noted {
            Some(noted) => Edits::Live(vm, id, noted.push_mut(Vec::new())),
            None => Edits::Noted(bytemuck::try_cast_slice(vm.bytes(vm.item(list, -position))).unwrap_or_default()),
        };
        let viewport = match target {
            Target::Screen => Viewport::of_camera(&layers[usize::from(draw.style.layer) % LAYERS]),
            Target::Canvas { size, .. } => Some(Viewport::of_canvas(size)),
        };
        let start = out.records.len();
        paint(source.ok_or_else(Error::corrupt)?, (draw, drawn_layers), viewport, edits, &mut out)?;
        if let Some(group) = group.filter(|&group| group != Group::PLAIN) {
            out.records.insert(start, group.prefix((out.records.len() - start) as u32));
        }
        report(start..out.records.len());
    }
    out.records.extend_from_slice(&sprites[copied..]);
    Ok(VIEW_STEPS * (vm.len(list) - first_map) + LOOK_STEPS * out.looked + TILE_STEPS * out.tiles + sprites.len())
}
