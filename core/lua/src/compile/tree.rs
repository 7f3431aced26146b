//! The syntax tree, with names resolved and constants folded.
//!
//! The tree is only as deep as the source nests. What a parser reads in a loop, such as `a.b.c`, `a + b + c` or a run
//! of `elseif`s, is a list here, so that neither walking nor dropping the tree can overflow the stack.

use std::rc::Rc;

use crate::numeral::Number;

pub type Bytes = Rc<[u8]>;

/// The name of the variable that holds the globals.
pub const ENVIRONMENT_NAME: &[u8] = b"_ENV";
/// The `_ENV` that a chunk is given.
pub const ENVIRONMENT: VariableId = 0;

/// An index into [`Chunk::variables`]. Variables are numbered in the order of their declarations.
pub type VariableId = usize;
/// Labels are numbered through the whole chunk.
pub type LabelId = usize;
/// An index into [`Chunk::gotos`].
pub type GotoId = usize;

pub struct Chunk {
    pub main: FunctionBody,
    pub variables: Vec<Variable>,
    /// Where each `goto` leads.
    pub gotos: Vec<Destination>,
}

pub struct Variable {
    pub name: Bytes,
    pub attribute: Option<Attribute>,
    /// The value of a compile-time constant, which needs no register.
    pub constant: Option<Literal>,
    /// Whether it is assigned after its declaration.
    pub assigned: bool,
    /// Whether an inner function uses it.
    pub captured: bool,
}

