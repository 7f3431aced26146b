//! The map editor. Its keys are Tiled's.

mod objects;
mod render;
mod sidebar;
mod tilesets;

use egui::{Color32, Key, PointerButton, Ui, Vec2};

use self::objects::Objects;
use self::render::Renderer;
use self::tilesets::Tilesets;
use super::canvas::{Canvas, Gesture, View, vector};
use super::icons::{self, Icon};
use super::shared::Shared;
use super::theme;
use super::widgets::{self, CTRL, PLAIN, tool};
use crate::documents::grid::{Area, Grid, Point, add, line, subtract};
use crate::documents::map::{self, FLIPS};
use crate::documents::xml::{Address, Element, Xml};
use crate::workspace::{Asset, Changes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tool {
    Brush,
    Eraser,
    Fill,
    Rectangle,
    Picker,
}

const TOOLS: [(Tool, Icon, &str, Key); 5] = [
    (Tool::Brush, icons::PENCIL, "Tile brush", Key::B),
    (Tool::Eraser, icons::ERASER, "Eraser", Key::E),
    (Tool::Fill, icons::FILL, "Fill", Key::F),
    (Tool::Rectangle, icons::FILLED, "Rectangle", Key::P),
    (Tool::Picker, icons::PICKER, "Pick tiles", Key::I),
];

/// A map as the widgets change it in one frame, and the name of the change.
struct Draft {
    map: Xml,
    label: &'static str,
    /// To tilesets in files of their own.
    others: Changes,
    has_changed: bool,
}

impl Draft {
    fn change(&mut self, label: &'static str) -> &mut Element {
        (self.label, self.has_changed) = (label, true);
        &mut self.map.root
    }

    fn change_at(&mut self, label: &'static str, address: &[usize], change: impl FnOnce(&mut Element)) {
        self.change(label).at_mut(address).map(change);
    }
}

struct Drag {
    tool: Tool,
    start: Point,
    last: Point,
    base: Grid<u32>,
}

pub struct MapEditor {
    view: View,
    tool: Tool,
    layer: Address,
    brush: Grid<u32>,
    drag: Option<Drag>,
    has_grid: bool,
    objects: Objects,
    renderer: Renderer,
    sidebar: sidebar::Sidebar,
    hovered: String,
}

impl Default for MapEditor {
    fn default() -> Self {
        Self {
            view: View::default(),
            tool: Tool::Brush,
            layer: Address::new(),
            brush: Grid::new([1, 1], 1),
            drag: None,
            has_grid: true,
            objects: Objects::default(),
            renderer: Renderer::default(),
            sidebar: sidebar::Sidebar::default(),
            hovered: String::new(),
        }
    }
}

impl MapEditor {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, path: &str, map: Xml) {
        let tilesets = Tilesets::load(ui.ctx(), shared, path, &map.root);
        let mut draft = Draft { map, label: "", others: Vec::new(), has_changed: false };
        let layers = map::layers(&draft.map.root);
        if layers.iter().all(|layer| layer.address != self.layer) {
            let first = layers.iter().rfind(|layer| layer.element.name == "layer").or(layers.last());
            self.layer = first.map(|layer| layer.address.clone()).unwrap_or_default();
        }
        let has_objects = draft.map.root.at(&self.layer).is_some_and(|layer| layer.name == "objectgroup");

        widgets::toolbar(ui, |ui| self.tools(ui, shared, &mut draft, has_objects));
        let hint = if has_objects {
            objects::HINT
        } else {
            "Drag over the tiles for a larger brush. The right button picks from the map."
        };
        widgets::status_bar(ui, hint, &format!("{}    {}", self.hovered, self.view.percent()));
        egui::Panel::right("map's side").default_size(276.0).size_range(200.0..=480.0).frame(theme::panel(8)).show(
            ui,
            |ui| {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.sidebar(ui, shared, path, &mut draft, &tilesets));
            },
        );

        let (size, cell) = (map::size(&draft.map.root), vector(map::tile_size(&draft.map.root)));
        let mut canvas = self.view.show(ui, "Map", vector(size) * cell);
        let layers = map::layers(&draft.map.root);
        let offset =
            layers.iter().find(|layer| layer.address == self.layer).map_or(Vec2::ZERO, |layer| layer.offset.into());
        let mut on_layer = canvas.shifted(offset);
        on_layer.gestures = std::mem::take(&mut canvas.gestures);
        if has_objects {
            self.objects.update(ui, &on_layer, &mut draft, &self.layer, cell);
        } else {
            self.paint_tiles(&on_layer, &mut draft, cell);
        }

        self.renderer.paint(shared, &canvas, path, &draft.map.root, &tilesets, self.sidebar.marks_solid);
        if self.has_grid {
            canvas.grid(size, cell, Color32::from_white_alpha(14));
        }
        self.objects.paint(&canvas, &draft.map.root, &tilesets, &self.layer);
        let hovered = canvas.response.hover_pos().map(|position| on_layer.cell(position, cell));
        self.hovered = hovered.map_or(String::new(), |[x, y]| format!("{x}, {y}"));
        if let Some(point) = hovered.filter(|_| !has_objects) {
            self.paint_brush(&on_layer, &tilesets, point, cell);
        }

        if draft.has_changed {
            tilesets.refresh(&mut draft.map.root);
            draft.others.push((path.into(), Some(draft.map.into())));
        }
        if !draft.others.is_empty() {
            shared.edit(ui, &Asset::File(path.into()), draft.label, Ok(draft.others));
        }
    }

    fn tools(&mut self, ui: &mut Ui, shared: &mut Shared, draft: &mut Draft, has_objects: bool) {
        if has_objects {
            self.objects.tools(ui, draft, &self.layer);
        } else {
            for (choice, icon, name, key) in TOOLS {
                tool(icon, name).key(PLAIN, key).choose(ui, &mut self.tool, choice);
            }
            ui.separator();
            for (axis, icon, name, key) in [
                (0, icons::FLIP_X, "Flip the brush left to right", Key::X),
                (1, icons::FLIP_Y, "Flip the brush top to bottom", Key::Y),
            ] {
                if tool(icon, name).key(PLAIN, key).show(ui) {
                    self.brush = self.brush.flipped(axis).map(|cell| if cell == 0 { 0 } else { cell ^ FLIPS[axis] });
                }
            }
            if tool(icons::ROTATE, "Turn the brush").key(PLAIN, Key::Z).note("Shift+Z turns it back.").show(ui) {
                self.brush = map::turned(&self.brush);
            }
            if widgets::pressed(ui, widgets::SHIFT, Key::Z) {
                (0..3).for_each(|_| self.brush = map::turned(&self.brush));
            }
        }
        ui.separator();
        tool(icons::GRID, "Grid").key(CTRL, Key::G).toggle(ui, &mut self.has_grid);
        self.view.fit_button(ui);
        ui.separator();
        let mut size = map::size(&draft.map.root);
        for (side, name) in size.iter_mut().zip(["Columns", "Rows"]) {
            ui.weak(name);
            // Dragging through a smaller size would cut off tiles on the way.
            let typed = widgets::settled_field(ui, name, &side.to_string(), 36.0);
            *side = typed
                .and_then(|text| text.trim().parse().ok())
                .filter(|side| (1..=1 << 16).contains(side))
                .unwrap_or(*side);
        }
        if size != map::size(&draft.map.root) {
            shared.check(map::resize(draft.change("Resize"), size));
        }
    }

    /// The brush's middle is under the pointer.
    fn brush_origin(&self, point: Point) -> Point {
        subtract(point, self.brush.size().map(|side| (side - 1) / 2))
    }

    fn paint_tiles(&mut self, canvas: &Canvas, draft: &mut Draft, cell: Vec2) {
        let Some(before) = draft.map.root.at(&self.layer).and_then(map::cells).cloned() else { return };
        self.drag.take_if(|drag| drag.base.size() != before.size());
        let (mut cells, mut label) = (before.clone(), "");
        for &gesture in &canvas.gestures {
            let point = match gesture {
                Gesture::Press(position, button, _) => {
                    let (tool, start) = (
                        if button == PointerButton::Secondary { Tool::Picker } else { self.tool },
                        canvas.cell(position, cell),
                    );
                    self.drag = Some(Drag { tool, start, last: start, base: cells.clone() });
                    start
                }
                Gesture::Move(position) => canvas.cell(position, cell),
                Gesture::Release => {
                    if self.drag.take().is_some_and(|drag| drag.tool == Tool::Picker)
                        && matches!(self.tool, Tool::Picker | Tool::Eraser)
                    {
                        self.tool = Tool::Brush;
                    }
                    continue;
                }
            };
            let is_first = matches!(gesture, Gesture::Press(..));
            let Some(drag) = self.drag.as_ref().filter(|drag| is_first || drag.last != point) else { continue };
            let area = Area::between(drag.start, point).within(cells.area());
            label = TOOLS[drag.tool as usize].2;
            // A brush of nothing erases, as it does in Tiled.
            let clear = self.brush.rows().iter().any(|row| row.iter().any(|&cell| cell != 0)).then_some(0);
            match drag.tool {
                Tool::Brush => {
                    // A large brush repeats along a stroke, and does not smear.
                    let anchor = self.brush_origin(drag.start);
                    for origin in line(drag.last, point).map(|point| self.brush_origin(point)) {
                        cells.paste(
                            &Grid::from_fn(self.brush.size(), |at| self.brush.tiled(anchor, add(origin, at))),
                            origin,
                            clear,
                        );
                    }
                }
                Tool::Eraser => line(drag.last, point).for_each(|point| cells.set(point, 0)),
                Tool::Fill if is_first => {
                    cells.region(point).into_iter().for_each(|at| cells.set(at, self.brush.tiled(point, at)))
                }
                Tool::Rectangle => {
                    cells = drag.base.clone();
                    area.points().for_each(|at| cells.set(at, self.brush.tiled(area.origin, at)));
                }
                Tool::Picker if area.size[0] > 0 && area.size[1] > 0 => self.brush = cells.copy(area, 0),
                Tool::Fill | Tool::Picker => {}
            }
            self.drag.iter_mut().for_each(|drag| drag.last = point);
        }
        if !label.is_empty() && cells != before {
            draft.change_at(label, &self.layer, |layer| map::set_cells(layer, cells));
        }
    }

    fn paint_brush(&self, canvas: &Canvas, tilesets: &Tilesets, point: Point, cell: Vec2) {
        let area = match (&self.drag, self.tool) {
            (Some(drag @ Drag { tool: Tool::Picker | Tool::Rectangle, .. }), _) => Area::between(drag.start, point),
            (None, Tool::Brush) => {
                let origin = self.brush_origin(point);
                render::tiles(
                    &canvas.shifted(vector(origin) * cell),
                    &self.brush,
                    tilesets,
                    cell,
                    Color32::from_white_alpha(190),
                );
                Area { origin, size: self.brush.size() }
            }
            _ => Area::between(point, point),
        };
        widgets::outline(&canvas.painter, canvas.rect(area, cell), theme::ACCENT);
    }
}
