//! `cart-tool invaders`, and the invaders of `cart.toml`.

use std::fs::File;
use std::io::BufReader;

use everett_cart::Cart;
use everett_cart::limits::MAX_IMAGES;
use everett_project::invaders::MAX_SIDE;

use crate::{Game, rgba_png};

const PLAIN: [&str; 5] = [".#.#.", "##.##", ".###.", "#...#", ".###."];
const HIGHLIGHTED: [&str; 5] = [".R.R.", "##.##", ".###.", "#...#", ".###."];

fn rows(indices: &[u8], width: usize) -> Vec<String> {
    indices.chunks(width).map(|row| row.iter().map(|&index| ['.', '#', 'R'][usize::from(index)]).collect()).collect()
}

#[track_caller]
fn drawn(args: &str) -> Vec<String> {
    let game = Game::new();
    game.succeeds(&format!("invaders {args} -o out.png"));
    let mut reader = png::Decoder::new(BufReader::new(File::open(game.path("out.png")).unwrap())).read_info().unwrap();
    assert_eq!(reader.info().palette.as_deref().unwrap(), [0, 0, 0, 255, 255, 255, 255, 0, 0]);
    assert_eq!(reader.info().trns.is_some(), args.contains("--transparent"));
    let mut indices = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut indices).unwrap().width;
    rows(&indices, width as usize)
}

fn frames(cart: &Cart, name: &str) -> Vec<Vec<String>> {
    cart.sprites[name].frames.iter().map(|frame| rows(&frame.texels, frame.width.into())).collect()
}

fn with_tables(tables: &str) -> Game {
    Game::new().with("cart.toml", format!("title = 'Test'\n{tables}"))
}

#[test]
fn one_invader_is_drawn_sharp_at_any_scale() {
    assert_eq!(drawn("11173 --scale 1 --margin 0"), PLAIN);
    assert_eq!(drawn("178773 --highlights --scale 1 --margin 0 --transparent"), HIGHLIGHTED);
    let doubled = drawn("11173 --scale 2 --margin 1");
    assert_eq!(doubled[..4], ["............", "...##..##...", "...##..##...", ".####..####."]);
    assert_eq!(doubled.len(), 12);
}

#[test]
fn a_sheet_has_the_invaders_that_lua_draws_from_its_seed() {
    let game = Game::new().with("draw.lua", "math.randomseed(7) for _ = 1, 6 do print(math.random(0, 32767)) end");
    let numbers = String::from_utf8(game.succeeds("exec game/draw.lua").stdout).unwrap().trim().replace('\n', " ");
    let sheet = drawn("--rows 2 --columns 3 --scale 1 --margin 1 --seed 7");
    assert_eq!((sheet[0].len(), sheet.len()), (21, 14));
    assert_eq!(drawn(&format!("{numbers} --rows 2 --scale 1")), sheet);
    assert_ne!(drawn("--rows 2 --columns 3 --scale 1 --margin 1 --seed 8"), sheet);

    let cart = with_tables("invaders.fleet = { count = 6, seed = 7 }").cart();
    assert_eq!(frames(&cart, "fleet").concat(), drawn(&format!("{numbers} --columns 1 --scale 1 --margin 0")));
}

#[test]
fn the_fractal_depends_on_its_seed_alone_and_has_large_invaders() {
    let fractal = drawn("--fractal --seed 3");
    assert_eq!((fractal[0].len(), fractal.len()), (888, 504));
    assert!(fractal.iter().any(|row| row.contains(&"#".repeat(20))));
    assert_eq!(drawn("--fractal --seed 3"), fractal);
    assert_ne!(drawn("--fractal --seed 4"), fractal);
}

#[test]
fn numbers_and_sizes_end_at_their_limits() {
    let game = Game::new();
    game.succeeds("invaders 32767 -o a.png");
    game.fails("invaders 32768 -o a.png", &["0 to 32767", "524287"]);
    game.succeeds("invaders 524287 --highlights -o a.png");
    game.fails("invaders 524288 --highlights -o a.png", &["524287"]);
    game.fails("invaders 1 2 3 --rows 1 --columns 2 -o a.png", &["3 invaders do not fit"]);
    assert_eq!(drawn("--rows 1 --columns 1024 --scale 2 --margin 3")[0].len() as u64, MAX_SIDE);
    game.fails("invaders --rows 1 --columns 3277 --scale 1 --margin 0 -o a.png", &["16385x5", "limit is 16384"]);
    game.fails("invaders --rows 65535 --columns 65535 --scale 65535 -o a.png", &["limit is 16384"]);
}

#[test]
fn a_table_makes_a_sprite_with_a_frame_for_each_number() {
    let cart = with_tables(
        "invaders.boss = { number = 178773, highlight = true }
         invaders.pair = { numbers = [0, 11173] }
         invaders.large = { number = 11173, scale = 3 }",
    )
    .cart();
    assert_eq!(frames(&cart, "boss"), [HIGHLIGHTED]);
    assert_eq!(frames(&cart, "pair"), [["....."; 5], PLAIN]);
    assert_eq!(frames(&cart, "large")[0][2..4], ["...###...###...", "######...######"]);
    assert_eq!(cart.palettes[0][..3], [[0; 4], [255; 4], [255, 0, 0, 255]]);
}

#[test]
fn the_carts_seed_chooses_the_invaders_of_tables_that_have_none() {
    let game = with_tables("seed = 1\ninvaders = { a.count = 4, b.count = 4, own = { count = 4, seed = 1 } }");
    let bytes = |seed: u64| {
        game.succeeds(&format!("build game --seed {seed}"));
        std::fs::read(game.path("game.cart")).unwrap()
    };
    assert_eq!(bytes(1), game.bytes());
    assert_eq!(bytes(2), bytes(2));
    let [first, second] = [1, 2].map(|seed| Cart::from_bytes(&bytes(seed)).unwrap());
    assert_ne!(frames(&first, "a"), frames(&first, "b"));
    assert_ne!(frames(&first, "a"), frames(&second, "a"));
    assert_eq!(frames(&first, "own"), frames(&second, "own"));
}

#[test]
fn a_bad_table_is_shown_with_what_is_valid() {
    for (table, cause) in [
        ("a = { numbers = [1, 32768] }", "0 to 32767"),
        ("a = {}", "one of `number`, `numbers` and `count`"),
        ("a = { number = 1, seed = 2 }", "only `count` takes a `seed`"),
        ("a = { count = 0 }", "from 1 to"),
        (&format!("a = {{ count = {} }}", MAX_IMAGES + 1), "from 1 to"),
        ("a = { number = 1, scale = 820 }", "from 1 to 819"),
        ("a = { count = 3, scale = 819 }", "pixels"),
        ("ball = { number = 1 }", "has this name too"),
    ] {
        let game = with_tables(&format!("invaders.{table}")).with("art/ball.png", rgba_png(1, &[[0; 4]]));
        game.fails("build game", &["game/cart.toml:2:", cause]);
    }
    with_tables(&format!("invaders.a.count = {MAX_IMAGES}")).succeeds("build game");
    with_tables("invaders.a = { number = 1, scale = 819 }").succeeds("build game");
}
