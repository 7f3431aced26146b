//! Tiled maps draw as Tiled draws them.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use everett_cart::Cart;
use everett_cart::map::{Cell, Content, Grid, Object, Shape, Value};

use crate::Game;
use crate::art::{distinct_colors, grey, rgba_png};
use crate::aseprite::zlib;

pub const TILESET: &str =
    r#"<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>"#;

/// A picture from rows such as `"12/34"`, where each digit is ten times as bright a grey.
pub fn digits_png(rows: &str) -> Vec<u8> {
    let pixels = Vec::from_iter(rows.bytes().filter(u8::is_ascii_digit).map(|digit| grey((digit - b'0') * 10)));
    rgba_png(rows.find('/').unwrap_or(rows.len()) as u32, &pixels)
}

/// What a screen shows of a map, in the same notation.
pub fn shown(cart: &Cart, name: &str, position: [f64; 2], screen: [u32; 2], ms: u64) -> String {
    let ([x, y], seconds) = (position, ms as f64 / 1000.0);
    let console = crate::play(cart, &format!("gfx.map('{name}', {x}, {y}, {{ time = {seconds} }}) os.write()"));
    let picture = everett_video::render_reference(&console.frame());
    let digit = |x: u32, y: u32| ((picture.pixel(x as usize, y as usize) >> 16 & 255) / 10).to_string();
    let rows = (0..screen[1]).map(|y| (0..screen[0]).map(|x| digit(x, y)).collect());
    rows.collect::<Vec<String>>().join("/")
}

fn picture(cart: &Cart, screen: [u32; 2]) -> String {
    shown(cart, "m", [0.0; 2], screen, 0)
}

fn tmx(attributes: &str, body: &str) -> String {
    let size = r#"width="2" height="1" tilewidth="2" tileheight="2""#;
    format!("<map orientation=\"orthogonal\" {size} {attributes}>\n{body}\n</map>")
}

pub fn layer(attributes: &str, csv: &str) -> String {
    let width = csv.split(',').count();
    format!(r#"<layer width="{width}" height="1" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

fn game(attributes: &str, body: &str) -> Game {
    Game::new().with("maps/t.png", digits_png("1256/3478")).with("maps/m.tmx", tmx(attributes, body))
}

fn with_layers(layers: &str) -> Game {
    game("", &format!("{TILESET}\n{layers}"))
}

pub fn grid<'a>(cart: &'a Cart, name: &str, layer: usize) -> &'a Grid {
    let Content::Grid(grid) = &cart.maps[name].layers[layer].content else { panic!("not a grid") };
    grid
}

pub fn objects<'a>(cart: &'a Cart, name: &str, layer: usize) -> &'a [Object] {
    let Content::Objects(objects) = &cart.maps[name].layers[layer].content else { panic!("not objects") };
    objects
}

fn encoded(compression: &str, bytes: &[u8]) -> String {
    format!("<data encoding=\"base64\" {compression}>\n  {}\n</data>", BASE64_STANDARD.encode(bytes))
}

#[test]
fn every_encoding_gives_the_same_map() {
    let raw = [2, 0, 0, 0, 0, 0, 0, 0];
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&raw).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    for data in [
        "<data encoding=\"csv\">\r\n2,0\r\n</data>".to_owned(),
        "<data><tile gid=\"2\"/><tile/></data>".to_owned(),
        encoded("", &raw),
        encoded("compression=\"zlib\"", &zlib(&raw)),
        encoded("compression=\"gzip\"", &gzip.finish().unwrap()),
        encoded("compression=\"zstd\"", &zstd),
    ] {
        let cart = with_layers(&format!("<layer width=\"2\" height=\"1\">{data}</layer>")).cart();
        assert_eq!(picture(&cart, [4, 2]), "5600/7800", "{data}");
    }
}

#[test]
fn all_eight_flips_are_drawn() {
    let cells = Vec::from_iter((0..8u32).map(|flips| (flips << 29 | 1).to_string()));
    assert_eq!(
        picture(&game("infinite='1'", &(TILESET.to_owned() + &layer("", &cells.join(",")))).cart(), [16, 2]),
        "1213342421314342/3424121343422131"
    );
}

#[test]
fn margins_spacing_and_the_transparent_colour_are_cut_away() {
    let tileset = r#"<tileset firstgid="5" tilewidth="1" tileheight="2" margin="1" spacing="1">
        <image source="t.png" trans="282828"/></tileset>"#;
    let game =
        game("", &(tileset.to_owned() + &layer("", "6,5"))).with("maps/t.png", digits_png("99999/91929/93949/99999"));
    assert_eq!(picture(&game.cart(), [4, 2]), "2010/0030");
}

