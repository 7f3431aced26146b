//! The manual's tables of functions are made from the declarations. After changing one, write them again with
//! `UPDATE_DOCS=1 cargo test -p everett-library`.

use std::collections::BTreeSet;
use std::{env, fs};

use everett_library::api::{self, Member};

/// In a page, this and a section's name stand before the section's table.
const MARK: &str = "<!-- generated from the declarations of: ";

fn table(members: &[Member], section: &str) -> String {
    let row = |member: &Member| format!("\n| `{}` | {} |", member.signatures().join("` or `"), member.help());
    let rows: String = members.iter().filter(|member| member.section == section).map(row).collect();
    assert!(!rows.is_empty(), "nothing is declared in the section {section}");
    format!("{MARK}{section} -->\n| call | does |\n| --- | --- |{rows}")
}

#[test]
fn the_manual_has_the_current_table_of_every_section() {
    let (members, mut found) = (api::members(), BTreeSet::new());
    for page in ["api", "levels", "modules", "ui"] {
        let path = format!("../../docs/{page}.md");
        let old = fs::read_to_string(&path).unwrap();
        let paragraphs = old.split("\n\n").map(|paragraph| {
            let Some((section, _)) = paragraph.strip_prefix(MARK).and_then(|rest| rest.split_once(" -->")) else {
                return paragraph.to_owned();
            };
            assert!(found.insert(section.to_owned()), "{section} is in the manual twice");
            table(&members, section)
        });
        let new = paragraphs.collect::<Vec<_>>().join("\n\n");
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::write(path, new).unwrap();
        } else {
            assert!(new == old, "{page}.md is out of date: run UPDATE_DOCS=1 cargo test -p everett-library");
        }
    }
    assert_eq!(found, members.iter().map(|member| member.section.to_owned()).collect());
}

#[test]
fn each_declaration_is_described_and_annotates_its_parameters() {
    let stubs: String = api::stubs().into_iter().map(|(_, text)| text).collect();
    for member in api::members() {
        assert!(!member.description.is_empty(), "{} has no description", member.name);
        let Some(parameters) = member.forms.first() else { continue };
        let names: Vec<_> = parameters.iter().map(|parameter| parameter.name).collect();
        let line = format!("\nfunction {}({}) end\n", member.name, names.join(", "));
        assert!(stubs.contains(&line), "the annotations give {line}");
    }
}

#[test]
fn a_declaration_gives_its_forms_and_its_notes() {
    let members = api::members();
    let find = |name| members.iter().find(|member| member.name == name).unwrap();
    assert_eq!(find("gfx.camera").signatures(), ["gfx.camera(layer [, settings])", "gfx.camera(layer, x, y)"]);
    assert_eq!(find("os.read").signatures(), ["os.read(key)"]);
    assert_eq!(find("mem.SAVE_RAM").signatures(), ["mem.SAVE_RAM"]);
    assert_eq!(find("gfx.size").help(), "A sprite's size. Returns `width` and `height`.");
    assert!(find("enum.map").help().ends_with(" `from`: undoes `to`."));
}
