//! Reads the system's gamepads, and makes them rumble.

use everett_console::{PADS, Rumble};
use everett_session::controls::Gamepad;
use gilrs::Button::{self, *};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, EventType, Gilrs};

/// In the order of the standard layout, which [`Gamepad::buttons`] has.
#[rustfmt::skip]
const BUTTONS: [Button; 16] = [
    South, East, West, North, LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2,
    Select, Start, LeftThumb, RightThumb, DPadUp, DPadDown, DPadLeft, DPadRight,
];

/// All that are connected.
pub struct Gamepads {
    gilrs: Gilrs,
    motors: [Motors; PADS],
}

/// What a pad's gamepad was last told.
#[derive(Default)]
struct Motors {
    wanted: (Option<usize>, Rumble),
    /// It plays until it is dropped.
    _effect: Option<Effect>,
}

impl Gamepads {
    /// None if the system has no way to read them.
    pub fn open() -> Option<Self> {
        Some(Self { gilrs: Gilrs::new().ok()?, motors: Default::default() })
    }

    /// What each gamepad holds, or has pressed since the last call.
    pub fn read(&mut self) -> Vec<Gamepad> {
        let mut taps = Vec::new();
        while let Some(event) = self.gilrs.next_event() {
            if let EventType::ButtonPressed(button, _) = event.event {
                taps.push((event.id, button));
            }
        }
        let connected = self.gilrs.gamepads().map(|(id, pad)| {
            let is_down = |button: Button| pad.is_pressed(button) || taps.contains(&(id, button));
            let buttons = BUTTONS.iter().rev().fold(0, |held, &button| held << 1 | u32::from(is_down(button)));
            let [stick, right_stick] = [[Axis::LeftStickX, Axis::LeftStickY], [Axis::RightStickX, Axis::RightStickY]]
                .map(|[x, y]| [pad.value(x), -pad.value(y)]);
            Gamepad { id: id.into(), buttons, stick, right_stick }
        });
        connected.collect()
    }

    /// Takes each pad's gamepad and rumble.
    pub fn rumble(&mut self, ids: [Option<usize>; PADS], rumbles: [Rumble; PADS]) {
        for (motors, wanted @ (id, rumble)) in self.motors.iter_mut().zip(ids.into_iter().zip(rumbles)) {
            if motors.wanted != wanted {
                let effect =
                    id.filter(|_| rumble != Rumble::default()).and_then(|id| start(&mut self.gilrs, id, rumble));
                *motors = Motors { wanted, _effect: effect };
            }
        }
    }
}

/// None for a pad with no motors.
fn start(gilrs: &mut Gilrs, id: usize, Rumble { strong, weak }: Rumble) -> Option<Effect> {
    let (id, _) = gilrs.gamepads().find(|&(connected, _)| usize::from(connected) == id)?;
    let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong { magnitude: strong }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: weak }))
        .gamepads(&[id])
        .finish(gilrs)
        .ok()?;
    effect.play().ok().map(|()| effect)
}
