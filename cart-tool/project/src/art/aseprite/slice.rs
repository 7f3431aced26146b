//! The slice chunk.

use std::collections::BTreeMap;

use anyhow::Result;
use everett_cart::{Slice, SliceKey};

use super::fields::Fields;

pub fn read(mut chunk: Fields) -> Result<Slice> {
    let (count, flags, name) = (chunk.dword()?, chunk.dword()?, chunk.skip(4)?.text()?);
    let (has_center, has_pivot) = (flags & 1 != 0, flags & 2 != 0);
    let mut keys = BTreeMap::new();
    for _ in 0..count {
        let (frame, bounds) = (chunk.dword()?, chunk.longs::<4>()?);
        let center = has_center.then(|| chunk.longs::<4>()).transpose()?;
        let pivot = has_pivot.then(|| chunk.longs()).transpose()?;
        // The flags are for all the keys. One with no centre has zeros.
        let border = center.filter(|&center| center != [0; 4]).map(|center| {
            let after = |axis: usize| bounds[axis + 2].saturating_sub(center[axis]).saturating_sub(center[axis + 2]);
            [center[0], center[1], after(0), after(1)]
        });
        keys.insert(frame, SliceKey { bounds, border, pivot });
    }
    Ok(Slice { name, keys })
}
