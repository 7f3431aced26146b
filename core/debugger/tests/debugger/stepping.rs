use everett_debugger::Stride::{In, Out, Over};
use everett_debugger::{Moment, Reason};

use super::*;

const CALLS: &str = "
local function double(n)
  local twice = n * 2
  return twice
end
local a = double(1)
local b = a
local c = b
os.write()
local d = double(c) + 1
os.write()";

#[test]
fn steps_go_in_over_and_out() {
    let mut debugger = debug(CALLS);
    run_to(&mut debugger, 5);
    assert_eq!(steps(&mut debugger, In, Forward, 3), [2, 3, 6]);
    // Lines 6 and 7 are one fused instruction in a game that nobody debugs.
    assert_eq!(steps(&mut debugger, Over, Forward, 3), [7, 8, 9]);
    assert_eq!(debugger.stop().moment.frame, 1);
    assert_eq!(steps(&mut debugger, In, Forward, 1), [2]);
    assert_eq!(steps(&mut debugger, Out, Forward, 1), [9]);
}

#[test]
fn steps_go_back_across_frames() {
    let mut debugger = debug(CALLS);
    run_to(&mut debugger, 10);
    assert_eq!(steps(&mut debugger, In, Backward, 2), [3, 2]);
    assert_eq!(value(&mut debugger, "n"), "2");
    assert_eq!(steps(&mut debugger, Out, Backward, 1), [9]);
    assert_eq!(steps(&mut debugger, Over, Backward, 5), [8, 7, 6, 5, 1]);
    let stop = debugger.run(Command::Step(debugger.stop().process.unwrap(), Over, Backward));
    assert_eq!((stop.moment, stop.reason), (Moment::start_of(0), Reason::Start));
}

#[test]
fn each_round_of_a_loop_stops_once_on_its_first_line() {
    let mut debugger = debug(
        "
local n = 0
for i = 1, 2 do
  n = n + i
end
for _, v in ipairs({ 1 }) do
  n = n + v
end
while n < 5 do
  n = n + 1
end
repeat
  n = n - 3
until n < 0
if n > 0 then
  n = 1
elseif n < 0 then
  n = math.max(1,
    2)
end
os.write()",
    );
    run_to(&mut debugger, 1);
    assert_eq!(
        steps(&mut debugger, Over, Forward, 19),
        [2, 3, 2, 3, 2, 5, 6, 5, 8, 9, 8, 12, 13, 12, 13, 14, 16, 17, 20]
    );
}

const CROWD: &str = "
local function coin(id)
  for turn = 1, 2 do
    os.wait(id)
  end
end
for id = 1, 3 do
  os.thread(coin, id)
end
os.wait(50)
os.write()";

#[test]
fn a_step_stays_in_its_process_whatever_breakpoints_the_others_hit() {
    let mut debugger = debug(CROWD);
    debugger.set_breakpoints("main.lua", vec![Breakpoint::at(3)]);
    debugger.run(Command::Continue(Forward));
    let second = debugger.run(Command::Continue(Forward)).process;
    assert_eq!(steps(&mut debugger, Over, Forward, 2), [2, 3]);
    assert_eq!((debugger.stop().process, debugger.stop().moment.frame), (second, 2));
    assert_eq!(value(&mut debugger, "id, turn, os.pid()"), "2, 2, 3");
}

#[test]
fn a_step_leaves_a_process_only_at_its_two_ends() {
    let mut debugger = debug(CROWD);
    let first = run_to(&mut debugger, 2);
    assert_eq!(steps(&mut debugger, Over, Backward, 1), [7]);
    assert_eq!(value(&mut debugger, "id"), "1");
    debugger.run(Command::GoTo(first.moment));
    assert_eq!(steps(&mut debugger, Over, Forward, 6), [3, 2, 3, 2, 5, 2]);
    assert_ne!(debugger.stop().process, first.process);
}

#[test]
fn a_step_goes_into_a_world_or_over_it() {
    let source = "
local function menu()
  os.wait(3)
  return 7
end
local choice = os.run(menu)
os.write()";
    let mut debugger = debug(source);
    let call = run_to(&mut debugger, 5).moment;
    assert_eq!(steps(&mut debugger, In, Forward, 1), [2]);
    let worlds = debugger.processes().map(|id| (id.world, debugger.process(id).is_suspended));
    assert_eq!(Vec::from_iter(worlds), [(2, false), (1, true)]);
    debugger.run(Command::GoTo(call));
    assert_eq!(steps(&mut debugger, Over, Forward, 1), [6]);
    assert_eq!(value(&mut debugger, "choice"), "7");
}

#[test]
fn a_stack_runs_through_coroutines_and_library_calls() {
    let mut debugger = debug(
        "
local function less(a, b)
  return a < b
end
local sorter = coroutine.wrap(function(list)
  table.sort(list, less)
  coroutine.yield()
end)
sorter({ 2, 1 })
os.write()",
    );
    let process = run_to(&mut debugger, 2).process.unwrap();
    assert_eq!(Vec::from_iter(debugger.stack(process, 0..9).iter().map(|call| call.place.line)), [2, 5, 8]);
    assert_eq!(steps(&mut debugger, Out, Forward, 1), [6]);
    assert_eq!(steps(&mut debugger, Over, Forward, 1), [9]);
}

#[test]
fn an_error_stops_with_its_variables_and_can_be_stepped_back_from() {
    let mut debugger = debug(
        "
local grid = { { 1 } }
for y = 1, 2 do
  os.write()
  local cell = grid[y][1]
end",
    );
    let stop = debugger.run(Command::Continue(Forward));
    assert!(matches!(&stop.reason, Reason::Error(report) if report.contains("attempt to index a nil value")));
    assert_eq!((line(&debugger), value(&mut debugger, "y, grid")), (4, "2, {{1}}".into()));
    assert_eq!(debugger.run(Command::Continue(Forward)), stop);
    assert_eq!(steps(&mut debugger, Over, Backward, 3), [4, 3, 2]);
    assert_eq!(debugger.run(Command::GoTo(Moment::start_of(99))), stop);
    assert_eq!(stop.moment.to_string().parse(), Ok(stop.moment));
}

#[test]
fn a_search_shows_progress_and_can_be_given_up() {
    let mut debugger = debug("while true do\nos.write()\nend");
    debugger.start(Command::Continue(Forward));
    (0..30).for_each(|_| assert_eq!(debugger.work(|| false), None));
    assert_eq!(debugger.progress().map(|it| (it.done, it.total)), Some((30, 100)));
    debugger.pause();
    let paused = debugger.finish();
    assert_eq!(paused.moment, Moment::start_of(30));

    debugger.start(Command::Continue(Backward));
    (0..10).for_each(|_| assert_eq!(debugger.work(|| false), None));
    debugger.pause();
    assert_eq!(debugger.finish(), paused);
}
