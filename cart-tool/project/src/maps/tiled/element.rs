//! The elements of a Tiled file, in XML or JSON. They know their file, so that every error gives a line and a column.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use everett_cart::Color;
use roxmltree::{Document, ParsingOptions};

use super::json;
use crate::diagnostic::Locate;
use crate::input::Input;
use crate::limits::MAX_ELEMENT_DEPTH;
use crate::maps::parse_color;
use crate::sources;
use crate::{Diagnostic, Location, Position};

/// An element as the XML format has it.
#[derive(Default)]
pub struct Node<'a> {
    pub tag: &'a str,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub text: Cow<'a, str>,
    pub children: Vec<Node<'a>>,
    /// Where it starts in its file.
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: &'a Node<'a>,
    source: Source<'a>,
}

/// Parses a file and hands over its root, which must have this tag.
pub fn with_root<T>(input: &Input, path: &Path, tag: &str, read: impl FnOnce(Element) -> Result<T>) -> Result<T> {
    let text = input.read_text(path).at(path)?;
    let source = Source { path, text: &text };
    let document;
    let node =
        if matches!(sources::extension(path).as_str(), "tmj" | "tsj" | "tj") || text.trim_start().starts_with('{') {
            json::parse(source, tag)?
        } else {
            let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
            document = Document::parse_with_options(&text, options).context("it is not valid XML").at(path)?;
            from_xml(source, document.root_element(), 1)?
        };
    let root = Element { node: &node, source };
    if root.tag() != tag {
        return Err(root.error(format!("it is not a Tiled {tag}")));
    }
    read(root)
}

fn from_xml<'a>(source: Source, node: roxmltree::Node<'a, 'a>, depth: usize) -> Result<Node<'a>> {
    let offset = node.range().start;
    source.check_depth(offset, depth)?;
    let children = node.children().filter(roxmltree::Node::is_element);
    Ok(Node {
        tag: node.tag_name().name(),
        attributes: node.attributes().map(|it| (it.name().into(), it.value().into())).collect(),
        text: node.text().unwrap_or_default().into(),
        children: children.map(|child| from_xml(source, child, depth + 1)).collect::<Result<_>>()?,
        offset,
    })
}

impl Source<'_> {
    pub fn location(self, offset: usize) -> Location {
        Location { file: self.path.to_owned(), position: Some(Position::of(self.text.as_bytes(), offset)) }
    }

    pub fn check_depth(self, offset: usize, depth: usize) -> Result<(), Diagnostic> {
        if depth <= MAX_ELEMENT_DEPTH {
            return Ok(());
        }
        Err(Diagnostic::new(self.location(offset), format!("it is nested more than {MAX_ELEMENT_DEPTH} deep")))
    }
}

impl From<Element<'_>> for Location {
    fn from(element: Element) -> Self {
        element.source.location(element.node.offset)
    }
}

impl<'a> Element<'a> {
    pub fn error(self, cause: impl Display) -> anyhow::Error {
        Diagnostic::new(self, cause).into()
    }

    pub fn path(self) -> &'a Path {
        self.source.path
    }

    pub fn tag(self) -> &'a str {
        self.node.tag
    }

    pub fn text(self) -> &'a str {
        &self.node.text
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children.iter().map(move |node| Self { node, ..self })
    }

    pub fn all(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next()
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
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
