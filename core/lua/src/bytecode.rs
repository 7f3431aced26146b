//! The register bytecode: what the compiler makes and the interpreter runs.
//!
//! A call frame is a window of at most [`MAX_FRAME`] stack slots. Slot 0 holds the function, slot 1 the link back to
//! the caller, and the parameters start at [`FIRST_REGISTER`]. A caller lays the callee's frame out in its own topmost
//! registers, so a call copies nothing.
//!
//! Closures are flat. A captured variable that is never assigned after its declaration is copied into the closure.
//! One that is assigned lives in a *cell* from its declaration on, and its register and the closures hold that cell.
//! Nothing ever points into a stack, so stacks are free to move.

use std::rc::Rc;

/// The first slot of a frame that holds a parameter or a local.
pub const FIRST_REGISTER: u8 = 2;
/// The most slots in one frame.
pub const MAX_FRAME: usize = 255;
/// As a count of values: all of them, up to the `top` that the last `Call` or `Varargs` left.
pub const MULTI: u8 = 255;

macro_rules! opcodes {
    ($dollar:tt $($(#[$doc:meta])* $name:ident $(+ $constant:ident)? $(-> $jump:ident)?,)*) => {
        /// Gives a macro the names of all the operations, in brackets, and then any other tokens.
        macro_rules! with_ops {
            ($dollar user:ident, $dollar($dollar rest:tt)*) => { $dollar user! { [$($name)*] $dollar($dollar rest)* } };
        }
        pub(crate) use with_ops;

        /// An operation. `R[n]` is a slot of the frame, `U[n]` a value that the closure captured, `K` the
        /// instruction's constant. Every instruction reads all of its operands before it writes its result.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum Op { $($(#[$doc])* $name,)* }

        /// Each operation's number, for use as a const generic.
        #[allow(non_upper_case_globals)]
        pub(crate) mod numbers {
            $(pub const $name: u8 = super::Op::$name as u8;)*
        }

        impl Op {
            /// The operation numbered `byte`, if there is one.
            #[inline(always)]
            pub const fn from_byte(byte: u8) -> Option<Op> {
                match byte { $(numbers::$name => Some(Op::$name),)* _ => None }
            }

            /// Whether the instruction has a constant.
            #[inline(always)]
            pub const fn has_constant(self) -> bool {
                match self { $(Op::$name => !stringify!($($constant)?).is_empty(),)* }
            }

            /// Whether `d` is the target of a jump.
            pub fn jumps(self) -> bool {
                match self { $(Op::$name => !stringify!($($jump)?).is_empty(),)* }
            }
        }
    };
}

opcodes! { $
    /// `R[a] = R[b]`
    Move,
    /// `R[a] = K`
    Load + K,
    /// `R[a]` and the `b` registers after it become nil.
    LoadNil,
    /// `R[a] = U[b]`
    GetUpvalue,
    /// `R[a] =` what the cell `U[b]` holds.
    GetUpvalueCell,
    /// The cell `U[b]` now holds `R[a]`.
    SetUpvalueCell,
    /// `R[a] =` a new cell that holds `R[b]`.
    NewCell,
    /// `R[a] =` what the cell `R[b]` holds.
    GetCell,
    /// The cell `R[b]` now holds `R[a]`.
    SetCell,

    /// `R[a] = U[b][K]`, for a string `K` and a `U[b]` that is not a cell.
    GetUpvalueField + K,
    /// `U[b][K] = R[a]`, likewise.
    SetUpvalueField + K,
    /// `R[a] = R[b][K]`, for a string `K`.
    GetField + K,
    /// `R[b][K] = R[a]`, for a string `K`.
    SetField + K,
    /// `R[a] = R[b][R[c]]`
    GetIndex,
    /// `R[b][R[c]] = R[a]`
    SetIndex,
    /// `R[a] = R[b][d]`, for `d >= 0`.
    GetItem,
    /// `R[b][d] = R[a]`, for `d >= 0`.
    SetItem,
    /// `R[a + 2] = R[b]; R[a] = R[b][K]`, for a string `K`.
    Method + K,
    /// `R[a] = {}`, with room for `b` fields and `d` list items.
    NewTable,
    /// `R[a][d + i] = R[a + i]` for `i` in `1..=b`; `b` may be [`MULTI`].
    SetList,

    /// `R[a] = R[b] + R[c]`
    Add,
    /// `R[a] = R[b] - R[c]`
    Sub,
    /// `R[a] = R[b] * R[c]`
    Mul,
    /// `R[a] = R[b] / R[c]`
    Div,
    /// `R[a] = R[b] % R[c]`
    Mod,
    /// `R[a] = R[b] // R[c]`
    FloorDiv,
    /// `R[a] = R[b] ^ R[c]`
    Pow,
    /// `R[a] = R[b] & R[c]`
    And,
    /// `R[a] = R[b] | R[c]`
    Or,
    /// `R[a] = R[b] ~ R[c]`
    Xor,
    /// `R[a] = R[b] << R[c]`
    Shl,
    /// `R[a] = R[b] >> R[c]`
    Shr,
    /// `R[a] = R[b] + K`, for a number `K`. If `c` is 1 the source said `K + R[b]`, which a metamethod can tell.
    AddK + K,
    /// `R[a] = R[b] - K`, for a number `K`.
    SubK + K,
    /// `R[a] = R[b] * K`, for a number `K`; `c` as in `AddK`.
    MulK + K,
    /// `R[a] = R[b] / K`, for a number `K`.
    DivK + K,
    /// `R[a] = R[b] % K`, for a number `K`.
    ModK + K,
    /// `R[a] = R[b] // K`, for a number `K`.
    FloorDivK + K,
    /// `R[a] = R[b] ^ K`, for a number `K`.
    PowK + K,
    /// `R[a] = R[b] & K`, for an integer `K`; `c` as in `AddK`.
    AndK + K,
    /// `R[a] = R[b] | K`, for an integer `K`; `c` as in `AddK`.
    OrK + K,
    /// `R[a] = R[b] ~ K`, for an integer `K`; `c` as in `AddK`.
    XorK + K,
    /// `R[a] = R[b] << K`, for an integer `K`.
    ShlK + K,
    /// `R[a] = R[b] >> K`, for an integer `K`.
    ShrK + K,
    /// `R[a] = K - R[b]`, for a number `K`.
    KSub + K,
    /// `R[a] = K / R[b]`, for a number `K`.
    KDiv + K,
    /// `R[a] = -R[b]`
    Negate,
    /// `R[a] = ~R[b]`
    Complement,
    /// `R[a] = not R[b]`
    Not,
    /// `R[a] = #R[b]`
    Length,
    /// `R[a] = R[b] .. ... .. R[c]`, for `b < c`. Those are the topmost live registers, and all from `b` up are spoilt.
    Concat,

    /// Jumps.
    Jump -> d,
    /// Jumps if `R[a]` is neither nil nor false.
    JumpIf -> d,
    /// Jumps if `R[a]` is nil or false.
    JumpUnless -> d,
    /// Jumps if `R[a] == R[b]` comes out as `c` (1 for true, 0 for false).
    Equal -> d,
    /// Jumps if `R[a] < R[b]` comes out as `c`.
    Less -> d,
    /// Jumps if `R[a] <= R[b]` comes out as `c`.
    LessEqual -> d,
    /// Jumps if `R[a] == K` comes out as `c`.
    EqualK + K -> d,
    /// Jumps if `R[a] < K` comes out as `c`, for a number `K`.
    LessK + K -> d,
    /// Jumps if `R[a] <= K` comes out as `c`, for a number `K`.
    LessEqualK + K -> d,
    /// Jumps if `K < R[a]` comes out as `c`, for a number `K`.
    GreaterK + K -> d,
    /// Jumps if `K <= R[a]` comes out as `c`, for a number `K`.
    GreaterEqualK + K -> d,

    /// Starts a numeric `for` from `R[a]` to `R[a + 1]` by `R[a + 2]`, whose variable is `R[a + 3]`. Jumps, to the
    /// instruction after the `ForLoop`, if it runs no times.
    ForPrepare -> d,
    /// Advances that loop, and jumps to its body unless it is over.
    ForLoop -> d,
    /// Starts a generic `for` over the four values from `R[a]`, marks `R[a + 3]` to be closed, and jumps to the
    /// `IterCall`. Every way out of the loop needs a `Close` of `a`.
    IterPrepare -> d,
    /// Fetches `c` loop variables into the registers from `R[a + 4]`; the frame must reach `R[a + 7]`. It has the same
    /// target as the `IterLoop` that always follows it, and may do that one's work too.
    IterCall -> d,
    /// Jumps to the loop's body unless `R[a + 4]` is nil.
    IterLoop -> d,

    /// Calls `R[a]` with `b` arguments from `R[a + 2]`, and leaves `c` results from `R[a]`. Either count may be
    /// [`MULTI`]. The frame must reach `R[a + 1]`, and every register from `a` up is spoilt.
    Call,
    /// Like `Call` with all results, but a Lua function takes over this frame. `Return a MULTI` always follows it.
    TailCall,
    /// Returns `b` values from `R[a]`; `b` may be [`MULTI`].
    Return,
    /// Returns `R[a]`.
    ReturnOne,
    /// `R[a] =` a closure of the function `K`. `R[a]` is written before anything is captured, so that a local function
    /// can capture itself.
    Closure + K,
    /// The first instruction of a function that uses `...`: `R[a]`, the slot after the last parameter, receives the
    /// arguments from `R[a]` up as one hidden value.
    PackVarargs,
    /// Copies `c` values of the hidden value `R[b]` to the registers from `R[a]`; `c` may be [`MULTI`].
    Varargs,
    /// Marks `R[a]` to be closed.
    MarkToClose,
    /// Closes the marked registers from `a` up, and changes no register. `b` is 1 if a `Return` of [`MULTI`] values
    /// follows.
    Close,

    // The compiler emits none of the rest: the linker puts them in place of those above.
    /// A `Move`, and then the `Move` that follows it.
    MoveMove,
    /// A `GetUpvalue`, and then the `Move` that follows it.
    UpvalueMove,
    /// A `GetUpvalue`, and then the `GetUpvalue` that follows it.
    UpvalueUpvalue,
}

/// A value that is known at compile time.
#[derive(Clone, Debug)]
pub enum Constant {
    /// `nil`
    Nil,
    /// `true` or `false`
    Boolean(bool),
    /// An integer.
    Integer(i64),
    /// A float.
    Float(f64),
    /// A string.
    String(Rc<[u8]>),
    /// The function that a `Closure` instruction instantiates.
    Function(Box<Function>),
}

/// One instruction, before it is packed into words. Fields that the operation does not use are zero.
#[derive(Clone, Debug)]
pub struct Instruction {
    /// What it does, and what the other fields mean.
    pub op: Op,
    /// First operand.
    pub a: u8,
    /// Second operand.
    pub b: u8,
    /// Third operand.
    pub c: u8,
    /// Wide operand. A jump's target is an index into [`Function::code`].
    pub d: u32,
    /// Present exactly when [`Op::has_constant`].
    pub constant: Option<Constant>,
    /// The source line that an error here is blamed on.
    pub line: u32,
    /// The line that a debugger stops at before this instruction, or 0. It is not linked.
    pub stop_line: u32,
    /// The last variable to come into scope, as an index into [`Function::variables`]. It is not linked.
    pub scope: u32,
}

/// How the source referred to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum NameKind {
    /// `global 'x'`
    Global,
    /// `local 'x'`
    Local,
    /// `upvalue 'x'`
    Upvalue,
    /// `field 'x'`
    Field,
    /// `method 'x'`
    Method,
    /// `constant 'x'`
    Constant,
}

/// The name of an operand, for messages such as "attempt to index a nil value (field 'pos')".
///
/// Operands that can be blamed have one, if the source gave them one: what is indexed or called, the operands of
/// arithmetic, bitwise, length and concatenation operators, and the variable of a `MarkToClose`.
#[derive(Clone, Debug)]
pub struct OperandName {
    /// An index into [`Function::code`].
    pub instruction: u32,
    /// The operand's register; 0 for the table of `GetUpvalueField` and `SetUpvalueField`.
    pub register: u8,
    /// What sort of name it is.
    pub kind: NameKind,
    /// The name.
    pub name: Rc<[u8]>,
}

/// Where a new closure finds a value that it captures. Cells are copied like any other value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    /// In this register of the enclosing function.
    Register(u8),
    /// In this upvalue of the enclosing function.
    Upvalue(u8),
}

