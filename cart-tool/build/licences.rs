//! The notices that the licences of Everett and its libraries ask for, as plain text.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{output, path_in, watch};

const OUR_MIT: &str = include_str!("../LICENSE-MIT");
const APACHE: &str = include_str!("../LICENSE-APACHE");

/// The names of the packages that have each text.
type Texts = BTreeMap<String, BTreeSet<String>>;

/// For the packages in these folders.
pub fn of_page(packages: &BTreeSet<PathBuf>) -> Result<String> {
    let mut texts = Texts::new();
    for package in packages {
        let text = read_licences(package)?.into_iter().next();
        let text = text.with_context(|| format!("{} has no licence file", package.display()))?;
        texts.entry(text).or_default().insert(file_name(package));
    }
    notice(texts)
}

/// For the packages that `everett-player` links on the system that it is being built for.
pub fn of_player() -> Result<String> {
    let mut cargo = Command::new(path_in("CARGO")?);
    cargo.args(["metadata", "--format-version", "1", "--filter-platform", &env::var("TARGET")?]);
    let metadata: Value = serde_json::from_str(&output(&mut cargo)?)?;
    watch(&Path::new(string(&metadata["workspace_root"])).join("Cargo.lock"));

    let mut texts = Texts::new();
    for package in linked_packages(&metadata, "everett-player")? {
        let (name, choice) = (string(&package["name"]), string(&package["license"]));
        if name.starts_with("everett-") {
            continue;
        }
        let mut licences = read_licences(&Path::new(string(&package["manifest_path"])).with_file_name(""))?;
        if !choice.contains(" AND ") {
            licences.truncate(1);
        }
        // Some come with no file. The Boost licence asks for no notice in compiled code.
        if licences.is_empty() && choice.contains("Apache-2.0") {
            licences.push(APACHE.trim().to_owned());
        } else if licences.is_empty() && choice != "BSL-1.0" {
            ensure!(choice.contains("MIT"), "{name} has no licence file");
            licences.push("Copyright (c) their authors, under the same MIT terms as Everett, above.".to_owned());
        }
        for text in licences {
            texts.entry(text).or_default().insert(format!("{name}-{}", string(&package["version"])));
        }
    }
    let heading = "The program that plays this game contains Everett and the libraries below, under these licences.\n\
        The source of each library is on crates.io, by its name and version. The game itself is its maker's.";
    Ok(format!("{heading}\n\n{}", notice(texts)?))
}

/// A package and all that it depends on, but for what runs only while it is being built.
fn linked_packages<'a>(metadata: &'a Value, root: &str) -> Result<Vec<&'a Value>> {
    let by_id = |all: &'a Value| BTreeMap::from_iter(list(all).map(|item| (string(&item["id"]), item)));
    let (packages, nodes) = (by_id(&metadata["packages"]), by_id(&metadata["resolve"]["nodes"]));
    let root = packages.values().find(|package| package["name"] == root).context("the player's package is missing")?;
    let (mut linked, mut pending) = (BTreeSet::new(), vec![string(&root["id"])]);
    while let Some(id) = pending.pop() {
        let is_macro = list(&packages[id]["targets"]).any(|target| target["kind"][0] == "proc-macro");
        if !is_macro && linked.insert(id) {
            let is_normal = |edge: &&Value| list(&edge["dep_kinds"]).any(|kind| kind["kind"].is_null());
            pending.extend(list(&nodes[id]["deps"]).filter(is_normal).map(|edge| string(&edge["pkg"])));
        }
    }
    Ok(linked.into_iter().map(|id| packages[id]).collect())
}

/// A package's licence files, with MIT's first: where there is a choice, that is the shortest.
fn read_licences(package: &Path) -> Result<Vec<String>> {
    let mut files: Vec<_> = fs::read_dir(package)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    files.retain(|file| file_name(file).to_uppercase().starts_with("LICEN") && file.is_file());
    files.sort_by_key(|file| (!file_name(file).to_uppercase().contains("MIT"), file_name(file)));
    files.iter().map(|file| Ok(fs::read_to_string(file)?.trim().to_owned())).collect()
}

/// Each text once, under the names of all that have it.
fn notice(texts: Texts) -> Result<String> {
    const MIT_START: &str = "Permission is hereby granted";
    let (_, our_terms) = OUR_MIT.split_once(MIT_START).context("LICENSE-MIT has no terms")?;
    let mut notice = format!("Everett\n\n{OUR_MIT}");
    notice += "\n\nRust's standard library\n\nCopyright (c) The Rust Project Contributors, under the same MIT terms.\n";
    for (text, names) in texts {
        // Most have a copyright line of their own and then Everett's very terms, which need not be repeated.
        let text = match text.split_once(MIT_START) {
            Some((owners, terms)) if terms.split_whitespace().eq(our_terms.split_whitespace()) => {
                format!("{owners}Under the same MIT terms as Everett, above.")
            }
            _ => text,
        };
        notice += &format!("\n\n{}\n\n{text}\n", Vec::from_iter(names).join(", "));
    }
    Ok(notice)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
