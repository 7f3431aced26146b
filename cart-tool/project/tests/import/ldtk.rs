//! LDtk's levels become maps.

use everett_cart::map::{Cell, Value};
use serde_json::{Value as Json, json};

use crate::Game;
use crate::tiled::{digits_png, grid, objects, shown};

fn layer(kind: &str, key: &str, contents: Json) -> Json {
    let mut layer = json!({
        "__identifier": kind, "__type": kind, "__cWid": 2, "__gridSize": 2, "__opacity": 1, "__tilesetDefUid": 7,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "layerDefUid": 1, "visible": true,
        "intGridCsv": [], "gridTiles": [], "autoLayerTiles": [], "entityInstances": [],
    });
    layer[key] = contents;
    layer
}

fn level(name: &str, layers: Json) -> Json {
    json!({
        "identifier": name, "iid": name, "worldX": 40, "worldY": -8, "pxWid": 4, "pxHei": 2, "__bgColor": "#010203",
        "fieldInstances": [], "layerInstances": layers,
    })
}

fn game(levels: Json) -> Game {
    game_with(levels, |_| {})
}

fn game_with(levels: Json, change: impl FnOnce(&mut Json)) -> Game {
    let tileset = json!({
        "uid": 7, "identifier": "T", "relPath": "../art/t.png", "__cWid": 2, "__cHei": 1, "tileGridSize": 2,
        "spacing": 0, "padding": 0, "enumTags": [{ "enumValueId": "Solid", "tileIds": [1] }],
    });
    let layers = json!([{ "uid": 1, "intGridValues": [{ "value": 3, "identifier": "wall" }] }]);
    let mut project =
        json!({ "defaultGridSize": 16, "defs": { "layers": layers, "tilesets": [tileset] }, "levels": levels });
    change(&mut project);
    Game::new().with("art/t.png", digits_png("1256/3478")).with("maps/w.ldtk", project.to_string())
}

fn tile(x: i32, id: u32, flips: u8) -> Json {
    json!({ "px": [x, 0], "t": id, "f": flips })
}

#[test]
fn tiles_are_drawn_in_the_order_listed_even_off_the_grid() {
    let auto = json!([tile(4, 0, 0), tile(4, 1, 2), tile(3, 0, 1), { "px": [6, 0], "t": 1, "f": 0, "a": 0.5 }]);
    let layers = json!([
        layer("Tiles", "gridTiles", json!([tile(0, 0, 0)])),
        layer("Tiles", "gridTiles", json!([tile(0, 1, 0)])),
        layer("AutoLayer", "autoLayerTiles", auto)
    ]);
    let cart = game(json!([level("One", layers)])).with("maps/w/backups/old.ldtk", "").cart();
    assert_eq!(shown(&cart, "w/One", [0.0; 2], [8, 2], 0), "12021823/34043634");
    let nudged = &cart.tiles[Cell(grid(&cart, "w/One", 0).planes[2].get(2, 0)).tile().unwrap()];
    assert_eq!((nudged.id, nudged.offset), (0, [-1, 0]));
    assert_eq!(cart.tiles[1].properties, [("Solid".into(), Value::Boolean(true))]);
    assert!(cart.sprites.is_empty());
}

#[test]
fn a_level_in_its_own_file_gives_its_int_grid() {
    let mut stub = level("One", Json::Null);
    stub["externalRelPath"] = json!("w\\one.ldtkl");
    let whole = level("One", json!([layer("IntGrid", "intGridCsv", json!([0, 0, 3, 0]))]));
    let game = game(json!([stub]));
    game.fails(&["game/maps/w.ldtk: level One: cannot find"]);
    let cart = game.with("maps/w/One.ldtkl", format!("\u{feff}{whole}")).cart();
    let grid = grid(&cart, "w/One", 0);
    assert_eq!((Vec::from_iter(grid.values.iter()), &grid.value_names[&3][..]), (vec![(0, 1, 3)], "wall"));
    assert_eq!((cart.maps["w/One"].world_position, cart.maps["w/One"].background), ([40, -8], Some([1, 2, 3, 255])));
}

#[test]
fn entities_have_their_boxes_and_fields() {
    let field = |name, kind, value| json!({ "__identifier": name, "__type": kind, "__value": value });
    let fields = [
        field("a", "Array<Float>", json!([2, null])),
        field("b", "EntityRef", json!({ "entityIid": "key", "levelIid": "One" })),
        field("c", "EntityRef", json!({ "entityIid": "far", "levelIid": "Two" })),
        field("d", "String", Json::Null),
    ];
    let entity = |iid, fields: &[Json]| {
        json!({
            "__identifier": "Door", "__pivot": [0.5, 1], "iid": iid, "px": [10, 10], "width": 4, "height": 6,
            "fieldInstances": fields,
        })
    };
    let entities = layer("Entities", "entityInstances", json!([entity("door", &fields), entity("key", &[])]));
    let cart = game(json!([level("One", json!([entities])), level("Two", json!([]))])).cart();
    let [door, key] = objects(&cart, "w/One", 0) else { panic!("there are two entities") };
    assert_eq!((&door.class[..], door.position, door.size), ("Door", [8.0, 4.0], [4.0, 6.0]));
    let far =
        Value::Table(vec![("map".into(), Value::Text("w/Two".into())), ("name".into(), Value::Text("far".into()))]);
    let expected = [Value::List(vec![Value::Float(2.0), Value::Boolean(false)]), Value::Object(key.id), far];
    assert_eq!(Vec::from_iter(door.properties.iter().map(|(_, value)| value.clone())), expected);
}

