//! A console with a cart in it, as the page's scripts see it.

use everett_cart::Cart;
use everett_console::levels::{self, Series};
use everett_console::{Console, Input, Mouse, Status};
use everett_video::{Picture, SoftwareRenderer};
use wasm_bindgen::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

/// Without this, a panic reaches the page as "unreachable".
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_val(JsError::new(&panic.to_string()).into())));
}

#[wasm_bindgen]
pub struct Game {
    pub(crate) console: Console,
    /// Save RAM as it was last given or taken.
    save: Vec<u8>,
}

#[wasm_bindgen]
impl Game {
    /// Starts a `.cart` with the start of its save RAM, and in a level if one is named. Throws if there is no such level.
    #[wasm_bindgen(constructor)]
    pub fn new(cart: &[u8], save: &[u8], level: Option<String>) -> Result<Game, JsError> {
        let mut cart = Cart::from_bytes(cart)?;
        if let Some(level) = level {
            let mut series = Series::open(&cart).map_err(|error| match error {
                levels::Error::NoSeries => JsError::new("this game has no level codes"),
                error => error.into(),
            })?;
            cart.metadata.level = Some(series.find(&level, series.latest().number)?.to_string());
        }
        let mut console = Console::new(&cart)?;
        console.save_ram_mut().iter_mut().zip(save).for_each(|(byte, &saved)| *byte = saved);
        Ok(Game { save: console.save_ram().to_vec(), console })
    }

    /// Runs for a sixtieth of a second, and says whether a frame finished.
    pub fn tick(&mut self, pads: &[u16], x: i16, y: i16, buttons: u8) -> bool {
        let pads = std::array::from_fn(|pad| pads.get(pad).copied().unwrap_or(0));
        self.console.tick(Input { pads, mouse: Mouse { x, y, buttons } })
    }

    pub fn has_mouse(&self) -> bool {
        self.console.metadata().mouse
    }

    /// The last tick's sound, left and right in turn.
    pub fn samples(&self) -> Vec<i16> {
        self.console.samples().as_flattened().to_vec()
    }

    /// The strong and the weak motor of each pad.
    pub fn rumble(&self) -> Vec<u16> {
        bytemuck::cast_slice(&self.console.rumble()).to_vec()
    }

    pub fn printed(&self) -> String {
        String::from_utf8_lossy(self.console.printed()).into_owned()
    }

    /// The report of the error that has stopped the cart.
    pub fn error(&self) -> Option<String> {
        if let Status::Failed(report) = self.console.status() { Some(report.clone()) } else { None }
    }

    /// The code of the level that is being played.
    pub fn level(&self) -> Option<String> {
        self.console.level()
    }

    /// Save RAM up to its last byte that is not zero, if the game has changed it since the last call.
    pub fn take_save(&mut self) -> Option<Vec<u8>> {
        (self.save != self.console.save_ram()).then(|| {
            self.accept_save();
            self.save[..self.save.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)].to_vec()
        })
    }

    pub fn state_size(&self) -> usize {
        self.console.state_size()
    }

    pub fn save_state(&self) -> Result<Vec<u8>, JsError> {
        let mut state = vec![0; self.console.state_size()];
        self.console.save_state(&mut state)?;
        Ok(state)
    }

    /// Throws if it is refused.
    pub fn load_state(&mut self, state: &[u8]) -> Result<(), JsError> {
        self.console.load_state(state)?;
        self.accept_save();
        Ok(())
    }

    /// The video and the audio hash of the last frame, as a hashes file has them.
    pub fn hashes(&self) -> String {
        let mut picture = Picture::new();
        SoftwareRenderer::new().render(&self.console.frame(), &mut picture);
        format!("{:016x} {:016x}", picture.hash(), xxh3_64(bytemuck::cast_slice(self.console.frame_samples())))
    }

    /// Counts save RAM as unchanged. So a state that is only looked at does not replace the player's save.
    fn accept_save(&mut self) {
        self.save.copy_from_slice(self.console.save_ram());
    }
}
