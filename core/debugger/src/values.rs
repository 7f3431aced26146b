//! Looking at a stop: processes, stacks, variables and expressions.

use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::ops::Range;

use everett_cart::Cart;
use everett_console::Console;
use everett_lua::compile::{code_on_line, strip_preamble};
use everett_lua::debug::{Binding, Call, Location, Position, Symbols};
use everett_lua::{Place, Table, Thread, Value, Vm};

use crate::{CallId, Debugger, ProcessId, Watch};

/// The copies of the VM that are kept, so that the tables which expressions have given can be opened.
const KEPT_COPIES: usize = 32;

/// A process of any world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Process {
    /// Which one.
    pub id: ProcessId,
    /// What `os.name` has called it, or else its function's name or place.
    pub name: String,
    /// Whether its world waits for another.
    pub is_suspended: bool,
    /// Whether `os.wait` keeps it out of its world's present frame.
    pub is_asleep: bool,
}

/// `coin (pid 3)`, with its world if that is suspended.
impl fmt::Display for Process {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} (pid {}", self.name, self.id.pid)?;
        if self.is_suspended {
            write!(f, " of suspended world {}", self.id.world)?;
        }
        f.write_str(if self.is_asleep { ", asleep)" } else { ")" })
    }
}

/// A call of one of the game's own functions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackFrame {
    /// The function's name.
    pub name: String,
    /// The line that it is at. Code from `load` has a file that the cart lacks.
    pub place: Place,
}

/// A row of a tree of values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// A variable's name, or a key as a table's constructor has it: `hp` or `[1]`.
    pub name: String,
    /// The value as source, cut to about a line.
    pub value: String,
    /// What `type` gives, or nothing for a scope.
    pub kind: &'static str,
    /// What opens it, if it has anything inside.
    pub node: Option<Node>,
    /// How many of its children are the items of a list. They come first.
    pub items: usize,
}

/// Something that has [children](Debugger::children). It is stale once the debugger has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(Contents);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Contents {
    Locals(CallId),
    Upvalues(CallId),
    Globals,
    /// In the VM itself, or in the copy with this number.
    Value(Option<u32>, Value),
}

/// What looking keeps between calls.
pub(crate) struct Values {
    /// The globals that are there at power-on, which would bury the game's own.
    library: HashSet<String>,
    copies: VecDeque<(u32, Vm)>,
    spare: Option<Vm>,
    last_copy: u32,
}

impl Values {
    pub fn new(cart: &Cart) -> Values {
        let console = Console::new(cart).expect("the cart has been powered on before");
        let vm = console.view().vm;
        let library = vm.pairs(vm.globals()).map(|(key, _)| vm.describe_key(key)).collect();
        Values { library, copies: VecDeque::new(), spare: None, last_copy: 0 }
    }

    pub fn forget(&mut self) {
        self.copies.clear();
    }
}

/// A value in a few words.
pub(crate) fn brief_text(vm: &Vm, value: Value) -> String {
    vm.describe(value, 1, 60)
}

/// A value as `print` would show it, but a table by its contents.
pub(crate) fn plain_text(vm: &Vm, value: Value) -> String {
    if value.is_string() { vm.text(value).into_owned() } else { vm.describe(value, 2, 200) }
}

impl Debugger {
    fn vm(&self) -> &Vm {
        self.console().view().vm
    }

    fn symbols(&self) -> &Symbols {
        &self.probes.symbols
    }

    /// The processes of the running world in pid order, and then those of each suspended world, outwards.
    pub fn processes(&self) -> impl Iterator<Item = ProcessId> {
        self.console().view().processes()
    }

    /// A process's name and state.
    pub fn process(&self, id: ProcessId) -> Process {
        let view = self.console().view();
        let outermost = || self.calls(id).last().map(|call| self.frame_of(&call).name);
        let name = view.process_name(id).or_else(outermost).unwrap_or_else(|| "(built in)".into());
        Process { id, name, is_suspended: id.world < view.world_depth(), is_asleep: view.is_asleep(id) }
    }

