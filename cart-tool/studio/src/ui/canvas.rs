//! A surface that can be zoomed and panned, for pictures and maps.
//!
//! Zoom counts the display's real pixels, and the origin lies on one, so art is crisp at any display scale.

use egui::{
    Color32, CursorIcon, Event, Key, Modifiers, MouseWheelUnit, Painter, PointerButton, Pos2, Rect, Response, Role,
    Sense, Stroke, Ui, Vec2, WidgetInfo, vec2,
};

use super::widgets::{PLAIN, SHIFT, has_keys, pressed, tool};
use super::{icons, theme};
use crate::documents::grid::{Area, Point};

const ZOOMS: [f32; 20] =
    [1. / 64., 1. / 32., 1. / 16., 0.125, 0.25, 0.5, 1., 2., 3., 4., 6., 8., 12., 16., 20., 24., 32., 48., 64., 96.];
const ZOOM_KEYS: [(Key, f32); 6] =
    [(Key::Num1, 1.), (Key::Num2, 2.), (Key::Num3, 4.), (Key::Num4, 8.), (Key::Num5, 16.), (Key::Num6, 32.)];
/// The points of a touchpad's scrolling that make one step of zoom.
pub const NOTCH: f32 = 50.0;

#[derive(Default)]
pub struct View {
    /// A place in [`ZOOMS`].
    zoom: usize,
    /// Until the maker zooms or pans, it fits what is shown.
    is_moved: bool,
    /// The content's point that is in the middle.
    center: Vec2,
    scrolled: f32,
}

/// What the pointer has done, in the order that it did it.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    Press(Pos2, PointerButton, Modifiers),
    Move(Pos2),
    Release,
}

/// Every move is given, even on a slow machine where several come in one frame, so a quick stroke keeps its shape.
pub fn gestures(ui: &Ui, rect: Rect) -> Vec<Gesture> {
    let can_press = ui.is_enabled() && !egui::Popup::is_any_open(ui.ctx());
    // The margin is for the handles that resize the panels around it.
    let is_ours = |position| {
        can_press && rect.shrink(2.0).contains(position) && ui.ctx().layer_id_at(position) == Some(ui.layer_id())
    };
    let gesture = |event| match event {
        Event::PointerButton { button: PointerButton::Middle, .. } => None,
        Event::PointerButton { pos, button, pressed: true, modifiers } => {
            is_ours(pos).then_some(Gesture::Press(pos, button, modifiers))
        }
        Event::PointerButton { .. } | Event::WindowFocused(false) => Some(Gesture::Release),
        Event::PointerMoved(position) => Some(Gesture::Move(position)),
        _ => None,
    };
    ui.input(|input| input.events.clone()).into_iter().filter_map(gesture).collect()
}

/// A view, in one frame.
pub struct Canvas {
    pub painter: Painter,
    pub response: Response,
    pub gestures: Vec<Gesture>,
    /// The points across one pixel of the content.
    pub scale: f32,
    origin: Pos2,
}

impl View {
    pub fn percent(&self) -> String {
        format!("{:.0}%", 100.0 * ZOOMS[self.zoom])
    }

    pub fn refit(&mut self) {
        self.is_moved = false;
    }

    pub fn fit_button(&mut self, ui: &mut Ui) {
        let note = "The wheel, +, - and 1 to 6 zoom. Drag with Space or the middle button to pan.";
        if tool(icons::FIT, "Fit to the window").key(PLAIN, Key::Num0).note(note).show(ui) {
            self.refit();
        }
    }

