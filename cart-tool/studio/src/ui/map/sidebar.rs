//! Beside the map: its layers, its tiles, and the properties of what is chosen.

use egui::{Color32, Key, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::tilesets::{Tileset, Tilesets};
use super::{Draft, MapEditor, Tool};
use crate::documents::grid::{Area, Grid, Point, add};
use crate::documents::xml::Element;
use crate::documents::{map, tileset};
use crate::paths;
use crate::ui::canvas::{Gesture, gestures, vector};
use crate::ui::shared::{Request, Shared};
use crate::ui::widgets::{self, CTRL, PLAIN, SHIFT, choice, live_field, row, section, settled_field, tool};
use crate::ui::{icons, theme};
use crate::workspace::{Asset, Kind};

const PROPERTY_TYPES: [(&str, &str); 4] = [("string", ""), ("int", "0"), ("float", "0"), ("bool", "true")];

#[derive(Default)]
pub struct Sidebar {
    pub marks_solid: bool,
    tileset: usize,
    /// Where a drag over the tiles began, and whether it makes them solid.
    drag: Option<(Point, bool)>,
    /// Whose properties are shown: 0 for the chosen tile or object, 1 for the layer, 2 for the map.
    owner: usize,
    new_property: String,
}

/// A change to a tag, for the caller to make wherever the tag is.
type Change = Option<Box<dyn FnOnce(&mut Element)>>;

impl MapEditor {
    pub(super) fn sidebar(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        path: &str,
        draft: &mut Draft,
        tilesets: &Tilesets,
    ) {
        self.layers(ui, draft);
        let Some(layer) = draft.map.root.at(&self.layer).cloned() else { return };
        let has_objects = layer.name == "objectgroup";
        if !has_objects {
            ui.separator();
            self.tiles(ui, shared, path, draft, tilesets);
        }
        ui.separator();
        ui.horizontal(|ui| {
            for (index, name) in [if has_objects { "Object" } else { "Tile" }, "Layer", "Map"].into_iter().enumerate() {
                if widgets::tab(ui, name, self.sidebar.owner == index).clicked() {
                    self.sidebar.owner = index;
                }
            }
        });
        let tile = self.brush.get([0, 0]).and_then(|cell| tilesets.find(cell)).filter(|_| !has_objects);
        let object = self.objects.chosen(&draft.map.root, &self.layer).map(|(address, _)| address);
        let address = match (self.sidebar.owner, tile, object) {
            (0, Some((tileset, id)), _) => {
                let element = tileset::tile(&tileset.element, id).cloned().unwrap_or(Element::new("tile"));
                if let Some(change) = ui.push_id((tileset.first, id), |ui| self.properties(ui, &element)).inner {
                    tileset.change(draft, "Properties", |it| tileset::change_tile(it, id, change));
                }
                return;
            }
            (0, None, Some(object)) => object,
            (0, None, None) => {
                ui.weak(if has_objects { "Click the map to place an object." } else { "Choose a tile." });
                return;
            }
            (1, ..) => self.layer.clone(),
            _ => Vec::new(),
        };
        let element = draft.map.root.at(&address).cloned().unwrap_or_default();
        if let Some(change) = ui.push_id(&address, |ui| self.properties(ui, &element)).inner {
            draft.change_at("Properties", &address, change);
        }
    }

    fn layers(&mut self, ui: &mut Ui, draft: &mut Draft) {
        section(ui, "Layers", |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if tool(icons::TRASH, "Delete the layer").small().show(ui) {
                map::remove(draft.change("Delete a layer"), &self.layer);
            }
            for (icon, name, key) in
                [(icons::DOWN, "Lower the layer", Key::ArrowDown), (icons::UP, "Raise the layer", Key::ArrowUp)]
            {
                if tool(icon, name).key(CTRL | SHIFT, key).small().show(ui) {
                    self.layer = map::move_layer(draft.change("Move a layer"), &self.layer, key == Key::ArrowUp)
                        .unwrap_or(self.layer.clone());
                }
            }
            for (icon, label, kind, name) in [
                (icons::PIN, "Add a layer of objects", "objectgroup", "things"),
                (icons::PLUS, "Add a layer of tiles", "layer", "tiles"),
            ] {
                if tool(icon, label).small().show(ui) {
                    (self.layer, self.sidebar.owner) = (map::add_layer(draft.change("Add a layer"), kind, name), 0);
                }
            }
        });
        let root = draft.map.root.clone();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
            for map::Layer { address, element, .. } in map::layers(&root).into_iter().rev() {
                ui.horizontal(|ui| {
                    let is_visible = element.get("visible") != Some("0");
                    if tool(if is_visible { icons::EYE } else { icons::HIDDEN }, "Show or hide")
                        .note("The game does not draw a hidden layer.")
                        .small()
                        .show(ui)
                    {
                        draft.change_at("Show or hide a layer", &address, |layer| {
                            layer.set_unless("visible", u8::from(!is_visible), "1")
                        });
                    }
                    ui.add_space(10.0 * (address.len() - 1) as f32);
                    let icon = match element.name.as_str() {
                        "layer" => icons::GRID,
                        "objectgroup" => icons::PIN,
                        "imagelayer" => icons::PICTURE,
                        _ => icons::FOLDER,
                    };
                    let response =
                        row(ui, icon, theme::FAINT, element.get("name").unwrap_or_default(), address == self.layer);
                    if response.clicked() {
                        (self.layer, self.sidebar.owner) = (address, usize::from(response.double_clicked()));
                    }
                });
            }
        });
    }

    fn tiles(&mut self, ui: &mut Ui, shared: &mut Shared, path: &str, draft: &mut Draft, tilesets: &Tilesets) {
        let shown = tilesets.0.get(self.sidebar.tileset).or(tilesets.0.first());
        section(ui, "Tiles", |ui| {
            let note = "Then click tiles to mark them. collide.map stops things at solid tiles.";
            tool(icons::SOLID, "Mark solid tiles")
                .key(PLAIN, Key::S)
                .note(note)
                .small()
                .toggle(ui, &mut self.sidebar.marks_solid);
            let image = shown.and_then(|tileset| tileset.images().next());
            if tool(icons::PICTURE, "Draw the tiles").small().enabled(image.is_some()).show(ui) {
                shared.requests.extend(image.map(|image| Request::Show(Asset::File(image.path.clone()), None)));
            }
        });
        let is_used =
            |asset: &Asset| tilesets.0.iter().flat_map(Tileset::images).any(|image| image.path == asset.path());
        let is_picture = |asset: &Asset| asset.kind() == Kind::Sprite && !is_used(asset);
        let others = Vec::from_iter(shared.workspace.paths().iter().cloned().map(Asset::File).filter(is_picture));
        let name = |tileset: &Tileset| tileset.element.get("name").unwrap_or("(missing)").to_owned();
        let names = Vec::from_iter(
            tilesets.0.iter().map(name).chain(others.iter().map(|asset| format!("Add {}", asset.name()))),
        );
        if let Some(index) =
            choice(ui, "Tileset", &shown.map_or("Add a tileset".into(), name), ui.available_width(), &names)
        {
            self.sidebar.tileset = index.min(tilesets.0.len());
            let added = index.checked_sub(tilesets.0.len()).map(|index| &others[index]);
            if let Some((asset, picture)) =
                added.and_then(|asset| Some((asset, shared.workspace.picture(asset.path())?)))
            {
                tileset::add(
                    draft.change("Add a tileset"),
                    tilesets.next_first(),
                    asset.name(),
                    &paths::relative(path, asset.path()),
                    picture.size(),
                );
                self.layer.iter_mut().take(1).for_each(|index| *index += 1);
                // A picture that a map uses stays a sprite only if it has a table.
                if paths::top_folder(asset.path()) == "art" && shared.game.cart().sprites.contains_key(asset.name()) {
                    let table = shared.workspace.change_manifest(|manifest| manifest.add_table("art", asset.name()));
                    draft.others.extend(shared.check(table).unwrap_or_default());
                }
            }
        }
        if let Some(tileset) = shown {
            egui::ScrollArea::both()
                .id_salt("tiles")
                .max_height(280.0)
                .show(ui, |ui| self.tile_picker(ui, shared, draft, tileset));
        }
    }

    fn tile_picker(&mut self, ui: &mut Ui, shared: &mut Shared, draft: &mut Draft, tileset: &Tileset) {
        let columns = tileset.columns();
        let whole = Area { origin: [0, 0], size: [columns as i32, tileset.count().div_ceil(columns) as i32] };
        let tile_size = vector(map::tile_size(&tileset.element));
        let room = Vec2::splat((ui.available_width() / columns as f32).clamp(16.0, 48.0));
        let width =
            crate::ui::canvas::fit(ui, Vec2::splat(tile_size.x), Rect::from_min_size(egui::Pos2::ZERO, room)).width();
        let cell = vec2(width, (width * tile_size.y / tile_size.x).clamp(8.0, 64.0));
        let (rect, response) = ui.allocate_exact_size(vector(whole.size) * cell, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tiles"));
        let point = |position: egui::Pos2| {
            [0, 1].map(|axis| (((position - rect.min) / cell)[axis] as i32).min(whole.size[axis] - 1).max(0))
        };
        let id = |[x, y]: Point| y as u32 * columns + x as u32;

        let mut marked = Vec::new();
        for gesture in gestures(ui, rect.intersect(ui.clip_rect())) {
            let at = match gesture {
                Gesture::Press(position, ..) => {
                    self.sidebar.drag.insert((point(position), !tileset.solid.contains(&id(point(position))))).0
                }
                Gesture::Move(position) => point(position),
                Gesture::Release => {
                    self.sidebar.drag = None;
                    continue;
                }
            };
            let Some((start, is_solid)) = self.sidebar.drag else { continue };
            let area = Area::between(start, at);
            if self.sidebar.marks_solid {
                marked.extend(
                    area.points()
                        .map(id)
                        .filter(|id| tileset.tile(*id).is_some() && tileset.solid.contains(id) != is_solid)
                        .map(|id| (id, is_solid)),
                );
            } else {
                let number = |id| tileset.tile(id).map_or(0, |_| tileset.first + id);
                self.brush = Grid::from_fn(area.size, |point| number(id(add(area.origin, point))));
                self.tool = if matches!(self.tool, Tool::Eraser | Tool::Picker) { Tool::Brush } else { self.tool };
            }
        }
        if !marked.is_empty() {
            tileset.change(draft, "Mark solid tiles", |it| {
                marked.into_iter().for_each(|(id, is_solid)| tileset::set_solid(it, id, is_solid))
            });
        }

        let (painter, seen) = (ui.painter(), Area::between(point(ui.clip_rect().min), point(ui.clip_rect().max)));
        let place = |area: Area| Rect::from_min_size(rect.min + vector(area.origin) * cell, vector(area.size) * cell);
        shared.textures.checkers(painter, rect, width / 2.0);
        for at in seen.points() {
            let square = place(Area::between(at, at));
            if let Some((image, area)) = tileset.tile(id(at)) {
                image.art.paint(painter, area, square, Color32::WHITE);
            }
            if tileset.solid.contains(&id(at)) {
                painter.rect_filled(
                    square,
                    0,
                    theme::RED.gamma_multiply(if self.sidebar.marks_solid { 0.45 } else { 0.0 }),
                );
                painter.circle(
                    square.right_top() + vec2(-4.0, 4.0),
                    2.5,
                    theme::RED,
                    egui::Stroke::new(1.0, theme::WELL),
                );
            }
        }
        let first = self
            .brush
            .get([0, 0])
            .and_then(|cell| (cell & map::TILE_BITS).checked_sub(tileset.first))
            .filter(|&id| id < tileset.count());
        if let Some(first) = first.filter(|_| !self.sidebar.marks_solid) {
            let area = Area { origin: [(first % columns) as i32, (first / columns) as i32], size: self.brush.size() };
            widgets::outline(painter, place(area.within(whole)).shrink2(Vec2::splat(1.0)), theme::ACCENT);
        }
    }

    fn properties(&mut self, ui: &mut Ui, element: &Element) -> Change {
        let mut change: Change = None;
        // Tiled 1.9 alone called the class of a tile or an object `class`.
        let class = if ["tile", "object"].contains(&&*element.name) && element.get("class").is_none() {
            "type"
        } else {
            "class"
        };
        for (label, attribute) in [("Name", "name"), ("Class", class)] {
            if label == "Name" && ["tile", "map"].contains(&&*element.name) {
                continue;
            }
            ui.horizontal(|ui| {
                ui.add_sized([44.0, 24.0], egui::Label::new(egui::RichText::new(label).weak()));
                if let Some(text) = live_field(ui, label, element.get(attribute).unwrap_or_default(), f32::INFINITY) {
                    change = Some(Box::new(move |it| it.set_unless(attribute, text, "")));
                }
            });
        }
        for property in map::properties(element) {
            let (name, kind) = (
                property.get("name").unwrap_or_default().to_owned(),
                property.get("type").unwrap_or("string").to_owned(),
            );
            let value = property.get("value").unwrap_or_default();
            ui.push_id(&name, |ui| {
                ui.horizontal(|ui| {
                    ui.add_sized([70.0, 24.0], egui::Label::new(&name).truncate());
                    let width = ui.available_width() - 40.0;
                    let new = match kind.as_str() {
                        "bool" => ui
                            .checkbox(&mut (value == "true"), "")
                            .accessible_name(&name)
                            .changed()
                            .then(|| (value != "true").to_string()),
                        "int" => settled_field(ui, &name, value, width)
                            .and_then(|it| Some(it.trim().parse::<i32>().ok()?.to_string())),
                        "float" => settled_field(ui, &name, value, width).and_then(|it| {
                            Some(it.trim().parse::<f64>().ok().filter(|it| it.is_finite())?.to_string())
                        }),
                        "string" if !property.has_text() => live_field(ui, &name, value, width),
                        _ => {
                            ui.weak("set in Tiled");
                            None
                        }
                    };
                    if widgets::at_right(ui, |ui| tool(icons::CLOSE, "Remove the property").small().show(ui))
                        || new.is_some()
                    {
                        let (name, kind) = (name.clone(), kind.clone());
                        change = Some(Box::new(move |it| {
                            map::set_property(it, &name, new.as_deref().map(|value| (kind.as_str(), value)))
                        }));
                    }
                });
            });
        }
        ui.horizontal(|ui| {
            let typed = &mut self.sidebar.new_property;
            ui.add(widgets::field(typed, "New property").desired_width(ui.available_width() - 76.0))
                .accessible_name("New property");
            let is_free =
                !typed.trim().is_empty() && map::properties(element).all(|it| it.get("name") != Some(typed.trim()));
            let kinds = ["text", "whole number", "number", "true or false"];
            if let Some(index) =
                ui.add_enabled_ui(is_free, |ui| choice(ui, "Add the property", "Add", 56.0, &kinds)).inner
            {
                let name = std::mem::take(typed);
                change = Some(Box::new(move |it| map::set_property(it, name.trim(), Some(PROPERTY_TYPES[index]))));
            }
        });
        change
    }
}
