//! The real games.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use everett_cart::Cart;
use everett_console::{Console, Tuning};
use everett_debugger::{CallId, Moment};
use everett_lua::debug::{Trap, mark};
use everett_project::{Cache, Disk};

use super::*;

const GAMES: [&str; 4] = ["shooter", "platformer", "invaders", "gallery"];

pub fn game(name: &str) -> (Cart, Replay) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../carts").join(name);
    let cart = everett_project::load(&Disk, &folder, &Cache::default()).report(|_| {}).unwrap();
    let tests = std::fs::read_dir(folder.join("tests")).unwrap().map(|entry| entry.unwrap().path());
    let input = tests.filter(|path| path.extension().is_some_and(|it| it == "input")).min().unwrap();
    (cart, std::fs::read_to_string(input).unwrap().parse().unwrap())
}

fn state(console: &Console) -> Vec<u8> {
    let mut state = vec![0; console.state_size()];
    console.save_state(&mut state).unwrap();
    state
}

/// The stack and the variables of the stop's process.
fn seen(debugger: &Debugger) -> String {
    let Some(process) = debugger.stop().process else { return String::new() };
    let call = |level| {
        let scopes = debugger.scopes(CallId { process, level });
        Vec::from_iter(
            scopes.iter().flat_map(|it| debugger.children(it.node.unwrap(), 0..20)).map(|it| (it.name, it.value)),
        )
    };
    format!("{process:?} {:?} {:?} {:?}", debugger.stack(process, 0..9), call(0), call(1))
}

/// With few steps in a tick, frames are cut short at all sorts of places.
fn is_unchanged_by_traps(cart: &Cart, replay: &Replay) {
    let tuning = Tuning { steps_per_tick: 200_000, ..Tuning::default() };
    let [mut plain, mut trapped] = [(); 2].map(|()| Console::with_tuning(cart, tuning).unwrap());
    let marks = trapped.view().symbols().marks(trapped.view().vm);
    let mut trap = Trap::new(&marks);
    trap.mask = mark::ANY;
    for _ in 0..200 {
        let input = replay.input(plain.frame_count());
        assert_eq!(plain.tick(input), trapped.tick_traced(input, &mut trap, &mut |_, _, _| ControlFlow::Continue(())));
    }
    assert!(trap.count() > 10_000 && plain.frame_count() > 50);
    assert!(state(&plain) == state(&trapped));
}

fn wander(cart: Cart, replay: Replay, random: &mut fastrand::Rng) {
    const FRAMES: u64 = 300;
    let mut plain = Playback::new(&cart, replay.clone()).unwrap();
    let mut debugger = Debugger::new(cart.clone().into(), Playback::new(&cart, replay).unwrap(), FRAMES);
    let (mut known, mut revisits) = (BTreeMap::<Moment, String>::new(), 0);
    debugger.run(Command::GoTo(Moment::start_of(FRAMES / 2)));
    for _ in 0..120 {
        let before = debugger.stop().clone();
        let direction = if random.bool() { Forward } else { Backward };
        let stride = [Stride::In, Stride::In, Stride::Over, Stride::Out][random.usize(..4)];
        let processes = Vec::from_iter(debugger.processes());
        let process = if random.u8(..8) == 0 { random.choice(processes) } else { before.process };
        let stop = debugger.run(match (random.u8(..10), process) {
            (0, _) | (_, None) => Command::GoTo(Moment::start_of(random.u64(1..FRAMES))),
            (1, _) => Command::GoTo(random.choice(known.keys().copied().collect::<Vec<_>>()).unwrap_or_default()),
            (_, Some(process)) => Command::Step(process, stride, direction),
        });
        _ = debugger.evaluate(stop.innermost_call(), "for key in pairs(_G) do _G[key] = nil end");
        match known.insert(stop.moment, seen(&debugger)) {
            Some(earlier) => {
                assert_eq!(earlier, known[&stop.moment], "at {}", stop.moment);
                revisits += 1;
            }
            None => assert!(stop.moment.is_between_frames() || known[&stop.moment].contains(".lua")),
        }
    }
    assert!(revisits > 10 && known.len() > 30, "{revisits} revisits of {} moments", known.len());

    debugger.run(Command::GoTo(Moment::start_of(FRAMES)));
    (0..FRAMES).for_each(|_| plain.play_frame(&mut std::io::sink()).unwrap());
    assert!(state(&plain.console) == state(debugger.console()));
}

#[test]
fn stopping_and_wandering_through_the_games_finds_the_same_values_and_leaves_the_same_states() {
    let mut random = fastrand::Rng::with_seed(20);
    for name in GAMES {
        let (cart, replay) = game(name);
        is_unchanged_by_traps(&cart, &replay);
        wander(cart, replay, &mut random);
    }
}
