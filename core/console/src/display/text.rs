//! Text in the built-in font, scaled and aligned.

use everett_video::{Art, SpriteInfo, font};

/// Which part of each line lies at the pen's x.
#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Center,
    Right,
}

/// How to draw a text.
#[derive(Clone, Copy)]
pub(crate) struct Text {
    /// Gives the position of the first line's top, and every glyph's tint, alpha and layer.
    pub pen: SpriteInfo,
    pub scale: i32,
    pub align: Align,
}

impl Text {
    /// The records of the glyphs.
    pub fn glyphs(self, text: &[u8], art: &Art) -> impl Iterator<Item = SpriteInfo> {
        let Text { pen, scale, align } = self;
        (0..).zip(text.split(|&byte| byte == b'\n')).flat_map(move |(row, line)| {
            let width = || font::measure(line).0 as i32 * scale;
            let left = match align {
                Align::Left => pen.x,
                Align::Center => pen.x - width() / 2,
                Align::Right => pen.x - width(),
            };
            let top = pen.y + row * font::LINE_HEIGHT as i32 * scale;
            font::text(line, 0.0, 0.0, 0).filter_map(move |glyph| {
                let image = art.get(glyph.sprite)?;
                // A glyph's corner is scaled, not its centre, which is rounded.
                let place = |centre: i32, size: u32| (centre - size as i32 / 2) * scale + size as i32 * scale / 2;
                let (x, y) = (left + place(glyph.x, image.width()), top + place(glyph.y, image.height()));
                Some(SpriteInfo { x, y, sprite: glyph.sprite, ..pen }.with_scale(scale.into(), scale.into()))
            })
        })
    }
}
