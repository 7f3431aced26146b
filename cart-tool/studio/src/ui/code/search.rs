//! Finding and replacing in one file.

use std::ops::Range;

use egui::{Key, Ui};

use super::CodeEditor;
use crate::documents::text::{Selection, Text};
use crate::ui::icons;
use crate::ui::widgets::{self, CTRL, PLAIN, SHIFT, take_key, tool};

#[derive(Default)]
pub struct Search {
    is_open: bool,
    wanted: String,
    replacement: String,
    matches: Vec<Range<usize>>,
    /// What the matches were found in.
    searched: Text,
}

impl Search {
    /// Says whether it was open.
    pub fn close(&mut self) -> bool {
        self.matches.clear();
        std::mem::take(&mut self.is_open)
    }

    pub fn matches_in(&self, line: Range<usize>) -> impl Iterator<Item = &Range<usize>> {
        self.matches[self.matches.partition_point(|it| it.start < line.start)..]
            .iter()
            .take_while(move |it| it.start < line.end)
    }

    pub fn refresh(&mut self, text: &Text) {
        if self.is_open && !self.searched.is(text) {
            (self.matches, self.searched) = (text.find(&self.wanted), text.clone());
        }
    }
}

impl CodeEditor {
    pub(super) fn search_bar(&mut self, ui: &mut Ui) {
        let is_opening = take_key(ui, CTRL, Key::F) || take_key(ui, CTRL, Key::H);
        let selected = &self.text.as_str()[self.selection.range()];
        if is_opening && !selected.is_empty() && !selected.contains(['\n', '\r']) {
            self.search.wanted = selected.into();
        }
        self.search.is_open |= is_opening;
        if !self.search.is_open {
            return;
        }
        widgets::toolbar(ui, |ui| {
            let search = &mut self.search;
            let id = egui::Id::unique(("find", &self.path));
            let had_keys = ui.memory(|memory| memory.had_focus_last_frame(id));
            let mut output =
                widgets::field(&mut search.wanted, "Find").id(id).desired_width(150.0).return_key(None).show(ui);
            let field = egui::Response::clone(&output.response).accessible_name("Find");
            if is_opening {
                field.request_focus();
                output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
                output.state.store(ui.ctx(), id);
            }
            if is_opening || field.changed() {
                search.searched = Text::default();
            }
            search.refresh(&self.text);
            let (range, count) = (self.selection.range(), search.matches.len());
            let next = search.matches.partition_point(|it| it.start < range.start);
            let is_on_one = search.matches.get(next) == Some(&range);
            let enter = |ui: &Ui, modifiers| field.has_focus() && take_key(ui, modifiers, Key::Enter);
            let mut target = field.changed().then_some(next);
            if tool(icons::UP, "Find the one before").key(SHIFT, Key::F3).anywhere().show(ui) || enter(ui, SHIFT) {
                target = Some((next + count).saturating_sub(1));
            }
            if tool(icons::DOWN, "Find the next").key(PLAIN, Key::F3).anywhere().show(ui) || enter(ui, PLAIN) {
                target = Some(next + usize::from(is_on_one));
            }
            ui.add_sized(
                [64.0, 24.0],
                egui::Label::new(if is_on_one { format!("{} of {count}", next + 1) } else { format!("{count} found") }),
            );
            ui.add(widgets::field(&mut search.replacement, "Replace with").desired_width(130.0))
                .accessible_name("Replace with");
            if ui.button("Replace").clicked() {
                if is_on_one {
                    self.selection = self.text.insert(self.selection, &search.replacement);
                    search.refresh(&self.text);
                }
                target = Some(search.matches.partition_point(|it| it.start < self.selection.head));
            }
            if ui.button("Replace all").clicked() {
                self.text.replace_all(&search.wanted, &search.replacement);
                self.selection = Selection::at(self.text.clamp(range.start));
            }
            if let Some(found) =
                target.and_then(|index| search.matches.get(index.checked_rem(search.matches.len())?)).cloned()
            {
                self.select(Selection::of(found));
            }
            if tool(icons::CLOSE, "Close the search").show(ui) || had_keys && take_key(ui, PLAIN, Key::Escape) {
                self.wants_keys = self.search.close();
            }
        });
    }
}
