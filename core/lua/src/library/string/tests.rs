//! What scripts cannot see: pauses, stored matchers, steps and the RAM.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::matcher::{Capture, Matcher, PatternError, Search};
use crate::limits::{MAX_MATCH_STEPS, MAX_RAM, MAX_VALUES};
use crate::{Builder, Error, Host, Outcome, Result, Step, Thread, Vm};

type Answer = std::result::Result<Option<Vec<std::result::Result<Capture, PatternError>>>, PatternError>;

/// Searches in slices of `steps`, with a new matcher for each. Gives the answer and what it cost.
fn search(mut matcher: Matcher, subject: &str, pattern: &str, steps: u64) -> (Answer, u64) {
    let search = loop {
        match matcher.run(subject.as_bytes(), pattern.as_bytes(), steps) {
            Ok(Search::Paused) => {
                let stored = matcher.store();
                matcher = Matcher::new(0, false);
                matcher.restore(&stored).unwrap();
            }
            search => break search,
        }
    };
    let captures = (0..matcher.capture_count()).map(|index| matcher.capture(index));
    let found = captures.chain([Ok(Capture::Text(matcher.whole()))]).collect();
    (search.map(|search| (search == Search::Found).then_some(found)), matcher.spent())
}

fn patterns() -> impl Strategy<Value = String> {
    let items = "a b . %a [ab] [^a] a* .- b+ .? (a*) (.-) (.) () ( ) %1 $ %bab %f[a] [ %";
    prop::collection::vec(select(items.split(' ').collect::<Vec<_>>()), 0..7).prop_map(|items| items.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn pausing_changes_neither_answer_nor_cost(subject in "[ab ]{0,12}", pattern in patterns(), anchored: bool) {
        let in_slices_of = |steps| search(Matcher::new(0, anchored), &subject, &pattern, steps);
        prop_assert_eq!(in_slices_of(1), in_slices_of(u64::MAX));
    }

    #[test]
    fn a_damaged_matcher_comes_to_an_end(
        subject in "[ab ]{0,12}",
        pattern in patterns(),
        steps in 0..60_u64,
        damage in prop::collection::vec((any::<Index>(), select(vec![0, 1, 2, 7, 0xFF])), 1..6),
    ) {
        let mut matcher = Matcher::new(0, false);
        let _ = matcher.run(subject.as_bytes(), pattern.as_bytes(), steps);
        let mut stored = matcher.store();
        for (place, byte) in damage {
            *place.get_mut(&mut stored) = byte;
        }
        if matcher.restore(&stored).is_some() {
            matcher.set_spent(MAX_MATCH_STEPS - 10_000);
            let (_, spent) = search(matcher, &subject, &pattern, 100);
            prop_assert!(spent < MAX_MATCH_STEPS + 100);
        }
    }
}

#[test]
fn a_match_may_take_the_most_steps_and_no_more() {
    let search_after = |spent, steps| {
        let mut matcher = Matcher::new(0, false);
        matcher.set_spent(spent);
        search(matcher, "aaaaab", "a*a*ab", steps)
    };
    let (answer, cost) = search_after(0, u64::MAX);
    for steps in [1, u64::MAX] {
        assert_eq!(search_after(MAX_MATCH_STEPS - cost, steps).0, answer);
        assert_eq!(search_after(MAX_MATCH_STEPS - cost + 1, steps).0, Err(PatternError::TooManySteps));
    }
}

struct NoHost;

impl Host for NoHost {
    fn call(&mut self, _: &mut Vm, _: usize) -> Result<Step> {
        Err(Error::corrupt())
    }
}

fn start(source: &str, ram: usize) -> (Vm, Thread) {
    let mut builder = Builder::default();
    builder.add_file("main.lua", source.as_bytes()).unwrap();
    let mut vm = builder.build(ram).expect("the library starts");
    let main = vm.file("main.lua").unwrap().unwrap();
    let process = vm.new_process(main, &[]).unwrap();
    (vm, process)
}

const TICK: i64 = 100_000;

/// Runs a script in 2 MiB of RAM for up to `ticks`, none of which may overdraw its steps by much.
fn run(source: &str, ticks: usize) -> Outcome {
    let (mut vm, mut process) = start(source, 2 << 20);
    for _ in 0..ticks {
        vm.set_steps(TICK);
        let outcome = vm.run(process, &mut NoHost);
        assert!(vm.steps() > -20 * TICK, "{source} overdrew {} steps", -vm.steps());
        assert!(vm.scratch.capacity() <= 3 * vm.ram(), "{source} took {} bytes", vm.scratch.capacity());
        if !matches!(outcome, Outcome::OutOfSteps) {
            return outcome;
        }
        process = vm.process();
    }
    Outcome::OutOfSteps
}

#[test]
fn work_that_is_more_than_linear_lets_ticks_end() {
    let setup = "local s, t = ('0'):rep(1e5), {} for i = 1, 1000 do t[i] = s end";
    for call in [
        "s:find(('0*'):rep(20) .. '1')",
        "s:match('%b01')",
        "s:gmatch('(0*)%1%11')()",
        "s:gsub('[' .. s .. ']', '')",
        "s:gsub('(1*)', ('%1'):rep(1e4))",
        "('%.1s'):rep(1000):format(table.unpack(t))",
        "string.char(table.unpack(t))",
        "utf8.char(table.unpack(t))",
        "('b'):rep(1000):pack(table.unpack(t))",
    ] {
        assert!(matches!(run(&format!("{setup} return {call}"), 10), Outcome::OutOfSteps), "{call}");
    }
}

#[test]
fn a_result_larger_than_the_ram_is_refused_before_it_is_built() {
    for call in [
        "string.rep, 'x', 2e9",
        "string.pack, 'c2000000000', ''",
        "string.gsub, s, '.', s",
        "string.gsub, s, '.', function() return s end",
        "string.format, ('%s'):rep(8), s, s, s, s, s, s, s, s",
        "string.format, '%q', ('\\127'):rep(6e5)",
    ] {
        let Outcome::Failed(fault) = run(&format!("local s = ('x'):rep(4e5) pcall({call})"), 100) else {
            panic!("{call} did not fail");
        };
        assert!(fault.message.contains("ram"), "{call}: {}", fault.message);
    }
}

#[test]
fn gsub_with_a_function_takes_linear_steps() {
    let outcome = run("('x'):rep(2e5):gsub('.', function() return 'yz' end)", 500);
    assert!(matches!(outcome, Outcome::Returned(_)), "{outcome:?}");
}

#[test]
fn a_call_may_give_the_most_values_and_no_more() {
    for call in ["s:byte(1, n)", "utf8.codepoint(s, 1, n)", "s:sub(2, n):unpack(s)"] {
        let count = |n: usize| {
            let source = format!("local n = {n} local s = ('b'):rep(n) return tostring(select('#', {call}))");
            let (mut vm, process) = start(&source, MAX_RAM);
            vm.set_steps(i32::MAX.into());
            match vm.run(process, &mut NoHost) {
                Outcome::Returned(count) => vm.text(count).into_owned(),
                outcome => format!("{outcome:?}"),
            }
        };
        assert_eq!(count(MAX_VALUES), MAX_VALUES.to_string());
        assert!(count(MAX_VALUES + 1).contains("stack overflow"), "{call}");
    }
}
