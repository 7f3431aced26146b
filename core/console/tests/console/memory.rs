//! `save` and `mem`, and the RAM that the frontend shares.

use everett_console::{Input, Status, Tuning};

use crate::player::{Player, RED, assert_fails, assert_reports, cart, one_line, printed, steps_per_tick};

fn with_save(main: &str, save: &[u8]) -> Player {
    let mut player = Player::new(main);
    player.console.save_ram_mut()[..save.len()].copy_from_slice(save);
    player
}

#[test]
fn plain_data_survives_into_another_console_and_another_cart() {
    let value =
        r"{ 1, 2.0, nil, 'a\0b', z = { {}, false }, a = math.mininteger, [true] = -1/0, [0.5] = 1 << 60, [-1] = -0.0 }";
    let show = "local function show(value)
          if type(value) ~= 'table' then return ('%q'):format(value) end
          local text = ''
          for key, item in pairs(value) do text = text .. show(key) .. '=' .. show(item) .. ',' end
          return '{' .. text .. '}'
        end";
    let mut writer =
        Player::new(&format!("{show} assert(save.read() == nil) save.write({value}) print(show({value}))"));
    let expected = writer.printed();
    assert_eq!(with_save(&format!("{show} print(show(save.read()))"), writer.console.save_ram()).printed(), expected);
    assert_eq!(
        printed("save.write(0/0) print(save.read() ~= save.read()) save.write(nil) print(save.read())"),
        "true | nil"
    );
}

#[test]
fn a_save_has_the_documented_bytes() {
    let mut player = with_save("save.write({ true, -65, hi = 0.5, [false] = {} })", &[9; 100]);
    player.finish();
    let bytes = b"EVS\x01\x06\x02\x02\x03\xBF\x7F\x05\x02hi\x04\0\0\0\0\0\0\xE0\x3F\x01\x06\0\0\0";
    assert_eq!(player.console.save_ram()[..100], [&bytes[..], &[0; 100]].concat()[..100]);
}

#[test]
fn slots_keep_apart_and_have_the_documented_bytes() {
    let mut player = Player::new(
        "save.write(1, 'a') save.write({ { 0.5 }, k = 'v' }, 'gone') save.write(2, '') save.write(true) save.write(3, 'a')
        print(save.read(), save.read('a'), save.read(''), save.read('gone').k, save.read('b')) save.write(nil, 'gone')",
    );
    assert_eq!(player.printed(), "true\t3\t2\tv\tnil\n");
    assert!(player.console.save_ram().starts_with(b"EVS\x01\x02\x05\x01a\x03\x03\x05\x00\x03\x02\x00\x00"));
}

#[test]
fn slots_share_the_room_and_do_not_replace_a_save_that_cannot_be_read() {
    let main = "save.write(('x'):rep(20000)) print(pcall(save.write, ('y'):rep(20000), 'a')) print(#save.read())";
    assert!(printed(main).ends_with("too large for 32768 bytes of save RAM | 20000"));
    let mut player = with_save("print(pcall(save.write, 1, 'a'))", b"mine");
    assert!(player.printed().contains("the save is damaged") && player.console.save_ram().starts_with(b"mine"));
}

#[test]
fn what_cannot_be_saved_is_an_error_that_leaves_the_old_save() {
    for (value, words) in [
        ("{ player = { items = { 1, print } } }", "value.player.items[2] is a function"),
        ("coroutine.create(print)", "value is a thread"),
        ("{ [{}] = 1 }", "value has a table as a key"),
        ("{ boss = setmetatable({}, {}) }", "value.boss has a metatable"),
        ("(function(t) t.a = { t } return t end) {}", "value.a[1] contains itself"),
        ("(function(t) for _ = 1, 90 do t = { t, t } end return t end) {}", "too large"),
        ("('x'):rep(1000000)", "too large"),
        ("", "value expected"),
    ] {
        let output =
            printed(&format!("save.write('old') print(pcall(function() save.write({value}) end)) print(save.read())"));
        assert!(
            output.starts_with("false main.lua:1: ") && output.contains(words) && output.ends_with("| old"),
            "{output}"
        );
    }
}

#[test]
fn a_save_fills_save_ram_and_nests_a_hundred_deep() {
    let long = |length| format!("save.write(('x'):rep({length})) print(#save.read())");
    assert_eq!(printed(&long(32_760)), "32760");
    assert_fails(&long(32_761), 1, "too large for 32768 bytes");
    let deep = |depth| format!("local t for _ = 1, {depth} do t = {{ t }} end save.write(t) print(#save.read())");
    assert_eq!(printed(&deep(100)), "1");
    assert_fails(&deep(101), 1, "nested more than 100 deep");
}

