//! Pads, the mouse and rumble.

use everett_console::BUTTONS;
use everett_tests::carts;
use everett_tests::frontend::{Frontend, Host};
use libretro_rs::sys::*;

/// Each of the console's buttons, with libretro's id for it.
const IDS: [(&str, u32); BUTTONS.len()] = [
    ("up", RETRO_DEVICE_ID_JOYPAD_UP),
    ("down", RETRO_DEVICE_ID_JOYPAD_DOWN),
    ("left", RETRO_DEVICE_ID_JOYPAD_LEFT),
    ("right", RETRO_DEVICE_ID_JOYPAD_RIGHT),
    ("a", RETRO_DEVICE_ID_JOYPAD_A),
    ("b", RETRO_DEVICE_ID_JOYPAD_B),
    ("x", RETRO_DEVICE_ID_JOYPAD_X),
    ("y", RETRO_DEVICE_ID_JOYPAD_Y),
    ("l", RETRO_DEVICE_ID_JOYPAD_L),
    ("r", RETRO_DEVICE_ID_JOYPAD_R),
    ("start", RETRO_DEVICE_ID_JOYPAD_START),
    ("select", RETRO_DEVICE_ID_JOYPAD_SELECT),
];

const PRINT_HELD: &str = "
    local held = {}
    for number, pad in ipairs(os.read('controller')) do
      for name, value in pairs(pad) do
        if value == true then held[#held + 1] = number .. name end
      end
    end
    print('held ' .. table.concat(held, ' '))";

#[test]
fn every_button_of_every_pad_arrives_under_its_declared_name_with_bitmasks_or_without() {
    let refuses_bitmasks: fn(u32) -> bool = |command| command == RETRO_ENVIRONMENT_GET_INPUT_BITMASKS;
    for (refuses, reads) in [(None, 4), (Some(refuses_bitmasks), 4 * IDS.len())] {
        let mut host = Host::new(None);
        host.refuses = refuses;
        let frontend = Frontend::new(host).with_cart(&carts::each_frame(PRINT_HELD));
        assert_eq!(frontend.run().input_reads, reads);
        assert_eq!(frontend.host().controllers, [[RETRO_DEVICE_JOYPAD, RETRO_DEVICE_ANALOG, RETRO_DEVICE_KEYBOARD]; 4]);
        let declared = frontend.host().buttons.clone();
        assert_eq!(declared.len(), 4 * IDS.len());
        for (port, device, id, label) in declared {
            let name = label.to_lowercase();
            assert!(device == RETRO_DEVICE_JOYPAD && IDS.contains(&(&name, id)));
            // The console has no R3.
            frontend.host().hold(port, 1 << id | 1 << RETRO_DEVICE_ID_JOYPAD_R3);
            assert_eq!(frontend.next_line(), format!("held {}{name}", port + 1));
            frontend.host().hold(port, 0);
        }
    }
}

#[test]
fn an_empty_port_is_idle_and_any_device_is_a_pad() {
    let frontend = Frontend::playing(&carts::each_frame(PRINT_HELD), None);
    for port in 0..4 {
        frontend.host().hold(port, 1 << RETRO_DEVICE_ID_JOYPAD_A);
    }
    frontend.plug(0, RETRO_DEVICE_NONE);
    frontend.plug(1, 3 << RETRO_DEVICE_TYPE_SHIFT | RETRO_DEVICE_JOYPAD);
    frontend.plug(2, RETRO_DEVICE_ANALOG);
    frontend.plug(15, RETRO_DEVICE_NONE);
    assert_eq!(frontend.next_line(), "held 2a 3a 4a");
}

fn mouse_game() -> Frontend {
    let mut cart = carts::each_frame(
        "local mouse = os.read1('mouse')
        local buttons = (mouse.left and 'L' or '') .. (mouse.right and 'R' or '') .. (mouse.middle and 'M' or '')
        print(mouse.x .. ',' .. mouse.y .. buttons)",
    );
    cart.metadata.mouse = true;
    Frontend::playing(&cart, None)
}

/// What the cart sees when one device reports these, by id from 0, and nothing else is held.
fn seen(frontend: &Frontend, device: u32, values: &[i16]) -> String {
    frontend.host().inputs = (0..).zip(values).map(|(id, &value)| ((0, device, id), value)).collect();
    frontend.next_line()
}

#[test]
fn the_pointer_places_the_mouse_and_a_touch_is_a_left_click() {
    let frontend = mouse_game();
    assert_eq!(seen(&frontend, RETRO_DEVICE_POINTER, &[0x7FFF, 0x7FFF]), "447,251");
    assert_eq!(seen(&frontend, RETRO_DEVICE_POINTER, &[-0x7FFF, -0x7FFF]), "0,0");
    assert_eq!(seen(&frontend, RETRO_DEVICE_POINTER, &[0, 0, 1]), "224,126L");
    assert_eq!(seen(&frontend, RETRO_DEVICE_POINTER, &[0x4000, -0x3FFF]), "336,63");
    for gone in [[0, 0], [-0x8000, -0x8000]] {
        assert_eq!(seen(&frontend, RETRO_DEVICE_POINTER, &gone), "336,63");
    }
}

#[test]
fn a_right_or_middle_click_that_also_presses_the_pointer_is_no_left_click() {
    let frontend = mouse_game();
    for (button, wanted) in [(RETRO_DEVICE_ID_MOUSE_RIGHT, "224,126R"), (RETRO_DEVICE_ID_MOUSE_MIDDLE, "224,126M")] {
        let pressed = [(RETRO_DEVICE_POINTER, RETRO_DEVICE_ID_POINTER_PRESSED), (RETRO_DEVICE_MOUSE, button)];
        frontend.host().inputs = pressed.map(|(device, id)| ((0, device, id), 1)).into();
        assert_eq!(frontend.next_line(), wanted);
    }
}

#[test]
fn with_no_pointer_the_mouse_moves_by_its_motion_and_stays_on_screen() {
    let frontend = mouse_game();
    assert_eq!(frontend.host().buttons.iter().filter(|button| button.1 == RETRO_DEVICE_MOUSE).count(), 3);
    assert_eq!(seen(&frontend, RETRO_DEVICE_MOUSE, &[10, 20, 1]), "10,20L");
    assert_eq!(seen(&frontend, RETRO_DEVICE_MOUSE, &[i16::MAX, -5, 0, 1]), "447,15R");
    assert_eq!(seen(&frontend, RETRO_DEVICE_MOUSE, &[-7, i16::MIN, 0, 0, 0, 0, 1]), "440,0M");
}

#[test]
fn mouse_motion_that_is_rolled_back_counts_once() {
    let frontend = mouse_game();
    let state = frontend.state();
    for _ in 0..2 {
        assert!(frontend.unserialize(&state));
        assert_eq!(seen(&frontend, RETRO_DEVICE_MOUSE, &[10, 20]), "10,20");
    }
}

#[test]
fn rumble_lasts_its_frames_and_stops_at_unload() {
    let cart = carts::each_frame("if os.frame() % 10 == 0 then os.rumble(2, 3, 1, 0.25) end");
    let frontend = Frontend::playing(&cart, None);
    let on = [[0; 2], [0xFFFF, 0x4000], [0; 2], [0; 2]];
    for frame in 0..=10 {
        frontend.run();
        assert_eq!(frontend.host().motors, if frame % 10 < 3 { on } else { [[0; 2]; 4] }, "frame {frame}");
    }
    frontend.unload();
    assert_eq!(frontend.host().motors, [[0; 2]; 4]);
}