    fn calls(&self, process: ProcessId) -> impl Iterator<Item = Call> {
        let is_at = self.running == Some(process) && !self.stop.moment.is_after();
        let thread = self.console().view().thread(process).filter(|_| !self.is_busy());
        thread.into_iter().flat_map(move |it| self.vm().calls(it, if is_at { Position::At } else { Position::After }))
    }

    fn call(&self, id: CallId) -> Option<Call> {
        self.calls(id.process).nth(id.level)
    }

    /// A process's calls, innermost first, so that the position of each is its [level](CallId::level).
    pub fn stack(&self, process: ProcessId, levels: Range<usize>) -> Vec<StackFrame> {
        self.calls(process).skip(levels.start).take(levels.len()).map(|call| self.frame_of(&call)).collect()
    }

    /// How many calls a process's stack has.
    pub fn stack_depth(&self, process: ProcessId) -> usize {
        self.calls(process).count()
    }

    fn frame_of(&self, call: &Call) -> StackFrame {
        let (vm, place) = (self.vm(), self.symbols().place(self.vm(), call));
        let name = self.console().view().function_name(call.function(vm)).or_else(|| call.name(vm));
        StackFrame { name: name.unwrap_or_else(|| brief_text(vm, call.function(vm))), place }
    }

    /// The text of a line of the game, without its indentation.
    pub fn source_line(&self, place: &Place) -> String {
        let source = self.cart().sources.get(&place.file).map(|source| strip_preamble(source)).unwrap_or_default();
        let line = code_on_line(source, place.line).and_then(|span| source.get(span));
        String::from_utf8_lossy(line.unwrap_or_default()).into_owned()
    }

    /// Says why source is neither expressions nor statements.
    pub fn check_syntax(source: &str) -> Result<(), String> {
        Symbols::check_syntax(source)
    }

    /// The groups of values that a call can see. Only the first, its locals, is there when it is empty.
    pub fn scopes(&self, call: CallId) -> Vec<Variable> {
        let [reads, writes] = self.console().view().keys(call.process.world);
        let scopes = [
            ("Locals", Contents::Locals(call)),
            ("Upvalues", Contents::Upvalues(call)),
            ("Globals", Contents::Globals),
            ("Keys", Contents::Value(None, reads)),
            ("Keys written in this frame", Contents::Value(None, writes)),
            ("Mailbox", Contents::Value(None, self.console().view().mailbox(call.process))),
        ];
        let scopes = scopes.into_iter().enumerate();
        let shown =
            scopes.filter(|&(index, (_, contents))| index == 0 || !self.children(Node(contents), 0..1).is_empty());
        let row = |(_, (name, contents)): (usize, (&str, Contents))| Variable {
            name: name.into(),
            value: String::new(),
            kind: "",
            node: Some(Node(contents)),
            items: 0,
        };
        shown.map(row).collect()
    }

    fn vm_of(&self, copy: Option<u32>) -> Option<&Vm> {
        let kept = |number| self.values.copies.iter().find(|kept| kept.0 == number).map(|kept| &kept.1);
        copy.map_or(Some(self.vm()), kept).filter(|_| !self.is_busy())
    }

