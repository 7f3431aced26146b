//! Adobe's Glyph Bitmap Distribution Format, 2.1 and 2.2: lines of a keyword and its values, and rows of hex digits.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::face::{Face, Metrics, Raster, Request};
use crate::diagnostic::Locate;
use crate::limits::MAX_FONT_SIZE;
use crate::{Location, Position};

/// The character sets whose numbers are Unicode's, or which do not say.
const UNICODE: [&str; 6] = ["ISO10646", "UNICODE", "ISO646", "ASCII", "FONTSPECIFIC", "-"];

struct Bdf {
    metrics: Metrics,
    times: u16,
    glyphs: FxHashMap<char, Glyph>,
    /// The rows of all the glyphs, each padded to whole bytes.
    bits: Vec<u8>,
}

struct Glyph {
    /// The width, the height, and the way from the pen to the bottom left.
    bounds: [i16; 4],
    advance: u16,
    first_byte: usize,
}

/// The values that have been read so far.
#[derive(Default)]
struct Fields {
    size: Option<i16>,
    ascent: Option<i16>,
    descent: Option<i16>,
    registry: String,
    encoding: String,
    font_bounds: Option<[i16; 4]>,
    /// Given before the first glyph, it is that of every glyph with none.
    font_advance: Option<i16>,
    is_in_glyph: bool,
    character: Option<char>,
    bounds: Option<[i16; 4]>,
    advance: Option<i16>,
}

/// Its errors name the file.
pub fn open(path: &Path, file: &[u8], request: Request) -> Result<Box<dyn Face>> {
    // Old fonts have their comments in Latin-1.
    let text = String::from_utf8_lossy(file).replace("\r\n", "\n");
    let mut number = 0;
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).inspect(|_| number += 1).map(str::trim);
    let read = read(&mut lines.filter(|line| !line.is_empty() && !line.starts_with("COMMENT")));
    let (fields, glyphs, bits) =
        read.at(Location { file: path.to_owned(), position: Some(Position { line: number, column: 1 }) })?;

    let metrics = metrics(&fields).at(path)?;
    let problem = || format!("it is drawn at {} pixels, so its `size` must be a multiple of that", metrics.size);
    let times = request.multiple_of(metrics.size).with_context(problem).at(path)?;
    Ok(Box::new(Bdf { metrics, times, glyphs, bits }))
}

fn metrics(fields: &Fields) -> Result<Metrics> {
    let charset = format!("{}-{}", fields.registry, fields.encoding).to_uppercase();
    ensure!(
        charset == "ISO8859-1" || UNICODE.iter().any(|name| charset.starts_with(name)),
        "its glyphs are numbered in {charset}: use the font's ISO10646 version, or re-encode it as Unicode"
    );
    let [_, height, _, bottom] = fields.font_bounds.context("it has no FONTBOUNDINGBOX")?.map(i32::from);
    let ascent = fields.ascent.map_or(height + bottom, i32::from);
    let line_height = ascent + fields.descent.map_or(-bottom, i32::from);
    let size = fields.size.map_or(line_height, i32::from);
    ensure!((1..=MAX_FONT_SIZE.into()).contains(&size), "its size is {size}, and must be from 1 to {MAX_FONT_SIZE}");
    Ok(Metrics { size: size as u16, ascent, line_height })
}

