//! A picture as colour indices, which is saved as an indexed PNG.

use std::sync::Arc;

use anyhow::Result;
use everett_cart::Color;
use everett_project::editing;
use png::chunk::ChunkType;

use super::grid::Grid;

/// As many as an index can name.
pub const MAX_COLORS: usize = 256;

/// A new picture's colours. They are sixteen, so they take one of the console's palettes.
const DEFAULT_COLORS: [u32; 16] = [
    0x00000000, 0x14162BFF, 0x3B3F6BFF, 0x8A90B8FF, 0xF5F3ECFF, 0x8C2A4BFF, 0xE8485AFF, 0xF98F45FF, 0xFFD04AFF,
    0x9EDC5AFF, 0x35A366FF, 0x3C66D6FF, 0x5CC8F0FF, 0x9A5BD2FF, 0xF7A3B8FF, 0x8A5A3CFF,
];

/// Chunks that are written afresh, and those whose contents depend on them.
const REWRITTEN: [&[u8; 4]; 6] = [b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND", b"hIST"];
const TIED_TO_COLOR_TYPE: [&[u8; 4]; 2] = [b"bKGD", b"sBIT"];
/// The PNG specification wants these ahead of the palette.
const BEFORE_PALETTE: [&[u8; 4]; 8] = [b"cHRM", b"gAMA", b"iCCP", b"sBIT", b"sRGB", b"cICP", b"mDCV", b"cLLI"];
const SIGNATURE_BYTES: usize = 8;

type Chunk = ([u8; 4], Vec<u8>);

/// Art.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Indices of `palette`.
    pub pixels: Grid<u8>,
    /// In the file's order.
    pub palette: Vec<Color>,
    /// Of the file's own frames, which lie in rows, or else of the whole.
    own_size: Option<[i32; 2]>,
    /// The milliseconds of those frames. A PNG that can be edited has none.
    pub own_durations: Vec<u32>,
    /// Why it cannot be written back whole.
    pub read_only: Option<&'static str>,
    /// What else the file holds, such as text and a colour profile.
    chunks: Arc<[Chunk]>,
}

impl Picture {
    /// A clear one, with the default palette.
    pub fn new(size: [i32; 2]) -> Self {
        let (pixels, palette) = (Grid::new(size, 0), DEFAULT_COLORS.map(u32::to_be_bytes).to_vec());
        Self { pixels, palette, own_size: None, own_durations: Vec::new(), read_only: None, chunks: Arc::default() }
    }

