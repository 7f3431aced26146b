use everett_studio::documents::grid::Grid;
use everett_studio::documents::map;
use everett_studio::documents::picture::Picture;
use everett_studio::documents::tileset;
use everett_studio::documents::xml::Xml;
use proptest::prelude::*;

use crate::{build, game, seeded};

/// It has things that the studio knows nothing of, in spelling that is not Tiled's.
pub const MAP: &str = r#"<?xml version="1.0"?>
<!-- by hand -->
<map orientation='orthogonal'  width="2" height="2" tilewidth="4" tileheight="4" future="a&amp;b" >
 <editorsettings><export format="lua"/></editorsettings>
 <tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="4" columns="2">
  <image source="t.png" width="8" height="8"/>
  <tile id="2" type="solid"/>
  <wangsets><wangset name="w"/></wangsets>
 </tileset>
 <!-- the floor -->
 <layer id="1" name="a" width="2" height="2">
  CELLS
 </layer>
 <group id="2" name="g">
  <objectgroup id="3" name="o"><object id="7" x="1" y="2"><text><![CDATA[a < b]]></text></object></objectgroup>
 </group>
</map>"#;

pub const DATA: [&str; 4] = [
    "<data encoding=\"csv\">\n1, 0,\n0,2\n</data>",
    "<data encoding=\"base64\">AQAAAAAAAAAAAAAAAgAAAA==</data>",
    "<data encoding=\"base64\" compression=\"zlib\">eJxjZEAAJiAGAAAoAAQ=</data>",
    "<data><tile gid=\"1\"/><tile/><tile/><tile gid=\"2\"/></data>",
];

fn read(source: &str) -> Xml {
    Xml::read(source.as_bytes()).unwrap()
}

fn written(xml: &Xml) -> String {
    String::from_utf8(xml.write()).unwrap()
}

#[test]
fn a_map_is_written_as_it_was_read() {
    let ours = [
        include_str!("../../../../carts/shooter/maps/canyon.tmx"),
        include_str!("../../../../carts/platformer/maps/stage.tmx"),
    ];
    for source in DATA.map(|data| MAP.replace("CELLS", data)).into_iter().chain(ours.map(String::from)) {
        for source in [format!("\u{feff}{}", source.replace('\n', "\r\n")), source] {
            assert_eq!(written(&read(&source)), source);
        }
    }
}

#[test]
fn an_edit_changes_only_its_own_lines() {
    let source = MAP.replace("CELLS", DATA[0]);
    let mut xml = read(&source);
    let layer = xml.root.at_mut(&[2]).unwrap();
    let mut cells = map::cells(layer).unwrap().clone();
    cells.set([1, 0], 4);
    map::set_cells(layer, cells);
    tileset::set_solid(xml.root.at_mut(&[1]).unwrap(), 2, false);
    tileset::set_solid(xml.root.at_mut(&[1]).unwrap(), 3, true);
    let solid = "<tile id=\"3\">\n   <properties>\n    <property name=\"solid\" type=\"bool\" value=\"true\"/>\n   </properties>\n  </tile>";
    assert_eq!(written(&xml), source.replace("1, 0,", "1,4,").replace("<tile id=\"2\" type=\"solid\"/>", solid));
}

#[test]
fn a_brush_turns_as_it_does_in_tiled() {
    let brush = Grid::from_cells(2, &[1, 2, 0, 3 | map::FLIPS[0]]);
    let [across, down, diagonal] = map::FLIPS;
    let turned = [0, 1 | across | diagonal, 3 | across | down | diagonal, 2 | across | diagonal];
    assert_eq!(map::turned(&brush), Grid::from_cells(2, &turned));
    assert_eq!((0..4).fold(brush.clone(), |brush, _| map::turned(&brush)), brush);
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn an_edited_map_keeps_what_is_unknown_and_builds_as_it_is_shown(data in 0..4usize, edits in prop::collection::vec((0..9, 0..6usize, 0..5, "[a<&\"\n é]{1,4}"), 1..10)) {
        let mut xml = read(&MAP.replace("CELLS", DATA[data]));
        for (edit, layer, number, text) in edits {
            let layers = map::layers(&xml.root);
            let Some(layer) = layers.get(layer % layers.len().max(1)) else { break };
            let (address, cells, is_objects) = (layer.address.clone(), map::cells(layer.element).cloned(), layer.element.name == "objectgroup");
            let root = &mut xml.root;
            match (edit, cells) {
                (0 | 1, Some(mut cells)) => {
                    cells.set([number % 2, number / 2], number as u32 | (map::FLIPS[0] * u32::from(edit == 1 && number > 0)));
                    map::set_cells(root.at_mut(&address).unwrap(), cells);
                }
                (2, _) => _ = map::add_layer(root, ["layer", "objectgroup"][number as usize % 2], &text),
                (3, _) => _ = map::move_layer(root, &address, number > 1),
                (4, _) => map::resize(root, [number + 1, 3]).unwrap(),
                (5, _) => map::set_property(root.at_mut(&address).unwrap(), &text, (number > 0).then_some(("string", &text))),
                (6, _) if is_objects => _ = map::add_object(root, &address, [1.5, 2.0], [number as f32; 2]),
                (7, _) => map::remove(root, &address),
                _ => tileset::set_solid(root.at_mut(&[1]).unwrap(), number as u32 % 4, text.len() > 2),
            }
        }
        let source = written(&xml);
        for kept in ["<!-- by hand -->", "<!-- the floor -->", "future=\"a&amp;b\"", "<export format=\"lua\"/>", "<wangsets><wangset name=\"w\"/></wangsets>"] {
            prop_assert!(source.contains(kept), "{} is not in {}", kept, source);
        }
        let describe = |xml: &Xml| Vec::from_iter(map::layers(&xml.root).iter().map(|layer| {
            let values = Vec::from_iter(map::properties(layer.element).map(|it| it.get("value").map(String::from)));
            (layer.element.get("name").unwrap().to_owned(), map::cells(layer.element).cloned(), values)
        }));
        prop_assert_eq!(describe(&read(&source)), describe(&xml));
        let cart = build(game(&[("maps/m.tmx", source.as_bytes()), ("maps/t.png", &Picture::new([8, 8]).write())]));
        prop_assert_eq!(cart.maps["m"].layers.len(), describe(&xml).len());
    }
}
