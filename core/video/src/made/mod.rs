//! Images, canvases, parts and batches made at run time.
//!
//! Each is a string of bytes that the console keeps under a number, and that renderers read where it lies. An image's
//! bytes start with its size and hash, so nothing is prepared for a frame or after a state is loaded, and dropping one
//! needs no word to a renderer. Any bytes are safe to give.

mod canvas;
mod part;

use bytemuck::{Pod, Zeroable};

pub use self::canvas::{Canvas, CanvasMut};
pub use self::part::Part;
use crate::art::{PADDING, Texels};
use crate::source::{Pixels, Source};
use crate::{Art, ArtError, Blend, Image, Item, MAX_SPRITE_SIZE, PALETTE_COUNT, PALETTE_SIZE, SpriteInfo, items};

/// Made things are numbered below this. A number may be used again once no record names it.
pub const MAX_MADE: u32 = 1 << 29;

/// The palette of a made image that has the built-in colours, and so only 16, unless its record names another.
pub const BUILT_IN_COLORS: u16 = PALETTE_COUNT as u16;

/// The sprite numbers of made images, and after them those of batches.
const FIRST_IMAGE: u32 = 1 << 31;
pub(crate) const FIRST_BATCH: u32 = FIRST_IMAGE + MAX_MADE;

/// Where the console keeps what a cart has made. It is asked for every record that names a number, so be quick.
///
/// ```
/// use everett_video::{Made, SpriteInfo, made};
///
/// struct Strings(Vec<Vec<u8>>);
///
/// impl Made for Strings {
///     fn get(&self, number: u32) -> Option<&[u8]> {
///         self.0.get(number as usize).map(Vec::as_slice)
///     }
/// }
///
/// let dot = made::pack_image(1, 1, &[1], 0)?;
/// let row = [0.0, 2.0, 4.0].map(|x| SpriteInfo::new(made::image(0), x, 0.0));
/// let strings = Strings(vec![dot, bytemuck::cast_slice(&row).to_vec()]);
/// // With `made: &strings`, this one record draws three dots.
/// let dots = SpriteInfo::new(made::batch(1), 100.0, 50.0).with_layer(2).with_alpha(0.5);
/// # Ok::<(), everett_video::ArtError>(())
/// ```
pub trait Made {
    /// The bytes kept under a number, at any alignment: those of [`pack_image`], a [`Canvas`] or a [`Part`], or a
    /// batch's records end to end.
    fn get(&self, number: u32) -> Option<&[u8]>;

    /// The bytes of the image or canvas that the part under a number is cut from, if they are kept with it.
    fn whole(&self, _part: u32) -> Option<&[u8]> {
        None
    }

    /// The number of the image that a member of a batch calls `image`. It lets a batch number its images for itself.
    fn in_batch(&self, _batch: u32, image: u32) -> u32 {
        image
    }
}

/// The [`Made`] of a cart that has made nothing.
pub const NOTHING_MADE: &dyn Made = &Nothing;

struct Nothing;

impl Made for Nothing {
    fn get(&self, _: u32) -> Option<&[u8]> {
        None
    }
}

/// The sprite number that draws the image kept under `number`, as any other sprite is drawn.
pub const fn image(number: u32) -> u32 {
    FIRST_IMAGE + number % MAX_MADE
}

/// The sprite number that draws the records kept under `number`, in their order.
///
/// They all go on the drawing record's layer. Its position is added to theirs, its tint and alpha multiply theirs and
/// its flash adds to theirs, and those with the normal blend take its blend; its scale, angle and palette are ignored.
/// A batch within a batch draws nothing.
pub const fn batch(number: u32) -> u32 {
    FIRST_BATCH + number % MAX_MADE
}

/// The number that a sprite number from [`image`] or [`batch`] names, for finding what records keep alive.
pub fn number_of(sprite: u32) -> Option<u32> {
    (FIRST_IMAGE..FIRST_BATCH + MAX_MADE).contains(&sprite).then_some(sprite % MAX_MADE)
}

/// Numbers are little-endian. The header doubles as the padding before the texels.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Header {
    fingerprint: [u8; 8],
    width: [u8; 2],
    height: [u8; 2],
    palette: [u8; 2],
    highest_index: u8,
    kind: u8,
}

/// The last byte of a header.
const IMAGE: u8 = 0;
const CANVAS: u8 = 1;
const PART: u8 = 2;

const _: () = assert!(size_of::<Header>() == PADDING);

