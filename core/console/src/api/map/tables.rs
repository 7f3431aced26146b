//! A map, its tiles and its objects as Lua tables.

use everett_cart::map::{self, Cell, Content, Grid, Layer, Object, Properties, Shape, Tile};
use everett_lua::{Result, Step, Table, Value, Vm};

use super::chosen::{Chosen, FLIPS};
use crate::api::arguments::{Argument, Source};
use crate::devices::Devices;
use crate::devices::display::edits::MapId;
use crate::devices::display::maps::extent;
use crate::shared::prices;
use crate::shared::roots::Root;

/// Builds the tables of one call.
struct Writer<'a> {
    vm: &'a mut Vm,
    chosen: Chosen<'a>,
    /// Whether the tables will be handed out again, and so must not change.
    is_shared: bool,
}

/// What a field or an item holds.
enum Data<'a> {
    Made(Value),
    Integer(i64),
    Length(f64),
    Text(&'a str),
}

use Data::{Integer, Length, Made, Text};

/// An integer when it is whole, so that it prints as the editor shows it.
pub(super) fn length(pixels: f64) -> Value {
    if pixels == f64::from(pixels as i32) { (pixels as i32).into() } else { Value::float(pixels) }
}

fn flag(on: bool) -> Data<'static> {
    Made(on.into())
}

fn color([red, green, blue, _]: everett_cart::Color) -> Data<'static> {
    Integer(u32::from_be_bytes([0, red, green, blue]).into())
}

impl<'a> Writer<'a> {
    fn new(devices: &'a Devices, vm: &'a mut Vm) -> Result<Writer<'a>> {
        Ok(Writer { chosen: Chosen::new(devices, vm)?, vm, is_shared: false })
    }

    fn value(&mut self, data: Data) -> Result<Value> {
        self.vm.charge(prices::MAP_FIELD);
        match data {
            Made(value) => Ok(value),
            Integer(integer) => self.vm.integer(integer),
            Length(pixels) => Ok(length(pixels)),
            Text(text) => self.vm.string(text),
        }
    }

    fn finish(&mut self, table: Table) -> Value {
        if self.is_shared {
            self.vm.freeze(table);
        }
        table.into()
    }

    fn record<'d>(&mut self, fields: impl IntoIterator<Item = (&'d str, Data<'d>)>) -> Result<Value> {
        let fields = Vec::from_iter(fields);
        let table = self.vm.new_table(0, fields.len())?;
        for (name, data) in fields {
            let value = self.value(data)?;
            self.vm.set_field(table, name, value)?;
        }
        Ok(self.finish(table))
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<Value>,
    ) -> Result<Value> {
        let values: Result<Vec<Value>> = items.into_iter().map(|item| write(self, item)).collect();
        self.vm.new_list(&values?).map(|list| self.finish(list))
    }

    fn properties(&mut self, properties: &Properties) -> Result<Value> {
        let fields = properties.iter().map(|(name, value)| Ok((name.as_str(), Made(self.property(value)?))));
        let fields: Result<Vec<_>> = fields.collect();
        self.record(fields?)
    }

    fn property(&mut self, property: &map::Value) -> Result<Value> {
        match property {
            map::Value::Boolean(on) => self.value(flag(*on)),
            map::Value::Integer(integer) => self.value(Integer(*integer)),
            map::Value::Float(float) => self.value(Made(Value::float(*float))),
            map::Value::Text(text) => self.value(Text(text)),
            map::Value::Color(rgba) => self.value(color(*rgba)),
            map::Value::Object(id) => self.value(Integer((*id).into())),
            map::Value::List(items) => self.list(items, Self::property),
            map::Value::Table(members) => self.properties(members),
        }
    }

    /// A record that ends with what the editor lets a maker add to anything.
    fn described(&mut self, fields: Vec<(&str, Data)>, class: &str, properties: &Properties) -> Result<Value> {
        let properties = self.properties(properties)?;
        self.record(fields.into_iter().chain([("class", Text(class)), ("properties", Made(properties))]))
    }

    fn map(&mut self) -> Result<Value> {
        let chosen @ Chosen { map, scenery, .. } = self.chosen;
        let layers = self.list(&map.layers, Self::layer)?;
        let tilesets = self.list(chosen.tilesets(), |writer, (number, first, count)| {
            let tileset = &scenery.tilesets[number as usize];
            let fields = vec![("name", Text(&tileset.name)), ("first", Integer(first)), ("count", Integer(count))];
            writer.described(fields, &tileset.class, &tileset.properties)
        })?;
        let numbers = map.bounds.into_iter().chain(map.world_position).map(|number| Integer(number.into()));
        let mut fields = Vec::from_iter(["x", "y", "width", "height", "world_x", "world_y"].into_iter().zip(numbers));
        fields.extend(self.cells(&Grid { cell_size: map.cell_size, ..Grid::default() }));
        fields.extend(map.background.map(|background| ("background", color(background))));
        fields.extend(map.cells.map(|_| ("orientation", Text(map.orientation.name()))));
        fields.extend([("layers", Made(layers)), ("tilesets", Made(tilesets))]);
        self.described(fields, &map.class, &map.properties)
    }

    fn cells(&self, grid: &Grid) -> [(&'static str, Data<'static>); 4] {
        let ([columns, rows], [width, height]) = (extent(self.chosen.map, grid), grid.cell_size);
        let sizes = [columns.len() as i64, rows.len() as i64, width.into(), height.into()];
        [0, 1, 2, 3].map(|i| (["columns", "rows", "tile_width", "tile_height"][i], Integer(sizes[i])))
    }

    fn layer(&mut self, layer: &Layer) -> Result<Value> {
        let kind = match layer.content {
            Content::Group => "group",
            Content::Grid(_) => "tiles",
            Content::Objects(_) => "objects",
            Content::Picture(_) => "image",
        };
        let mut fields = vec![
            ("name", Text(&layer.name)),
            ("kind", Text(kind)),
            ("visible", flag(layer.visible)),
            ("alpha", Length(layer.opacity)),
            ("x", Length(layer.offset[0])),
            ("y", Length(layer.offset[1])),
            ("parallax_x", Length(layer.parallax[0])),
            ("parallax_y", Length(layer.parallax[1])),
        ];
        fields.extend(layer.group.map(|group| ("group", Integer(i64::from(group) + 1))));
        if let Content::Grid(grid) = &layer.content {
            fields.extend(self.cells(grid));
        }
        self.described(fields, &layer.class, &layer.properties)
    }

    fn sprite(&self, tile: &Tile) -> Option<(&'static str, Data<'static>)> {
        tile.image.map(|image| ("spr", Integer((self.chosen.first_image + image).into())))
    }

    fn tile(&mut self, tile: &Tile) -> Result<Value> {
        let tileset = &self.chosen.scenery.tilesets[tile.tileset as usize];
        let shapes = self.list(&tile.shapes, |writer, shape| writer.object(shape, None))?;
        let mut fields =
            vec![("id", Integer(tile.id.into())), ("tileset", Text(&tileset.name)), ("shapes", Made(shapes))];
        fields.extend(self.sprite(tile));
        self.described(fields, &tile.class, &tile.properties)
    }

    fn object(&mut self, object: &Object, layer: Option<&Layer>) -> Result<Value> {
        let offset = layer.map_or([0.0; 2], |layer| layer.offset);
        let mut fields = vec![
            ("id", Integer(object.id.into())),
            ("name", Text(&object.name)),
            ("x", Length(offset[0] + object.position[0])),
            ("y", Length(offset[1] + object.position[1])),
            ("width", Length(object.size[0])),
            ("height", Length(object.size[1])),
            ("angle", Length(object.rotation.to_radians())),
            ("visible", flag(object.visible)),
        ];
        // Not `layer`, which gfx.draw would take for its own.
        fields.extend(layer.map(|layer| ("layer_name", Text(&layer.name))));
        let shape = match &object.shape {
            Shape::Rectangle => "rectangle",
            Shape::Ellipse => "ellipse",
            Shape::Capsule => "capsule",
            Shape::Point => "point",
            Shape::Polygon(_) => "polygon",
            Shape::Polyline(_) => "polyline",
            Shape::Text(_) => "text",
            Shape::Tile(..) => "tile",
        };
        fields.push(("shape", Text(shape)));
        match &object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => {
                let points =
                    self.list(points, |writer, &[x, y]| writer.record([("x", Length(x)), ("y", Length(y))]))?;
                fields.push(("points", Made(points)));
            }
            Shape::Text(text) => fields.push(("text", Text(text))),
            Shape::Tile(cell, _) => fields.extend(self.tile_fields(*cell)?),
            _ => {}
        }
        self.described(fields, &object.class, &object.properties)
    }

    fn tile_fields(&mut self, cell: Cell) -> Result<Vec<(&'static str, Data<'static>)>> {
        let mut fields = vec![("tile", Made(self.chosen.tile_in(self.vm, cell)?))];
        fields.extend(cell.tile().and_then(|tile| self.sprite(&self.chosen.scenery.tiles[tile])));
        fields.extend(["flip_x", "flip_y"].into_iter().zip(FLIPS.map(|flip| flag(cell.has(flip)))));
        Ok(fields)
    }
}

