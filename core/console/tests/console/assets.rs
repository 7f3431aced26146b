//! A cart with one of each kind of asset.

use std::collections::BTreeMap;

use everett_cart::map::{self, Cell, Content, Grid, Layer, Map, Object, Plane, Shape, Tile, Tileset};
use everett_cart::{Animation, AnimationTag, Cart, Font, Glyph, Image, NamedPalette, Sound};
use everett_console::Tuning;
use everett_video::Picture;

use crate::player::{self, BLUE, GREEN, Player, RED, assert_reports, one_line};

pub const WHITE: u32 = 0xFF_FFFF;

/// [`player::cart`], with more:
///
/// - `things/bar` shows its frames for 100 and 50 ms, and has the tags `jump` (once) and `back` (reversed).
/// - The palette `snow` is all white, and the font `tiny` has a 2x2 `a` and an `é`.
/// - The sound `tone` is half a second of 440 Hz, and `steady` a second at one level.
/// - The map `cave` is [`cave`].
pub fn cart(main: &str) -> Cart {
    let mut cart = player::cart(main);
    let tag = |reverse, passes| AnimationTag { first: 0, last: 1, reverse, ping_pong: false, passes };
    let tags = BTreeMap::from([("jump".into(), tag(false, 1)), ("back".into(), tag(true, 0))]);
    cart.animations.insert("things/bar".into(), Animation { durations_ms: vec![100, 50], tags });
    cart.named_palettes.insert("snow".into(), NamedPalette { first: 1, colors: 16 });

    let image = |texels: [u8; 4]| Image { width: 2, height: 2, palette: 0, texels: texels.into() };
    cart.unnamed_images = vec![image([1, 2, 3, 0]), image([2; 4]), image([3; 4])];
    let glyphs =
        [(' ', None), ('a', Some(1)), ('é', Some(2))].map(|(letter, image)| (letter, Glyph { image, advance: 3 }));
    cart.fonts.insert("tiny".into(), Font { line_height: 4, glyphs: glyphs.into() });

    let tile =
        |tileset, id, image| Tile { tileset, id, image: Some(image), size: [2, 2], alpha: 255, ..Tile::default() };
    let solid = Tile { properties: vec![("solid".into(), map::Value::Boolean(true))], ..tile(0, 0, 0) };
    let blinking = Tile { animation: vec![(1, 100), (3, 100)], ..tile(0, 2, 1) };
    cart.tiles = vec![solid, tile(0, 1, 1), blinking, tile(1, 0, 2)];
    let tileset = |name: &str, first_tile, tile_count| Tileset {
        name: name.into(),
        first_tile,
        tile_count,
        ..Tileset::default()
    };
    cart.tilesets = vec![tileset("rock", 0, 3), tileset("sea", 3, 1)];
    cart.maps.insert("cave".into(), cave());

    let sine = (0..24_000).map(|i| (8000.0 * (f64::from(i) * 440.0 / 48e3 * std::f64::consts::TAU).sin()) as i16);
    cart.sounds.insert("tone".into(), sound(&Vec::from_iter(sine)));
    cart.sounds.insert("steady".into(), sound(&[8000; 48_000]));
    cart
}

fn sound(samples: &[i16]) -> Sound {
    let (length, qoa) = (samples.len() as u32, everett_audio::qoa::encode(samples, 1, 48_000));
    Sound { rate: 48_000, channels: 1, length, loop_start: 0, loop_end: length, qoa }
}

/// A layer of 2x2 cells with these tiles.
pub fn tiles(name: &str, cells: impl IntoIterator<Item = (i32, i32, Cell)>) -> Layer {
    let mut plane = Plane::default();
    cells.into_iter().for_each(|(column, row, cell)| plane.set(column, row, cell.0));
    Layer::new(name, Content::Grid(Grid { cell_size: [2, 2], planes: vec![plane], ..Grid::default() }))
}

/// 1,000 by 500 cells of 2x2. Tile 0 is red, green, blue and clear, 1 is green, 2 blinks, and 3 is blue.
///
/// The top row of `ground` starts 0, 1, 2, 3, and its last cell is 1. The hidden `secret` has a 3 in cell 0, 1,
/// and `things` has a point and a tile.
fn cave() -> Map {
    let mut ground =
        tiles("ground", (0..4).map(|tile| (tile as i32, 0, Cell::new(tile, 0))).chain([(999, 499, Cell::new(1, 0))]));
    if let Content::Grid(grid) = &mut ground.content {
        grid.values.set(1, 0, 7);
        grid.value_names.insert(7, "lava".into());
    }
    let secret = Layer { visible: false, ..tiles("secret", [(0, 1, Cell::new(3, 0))]) };
    let object = |id, name: &str, shape| Object {
        id,
        name: name.into(),
        shape,
        visible: true,
        opacity: 1.0,
        ..Object::default()
    };
    let loot =
        vec![("loot".into(), map::Value::List(vec![map::Value::Color([1, 2, 3, 4]), map::Value::Text("é".into())]))];
    let start = Object { position: [0.5, 1.0], properties: loot, ..object(1, "start", Shape::Point) };
    let chest = Object {
        position: [20.0, 20.0],
        size: [4.0, 4.0],
        ..object(2, "chest", Shape::Tile(Cell::new(3, 0), [22.0; 2]))
    };
    Map {
        bounds: [0, 0, 2000, 1000],
        cell_size: [2, 2],
        tilesets: vec![0, 1],
        layers: vec![ground, secret, Layer::new("things", Content::Objects(vec![start, chest]))],
        properties: vec![("gravity".into(), map::Value::Float(0.5))],
        ..Map::default()
    }
}

pub fn play(main: &str) -> Player {
    Player::with(&cart(main), Tuning::default())
}

pub fn first_picture(main: &str) -> Picture {
    play(main).idle(1).picture()
}

#[track_caller]
pub fn printed(main: &str) -> String {
    one_line(&play(main).printed())
}

/// Checks that each one-line cart fails with its words.
#[track_caller]
pub fn assert_each_fails(cases: &[(&str, &str)]) {
    for (main, words) in cases {
        assert_reports(&play(main).report(), 1, words);
    }
}

/// A part of a picture, as rows of letters between spaces: `.` for black, and `?` for any colour without a letter.
pub fn sketch(picture: &Picture, [left, top, width, height]: [usize; 4]) -> String {
    let letters = [(0, '.'), (RED, 'R'), (GREEN, 'G'), (BLUE, 'B'), (WHITE, '#')];
    let letter =
        |x, y| letters.iter().find(|(color, _)| *color == picture.pixel(x, y)).map_or('?', |&(_, letter)| letter);
    Vec::from_iter((top..top + height).map(|y| String::from_iter((left..left + width).map(|x| letter(x, y))))).join(" ")
}

/// The top left corner of a cart's first frame.
pub fn corner(main: &str, width: usize, height: usize) -> String {
    sketch(&first_picture(main), [0, 0, width, height])
}
