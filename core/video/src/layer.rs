//! A layer's settings: where its plane of pixels lies on the screen.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use crate::placement::direction;
use crate::sprite_info::{FAR, angle_steps, nearest_pixel};
use crate::view::View;
use crate::{HEIGHT, LAYERS, WIDTH};

/// The least that a layer is scaled by.
pub const MIN_LAYER_SCALE: f64 = 1.0 / 16.0;
/// The most that a layer is scaled by.
pub const MAX_LAYER_SCALE: f64 = 32.0;
/// How many of its own pixels a floor or ceiling reaches from the eye. Rows that end further off are left empty.
pub const MAX_VIEW_DISTANCE: f64 = 4096.0;

/// The middle of the screen, about which layers scale and turn.
pub(crate) const CENTRE: DVec2 = DVec2::new(WIDTH as f64 / 2.0, HEIGHT as f64 / 2.0);

/// One layer's settings: plain data, of which every bit pattern has a meaning. Start from [`Layer::PLAIN`].
///
/// A layer is an endless plane of pixels. Its records land on the plane by the ordinary rules, and each pixel of the
/// screen shows one pixel of the plane. So tiles that abut on the plane abut on the screen, however it is seen.
///
/// ```
/// use everett_video::{Layer, PLAIN_LAYERS};
///
/// let mut layers = PLAIN_LAYERS;
/// // The eye is over (500, 300) and looks to the plane's right.
/// layers[0] = Layer::PLAIN
///     .with_scroll(500.0 - 224.0, 300.0 - 126.0)
///     .with_angle(-std::f64::consts::FRAC_PI_2)
///     .with_wrap(1024, 1024)
///     .with_perspective(80.0, 1.5, 32.0);
/// let ahead = layers[0].project(600.0, 300.0).unwrap();
/// assert!(ahead.x == 224.0 && ahead.y > 80.0);
/// ```
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Layer {
    scroll: [f64; 2],
    scale: [f32; 2],
    pub(crate) wrap: [u32; 2],
    /// Left, top, right and bottom.
    pub(crate) clip: [i16; 4],
    horizon: f32,
    /// Positive over a floor, negative under a ceiling, and 0 on a flat layer.
    eye_height: f32,
    /// These two are in 65,536ths of a turn.
    angle: u32,
    field_of_view: u32,
}

/// Eight layers that leave every record where it is.
pub const PLAIN_LAYERS: [Layer; LAYERS] = [Layer::PLAIN; LAYERS];

/// A rectangle of a layer's own pixels. `right` and `bottom` are outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the sides need no more words")]
pub struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

/// Where a point of a layer is on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// The column, which may be off the screen.
    pub x: f64,
    /// The row, likewise.
    pub y: f64,
    /// The screen's pixels across one of the layer's there: the scale for a sprite that stands on a floor.
    pub scale: f64,
}

impl Layer {
    /// The layer whose pixels are the screen's.
    pub const PLAIN: Self = Self {
        scroll: [0.0; 2],
        scale: [1.0; 2],
        wrap: [0; 2],
        clip: [0, 0, WIDTH as i16, HEIGHT as i16],
        horizon: 0.0,
        eye_height: 0.0,
        angle: 0,
        field_of_view: 0,
    };

    /// With the plane's point `x + 224`, `y + 126` in the middle of the screen; so at scale 1, `x`, `y` is at the top
    /// left. A flat layer moves by whole pixels of the screen. Scroll stops at 2^30, and NaN counts as 0.
    #[must_use]
    pub fn with_scroll(self, x: f64, y: f64) -> Self {
        Self { scroll: [x, y].map(zero_if_nan), ..self }
    }

    /// Scaled along its own axes about the middle of the screen. The size is kept from [`MIN_LAYER_SCALE`] to
    /// [`MAX_LAYER_SCALE`], a negative scale flips, and 0 or NaN hides the layer.
    #[must_use]
    pub fn with_scale(self, x: f64, y: f64) -> Self {
        Self { scale: [x, y].map(|scale| zero_if_nan(scale) as f32), ..self }
    }

    /// Turned clockwise about the middle of the screen, or about the eye.
    #[must_use]
    pub fn with_angle(self, radians: f64) -> Self {
        Self { angle: angle_steps(radians).into(), ..self }
    }

    /// Repeating every `width` and `height` pixels; 0 does not repeat. What hangs over one edge shows at the other, and
    /// of a record longer than that, only the first `width` or `height` pixels are drawn.
    #[must_use]
    pub fn with_wrap(self, width: u32, height: u32) -> Self {
        Self { wrap: [width, height], ..self }
    }

    /// Shown only within a rectangle of the screen, which is rounded as [`rect`](crate::SpriteInfo::rect) is.
    #[must_use]
    pub fn with_clip(self, x: f64, y: f64, width: f64, height: f64) -> Self {
        let ends = |start: f64, size: f64, screen: usize| {
            let start = (start + 0.5).floor();
            [start, start + (size + 0.5).floor()].map(|end| nearest_pixel(end).clamp(0, screen as i32) as i16)
        };
        let ([left, right], [top, bottom]) = (ends(x, width, WIDTH), ends(y, height, HEIGHT));
        Self { clip: [left, top, right, bottom], ..self }
    }

