//! `cart.toml`, changed so that its comments, order and spacing stay.

use std::ops::Range;

use anyhow::Result;
use toml_edit::{DocumentMut, Item, Key, Table, TableLike, Value};

use super::lua::{Kind, Language};
use super::text::{Selection, Text};

/// A game's settings. A key is named by the path of tables that leads to it.
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    document: DocumentMut,
    source: Text,
}

fn comments(text: &Text, lines: Range<usize>) -> Vec<&str> {
    let tokens = lines.flat_map(|line| Language::Toml.tokens(&text.as_str()[text.line(line)], &mut None));
    tokens.filter(|&(kind, _)| kind == Kind::Comment).map(|(_, comment)| comment).collect()
}

impl Manifest {
    /// Fails if it is not TOML.
    pub fn parse(source: &Text) -> Result<Self> {
        Ok(Self { document: source.as_str().replace("\r\n", "\n").parse()?, source: source.clone() })
    }

    /// With the line ends and byte order mark that it had, and every comment: even one beside a key that has gone.
    pub fn to_text(&self) -> Text {
        let mut text = self.source.clone();
        text.replace(0..text.as_str().len(), &self.document.to_string().replace('\n', self.source.line_end()));
        let (changed, count) = text.changed_lines(&self.source);
        let (mut lost, start) = (comments(&self.source, changed.clone()), changed.start);
        for kept in comments(&text, start..start + count) {
            lost.iter().position(|&comment| comment == kept).map(|index| lost.remove(index));
        }
        if !lost.is_empty() {
            let (line, lost) = (text.line(start), lost.join("\n"));
            let (place, lines) =
                if start < text.line_count() { (line.start, lost + "\n") } else { (line.end, format!("\n{lost}")) };
            text.insert(Selection::at(place), &lines);
        }
        text
    }

    /// What is at a path.
    pub fn get(&self, path: &[&str]) -> Option<&Item> {
        path.iter().try_fold(self.document.as_item(), |item, key| item.get(key))
    }

    /// The keys of a table, in the file's order.
    pub fn keys(&self, path: &[&str]) -> Vec<String> {
        let table = self.get(path).and_then(Item::as_table_like);
        table.into_iter().flat_map(|table| table.iter()).map(|(key, _)| key.to_owned()).collect()
    }

    /// Sets a key, making any table that is missing. A comment after the old value stays.
    pub fn set(&mut self, path: &[&str], value: impl Into<Value>) {
        let (mut value, (key, tables)) = (value.into(), path.split_last().expect("a path has a key"));
        let table = self.make_tables(tables);
        match table.get_mut(key) {
            Some(old) => {
                old.as_value().into_iter().for_each(|old| *value.decor_mut() = old.decor().clone());
                *old = Item::Value(value);
            }
            None => _ = table.insert(key, Item::Value(value)),
        }
    }

    /// Makes `[kind.name]`, empty, if it is missing.
    pub fn add_table(&mut self, kind: &str, name: &str) {
        if self.get(&[kind, name]).is_none() {
            self.make_tables(&[kind, name]);
        }
    }

    /// [`Manifest::set`], or with no value [`Manifest::remove`].
    pub fn set_or_remove(&mut self, path: &[&str], value: Option<impl Into<Value>>) {
        match value {
            Some(value) => self.set(path, value),
            None => self.remove(path),
        }
    }

    /// Takes out a key or a table, if it is there.
    pub fn remove(&mut self, path: &[&str]) {
        let (key, tables) = path.split_last().expect("a path has a key");
        if let Some(table) = self.table_mut(tables) {
            table.remove(key);
        }
    }

    /// Gives `[kind.old]` another name, in the same place and under the same comment.
    pub fn rename(&mut self, kind: &str, old: &str, new: &str) {
        let Some(table) = self.table_mut(&[kind]).filter(|table| table.contains_key(old)) else { return };
        let entries =
            Vec::from_iter(table.iter().filter_map(|(name, item)| Some((table.key(name)?.clone(), item.clone()))));
        table.clear();
        for (key, item) in entries {
            let key = if key == old { Key::new(new).with_leaf_decor(key.leaf_decor().clone()) } else { key };
            table.entry_format(&key).or_insert(item);
        }
    }

    fn make_tables(&mut self, path: &[&str]) -> &mut dyn TableLike {
        let mut table: &mut dyn TableLike = self.document.as_table_mut();
        for (depth, name) in path.iter().enumerate() {
            if !table.get(name).is_some_and(Item::is_table_like) {
                // This gives `[art.hero]`, with no bare `[art]` above it, and `tags.walk = ...` in it.
                let mut new = Table::new();
                new.set_implicit(depth != 1);
                new.set_dotted(depth > 1);
                table.insert(name, Item::Table(new));
            }
            table = table.get_mut(name).and_then(Item::as_table_like_mut).expect("it has just been made");
        }
        table
    }

    fn table_mut(&mut self, path: &[&str]) -> Option<&mut dyn TableLike> {
        let root: &mut dyn TableLike = self.document.as_table_mut();
        path.iter().try_fold(root, |table, name| table.get_mut(name)?.as_table_like_mut())
    }
}
