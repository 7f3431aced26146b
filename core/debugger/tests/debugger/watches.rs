use everett_debugger::{Moment, Reason};

use super::*;

/// Each frame makes garbage, so the hero moves in memory many times.
const FIGHT: &str = "
local junk = {}
local hero = { hp = 9 }
local other = { hp = 9 }
local lives = 3
os.thread(function()
  os.wait(10)
  hero.hp = hero.hp - 1
  os.wait(10)
  rawset(hero, 'hp', 5)
  lives = lives - 1
  os.wait(10)
  hero['h' .. 'p'] = nil
end)
local laps = 0
for frame = 1, 1000 do
  junk = ('x'):rep(200000) .. frame
  other.hp, hero.mp = frame, frame
  if frame % 30 == 0 then
    laps = math.abs(laps + 1)
  end
  os.write()
end";

/// The frame, the line and the text of every change on one side.
fn changes(debugger: &mut Debugger, expression: &str, direction: Direction) -> Vec<String> {
    let watch = debugger.watch(debugger.stop().innermost_call(), expression).unwrap();
    let next = || {
        let before = debugger.stop().moment;
        match debugger.run(Command::FindChange(watch.clone(), direction)) {
            Stop { reason: Reason::Change(text), moment, .. } => {
                Some(format!("{} {} {text}", moment.frame, line(debugger)))
            }
            stop => {
                assert_eq!((stop.reason, stop.moment), (Reason::NotFound, before));
                None
            }
        }
    };
    std::iter::from_fn(next).collect()
}

fn at_frame(frame: u64) -> Debugger {
    let mut debugger = debug(FIGHT);
    debugger.run(Command::GoTo(Moment::start_of(frame)));
    debugger
}

#[test]
fn a_field_s_changes_are_found_both_ways_whoever_makes_them() {
    let expected = [
        "0 2 hero.hp changes from nil to 9",
        "10 7 hero.hp changes from 9 to 8",
        "20 9 hero.hp changes from 8 to 5",
        "30 12 hero.hp changes from 5 to nil",
    ];
    assert!(changes(&mut at_frame(99), "hero.hp", Backward).iter().rev().eq(&expected));
    assert_eq!(changes(&mut at_frame(5), "hero.hp", Forward), expected[1..]);
    assert_eq!(changes(&mut at_frame(25), "hero[ 'hp' ]", Forward), ["30 12 hero[ 'hp' ] changes from 5 to nil"]);
}

#[test]
fn a_variable_s_changes_are_found_whether_or_not_it_is_captured() {
    assert_eq!(
        changes(&mut at_frame(50), "lives", Backward),
        ["20 10 lives changes from 3 to 2", "0 4 lives starts as 3"]
    );
    let laps = ["59 19 laps changes from 1 to 2", "29 19 laps changes from 0 to 1", "0 14 laps starts as 0"];
    assert_eq!(changes(&mut at_frame(70), "laps", Backward), laps);
    assert_eq!(changes(&mut at_frame(70), "laps", Forward), ["89 19 laps changes from 2 to 3"]);
}

#[test]
fn a_data_breakpoint_stops_after_a_change_and_before_it_going_back() {
    let mut debugger = at_frame(5);
    let hero = debugger.evaluate(None, "hero").unwrap().node.unwrap();
    let watch = debugger.watch_child(hero, "hp").unwrap();
    debugger.set_watches(vec![watch]);
    debugger.run(Command::Continue(Forward));
    assert_eq!((line(&debugger), value(&mut debugger, "hero.hp")), (7, "8".into()));
    debugger.run(Command::Continue(Backward));
    assert_eq!((line(&debugger), value(&mut debugger, "hero.hp")), (7, "9".into()));
}

#[test]
fn globals_and_list_items_can_be_watched() {
    let source = "list = { 3, 2, 1 }\nos.write()\ntable.sort(list)\nos.write()\nlist = 0\nos.write()";
    let mut debugger = debug(source);
    debugger.run(Command::GoTo(Moment::start_of(1)));
    assert_eq!(changes(&mut debugger, "list[1.0]", Forward), ["1 3 list[1.0] changes from 3 to 1"]);
    assert_eq!(changes(&mut debugger, "list", Forward), ["2 5 list changes from {1, 2, 3} to 0"]);
    for (expression, why) in [("1 + 2", "not a variable"), ("list.x", "a number value"), ("({}).x", "has made")] {
        assert!(debugger.watch(None, expression).is_err_and(|error| error.contains(why)), "{expression}");
    }
}
