//! Scopes: which variable a name means, what each function captures, and where each `goto` leads.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Parser, Result};
use crate::compile::lexer::quote;
use crate::compile::tree::*;
use crate::compile::{MAX_LOCALS, MAX_UPVALUES};

pub struct Scopes<'s> {
    pub variables: Vec<Variable>,
    /// The variables in scope under each name, innermost last.
    visible: HashMap<&'s [u8], Vec<VariableId>>,
    /// The functions being parsed, innermost last.
    functions: Vec<FunctionScope<'s>>,
    gotos: Vec<Destination>,
    labels: usize,
}

#[derive(Default)]
struct FunctionScope<'s> {
    first_line: u32,
    /// Variables before this one belong to enclosing functions.
    first_variable: VariableId,
    /// The locals in scope, followed by those that are declared but not yet in scope.
    locals: Vec<(&'s [u8], VariableId)>,
    in_scope: usize,
    upvalues: Vec<VariableId>,
    upvalue_set: HashSet<VariableId>,
    allows_varargs: bool,
    uses_varargs: bool,
    blocks: Vec<BlockScope<'s>>,
    loops: usize,
    /// The visible labels and their lines.
    labels: HashMap<&'s [u8], (Destination, u32)>,
    /// The jumps that wait for each label, earliest first.
    pending: HashMap<&'s [u8], Vec<PendingGoto>>,
}

struct BlockScope<'s> {
    outer_locals: usize,
    first_goto: GotoId,
    labels: Vec<&'s [u8]>,
}

struct PendingGoto {
    id: GotoId,
    /// The first variable to be declared after it.
    next_variable: VariableId,
    line: u32,
    span: Range<usize>,
}

/// A `break` outside a loop waits for a label of this name, which no label can have.
const BREAK: &[u8] = b"break";

impl<'s> Scopes<'s> {
    pub fn new(environment: &'s [u8]) -> Self {
        let visible = HashMap::from([(environment, vec![ENVIRONMENT])]);
        let mut scopes = Scopes { variables: Vec::new(), visible, functions: Vec::new(), gotos: Vec::new(), labels: 0 };
        scopes.new_variable(environment);
        // It is an upvalue of the main function.
        scopes.variables[ENVIRONMENT].captured = true;
        scopes
    }

    pub fn into_chunk(self, main: FunctionBody) -> Chunk {
        Chunk { main, variables: self.variables, gotos: self.gotos }
    }

    fn function(&mut self) -> &mut FunctionScope<'s> {
        self.functions.last_mut().expect("all code is in a function")
    }

    fn new_variable(&mut self, name: &[u8]) -> VariableId {
        let name = name.into();
        self.variables.push(Variable { name, attribute: None, constant: None, assigned: false, captured: false });
        self.variables.len() - 1
    }

    pub fn allow_varargs(&mut self) {
        self.function().allows_varargs = true;
    }

    /// Notes a use of `...`, and says whether it is allowed.
    pub fn use_varargs(&mut self) -> bool {
        self.function().uses_varargs = true;
        self.function().allows_varargs
    }

    /// Brings all declared variables into scope.
    pub fn activate(&mut self) {
        let function = self.functions.last_mut().expect("all code is in a function");
        for &(name, variable) in &function.locals[function.in_scope..] {
            self.visible.entry(name).or_default().push(variable);
        }
        function.in_scope = function.locals.len();
    }

    pub fn enter_block(&mut self) {
        let first_goto = self.gotos.len();
        let function = self.function();
        function.blocks.push(BlockScope { outer_locals: function.in_scope, first_goto, labels: Vec::new() });
    }

    pub fn leave_block(&mut self) {
        let function = self.functions.last_mut().expect("all code is in a function");
        let block = function.blocks.pop().expect("a block was entered");
        for (name, _) in function.locals.drain(block.outer_locals..) {
            self.visible.get_mut(name).and_then(Vec::pop);
        }
        function.in_scope = block.outer_locals;
        for name in block.labels {
            function.labels.remove(name);
        }
    }

    pub fn enter_loop(&mut self) {
        self.function().loops += 1;
        self.enter_block();
    }

    pub fn leave_loop(&mut self) {
        self.leave_block();
        self.function().loops -= 1;
    }

    pub fn add_break(&mut self, line: u32, span: Range<usize>) {
        if self.function().loops == 0 {
            self.add_goto(BREAK, line, span);
        }
    }

    pub fn add_goto(&mut self, label: &'s [u8], line: u32, span: Range<usize>) -> GotoId {
        let (id, next_variable) = (self.gotos.len(), self.variables.len());
        let function = self.function();
        let destination = function.labels.get(label).map(|&(destination, _)| destination);
        if destination.is_none() {
            function.pending.entry(label).or_default().push(PendingGoto { id, next_variable, line, span });
        }
        self.gotos.push(destination.unwrap_or_default());
        id
    }
}

