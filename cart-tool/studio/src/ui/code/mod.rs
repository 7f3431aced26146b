//! The code editor. It lays out only the lines that can be seen, so a long file costs no more than a short one.

mod gutter;
mod help;
mod keys;
mod search;

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, LayoutJob};
use egui::{
    Color32, CursorIcon, EventFilter, Galley, Id, Pos2, Rect, Role, Sense, Stroke, TextFormat, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};

use super::shared::Shared;
use super::theme;
use crate::documents::lua::{Kind, Language, Open};
use crate::documents::text::{Selection, Text};
use crate::workspace::Asset;

const ROW: f32 = 19.0;
const GUTTER: f32 = 58.0;
/// The characters of a line that are shown.
const MAX_COLUMNS: usize = 4096;

pub struct CodeEditor {
    pub selection: Selection,
    pub wants_keys: bool,
    path: String,
    language: Language,
    text: Text,
    line_states: Vec<Open>,
    longest_line: usize,
    /// Whether the cursor has moved, and so must be scrolled to; and whether it has jumped, and belongs in the middle.
    follows: Option<bool>,
    /// The column that going up and down aims for.
    goal: Option<usize>,
    /// The word or line at which a double or triple click began.
    drag: Option<Range<usize>>,
    /// What an input method has yet to commit.
    preedit: String,
    completions: help::Completions,
    /// Whether the pointer is still down from choosing a completion, and so must not move the cursor.
    is_completing_by_click: bool,
    search: search::Search,
}

fn color(kind: Kind) -> Color32 {
    match kind {
        Kind::Plain => theme::TEXT,
        Kind::Sign => theme::FAINT.lerp_to_gamma(theme::TEXT, 0.4),
        Kind::Keyword => theme::VIOLET,
        Kind::Call => theme::BLUE,
        Kind::Number => theme::ORANGE,
        Kind::String => theme::GREEN,
        Kind::Comment => theme::FAINT.lerp_to_gamma(theme::PAGE, 0.15),
    }
}

impl CodeEditor {
    pub fn new(path: &str, text: &Text) -> Self {
        let mut editor = Self {
            selection: Selection::default(),
            wants_keys: false,
            path: path.into(),
            language: Language::of(path),
            text: text.clone(),
            line_states: Vec::new(),
            longest_line: 0,
            follows: None,
            goal: None,
            drag: None,
            preedit: String::new(),
            completions: help::Completions::default(),
            is_completing_by_click: false,
            search: search::Search::default(),
        };
        editor.measure();
        editor
    }

    fn id(&self) -> Id {
        Id::unique(("code", &self.path))
    }

    fn measure(&mut self) {
        self.line_states = self.language.line_states(&self.text);
        self.longest_line =
            (0..self.text.line_count()).map(|line| self.text.line(line).len()).max().unwrap_or(0).min(MAX_COLUMNS);
    }

    /// Puts the cursor at the start of a line's text. Lines count from 1.
    pub fn go_to_line(&mut self, line: u32) {
        let line = line.saturating_sub(1) as usize;
        self.select(Selection::at(self.text.line(line).start + self.text.indentation(line).len()));
    }

    pub fn select(&mut self, selection: Selection) {
        (self.selection, self.follows) = (selection, Some(true));
    }

    /// Takes the file as it is now, after an undo or a change from elsewhere.
    pub fn follow(&mut self, shared: &mut Shared, text: &Text) {
        if !self.text.is(text) {
            (self.selection, self.follows) = (Selection::at(text.end_of_change(&self.text)), Some(false));
            let old = std::mem::replace(&mut self.text, text.clone());
            self.completions.close();
            self.has_changed(shared, &old);
        }
    }

