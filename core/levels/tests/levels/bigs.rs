//! Numbers beyond 64 bits.

use everett_console::limits::MAX_BIG_BITS;
use num_bigint::BigInt;
use num_integer::Integer;

use crate::assert_each_fails;
use crate::player::{Player, printed, steps_per_tick};

#[test]
fn arithmetic_is_exact_on_both_sides_of_the_largest_integer() {
    let near = |bits: u32| [-1, 0, 1].map(|step| (BigInt::from(1) << bits) + step);
    let numbers = [0, 31, 32, 62, 63, 64, 130].into_iter().flat_map(near).flat_map(|number| [-&number, number]);
    let numbers: Vec<BigInt> = numbers.collect();
    let main = format!(
        "local numbers = {{ {} }}
        for _, a in ipairs(numbers) do for _, b in ipairs(numbers) do
          print(enum.add(a, b), enum.sub(a, b), enum.mul(a, b), a < b, a <= b, a == b)
          if not (math.type(a) and math.type(b)) and b ~= 0 then
            print(a + b, a - b, a * b, a // b, a % b, a & b, a | b, a ~ b)
          end
        end end",
        numbers.iter().map(|number| format!("enum.big '{number}', ")).collect::<String>()
    );
    let printed = Player::new(&main).printed().replace('\t', " ");
    let mut lines = printed.lines();
    let is_big = |number: &BigInt| i64::try_from(number).is_err();
    for (a, b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
        let ring = format!("{} {} {}", a + b, a - b, a * b);
        assert_eq!(lines.next().unwrap(), format!("{ring} {} {} {}", a < b, a <= b, a == b), "{a} and {b}");
        if (is_big(a) || is_big(b)) && b.bits() > 0 {
            let (quotient, remainder) = a.div_mod_floor(b);
            assert_eq!(lines.next().unwrap(), format!("{ring} {quotient} {remainder} {} {} {}", a & b, a | b, a ^ b));
        }
    }
}

#[test]
fn a_big_works_with_strings_floats_and_shifts() {
    let main = "local n = enum.big(' +18446744073709551616 ')
        print('<' .. n .. '>', n .. 1, ('%s'):format(-n), ~n, n >> 64, n << 1, -n >> 999999, n ^ 2, n * 2.0)
        print(n < math.huge, n > -math.huge, n > 0.5, n <= 2^64, n < 0/0, n >= 0/0, n == {}, math.max(n, 1))
        print(math.type(n - n), math.type(enum.big '-9223372036854775808'), enum.pow(-1, n + 1), enum.pow(0, 0))";
    let expected = "<18446744073709551616> 184467440737095516161 -18446744073709551616 -18446744073709551617 1 \
        36893488147419103232 -1 340282366920938463463374607431768211456 36893488147419103232 | \
        true true true true false false false 18446744073709551616 | integer integer -1 1";
    assert_eq!(printed(main), expected);
}

#[test]
fn what_has_no_exact_answer_is_an_error() {
    assert_each_fails(
        "local n = enum.pow(2, 64)",
        &[
            ("n / 2", "use '//'"),
            ("n % 0", "divide by zero"),
            ("n * 0.5", "a float with no integer representation"),
            ("n + nil", "a nil value"),
            ("n < {}", "a table value"),
            ("n ^ -1", "negative power"),
            ("n .. {}", "concatenate a table value"),
            ("enum.big('1e9')", "decimal digits"),
            ("enum.big(2^64)", "a string of digits"),
        ],
    );
}

#[test]
fn a_big_has_its_limit_of_bits_and_no_more() {
    let preamble = format!("local half = enum.pow(2, {MAX_BIG_BITS} - 1) local most = half - 1 + half");
    assert_eq!(printed(&format!("{preamble} print(enum.big(tostring(most)) == most, -most < 0)")), "true true");
    let past = ["most + 1", "half * 2", "half << 1", "1 << half", "most ^ 2", "3 ^ half", "enum.big(most .. 0)"];
    assert_each_fails(&preamble, &past.map(|line| (line, "a big has at most 65536 bits")));
}

#[test]
fn no_operation_costs_half_a_tick_and_the_long_ones_pay() {
    let preamble = "local n = enum.pow(3, 41000) local root, text = enum.pow(3, 20500), tostring(n) os.write()";
    for operation in ["root * root", "n // root", "enum.pow(3, 41000)", "tostring(n)", "enum.big(text)"] {
        let mut player = Player::new(&format!("{preamble} local _ = {operation} os.write()"));
        let statistics = player.idle(2).console.statistics();
        assert!((100_000..statistics.steps_per_tick / 2).contains(&statistics.steps), "{operation}: {statistics}");
    }
}

#[test]
fn a_state_saved_in_the_middle_of_decoding_goes_on_the_same() {
    let cart = crate::player::cart("local e = enum.permutations(300) print(e:index(e:random()))");
    let [mut first, mut second] = [(); 2].map(|()| Player::with(&cart, steps_per_tick(100_000)));
    for _ in 0..5 {
        assert!(!first.tick(Default::default()));
    }
    second.console.load_state(&first.state()).unwrap();
    assert!(first.printed().len() > 600);
    assert_eq!(second.printed(), first.output);
}
