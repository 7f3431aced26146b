//! Replays the inputs that once made a fuzz target fail. Each is in `found/`, named `TARGET-what-it-did`.

use std::path::Path;

#[test]
fn inputs_that_once_failed_no_longer_do() {
    let mut replayed = 0;
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("found").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let target = match path.file_name().unwrap().to_str().unwrap().split('-').next().unwrap() {
            "cart" => everett_fuzz::cart,
            "compiler" => everett_fuzz::compiler,
            "pattern" => everett_fuzz::pattern,
            "state" => everett_fuzz::state,
            other => panic!("there is no target called {other}"),
        };
        println!("{}", path.display());
        target(&std::fs::read(path).unwrap());
        replayed += 1;
    }
    assert!(replayed > 0);
}

#[test]
fn the_state_target_makes_valid_checksums() {
    // It asserts that a state with no changes loads.
    everett_fuzz::state(&[0]);
}