/// A compiled function.
///
/// A whole chunk is a function with no captures of its own, whose `U[0]` the loader sets to the environment. A chunk
/// that assigns to `_ENV` first moves that value into a cell.
#[derive(Clone, Debug)]
pub struct Function {
    /// The instructions. Control never runs off their end.
    pub code: Vec<Instruction>,
    /// The number of named parameters, `self` included. Missing arguments arrive as nil; other registers start with
    /// leftovers.
    pub parameters: u8,
    /// The slots that a frame needs, the first two included.
    pub frame_size: u8,
    /// `U[0]`, `U[1]`...
    pub captures: Vec<Capture>,
    /// In order of instruction.
    pub names: Vec<OperandName>,
    /// The line of the `function` keyword; 0 for a chunk.
    pub first_line: u32,
    /// The line of its `end`; 0 for a chunk.
    pub last_line: u32,
    /// Where it keeps the variables that it declares or captures, by their indexes. This is not linked.
    pub homes: Vec<(usize, Home)>,
    /// For a chunk, the variables of all its functions, with `_ENV` first. This is not linked.
    pub variables: Vec<Variable>,
}

impl Function {
    /// The operation of each of its instructions, and of those of the functions within it.
    pub fn ops(&self) -> Vec<Op> {
        let inner = self.code.iter().flat_map(|instruction| match &instruction.constant {
            Some(Constant::Function(inner)) => inner.ops(),
            _ => Vec::new(),
        });
        self.code.iter().map(|instruction| instruction.op).chain(inner).collect()
    }
}

/// Where a function keeps a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Home {
    /// A register or an upvalue.
    pub slot: Capture,
    /// Whether that holds a cell, and the cell the value.
    pub is_cell: bool,
}

/// A variable of the source, for a debugger.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name.
    pub name: Rc<[u8]>,
    /// The variable that came into scope before it, perhaps in an enclosing function.
    pub outer: u32,
    /// The value of a compile-time constant, which has no [`Home`].
    pub constant: Option<Constant>,
    /// Whether it is declared outside every function and loop, so that running its file makes just one.
    pub is_top_level: bool,
}
