//! A cart as a PNG: a picture of a cartridge, which also carries the `.cart` file.

mod cartridge;
mod title;

use std::io;
use std::path::Path;

use anyhow::Result;
use everett_cart::Cart;
use everett_cart::picture::{CHUNK_BYTES, CHUNK_TYPE};
use everett_console::FRAME_RATE;
use everett_project::Disk;
use everett_session::{Playback, Replay};
use everett_video::Picture;
use png::chunk::ChunkType;

use crate::renderer::Renderer;
use crate::{project, report};

/// Long enough for a title screen to have faded in, and too soon for its demo.
const SCREENSHOT_FRAMES: u64 = 2 * FRAME_RATE;

/// The picture of a cartridge with a title and `art` on its label, and the `.cart` file inside.
pub fn png(title: &str, art: &Picture, cart_file: &[u8]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, cartridge::WIDTH as u32, cartridge::HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(cartridge::draw(title, art).as_flattened())?;
    // After the pixels, so that a browser can show them before a large cart has arrived.
    for part in cart_file.chunks(CHUNK_BYTES) {
        writer.write_chunk(ChunkType(CHUNK_TYPE), part)?;
    }
    writer.finish()?;
    Ok(file)
}

/// A source folder's `label.png`, or else a [`screenshot`].
pub fn art(game: &Path, cart: &Cart) -> Result<Picture> {
    let own = if game.is_dir() { project::reported(everett_project::label(&Disk, game))? } else { None };
    let explain = |_: &_| report::note("the game failed while it played for its label's screenshot");
    own.map_or_else(|| screenshot(cart).inspect_err(explain), Ok)
}

/// What a game shows soon after power-on with no save and no input, or as it ends if that is sooner.
pub fn screenshot(cart: &Cart) -> Result<Picture> {
    let mut playback = Playback::muted(cart, Replay::default())?;
    while playback.console.frame_count() < SCREENSHOT_FRAMES && !playback.is_over() {
        playback.play_frame(&mut io::sink())?;
    }
    Ok(Renderer::software().render(&playback.console.cart_frame()).clone())
}