#[test]
fn the_transparent_colour_survives_a_reduction() {
    let tileset =
        r#"<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="t.png" trans="080000"/></tileset>"#;
    let cart = game("", tileset).with("maps/t.png", rgba_png(32, &distinct_colors(1024))).cart();
    assert_eq!(Vec::from_iter(cart.tiles.iter().filter(|tile| tile.image.is_none()).map(|tile| tile.id)), [1]);
}

#[test]
fn a_large_tile_shows_though_its_cell_is_off_the_screen() {
    let tileset = r#"<tileset firstgid="1" tilewidth="4" tileheight="2"><tileoffset x="1" y="-1"/>
        <tile id="7"><image source="t.png"/></tile>
        <tile id="9" x="2" width="1"><image source="t.png"/></tile></tileset>"#;
    let cart = game("infinite='1'", &(tileset.to_owned() + &layer("", "8,0,10"))).cart();
    assert_eq!(shown(&cart, "m", [0.0, 1.0], [7, 3], 0), "0125650/0347870/0000000");
    assert_eq!(shown(&cart, "m", [-4.0, 1.0], [1, 1], 0), "6");
}

#[test]
fn the_render_order_decides_which_tile_is_on_top() {
    let body = TILESET.replace("tilewidth=\"2\"", "tilewidth=\"4\"") + &layer("", "1,1");
    assert_eq!(picture(&game("", &body).cart(), [6, 1]), "121256");
    assert_eq!(picture(&game("renderorder=\"left-down\"", &body).cart(), [6, 1]), "125656");
}

