//! Save RAM, work RAM, the memory map and cheats.

use everett_tests::carts::{self, Report};
use everett_tests::frontend::Frontend;
use libretro_rs::sys::*;

use crate::assert_told;

const WORK: u32 = RETRO_MEMORY_SYSTEM_RAM;
const SAVE: u32 = RETRO_MEMORY_SAVE_RAM;

fn next_report(frontend: &Frontend) -> Report {
    Report::parse(&frontend.next_line()).unwrap()
}

#[test]
fn a_save_survives_a_reset_and_a_relaunch() {
    let first = Frontend::playing(&carts::probe(), None);
    assert_eq!(next_report(&first).boots, 1);
    first.reset();
    assert_eq!(next_report(&first).boots, 2);

    let relaunched = Frontend::playing(&carts::probe(), None);
    relaunched.write_memory(SAVE, 0, &first.read_memory(SAVE));
    assert_eq!(next_report(&relaunched).boots, 3);
}

#[test]
fn a_save_that_the_frontend_has_just_filled_survives_whatever_comes_before_the_first_run() {
    let played = Frontend::playing(&carts::probe(), None);
    played.run();
    let frontend = Frontend::playing(&carts::probe(), None);
    frontend.write_memory(SAVE, 0, &played.read_memory(SAVE));
    let state = frontend.state();
    assert!(!frontend.unserialize(b"junk") && frontend.unserialize(&state));
    frontend.reset();
    assert_eq!(next_report(&frontend).boots, 2);
}

#[test]
fn the_next_cart_gets_none_of_the_last_ones_memory_or_cheats() {
    let frontend = Frontend::playing(&carts::probe(), None);
    frontend.set_cheat(0, true, "0:1");
    frontend.run();
    frontend.unload();
    assert_eq!(frontend.memory(SAVE).1, 0);
    let report = next_report(&frontend.with_cart(&carts::probe()));
    assert_eq!((report.byte, report.boots), (0, 1));
}

#[test]
fn memory_stays_where_it_is_and_follows_a_loaded_state() {
    let frontend = Frontend::playing(&carts::probe(), None);
    let regions = [WORK, SAVE].map(|id| frontend.memory(id));
    assert_eq!(regions.map(|(_, size)| size), [4 << 10, 32 << 10]);
    assert_eq!(frontend.memory(RETRO_MEMORY_VIDEO_RAM), (std::ptr::null_mut(), 0));
    frontend.run_for(6);
    let state = frontend.state();
    frontend.reset();
    assert_eq!(frontend.read_memory(WORK)[1], 0);
    assert!(frontend.unserialize(&state));
    assert_eq!(frontend.read_memory(WORK)[1], 5);
    assert_eq!([WORK, SAVE].map(|id| frontend.memory(id)), regions);
}

#[test]
fn the_memory_map_has_the_carts_own_addresses_and_nothing_more() {
    let frontend = Frontend::playing(&carts::probe(), None);
    let map = frontend.host().memory_map.clone();
    assert!(map.iter().all(|part| part.select == 0 && part.len.is_power_of_two() && part.start % part.len == 0));
    let find = |address| {
        let part = map.iter().find(|part| (part.start..part.start + part.len).contains(&address))?;
        Some((part.ptr.addr() + part.offset + address - part.start, part.flags as u32))
    };
    let [work, save] = [WORK, SAVE].map(|id| frontend.memory(id).0.addr());
    for address in 0..0x1000 {
        assert_eq!(find(address), Some((work + address, RETRO_MEMDESC_SYSTEM_RAM)));
    }
    for address in 0x1000..0x9000 {
        assert_eq!(find(address), Some((save + address - 0x1000, RETRO_MEMDESC_SAVE_RAM)));
    }
    assert_eq!(map.iter().map(|part| part.len).sum::<usize>(), 0x9000);
}

#[test]
fn a_direct_write_reaches_the_cart_and_a_state_saved_at_once() {
    let frontend = Frontend::playing(&carts::probe(), None);
    frontend.run();
    frontend.write_memory(WORK, 0, &[42]);
    let state = frontend.state();
    frontend.write_memory(WORK, 0, &[43]);
    assert_eq!(next_report(&frontend).byte, 43);
    assert!(frontend.unserialize(&state));
    assert_eq!(next_report(&frontend).byte, 42);
}

/// Prints the first and last bytes of work RAM, and then zeroes them.
fn cheat_game() -> Frontend {
    let lua = "print(mem.peek(0) .. ' ' .. mem.peek(0xFFF)) mem.poke(0, 0) mem.poke(0xFFF, 0)";
    Frontend::playing(&carts::each_frame(lua), None)
}

#[test]
fn a_cheat_holds_its_bytes_in_every_frame_until_it_is_turned_off() {
    let frontend = cheat_game();
    frontend.set_cheat(0, true, "000:63");
    frontend.set_cheat(7, true, "FFF:FF");
    assert_eq!([frontend.next_line(), frontend.next_line()], ["99 255"; 2]);
    frontend.set_cheat(0, false, "000:63");
    assert_eq!(frontend.next_line(), "0 255");
    frontend.reset_cheats();
    assert_eq!(frontend.next_line(), "0 0");
}

#[test]
fn a_cheat_may_be_typed_in_any_case_and_spacing() {
    let frontend = cheat_game();
    for code in ["0:A+FFF:B", " 0000 : 0a + fff : 0b \r\n", "0x0:0XA+0xfff:0xb+"] {
        frontend.set_cheat(0, true, code);
        assert_eq!(frontend.next_line(), "10 11", "{code}");
    }
}

#[test]
fn a_bad_cheat_is_refused_whole_with_the_reason() {
    let frontend = cheat_game();
    for (code, reason) in [
        ("0:1+1000:1", "\"1000:1\" is outside work RAM, which ends at FFF"),
        ("0:100", "is not ADDRESS:BYTE"),
        ("0:1+%n", "\"%n\" is not ADDRESS:BYTE"),
    ] {
        frontend.set_cheat(0, true, code);
        assert_told(&frontend, reason);
        assert_eq!(frontend.next_line(), "0 0");
    }
}