/// The bytes to keep for an image: its texels and 32 more, the same on every platform. See [`Image::new`].
pub fn pack_image(width: u32, height: u32, indices: &[u8], palette: u16) -> Result<Vec<u8>, ArtError> {
    let is_built_in = palette == BUILT_IN_COLORS && indices.iter().all(|&index| usize::from(index) < PALETTE_SIZE);
    let image = Image::new(width, height, indices, if is_built_in { 0 } else { palette })?;
    let [width, height, palette] = [width as u16, height as u16, palette].map(u16::to_le_bytes);
    let Texels { fingerprint, highest_index, padded, .. } = image.texels();
    let header = Header { fingerprint: fingerprint.to_le_bytes(), width, height, palette, highest_index, kind: IMAGE };
    Ok([bytemuck::bytes_of(&header), &padded[PADDING..]].concat())
}

/// The width and height of a packed image, a canvas or a part, unless the bytes are none of those.
pub fn image_size(packed: &[u8]) -> Option<[u32; 2]> {
    let image = unpack_image(packed).map(|texels| [texels.width, texels.height]);
    image.or_else(|| Some(Canvas::new(packed)?.size)).or_else(|| Some(Part::unpack(packed)?.size))
}

/// The first palette and the colour indices of a packed image, unless the bytes are not one.
pub fn image_contents(packed: &[u8]) -> Option<(u16, &[u8])> {
    unpack_image(packed).map(|texels| (texels.palette, texels.indices()))
}

fn unpack_image(padded: &[u8]) -> Option<Texels<'_>> {
    let header: &Header = bytemuck::from_bytes(padded.get(..PADDING)?);
    let [width, height] = [header.width, header.height].map(|side| u32::from(u16::from_le_bytes(side)));
    let (palette, highest_index) = (u16::from_le_bytes(header.palette), header.highest_index);
    let is_sound = header.kind == IMAGE
        && [width, height].iter().all(|side| (1..=MAX_SPRITE_SIZE).contains(side))
        && padded.len() == (width * height) as usize + 2 * PADDING
        && (palette < BUILT_IN_COLORS || palette == BUILT_IN_COLORS && usize::from(highest_index) < PALETTE_SIZE);
    let fingerprint = u64::from_le_bytes(header.fingerprint);
    is_sound.then_some(Texels { width, height, palette, highest_index, fingerprint, padded })
}

/// The image, canvas or part that a sprite number names.
pub(crate) fn find<'a>(made: &'a dyn Made, art: &'a Art, sprite: u32) -> Option<Source<'a>> {
    let number = |sprite: u32| number_of(sprite).filter(|_| sprite < FIRST_BATCH);
    let bytes = made.get(number(sprite)?)?;
    let unpack = |bytes| unpack_image(bytes).map(Pixels::Indexed).or_else(|| Canvas::new(bytes).map(Pixels::Canvas));
    let Some(part) = Part::unpack(bytes) else { return unpack(bytes).map(Source::whole) };
    let whole = match (made.whole(number(sprite)?), art.get(part.sprite)) {
        (Some(whole), _) => unpack(whole)?,
        (None, Some(image)) => Pixels::of_art(image, part.sprite),
        (None, None) => unpack(made.get(number(part.sprite)?)?)?,
    };
    Source::whole(whole).part(part.origin, part.size)
}

/// The records of the batch that a record draws, if it draws one.
#[inline]
pub(crate) fn records_of<'a>(made: &'a dyn Made, batch: &SpriteInfo) -> Option<&'a [[u8; size_of::<SpriteInfo>()]]> {
    Some(made.get(number_of(batch.sprite).filter(|_| batch.sprite >= FIRST_BATCH)?)?.as_chunks().0)
}

/// The frame's number for a sprite that a member of a batch names.
#[inline]
pub(crate) fn member_sprite(made: &dyn Made, batch: &SpriteInfo, sprite: u32) -> u32 {
    let is_made = (FIRST_IMAGE..FIRST_BATCH).contains(&sprite);
    if is_made { image(made.in_batch(batch.sprite % MAX_MADE, sprite - FIRST_IMAGE)) } else { sprite }
}

/// If a record draws a batch: its members, coloured by it, each with its centre on the layer.
pub(crate) fn members<'a>(
    made: &'a dyn Made,
    batch: &'a SpriteInfo,
) -> Option<impl Iterator<Item = (Item, [i64; 2])> + 'a> {
    let records = records_of(made, batch)?.iter().map(|bytes| bytemuck::pod_read_unaligned(bytes));
    Some(items(records).map(move |mut item| {
        let sprite = item.sprite_mut();
        *sprite = member_sprite(made, batch, *sprite);
        let member = &mut item.info;
        for c in 0..3 {
            member.tint[c] = crate::color::multiply(member.tint[c], batch.tint[c]);
            member.flash[c] = member.flash[c].saturating_add(batch.flash[c]);
        }
        member.alpha = crate::color::multiply(member.alpha, batch.alpha);
        if member.blend() == Blend::Normal {
            *member = member.with_blend(batch.blend());
        }
        (item, [0, 1].map(|i| item.info.centre()[i] + batch.centre()[i]))
    }))
}
