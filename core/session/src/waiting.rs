//! Holds a game back until the player presses something.

use everett_console::Input;

use crate::controls::directions;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Playing,
    Waiting,
    /// The front end has heard a press, which the next input may have too.
    Woken,
}

/// It sees every tick's input.
#[derive(Default)]
pub struct Wait {
    state: State,
    last: Input,
    /// The press that ended the wait must not also fire, or open the game's own pause menu. Directions do count.
    withheld: Input,
}

impl Wait {
    pub fn begin(&mut self) {
        self.state = State::Waiting;
    }

    pub fn wake(&mut self) {
        if self.is_waiting() {
            self.state = State::Woken;
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.state == State::Waiting
    }

    /// What is left of a tick's input for the game.
    pub fn filter(&mut self, mut input: Input) -> Input {
        let last = std::mem::replace(&mut self.last, input);
        let has_press = input.pads.iter().zip(last.pads).any(|(now, before)| now & !before != 0)
            || input.mouse.buttons & !last.mouse.buttons != 0
            || input.keys.iter().any(|key| !last.keys.contains(key));
        if self.state == State::Woken || self.is_waiting() && has_press {
            let cross = directions([1.0, 1.0], 0.0) | directions([-1.0, -1.0], 0.0);
            (self.state, self.withheld) = (State::Playing, Input { pads: input.pads.map(|pad| pad & !cross), ..input });
        }
        withhold(&mut input, &mut self.withheld);
        input
    }
}

/// Takes the pads' and the mouse's buttons in `withheld` out of `input`, until each has been let go.
pub fn withhold(input: &mut Input, withheld: &mut Input) {
    for (held, withheld) in input.pads.iter_mut().zip(&mut withheld.pads) {
        *withheld &= *held;
        *held &= !*withheld;
    }
    withheld.mouse.buttons &= input.mouse.buttons;
    input.mouse.buttons &= !withheld.mouse.buttons;
}
