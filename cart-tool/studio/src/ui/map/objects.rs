//! Placing, choosing and moving a map's objects.

use egui::{Align2, Color32, Key, Mesh, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::tilesets::Tilesets;
use super::{Draft, render};
use crate::documents::map;
use crate::documents::xml::{Address, Element};
use crate::ui::canvas::{Canvas, Gesture};
use crate::ui::widgets::{CTRL, PLAIN, pressed, tool};
use crate::ui::{icons, theme};

pub const HINT: &str = "Objects snap to half a cell, unless Ctrl is held.";
/// How near to a point or a handle a click must be, in points.
const REACH: f32 = 8.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tool {
    Select,
    #[default]
    Point,
    Rectangle,
}

#[derive(Clone, Copy)]
enum Drag {
    /// With where the pointer and the object began, and whether it has moved enough to count.
    Move(Vec2, Vec2, bool),
    Resize,
}

#[derive(Default)]
pub struct Objects {
    tool: Tool,
    pub selected: Option<Address>,
    drag: Option<Drag>,
}

fn pair(object: &Element, [x, y]: [&str; 2]) -> Vec2 {
    vec2(object.number(x).unwrap_or(0.0), object.number(y).unwrap_or(0.0))
}

fn position(object: &Element) -> Vec2 {
    pair(object, ["x", "y"])
}

fn points(object: &Element) -> Option<Vec<Vec2>> {
    let text = object.child("polygon").or(object.child("polyline"))?.get("points")?;
    text.split_whitespace()
        .map(|point| point.split_once(',').and_then(|(x, y)| Some(vec2(x.parse().ok()?, y.parse().ok()?))))
        .collect()
}

/// Tiled gives a tile object's bottom left corner.
fn bounds(canvas: &Canvas, object: &Element) -> Rect {
    let size = pair(object, ["width", "height"]);
    let corner = position(object) - vec2(0.0, if object.get("gid").is_some() { size.y } else { 0.0 });
    let corners = points(object).unwrap_or_default().into_iter().chain([Vec2::ZERO, size]);
    Rect::from_points(&Vec::from_iter(corners.map(|point| canvas.to_screen(corner + point))))
}

fn can_resize(object: &Element) -> bool {
    object.get("width").is_some() && object.get("gid").is_none()
}

impl Objects {
    pub fn tools(&mut self, ui: &mut Ui, draft: &mut Draft, layer: &[usize]) {
        tool(icons::POINTER, "Select objects").key(PLAIN, Key::S).choose(ui, &mut self.tool, Tool::Select);
        tool(icons::PIN, "Place a point").key(PLAIN, Key::I).choose(ui, &mut self.tool, Tool::Point);
        tool(icons::RECTANGLE, "Place a rectangle").key(PLAIN, Key::R).choose(ui, &mut self.tool, Tool::Rectangle);
        ui.separator();
        let chosen = self.chosen(&draft.map.root, layer).map(|(address, object)| (address, position(object)));
        let duplicates = tool(icons::COPY, "Duplicate the object").key(CTRL, Key::J).enabled(chosen.is_some()).show(ui);
        let delete = tool(icons::TRASH, "Delete the object").key(PLAIN, Key::Delete).enabled(chosen.is_some());
        let deletes = delete.show(ui) || pressed(ui, PLAIN, Key::Backspace);
        let Some((address, position)) = chosen else { return };
        if deletes {
            map::remove(draft.change("Delete an object"), &address);
            self.selected = None;
        } else if duplicates {
            let beside = position + vec2(map::tile_size(&draft.map.root)[0] as f32, 0.0);
            self.selected = map::duplicate_object(draft.change("Duplicate an object"), &address);
            if let Some(copy) = self.selected.as_ref().and_then(|copy| draft.map.root.at_mut(copy)) {
                set_pair(copy, ["x", "y"], beside);
            }
        }
    }

    /// The chosen object, if it is still there and on this layer.
    pub fn chosen<'a>(&self, map: &'a Element, layer: &[usize]) -> Option<(Address, &'a Element)> {
        let address = self.selected.clone().filter(|address| address.starts_with(layer))?;
        map.at(&address).filter(|object| object.name == "object").map(|object| (address, object))
    }

    pub fn update(&mut self, ui: &Ui, canvas: &Canvas, draft: &mut Draft, layer: &[usize], cell: Vec2) {
        let step = if ui.input(|input| input.modifiers.command) { Vec2::splat(1.0) } else { cell / 2.0 };
        let snap = |point: Vec2| (point / step).round() * step;
        for &gesture in &canvas.gestures {
            let chosen = self.chosen(&draft.map.root, layer).map(|(address, object)| (address, object.clone()));
            match (gesture, self.drag, chosen) {
                (Gesture::Press(at, ..), _, Some((_, object)))
                    if can_resize(&object) && bounds(canvas, &object).max.distance(at) < REACH =>
                {
                    self.drag = Some(Drag::Resize);
                }
                (Gesture::Press(at, ..), ..) => {
                    let point = canvas.to_content(at);
                    let is_hit = |object: &Element| {
                        let is_in_the_way =
                            self.tool == Tool::Select || self.tool == Tool::Point && object.child("point").is_some();
                        object.name == "object" && is_in_the_way && bounds(canvas, object).expand(REACH).contains(at)
                    };
                    let hit = draft
                        .map
                        .root
                        .at(layer)
                        .and_then(|group| group.children().enumerate().rfind(|(_, it)| is_hit(it)));
                    (self.selected, self.drag) = match (hit.map(|(index, object)| (index, position(object))), self.tool)
                    {
                        (Some((index, origin)), _) => {
                            (Some([layer, &[index]].concat()), Some(Drag::Move(point, origin, false)))
                        }
                        (None, Tool::Select) => (None, None),
                        (None, tool) => {
                            let (size, drag) = if tool == Tool::Point {
                                (Vec2::ZERO, Drag::Move(point, snap(point), false))
                            } else {
                                (cell, Drag::Resize)
                            };
                            (
                                map::add_object(draft.change("Object"), layer, snap(point).into(), size.into()),
                                Some(drag),
                            )
                        }
                    };
                }
                (Gesture::Move(at), Some(Drag::Move(start, origin, has_moved)), Some((address, object))) => {
                    let way = canvas.to_content(at) - start;
                    if (has_moved || way.length() * canvas.scale > 4.0) && snap(origin + way) != position(&object) {
                        self.drag = Some(Drag::Move(start, origin, true));
                        draft.change_at("Object", &address, |object| set_pair(object, ["x", "y"], snap(origin + way)));
                    }
                }
                (Gesture::Move(at), Some(Drag::Resize), Some((address, object))) => {
                    let size = (snap(canvas.to_content(at)) - position(&object)).max(step);
                    draft.change_at("Object", &address, |object| set_pair(object, ["width", "height"], size));
                }
                (Gesture::Release, ..) => self.drag = None,
                _ => {}
            }
        }
    }

    pub fn paint(&self, canvas: &Canvas, map: &Element, tilesets: &Tilesets, current: &[usize]) {
        let chosen = self.chosen(map, current).map(|(address, _)| address);
        for layer in
            map::layers(map).into_iter().filter(|layer| layer.is_visible && layer.element.name == "objectgroup")
        {
            let canvas = canvas.shifted(layer.offset.into());
            for (index, object) in layer.element.children().enumerate().filter(|(_, child)| child.name == "object") {
                let (rect, painter) = (bounds(&canvas, object), &canvas.painter);
                if !rect.expand(100.0).intersects(canvas.response.rect) {
                    continue;
                }
                let is_chosen = layer.address == current && chosen.as_ref().and_then(|it| it.last()) == Some(&index);
                let color = if is_chosen {
                    theme::ACCENT
                } else {
                    theme::BLUE.gamma_multiply(if layer.address == current { 1.0 } else { 0.7 })
                };
                let (stroke, cell) = (Stroke::new(1.5, color), object.number("gid").unwrap_or(0));
                if let Some((image, area)) = tilesets.find(cell).and_then(|(tileset, id)| tileset.tile(id)) {
                    let mut mesh = Mesh::with_texture(image.art.texture);
                    render::add_tile(&mut mesh, image.art, area, cell, rect, Color32::WHITE);
                    painter.add(mesh);
                }
                let mut top = rect.center_top();
                if let Some(points) = points(object) {
                    let points = points.into_iter().map(|point| canvas.to_screen(position(object) + point)).collect();
                    painter.add(if object.child("polygon").is_some() {
                        Shape::closed_line(points, stroke)
                    } else {
                        Shape::line(points, stroke)
                    });
                } else if rect.size() == Vec2::ZERO {
                    painter.circle(rect.min, 5.0, color, Stroke::new(1.5, theme::WELL));
                    top.y -= 5.0;
                } else if object.child("ellipse").is_some() {
                    painter.add(Shape::ellipse_stroke(rect.center(), rect.size() / 2.0, stroke));
                } else {
                    painter.rect(rect, 0, color.gamma_multiply(0.15), stroke, StrokeKind::Inside);
                }
                if is_chosen && can_resize(object) {
                    painter.rect_filled(Rect::from_center_size(rect.max, Vec2::splat(8.0)), 1, color);
                }
                if let Some(name) = object.get("name").or(object.get("type")).filter(|_| canvas.scale >= 0.5) {
                    let label = painter.layout_no_wrap(name.into(), theme::small_font(), color);
                    let place = Align2::CENTER_BOTTOM.anchor_size(top - vec2(0.0, 3.0), label.size());
                    painter.rect_filled(place.expand2(vec2(3.0, 1.0)), 3, Color32::from_black_alpha(170));
                    painter.galley(place.min, label, color);
                }
            }
        }
    }
}

fn set_pair(object: &mut Element, [x, y]: [&str; 2], value: Vec2) {
    // Adding zero turns -0 into 0.
    object.set(x, value.x + 0.0);
    object.set(y, value.y + 0.0);
}
