//! TrueType and OpenType. `skrifa` reads and hints the outlines, and `zeno` fills them.
//!
//! Both work in fixed point and in the arithmetic that IEEE 754 fixes, so every platform makes the same pictures.

use anyhow::{Context, Result, anyhow, ensure};
use skrifa::bitmap::{BitmapData, BitmapFormat, BitmapStrike, BitmapStrikes};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{DrawSettings, HintingInstance, OutlineGlyphCollection, OutlinePen, SmoothMode, Target};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use zeno::{Command, Mask, Point};

use super::face::{Face, Metrics, Raster, Request};
use super::pixel_grid::PixelGrid;

const DEFAULT_SIZE: u16 = 16;
/// The glyphs that tell whether a font is a pixel font.
const SAMPLES: usize = 52;
/// The most that the numbers of a scaled outline may be, which keeps them well within the rasteriser's fixed point.
const REACH: f32 = 16_384.0;

struct OpenType<'a> {
    metrics: Metrics,
    characters: Charmap<'a>,
    outlines: OutlineGlyphCollection<'a>,
    advances: GlyphMetrics<'a>,
    /// The font's own bitmaps for this size, which come before its outlines.
    strike: Option<BitmapStrike<'a>>,
    /// Hinting would only spoil a pixel font.
    hinting: Option<HintingInstance>,
    /// The pixels to one of the font's units.
    scale: f64,
    /// Takes a pixel font's grid onto the picture's.
    shift: [f64; 2],
    is_smooth: bool,
}

pub fn open<'a>(file: &'a [u8], request: Request) -> Result<Box<dyn Face + 'a>> {
    let font = FontRef::from_index(file, 0).map_err(|_| anyhow!("it is not a TrueType or OpenType font"))?;
    let (characters, outlines) = (font.charmap(), font.outline_glyphs());
    let design = font.metrics(Size::unscaled(), LocationRef::default());
    let is_whole = font.table_directory().table_records().iter().all(|table| font.table_data(table.tag()).is_some());
    ensure!(is_whole && design.units_per_em > 0, "it is damaged or cut short");
    ensure!(characters.has_map(), "it does not say which characters its glyphs are");
    let em = f64::from(design.units_per_em);

    let grid = PixelGrid::find(&sample_contours(&characters, &outlines), design.units_per_em);
    let fitted = grid.and_then(|grid| {
        let own_size = (em / grid.unit).round() as u16;
        let times = request.multiple_of(own_size)?;
        Some((own_size * times, f64::from(times) / grid.unit, grid.origin.map(|pixels| -pixels * f64::from(times))))
    });
    let size = request.size.or(request.near).unwrap_or(DEFAULT_SIZE);
    let (size, scale, shift) = fitted.unwrap_or((size, f64::from(size) / em, [0.0; 2]));
    let strikes = BitmapStrikes::with_format(&font, BitmapFormat::Ebdt).filter(|_| request.smooth != Some(true));
    let strike = strikes.and_then(|strikes| strikes.iter().find(|strike| strike.ppem() == f32::from(size)));
    ensure!(strike.is_some() || outlines.format().is_some(), "it has no outlines, nor bitmaps of size {size}");

    let is_smooth = request.smooth.unwrap_or(fitted.is_none() && strike.is_none());
    let target = if is_smooth { SmoothMode::Normal.into() } else { Target::Mono };
    // A font whose hints are broken is drawn without them.
    let hint = || HintingInstance::new(&outlines, Size::new(size.into()), LocationRef::default(), target).ok();
    let hinting = grid.is_none().then(hint).flatten();

    let pixels = |units: f32| (f64::from(units) * scale).round() as i32;
    let line_height = pixels(design.ascent - design.descent + design.leading);
    let metrics = Metrics { size, ascent: pixels(design.ascent + design.leading / 2.0), line_height };
    let advances = font.glyph_metrics(Size::unscaled(), LocationRef::default());
    Ok(Box::new(OpenType { metrics, characters, outlines, advances, strike, hinting, scale, shift, is_smooth }))
}

/// Those of the Latin letters, or of its first characters if it has none.
fn sample_contours(characters: &Charmap, outlines: &OutlineGlyphCollection) -> Vec<Vec<[i32; 2]>> {
    let mut glyphs: Vec<GlyphId> = ('A'..='Z').chain('a'..='z').filter_map(|letter| characters.map(letter)).collect();
    if glyphs.is_empty() {
        glyphs.extend(characters.mappings().take(SAMPLES).map(|(_, glyph)| glyph));
    }
    let mut contours: Vec<Vec<[i32; 2]>> = Vec::new();
    for outline in glyphs.into_iter().filter_map(|glyph| outlines.get(glyph)) {
        let mut path = Path::new(1.0, [0.0; 2]);
        // A fault is reported if the glyph is needed.
        _ = outline.draw(DrawSettings::unhinted(Size::unscaled(), LocationRef::default()), &mut path);
        for command in path.commands {
            if matches!(command, Command::MoveTo(_)) {
                contours.push(Vec::new());
            }
            // The ends of a real curve are neither level nor upright.
            if let Some((contour, end)) = contours.last_mut().zip(points(command).last()) {
                contour.push([end.x, end.y].map(|units| units.round() as i32));
            }
        }
    }
    contours
}

