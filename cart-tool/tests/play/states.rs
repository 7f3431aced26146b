//! `--state`, `--save-state` and `recover`.

use std::io::Write;

use cart_tool::project;
use everett_console::{Console, Input};
use everett_session::state_file::MAX_STATE_FILE_BYTES;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::{Game, MOVER};

/// Every kind of input shows in its picture. It ends after 20 frames, and Start plays it again.
const LISTENER: &str = "for frame = 1, 20 do
  local mouse = os.read1('mouse')
  mem.poke(mem.SAVE_RAM, (mem.peek(mem.SAVE_RAM) + os.read('controller')[2].dx + mem.peek(9)) % 256)
  gfx.rect(mouse.x, mouse.y, frame, mem.peek(mem.SAVE_RAM), mouse.right and 0xFF or 0xFF00)
  os.wait(1)
end";
const PLAY: &str = "frames 30\nsave 0509\n3 2 right\n4 mouse 50 60 right\n6 write 0x0009 02\n24 1 start\n";

/// The listener, with the state `end` from the end of the replay `in`.
fn played() -> Game {
    let game = Game::new(LISTENER);
    game.write("game/cart.toml", "title = 'Test'\nmouse = true").write("in", PLAY);
    game.succeeds("run game --headless --input in --save-state end --hashes all");
    game
}

fn container(state: &[u8]) -> Vec<u8> {
    let mut file = b"RASTATE\x01".to_vec();
    for (name, bytes) in [(b"RPLY", &b"odd"[..]), (b"MEM ", state), (b"END ", &[])] {
        file.extend([name, &(bytes.len() as u32).to_le_bytes()[..], bytes].concat());
        file.resize(file.len().next_multiple_of(8), 0);
    }
    file
}

fn rzip(bytes: &[u8], stated_size: u64) -> Vec<u8> {
    const CHUNK: u32 = 128 << 10;
    let mut file = [&b"#RZIPv\x01#"[..], &CHUNK.to_le_bytes(), &stated_size.to_le_bytes()].concat();
    for chunk in bytes.chunks(CHUNK as usize) {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(chunk).unwrap();
        let packed = encoder.finish().unwrap();
        file.extend([&(packed.len() as u32).to_le_bytes()[..], &packed].concat());
    }
    file
}

fn as_retroarch_saves(state: &[u8]) -> Vec<u8> {
    let container = container(state);
    rzip(&container, container.len() as u64)
}

#[test]
fn a_run_from_a_state_goes_on_as_the_whole_run_did_however_the_state_is_wrapped() {
    let game = played();
    game.succeeds("run game --headless --input in --frames 6 --save-state middle");
    let state = game.read("middle");
    for file in [container(&state), as_retroarch_saves(&state), rzip(&state, state.len() as u64), state] {
        game.write("from", file)
            .succeeds("run game --headless --input in --state from --save-state again --hashes rest");
        assert!(game.read("again") == game.read("end"));
        assert!(game.text("rest").lines().eq(game.text("all").lines().skip(6)));
    }
}

#[test]
fn a_state_that_retroarch_packed_with_zstandard_loads() {
    let (game, state) = (Game::new(MOVER), include_bytes!("files/rzip2.state"));
    game.write("probe.cart", include_bytes!("files/probe.cart")).write("from", state);
    game.succeeds("run probe.cart --state from --frames 1 --hashes rest");
    game.succeeds("run probe.cart --frames 200 --hashes all");
    assert!(game.text("all").lines().skip(1).any(|line| line == game.text("rest").trim()), "{}", game.text("rest"));
    game.write("from", &state[..state.len() - 1]).fails("run probe.cart --state from --frames 1", &["truncated"]);
}

#[test]
fn a_journal_becomes_the_replay_that_reproduces_its_state() {
    let game = played();
    let printed = game.succeeds("recover end").stdout;
    assert_eq!(printed.split_once('\n').unwrap().1, PLAY);
    game.succeeds("recover end --replay out");
    game.succeeds("run game --headless --input out --save-state again");
    assert!(game.read("again") == game.read("end"));
}

#[test]
fn the_state_of_a_crash_reports_it_and_so_does_its_replay() {
    let game = Game::new("repeat os.wait(1) until os.read1('controller').y\nerror('crashed')");
    let mut console = Console::new(&project::load(&game.path("game")).unwrap()).unwrap();
    for held in [0, 0, 2] {
        console.tick(Input { pads: [held, 0, 0, 0], ..Input::default() });
    }
    game.write("crash", state_of(&console)).succeeds("recover crash --replay in");
    game.fails("run game --headless --state crash", &["main.lua:2: crashed"]);
    game.fails("run game --headless --input in", &["main.lua:2: crashed"]);
}

#[test]
fn save_ram_is_recovered_from_a_state_that_does_not_load() {
    let game = Game::new("mem.poke(mem.SAVE_RAM + 1, 7)");
    game.succeeds("run game --headless --save-state whole");
    let packed = as_retroarch_saves(&game.read("whole"));
    game.write("cut", &packed[..packed.len() / 2]).fails("run game --headless --state cut", &["cut: ", "truncated"]);
    game.succeeds("recover cut --srm out.srm");
    let mut expected = vec![0; 32 << 10];
    expected[1] = 7;
    assert!(game.read("out.srm") == expected);
}

#[test]
fn a_state_of_the_first_release_loads_with_its_unchanged_source_folder() {
    let frozen =
        |file: &str| std::fs::read(format!("{}/../tests/frozen/v1/states/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let game = Game::new("");
    game.write("game/main.lua", frozen("clicker.lua")).write("old", frozen("clicker-full-journal.state"));
    game.write("game/cart.toml", "title = 'clicker'\nid = 'clicker'\nmouse = true");
    game.succeeds("run game --state old --frames 60 --hashes now");
    assert!(game.read("now") == frozen("clicker-full-journal.hashes"));
}

fn state_of(console: &Console) -> Vec<u8> {
    let mut state = vec![0; console.state_size()];
    console.save_state(&mut state).unwrap();
    state
}

#[test]
fn a_bad_state_file_is_refused_with_the_reason() {
    let game = played();
    let state = game.read("end");
    let changed = |mut bytes: Vec<u8>, position: usize| {
        bytes[position] ^= 3;
        bytes
    };
    for (file, reason) in [
        (b"hello".to_vec(), "not an Everett state"),
        (state[..state.len() - 1].to_vec(), "truncated"),
        (changed(state.clone(), 200), "the state is damaged"),
        (changed(as_retroarch_saves(&state), 100), "the compressed state is damaged"),
        (changed(as_retroarch_saves(&state), 6), "the compressed state is damaged"),
        ([&b"#RZIPv\x03"[..], &state].concat(), "version 3 of RetroArch's compression"),
        (changed(container(&state), 7), "version 2 of RetroArch's container"),
        (container(&state)[..26].to_vec(), "no core's state"),
        (rzip(&state, 100), "the compressed state is damaged"),
        (rzip(&[], MAX_STATE_FILE_BYTES), "truncated"),
        (rzip(&[], MAX_STATE_FILE_BYTES + 1), "a state has at most 536870912"),
    ] {
        game.write("bad", file).fails("run game --headless --state bad", &["bad: ", reason]);
    }
    game.write("game/main.lua", MOVER).fails("run game --headless --state end", &["from another cart"]);
}
