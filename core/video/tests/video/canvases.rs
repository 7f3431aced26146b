//! Drawing on canvases, and drawing parts.

use everett_video::made::{self, Canvas};
use everett_video::scenes::{Scene, extreme_triangles};
use everett_video::{Blend, CanvasPainter, Made, Rgba, SpriteInfo, TooMuchToPaint, paint_reference};

use crate::software::levels;
use crate::{add_numbered_image, draw, extent, numbered_scene, rows};

fn canvas_of(scene: &Scene, sprite: u32) -> Canvas<'_> {
    Canvas::new(scene.get(made::number_of(sprite).unwrap()).unwrap()).unwrap()
}

/// Paints in every instruction set and by the reference, which must all agree.
#[track_caller]
fn paint(scene: &Scene, canvas: Canvas) -> Vec<Rgba> {
    let expected = paint_reference(&scene.frame(), canvas);
    for level in levels() {
        let mut pixels = canvas.pixels.to_vec();
        CanvasPainter::with_level(level).paint(&scene.frame(), canvas).unwrap().apply(&mut pixels);
        let difference = pixels.iter().zip(&expected).position(|(a, b)| a != b);
        assert_eq!(difference, None, "{level:?} on a canvas of {:?}", canvas.size);
    }
    expected
}

#[test]
fn random_draws_on_canvases_of_any_size_equal_the_reference() {
    for (seed, [width, height]) in (0..16).zip([[1, 1], [448, 252], [301, 77], [4096, 40]].into_iter().cycle()) {
        let mut scene = Scene::with_everything(seed, 5);
        let sprite = scene.make_canvas(width, height, seed % 3 > 0);
        scene.add_random_effects(30, seed % 3 > 0);
        scene.sprites.push(SpriteInfo::new(sprite, 200.0, 30.0).with_angle(0.1));
        paint(&scene, canvas_of(&scene, sprite));
    }
}

#[test]
fn extreme_triangles_on_a_canvas_equal_the_reference() {
    let mut scene = Scene::empty(1);
    let sprite = scene.make_canvas(250, 110, true);
    for records in extreme_triangles(scene.add_image(7, 4, 15)) {
        scene.sprites = records;
        paint(&scene, canvas_of(&scene, sprite));
    }
}

#[test]
fn blends_take_a_pixels_own_alpha_into_account() {
    let mut scene = Scene::empty(1);
    let mut painted = |blend, under: Rgba| {
        scene.sprites = vec![SpriteInfo::rect(0.0, 0.0, 1.0, 1.0, 0xFF_0000).with_alpha(0.5).with_blend(blend)];
        paint(&scene, Canvas { id: 0, size: [1, 1], pixels: &[under] })[0]
    };
    assert_eq!(painted(Blend::Normal, [9, 9, 9, 0]), [255, 0, 0, 128]);
    assert_eq!(painted(Blend::Normal, [0, 0, 255, 255]), [128, 0, 127, 255]);
    assert_eq!(painted(Blend::Normal, [0, 0, 255, 128]), [170, 0, 85, 192]);
    assert_eq!(painted(Blend::Add, [0, 0, 255, 127]), [128, 0, 127, 255]);
    assert_eq!(painted(Blend::Multiply, [200, 200, 200, 99]), [200, 100, 100, 99]);
    assert_eq!(painted(Blend::Erase, [1, 2, 3, 255]), [1, 2, 3, 127]);
}

#[test]
fn painting_too_much_at_once_is_refused() {
    let mut scene = Scene::empty(1);
    let sprite = scene.make_canvas(1024, 1024, false);
    scene.sprites = vec![SpriteInfo::rect(0.0, 0.0, 1024.0, 1024.0, 0); 513];
    assert_eq!(CanvasPainter::new().paint(&scene.frame(), canvas_of(&scene, sprite)).err(), Some(TooMuchToPaint));
}

#[test]
fn a_part_shows_its_own_texels_and_one_that_reaches_outside_shows_none() {
    let mut scene = numbered_scene();
    let sprite = add_numbered_image(&mut scene, 4, 3);
    let part = SpriteInfo::new(scene.make_part(sprite, [1, 1], [3, 2]), 50.0, 50.0);
    assert_eq!(rows(&draw(&mut scene, &[part])), [[6, 7, 8], [10, 11, 12]]);
    assert_eq!(rows(&draw(&mut scene, &[part.with_scale(-1.0, 1.0)])), [[8, 7, 6], [12, 11, 10]]);
    let outside = SpriteInfo::new(scene.make_part(sprite, [2, 1], [3, 2]), 50.0, 50.0);
    assert_eq!(extent(&draw(&mut scene, &[outside])), None);
}
