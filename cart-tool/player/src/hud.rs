//! What the player draws over the game. It is ordinary sprites, so it goes through either renderer.

use everett_console::MessageScreen;
use everett_session::Progress;
use everett_video::atlas::Viewer;
use everett_video::{Frame, HEIGHT, NOTHING_MADE, PLAIN_LAYERS, Picture, SoftwareRenderer, SpriteInfo, WIDTH, font};

use crate::debugging::overlay;
use crate::{Panel, Player, inspector, keys};

pub const INK: u32 = 0x10_142B;
pub const WHITE: u32 = 0xF6_F7EE;
pub const MIST: u32 = 0xA9_BCDC;
const RED: u32 = 0xF0_605D;
pub const GOLD: u32 = 0xF5_B335;

const MARGIN: usize = 2;
const ADVANCE: usize = font::ADVANCE as usize;
const LINE: usize = font::LINE_HEIGHT as usize;
pub const COLUMNS: usize = (WIDTH - 2 * MARGIN) / ADVANCE;
pub const ROWS: usize = HEIGHT / LINE;

/// The column and the row under a pixel of the screen.
pub fn cell_at(x: i16, y: i16) -> Option<(usize, usize)> {
    let along = |pixel: i16, pitch| Some(usize::try_from(pixel).ok()?.checked_sub(MARGIN)? / pitch);
    along(x, ADVANCE).zip(along(y, LINE))
}

/// Records, laid out on a grid of the built-in font's cells.
#[derive(Default)]
pub struct Page(Vec<SpriteInfo>);

impl Page {
    pub fn text(&mut self, column: usize, row: usize, color: u32, text: &str) {
        let (x, y) = (MARGIN + column * ADVANCE, MARGIN + row * LINE);
        self.0.extend(font::text(text.as_bytes(), x as f64, y as f64, color));
    }

    /// The picture of a pad's button.
    pub fn picture(&mut self, column: usize, row: usize, color: u32, button: &str) {
        let (x, y, markup) = (MARGIN + column * ADVANCE, MARGIN + row * LINE, format!("{{{button}}}"));
        self.0.extend(font::Style { markup: true, ..font::Style::PLAIN }.text(
            markup.as_bytes(),
            x as f64,
            y as f64,
            color,
        ));
    }

    /// Darkens all of the screen.
    pub fn shade(&mut self) {
        self.rect(0, WIDTH, HEIGHT, INK, 0.85);
    }

    /// Text on a band of its own, as long as it needs.
    pub fn label(&mut self, row: usize, color: u32, text: &str) {
        // The end of a message is its file's name, or its cause.
        let excess = text.chars().count().saturating_sub(COLUMNS);
        let text =
            if excess > 0 { "...".chars().chain(text.chars().skip(excess + 3)).collect() } else { text.to_owned() };
        self.rect(row * LINE, font::measure(text.as_bytes()).0 as usize + 2 * MARGIN, LINE + MARGIN, INK, 0.9);
        self.text(0, row, color, &text);
    }

    fn rect(&mut self, top: usize, width: usize, height: usize, color: u32, alpha: f64) {
        self.fill([0, top, width, height], color, alpha);
    }

    /// A rectangle by its left, top, width and height.
    pub fn fill(&mut self, bounds: [usize; 4], color: u32, alpha: f64) {
        let [x, y, width, height] = bounds.map(|number| number as f64);
        self.0.push(SpriteInfo::rect(x, y, width, height, color).with_alpha(alpha));
    }

    pub fn highlight(&mut self, row: usize) {
        self.rect(MARGIN + row * LINE - 1, WIDTH, LINE, MIST, 0.25);
    }

    /// The row at a height on the screen.
    pub fn row_at(y: usize) -> usize {
        (y + 1).saturating_sub(MARGIN) / LINE
    }

    /// The lines at the foot of the screen, from the bottom up.
    fn status(&mut self, player: &Player) {
        let rows = ROWS - overlay::draw(self, player);
        let state = if let Some(Progress { done, total }) = player.progress() {
            self.rect(0, (WIDTH as u64 * done / total) as usize, 2 * MARGIN, GOLD, 1.0);
            player.session.status().map(|status| status + ". F5 restarts instead")
        } else if player.error().is_some() && player.is_exported() {
            Some("F6 opens the menu, where you can restart".into())
        } else if player.session.is_waiting() && player.panel == Panel::None {
            Some(if player.session.is_away { "Paused until you come back" } else { "Press a button to go on" }.into())
        } else if let Some(status) = overlay::status(player) {
            Some(status).filter(|status| !status.is_empty())
        } else if player.error().is_some() {
            let more = match player.can_debug() && player.panel == Panel::None {
                true if player.controls.is_for_game("Tab") => ". Ctrl+Tab opens the variables",
                true => ". Tab opens the variables",
                false => "",
            };
            Some(format!("Save a file to go on from frame {}{more}", player.session.place()))
        } else {
            player.session.status()
        };
        let save = player.save_failure().map(|_| "Your save is not written, and is being tried again every second");
        let lines = [(GOLD, state.as_deref()), (RED, player.save_failure()), (RED, save), (WHITE, player.message())];
        for (row, (color, text)) in (0..rows).rev().zip(lines.iter().filter_map(|&(color, text)| Some((color, text?))))
        {
            self.label(row, color, text);
        }
    }
}

/// Puts together what the window shows.
#[derive(Default)]
pub struct Hud {
    page: Page,
    /// The game's picture. Flattening it keeps its cameras from acting on the page.
    picture: Picture,
    renderer: SoftwareRenderer,
    prompt: Option<MessageScreen>,
    /// While the atlas is shown, with the frame count at which it last looked.
    atlas: Option<(Viewer, Option<u64>)>,
}

impl Hud {
    /// All that the window shows.
    pub fn compose<'a>(&'a mut self, player: &'a Player) -> Frame<'a> {
        if let Some(prompt) = player.session.prompt() {
            return self.prompt.insert(prompt.screen()).frame();
        }
        let console = player.session.console();
        self.atlas.take_if(|_| player.panel != Panel::Atlas);
        self.page.0.clear();
        self.page.0.push(SpriteInfo::backdrop());
        match player.panel {
            Panel::Help => keys::draw_help(&mut self.page, player),
            Panel::Menu => player.menu.draw(&mut self.page, &console.metadata().title, player.settings()),
            Panel::Processes if player.error().is_none() => inspector::draw(&mut self.page, console, player.first_row),
            Panel::Processes | Panel::Variables | Panel::Atlas | Panel::None => {}
        }
        self.page.status(player);
        if self.page.0.len() == 1 && player.panel == Panel::None {
            return console.frame();
        }

        match (player.shown_error().filter(|_| player.panel != Panel::Variables), &player.debugging.shown) {
            (Some(error), _) => {
                let screen = MessageScreen::error(&overlay::with_variables(error, player));
                self.renderer.render(&screen.frame(), &mut self.picture);
            }
            (None, Some(shown)) => self.picture.clone_from(&shown.picture),
            (None, None) => self.renderer.render(&console.frame(), &mut self.picture),
        }
        if player.panel == Panel::Atlas && player.error().is_none() {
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
