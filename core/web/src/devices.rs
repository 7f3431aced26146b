//! The session's clock, controls and audio queue, as the page's scripts see them.

use std::time::Duration;

use everett_console::AXIS_MAX;
use everett_session::controls::{self, COLUMNS, Cell, Gamepad, Hotkey, Modifiers};
use everett_video::font;
use wasm_bindgen::prelude::*;

use crate::game::Game;

#[wasm_bindgen]
#[derive(Default)]
pub struct Clock(everett_session::Clock);

#[wasm_bindgen]
impl Clock {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Clock {
        Clock::default()
    }

    /// How many ticks to play for the refresh at this time.
    pub fn take(&mut self, milliseconds: f64) -> u32 {
        self.0.take(Duration::from_micros((milliseconds * 1000.0) as u64))
    }
}

#[wasm_bindgen]
pub struct AudioQueue(everett_session::AudioQueue);

#[wasm_bindgen]
impl AudioQueue {
    #[wasm_bindgen(constructor)]
    pub fn new(rate: u32) -> AudioQueue {
        AudioQueue(everett_session::AudioQueue::new(rate))
    }

    /// The sound to schedule for the game's last tick: all of the left channel, and then all of the right.
    pub fn pass_through(&mut self, game: &Game, backlog: usize, block: usize) -> Vec<f32> {
        let pairs = &self.0.pass_through(game.session.console().samples(), backlog, block);
        (0..2).flat_map(|side| pairs.iter().map(move |pair| pair[side])).collect()
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Controls {
    pub(crate) inner: controls::Controls,
}

#[wasm_bindgen]
impl Controls {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &Game) -> Controls {
        let mut controls = Controls::default();
        controls.inner.follow(&game.session);
        controls
    }

    /// Gives the name of what the key is for, such as "Typing".
    pub fn key_down(&mut self, code: &str, ctrl: bool, alt: bool, meta: bool, is_repeat: bool) -> String {
        format!("{:?}", self.inner.key_down(code, Modifiers { ctrl, alt, meta }, is_repeat))
    }

    /// For a key that the page knows of only by what it did to a text field.
    pub fn tap(&mut self, code: &str) {
        self.inner.press(code);
        self.inner.release(code);
    }

    pub fn wants_text(&self) -> bool {
        self.inner.wants_text()
    }

    pub fn type_text(&mut self, text: &str) {
        self.inner.type_text(text);
    }

    pub fn paste(&mut self, text: &str) {
        self.inner.paste(text);
    }

    pub fn scroll(&mut self, notches: f32) {
        self.inner.scroll(notches);
    }

    pub fn release(&mut self, code: &str) {
        self.inner.release(code);
    }

    pub fn release_all(&mut self) {
        self.inner.release_all();
    }

    /// Takes where a pointer is, in the console's pixels, and the `buttons` of its event.
    pub fn point(&mut self, pointer: i32, x: f64, y: f64, buttons: u8) {
        self.inner.pointer = [x, y].map(|place| place.floor() as i16);
        // Left, right and middle have the same bits in a pointer event and in the console.
        self.inner.hold_mouse(pointer, buttons & 0b111);
    }

    pub fn touch_button(&mut self, pointer: i32, name: &str) {
        self.inner.hold_pad(pointer, controls::button_bit(name));
    }

    /// Takes a thumb's place, from -1 to 1 across the cross. It still counts well off the cross's edge.
    pub fn touch_cross(&mut self, pointer: i32, x: f32, y: f32) {
        let reach = x.abs().max(y.abs());
        self.inner
            .hold_pad(pointer, if reach < 1.5 { controls::directions([x, y], (reach / 2.0).max(0.2)) } else { 0 });
    }

    /// Takes a thumb's place, from -1 to 1 across one of the two sticks.
    pub fn touch_stick(&mut self, pointer: i32, is_right: bool, x: f32, y: f32) {
        let [left, right] = if is_right { [[0.0; 2], [x, y]] } else { [[x, y], [0.0; 2]] };
        self.inner.hold_sticks(pointer, left, right);
    }

    /// Where fingers and keys hold the sticks of pad 1: four axes, from -1 to 1.
    pub fn sticks(&self) -> Vec<f32> {
        self.inner.held().sticks[0].map(|axis| f32::from(axis) / f32::from(AXIS_MAX)).to_vec()
    }

    pub fn hold_rewind(&mut self, pointer: i32) {
        self.inner.hold_rewind(pointer);
    }

    pub fn lift(&mut self, pointer: i32) {
        self.inner.lift(pointer);
    }

    /// Whether a key or a finger holds this button of pad 1.
    pub fn is_held(&self, name: &str) -> bool {
        self.inner.held().pads[0] & controls::button_bit(name) != 0
    }

    /// Takes six numbers for each connected gamepad: its index, its buttons as bits, and its sticks' four axes.
    /// Says whether any holds a button.
    pub fn set_gamepads(&mut self, numbers: &[f64]) -> bool {
        let gamepad = |&[id, buttons, lx, ly, rx, ry]: &[f64; 6]| Gamepad {
            id: id as usize,
            buttons: buttons as u32,
            stick: [lx as f32, ly as f32],
            right_stick: [rx as f32, ry as f32],
        };
        self.inner.set_gamepads(&Vec::from_iter(numbers.as_chunks().0.iter().map(gamepad)))
    }

    /// The index of each pad's gamepad, or -1.
    pub fn gamepad_indices(&self) -> Vec<i32> {
        self.inner.gamepad_ids().map(|id| id.map_or(-1, |id| id as i32)).to_vec()
    }

    /// The names of the controls that the game uses.
    pub fn in_use(&self) -> Vec<String> {
        self.inner.in_use().into_iter().map(String::from).collect()
    }

    /// The name of a button and then its keys, for each entry of one player's legend.
    pub fn legend(&self, is_second: bool) -> Vec<String> {
        let legend = if is_second { self.inner.second_legend() } else { self.inner.legend() };
        legend.into_iter().flat_map(|(button, keys)| [button.into(), keys]).collect()
    }

    /// The rows of the help's table: a button's name, its title and its three cells, with tabs between them.
    pub fn table(&self) -> Vec<String> {
        let mut rows = self.inner.table();
        if let Some((Cell { row, column }, request)) = self.inner.rebinding() {
            rows.get_mut(row).into_iter().for_each(|row| row.cells[column] = request.into());
        }
        rows.iter().map(|row| format!("{}\t{}\t{}", row.button, row.title, row.cells.join("\t"))).collect()
    }

    pub fn learn_label(&mut self, code: &str, typed: &str) {
        self.inner.learn_label(code, typed);
    }

    /// Waits for the key or the button for a cell of that table, or with no column stops waiting.
    pub fn rebind(&mut self, row: usize, column: Option<usize>) {
        self.inner.rebind(column.filter(|&column| column < COLUMNS.len()).map(|column| Cell { row, column }));
    }

    pub fn is_rebinding(&self) -> bool {
        self.inner.rebinding().is_some()
    }

    pub fn reset_bindings(&mut self) {
        self.inner.reset_bindings();
    }

    /// The player's choices, if they have changed since the last call.
    pub fn take_choices(&mut self) -> Option<String> {
        self.inner.take_choices()
    }

    pub fn restore_choices(&mut self, text: &str) {
        self.inner.restore_choices(text);
    }
}

/// The name of what a key does once, such as "Pause".
#[wasm_bindgen]
pub fn hotkey(code: &str) -> Option<String> {
    Hotkey::of_key(code).map(|hotkey| format!("{hotkey:?}"))
}

/// The picture that games show for a button, as an SVG element.
#[wasm_bindgen]
pub fn button_picture(name: &str) -> Option<String> {
    let picture = font::button_picture(name)?;
    let (width, height) = (picture.width() as usize, picture.height());
    let ink = picture.indices().iter().enumerate().filter(|&(_, &index)| index != 0);
    let path = String::from_iter(ink.map(|(at, _)| format!("M{} {}h1v1h-1z", at % width, at / width)));
    Some(format!(r#"<svg viewBox="0 0 {width} {height}" role="img" aria-label="{name}"><path d="{path}"/></svg>"#))
}