    fn has_changed(&mut self, shared: &mut Shared, old: &Text) {
        self.measure();
        gutter::move_breakpoints(shared, &self.path, &self.text, old);
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, text: Text) {
        self.follow(shared, &text);
        self.search_bar(ui);
        let has_keys = ui.memory(|memory| memory.has_focus(self.id()));
        if has_keys {
            let filter = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(self.id(), filter));
            self.take_keys(ui, shared);
        }
        self.take_completion_click(ui);
        if !self.text.is(&text) {
            let changes = vec![(self.path.clone(), Some(self.text.clone().into()))];
            let result = shared.workspace.edit_more(&Asset::File(self.path.clone()), "Typing", changes);
            shared.check(result);
            self.has_changed(shared, &text);
        }
        self.selection =
            Selection { anchor: self.text.clamp(self.selection.anchor), head: self.text.clamp(self.selection.head) };
        if self.language == Language::Lua {
            self.help_bar(ui);
        }
        self.search.refresh(&self.text);
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::PAGE);
        let area = egui::ScrollArea::both().id_salt(&self.path).auto_shrink(false).animated(false);
        area.show_viewport(ui, |ui, viewport| self.page(ui, shared, viewport, has_keys));
    }

    fn galley(&self, ui: &Ui, line: usize) -> Arc<Galley> {
        let (mut job, text) = (
            LayoutJob::default(),
            &self.text.as_str()[self.text.line(line).start..self.text.place_of(line, MAX_COLUMNS)],
        );
        let mut open = self.line_states.get(line).copied().flatten();
        for (kind, token) in self.language.tokens(text, &mut open) {
            job.append(token, 0.0, TextFormat::simple(theme::code_font(), color(kind)));
        }
        ui.painter().layout_job(job)
    }

    fn x_of(&self, galley: &Galley, place: usize) -> f32 {
        galley.pos_from_cursor(CCursor::new(self.text.column_of(place))).left()
    }

    /// Where a place is, from the top left of the text.
    fn position_of(&self, ui: &Ui, place: usize) -> Vec2 {
        let line = self.text.line_of(place);
        vec2(self.x_of(&self.galley(ui, line), place), line as f32 * ROW)
    }

    fn place_at(&self, ui: &Ui, position: Vec2) -> usize {
        let line = ((position.y / ROW) as usize).min(self.text.line_count() - 1);
        self.text.place_of(line, self.galley(ui, line).cursor_from_pos(vec2(position.x, 4.0)).index.into())
    }

    fn page(&mut self, ui: &mut Ui, shared: &mut Shared, viewport: Rect, has_keys: bool) {
        let size = vec2(GUTTER + 8.2 * self.longest_line as f32 + 40.0, (self.text.line_count() + 4) as f32 * ROW)
            .max(viewport.size());
        let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
        let (origin, seen) = (whole.min + vec2(GUTTER, 6.0), viewport.translate(whole.min.to_vec2()));
        let (gutter, body) = seen.split_left_right_at_x(seen.left() + GUTTER - 8.0);
        let response = ui.interact(body, self.id(), Sense::click_and_drag()).on_hover_cursor(CursorIcon::Text);
        response.widget_info(|| WidgetInfo::labeled(Role::MultilineTextInput, true, "Code"));
        self.take_pointer(ui, &response, origin);
        if std::mem::take(&mut self.wants_keys) {
            response.request_focus();
        }

        let first = ((viewport.top() - 6.0) / ROW) as usize;
        let lines = first..(first + (viewport.height() / ROW) as usize + 2).min(self.text.line_count());
        for line in lines.clone() {
            self.paint_line(ui, shared, line, pos2(origin.x, origin.y + line as f32 * ROW), seen);
        }
        let cursor = Rect::from_min_size(origin + self.position_of(ui, self.selection.head), vec2(2.0, ROW));
        if has_keys {
            ui.painter().rect_filled(cursor.translate(vec2(-1.0, 0.0)), 0, theme::ACCENT);
            if !self.preedit.is_empty() {
                let galley = ui.painter().layout_no_wrap(self.preedit.clone(), theme::code_font(), theme::ACCENT);
                ui.painter().rect_filled(Rect::from_min_size(cursor.min, galley.size()), 0, theme::WELL);
                ui.painter().galley(cursor.min, galley, theme::ACCENT);
            }
            let ime = egui::output::IMEOutput {
                purpose: Default::default(),
                rect: body,
                cursor_rect: cursor,
                should_interrupt_composition: false,
            };
            ui.output_mut(|output| output.ime = Some(ime));
            self.show_completions(ui, cursor.left_bottom());
        } else {
            self.completions.close();
        }
        self.gutter(ui, shared, gutter, origin.y, lines);
        if let Some(has_jumped) = self.follows.take() {
            let align = (has_jumped && !body.contains_rect(cursor)).then_some(egui::Align::Center);
            ui.scroll_to_rect_animation(
                cursor.expand2(vec2(GUTTER + 8.0, ROW)),
                align,
                egui::style::ScrollAnimation::none(),
            );
        }
        if let Some(position) = response.hover_pos().filter(|_| self.language == Language::Lua) {
            let place = self.place_at(ui, position - origin);
            let is_on_text = (origin + self.position_of(ui, place)).distance(position) < ROW;
            if let Some(member) = crate::documents::lua::member_at(&self.text, place).filter(|_| is_on_text) {
                response.on_hover_ui_at_pointer(|ui| help::describe(ui, member));
            }
        }
    }

    fn take_pointer(&mut self, ui: &Ui, response: &egui::Response, origin: Pos2) {
        let Some(position) = response.interact_pointer_pos() else { return self.is_completing_by_click = false };
        if self.is_completing_by_click {
            return;
        }
        let place = self.place_at(ui, position - origin);
        let (press, is_extending) = ui.input(|input| {
            (input.pointer.primary_pressed().then(|| input.pointer.press_origin()), input.modifiers.shift)
        });
        if let Some(press) = press {
            let start = press.map_or(place, |press| self.place_at(ui, press - origin));
            let anchor = if is_extending { self.selection.anchor } else { start };
            (self.drag, self.goal) = (Some(anchor..anchor), None);
            self.completions.close();
        }
        response.request_focus();
        if response.triple_clicked() {
            let line = self.text.line(self.text.line_of(place));
            self.drag = Some(line.start..self.text.after(line.end));
        } else if response.double_clicked() {
            self.drag = Some(self.text.word_at(place));
        }
        if let Some(drag) = self.drag.clone().filter(|drag| drag.end <= self.text.as_str().len()) {
            self.selection = if place < drag.start {
                Selection { anchor: drag.end, head: place }
            } else {
                Selection::of(drag.start..place.max(drag.end))
            };
            self.follows = (!response.rect.contains(position)).then_some(false);
        }
    }

    fn paint_line(&self, ui: &Ui, shared: &Shared, line: usize, corner: Pos2, seen: Rect) {
        let (galley, range, painter) = (self.galley(ui, line), self.text.line(line), ui.painter());
        let row = Rect::from_x_y_ranges(seen.x_range(), corner.y..=corner.y + ROW);
        let is_here = |file: &str, number: Option<u32>| file == self.path && number == Some(line as u32 + 1);
        let is_about = |problem: &&crate::game::Problem| {
            problem.place.as_ref().is_some_and(|(file, number)| is_here(file, *number))
        };
        let error = shared.game.error().filter(is_about).map(|error| (error, theme::RED));
        let problem = error.or(shared.game.warnings.iter().find(is_about).map(|warning| (warning, theme::ORANGE)));
        if shared.game.debugging.place.as_ref().is_some_and(|place| is_here(&place.file, Some(place.line))) {
            painter.rect_filled(row, 0, theme::ACCENT.gamma_multiply(0.2));
        } else if self.text.line_of(self.selection.head) == line {
            painter.rect_filled(row, 0, theme::PANEL);
        }
        if let Some((problem, color)) = problem {
            painter.rect_filled(row, 0, color.gamma_multiply(0.13));
            let position = pos2(corner.x + galley.size().x + 24.0, row.center().y);
            painter.text(
                position,
                egui::Align2::LEFT_CENTER,
                problem.message.lines().next().unwrap_or_default(),
                theme::small_font(),
                color,
            );
        }
        let mark = |part: &Range<usize>| {
            let x = |place: usize| corner.x + self.x_of(&galley, place.clamp(range.start, range.end));
            Rect::from_x_y_ranges(
                x(part.start)..=x(part.end) + if part.end > range.end { 6.0 } else { 0.0 },
                row.y_range(),
            )
        };
        let selected = self.selection.range();
        if selected.start <= range.end && selected.end > range.start && !selected.is_empty() {
            painter.rect_filled(mark(&selected), 2, theme::SELECTED);
        }
        for found in self.search.matches_in(range.clone()) {
            painter.rect_stroke(mark(found), 2, Stroke::new(1.0, theme::ACCENT), egui::StrokeKind::Inside);
        }
        painter.galley(corner + vec2(0.0, (ROW - galley.size().y) / 2.0), galley.clone(), theme::TEXT);
    }
}
