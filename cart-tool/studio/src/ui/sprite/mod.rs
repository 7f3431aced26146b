//! The sprite editor. Its keys are Aseprite's.

mod drawing;
mod frames;
mod palette;

use egui::{Color32, Key, Stroke, Ui, Vec2};

use self::drawing::{Drawing, Tool};
use super::canvas::{Canvas, View, vector};
use super::shared::Shared;
use super::textures::{self, Art};
use super::widgets::{self, PLAIN, SHIFT, number, pressed, tool};
use super::{icons, theme};
use crate::documents::grid::{Area, subtract};
use crate::documents::picture::Picture;
use crate::documents::sheet::Sheet;
use crate::paths;
use crate::workspace::Asset;

const PIXEL: Vec2 = Vec2::splat(1.0);

#[derive(Default)]
pub struct SpriteEditor {
    view: View,
    drawing: Drawing,
    frame: usize,
    shows_sheet: bool,
    hides_grid: bool,
    has_onion_skin: bool,
    timeline: frames::Timeline,
    /// The size of what was shown last, by which a change is noticed.
    shown_size: [i32; 2],
    hovered: String,
}

/// A sheet as the widgets change it in one frame, and the name of the change.
struct Draft {
    sheet: Sheet,
    label: &'static str,
    /// Whether it has a table in `cart.toml` for frames.
    has_table: bool,
}

impl Draft {
    fn change(&mut self, label: &'static str) -> &mut Sheet {
        self.label = label;
        &mut self.sheet
    }
}

impl SpriteEditor {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, path: &str, picture: Picture) {
        let manifest = shared.workspace.manifest().ok();
        let name = Some(paths::asset_name(path)).filter(|_| paths::top_folder(path) == "art");
        // A table for the art would turn a font into a sprite as well.
        let name = name.filter(|&name| {
            manifest.as_ref().is_some_and(|it| it.get(&["font", name]).is_none() || it.get(&["art", name]).is_some())
        });
        let before = Sheet::new(picture, &manifest.unwrap_or_default(), name);
        let mut draft = Draft { sheet: before.clone(), label: "", has_table: name.is_some() };
        let read_only = before.picture.read_only;
        self.frame = self.frame.min(before.count() - 1);
        self.drawing.keep_within(&before.picture);
        read_only.inspect(|reason| shared.read_only_banner(ui, path, reason));