pub(in crate::api) fn info(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    Writer::new(devices, vm)?.map().map(Step::One)
}

/// Collision code asks for the same few tiles many times a frame, so each one's table is kept.
pub(in crate::api) fn tile(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let mut writer = Writer { is_shared: true, ..Writer::new(devices, vm)? };
    if writer.vm.slot(2).is_nil() {
        return Ok(Step::One(Value::NIL));
    }
    let (index, kept) = (writer.chosen.tile(writer.vm, 2)? as usize, Root::Tiles.table(writer.vm)?);
    // The tiles of a made map are known by their images, which no other tile has.
    let is_made = matches!(writer.chosen.id, MapId::Made(_));
    let key =
        if is_made { Value::from(-1 - (writer.chosen.first_image as i32 + index as i32)) } else { Value::count(index) };
    if writer.vm.get(kept, key).is_nil() {
        let table = writer.tile(&writer.chosen.scenery.tiles[index])?;
        writer.vm.set(kept, key, table)?;
    }
    Ok(Step::One(writer.vm.get(kept, key)))
}

pub(in crate::api) fn objects(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let mut writer = Writer::new(devices, vm)?;
    let mut layers = &writer.chosen.map.layers[..];
    if Argument(2).is_given(writer.vm) {
        let number = writer.chosen.layer(writer.vm, Argument(2))?;
        layers = &layers[number..=number];
        if !matches!(layers[0].content, Content::Objects(_)) {
            return Err(writer.vm.argument_error(2, format_args!("'{}' is not a layer of objects", layers[0].name)));
        }
    }
    let objects = layers.iter().flat_map(|layer| {
        let objects = if let Content::Objects(objects) = &layer.content { &objects[..] } else { &[] };
        objects.iter().map(move |object| (object, layer))
    });
    writer.list(objects, |writer, (object, layer)| writer.object(object, Some(layer))).map(Step::One)
}
