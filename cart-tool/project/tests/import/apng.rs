//! Animated PNGs become the frames that a browser shows.

use png::{BlendOp, ColorType, DisposeOp};

use crate::Game;
use crate::art::{CLEAR, grey, pixels, texels};

/// Its x, its pixels, its delay, and how it is drawn and then disposed of.
type Frame<'a> = (u32, &'a [u8], [u16; 2], BlendOp, DisposeOp);

/// Two pixels wide.
fn apng(kind: ColorType, still: Option<&[u8]>, frames: &[Frame]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(kind);
    if kind == ColorType::Indexed {
        encoder.set_palette(&[9, 9, 9, 0, 0, 0, 5, 5, 5][..]);
        encoder.set_trns(&[255, 0][..]);
    }
    encoder.set_animated(frames.len() as u32, 0).unwrap();
    encoder.set_sep_def_img(still.is_some()).unwrap();
    let mut writer = encoder.write_header().unwrap();
    still.iter().for_each(|pixels| writer.write_image_data(pixels).unwrap());
    for &(x, pixels, [count, parts], blend, dispose) in frames {
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension((pixels.len() / kind.samples()) as u32, 1).unwrap();
        writer.set_frame_position(x, 0).unwrap();
        writer.set_frame_delay(count, parts).unwrap();
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(pixels).unwrap();
    }
    writer.finish().unwrap();
    file
}

#[test]
fn frames_are_blended_and_disposed_of() {
    let frames: [Frame; 4] = [
        (0, &[10, 255, 20, 255], [1, 30], BlendOp::Source, DisposeOp::None),
        (1, &[220, 128], [5, 0], BlendOp::Over, DisposeOp::Previous),
        (0, &[30, 128], [0, 1], BlendOp::Source, DisposeOp::Background),
        (1, &[40, 0], [2, 1], BlendOp::Over, DisposeOp::None),
    ];
    for still in [None, Some(&[99; 4][..])] {
        let cart = Game::new().with("art/a.png", apng(ColorType::GrayscaleAlpha, still, &frames)).cart();
        assert_eq!(
            [0, 1, 2, 3].map(|frame| pixels(&cart, "a", frame)),
            [[grey(10), grey(20)], [grey(10), grey(120)], [[30, 30, 30, 128], grey(20)], [CLEAR, grey(20)]]
        );
        assert_eq!(cart.animations["a"].durations_ms, [33, 50, 100, 2000]);
    }
}

#[test]
fn an_indexed_one_keeps_its_indices_and_one_that_is_cut_short_is_refused() {
    let frame = |indices| (0, indices, [1, 10], BlendOp::Over, DisposeOp::None);
    let file = apng(ColorType::Indexed, None, &[frame(&[2, 1][..]), frame(&[1, 0])]);
    let cart = Game::new().with("art/a.APNG", &file).cart();
    assert_eq!([texels(&cart), &cart.sprites["a"].frames[1].texels], [[2, 1], [2, 0]]);
    Game::new().with("art/a.png", &file[..file.len() - 40]).fails(&["a.png: the PNG is truncated"]);
}
