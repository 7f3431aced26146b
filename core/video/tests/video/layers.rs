use std::f64::consts::FRAC_PI_2;

use everett_video::scenes::{Scene, extreme_layers};
use everett_video::{
    Area, HEIGHT, Layer, MAX_FILL_COST, MAX_LAYER_SCALE, MIN_LAYER_SCALE, Picture, SoftwareRenderer, SpriteInfo, WIDTH,
};

use crate::{add_numbered_image, draw, extent, numbered_scene, rows};

fn on_layer(layer: Layer, sprites: &[SpriteInfo]) -> Picture {
    let mut scene = numbered_scene();
    add_numbered_image(&mut scene, 3, 2);
    scene.layers[0] = layer;
    draw(&mut scene, sprites)
}

fn render(scene: &Scene) -> Picture {
    let mut picture = Picture::new();
    SoftwareRenderer::new().render(&scene.frame(), &mut picture);
    picture
}

fn white(x: f64, y: f64, width: f64, height: f64) -> SpriteInfo {
    SpriteInfo::rect(x, y, width, height, 0xFFFFFF)
}

fn cameras() -> [Layer; 6] {
    let moved = Layer::PLAIN.with_scroll(-150.3, -40.7);
    let floor = moved.with_angle(2.0).with_perspective(70.0, 1.4, 24.0);
    let ceiling = moved.with_angle(1.0).with_perspective(170.0, 2.0, -40.0);
    [
        moved,
        moved.with_scale(1.37, -2.2),
        moved.with_angle(0.3).with_scale(0.6, 0.6),
        floor,
        ceiling,
        floor.with_scale(3.0, 3.0),
    ]
}

#[test]
fn scroll_moves_its_own_layer_by_whole_pixels_however_far() {
    let layer = Layer::PLAIN.with_scroll(1e9 + 0.5, -7.4);
    assert_eq!(extent(&on_layer(layer, &[white(1e9 + 11.0, 0.0, 4.0, 2.0)])), Some([10, 7, 4, 2]));
    assert_eq!(extent(&on_layer(layer, &[white(11.0, 0.0, 4.0, 2.0).with_layer(1)])), Some([11, 0, 4, 2]));
}

#[test]
fn a_layer_scales_and_turns_clockwise_about_the_middle_of_the_screen() {
    let sprite = [SpriteInfo::new(0, 235.0, 127.0)];
    let doubled = on_layer(Layer::PLAIN.with_scale(2.0, -1.0), &sprite);
    assert_eq!(rows(&doubled), [[4, 4, 5, 5, 6, 6], [1, 1, 2, 2, 3, 3]]);
    assert_eq!(extent(&doubled), Some([244, 124, 6, 2]));
    let turned = on_layer(Layer::PLAIN.with_angle(FRAC_PI_2), &sprite);
    assert_eq!(rows(&turned), [[4, 1], [5, 2], [6, 3]]);
    assert_eq!(extent(&turned), Some([222, 136, 2, 3]));
}

#[test]
fn a_layers_scale_stops_at_its_limits() {
    let width = |scale: f64, side: f64| {
        let picture = on_layer(Layer::PLAIN.with_scale(scale, 1.0), &[white(224.0, 0.0, side, 1.0)]);
        extent(&picture).map(|extent| extent[2])
    };
    assert_eq!([31.0, MAX_LAYER_SCALE, 33.0].map(|scale| width(scale, 2.0)), [62, 64, 64].map(Some));
    assert_eq!([0.125, MIN_LAYER_SCALE, 0.01].map(|scale| width(scale, 160.0)), [20, 10, 10].map(Some));
    assert_eq!([0.0, f64::NAN].map(|scale| width(scale, 160.0)), [None; 2]);
}

#[test]
fn scrolling_a_scaled_layer_slides_the_whole_picture() {
    let sprites =
        [SpriteInfo::new(0, 200.0, 120.0), SpriteInfo::new(0, 231.0, 131.0).with_angle(0.5).with_scale(3.0, 3.0)];
    for scale in [1.0, 1.5, 3.0] {
        let at = |step: u8| {
            on_layer(Layer::PLAIN.with_scale(scale, scale).with_scroll(f64::from(step) * 0.37, 0.0), &sprites)
        };
        assert!((1..8).all(|step| rows(&at(step)) == rows(&at(0))), "{scale}");
    }
}

#[test]
fn a_clip_cuts_the_layer_to_a_rectangle_of_the_screen() {
    for layer in [Layer::PLAIN, Layer::PLAIN.with_angle(1.0)] {
        let picture = on_layer(layer.with_clip(-5.0, 9.6, 50.0, 20.0), &[white(-1e4, -1e4, 2e4, 2e4)]);
        assert_eq!(extent(&picture), Some([0, 10, 45, 20]));
    }
}

#[test]
fn what_hangs_over_a_wrapped_edge_shows_at_the_other_and_is_blended_once() {
    let picture = on_layer(Layer::PLAIN.with_wrap(448, 0), &[SpriteInfo::new(0, 448.0 * 3.0, 1.0)]);
    assert_eq!([447, 0, 1, 2].map(|x| picture.pixel(x, 0)), [1, 2, 3, 0]);
    let veil = on_layer(Layer::PLAIN.with_wrap(100, 7), &[white(0.0, 0.0, 448.0, 252.0).with_alpha(0.5)]);
    assert!(veil.xrgb().iter().all(|&pixel| pixel == 0x808080));
}

