//! Snapshots: pictures kept in Lua RAM, for `gfx.backdrop`.
//!
//! Every world takes one as it starts, and few ever draw it. So a snapshot is usually the frame's *recipe*, its
//! records and palettes, which costs a small copy and is rendered only if it is shown. A frame that is large, or that
//! has a backdrop or made sprites of its own, is rendered at once and packed: no snapshot refers to anything else.

use bytemuck::{Pod, Zeroable};
use everett_video::{Art, Palettes, Picture, SoftwareRenderer, SpriteInfo};

use super::fill::overfills;
use super::made::{Invaders, MadeSprites};
use super::shown::{Shown, pack_layers, unpack_layers};

/// The size past which a recipe is likely to be larger than the packed picture.
const MAX_RECIPE_BYTES: usize = 128 << 10;

/// The start of a recipe. Its layers and its records follow, and then its palettes up to the last colour that is not
/// all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Recipe {
    magic: [u8; 4],
    background: u32,
    layer_bytes: u32,
    sprites: u32,
}

/// No packed picture starts so.
const RECIPE: [u8; 4] = *b"RCPE";

/// Turns snapshots into pictures, and keeps the last. What it holds changes neither steps nor state.
#[derive(Default)]
pub(super) struct SnapshotRenderer {
    snapshot: Vec<u8>,
    pub picture: Picture,
    /// Made at its first use, as most carts need none.
    pub renderer: Option<SoftwareRenderer>,
}

impl SnapshotRenderer {
    /// What is not a snapshot, as in a crafted state, is black.
    pub fn render(&mut self, snapshot: &[u8], art: &Art, invaders: &Invaders) {
        if snapshot == self.snapshot {
            return;
        }
        snapshot.clone_into(&mut self.snapshot);
        let (recipe, made_sprites) = (read_recipe(snapshot), MadeSprites::only(invaders));
        match recipe.as_ref().map(|shown| shown.frame(art, &made_sprites)).filter(|frame| !overfills(frame)) {
            Some(frame) => self.renderer.get_or_insert_default().render(&frame, &mut self.picture),
            None => self.picture = Picture::unpack(snapshot).unwrap_or_default(),
        }
    }
}

pub(super) fn write_recipe(shown: &Shown) -> Option<Vec<u8>> {
    let colors = &shown.palettes.colors;
    let colors = &colors[..colors.iter().rposition(|&color| color != [0; 4]).map_or(0, |last| last + 1)];
    let layers = pack_layers(&shown.layers);
    let recipe = Recipe {
        magic: RECIPE,
        background: shown.background,
        layer_bytes: layers.len() as u32,
        sprites: shown.records().len() as u32,
    };
    let parts = [bytemuck::bytes_of(&recipe), layers, bytemuck::cast_slice(shown.records()), colors.as_flattened()];
    (parts.iter().map(|part| part.len()).sum::<usize>() <= MAX_RECIPE_BYTES).then(|| parts.concat())
}

fn read_recipe(bytes: &[u8]) -> Option<Shown> {
    let (recipe, rest) = bytes.split_at_checked(size_of::<Recipe>()).filter(|_| bytes.len() <= MAX_RECIPE_BYTES)?;
    let recipe = Some(bytemuck::pod_read_unaligned::<Recipe>(recipe)).filter(|recipe| recipe.magic == RECIPE)?;
    let (layers, rest) = rest.split_at_checked(recipe.layer_bytes as usize)?;
    let (sprites, colors) = rest.split_at_checked(size_of::<SpriteInfo>().checked_mul(recipe.sprites as usize)?)?;
    let mut palettes = Palettes::new();
    palettes.colors.as_flattened_mut().get_mut(..colors.len())?.copy_from_slice(colors);
    Some(Shown {
        background: recipe.background,
        layers: unpack_layers(layers),
        ..Shown::new(bytemuck::pod_collect_to_vec(sprites), palettes)
    })
}
