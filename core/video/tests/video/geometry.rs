use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use everett_video::{MAX_DRAWN_SIZE, SpriteInfo, WIDTH};

use crate::{add_numbered_image, draw, extent, numbered_scene, rows};

#[test]
fn a_centre_is_the_floor_of_x_plus_a_half_even_next_to_a_tie() {
    for whole in [-70_000_000, -3, -1, 0, 1, 2, 447, 70_000_001] {
        let tie = f64::from(whole) + 0.5;
        for x in [tie, tie.next_down(), tie.next_up(), tie - 0.5, (tie - 0.5).next_down()] {
            let info = SpriteInfo::new(0, x, -x);
            assert_eq!([info.x, info.y].map(f64::from), [(x + 0.5).floor(), (0.5 - x).floor()], "{x}");
        }
    }
}

#[test]
fn an_upright_sprite_at_a_whole_scale_starts_where_the_rule_says_and_repeats_each_texel() {
    let mut scene = numbered_scene();
    let small = (1..=5).flat_map(|width| (1..=7).map(move |scale| (width, scale)));
    for (width, scale) in small.chain([(17, 3), (448, 1), (4096, 1), (4095, 255), (4096, 256), (7, 149_795), (3, 333)])
    {
        let sprite = add_numbered_image(&mut scene, width, 1);
        let size = i64::from(width) * scale;
        // The last three put the left edge, the right edge and a texel's edge on the screen.
        for x in [100.49, 100.5, (size / 2 + 440) as f64, (5 - size / 2) as f64, (size / 2 + 400 - scale) as f64] {
            let picture = draw(&mut scene, &[SpriteInfo::new(sprite, x, 0.0).with_scale(scale as f64, 1.0)]);
            let start = (x + 0.5).floor() as i64 - size / 2;
            for column in 0..WIDTH {
                let along = column as i64 - start;
                let expected = if (0..size).contains(&along) { along / scale % 255 + 1 } else { 0 };
                assert_eq!(i64::from(picture.pixel(column, 0)), expected, "{width} wide at {scale}x, {x}: {column}");
            }
        }
    }
}

#[test]
fn flips_and_quarter_turns_move_whole_texels_and_round_by_the_same_rule() {
    let mut scene = numbered_scene();
    let plain = SpriteInfo::new(add_numbered_image(&mut scene, 3, 2), 10.0, 20.0);
    let cases: [(SpriteInfo, &[&[u32]]); 7] = [
        (plain, &[&[1, 2, 3], &[4, 5, 6]]),
        (plain.with_scale(-1.0, 1.0), &[&[3, 2, 1], &[6, 5, 4]]),
        (plain.with_scale(1.0, -1.0), &[&[4, 5, 6], &[1, 2, 3]]),
        (plain.with_angle(FRAC_PI_2), &[&[4, 1], &[5, 2], &[6, 3]]),
        (plain.with_angle(PI), &[&[6, 5, 4], &[3, 2, 1]]),
        (plain.with_angle(-FRAC_PI_2), &[&[3, 6], &[2, 5], &[1, 4]]),
        (
            plain.with_angle(FRAC_PI_2).with_scale(-1.0, 3.0),
            &[&[6, 6, 6, 3, 3, 3], &[5, 5, 5, 2, 2, 2], &[4, 4, 4, 1, 1, 1]],
        ),
    ];
    for (info, expected) in cases {
        let picture = draw(&mut scene, &[info]);
        assert_eq!(rows(&picture), expected);
        assert_eq!(extent(&picture).unwrap()[..2], [10 - expected[0].len() / 2, 20 - expected.len() / 2]);
    }
}

#[test]
fn a_turned_sprite_shows_the_texels_that_real_numbers_give() {
    let mut scene = numbered_scene();
    let plain = SpriteInfo::new(add_numbered_image(&mut scene, 10, 6), 100.0, 100.0).with_scale(8.0, 5.0);
    for angle in (0..40).map(|step| f64::from(step) * 0.37 - 7.0) {
        let picture = draw(&mut scene, &[plain.with_angle(angle)]);
        for (x, y) in (50..150).flat_map(|x| (50..150).map(move |y| (x, y))) {
            let (dx, dy) = (x as f64 - 99.5, y as f64 - 99.5);
            let column = (dx * angle.cos() + dy * angle.sin()) / 8.0 + 5.0;
            let row = (dy * angle.cos() - dx * angle.sin()) / 5.0 + 3.0;
            if [column, row].iter().all(|value| (value - value.round()).abs() > 0.005) {
                let is_inside = (0.0..10.0).contains(&column) && (0.0..6.0).contains(&row);
                let expected = if is_inside { row as u32 * 10 + column as u32 + 1 } else { 0 };
                assert_eq!(picture.pixel(x, y), expected, "angle {angle} at {x}, {y}");
            }
        }
    }
}