#[test]
fn tiles_show_exactly_what_one_image_of_them_does() {
    let mut scene = numbered_scene();
    let whole = add_numbered_image(&mut scene, 120, 90);
    let indices = scene.art.get(whole).unwrap().indices().to_vec();
    let tile = |i: usize| {
        let (left, top) = (i % 24 * 5, i / 24 * 6);
        let texels: Vec<u8> = (0..30).map(|n| indices[(top + n / 5) * 120 + left + n % 5]).collect();
        SpriteInfo::new(scene.make_image(5, 6, &texels, 0), left as f64 + 2.0, top as f64 + 3.0).with_alpha(0.5)
    };
    let tiles: Vec<_> = (0..24 * 15).map(tile).collect();
    for layer in cameras().into_iter().flat_map(|layer| [layer, layer.with_wrap(120, 90)]) {
        scene.layers[0] = layer;
        let expected = draw(&mut scene, &[SpriteInfo::new(whole, 60.0, 45.0).with_alpha(0.5)]);
        assert!(extent(&expected).is_some(), "{layer:?}");
        scene.sprites = tiles.clone();
        assert_eq!(render(&scene), expected, "{layer:?}");
    }
}

#[test]
fn a_floor_lies_below_its_horizon_and_a_ceiling_above_out_to_the_view_distance() {
    let ground = [white(0.0, 0.0, 64.0, 64.0)];
    let seen =
        |height| extent(&on_layer(Layer::PLAIN.with_wrap(64, 64).with_perspective(100.0, FRAC_PI_2, height), &ground));
    // A row `d` from the horizon ends 224 * sqrt(2) * height / d away, which is 4,096 at 2.5 for a height of 32.32.
    assert_eq!([seen(32.3), seen(32.4)], [Some([0, 102, 448, 150]), Some([0, 103, 448, 149])]);
    assert_eq!(seen(-32.3), Some([0, 0, 448, 98]));
}

#[test]
fn a_point_is_drawn_where_it_is_projected() {
    for layer in cameras() {
        let picture = on_layer(layer, &[white(17.0, 72.0, 6.0, 6.0)]);
        let point = layer.project(20.0, 75.0).unwrap();
        assert_eq!(picture.pixel(point.x as usize, point.y as usize), 0xFFFFFF, "{layer:?}");
    }
    assert_eq!(Layer::PLAIN.with_perspective(0.0, 1.0, 9.0).project(224.0, 127.0), None);
}

#[test]
fn drawing_only_the_visible_parts_of_a_map_changes_nothing() {
    assert_eq!(Layer::PLAIN.with_scroll(5.0, -9.0).visible(), Some(Area { left: 5, top: -9, right: 453, bottom: 243 }));
    let (mut scene, map) = (numbered_scene(), Area { left: -900, top: -700, right: 9100, bottom: 9300 });
    let fill = |part: Area| {
        let [x, y, right, bottom] = [part.left, part.top, part.right, part.bottom].map(|side| side as f64);
        white(x, y, right - x, bottom - y).with_alpha(0.5)
    };
    for layer in cameras().into_iter().flat_map(|layer| [layer, layer.with_wrap(1000, 800), layer.with_wrap(70, 0)]) {
        scene.layers[0] = layer;
        let parts: Vec<_> = layer.visible_parts(map).map(fill).collect();
        assert!(parts.iter().all(|part| part.scale_x < 9000.0 && part.scale_y < 9000.0));
        assert_eq!(draw(&mut scene, &parts), draw(&mut scene, &[fill(map)]), "{layer:?}");
    }
}

#[test]
fn random_scenes_of_everything_are_the_reference_picture() {
    let mut compared = 0;
    for seed in 0..50 {
        let mut scene = Scene::with_everything(seed, 12);
        if seed % 2 == 0 {
            scene.make_translucent();
        }
        // A tiny repeat on a shrunken layer can pass the limit on expansion, which the reference does not have.
        if !scene.frame().fills_more_than(MAX_FILL_COST) {
            let sprites = scene.sprites.clone();
            draw(&mut scene, &sprites);
            compared += 1;
        }
    }
    assert!(compared > 45);
}

#[test]
fn extreme_layers_and_layers_of_random_bits_are_the_reference_picture() {
    let mut scene = Scene::with_varied_art(1);
    let random: Vec<_> = (0..50).map(|_| scene.layer_of_random_bits()).collect();
    let huge = SpriteInfo::new(1, 9.0, 9.0).with_scale(2000.0, 900.0).with_angle(1.0);
    for layer in extreme_layers().into_iter().step_by(2).chain(random) {
        scene.layers[0] = layer;
        let bits = scene.random_bits().with_layer(0);
        draw(&mut scene, &[huge, bits]);
        assert!(scene.frame().fill_cost() <= 40 * (WIDTH * HEIGHT) as u64, "{layer:?}");
    }
}
