//! Prefixes: records that draw nothing, and carry what does not fit in the records after them.
//!
//! They lie in the same list as the draws, so states, suspended worlds and batches keep them with no more work, and a
//! frame that has none pays nothing for them.

use bytemuck::{Pod, Zeroable};

use crate::SpriteInfo;
use crate::frame::layer;
use crate::placement::Bounds;
use crate::triangle::{TRIANGLE, Texture};

const GROUP: u32 = TRIANGLE - 1;
const UV: u32 = TRIANGLE - 2;
const DEPTHS: u32 = TRIANGLE - 3;

/// What some consecutive draws share.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Group {
    /// Orders the draws of a layer, low to high. NaN counts as 0.
    pub z: f32,
    /// The left, top, right and bottom of the part of the screen that they are drawn in.
    pub clip: [i16; 4],
}

impl Group {
    /// What a draw outside any group has.
    pub const PLAIN: Self = Self { z: 0.0, clip: [0, 0, i16::MAX, i16::MAX] };

    /// The prefix that puts the next `count` draws in this group.
    pub fn prefix(self, count: u32) -> SpriteInfo {
        let [first, second] = bytemuck::cast(self.clip);
        pack(GROUP, [self.z.to_bits(), first, second, count, 0, 0, 0])
    }

    pub(crate) fn is_clipped(&self) -> bool {
        self.clip != Self::PLAIN.clip
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let [left, top, right, bottom] = self.clip.map(i32::from);
        Bounds { left, top, right, bottom }
    }
}

impl Texture {
    /// The prefixes that put this on the triangle after them.
    pub fn prefixes(&self) -> impl Iterator<Item = SpriteInfo> + use<> {
        let ([a, b, c, d, e, f], [w1, w2, w3]) = (bytemuck::cast(self.uv), self.depths.map(f32::to_bits));
        let depths = (self.depths != Self::FLAT).then(|| pack(DEPTHS, [w1, w2, w3, 0, 0, 0, 0]));
        depths.into_iter().chain([pack(UV, [a, b, c, d, e, f, self.sprite])])
    }
}

impl SpriteInfo {
    /// Whether it only says something about the records after it.
    #[inline]
    pub fn is_prefix(&self) -> bool {
        (DEPTHS..=GROUP).contains(&self.sprite)
    }
}

/// The words go round the sprite number, which is the fifth.
fn pack(kind: u32, [a, b, c, d, e, f, g]: [u32; 7]) -> SpriteInfo {
    bytemuck::cast([a, b, c, d, kind, e, f, g])
}

fn unpack(prefix: SpriteInfo) -> [u32; 7] {
    let [a, b, c, d, _, e, f, g] = bytemuck::cast::<_, [u32; 8]>(prefix);
    [a, b, c, d, e, f, g]
}

/// A record that draws, with what its prefixes say.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// The record.
    pub info: SpriteInfo,
    /// Its order and its clip.
    pub group: Group,
    /// Only a triangle uses it.
    pub texture: Option<Texture>,
}

impl Item {
    /// A number of 35 bits that sorts by layer, and then by `z`.
    #[inline]
    pub fn rank(&self) -> u64 {
        // Adding zero turns -0 into 0.
        let z = if self.group.z.is_nan() { 0 } else { (self.group.z + 0.0).to_bits() };
        (layer(&self.info) as u64) << 32 | u64::from(if z >> 31 == 0 { z | 1 << 31 } else { !z })
    }

    /// The number of the sprite that it shows.
    pub fn sprite_mut(&mut self) -> &mut u32 {
        self.texture.as_mut().filter(|_| self.info.sprite == TRIANGLE).map_or(&mut self.info.sprite, |t| &mut t.sprite)
    }

    /// Appends its prefixes and its record.
    #[inline]
    pub fn write(&self, records: &mut Vec<SpriteInfo>) {
        if self.group != Group::PLAIN {
            records.push(self.group.prefix(1));
        }
        if let Some(texture) = &self.texture {
            records.extend(texture.prefixes());
        }
        records.push(self.info);
    }
}

/// The draws in a list of records, in the order given.
#[inline]
pub fn items(records: impl IntoIterator<Item = SpriteInfo>) -> impl Iterator<Item = Item> {
    let (mut group, mut left_in_group) = (Group::PLAIN, 0);
    let mut records = records.into_iter();
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let (mut info, mut texture, mut depths) = (records.next()?, None, Texture::FLAT);
            while info.is_prefix() {
                let [a, b, c, d, e, f, g] = unpack(info);
                match info.sprite {
                    GROUP => (group, left_in_group) = (Group { z: f32::from_bits(a), clip: bytemuck::cast([b, c]) }, d),
                    DEPTHS => depths = [a, b, c].map(f32::from_bits),
                    _ => texture = Some(Texture { sprite: g, uv: bytemuck::cast([a, b, c, d, e, f]), depths }),
                }
                info = records.next()?;
            }
            let group = if left_in_group > 0 { group } else { Group::PLAIN };
            left_in_group = left_in_group.saturating_sub(1);
            Some(Item { info, group, texture })
        },
    )
}