#[test]
fn a_save_that_cannot_be_read_is_an_error_and_is_kept() {
    let endless = [&b"EVS\x01"[..], &b"\x06\x01".repeat(9_000)].concat();
    for (save, words) in [
        (&b"EVS\x02\x00"[..], "the save has version 2"),
        (b"junk", "damaged"),
        (b"EVS\x01\x07", "damaged"),
        (b"EVS\x01\x05\xFF\xFF\x3F", "damaged"),
        (b"EVS\x01\x06\xFF\xFF\xFF\xFF\x07", "damaged"),
        (&endless, "damaged"),
    ] {
        let mut player = with_save("save.read()", save);
        assert_reports(&player.report(), 1, words);
        assert!(player.console.save_ram().starts_with(save));
    }
}

#[test]
fn any_bytes_in_a_save_give_a_value_or_an_error() {
    let mut player = Player::new("while true do print((pcall(save.read))) os.write() end");
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..2_000 {
        let noise = std::iter::repeat_with(|| if random.u8(..20) == 0 { random.u8(..) } else { random.u8(..7) });
        let save: Vec<u8> = b"EVS\x01\x06".iter().copied().chain(noise.take(59)).collect();
        player.console.save_ram_mut()[..64].copy_from_slice(&save);
        player.idle(1);
    }
    assert!(player.output.contains("true") && player.output.contains("false"));
}

#[test]
fn the_cart_and_the_frontend_see_each_others_bytes() {
    let main = "mem.poke(mem.WORK_RAM + 4095, 1) mem.poke(mem.SAVE_RAM + 32767, 2) os.write()
        print(mem.peek(mem.WORK_RAM), mem.peek(mem.SAVE_RAM))";
    let mut player = Player::new(main);
    let console = &mut player.idle(1).console;
    assert_eq!((console.work_ram().last(), console.save_ram().last()), (Some(&1), Some(&2)));
    (console.work_ram_mut()[0], console.save_ram_mut()[0]) = (3, 4);
    assert_eq!(player.printed(), "3\t4\n");
}

#[test]
fn a_cheat_in_mid_frame_waits_for_the_next() {
    let main = "for _ = 1, 50000 do end print(mem.peek(0)) os.write() print(mem.peek(0))";
    let mut player = Player::with(&cart(main), steps_per_tick(10_000));
    assert!(!player.tick(Input::default()));
    player.console.work_ram_mut()[0] = 9;
    assert_eq!(one_line(&player.printed()), "0 | 9");
}

#[test]
fn the_frontends_pointers_outlive_everything() {
    let mut player = Player::with(&cart("os.write() return mem.peek(0) == 0 or error()"), Tuning::default());
    let addresses = |player: &Player| [player.console.work_ram().as_ptr(), player.console.save_ram().as_ptr()];
    let (first, state) = (addresses(&player), player.state());
    let mut moved = Box::new(player);
    moved.play(&["", "", "start"]).console.work_ram_mut()[0] = 1;
    assert!(matches!(moved.finish(), Status::Failed(_)));
    moved.console.load_state(&state).unwrap();
    moved.console.reset();
    player = *moved;
    assert_eq!(addresses(&player), first);
}

#[test]
fn palettes_and_this_frames_records_can_be_peeked_and_poked() {
    let mut player = Player::new(
        "gfx.draw('dot', 10, 10) gfx.draw('dot', 20, 10)
        print(mem.peek(mem.SPRITE_INFO + 32), mem.peek(mem.SPRITE_INFO + 64), mem.peek(mem.PALETTES + 4))
        mem.poke(mem.SPRITE_INFO + 32, 30) os.write()
        mem.poke(mem.PALETTES + 6, 255) gfx.draw('dot', 10, 10)",
    );
    player.idle(1);
    assert_eq!(([10, 20, 30].map(|x| player.pixel(x, 10)), player.output.as_str()), ([RED, 0, RED], "20\t0\t255\n"));
    assert_eq!(player.idle(1).pixel(10, 10), 0xFF_00FF);
    assert_fails("gfx.draw('dot', 0, 0) mem.poke(mem.SPRITE_INFO + 32, 1)", 1, "no record 1 yet");
}

#[test]
fn the_rest_of_the_map_is_out_of_reach() {
    for last in ["0x8FFF", "0x1FFFF", "0x407FFFF"] {
        assert_eq!(printed(&format!("print(mem.peek({last}))")), "0");
        assert_fails(&format!("mem.peek({last} + 1)"), 1, "is not in work RAM");
    }
    for address in ["-1", "0xFFFF", "0x3FFFFFF", "0x10000000", "1 << 32", "math.mininteger"] {
        assert_fails(&format!("mem.poke({address}, 0)"), 1, "is not in work RAM");
    }
    assert_fails("mem.poke(0, 256)", 1, "256 is not from 0 to 255");
}

#[test]
fn measuring_lua_ram_finds_what_is_live_and_changes_no_state() {
    let mut player = Player::new("kept = ('x'):rep(100000) local _ = #('y'):rep(300000) os.wait(9)");
    let before = player.idle(1).state();
    assert!((100_000..130_000).contains(&player.console.measure_lua_bytes()));
    assert!(player.console.statistics().lua_used_bytes > 400_000 && player.state() == before);
}