    /// Seen in perspective ("mode 7") from `eye_height` pixels over the point that would be in the middle of the
    /// screen, looking towards what would be its top. A positive height makes a floor below the screen row `horizon`, a
    /// negative one a ceiling above it, and 0 or NaN a flat layer again. `field_of_view` is the angle across the
    /// screen, in radians, kept from 1 to 179 degrees.
    #[must_use]
    pub fn with_perspective(self, horizon: f64, field_of_view: f64, eye_height: f64) -> Self {
        let [horizon, eye_height] = [horizon, eye_height].map(|value| zero_if_nan(value) as f32);
        let field_of_view = (field_of_view * (65536.0 / TAU) + 0.5) as u32;
        if eye_height == 0.0 {
            return Self { horizon: 0.0, eye_height: 0.0, field_of_view: 0, ..self };
        }
        Self { horizon, eye_height, field_of_view, ..self }
    }

    /// A rectangle of the plane that holds all that the screen shows of it, or `None` if it shows nothing. On a layer
    /// that wraps, things a whole number of repeats away from it show too, which [`Self::visible_parts`] allows for.
    pub fn visible(&self) -> Option<Area> {
        Some(View::new(self)?.area())
    }

    /// The parts of `area`, such as a map, that can be seen: at most one on a layer that does not wrap, and four on one
    /// that does. They do not overlap, but one tile may touch two of them, and should still be drawn once.
    pub fn visible_parts(&self, area: Area) -> impl Iterator<Item = Area> + use<> {
        View::new(self).into_iter().flat_map(move |view| view.visible_parts(area))
    }

    /// Where a point of the plane is on the screen, ignoring wrap and clip. `None` behind the eye or on a hidden layer.
    pub fn project(&self, x: f64, y: f64) -> Option<Projection> {
        let camera = self.camera()?;
        let flat = camera.turn.rotate((DVec2::new(x, y) - camera.pivot) * camera.scale);
        let Some(eye) = camera.eye else {
            return Some(Projection { x: CENTRE.x + flat.x, y: CENTRE.y + flat.y, scale: camera.scale.x.abs() });
        };
        let shrink = eye.focal_length / -flat.y;
        let (x, y) = (CENTRE.x + flat.x * shrink, eye.horizon + eye.height * shrink);
        (flat.y < 0.0).then_some(Projection { x, y, scale: camera.scale.x.abs() * shrink })
    }

    /// The point of the plane that a point of the screen shows, ignoring wrap and clip. `None` beyond the horizon or on
    /// a hidden layer.
    pub fn unproject(&self, x: f64, y: f64) -> Option<[f64; 2]> {
        let camera = self.camera()?;
        let flat = match camera.eye {
            Some(eye) => {
                let spread =
                    Some(eye.height / (y - eye.horizon)).filter(|spread| *spread > 0.0 && spread.is_finite())?;
                DVec2::new(x - CENTRE.x, -eye.focal_length) * spread
            }
            None => DVec2::new(x, y) - CENTRE,
        };
        Some((camera.pivot + camera.to_plane(flat)).to_array())
    }

    /// What [`Self::with_scroll`] set, within its limits.
    pub fn scroll(&self) -> [f64; 2] {
        self.scroll.map(|side| zero_if_nan(side).clamp(-FAR, FAR))
    }

    /// What [`Self::with_wrap`] set.
    pub fn wrap(&self) -> [u32; 2] {
        self.wrap
    }

    /// Whether it is plain but for its scroll, so that no record covers more of the screen than its own size.
    pub fn only_scrolls(&self) -> bool {
        self.with_scroll(0.0, 0.0) == Self::PLAIN
    }

    /// The settings within their limits, unless they hide the layer.
    pub(crate) fn camera(&self) -> Option<Camera> {
        let limited = |scale: f32| {
            let size = f64::from(scale.abs());
            (size > 0.0).then(|| size.clamp(MIN_LAYER_SCALE, MAX_LAYER_SCALE).copysign(scale.into()))
        };
        let scale = DVec2::new(limited(self.scale[0])?, limited(self.scale[1])?);
        let finite = |value: f64| zero_if_nan(value).clamp(-FAR, FAR);
        let scroll = DVec2::from(self.scroll.map(finite));
        let eye = (self.eye_height.abs() > 0.0).then(|| {
            const DEGREE: u32 = 65536 / 360;
            let half = direction((self.field_of_view.clamp(DEGREE, 32768 - DEGREE) / 2) as u16);
            let (horizon, height) = (finite(self.horizon.into()), finite(self.eye_height.into()));
            Eye { horizon, height, focal_length: CENTRE.x * half.x / half.y }
        });
        // Moving by whole pixels of the screen keeps texels from changing width as the layer scrolls.
        let scroll = if eye.is_some() { scroll } else { (scroll * scale.abs() + 0.5).floor() / scale.abs() };
        Some(Camera { pivot: scroll + CENTRE, scale, turn: direction(self.angle as u16), eye })
    }
}

impl Default for Layer {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// Platforms disagree on a NaN's bits, and layers are part of a save state.
fn zero_if_nan(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value }
}

/// How a layer is seen. Every number is finite.
#[derive(Clone, Copy)]
pub(crate) struct Camera {
    /// The point of the plane in the middle of the screen, or under the eye.
    pub pivot: DVec2,
    pub scale: DVec2,
    /// The angle's cosine and sine.
    pub turn: DVec2,
    pub eye: Option<Eye>,
}

#[derive(Clone, Copy)]
pub(crate) struct Eye {
    pub horizon: f64,
    pub height: f64,
    pub focal_length: f64,
}

impl Camera {
    /// A step on the flat screen as a step on the plane.
    pub fn to_plane(self, step: DVec2) -> DVec2 {
        DVec2::new(self.turn.x, -self.turn.y).rotate(step) / self.scale
    }
}
