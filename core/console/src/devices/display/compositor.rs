//! Puts the console's own screens and overlays on a cart's frame. None of this is in a state.

use everett_video::atlas::Viewer;
use everett_video::{Frame, Group, LAYERS, Layer, NOTHING_MADE, PLAIN_LAYERS, Picture, SoftwareRenderer, SpriteInfo};

#[derive(Default)]
pub(crate) struct Compositor {
    /// The console's own records, and after [`Compositor::lay_over`] all that is shown; empty if it has none.
    pub sprites: Vec<SpriteInfo>,
    /// There is one while the atlas is shown.
    pub viewer: Option<Box<Viewer>>,
    base: Base,
    /// Made at their first use, as most carts need none.
    flattened: Option<Box<(SoftwareRenderer, Picture)>>,
}

/// What lies under the console's records.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Base {
    /// The cart's records.
    #[default]
    Records,
    /// Its finished picture, as a backdrop.
    Picture,
    Nothing,
}

impl Compositor {
    /// Puts a cart's frame under the records that the console has added, or nothing if they fill the screen. The
    /// frame is asked for only if there is something to put on it.
    pub fn lay_over<'a>(&mut self, frame: Option<impl FnOnce() -> Frame<'a>>) {
        if frame.is_some() && self.sprites.is_empty() && self.viewer.is_none() {
            self.base = Base::Records;
            return;
        }
        self.base = match &frame.map(|frame| frame()) {
            None => Base::Nothing,
            // The console draws on the top layer, whose camera must not move its screens.
            Some(frame) if self.viewer.is_some() || frame.layers[LAYERS - 1] != Layer::PLAIN => {
                let (renderer, picture) = &mut **self.flattened.get_or_insert_default();
                renderer.render(frame, picture);
                self.viewer.iter().for_each(|viewer| viewer.overlay(picture));
                self.sprites.insert(0, SpriteInfo::backdrop());
                Base::Picture
            }
            Some(frame) => {
                if frame.sprites.iter().any(SpriteInfo::is_prefix) {
                    self.sprites.insert(0, Group { z: f32::INFINITY, ..Group::PLAIN }.prefix(u32::MAX));
                }
                self.sprites.splice(..0, frame.sprites.iter().copied());
                Base::Records
            }
        };
    }

    /// What is shown of the frame that was laid under.
    pub fn frame<'a>(&'a self, frame: Frame<'a>) -> Frame<'a> {
        let sprites = &self.sprites;
        match self.base {
            _ if sprites.is_empty() => frame,
            Base::Records => Frame { sprites, ..frame },
            Base::Picture | Base::Nothing => {
                let backdrop = self.flattened.as_deref().map(|(_, picture)| picture);
                Frame { sprites, backdrop, layers: &PLAIN_LAYERS, made: NOTHING_MADE, ..frame }
            }
        }
    }
}