    /// Some of the rows inside a node: a table's pairs and then its metatable, a function's upvalues, or a suspended
    /// coroutine's locals.
    pub fn children(&self, Node(contents): Node, rows: Range<usize>) -> Vec<Variable> {
        let copy = if let Contents::Value(copy, _) = contents { copy } else { None };
        let Some(vm) = self.vm_of(copy) else { return Vec::new() };
        let named = |bindings: Vec<Binding>| bindings.into_iter().map(|binding| (binding.name, binding.value));
        let of_call = |call: Option<Call>, upvalues: bool| {
            let mut bindings = call.map(|call| self.symbols().bindings(vm, &call)).unwrap_or_default();
            bindings.retain(|binding| binding.is_upvalue == upvalues);
            named(bindings)
        };
        let fields = |table: Table| vm.pairs(table).map(|(key, value)| (vm.describe_key(key), value));
        let (skipped, children): (usize, Box<dyn Iterator<Item = (String, Value)>>) = match contents {
            Contents::Locals(call) => (0, Box::new(of_call(self.call(call), false))),
            Contents::Upvalues(call) => (0, Box::new(of_call(self.call(call), true))),
            Contents::Globals => (0, Box::new(fields(vm.globals()).filter(|it| !self.values.library.contains(&it.0)))),
            Contents::Value(_, value) => match (value.as_table(), value.as_thread()) {
                (Some(table), _) => {
                    let pairs = vm.pairs(table).map(|(key, value)| (Some(key), value));
                    let rest =
                        pairs.chain(vm.metatable(value).map(|metatable| (None, metatable.into()))).skip(rows.start);
                    let name = |key: Option<Value>| key.map_or("(metatable)".into(), |key| vm.describe_key(key));
                    (rows.start, Box::new(rest.map(move |(key, value)| (name(key), value))))
                }
                (_, Some(thread)) => (0, Box::new(of_call(innermost(vm, thread), false))),
                _ => (0, Box::new(named(self.symbols().upvalues(vm, value)))),
            },
        };
        let shown = children.skip(rows.start - skipped).take(rows.len());
        shown.map(|(name, value)| self.variable(vm, copy, name, value)).collect()
    }

    fn variable(&self, vm: &Vm, copy: Option<u32>, name: String, value: Value) -> Variable {
        let can_open = match (value.as_table(), value.as_thread()) {
            (Some(table), _) => vm.pairs(table).next().is_some() || vm.metatable(value).is_some(),
            (_, Some(thread)) => innermost(vm, thread).is_some(),
            _ => !self.symbols().upvalues(vm, value).is_empty(),
        };
        // A list's holes have no rows.
        let items = value
            .as_table()
            .map_or(0, |table| (1..=vm.len(table) as i64).filter(|&at| !vm.item(table, at).is_nil()).count());
        Variable {
            name,
            value: vm.describe(value, 2, if value.is_string() { 2_000 } else { 120 }),
            kind: value.type_of().name(),
            node: can_open.then_some(Node(Contents::Value(copy, value))),
            items,
        }
    }

    /// Evaluates in the spare copy.
    fn values_of(&mut self, at: Option<CallId>, source: &str) -> Result<(Vec<Value>, &Vm), String> {
        if self.is_busy() {
            return Err("the game is running: pause it first".into());
        }
        let (process, call) = (at.map(|at| at.process), at.and_then(|at| self.call(at)));
        let mut paused = self.seeker.console_mut().paused();
        let values = paused.evaluate(&self.probes.symbols, (process, call.as_ref()), source, &mut self.values.spare)?;
        Ok((values, self.values.spare.as_ref().expect("it has been evaluated in")))
    }

    /// The value of an expression in a call, or with none at the top level of `main.lua`. It runs on a copy, so nothing
    /// that it does lasts. Several values are shown together, and only a single one can be opened.
    pub fn evaluate(&mut self, at: Option<CallId>, source: &str) -> Result<Variable, String> {
        let (values, _) = self.values_of(at, source)?;
        let vm = self.values.spare.take().expect("it has been evaluated in");
        self.values.last_copy += 1;
        let describe = |value| self.variable(&vm, Some(self.values.last_copy), source.into(), value);
        let mut result = describe(values.first().copied().unwrap_or(Value::NIL));
        for &value in values.iter().skip(1) {
            result = Variable { value: format!("{}, {}", result.value, describe(value).value), node: None, ..result };
        }
        if result.node.is_none() {
            self.values.spare = Some(vm);
        } else {
            self.values.copies.push_back((self.values.last_copy, vm));
            if self.values.copies.len() > KEPT_COPIES {
                self.values.spare = self.values.copies.pop_front().map(|oldest| oldest.1);
            }
        }
        Ok(result)
    }

