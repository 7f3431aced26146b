//! Two peers, on the loopback of a network namespace that holds nothing else.

use everett_tests::carts::Report;
use everett_tests::retroarch::{Desktop, Running};

const PORT: &str = "--port=55435";
const CHECK_EVERY_TEN_FRAMES: &str = "--check-frames=10";
const WATCHED_FRAMES: u64 = 120;

/// RetroArch logs nothing when the peers' checksums differ: the client quietly loads the host's state. With idle pads
/// there is no rollback, so it has no other reason to load one.
fn loads_a_state(client: &mut Running, after: Report) -> bool {
    let last = after.frame + WATCHED_FRAMES;
    client.wait_for("more frames", |line| match Report::parse(line) {
        Some(report) => (report.frame >= last).then_some(false),
        None => line.contains("[Everett] loaded the state").then_some(true),
    })
}

#[test]
fn two_peers_stay_in_step_until_one_is_made_to_differ() {
    let (desktop, homes) = (Desktop::start(), [crate::paced_probe(), crate::paced_probe()]);
    let mut host = homes[0].launch(&desktop, &["--host", PORT, CHECK_EVERY_TEN_FRAMES, "game.cart"]);
    // A history that the client cannot come to by itself.
    host.wait_for_report(|report| report.frame == 5);
    host.send("WRITE_CORE_MEMORY 0 07");
    host.wait_for_report(|report| report.byte == 7);

    let mut client = homes[1].launch(&desktop, &["--connect=127.0.0.1", PORT, CHECK_EVERY_TEN_FRAMES, "game.cart"]);
    client.wait_for_text("You have joined as player 2");
    let joined = client.wait_for_report(|report| report.byte == 7);
    let settled = client.wait_for_report(|report| report.frame > joined.frame + 60);

    assert!(!loads_a_state(&mut client, settled), "the peers fell out of step");
    let latest = client.wait_for_report(|_| true);
    assert_eq!(host.wait_for_report(|report| report.frame == latest.frame), latest);

    client.send("WRITE_CORE_MEMORY 0 09");
    let differing = client.wait_for_report(|report| report.byte == 9);
    assert!(loads_a_state(&mut client, differing), "this test cannot see a peer fall out of step");
    client.wait_for_report(|report| report.byte == 7);
}
