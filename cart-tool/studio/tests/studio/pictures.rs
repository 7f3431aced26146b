use std::io::Cursor;

use everett_cart::AnimationTag;
use everett_studio::documents::grid::{Area, Grid, line};
use everett_studio::documents::manifest::Manifest;
use everett_studio::documents::picture::Picture;
use everett_studio::documents::sheet::Sheet;
use everett_studio::documents::text::Text;
use png::{BitDepth, ColorType};
use proptest::prelude::*;

use crate::{build, game, seeded};

fn png_of(width: u32, color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(Vec::from_iter((0..120).rev()));
    }
    encoder.set_source_gamma(png::ScaledFloat::new(0.5));
    encoder.add_text_chunk("Author".into(), "Somebody".into()).unwrap();
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

fn drawn(points: Vec<[i32; 2]>, size: [i32; 2]) -> Vec<String> {
    Vec::from_iter(
        (0..size[1]).map(|y| String::from_iter((0..size[0]).map(|x| if points.contains(&[x, y]) { '#' } else { '.' }))),
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_picture_keeps_its_indices_and_its_whole_palette(palette in prop::collection::vec(any::<[u8; 4]>(), 1..=256), cells in prop::collection::vec(any::<u8>(), 12)) {
        let mut picture = Picture::new([4, 3]);
        picture.pixels = Grid::from_cells(4, &cells).map(|index| (usize::from(index) % palette.len()) as u8);
        picture.palette = palette;
        prop_assert_eq!(Picture::read("a.png", &picture.write()).unwrap(), picture);
    }

    #[test]
    fn the_build_sees_the_frames_that_the_editor_does(edits in prop::collection::vec((0..8, 0..9usize, 0..9usize), 1..12), rows in 1..3) {
        let mut manifest = Manifest::parse(&Text::new("title = 'A'\n[art.a]\ngrid = [4, 4]\n")).unwrap();
        let mut picture = Picture::new([8, 4 * rows]);
        for (edit, one, other) in edits {
            let before = Sheet::new(picture, &manifest, Some("a"));
            let (mut sheet, [one, other]) = (before.clone(), [one, other].map(|frame| frame % before.count()));
            match edit {
                0 | 1 => sheet.add_frame(one, edit == 0).unwrap(),
                2 => prop_assert_eq!(sheet.remove_frame(one).is_ok(), before.count() > 1),
                3 => sheet.swap_frames(one, other),
                4 => sheet.resize([one as i32 + 1, other as i32 + 2]).unwrap(),
                5 => sheet.animation.durations_ms[one] = 50 * other as u32 + 50,
                6 => {
                    let tag = AnimationTag { first: one.min(other) as u16, last: one.max(other) as u16, reverse: one > 1, ping_pong: other > 1, passes: one as u16 };
                    sheet.animation.tags.insert(format!("tag {one}"), tag);
                }
                _ => sheet.picture.pixels.set(sheet.area(one).origin, other as u8 + 1),
            }
            sheet.store(&before, &mut manifest, "a");
            prop_assert_eq!(&Sheet::new(sheet.picture.clone(), &manifest, Some("a")), &sheet);

            let cart = build(game(&[("cart.toml", &manifest.to_text().write()), ("art/a.png", &sheet.picture.write())]));
            let frames = Vec::from_iter(cart.sprites["a"].frames.iter().map(|frame| Grid::from_cells(frame.width.into(), &frame.texels)));
            prop_assert_eq!(frames, Vec::from_iter((0..sheet.count()).map(|frame| sheet.picture.pixels.copy(sheet.area(frame), 0))));
            prop_assert_eq!(cart.animations.get("a").cloned().unwrap_or(everett_cart::Animation::even(sheet.count())), sheet.animation);
            picture = sheet.picture;
        }
    }
}

#[test]
fn a_png_keeps_its_other_chunks_and_the_colours_that_no_pixel_has() {
    let saved = Picture::read("a.png", &png_of(2, ColorType::Indexed, BitDepth::Eight, &[1, 0])).unwrap().write();
    let reader = png::Decoder::new(Cursor::new(saved)).read_info().unwrap();
    assert_eq!(reader.info().palette.as_deref().unwrap(), Vec::from_iter((0..120).rev()));
    assert_eq!(reader.info().uncompressed_latin1_text[0].text, "Somebody");
    assert_eq!(reader.info().gama_chunk, Some(png::ScaledFloat::new(0.5)));
}

#[test]
fn a_png_in_full_colour_builds_the_same_once_it_is_indexed() {
    let file = png_of(3, ColorType::Rgba, BitDepth::Eight, &[200, 0, 0, 255, 0, 0, 0, 0, 9, 9, 9, 128]);
    let saved = Picture::read("a.png", &file).unwrap().write();
    assert_eq!(build(game(&[("art/a.png", &saved)])), build(game(&[("art/a.png", &file)])));
}

#[test]
fn a_png_that_would_lose_something_is_read_only() {
    let many = Vec::from_iter((0..300u16).flat_map(|index| [index as u8, (index >> 8) as u8, 0]));
    for file in [
        png_of(300, ColorType::Rgb, BitDepth::Eight, &many),
        png_of(1, ColorType::Grayscale, BitDepth::Sixteen, &[1, 2]),
    ] {
        assert!(Picture::read("a.png", &file).unwrap().read_only.is_some());
    }
}

#[test]
fn shapes_have_the_pixels_that_an_artist_expects() {
    let area = |size| Area { origin: [0, 0], size };
    assert_eq!(drawn(area([3, 3]).ellipse(false), [3, 3]), [".#.", "#.#", ".#."]);
    assert_eq!(drawn(area([7, 4]).ellipse(false), [7, 4]), [".#####.", "#.....#", "#.....#", ".#####."]);
    assert_eq!(drawn(area([4, 1]).ellipse(true), [4, 1]), ["####"]);
    assert_eq!(drawn(line([0, 0], [5, 1]).collect(), [6, 2]), ["###...", "...###"]);
    assert_eq!(drawn(Grid::from_cells(3, &[0, 0, 1, 0, 1, 0]).region([0, 0]), [3, 2]), ["##.", "#.."]);
}
