//! The crate's modules depend on each other one way.

use std::fs;
use std::path::Path;

const LAYERS: [&str; 10] =
    ["shared", "devices", "api", "host", "machine", "state", "inspect", "console", "tool", "debug"];

fn code_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) => {
            let text = fs::read_to_string(path.with_extension("rs")).unwrap();
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
        }
    }
}

#[test]
fn each_layer_uses_only_those_before_it() {
    assert_eq!(fs::read_dir("src").unwrap().count(), LAYERS.len() + 1, "every module but lib.rs is a layer");
    for (position, layer) in LAYERS.iter().enumerate() {
        for path in code_in(&Path::new("src").join(layer)).split("crate::").skip(1) {
            let used = path.split(|character: char| !character.is_alphanumeric()).next().unwrap();
            assert!(LAYERS[..=position].contains(&used), "{layer} uses crate::{used}");
        }
    }
}
