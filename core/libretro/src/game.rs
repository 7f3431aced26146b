//! A console with a cart in it, joined to the frontend's input, memory, log and messages.

use everett_cart::Cart;
use everett_console::{Console, Input, Mouse, Status};

use crate::cheats::Cheats;
use crate::controls::{Ports, read_mouse};
use crate::ffi::{Frontend, Level, shared_ram};
use crate::options;

pub struct Game {
    pub console: Console,
    pub cheats: Cheats,
}

impl Game {
    /// Nothing of the cart runs yet: the frontend fills save RAM between this and the first tick.
    pub fn load(frontend: &Frontend, file: &[u8]) -> Result<Game, everett_cart::Error> {
        let mut console = Console::new(&Cart::from_bytes(file)?)?;
        options::choose_overlay(frontend, &mut console);
        shared_ram::open(&mut console);
        frontend.declare_memory();
        frontend.declare_buttons(console.metadata().mouse);
        Ok(Game { console, cheats: Cheats::default() })
    }

    pub fn tick(&mut self, frontend: &Frontend, ports: Ports) {
        if frontend.options_have_changed() {
            options::choose_overlay(frontend, &mut self.console);
        }
        // Input comes before the copy of shared RAM, because RetroArch writes there from inside its input callbacks.
        let pads = ports.read_pads(frontend);
        let has_mouse = self.console.metadata().mouse;
        let mouse = if has_mouse { read_mouse(frontend, self.console.mouse()) } else { Mouse::default() };
        let had_failed = matches!(self.console.status(), Status::Failed(_));
        shared_ram::synchronized(&mut self.console, |console| {
            self.cheats.apply(console.work_ram_mut());
            console.tick(Input { pads, mouse });
        });

        frontend.log(Level::Info, &String::from_utf8_lossy(self.console.printed()));
        if !had_failed && let Status::Failed(report) = self.console.status() {
            frontend.log(Level::Error, report);
        }
    }

    pub fn reset(&mut self) {
        shared_ram::synchronized(&mut self.console, Console::reset);
    }

    pub fn save_state(&mut self, frontend: &Frontend, out: &mut [u8]) -> bool {
        shared_ram::copy_in(&mut self.console);
        self.console.save_state(out).inspect_err(|error| frontend.log(Level::Error, &error.to_string())).is_ok()
    }

    pub fn load_state(&mut self, frontend: &Frontend, state: &[u8]) -> bool {
        let loaded = shared_ram::synchronized(&mut self.console, |console| console.load_state(state));
        match &loaded {
            Ok(()) => {
                frontend.log(Level::Debug, &format!("loaded the state of frame {}", self.console.frame_count()));
            }
            Err(error) => frontend.tell_player(Level::Error, &error.to_string()),
        }
        loaded.is_ok()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        shared_ram::close();
    }
}