impl Variable {
    pub fn needs_cell(&self) -> bool {
        self.assigned && self.captured
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attribute {
    Const,
    Close,
}

#[derive(Clone, Copy, Default)]
pub struct Destination {
    pub label: LabelId,
    /// The latest variable that is in scope at the label. A jump there leaves the scopes of all later ones.
    pub innermost: VariableId,
}

pub struct FunctionBody {
    pub parameters: Vec<VariableId>,
    pub uses_varargs: bool,
    pub upvalues: Vec<VariableId>,
    pub block: Block,
    pub first_line: u32,
    pub last_line: u32,
}

pub struct Block {
    pub statements: Vec<Statement>,
    /// The line that is blamed for closing its variables.
    pub last_line: u32,
}

pub struct Statement {
    pub kind: StatementKind,
    /// The line that is blamed for its own work, such as the stores of an assignment.
    pub line: u32,
    pub first_line: u32,
}

pub enum StatementKind {
    Local {
        variables: Vec<VariableId>,
        values: Vec<Expression>,
        /// The compile-time constants that it declares too.
        constants: Vec<VariableId>,
    },
    LocalFunction(VariableId, Box<FunctionBody>),
    /// Each target is a variable, or a chain that ends in an index.
    Assign {
        targets: Vec<Expression>,
        values: Vec<Expression>,
    },
    Call(Chain),
    Do(Block),
    If {
        /// Each with the line of its `if` or `elseif`.
        arms: Vec<(u32, Expression, Block)>,
        otherwise: Option<Block>,
    },
    While(Expression, Block),
    Repeat(Block, Expression),
    NumericFor(Box<ForLoop>),
    GenericFor(Box<ForLoop>),
    Return(Vec<Expression>),
    Break,
    Goto(GotoId),
    Label(LabelId),
}

pub struct ForLoop {
    /// The first of the hidden variables that hold the loop's state.
    pub state: VariableId,
    /// The start, limit and step, or the expressions after `in`.
    pub values: Vec<Expression>,
    pub variables: Vec<VariableId>,
    pub body: Block,
    /// The line that is blamed for starting the loop.
    pub prepare_line: u32,
    /// The line that is blamed for advancing it.
    pub advance_line: u32,
}

#[derive(Clone, PartialEq)]
pub enum Literal {
    Nil,
    Boolean(bool),
    Number(Number),
    String(Bytes),
}

impl Literal {
    pub fn is_truthy(&self) -> bool {
        !matches!(self, Literal::Nil | Literal::Boolean(false))
    }
}

pub enum Expression {
    Literal(Literal),
    /// A global is an index into `_ENV` instead.
    Variable(VariableId),
    Varargs,
    /// A call or `...` in parentheses.
    FirstValue(Box<Expression>),
    Function(Box<FunctionBody>),
    Table(Vec<Field>),
    Unary {
        operator: Unary,
        operand: Box<Expression>,
        line: u32,
    },
    Concat {
        operands: Vec<Expression>,
        line: u32,
    },
    /// `or` stops at the first operand that is truthy, `and` at the first that is not.
    Logical {
        stops_at: bool,
        operands: Vec<Expression>,
    },
    Chain(Chain),
}

/// A value and at least one step, each applied to the result so far: `a.b(c) + d < e` has four.
pub struct Chain {
    pub first: Box<Expression>,
    pub steps: Vec<Step>,
}

pub struct Step {
    pub action: Action,
    pub line: u32,
}

pub enum Action {
    Index(Expression),
    Call(Vec<Expression>),
    Method { name: Bytes, name_line: u32, arguments: Vec<Expression> },
    Arithmetic(Arithmetic, Expression),
    Compare(Comparison, Expression),
}

pub enum Field {
    Item(Expression),
    Keyed { key: Expression, value: Expression, line: u32 },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Complement,
    Not,
    Length,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    FloorDiv,
    Pow,
    And,
    Or,
    Xor,
    Shl,
    Shr,
}

impl Arithmetic {
    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor | Self::Shl | Self::Shr)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl Chain {
    /// The last step and those before it.
    pub fn split_last(&self) -> (&Step, &[Step]) {
        self.steps.split_last().expect("a chain has a step")
    }
}

impl Expression {
    pub fn string(text: &[u8]) -> Self {
        Expression::Literal(Literal::String(text.into()))
    }

    /// This expression with one more step applied to it.
    pub fn then(self, action: Action, line: u32) -> Self {
        let step = Step { action, line };
        Expression::Chain(match self {
            Expression::Chain(mut chain) => {
                chain.steps.push(step);
                chain
            }
            first => Chain { first: Box::new(first), steps: vec![step] },
        })
    }

    pub fn last_action(&self) -> Option<&Action> {
        match self {
            Expression::Chain(chain) => Some(&chain.split_last().0.action),
            _ => None,
        }
    }

    pub fn is_call(&self) -> bool {
        matches!(self.last_action(), Some(Action::Call(_) | Action::Method { .. }))
    }

    /// Whether it gives any number of values at the end of a list.
    pub fn is_multiple(&self) -> bool {
        self.is_call() || matches!(self, Expression::Varargs)
    }

    /// Visits every use of a variable, but for those inside functions.
    pub fn visit_variables(&self, visit: &mut impl FnMut(VariableId)) {
        match self {
            Expression::Literal(_) | Expression::Varargs | Expression::Function(_) => {}
            Expression::Variable(variable) => visit(*variable),
            Expression::FirstValue(operand) | Expression::Unary { operand, .. } => operand.visit_variables(visit),
            Expression::Concat { operands, .. } | Expression::Logical { operands, .. } => {
                operands.iter().for_each(|operand| operand.visit_variables(visit));
            }
            Expression::Table(fields) => {
                for field in fields {
                    if let Field::Keyed { key, .. } = field {
                        key.visit_variables(visit);
                    }
                    let (Field::Item(value) | Field::Keyed { value, .. }) = field;
                    value.visit_variables(visit);
                }
            }
            Expression::Chain(chain) => {
                chain.first.visit_variables(visit);
                for step in &chain.steps {
                    match &step.action {
                        Action::Index(operand) | Action::Arithmetic(_, operand) | Action::Compare(_, operand) => {
                            operand.visit_variables(visit);
                        }
                        Action::Call(arguments) | Action::Method { arguments, .. } => {
                            arguments.iter().for_each(|argument| argument.visit_variables(visit));
                        }
                    }
                }
            }
        }
    }
}
