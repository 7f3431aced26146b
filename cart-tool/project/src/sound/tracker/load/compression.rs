//! Impulse Tracker's compressed samples: blocks of differences, in a width of bits that the stream itself changes.

use crate::sound::record::Record;

/// What one block unpacks to.
const BLOCK_BYTES: usize = 0x8000;

/// Takes one side of a sample off the front of `data`. Version 2.15 stores the differences of differences.
pub fn unpack(data: &mut Record, length: usize, is_16_bit: bool, is_second_order: bool) -> Vec<i16> {
    let depth: u32 = if is_16_bit { 16 } else { 8 };
    let mut levels = Vec::new();
    while levels.len() < length && !data.0.is_empty() {
        let block = data.bytes(2, data.word(0).into());
        *data = data.at(2 + block.len());
        let end = length.min(levels.len() + BLOCK_BYTES * 8 / depth as usize);
        let (mut slope, mut level) = (0i16, 0i16);
        for difference in differences(block, depth).take(end - levels.len()) {
            slope = slope.wrapping_add(difference << (16 - depth));
            level = level.wrapping_add(slope);
            levels.push(if is_second_order { level } else { slope });
        }
        levels.resize(end, 0);
    }
    levels
}

fn differences(block: &[u8], depth: u32) -> impl Iterator<Item = i16> {
    let (mut position, mut width) = (0, depth + 1);
    let mut take = move |count: u32| {
        let bits = u32::from_le_bytes(Record(block).array(position / 8)) >> (position % 8);
        position += count as usize;
        (position <= 8 * block.len()).then_some(bits & ((1 << count) - 1))
    };
    std::iter::from_fn(move || {
        while (1..=depth + 1).contains(&width) {
            let (value, top) = (take(width)?, 1 << (width - 1));
            // Each width sets aside some values to announce another, which is never the same one.
            let other = |number: u32| if number + 1 < width { number + 1 } else { number + 2 };
            width = match width {
                ..7 if value == top => other(take(depth.ilog2())?),
                7.. if width <= depth && (top - depth / 2..top + depth / 2).contains(&value) => {
                    other(value - (top - depth / 2))
                }
                _ if width > depth && value & top != 0 => (value + 1) & 0xFF,
                _ => {
                    let unused = 16 - width.min(depth);
                    return Some(((value << unused) as i16) >> unused);
                }
            };
        }
        None
    })
}
