//! Seeded random Lua programs, which end, and which print nothing that the manual leaves open.

use everett_lua::Random;

/// What every program starts with. `object` has every operator, and each use of one is logged.
const PRELUDE: &str = r#"
local function show(value)
  if value ~= value then return "nan" end
  if type(value) == "table" or type(value) == "function" then return type(value) end
  -- Lua 5.4.4 blames a division by zero on an earlier line.
  local text = tostring(value):gsub("%-nan", "nan")
  return text:match("attempt to divide.*") or text:match("attempt to perform 'n.*") or text
end
local function log(...)
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = show(parts[i]) end
  print(table.concat(parts, " "))
  return ...
end
local meta = { __call = function(_, ...) return log(...) end, __close = function(_, e) log("close", e) end }
for _, event in ipairs { "add", "sub", "mul", "div", "mod", "idiv", "pow", "unm", "band", "bor", "bxor", "shl", "shr",
  "bnot", "len", "eq", "lt", "le", "index", "newindex" } do
  meta["__" .. event] = function(a, b) log(event, a, b) return #event end
end
local object, other, store = setmetatable({}, meta), setmetatable({}, meta), { 1, 2.5, x = 3, y = -4 }
"#;

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "7",
    "(-1)",
    "(-8)",
    "63",
    "64",
    "255",
    "0.5",
    "(-2.25)",
    "3.0",
    "1e100",
    "(1/0)",
    "(0/0)",
    "1125899906842623",
    "1125899906842624",
    "(-1125899906842625)",
    "9007199254740993",
    "9007199254740992.0",
    "0x100000001B3",
    "math.maxinteger",
    "math.mininteger",
];
const OTHERS: &[&str] = &["nil", "true", "false", "'10'", "' 0x1p4 '", "'ab'", "''", "object", "other", "store"];
const OPERATORS: &[&str] = &["+", "-", "*", "+", "-", "*", "/", "//", "%", "&", "|", "~", "<<", ">>"];
const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "~="];
const FUNCTIONS: &[&str] =
    &["math.floor", "math.ceil", "math.abs", "math.tointeger", "tonumber", "math.type", "type", "log", "object"];

pub struct Generator {
    random: Random,
    /// The variables in scope, which may be assigned.
    variables: Vec<String>,
    /// The functions in scope. None can reach itself, so every program ends.
    functions: Vec<String>,
    names: usize,
    in_loop: bool,
}

impl Generator {
    pub fn program(seed: u64) -> String {
        let variables = vec!["global".to_owned()];
        let random = Random::seeded(seed, 0);
        let mut generator = Generator { random, variables, functions: Vec::new(), names: 0, in_loop: false };
        let parts: String = (0..12).map(|_| format!("log(pcall({}, 1, 2.5, 3))\n", generator.function(3))).collect();
        format!("{PRELUDE}global = 5\n{parts}")
    }

