//! What the console itself shows. It is all ordinary sprites, so it goes through either renderer, and none of it is
//! in a state.

use everett_video::font::{Align, Style};
use everett_video::{Art, Frame, HEIGHT, LAYERS, NOTHING_MADE, Palettes, SpriteInfo, WIDTH, font};

use super::shown::Shown;
use crate::shared::statistics::Statistics;

const INK: u32 = 0x10_142B;
const WHITE: u32 = 0xF6_F7EE;
const MIST: u32 = 0xA9_BCDC;
const RED: u32 = 0xF0_605D;
const GOLD: u32 = 0xF5_B335;

const MARGIN: usize = 8;
const LINE: usize = font::LINE_HEIGHT as usize;
const COLUMNS: usize = (WIDTH - 2 * MARGIN) / font::ADVANCE as usize;
const HEADING_SCALE: usize = 2;
const HEADING_HEIGHT: usize = HEADING_SCALE * LINE + MARGIN / 2;
const RESULT_LINES: usize = 6;
const CAPTION_COLUMNS: usize = 39;

/// Draws on top of everything in a list of records.
pub(crate) struct Overlay<'a> {
    pub sprites: &'a mut Vec<SpriteInfo>,
}

impl Overlay<'_> {
    /// A whole screen of text under a heading.
    fn page(&mut self, heading: &str, color: u32, text: &str) {
        self.rect([0, 0, WIDTH, HEIGHT], INK, 1.0);
        self.text(heading, [MARGIN, MARGIN], color, HEADING_SCALE, Align::Left);
        let top = MARGIN + HEADING_HEIGHT;
        self.text(&wrap(text, (HEIGHT - top) / LINE).join("\n"), [MARGIN, top], WHITE, 1, Align::Left);
    }

    pub fn error(&mut self, report: &str) {
        self.page("Error", RED, report);
    }

    pub fn result(&mut self, result: Option<&str>) {
        let lines = wrap(result.unwrap_or_default(), RESULT_LINES);
        let top = self.banner("The end", lines.len() * LINE, "Press START to play again");
        self.text(&lines.join("\n"), [WIDTH / 2, top], WHITE, 1, Align::Centre);
    }

    /// A level's code, in the bottom right corner. A long one is cut: the menu shows it whole.
    pub fn caption(&mut self, code: &str) {
        let more = if code.chars().count() > CAPTION_COLUMNS { "..." } else { "" };
        let text: String = code.chars().take(CAPTION_COLUMNS).chain(more.chars()).collect();
        let width = text.len() * font::ADVANCE as usize + MARGIN / 2;
        self.rect([WIDTH.saturating_sub(width), HEIGHT - LINE - 1, width, LINE + 1], INK, 0.6);
        self.text(&text, [WIDTH - 1, HEIGHT - LINE + 1], MIST, 1, Align::Right);
    }

    pub fn statistics(&mut self, statistics: &Statistics) {
        let text = statistics.to_string();
        let (width, height) = font::measure(text.as_bytes());
        self.rect([0, 0, width as usize + MARGIN, height as usize + MARGIN], INK, 0.8);
        self.text(&text, [MARGIN / 2, MARGIN / 2], WHITE, 1, Align::Left);
    }

    /// A band across the screen, with room for a body between its heading and its prompt. Returns the body's top.
    fn banner(&mut self, heading: &str, body_height: usize, prompt: &str) -> usize {
        let height = MARGIN + HEADING_HEIGHT + body_height + MARGIN / 2 + LINE + MARGIN;
        let top = (HEIGHT - height) / 2;
        self.rect([0, top, WIDTH, height], INK, 0.9);
        self.text(heading, [WIDTH / 2, top + MARGIN], GOLD, HEADING_SCALE, Align::Centre);
        self.text(prompt, [WIDTH / 2, top + height - MARGIN - LINE], MIST, 1, Align::Centre);
        top + MARGIN + HEADING_HEIGHT
    }

    fn rect(&mut self, bounds: [usize; 4], color: u32, alpha: f64) {
        let [x, y, width, height] = bounds.map(|number| number as f64);
        self.sprites.push(SpriteInfo::rect(x, y, width, height, color).with_alpha(alpha).with_layer(LAYERS as u8 - 1));
    }

    fn text(&mut self, text: &str, [x, y]: [usize; 2], color: u32, scale: usize, align: Align) {
        let glyphs =
            Style { scale: scale as u16, align, ..Style::PLAIN }.text(text.as_bytes(), x as f64, y as f64, color);
        self.sprites.extend(glyphs.map(|glyph| glyph.with_layer(LAYERS as u8 - 1)));
    }
}

/// The text in lines that fit the screen, at most `most` of them.
fn wrap(text: &str, most: usize) -> Vec<String> {
    let text = text.replace('\t', "  ");
    let lines = text.lines().flat_map(|line| textwrap::wrap(line, COLUMNS));
    let mut lines: Vec<String> = lines.map(String::from).take(most + 1).collect();
    if lines.len() > most {
        lines.truncate(most - 1);
        lines.push("...".into());
    }
    lines
}

/// A screen for a front end that has no console to show.
pub struct MessageScreen {
    shown: Shown,
    art: Art,
}

impl MessageScreen {
    /// Says how to load a cart in RetroArch.
    pub fn no_cart() -> MessageScreen {
        let text = "No cart is loaded.\n\n\
            To play one, open the menu, choose Load Content, and pick a .cart file.\n\n\
            To make one, put a cart.toml and a main.lua in a folder, and run:\n\n\
            \tcart-tool build FOLDER";
        MessageScreen::new("Everett", GOLD, text)
    }

    /// The console's error screen, with any text.
    pub fn error(text: &str) -> MessageScreen {
        MessageScreen::new("Error", RED, text)
    }

    /// A question for the player.
    pub fn question(heading: &str, text: &str) -> MessageScreen {
        MessageScreen::new(heading, GOLD, text)
    }

    fn new(heading: &str, color: u32, text: &str) -> MessageScreen {
        let (mut sprites, art) = (Vec::new(), Art::new());
        Overlay { sprites: &mut sprites }.page(heading, color, text);
        MessageScreen { shown: Shown::new(sprites, Palettes::new()), art }
    }

    /// What to give a renderer.
    pub fn frame(&self) -> Frame<'_> {
        self.shown.frame(&self.art, NOTHING_MADE)
    }
}
