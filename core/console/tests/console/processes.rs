//! Processes and keys, past what the reference scripts show.

use everett_console::{Status, Tuning};

use crate::player::{Player, assert_fails, cart, printed};

#[test]
fn a_read_list_cannot_be_changed() {
    let changes =
        ["list[1] = 2", "list.x = 1", "table.insert(list, 1)", "rawset(list, 1, 2)", "setmetatable(list, {})"];
    for change in changes {
        for key in ["'written'", "'unwritten'", "'controller'"] {
            assert_fails(&format!("os.write('written', 1) local list = os.read({key})\n{change}"), 2, "read-only");
        }
    }
    assert_fails("os.write(1, 2, 1, 1)\ntable.sort(os.read(1))", 2, "read-only");
}

#[test]
fn a_list_that_is_kept_never_changes() {
    assert_eq!(
        printed("os.write('k', 1) local old = os.read('k') os.write('k', 2, 'k', 3) print(#old, old[1])"),
        "1 1"
    );
}

#[test]
fn any_value_but_nil_and_nan_is_a_key() {
    let main = "local t = {} os.write(t, 1, false, 2, 3.0, 3, math.mininteger, 4, 'f', false)
        print(os.read1(t), os.read1(false), os.read1(3), os.read1(math.mininteger), os.read1('f', 5), os.read1(nil, 6))";
    assert_eq!(printed(main), "1 2 3 4 false 6");
    assert_fails("os.post(0/0, 1)", 1, "a key is NaN");
    assert_fails("os.post('a', 1, nil, 1)", 1, "#3 to 'post' (a key is nil)");
    assert_fails("os.write('a', 1, 'b')", 1, "a key has no value");
    assert_fails("os.write('controller', {})", 1, "can only be read");
}

#[test]
fn waiting_counts_frames() {
    assert_fails("os.wait(0.5)", 1, "it counts whole frames, 60 to a second");
    let main = "for _, n in ipairs { -1, 0, 1, 2, 10.0 } do os.wait(n) print(os.frame()) end
        os.thread(os.wait, math.maxinteger) os.wait(107) print(os.clock(), os.time()) return true";
    assert_eq!(printed(main), "0 | 0 | 1 | 3 | 13 | 2.0 2");
}

#[test]
fn exiting_and_killing_close_variables_even_inside_coroutines() {
    let main = "
        local function guard(name) return setmetatable({}, { __close = function() print(name, os.frame()) end }) end
        local function nested(name, block)
          local outer <close> = guard(name .. ' outer')
          coroutine.wrap(function() local inner <close> = guard(name .. ' inner') pcall(block, 99) end)()
          print('unreachable')
        end
        os.thread(nested, 'exit', function() os.exit() end)
        os.thread(nested, 'self', function() os.kill(os.pid()) end)
        local sleeper = os.thread(nested, 'kill', os.wait)
        os.wait(2) os.kill(sleeper) os.kill(sleeper) os.kill(0) os.kill(-1) os.kill(99)";
    let expected = "exit inner 0 | exit outer 0 | self inner 0 | self outer 0 | kill inner 2 | kill outer 2";
    assert_eq!(printed(main), expected);
}

#[test]
fn an_error_in_closing_goes_to_the_killer() {
    let main = "local pid = os.thread(function()
          local _ <close> = setmetatable({}, { __close = function() os.write() error('no', 0) end })
          os.wait(9)
        end)
        os.write() print(pcall(os.kill, pid)) print(os.frame())";
    assert_eq!(printed(main), "false no | 2");
}

#[test]
fn a_process_that_is_killed_before_its_turn_never_runs() {
    assert_eq!(printed("os.kill(os.thread(print, 'dead')) os.thread(print, 'alive')"), "alive");
}

#[test]
fn killing_finds_each_pid_among_the_ended() {
    let main = "local alive, ran = {}, {}
        for i = 1, 500 do alive[os.thread(function() while true do ran[os.pid()] = true os.write() end end)] = true end
        for _ = 1, 40 do
          for _ = 1, 30 do local pid = math.random(2, 520) os.kill(pid) alive[pid] = nil end
          ran = {}
          os.write()
          for pid = 1, 520 do assert(alive[pid] == ran[pid]) end
        end
        print('checked') return true";
    assert_eq!(printed(main), "checked");
}

#[test]
fn to_the_coroutine_library_a_process_is_a_main_thread() {
    assert_eq!(
        printed("os.thread(function() print(coroutine.isyieldable(), (pcall(coroutine.yield))) end)"),
        "false false"
    );
}

#[test]
fn only_the_first_process_returns_a_result() {
    assert_eq!(Player::new("os.thread(function() return 2 end)").finish(), Status::Ended(None));
    assert_eq!(Player::new("os.post('done', 'first') return 'second'").finish(), Status::Ended(Some("first".into())));
}

fn crowd(count: usize, body: &str) -> Player {
    let mut cart = cart(&format!(
        "local dot, draw, write = gfx.sprite('dot'), gfx.draw, os.write
        local function ball(x, y, dx, dy) while true do {body} end end
        for i = 1, {count} do os.thread(ball, i % 448 + 0.0, i % 252 + 0.0, 0.5, 0.25) end
        os.write() collectgarbage()"
    ));
    cart.metadata.ram_mib = 16;
    Player::with(&cart, Tuning::default())
}

#[test]
fn sixty_five_thousand_sprites_are_processes_with_no_late_frame_and_256_bytes_each() {
    let body = "x, y = x + dx, y + dy
        if x < 0 or x > 448 then dx = -dx end
        if y < 0 or y > 252 then dy = -dy end
        draw(dot, x, y) write()";
    let statistics = crowd(65_536, body).idle(4).console.statistics();
    assert_eq!((statistics.processes, statistics.sprites, statistics.late_ticks), (65_536, 65_536, 0));
    assert!((65_536 * 100..=65_536 * 256).contains(&statistics.lua_bytes), "{statistics}");
}

#[test]
fn a_sleeping_process_costs_a_few_steps() {
    let statistics = crowd(10_000, "os.wait(1000)").idle(4).console.statistics();
    assert!((10_000..50_000).contains(&statistics.steps), "{statistics}");
}

#[test]
fn processes_that_have_ended_take_no_memory() {
    let main = "for _ = 1, 300 do for _ = 1, 1000 do os.thread(os.write) end os.write() end print(os.thread(type, 1))";
    assert_eq!(printed(main), "300002");
}
