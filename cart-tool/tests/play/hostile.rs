//! Carts from strangers end in a plain error that names the line, in bounded memory and time.

use std::process::Command;

use crate::{CART_TOOL, Game, assert_has};

/// 1 GiB of address space, and two minutes of processor time, which a busy machine does not use up faster.
const CAPS: &str = "ulimit -v 1048576 && ulimit -t 120";

#[track_caller]
fn stops(line: &str, cause: &str) {
    let game = Game::new(&format!("-- The second line does the harm.\n{line}\n"));
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{CAPS} && exec \"$0\" run game --headless"), CART_TOOL]);
    assert_has(&game.ends_with_status(&mut command, 1).stderr, &["main.lua:2:", cause]);
}

#[test]
fn an_endless_loop_is_stopped() {
    stops("while true do end", "300 ticks");
}

#[test]
fn an_endless_loop_under_pcall_is_stopped() {
    // Compiling a comment costs many steps and little time.
    stops("while true do pcall(function() while true do load(('-'):rep(100000)) end end) end", "300 ticks");
}

#[test]
fn a_pattern_that_backtracks_for_ever_is_stopped() {
    stops("print(('a'):rep(60):find(('a*'):rep(30) .. 'b'))", "pattern too complex");
}

#[test]
fn unbounded_recursion_is_stopped() {
    stops("local function f() return 1 + f() end f()", "stack overflow");
    stops("print(setmetatable({}, { __index = function(t, k) return t[k] + 1 end }).x)", "stack overflow");
    stops("print(setmetatable({}, { __tostring = function(t) return tostring(t) .. '' end }))", "stack overflow");
    stops("local function f() os.run(f) end f()", "worlds");
}

#[test]
fn filling_ram_names_the_setting() {
    stops("local t = {} while true do t = { t } end", "`ram`");
    stops("local t = {} while true do pcall(function() t[#t + 1] = {} end) end", "`ram`");
}

#[test]
fn a_huge_library_call_is_stopped() {
    stops("local s = ('x'):rep(1 << 30)", "`ram`");
    stops("local s = ('x'):rep(1 << 62, 'yz')", "too large");
    stops("table.move(setmetatable({}, { __index = type }), 1, 1 << 62, 1, {})", "`ram`");
}

#[test]
fn unbounded_spawning_is_stopped() {
    stops("while true do os.thread(os.wait, 1) end", "`ram`");
    stops("local function f() os.thread(f) os.thread(f) os.wait(1) end f()", "`ram`");
}

#[test]
fn too_many_sprites_are_refused() {
    stops("while true do gfx.rect(0, 0, 1, 1, 0) end", "sprites");
}

#[test]
fn a_hundred_thousand_nested_parentheses_are_refused() {
    stops(&format!("return {}1{}", "(".repeat(100_000), ")".repeat(100_000)), "nest");
}
