//! Sets a title in the console's font, as large as it fits.

use everett_video::font::{ADVANCE, BuiltIn, Font, LINE_HEIGHT};

const LARGEST_SCALE: usize = 4;

/// The title with its line breaks, and the scale at which that fits a box.
pub fn fit(title: &str, width: usize, height: usize) -> (String, usize) {
    let title = spelt_out(title);
    let lines = |scale: usize| textwrap::wrap(&title, width / (scale * ADVANCE as usize));
    let fits = |&scale: &usize| lines(scale).len() * scale * LINE_HEIGHT as usize <= height;
    let scale = (1..=LARGEST_SCALE).rev().find(fits).unwrap_or(1);
    let mut lines = lines(scale);
    lines.truncate(height / (scale * LINE_HEIGHT as usize));
    (lines.join("\n"), scale)
}

/// Spells out what the font would draw as boxes.
fn spelt_out(title: &str) -> String {
    let spell = |character: char| match BuiltIn.glyph(character) {
        Some(_) => character.to_string(),
        None => deunicode::deunicode_char(character).unwrap_or("?").to_owned(),
    };
    title.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_title_is_smaller_and_then_takes_more_lines() {
        assert_eq!(fit("Tennis", 448, 50), ("Tennis".into(), 4));
        assert_eq!(fit("The hedgehog’s year — Café Ἀ", 448, 50), ("The hedgehog’s year — Café A".into(), 2));
        let longest = "m".repeat(everett_cart::limits::MAX_NAME_BYTES);
        let (text, scale) = fit(&longest, 448, 50);
        assert_eq!((text.lines().count(), text.replace('\n', ""), scale), (4, longest, 1));
    }
}
