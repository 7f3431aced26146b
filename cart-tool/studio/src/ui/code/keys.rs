//! What keys do in the code editor.

use egui::{Event, ImeEvent, Key, Modifiers, Ui};

use super::{CodeEditor, ROW, gutter};
use crate::documents::lua::{self, Language};
use crate::documents::text::{Selection, is_word};
use crate::ui::shared::Shared;

impl CodeEditor {
    /// Takes the events that are meant for it, and leaves the rest.
    pub(super) fn take_keys(&mut self, ui: &Ui, shared: &mut Shared) {
        let mut events = ui.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            let is_taken = self.take_event(ui, shared, event);
            self.follows = self.follows.or(is_taken.then_some(false));
            !is_taken
        });
        ui.input_mut(|input| input.events = events);
    }

    fn take_event(&mut self, ui: &Ui, shared: &mut Shared, event: &Event) -> bool {
        match event {
            Event::Text(typed) | Event::Ime(ImeEvent::Commit(typed)) => {
                self.preedit.clear();
                if typed.is_empty() {
                    return true;
                }
                self.goal = None;
                if self.language != Language::Lua {
                    self.selection = self.text.insert(self.selection, typed);
                    return true;
                }
                self.selection = lua::type_code(&mut self.text, self.selection, typed);
                self.complete(shared, typed.ends_with(|sign| is_word(sign) || ".:\"'/-".contains(sign)));
            }
            // A phone's keyboard deletes and corrects in this way.
            &Event::Ime(ImeEvent::DeleteSurrounding { before_chars, after_chars }) => {
                let range = self.selection.range();
                let start = (0..before_chars).fold(range.start, |place, _| self.text.before(place));
                let end = (0..after_chars).fold(range.end, |place, _| self.text.after(place));
                self.completions.close();
                self.selection = self.text.insert(Selection::of(start..end), "");
            }
            Event::Ime(ImeEvent::Preedit { text, .. }) => self.preedit = text.clone(),
            Event::Paste(pasted) => {
                shared.workspace.close_step();
                self.completions.close();
                self.selection = self.text.insert(self.selection, pasted);
            }
            Event::Copy | Event::Cut => {
                // With nothing selected, they take the whole line.
                let range =
                    Some(self.selection.range()).filter(|range| !range.is_empty()).unwrap_or(self.whole_lines());
                ui.ctx().copy_text(self.text.as_str()[range.clone()].into());
                if *event == Event::Cut {
                    shared.workspace.close_step();
                    self.completions.close();
                    self.selection = self.text.insert(Selection::of(range), "");
                }
            }
            &Event::Key { key, modifiers, pressed: true, .. } if self.preedit.is_empty() => {
                return self.take_completion_key(key, modifiers)
                    || self.move_cursor(ui, shared, key, modifiers)
                    || self.change(ui, shared, key, modifiers);
            }
            _ => return false,
        }
        true
    }

    fn whole_lines(&self) -> std::ops::Range<usize> {
        let lines = self.text.lines_of(self.selection);
        self.text.line(lines.start).start..self.text.after(self.text.line(lines.end - 1).end)
    }

    fn move_cursor(&mut self, ui: &Ui, shared: &mut Shared, key: Key, modifiers: Modifiers) -> bool {
        let (text, head, range) = (&self.text, self.selection.head, self.selection.range());
        let (line, by_word, collapses) =
            (text.line_of(head), modifiers.ctrl || modifiers.alt, !range.is_empty() && !modifiers.shift);
        let (column, page) = (self.goal.unwrap_or(text.column_of(head)), (ui.available_height() / ROW) as isize - 2);
        let rows = |by: isize| {
            line.checked_add_signed(by).map_or(0, |line| {
                if line < text.line_count() { text.place_of(line, column) } else { text.as_str().len() }
            })
        };
        let first_letter = text.line(line).start + text.indentation(line).len();
        let place = match key {
            Key::ArrowLeft if modifiers.mac_cmd => first_letter,
            Key::ArrowRight if modifiers.mac_cmd => text.line(line).end,
            Key::ArrowLeft if by_word => text.word_before(head),
            Key::ArrowRight if by_word => text.word_after(head),
            Key::ArrowLeft => {
                if collapses {
                    range.start
                } else {
                    text.before(head)
                }
            }
            Key::ArrowRight => {
                if collapses {
                    range.end
                } else {
                    text.after(head)
                }
            }
            Key::ArrowUp => rows(-1),
            Key::ArrowDown => rows(1),
            Key::PageUp => rows(-page),
            Key::PageDown => rows(page),
            Key::Home if modifiers.command => 0,
            Key::End if modifiers.command => text.as_str().len(),
            Key::Home => {
                if head == first_letter {
                    text.line(line).start
                } else {
                    first_letter
                }
            }
            Key::End => text.line(line).end,
            _ => return false,
        };
        self.goal = matches!(key, Key::ArrowUp | Key::ArrowDown | Key::PageUp | Key::PageDown).then_some(column);
        self.selection = Selection { head: place, anchor: if modifiers.shift { self.selection.anchor } else { place } };
        self.completions.close();
        shared.workspace.close_step();
        true
    }

    fn change(&mut self, ui: &Ui, shared: &mut Shared, key: Key, modifiers: Modifiers) -> bool {
        let (selection, head, lines) = (self.selection, self.selection.head, self.whole_lines());
        let (text, is_empty, was_completing) =
            (&mut self.text, selection.range().is_empty(), self.completions.is_open());
        let before = &text.as_str()[text.line(text.line_of(head)).start..head];
        let is_indentation = !before.is_empty()
            && before.trim_start_matches(' ').is_empty()
            && before.len().is_multiple_of(text.indent_unit().len());
        self.selection = match key {
            Key::Backspace | Key::Delete if !is_empty => text.insert(selection, ""),
            Key::Backspace if modifiers.ctrl || modifiers.alt => {
                text.insert(Selection::of(text.word_before(head)..head), "")
            }
            Key::Backspace if is_indentation => text.insert(Selection::of(head - text.indent_unit().len()..head), ""),
            Key::Backspace => text.insert(Selection::of(text.before(head)..head), ""),
            Key::Delete if modifiers.ctrl || modifiers.alt => {
                text.insert(Selection::of(head..text.word_after(head)), "")
            }
            Key::Delete => text.insert(Selection::of(head..text.after(head)), ""),
            Key::Enter if !modifiers.command => lua::new_line(text, selection, self.language),
            Key::Tab if modifiers.shift => text.outdent(selection),
            Key::Tab if is_empty => text.insert(selection, text.indent_unit()),
            Key::Tab => text.indent(selection),
            Key::Slash if modifiers.command => text.toggle_comment(selection, self.language.comment_mark()),
            Key::A if modifiers.command => Selection::of(0..text.as_str().len()),
            Key::D if modifiers.command => {
                let line = text.as_str()[lines.clone()].trim_end_matches(['\r', '\n']).to_owned() + "\n";
                let added = text.insert(Selection::at(lines.start), &line).head - lines.start;
                Selection { anchor: selection.anchor + added, head: head + added }
            }
            Key::Space if modifiers.ctrl => selection,
            Key::F9 if self.language == Language::Lua => {
                gutter::toggle_breakpoint(shared, &self.path, text.line_of(head) as u32 + 1);
                selection
            }
            Key::Escape => {
                if !self.search.close() {
                    ui.memory_mut(|memory| memory.surrender_focus(self.id()));
                }
                selection
            }
            _ => return false,
        };
        self.goal = None;
        self.complete(shared, key == Key::Space || key == Key::Backspace && was_completing);
        true
    }
}