#[test]
fn a_sparse_infinite_map_keeps_only_its_occupied_chunks() {
    let with_far = |x: i32| {
        let chunk = |x, gid| format!(r#"<chunk x="{x}" y="-1" width="1" height="1">{gid}</chunk>"#);
        let chunks = chunk(-262_144, 1) + &chunk(0, 0) + &chunk(x, 2);
        game("infinite=\"1\"", &format!(r#"{TILESET}<layer><data encoding="csv">{chunks}</data></layer>"#))
    };
    let cart = with_far(262_143).cart();
    assert_eq!((grid(&cart, "m", 0).planes[0].chunks.len(), cart.maps["m"].bounds), (2, [-524_288, -2, 1 << 20, 2]));
    assert_eq!(shown(&cart, "m", [524_288.0, 2.0], [3, 2], 0), "120/340");
    with_far(262_144).fails(&["m.tmx:2:", "not within 262144 cells"]);
}

#[test]
fn groups_pass_their_looks_to_their_layers() {
    let inner = layer(r##"offsetx="1" opacity="0.5" parallaxx="0.5" tintcolor="#ff80ff""##, "1");
    let hidden = format!("<group visible=\"0\">{}</group>", layer("", "2"));
    let attributes = r##"offsetx="2" offsety="1" opacity="0.5" parallaxx="0.5" tintcolor="#8080ff""##;
    let cart = with_layers(&format!("<group {attributes}>{inner}{hidden}</group>")).cart();
    let map = &cart.maps["m"];
    let inner = &map.layers[1];
    assert_eq!((inner.offset, inner.opacity, inner.tint, inner.group), ([3.0, 1.0], 0.25, [128, 64, 255], Some(0)));
    assert_eq!(Vec::from_iter(map.layers.iter().map(|layer| layer.visible)), [true, true, false, false]);
    assert_eq!([4.0, -36.0].map(|x| map.layer_origin(inner, [x, 0.0], [8, 8])), [[7, 1], [-3, 1]]);
}

#[test]
fn an_animated_tile_loops_through_its_frames() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="30"/>
        <frame tileid="0" duration="10"/></animation></tile>"#;
    let cart = game("", &(TILESET.replace("</tileset>", &format!("{frames}</tileset>")) + &layer("", "1"))).cart();
    assert_eq!([0, 29, 30, 39, 40].map(|ms| shown(&cart, "m", [0.0; 2], [2, 1], ms)), ["56", "56", "12", "12", "56"]);
}

#[test]
fn an_image_layer_can_repeat() {
    let cart =
        with_layers(r#"<imagelayer offsetx="1" offsety="1" repeatx="1"><image source="t.png"/></imagelayer>"#).cart();
    assert_eq!(picture(&cart, [6, 4]), "000000/612561/834783/000000");
}

#[test]
fn tile_objects_are_stretched_flipped_and_turned_about_their_bottom_left() {
    let both =
        r#"<object gid="2147483649" x="0" y="2" width="4" height="2"/><object gid="2" x="4" y="0" rotation="90"/>"#;
    let cart = with_layers(&format!("<objectgroup>{both}</objectgroup>")).cart();
    assert_eq!(picture(&cart, [6, 2]), "221175/443386");
    assert_eq!(Vec::from_iter(objects(&cart, "m", 0).iter().map(|object| object.position)), [[6.0, 0.0], [0.0, 0.0]]);
}

#[test]
fn objects_inherit_from_their_template_and_their_tile() {
    let int = |name, value| format!(r#"<property name="{name}" type="int" value="{value}"/>"#);
    let tile = format!(
        r#"<tile id="1" type="chest"><properties>{}{}</properties>
        <objectgroup><object x="1"><polygon points="0,0 1,-2.5"/></object></objectgroup></tile>"#,
        int("a", 1),
        int("b", 1)
    );
    let template = format!(
        r#"<template><tileset firstgid="1" source="t.tsx"/>
        <object name="box" gid="2"><properties>{}{}</properties></object></template>"#,
        int("b", 2),
        int("c", 2)
    );
    let object = format!(r#"<object id="4" template="box.tx"><properties>{}</properties></object>"#, int("c", 3));
    let cart = game("", &format!(r#"<tileset firstgid="9" source="t.tsx"/><objectgroup>{object}</objectgroup>"#))
        .with("maps/t.tsx", TILESET.replace("</tileset>", &(tile + "</tileset>")))
        .with("maps/box.tx", template)
        .cart();
    let object = &objects(&cart, "m", 0)[0];
    assert_eq!((object.id, &object.name[..], &object.class[..], cart.tilesets.len()), (4, "box", "chest", 1));
    assert_eq!(object.shape, Shape::Tile(Cell::new(1, 0), [1.0, -1.0]));
    assert_eq!(object.properties, [("a", 1), ("b", 2), ("c", 3)].map(|(name, n)| (name.into(), Value::Integer(n))));
    assert_eq!(cart.tiles[1].shapes[0].shape, Shape::Polygon(vec![[0.0, 0.0], [1.0, -2.5]]));
}

#[test]
fn properties_keep_their_types() {
    let properties =
        "<properties><property name='a' type='bool' value='true'/><property name='b' type='float' value='0.1'/>
        <property name='c' type='color' value='#80010203'/><property name='unset' type='color' value=''/>
        <property name='d'>x &amp;\r\ny</property><property name='e' type='class'>
        <properties><property name='to' type='object' value='3'/></properties></property></properties>";
    let cart = game("class='cave'", properties).cart();
    let table = Value::Table(vec![("to".into(), Value::Object(3))]);
    let expected =
        [Value::Boolean(true), Value::Float(0.1), Value::Color([1, 2, 3, 128]), Value::Text("x &\ny".into()), table];
    assert_eq!(Vec::from_iter(cart.maps["m"].properties.iter().map(|(_, value)| value.clone())), expected);
    assert_eq!(cart.maps["m"].class, "cave");
}

#[test]
fn a_map_from_windows_with_its_tileset_in_art_gives_the_same_bytes() {
    let clean = with_layers(&layer("", "1,2"));
    let body =
        r#"<tileset firstgid="1" source="..\ART\Cafe tiles\T.tsx"/>"#.replace("Cafe", "Caf\u{e9}") + &layer("", "1,2");
    let travelled = Game::new()
        .with("Maps/m.TMX", format!("\u{feff}{}", tmx("", &body)).replace('\n', "\r\n"))
        .with("Maps/._m.TMX", [0, 5, 22, 7])
        .with("art/cafe\u{301} tiles/t.TSX", TILESET)
        .with("art/cafe\u{301} tiles/T.PNG", digits_png("1256/3478"));
    assert_eq!(travelled.bytes(), clean.bytes());
    let travelled = travelled.with("cart.toml", "title = 'Test'\n[art.'caf\u{e9} tiles/T']");
    assert_eq!(travelled.cart().sprites.len(), 1, "a table in cart.toml makes it a sprite as well");
}

#[test]
fn a_broken_map_is_shown_with_its_file_place_and_cause() {
    let sized =
        |side: u32, height: u32, data: &str| format!("<layer width=\"{side}\" height=\"{height}\">{data}</layer>");
    let bomb = encoded("compression=\"zlib\"", &zlib(&vec![0; 1 << 20]));
    let nested = |depth: usize| "<group>".repeat(depth - 1) + &"</group>".repeat(depth - 1);
    with_layers(&nested(64)).cart();
    for (layers, cause) in [
        (layer("", "1,x"), "\"x\" is not a tile's number"),
        (layer("opacity=\"half\"", "1"), "opacity cannot be \"half\""),
        (layer("mode=\"multiply\"", "1"), "blend mode is multiply"),
        (sized(2, 1, &bomb), "should have 2 cells, and has more"),
        (sized(1 << 24, 1, &bomb), "should have 16777216 cells, and has 262144"),
        (sized((1 << 24) + 1, 1, &bomb), "more than 16777216 cells"),
        (nested(65), "nested more than 64 deep"),
        (TILESET.replace("t.png", "gone.png"), "cannot find \"gone.png\""),
    ] {
        with_layers(&layers).fails(&["game/maps/m.tmx:3:", cause]);
    }
    with_layers("<layer>").fails(&["game/maps/m.tmx: it is not valid XML", "4:1"]);
    let oblique = Game::new().with("maps/m.tmx", tmx("", "").replace("orthogonal", "oblique"));
    oblique.fails(&["m.tmx:1:1", "the map is oblique"]);
}

fn animated(frames: &[(u32, u32)]) -> Game {
    let frames: String = frames.iter().map(|(id, ms)| format!("<frame tileid='{id}' duration='{ms}'/>")).collect();
    let tile = format!("<tile id='0'><animation>{frames}</animation></tile></tileset>");
    game("", &(TILESET.replace("</tileset>", &tile) + &layer("", "1")))
}

#[test]
fn a_frame_with_no_duration_stops_an_animation() {
    let at_times =
        |frames| [0, 29, 30, 31, 1 << 40].map(|ms| shown(&animated(frames).cart(), "m", [0.0; 2], [1, 1], ms));
    assert_eq!(at_times(&[(0, 30), (1, 0), (0, 30)]), ["1", "1", "5", "5", "5"]);
    assert_eq!(at_times(&[(1, 0)]), ["5"; 5]);
}

#[test]
fn what_a_shrunk_tileset_has_lost_is_clear_with_a_warning() {
    let game = with_layers(&(layer("", "3,2") + "<objectgroup><object gid='9'/></objectgroup>"));
    assert_eq!(picture(&game.cart(), [4, 1]), "0056");
    let warning = "column 0, row 0 shows a tile that no tileset has, so it is clear (the map has 2 of these)";
    assert_eq!(game.warnings(), format!("game/maps/m.tmx:3:30: {warning}\n"));
    let game = animated(&[(7, 10), (1, 10)]);
    assert_eq!(picture(&game.cart(), [2, 1]), "56");
    assert!(game.warnings().contains("tile 0 has frames that its tileset lacks"));
}

#[test]
fn automapping_rules_and_their_pictures_are_no_part_of_the_game() {
    let special = "<tileset firstgid='9' source=':/automap-tiles.tsx'/>";
    let plain = with_layers(&layer("", "1,2")).bytes();
    let rules = tmx("", "<tileset firstgid='1' source='marks.tsx'/>");
    let with_rules = || {
        game("", &format!("{TILESET}{special}{}", layer("", "1,2")))
            .with("maps/rules/walls.tmx", &rules)
            .with("maps/rules/marks.tsx", TILESET.replace("t.png", "../../art/marks.png"))
            .with("art/marks.png", digits_png("11/11"))
    };
    let unlisted = tmx("", &format!("{special}{}{}", layer("name='input_a'", "9"), layer("name='Output_a'", "0")));
    for game in [
        with_rules()
            .with("maps/Rules.txt", "# m.tmx\r\n[m*]\r\n rules\\more.txt \r\n")
            .with("maps/rules/more.txt", "./walls.tmx\nmore.txt"),
        with_rules()
            .with("a.tiled-project", r#"{ "automappingRulesFile": "maps/rules/walls.tmx" }"#)
            .with("maps/r.tmx", unlisted),
    ] {
        assert_eq!(game.warnings(), "");
        assert!(game.bytes() == plain);
    }
    let puzzle = with_layers(&(layer("name='input_a'", "1") + &layer("name='output_a'", "1")));
    assert_eq!(puzzle.cart().maps.len(), 1);
}

#[test]
fn a_tile_object_between_pixels_goes_to_the_nearest() {
    let at = |x| {
        picture(&with_layers(&format!("<objectgroup><object gid='1' x='{x}' y='2'/></objectgroup>")).cart(), [3, 1])
    };
    assert_eq!([0.4, 0.6].map(at), ["120", "012"]);
}
