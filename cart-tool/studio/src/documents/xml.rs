//! A Tiled file as a tree that keeps every byte which an edit does not touch.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use everett_project::limits::{MAX_ELEMENT_DEPTH, MAX_MAP_CELLS};

use super::grid::Grid;
use super::map;

/// The positions of an element and its ancestors among their parents' children.
pub type Address = Vec<usize>;

/// A map, a tileset or a template.
#[derive(Clone, Debug, PartialEq)]
pub struct Xml {
    prolog: String,
    /// The outermost element.
    pub root: Element,
    epilog: String,
}

/// A tag and all that is in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    /// Such as `layer`.
    pub name: String,
    /// Each one's name, its value, and its text with the spaces before it.
    attributes: Vec<(String, String, String)>,
    /// Each with the spaces, comments and text before it.
    children: Vec<(Arc<str>, Arc<Element>)>,
    /// What follows the last child.
    tail: Arc<str>,
    /// The text after the attributes, and the end tag.
    brackets: [String; 2],
    /// The line end and the spaces that stand before this element.
    margin: String,
    /// A layer's `data`, decoded.
    cells: Option<Grid<u32>>,
    are_cells_changed: bool,
}

impl Xml {
    /// A new file.
    pub fn new(mut root: Element) -> Self {
        root.set_margin("\n");
        Self { prolog: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".into(), root, epilog: "\n".into() }
    }

    /// Fails unless it is well formed and its layers can be decoded.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = str::from_utf8(bytes).ok().context("it is not UTF-8 text")?;
        let document = roxmltree::Document::parse(text).context("it is not valid XML")?;
        let is_shallow = document.descendants().all(|node| node.ancestors().nth(MAX_ELEMENT_DEPTH + 1).is_none());
        ensure!(is_shallow, "it is nested more than {MAX_ELEMENT_DEPTH} deep");
        let (root, margin) = (document.root_element(), if text.contains("\r\n") { "\r\n" } else { "\n" });
        let (prolog, epilog) = (text[..root.range().start].into(), text[root.range().end..].into());
        let mut cells_left = MAX_MAP_CELLS;
        Ok(Self { prolog, root: Element::read(root, text, margin.into(), &mut cells_left)?, epilog })
    }

    /// The file's bytes.
    pub fn write(&self) -> Vec<u8> {
        let mut text = self.prolog.clone();
        self.root.write(&mut text);
        (text + &self.epilog).into_bytes()
    }
}

