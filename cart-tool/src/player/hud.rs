//! What the player draws over the game. It is ordinary sprites, so it goes through either renderer.

use everett_console::MessageScreen;
use everett_video::atlas::Viewer;
use everett_video::{Frame, HEIGHT, NOTHING_MADE, PLAIN_LAYERS, Picture, SoftwareRenderer, SpriteInfo, WIDTH, font};

use super::deck::{Deck, Panel};
use super::inspector;
use super::timeline::Progress;

const INK: u32 = 0x10_142B;
pub const WHITE: u32 = 0xF6_F7EE;
pub const MIST: u32 = 0xA9_BCDC;
pub const GOLD: u32 = 0xF5_B335;

const MARGIN: usize = 2;
const ADVANCE: usize = font::ADVANCE as usize;
const LINE: usize = font::LINE_HEIGHT as usize;
pub const COLUMNS: usize = (WIDTH - 2 * MARGIN) / ADVANCE;
pub const ROWS: usize = HEIGHT / LINE;

const PLAYER_KEYS: &[[&str; 2]] = &[
    ["P", "pause"],
    [".", "step a frame"],
    ["hold R", "rewind"],
    ["hold F", "fast-forward"],
    ["F5", "restart"],
    ["F2, F4", "save, load the state"],
    ["F7", "keep this play as a test"],
    ["F8", "screenshot"],
    ["F9", "the last 8 seconds as a GIF"],
    ["Tab", "inspector, atlas"],
    ["F11", "fullscreen"],
    ["F1", "this help"],
    ["Esc", "close a panel"],
    ["Ctrl+Q", "quit"],
];
const PAD_KEYS: &[[&str; 3]] = &[
    ["move", "arrows", "I J K L"],
    ["A", "X", "M"],
    ["B", "Z", "N"],
    ["X", "S", "H"],
    ["Y", "A", "G"],
    ["L, R", "Q, W", "U, O"],
    ["Start", "Enter", "0"],
    ["Select", "right Shift", "9"],
];

/// Records, laid out on a grid of the built-in font's cells.
#[derive(Default)]
pub struct Page(Vec<SpriteInfo>);

impl Page {
    pub fn text(&mut self, column: usize, row: usize, color: u32, text: &str) {
        let (x, y) = (MARGIN + column * ADVANCE, MARGIN + row * LINE);
        self.0.extend(font::text(text.as_bytes(), x as f64, y as f64, color));
    }

    /// Darkens all of the screen.
    pub fn shade(&mut self) {
        self.rect(0, WIDTH, HEIGHT, INK, 0.85);
    }

    /// Text on a band of its own, as long as it needs.
    fn label(&mut self, row: usize, color: u32, text: &str) {
        // The end of a message is its file's name, or its cause.
        let excess = text.chars().count().saturating_sub(COLUMNS);
        let text =
            if excess > 0 { "...".chars().chain(text.chars().skip(excess + 3)).collect() } else { text.to_owned() };
        self.rect(row * LINE, font::measure(text.as_bytes()).0 as usize + 2 * MARGIN, LINE + MARGIN, INK, 0.9);
        self.text(0, row, color, &text);
    }

    fn rect(&mut self, top: usize, width: usize, height: usize, color: u32, alpha: f64) {
        self.0.push(SpriteInfo::rect(0.0, top as f64, width as f64, height as f64, color).with_alpha(alpha));
    }

    fn help(&mut self) {
        self.shade();
        for (column, heading) in [(2, "Player"), (51, "Pad 1"), (64, "Pad 2")] {
            self.text(column, 2, GOLD, heading);
        }
        for (row, [key, action]) in (4..).zip(PLAYER_KEYS) {
            self.text(2, row, WHITE, key);
            self.text(10, row, MIST, action);
        }
        for (row, [button, first, second]) in (4..).zip(PAD_KEYS) {
            self.text(43, row, MIST, button);
            self.text(51, row, WHITE, first);
            self.text(64, row, WHITE, second);
        }
        self.text(2, 20, MIST, "Save any of the game's files, and it reloads and keeps your place.");
    }

    /// The lines at the foot of the screen, from the bottom up.
    fn status(&mut self, deck: &Deck) {
        let state = if let Some(Progress { done, total }) = deck.progress() {
            self.rect(0, (WIDTH as u64 * done / total) as usize, 2 * MARGIN, GOLD, 1.0);
            Some(format!("Replaying: frame {done} of {total}. F5 restarts instead"))
        } else if deck.error().is_some() {
            Some(format!("Save a file to go on from frame {}", deck.place()))
        } else {
            deck.is_paused().then(|| format!("Paused at frame {}", deck.console().frame_count()))
        };
        let save = deck.withholds_save().then_some("The replay saved differently, so your save is left alone until F5");
        let lines = [(GOLD, state.as_deref()), (GOLD, save), (WHITE, deck.message())];
        for (row, (color, text)) in (0..ROWS).rev().zip(lines.iter().filter_map(|&(color, text)| Some((color, text?))))
        {
            self.label(row, color, text);
        }
    }
}

#[derive(Default)]
pub struct Hud {
    page: Page,
    /// The game's picture. Flattening it keeps its cameras from acting on the page.
    picture: Picture,
    renderer: SoftwareRenderer,
    /// While the atlas is shown, with the frame count at which it last looked.
    atlas: Option<(Viewer, Option<u64>)>,
}

impl Hud {
    /// All that the window shows.
    pub fn compose<'a>(&'a mut self, deck: &'a Deck) -> Frame<'a> {
        let console = deck.console();
        self.atlas.take_if(|_| deck.panel != Panel::Atlas);
        self.page.0.clear();
        self.page.0.push(SpriteInfo::backdrop());
        match deck.panel {
            Panel::Help => self.page.help(),
            Panel::Processes if deck.error().is_none() => inspector::draw(&mut self.page, console, deck.first_row),
            Panel::Processes | Panel::Atlas | Panel::None => {}
        }
        self.page.status(deck);
        if self.page.0.len() == 1 && deck.panel == Panel::None {
            return console.frame();
        }

        match deck.error() {
            Some(error) => self.renderer.render(&MessageScreen::error(error).frame(), &mut self.picture),
            None => self.renderer.render(&console.frame(), &mut self.picture),
        }
        if deck.panel == Panel::Atlas && deck.error().is_none() {
            let (viewer, seen) = self.atlas.get_or_insert_default();
            if seen.replace(console.frame_count()) != Some(console.frame_count()) {
                viewer.observe(&console.cart_frame());
            }
            viewer.overlay(&mut self.picture);
        }
        Frame {
            sprites: &self.page.0,
            backdrop: Some(&self.picture),
            layers: &PLAIN_LAYERS,
            made: NOTHING_MADE,
            ..console.frame()
        }
    }
}
