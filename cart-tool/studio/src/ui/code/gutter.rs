//! Line numbers and breakpoints.

use std::ops::Range;

use egui::{Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use everett_debugger::Breakpoint;

use super::{CodeEditor, ROW};
use crate::documents::lua::Language;
use crate::documents::text::Text;
use crate::ui::shared::Shared;
use crate::ui::{theme, widgets};

pub fn toggle_breakpoint(shared: &mut Shared, path: &str, line: u32) {
    let mut breakpoints = shared.game.debugging.breakpoints(path).to_vec();
    if breakpoints.extract_if(.., |breakpoint| breakpoint.line == line).count() == 0 {
        breakpoints.push(Breakpoint::at(line));
    }
    shared.game.debugging.set_breakpoints(path, breakpoints);
}

/// Keeps each breakpoint with its line, as lines come and go above it.
pub fn move_breakpoints(shared: &mut Shared, path: &str, text: &Text, old: &Text) {
    let mut breakpoints = shared.game.debugging.breakpoints(path).to_vec();
    if !breakpoints.is_empty() && text.line_count() != old.line_count() {
        let (gone, added) = text.changed_lines(old);
        breakpoints.retain(|it| !(gone.start + added..gone.end).contains(&(it.line as usize - 1)));
        for breakpoint in breakpoints.iter_mut().filter(|it| it.line as usize > gone.end) {
            breakpoint.line = breakpoint.line + added as u32 - gone.len() as u32;
        }
        shared.game.debugging.set_breakpoints(path, breakpoints);
    }
}

impl CodeEditor {
    pub(super) fn gutter(&self, ui: &mut Ui, shared: &mut Shared, gutter: Rect, top: f32, lines: Range<usize>) {
        ui.painter().rect_filled(gutter, 0, theme::PAGE);
        for line in lines {
            let (number, y) = (line as u32 + 1, top + line as f32 * ROW);
            let rect = Rect::from_x_y_ranges(gutter.x_range(), y..=y + ROW);
            let color = if line == self.text.line_of(self.selection.head) {
                theme::TEXT
            } else {
                theme::FAINT.gamma_multiply(0.6)
            };
            ui.painter().text(
                rect.right_center() - vec2(4.0, 0.0),
                Align2::RIGHT_CENTER,
                number,
                FontId::monospace(11.5),
                color,
            );
            if self.language != Language::Lua {
                continue;
            }
            let response = ui.interact(rect, self.id().with(line), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Line {number}")));
            let old = shared.game.debugging.breakpoints(&self.path).iter().find(|it| it.line == number).cloned();
            let dot = match &old {
                Some(Breakpoint { message: Some(_), .. }) => Some(theme::BLUE),
                Some(Breakpoint { condition: None, hits: None, .. }) => Some(theme::RED),
                Some(_) => Some(theme::ORANGE),
                None => response.hovered().then(|| theme::RED.gamma_multiply(0.35)),
            };
            dot.map(|color| ui.painter().circle_filled(rect.left_center() + vec2(11.0, 0.0), 4.5, color));
            if response.clicked() {
                toggle_breakpoint(shared, &self.path, number);
            }
            let menu =
                egui::Popup::context_menu(&response).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            menu.show(|ui| self.breakpoint_menu(ui, shared, old.unwrap_or(Breakpoint::at(number))));
            response.on_hover_text("Click for a breakpoint. Right-click for a condition or a message to log.");
        }
    }

    fn breakpoint_menu(&self, ui: &mut Ui, shared: &mut Shared, old: Breakpoint) {
        let mut new = old.clone();
        for (label, example, value) in [
            ("Stop only if", "hero.x > 100", &mut new.condition),
            ("Stop only at hit", "3, or >= 3, or % 3", &mut new.hits),
            ("Log this, past and future, and do not stop", "x is {hero.x}", &mut new.message),
        ] {
            ui.weak(label);
            if let Some(text) = widgets::settled_field(ui, example, value.as_deref().unwrap_or_default(), 260.0) {
                *value = Some(text).filter(|text| !text.trim().is_empty());
            }
        }
        if new != old {
            let others = shared.game.debugging.breakpoints(&self.path).iter().filter(|it| it.line != old.line).cloned();
            let breakpoints = others.chain([new]).collect();
            shared.game.debugging.set_breakpoints(&self.path, breakpoints);
        }
    }
}