    /// Takes all the room that is left, for content of some size.
    pub fn show(&mut self, ui: &mut Ui, name: &str, size: Vec2) -> Canvas {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        let pixels = ui.pixels_per_point();
        if !self.is_moved {
            self.center = size / 2.0;
            let most = ((rect.size() - Vec2::splat(4.0)) * pixels / size).min_elem();
            self.zoom = ZOOMS.iter().rposition(|&zoom| zoom <= most).unwrap_or(0);
        }
        let old = self.zoom;

        for event in ui.input(|input| input.events.clone()).into_iter().filter(|_| response.hovered()) {
            match event {
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
                    self.scrolled += (delta.y / NOTCH).clamp(-1.0, 1.0)
                }
                Event::MouseWheel { delta, .. } => self.scrolled += delta.y,
                Event::Zoom(factor) => self.scrolled += 4.0 * factor.log2(),
                _ => {}
            }
        }
        let is_closer =
            pressed(ui, PLAIN, Key::Equals) || pressed(ui, PLAIN, Key::Plus) || pressed(ui, SHIFT, Key::Plus);
        let steps = self.scrolled as isize + isize::from(is_closer) - isize::from(pressed(ui, PLAIN, Key::Minus));
        self.scrolled = self.scrolled.fract();
        let typed = ZOOM_KEYS.into_iter().find(|&(key, _)| pressed(ui, PLAIN, key));
        let typed = typed.and_then(|(_, wanted)| ZOOMS.iter().position(|&zoom| zoom == wanted));
        let zoom = typed.unwrap_or(old.saturating_add_signed(steps).min(ZOOMS.len() - 1));
        let scale = ZOOMS[zoom] / pixels;
        // What is under the pointer stays there.
        self.center +=
            response.hover_pos().map_or(Vec2::ZERO, |at| at - rect.center()) * (pixels / ZOOMS[old] - 1.0 / scale);
        (self.zoom, self.is_moved) = (zoom, self.is_moved || zoom != old);

        let has_space = has_keys(ui) && ui.input(|input| input.key_down(Key::Space));
        if response.dragged_by(PointerButton::Middle) || has_space && response.dragged() {
            (self.center, self.is_moved) = (self.center - response.drag_delta() / scale, true);
        }
        self.center = self.center.clamp(Vec2::ZERO, size);
        let mut gestures = gestures(ui, rect);
        gestures.retain(|gesture| !has_space || matches!(gesture, Gesture::Release));

        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, theme::WELL);
        let response = response.on_hover_cursor(if has_space { CursorIcon::Grab } else { CursorIcon::Crosshair });
        let origin = ((rect.center() - self.center * scale) * pixels).round() / pixels;
        Canvas { painter, response, gestures, scale, origin }
    }
}

pub fn vector([x, y]: Point) -> Vec2 {
    vec2(x as f32, y as f32)
}

impl Canvas {
    pub fn to_screen(&self, point: Vec2) -> Pos2 {
        self.origin + point * self.scale
    }

    pub fn to_content(&self, position: Pos2) -> Vec2 {
        (position - self.origin) / self.scale
    }

    /// The cell at a position, where each is so many pixels of the content.
    pub fn cell(&self, position: Pos2, cell: Vec2) -> Point {
        let point = (self.to_content(position) / cell).floor();
        [point.x as i32, point.y as i32]
    }

    pub fn rect(&self, area: Area, cell: Vec2) -> Rect {
        Rect::from_min_max(self.to_screen(vector(area.origin) * cell), self.to_screen(vector(area.end()) * cell))
    }

    /// The cells that can be seen.
    pub fn visible(&self, cell: Vec2) -> Area {
        Area::between(self.cell(self.response.rect.min, cell), self.cell(self.response.rect.max, cell))
    }

    /// The same surface, with the content moved.
    pub fn shifted(&self, offset: Vec2) -> Self {
        let (painter, response) = (self.painter.clone(), self.response.clone());
        Self { painter, response, gestures: Vec::new(), scale: self.scale, origin: self.to_screen(offset) }
    }

    /// Lines between cells, unless they would crowd out what is in them.
    pub fn grid(&self, size: Point, cell: Vec2, color: Color32) {
        let whole = Area { origin: [0, 0], size };
        let (seen, stroke) =
            (whole.within(self.visible(cell)), Stroke::new(1.0 / self.painter.pixels_per_point(), color));
        if cell.min_elem() * self.scale >= 6.0 {
            let rect = self.rect(seen, cell);
            for x in seen.origin[0]..=seen.end()[0] {
                self.painter.vline(self.to_screen(vector([x, 0]) * cell).x, rect.y_range(), stroke);
            }
            for y in seen.origin[1]..=seen.end()[1] {
                self.painter.hline(rect.x_range(), self.to_screen(vector([0, y]) * cell).y, stroke);
            }
        }
    }
}

/// The largest rectangle of a size that fits in another, at a whole number of real pixels to each of its own if it can.
pub fn fit(ui: &Ui, size: Vec2, room: Rect) -> Rect {
    let pixels = ui.pixels_per_point();
    let most = (room.size() * pixels / size).min_elem();
    let size = size * if most >= 1.0 { most.floor() } else { most } / pixels;
    Rect::from_min_size(((room.center() - size / 2.0) * pixels).round() / pixels, size)
}
