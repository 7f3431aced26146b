//! Puts a page together.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use html_escape::encode_text;

const TEMPLATE: &str = include_str!("../page/index.html");
const STYLE: &str = include_str!("../page/style.css");
/// They share one scope, so they need no bundler.
const SCRIPTS: &[&str] = &[
    include_str!("../page/common.js"),
    include_str!("../page/address.js"),
    include_str!("../page/controls.js"),
    include_str!("../page/display.js"),
    include_str!("../page/gamepads.js"),
    include_str!("../page/keyboard.js"),
    include_str!("../page/layout.js"),
    include_str!("../page/legend.js"),
    include_str!("../page/mapping.js"),
    include_str!("../page/speed.js"),
    include_str!("../page/prompt.js"),
    include_str!("../page/storage.js"),
    include_str!("../page/share.js"),
    include_str!("../page/speaker.js"),
    include_str!("../page/waiting.js"),
    include_str!("../page/player.js"),
    include_str!("../page/main.js"),
];

/// Of text, for each step of the bar that shows the page loading.
const PART_BYTES: usize = 64 << 10;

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
        let (wasm, cart) = (pack(self.module.wasm)?, pack(self.cart)?);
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
                "style" => write!(out, "<style>\n{}</style>", compact(STYLE)),
                "scripts" => {
                    let scripts = compact(&[self.module.bindings, &SCRIPTS.concat()].concat());
                    write!(out, "<script>\n\"use strict\";\n{scripts}</script>")
                }
                "parts" => write!(out, "{}", wasm.chunks(PART_BYTES).chain(cart.chunks(PART_BYTES)).count()),
                "wasm" => write_parts(&wasm, out),
                "cart" => write_parts(&cart, out),
                _ => unreachable!("the template has no blank called {blank}"),
            }?;
            rest = after;
        }
        out.write_all(rest.as_bytes())
    }
}

/// Drops indentation and the lines that are comments. No string in the scripts runs over several lines.
fn compact(code: &str) -> String {
    let mut is_in_comment = false;
    let is_code = |line: &&str| {
        let is_comment =
            is_in_comment || line.starts_with("/*") && line.find("*/").is_none_or(|at| at + 2 == line.len());
        is_in_comment = is_comment && !line.ends_with("*/");
        !is_comment && !line.is_empty() && !line.starts_with("//")
    };
    code.lines().map(str::trim).filter(is_code).flat_map(|line| [line, "\n"]).collect()
}

/// Gzip in base 85, which makes a page 6% smaller than base 64 would. It is Ascii85 with other digits: those from `(` on,
/// less the `<` that could end a script. `fromBase85` in main.js reads it.
fn pack(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(bytes)?;
    let digits = |group: &[u8]| {
        let word = u32::from_be_bytes(std::array::from_fn(|index| group.get(index).copied().unwrap_or(0)));
        let codes = [4, 3, 2, 1, 0].map(|place| b'(' + (word / 85_u32.pow(place) % 85) as u8);
        codes.map(|code| code + u8::from(code >= b'<')).into_iter().take(group.len() + 1)
    };
    Ok(gzip.finish()?.chunks(4).flat_map(digits).collect())
}

fn write_parts(packed: &[u8], out: &mut impl Write) -> io::Result<()> {
    let mut parts = packed.chunks(PART_BYTES).flat_map(|part| [b"<script type=text/plain>", part, b"</script><i></i>"]);
    parts.try_for_each(|bytes| out.write_all(bytes))
}
