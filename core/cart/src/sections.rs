//! What each section holds.
//!
//! [`identity`] hashes this encoding, so it is frozen: a section added later must be left out when it is empty.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::Xxh3;

use crate::container::{PackedSection, Section, SectionTag};
use crate::cursor::Cursor;
use crate::error::at_most;
use crate::limits::{MAX_IMAGES, MAX_METADATA_BYTES, MAX_PALETTES, MAX_SOURCES};
use crate::map::Layout;
use crate::wire::Wire;
use crate::{Cart, Error, Image, Metadata, PALETTE_COLORS, Palette, Sprite};

const METADATA: SectionTag = *b"META";
const SOURCES: SectionTag = *b"CODE";
const PALETTES: SectionTag = *b"PALS";
const SPRITES: SectionTag = *b"SPRS";
pub(crate) const LIBRARY: SectionTag = *b"LIBR";
const ALWAYS_PRESENT: [SectionTag; 4] = [METADATA, SOURCES, PALETTES, SPRITES];

/// A section that holds one field of the cart, and is left out when that is empty.
struct Extra {
    tag: SectionTag,
    encode: fn(&Cart, &mut Vec<u8>),
    decode: fn(&mut Cart, &mut Cursor) -> Result<(), Error>,
}

macro_rules! extra {
    ($tag:literal, $field:ident) => {
        Extra {
            tag: *$tag,
            encode: |cart, out| {
                if !cart.$field.is_empty() {
                    cart.$field.put(out);
                }
            },
            decode: |cart, cursor| Wire::take(cursor).map(|field| cart.$field = field),
        }
    };
}

const EXTRAS: &[Extra] = &[
    extra!(b"ANIM", animations),
    extra!(b"SLIC", slices),
    extra!(b"NPAL", named_palettes),
    extra!(b"FONT", fonts),
    extra!(b"GLOF", glyph_offsets),
    extra!(b"IMGS", unnamed_images),
    extra!(b"TSET", tilesets),
    extra!(b"TILE", tiles),
    extra!(b"MAPS", maps),
    Extra { tag: *b"LAYO", encode: encode_layouts, decode: decode_layouts },
    extra!(b"SNDS", sounds),
    extra!(b"DATA", data),
    extra!(b"LIBR", library),
];

impl Extra {
    fn read(&self, contents: &[u8], cart: &mut Cart) -> Result<(), Error> {
        let mut cursor = Cursor::new("one of its sections", contents);
        (self.decode)(cart, &mut cursor)?;
        if cursor.is_empty() { Ok(()) } else { Err(cursor.damaged("has bytes left over")) }
    }
}

pub(crate) fn encode(cart: &Cart) -> Vec<Section> {
    let metadata = serde_json::to_vec(&cart.metadata).expect("JSON can hold any string, integer and boolean");
    let mut sections = vec![
        Section { tag: METADATA, contents: metadata },
        Section { tag: SOURCES, contents: encode_table(&cart.sources, |out, source| encode_source(out, source)) },
        Section { tag: PALETTES, contents: cart.palettes.as_flattened().as_flattened().to_vec() },
        Section { tag: SPRITES, contents: encode_table(&cart.sprites, encode_sprite) },
    ];
    for extra in EXTRAS {
        let mut contents = Vec::new();
        (extra.encode)(cart, &mut contents);
        if !contents.is_empty() {
            sections.push(Section { tag: extra.tag, contents });
        }
    }
    sections
}

/// Only the reader counts a section's items, so the writer asks it.
pub(crate) fn check_item_counts(sections: &[Section]) -> Result<(), Error> {
    let mut cart = Cart::new("", "");
    for Section { tag, contents } in sections {
        if let Some(extra) = EXTRAS.iter().find(|extra| extra.tag == *tag) {
            extra.read(contents, &mut cart)?;
        }
    }
    Ok(())
}

pub(crate) fn decode(sections: &[PackedSection]) -> Result<Cart, Error> {
    let is_known = |tag| ALWAYS_PRESENT.contains(&tag) || EXTRAS.iter().any(|extra| extra.tag == tag);
    if let Some(unknown) = sections.iter().find(|section| !is_known(section.tag)) {
        return Err(Error::NewerSection(unknown.tag.escape_ascii().to_string()));
    }
    let unpack = |tag: SectionTag| {
        let mut tagged = sections.iter().filter(|section| section.tag == tag);
        match (tagged.next(), tagged.next()) {
            (Some(section), None) => section.unpack(),
            _ => Err(Error::Damaged(format!("it must have exactly one {} section", tag.escape_ascii()))),
        }
    };
    let metadata = decode_metadata(&unpack(METADATA)?)?;
    let sources = decode_sources(&unpack(SOURCES)?)?;
    let palettes = decode_palettes(&unpack(PALETTES)?)?;
    let sprites = decode_sprites(&unpack(SPRITES)?)?;
    let mut cart = Cart { metadata, sources, palettes, sprites, ..Cart::new("", "") };
    for extra in EXTRAS.iter().filter(|extra| sections.iter().any(|section| section.tag == extra.tag)) {
        extra.read(&unpack(extra.tag)?, &mut cart)?;
    }
    Ok(cart)
}

