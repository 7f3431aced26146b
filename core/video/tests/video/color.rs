use everett_video::{Frame, Image, Picture, SpriteInfo, font, render_reference};

use crate::{add_numbered_image, draw, extent, numbered_scene, rows};

#[test]
fn tint_multiplies_then_flash_adds_and_clamps_then_alpha_blends() {
    let mut scene = numbered_scene();
    scene.background = 0x0A_14_FF;
    scene.palettes.colors[1] = [200, 101, 50, 255];
    let plain = SpriteInfo::new(add_numbered_image(&mut scene, 1, 1), 0.0, 0.0);
    let mut color = |info| draw(&mut scene, &[info]).pixel(0, 0).to_be_bytes();
    assert_eq!(color(plain), [0, 200, 101, 50]);
    assert_eq!(color(plain.with_tint(0xFF_80_00)), [0, 200, 51, 0]);
    assert_eq!(color(plain.with_tint(0xFF_80_00).with_flash(0x646464)), [0, 255, 151, 100]);
    assert_eq!(color(plain.with_alpha(0.2)), [0, 48, 36, 214]);
    assert_eq!(color(plain.with_alpha(0.0).with_flash(0xFFFFFF)), [0, 10, 20, 255]);
}

#[test]
fn a_records_alpha_multiplies_its_palettes_and_flash_leaves_clear_texels_clear() {
    let mut scene = numbered_scene();
    scene.palettes.colors[1] = [255, 255, 255, 100];
    let sprite = scene.art.push(Image::new(2, 1, &[1, 0], 0).unwrap());
    let picture = draw(&mut scene, &[SpriteInfo::new(sprite, 1.0, 0.0).with_alpha(0.5).with_flash(0xFFFFFF)]);
    assert_eq!(rows(&picture), [[0x323232]]);
}

#[test]
fn alpha_is_clamped_and_nan_is_clear() {
    let alpha = |alpha| SpriteInfo::backdrop().with_alpha(alpha).alpha;
    assert_eq!([-1.0, f64::NAN, 0.002, 0.5, 1.0, 7.0, f64::INFINITY].map(alpha), [0, 0, 1, 128, 255, 255, 255]);
}

#[test]
fn both_shares_of_every_blend_are_rounded_to_the_nearest() {
    let mut scene = numbered_scene();
    scene.backdrop = Picture::from_fn(|x, _| x as u32 % 256 * 0x01_01_01);
    for over in (0..=255).step_by(5) {
        let stripes =
            (0..252).map(|y| SpriteInfo { alpha: y + 2, ..SpriteInfo::rect(0.0, y.into(), 256.0, 1.0, over) });
        let picture = draw(&mut scene, &[vec![SpriteInfo::backdrop()], stripes.collect()].concat());
        for (under, y) in (0..256).flat_map(|x| (0..252).map(move |y| (x, y))) {
            let alpha = (y + 2) as f64 / 255.0;
            let exact = (f64::from(over) * alpha).round() + (under as f64 * (1.0 - alpha)).round();
            assert_eq!(picture.pixel(under, y) & 255, exact as u32);
        }
    }
}

#[test]
fn higher_layers_and_then_later_records_are_on_top() {
    let dot = |x, color, layer| SpriteInfo::rect(x, 0.0, 1.0, 1.0, color).with_layer(layer);
    let sprites = [dot(0.0, 1, 7), dot(1.0, 2, 3), dot(0.0, 3, 6), dot(1.0, 4, 3), dot(1.0, 5, 8), dot(2.0, 6, 0)];
    assert_eq!(rows(&draw(&mut numbered_scene(), &sprites)), [[1, 4, 6]]);
}

#[test]
fn indices_run_on_through_consecutive_palettes_and_wrap_after_the_last() {
    let mut scene = numbered_scene();
    scene.palettes.colors[1023 * 16 + 1] = [9, 0, 0, 255];
    let plain = SpriteInfo::new(scene.art.push(Image::new(2, 1, &[1, 35], 2).unwrap()), 1.0, 0.0);
    assert_eq!(rows(&draw(&mut scene, &[plain])), [[33, 67]]);
    assert_eq!(rows(&draw(&mut scene, &[plain.with_palette(1024)])), [[33, 67]]);
    assert_eq!(rows(&draw(&mut scene, &[plain.with_palette(1023)])), [[0x09_00_00, 19]]);
}

#[test]
fn text_and_rectangles_do_not_depend_on_any_palette() {
    let mut scene = numbered_scene();
    let sprites = font::text(b"Hi", 0.0, 0.0, 0xABCDEF).chain([SpriteInfo::rect(0.0, 20.0, 9.0, 9.0, 0x123456)]);
    let sprites: Vec<_> = sprites.map(|info| info.with_palette(5)).collect();
    let before = draw(&mut scene, &sprites);
    assert_eq!([before.pixel(0, 0), before.pixel(1, 0), before.pixel(0, 20)], [0xABCDEF, 0, 0x123456]);
    scene.palettes.colors.fill([1, 2, 3, 255]);
    assert_eq!(draw(&mut scene, &sprites), before);
}

#[test]
fn the_backdrop_is_copied_exactly_and_obeys_layers() {
    let mut scene = numbered_scene();
    let under = SpriteInfo::rect(0.0, 0.0, 99.0, 99.0, 0xFFFFFF);
    assert_eq!(draw(&mut scene, &[SpriteInfo::backdrop().with_layer(1), under]), scene.backdrop);
}

#[test]
fn a_missing_backdrop_or_sprite_draws_nothing() {
    let mut scene = numbered_scene();
    scene.sprites = [0, 1 << 31, SpriteInfo::BACKDROP, u32::MAX].map(|sprite| SpriteInfo::new(sprite, 9.0, 9.0)).into();
    assert_eq!(extent(&render_reference(&Frame { backdrop: None, ..scene.frame() })), None);
}