impl Element {
    /// An empty one.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), brackets: ["/>".into(), String::new()], ..Self::default() }
    }

    /// With an attribute set.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.set(name, value);
        self
    }

    /// With a child added.
    pub fn with_child(mut self, child: Element) -> Self {
        self.insert(self.children.len(), child);
        self
    }

    fn read(node: roxmltree::Node, text: &str, margin: String, cells_left: &mut usize) -> Result<Self> {
        let whole = node.range();
        let name = text[whole.start + 1..]
            .split(|sign: char| sign.is_whitespace() || "/>".contains(sign))
            .next()
            .unwrap_or_default();
        let mut element = Self { name: name.into(), margin, ..Self::default() };
        let mut done = whole.start + 1 + name.len();
        for attribute in node.attributes() {
            let written = text[done..attribute.range().end].into();
            element.attributes.push((attribute.name().into(), attribute.value().into(), written));
            done = attribute.range().end;
        }
        let start = done + text[done..].find('>').context("a tag has no end")? + 1;
        let end = if start == whole.end { start } else { text[..whole.end].rfind('<').context("a tag has no end")? };
        element.brackets = [text[done..start].into(), text[end..whole.end].into()];
        done = start;
        if name == "data"
            && let Some(cells) = map::decode_cells(node, cells_left)?
        {
            element.cells = Some(cells);
        } else {
            for child in node.children().filter(roxmltree::Node::is_element) {
                let (gap, margin) = (&text[done..child.range().start], format!("{} ", element.margin));
                element.children.push((gap.into(), Arc::new(Self::read(child, text, margin, cells_left)?)));
                done = child.range().end;
            }
        }
        element.tail = text.get(done..end).context("a tag has no end")?.into();
        Ok(element)
    }

    fn write(&self, out: &mut String) {
        let tail = match &self.cells {
            Some(cells) if self.are_cells_changed => Cow::Owned(map::encode_cells(self, cells, &self.margin)),
            _ => Cow::Borrowed(&*self.tail),
        };
        out.extend(["<", &self.name]);
        out.extend(self.attributes.iter().map(|(_, _, written)| written.as_str()));
        let is_opened = self.brackets[1].is_empty() && !(self.children.is_empty() && tail.is_empty());
        *out += if is_opened { ">" } else { &self.brackets[0] };
        for (gap, child) in &self.children {
            *out += gap;
            child.write(out);
        }
        *out += &tail;
        *out += &if is_opened { format!("</{}>", self.name) } else { self.brackets[1].clone() };
    }

    /// An attribute's value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(other, ..)| other == name).map(|(_, value, _)| value.as_str())
    }

    /// An attribute as a number.
    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    /// Sets an attribute, in its place or at the end.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        // XML cannot hold most control characters at all.
        let value = value
            .to_string()
            .replace(|sign| sign < ' ' && !"\n\r\t".contains(sign) || "\u{fffe}\u{ffff}".contains(sign), "");
        if self.get(name) == Some(&value) {
            return;
        }
        let escapes =
            [('&', "&amp;"), ('<', "&lt;"), ('"', "&quot;"), ('\n', "&#10;"), ('\r', "&#13;"), ('\t', "&#9;")];
        let escaped = escapes.iter().fold(value.clone(), |text, &(sign, escape)| text.replace(sign, escape));
        let attribute = (name.to_owned(), value, format!(" {name}=\"{escaped}\""));
        match self.attributes.iter_mut().find(|(other, ..)| other == name) {
            Some(old) => *old = attribute,
            None => self.attributes.push(attribute),
        }
    }

    /// Sets an attribute, or takes it out if it has the value that Tiled leaves unsaid.
    pub fn set_unless(&mut self, name: &str, value: impl ToString, default: &str) {
        match value.to_string() {
            value if value == default => self.attributes.retain(|(other, ..)| other != name),
            value => self.set(name, value),
        }
    }

    /// How many attributes it has.
    pub fn attribute_count(&self) -> usize {
        self.attributes.len()
    }

    /// The elements in it, in order.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Element> + ExactSizeIterator {
        self.children.iter().map(|(_, child)| &**child)
    }

    /// The position of the first child with a name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.children().position(|child| child.name == name)
    }

    /// That child.
    pub fn child(&self, name: &str) -> Option<&Element> {
        self.children().find(|child| child.name == name)
    }

    /// An element somewhere in it.
    pub fn at(&self, address: &[usize]) -> Option<&Element> {
        address.iter().try_fold(self, |element, &index| Some(&*element.children.get(index)?.1))
    }

    /// Likewise, to be changed.
    pub fn at_mut(&mut self, address: &[usize]) -> Option<&mut Element> {
        address.iter().try_fold(self, |element, &index| Some(Arc::make_mut(&mut element.children.get_mut(index)?.1)))
    }

    /// Calls a function on it and on all that is in it.
    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Element)) {
        visit(self);
        self.children.iter_mut().for_each(|(_, child)| Arc::make_mut(child).visit_mut(visit));
    }

    /// Adds a child on a line of its own, indented as Tiled would.
    pub fn insert(&mut self, index: usize, mut child: Element) {
        child.set_margin(&format!("{} ", self.margin));
        if self.children.is_empty() && self.tail.is_empty() {
            self.tail = self.margin.as_str().into();
        }
        self.children.insert(index, (child.margin.as_str().into(), Arc::new(child)));
    }

    /// Takes a child out. A comment before it stays.
    pub fn remove(&mut self, index: usize) {
        let (gap, _) = self.children.remove(index);
        let next = self.children.get_mut(index).map_or(&mut self.tail, |(gap, _)| gap);
        *next = [gap.trim_end(), next].concat().into();
    }

    /// Has two children change places.
    pub fn swap(&mut self, one: usize, other: usize) {
        self.children.swap(one, other);
    }

    /// Whether it has text of its own, as a property of several lines does.
    pub fn has_text(&self) -> bool {
        !self.tail.trim().is_empty()
    }

    /// The tiles, if it is a layer's `data`.
    pub fn cells(&self) -> Option<&Grid<u32>> {
        self.cells.as_ref()
    }

    /// Gives a layer's `data` other tiles.
    pub fn set_cells(&mut self, cells: Grid<u32>) {
        if self.cells.as_ref() != Some(&cells) {
            map::choose_encoding(self);
            (self.cells, self.are_cells_changed) = (Some(cells), true);
        }
    }

    /// Only for new elements, which have no spacing of their own to keep.
    fn set_margin(&mut self, margin: &str) {
        self.margin = margin.into();
        for (gap, child) in &mut self.children {
            *gap = format!("{margin} ").into();
            Arc::make_mut(child).set_margin(gap);
            self.tail = margin.into();
        }
    }
}
