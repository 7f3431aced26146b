//! What the renderer sends to the driver.

use everett_gl::FrameStats;
use everett_video::scenes::Scene;
use everett_video::{Layer, Picture, SpriteInfo};

use crate::Renderers;

#[test]
fn a_frame_whose_art_is_loaded_is_one_draw_call_and_32_bytes_a_sprite() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    let sprites = [scene.add_image(16, 16, 15), scene.add_image(9, 9, 255), SpriteInfo::SOLID];
    let place = |i: u32| SpriteInfo::new(sprites[i as usize % 3], f64::from(i * 37 % 448), f64::from(i * 91 % 252));
    scene.sprites = (0..1000).map(|i| place(i).with_layer(i as u8 % 8)).chain([SpriteInfo::backdrop()]).collect();
    renderers.check(&scene, "first");
    for info in &mut scene.sprites {
        *info = info.with_angle(0.3);
    }
    let expected = FrameStats { draw_calls: 1, instance_bytes: 32 * 1001, texture_bytes: 0, drawn_in_software: false };
    assert_eq!(renderers.check(&scene, "second"), expected);
}

#[test]
fn only_the_colour_pixel_or_cell_that_changed_is_uploaded() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    let sprite = scene.add_image(16, 16, 15);
    scene.sprites = vec![SpriteInfo::backdrop(), SpriteInfo::new(sprite, 50.0, 50.0).with_palette(700)];
    renderers.check(&scene, "first");

    scene.palettes.colors[700 * 16 + 3][0] ^= 0x80;
    assert_eq!(renderers.check(&scene, "a colour").texture_bytes, 4);

    scene.backdrop = Picture::from_fn(|x, y| if (x, y) == (447, 251) { 1 } else { scene.backdrop.pixel(x, y) });
    assert_eq!(renderers.check(&scene, "a pixel").texture_bytes, 4);

    let new = scene.add_image(8, 8, 15);
    scene.sprites.push(SpriteInfo::new(new, 9.0, 9.0));
    assert_eq!(renderers.check(&scene, "a cell and its table entry").texture_bytes, 32 + 2);
}

#[test]
fn sprites_hidden_in_a_dense_crowd_are_not_sent() {
    let mut scene = Scene::empty(1);
    let sprite = scene.add_image(16, 16, 15);
    let place = |i: u32| SpriteInfo::new(sprite, f64::from(i * 37 % 448), f64::from(i * 91 % 251));
    scene.sprites = (0..16_000).map(place).collect();
    assert!(Renderers::new().check(&scene, "crowd").instance_bytes < 32 * 4000);
}

#[test]
fn a_picture_that_is_a_whole_floor_has_a_few_windows_in_each_row() {
    let mut scene = Scene::empty(1);
    scene.layers[0] = Layer::PLAIN.with_angle(0.7).with_wrap(256, 256).with_perspective(60.0, 1.5, 40.0);
    scene.sprites = vec![SpriteInfo::new(scene.add_image(256, 256, 15), 128.0, 128.0)];
    assert!(Renderers::new().check(&scene, "floor").instance_bytes < (32 + 48) * 2000);
}
