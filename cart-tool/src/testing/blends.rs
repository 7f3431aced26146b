//! How far GL may be from the software picture: 1/255 for each translucent blend of that pixel, and no more.

use everett_video::{Frame, Picture, SoftwareRenderer, SpriteInfo};

const OPAQUE: u8 = u8::MAX;

/// The position of the first pixel of `drawn` that is further from `software` than its blends allow.
pub fn first_difference(frame: &Frame, software: &Picture, drawn: &Picture) -> Option<usize> {
    if drawn == software {
        return None;
    }
    // A record that is translucent blends its opaque texels, and an opaque one covers the blends beneath them.
    let of_records = count(
        frame,
        |alpha| alpha == OPAQUE,
        |info| match info.alpha {
            0 => None,
            OPAQUE => Some(SpriteInfo { tint: [0; 3], flash: [0; 3], ..info }),
            _ => Some(adding_one(info)),
        },
    );
    // Any record blends its translucent texels. Text, rectangles and the backdrop have none.
    let of_texels = count(
        frame,
        |alpha| alpha != 0 && alpha != OPAQUE,
        |info| (info.alpha != 0 && info.sprite < SpriteInfo::BACKDROP).then(|| adding_one(info)),
    );
    software.xrgb().iter().zip(drawn.xrgb()).enumerate().position(|(position, (wanted, got))| {
        let blends = (of_records.xrgb()[position] as u8).saturating_add(of_texels.xrgb()[position] as u8);
        wanted.to_le_bytes().into_iter().zip(got.to_le_bytes()).any(|(wanted, got)| wanted.abs_diff(got) > blends)
    })
}

/// Blending white at an alpha of 1/255 adds one to a channel, as far as 128.
fn adding_one(info: SpriteInfo) -> SpriteInfo {
    SpriteInfo { flash: [u8::MAX; 3], alpha: 1, ..info }
}

/// Draws the frame on black with its records changed, and with only the texels whose alpha `counts`.
fn count(frame: &Frame, counts: fn(u8) -> bool, change: fn(SpriteInfo) -> Option<SpriteInfo>) -> Picture {
    let mut palettes = Box::new(*frame.palettes);
    for [.., alpha] in &mut palettes.colors {
        *alpha = if counts(*alpha) { OPAQUE } else { 0 };
    }
    let sprites: Vec<SpriteInfo> = frame.sprites.iter().copied().filter_map(change).collect();
    let mut picture = Picture::new();
    let frame = Frame { background: 0, sprites: &sprites, palettes: &palettes, ..*frame };
    SoftwareRenderer::new().render(&frame, &mut picture);
    picture
}

#[cfg(test)]
mod tests {
    use everett_cart::Cart;
    use everett_console::{Console, Input};
    use everett_video::WIDTH;

    use super::*;

    #[test]
    fn a_pixel_may_be_off_by_one_for_each_blend_that_shows() {
        let main = "gfx.clear(0x404040)
            gfx.rect(1, 0, 3, 1, 0x808080, { alpha = 0.5 })
            gfx.rect(2, 0, 2, 1, 0x202020, { alpha = 0.1 })
            gfx.rect(3, 0, 1, 1, 0x606060)";
        let mut console = Console::new(&Cart::new("Blends", main)).unwrap();
        console.tick(Input::default());
        let (frame, mut software) = (console.frame(), Picture::new());
        SoftwareRenderer::new().render(&frame, &mut software);

        for (column, blends) in [0, 1, 2, 0].into_iter().enumerate() {
            let greener_by = |error: u32| {
                let error = |position| if position == column { error << 8 } else { 0 };
                let drawn = Picture::from_fn(|x, y| software.pixel(x, y) + error(y * WIDTH + x));
                first_difference(&frame, &software, &drawn)
            };
            assert_eq!((greener_by(blends), greener_by(blends + 1)), (None, Some(column)));
        }
    }
}