    fn below(&mut self, limit: usize) -> usize {
        (self.random.next_bits() % limit as u64) as usize
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn variable(&mut self) -> String {
        let index = self.below(self.variables.len());
        self.variables[index].clone()
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn declare(&mut self) -> String {
        let name = self.name();
        self.variables.push(name.clone());
        name
    }

    fn scoped(&mut self, in_loop: bool, generate: impl FnOnce(&mut Self) -> String) -> String {
        let (variables, functions) = (self.variables.len(), self.functions.len());
        let outer = std::mem::replace(&mut self.in_loop, in_loop);
        let text = generate(self);
        self.variables.truncate(variables);
        self.functions.truncate(functions);
        self.in_loop = outer;
        text
    }

    /// Expressions assign nothing, because the order in which operands are read is not defined.
    fn expression(&mut self, depth: usize) -> String {
        if depth == 0 {
            return match self.below(40) {
                0 => self.pick(OTHERS).to_owned(),
                1..4 => {
                    self.pick(&["object", "store.x", "store[1]", "store[2]", "(...)", "select('#', ...)"]).to_owned()
                }
                4..14 => self.pick(&NUMBERS[..10]).to_owned(),
                14..20 => self.pick(NUMBERS).to_owned(),
                _ => self.variable(),
            };
        }
        let (left, right) = (self.operand(depth), self.operand(depth));
        match self.below(24) {
            0..6 => format!("({left} {} {right})", self.pick(&OPERATORS[..7])),
            6..11 => format!("({left} {} {right})", self.pick(OPERATORS)),
            11..14 => format!("({} and {left} or {right})", self.condition(depth - 1)),
            14 => format!("({} {left})", self.pick(&["-", "-", "~"])),
            15 => format!("({left} ^ 2)"),
            // No `__concat`: Lua 5.4.4 reads freed memory if its stack grows during one.
            16 => format!("#(show({left}) .. show({right}) .. 1.5 .. #object)"),
            17 => format!("{}({left})", self.pick(FUNCTIONS)),
            18 => format!("math.{}({left}, {right})", self.pick(&["min", "max"])),
            19 => format!("({{ {left}, k = {right}, ... }})[{}]", self.pick(&["1", "2", "'k'"])),
            20 => format!("(store[{left}] or {right})"),
            21 => format!("(object[{left}] {} {right})", self.pick(&["and", "or"])),
            _ => left,
        }
    }

    fn operand(&mut self, depth: usize) -> String {
        let depth = self.below(depth);
        self.expression(depth)
    }

    fn condition(&mut self, depth: usize) -> String {
        match self.below(if depth == 0 { 4 } else { 7 }) {
            0..4 => format!("{} {} {}", self.operand(2), self.pick(COMPARISONS), self.operand(2)),
            4 => format!("not ({})", self.condition(depth - 1)),
            _ => format!("({} {} {})", self.condition(depth - 1), self.pick(&["and", "or"]), self.condition(depth - 1)),
        }
    }

    fn list(&mut self) -> String {
        let items: Vec<_> = (0..2 + self.below(2)).map(|_| self.operand(3)).collect();
        items.join(", ") + self.pick(&["", "", ", ..."])
    }

    fn function(&mut self, depth: usize) -> String {
        self.scoped(false, |this| {
            let (first, second) = (this.declare(), this.declare());
            let body = this.statements(depth);
            format!("function({first}, {second}, ...)\n{body}return {}\nend", this.list())
        })
    }

    fn statements(&mut self, depth: usize) -> String {
        (0..2 + self.below(4)).map(|_| self.statement(depth) + "\n").collect()
    }

    fn block(&mut self, depth: usize) -> String {
        self.scoped(self.in_loop, |this| this.statements(depth - 1))
    }

    /// The body of a loop with so many variables, which it logs.
    fn loop_body(&mut self, depth: usize, variables: usize) -> (String, String) {
        let mut names = String::new();
        let body = self.scoped(true, |this| {
            names = (0..variables).map(|_| this.declare()).collect::<Vec<_>>().join(", ");
            format!("log({names})\n{}", this.statements(depth - 1))
        });
        (names, body)
    }

    fn statement(&mut self, depth: usize) -> String {
        match self.below(if depth == 0 { 11 } else { 21 }) {
            0 | 1 => {
                let values = self.list();
                format!("local {}, {} = {values}", self.declare(), self.declare())
            }
            2 | 3 => format!("{} = {}", self.variable(), self.expression(3)),
            4 => format!("{}, store.y = {}", self.variable(), self.list()),
            5 => format!("log({})", self.list()),
            6 => format!("store[{}], object.x = {}", self.operand(1), self.list()),
            7 if self.in_loop => format!("if {} then break end", self.condition(1)),
            7 | 8 => format!("local {} <close> = {}", self.name(), self.pick(&["object", "nil"])),
            9 | 10 if !self.functions.is_empty() => {
                let index = self.below(self.functions.len());
                format!("log(pcall({}, {}))", self.functions[index].clone(), self.list())
            }
            9 | 10 => format!("log({})", self.condition(2)),
            11 | 12 => format!("if {} then\n{}else\n{}end", self.condition(2), self.block(depth), self.block(depth)),
            13 => {
                let range = self.pick(&["1, 2", "3, 1, -2", "1, 0", "0.5, 1, 0.5", "math.maxinteger - 1, 1e300"]);
                let (name, body) = self.loop_body(depth, 1);
                format!("for {name} = {range} do\n{body}end")
            }
            14 => {
                let source = self.pick(&["ipairs { 4, 5.5 }", "pairs { 6, 7 }", "next, { k = 8 }"]);
                let (names, body) = self.loop_body(depth, 2);
                format!("for {names} in {source} do\n{body}end")
            }
            15 => {
                let (turns, (_, body)) = (self.name(), self.loop_body(depth, 0));
                let head = format!("local {turns} = 0\n");
                match self.below(2) {
                    0 => format!("{head}while {turns} < 2 do {turns} = {turns} + 1\n{body}end"),
                    _ => format!("{head}repeat {turns} = {turns} + 1\n{body}until {turns} > 1"),
                }
            }
            16 => {
                let (label, before, after) = (self.name(), self.block(depth), self.block(depth));
                format!("do\n{before}if {} then goto {label} end\n{after}end\n::{label}:: log()", self.condition(1))
            }
            17 | 18 => {
                let (name, function) = (self.name(), self.function(depth - 1));
                self.functions.push(name.clone());
                format!("local {name} = {function}")
            }
            19 => {
                let (thread, body) = (self.name(), self.scoped(false, |this| this.block(depth)));
                let start =
                    format!("local {thread} = coroutine.create(function(...)\n{body}log(coroutine.yield(...)) end)");
                let finish = self.pick(&["resume", "close"]);
                format!("{start}\nlog(coroutine.resume({thread}, {})) log(coroutine.{finish}({thread}))", self.list())
            }
            _ => format!("if {} then return log({}) end", self.condition(1), self.list()),
        }
    }
}
