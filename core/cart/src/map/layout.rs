//! The parts of a map that have a section of their own, since the encoding of `MAPS` is part of old carts' identities.

use std::collections::BTreeMap;

use super::{Content, DrawOrder, Layer, Map, Orientation};

#[derive(Default, PartialEq)]
pub(crate) struct Layout {
    pub orientation: Orientation,
    pub cells: Option<[i32; 4]>,
    /// By the index of the layer.
    pub orders: BTreeMap<u32, DrawOrder>,
}

impl Layout {
    /// None for a map that needs none.
    pub fn of(map: &Map) -> Option<Self> {
        let order = |(index, layer): (u32, &Layer)| match &layer.content {
            Content::Grid(grid) => Some((index, grid.order.clone()?)),
            _ => None,
        };
        let mut layout = Self { orientation: map.orientation, cells: map.cells, orders: BTreeMap::new() };
        layout.orders.extend((0..).zip(&map.layers).filter_map(order));
        (layout != Self::default()).then_some(layout)
    }

    /// None if it is not this map's.
    pub fn apply(self, map: &mut Map) -> Option<()> {
        (map.orientation, map.cells) = (self.orientation, self.cells);
        for (index, order) in self.orders {
            let Content::Grid(grid) = &mut map.layers.get_mut(index as usize)?.content else { return None };
            grid.order = Some(order);
        }
        Some(())
    }
}
