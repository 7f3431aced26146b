use everett_debugger::{Moment, Output, Reason};

use super::*;

const COUNT: &str = "
for count = 1, 1000 do
  -- Nothing runs here.
  print(count)
  os.write()
end";

fn hits_of(debugger: &mut Debugger, direction: Direction) -> Vec<String> {
    let next = || {
        let is_hit = matches!(debugger.run(Command::Continue(direction)).reason, Reason::Breakpoint(_, None));
        is_hit.then(|| value(debugger, "count"))
    };
    std::iter::from_fn(next).collect()
}

fn logged(debugger: &mut Debugger) -> Vec<(Moment, String)> {
    let lines = debugger.take_output().into_iter();
    lines
        .filter_map(|it| if let Output::Logged { moment, text, .. } = it { Some((moment, text)) } else { None })
        .collect()
}

#[test]
fn conditions_and_hit_counts_pick_the_same_moments_both_ways() {
    let cases: [(&str, &str, &[&str]); 5] = [
        ("count % 40 == 0", "", &["40", "80"]),
        ("", "3", &["3"]),
        ("count > 90", " % 4 ", &["94", "98"]),
        ("", ">=99", &["99", "100"]),
        ("count > 50", "< 3", &["51", "52"]),
    ];
    for (condition, hits, expected) in cases {
        let breakpoint = Breakpoint { condition: Some(condition.into()), hits: Some(hits.into()), ..Breakpoint::at(2) };
        let mut debugger = debug(COUNT);
        debugger.run(Command::Continue(Forward));
        assert_eq!(debugger.set_breakpoints("main.lua", vec![breakpoint])[0].line, Ok(3));
        assert!(hits_of(&mut debugger, Backward).iter().rev().eq(expected), "{condition} {hits}");
        assert_eq!(hits_of(&mut debugger, Forward), expected);
    }
}

#[test]
fn a_breakpoint_that_cannot_work_says_why() {
    let mut debugger = debug(COUNT);
    let breakpoints = vec![
        Breakpoint::at(9),
        Breakpoint { condition: Some("count ==".into()), ..Breakpoint::at(3) },
        Breakpoint { hits: Some("often".into()), ..Breakpoint::at(3) },
        Breakpoint { message: Some("{count".into()), ..Breakpoint::at(3) },
    ];
    let placed = debugger.set_breakpoints("main.lua", breakpoints);
    for (placed, why) in placed.into_iter().zip(["no code runs", "not Lua", "not a hit count", "does not start an"]) {
        assert!(placed.line.as_ref().is_err_and(|error| error.contains(why)), "{placed:?}");
    }
    assert!(debugger.set_breakpoints("other.lua", vec![Breakpoint::at(1)])[0].line.is_err());

    let failing = Breakpoint { condition: Some("count.x".into()), ..Breakpoint::at(3) };
    debugger.set_breakpoints("main.lua", vec![failing]);
    let reason = debugger.run(Command::Continue(Forward)).reason;
    assert!(matches!(&reason, Reason::Breakpoint(_, Some(error)) if error.contains("attempt to index")), "{reason:?}");
}

#[test]
fn a_log_point_lists_the_past_once_and_each_line_is_a_place_to_go() {
    let mut debugger = debug(COUNT);
    debugger.run(Command::GoTo(Moment::start_of(50)));
    let message = Some("{count} of {#{ 1, 2 }} {\"}\"} {nil}".into());
    let log_point = Breakpoint { condition: Some("count % 20 == 0".into()), message, ..Breakpoint::at(3) };
    debugger.set_breakpoints("main.lua", vec![log_point.clone()]);
    debugger.run(Command::GoTo(debugger.stop().moment));
    let past = logged(&mut debugger);
    assert_eq!(Vec::from_iter(past.iter().map(|line| &line.1)), ["20 of 2 } nil", "40 of 2 } nil"]);

    debugger.run(Command::GoTo(past[0].0));
    assert_eq!((line(&debugger), value(&mut debugger, "count")), (3, "20".into()));
    debugger.set_breakpoints("main.lua", vec![log_point]);
    assert_eq!(debugger.run(Command::Continue(Forward)).reason, Reason::End);
    assert_eq!(Vec::from_iter(logged(&mut debugger).iter().map(|line| line.0.frame)), [59, 79, 99]);
}

#[test]
fn what_the_game_prints_comes_once_and_not_before_its_line() {
    let mut debugger = debug(COUNT);
    let printed = |debugger: &mut Debugger| {
        let parts = debugger.take_output().into_iter();
        String::from_utf8(parts.flat_map(|it| if let Output::Printed(bytes) = it { bytes } else { vec![] }).collect())
            .unwrap()
    };
    run_to(&mut debugger, 3);
    assert_eq!(printed(&mut debugger), "");
    steps(&mut debugger, Stride::Over, Forward, 1);
    assert_eq!(printed(&mut debugger), "1\n");
    steps(&mut debugger, Stride::Over, Backward, 2);
    steps(&mut debugger, Stride::Over, Forward, 8);
    assert_eq!(printed(&mut debugger), "2\n3\n");
}

#[test]
fn mangled_conditions_counts_and_messages_never_panic() {
    let (mut debugger, mut random) = (debug(COUNT), fastrand::Rng::with_seed(1));
    let pieces =
        ["{", "}", "count", "\"", "é", "%", ">=", "3", "[", "]", ".", " ", "(", ")", "--", "\n", "0", ":", "..."];
    let mut placed = 0;
    for _ in 0..400 {
        let mut text = || String::from_iter((0..random.usize(..5)).map(|_| pieces[random.usize(..pieces.len())]));
        let mut breakpoint = Breakpoint::at(3);
        let [condition, hits, message, expression] = [text(), text(), text(), text()];
        match random.u8(..3) {
            0 => breakpoint.condition = Some(condition),
            1 => breakpoint.hits = Some(hits),
            _ => breakpoint.message = Some(message),
        }
        placed += usize::from(debugger.set_breakpoints("main.lua", vec![breakpoint])[0].line.is_ok());
        debugger.run(Command::GoTo(Moment::start_of(2)));
        _ = (debugger.watch(None, &expression), debugger.evaluate(None, &expression), expression.parse::<Moment>());
    }
    assert!((50..350).contains(&placed), "{placed}");
}