fn points(command: Command) -> impl Iterator<Item = Point> {
    let (points, count) = match command {
        Command::MoveTo(to) | Command::LineTo(to) => ([to; 3], 1),
        Command::QuadTo(control, to) => ([control, to, to], 2),
        Command::CurveTo(first, second, to) => ([first, second, to], 3),
        Command::Close => ([Point::ZERO; 3], 0),
    };
    points.into_iter().take(count)
}

impl Face for OpenType<'_> {
    fn metrics(&self) -> Metrics {
        self.metrics
    }

    fn glyph(&self, character: char) -> Result<Option<Raster>> {
        let Some(glyph) = self.characters.map(character).filter(|&glyph| glyph != GlyphId::NOTDEF) else {
            return Ok(None);
        };
        let advance = (f64::from(self.advances.advance_width(glyph).unwrap_or(0.0)) * self.scale) as f32;
        if let Some(bitmap) = self.strike.as_ref().and_then(|strike| strike.get(glyph))
            && let BitmapData::Mask(mask) = &bitmap.data
        {
            let corner = [bitmap.inner_bearing_x, bitmap.inner_bearing_y].map(|pixels| pixels as i32);
            let advance = bitmap.advance.unwrap_or(advance).round() as u16;
            let mut raster = Raster::new(corner, [bitmap.width, bitmap.height], advance)?;
            mask.decode_to_slice(bitmap.width, bitmap.height, &mut raster.coverage).ok().context("it is damaged")?;
            return Ok(Some(raster));
        }
        let Some(outline) = self.outlines.get(glyph) else { return Ok(None) };
        let hinted = self.hinting.as_ref().and_then(|hinting| {
            let mut path = Path::new(1.0, [0.0; 2]);
            let adjusted = outline.draw(DrawSettings::hinted(hinting, false), &mut path).ok()?;
            Some((path, adjusted.advance_width.unwrap_or(advance)))
        });
        let (path, advance) = hinted.map(Ok).unwrap_or_else(|| {
            let mut path = Path::new(self.scale, self.shift);
            let drawn = outline.draw(DrawSettings::unhinted(Size::unscaled(), LocationRef::default()), &mut path);
            drawn.map(|_| (path, advance)).map_err(|error| anyhow!("it is damaged: {error}"))
        })?;
        path.fill(advance.round() as u16, self.is_smooth).map(Some)
    }
}

/// An outline, scaled and moved. Its y is upwards.
struct Path {
    commands: Vec<Command>,
    scale: f64,
    shift: [f64; 2],
}

impl Path {
    fn new(scale: f64, shift: [f64; 2]) -> Path {
        Path { commands: Vec::new(), scale, shift }
    }

    fn point(&self, x: f32, y: f32) -> Point {
        let [x, y] = [(x, 0), (y, 1)].map(|(units, axis)| (f64::from(units) * self.scale + self.shift[axis]) as f32);
        Point::new(x, y)
    }

    fn fill(&self, advance: u16, is_smooth: bool) -> Result<Raster> {
        let all = || self.commands.iter().copied().flat_map(points);
        ensure!(all().all(|point| point.x.abs() < REACH && point.y.abs() < REACH), "it is far too large");
        let bounds = zeno::Bounds::from_points(all());
        let (low, high) = (bounds.min.floor(), bounds.max.ceil());
        let size = [high.x - low.x, high.y - low.y].map(|side| side as u32);
        let mut raster = Raster::new([low.x as i32, high.y as i32], size, advance)?;
        if !raster.coverage.is_empty() {
            let flip = zeno::Transform::new(1.0, 0.0, 0.0, -1.0, -low.x, high.y);
            Mask::new(&self.commands)
                .transform(Some(flip))
                .size(size[0], size[1])
                .render_into(&mut raster.coverage, None);
        }
        if !is_smooth {
            raster.coverage.iter_mut().for_each(|pixel| *pixel = if *pixel >= 128 { 255 } else { 0 });
        }
        Ok(raster)
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.commands.push(Command::MoveTo(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.commands.push(Command::LineTo(self.point(x, y)));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.commands.push(Command::QuadTo(self.point(cx, cy), self.point(x, y)));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.commands.push(Command::CurveTo(self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y)));
    }

    fn close(&mut self) {
        self.commands.push(Command::Close);
    }
}