#[test]
fn a_fractional_scale_rounds_the_size_to_whole_pixels() {
    let mut scene = numbered_scene();
    let plain = SpriteInfo::new(add_numbered_image(&mut scene, 10, 10), 50.0, 50.0);
    assert_eq!(extent(&draw(&mut scene, &[plain.with_scale(1.26, 0.06)])), Some([44, 50, 13, 1]));
    assert_eq!(extent(&draw(&mut scene, &[plain.with_scale(1.0, 0.04)])), None);
}

#[test]
fn a_pivot_stays_put_while_the_sprite_turns_and_scales_about_it() {
    let mut scene = numbered_scene();
    let plain = SpriteInfo::new(add_numbered_image(&mut scene, 8, 2), 100.0, 100.0);
    let mut about_left_end = |info: SpriteInfo| extent(&draw(&mut scene, &[info.with_pivot(-4.0, 0.0)])).unwrap();
    assert_eq!(about_left_end(plain), [100, 99, 8, 2]);
    assert_eq!(about_left_end(plain.with_scale(-2.0, 1.0)), [84, 99, 16, 2]);
    assert_eq!(about_left_end(plain.with_angle(FRAC_PI_2).with_scale(3.0, 1.0)), [99, 100, 2, 24]);
    let turned = plain.with_angle(FRAC_PI_4).with_pivot(0.0, 10.0);
    assert_eq!((turned.x, turned.y), (107, 93));
}

#[test]
fn a_rectangle_of_any_size_covers_exactly_its_pixels() {
    let mut scene = numbered_scene();
    let mut rect = |x, y, width, height| extent(&draw(&mut scene, &[SpriteInfo::rect(x, y, width, height, 0xFF)]));
    assert_eq!(rect(3.0, 4.0, 1.0, 1.0), Some([3, 4, 1, 1]));
    assert_eq!(rect(2.5, 4.49, 7.4, 7.5), Some([3, 4, 7, 8]));
    assert_eq!(rect(-3.0, -4.0, 8.0, 7.0), Some([0, 0, 5, 3]));
    assert_eq!(rect(-1e15, 251.0, 1e15 + 447.0, f64::INFINITY), Some([0, 251, 447, 1]));
    assert_eq!(rect(-1e300, -1e300, 1e301, 1e301), Some([0, 0, 448, 252]));
    for nothing in [0.0, 0.49, -5.0, f64::NAN, f64::NEG_INFINITY] {
        assert_eq!(rect(10.0, 10.0, nothing, 5.0), None);
    }
    assert_eq!(rect(f64::NAN, 10.0, f64::INFINITY, 5.0), None);
}

#[test]
fn angles_wrap_and_those_with_no_meaning_are_upright() {
    let angle = |radians| SpriteInfo::new(0, 0.0, 0.0).with_angle(radians).angle;
    assert_eq!([angle(FRAC_PI_2), angle(-FRAC_PI_2), angle(1e6 * TAU + PI)], [0x4000, 0xC000, 0x8000]);
    assert_eq!([f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e12, -1e300, 1e-300].map(angle), [0; 6]);
}

#[test]
fn nan_or_infinite_positions_and_nan_scales_or_pivots_draw_nothing() {
    let mut scene = numbered_scene();
    let sprite = add_numbered_image(&mut scene, 4, 4);
    let plain = SpriteInfo::new(sprite, 9.0, 9.0);
    let far = [f64::NAN, f64::INFINITY, -1e300].map(|x| SpriteInfo::new(sprite, x, 9.0).with_scale(1e300, 1e300));
    let nan =
        [plain.with_scale(f64::NAN, 1.0), plain.with_pivot(f64::NAN, 0.0), SpriteInfo { scale_y: f32::NAN, ..plain }];
    assert_eq!(extent(&draw(&mut scene, &[far, nan].concat())), None);
}

#[test]
fn a_scale_is_exact_up_to_the_greatest_drawn_size_and_stops_there() {
    let mut scene = numbered_scene();
    let limit = f64::from(MAX_DRAWN_SIZE);
    let plain = SpriteInfo::new(SpriteInfo::SOLID, 100.0 - limit / 2.0, 0.0);
    for (scale, width) in [(limit - 2.0, 99), (limit, 100), (limit + 1.0, 100), (f64::INFINITY, 100)] {
        assert_eq!(extent(&draw(&mut scene, &[plain.with_scale(scale, 1.0)])), Some([0, 0, width, 1]));
    }
}

#[test]
fn a_record_has_the_documented_bytes_and_never_holds_a_nan() {
    let info = SpriteInfo::new(7, 1.0, -2.0).with_scale(-f64::NAN, 2.0).with_angle(PI).with_palette(0x102);
    let info = info.with_tint(0x112233).with_alpha(0.5).with_flash(0x445566).with_layer(3);
    let words = [1, -2i32 as u32, 0, 0x4000_0000, 7, 0x0102_8000, 0x8033_2211, 0x0366_5544];
    assert_eq!(bytemuck::bytes_of(&info), words.map(u32::to_le_bytes).as_flattened());
    assert!(
        everett_video::scenes::extreme_sprites(0).iter().all(|info| !info.scale_x.is_nan() && !info.scale_y.is_nan())
    );
}
