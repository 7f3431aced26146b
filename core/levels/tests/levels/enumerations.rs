//! The combinators.

use everett_console::limits::MAX_DEP_HEADS;

use crate::assert_each_fails;
use crate::player::{Player, assert_fails, printed};

/// The file's values were computed with Racket 8.7's `data/enumerate`.
#[test]
fn the_order_is_rackets_in_both_directions() {
    let mut main = String::from(
        r#"local function show(value)
          if getmetatable(value) or type(value) ~= "table" then return tostring(value) end
          local items = {}
          for i, item in ipairs(value) do items[i] = show(item) end
          return "{" .. table.concat(items, ",") .. "}"
        end
        local function check(expression, index, value)
          local e = load("return " .. expression, "=", "t", enum)()
          value = load("return " .. value:gsub("%-?%d+", "big'%0'"), "=", "t", enum)()
          print(expression, e:count() or "infinite", e:index(value), show(e:at(enum.big(index))))
          os.write()
        end
        "#,
    );
    let rows: Vec<&str> = include_str!("enumerate.tsv").lines().skip(1).collect();
    for row in &rows {
        let cells: Vec<&str> = row.split('\t').collect();
        main += &format!("check({:?}, {:?}, {:?})\n", cells[0], cells[2], cells[3]);
    }
    let printed = Player::new(&main).printed();
    assert_eq!(printed.lines().count(), 844);
    printed.lines().zip(rows).for_each(|(found, expected)| assert_eq!(found, expected));
}

#[test]
fn at_and_index_are_inverses_in_random_nestings() {
    assert_eq!(printed(include_str!("nestings.lua")), "true");
}

#[test]
fn large_enumerations_fit_the_least_ram_and_a_few_ticks() {
    let cases = [
        ("enum.array(enum.below(32768), 1000)", "e:random()", 1),
        ("enum.permutations(200)", "e:random()", 1),
        ("enum.subsets(enum.below(5000))", "e:random()", 1),
        ("enum.list(enum.below(6))", "e:random(enum.pow(2, 3000))", 3),
        ("enum.tuple(enum.nat, enum.nat, enum.nat)", "e:random(enum.pow(2, 60000))", 2),
        ("enum.array(enum.nat, 1000)", "e:random(enum.pow(2, 4000))", 8),
    ];
    for (enumeration, value, most_ticks) in cases {
        let mut player = Player::new(&format!("local e = {enumeration} print(e:contains(e:at(e:index({value}))))"));
        assert_eq!(player.printed(), "true\n");
        let late_ticks = player.console.statistics().late_ticks;
        assert!(late_ticks < most_ticks, "{enumeration} was late by {late_ticks} ticks");
    }
}

#[test]
fn a_cart_pays_for_the_libraries_only_when_it_looks_into_them() {
    let main = "local function used() collectgarbage() return collectgarbage('count') end
        local before = used()
        print(before < 24, enum.nat and used() > before + 5)";
    assert_eq!(printed(main), "true true");
}

#[test]
fn the_libraries_work_whatever_the_cart_has_done_to_its_globals() {
    let main = "local e = require('enum') next, type, select, error, enum = 1, 2, 3, 4, 5
        print(e.record { a = e.below(3) }:index { a = 2 })";
    assert_eq!(printed(main), "2");
}

#[test]
fn callbacks_may_block() {
    let main = "local function slowly(v) os.wait(2) return v end
        local e = enum.dep(enum.map(enum.nat, slowly, slowly), function(h) return slowly(enum.below(h + 1)) end)
        os.thread(function() print(e:index(e:at(20))) end)
        print(e:index(e:at(50)), os.frame() > 10)";
    assert_eq!(printed(main), "20 | 50 true");
}

#[test]
fn random_values_are_even_and_keep_below_the_bound() {
    let main = "local counts, high, half = { 0, 0, 0 }, 0, enum.pow(2, 69) * 3
        for _ = 1, 3000 do
          local n = enum.range(1, 9):random(3)
          counts[n], high = counts[n] + 1, high + (enum.below(half * 2):random() >= half and 1 or 0)
        end
        print(math.min(table.unpack(counts)) > 900, math.abs(high - 1500) < 100, enum.below(1):random(99))";
    assert_eq!(printed(main), "true true 0");
}

