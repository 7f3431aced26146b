//! `gfx.map` and `map`.

use everett_cart::Cart;
use everett_cart::map::{Cell, Content, Grid, Layer, Picture};
use everett_console::Tuning;
use everett_console::limits::MAX_MAP_CELLS;

use crate::assets::{assert_each_fails, cart, corner, first_picture, play, printed, sketch, tiles};
use crate::player::{BLUE, GREEN, Player, RED, assert_reports, steps_per_tick};

fn with_layers(main: &str, layers: Vec<Layer>) -> Cart {
    let mut cart = cart(main);
    cart.maps.get_mut("cave").unwrap().layers = layers;
    cart
}

fn first_frame(cart: &Cart) -> Player {
    let mut player = Player::with(cart, Tuning::default());
    player.idle(1);
    player
}

#[test]
fn a_map_draws_its_visible_layers_in_its_place_among_other_draws() {
    assert_eq!(corner("gfx.map('cave', 1, 0)", 10, 3), ".RGGGGGBB. .B.GGGGBB. ..........");
    assert_eq!(corner("gfx.map('cave', -19, -20)", 6, 1), ".BBBB.");
    let main = "gfx.rect(0, 1, 9, 1, 0xFFFFFF) gfx.map('cave') gfx.rect(2, 1, 3, 1, 0) gfx.map('cave', 4, 1)";
    assert_eq!(corner(main, 6, 2), "RGGGGG B#..RG");
}

#[test]
fn options_choose_the_layers_the_time_and_the_colours() {
    assert_eq!(corner("gfx.map('cave', 0, 0, { layers = 'secret' })", 1, 3), ". . B");
    assert_eq!(corner("gfx.map('cave', 0, 0, { layers = { 'secret', 1 } })", 1, 3), "R B B");
    assert_eq!(corner("gfx.map('cave', -4, 0, { time = 0.1 })", 1, 1), "B");
    let mut player = play("while true do gfx.map('cave', -4, 0) os.write() end");
    assert_eq!(String::from_iter((0..13).map(|_| sketch(&player.idle(1).picture(), [0, 0, 1, 1]))), "GGGGGGBBBBBBG");

    let faint = Layer { opacity: 0.5, tint: [255, 128, 255], ..tiles("", [(0, 0, Cell::new(1, 0))]) };
    let cart =
        with_layers("gfx.map('cave', 0, 0, { alpha = 0.5, tint = 0xFF80FF, flash = 0xFF, layer = 2 })", vec![faint]);
    let record = first_frame(&cart).console.frame().sprites[0];
    assert_eq!((record.alpha, record.tint, record.flash, record.layer), (64, [255, 64, 255], [0, 0, 255], 2));
}

#[test]
fn a_group_draws_its_layers() {
    let inner = |column, visible| Layer { group: Some(0), visible, ..tiles("", [(column, 0, Cell::new(1, 0))]) };
    let layers = vec![
        Layer::new("group", Content::Group),
        inner(0, true),
        inner(1, false),
        tiles("", [(2, 0, Cell::new(3, 0))]),
    ];
    let cart = with_layers("gfx.map('cave', 0, 0, { layers = 'group' })", layers);
    assert_eq!(sketch(&first_frame(&cart).picture(), [0, 0, 6, 1]), "GG....");
}

#[test]
fn cells_are_read_set_flipped_and_reset() {
    let main =
        "for flips = 0, 7 do map.set('cave', 'ground', flips, 0, 0, flips & 1 > 0, flips & 2 > 0, flips & 4 > 0) end
        map.set('cave', 1, 8, 0, map.get('cave', 1, 5, 0)) gfx.map('cave')";
    assert_eq!(corner(main, 18, 2), "RGGRB..BRBBRG..GBR B..BRGGRG..GRBBR.G");
    let main = "local function get(column) return map.get('cave', 'ground', column, 0) end
        print(get(3)) print(get(4), get(-1), get(1 << 40))
        os.run(function() map.set('cave', 'ground', 3, 0, nil) map.set('cave', 'ground', 4, 0, 2) end)
        print(get(3), (get(4))) print(map.value('cave', 'ground', 1, 0))
        map.set_value('cave', 'ground', 1, 0, 2) print(get(1), map.value('cave', 'ground', 1, 0))
        map.reset('cave') print(get(3), get(4))";
    assert_eq!(printed(main), "3 false false false | nil nil nil | nil 2 | 7 lava | 1 2 nil | 3 nil");
}

