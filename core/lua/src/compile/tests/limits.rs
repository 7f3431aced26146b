//! Each limit at its value and one past it, and long sources that must reach none.

use super::{compiled, error};
use crate::compile::{MAX_LOCALS, MAX_NESTING, MAX_REGISTERS, MAX_UPVALUES};

fn assert_limit(limit: usize, message: &str, source: impl Fn(usize) -> String) {
    compiled(&source(limit));
    let error = error(&source(limit + 1));
    assert!(error.contains(message), "{error}");
}

fn names(prefix: &str, count: usize) -> String {
    (0..count).map(|index| format!("{prefix}{index}")).collect::<Vec<_>>().join(",")
}

fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn locals_upvalues_registers_and_targets_stop_at_their_limits() {
    assert_limit(MAX_LOCALS, "too many local variables (limit is 200) in main function", |count| {
        format!("local {}", names("a", count))
    });
    assert_limit(MAX_UPVALUES, "too many upvalues (limit is 255) in function at line 2", |count| {
        let (outer, inner) = (names("a", 150), names("b", count - 150));
        let sum = format!("{outer},{inner}").replace(',', "+");
        format!("local {outer} function f() local {inner}\nreturn function() return {sum} end end")
    });
    assert_limit(MAX_REGISTERS, "needs too many registers", |count| format!("return {}", names("a", count)));
    assert_limit(MAX_NESTING, "too many targets", |count| format!("{} = f()", names("a", count)));
}

#[test]
fn nesting_stops_at_its_limit_within_a_small_stack() {
    on_a_small_stack(|| {
        for (open, close) in [("do ", " end"), ("function f() ", " end")] {
            assert_limit(MAX_NESTING, "too many nested blocks", |depth| open.repeat(depth) + &close.repeat(depth));
        }
        // The last makes the deepest tree that one level of nesting can.
        for (open, close) in [("(", ")"), ("{", "}"), ("- ", ""), ("a^", ""), ("a[", "]"), ("(", "()..a<a and a or a)")]
        {
            let nest = |depth: usize| format!("local a; return {}a{}", open.repeat(depth), close.repeat(depth));
            // The statement and its expression are two levels, and a right operand is one more.
            let limit = MAX_NESTING - 2 - usize::from(close.contains(".."));
            assert_limit(limit, "too many nested expressions", nest);
            assert!(error(&nest(100_000)).contains("too many nested"));
        }
    });
}

#[test]
fn long_chains_and_lists_are_not_nesting() {
    on_a_small_stack(|| {
        for (start, link, end) in [
            ("return a", "+a", ""),
            ("a", ".b", "=1"),
            ("a", "():m{}", ""),
            ("return a", " and a", ""),
            ("if a", "<a or a", " then end"),
            ("if a then", " elseif a then", " end"),
            ("return {", "1,", "...}"),
            ("", "goto z ", "::z::"),
        ] {
            compiled(&format!("local a; {start}{}{end}", link.repeat(100_000)));
        }
        compiled(
            &(0..100_000).map(|label| format!("::a{label}:: goto a{} ", (label + 1) % 100_000)).collect::<String>(),
        );
    });
}

#[test]
fn a_long_constructor_fits_above_the_most_locals() {
    let function = compiled(&format!("local {} return {{{}}}", names("a", MAX_LOCALS), "f(1, 2),".repeat(100)));
    assert!(usize::from(function.frame_size) > MAX_LOCALS);
}
