//! What errors say and how they look.

use super::error;
use crate::compile::{compile, excerpt, strip_preamble};

fn rendered(source: &[u8]) -> String {
    compile(source).unwrap_err().render("main.lua", source)
}

#[test]
fn messages_and_lines_are_stock_luas() {
    for (source, message) in [
        ("x = +1", "1: unexpected symbol near '+'"),
        ("function f()\r\n\n\r", "3: 'end' expected (to close 'function' at line 1) near <eof>"),
        ("(f())", "1: syntax error near <eof>"),
        ("(a) = 1", "1: syntax error near '='"),
        ("return 1 '\\65'", "1: <eof> expected near ''A''"),
        ("x = 3x", "1: malformed number near '3x'"),
        ("x = 'a\\256'", "1: decimal escape too large near ''a\\256''"),
        ("x = 'a\n", "1: unfinished string near ''a'"),
        ("--[[\n", "2: unfinished long comment (starting at line 1) near <eof>"),
        ("function f() return ... end", "1: cannot use '...' outside a vararg function near '...'"),
        ("local x <const> = 1; function f() x = 2 end", "1: attempt to assign to const variable 'x'"),
        ("local x <close>, y <close>", "1: multiple to-be-closed variables in local list"),
        ("goto a; do ::a:: end\n", "2: no visible label 'a' for <goto> at line 1"),
        ("::a:: f()\ndo ::a:: end", "2: label 'a' already defined on line 1"),
        ("repeat goto a; local x ::a:: until x", "1: <goto a> at line 1 jumps into the scope of local 'x'"),
        ("while x do f(function() break end) end", "1: break outside loop at line 1"),
    ] {
        assert_eq!(error(source), message);
    }
}

#[test]
fn an_error_marks_its_token_whatever_the_encoding_and_line_ends() {
    assert_eq!(
        rendered(b"f()\r\nx = '\xFF' then\r\n"),
        "main.lua:2: unexpected symbol near 'then'\n --> main.lua:2:9\n  |\n2 | x = '\u{FFFD}' then\n  |         ^^^^"
    );
}

#[test]
fn a_huge_line_is_cut_down_around_the_marker() {
    let padding = "f() ".repeat(10_000);
    let text = rendered(format!("{padding} ? {padding}").as_bytes());
    let [.., code, marker] = text.lines().collect::<Vec<_>>()[..] else { panic!("{text}") };
    assert!(text.len() < 500, "{text}");
    assert_eq!(code.find('?'), marker.find('^'));
}

#[test]
fn an_excerpt_marks_the_code_on_its_line() {
    assert_eq!(excerpt("a.lua", b"\r  f(x) \rg()", 2), " --> a.lua:2:3\n  |\n2 |   f(x) \n  |   ^^^^");
    assert_eq!(excerpt("a.lua", b"f()", 0) + &excerpt("a.lua", b"f()", 2), "");
}

#[test]
fn a_marker_keeps_its_place_after_tabs_wide_letters_and_control_characters() {
    let text = rendered(("\n".repeat(9) + "\tx = '猫\x1B' then").as_bytes());
    let expected = "  --> main.lua:10:11\n   |\n10 |     x = '猫␛' then\n   |               ^^^^";
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn a_preamble_goes_and_its_line_stays() {
    assert_eq!(strip_preamble(b"\xEF\xBB\xBF#!/bin/lua\r\nf()"), b"\r\nf()");
    assert_eq!(strip_preamble(b"f(#t)"), b"f(#t)");
}
