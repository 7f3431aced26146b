//! The manual ships without the sources, so its links must lead only to what ships with it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{in_repository, page};

/// The files outside `docs/` that `scripts/package` puts in the same places in an archive.
const ALSO_SHIPPED: [&str; 3] = ["CHANGELOG.md", "retroarch/README.md", "retroarch/everett.cfg"];

fn real_path(path: &str) -> PathBuf {
    in_repository(path).canonicalize().unwrap()
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let entries = ["docs", "docs/internals"].into_iter().flat_map(|folder| fs::read_dir(real_path(folder)).unwrap());
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "md"))
}

/// A page without its listings.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The names by which links can point at a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

/// The links of a page that lead nowhere, or to a file that is not allowed.
fn bad_links(page: &Path, is_allowed: impl Fn(&Path) -> bool) -> Vec<String> {
    let works = |link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        target.canonicalize().is_ok_and(|target| {
            is_allowed(&target) && (anchor.is_empty() || anchors(&target).iter().any(|name| name == anchor))
        })
    };
    let text: String = prose(page).split('`').step_by(2).collect();
    let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    links
        .filter(|link| !link.contains("://") && !works(link))
        .map(|link| format!("{}: {link}", page.display()))
        .collect()
}

#[test]
fn every_link_of_the_manual_leads_to_something_that_ships_with_it() {
    let (docs, others) = (real_path("docs"), ALSO_SHIPPED.map(real_path));
    let ships = |path: &Path| path.is_file() && (path.starts_with(&docs) || others.iter().any(|other| other == path));
    let bad = Vec::from_iter(pages().chain(others.clone()).flat_map(|page| bad_links(&page, ships)));
    assert!(bad.is_empty(), "mend these links, or name the file in code font:\n{}", bad.join("\n"));
}

#[test]
fn every_link_of_the_readme_leads_somewhere() {
    assert_eq!(bad_links(&real_path("README.md"), |_| true), [""; 0]);
}

#[test]
fn the_contents_link_to_every_page() {
    let (contents, docs) = (page("README"), real_path("docs"));
    for path in pages() {
        let name = path.strip_prefix(&docs).unwrap().to_str().unwrap().replace('\\', "/");
        assert!(name == "README.md" || contents.contains(&format!("]({name})")), "{name}");
    }
}
