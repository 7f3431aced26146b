//! The small parts that every editor is made of.

use egui::emath::Numeric;
use egui::{
    Align, Align2, Button, Color32, Event, FontId, Key, KeyboardShortcut, Layout, Modifiers, Painter, Rect, Response,
    RichText, Role, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2, WidgetInfo, vec2,
};

use super::icons::{self, Icon};
use super::theme;

pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const SHIFT: Modifiers = Modifiers::SHIFT;
pub const ALT: Modifiers = Modifiers::ALT;
pub const PLAIN: Modifiers = Modifiers::NONE;

/// Whether an editor may take plain keys: no field, dialog or game has them.
pub fn has_keys(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
}

/// Takes a press of exactly these keys.
pub fn take_key(ui: &Ui, wanted: Modifiers, wanted_key: Key) -> bool {
    take_event(ui, |event| {
        matches!(event, Event::Key { key, modifiers, pressed: true, .. } if *key == wanted_key && modifiers.matches_exact(wanted))
    })
    .is_some()
}

pub fn take_event(ui: &Ui, is_wanted: impl Fn(&Event) -> bool) -> Option<Event> {
    ui.input_mut(|input| input.events.iter().position(is_wanted).map(|index| input.events.remove(index)))
}

/// [`take_key`], for an editor's own keys.
pub fn pressed(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    has_keys(ui) && take_key(ui, modifiers, key)
}

/// A button that is an icon. Its tooltip gives its name and its key, which it listens for.
pub struct Tool<'a> {
    icon: Icon,
    name: &'a str,
    note: &'a str,
    key: Option<KeyboardShortcut>,
    works_anywhere: bool,
    is_on: bool,
    is_enabled: bool,
    side: f32,
}

pub fn tool(icon: Icon, name: &str) -> Tool<'_> {
    Tool { icon, name, note: "", key: None, works_anywhere: false, is_on: false, is_enabled: true, side: 28.0 }
}

impl<'a> Tool<'a> {
    pub fn key(self, modifiers: Modifiers, key: Key) -> Self {
        Self { key: Some(KeyboardShortcut::new(modifiers, key)), ..self }
    }

    /// Has its key work while the code or the game has the keyboard.
    pub fn anywhere(self) -> Self {
        Self { works_anywhere: true, ..self }
    }

    pub fn note(self, note: &'a str) -> Self {
        Self { note, ..self }
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn small(self) -> Self {
        Self { side: 22.0, ..self }
    }

    pub fn toggle(self, ui: &mut Ui, value: &mut bool) {
        *value ^= self.on(*value).show(ui);
    }

    pub fn choose<T: PartialEq>(self, ui: &mut Ui, current: &mut T, value: T) {
        if self.on(*current == value).show(ui) {
            *current = value;
        }
    }

    /// Whether it was clicked, or its key was pressed.
    pub fn show(self, ui: &mut Ui) -> bool {
        let is_enabled = self.is_enabled && ui.is_enabled();
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(self.side), Sense::CLICK);
        response.widget_info(|| WidgetInfo::selected(Role::Button, is_enabled, self.is_on, self.name));
        let (fill, color) = match () {
            _ if !is_enabled => (Color32::TRANSPARENT, theme::HOVERED),
            _ if self.is_on => (theme::ACCENT, theme::WELL),
            _ if response.hovered() => (theme::HOVERED, theme::BRIGHT),
            _ => (Color32::TRANSPARENT, theme::TEXT),
        };
        ui.painter().rect_filled(rect, theme::RADIUS, fill);
        self.icon.paint(ui.painter(), rect.center(), (self.side * 0.58).round(), color);
        let response = response.on_hover_ui(|ui| {
            ui.horizontal(|ui| {
                ui.strong(self.name);
                self.key.iter().for_each(|key| _ = ui.colored_label(theme::ACCENT, ui.ctx().format_shortcut(key)));
            });
            if !self.note.is_empty() {
                ui.weak(self.note);
            }
        });
        let listens = has_keys(ui) || self.works_anywhere && ui.memory(|memory| memory.top_modal_layer().is_none());
        let is_pressed = || self.key.is_some_and(|key| listens && take_key(ui, key.modifiers, key.logical_key));
        is_enabled && (response.clicked() || is_pressed())
    }
}

