//! A sprite's frames in a row, with their durations and tags, and the preview that plays them.

use egui::{Align2, Color32, Key, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use everett_cart::AnimationTag;
use everett_cart::limits::MAX_IMAGE_SIDE;

use super::Draft;
use crate::documents::sheet::{DIRECTIONS, Sheet, direction};
use crate::ui::canvas::{fit, vector};
use crate::ui::shared::Shared;
use crate::ui::textures::Art;
use crate::ui::widgets::{self, ALT, PLAIN, number, pressed, section, tool};
use crate::ui::{icons, theme};

const THUMBNAIL: f32 = 52.0;
const PITCH: f32 = THUMBNAIL + 6.0;
const TAG_HEIGHT: f32 = 18.0;

#[derive(Default)]
pub struct Timeline {
    tag: Option<String>,
    /// The time at which the preview began to play.
    started: Option<f64>,
    /// What has been typed in the menu of sizes.
    size: Option<[i32; 2]>,
    followed: usize,
}

impl Timeline {
    pub fn preview(&mut self, ui: &mut Ui, shared: &mut Shared, sheet: &Sheet, frame: usize, art: Art) {
        let (now, icon) =
            (ui.input(|input| input.time), if self.started.is_some() { icons::PAUSE } else { icons::PLAY });
        if section(ui, "Preview", |ui| {
            tool(icon, "Play the frames").key(PLAIN, Key::Enter).small().enabled(sheet.count() > 1).show(ui)
        }) {
            self.started = self.started.xor(Some(now));
        }
        let tag = self
            .tag
            .as_ref()
            .and_then(|name| sheet.animation.tags.get(name).copied())
            .unwrap_or(sheet.animation.whole());
        let frame = self.started.filter(|_| sheet.count() > 1).map_or(frame, |started| {
            ui.ctx().request_repaint_after_secs(0.02);
            sheet.animation.frame_at(AnimationTag { passes: 0, ..tag }, ((now - started) * 1000.0) as u64).0
        });
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::hover());
        shared.textures.checkers(ui.painter(), rect, 6.0);
        art.paint(ui.painter(), sheet.area(frame), fit(ui, vector(sheet.size), rect.shrink(8.0)), Color32::WHITE);
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, draft: &mut Draft, frame: &mut usize, art: Art) {
        let (sheet, count) = (draft.sheet.clone(), draft.sheet.count());
        let step = isize::from(pressed(ui, PLAIN, Key::Period)) - isize::from(pressed(ui, PLAIN, Key::Comma));
        *frame = (*frame as isize + step).rem_euclid(count as isize) as usize;
        let shown = *frame;
        ui.add_enabled_ui(sheet.picture.read_only.is_none(), |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                ui.add_enabled_ui(draft.has_table, |ui| self.frame_tools(ui, shared, draft, frame));
                widgets::at_right(ui, |ui| self.size_menu(ui, shared, draft));
            });
            self.tag_tools(ui, draft);
        });
        egui::ScrollArea::horizontal().show(ui, |ui| self.strip(ui, shared, &sheet, shown, frame, art));
    }

    fn frame_tools(&mut self, ui: &mut Ui, shared: &mut Shared, draft: &mut Draft, frame: &mut usize) {
        for (is_copy, icon, name, key) in
            [(true, icons::COPY, "Duplicate the frame", Key::N), (false, icons::PLUS, "Add an empty frame", Key::B)]
        {
            if tool(icon, name).key(ALT, key).show(ui)
                && shared.check(draft.change("Add a frame").add_frame(*frame, is_copy)).is_some()
            {
                *frame += 1;
            }
        }
        if tool(icons::TRASH, "Delete the frame").key(ALT, Key::C).enabled(draft.sheet.count() > 1).show(ui) {
            shared.check(draft.change("Delete a frame").remove_frame(*frame));
            *frame = frame.saturating_sub(1);
        }
        for (icon, name, key, other) in [
            (icons::LEFT, "Move the frame earlier", Key::Comma, frame.wrapping_sub(1)),
            (icons::RIGHT, "Move the frame later", Key::Period, *frame + 1),
        ] {
            if tool(icon, name).key(ALT, key).enabled(other < draft.sheet.count()).show(ui) {
                draft.change("Move a frame").swap_frames(std::mem::replace(frame, other), other);
            }
        }
        ui.separator();
        let mut duration = draft.sheet.animation.durations_ms[*frame];
        if number(ui, "This frame's duration", &mut duration, 1..=60_000, " ms").changed() {
            draft.change("Duration").animation.durations_ms[*frame] = duration;
        }
        if ui.button("All").on_hover_text("Give every frame this duration").clicked() {
            draft.change("Duration").animation.durations_ms.fill(duration);
        }
        ui.separator();
        if tool(icons::TAG, "Add a tag")
            .key(PLAIN, Key::F2)
            .note("A tag names a run of frames, for gfx.animate.")
            .show(ui)
        {
            let (last, tags) = (draft.sheet.count() as u16 - 1, &mut draft.change("Add a tag").animation.tags);
            let name =
                crate::host::numbered("walk").find(|name| !tags.contains_key(name)).expect("some number is free");
            let first = if tags.is_empty() { 0 } else { *frame as u16 };
            tags.insert(name.clone(), AnimationTag { first, last, reverse: false, ping_pong: false, passes: 0 });
            self.tag = Some(name);
        }
    }

    fn size_menu(&mut self, ui: &mut Ui, shared: &mut Shared, draft: &mut Draft) {
        let config =
            egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        let [width, height] = draft.sheet.size;
        let (_, menu) =
            egui::containers::menu::MenuButton::new(format!("Size {width}x{height}")).config(config).ui(ui, |ui| {
                let size = self.size.get_or_insert([width, height]);
                ui.horizontal(|ui| {
                    number(ui, "Width", &mut size[0], 1..=MAX_IMAGE_SIDE.into(), "");
                    ui.label("x");
                    number(ui, "Height", &mut size[1], 1..=MAX_IMAGE_SIDE.into(), "");
                });
                if ui.button("Resize each frame").clicked() {
                    shared.check(draft.change("Resize").resize(*size));
                    ui.close();
                }
                if draft.has_table && ui.button("Cut the picture into such frames").clicked() {
                    shared.check(draft.change("Cut into frames").slice(*size));
                    ui.close();
                }
            });
        self.size = self.size.filter(|_| menu.is_some());
    }

    fn tag_tools(&mut self, ui: &mut Ui, draft: &mut Draft) {
        let Some((name, &old)) =
            self.tag.clone().and_then(|name| Some((name.clone(), draft.sheet.animation.tags.get(&name)?)))
        else {
            return;
        };
        ui.horizontal(|ui| {
            let renamed = widgets::settled_field(ui, "Tag's name", &name, 90.0);
            let [mut from, mut to] = [old.first + 1, old.last + 1];
            ui.weak("from");
            number(ui, "Tag's first frame", &mut from, 1..=old.last + 1, "");
            ui.weak("to");
            number(ui, "Tag's last frame", &mut to, old.first + 1..=draft.sheet.count() as u16, "");
            let way = widgets::choice(ui, "Direction", DIRECTIONS[direction(&old)], 100.0, &DIRECTIONS)
                .unwrap_or(direction(&old));
            let mut tag =
                AnimationTag { first: from - 1, last: to - 1, reverse: way % 2 == 1, ping_pong: way > 1, ..old };
            ui.weak("repeat");
            number(ui, "Passes, or 0 for ever", &mut tag.passes, 0..=999, "");
            if tag != old {
                draft.change("Change a tag").animation.tags.insert(name.clone(), tag);
            }
            if let Some(new) = renamed.filter(|new| !new.is_empty() && !draft.sheet.animation.tags.contains_key(new)) {
                let tags = &mut draft.change("Rename a tag").animation.tags;
                tags.remove(&name);
                tags.insert(self.tag.insert(new).clone(), tag);
            } else if tool(icons::TRASH, "Delete the tag").small().show(ui) {
                draft.change("Delete a tag").animation.tags.remove(&name);
            }
        });
    }

    fn strip(&mut self, ui: &mut Ui, shared: &mut Shared, sheet: &Sheet, shown: usize, frame: &mut usize, art: Art) {
        // Tags that overlap go on rows of their own.
        let (mut tags, mut row_ends) = (Vec::from_iter(&sheet.animation.tags), Vec::new());
        tags.sort_by_key(|(_, tag)| tag.first);
        let rows = Vec::from_iter(tags.iter().map(|(_, tag)| {
            let row = row_ends.iter().position(|&end| end < tag.first).unwrap_or(row_ends.len());
            row_ends.resize(row_ends.len().max(row + 1), 0);
            row_ends[row] = tag.last;
            row
        }));
        let top = row_ends.len() as f32 * TAG_HEIGHT;
        let (strip, _) =
            ui.allocate_exact_size(vec2(sheet.count() as f32 * PITCH, top + THUMBNAIL + 18.0), Sense::hover());
        for (index, ((name, tag), row)) in tags.into_iter().zip(rows).enumerate() {
            let size = vec2(f32::from(tag.last - tag.first) * PITCH + THUMBNAIL, TAG_HEIGHT - 3.0);
            let rect =
                Rect::from_min_size(strip.min + vec2(f32::from(tag.first) * PITCH, row as f32 * TAG_HEIGHT), size);
            let (is_chosen, color) =
                (self.tag.as_ref() == Some(name), theme::SERIES[(index + 1) % theme::SERIES.len()]);
            ui.painter().rect_filled(rect, 3, color.gamma_multiply(if is_chosen { 0.55 } else { 0.25 }));
            ui.painter_at(rect).text(
                rect.left_center() + vec2(5.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                theme::small_font(),
                theme::BRIGHT,
            );
            if ui.interact(rect, ui.make_persistent_id(name), Sense::CLICK).clicked() {
                self.tag = (!is_chosen).then(|| name.clone());
            }
        }
        let place =
            |index: usize| Rect::from_min_size(strip.min + vec2(index as f32 * PITCH, top), vec2(THUMBNAIL, THUMBNAIL));
        if std::mem::replace(&mut self.followed, shown) != shown {
            ui.scroll_to_rect(place(shown), None);
        }
        let first = ((ui.clip_rect().left() - strip.left()) / PITCH) as usize;
        for index in (first..sheet.count()).take_while(|&index| place(index).left() < ui.clip_rect().right()) {
            let (rect, painter) = (place(index), ui.painter());
            let response = ui.interact(rect, ui.make_persistent_id(index), Sense::CLICK);
            response.widget_info(|| {
                WidgetInfo::selected(Role::Button, true, index == shown, format!("Frame {}", index + 1))
            });
            shared.textures.checkers(painter, rect, 6.5);
            art.paint(painter, sheet.area(index), fit(ui, vector(sheet.size), rect.shrink(2.0)), Color32::WHITE);
            let color = if index == shown { theme::ACCENT } else { theme::FAINT };
            if index == shown || response.hovered() {
                painter.rect_stroke(rect, 2, Stroke::new(2.0, color), StrokeKind::Inside);
            }
            painter.text(
                rect.center_bottom() + vec2(0.0, 2.0),
                Align2::CENTER_TOP,
                index + 1,
                theme::small_font(),
                color,
            );
            if response.on_hover_text("The arrows, or comma and full stop, go through the frames.").clicked() {
                *frame = index;
            }
        }
    }
}
