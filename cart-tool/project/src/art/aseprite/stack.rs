//! What a frame shows, from back to front.

use std::collections::BTreeMap;

use super::Layers;
use super::cel::Cel;
use super::document::{Document, Layer, TimelineFrame};

const VISIBLE: u16 = 1;
const REFERENCE: u16 = 64;

pub type Stack<'a> = Vec<(&'a Layer, Item<'a>)>;

pub enum Item<'a> {
    Cel(Cel<'a>),
    Group(Stack<'a>),
}

/// The layers that are drawn, by their indices.
pub struct Plan(Vec<Option<Place>>);

#[derive(Clone, Copy)]
struct Place {
    /// The group that it is drawn into, unless it goes straight onto the picture.
    group: Option<usize>,
    /// Counts the layers there, hidden ones too, as a z-index does.
    order: i64,
}

impl Plan {
    pub fn new(document: &Document, layers: Layers) -> Self {
        let (mut places, mut counts) = (Vec::<Option<Place>>::new(), BTreeMap::new());
        for (index, layer) in document.layers.iter().enumerate() {
            let is_visible = layer.flags & (VISIBLE | REFERENCE) == VISIBLE;
            let is_in_drawn_group = layer.group.map(|group| places[group].is_some());
            let is_drawn = match layers {
                Layers::Without(hidden) => is_visible && is_in_drawn_group != Some(false) && !hidden.contains(&index),
                Layers::Only(chosen) => index == chosen || is_visible && is_in_drawn_group == Some(true),
            };
            let group = layer.group.filter(|&group| document.composes_groups && places[group].is_some());
            let order = *counts.entry(group).and_modify(|count| *count += 1).or_insert(0);
            places.push(is_drawn.then_some(Place { group, order }));
        }
        Self(places)
    }

    pub fn stack<'a>(&self, document: &'a Document, frame: &TimelineFrame<'a>) -> Stack<'a> {
        let mut groups = BTreeMap::<Option<usize>, Vec<_>>::new();
        let add = |groups: &mut BTreeMap<_, Vec<_>>, layer: usize, z_index: i16, item| {
            if let Some(Place { group, order }) = self.0[layer] {
                let key = (order + i64::from(z_index), z_index);
                groups.entry(group).or_default().push((key, (&document.layers[layer], item)));
            }
        };
        frame.cels.iter().for_each(|(&layer, &cel)| add(&mut groups, layer, cel.z_index, Item::Cel(cel)));
        // A group comes after the one that holds it, so the last is complete.
        while let Some((group, mut items)) = groups.pop_last() {
            items.sort_by_key(|&(key, _)| key);
            let stack = items.into_iter().map(|(_, item)| item).collect();
            let Some(group) = group else { return stack };
            add(&mut groups, group, 0, Item::Group(stack));
        }
        Vec::new()
    }
}
