//! `cart-tool build` and `info`, run as a maker runs them.

mod invaders;
mod label;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use everett_cart::Cart;
use tempfile::TempDir;

/// A scratch folder that holds a source folder named `game`.
struct Game(TempDir);

impl Game {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("cart.toml", "title = \"Test\"\n").with("main.lua", "print(1)\n")
    }

    fn with(self, file: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path("game").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cart-tool"));
        command.current_dir(&self.0).args(args.split(' '));
        command
    }

    #[track_caller]
    fn succeeds(&self, args: &str) -> Output {
        let output = self.command(args).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output
    }

    #[track_caller]
    fn fails(&self, args: &str, expected: &[&str]) {
        let output = self.command(args).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap().replace('\\', "/");
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(expected.iter().all(|part| message.contains(part)), "{message}");
    }

    #[track_caller]
    fn bytes(&self) -> Vec<u8> {
        self.succeeds("build game");
        fs::read(self.path("game.cart")).unwrap()
    }

    #[track_caller]
    fn cart(&self) -> Cart {
        Cart::from_bytes(&self.bytes()).unwrap()
    }
}

fn rgba_png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, pixels.len() as u32 / width);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    file
}

#[test]
fn the_seed_and_the_output_can_be_chosen() {
    let game = Game::new().with("cart.toml", "title = 'Test'\nseed = 5");
    game.succeeds("build game --seed 7 -o out/variant.cart");
    assert_eq!(Cart::from_bytes(&fs::read(game.path("out/variant.cart")).unwrap()).unwrap().metadata.seed, 7);
}

#[test]
fn a_failed_build_leaves_the_previous_cart_and_nothing_else() {
    let game = Game::new();
    let before = game.bytes();
    let game = game.with("art/ball.png", "not a picture");
    game.fails("build game", &["game/art/ball.png", "not a valid PNG"]);
    assert_eq!(fs::read(game.path("game.cart")).unwrap(), before);
    assert_eq!(fs::read_dir(&game.0).unwrap().count(), 2);
}

#[test]
fn only_a_cart_is_overwritten() {
    let game = Game::new();
    game.fails("build game -o game/main.lua", &["game/main.lua exists and is not a cart"]);
    game.fails("build game -o game", &["cannot write game", "not an ordinary file"]);
    assert_eq!(fs::read(game.path("game/main.lua")).unwrap(), b"print(1)\n");
    game.succeeds("build game -o game.bin");
    game.succeeds("build game -o game.bin");
}

#[test]
fn a_cart_is_never_written_under_the_name_of_another_kind_of_file() {
    let game = Game::new();
    for name in ["game.exe", "game.EXE", "index.html", "game.zip", "game.gif"] {
        game.fails(&format!("build game -o {name}"), &["makes a cart", "export"]);
        assert!(!game.path(name).exists());
    }
}

#[test]
fn a_dash_sends_a_file_to_standard_output_and_nothing_else_goes_there() {
    let game = Game::new();
    for command in [
        "build game -o",
        "run game --frames 2 --png",
        "run game --frames 2 --wav",
        "run game --frames 2 --gif",
        "run game --frames 2 --hashes",
        "invaders 7 -o",
    ] {
        game.succeeds(&format!("{command} out"));
        assert!(game.succeeds(&format!("{command} -")).stdout == fs::read(game.path("out")).unwrap(), "{command}");
        fs::remove_file(game.path("out")).unwrap();
    }
    assert_eq!(game.succeeds("run game --frames 2 --png -").stderr, b"1\n");
    game.fails("run game --png - --wav -", &["only one file"]);
    assert!(!game.path("-").exists());
}