/// The parts that can fail, and so need to know where the parser is.
impl<'s> Parser<'s> {
    pub(super) fn enter_function(&mut self, first_line: u32) {
        let first_variable = self.scopes.variables.len();
        self.scopes.functions.push(FunctionScope { first_line, first_variable, ..FunctionScope::default() });
        self.scopes.enter_block();
    }

    pub(super) fn leave_function(
        &mut self,
        parameters: Vec<VariableId>,
        block: Block,
        last_line: u32,
    ) -> Result<FunctionBody> {
        self.scopes.leave_block();
        let FunctionScope { first_line, upvalues, uses_varargs, pending, .. } =
            self.scopes.functions.pop().expect("a function was entered");
        let strays = pending.iter().filter_map(|(&label, gotos)| Some((label, gotos.first()?)));
        if let Some((label, PendingGoto { line, span, .. })) = strays.min_by_key(|(_, goto)| goto.id) {
            let message = match label {
                BREAK => format!("break outside loop at line {line}"),
                _ => format!("no visible label {} for <goto> at line {line}", quote(label)),
            };
            return Err(self.error(message, span.clone()));
        }
        Ok(FunctionBody { parameters, uses_varargs, upvalues, block, first_line, last_line })
    }

    /// Declares a local, which stays out of scope until [`Scopes::activate`].
    pub(super) fn declare(&mut self, name: &'s [u8]) -> Result<VariableId> {
        let variable = self.scopes.new_variable(name);
        let function = self.scopes.function();
        function.locals.push((name, variable));
        if function.locals.len() > MAX_LOCALS {
            let line = function.first_line;
            return Err(self.error_near(&past_limit("local variables", MAX_LOCALS, line)));
        }
        Ok(variable)
    }

    pub(super) fn lookup(&self, name: &[u8]) -> Option<VariableId> {
        self.scopes.visible.get(name)?.last().copied()
    }

    /// What a name that was just read means.
    pub(super) fn resolve(&mut self, name: &[u8]) -> Result<Expression> {
        let Some(variable) = self.lookup(name) else {
            return Ok(self.resolve(ENVIRONMENT_NAME)?.then(Action::Index(Expression::string(name)), self.last_line));
        };
        if let Some(constant) = &self.scopes.variables[variable].constant {
            return Ok(Expression::Literal(constant.clone()));
        }
        let functions = &mut self.scopes.functions;
        let lacks_it =
            |scope: &&FunctionScope| variable < scope.first_variable && !scope.upvalue_set.contains(&variable);
        let outermost = functions.len() - functions.iter().rev().take_while(lacks_it).count();
        for function in &mut functions[outermost..] {
            self.scopes.variables[variable].captured = true;
            function.upvalues.push(variable);
            function.upvalue_set.insert(variable);
            if function.upvalues.len() > MAX_UPVALUES {
                let line = function.first_line;
                return Err(self.error_near(&past_limit("upvalues", MAX_UPVALUES, line)));
            }
        }
        Ok(Expression::Variable(variable))
    }

    /// Declares a label, and leads the block's waiting jumps to it. A label that `ends_block` is outside the scope of
    /// the block's variables.
    pub(super) fn declare_label(
        &mut self,
        name: &'s [u8],
        line: u32,
        span: Range<usize>,
        ends_block: bool,
    ) -> Result<LabelId> {
        let label = self.scopes.labels;
        self.scopes.labels += 1;
        let function = self.scopes.functions.last_mut().expect("all code is in a function");
        let block = function.blocks.last_mut().expect("all code is in a block");
        let locals = if ends_block { &function.locals[..block.outer_locals] } else { &function.locals };
        let destination = Destination { label, innermost: locals.last().map_or(ENVIRONMENT, |&(_, id)| id) };
        if let Some((_, other_line)) = function.labels.insert(name, (destination, line)) {
            return Err(self.error(format!("label {} already defined on line {other_line}", quote(name)), span));
        }
        block.labels.push(name);
        let Some(waiting) = function.pending.get_mut(name) else { return Ok(label) };
        for goto in waiting.split_off(waiting.partition_point(|goto| goto.id < block.first_goto)) {
            if let Some((skipped, _)) = locals.get(locals.partition_point(|&(_, id)| id < goto.next_variable)) {
                let (name, line, skipped) = (String::from_utf8_lossy(name), goto.line, quote(skipped));
                let message = format!("<goto {name}> at line {line} jumps into the scope of local {skipped}");
                return Err(self.error(message, goto.span));
            }
            self.scopes.gotos[goto.id] = destination;
        }
        Ok(label)
    }
}

fn past_limit(what: &str, limit: usize, function_line: u32) -> String {
    match function_line {
        0 => format!("too many {what} (limit is {limit}) in main function"),
        line => format!("too many {what} (limit is {limit}) in function at line {line}"),
    }
}
