use serde_json::Value;

use crate::{Game, assert_has};

#[test]
fn bench_prints_its_figures_alone_as_json_with_either_renderer() {
    let game = Game::new("print('noise') for _ = 1, 3 do os.thread(os.wait, 99) end os.wait(99)");
    for renderer in ["software", "gl"] {
        let printed = game.succeeds(&format!("bench game --frames 5 --json --renderer {renderer}"));
        let figures: Value = serde_json::from_str(&printed.stdout).unwrap();
        let time = |name: &str| figures[name].as_f64().unwrap();
        assert!(["script_ms", "save_ms", "load_ms", "copy_ms"].into_iter().all(|name| time(name) > 0.0), "{figures}");
        assert!(time("frame_ms") > time("script_ms"), "{figures}");
        assert!(figures["lua_bytes"].as_u64() > Some(0), "{figures}");
        assert_eq!(["frames", "processes", "late_ticks"].map(|name| figures[name].as_u64()), [5, 4, 0].map(Some));
    }
}

#[test]
fn bench_counts_late_ticks_and_stops_with_the_game() {
    let printed = Game::new("for _ = 1, 20000000 do end").succeeds("bench game").stdout;
    assert_has(&printed, &["frame_ms", "frames      1, with "]);
    assert!(!printed.contains("with 0 late ticks"), "{printed}");
    Game::new("error('no')").fails("bench game", &["main.lua:1: no"]);
}

#[test]
fn bench_times_a_reload_and_a_rewind() {
    let printed = Game::new("print('noise') os.wait(99)").succeeds("bench game --reload --frames 50 --json");
    let figures: Value = serde_json::from_str(&printed.stdout).unwrap();
    let time = |name: &str| figures[name].as_f64().unwrap();
    assert!(time("reload_ms") > 0.0 && time("slowest_rewind_ms") >= time("rewind_ms"), "{figures}");
    assert_eq!(figures["frames"], 50);
    Game::new("os.wait(3) error('no')").fails("bench game --reload", &["main.lua:1: no"]);
}
