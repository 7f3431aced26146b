//! Which pixels a triangle covers, and which texels it shows.

use everett_video::{Blend, Corner, SpriteInfo, Texture, cut_to_size};

use crate::{add_numbered_image, draw, extent, numbered_scene, rows};

/// Each time that it is drawn on a pixel adds 1.
fn counter(corners: [[f64; 2]; 3]) -> SpriteInfo {
    SpriteInfo::triangle(corners, 1).with_blend(Blend::Add)
}

/// Two triangles, from a quad's corners in order round it.
fn quad(sprite: u32, corners: [([f64; 2], [f32; 2], f32); 4]) -> Vec<SpriteInfo> {
    let half = |order: [usize; 3]| {
        let corners = order.map(|i| corners[i]);
        let texture = Texture { sprite, uv: corners.map(|it| it.1), depths: corners.map(|it| it.2) };
        texture.prefixes().chain([SpriteInfo::triangle(corners.map(|it| it.0), 0xFF_FFFF)])
    };
    half([0, 1, 2]).chain(half([0, 3, 2])).collect()
}

#[test]
fn a_centre_on_a_top_or_left_edge_is_inside_and_one_on_another_edge_is_not() {
    let picture = draw(&mut numbered_scene(), &[counter([[10.5, 20.5], [13.5, 20.5], [10.5, 23.5]])]);
    assert_eq!(extent(&picture), Some([10, 20, 3, 3]));
    assert_eq!(rows(&picture), [[1, 1, 1], [1, 1, 0], [1, 0, 0]]);
}

#[test]
fn a_mesh_covers_every_pixel_exactly_once() {
    let mut rng = fastrand::Rng::with_seed(1);
    for grid in [1.0, 2.0, 16.0, 999.0] {
        let mut jittered = |side: usize| side as f64 * 30.0 - 30.0 + (rng.f64() * 12.0 * grid).round() / grid;
        let points: Vec<Vec<_>> = (0..12).map(|y| (0..18).map(|x| [jittered(x), jittered(y)]).collect()).collect();
        let cell = |n: usize| {
            let [a, b, c, d] = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, y]| points[n / 17 + y][n % 17 + x]);
            [counter([a, b, c]), counter([a, d, c])]
        };
        let picture = draw(&mut numbered_scene(), &Vec::from_iter((0..11 * 17).flat_map(cell)));
        assert!(picture.xrgb().iter().all(|&count| count == 1), "on a grid of 1/{grid}");
    }
}

#[test]
fn triangles_too_large_for_a_record_still_meet_exactly() {
    for far in [2e5, 1e9, 1e13] {
        let [a, b, c, d] = [[-far, -far], [far, -far], [far, far], [-far, far]].map(|[x, y]| [x + 100.0, y]);
        let mut records = Vec::new();
        for (corners, color) in [([a, b, c], 1), ([a, c, d], 2)] {
            let corners = corners.map(|position| Corner { position, uv: [0.0; 2], depth: 1.0 });
            let record = |corners: [Corner; 3]| counter(corners.map(|corner| corner.position)).with_tint(color);
            records.extend(cut_to_size(corners, [224.0, 126.0]).into_iter().map(record));
        }
        let picture = draw(&mut numbered_scene(), &records);
        assert!(picture.xrgb().iter().all(|count| [1, 2].contains(count)), "{far}");
        assert_eq!([picture.pixel(152, 50), picture.pixel(148, 50)], [1, 2], "{far}");
    }
}

#[test]
fn a_flat_quad_shows_a_sprite_as_drawing_it_does_and_repeats_it() {
    let mut scene = numbered_scene();
    let sprite = add_numbered_image(&mut scene, 13, 7);
    let corner = |x: f32, y: f32| ([f64::from(40.0 + 39.0 * x), f64::from(30.0 + 21.0 * y)], [13.0 * x, 7.0 * y], 1.0);
    let textured =
        draw(&mut scene, &quad(sprite, [corner(-1.0, -1.0), corner(2.0, -1.0), corner(2.0, 1.0), corner(-1.0, 1.0)]));
    let copy =
        |n: u32| SpriteInfo::new(sprite, f64::from(20 + n % 3 * 39), f64::from(19 + n / 3 * 21)).with_scale(3.0, 3.0);
    assert!(textured == draw(&mut scene, &Vec::from_iter((0..6).map(copy))));
}

#[test]
fn a_floor_in_perspective_shows_the_texel_that_a_ray_meets() {
    let mut scene = numbered_scene();
    let sprite = add_numbered_image(&mut scene, 15, 17);
    // The eye is 1 above the floor, with a focal length of 256. A unit of the floor is 4 texels.
    let corner = |x: f64, z: f64| ([224.0 + 256.0 * x / z, 256.0 / z], [4.0 * x as f32, 4.0 * z as f32], z as f32);
    let floor = quad(sprite, [corner(-32.0, 64.0), corner(32.0, 64.0), corner(32.0, 0.5), corner(-32.0, 0.5)]);
    let (picture, mut checked) = (draw(&mut scene, &floor), 0);
    for (x, y) in (0..448).flat_map(|x| (8..252).map(move |y| (x, y))) {
        let z = 256.0 / (y as f64 + 0.5);
        let texel = [4.0 * (x as f64 + 0.5 - 224.0) * z / 256.0, 4.0 * z];
        if texel.iter().all(|side| (side - side.round()).abs() > 0.02) {
            let [column, row] = [texel[0].rem_euclid(15.0) as u32, texel[1].rem_euclid(17.0) as u32];
            assert_eq!(picture.pixel(x, y), row * 15 + column + 1, "at {x}, {y}");
            checked += 1;
        }
    }
    assert!(checked > 90_000);
}

#[test]
fn a_triangle_with_no_area_or_a_senseless_number_draws_nothing() {
    let (mut scene, whole) = (numbered_scene(), [[9.0, 9.0], [99.0, 9.0], [9.0, 99.0]]);
    let sprite = add_numbered_image(&mut scene, 2, 2);
    let mut records =
        vec![counter([[0.5, 0.5], [9.5, 9.5], [50.5, 50.5]]), counter([whole[0], whole[1], [f64::NAN; 2]])];
    for (u, depth) in [(f32::NAN, 1.0), (0.0, 0.0), (0.0, -1.0), (0.0, f32::NAN)] {
        records.extend(Texture { sprite, uv: [[u; 2]; 3], depths: [1.0, 1.0, depth] }.prefixes());
        records.push(SpriteInfo::triangle(whole, 0xFF_FFFF));
    }
    assert_eq!(extent(&draw(&mut scene, &records)), None);
}
