//! Puts a page together.

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::GzEncoder;
use html_escape::encode_text;

const TEMPLATE: &str = include_str!("../page/index.html");
const STYLE: &str = include_str!("../page/style.css");
/// They share one scope, so they need no bundler.
const SCRIPTS: [&str; 12] = [
    include_str!("../page/common.js"),
    include_str!("../page/address.js"),
    include_str!("../page/controls.js"),
    include_str!("../page/display.js"),
    include_str!("../page/gamepads.js"),
    include_str!("../page/keyboard.js"),
    include_str!("../page/legend.js"),
    include_str!("../page/prompt.js"),
    include_str!("../page/storage.js"),
    include_str!("../page/speaker.js"),
    include_str!("../page/player.js"),
    include_str!("../page/main.js"),
];

/// This crate, built for WebAssembly.
#[derive(Clone, Copy)]
pub struct Module {
    /// The module itself.
    pub wasm: &'static [u8],
    /// The script that wasm-bindgen wrote for it.
    pub bindings: &'static str,
    /// The licences of all that is in it, as plain text.
    pub licences: &'static str,
}

/// One HTML file that plays a cart.
pub struct Page<'a> {
    /// The console.
    pub module: Module,
    /// Any text.
    pub title: &'a str,
    /// A `.cart` file.
    pub cart: &'a [u8],
    /// Hex digits. Pages with the same share a save.
    pub save_key: &'a str,
    /// The keys that the game's save may still be under.
    pub former_keys: &'a [String],
}

impl Page<'_> {
    /// Writes the HTML. The same page gives the same bytes.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        // One pass, so that nothing which is filled in is taken for a blank.
        let mut rest = TEMPLATE;
        while let Some((before, after)) = rest.split_once("{{") {
            let (blank, after) = after.split_once("}}").expect("every blank is closed");
            out.write_all(before.as_bytes())?;
            match blank {
                "title" => write!(out, "{}", encode_text(self.title)),
                "licences" => write!(out, "{}", encode_text(self.module.licences)),
                "save-key" => write!(out, "{}", self.save_key),
                "former-keys" => write!(out, "{}", self.former_keys.join(" ")),
                "style" => write!(out, "<style>\n{STYLE}</style>"),
                "scripts" => {
                    write!(out, "<script>\n\"use strict\";\n{}{}</script>", self.module.bindings, SCRIPTS.concat())
                }
                "wasm" => pack(self.module.wasm, out),
                "cart" => pack(self.cart, out),
                _ => unreachable!("the template has no blank called {blank}"),
            }?;
            rest = after;
        }
        out.write_all(rest.as_bytes())
    }
}

fn pack(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    let mut gzip = GzEncoder::new(EncoderWriter::new(out, &BASE64_STANDARD), Compression::best());
    gzip.write_all(bytes)?;
    gzip.finish()?.finish().map(drop)
}
