//! A map in Tiled's JSON gives the cart that its XML does.

use serde_json::{Value as Json, json};

use crate::Game;
use crate::tiled::digits_png;

const TMX: &str = r##"<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2" class="cave">
 <properties><property name="a" type="bool" value="true"/><property name="b" value=" &quot;é "/>
  <property name="c" type="class"><properties><property name="f" type="float" value="0.5"/>
   <property name="i" type="int" value="3"/><property name="s" value=""/></properties></property>
  <property name="d" type="list"><item type="color" value="#ff010203"/></property></properties>
 <tileset firstgid="1" source="t.tsx"/>
 <group name="g" visible="0" offsetx="1.5"><layer name="csv" width="2" height="1"><data encoding="csv">1,2147483650</data></layer>
  <layer name="chunks"><data encoding="base64"><chunk x="1" y="0" width="1" height="1">AgAAAA==</chunk></data></layer></group>
 <imagelayer repeatx="1"><image source="t.png" trans="0a0a0a"/></imagelayer>
 <objectgroup><object id="1" type="door" x="1"><polygon points="0,0 1,-2.5"/></object><object id="2"><ellipse/></object>
  <object id="3"><text>Hi</text></object><object id="4" template="box.tx"/></objectgroup></map>"##;

const TSX: &str = r#"<tileset name="t" tilewidth="2" tileheight="2"><tileoffset x="1" y="0"/><image source="t.png"/>
 <tile id="1" type="lava"><animation><frame tileid="0" duration="5"/></animation>
 <objectgroup><object x="1"><point/></object></objectgroup></tile></tileset>"#;

const TX: &str = r#"<template><tileset firstgid="1" source="t.tsx"/><object name="box" gid="2"/></template>"#;

fn map() -> Json {
    let chunks = json!([{ "x": 1, "y": 0, "width": 1, "height": 1, "data": "AgAAAA==" }]);
    json!({
        "type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
        "class": "cave", "infinite": false, "tilesets": [{ "firstgid": 1, "source": "t.tsj" }],
        "properties": [
            { "name": "a", "type": "bool", "value": true }, { "name": "b", "type": "string", "value": " \"é " },
            { "name": "c", "type": "class", "value": { "f": 0.5, "i": 3, "s": "" } },
            { "name": "d", "type": "list", "value": [{ "type": "color", "value": "#ff010203" }] },
        ],
        "layers": [
            { "type": "group", "name": "g", "visible": false, "offsetx": 1.5, "layers": [
                { "type": "tilelayer", "name": "csv", "width": 2, "height": 1, "data": [1, 2_147_483_650u32] },
                { "type": "tilelayer", "name": "chunks", "encoding": "base64", "compression": "", "chunks": chunks },
            ] },
            { "type": "imagelayer", "repeatx": true, "image": "t.png", "transparentcolor": "#0a0a0a" },
            { "type": "objectgroup", "objects": [
                { "id": 1, "type": "door", "x": 1, "polygon": [{ "x": 0, "y": 0 }, { "x": 1, "y": -2.5 }] },
                { "id": 2, "ellipse": true }, { "id": 3, "text": { "text": "Hi" } }, { "id": 4, "template": "box.tj" },
            ] },
        ],
    })
}

fn game(map: impl AsRef<[u8]>) -> Game {
    let tile = json!({
        "id": 1, "type": "lava", "animation": [{ "tileid": 0, "duration": 5 }],
        "objectgroup": { "type": "objectgroup", "objects": [{ "x": 1, "point": true }] },
    });
    let tileset = json!({
        "type": "tileset", "name": "t", "tilewidth": 2, "tileheight": 2, "tileoffset": { "x": 1, "y": 0 },
        "image": "t.png", "tiles": [tile],
    });
    let template = json!({
        "type": "template", "tileset": { "firstgid": 1, "source": "t.tsj" }, "object": { "name": "box", "gid": 2 },
    });
    let game = Game::new().with("maps/t.png", digits_png("1256/3478")).with("maps/m.tmj", map);
    game.with("maps/t.tsj", tileset.to_string()).with("maps/box.tj", template.to_string())
}

fn with_xml(game: Game) -> Game {
    game.with("maps/t.png", digits_png("1256/3478"))
        .with("maps/m.tmx", TMX)
        .with("maps/t.tsx", TSX)
        .with("maps/box.tx", TX)
}

#[test]
fn json_and_xml_give_the_same_cart() {
    for text in [
        map().to_string().replace("\"width\":2", "\"width\":2.0"),
        format!("\u{feff}{:#}\n", map()).replace('\n', "\r\n"),
    ] {
        assert_eq!(game(&text).cart(), with_xml(Game::new()).cart());
        assert_eq!(game(&text).warnings(), "");
    }
}

#[test]
fn an_export_beside_its_original_is_left_out() {
    assert!(with_xml(game("{")).warnings().contains("game/maps/m.tmj was left out: the .tmx of the same name is used"));
}

#[test]
fn a_broken_map_is_shown_with_its_place() {
    game("{\n,").fails(&["m.tmj: it is not valid JSON", "line 2"]);
    game("{\n \"properties\": {}}").fails(&["m.tmj:2:16", "Tiled 1.2 or later"]);
    game(r#"{ "layers": [{ "type": "tiles" }] }"#).fails(&["m.tmj:1:14", "not a type of layer"]);
    game(r#"{ "type": "tileset" }"#).fails(&["m.tmj:1:1", "not a Tiled map"]);
    game(format!("{}{}", r#"{"layers":["#.repeat(5000), "]}".repeat(5000))).fails(&["nested more than 64 deep"]);
}
