//! The shapes of code that speed or the bytecode's contract depend on.

use super::compiled;
use crate::bytecode::{Constant, Function, Op};

/// `body` as a function whose parameters `a`, `b`, `c` and `d` are registers 2 to 5.
fn function(body: &str) -> Function {
    let Some(Constant::Function(function)) =
        compiled(&format!("return function(a, b, c, d) {body} end")).code.remove(0).constant
    else {
        panic!("the chunk starts with its closure")
    };
    *function
}

/// The instructions of `body`, without a final bare return.
fn code(body: &str) -> String {
    let listing: Vec<_> = function(body).code.iter().map(ToString::to_string).collect();
    listing.join("; ").trim_end_matches("; Return 2 0 0").into()
}

#[test]
fn a_multiple_assignment_copies_only_what_it_would_overwrite() {
    assert_eq!(code("a, b = a + c, b + d"), "Add 2 2 4; Add 3 3 5");
    assert_eq!(code("a, b = b, a"), "Move 6 3 0; Move 3 2 0; Move 2 6 0");
    assert_eq!(code("a[b], b = c, d"), "Move 6 3 0; Move 3 5 0; SetIndex 4 2 6");
}

#[test]
fn loops_test_at_the_bottom_and_break_in_one_jump() {
    assert_eq!(
        code("while 0 < a do if b == nil then break end a = 1 - a end"),
        "Jump 0 0 0 -> 3; EqualK 3 0 1 nil -> 4; KSub 2 2 0 1; GreaterK 2 0 1 0 -> 1"
    );
}

#[test]
fn a_local_keeps_its_value_until_a_logical_expression_has_one() {
    assert_eq!(code("a = a or b"), "JumpIf 2 0 0 -> 2; Move 2 3 0");
    assert_eq!(code("a = b or -a"), "JumpUnless 3 0 0 -> 3; Move 2 3 0; Return 2 0 0; Negate 2 2 0");
}

#[test]
fn only_a_variable_that_is_both_captured_and_assigned_has_a_cell() {
    let cells = |body| code(body).matches("NewCell").count();
    assert_eq!(cells("a = 1; local function f() return b, f end"), 0);
    assert_eq!(cells("local f; f = function() return f end"), 1);
    assert_eq!(cells("for i = 1, 2 do g(function() i = a end) end"), 1);
    assert_eq!(compiled("_ENV = nil").code[1].op, Op::NewCell);
}

#[test]
fn every_way_out_of_a_closing_scope_closes_it() {
    assert_eq!(
        code("local x <close> = a; return b()"),
        "Move 6 2 0; MarkToClose 6 0 0; Move 7 3 0; Call 7 0 255; Close 6 1 0; Return 7 255 0"
    );
    assert_eq!(code("for k in a do if b then goto out end end ::out::").matches("Close 6").count(), 2);
    assert_eq!(code("for k in a do if b then goto on end c() ::on:: end").matches("Close 6").count(), 1);
    assert_eq!(code("repeat local x <close> = a; if b then break end until x").matches("; Close 6").count(), 3);
}

#[test]
fn constants_fold_unless_the_result_is_an_error_or_nan() {
    for (expression, value) in [("-7 // 2", "-4"), ("-7 % -2.0", "-1.0"), ("5.5 % -2", "-0.5"), ("-1 >> 63.0", "1")] {
        assert_eq!(code(&format!("local k <const> = {expression}; a = k")), format!("Load 2 0 0 {value}"));
    }
    for expression in ["1 // 0", "0 / 0", "1.5 | 1", "2^63 | 1", "1e999 - 1e999"] {
        assert!(code(&format!("a = {expression}")).contains(';'), "{expression}");
    }
}

#[test]
fn escapes_and_line_breaks_are_decoded() {
    assert_eq!(code("a = '\\65\\x42\\z \n\\u{7FF}\\\r\n'"), r#"Load 2 0 0 "AB\xdf\xbf\n""#);
    assert_eq!(code("a = [=[\r\n]]\n\r\r]=]"), r#"Load 2 0 0 "]]\n\n""#);
}

#[test]
fn operands_carry_their_names_and_instructions_their_lines() {
    let function = function("return a.pos\n+\ng:m\n(\n)");
    let names: Vec<_> = function
        .names
        .iter()
        .map(|name| {
            format!("{}: {:?} {}", function.code[name.instruction as usize].line, name.kind, name.name.escape_ascii())
        })
        .collect();
    assert_eq!(names, ["2: Local a", "3: Upvalue _ENV", "3: Global g", "4: Method m", "2: Field pos"]);
}
