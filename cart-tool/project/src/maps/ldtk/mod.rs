//! LDtk projects. Each level becomes a map.

mod background;
mod fields;
mod schema;
mod tiles;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use everett_cart::map::{Content, Grid, Layer, Map, Object, Plane, Shape};
use serde::de::DeserializeOwned;

use super::{Importer, parse_color};
use crate::Diagnostic;
use crate::diagnostic::Locate;
use crate::input::Input;
use crate::limits::MAX_MAP_CELLS;
use fields::Targets;
use schema::{Entity, LayerDefinition, LayerInstance, Level, Project};

/// The reading of one project.
struct Reader<'a, 'b> {
    importer: &'a mut Importer<'b>,
    path: &'a Path,
    project: &'a Project,
    /// By uid.
    tilesets: HashMap<i64, tiles::Imported>,
}

/// The project's maps, each named `NAME/LEVEL`, or `NAME/WORLD/LEVEL` if it has several worlds.
pub fn read(name: &str, path: &Path, importer: &mut Importer) -> Result<Vec<(String, Map)>> {
    let input = importer.input;
    let project: Project = parse(input, path)?;
    let mut levels = Vec::from_iter(arrange(name.to_owned(), &project.levels, project.world_layout.as_deref()));
    for world in &project.worlds {
        let folder = if project.worlds.len() > 1 { format!("{name}/{}", world.identifier) } else { name.to_owned() };
        levels.extend(arrange(folder, &world.levels, world.world_layout.as_deref()));
    }
    for written in project.defs.tilesets.iter().filter_map(|tileset| tileset.rel_path.as_ref()) {
        // A missing picture matters only if a level uses it, and is reported then.
        importer.refer(path, written).ok();
    }

    let names = levels.iter().map(|(name, level, _)| (level.iid.clone(), name.clone())).collect();
    let mut reader = Reader { importer, path, project: &project, tilesets: HashMap::new() };
    let read_level = |(name, level, world_position): (String, &Level, _)| {
        let map = match (&level.layer_instances, &level.external_rel_path) {
            (None, Some(written)) => reader
                .importer
                .refer(path, written)
                .and_then(|file| reader.level(&parse(input, &file).at(&file)?, &names)),
            _ => reader.level(level, &names),
        };
        Ok((name, Map { world_position, ..map.with_context(|| format!("level {}", level.identifier))? }))
    };
    levels.into_iter().map(read_level).collect()
}

/// Each level of a world with its name and its place. LDtk saves none for those of a linear layout, so they are put
/// edge to edge.
fn arrange<'a>(
    folder: String,
    levels: &'a [Level],
    layout: Option<&'a str>,
) -> impl Iterator<Item = (String, &'a Level, [i32; 2])> {
    levels.iter().scan([0i32; 2], move |[x, y], level| {
        let position = match layout {
            Some("LinearHorizontal") => [*x, 0],
            Some("LinearVertical") => [0, *y],
            _ => [level.world_x, level.world_y],
        };
        (*x, *y) = (x.saturating_add(level.px_wid), y.saturating_add(level.px_hei));
        Some((format!("{folder}/{}", level.identifier), level, position))
    })
}

fn parse<T: DeserializeOwned>(input: &Input, path: &Path) -> Result<T> {
    serde_json::from_str(&input.read_text(path)?).context("it is not a file of LDtk 1.0 or later")
}

impl Reader<'_, '_> {
    fn level(&mut self, level: &Level, maps: &HashMap<String, String>) -> Result<Map> {
        let instances = level.layer_instances.as_deref().unwrap_or_default();
        let cells: usize = instances.iter().map(|layer| layer.int_grid_csv.len()).sum();
        ensure!(cells <= MAX_MAP_CELLS, "its layers have more than {MAX_MAP_CELLS} cells");
        let entities = instances.iter().flat_map(|layer| &layer.entity_instances);
        let targets = Targets { entities: entities.map(|entity| &entity.iid[..]).zip(1..).collect(), maps };
        let grid_layer = instances.iter().find(|layer| layer.kind != "Entities");

        let mut map = Map {
            bounds: [0, 0, level.px_wid, level.px_hei],
            cell_size: [grid_layer.map_or(self.project.default_grid_size, |layer| layer.grid_size).get(); 2],
            background: level.background_color.as_deref().and_then(parse_color),
            parallax_origin: [level.px_wid, level.px_hei].map(|side| f64::from(side) / 2.0),
            layers: self.background(level)?.into_iter().collect(),
            properties: fields::properties(&level.field_instances, &targets),
            ..Map::default()
        };
        for instance in instances.iter().rev() {
            let tileset = instance.tileset.map(|uid| self.tileset(uid)).transpose()?.flatten();
            map.tilesets.extend(tileset.filter(|tileset| !map.tilesets.contains(tileset)));
            map.layers
                .push(self.layer(level, instance, &targets).with_context(|| format!("layer {}", instance.identifier))?);
        }
        Ok(map)
    }

    fn layer(&mut self, level: &Level, instance: &LayerInstance, targets: &Targets) -> Result<Layer> {
        let definition = self.project.defs.layers.iter().find(|layer| layer.uid == instance.layer_def_uid);
        let definition = definition.context("the project does not define it")?;
        let content = if instance.kind == "Entities" {
            let entities = instance.entity_instances.iter().map(|entity| self.entity(entity, targets));
            Content::Objects(entities.collect::<Result<_>>()?)
        } else {
            Content::Grid(self.grid(level, instance, definition)?)
        };
        Ok(Layer {
            visible: instance.visible,
            opacity: instance.opacity.clamp(0.0, 1.0),
            offset: [instance.offset_x, instance.offset_y],
            parallax: [1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y],
            ..Layer::new(&instance.identifier, content)
        })
    }

    fn grid(&mut self, level: &Level, instance: &LayerInstance, definition: &LayerDefinition) -> Result<Grid> {
        let (mut values, columns) = (Plane::default(), i64::from(instance.columns.get()));
        for (index, &value) in (0..).zip(&instance.int_grid_csv).filter(|(_, value)| **value != 0) {
            self.importer.set_cell(&mut values, [index % columns, index / columns], value)?;
        }
        let named =
            definition.int_grid_values.iter().filter_map(|value| Some((value.value, value.identifier.clone()?)));
        self.importer.builder.reserve(0, named.clone().map(|(_, name)| size_of::<String>() + name.len()).sum())?;
        Ok(Grid { values, value_names: named.collect(), ..self.tiles(level, instance, definition)? })
    }

    fn warn(&self, message: String) {
        self.importer.input.warn(Diagnostic::new(self.path, message));
    }

    fn entity(&mut self, entity: &Entity, targets: &Targets) -> Result<Object> {
        let size = [entity.width, entity.height];
        let position = [0, 1].map(|axis| entity.px[axis] - entity.pivot[axis] * size[axis]);
        let middle = [0, 1].map(|axis| position[axis] + size[axis] / 2.0);
        let icon = entity.tile.map(|tile| self.icon(tile)).transpose()?.flatten();
        Ok(Object {
            id: targets.entities[&entity.iid[..]],
            name: entity.iid.clone(),
            class: entity.identifier.clone(),
            position,
            size,
            rotation: 0.0,
            visible: false,
            opacity: 1.0,
            shape: icon.map_or(Shape::Rectangle, |cell| Shape::Tile(cell, middle)),
            properties: fields::properties(&entity.field_instances, targets),
        })
    }
}
