//! Runs each script in tests/scripts. A comment `--> text` gives the next line that the script must print.
//!
//! Stock Lua 5.4.8 prints the same, except for the scripts whose first line starts `-- ours`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::host::{Treatment, first_difference, run_files};

/// A script with this line is too long to collect garbage at its every allocation.
const HEAVY: &str = "-- heavy";

fn scripts() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scripts");
    let entries = fs::read_dir(&root).unwrap().flat_map(|topic| fs::read_dir(topic.unwrap().path()).unwrap());
    let mut scripts: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    scripts.sort();
    assert!(!scripts.is_empty());
    scripts
}

fn check_scripts(treatment: Treatment) {
    let mut failures = Vec::new();
    for path in scripts() {
        let source = fs::read_to_string(&path).unwrap();
        if treatment.collect_at_every_allocation && source.lines().any(|line| line.starts_with(HEAVY)) {
            continue;
        }
        let expected: Vec<_> = source.lines().filter_map(|line| Some(line.split_once("-->")?.1)).collect();
        assert!(!expected.is_empty(), "{} expects nothing", path.display());
        let name = path.file_name().unwrap().to_str().unwrap();
        let output = run_files(&[(name, source.as_bytes())], treatment);
        let printed: Vec<_> = output.lines().collect();
        let wrong = (0..expected.len().max(printed.len()))
            .map(|line| {
                (expected.get(line).map(|text| text.strip_prefix(' ').unwrap_or(text)), printed.get(line).copied())
            })
            .find(|(expected, printed)| expected != printed);
        if let Some((expected, printed)) = wrong {
            failures.push(format!("{}\n  expected {expected:?}\n  printed  {printed:?}", path.display()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn scripts_print_what_they_expect() {
    check_scripts(Treatment::GENTLE);
}

#[test]
fn scripts_survive_a_collection_at_every_allocation() {
    check_scripts(Treatment::STRESSED);
}

#[test]
fn scripts_survive_moving_to_another_vm_at_every_stop() {
    check_scripts(Treatment::INTERRUPTED);
}

#[test]
fn both_loops_end_each_tick_of_a_script_in_the_same_state() {
    for path in scripts() {
        assert_eq!(first_difference(&fs::read(&path).unwrap(), 300), None, "{}", path.display());
    }
}
