//! Writes LZ4 blocks. The libraries choose other matches on a 32-bit processor, such as a browser's, and a cart must have
//! the same bytes wherever it is built.

const MIN_MATCH: usize = 4;
const MAX_DISTANCE: usize = 0xFFFF;
/// The format wants no match to start in a block's last twelve bytes, or to reach into its last five.
const LAST_START: usize = 12;
const LAST_LITERALS: usize = 5;
const HASH_BITS: u32 = 14;

/// Takes the first match that it finds, in one pass.
pub(crate) fn compress(input: &[u8]) -> Vec<u8> {
    let word = |at: usize| u64::from_le_bytes(input[at..at + 8].try_into().expect("it has eight bytes"));
    // The latest place at which each hash of five bytes was seen.
    let mut places = vec![0u32; 1 << HASH_BITS];
    let (mut block, mut written, mut at) = (Vec::new(), 0, 1);
    while at + LAST_START <= input.len() {
        let hash = (word(at) << 24).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASH_BITS);
        let earlier = std::mem::replace(&mut places[hash as usize], at as u32) as usize;
        let distance = at - earlier;
        if distance > MAX_DISTANCE || word(earlier) as u32 != word(at) as u32 {
            // Recorded sound has no matches, so a long search takes longer strides.
            at += 1 + ((at - written) / 64).min(31);
            continue;
        }
        let (mut start, mut end, limit) = (at, at + MIN_MATCH, input.len() - LAST_LITERALS);
        while start > written.max(distance) && input[start - 1] == input[start - 1 - distance] {
            start -= 1;
        }
        while end + 8 <= limit && word(end) == word(end - distance) {
            end += 8;
        }
        while end < limit && input[end] == input[end - distance] {
            end += 1;
        }
        let extra = end - start - MIN_MATCH;
        write_literals(&mut block, &input[written..start], extra);
        block.extend((distance as u16).to_le_bytes());
        write_long_length(&mut block, extra);
        (written, at) = (end, end);
    }
    write_literals(&mut block, &input[written..], 0);
    block
}

/// The byte before them also has the length of the match that follows.
fn write_literals(block: &mut Vec<u8>, literals: &[u8], match_length: usize) {
    block.push(((literals.len().min(15) << 4) | match_length.min(15)) as u8);
    write_long_length(block, literals.len());
    block.extend_from_slice(literals);
}

/// The part of a length that four bits cannot hold.
fn write_long_length(block: &mut Vec<u8>, length: usize) {
    if let Some(rest) = length.checked_sub(15) {
        block.resize(block.len() + rest / 255, 255);
        block.push((rest % 255) as u8);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::compress;

    #[test]
    fn a_match_stops_five_bytes_before_the_end() {
        assert_eq!(compress(&[7; 40]), [0x1F, 7, 1, 0, 15, 0x50, 7, 7, 7, 7, 7]);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_bytes_come_back(runs in prop::collection::vec((prop::collection::vec(0..3u8, 0..300), prop_oneof![8 => 1..4usize, 1 => 200..500usize]), 0..8)) {
            let bytes = Vec::from_iter(runs.iter().flat_map(|(run, count)| run.repeat(*count)));
            prop_assert!(lz4_flex::block::decompress(&compress(&bytes), bytes.len()).unwrap() == bytes);
        }
    }
}
