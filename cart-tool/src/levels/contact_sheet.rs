//! A picture of many levels, each at half size above its code.

use std::array;

use anyhow::{Context, Result};
use everett_cart::Cart;
use everett_console::Input;
use everett_levels::{Code, Progress, Series};
use everett_video::{HEIGHT, Picture, WIDTH, font};

use super::on_all_cores;
use crate::renderer::{Renderer, picture_of};

/// The levels on one sheet.
pub const MAX_SHEET_LEVELS: usize = 1024;

const GAP: usize = 4;
const THUMBNAIL_WIDTH: usize = WIDTH / 2;
const THUMBNAIL_HEIGHT: usize = HEIGHT / 2;
const LABEL_LETTERS: usize = THUMBNAIL_WIDTH / font::ADVANCE as usize;
const CARD_WIDTH: usize = THUMBNAIL_WIDTH + 2 * GAP;
const CARD_HEIGHT: usize = THUMBNAIL_HEIGHT + font::LINE_HEIGHT as usize + 3 * GAP;
const PAPER: u32 = 0x20_2028;
const INK: u32 = 0xF0_F0F0;

type Rgb = [u8; 3];

/// A PNG of each level as it looks in its frame `frame` with no buttons held, or in its last if it ends sooner.
pub fn png(cart: &Cart, codes: &[Code], columns: usize, frame: u64) -> Result<Vec<u8>> {
    let cards = on_all_cores(cart, "drawing", codes, |series, code| {
        card(series, code, frame).with_context(|| code.to_string())
    })?;
    let (width, height) = (columns * CARD_WIDTH, cards.len().div_ceil(columns) * CARD_HEIGHT);
    let mut pixels = vec![channels(PAPER); width * height];
    for (place, card) in cards.iter().enumerate() {
        let (left, top) = (place % columns * CARD_WIDTH, place / columns * CARD_HEIGHT);
        for (y, row) in (top..).zip(card.chunks(CARD_WIDTH)) {
            pixels[y * width + left..][..CARD_WIDTH].copy_from_slice(row);
        }
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(file)
}

fn card(series: &mut Series, code: &Code, frame: u64) -> Result<Vec<Rgb>> {
    let mut renderer = Renderer::software();
    let mut play = series.start(code, None);
    for _ in 0..=frame {
        if play.step(Input::default())? != Progress::Playing {
            break;
        }
    }
    let level = renderer.render(&play.frame()).clone();
    let label = label(code);
    let pixel = |x: usize, y: usize| match (x.checked_sub(GAP), y.checked_sub(GAP)) {
        (Some(x @ ..THUMBNAIL_WIDTH), Some(y @ ..THUMBNAIL_HEIGHT)) => halved(&level, x, y),
        _ => channels(label.pixel(x, y)),
    };
    Ok((0..CARD_WIDTH * CARD_HEIGHT).map(|place| pixel(place % CARD_WIDTH, place / CARD_WIDTH)).collect())
}

/// A screen whose top left is a card with no thumbnail.
fn label(code: &Code) -> Picture {
    let mut text = code.to_string();
    if text.len() > LABEL_LETTERS {
        text.replace_range(LABEL_LETTERS - "...".len().., "...");
    }
    let sprites: Vec<_> = font::text(text.as_bytes(), GAP as f64, (THUMBNAIL_HEIGHT + 2 * GAP) as f64, INK).collect();
    picture_of(&sprites, PAPER)
}

/// The mean of four pixels, so that thin lines do not vanish.
fn halved(picture: &Picture, x: usize, y: usize) -> Rgb {
    let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| channels(picture.pixel(2 * x + dx, 2 * y + dy)));
    array::from_fn(|channel| (four.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() / 4) as u8)
}

fn channels(color: u32) -> Rgb {
    let [_, rgb @ ..] = color.to_be_bytes();
    rgb
}
