//! What renderers draw: plain sprites and triangles, from back to front.

use super::Window;
use crate::placement::{Bounds, Outline, SCREEN};
use crate::shape::Shape;
use crate::source::Source;
use crate::triangle::Raster;
use crate::{Area, Frame, SpriteInfo};

/// A triangle is drawn as a solid box round it, whose sprite number is this and the index of its [`Raster`].
const FIRST_RASTER: u32 = 0xD000_0000;

/// Sprites from back to front.
#[derive(Clone, Copy, Default)]
pub(crate) struct Draws<'a> {
    pub sprites: &'a [SpriteInfo],
    /// One for each sprite, or none if they all land on the screen itself.
    pub windows: &'a [Window],
    /// There are none without windows.
    pub triangles: &'a [Raster],
}

/// One of the [`Draws`], and where it lands.
pub(crate) struct Draw<'a> {
    pub info: &'a SpriteInfo,
    pub window: Option<&'a Window>,
    /// On the window's plane, if there is one, and so is the triangle.
    pub outline: Outline,
    pub triangle: Option<&'a Raster>,
}

impl<'a> Draws<'a> {
    #[inline(always)]
    pub fn plain(sprites: &'a [SpriteInfo]) -> Self {
        Self { sprites, windows: &[], triangles: &[] }
    }

    #[inline(always)]
    pub fn get(&self, frame: &Frame, index: usize) -> Option<Draw<'a>> {
        let (info, window) = (&self.sprites[index], self.windows.get(index));
        let triangle = self.triangles.get(info.sprite.wrapping_sub(FIRST_RASTER) as usize);
        let texels = if triangle.is_some() { [1, 1] } else { frame.texel_size(info)? };
        let outline = Outline::new(info, texels, window.map_or(SCREEN, |window| window.size))?;
        Some(Draw { info, window, outline, triangle })
    }

    /// Whether the sprites' fill cost is over `limit`. It stops once it knows.
    pub fn fill_more_than(self, frame: &Frame, limit: u64) -> bool {
        let could = self.sprites.len() as u64 * u64::from(Bounds::of_size(SCREEN).fill_cost()) > limit;
        let mut fills = self.sprites.iter().enumerate().map(|(i, info)| fill_cost(frame, info, self.windows.get(i)));
        could && fills.try_fold(limit, u64::checked_sub).is_none()
    }
}

/// One sprite's part of a frame's fill cost.
#[inline(always)]
pub(crate) fn fill_cost(frame: &Frame, info: &SpriteInfo, window: Option<&Window>) -> u64 {
    match window {
        Some(window) => window.screen.fill_cost().into(),
        None => frame.outline(info, SCREEN).map_or(0, |outline| outline.bounds.fill_cost().into()),
    }
}

impl Draw<'_> {
    #[inline(always)]
    pub fn screen_bounds(&self) -> Bounds {
        self.window.map_or(self.outline.bounds, |window| window.screen)
    }

    #[inline(always)]
    pub fn source<'a>(&self, frame: &Frame<'a>) -> Option<Source<'a>> {
        let texture = |triangle: &Raster| triangle.texture.as_ref().map_or(SpriteInfo::SOLID, |texture| texture.sprite);
        frame.source(&match self.triangle {
            Some(triangle) => SpriteInfo::at_pixel(texture(triangle), 0, 0),
            None => *self.info,
        })
    }
}

/// Takes the sprites of a frame as it is expanded.
pub(crate) trait Sink {
    /// Forgets those so far.
    fn clear(&mut self);

    /// A triangle comes as its box, and always has a window.
    fn push(&mut self, frame: &Frame, info: SpriteInfo, window: Option<Window>, triangle: Option<Raster>);

    /// Is told of each part of a shape that is in view, and says whether to expand that.
    fn wants_rectangles(&mut self, _: &SpriteInfo, _: &Shape, _: Area) -> bool {
        true
    }
}

/// Owned [`Draws`].
#[derive(Default)]
pub(crate) struct DrawList {
    pub sprites: Vec<SpriteInfo>,
    pub windows: Vec<Window>,
    triangles: Vec<Raster>,
}

impl DrawList {
    pub fn draws(&self) -> Draws<'_> {
        Draws { sprites: &self.sprites, windows: &self.windows, triangles: &self.triangles }
    }
}

impl Sink for DrawList {
    fn clear(&mut self) {
        self.sprites.clear();
        self.windows.clear();
        self.triangles.clear();
    }

    #[inline(always)]
    fn push(&mut self, _: &Frame, mut info: SpriteInfo, window: Option<Window>, triangle: Option<Raster>) {
        if let Some(triangle) = triangle {
            info.sprite = FIRST_RASTER + self.triangles.len() as u32;
            self.triangles.push(triangle);
        }
        self.sprites.push(info);
        self.windows.extend(window);
    }
}