/// A button with an icon and words. The main one of a screen is in the accent colour.
pub fn action(ui: &mut Ui, icon: Icon, text: &str, is_main: bool) -> Response {
    let label = ui.painter().layout_no_wrap(text.into(), FontId::proportional(14.0), Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(vec2(label.size().x + 42.0, 28.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), text));
    let (fill, color) = match (is_main, response.hovered() || response.has_focus()) {
        (true, is_hovered) => {
            (theme::ACCENT.lerp_to_gamma(theme::BRIGHT, if is_hovered { 0.3 } else { 0.0 }), theme::WELL)
        }
        (false, true) => (theme::HOVERED, theme::BRIGHT),
        (false, false) => (theme::RAISED, theme::TEXT),
    };
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    icon.paint(ui.painter(), rect.left_center() + vec2(17.0, 0.0), 14.0, color);
    // Thin dark letters on a light ground need a second coat.
    for _ in 0..=u8::from(is_main) {
        ui.painter().galley(rect.left_center() + vec2(31.0, -label.size().y / 2.0), label.clone(), color);
    }
    response
}

/// A line of a list, as wide as there is room for.
pub fn row(ui: &mut Ui, icon: Icon, tint: Color32, text: &str, is_selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, text));
    if ui.is_rect_visible(rect) {
        let painter = ui.painter_at(rect);
        if is_selected || response.hovered() {
            painter.rect_filled(rect, theme::RADIUS, if is_selected { theme::SELECTED } else { theme::RAISED });
        }
        icon.paint(&painter, rect.left_center() + vec2(14.0, 0.0), 13.0, tint);
        let color = if is_selected { theme::BRIGHT } else { theme::TEXT };
        painter.text(
            rect.left_center() + vec2(28.0, 0.0),
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(14.0),
            color,
        );
    }
    response
}

/// A small title, with room at its right for tools.
pub fn section<R>(ui: &mut Ui, title: &str, tools: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| {
        ui.label(RichText::new(title.to_uppercase()).size(11.5).extra_letter_spacing(0.8).color(theme::FAINT));
        at_right(ui, tools)
    })
    .inner
}

pub fn at_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        contents(ui)
    })
    .inner
}

/// The strip of tools along the top of an editor.
pub fn toolbar<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().interact_size.y = 28.0;
        ui.horizontal_wrapped(contents).inner
    };
    egui::Panel::top("toolbar").frame(theme::panel(6)).show(ui, contents).inner
}

/// The line of hints along the bottom of an editor.
pub fn status_bar(ui: &mut Ui, hint: &str, figures: &str) {
    egui::Panel::bottom("status").frame(theme::panel(5)).show(ui, |ui| {
        egui::Sides::new().shrink_left().truncate().height(16.0).show(
            ui,
            |ui| ui.label(RichText::new(hint).small().weak()),
            |ui| ui.label(RichText::new(figures).small().weak()),
        );
    });
}

/// A strip that says why something cannot be done.
pub fn banner<R>(ui: &mut Ui, color: Color32, text: &str, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = theme::panel(8).fill(theme::PANEL.lerp_to_gamma(color, 0.16));
    let contents =
        |ui: &mut Ui| egui::Sides::new().shrink_left().wrap().show(ui, |ui| ui.colored_label(color, text), buttons).1;
    egui::Panel::top(("banner", color)).frame(frame).show(ui, contents).inner
}

pub fn tab(ui: &mut Ui, text: &str, is_selected: bool) -> Response {
    let color = if is_selected { theme::BRIGHT } else { theme::FAINT };
    let response = ui.add(Button::new(RichText::new(text).color(color)).frame_when_inactive(false));
    if is_selected {
        ui.painter().hline(
            response.rect.shrink(6.0).x_range(),
            response.rect.bottom(),
            Stroke::new(2.0, theme::ACCENT),
        );
    }
    response
}