#[test]
fn a_value_outside_the_enumeration_is_told_which_part_is_wrong() {
    let preamble = "local n = enum.below(3)
        local twice = enum.map(enum.nat, function(n) return 2 * n end, function(v) return v // 2 end)
        local e = enum.record { rows = enum.array(enum.record { foe = enum.of { 'bat', 'crab' } }, 2) }";
    assert_each_fails(
        preamble,
        &[
            (
                "e:index { rows = { { foe = 'bat' }, { foe = 'cat' } } }",
                r#"value.rows[2].foe is "cat", but must be "bat" or "crab""#,
            ),
            ("e:index { rows = { { foe = 'bat' } } }", "value.rows[2] is nil, but must be a table"),
            ("e:index { rows = { 1, 2, 3 } }", "value.rows is a list of 3, but must be a list of 2"),
            ("e:index { row = 1 }", r#"value.row is not one of its parts: "rows""#),
            ("n:index(3)", "value is 3, but must be an integer from 0 to 2"),
            ("n:index(1.5)", "value is 1.5"),
            ("n:index('1')", r#"value is "1""#),
            ("enum.nat:index(2^70)", "must be an integer from 0 up"),
            ("enum.tuple(n):index { 1, x = 1 }", "value.x is not one of its parts"),
            ("enum.either(n, n):index { 3, 0 }", "value[1] is 3, but must be an arm from 1 to 2"),
            ("enum.concat(n, n):index { 2, -1 }", "value[2] is -1"),
            ("enum.list(n):index { 0, 7 }", "value[2] is 7"),
            ("enum.list(n):index { 0, nil, 1 }", "must be a list"),
            (
                "enum.permutations(3):index { 1, 2, 2 }",
                "value[3] is 2, but must be an integer from 1 to 3 that has not",
            ),
            ("enum.subsets(n):index { 2, 1 }", "value[2] is 1, but must be later in the enumeration"),
            ("enum.dep(n, enum.below):index { 1, 1 }", "value[2] is 1, but must be an integer from 0 to 0"),
            ("enum.except(n, 1):index(1)", "value is 1, which enum.except leaves out"),
            ("twice:index(3)", "value is 3, but comes back through enum.map as 2"),
            ("twice:index({})", "value is a table, on which enum.map's inverse fails: main.lua:2:"),
            ("twice:index(-2)", "value maps back to something that is -1"),
        ],
    );
}

#[test]
fn misuse_is_blamed_on_the_callers_line_and_says_what_is_valid() {
    assert_each_fails(
        "local n = enum.below(3)",
        &[
            ("n:at(3)", "3 is not an index of the enumeration: they go from 0 to 2"),
            ("enum.nat:at(-1)", "they are the integers from 0 up"),
            ("enum.below(0):at(0)", "there are none"),
            ("enum.below(0):random()", "there is no value to draw"),
            ("n.at(1)", "is there a '.' in its place?"),
            ("enum.nat:random()", "needs a bound"),
            ("enum.below(-1)", "must be a natural number, not -1"),
            ("enum.tuple(n, nil)", "argument 2 of enum.tuple must be an enumeration, not nil"),
            ("enum.record { n }", "must be names"),
            ("enum.of { { 1 }, 2, { 1.0 } }", "items 1 and 3 of enum.of are alike"),
            ("enum.concat(enum.nat, n)", "only the last arm"),
            ("enum.map(n, tostring)", "the inverse, must be a function"),
            ("enum.dep(n, function(h) return h == 0 and n or enum.nat end)", "all finite or all infinite"),
            ("enum.delay(function() return n end):at(0)", "is infinite, but its enumeration's is 3"),
            ("enum.permutations(1e9)", "at most 65536 bits"),
            ("enum.subsets(enum.below(enum.pow(2, 70)))", "at most 65536 bits"),
        ],
    );
}

#[test]
fn dep_counts_through_its_limit_of_heads_and_no_further() {
    let dep = "local one = enum.below(1) local e = enum.dep(enum.nat, function() return one end)";
    let last = MAX_DEP_HEADS - 1;
    assert_eq!(printed(&format!("{dep} print(e:index(e:at({last})))")), last.to_string());
    assert_fails(&format!("{dep} e:at({last} + 1)"), 1, "at most 65536 heads");
    assert_fails(&format!("{dep} e:index {{ {last} + 1, 0 }}"), 1, "at most 65536 heads");
}
