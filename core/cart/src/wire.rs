//! The encoding of the sections that hold structured data. A record is its fields in the order listed here.

use std::collections::BTreeMap;

use crate::cursor::Cursor;
use crate::map::{
    Cell, Chunk, Content, DrawOrder, Grid, Layer, Layout, Map, Object, Orientation, Picture, Plane, Shape, Stagger,
    Tile, Tileset, Value,
};
use crate::{
    Animation, AnimationTag, Binding, DataFile, Error, Font, Glyph, Image, Library, NamedPalette, Slice, SliceKey,
    Sound,
};

pub(crate) trait Wire: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn take(cursor: &mut Cursor) -> Result<Self, Error>;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Wire for $number {
            fn put(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }
            fn take(cursor: &mut Cursor) -> Result<Self, Error> {
                cursor.array().map(Self::from_le_bytes)
            }
        }
    )*};
}

/// The fields after `;` are stored in another section.
macro_rules! records {
    ($($record:ident { $($field:tt),* $(; $($elsewhere:ident),*)? })*) => {$(
        impl Wire for $record {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)*
            }
            fn take(cursor: &mut Cursor) -> Result<Self, Error> {
                Ok(Self { $($field: Wire::take(cursor)?,)* $($($elsewhere: Default::default(),)*)? })
            }
        }
    )*};
}

/// A byte for the variant, then its fields. `through` names a method of the cursor that watches over the reading.
macro_rules! choice {
    ($choice:ident $(through $guard:ident)? { $($code:literal => $variant:ident $(($($field:ident),*))?),* }) => {
        impl Wire for $choice {
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant $(($($field),*))? => {
                        out.push($code);
                        $($($field.put(out);)*)?
                    })*
                }
            }
            fn take(cursor: &mut Cursor) -> Result<Self, Error> {
                let take = |cursor: &mut Cursor| match u8::take(cursor)? {
                    $($code => {
                        $($(let $field = Wire::take(cursor)?;)*)?
                        Ok(Self::$variant $(($($field),*))?)
                    })*
                    code => Err(cursor.damaged(&format!("has a {} of unknown kind {code}", stringify!($choice)))),
                };
                $(let take = |cursor: &mut Cursor| cursor.$guard(take);)?
                take(cursor)
            }
        }
    };
}

numbers!(u8, u16, u32, i16, i32, i64, f64);

records! {
    Animation { durations_ms, tags }
    AnimationTag { first, last, reverse, ping_pong, passes }
    Slice { name, keys }
    SliceKey { bounds, border, pivot }
    Library { natives, names, files }
    Binding { lua_name, native }
    NamedPalette { first, colors }
    Font { line_height, glyphs }
    Glyph { image, advance }
    Tileset { name, first_tile, tile_count, class, properties }
    Tile { tileset, id, image, size, offset, alpha, animation, shapes, class, properties }
    Map {
        bounds, cell_size, world_position, background, parallax_origin, right_to_left, bottom_up, tilesets, layers,
        class, properties; orientation, cells
    }
    Layout { orientation, cells, orders }
    Stagger { columns, even }
    DrawOrder { cells, ranks }
    Layer { name, group, visible, opacity, tint, offset, parallax, content, class, properties }
    Grid { cell_size, overhang, planes, values, value_names; order }
    Plane { chunks }
    Cell { 0 }
    Picture { image, size, repeat }
    Object { id, name, class, position, size, rotation, visible, opacity, shape, properties }
}

choice!(Content { 0 => Group, 1 => Grid(grid), 2 => Objects(objects), 3 => Picture(picture) });
choice!(Orientation { 0 => Orthogonal, 1 => Isometric(top), 2 => Staggered(stagger), 3 => Hexagonal(stagger, side) });
choice!(Shape {
    0 => Rectangle, 1 => Ellipse, 2 => Capsule, 3 => Point, 4 => Polygon(corners), 5 => Polyline(corners),
    6 => Text(text), 7 => Tile(cell, middle)
});
choice!(Value through nested_value {
    0 => Boolean(value), 1 => Integer(value), 2 => Float(value), 3 => Text(value), 4 => Color(value),
    5 => Object(id), 6 => List(items), 7 => Table(members)
});

impl Wire for Image {
    fn put(&self, out: &mut Vec<u8>) {
        [self.width, self.height, self.palette].put(out);
        out.extend(&self.texels);
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        let [width, height, palette]: [u16; 3] = Wire::take(cursor)?;
        let texels = cursor.bytes(usize::from(width) * usize::from(height))?.to_vec();
        Ok(Self { width, height, palette, texels })
    }
}

impl Wire for Sound {
    fn put(&self, out: &mut Vec<u8>) {
        self.channels.put(out);
        [self.rate, self.length, self.loop_start, self.loop_end, self.qoa.len() as u32].put(out);
        out.extend(&self.qoa);
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        let (channels, [rate, length, loop_start, loop_end, bytes]): (u8, [u32; 5]) = Wire::take(cursor)?;
        Ok(Self { rate, channels, length, loop_start, loop_end, qoa: cursor.bytes(bytes as usize)?.to_vec() })
    }
}

impl Wire for DataFile {
    fn put(&self, out: &mut Vec<u8>) {
        (self.0.len() as u32).put(out);
        out.extend(&self.0);
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        let length = cursor.length()?;
        Ok(Self(cursor.bytes(length)?.to_vec()))
    }
}

impl Wire for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        u8::take(cursor)?.try_into().map_err(|_| cursor.damaged("has a flag that is neither 0 nor 1"))
    }
}

impl Wire for char {
    fn put(&self, out: &mut Vec<u8>) {
        u32::from(*self).put(out);
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        char::from_u32(cursor.u32()?).ok_or_else(|| cursor.damaged("has a character that is not in Unicode"))
    }
}

impl Wire for String {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        out.extend(self.as_bytes());
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        let length = cursor.length()?;
        String::from_utf8(cursor.bytes(length)?.to_vec()).map_err(|_| cursor.damaged("has text that is not UTF-8"))
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        bool::take(cursor)?.then(|| T::take(cursor)).transpose()
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        Ok((A::take(cursor)?, B::take(cursor)?))
    }
}

impl<T: Wire + Copy + Default, const N: usize> Wire for [T; N] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(out));
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = T::take(cursor)?;
        }
        Ok(items)
    }
}

impl Wire for Box<Chunk> {
    fn put(&self, out: &mut Vec<u8>) {
        Chunk::put(self, out);
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        Chunk::take(cursor).map(Box::new)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        self.iter().for_each(|item| item.put(out));
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        (0..cursor.item_count()?).map(|_| T::take(cursor)).collect()
    }
}

impl<K: Wire + Ord, V: Wire> Wire for BTreeMap<K, V> {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        for (key, value) in self {
            key.put(out);
            value.put(out);
        }
    }
    fn take(cursor: &mut Cursor) -> Result<Self, Error> {
        let entries = Vec::<(K, V)>::take(cursor)?;
        if !entries.is_sorted_by(|(earlier, _), (later, _)| earlier < later) {
            return Err(cursor.damaged("has a key twice or out of order"));
        }
        // `collect` would put a copy of the standard sort in the core for each type of table.
        let mut table = BTreeMap::new();
        table.extend(entries);
        Ok(table)
    }
}
