//! The limits on how much one frame may draw, and quick upper bounds on what a record covers.

use everett_lua::Error;
use everett_video::{Frame, HEIGHT, Layer, MAX_EXPANSION, SpriteInfo, WIDTH};

use crate::shared::limits::MAX_FILL_COST;

pub(super) const SCREEN_PIXELS: u32 = (WIDTH * HEIGHT) as u32;

/// No fewer than the pixels that a renderer visits for something of this size.
#[inline]
pub(crate) fn cover(width: f32, height: f32) -> u32 {
    const ROUNDING: f32 = 4.0;
    // Fill is counted in runs of 16 pixels.
    let pixels = (width + (ROUNDING + 15.0)) * (height + ROUNDING);
    if pixels < SCREEN_PIXELS as f32 { pixels as i32 as u32 } else { SCREEN_PIXELS }
}

/// What a record [covers](cover) at most, at any angle, if its image has this diagonal.
#[inline]
pub(crate) fn cover_turned(info: &SpriteInfo, diagonal: f32) -> u32 {
    let span = diagonal * info.scale_x.abs().max(info.scale_y.abs());
    cover(span, span)
}

/// Whether a frame of any origin is past the limit on fill.
pub(super) fn overfills(frame: &Frame) -> bool {
    // The exact cost would take longer than the rest of loading a state.
    let bound = |info: &SpriteInfo| match frame.art.get(info.sprite) {
        Some(image) => cover_turned(info, (image.width() + image.height()) as f32).into(),
        None => MAX_FILL_COST + 1,
    };
    let is_bounded = frame.layers.iter().all(Layer::only_scrolls);
    !(is_bounded && frame.sprites.iter().map(bound).sum::<u64>() <= MAX_FILL_COST)
        && frame.fills_more_than(MAX_FILL_COST)
}

#[cold]
pub(super) fn too_much_drawing() -> Error {
    let screens = MAX_FILL_COST / u64::from(SCREEN_PIXELS);
    Error::fatal(format!(
        "too much drawing: one frame may cover the screen {screens} times over, \
         and its batches, shapes and cameras may make {MAX_EXPANSION} pieces"
    ))
}

#[cold]
pub(super) fn too_many_sprites(capacity: usize) -> Error {
    Error::fatal(format!("too many sprites: a frame holds {capacity}, and more with a larger `ram` in cart.toml"))
}

#[cold]
pub(super) fn too_many_prefixes(capacity: usize) -> Error {
    Error::fatal(format!(
        "too many draws with a z, a clip or a texture: a frame holds {capacity} of those extras, \
         and more with a larger `ram` in cart.toml"
    ))
}