    /// Its indices are those that the build gives it.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self> {
        let decoded = editing::picture(path.as_ref(), bytes)?;
        let (mut pixels, frames) =
            (Grid::from_cells(decoded.width, &decoded.indices), decoded.durations_ms.len() as i32);
        let own_size = (frames > 1).then(|| [pixels.size()[0], pixels.size()[1] / frames]);
        if let Some([width, height]) = own_size {
            // One column of frames could be taller than a texture may be.
            let side = frames.isqrt() + 1;
            let cell =
                |[x, y]: [i32; 2]| pixels.get([x % width, (y / height * side + x / width) * height + y % height]);
            pixels =
                Grid::from_fn([side * width, (frames + side - 1) / side * height], |point| cell(point).unwrap_or(0));
        }
        let mut picture = Self {
            pixels,
            own_size,
            palette: decoded.colors,
            own_durations: decoded.durations_ms,
            read_only: Some("The studio writes only PNG, and would lose this file's layers or frames."),
            chunks: Arc::default(),
        };
        if crate::paths::extension(path) == "png" {
            picture.adopt(chunks(bytes), decoded.has_lost_colors);
        }
        Ok(picture)
    }

    fn adopt(&mut self, mut chunks: Vec<Chunk>, has_lost_colors: bool) {
        let find = |name: &[u8; 4]| chunks.iter().find(|(kind, _)| kind == name).map(|(_, data)| &data[..]);
        let header = |offset: usize| find(b"IHDR").and_then(|header| header.get(offset).copied());
        let (depth, is_indexed, is_grey) = (header(8), header(9) == Some(3), matches!(header(9), Some(0 | 4)));
        self.read_only = match () {
            _ if find(b"acTL").is_some() => Some("The studio would lose this PNG's animation."),
            _ if depth == Some(16) => Some("The studio would lose this PNG's 16-bit colours."),
            _ if has_lost_colors => Some("This PNG has more than 256 colours, which the studio would lose."),
            _ if is_grey && find(b"iCCP").is_some() => Some("The studio would lose this PNG's grey profile."),
            _ => None,
        };
        if is_indexed && self.read_only.is_none() {
            // The build leaves out the colours at the end that no pixel has.
            let alphas = find(b"tRNS").unwrap_or_default().iter().copied().chain(std::iter::repeat(255));
            let colors = find(b"PLTE").unwrap_or_default().as_chunks().0.iter().zip(alphas);
            self.palette = colors.map(|(&[red, green, blue], alpha)| [red, green, blue, alpha]).collect();
        }
        chunks.retain(|(kind, _)| !REWRITTEN.contains(&kind) && (is_indexed || !TIED_TO_COLOR_TYPE.contains(&kind)));
        self.chunks = chunks.into();
    }

    /// An indexed PNG.
    pub fn write(&self) -> Vec<u8> {
        self.encode().expect("a picture has pixels, and memory takes any bytes")
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let (mut file, [width, height]) = (Vec::new(), self.pixels.size());
        // With no palette of its own, the encoder lets ours come after the chunks that must precede it.
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        let mut writer = encoder.write_header()?;
        let (early, late): (Vec<_>, Vec<_>) = self.chunks.iter().partition(|(kind, _)| BEFORE_PALETTE.contains(&kind));
        let alphas = self.palette.iter().rposition(|color| color[3] != 255).map_or(0, |last| last + 1);
        let palette = (*b"PLTE", self.palette.iter().flat_map(|color| &color[..3]).copied().collect());
        let alphas = (alphas > 0).then(|| (*b"tRNS", self.palette[..alphas].iter().map(|color| color[3]).collect()));
        let data = (*b"IDAT", self.compressed_rows());
        for (kind, data) in early.into_iter().chain([&palette]).chain(&alphas).chain(late).chain([&data]) {
            writer.write_chunk(ChunkType(*kind), data)?;
        }
        drop(writer);
        Ok(file)
    }

    /// Each row has filter 0, which suits indices best.
    fn compressed_rows(&self) -> Vec<u8> {
        super::map::zlib(&self.pixels.rows().iter().flat_map(|row| [&[0][..], row]).collect::<Vec<_>>().concat())
    }

    /// That of the first frame, if the file has frames of its own.
    pub fn size(&self) -> [i32; 2] {
        self.own_size.unwrap_or(self.pixels.size())
    }

    /// The index that the eraser leaves, if there is a clear colour.
    pub fn clear_index(&self) -> Option<u8> {
        self.palette.iter().position(|color| color[3] == 0).map(|index| index as u8)
    }

    /// The index of a colour. It is added at the end if it is new, and a full palette gives its nearest.
    pub fn index_of(&mut self, color: Color) -> u8 {
        let distance = |other: &Color| match (color[3], other[3]) {
            (0, 0) => 0,
            _ => (0..4).map(|channel| u32::from(color[channel].abs_diff(other[channel])).pow(2)).sum(),
        };
        match self.palette.iter().map(distance).enumerate().min_by_key(|&(_, distance)| distance) {
            Some((index, distance)) if distance == 0 || self.palette.len() == MAX_COLORS => index as u8,
            _ => {
                self.palette.push(color);
                (self.palette.len() - 1) as u8
            }
        }
    }

    /// Takes other colours for the same indices. Colours past the end of the new ones stay.
    pub fn load_palette(&mut self, colors: &[Color]) {
        let kept = self.palette.split_off(colors.len().min(self.palette.len()));
        self.palette = [colors, &kept].concat();
    }
}

fn chunks(file: &[u8]) -> Vec<Chunk> {
    let mut rest = file.get(SIGNATURE_BYTES..).unwrap_or_default();
    let next = || {
        let (length, after) = rest.split_first_chunk()?;
        let (kind, after) = after.split_first_chunk().filter(|(kind, _)| *kind != b"IEND")?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = after.get(4..)?;
        Some((*kind, data.to_vec()))
    };
    std::iter::from_fn(next).collect()
}
