//! Gamepads, which take the console's four pads in the order that they are connected.

use everett_console::{PADS, Rumble};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};

use super::keys::bit;

/// By place, as in RetroArch: A is the right-hand button, whatever is printed on it.
const BUTTONS: [(Button, &str); 12] = [
    (Button::DPadUp, "up"),
    (Button::DPadDown, "down"),
    (Button::DPadLeft, "left"),
    (Button::DPadRight, "right"),
    (Button::East, "a"),
    (Button::South, "b"),
    (Button::North, "x"),
    (Button::West, "y"),
    (Button::LeftTrigger, "l"),
    (Button::RightTrigger, "r"),
    (Button::Start, "start"),
    (Button::Select, "select"),
];
const STICK: [(Axis, f32, &str); 4] = [
    (Axis::LeftStickY, 1.0, "up"),
    (Axis::LeftStickY, -1.0, "down"),
    (Axis::LeftStickX, -1.0, "left"),
    (Axis::LeftStickX, 1.0, "right"),
];
const STICK_THRESHOLD: f32 = 0.5;

pub struct Gamepads {
    gilrs: Gilrs,
    slots: [Option<Slot>; PADS],
}

struct Slot {
    id: GamepadId,
    rumble: Rumble,
    /// It plays until it is dropped.
    effect: Option<Effect>,
}

impl Gamepads {
    /// None if the system has no way to read them.
    pub fn open() -> Option<Self> {
        Some(Self { gilrs: Gilrs::new().ok()?, slots: Default::default() })
    }

    /// What each pad holds, or has pressed since the last call.
    pub fn read(&mut self) -> [u16; PADS] {
        let mut taps = Vec::new();
        while let Some(event) = self.gilrs.next_event() {
            if let EventType::ButtonPressed(button, _) = event.event {
                taps.push((event.id, button));
            }
        }
        self.assign_slots();
        self.slots.each_ref().map(|slot| {
            let Some(Slot { id, .. }) = *slot else { return 0 };
            let pad = self.gilrs.gamepad(id);
            let buttons = BUTTONS.iter().filter(|&&(button, _)| pad.is_pressed(button) || taps.contains(&(id, button)));
            let stick = STICK.iter().filter(|&&(axis, sign, _)| pad.value(axis) * sign > STICK_THRESHOLD);
            buttons.map(|button| button.1).chain(stick.map(|way| way.2)).fold(0, |held, name| held | bit(name))
        })
    }

    pub fn rumble(&mut self, wanted: [Rumble; PADS]) {
        for (slot, rumble) in self.slots.iter_mut().zip(wanted) {
            if let Some(slot) = slot.as_mut().filter(|slot| slot.rumble != rumble) {
                slot.rumble = rumble;
                slot.effect = (rumble != Rumble::default()).then(|| start(&mut self.gilrs, slot.id, rumble)).flatten();
            }
        }
    }

    /// A pad that leaves frees its slot, and the others keep theirs.
    fn assign_slots(&mut self) {
        for slot in &mut self.slots {
            slot.take_if(|slot| self.gilrs.connected_gamepad(slot.id).is_none());
        }
        for (id, _) in self.gilrs.gamepads() {
            if !self.slots.iter().flatten().any(|slot| slot.id == id)
                && let Some(free) = self.slots.iter_mut().find(|slot| slot.is_none())
            {
                *free = Some(Slot { id, rumble: Rumble::default(), effect: None });
            }
        }
    }
}

/// None for a pad with no motors.
fn start(gilrs: &mut Gilrs, id: GamepadId, Rumble { strong, weak }: Rumble) -> Option<Effect> {
    let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong { magnitude: strong }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: weak }))
        .gamepads(&[id])
        .finish(gilrs)
        .ok()?;
    effect.play().ok().map(|()| effect)
}
