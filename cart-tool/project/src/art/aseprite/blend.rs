//! Aseprite's blend modes. The formulas are those of the W3C's "Compositing and Blending", with three more that
//! Aseprite adds. The rounding is Aseprite's, so that a sprite has the pixels that its artist saw.

use everett_cart::Color;

/// How a layer's colours combine with those under it.
#[derive(Clone, Copy)]
pub enum Mode {
    Normal,
    /// Red, green and blue each on its own, from the backdrop's and the source's, 0 to 255.
    Separable(fn(i32, i32) -> i32),
    /// All three together, 0 to 1.
    NonSeparable(fn(Rgb, Rgb) -> Rgb),
}

type Rgb = [f64; 3];

/// By their numbers in a file.
pub const MODES: [Mode; 19] = [
    Mode::Normal,
    Mode::Separable(multiply),
    Mode::Separable(screen),
    // Overlay.
    Mode::Separable(|back, source| hard_light(source, back)),
    // Darken and lighten.
    Mode::Separable(i32::min),
    Mode::Separable(i32::max),
    // Colour dodge and colour burn.
    Mode::Separable(|back, source| divide(back, 255 - source)),
    Mode::Separable(|back, source| 255 - divide(255 - back, source)),
    Mode::Separable(hard_light),
    Mode::Separable(soft_light),
    // Difference and exclusion.
    Mode::Separable(|back, source| (back - source).abs()),
    Mode::Separable(|back, source| back + source - 2 * multiply(back, source)),
    // Hue, saturation, colour and luminosity.
    Mode::NonSeparable(|back, source| with_luminosity(with_saturation(source, back), back)),
    Mode::NonSeparable(|back, source| with_luminosity(with_saturation(back, source), back)),
    Mode::NonSeparable(|back, source| with_luminosity(source, back)),
    Mode::NonSeparable(with_luminosity),
    // Addition and subtraction.
    Mode::Separable(|back, source| (back + source).min(255)),
    Mode::Separable(|back, source| (back - source).max(0)),
    Mode::Separable(divide),
];

impl Mode {
    /// `source`, at an opacity, over `back`.
    pub fn blend(self, back: Color, source: Color, opacity: u8) -> Color {
        let plain = over(back, source, opacity);
        let [red, green, blue] = match self {
            Self::Normal => return plain,
            _ if back[3] == 0 => return plain,
            Self::Separable(mix) => [0, 1, 2].map(|channel| mix(back[channel].into(), source[channel].into()) as u8),
            Self::NonSeparable(mix) => {
                let rgb = |[red, green, blue, _]: Color| [red, green, blue].map(|level| f64::from(level) / 255.0);
                mix(rgb(back), rgb(source)).map(|level| (level * 255.0) as u8)
            }
        };
        // The mode counts only as far as there is a backdrop to mix with.
        let mixed = over(back, [red, green, blue, source[3]], opacity);
        interpolate(interpolate(plain, mixed, back[3]), mixed, scale(back[3], scale(source[3], opacity)))
    }
}

/// The product of two opacities.
pub fn scale(one: u8, other: u8) -> u8 {
    multiply(one.into(), other.into()) as u8
}

fn over(back: Color, source: Color, opacity: u8) -> Color {
    let [under, alpha] = [back[3], scale(source[3], opacity)].map(i32::from);
    let total = under + alpha - multiply(under, alpha);
    let level = |channel: usize| {
        let [from, to] = [back[channel], source[channel]].map(i32::from);
        (if under == 0 { to } else { from + (to - from) * alpha / total }) as u8
    };
    [level(0), level(1), level(2), total as u8]
}

fn interpolate(from: Color, to: Color, amount: u8) -> Color {
    let level = |from: u8, to: u8| i32::from(from) + multiply(i32::from(to) - i32::from(from), amount.into());
    std::array::from_fn(|channel| level(from[channel], to[channel]) as u8)
}

/// `one * other / 255`, rounded.
fn multiply(one: i32, other: i32) -> i32 {
    let product = one * other + 128;
    (product + (product >> 8)) >> 8
}

fn divide(back: i32, source: i32) -> i32 {
    match back {
        0 => 0,
        _ if back >= source => 255,
        _ => (back * 255 + source / 2) / source,
    }
}

fn screen(back: i32, source: i32) -> i32 {
    back + source - multiply(back, source)
}

fn hard_light(back: i32, source: i32) -> i32 {
    if source < 128 { multiply(back, 2 * source) } else { screen(back, 2 * source - 255) }
}

fn soft_light(back: i32, source: i32) -> i32 {
    let [back, source] = [back, source].map(|level| f64::from(level) / 255.0);
    let level = if source <= 0.5 {
        back - (1.0 - 2.0 * source) * back * (1.0 - back)
    } else {
        let lightest = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
        back + (2.0 * source - 1.0) * (lightest - back)
    };
    (level * 255.0 + 0.5) as i32
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn with_luminosity(color: Rgb, model: Rgb) -> Rgb {
    let mut color = color.map(|level| level + (luminosity(model) - luminosity(color)));
    let (grey, (low, high)) = (luminosity(color), extremes(color));
    if low < 0.0 {
        color = color.map(|level| grey + (level - grey) * grey / (grey - low));
    }
    if high > 1.0 {
        color = color.map(|level| grey + (level - grey) * (1.0 - grey) / (high - grey));
    }
    color
}

fn with_saturation(color: Rgb, model: Rgb) -> Rgb {
    let ((low, high), (model_low, model_high)) = (extremes(color), extremes(model));
    color.map(|level| if high > low { (level - low) * (model_high - model_low) / (high - low) } else { 0.0 })
}
