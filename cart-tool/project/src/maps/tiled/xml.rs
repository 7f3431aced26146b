//! XML elements that know their file, so that every error gives a line and a column.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use everett_cart::Color;
use roxmltree::{Document, Node, ParsingOptions};

use crate::diagnostic::Locate;
use crate::input::Input;
use crate::limits::MAX_ELEMENT_DEPTH;
use crate::maps::parse_color;
use crate::sources;
use crate::{Diagnostic, Location, Position};

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    pub path: &'a Path,
}

/// Parses a file and hands over its root, which must have this tag.
pub fn with_root<T>(input: &Input, path: &Path, tag: &str, read: impl FnOnce(Element) -> Result<T>) -> Result<T> {
    let text = input.read_text(path).at(path)?;
    if text.trim_start().starts_with('{') {
        return Err(Diagnostic::new(path, "it is JSON: save it from Tiled in the XML format").into());
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options).context("it is not valid XML").at(path)?;
    let root = Element { node: document.root_element(), path };
    if root.tag() != tag {
        return Err(root.error(format!("it is not a Tiled {tag}")));
    }
    if let Some(node) = document.descendants().find(|node| node.ancestors().nth(MAX_ELEMENT_DEPTH + 1).is_some()) {
        return Err(Element { node, path }.error(format!("it is nested more than {MAX_ELEMENT_DEPTH} deep")));
    }
    read(root)
}

impl From<Element<'_>> for Location {
    fn from(Element { node, path }: Element) -> Self {
        let place = node.document().text_pos_at(node.range().start);
        Self { file: path.to_owned(), position: Some(Position { line: place.row, column: place.col }) }
    }
}

impl<'a> Element<'a> {
    pub fn error(self, cause: impl Display) -> anyhow::Error {
        Diagnostic::new(self, cause).into()
    }

    pub fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn all(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next()
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
    }

    pub fn name(self) -> String {
        sources::to_nfc(self.attribute("name").unwrap_or_default())
    }

    /// Tiled has called it both.
    pub fn class(self) -> Option<String> {
        self.attribute("class").or(self.attribute("type")).map(sources::to_nfc)
    }

    pub fn parsed<T>(self, name: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>> {
        let parse = |text: &str| parse(text.trim()).ok_or_else(|| self.error(format!("{name} cannot be {text:?}")));
        self.attribute(name).map(parse).transpose()
    }

    pub fn optional<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        self.parsed(name, |text| text.parse().ok())
    }

    pub fn required<T: FromStr>(self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| self.error(format!("<{}> has no {name}", self.tag())))
    }

    pub fn number(self, name: &str, default: f64) -> Result<f64> {
        Ok(self.parsed(name, parse_number)?.unwrap_or(default))
    }

    pub fn flag(self, name: &str, default: bool) -> Result<bool> {
        Ok(self.optional::<u8>(name)?.map_or(default, |flag| flag != 0))
    }

    pub fn color(self, name: &str) -> Result<Option<Color>> {
        self.parsed(name, parse_color)
    }
}

pub fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