fn read<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Result<(Fields, FxHashMap<char, Glyph>, Vec<u8>)> {
    ensure!(lines.next().is_some_and(|line| line.starts_with("STARTFONT")), "a BDF font starts with STARTFONT");
    let (mut fields, mut glyphs, mut bits) = (Fields::default(), FxHashMap::default(), Vec::new());
    loop {
        let line = lines.next().context("the file ends before its ENDFONT")?;
        let (keyword, values) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let word = || values.trim().trim_matches('"').to_owned();
        let number = || numbers(keyword, values).map(|[first]| Some(first));
        match keyword {
            "SIZE" => ensure!(values.split_whitespace().nth(3).is_none_or(|bits| bits == "1"), "it has shades of grey"),
            "PIXEL_SIZE" => fields.size = number()?.filter(|&size| size > 0),
            "FONT_ASCENT" => fields.ascent = number()?,
            "FONT_DESCENT" => fields.descent = number()?,
            "CHARSET_REGISTRY" => fields.registry = word(),
            "CHARSET_ENCODING" => fields.encoding = word(),
            "FONTBOUNDINGBOX" => fields.font_bounds = Some(numbers(keyword, values)?),
            "STARTCHAR" => {
                ensure!(!fields.is_in_glyph, "the glyph before this one has no BITMAP");
                (fields.is_in_glyph, fields.character, fields.bounds, fields.advance) = (true, None, None, None);
            }
            // A glyph that is no character has -1.
            "ENCODING" => fields.character = char::from_u32(numbers::<i32, 1>(keyword, values)?[0].cast_unsigned()),
            "DWIDTH" if fields.is_in_glyph => fields.advance = number()?,
            "DWIDTH" => fields.font_advance = number()?,
            "BBX" => fields.bounds = Some(numbers(keyword, values)?),
            "BITMAP" => {
                ensure!(std::mem::take(&mut fields.is_in_glyph), "this glyph has no STARTCHAR");
                let bounds = fields.bounds.context("this glyph has no BBX")?;
                let advance = fields.advance.or(fields.font_advance).context("this glyph has no DWIDTH")?.max(0) as u16;
                let glyph = Glyph { bounds, advance, first_byte: bits.len() };
                read_rows(lines, bounds, &mut bits)?;
                glyphs.extend(fields.character.map(|character| (character, glyph)));
            }
            "ENDFONT" => return Ok((fields, glyphs, bits)),
            _ => {}
        }
    }
}

fn numbers<T: std::str::FromStr + Copy + Default, const N: usize>(keyword: &str, values: &str) -> Result<[T; N]> {
    let (mut words, mut numbers) = (values.split_whitespace(), [T::default(); N]);
    for number in &mut numbers {
        let Some(parsed) = words.next().and_then(|word| word.trim_matches('"').parse().ok()) else {
            bail!("{keyword} needs {}", if N == 1 { "a whole number".into() } else { format!("{N} whole numbers") });
        };
        *number = parsed;
    }
    Ok(numbers)
}

/// Reads as far as the glyph's ENDCHAR.
fn read_rows<'a>(lines: &mut impl Iterator<Item = &'a str>, bounds: [i16; 4], bits: &mut Vec<u8>) -> Result<()> {
    let [width, height, ..] = bounds;
    ensure!(width >= 0 && height >= 0, "this glyph's BBX has a negative size");
    let (digits, mut rows) = (2 * (width as usize).div_ceil(8), 0);
    for row in lines.take_while(|&line| line != "ENDCHAR") {
        let is_whole = row.len() >= digits && row.bytes().all(|digit| digit.is_ascii_hexdigit());
        ensure!(is_whole, "a row of {width} pixels needs {digits} hex digits");
        for start in (0..digits).step_by(2) {
            bits.push(u8::from_str_radix(&row[start..start + 2], 16)?);
        }
        rows += 1;
    }
    // Editors write a blank glyph with all manner of rows.
    let is_blank = width == 0 || height == 0;
    ensure!(is_blank || rows == i32::from(height), "this glyph has {rows} rows, and its BBX says {height}");
    Ok(())
}

impl Face for Bdf {
    fn metrics(&self) -> Metrics {
        self.metrics.enlarged(self.times)
    }

    fn glyph(&self, character: char) -> Result<Option<Raster>> {
        let Some(&Glyph { bounds, advance, first_byte }) = self.glyphs.get(&character) else { return Ok(None) };
        let [width, height, left, bottom] = bounds.map(i32::from);
        let pixel =
            |x: usize, y: usize| self.bits[first_byte + y * (width as usize).div_ceil(8) + x / 8] << (x % 8) >> 7;
        let raster = Raster::new([left, bottom + height], [width as u32, height as u32], advance)?;
        raster.filled(|x, y| 255 * pixel(x, y)).enlarged(self.times).map(Some)
    }
}