/// A number that is dragged or typed, and changes only when the maker changes it.
pub fn number<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
    suffix: &str,
) -> Response {
    let field = egui::DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false);
    ui.add(field.suffix(suffix).speed(0.2)).accessible_name(name).on_hover_text(name)
}

pub fn field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(hint.to_owned()).margin(vec2(6.0, 4.0)).align(Align2::LEFT_CENTER)
}

/// A field for a value that is kept elsewhere. It gives the new text as it is typed.
pub fn live_field(ui: &mut Ui, name: &str, value: &str, width: f32) -> Option<String> {
    let mut text = value.to_owned();
    ui.add(field(&mut text, "").desired_width(width)).accessible_name(name).changed().then_some(text)
}

/// Likewise, but it gives the text only when the maker has finished typing.
pub fn settled_field(ui: &mut Ui, name: &str, value: &str, width: f32) -> Option<String> {
    let id = ui.make_persistent_id(("settled", name, value));
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(value.to_owned());
    let response = ui.add(field(&mut text, name).id(id.with("field")).desired_width(width)).accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (!response.has_focus() && text != value).then_some(text)
}

/// A list that drops down. It gives the position of what is chosen.
pub fn choice(ui: &mut Ui, name: &str, shown: &str, width: f32, choices: &[impl AsRef<str>]) -> Option<usize> {
    let list = egui::ComboBox::from_id_salt(name).selected_text(shown).width(width).truncate().show_ui(ui, |ui| {
        let clicks =
            choices.iter().map(|choice| ui.selectable_label(choice.as_ref() == shown, choice.as_ref()).clicked());
        Vec::from_iter(clicks).iter().position(|&is_clicked| is_clicked)
    });
    list.response.accessible_name(name);
    list.inner.flatten()
}

pub fn outline(painter: &Painter, rect: Rect, color: Color32) {
    painter.rect_stroke(rect, 0, Stroke::new(3.0, Color32::from_black_alpha(160)), StrokeKind::Middle);
    painter.rect_stroke(rect, 0, Stroke::new(1.0, color), StrokeKind::Middle);
}

pub fn mascot(ui: &mut Ui, cell: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(5.0 * cell), Sense::hover());
    for (x, y) in (0..25).map(|index| (index % 5, index / 5)).filter(|&(x, y)| theme::MASCOT[y] >> x & 1 == 1) {
        let corner = rect.min.round() + vec2(x as f32, y as f32) * cell;
        ui.painter().rect_filled(Rect::from_min_size(corner, Vec2::splat(cell)), 0, theme::ACCENT);
    }
    response
}

/// Shows a dialog, and says whether the maker has dismissed it.
pub fn dialog(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = theme::card().inner_margin(20).shadow(ui.visuals().window_shadow);
    let modal =
        egui::Modal::new(ui.make_persistent_id(title)).frame(frame).backdrop_color(Color32::from_black_alpha(150));
    let response = modal.show(ui.ctx(), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 10.0;
        let is_closed = ui.horizontal(|ui| {
            ui.heading(title);
            at_right(ui, |ui| tool(icons::CLOSE, "Close").small().show(ui))
        });
        contents(ui);
        is_closed.inner
    });
    response.inner || response.should_close()
}

/// A dialog's first field, which starts with the keys and with its text selected. It says whether Enter was pressed.
pub fn name_field(ui: &mut Ui, name: &str, text: &mut String, is_new: &mut bool) -> bool {
    let length = text.chars().count();
    let mut output = field(text, name).desired_width(f32::INFINITY).return_key(None).show(ui);
    let response = Response::clone(&output.response).accessible_name(name);
    if !ui.is_sizing_pass() && std::mem::take(is_new) {
        response.request_focus();
        let all = egui::text::CCursorRange::two(egui::text::CCursor::new(0), egui::text::CCursor::new(length));
        output.state.cursor.set_char_range(Some(all));
        output.state.store(ui.ctx(), response.id);
    }
    (response.has_focus() || ui.memory(|memory| memory.focused().is_none())) && take_key(ui, PLAIN, Key::Enter)
}
