//! Lua 5.4's generator, xoshiro256**, seeded as stock Lua seeds it.

use bytemuck::{Pod, Zeroable};

/// The state of `math.random`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Random([u64; 4]);

impl Random {
    /// The state after `math.randomseed(first, second)`.
    pub fn seeded(first: u64, second: u64) -> Random {
        let mut random = Random([first, 0xFF, second, 0]);
        for _ in 0..16 {
            random.next_bits();
        }
        random
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_bits(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        let (c, d) = (c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ (b << 17), d.rotate_left(45)];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    /// A float from 0 up to 1.
    #[inline(always)]
    pub(crate) fn next_float(&mut self) -> f64 {
        (self.next_bits() >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    /// A number from 0 to `most`. Drawing again until the masked bits are in range has no bias.
    #[inline(always)]
    pub(crate) fn next_at_most(&mut self, most: u64) -> u64 {
        let mask = u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
        loop {
            let number = self.next_bits() & mask;
            if number <= most {
                return number;
            }
        }
    }
}
