//! The files of a game's folder, which makers download from anywhere.

use everett_project::{Cache, Memory, Variant};

/// The contents tell a recording's kind, and a song's, whatever its extension.
const PATHS: [&str; 10] = [
    "art/a.png",
    "art/a.gif",
    "art/a.ase",
    "maps/a.tmx",
    "maps/a.tmj",
    "maps/a.ldtk",
    "sound/a.wav",
    "sound/a.mod",
    "fonts/a.ttf",
    "fonts/a.bdf",
];

/// A picture for maps to name: 2x2, with one opaque pixel.
const TILES: &[u8] = b"GIF89a\x02\0\x02\0\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

/// The first byte chooses the kind of file, and the rest is the file. A cart that is built must read back equal.
pub fn asset(input: &[u8]) {
    let Some((&kind, file)) = input.split_first() else { return };
    let mut files = Memory::default();
    files.insert("game/cart.toml", "title = 'Fuzz'");
    files.insert("game/main.lua", "");
    files.insert("game/maps/t.gif", TILES);
    files.insert(format!("game/{}", PATHS[usize::from(kind) % PATHS.len()]), file);
    if let Ok(cart) = everett_project::build(&files, "game".as_ref(), Variant::default(), &Cache::default()).result
        && let Ok(bytes) = cart.to_bytes()
    {
        assert!(everett_cart::Cart::from_bytes(&bytes) == Ok(cart));
    }
}