#[test]
fn a_cache_on_disk_is_used_and_a_damaged_one_changes_nothing() {
    let game = Game::new().with("sound/tune.mml", "c16 d16");
    let build = |cache: &str| game.command("build game -o -").env("EVERETT_CACHE", cache).output().unwrap().stdout;
    let uncached = build("");
    assert!(uncached.starts_with(&everett_cart::MAGIC) && build("cache") == uncached);
    let entry = fs::read_dir(game.path("cache")).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read(&entry).unwrap();
    for damaged in [&whole[..], &whole[..100], &[&[!whole[0]], &whole[1..]].concat()] {
        fs::write(&entry, damaged).unwrap();
        assert!(build("cache") == uncached && fs::read(&entry).unwrap() == whole);
    }
    assert!(build("game/main.lua") == uncached, "a cache that cannot be written is done without");
}

#[test]
fn info_describes_a_folder_and_its_cart_alike() {
    let game = Game::new()
        .with("cart.toml", "title = 'Test'\nart.walk.grid = [2, 3]")
        .with("art/walk.png", rgba_png(4, &[[1, 2, 3, 255]; 12]));
    let identity = format!("{:016x}", game.cart().identity());
    let report = String::from_utf8(game.succeeds("info game").stdout).unwrap();
    for part in ["Test", &identity, "2 MiB", "2 of 65000", "main.lua  9 bytes", "2x3, 2 frames, palette 0"] {
        assert!(report.contains(part), "{report}");
    }
    assert_eq!(game.succeeds("info game.cart").stdout, report.as_bytes());
}

#[test]
fn info_lists_tags_maps_and_sounds() {
    let tag =
        "art.a = { grid = [1, 2], duration = 30, tags.hop = { from = 1, to = 2, direction = 'pingpong_reverse' } }";
    let map = "<map orientation='orthogonal' width='2' height='1' tilewidth='1' tileheight='2'>
        <tileset firstgid='1' name='t' tilewidth='1' tileheight='2'><image source='../art/a.png'/></tileset>
        <layer width='2' height='1'><data encoding='csv'>1,2</data></layer></map>";
    let game = Game::new()
        .with("cart.toml", format!("title = 'Test'\nsound.ping.preset = 'coin'\n{tag}"))
        .with("art/a.png", rgba_png(2, &[[1, 2, 3, 255]; 4]))
        .with("maps/m.tmx", map);
    let report = String::from_utf8(game.succeeds("info game").stdout).unwrap();
    for part in [
        "60 ms\n    tag \"hop\": frames 1 to 2, pingpong_reverse",
        "m  2x2, cells of 1x2\n    tileset \"t\": 2 tiles\n    layer \"\": 2 tiles",
        "\nsound\n  ping  0.",
    ] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn warnings_and_errors_go_to_standard_error_under_one_heading() {
    let game = Game::new().with("art/photo.JPG", "").with("art/a.gif", "GIF89a");
    game.fails("build game", &["warning: game/art/photo.JPG was left out", "\nerror: game/art/a.gif: the GIF"]);
}

#[test]
#[cfg(unix)]
fn links_are_followed_but_not_in_circles() {
    let game = Game::new().with(".vendor/vector.lua", "");
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, game.path(name)).unwrap();
    link(".vendor", "game/lib");
    link("an editor's lock", "game/.#main.lua");
    assert_eq!(Vec::from_iter(game.cart().sources.keys()), ["lib/vector.lua", "main.lua"]);
    link(".", "game/again");
    game.fails("build game", &["game/again is a link to a folder that contains it"]);
}

#[test]
fn a_bad_cart_is_refused_with_its_name_and_the_reason() {
    let game = Game::new();
    fs::write(game.path("short.cart"), &game.bytes()[..50]).unwrap();
    game.fails("info short.cart", &["short.cart: the cart is truncated"]);
    game.fails("info game/main.lua", &["main.lua: this is not an Everett cart"]);
    game.fails("info missing.cart", &["missing.cart"]);
    game.fails("build game.cart", &["game.cart is not a folder"]);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let game = Game::new();
    let output = game.command("info game").stdout(writer).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    // A process that another test is starting may hold the reader for a moment, and then the writes succeed.
    assert!(matches!(output.status.code(), Some(141 | 0)));
}
