//! A frame's calls of `gfx.map`, and the list of records that they make with its sprites.
//!
//! Which tiles can be seen depends on the layer's camera, which any process may move until the frame ends. So `gfx.map`
//! leaves only a [`MapDraw`] in a list in Lua RAM, listed with its `z` and clip and its made map if it has any. Once every process has had its turn the list is *sealed*: the edits
//! that each call shows are noted under minus its position. The tiles then follow from the list and the cameras alone.
//! So they take none of the game's sprites and no room in a state. Sealing only counts them, and their records are made
//! when someone wants the picture, which in a replay nobody does.

use std::cell::OnceCell;
use std::ops::Range;

use everett_lua::{Error, Result, Table, Value, Vm};
use everett_video::{FillBound, Group, LAYERS, Layer, PLAIN_LAYERS, SpriteInfo};

use super::Display;
use super::cells_in_view::CellsInView;
use super::edits::MapId;
use super::made_maps::{MadeMap, MadeMaps};
use super::maps::{Edits, MapDraw, MapSource, Painted, Viewport, paint};
use crate::shared::prices;
use crate::shared::rom::Rom;
use crate::shared::roots::Root;

/// The key that is set in a sealed list.
const SEALED: Value = Value::TRUE;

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
    let live = Live { noted: &mut Vec::new(), in_view: None };
    vm.charge(merge(vm, list, (scene, target), Some(&mut records), Some(live), &mut drop)?.steps);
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

/// The tiles of a sealed list. They are in no state.
#[derive(Default)]
pub(super) struct Tiles {
    /// Their records, and the prefixes of those.
    pub count: usize,
    pub fill: Option<FillBound>,
    /// The frame's records with them, once someone has wanted those.
    pub placed: OnceCell<Vec<SpriteInfo>>,
}

/// Seals this frame's list, unless it has none or that is done.
pub(super) fn seal(vm: &mut Vm, scene: Scene, in_view: &mut CellsInView) -> Result<Option<Tiles>> {
    let list = Root::Maps.get(vm).as_table().filter(|&list| vm.get(list, SEALED).is_nil());
    let Some(list) = list else { return Ok(None) };
    in_view.begin_frame();
    // With no bound the frame will have to be measured, and so the tiles may as well be placed in this pass.
    let has_bound = scene.layers.iter().all(|layer| FillBound::of_boxes(layer, [0; 2], 0).is_some());
    let (mut noted, mut records) = (Vec::new(), (!has_bound).then(Vec::new));
    let live = Live { noted: &mut noted, in_view: Some(in_view) };
    let Merged { steps, count, fill } =
        merge(vm, list, (scene, Target::Screen), records.as_mut(), Some(live), &mut drop)?;
    vm.charge(steps);
    for (position, edits) in (1..).zip(noted).filter(|(_, edits)| !edits.is_empty()) {
        let blob = vm.blob(bytemuck::cast_slice(&edits))?;
        vm.set(list, Value::from(-position), blob)?;
    }
    vm.set(list, SEALED, Value::TRUE)?;
    Ok(Some(Tiles { count, fill, placed: records.map(OnceCell::from).unwrap_or_default() }))
}

/// What [`seal`] gave for this frame's list, if it has been sealed. It fails only for a crafted state.
pub(super) fn repeat(vm: &Vm, scene: Scene) -> Result<Option<Tiles>> {
    let Some(list) = sealed_list(vm, Root::Maps) else { return Ok(None) };
    let Merged { count, fill, .. } = merge(vm, list, (scene, Target::Screen), None, None, &mut drop)?;
    Ok(Some(Tiles { count, fill, placed: OnceCell::new() }))
}

fn sealed_list(vm: &Vm, root: Root) -> Option<Table> {
    root.get(vm).as_table().filter(|&list| vm.get(list, SEALED).is_truthy())
}

/// A frame's records with the tiles of the list in a root, unless there is no sealed list. It fails only for a crafted
/// state, since sealing has been through the same tiles.
pub(super) fn place(vm: &Vm, root: Root, scene: Scene) -> Result<Option<Vec<SpriteInfo>>> {
    let (Some(list), mut records) = (sealed_list(vm, root), Vec::new()) else { return Ok(None) };
    merge(vm, list, (scene, Target::Screen), Some(&mut records), None, &mut drop).map(|_| Some(records))
}

