//! Animations, fonts, maps and sounds: their rules, their bytes, and the helpers that play them.

use everett_cart::limits::*;
use everett_cart::map::{
    Cell, Content, DrawOrder, Grid, Layer, Map, Object, Orientation, Picture, Plane, Shape, Stagger, Tile, Tileset,
    Value,
};
use everett_cart::{
    Animation, AnimationTag, Cart, Error, Font, Glyph, Image, NamedPalette, Slice, SliceKey, Sound, Sprite,
};
use xxhash_rust::xxh3::xxh3_64;

fn sample() -> Cart {
    let mut cart = Cart::new("Hi", "");
    let image = Image { width: 2, height: 1, palette: 0, texels: vec![1, 2] };
    cart.palettes.push([[1, 2, 3, 255]; 16]);
    cart.sprites.insert("a".into(), Sprite { frames: vec![image.clone(); 2] });
    cart.unnamed_images.push(image);
    let animation = Animation::even(2);
    cart.animations.insert("a".into(), Animation { tags: [("t".into(), animation.whole())].into(), ..animation });
    cart.named_palettes.insert("p".into(), NamedPalette { first: 0, colors: 3 });
    cart.fonts
        .insert("f".into(), Font { line_height: 8, glyphs: [(' ', Glyph { image: Some(0), advance: 4 })].into() });
    cart.sounds
        .insert("s".into(), Sound { rate: 8000, channels: 1, length: 1, loop_start: 0, loop_end: 1, qoa: vec![0; 40] });
    cart.tilesets.push(Tileset { tile_count: 1, ..Tileset::default() });
    cart.tiles.push(Tile { image: Some(0), size: [2, 1], animation: vec![(0, 5)], ..Tile::default() });

    let mut plane = Plane::default();
    plane.set(-1, 0, Cell::new(0, Cell::TRANSPOSE).0);
    let object = Object { shape: Shape::Tile(Cell::new(0, 0), [1.0, 2.0]), ..Object::default() };
    let layers = [
        Content::Grid(Grid { cell_size: [8, 8], planes: vec![plane], ..Grid::default() }),
        Content::Objects(vec![object]),
        Content::Picture(Picture { image: 0, size: [64, 64], repeat: [true; 2] }),
    ];
    let properties = vec![("v".into(), Value::List(vec![Value::Float(0.5), Value::Text("é".into())]))];
    let layers = layers.map(|content| Layer::new("l", content)).into();
    cart.maps.insert("m".into(), Map { cell_size: [8, 8], tilesets: vec![0], layers, properties, ..Map::default() });
    cart
}

fn map(cart: &mut Cart) -> &mut Map {
    cart.maps.get_mut("m").unwrap()
}

fn sections(cart: &Cart) -> Vec<([u8; 4], Vec<u8>)> {
    let file = cart.to_bytes().unwrap();
    let (mut rest, mut sections) = (&file[24..], Vec::new());
    while let [tag, unpacked, packed, ..] = rest.as_chunks().0 {
        let [unpacked, packed] = [unpacked, packed].map(|&length| u32::from_le_bytes(length) as usize);
        sections.push((*tag, lz4_flex::block::decompress(&rest[12..][..packed], unpacked).unwrap()));
        rest = &rest[12 + packed..];
    }
    sections
}

fn read(sections: &[([u8; 4], Vec<u8>)]) -> Result<Cart, Error> {
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let mut body = Vec::new();
    for (tag, contents) in sections {
        let block = lz4_flex::block::compress(contents);
        body.extend([&tag[..], &length(contents.len()), &length(block.len()), &block].concat());
    }
    let checksum = xxh3_64(&body).to_le_bytes();
    Cart::from_bytes(&[&everett_cart::MAGIC[..], &length(2), &length(24 + body.len()), &checksum, &body].concat())
}

#[test]
fn every_kind_of_asset_comes_back_from_its_section() {
    let sections = sections(&sample());
    assert_eq!(
        Vec::from_iter(sections.iter().flat_map(|(tag, _)| *tag)),
        b"METACODEPALSSPRSANIMNPALFONTIMGSTSETTILEMAPSSNDS"
    );
    assert_eq!(sections[6].1, b"\x01\0\0\0\x01\0\0\0f\x08\0\x01\0\0\0 \0\0\0\x01\0\0\0\0\x04\0");
    assert_eq!(read(&sections), Ok(sample()));
}

fn use_everything(cart: &Cart) {
    for animation in cart.animations.values() {
        animation.tags.values().for_each(|&tag| assert!(animation.frame_at(tag, 777).0 < animation.durations_ms.len()));
    }
    for (map, layer) in cart.maps.values().flat_map(|map| map.layers.iter().map(move |layer| (map, layer))) {
        match &layer.content {
            Content::Group => {}
            Content::Grid(grid) => {
                grid.visible([i32::MIN, i32::MAX], [448, 252]);
                let lattice = map.orientation.lattice(grid.cell_size);
                lattice.cell_at([-1e30, 3.0]);
                if let Some([column, row, columns, rows]) = map.cells {
                    lattice.bounds([column..column + columns, row..row + rows]);
                }
                for (column, row, cell) in grid.planes[0].iter() {
                    cart.place_cell(&lattice, [column, row], Cell(cell), 9);
                }
            }
            Content::Objects(objects) => objects.iter().for_each(|object| _ = cart.place_object(object, 9)),
            Content::Picture(picture) => _ = cart.place_picture(*picture, [i32::MIN, 0], [448, 252]).count(),
        }
    }
    cart.find_tile(0, 0);
}

