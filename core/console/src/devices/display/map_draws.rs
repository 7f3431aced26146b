//! A frame's calls of `gfx.map`, and the list of records that they make with its sprites.
//!
//! Which tiles can be seen depends on the layer's camera, which any process may move until the frame ends. So `gfx.map`
//! leaves only a [`MapDraw`] in a list in Lua RAM. Once every process has had its turn the list is *sealed*: the edits
//! that each call shows are noted under minus its position. The tiles then follow from the list and the cameras alone.
//! So they take none of the game's sprites and no room in a state, and are worked out again when one is loaded.

use everett_lua::{Error, Result, Table, Value, Vm};
use everett_video::{LAYERS, Layer, SpriteInfo};

use super::maps::{Edits, MapDraw, Painted, paint};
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

pub(crate) fn add(vm: &mut Vm, draw: MapDraw, layers: &[u32]) -> Result<()> {
    let blob = vm.blob(&[bytemuck::bytes_of(&draw), bytemuck::cast_slice(layers)].concat())?;
    let list = Root::Maps.table(vm)?;
    vm.append(list, blob)
}

/// How many maps this frame has drawn.
pub(crate) fn count(vm: &Vm) -> usize {
    Root::Maps.get(vm).as_table().map_or(0, |list| vm.len(list))
}

/// The rest of a frame.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub rom: &'a Rom,
    pub sprites: &'a [SpriteInfo],
    pub layers: &'a [Layer; LAYERS],
}

/// Seals this frame's list, unless it has none or that is done, and puts all of its records in `records`.
pub(super) fn seal(vm: &mut Vm, scene: Scene, records: &mut Vec<SpriteInfo>) -> Result<()> {
    let Some(list) = Root::Maps.get(vm).as_table().filter(|&list| vm.get(list, SEALED).is_nil()) else { return Ok(()) };
    let mut noted = Vec::new();
    let steps = merge(vm, list, scene, records, Some(&mut noted))?;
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
    list.map_or(Ok(()), |list| merge(vm, list, scene, records, None).map(drop))
}

/// Returns its price. With `noted`, it reads the maps as they are now, and notes each call's edits there.
fn merge(
    vm: &Vm,
    list: Table,
    Scene { rom, sprites, layers }: Scene,
    records: &mut Vec<SpriteInfo>,
    mut noted: Option<&mut Vec<Vec<[u32; 2]>>>,
) -> Result<usize> {
    records.clear();
    let (mut out, mut copied) = (Painted { records, tiles: 0, looked: 0 }, 0);
    for position in 1..=vm.len(list) as i64 {
        let blob = vm.bytes(vm.item(list, position));
        let (draw, drawn_layers) = blob.split_at_checked(size_of::<MapDraw>()).ok_or_else(Error::corrupt)?;
        let draw: MapDraw = bytemuck::pod_read_unaligned(draw);
        let drawn_layers = bytemuck::try_cast_slice(drawn_layers).map_err(|_| Error::corrupt())?;

        let place = (draw.place as usize).clamp(copied, sprites.len());
        out.records.extend_from_slice(&sprites[copied..place]);
        copied = place;
        let edits = match &mut noted {
            Some(noted) => Edits::Live(vm, noted.push_mut(Vec::new())),
            None => Edits::Noted(bytemuck::try_cast_slice(vm.bytes(vm.item(list, -position))).unwrap_or_default()),
        };
        paint(rom, (draw, drawn_layers), &layers[usize::from(draw.style.layer) % LAYERS], edits, &mut out)?;
    }
    out.records.extend_from_slice(&sprites[copied..]);
    Ok(VIEW_STEPS * vm.len(list) + LOOK_STEPS * out.looked + TILE_STEPS * out.tiles + sprites.len())
}
