//! Specialised code does just what the bytecode does, whatever an instruction has met before.

use everett_lua::Outcome;

use crate::host::{Blocker, Treatment, blocked, first_difference, run_files};

/// How many orders of values to try, unless the environment variable `PROGRAMS` asks for another number.
const PROGRAMS: u64 = 60;

const PRELUDE: &str = r#"
local function many(count, first)
  local t = {}
  for i = 1, count do t["k" .. i], t[i * 64] = i, i end
  t.x, t.go = first, select
  return t
end
local function none() end
local function one(x) return x end
local function three(x, y, z) return z, y, x end
local function echo(...) while true do three(coroutine.yield(coroutine.yield(...), 1)) end end
local base = { x = 1, y = 2, go = one }
local class = setmetatable({ go = three, __name = "class" }, { __index = base })
class.__index = class
local operators = { __add = one, __eq = one, __lt = one, __le = one, __len = one, __call = one, __newindex = none }
local proxy = { __index = three, __newindex = three, __sub = three, __unm = none, __lt = none, __eq = three, __call = three }
local function from(first, last)
  local t = {}
  for i = first, last do t[i] = i end
  return t
end
local INTEGERS = { 0, 1, 2, 3, -1, -7, 63, 64, 1 << 32, (1 << 50) - 1, -(1 << 50) }
local FLOATS = { 0.0, -0.0, 0.5, 1.0, 2.0, -2.25, 3.0, 2.0 ^ 50, 2.0 ^ 63, 1e300, 1 / 0, -1 / 0, 0 / 0 }
local TABLES = {
  {}, { 1, 2, 3 }, { 1, nil, 3, x = false }, { y = 1, x = 2, go = none }, many(10, 1), many(300, 2), { go = type },
  { [2] = 1, [3] = 1, [4] = false }, { [63] = 1, [64] = 2, [0.5] = 3 },
  setmetatable({}, class), setmetatable({ 5, x = 3 }, class), setmetatable(many(30), class),
  setmetatable({}, { __index = base }), setmetatable({}, { __index = one }), setmetatable({ x = 1 }, operators),
  setmetatable({ 1, nil, 3 }, proxy), setmetatable({}, { __index = setmetatable({}, proxy) }), from(0, 2), from(2, 70),
}
local FUNCTIONS = {
  none, one, three, function(...) return ... end, load "return ...", block, type, getmetatable, setmetatable, rawequal,
  math.floor, math.ceil, math.abs, math.sqrt, math.max, math.min, string.byte, string.sub, table.remove,
  function(t, x) return #t < 9 and table.insert(t, x) end, select, pcall, assert, ipairs, pairs,
  math.sin, math.cos, coroutine.wrap(none), coroutine.wrap(echo), coroutine.yield,
  next, table.unpack, math.random, setmetatable({}, proxy),
}
local OTHERS = { true, false, "", "x", "10", "abc", "k7", 1 << 50, math.mininteger, math.maxinteger }
local KINDS = { INTEGERS, FLOATS, TABLES, FUNCTIONS, OTHERS }
local function pick(list) return list[math.random(#list)] end
local function any() return math.random(20) > 1 and pick(pick(KINDS)) or nil end

--- Calls `f` mostly with one kind of value for each argument, so that it is specialised for those and then surprised.
local function try(f, first)
  local kinds = { first or pick(KINDS), pick(KINDS) }
  if math.random(4) > 1 then kinds[2] = first and pick(KINDS) or kinds[1] end
  local a, b = pick(kinds[1]), pick(kinds[2])
  for turn = 1, 24 do
    local x, y = a, b
    local choice = math.random(turn < 3 and 2 or 6)
    if choice == 2 then x, y = pick(kinds[1]), pick(kinds[2]) end
    if choice == 3 then y = pick(kinds[2]) end
    if choice == 4 then x = any() end
    if choice == 5 then y = any() end
    RESULTS = { pcall(f, x, y) }
    SUCCESSES = SUCCESSES + (RESULTS[1] and 1 or 0)
  end
end
SUCCESSES = 0
"#;

const CONSTANTS: &str = "0 1 2 7 64 -1 -8 0.0 2.0 0.5 1e999 1125899906842623 -1125899906842624 1125899906842624";

const ON_TABLES: &str = "return a.x | return a.y | return a[b] | return a[1] | return #a | a.x = b | a.z = b a.z = nil
    | a[2] = b | a[b] = a[b] | a[b] = not a[b] or nil | if #a < 9 then a[#a + 1] = b end | return a:go(b)
    | return (a:byte(1)) | return { x = a, y = b, x = b } | return { a, b } | local x = a G = x return G
    | for i, x in ipairs(a) do b = x if i > 9 then break end end return b | for k, x in pairs(a) do b = k end return b
    | return table.remove(a) | if #a < 9 then table.insert(a, b) end | if #a < 9 then return table.insert(a, b) end
    | return getmetatable(a) | return setmetatable({}, a) | return next(a, b) | return table.unpack(a)
    | return a(b) | local x, y = a(b, 1) return y, x | a[b] = b return a[b]";

const ON_FUNCTIONS: &str = "a(b) | return (a()) | return (a(b)) | return a(b) | return (a(b, 1)) | return a(b, 1, 1)
    | local x, y = a(b) return y, x | return one(a(b)) | return (three(a(b))) | return a(three(b, 1)) | return { a(b) }
    | for x, y, z in a, b, 1 do return z, y end | local x, y, z, w = a(b) return w, z, y, x
    | for x in a, b do return x end | local co = coroutine.create(echo) coroutine.resume(co) return coroutine.resume(co, b)
    | local co = coroutine.wrap(function() for _ = 1, 3 do b = a(b) end end) co() return co(b, 1)";

const ON_ANYTHING: &str = "return -a | return ~a | return not a | return a and b | return a or b | return a == nil
    | return a ~= 'x' | return type(a) | return math.floor(a) | return (math.ceil(a)) | return one(math.abs(a))
    | return math.sqrt(a) | return math.sin(a) | return (math.cos(a)) | return assert(a, b) | return math.max(a, b) | return math.min(a, b) | return ('abc'):sub(a, a)
    | return ('abc'):byte(a) | return math.random(a, b) | return (math.random(a)) | return math.max(a, b, 1)
    | local x = a local function f() x = b return x end return x, f(), x
    | local n = 0 for i = a, b do n = n + 1 if n > 2 then return i end end
    | local n = 0 for i = 3, a, b do n = n + 1 if n > 2 then return i end end";

fn program(seed: u64) -> String {
    let mut bodies = Vec::new();
    let operands = |constant| [format!("a @ {constant}"), format!("{constant} @ a")];
    let constants = CONSTANTS.split(' ').cycle().skip(seed as usize % 14).take(3);
    for pair in constants.flat_map(operands).chain(["a @ b".to_owned(), "a @ b".to_owned()]) {
        let with = |operator| pair.replace('@', operator);
        bodies.extend("+ - * / // % ^ & | ~ << >>".split(' ').map(|it| (format!("return {}", with(it)), "nil")));
        for comparison in "< <= > >= == ~=".split(' ').map(with) {
            bodies.extend(["", "not"].map(|not| (format!("if {not}({comparison}) then return 1 end"), "nil")));
        }
    }
    for (list, first) in [(ON_TABLES, "TABLES"), (ON_FUNCTIONS, "FUNCTIONS"), (ON_ANYTHING, "nil")] {
        bodies.extend(list.split('|').flat_map(|body| [(); 2].map(|()| (body.trim().to_owned(), first))));
    }
    let tries: String =
        bodies.iter().map(|(body, first)| format!("try(function(a, b) {body} end, {first})\n")).collect();
    format!("math.randomseed({seed}){PRELUDE}{tries}print(SUCCESSES)")
}

/// The program as code from `load`, which gets its slots as it runs, and loses them at each collection.
fn loaded(seed: u64) -> String {
    let repeated = program(seed).replace("turn = 1, 24", "turn = 1, 300").replace("turn < 3", "turn < 200");
    format!("load([==[{repeated}]==])()")
}

#[test]
fn both_loops_end_each_tick_of_loaded_code_in_the_same_state() {
    for seed in 0..seeds() / 20 {
        assert_eq!(first_difference(loaded(seed).as_bytes(), i64::MAX), None, "seed {seed}");
    }
}

fn seeds() -> u64 {
    std::env::var("PROGRAMS").map_or(PROGRAMS, |count| count.parse().unwrap())
}

#[test]
fn both_loops_end_each_tick_in_the_same_state_as_the_values_change_their_kinds() {
    let successes = run_files(&[("kinds.lua", program(0).as_bytes())], Treatment::GENTLE);
    assert!(successes.trim().parse().is_ok_and(|count: u32| count > 2_000), "too few calls succeed: {successes}");
    for seed in 0..seeds() {
        assert_eq!(first_difference(program(seed).as_bytes(), i64::MAX), None, "seed {seed}");
    }
}

/// A damaged state can make a function of any length, and so one whose code runs off its end.
#[test]
fn a_loaded_function_that_is_cut_short_does_not_run_on_into_another() {
    const SCRIPT: &str = "
        local functions = {}
        for i = 1, 4 do functions[i] = load 'local n = 0.5 for i = 1, 99 do n = n + i end n = n * n n = n - 1 return n' end
        collectgarbage()
        block()
        while true do for i = 1, 4 do pcall(functions[i]) end end";
    const PROTOTYPE: u8 = 6;
    let (mut vm, state) = blocked(SCRIPT);
    // A header has its kind in its first byte, no hash, and its length in its second half.
    let is_header = |word: &[u8]| word[..4] == [PROTOTYPE, 0, 0, 0] && word[4] > 16 && word[5..] == [0; 3];
    let headers = Vec::from_iter((0..state.len()).step_by(8).filter(|&at| is_header(&state[at..at + 8])));
    assert_eq!(headers.len(), 4);
    for header in headers {
        let mut damaged = state.clone();
        damaged[header + 4] -= 3;
        vm.restore(&damaged).unwrap();
        vm.set_steps(200_000);
        let outcome = vm.run(vm.process(), &mut Blocker);
        assert!(matches!(outcome, Outcome::Failed(_)), "{outcome:?}");
    }
}
