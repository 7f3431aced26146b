use std::collections::BTreeSet;
use std::io::Cursor;

use cart_tool::capture::MAX_WAV_FRAMES;
use everett_video::{Picture, WIDTH};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Game, MOVER, assert_has, color};

/// What a viewer shows, and for how many hundredths of a second.
fn view_gif(game: &Game, file: &str) -> Vec<(Picture, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(Cursor::new(game.read(file))).unwrap();
    let (mut screen, mut shown) = (Picture::new().xrgb().to_vec(), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (i, rgba) in frame.buffer.chunks(4).enumerate().filter(|(_, rgba)| rgba[3] != 0) {
            screen[(top + i / width) * WIDTH + left + i % width] = color(rgba);
        }
        shown.push((Picture::from_fn(|x, y| screen[y * WIDTH + x]), frame.delay));
    }
    shown
}

fn picture_after(game: &Game, frames: usize, options: &str) -> Picture {
    game.succeeds(&format!("run game --headless --frames {frames} --png last.png{options}"));
    game.picture("last.png")
}

#[test]
fn a_run_prints_the_outermost_result_and_stops() {
    let game = Game::new("print('hello') os.wait(2) return 42");
    let printed = game.succeeds("run game --headless --frames 100 --hashes out");
    assert_eq!((printed.stdout.as_str(), printed.stderr.as_str()), ("hello\n42\n", ""));
    assert_eq!(game.text("out").lines().count(), 3);
    assert_has(&game.succeeds("run game").stderr, &["plays headless"]);
}

#[test]
fn the_length_of_a_run_comes_from_the_option_the_replay_or_the_default() {
    let game = Game::new("while true do print() os.wait(1) end");
    game.write("short", "9 1 a").write("exact", "frames 5\n9 1 a");
    for (options, frames) in
        [("", 600), (" --input short", 69), (" --input exact", 5), (" --input exact --frames 7", 7)]
    {
        assert_eq!(game.succeeds(&format!("run game --headless{options}")).stdout.len(), frames, "{options}");
    }
}

#[test]
fn the_png_the_wav_and_the_hashes_tell_of_the_same_frames() {
    let game = Game::new(MOVER);
    game.write("in", "2 1 right").succeeds("run game --headless --input in --frames 5 --png p --wav w --hashes h");
    let picture = game.picture("p");
    assert_eq!([12, 13, 16, 17].map(|x| picture.pixel(x, 10)), [0, 0xFF8000, 0xFF8000, 0]);

    let wav = hound::WavReader::new(Cursor::new(game.read("w"))).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().channels, wav.duration()), (48_000, 2, 5 * 800));
    let last_samples = xxh3_64(game.read("w").last_chunk::<3200>().unwrap());
    let last_line = format!("4 {:016x} {last_samples:016x}", xxh3_64(&picture.to_rgb()));
    assert_eq!(game.text("h").lines().last(), Some(last_line.as_str()));
    assert_eq!(picture_after(&game, 5, " --input in --renderer gl"), picture);
}

#[test]
fn a_replay_gives_the_mouse_the_save_and_writes_to_ram() {
    let game = Game::new(
        "for _ = 1, 3 do
          local mouse = os.read1('mouse')
          print(mouse.x, mouse.y, mouse.left, mem.peek(0xFFF), mem.peek(mem.SAVE_RAM), mem.peek(mem.SAVE_RAM + 1))
          os.wait(1)
        end",
    );
    game.write("game/cart.toml", "title = 'Test'\nmouse = true");
    game.write("in", "save 0102\n1 mouse 30 40 left\n2 write 0xfff 0708");
    let printed = game.succeeds("run game --headless --input in").stdout.replace('\t', " ");
    assert_eq!(printed, "0 0 false 0 1 2\n30 40 true 0 1 2\n30 40 true 7 8 2\n");
}

