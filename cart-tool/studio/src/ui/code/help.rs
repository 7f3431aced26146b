//! Completions, and help from the API's description.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Align2, FontId, Key, Modifiers, Pos2, Rect, RichText, Sense, TextFormat, Ui, vec2};
use everett_library::api::Member;

use super::CodeEditor;
use crate::documents::lua::{self, Completion, Language};
use crate::documents::text::Selection;
use crate::ui::shared::Shared;
use crate::ui::theme;
use crate::workspace::Kind;

const ROWS: usize = 8;

#[derive(Default)]
pub struct Completions {
    /// What a completion replaces.
    range: Range<usize>,
    list: Vec<Completion>,
    chosen: usize,
    /// Until the maker has gone through the list, Enter starts a line, since the word may be whole already.
    is_browsed: bool,
    /// Where each row was drawn, with its place in the list.
    rows: Vec<(Rect, usize)>,
}

impl Completions {
    pub fn is_open(&self) -> bool {
        !self.list.is_empty()
    }

    pub fn close(&mut self) {
        *self = Self::default();
    }
}

/// The description's Markdown has only code in backticks, and links.
fn prose(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, part) in text.split('`').enumerate() {
        if index % 2 == 1 {
            job.append(part, 0.0, TextFormat::simple(FontId::monospace(12.0), theme::ORANGE));
        } else {
            let pieces = part
                .split("](")
                .enumerate()
                .map(|(index, it)| it.split_once(')').filter(|_| index > 0).map_or(it, |(_, rest)| rest));
            job.append(
                &String::from_iter(pieces).replace('[', ""),
                0.0,
                TextFormat::simple(FontId::proportional(13.0), theme::TEXT),
            );
        }
    }
    job
}

pub fn describe(ui: &mut Ui, member: &Member) {
    ui.label(RichText::new(member.signatures().join("\n")).monospace().color(theme::BLUE));
    ui.label(prose(&member.help()));
}

impl CodeEditor {
    pub(super) fn complete(&mut self, shared: &mut Shared, is_wanted: bool) {
        self.completions = Completions::default();
        if is_wanted && self.language == Language::Lua {
            let assets =
                shared.workspace.assets().into_iter().filter(|asset| !matches!(asset.kind(), Kind::Code | Kind::Other));
            let names = Vec::from_iter(assets.map(|asset| asset.name().to_owned()));
            (self.completions.range, self.completions.list) = lua::complete(&self.text, self.selection.head, &names);
        }
    }

    pub(super) fn take_completion_key(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let Completions { range, list, chosen, is_browsed, .. } = &mut self.completions;
        match key {
            _ if list.is_empty() || modifiers.any() => return false,
            Key::ArrowDown => (*chosen, *is_browsed) = ((*chosen + 1) % list.len(), true),
            Key::ArrowUp => (*chosen, *is_browsed) = ((*chosen + list.len() - 1) % list.len(), true),
            Key::Tab | Key::Enter if key == Key::Tab || *is_browsed => {
                self.selection = self.text.insert(Selection::of(range.clone()), &list[*chosen].text);
                list.clear();
            }
            Key::Escape => list.clear(),
            _ => return false,
        }
        true
    }

    /// The list lets the pointer through, so that a click on it leaves the keys with the code.
    pub(super) fn take_completion_click(&mut self, ui: &Ui) {
        let press = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_pressed()));
        let row = self.completions.rows.iter().find(|(rect, _)| press.is_some_and(|at| rect.contains(at)));
        if let Some(&(_, index)) = row {
            self.completions.chosen = index;
            self.is_completing_by_click = self.take_completion_key(Key::Tab, Modifiers::NONE);
            self.wants_keys = true;
        }
    }

    pub(super) fn show_completions(&mut self, ui: &Ui, corner: Pos2) {
        let id = self.id().with("completions");
        let Completions { list, chosen, rows, .. } = &mut self.completions;
        rows.clear();
        if list.is_empty() {
            return;
        }
        let area = egui::Area::new(id).order(egui::Order::Foreground).interactable(false);
        area.fixed_pos(corner + vec2(-12.0, 2.0)).fade_in(false).show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).inner_margin(4).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, completion) in list.iter().enumerate().skip((*chosen + 1).saturating_sub(ROWS)).take(ROWS) {
                    let (rect, _) = ui.allocate_exact_size(vec2(240.0, 21.0), Sense::hover());
                    rows.push((rect, index));
                    let (painter, color) =
                        (ui.painter_at(rect), if completion.member.is_some() { theme::BLUE } else { theme::TEXT });
                    if index == *chosen {
                        painter.rect_filled(rect, 3, theme::SELECTED);
                        painter.text(
                            rect.right_center() - vec2(6.0, 0.0),
                            Align2::RIGHT_CENTER,
                            "Tab",
                            theme::small_font(),
                            theme::FAINT,
                        );
                    }
                    painter.text(
                        rect.left_center() + vec2(6.0, 0.0),
                        Align2::LEFT_CENTER,
                        &completion.text,
                        theme::code_font(),
                        color,
                    );
                }
            });
        });
    }

    /// It has a fixed height, so that the text does not jump as the cursor moves.
    pub(super) fn help_bar(&self, ui: &mut Ui) {
        let (head, Completions { list, chosen, .. }) = (self.selection.head, &self.completions);
        let member = list
            .get(*chosen)
            .and_then(|it| it.member)
            .or_else(|| lua::member_at(&self.text, head))
            .or_else(|| lua::call_around(&self.text, head));
        egui::Panel::bottom("help").exact_size(74.0).frame(theme::panel(8)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| match member {
                Some(member) => describe(ui, member),
                None => {
                    ui.label(prose(
                        "Type `gfx.`, `os.`, `snd.` or `map.` to see what the console can do. Tab takes a completion.",
                    ));
                    let (line, column) = (self.text.line_of(head) + 1, self.text.column_of(head) + 1);
                    ui.label(
                        RichText::new(format!("Line {line}, column {column}.   Ctrl+F finds.   F9 sets a breakpoint."))
                            .small()
                            .weak(),
                    );
                }
            });
        });
    }
}
