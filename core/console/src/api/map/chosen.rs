//! The map, the layer, the tile and the cell that a call's arguments name.

use everett_cart::Cart;
use everett_cart::map::{Cell, Content, Grid, Map, Orientation, Tile};
use everett_lua::{Error, Result, Step, Value, Vm};

use crate::api::arguments::{Argument, Field, Item, Source, find_asset, no_such};
use crate::devices::Devices;
use crate::devices::display::edits::{Aspect, Cells, MapId};
use crate::devices::display::made_maps::MadeMap;
use crate::devices::display::maps::{MapSource, extent};
use crate::shared::prices;

pub(super) const FLIPS: [u32; 3] = [Cell::FLIP_X, Cell::FLIP_Y, Cell::TRANSPOSE];

/// The map that the first argument names.
#[derive(Clone, Copy)]
pub(super) struct Chosen<'a> {
    pub id: MapId,
    pub map: &'a Map,
    pub scenery: &'a Cart,
    /// The sprite number of its tiles' first image.
    pub first_image: u32,
}

impl<'a> Chosen<'a> {
    pub fn new(devices: &'a Devices, vm: &mut Vm) -> Result<Chosen<'a>> {
        let (id, MapSource { map, scenery, first_image }) = if vm.slot(1).is_string() {
            let (number, map) = find_asset(&devices.rom.maps, vm, Argument(1), "map")?;
            (MapId::InCart(number), MapSource::in_cart(&devices.rom, map))
        } else {
            let made = MadeMap::of(vm, vm.slot(1)).ok_or_else(|| vm.type_error(1, "map"))?;
            vm.charge(prices::FIND_MADE_MAP);
            let source = devices.display.made_maps.get(&devices.rom, vm.bytes(made.descriptor(vm)));
            (MapId::Made(made), source.ok_or_else(Error::corrupt)?)
        };
        vm.charge(prices::MAP_PART * (map.layers.len() + map.tilesets.len()));
        Ok(Chosen { id, map, scenery, first_image })
    }

    pub fn is_hexagonal(self) -> bool {
        matches!(self.map.orientation, Orientation::Hexagonal(..))
    }

    /// The first layer with a name, or the one at a position from 1.
    pub fn layer(self, vm: &mut Vm, source: impl Source) -> Result<usize> {
        let (name, names) = (source.value(vm), self.map.layers.iter().map(|layer| layer.name.as_str()));
        if name.is_number() {
            return source.integer_in(vm, 1..=names.len() as i64).map(|position| position as usize - 1);
        }
        source.string(vm)?;
        names.clone().position(|other| other.as_bytes() == vm.bytes(name)).ok_or_else(|| {
            let owner =
                if vm.slot(1).is_string() { format!("the map '{}'", vm.text(vm.slot(1))) } else { "the map".into() };
            no_such(vm, source, &owner, "layer", names)
        })
    }

    /// Each of its tilesets, with the number of its first tile and how many numbers it takes.
    pub fn tilesets(self) -> impl Iterator<Item = (u32, i64, i64)> + use<'a> {
        self.map.tilesets.iter().scan(0, move |next, &number| {
            let tileset = &self.scenery.tilesets[number as usize];
            let tiles = &self.scenery.tiles[tileset.first_tile as usize..][..tileset.tile_count as usize];
            let count = tiles.last().map_or(0, |tile| i64::from(tile.id) + 1);
            *next += count;
            Some((number, *next - count, count))
        })
    }

    pub fn tile_number(self, tile: &Tile) -> Option<i64> {
        self.tilesets().find(|&(tileset, ..)| tileset == tile.tileset).map(|(_, first, _)| first + i64::from(tile.id))
    }

    /// What Lua calls the tile in a cell, or nil.
    pub fn tile_in(self, vm: &mut Vm, cell: Cell) -> Result<Value> {
        let number = cell.tile().and_then(|tile| self.tile_number(self.scenery.tiles.get(tile)?));
        number.map_or(Ok(Value::NIL), |number| vm.integer(number))
    }

    /// The index among the cart's tiles of the one that an argument gives.
    pub fn tile(self, vm: &mut Vm, argument: usize) -> Result<u32> {
        let number = vm.integer_argument(argument)?;
        let tileset = self.tilesets().find(|&(_, first, count)| (first..first + count).contains(&number));
        let tile =
            tileset.and_then(|(tileset, first, _)| self.scenery.find_tile(tileset as usize, (number - first) as u32));
        tile.ok_or_else(|| vm.argument_error(argument, format_args!("the map's tilesets have no tile {number}")))
    }

    /// The cell that arguments 2 to 4 give.
    pub fn spot(self, vm: &mut Vm, aspect: Aspect) -> Result<Spot<'a>> {
        let layer = self.layer(vm, Argument(2))?;
        let Content::Grid(grid) = &self.map.layers[layer].content else {
            return Err(vm.argument_error(2, format_args!("the layer '{}' has no cells", self.map.layers[layer].name)));
        };
        vm.charge(prices::FIND_CELL + prices::MAP_PART * grid.planes.len());
        let (given, extent) = ([vm.integer_argument(3)?, vm.integer_argument(4)?], extent(self.map, grid));
        let [column, row] = [0, 1].map(|axis| given[axis].try_into().ok().filter(|line| extent[axis].contains(line)));
        let cells = Cells::new(vm, (self.id, self.map), layer, grid, aspect);
        Ok(Spot { map: self.map, grid, cells, place: column.zip(row).map(Into::into) })
    }

    /// The layers that the option `layers` names, with the visible ones in any group among them; or else all that are
    /// visible.
    pub fn drawn_layers(self, vm: &mut Vm, option: Option<Field>) -> Result<Vec<u32>> {
        let layers = &self.map.layers;
        let mut drawn: Vec<bool> = layers.iter().map(|layer| option.is_none() && layer.visible).collect();
        match option.map(|option| (option, option.value(vm).as_table())) {
            Some((_, Some(list))) => {
                for position in 1..=vm.len(list) {
                    vm.charge(prices::MAP_PART * layers.len());
                    if position > layers.len() {
                        return Err(vm.argument_error(4, "field 'layers': it lists more layers than the map has"));
                    }
                    drawn[self.layer(vm, Item::of(vm, list, position, 4))?] = true;
                }
            }
            Some((name, None)) => drawn[self.layer(vm, name)?] = true,
            None => {}
        }
        for (number, layer) in layers.iter().enumerate() {
            // The layers of a hidden group are hidden with it, so asking for the group shows them all.
            let shown_by = |group: usize| drawn[group] && (layer.visible || !layers[group].visible);
            drawn[number] |= layer.group.is_some_and(|group| shown_by(group as usize));
        }
        Ok((0..).zip(drawn).filter_map(|(number, is_drawn)| is_drawn.then_some(number)).collect())
    }
}

/// A column and a row of a layer.
pub(super) struct Spot<'a> {
    map: &'a Map,
    pub grid: &'a Grid,
    cells: Cells<'a>,
    /// None outside the map.
    place: Option<[i32; 2]>,
}

impl Spot<'_> {
    pub fn get(&self, vm: &Vm) -> u32 {
        self.place.map_or(0, |place| self.cells.get(vm, place))
    }

    pub fn set(&self, vm: &mut Vm, number: u32) -> Result<Step> {
        let Some(place) = self.place else {
            let [columns, rows] =
                extent(self.map, self.grid).map(|lines| format!("{} to {}", lines.start, lines.end - 1));
            return Err(vm.argument_error(3, format_args!("the map has only columns {columns} and rows {rows}")));
        };
        self.cells.set(vm, place, number).map(|()| Step::Nothing)
    }
}
