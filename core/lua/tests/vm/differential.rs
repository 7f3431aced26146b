//! Random programs print the same here as in stock Lua, error messages included.

use std::process::Command;

use crate::generator::Generator;
use crate::host::{Treatment, first_difference, run_files};

/// How many programs to try, unless the environment variable `PROGRAMS` asks for another number.
const PROGRAMS: u64 = 200;

#[test]
fn random_programs_print_what_stock_lua_prints() {
    let folder = tempfile::tempdir().unwrap();
    let mut lines = 0;
    let programs = std::env::var("PROGRAMS").map_or(PROGRAMS, |count| count.parse().unwrap());
    for seed in 0..programs {
        let program = Generator::program(seed);
        std::fs::write(folder.path().join("random.lua"), &program).unwrap();
        let stock =
            Command::new("lua5.4").arg("random.lua").current_dir(&folder).output().expect("lua5.4 is installed");
        assert!(stock.status.success(), "seed {seed}: {}", String::from_utf8_lossy(&stock.stderr));
        let expected = String::from_utf8(stock.stdout).unwrap();

        let treatment = match seed % 50 {
            0 => Treatment::STRESSED,
            1 => Treatment::INTERRUPTED,
            _ => Treatment::GENTLE,
        };
        let printed = run_files(&[("random.lua", program.as_bytes())], treatment);
        if printed != expected {
            let difference = printed.lines().zip(expected.lines()).find(|(ours, stock)| ours != stock);
            panic!("seed {seed}, kept in {}: (ours, stock) = {difference:#?}", folder.keep().display());
        }
        lines += expected.lines().count() as u64;
    }
    assert!(lines > 50 * programs, "the programs fail too early to test much: {lines} lines");
}

#[test]
fn both_loops_end_each_tick_of_a_random_program_in_the_same_state() {
    for seed in 0..PROGRAMS {
        assert_eq!(first_difference(Generator::program(seed).as_bytes(), 100), None, "seed {seed}");
    }
}
