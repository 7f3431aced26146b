//! Finds the characters that a game may draw.

use std::collections::BTreeSet;

use everett_cart::Cart;
use everett_cart::map::{Content, Properties, Shape, Value};
use everett_lua::compile::{Word, strip_preamble, words};
use everett_video::font::is_invisible;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::sources::extension;

/// As the console reads it.
pub fn of_text(text: &str) -> Vec<char> {
    text.nfc()
        .filter(|&character| !character.is_control() && !is_invisible(character) && character != '\u{FEFF}')
        .collect()
}

/// Whether a font that lacks a character would show that it does.
pub fn needs_glyph(character: char) -> bool {
    !character.is_whitespace() && !is_combining_mark(character)
}

/// Those past ASCII in its title, in the strings of its code, in its data files and in its maps.
pub fn used_by(cart: &Cart) -> BTreeSet<char> {
    let mut used = Used::default();
    used.text(&cart.metadata.title);
    for word in cart.sources.values().flat_map(|source| words(strip_preamble(source))) {
        if let Word::String(string) = word {
            used.bytes(&string);
        }
    }
    for (path, file) in &cart.data {
        used.bytes(&file.0);
        // Many programs write JSON in ASCII, with escapes for all else.
        if extension(path.as_ref()) == "json" {
            let json = str::from_utf8(&file.0).unwrap_or_default().trim_start_matches('\u{FEFF}');
            used.text(&serde_json::from_str(json).unwrap_or(serde_json::Value::Null).to_string());
        }
    }
    cart.tiles.iter().for_each(|tile| used.properties(&tile.properties));
    cart.tilesets.iter().for_each(|tileset| used.properties(&tileset.properties));
    for (name, map) in &cart.maps {
        used.text(name);
        used.properties(&map.properties);
        for layer in &map.layers {
            used.text(&layer.name);
            used.properties(&layer.properties);
            let Content::Objects(objects) = &layer.content else { continue };
            for object in objects {
                used.text(&object.name);
                used.text(&object.class);
                used.properties(&object.properties);
                if let Shape::Text(text) = &object.shape {
                    used.text(text);
                }
            }
        }
    }
    used.0
}

#[derive(Default)]
struct Used(BTreeSet<char>);

impl Used {
    fn text(&mut self, text: &str) {
        if !text.is_ascii() {
            self.0.extend(of_text(text).into_iter().filter(|character| !character.is_ascii()));
        }
    }

    /// What is not UTF-8 is not text.
    fn bytes(&mut self, bytes: &[u8]) {
        self.text(str::from_utf8(bytes).unwrap_or_default());
    }

    fn properties(&mut self, properties: &Properties) {
        for (name, value) in properties {
            self.text(name);
            self.value(value);
        }
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Text(text) => self.text(text),
            Value::List(items) => items.iter().for_each(|item| self.value(item)),
            Value::Table(members) => self.properties(members),
            _ => {}
        }
    }
}