#[test]
fn a_changed_byte_gives_a_refusal_or_a_cart_that_is_safe_to_use() {
    let mut cart = sample();
    let stagger = Stagger { columns: true, even: false };
    (map(&mut cart).orientation, map(&mut cart).cells) = (Orientation::Hexagonal(stagger, 4), Some([-1, 0, 2, 1]));
    let Content::Grid(grid) = &mut map(&mut cart).layers[0].content else { unreachable!() };
    grid.order = Some(DrawOrder { cells: [-1, 0, 2, 1], ranks: vec![Plane::default()] });
    let key = SliceKey { bounds: [1, 2, 3, 4], border: Some([1; 4]), pivot: Some([-1, 0]) };
    let sprite = cart.sprites.keys().next().unwrap().clone();
    cart.slices.insert(sprite, vec![Slice { name: "s".into(), keys: [(0, key)].into() }]);
    let mut sections = sections(&cart);
    assert_eq!(read(&sections).unwrap().maps, cart.maps);
    assert_eq!(read(&sections).unwrap().slices, cart.slices);
    for section in 4..sections.len() {
        for (offset, byte) in (0..sections[section].1.len()).flat_map(|offset| [0, 2, 255].map(|byte| (offset, byte))) {
            let original = std::mem::replace(&mut sections[section].1[offset], byte);
            read(&sections).iter().for_each(use_everything);
            sections[section].1[offset] = original;
        }
    }
}

#[test]
fn each_limit_allows_its_value_and_refuses_one_more() {
    type Fill = fn(&mut Cart, usize);
    let limits: [(usize, Fill); 6] = [
        (MAX_TILES, |cart, n| cart.tiles.resize(n, Tile { size: [1, 1], ..Tile::default() })),
        (MAX_TILE_FRAMES, |cart, n| cart.tiles[0].animation.resize(n, (0, 1))),
        (MAX_SOUNDS, |cart, n| {
            let sound = cart.sounds["s"].clone();
            cart.sounds.extend((1..n).map(|i| (i.to_string(), sound.clone())));
        }),
        (MAX_VALUE_DEPTH, |cart, n| {
            map(cart).properties[0].1 = (1..n).fold(Value::Integer(1), |inner, _| Value::List(vec![inner]));
        }),
        (MAX_SECTION_ITEMS, |cart, n| {
            *map(cart) = Map { cell_size: [1, 1], tilesets: vec![0; n - 1], ..Map::default() }
        }),
        (MAX_CELL_DISTANCE as usize, |cart, n| {
            let Content::Grid(grid) = &mut map(cart).layers[0].content else { unreachable!() };
            grid.values.set(0, -(n as i32), 1);
        }),
    ];
    for (limit, fill) in limits {
        let mut cart = sample();
        fill(&mut cart, limit);
        assert!(Cart::from_bytes(&cart.to_bytes().unwrap()).unwrap() == cart);
        fill(&mut cart, limit + 1);
        let message = cart.to_bytes().unwrap_err().to_string();
        assert!(message.contains(&limit.to_string()), "{message}");
    }
}

#[test]
fn endlessly_nested_properties_do_not_overflow_the_stack() {
    let mut sections = sections(&sample());
    let (_, maps) = sections.iter_mut().find(|(tag, _)| tag == b"MAPS").unwrap();
    maps.truncate(maps.iter().rposition(|&byte| byte == b'v').unwrap() + 1);
    maps.extend([6, 1, 0, 0, 0].repeat(100_000));
    assert!(read(&sections).unwrap_err().to_string().contains("levels in a property"));
}

#[test]
fn a_tag_plays_in_its_direction_for_its_passes() {
    let animation = Animation { durations_ms: vec![9, 1, 2, 1], ..Animation::even(0) };
    let play = |reverse, ping_pong, passes| {
        let tag = AnimationTag { first: 1, last: 3, reverse, ping_pong, passes };
        let shown = (0..11).map(|ms| animation.frame_at(tag, ms));
        String::from_iter(
            shown.map(|(frame, has_ended)| (if has_ended { b'a' - 1 } else { b'0' } + frame as u8) as char),
        )
    };
    assert_eq!(play(false, false, 0), "12231223122");
    assert_eq!(play(true, false, 2), "32213221aaa");
    assert_eq!(play(false, true, 0), "12232212232");
    assert_eq!(play(false, true, 2), "1223221aaaa");
    assert_eq!(play(true, true, 3), "3221223221a");
}

#[test]
fn only_the_cells_that_reach_the_screen_are_visible() {
    let grid = Grid { cell_size: [16, 16], ..Grid::default() };
    assert_eq!(grid.visible([0, 0], [448, 252]), [0..28, 0..16]);
    assert_eq!(grid.visible([1, -16_005], [448, 252]), [-1..28, 1000..1017]);
    assert_eq!(Grid { overhang: [0, 16, 1, 0], ..grid }.visible([0, 0], [448, 252]), [-1..28, 0..17]);
}
