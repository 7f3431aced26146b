//! Times saving plus loading a state, beside two plain copies of it:
//! `cargo run --release -p everett-console --example state_speed`.

use std::hint::black_box;
use std::time::Instant;

use everett_console::{Console, Input, Status};

const RUNS: usize = 101;

const IDLE: &str = "while true do gfx.text('Hello', 8, 8) os.write() end";
/// Nearly fills the default Lua RAM and sprite-info.
const FULL: &str = "local ballast = ('x'):rep(1900000)
    while #ballast > 0 do
      for i = 1, 16384 do gfx.rect(i % 448, i % 252, 16, 16, i) end
      os.write()
    end";

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for (name, main) in [("idle", IDLE), ("full", FULL)] {
        let mut console = Console::new(&everett_library::cart(name, main))?;
        assert!(console.tick(Input::default()) && console.status() == &Status::Running);
        let [mut state, mut copy] = [1, 2].map(|byte| vec![byte; console.state_size()]);
        let (mut ours, mut copies) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            ours.push(milliseconds(|| {
                console.save_state(&mut state).expect("the buffer has the state's size");
                console.load_state(&state).expect("a console takes its own state");
            }));
            copies.push(milliseconds(|| {
                black_box(&mut copy).copy_from_slice(&state);
                black_box(&mut state).copy_from_slice(&copy);
            }));
        }
        let (ours, copies, size) = (median(ours), median(copies), state.len());
        println!("{name}: {size} bytes, save and load {ours:.3} ms, two copies {copies:.3} ms, {:.2}x", ours / copies);
    }
    Ok(())
}