#[test]
fn only_changed_cells_take_ram_and_only_visible_tiles_are_drawn() {
    let main = "local function used() collectgarbage() return collectgarbage('count') end
        local before = used()
        for column = 0, 999 do for row = 1, 99 do map.set('cave', 'ground', column, row, nil) end end
        for column = 0, 999 do map.set('cave', 'ground', column, 400, 1) end
        assert(used() - before < 40) gfx.map('cave', -101, -700)";
    assert_eq!(play(main).idle(1).console.frame().sprites.len(), 225);
    let steps = |main| play(main).idle(1).console.statistics().steps;
    assert!(steps("gfx.map('cave', -9000, 0)") < steps("") + 10_000);
}

#[test]
fn through_any_camera_a_map_is_its_tiles_drawn_one_by_one() {
    let mut random = fastrand::Rng::with_seed(1);
    let cells = Vec::from_iter((0..6000).map(|_| (random.i32(0..1000), random.i32(0..500), Cell::new(0, 0))));
    let scenes = [
        "x = 300.5, y = 200",
        "x = 90, scale = 2.5, angle = 0.7",
        "cx = 1000, cy = 500, scale = -0.4, clip = { 50, 50, 300, 99 }",
        "x = 1900, y = -3100, wrap_x = 2000, wrap_y = 1000",
        "x = 77, wrap_x = 700, wrap_y = 100, angle = 2",
        "cx = 1990, cy = 10, angle = 1, height = 60, horizon = -40, wrap_x = 2000, wrap_y = 1000",
        "cx = 900, cy = 500, height = -30",
    ];
    for scene in scenes {
        let [mapped, drawn] =
            ["gfx.map('cave', 5, 7)", "for _, at in ipairs(cells) do gfx.draw(spr, 6 + 2 * at[2], 8 + 2 * at[1]) end"]
                .map(|draw| {
                    let mut cells = cells.clone();
                    cells.sort_by_key(|&(column, row, _)| (row, column));
                    let list =
                        String::from_iter(cells.iter().map(|(column, row, _)| format!("{{ {row}, {column} }},")));
                    let main = format!(
                        "local cells, spr = {{ {list} }}, map.tile('cave', 0).spr {draw} gfx.camera(0, {{ {scene} }})"
                    );
                    first_frame(&with_layers(&main, vec![tiles("", cells)])).picture()
                });
        assert!(mapped == drawn && mapped != first_picture(""), "{scene}");
    }
}

#[test]
fn parallax_and_pictures_follow_the_position_and_the_camera_alike() {
    let sky = Picture { image: 0, size: [2, 2], repeat: [true, false] };
    let far = Layer { parallax: [0.5, 1.0], offset: [0.0, 2.0], ..tiles("", [(0, 0, Cell::new(3, 0))]) };
    let layers = vec![Layer { parallax: [0.0, 1.0], ..Layer::new("", Content::Picture(sky)) }, far];
    for main in ["gfx.map('cave', -220, 0)", "gfx.map('cave') gfx.camera(0, 220, 0)"] {
        let picture = first_frame(&with_layers(main, layers.clone())).picture();
        assert_eq!(sketch(&picture, [0, 0, 5, 3]), "RGRGR B.B.B ..BB.");
        assert_eq!(sketch(&picture, [446, 0, 2, 3]), "RG B. ..");
    }
}

#[test]
fn a_map_its_tiles_and_its_objects_are_tables() {
    let main = "local cave = map.info('cave')
        print(cave.width, cave.columns, cave.tile_height, cave.properties.gravity, cave.tilesets[2].first)
        for _, layer in ipairs(cave.layers) do print(layer.name, layer.kind, layer.visible, layer.rows) end
        local sea, rock = map.tile('cave', 3), map.tile('cave', 0)
        print(sea.tileset, sea.id, rock.properties.solid, rock == map.tile('cave', 0),
          (pcall(rawset, rock.properties, 1, 1)))
        local start, chest = table.unpack(map.objects('cave'))
        print(start.shape, start.x, start.y, start.layer_name, table.unpack(start.properties.loot))
        print(chest.id, chest.tile, chest.width, chest.spr == sea.spr)";
    let layers = "ground tiles true 500 | secret tiles false 500 | things objects true nil";
    assert_eq!(
        printed(main),
        format!("2000 1000 2 0.5 3 | {layers} | sea 0 true true false | point 0.5 1 things 66051 é | 2 3 4 true")
    );
}

#[test]
fn maps_pay_for_their_cells_and_can_make_a_frame_late() {
    let mut player = Player::with(&cart("for _ = 1, 20 do gfx.map('cave') end"), steps_per_tick(100_000));
    assert!(player.idle(1).console.statistics().late_ticks >= 15);
    assert_eq!(player.console.frame().sprites.len(), 20 * 5);
}

