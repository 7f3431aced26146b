//! Triangles, canvases, parts, blends and clips.

use everett_video::made::CanvasMut;
use everett_video::scenes::{Scene, extreme_triangles};
use everett_video::{Blend, Layer, SpriteInfo, Texture, count_blends};

use crate::Renderers;

fn random_scene(seed: u64, is_translucent: bool) -> Scene {
    let mut scene = if seed.is_multiple_of(3) { Scene::with_everything(seed, 0) } else { Scene::with_varied_art(seed) };
    scene.add_random_effects(if seed == 1 { 2000 } else { 50 }, is_translucent);
    scene
}

#[test]
fn all_of_them_together_are_equal_in_one_draw_call() {
    let mut renderers = Renderers::new();
    for seed in 0..24 {
        assert_eq!(renderers.check(&random_scene(seed, false), seed).draw_calls, 1);
    }
}

#[test]
fn translucent_and_multiplied_ones_differ_by_at_most_one_for_each_blend() {
    let mut renderers = Renderers::new();
    for seed in 2..12 {
        let scene = random_scene(seed, true);
        let blends = count_blends(&scene.frame());
        assert!(!renderers.check_within(&scene, |pixel| blends[pixel], seed).drawn_in_software);
    }
}

#[test]
fn extreme_triangles_are_equal() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    for (count, records) in extreme_triangles(scene.add_image(7, 4, 15)).into_iter().enumerate() {
        scene.layers[0] =
            if count % 5 == 0 { Layer::PLAIN.with_scale(0.07, 0.07).with_angle(1.0) } else { Layer::PLAIN };
        scene.sprites = records;
        renderers.check(&scene, &scene.sprites);
    }
}

#[test]
fn parts_and_textures_of_an_image_that_is_cached_in_pieces_are_equal() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    let whole = scene.add_image(900, 700, 15);
    let part = scene.make_part(whole, [250, 200], [400, 330]);
    scene.sprites = vec![SpriteInfo::new(part, 200.0, 100.0).with_angle(0.3)];
    renderers.check(&scene, "part");
    for (sprite, span) in [(whole, 600.0), (part, 300.0), (part, -900.0)] {
        let texture = Texture { sprite, uv: [[9.0, 9.0], [span, 0.0], [0.0, span]], depths: [1.0, 2.0, 3.0] };
        let triangle = SpriteInfo::triangle([[0.0, 0.0], [440.0, 9.0], [9.0, 250.0]], 0xFF_FFFF);
        scene.sprites = texture.prefixes().chain([triangle]).collect();
        renderers.check(&scene, span);
    }
}

#[test]
fn only_multiplying_starts_another_draw_call() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    let square = |blend| SpriteInfo::rect(0.0, 0.0, 9.0, 9.0, 0xFF_00FF).with_blend(blend);
    scene.sprites =
        [Blend::Normal, Blend::Add, Blend::Erase, Blend::Multiply, Blend::Multiply, Blend::Add].map(square).to_vec();
    assert_eq!(renderers.check(&scene, "blends").draw_calls, 3);
}

#[test]
fn a_canvas_is_uploaded_only_where_it_changed_in_whatever_order_they_are_drawn() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    let canvases = [(448, 252), (30, 30)].map(|(width, height)| scene.make_canvas(width, height, false));
    scene.sprites = canvases.map(|canvas| SpriteInfo::new(canvas, 224.0, 126.0)).to_vec();
    assert!(renderers.check(&scene, "first").texture_bytes >= 448 * 252 * 4);
    scene.sprites.reverse();
    assert_eq!(renderers.check(&scene, "unchanged").texture_bytes, 0);
    CanvasMut::new(&mut scene.made[0]).unwrap().pixels[5000] = [1, 2, 3, 255];
    assert_eq!(renderers.check(&scene, "one pixel").texture_bytes, 4);
}

#[test]
fn more_canvases_than_their_texture_holds_are_equal() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    let [first, second] = [(); 2].map(|()| SpriteInfo::new(scene.make_canvas(2000, 1100, false), 9.0, 9.0));
    for (records, is_too_much) in
        [(vec![first], false), (vec![second], false), (vec![first, second], true), (vec![first], false)]
    {
        scene.sprites = records;
        assert_eq!(renderers.check_within(&scene, |_| 0, is_too_much).drawn_in_software, is_too_much);
    }
}
