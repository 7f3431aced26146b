//! The maps that `map.new` makes.
//!
//! Lua holds a handle, as it does for a [made sprite](super::made). The contents are a *descriptor*, a blob with the map's
//! size, sprite and layers' names, and then a blob of cells for each layer that has been written to. From a descriptor
//! the console derives an empty map like one of the cart's, so all the code that reads those reads these too.

use bytemuck::{Pod, Zeroable};
use elsa::FrozenMap;
use everett_cart::map::{Content, Grid, Layer, Map, Plane, Tile, Tileset};
use everett_cart::{Cart, Image};
use everett_lua::{Result, Table, Value, Vm};
use rustc_hash::FxBuildHasher;

use super::made::{IS_MAP, contents_of, new_handle};
use super::maps::MapSource;
use crate::shared::limits::{MAX_MADE_MAP_LAYERS, MAX_MADE_MAP_SIDE};
use crate::shared::rom::Rom;

/// The descriptors whose maps are kept from one tick to the next.
const KEPT_DESCRIPTORS: usize = 64;

/// The start of a descriptor. The names of the layers follow, each ending in a zero.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Descriptor {
    /// Columns and rows.
    pub size: [u32; 2],
    /// The image of the sprite's first frame.
    pub first_image: u32,
}

/// A map that Lua holds.
#[derive(Clone, Copy)]
pub(crate) struct MadeMap(pub Table);

impl MadeMap {
    #[inline]
    pub fn of(vm: &Vm, handle: Value) -> Option<MadeMap> {
        contents_of(vm, handle).filter(|&contents| vm.get(contents, IS_MAP).is_truthy()).map(MadeMap)
    }

    pub fn new_handle(vm: &mut Vm, descriptor: Descriptor, layers: &[String]) -> Result<Value> {
        let names = layers.iter().flat_map(|name| name.bytes().chain([0]));
        let blob = vm.blob(&Vec::from_iter(bytemuck::bytes_of(&descriptor).iter().copied().chain(names)))?;
        let contents = vm.new_list(&[blob])?;
        vm.set(contents, IS_MAP, Value::TRUE)?;
        new_handle(vm, contents)
    }

    pub fn descriptor(self, vm: &Vm) -> Value {
        vm.item(self.0, 1)
    }

    /// Empties every cell.
    pub fn reset(self, vm: &mut Vm, layers: usize) -> Result<()> {
        (0..2 * layers).try_for_each(|plane| vm.set(self.0, Self::key(plane as i64), Value::NIL))
    }

    /// The key of the blob of a layer's tiles or values, which hold a `u32` for each cell.
    pub fn key(plane: i64) -> Value {
        Value::from(-1 - plane as i32)
    }
}

/// The maps that have been derived from descriptors lately. What it holds changes neither steps nor state.
#[derive(Default)]
pub(crate) struct MadeMaps(FrozenMap<Vec<u8>, Box<Derived>, FxBuildHasher>);

struct Derived {
    map: Map,
    scenery: Cart,
    first_image: u32,
}

impl MadeMaps {
    /// It fails only for a crafted state's descriptor.
    pub fn get(&self, rom: &Rom, descriptor: &[u8]) -> Option<MapSource<'_>> {
        let derive = || Some(self.0.insert(descriptor.to_vec(), Box::new(derive(rom, descriptor)?)));
        let Derived { map, scenery, first_image } = self.0.get(descriptor).or_else(derive)?;
        Some(MapSource { map, scenery, first_image: *first_image })
    }

    /// Keeps the memory flat however many are made.
    pub fn trim(&mut self) {
        if self.0.as_mut().len() > KEPT_DESCRIPTORS {
            self.0.as_mut().clear();
        }
    }
}

fn derive(rom: &Rom, descriptor: &[u8]) -> Option<Derived> {
    let (header, names) = descriptor.split_at_checked(size_of::<Descriptor>())?;
    let Descriptor { size, first_image } = bytemuck::pod_read_unaligned(header);
    let (name, frames) = rom.sprites.iter().find(|(_, frames)| frames.start == first_image)?;
    let sizes =
        frames.clone().filter_map(|number| rom.art.get(number)).map(|it| [it.width() as u16, it.height() as u16]);
    let cell_size = sizes.clone().next().filter(|_| size.iter().all(|side| (1..=MAX_MADE_MAP_SIDE).contains(side)))?;

    let grid = Grid { cell_size, planes: vec![Plane::default()], ..Grid::default() };
    let layer = |name| Layer::new(String::from_utf8_lossy(name), Content::Grid(grid.clone()));
    let layers = names.strip_suffix(&[0])?.split(|&byte| byte == 0).take(MAX_MADE_MAP_LAYERS).map(layer).collect();
    let [width, height] = [0, 1].map(|axis| size[axis] as i32 * i32::from(cell_size[axis]));
    let map = Map { bounds: [0, 0, width, height], cell_size, tilesets: vec![0], layers, ..Map::default() };

    let tile = |(id, size)| Tile { id, image: Some(id), size, alpha: u8::MAX, ..Tile::default() };
    let scenery = Cart {
        tilesets: vec![Tileset { name: name.clone(), tile_count: frames.len() as u32, ..Tileset::default() }],
        tiles: (0..).zip(sizes.clone()).map(tile).collect(),
        unnamed_images: sizes.map(|[width, height]| Image { width, height, palette: 0, texels: Vec::new() }).collect(),
        ..Cart::new("", "")
    };
    Some(Derived { map, scenery, first_image })
}