pub(crate) fn identity(sections: &[Section]) -> u64 {
    let mut hasher = Xxh3::new();
    for Section { tag, contents } in sections {
        hasher.update(tag);
        hasher.update(&(contents.len() as u32).to_le_bytes());
        hasher.update(contents);
    }
    hasher.digest()
}

// The narrowing casts below lose nothing in a cart that is within its limits, and no other is ever written.

fn encode_table<T>(table: &BTreeMap<String, T>, encode_value: impl Fn(&mut Vec<u8>, &T)) -> Vec<u8> {
    let mut out = Vec::new();
    for (name, value) in table {
        out.push(name.len() as u8);
        out.extend(name.as_bytes());
        encode_value(&mut out, value);
    }
    out
}

fn encode_source(out: &mut Vec<u8>, source: &[u8]) {
    out.extend((source.len() as u32).to_le_bytes());
    out.extend(source);
}

fn encode_sprite(out: &mut Vec<u8>, sprite: &Sprite) {
    out.extend((sprite.frames.len() as u16).to_le_bytes());
    sprite.frames.iter().for_each(|image| image.put(out));
}

fn encode_layouts(cart: &Cart, out: &mut Vec<u8>) {
    let mut layouts = BTreeMap::new();
    layouts.extend(cart.maps.iter().filter_map(|(name, map)| Some((name.clone(), Layout::of(map)?))));
    if !layouts.is_empty() {
        layouts.put(out);
    }
}

fn decode_layouts(cart: &mut Cart, cursor: &mut Cursor) -> Result<(), Error> {
    for (name, layout) in BTreeMap::<String, Layout>::take(cursor)? {
        let applied = cart.maps.get_mut(&name).and_then(|map| layout.apply(map));
        applied.ok_or_else(|| cursor.damaged("has a layout for a map or a layer that the cart lacks"))?;
    }
    Ok(())
}

// Decoding checks counts as it goes, because an entry takes far more memory than it takes bytes.

fn decode_table<T>(
    mut cursor: Cursor,
    what: &'static str,
    limit: usize,
    mut decode_value: impl FnMut(&mut Cursor) -> Result<T, Error>,
) -> Result<BTreeMap<String, T>, Error> {
    let mut table = BTreeMap::new();
    let mut previous = None;
    while !cursor.is_empty() {
        at_most(limit, what, table.len() + 1)?;
        let name = cursor.name()?;
        if previous.replace(name) >= Some(name) {
            return Err(cursor.damaged(&format!("has {name:?} twice or out of order")));
        }
        table.insert(name.to_owned(), decode_value(&mut cursor)?);
    }
    Ok(table)
}

fn decode_metadata(contents: &[u8]) -> Result<Metadata, Error> {
    if contents.len() > MAX_METADATA_BYTES {
        return Err(Error::Damaged("its metadata is too long".into()));
    }
    serde_json::from_slice(contents).map_err(|error| Error::Damaged(format!("in its metadata, {error}")))
}

fn decode_sources(contents: &[u8]) -> Result<BTreeMap<String, Vec<u8>>, Error> {
    decode_table(Cursor::new("its code", contents), "Lua files", MAX_SOURCES, |cursor| {
        let length = cursor.length()?;
        Ok(cursor.bytes(length)?.to_vec())
    })
}

fn decode_palettes(contents: &[u8]) -> Result<Vec<Palette>, Error> {
    if !contents.len().is_multiple_of(size_of::<Palette>()) {
        return Err(Error::Damaged("its last palette ends early".to_owned()));
    }
    let (palettes, _) = contents.as_chunks().0.as_chunks::<PALETTE_COLORS>();
    at_most(MAX_PALETTES, "palettes", palettes.len())?;
    Ok(palettes.to_vec())
}

fn decode_sprites(contents: &[u8]) -> Result<BTreeMap<String, Sprite>, Error> {
    let mut images = 0;
    decode_table(Cursor::new("its art", contents), "images", MAX_IMAGES, |cursor| {
        let frame_count = cursor.u16()?;
        images = at_most(MAX_IMAGES, "images", images + usize::from(frame_count))?;
        Ok(Sprite { frames: (0..frame_count).map(|_| Image::take(cursor)).collect::<Result<_, _>>()? })
    })
}