        let art = shared.textures.art(ui.ctx(), path, &before.picture);
        widgets::toolbar(ui, |ui| self.options(ui, &mut draft));
        let [width, height] = before.size;
        widgets::status_bar(
            ui,
            self.drawing.tool.hint(),
            &format!("{}    {width}x{height}    {}", self.hovered, self.view.percent()),
        );
        egui::Panel::bottom("frames").frame(theme::panel(8)).show(ui, |ui| {
            self.timeline.show(ui, shared, &mut draft, &mut self.frame, art);
        });
        egui::Panel::left("tools").resizable(false).exact_size(40.0).frame(theme::panel(6)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add_enabled_ui(read_only.is_none(), |ui| self.drawing.toolbox(ui));
        });
        egui::Panel::right("palette").resizable(false).exact_size(156.0).frame(theme::panel(10)).show(ui, |ui| {
            self.timeline.preview(ui, shared, &before, self.frame, art);
            ui.add_enabled_ui(read_only.is_none(), |ui| palette::show(ui, shared, &mut draft, &mut self.drawing.color));
        });

        self.frame = self.frame.min(draft.sheet.count() - 1);
        let area = self.area(&draft.sheet);
        if std::mem::replace(&mut self.shown_size, area.size) != area.size {
            self.view.refit();
        }
        let canvas = self.view.show(ui, "Canvas", vector(area.size));
        if read_only.is_none() {
            self.drawing.update(ui, shared, &canvas, &mut draft, area);
        }
        // The arrows are left over when they have no pixels to move.
        let step = isize::from(pressed(ui, PLAIN, Key::ArrowRight)) - isize::from(pressed(ui, PLAIN, Key::ArrowLeft));
        self.frame = (self.frame as isize + step).rem_euclid(draft.sheet.count() as isize) as usize;
        let art = shared.textures.art(ui.ctx(), path, &draft.sheet.picture);
        self.paint(shared, &canvas, &draft.sheet, art);

        if !draft.label.is_empty() && read_only.is_none() && draft.sheet != before {
            let is_retimed = (draft.sheet.size, &draft.sheet.animation) != (before.size, &before.animation);
            let table = name
                .filter(|_| is_retimed)
                .map(|name| shared.workspace.change_manifest(|it| draft.sheet.store(&before, it, name)));
            let file =
                (draft.sheet.picture != before.picture).then(|| (path.to_owned(), Some(draft.sheet.picture.into())));
            let changes = table.unwrap_or(Ok(Vec::new())).map(|table| table.into_iter().chain(file).collect());
            shared.edit(ui, &Asset::File(path.into()), draft.label, changes);
        }
    }

    /// The part of the picture that is on the canvas.
    fn area(&self, sheet: &Sheet) -> Area {
        if self.shows_sheet { sheet.picture.pixels.area() } else { sheet.area(self.frame) }
    }

    fn options(&mut self, ui: &mut Ui, draft: &mut Draft) {
        let area = self.area(&draft.sheet);
        let drawing = &mut self.drawing;
        ui.add_enabled_ui(draft.sheet.picture.read_only.is_none(), |ui| {
            number(ui, "Brush size", &mut drawing.size, 1..=32, " px");
            tool(icons::FILLED, "Filled shapes").key(PLAIN, Key::F).toggle(ui, &mut drawing.is_filled);
            tool(icons::MIRROR_X, "Mirror left and right").key(PLAIN, Key::S).toggle(ui, &mut drawing.mirrors[0]);
            tool(icons::MIRROR_Y, "Mirror top and bottom").key(SHIFT, Key::S).toggle(ui, &mut drawing.mirrors[1]);
            ui.separator();
            for (axis, icon, name, key) in
                [(0, icons::FLIP_X, "Flip left to right", Key::H), (1, icons::FLIP_Y, "Flip top to bottom", Key::V)]
            {
                if tool(icon, name).key(SHIFT, key).note("The selection, or else the frame.").show(ui) {
                    drawing.flip(&mut draft.change("Flip").picture, area, axis);
                }
            }
        });
        ui.separator();
        self.hides_grid ^= tool(icons::GRID, "Grid").key(widgets::CTRL, Key::Quote).on(!self.hides_grid).show(ui);
        let note = "Shows the frames before and after this one, faintly.";
        tool(icons::ONION, "Onion skin").key(PLAIN, Key::F3).note(note).toggle(ui, &mut self.has_onion_skin);
        tool(icons::SHEET, "Whole sheet")
            .key(PLAIN, Key::T)
            .note("Draw on all the frames at once.")
            .toggle(ui, &mut self.shows_sheet);
        self.view.fit_button(ui);
        if drawing.tool == Tool::Invader {
            ui.separator();
            number(ui, "Invader", &mut drawing.invader, 0..=everett_console::invader::count(false) - 1, "");
            if tool(icons::DICE, "Another invader").key(PLAIN, Key::R).show(ui) {
                // This visits every invader before it repeats one.
                drawing.invader = (drawing.invader * 20_077 + 12_345) % everett_console::invader::count(false);
            }
        }
    }

    fn paint(&mut self, shared: &mut Shared, canvas: &Canvas, sheet: &Sheet, art: Art) {
        let (area, painter) = (self.area(sheet), &canvas.painter);
        let rect = canvas.rect(Area { origin: [0, 0], ..area }, PIXEL);
        shared.textures.checkers(painter, rect, (canvas.scale * 4.0).clamp(8.0, 128.0));
        if self.has_onion_skin && !self.shows_sheet {
            let neighbours = [(self.frame.wrapping_sub(1), theme::RED), (self.frame + 1, theme::BLUE)];
            for (frame, tint) in neighbours.into_iter().filter(|&(frame, _)| frame < sheet.count()) {
                art.paint(painter, sheet.area(frame), rect, tint.gamma_multiply(0.35));
            }
        }
        art.paint(painter, area, rect, Color32::WHITE);
        if !self.hides_grid {
            canvas.grid(area.size, PIXEL, Color32::from_black_alpha(50));
        }
        if self.shows_sheet {
            canvas.grid(
                [0, 1].map(|axis| area.size[axis] / sheet.size[axis]),
                vector(sheet.size),
                theme::BLUE.gamma_multiply(0.6),
            );
        }
        let axis = Stroke::new(1.5, theme::BLUE);
        if self.drawing.mirrors[0] {
            painter.vline(rect.center().x, rect.expand(8.0).y_range(), axis);
        }
        if self.drawing.mirrors[1] {
            painter.hline(rect.expand(8.0).x_range(), rect.center().y, axis);
        }
        if let Some(selection) = self.drawing.selection {
            widgets::outline(painter, canvas.rect(selection, PIXEL), theme::BRIGHT);
        }
        let hovered = canvas.response.hover_pos().map(|position| canvas.cell(position, PIXEL));
        let hovered = hovered.filter(|&point| Area { origin: [0, 0], ..area }.contains(point));
        self.hovered = hovered.map_or(String::new(), |[x, y]| format!("{x}, {y}"));
        if let Some(point) = hovered.filter(|_| sheet.picture.read_only.is_none()) {
            let ink = textures::color(sheet.picture.palette[usize::from(self.drawing.color)]);
            match self.drawing.tool {
                Tool::Select | Tool::Move => {}
                Tool::Eraser | Tool::Picker | Tool::Fill => {
                    let side = if self.drawing.tool == Tool::Eraser { self.drawing.size } else { 1 };
                    let origin = subtract(point, [(side - 1) / 2; 2]);
                    widgets::outline(painter, canvas.rect(Area { origin, size: [side; 2] }, PIXEL), theme::BRIGHT);
                }
                _ => {
                    for dab in self.drawing.dabs(point) {
                        painter.rect_filled(canvas.rect(dab, PIXEL).intersect(rect), 0, ink.gamma_multiply(0.75));
                    }
                }
            }
        }
    }
}