#[test]
fn a_replay_that_powershell_wrote_is_refused_with_the_cure() {
    let utf16 = Vec::from_iter("\u{feff}60 1 start\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    Game::new(MOVER).write("in", utf16).fails("run game --headless --input in", &["in: ", "save it as UTF-8"]);
}

#[test]
fn every_run_starts_with_empty_save_ram() {
    let game = Game::new("print(save.read()) save.write(1)");
    for _ in 0..2 {
        assert_eq!(game.succeeds("run game --headless").stdout, "nil\n");
    }
    assert_eq!(std::fs::read_dir(&game.0).unwrap().count(), 1);
}

#[test]
fn a_gif_is_exact_keeps_time_and_stores_a_still_picture_once() {
    let game = Game::new(MOVER);
    game.write("in", "2 1 right\n7 1").succeeds("run game --headless --input in --frames 120 --gif g");
    let expected = [(1, 3), (3, 4), (5, 3), (7, 190)].map(|(n, delay)| (picture_after(&game, n, " --input in"), delay));
    assert_eq!(view_gif(&game, "g"), expected);
    assert!(game.read("g").len() < 1000);
}

#[test]
fn a_gif_is_exact_up_to_256_colours_and_near_beyond() {
    for (colors, most_error) in [(256, 0), (257, 2), (448, 4)] {
        let game = Game::new(&format!(
            "gfx.rect(0, 0, 448, 252, 0x808080) os.wait(2)
            for x = 0, {colors} - 1 do gfx.rect(x, 0, 1, 251, x % 256 << 16 | x // 256) end"
        ));
        let picture = picture_after(&game, 3, " --gif g");
        assert_eq!(picture.xrgb().iter().collect::<BTreeSet<_>>().len(), colors);
        let (shown, _) = view_gif(&game, "g").pop().unwrap();
        let errors = shown.to_rgb().into_iter().zip(picture.to_rgb()).map(|(a, b)| a.abs_diff(b));
        assert!(errors.max().unwrap() <= most_error, "{colors} colours");
    }
}

#[test]
fn a_lua_error_is_reported_and_leaves_earlier_outputs_whole() {
    let game = Game::new("os.wait(3)\nlocal ship\nprint(ship.x)");
    let parts = ["main.lua:3: attempt to index a nil value (local 'ship')", "print(ship.x)", "traceback"];
    game.write("h", "old").fails("run game --headless --hashes h --gif g --wav w", &parts);
    assert_eq!(game.text("h"), "old");
    assert_eq!(std::fs::read_dir(&game.0).unwrap().count(), 2);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_game_plays() {
    let game = Game::new("print('played')");
    assert_eq!(game.fails("run game --headless --png game", &["cannot write game"]).stdout, "");
    game.succeeds(&format!("run game --headless --wav w --frames {MAX_WAV_FRAMES}"));
    game.fails(&format!("run game --headless --wav w --frames {}", MAX_WAV_FRAMES + 1), &["a WAV holds at most"]);
}

#[test]
fn an_output_never_replaces_a_file_of_another_kind() {
    let game = Game::new(MOVER);
    game.write("play.INPUT", "frames 2").succeeds("run game --input play.INPUT --save-state end.state --png last.png");
    game.succeeds("run game --state end.state --frames 1 --save-state end.state --png last.png");
    game.succeeds("build game");
    game.succeeds("build game -o cart.png");
    for (command, file) in [
        ("run game --png", "game.cart"),
        ("run game --png", "cart.png"),
        ("run game --gif", "game/main.lua"),
        ("run game --input play.INPUT --hashes", "play.INPUT"),
        ("recover end.state --srm", "end.state"),
        ("score game --bot game/main.lua --replay", "game/main.lua"),
        ("levels sheet game -o", "game.cart"),
        ("invaders -o", "game/cart.toml"),
    ] {
        let before = game.read(file);
        game.fails(&format!("{command} {file}"), &[file, "another kind of file"]);
        assert_eq!(game.read(file), before);
    }
}

#[test]
fn a_damaged_cart_is_refused_with_the_reason() {
    let game = Game::new(MOVER);
    game.succeeds("build game");
    game.succeeds("run game.cart --headless --frames 1");
    let mut cart = game.read("game.cart");
    game.write("short.cart", &cart[..cart.len() - 1]).fails("run short.cart --headless", &["short.cart", "truncated"]);
    *cart.last_mut().unwrap() ^= 1;
    game.write("bad.cart", &cart).fails("run bad.cart --headless", &["bad.cart", "damaged"]);
}

#[test]
fn a_note_of_440_hz_measures_440_hz() {
    let game = Game::new("snd.play('a') os.wait(99)");
    game.write("game/sound/a.mml", "t60 @sine o4 a1").succeeds("run game --headless --frames 90 --wav a.wav");
    let wav = hound::WavReader::open(game.path("a.wav")).unwrap();
    let second: Vec<i16> = wav.into_samples().map(Result::unwrap).step_by(2).skip(12_000).take(48_001).collect();
    assert_eq!(second.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count(), 440);
}

#[test]
fn the_atlas_is_shown_in_a_file_or_over_the_picture() {
    let game = Game::new(
        "local spr = gfx.new_sprite(40, 40, ('\\12'):rep(1600))
        while true do os.write('gfx', { spr = spr, x = 9, y = 9 }) end",
    );
    let [plain, overlaid] = ["", " --overlay atlas --atlas atlas.png"].map(|options| picture_after(&game, 2, options));
    const ORANGE: u32 = 0xFF_8000;
    assert_eq!(
        [overlaid.pixel(9, 9), overlaid.pixel(WIDTH - 200, 4), plain.pixel(WIDTH - 200, 4)],
        [ORANGE, ORANGE, 0]
    );
    assert_ne!(picture_after(&game, 2, " --overlay statistics"), plain);

    let mut reader = png::Decoder::new(Cursor::new(game.read("atlas.png"))).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut rgb).unwrap().width, 1024);
    // Its last row and column are under the mark of a hit.
    assert_eq!(rgb.chunks(3).filter(|rgb| color(rgb) == ORANGE).count(), 39 * 39);
}
