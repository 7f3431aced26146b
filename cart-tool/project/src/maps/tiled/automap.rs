//! Tiled's automapping rules. They are saved as maps, but are tools for drawing maps, and no part of the game.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::element::{self, Element};
use crate::maps::Importer;
use crate::sources::extension;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    automapping_rules_file: String,
}

/// Whether a tileset's `source` is inside Tiled itself, as that of the special tiles for rules is.
pub fn is_built_in(source: &str) -> bool {
    source.starts_with(":/") || source.starts_with("qrc:")
}

/// Whether a map that no list of rules names can only be rules.
pub fn is_rules_map(root: Element) -> bool {
    let has_layer = |prefix| root.all("layer").any(|layer| layer.name().to_lowercase().starts_with(prefix));
    let has_special_tiles = root.all("tileset").any(|tileset| tileset.attribute("source").is_some_and(is_built_in));
    has_special_tiles && has_layer("input") && has_layer("output")
}

/// Marks all that these lists of rules and Tiled projects lead to as files that maps refer to. A file that cannot be
/// read is Tiled's to complain of.
pub fn refer_to_rules(lists: &[PathBuf], importer: &mut Importer) {
    let mut waiting = lists.to_vec();
    importer.referred_to.extend(lists.iter().flat_map(|path| importer.input.files.canonicalize(path)));
    while let Some(path) = waiting.pop() {
        for written in named_by(&path, importer) {
            let known = importer.referred_to.len();
            let found = importer.refer(&path, &written);
            waiting.extend(found.ok().filter(|_| importer.referred_to.len() > known));
        }
    }
}

fn named_by(path: &Path, importer: &Importer) -> Vec<String> {
    let text = || importer.input.read_text(path).unwrap_or_default();
    let sources = |tag| element::with_root(importer.input, path, tag, |root| Ok(sources_in(root))).unwrap_or_default();
    match extension(path).as_str() {
        "tiled-project" => Vec::from_iter(serde_json::from_str(&text()).map(|it: Project| it.automapping_rules_file)),
        // Its other lines are comments, and filters in brackets.
        "txt" => text()
            .split(['\r', '\n'])
            .map(str::trim)
            .filter(|line| !line.starts_with(['#', '[']) && !line.starts_with("//"))
            .map(str::to_owned)
            .collect(),
        "tmx" | "tmj" => sources("map"),
        "tsx" | "tsj" => sources("tileset"),
        _ => Vec::new(),
    }
}

fn sources_in(element: Element) -> Vec<String> {
    let own = ["source", "template"].into_iter().filter_map(|name| element.attribute(name)).map(str::to_owned);
    own.chain(element.children().flat_map(sources_in)).collect()
}
