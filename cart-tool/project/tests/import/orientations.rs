//! Isometric, staggered and hexagonal maps.

use everett_cart::Cart;

use crate::tiled::{digits_png, shown};
use crate::{Game, play, printed};

const ISOMETRIC: &str = "orientation='isometric'";
const ROWS: &str = "orientation='staggered' staggeraxis='y' staggerindex='odd'";
const EVEN_COLUMNS: &str = "orientation='staggered' staggeraxis='x' staggerindex='even'";
const HEXAGONS: &str = "orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='2'";

/// A map of `side` by `side` cells. Tiles 1 to 4 are plain rectangles of 4x2, in those greys.
fn cart(attributes: &str, side: usize, cells: &str, objects: &str) -> Cart {
    let map = format!(
        "<map {attributes} width='{side}' height='{side}' tilewidth='4' tileheight='2'>
        <tileset firstgid='1' tilewidth='4' tileheight='2'><image source='t.png'/></tileset>
        <layer width='{side}' height='{side}'><data encoding='csv'>{cells}</data></layer>
        <objectgroup draworder='index'>{objects}</objectgroup></map>"
    );
    Game::new().with("maps/m.tmx", map).with("maps/t.png", digits_png("1111222233334444/1111222233334444")).cart()
}

#[test]
fn cells_have_their_places_and_are_drawn_from_the_back() {
    for (attributes, picture) in [
        (ISOMETRIC, "00111100/33332222/33444422/00444400"),
        (ROWS, "1111222200/1133334444/0033334444"),
        (EVEN_COLUMNS, "002222/111122/114444/333344/333300"),
        (HEXAGONS, "1111000/1112222/3333222/3334444/0004444"),
    ] {
        let cart = cart(attributes, 2, "1,2,3,4", "");
        let [left, top, width, height] = cart.maps["m"].bounds;
        assert_eq!((left, top), (0, 0));
        assert_eq!(shown(&cart, "m", [0.0; 2], [width as u32, height as u32], 0), picture, "{attributes}");
    }
}

#[test]
fn only_what_the_screen_shows_is_drawn_and_nothing_of_that_is_missed() {
    let cells = Vec::from_iter((0..300 * 300).map(|index| (1 + index * 7 / 3 % 4).to_string())).join(",");
    for attributes in [ISOMETRIC, ROWS, EVEN_COLUMNS, HEXAGONS] {
        let cart = cart(attributes, 300, &cells, "");
        let corner = shown(&cart, "m", [-501.0, -201.0], [6, 6], 0);
        let further_in = shown(&cart, "m", [-491.0, -191.0], [16, 16], 0);
        assert_eq!(corner, Vec::from_iter(further_in.split('/').skip(10).map(|row| &row[10..])).join("/"));
        assert!(play(&cart, "gfx.map('m', -501, -201) os.write()").frame().sprites.len() < 60_000);
    }
}

#[test]
fn a_point_finds_its_cell_and_a_cell_its_middle() {
    let main = "for column = -3, 3 do for row = -3, 3 do
            local x, y = map.center('m', column, row)
            for _, step in ipairs { { 0, 0 }, { 1.9, 0 }, { -1.9, 0 }, { 0, 0.9 }, { 0, -0.9 }, { 0.9, 0.45 } } do
                local c, r = map.cell_at('m', x + step[1], y + step[2])
                assert(c == column and r == row)
            end
        end end
        local info = map.info('m')
        print(info.orientation, info.columns, info.rows, map.center('m', 1, 0)) print(map.cell_at('m', 3.5, 0.1))";
    for (attributes, expected) in [
        ("orientation='orthogonal'", "nil 2 2 6 1 | 0 0"),
        (ISOMETRIC, "isometric 2 2 6 2 | -1 0"),
        (ROWS, "staggered 2 2 6 1 | 0 -1"),
        (EVEN_COLUMNS, "staggered 2 2 4 1 | 0 -1"),
        (HEXAGONS, "hexagonal 2 2 5 2 | 1 -1"),
    ] {
        assert_eq!(printed(&cart(attributes, 2, "1,2,3,4", ""), main), expected, "{attributes}");
    }
}

#[test]
fn hexagons_turn_by_sixths_and_can_be_copied() {
    let cart = cart(HEXAGONS, 2, "536870913,268435457,805306369,0", "");
    let console = play(&cart, "map.set('m', 1, 1, 1, map.get('m', 1, 1, 0)) gfx.map('m', 9, 9) os.write()");
    let sixth = everett_video::SpriteInfo::new(0, 0.0, 0.0);
    let angles = [1.0, 2.0, 3.0, 2.0].map(|sixths: f64| sixth.with_angle((60.0 * sixths).to_radians()).angle);
    assert_eq!(Vec::from_iter(console.frame().sprites.iter().map(|record| record.angle)), angles);
}

#[test]
fn isometric_objects_lie_on_the_ground_and_their_tiles_stand_on_it() {
    let objects = "<object x='2' y='0' width='2' height='4'/><object gid='1' x='4' y='4'/>
        <object width='2' height='2'><ellipse/></object>";
    let main = "local box, tile, round = table.unpack(map.objects('m'))
        print(box.shape, box.x, box.y, box.points[3].x, box.points[3].y) print(tile.x, tile.y)
        for _, point in ipairs(round.points) do assert(math.abs((point.x / 2)^2 + (point.y - 1)^2 - 0.5) < 1e-9) end";
    assert_eq!(printed(&cart(ISOMETRIC, 2, "0,0,0,0", objects), main), "polygon 6 1 -2 3 | 2 2");
}
