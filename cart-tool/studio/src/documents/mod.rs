//! What the editors edit, with no widget in sight.
//!
//! A document is a value that is cheap to clone, so undo keeps whole versions and needs no inverse operations.

pub mod grid;
pub mod lua;
pub mod manifest;
pub mod map;
pub mod picture;
pub mod sheet;
pub mod text;
pub mod tileset;
pub mod tune;
pub mod xml;

use std::sync::Arc;

use self::picture::Picture;
use self::text::Text;
use self::xml::Xml;
use crate::paths;

const TEXT_KINDS: [&str; 11] = ["lua", "toml", "mml", "txt", "md", "json", "csv", "hex", "gpl", "input", "levels"];

/// A file, as an editor understands it.
#[derive(Clone, Debug)]
pub enum Document {
    /// Code, settings or a tune.
    Text(Text),
    /// Art.
    Picture(Picture),
    /// A Tiled map or tileset.
    Xml(Xml),
    /// A file that no editor reads, with the reason if one tried.
    Other(Arc<[u8]>, Option<String>),
}

impl Document {
    /// Reads a file as its extension suggests.
    pub fn read(path: &str, bytes: &Arc<[u8]>) -> Self {
        let document = match paths::extension(path).as_str() {
            kind if TEXT_KINDS.contains(&kind) => Text::read(bytes).map(Self::Text),
            "png" | "gif" | "ase" | "aseprite" => Picture::read(path, bytes).map(Self::Picture),
            "tmx" | "tsx" | "tx" => Xml::read(bytes).map(Self::Xml),
            _ => return Self::Other(bytes.clone(), None),
        };
        document.unwrap_or_else(|error| Self::Other(bytes.clone(), Some(format!("{error:#}"))))
    }

    /// The file's bytes.
    pub fn write(&self) -> Vec<u8> {
        match self {
            Self::Text(text) => text.write(),
            Self::Picture(picture) => picture.write(),
            Self::Xml(xml) => xml.write(),
            Self::Other(bytes, _) => bytes.to_vec(),
        }
    }
}

impl From<Text> for Document {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<Picture> for Document {
    fn from(picture: Picture) -> Self {
        Self::Picture(picture)
    }
}

impl From<Xml> for Document {
    fn from(xml: Xml) -> Self {
        Self::Xml(xml)
    }
}
