//! The sprite editor's colours.

use egui::{Key, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};
use everett_cart::{Color, PALETTE_COLORS};

use super::Draft;
use crate::documents::picture::{MAX_COLORS, Picture};
use crate::ui::shared::Shared;
use crate::ui::widgets::{self, PLAIN, pressed, section, tool};
use crate::ui::{icons, textures, theme};

pub fn show(ui: &mut Ui, shared: &mut Shared, draft: &mut Draft, chosen: &mut u8) {
    let count = draft.sheet.picture.palette.len();
    section(ui, "Colours", |ui| {
        if tool(icons::PLUS, "Add a colour").small().enabled(count < MAX_COLORS).show(ui) {
            let palette = &mut draft.change("Add a colour").picture.palette;
            let [red, green, blue, _] = palette[usize::from(*chosen)];
            palette.push([red, green, blue, 255]);
            *chosen = count as u8;
        }
    });
    let step = isize::from(pressed(ui, PLAIN, Key::CloseBracket)) - isize::from(pressed(ui, PLAIN, Key::OpenBracket));
    *chosen = (isize::from(*chosen) + step).rem_euclid(draft.sheet.picture.palette.len() as isize) as u8;

    let side = if count > 2 * PALETTE_COLORS { 16.0 } else { 32.0 };
    egui::ScrollArea::vertical().max_height((ui.available_height() - 70.0).max(34.0)).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = side;
        ui.spacing_mut().item_spacing = Vec2::splat(side / 16.0);
        ui.horizontal_wrapped(|ui| {
            for (index, &color) in draft.sheet.picture.palette.iter().enumerate() {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
                let is_chosen = index == usize::from(*chosen);
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, format!("Colour {index}")));
                if color[3] < 255 {
                    shared.textures.checkers(ui.painter(), rect, side / 4.0);
                }
                ui.painter().rect_filled(rect, 3, textures::color(color));
                if is_chosen {
                    ui.painter().rect_stroke(rect, 3, Stroke::new(4.0, theme::WELL), StrokeKind::Inside);
                    ui.painter().rect_stroke(rect, 3, Stroke::new(2.0, theme::BRIGHT), StrokeKind::Inside);
                }
                if response.on_hover_text(format!("{index}: {}", hex(color))).clicked() {
                    *chosen = index as u8;
                }
            }
        });
    });

    let old = draft.sheet.picture.palette[usize::from(*chosen)];
    let mut color = old;
    ui.horizontal(|ui| {
        let mut mixed = old;
        if ui
            .color_edit_button_srgba_unmultiplied(&mut mixed)
            .accessible_name("Change this colour")
            .on_hover_text("Change this colour")
            .changed()
        {
            color = mixed;
        }
        let typed = widgets::settled_field(ui, "Colour code", &hex(old), 76.0);
        if let Some(typed) =
            typed.and_then(|text| egui::Color32::from_hex(&format!("#{}", text.trim().trim_start_matches('#'))).ok())
        {
            color = typed.to_srgba_unmultiplied();
        }
    });
    if color != old {
        draft.change("Change a colour").picture.palette[usize::from(*chosen)] = color;
    }

    let cart = shared.game.cart();
    let names = Vec::from_iter(["Default"].into_iter().chain(cart.named_palettes.keys().map(String::as_str)));
    if let Some(index) = widgets::choice(ui, "Load a palette", "Load a palette", 134.0, &names) {
        let colors = match index.checked_sub(1).and_then(|index| cart.named_palettes.values().nth(index)) {
            Some(named) => cart.palettes[named.first.into()..].as_flattened()[..named.colors.into()].to_vec(),
            None => Picture::new([1, 1]).palette,
        };
        // Most palette files have no clear colour, and the sprite would lose its background.
        let picture = &mut draft.change("Load a palette").picture;
        let keeps_clear = picture.clear_index() == Some(0) && colors[0][3] > 0 && colors.len() < MAX_COLORS;
        picture.load_palette(&Vec::from_iter(keeps_clear.then_some([0; 4]).into_iter().chain(colors)));
    }
}

fn hex(color: Color) -> String {
    format!("#{:08X}", u32::from_be_bytes(color))[..if color[3] == 255 { 7 } else { 9 }].into()
}
