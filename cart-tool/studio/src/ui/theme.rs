//! The studio's colours and measures.

use egui::{Color32, Context, CornerRadius, FontId, Margin, Stroke, TextStyle, vec2};

const fn rgb(color: u32) -> Color32 {
    Color32::from_rgb((color >> 16) as u8, (color >> 8) as u8, color as u8)
}

/// Backgrounds, from the deepest up.
pub const WELL: Color32 = rgb(0x0F111E);
pub const PAGE: Color32 = rgb(0x161929);
pub const PANEL: Color32 = rgb(0x1D2136);
pub const RAISED: Color32 = rgb(0x2A2F4B);
pub const HOVERED: Color32 = rgb(0x394066);
pub const LINE: Color32 = rgb(0x2E3452);

pub const BRIGHT: Color32 = rgb(0xFFFFFF);
pub const TEXT: Color32 = rgb(0xDDE0F2);
pub const FAINT: Color32 = rgb(0x9299BF);

pub const ACCENT: Color32 = rgb(0xFFD04A);
pub const SELECTED: Color32 = rgb(0x3F4A8C);
pub const RED: Color32 = rgb(0xFF7080);
pub const ORANGE: Color32 = rgb(0xFFA866);
pub const GREEN: Color32 = rgb(0x8FDC82);
pub const BLUE: Color32 = rgb(0x6FCBFF);
pub const VIOLET: Color32 = rgb(0xC79BFF);

/// For things that only need to be told apart, such as channels and tags.
pub const SERIES: [Color32; 6] = [ACCENT, BLUE, RED, GREEN, VIOLET, ORANGE];

pub const RADIUS: u8 = 5;

/// The studio's mark is this invader.
pub const MASCOT: [u8; 5] = [0b01010, 0b11111, 0b10101, 0b11111, 0b10001];

pub fn code_font() -> FontId {
    FontId::monospace(13.5)
}

pub fn small_font() -> FontId {
    FontId::proportional(12.0)
}

pub fn panel(margin: i8) -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(margin)
}

pub fn card() -> egui::Frame {
    panel(14).corner_radius(8).stroke(Stroke::new(1.0, LINE))
}

#[cfg(not(target_family = "wasm"))]
pub fn window_icon() -> egui::IconData {
    let is_set = |x: usize, y: usize| (1..6).contains(&x) && (1..6).contains(&y) && MASCOT[y - 1] >> (x - 1) & 1 == 1;
    let pixel = |index: usize| if is_set(index % 56 / 8, index / 56 / 8) { ACCENT } else { PANEL }.to_array();
    egui::IconData { rgba: (0..56 * 56).flat_map(pixel).collect(), width: 56, height: 56 }
}

pub fn apply(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    // A drag on a canvas takes the keys from the code or the game, as a click does.
    context.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    context.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, small_font()),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Heading, FontId::proportional(20.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;

        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 6.0), vec2(9.0, 4.0));
        (spacing.interact_size, spacing.window_margin) = (vec2(40.0, 24.0), Margin::same(16));
        (spacing.slider_rail_height, spacing.tooltip_width, spacing.combo_height) = (5.0, 420.0, 400.0);

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
            (PANEL, PANEL, WELL, PAGE);
        (visuals.window_stroke, visuals.weak_text_color) = (Stroke::new(1.0, HOVERED), Some(FAINT));
        (visuals.selection.bg_fill, visuals.selection.stroke) = (SELECTED, Stroke::new(1.0, BRIGHT));
        (visuals.hyperlink_color, visuals.error_fg_color, visuals.warn_fg_color) = (BLUE, RED, ORANGE);
        (visuals.slider_trailing_fill, visuals.text_cursor.stroke) = (true, Stroke::new(2.0, ACCENT));
        // A blinking cursor would keep an untouched window drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, RAISED, TEXT),
            (&mut widgets.hovered, HOVERED, BRIGHT),
            (&mut widgets.active, SELECTED, BRIGHT),
            (&mut widgets.open, HOVERED, BRIGHT),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke) = (fill, fill, Stroke::new(1.5, text));
            (widget.bg_stroke, widget.corner_radius, widget.expansion) =
                (Stroke::NONE, CornerRadius::same(RADIUS), 0.0);
        }
        // This is the fill of an empty checkbox and of a slider's rail, which must stand out from a panel.
        widgets.inactive.bg_fill = HOVERED;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    });
}