#[test]
fn a_broken_project_is_named_with_the_place() {
    let stacked = |count, id| {
        game(json!([level("One", json!([layer("Tiles", "gridTiles", json!(vec![tile(0, id, 0); count]))]))]))
    };
    assert_eq!(grid(&stacked(64, 0).cart(), "w/One", 0).planes.len(), 64);
    stacked(65, 0).fails(&["w.ldtk: level One: layer Tiles: its tiles are stacked more than 64 deep"]);
    Game::new().with("maps/w.ldtk", "{\n\"levels\": 3}").fails(&["w.ldtk", "line 2 column"]);
    game(json!([level("One", json!([])), level("One", json!([]))])).fails(&["both named \"w/One\""]);
}

fn one_layer(tiles: impl IntoIterator<Item = Json>) -> Json {
    json!([level("One", json!([layer("Tiles", "gridTiles", Json::from_iter(tiles))]))])
}

#[test]
fn a_long_row_of_overlapping_tiles_is_drawn_in_its_order_even_past_the_edge() {
    let forwards = game(one_layer((-1..200).map(|x| tile(x, x as u32 % 2, 0)))).cart();
    assert_eq!(shown(&forwards, "w/One", [1.0, 0.0], [203, 1], 0), "51".repeat(100) + "560");
    let backwards = game(one_layer((-1..200).rev().map(|x| tile(x, x as u32 % 2, 0)))).cart();
    assert_eq!(shown(&backwards, "w/One", [1.0, 0.0], [203, 1], 0), "5".to_owned() + &"62".repeat(100) + "60");
    assert_eq!(grid(&backwards, "w/One", 0).planes.len(), 2);
}

#[test]
fn an_edit_replaces_a_stack_of_overlapping_tiles() {
    let cart = game(one_layer([tile(1, 0, 0), tile(2, 0, 0), tile(0, 0, 0)])).cart();
    let console = crate::play(&cart, "map.set('w/One', 1, 1, 0, 1) gfx.map('w/One') os.write()");
    assert_eq!(console.frame().sprites.len(), 2);
}

#[test]
fn tiles_that_cannot_be_drawn_get_a_warning() {
    let stale = game(one_layer([tile(0, 2, 0), tile(2, 1, 0)]));
    assert_eq!(shown(&stale.cart(), "w/One", [0.0; 2], [4, 1], 0), "0056");
    assert!(stale.warnings().contains("w.ldtk: level One: layer Tiles: its tileset lacks 1 of its tiles"));
    let icons = |tiles| game_with(one_layer(tiles), |project| project["defs"]["tilesets"][0]["relPath"] = Json::Null);
    assert!(icons(vec![tile(0, 0, 0)]).warnings().contains("built-in icons"));
    assert_eq!(icons(Vec::new()).warnings(), "");
}

#[test]
fn a_repeating_background_fills_its_level_from_its_pivot_and_no_more() {
    let mut level = level("One", json!([]));
    let place = json!({ "topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 4, 2] });
    let more = json!({ "pxWid": 70, "pxHei": 3, "bgRelPath": "../art/t.png", "bgPos": "Repeat", "__bgPos": place, "bgPivotX": 1 });
    level.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let [odd, even] = [("56", "1256"), ("78", "3478")].map(|(start, copy)| format!("0{start}{}0", copy.repeat(17)));
    let rows = [&odd[..], &even, &odd, &"0".repeat(72)];
    assert_eq!(shown(&game(json!([level])).cart(), "w/One", [1.0, 0.0], [72, 4], 0), rows.join("/"));
}

#[test]
fn the_levels_of_a_linear_layout_lie_edge_to_edge() {
    for (layout, second) in [("LinearHorizontal", [4, 0]), ("LinearVertical", [0, 2])] {
        let levels = json!([level("B", json!([])), level("A", json!([]))]);
        let world = json!([{ "identifier": "W", "worldLayout": layout, "levels": levels }]);
        let plain = game_with(levels, |project| project["worldLayout"] = json!(layout));
        for cart in [plain.cart(), game_with(json!([]), |project| project["worlds"] = world).cart()] {
            assert_eq!(["w/B", "w/A"].map(|name| cart.maps[name].world_position), [[0, 0], second]);
        }
    }
}