#[test]
fn a_map_looks_at_so_many_cells_and_no_more() {
    // The layer, its column, each row, and each row's cell in each plane; then groups, which are one more each.
    let (rows, planes) = (126, (MAX_MAP_CELLS - 2) / 126 - 1);
    let grid = Grid { cell_size: [2000, 2], planes: vec![Default::default(); planes], ..Grid::default() };
    let mut layers = vec![Layer::new("", Content::Grid(grid))];
    layers.resize(MAX_MAP_CELLS - 1 - rows * (planes + 1), Layer::new("", Content::Group));
    first_frame(&with_layers("gfx.map('cave') os.write()", layers.clone()));
    layers.push(Layer::new("", Content::Group));
    let report = Player::with(&with_layers("gfx.map('cave') os.write()", layers), Tuning::default()).report();
    assert_reports(&report, 1, "too much of a map is in view");
}

#[test]
fn a_map_takes_none_of_the_games_sprites() {
    let full = tiles("full", (0..224 * 126).map(|cell| (cell % 224, cell / 224, Cell::new(1, 0))));
    let main = "gfx.map('cave') for _ = 1, 16384 do gfx.draw('dot', 2, 2) end os.write()";
    let player = first_frame(&with_layers(main, vec![full]));
    assert_eq!((player.console.frame().sprites.len(), player.console.statistics().sprites), (224 * 126 + 16384, 16384));
    assert_eq!([player.pixel(0, 0), player.pixel(447, 251)], [RED, GREEN]);
}

#[test]
fn a_frame_shows_so_many_tiles_and_no_more() {
    let full = || vec![tiles("full", (0..128 * 64).map(|cell| (cell % 128, cell / 128, Cell::new(1, 0))))];
    let main = |maps: usize| format!("for _ = 1, {maps} do gfx.map('cave') end os.write()");
    let maps = everett_console::limits::MAX_VISIBLE_TILES / (128 * 64);
    first_frame(&with_layers(&main(maps), full()));
    assert_reports(&Player::with(&with_layers(&main(maps + 1), full()), Tuning::default()).report(), 1, "tiles");
}

#[test]
fn a_state_from_any_tick_shows_the_map_as_its_frame_left_it() {
    let main = "for frame = 0, 5 do
          map.set('cave', 1, frame, 0, 3) map.set('cave', 1, frame + 9, 1, 1) gfx.camera(0, frame, 0)
          for _ = 1, 120000 do end
          gfx.draw('dot', 20, 3) gfx.map('cave') gfx.draw('dot', 4, 4) gfx.map('cave', 0, 9) os.write()
        end";
    let mut straight = Player::with(&cart(main), steps_per_tick(100_000));
    while straight.console.frame_count() < 6 {
        let mut loaded = Player::with(&cart(main), steps_per_tick(100_000));
        loaded.console.load_state(&straight.state()).unwrap();
        assert!(loaded.picture() == straight.picture());
        assert_eq!(loaded.tick(Default::default()), straight.tick(Default::default()));
        assert!(loaded.picture() == straight.picture() && loaded.state() == straight.state());
    }
    assert!(straight.console.statistics().late_ticks > 12);
    assert_eq!(straight.pixel(5, 0), BLUE);
}

#[test]
fn the_rows_of_a_repeating_picture_count_though_none_is_seen() {
    let strip = Layer::new("", Content::Picture(Picture { image: 0, size: [2, 2], repeat: [false, true] }));
    let cart = with_layers("gfx.map('cave', -9, 0) gfx.camera(0, { wrap_y = 1 << 30 }) os.write()", vec![strip]);
    assert_reports(&Player::with(&cart, Tuning::default()).report(), 1, "too much of a map is in view");
}

#[test]
fn a_bad_map_call_says_what_is_wrong() {
    assert_each_fails(&[
        ("gfx.map('cvae')", "no map named 'cvae'; did you mean 'cave'?"),
        ("map.get('cave', 'Ground', 0, 0)", "the map 'cave' has no layer named 'Ground'; did you mean 'ground'?"),
        ("gfx.map('cave', 0, 0, { layers = { 'secrets' } })", "did you mean 'secret'?"),
        ("gfx.map('cave', 0, 0, { layer = 'ground' })", "for one of the map's own, use 'layers'"),
        ("map.get('cave', 'things', 0, 0)", "the layer 'things' has no cells"),
        ("map.objects('cave', 1)", "'ground' is not a layer of objects"),
        ("map.get('cave', 1, 0.5, 0)", "number has no integer representation"),
        ("map.set('cave', 1, 999, 499, 0) map.set('cave', 1, 1000, 0, 0)", "only columns 0 to 999 and rows 0 to 499"),
        ("map.set('cave', 1, 0, 0, 4)", "have no tile 4"),
    ]);
}
