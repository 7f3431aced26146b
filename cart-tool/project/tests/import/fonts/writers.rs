//! Writes small font files.

/// Each glyph's rows, between spaces, with `#` for ink. Its bottom row hangs under the baseline.
pub type Drawings<'a> = &'a [(char, &'a str)];

/// A BDF font of size 8, with 6 rows above the baseline. A glyph's advance is one more than its width.
pub fn bdf(glyphs: Drawings) -> String {
    let mut text = "STARTFONT 2.1\nFONT test\nSIZE 8 72 72\nFONTBOUNDINGBOX 8 8 0 -2\nSTARTPROPERTIES 2\n\
        CHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\n"
        .to_owned();
    text += &format!("CHARS {}\n", glyphs.len());
    for &(character, drawing) in glyphs {
        let rows = Vec::from_iter(drawing.split(' '));
        let (code, width, height) = (character as u32, rows[0].len(), rows.len());
        text += &format!("STARTCHAR g\nENCODING {code}\nDWIDTH {} 0\nBBX {width} {height} 0 -1\nBITMAP\n", width + 1);
        for eights in rows.iter().map(|row| row.as_bytes().chunks(8)) {
            let byte =
                |cells: &[u8]| (0..).zip(cells).map(|(bit, &cell)| u8::from(cell == b'#') << (7 - bit)).sum::<u8>();
            text.extend(eights.map(|cells| format!("{:02X}", byte(cells))).chain(["\n".into()]));
        }
        text += "ENDCHAR\n";
    }
    text + "ENDFONT\n"
}

/// A point of a contour, and whether it is on the curve.
pub type Point = (i16, i16, bool);

pub struct Outline {
    pub character: char,
    pub contours: Vec<Vec<Point>>,
    pub advance: i16,
}

/// The font that [`bdf`] writes, as a square for each pixel. `place` takes pixels to the font's units.
pub fn pixel_ttf(glyphs: Drawings, units_per_em: i16, place: impl Fn(i16) -> i16) -> Vec<u8> {
    let outline = |&(character, drawing): &(char, &str)| {
        let mut contours = Vec::new();
        for (y, row) in (-1..).zip(drawing.rsplit(' ')) {
            for (x, _) in (0..).zip(row.bytes()).filter(|&(_, cell)| cell == b'#') {
                let corners = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)];
                contours.push(corners.map(|(x, y)| (place(x), place(y), true)).into());
            }
        }
        let advance = place(drawing.split(' ').next().unwrap().len() as i16 + 1) - place(0);
        Outline { character, contours, advance }
    };
    ttf(&Vec::from_iter(glyphs.iter().map(outline)), units_per_em, [6, -2].map(|pixels| place(pixels) - place(0)))
}

/// A TrueType font with no hints. The glyphs must be in order.
pub fn ttf(glyphs: &[Outline], units_per_em: i16, [ascent, descent]: [i16; 2]) -> Vec<u8> {
    let words = |words: &[i16]| Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes()));
    let longs = |longs: &[usize]| Vec::from_iter(longs.iter().flat_map(|&long| (long as u32).to_be_bytes()));
    // Glyph 0 is the empty one for missing characters.
    let (mut glyf, mut loca, mut hmtx, mut groups) = (Vec::new(), longs(&[0, 0]), words(&[0, 0]), Vec::new());
    for (id, Outline { character, contours, advance }) in (1..).zip(glyphs) {
        let points = contours.concat();
        let (xs, ys): (Vec<i16>, Vec<i16>) = points.iter().map(|&(x, y, _)| (x, y)).unzip();
        let bounds = [xs.iter().min(), ys.iter().min(), xs.iter().max(), ys.iter().max()].map(|edge| *edge.unwrap());
        let ends = Vec::from_iter((1..=contours.len()).map(|count| contours[..count].concat().len() as i16 - 1));
        glyf.extend(words(&[&[contours.len() as i16][..], &bounds, &ends, &[0]].concat()));
        glyf.extend(points.iter().map(|&(.., is_on)| u8::from(is_on)));
        for values in [xs, ys] {
            glyf.extend(words(&Vec::from_iter([0].iter().chain(&values).zip(&values).map(|(from, to)| to - from))));
        }
        loca.extend(longs(&[glyf.len()]));
        hmtx.extend(words(&[*advance, bounds[0]]));
        groups.extend(longs(&[*character as usize, *character as usize, id]));
    }
    let count = glyphs.len() as i16 + 1;
    let cmap = [words(&[0, 1, 3, 10, 0, 12, 12, 0]), longs(&[16 + groups.len(), 0, glyphs.len()]), groups].concat();
    let head = words(&[&[1, 0, 0, 0, 0, 0, 0x5F0F, 0x3CF5, 0, units_per_em][..], &[0; 15], &[1, 0]].concat());
    let hhea = words(&[&[1, 0, ascent, descent][..], &[0; 13], &[count]].concat());
    let maxp = words(&[&[1, 0, count][..], &[0; 13]].concat());
    let tables = [cmap, glyf, head, hhea, hmtx, loca, maxp];

    let (mut directory, mut bodies) = (words(&[1, 0, tables.len() as i16, 0, 0, 0]), Vec::new());
    for (tag, body) in "cmap glyf head hhea hmtx loca maxp".split(' ').zip(&tables) {
        directory.extend([tag.as_bytes(), &longs(&[0, 12 + 16 * tables.len() + bodies.len(), body.len()])].concat());
        bodies.extend(body);
        bodies.resize(bodies.len().next_multiple_of(4), 0);
    }
    [directory, bodies].concat()
}