    /// [`evaluate`](Self::evaluate) for a script: what the expression printed, and then its values whole, as `print`
    /// would show them but with tables as source.
    pub fn evaluate_in_full(&mut self, at: Option<CallId>, source: &str) -> Result<Vec<u8>, String> {
        const DEPTH: usize = 100;
        const BYTES: usize = 16 << 20;
        let (values, vm) = self.values_of(at, source)?;
        let text = |&value: &Value| match value.is_string() {
            true => vm.bytes(value).to_vec(),
            false => vm.describe(value, DEPTH, BYTES / values.len().max(1)).into_bytes(),
        };
        let texts = Vec::from_iter(values.iter().chain(values.is_empty().then_some(&Value::NIL)).map(text));
        let printed = self.values.spare.as_mut().map(Vm::take_output).unwrap_or_default();
        Ok([printed, texts.join(&b'\t')].concat())
    }

    /// A watch of a variable, or of a field such as `hero.hp` or `grid[y][x]`. A field's table and key are those that
    /// the expression means now.
    pub fn watch(&mut self, at: Option<CallId>, expression: &str) -> Result<Watch, String> {
        let expression = expression.trim();
        let is_name = |text: &str| !text.is_empty() && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        let parts = if is_name(expression) {
            let (call, main) = (at.and_then(|at| self.call(at)), self.console().view().main());
            if expression != "_ENV"
                && let Some(location) = self.symbols().locate(self.vm(), call.as_ref(), main, expression)?
            {
                return Ok(Watch::new(expression, location));
            }
            Some(format!("_ENV, \"{expression}\""))
        } else if let Some(rest) = expression.strip_suffix(']') {
            let splits = rest.rmatch_indices('[').map(|(at, _)| format!("({}), ({})", &rest[..at], &rest[at + 1..]));
            splits.take(100).find(|parts| Symbols::check_syntax(parts).is_ok())
        } else {
            let parts = expression.rsplit_once('.').filter(|(_, field)| is_name(field.trim()));
            parts.map(|(table, field)| format!("({table}), \"{}\"", field.trim()))
        };
        let parts = parts.ok_or_else(|| format!("{expression:?} is not a variable or a field, such as hero.hp"))?;
        let (values, _) = self.values_of(at, &parts)?;
        let copy = self.values.spare.as_ref().expect("it has been evaluated in");
        match values[..] {
            [table, key] => self.watch_field(copy, expression, table, key),
            _ => Err(format!("the table or the key of {expression} is nil")),
        }
    }

    /// A watch of the row with this name in a node.
    pub fn watch_child(&mut self, Node(contents): Node, name: &str) -> Result<Watch, String> {
        let (copy, table) = match contents {
            Contents::Locals(call) | Contents::Upvalues(call) => return self.watch(Some(call), name),
            Contents::Globals => (None, self.vm().globals().into()),
            Contents::Value(copy, value) => (copy, value),
        };
        let vm = self.vm_of(copy).ok_or("that value is from an earlier stop")?;
        let mut pairs = table.as_table().into_iter().flat_map(|table| vm.pairs(table));
        let (key, _) = pairs.find(|&(key, _)| vm.describe_key(key) == name).ok_or("that is not a table's field")?;
        self.watch_field(vm, name, table, key)
    }

    fn watch_field(&self, vm: &Vm, name: &str, owner: Value, key: Value) -> Result<Watch, String> {
        let table =
            owner.as_table().ok_or_else(|| format!("{name} is a field of a {} value", owner.type_of().name()))?;
        if !self.vm().has_given_out(vm.serial_of(owner)) {
            return Err(format!("{name} is in a table that the expression has made, and the game does not have"));
        }
        Ok(Watch::new(name, Location::field(vm, table, key)))
    }
}

fn innermost(vm: &Vm, coroutine: Thread) -> Option<Call> {
    vm.is_suspended(coroutine).then(|| vm.calls(coroutine, Position::At).next())?
}
