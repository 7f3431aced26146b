//! Draws the cartridge: a shell with a cut corner, a label, and the pins of its connector.

use everett_cart::Color;
use everett_console::invader::{self, Cell};
use everett_video::font::{Align, LINE_HEIGHT, Style};
use everett_video::{self as screen, Picture};

use super::title;
use crate::renderer::picture_of;

pub const WIDTH: usize = 512;
pub const HEIGHT: usize = 468;

const SHELL_HEIGHT: usize = 444;
const CORNER_RADIUS: usize = 14;
const CUT_CORNER: usize = 34;
const BEVEL: usize = 3;

/// The left of the label's title, art and footer, which are as wide as the screen.
const LEFT: usize = (WIDTH - screen::WIDTH) / 2;
const LABEL_MARGIN: usize = 6;
const TITLE_TOP: usize = 56;
const TITLE_HEIGHT: usize = 56;
const ART_TOP: usize = TITLE_TOP + TITLE_HEIGHT;
const FOOTER_TOP: usize = ART_TOP + screen::HEIGHT;
const FOOTER_HEIGHT: usize = 34;

const SHELL: u32 = 0x3C_425A;
const LIGHT: u32 = 0x5C_6484;
const SHADE: u32 = 0x23_2738;
const PAPER: u32 = 0xF2_ECDC;
const INK: u32 = 0x1B_1E2E;
const BOARD: u32 = 0x1E_5A40;
const GOLD: u32 = 0xF5_B335;
const STRIPES: [u32; 4] = [0xE0_4848, GOLD, 0x48_B070, 0x40_90E0];

/// The invader on every cartridge.
const MASCOT: u32 = 11173;

/// Its pixels, top row first. It is clear outside the cartridge.
pub fn draw(title: &str, art: &Picture) -> Vec<Color> {
    let mut canvas = Bitmap(vec![[0; 4]; WIDTH * HEIGHT]);
    connector(&mut canvas);
    shell(&mut canvas);
    label(&mut canvas, title, art);
    canvas.0
}

fn connector(canvas: &mut Bitmap) {
    let height = HEIGHT - SHELL_HEIGHT;
    canvas.fill([64, SHELL_HEIGHT, WIDTH - 128, height], BOARD);
    for left in (75..WIDTH - 75).step_by(16) {
        canvas.fill([left, SHELL_HEIGHT, 10, height - 3], GOLD);
    }
    canvas.fill([64, SHELL_HEIGHT, WIDTH - 128, BEVEL], INK);
}

fn shell(canvas: &mut Bitmap) {
    canvas.paint([0, 0, WIDTH, SHELL_HEIGHT], |x, y| {
        let is_lit = x < BEVEL || y < BEVEL || !is_in_shell(x - BEVEL, y - BEVEL) || !is_in_shell(x, y - BEVEL);
        let is_shaded = !is_in_shell(x + BEVEL, y + BEVEL);
        is_in_shell(x, y).then_some(if is_lit {
            LIGHT
        } else if is_shaded {
            SHADE
        } else {
            SHELL
        })
    });
    for top in [16, 24, 32] {
        canvas.fill([LEFT + 64, top, screen::WIDTH - 128, 3], SHADE);
        canvas.fill([LEFT + 64, top + 3, screen::WIDTH - 128, 1], LIGHT);
    }
    // The arrow that says which way it goes in.
    canvas.paint([WIDTH / 2 - 16, 416, 32, 16], |x, y| (y..32 - y).contains(&x).then_some(SHADE));
}

fn is_in_shell(x: usize, y: usize) -> bool {
    let into_corner = |at: usize, size: usize| CORNER_RADIUS.saturating_sub(at.min(size - 1 - at));
    x < WIDTH
        && y < SHELL_HEIGHT
        && WIDTH - x + y > CUT_CORNER
        && into_corner(x, WIDTH).pow(2) + into_corner(y, SHELL_HEIGHT).pow(2) <= CORNER_RADIUS.pow(2)
}

fn label(canvas: &mut Bitmap, title: &str, art: &Picture) {
    let (left, top) = (LEFT - LABEL_MARGIN, TITLE_TOP - LABEL_MARGIN / 2);
    let (width, height) = (screen::WIDTH + 2 * LABEL_MARGIN, FOOTER_TOP + FOOTER_HEIGHT - top);
    canvas.fill([left - BEVEL, top - BEVEL, width + 2 * BEVEL, height + 2 * BEVEL], LIGHT);
    canvas.fill([left - BEVEL, top - BEVEL, width + BEVEL, height + BEVEL], SHADE);
    canvas.fill([left, top, width, height], PAPER);

    let (text, scale) = title::fit(title, screen::WIDTH, TITLE_HEIGHT);
    let text_height = text.lines().count() * scale * LINE_HEIGHT as usize;
    canvas.write(&text, scale, Align::Centre, TITLE_TOP + (TITLE_HEIGHT - text_height) / 2 + scale / 2);
    canvas.paint([LEFT, ART_TOP, screen::WIDTH, screen::HEIGHT], |x, y| Some(art.pixel(x, y)));

    let mascot = invader::cells(MASCOT, false).expect("it is an invader's number");
    let side = 4 * invader::SIDE;
    canvas.paint([LEFT, FOOTER_TOP + 7, side, side], |x, y| (mascot[y / 4][x / 4] != Cell::Clear).then_some(INK));
    for (top, color) in (FOOTER_TOP + 9..).step_by(4).zip(STRIPES) {
        canvas.fill([LEFT + 30, top, screen::WIDTH - 124, 4], color);
    }
    canvas.write("EVERETT", 2, Align::Right, FOOTER_TOP + 10);
}

struct Bitmap(Vec<Color>);

impl Bitmap {
    /// Sets each pixel of a rectangle for which `color`, given its place in the rectangle, has a `0xRRGGBB`.
    fn paint(&mut self, [left, top, width, height]: [usize; 4], color: impl Fn(usize, usize) -> Option<u32>) {
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if let Some(color) = color(x, y) {
                self.0[(top + y) * WIDTH + left + x] = (color << 8 | 0xFF).to_be_bytes();
            }
        }
    }

    fn fill(&mut self, rectangle: [usize; 4], color: u32) {
        self.paint(rectangle, |_, _| Some(color));
    }

    /// Writes across the label. The console draws the text on a screen, whose ink is then copied.
    fn write(&mut self, text: &str, scale: usize, align: Align, top: usize) {
        let x = match align {
            Align::Left => 0,
            Align::Centre => screen::WIDTH / 2,
            Align::Right => screen::WIDTH,
        };
        let style = Style { align, scale: scale as u16, ..Style::PLAIN };
        let sprites: Vec<_> = style.text(text.as_bytes(), x as f64, 0.0, INK).collect();
        let written = picture_of(&sprites, PAPER);
        let height = style.measure(text.as_bytes()).1 as usize;
        self.paint([LEFT, top, screen::WIDTH, height], |x, y| Some(written.pixel(x, y)).filter(|&ink| ink == INK));
    }
}
