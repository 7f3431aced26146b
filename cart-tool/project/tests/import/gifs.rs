//! GIFs become the frames that a browser shows.

use gif::{DisposalMethod, Encoder, Frame};

use crate::Game;
use crate::art::{CLEAR, grey, pixels};

/// In a palette of greys 90, 60, 30 and 0.
fn encode([width, height]: [u16; 2], frames: &[Frame]) -> Vec<u8> {
    let mut encoder =
        Encoder::new(Vec::new(), width, height, [[90; 3], [60; 3], [30; 3], [0; 3]].as_flattened()).unwrap();
    frames.iter().for_each(|frame| encoder.write_frame(frame).unwrap());
    encoder.into_inner().unwrap()
}

/// One row, in which index 3 is clear.
fn row(left: u16, indices: &[u8], dispose: DisposalMethod, delay: u16) -> Frame<'static> {
    Frame { left, dispose, delay, ..Frame::from_indexed_pixels(indices.len() as u16, 1, indices, Some(3)) }
}

#[test]
fn frames_are_disposed_of_as_they_ask_and_keep_their_indices() {
    use DisposalMethod::*;
    let frames = [
        row(0, &[0, 0], Keep, 5),
        row(0, &[3, 1, 1], Previous, 0),
        row(0, &[2], Background, 2),
        row(2, &[1, 1], Keep, 300),
    ];
    let cart = Game::new().with("art/a.GIF", encode([3, 1], &frames)).cart();
    let texels = Vec::from_iter(cart.images().map(|image| &image.texels[..]));
    assert_eq!(texels, [[0, 0, 3], [0, 1, 1], [2, 0, 3], [3, 0, 1]]);
    assert_eq!(pixels(&cart, "a", 3), [CLEAR, grey(90), grey(60)]);
    assert_eq!(cart.animations["a"].durations_ms, [50, 100, 20, 3000]);
}

#[test]
fn a_frame_may_bring_its_own_palette() {
    let own = Frame { palette: Some(vec![7; 12]), ..row(1, &[0], DisposalMethod::Keep, 0) };
    let cart = Game::new().with("art/a.gif", encode([2, 1], &[row(0, &[0, 0], DisposalMethod::Keep, 0), own])).cart();
    assert_eq!(pixels(&cart, "a", 1), [grey(90), grey(7)]);
}

#[test]
fn a_small_file_with_too_many_pixels_is_refused() {
    let with = |size, frames| {
        Game::new().with("art/a.gif", encode(size, &vec![row(0, &[0], DisposalMethod::Keep, 0); frames]))
    };
    assert_eq!(with([1024, 1024], 32).cart().images().count(), 32);
    with([1024, 1024], 33).fails(&["art/a.gif", "more than 33554432 pixels"]);
    with([4097, 1], 1).fails(&["art/a.gif", "limit is 4096x4096"]);
}

#[test]
fn a_truncated_gif_is_called_one() {
    let file = encode([2, 1], &[row(0, &[0, 1], DisposalMethod::Keep, 0)]);
    Game::new().with("art/a.gif", &file[..file.len() - 4]).fails(&["art/a.gif", "truncated"]);
}