/// Where each call's tiles lie among the records of the finished frame.
pub(crate) fn shown_tiles(vm: &Vm, rom: &Rom, Display { shown, made_maps, .. }: &Display) -> Vec<Range<usize>> {
    let (scene, mut tiles) = (Scene { rom, made_maps, sprites: &shown.sprites, layers: &shown.layers }, Vec::new());
    if let Some(list) = Root::ShownMaps.get(vm).as_table() {
        // The frame has been shown, so this has worked before.
        _ = merge(vm, list, (scene, Target::Screen), Some(&mut Vec::new()), None, &mut |range| tiles.push(range));
    }
    tiles
}

/// The bytes of a call, counting from 0, in the list in a root. There are none if there is no such call.
pub(crate) fn call(vm: &Vm, root: Root, position: usize) -> &[u8] {
    let item = root.get(vm).as_table().map_or(Value::NIL, |list| vm.item(list, position as i64 + 1));
    vm.bytes(item.as_table().map_or(item, |item| vm.item(item, 1)))
}

/// For reading the maps as they are now, and not as was noted.
struct Live<'a> {
    /// Takes each call's edits.
    noted: &'a mut Vec<Vec<[u32; 2]>>,
    in_view: Option<&'a mut CellsInView>,
}

struct Merged {
    steps: usize,
    /// See [`Tiles`].
    count: usize,
    fill: Option<FillBound>,
}

/// Puts the scene's records and the list's tiles in `records`, or with none only counts the tiles. `report` is told
/// where each call's tiles lie.
fn merge(
    vm: &Vm,
    list: Table,
    (Scene { rom, made_maps, sprites, layers }, target): (Scene, Target),
    records: Option<&mut Vec<SpriteInfo>>,
    mut live: Option<Live>,
    report: &mut dyn FnMut(Range<usize>),
) -> Result<Merged> {
    let mut out = Painted { records, tiles: 0, looked: 0, fill: Some(FillBound::default()) };
    let (mut copied, mut prefixes, mut blended) = (0, 0, 0);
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
        out.records.iter_mut().for_each(|records| records.extend_from_slice(&sprites[copied..place]));
        copied = place;
        let (id, source) = match made.as_table().map(MadeMap) {
            Some(made) => (MapId::Made(made), made_maps.get(rom, vm.bytes(made.descriptor(vm)))),
            None => (MapId::InCart(draw.map), rom.maps.get(draw.map).map(|map| MapSource::in_cart(rom, map))),
        };
        let edits = match &mut live {
            Some(Live { noted, in_view }) => {
                let in_view = in_view.as_deref_mut().filter(|_| matches!(id, MapId::InCart(_)));
                (Edits::Live(vm, id, noted.push_mut(Vec::new())), in_view)
            }
            None => {
                let noted = bytemuck::try_cast_slice(vm.bytes(vm.item(list, -position)));
                (Edits::Noted(noted.unwrap_or_default()), None)
            }
        };
        let viewport = match target {
            Target::Screen => Viewport::of_camera(&layers[usize::from(draw.style.layer) % LAYERS]),
            Target::Canvas { size, .. } => Some(Viewport::of_canvas(size)),
        };
        let (start, earlier_tiles) = (copied + out.tiles + prefixes, out.tiles);
        paint(source.ok_or_else(Error::corrupt)?, (draw, drawn_layers), viewport, edits, &mut out)?;
        blended += if draw.style.is_blended() { out.tiles - earlier_tiles } else { 0 };
        if let Some(group) = group.filter(|&group| group != Group::PLAIN) {
            let prefix = group.prefix((copied + out.tiles + prefixes - start) as u32);
            out.records.iter_mut().for_each(|records| records.insert(start, prefix));
            prefixes += 1;
        }
        report(start..copied + out.tiles + prefixes);
    }
    out.records.iter_mut().for_each(|records| records.extend_from_slice(&sprites[copied..]));
    let steps = prices::MAP_VIEW * (vm.len(list) - first_map)
        + prices::MAP_CELL * out.looked
        + prices::MAP_TILE * out.tiles
        + prices::BLENDED_TILE * blended
        + sprites.len();
    Ok(Merged { steps, count: out.tiles + prefixes, fill: out.fill })
}
