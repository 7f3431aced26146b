//! Turns Tiled's JSON into the elements that its XML would have, so that one reader serves both.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Node, Source};
use crate::Diagnostic;
use crate::diagnostic::Locate;

/// A value is kept as its text, which tells where it is, and which spares parsing a layer's cells twice.
type Json<'a> = &'a RawValue;
type Members<'a> = BTreeMap<String, Json<'a>>;

/// `tag` is what the file should be. Its `type` may say otherwise.
pub fn parse<'a>(source: Source<'a>, tag: &'a str) -> Result<Node<'a>> {
    let root = serde_json::from_str(source.text).context("it is not valid JSON").at(source.path)?;
    Converter { source, depth: 0 }.element(tag, root)
}

#[derive(Clone, Copy)]
struct Converter<'a> {
    source: Source<'a>,
    depth: usize,
}

impl<'a> Converter<'a> {
    fn offset(self, json: Json) -> usize {
        json.get().as_ptr().addr() - self.source.text.as_ptr().addr()
    }

    fn read<T: Deserialize<'a>>(self, json: Json<'a>) -> Result<T> {
        let refusal =
            |_| Diagnostic::new(self.source.location(self.offset(json)), "it is not as Tiled 1.2 or later saves it");
        Ok(serde_json::from_str(json.get()).map_err(refusal)?)
    }

    fn inside(self, json: Json) -> Result<Self> {
        self.source.check_depth(self.offset(json), self.depth + 1)?;
        Ok(Self { depth: self.depth + 1, ..self })
    }

    fn node(self, tag: &'a str, json: Json) -> Node<'a> {
        Node { tag, offset: self.offset(json), ..Node::default() }
    }

    /// A string's contents, or the text of anything else.
    fn text(self, json: Json<'a>) -> Result<Cow<'a, str>> {
        if json.get().starts_with('"') { self.read(json).map(Cow::Owned) } else { Ok(json.get().into()) }
    }

    /// Those of an object's members that are there, by their names in JSON and in XML.
    fn attributes(self, members: &Members<'a>, names: &[(&str, &'a str)]) -> Result<Vec<(Cow<'a, str>, Cow<'a, str>)>> {
        let present = names.iter().filter_map(|&(key, name)| Some((name, *members.get(key)?)));
        present.map(|(name, json)| Ok((name.into(), self.text(json)?))).collect()
    }

    fn list(
        self,
        tag: &'a str,
        json: Json<'a>,
        convert: fn(Self, &'a str, Json<'a>) -> Result<Node<'a>>,
    ) -> Result<Vec<Node<'a>>> {
        self.read::<Vec<Json>>(json)?.into_iter().map(|item| convert(self, tag, item)).collect()
    }

    fn element(self, tag: &'a str, json: Json<'a>) -> Result<Node<'a>> {
        let (this, mut members) = (self.inside(json)?, self.read::<Members>(json)?);
        // An object's or a tile's type is its class. Anything else's is its tag.
        let kind = if matches!(tag, "object" | "tile") { None } else { members.remove("type") };
        let tag = match kind.map(|kind| this.read::<&str>(kind)).transpose()? {
            Some("tilelayer") => "layer",
            Some(kind) if tag == "layer" && !matches!(kind, "objectgroup" | "imagelayer" | "group") => {
                let location = self.source.location(self.offset(json));
                return Err(Diagnostic::new(location, format!("{kind:?} is not a type of layer")).into());
            }
            kind => kind.unwrap_or(tag),
        };
        let mut node = this.node(tag, json);
        for (key, &value) in &members {
            let child = |tag| this.node(tag, value);
            match (key.as_str(), value.get()) {
                ("layers", _) => node.children.extend(this.list("layer", value, Self::element)?),
                ("tilesets", _) => node.children.extend(this.list("tileset", value, Self::element)?),
                ("tiles", _) => node.children.extend(this.list("tile", value, Self::element)?),
                ("objects", _) => node.children.extend(this.list("object", value, Self::element)?),
                ("tileset", _) => node.children.push(this.element("tileset", value)?),
                ("object", _) => node.children.push(this.element("object", value)?),
                ("objectgroup", _) => node.children.push(this.element("objectgroup", value)?),
                ("tileoffset", _) => node.children.push(this.element("tileoffset", value)?),
                ("animation", _) => {
                    node.children
                        .push(Node { children: this.list("frame", value, Self::element)?, ..child("animation") });
                }
                ("properties", _) => {
                    let children = this.list("property", value, Self::property)?;
                    node.children.push(Node { children, ..child("properties") });
                }
                ("image", _) => {
                    let attributes =
                        this.attributes(&members, &[("image", "source"), ("transparentcolor", "trans")])?;
                    node.children.push(Node { attributes, ..child("image") });
                }
                ("data", _) if tag == "chunk" => node.text = this.cells(value)?,
                ("data" | "chunks", _) => node.children.push(this.data(&members, key == "chunks", value)?),
                ("ellipse", "true") => node.children.push(child("ellipse")),
                ("capsule", "true") => node.children.push(child("capsule")),
                ("point", "true") => node.children.push(child("point")),
                ("polygon", _) => node.children.push(this.points("polygon", value)?),
                ("polyline", _) => node.children.push(this.points("polyline", value)?),
                ("text", _) => {
                    let text = this.read::<Members>(value)?.get("text").map(|text| this.text(text)).transpose()?;
                    node.children.push(Node { text: text.unwrap_or_default(), ..child("text") });
                }
                (_, "null") => {}
                (_, "true") => node.attributes.push((key.clone().into(), "1".into())),
                (_, "false") => node.attributes.push((key.clone().into(), "0".into())),
                // To JSON, 16.0 is 16.
                (_, number) if number.ends_with(".0") => {
                    node.attributes.push((key.clone().into(), number[..number.len() - 2].into()))
                }
                _ => node.attributes.push((key.clone().into(), this.text(value)?)),
            }
        }
        Ok(node)
    }

    /// Base64, or else an array, whose inside is CSV.
    fn cells(self, json: Json<'a>) -> Result<Cow<'a, str>> {
        let inside = json.get().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        inside.map_or_else(|| self.text(json), |csv| Ok(csv.into()))
    }

    fn data(self, layer: &Members<'a>, has_chunks: bool, json: Json<'a>) -> Result<Node<'a>> {
        let mut attributes = self.attributes(layer, &[("encoding", "encoding"), ("compression", "compression")])?;
        if !layer.contains_key("encoding") {
            attributes.push(("encoding".into(), "csv".into()));
        }
        let data = Node { attributes, ..self.node("data", json) };
        Ok(if has_chunks {
            Node { children: self.list("chunk", json, Self::element)?, ..data }
        } else {
            Node { text: self.cells(json)?, ..data }
        })
    }

    fn points(self, tag: &'a str, json: Json<'a>) -> Result<Node<'a>> {
        #[derive(Deserialize)]
        struct Point {
            x: f64,
            y: f64,
        }
        let points: Vec<_> = self.read::<Vec<Point>>(json)?.iter().map(|Point { x, y }| format!("{x},{y}")).collect();
        Ok(Node { attributes: vec![("points".into(), points.join(" ").into())], ..self.node(tag, json) })
    }

    /// A property, or an item of a list.
    fn property(self, tag: &'a str, json: Json<'a>) -> Result<Node<'a>> {
        let members: Members = self.read(json)?;
        let node = Node {
            attributes: self.attributes(&members, &[("name", "name"), ("type", "type")])?,
            ..self.node(tag, json)
        };
        match members.get("value") {
            Some(value) => self.with_value(node, value),
            None => Ok(node),
        }
    }

    fn with_value(self, node: Node<'a>, value: Json<'a>) -> Result<Node<'a>> {
        let this = self.inside(value)?;
        Ok(match value.get().as_bytes()[0] {
            b'[' => Node { children: this.list("item", value, Self::property)?, ..node },
            b'{' => {
                let members = this.read::<Members>(value)?.into_iter().map(|(name, value)| this.member(name, value));
                let members = Node { children: members.collect::<Result<_>>()?, ..this.node("properties", value) };
                Node { children: vec![members], ..node }
            }
            _ => Node { text: this.text(value)?, ..node },
        })
    }

    /// JSON does not give the types of a class's members.
    fn member(self, name: String, value: Json<'a>) -> Result<Node<'a>> {
        let kind = match value.get().as_bytes()[0] {
            b'[' => "list",
            b'{' => "class",
            b'"' => "string",
            b't' | b'f' => "bool",
            _ if value.get().parse::<i64>().is_ok() => "int",
            _ => "float",
        };
        let attributes = vec![("name".into(), name.into()), ("type".into(), kind.into())];
        self.with_value(Node { attributes, ..self.node("property", value) }, value)
    }
}
