//! `z`, clips and blends.

use everett_video::{Blend, Group, Layer, SpriteInfo};

use crate::{draw, extent, numbered_scene};

fn square(color: u32) -> SpriteInfo {
    SpriteInfo::rect(0.0, 0.0, 100.0, 100.0, color)
}

#[test]
fn z_orders_a_layer_and_equals_keep_their_order() {
    let at = |z: f32| Group { z, ..Group::PLAIN }.prefix(1);
    let top = |records: &[SpriteInfo]| draw(&mut numbered_scene(), records).pixel(0, 0);
    assert_eq!(top(&[at(0.5), square(1), square(2), at(-3.0), square(3)]), 1);
    assert_eq!(top(&[at(-2.0), square(1), at(-3.0), square(2)]), 1);
    assert_eq!(top(&[at(7.0), square(1), at(7.0), square(2)]), 2);
    assert_eq!(top(&[square(1), at(-0.0), square(2)]), 2);
    assert_eq!(top(&[at(f32::NAN), square(1), square(2)]), 2);
    assert_eq!(top(&[square(1).with_layer(1), at(f32::INFINITY), square(2)]), 1);
}

#[test]
fn a_clip_is_of_the_screen_and_ends_with_its_group() {
    let (mut scene, clip) = (numbered_scene(), Group { clip: [10, 20, 40, 25], ..Group::PLAIN });
    for camera in [Layer::PLAIN, Layer::PLAIN.with_scroll(5.0, 5.0), Layer::PLAIN.with_wrap(20, 20).with_angle(0.3)] {
        scene.layers[0] = camera;
        assert_eq!(extent(&draw(&mut scene, &[clip.prefix(2), square(1), square(2)])), Some([10, 20, 30, 5]));
        assert_eq!(draw(&mut scene, &[clip.prefix(1), square(1), square(2)]).pixel(0, 0), 2);
    }
}

#[test]
fn each_blend_gives_its_colour() {
    let blended = |blend, alpha| {
        draw(&mut numbered_scene(), &[square(0x80_40F0), square(0x40_FF80).with_blend(blend).with_alpha(alpha)])
            .pixel(0, 0)
    };
    assert_eq!(Blend::ALL.map(|blend| blended(blend, 1.0)), [0x40_FF80, 0xC0_FFFF, 0x20_4078, 0]);
    assert_eq!(Blend::ALL.map(|blend| blended(blend, 0.5)), [0x60_A0B8, 0xA0_C0FF, 0x50_40B4, 0x40_2078]);
    assert_eq!(Blend::ALL.map(|blend| blended(blend, 0.0)), [0x80_40F0; 4]);
}
