//! This measures the whole process's memory, so it is a program of its own with one test.

use everett_tests::carts;
use everett_tests::frontend::Frontend;

const ROUNDS: usize = 1_000;
/// Two KiB a round would show.
const SLACK_KIB: usize = 2 * ROUNDS;

/// Memory that has been allocated, whether or not it has been touched.
fn allocated_kib() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmData:")).unwrap();
    line.trim_end_matches("kB").trim().parse().unwrap()
}

#[test]
fn a_thousand_resets_and_reloads_keep_memory_flat_and_play_as_a_cold_boot() {
    let file = carts::probe().to_bytes().unwrap();
    let frontend = Frontend::playing(&carts::probe(), None);
    let cold = frontend.run_for(2);
    let round = || {
        frontend.reset();
        assert!(frontend.run_for(2) == cold);
        frontend.unload();
        assert!(frontend.load(Some(&file)));
        assert!(frontend.run() == cold[0]);
        frontend.host().log.clear();
        frontend.host().calls.clear();
    };
    // The allocator takes a few rounds to settle.
    (0..20).for_each(|_| round());
    let before = allocated_kib();
    (0..ROUNDS).for_each(|_| round());
    let after = allocated_kib();
    assert!(after <= before + SLACK_KIB, "memory grew from {before} to {after} KiB");
}
