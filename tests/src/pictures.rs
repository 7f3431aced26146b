//! The pictures that front ends are held to.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use everett_cart::Cart;
use everett_console::{Console, Input};
use everett_video::{Frame, HEIGHT, Picture, SoftwareRenderer, WIDTH};

/// A frame as the software renderer draws it.
pub fn render(frame: &Frame) -> Picture {
    let mut picture = Picture::new();
    SoftwareRenderer::new().render(frame, &mut picture);
    picture
}

/// What a console with no front end shows after one tick for each input.
pub fn headless(cart: &Cart, inputs: impl IntoIterator<Item = Input>) -> Picture {
    let mut console = Console::new(cart).unwrap();
    for input in inputs {
        console.tick(input);
    }
    render(&console.frame())
}

/// [`headless`], with nothing pressed.
pub fn headless_idle(cart: &Cart, ticks: usize) -> Picture {
    headless(cart, vec![Input::default(); ticks])
}

/// A screenshot, unless it is missing or not yet whole.
pub fn read_png(path: &Path) -> Option<Picture> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().ok()?;
    let mut rgb = vec![0; reader.output_buffer_size()?];
    let info = reader.next_frame(&mut rgb).ok()?;
    assert_eq!((info.width as usize, info.height as usize, info.color_type), (WIDTH, HEIGHT, png::ColorType::Rgb));
    let pixels = rgb.as_chunks().0;
    Some(Picture::from_fn(|x, y| {
        let [red, green, blue] = pixels[y * WIDTH + x];
        u32::from_be_bytes([0, red, green, blue])
    }))
}

/// Fails unless every pixel is equal, and then leaves both pictures in a folder.
#[track_caller]
pub fn assert_same(actual: &Picture, expected: &Picture) {
    if actual == expected {
        return;
    }
    let folder = tempfile::Builder::new().prefix("everett-pictures-").tempdir().unwrap().keep();
    for (name, picture) in [("actual.png", actual), ("expected.png", expected)] {
        let mut encoder = png::Encoder::new(File::create(folder.join(name)).unwrap(), WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&picture.to_rgb()).unwrap();
    }
    let count = actual.xrgb().iter().zip(expected.xrgb()).filter(|(actual, expected)| actual != expected).count();
    panic!("{count} pixels differ: both pictures are in {}", folder.display());
}
