use everett_video::scenes::extreme_shapes;
use everett_video::{MAX_SHAPE_SIZE, SpriteInfo};

use crate::{draw, extent, numbered_scene, rows};

const WHITE: u32 = 0xFFFFFF;

/// The shape at half opacity, as rows of `#` for pixels that are blended once.
fn sketch(shape: SpriteInfo) -> String {
    let mark = |&pixel: &u32| match pixel {
        0 => '.',
        0x808080 => '#',
        _ => '!',
    };
    let picture = draw(&mut numbered_scene(), &[shape.with_alpha(0.5)]);
    rows(&picture).iter().map(|row| row.iter().map(mark).collect::<String>()).collect::<Vec<_>>().join(" ")
}

fn extent_of(shape: SpriteInfo) -> Option<[usize; 4]> {
    extent(&draw(&mut numbered_scene(), &[shape]))
}

#[test]
fn small_shapes_look_as_drawn_by_hand() {
    let circle = |radius| SpriteInfo::circle(9.0, 9.0, radius, WHITE);
    assert_eq!([0.0, 1.0, 2.0].map(|r| sketch(circle(r))), ["#", ".#. ### .#.", ".###. ##### ##### ##### .###."]);
    assert_eq!(sketch(circle(3.0).outlined(1.0)), "..###.. .#...#. #.....# #.....# #.....# .#...#. ..###..");
    assert_eq!(sketch(SpriteInfo::ellipse(9.0, 9.0, 4.0, 4.0, WHITE)), ".##. #### #### .##.");
    assert_eq!(sketch(SpriteInfo::rect_outline(9.0, 9.0, 6.0, 5.0, 2.0, WHITE)), "###### ###### ##..## ###### ######");
    assert_eq!(sketch(SpriteInfo::line([9.0, 9.0], [14.0, 11.0], 1.0, WHITE)), "##.... ..##.. ....##");
    assert_eq!(sketch(SpriteInfo::line([9.0, 9.0], [11.0, 9.0], 4.0, WHITE)), ".####. ###### ###### .####.");
}

#[test]
fn a_thin_line_has_both_ends_and_one_pixel_a_step_whichever_way_it_is_drawn() {
    let mut scene = numbered_scene();
    for (across, down) in (-6i8..=6).flat_map(|across| (0..=4).map(move |down| (across, down))) {
        let (from, to) = ([20.0, 20.0], [20.0 + f64::from(across), 20.0 + f64::from(down)]);
        let picture = draw(&mut scene, &[SpriteInfo::line(from, to, 1.0, 1)]);
        assert_eq!(picture, draw(&mut scene, &[SpriteInfo::line(to, from, 1.0, 1)]));
        assert_eq!(picture.xrgb().iter().sum::<u32>(), across.abs().max(down) as u32 + 1);
        assert_eq!([from, to].map(|[x, y]| picture.pixel(x as usize, y as usize)), [1, 1]);
    }
}

#[test]
fn an_ellipse_and_its_outline_touch_every_side_of_their_rectangle() {
    for (width, height) in [(1, 30), (2, 99), (50, 2), (7, 8), (200, 5), (101, 100)] {
        let ellipse = SpriteInfo::ellipse(3.0, 4.0, width as f64, height as f64, WHITE);
        assert_eq!(
            [ellipse, ellipse.outlined(1.0), ellipse.outlined(3.0)].map(extent_of),
            [Some([3, 4, width, height]); 3]
        );
    }
}

#[test]
fn huge_shapes_are_in_the_right_place_and_cost_only_what_shows() {
    let longest = f64::from(MAX_SHAPE_SIZE);
    for far in [longest, longest + 1.0, 1e18, f64::MAX] {
        assert_eq!(extent_of(SpriteInfo::line([0.0, 7.0], [far, 7.0], 1.0, WHITE)), Some([0, 7, 448, 1]));
        assert_eq!(extent_of(SpriteInfo::line([-far, -far], [99.0, 99.0], 1.0, WHITE)), Some([0, 0, 100, 100]));
        assert_eq!(extent_of(SpriteInfo::rect_outline(-9.0, 5.0, far, far, 2.0, WHITE)), Some([0, 5, 448, 2]));
        assert_eq!(extent_of(SpriteInfo::circle(0.0, 0.0, far, WHITE)), Some([0, 0, 448, 252]));
    }
    let mut scene = numbered_scene();
    scene.sprites = vec![SpriteInfo::circle(0.0, 0.0, 1e6, WHITE).outlined(9.0)];
    assert_eq!(scene.frame().fill_cost(), 0);
}

#[test]
fn nan_a_negative_size_or_no_thickness_draws_nothing() {
    let nothing = [
        SpriteInfo::line([9.0, 9.0], [f64::NAN, 1e30], 1.0, WHITE),
        SpriteInfo::line([9.0, 9.0], [20.0, 9.0], 0.0, WHITE),
        SpriteInfo::circle(9.0, 9.0, -1.0, WHITE),
        SpriteInfo::circle(9.0, 9.0, f64::NAN, WHITE),
        SpriteInfo::circle(9.0, 9.0, 5.0, WHITE).outlined(f64::NAN),
        SpriteInfo::rect_outline(9.0, 9.0, -5.0, 5.0, 1.0, WHITE),
    ];
    assert_eq!(nothing.map(extent_of), [None; 6]);
}

#[test]
fn extreme_shapes_and_shapes_of_random_bits_are_the_reference_picture() {
    let mut scene = everett_video::scenes::Scene::with_varied_art(1);
    for shape in extreme_shapes() {
        draw(&mut scene, &[shape]);
        assert!(!shape.scale_x.is_nan() && !shape.scale_y.is_nan());
        let bits = SpriteInfo { sprite: shape.sprite, ..scene.random_bits() };
        draw(&mut scene, &[bits]);
    }
}

#[test]
fn every_small_ellipse_and_rectangle_of_every_small_thickness_is_the_reference_picture() {
    let mut scene = numbered_scene();
    for thickness in [0.0, 1.0, 2.0, 3.0] {
        let places = (0..15 * 15).map(|i| [i % 15, i / 15].map(f64::from));
        let shapes = places.flat_map(|[width, height]| {
            let (x, y) = (15.0 * width - 1.0, 16.0 * height - 1.0);
            let ellipse = SpriteInfo::ellipse(x, y, width, height, 1);
            let ellipse = if thickness == 0.0 { ellipse } else { ellipse.outlined(thickness) };
            [ellipse, SpriteInfo::rect_outline(x + 224.0, y, width, height, thickness, 2)]
        });
        draw(&mut scene, &Vec::from_iter(shapes));
    }
}

#[test]
fn every_short_line_of_every_small_thickness_is_the_reference_picture() {
    let mut scene = numbered_scene();
    for thickness in 1..=5 {
        let line = |i: i32| {
            let from = [i % 15 * 28 + 14, i / 15 * 16 + 8];
            let to = [from[0] + i % 15 - 7, from[1] + i / 15 - 7];
            SpriteInfo::line(from.map(f64::from), to.map(f64::from), thickness.into(), WHITE).with_alpha(0.5)
        };
        draw(&mut scene, &(0..15 * 15).map(line).collect::<Vec<_>>());
    }
}
