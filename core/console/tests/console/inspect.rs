//! What tools see of a running cart.

use crate::player::{Player, cart, steps_per_tick};

const CROWD: &str = "os.thread(function()
  while true do
    for _ = 1, 5000 do end
    os.write('busy', { x = 1.5, 'first', nested = {} })
  end
end)
os.thread(function()
  os.wait(100)
end)
os.thread(function() end)
while true do
  for i = 1, 6 do os.post(7, i) end
  coroutine.wrap(function()
    os.write('text', ('long\\n'):rep(1000))
  end)()
end";

#[test]
fn processes_show_their_line_their_steps_and_their_sleep_even_across_late_ticks() {
    let mut player = Player::with(&cart(CROWD), steps_per_tick(1000));
    assert_eq!(player.idle(1).console.inspect().processes(0..1)[0].steps, None);
    player.console.count_steps(true);
    let inspector = player.idle(1).console.inspect();
    let processes = inspector.processes(0..10);
    let rows = processes.iter().map(|row| (row.pid, row.place.as_ref().unwrap().line, row.is_asleep));
    assert_eq!(rows.collect::<Vec<_>>(), [(1, 14, false), (2, 4, false), (3, 8, true)]);
    assert!((5000..20_000).contains(&processes[1].steps.unwrap()), "{processes:?}");
    assert_eq!(processes[2].steps, Some(0));
    assert_eq!((inspector.process_count(), inspector.processes(1..2)), (3, processes[1..2].to_vec()));
}

#[test]
fn keys_show_their_counts_and_the_start_of_their_values() {
    let mut player = Player::new(CROWD);
    let inspector = player.idle(1).console.inspect();
    let rows = inspector.keys(0..10).into_iter().map(|key| format!("{} {} {}", key.name, key.count, key.values));
    let expected = [
        "7 6 1, 2, 3, 4, ...",
        r#""text" 1 "long\nlong\nlong\nlong\nlong...""#,
        r#""busy" 1 {"first", x=1.5, nested={...}}"#,
    ];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
    assert_eq!(inspector.key_count(), 3);
}

#[test]
fn counting_and_looking_change_no_state() {
    let [mut watched, mut plain] = [(); 2].map(|()| Player::with(&cart(CROWD), steps_per_tick(1000)));
    watched.console.count_steps(true);
    for _ in 0..40 {
        assert_eq!(watched.tick(Default::default()), plain.tick(Default::default()));
        watched.console.inspect().processes(0..10);
        watched.console.inspect().keys(0..10);
    }
    assert!(watched.state() == plain.state());
}

#[test]
fn a_profile_charges_a_function_with_no_loop_and_not_its_caller() {
    let leaf = format!("local function leaf(x) {} return x end", "x = x * 3 + 1 ".repeat(50));
    let mut player = Player::new(&format!("{leaf}\nfor i = 1, 100 do pcall(leaf, 0.5); leaf(0.5) end"));
    player.console.start_profile();
    let costs = player.idle(1).console.inspect().profile();
    assert_eq!(costs.iter().map(|cost| cost.place.line).collect::<Vec<_>>(), [1, 0]);
    assert!(costs[0].steps >= 200 * 100 && costs[0].steps > 3 * costs[1].steps, "{costs:?}");
}

#[test]
fn a_profile_does_not_overstate_a_long_search() {
    let main = "local text = ('a'):rep(3000); text:find('a*b'); text:gsub('.', 'b')";
    let [mut profiled, mut plain] = [(); 2].map(|()| Player::new(main));
    profiled.console.start_profile();
    let counted = profiled.idle(1).console.inspect().profile()[0].steps;
    let steps = plain.idle(1).console.statistics().steps;
    assert!(counted.abs_diff(steps) < steps / 10, "{counted} and {steps}");
}
