//! Line icons on a 16x16 grid, which are sharp at any scale.
//!
//! An icon is strokes with `;` between them: `l` is a line through points, `p` a polygon, `f` a filled convex one,
//! `o` a circle, `d` a disc, and `a` an arc between two angles in degrees.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

#[derive(Clone, Copy)]
pub struct Icon(&'static str);

macro_rules! icons {
    ($($name:ident $strokes:literal)*) => { $(pub const $name: Icon = Icon($strokes);)* };
}

icons! {
    PENCIL "p 2 14 3 10 11 2 14 5 6 13; l 9 4 12 7"
    ERASER "p 2 10 9 3 14 8 8 14 6 14; l 5.5 6.5 10.5 11.5; l 8 14 14 14"
    FILL "p 2 8 7 3 12 8 7 13; f 2 8 12 8 7 13; l 7 3 5 1; d 13.5 12.5 1.6"
    LINE "l 3 13 13 3"
    RECTANGLE "p 2 3 14 3 14 13 2 13"
    FILLED "f 2 3 14 3 14 13 2 13"
    ELLIPSE "o 8 8 6"
    PICKER "l 9 5 3 11 2 14 5 13 11 7; l 8 3 13 8; f 9 4 12 1 15 4 12 7"
    SELECT "l 2 5 2 2 5 2; l 11 2 14 2 14 5; l 14 11 14 14 11 14; l 5 14 2 14 2 11; l 7 2 9 2; l 7 14 9 14; l 2 7 2 9; l 14 7 14 9"
    MOVE "l 8 1 8 15; l 1 8 15 8; l 6 3 8 1 10 3; l 6 13 8 15 10 13; l 3 6 1 8 3 10; l 13 6 15 8 13 10"
    INVADER "f 4 2 6 2 6 5 4 5; f 10 2 12 2 12 5 10 5; f 2 5 14 5 14 7 2 7; f 2 7 4 7 4 14 2 14; f 12 7 14 7 14 14 12 14; f 7 7 9 7 9 9 7 9; f 4 9 12 9 12 11 4 11"
    FLIP_X "p 6 3 6 13 1 13; f 10 3 15 13 10 13"
    FLIP_Y "p 3 6 13 6 13 1; f 3 10 13 10 13 15"
    MIRROR_X "l 8 1 8 15; l 5 5 2 8 5 11; l 11 5 14 8 11 11"
    MIRROR_Y "l 1 8 15 8; l 5 5 8 2 11 5; l 5 11 8 14 11 11"
    GRID "l 6 2 6 14; l 10 2 10 14; l 2 6 14 6; l 2 10 14 10"
    SHEET "p 2 2 7 2 7 7 2 7; p 9 2 14 2 14 7 9 7; p 2 9 7 9 7 14 2 14; p 9 9 14 9 14 14 9 14"
    ONION "o 10 8 4.5; a 6 8 4.5 65 295"
    FIT "l 2 6 2 2 6 2; l 10 2 14 2 14 6; l 14 10 14 14 10 14; l 6 14 2 14 2 10"
    WIDE "l 1 3 1 13; l 15 3 15 13; l 4 8 12 8; l 6 5.5 3.5 8 6 10.5; l 10 5.5 12.5 8 10 10.5"
    ROTATE "a 8 8 5.5 20 330; l 13.5 2 13 5.5 9.5 5.5"
    PLUS "l 8 3 8 13; l 3 8 13 8"
    CLOSE "l 4 4 12 12; l 12 4 4 12"
    COPY "p 6 6 14 6 14 14 6 14; l 10 4 10 2 2 2 2 10 4 10"
    TRASH "l 2 4 14 4; l 4 4 5 14 11 14 12 4; l 6 4 6 2 10 2 10 4"
    UNDO "l 5 2 2 5 5 8; l 2 5 9.5 5; a 9.5 9.5 4.5 -90 90; l 9.5 14 6 14"
    REDO "l 11 2 14 5 11 8; l 14 5 6.5 5; a 6.5 9.5 4.5 90 270; l 6.5 14 10 14"
    PLAY "f 4 2 14 8 4 14"
    PAUSE "f 3 2 7 2 7 14 3 14; f 9 2 13 2 13 14 9 14"
    STOP "f 3 3 13 3 13 13 3 13"
    NEXT "f 3 3 10 8 3 13; l 12 3 12 13"
    PREVIOUS "f 13 3 13 13 6 8; l 4 3 4 13"
    RESTART "a 8 8 5.5 -150 160; l 2.5 2 3 5.5 6.5 5.5"
    LEFT "l 10 3 5 8 10 13"
    RIGHT "l 6 3 11 8 6 13"
    UP "l 3 10 8 5 13 10"
    DOWN "l 3 6 8 11 13 6"
    CODE "l 5 4 1 8 5 12; l 11 4 15 8 11 12; l 9 3 7 13"
    PICTURE "p 2 2 14 2 14 14 2 14; l 2 12 6 8 11 14; d 10.5 5.5 1.5"
    MAP "p 1 4 6 2 10 4 15 2 15 12 10 14 6 12 1 14; l 6 2 6 12; l 10 4 10 14"
    WAVE "l 2 7 2 9; l 5 4 5 12; l 8 1 8 15; l 11 5 11 11; l 14 7 14 9"
    MUSIC "l 6 12 6 3 13 2 13 11; d 4.3 12.3 2.3; d 11.3 11.3 2.3"
    FILE "p 3 1 9 1 13 5 13 15 3 15; l 9 1 9 5 13 5"
    FOLDER "p 1 3 6 3 8 5 15 5 15 13 1 13"
    SETTINGS "l 2 4 14 4; l 2 8 14 8; l 2 12 14 12; d 10 4 2; d 5 8 2; d 11 12 2"
    EYE "a 8 12 8 210 330; a 8 4 8 30 150; d 8 8 2"
    HIDDEN "a 8 3 8 30 150; l 4 10 3 12; l 8 11 8 13; l 12 10 13 12"
    SEARCH "o 7 7 4.5; l 10.5 10.5 14 14"
    DICE "p 2 2 14 2 14 14 2 14; d 5 5 1.2; d 8 8 1.2; d 11 11 1.2; d 11 5 1.2; d 5 11 1.2"
    TAG "p 2 2 8 2 14 8 8 14 2 8; d 5.5 5.5 1.2"
    POINTER "p 3 2 13 8 8 9 6 14"
    PIN "a 8 6 4.5 145 395; l 4.3 8.6 8 14.5 11.7 8.6; d 8 6 1.5"
    SOLID "p 2 3 14 3 14 13 2 13; l 2 8 14 8; l 6 3 6 8; l 10 8 10 13"
    IMPORT "l 8 2 8 10; l 5 7 8 10 11 7; l 2 10 2 14 14 14 14 10"
    EXPORT "l 8 2 8 10; l 5 5 8 2 11 5; l 2 10 2 14 14 14 14 10"
    HELP "o 8 8 6.5; a 8 6.3 2 180 450; l 8 8.3 8 9.5; d 8 11.7 0.9"
    CHECK "l 3 8 7 12 13 4"
    WARNING "p 8 2 15 14 1 14; l 8 6 8 10; d 8 12 0.9"
    LOOP "l 2 8 2 4 13 4; l 11 2 13 4 11 6; l 14 8 14 12 3 12; l 5 10 3 12 5 14"
    STEP_OVER "a 8 9 6 180 350; l 10.5 7 14 8 15 4.5; d 8 12 1.8"
    STEP_IN "l 8 1 8 9; l 5 6 8 9 11 6; d 8 13 1.8"
    STEP_OUT "l 8 1 8 9; l 5 4 8 1 11 4; d 8 13 1.8"
    STEP_BACK "a 8 9 6 190 360; l 5.5 7 2 8 1 4.5; d 8 12 1.8"
    REVERSE "f 12 2 12 14 2 8"
}

impl Icon {
    /// Draws it about a centre, `side` points across.
    pub fn paint(self, painter: &Painter, center: Pos2, side: f32, color: Color32) {
        let (scale, center) = (side / 16.0, center.round());
        let stroke = Stroke::new(1.4 * scale.sqrt(), color);
        for part in self.0.split(';') {
            let (kind, numbers) = part.trim().split_at(1);
            let numbers =
                Vec::from_iter(numbers.split_whitespace().map(|it| it.parse::<f32>().expect("an icon is numbers")));
            let points =
                Vec::from_iter(numbers.as_chunks().0.iter().map(|&[x, y]| center + vec2(x - 8.0, y - 8.0) * scale));
            painter.add(match kind {
                "l" => Shape::line(points, stroke),
                "p" => Shape::closed_line(points, stroke),
                "f" => Shape::convex_polygon(points, color, Stroke::NONE),
                "o" => Shape::circle_stroke(points[0], numbers[2] * scale, stroke),
                "d" => Shape::circle_filled(points[0], numbers[2] * scale, color),
                _ => {
                    let angle = |step: u8| egui::lerp(numbers[3]..=numbers[4], f32::from(step) / 16.0).to_radians();
                    Shape::line(
                        (0..=16).map(|step| points[0] + Vec2::angled(angle(step)) * numbers[2] * scale).collect(),
                        stroke,
                    )
                }
            });
        }
    }
}
