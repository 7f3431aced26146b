//! Evaluating source as if it stood in a call, in a copy of the VM.

use std::collections::BTreeSet;

use super::{Call, Symbols};
use crate::compile::{Word, compile, words};
use crate::heap::Prototype;
use crate::limits::MAX_LOAD_SOURCE;
use crate::{Error, Host, Outcome, Value, Vm};

/// The steps after which an evaluation is given up.
pub const MAX_EVALUATION_STEPS: i64 = 50_000_000;
/// The most values that an evaluation gives.
const MAX_RESULTS: i64 = 1_000;
const CHUNK_NAME: &str = "expression";

impl Vm {
    /// An equal VM, in which every value of this one means the same.
    pub fn fork(&self) -> Vm {
        Vm {
            heap: self.heap.fork(),
            output: Vec::new(),
            scratch: Vec::new(),
            natives: self.natives.clone(),
            native_names: self.native_names.clone(),
            files: self.files.clone(),
            file_reader: None,
            joined: Box::default(),
            hints: Default::default(),
            #[cfg(threaded)]
            specialized: Default::default(),
            ..*self
        }
    }

    /// Becomes equal again to the VM that it was forked from.
    pub fn copy_from(&mut self, original: &Vm) {
        self.heap.copy_from(&original.heap);
        self.forget_addresses();
        self.extras = original.extras;
        self.output.clear();
    }
}

impl Symbols {
    /// The values of expressions, or what statements return. They see the variables of `call`, or with none those at
    /// the top level of the file `main`. This runs in `vm`, which should be a [fork](Vm::fork).
    pub fn evaluate(
        &self,
        vm: &mut Vm,
        host: &mut dyn Host,
        (call, main): (Option<&Call>, &str),
        source: &str,
    ) -> Result<Vec<Value>, String> {
        let body = as_block(source)?;
        let (mut parameters, mut arguments, mut constants) = (Vec::new(), Vec::new(), String::new());
        for name in variable_names(source) {
            let Some(variable) = self.resolve(call, main, &name) else { continue };
            let own = call.and_then(|call| Some(call.read(vm, self.home(call.prototype, variable)?)));
            if let Some(constant) = &self.variables[variable].constant {
                constants += &format!("local {name} = {constant} ");
            } else if own.is_some() || self.variables[variable].outer.is_some() {
                let found =
                    || Ok::<_, String>(self.locate(vm, call, main, &name)?.and_then(|mut at| at.read(vm, self)));
                arguments.push(own.map_or_else(found, |own| Ok(Some(own)))?.unwrap_or(Value::NIL));
                parameters.push(name);
            }
        }
        let locals =
            if parameters.is_empty() { String::new() } else { format!("local {} = ... ", parameters.join(", ")) };
        let chunk = compile(format!("{locals}{constants}return {{ (function() {body}\nend)() }}").as_bytes());
        let chunk = chunk.map_err(|error| error.message)?;
        let start = |vm: &mut Vm| {
            let name = vm.string(format!("={CHUNK_NAME}"))?;
            let function = Prototype::link(&mut vm.heap, &chunk, name, false).and_then(|code| vm.instantiate(code))?;
            vm.new_process(function, &arguments)
        };
        let process = start(vm).map_err(|_: Error| "there is no room in Lua RAM to evaluate it")?;
        vm.set_steps(MAX_EVALUATION_STEPS);
        match vm.run(process, host) {
            Outcome::Returned(results) => Ok(results_in(vm, results)),
            Outcome::Failed(fault) => {
                Err(fault.message.strip_prefix(&format!("{CHUNK_NAME}:1: ")).unwrap_or(&fault.message).to_owned())
            }
            Outcome::Blocked => Err("an expression cannot wait for another frame".into()),
            Outcome::OutOfSteps => {
                Err(format!("it was stopped, as it had not ended after {MAX_EVALUATION_STEPS} steps"))
            }
        }
    }

    /// Says why source is neither expressions nor statements.
    pub fn check_syntax(source: &str) -> Result<(), String> {
        as_block(source).map(drop)
    }
}

fn as_block(source: &str) -> Result<String, String> {
    if source.len() > MAX_LOAD_SOURCE {
        return Err(format!("it is longer than {} MiB", MAX_LOAD_SOURCE >> 20));
    }
    let returned = format!("return {source}");
    match compile(returned.as_bytes()) {
        Ok(_) => Ok(returned),
        Err(error) => compile(source.as_bytes()).map(|_| source.to_owned()).map_err(|_| error.message),
    }
}

/// The names in source that are not those of fields. `_ENV` comes with any of them.
fn variable_names(source: &str) -> BTreeSet<String> {
    let (mut names, mut is_field) = (BTreeSet::from(["_ENV".to_owned()]), false);
    for word in words(source.as_bytes()) {
        if let (Word::Name(name), false) = (&word, is_field) {
            names.insert(String::from_utf8_lossy(name).into_owned());
        }
        is_field = matches!(word, Word::Other(b"." | b":"));
    }
    names
}

/// The items of a list up to its last that is not nil.
fn results_in(vm: &Vm, list: Value) -> Vec<Value> {
    let Some(list) = list.as_table() else { return Vec::new() };
    let count = vm.pairs(list).filter_map(|(key, _)| key.as_small()).max().unwrap_or(0);
    (1..=count.min(MAX_RESULTS)).map(|position| vm.item(list, position)).collect()
}
