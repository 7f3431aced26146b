//! How far GL may be from the software picture: 1/255 for each translucent blend of that pixel, and no more.

use everett_video::{Frame, Picture, count_blends};

/// The position of the first pixel of `drawn` that is further from `software` than its blends allow.
pub fn first_difference(frame: &Frame, software: &Picture, drawn: &Picture) -> Option<usize> {
    if drawn == software {
        return None;
    }
    let pixels = software.xrgb().iter().zip(drawn.xrgb());
    pixels.zip(count_blends(frame)).position(|((wanted, got), blends)| {
        wanted.to_le_bytes().into_iter().zip(got.to_le_bytes()).any(|(wanted, got)| wanted.abs_diff(got) > blends)
    })
}

#[cfg(test)]
mod tests {
    use everett_console::{Console, Input};
    use everett_video::{SoftwareRenderer, WIDTH};

    use super::*;

    #[test]
    fn a_pixel_may_be_off_by_one_for_each_blend_that_shows() {
        let main = "gfx.clear(0x404040)
            gfx.rect(1, 0, 3, 1, 0x808080, { alpha = 0.5 })
            gfx.rect(2, 0, 2, 1, 0x202020, { alpha = 0.1 })
            gfx.rect(3, 0, 1, 1, 0x606060)";
        let mut console = Console::new(&everett_library::cart("Blends", main)).unwrap();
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
