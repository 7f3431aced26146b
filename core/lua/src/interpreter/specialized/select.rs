//! Choosing an instruction's form and operands.

use super::arithmetic::Types;
use super::forms::Form::{self, *};
use crate::bytecode::{MULTI, Op};
use crate::heap::{Address, Cells, Code, Link, Memory, Prototype, Registers, Resume};
use crate::interpreter::intrinsics;
use crate::library::{IPAIRS_NEXT, NATIVE_COUNT, RESUME, YIELD};
use crate::value::Tag;
use crate::{Value, prices};

/// How often an instruction may guess its types wrong before it settles for any numbers.
const MOST_MISSES: u8 = 8;

/// A copy of an instruction in the heap.
#[derive(Clone, Copy)]
pub(super) struct Instruction {
    pc: u32,
    code: Code,
    constant: Value,
}

impl Instruction {
    /// Those of a function, in order.
    pub fn all(memory: &[u64], prototype: Prototype) -> impl Iterator<Item = Instruction> {
        let end = prototype.0.saturating_add(memory.header(prototype.0).size()).min(memory.len());
        let addresses =
            std::iter::successors(Some(prototype.entry()), move |&pc| Some(pc + Code(memory.word(pc)).width()));
        addresses.take_while(move |&pc| pc < end).map(move |pc| {
            let code = Code(memory.word(pc));
            Instruction {
                pc: pc as u32,
                code,
                constant: if code.width() > 1 { memory.value(pc + 1) } else { Value::NIL },
            }
        })
    }

    pub fn pc(self) -> Address {
        self.pc as Address
    }

    /// Where it may jump to.
    pub fn target(self) -> Option<Address> {
        self.code
            .op()
            .is_some_and(Op::jumps)
            .then(|| (self.pc() + self.code.width()).wrapping_add_signed(self.code.jump()))
    }
}

/// A form, and its operands. Only the form, the constant and `d` depend on what has been seen.
#[derive(Clone, Copy)]
pub(super) struct Selection {
    pub form: Form,
    pub a: u8,
    pub b: u8,
    pub c: u8,
    pub d: u32,
    pub constant: Value,
}

/// The frame in which an instruction's form has just failed, and how often one has before.
#[derive(Clone, Copy)]
pub(super) struct Miss<'a> {
    pub registers: Registers<'a>,
    pub cells: Cells<'a>,
    pub count: u8,
}

/// The instructions of a function, each with the form that it starts in.
pub(super) fn first_forms(memory: &[u64], prototype: Prototype) -> Vec<(Instruction, Selection)> {
    // For each register, the fields that its constructor has yet to add.
    let mut unfilled = [0; 256];
    let forms = Instruction::all(memory, prototype).map(|instruction| {
        let (code, selection) = (instruction.code, select(instruction, None));
        if code.op() == Some(Op::NewTable) {
            unfilled[usize::from(code.a())] = code.b();
        } else if let (SetField, count @ 1..) = (selection.form, &mut unfilled[usize::from(code.b())]) {
            *count -= 1;
            return (instruction, selection.with(AddField));
        }
        (instruction, selection)
    });
    forms.collect()
}

/// The form for an instruction.
pub(super) fn select(instruction @ Instruction { code, constant, .. }: Instruction, miss: Option<Miss>) -> Selection {
    let Some(op) = code.op() else { return Selection::NONE };
    let link = |distance: u8, wanted| Value(Link::new(Resume::AfterCall, instruction.pc(), distance.into(), wanted).0);
    let plain = Selection { form: Unspecialized, a: code.a(), b: code.b(), c: code.c(), d: code.d(), constant };
    let field = |form| {
        let filter_bit = code.field_key(constant).filter_bit().trailing_zeros() as u8;
        Selection { form, c: filter_bit, d: 0, ..plain }
    };
    let either = |if_true, if_false| plain.with(if code.c() == 1 { if_true } else { if_false });
    let types = |registers: &[u8]| guess(miss, registers);
    match op {
        Op::Move | Op::MoveMove => plain.with(Move),
        Op::GetUpvalue | Op::UpvalueMove | Op::UpvalueUpvalue => plain.with(GetUpvalue),
        Op::Load => plain.with(Load),
        Op::LoadNil if code.b() == 0 => plain.with(LoadNil),
        Op::Not => plain.with(Not),
        Op::GetUpvalueCell => plain.with(GetUpvalueCell),
        Op::SetUpvalueCell => plain.with(SetUpvalueCell),
        Op::GetCell => plain.with(GetCell),
        Op::SetCell => plain.with(SetCell),

        Op::GetField => field(GetField),
        Op::GetUpvalueField => field(GetGlobal),
        Op::SetField => field(SetField),
        Op::SetUpvalueField => field(SetGlobal),
        Op::Method => field(Method),
        Op::GetIndex => plain.with(miss.map_or(FirstUse, |miss| index([GetIndex, GetCounted, GetEntry], code, miss))),
        Op::SetIndex => plain.with(miss.map_or(FirstUse, |miss| index([SetIndex, SetCounted, SetEntry], code, miss))),
        Op::GetItem => plain.with_constant(GetIndexK, Value::count(code.d() as usize)),
        Op::SetItem => plain.with_constant(SetIndexK, Value::count(code.d() as usize)),
        Op::Length => plain.with(Length),
        Op::NewTable => plain.with(NewTable),
        Op::SetList => plain.with(SetList),
        Op::NewCell => plain.with(NewCell),
        Op::Closure => plain.with(Closure),
        Op::Concat => plain.with(Concat),

        Op::Add => plain.with([AddIntegers, AddFloats, AddNumbers][types(&[code.b(), code.c()]) as usize]),
        Op::Sub => plain.with([SubIntegers, SubFloats, SubNumbers][types(&[code.b(), code.c()]) as usize]),
        Op::Mul => plain.with([MulIntegers, MulFloats, MulNumbers][types(&[code.b(), code.c()]) as usize]),
        Op::Div => plain.with([DivFloats, DivFloats, DivNumbers][types(&[code.b(), code.c()]) as usize]),
        Op::Mod => plain.with(ModIntegers),
        Op::FloorDiv => plain.with(FloorDivIntegers),
        Op::And => plain.with(AndIntegers),
        Op::Or => plain.with(OrIntegers),
        Op::Xor => plain.with(XorIntegers),
        Op::Shl => plain.with(ShlIntegers),
        Op::Shr => plain.with(ShrIntegers),
        Op::Complement => plain.with(ComplementInteger),
        Op::Negate => plain.with(NegateNumber),
        Op::KSub => plain.with(SubFromK),
        Op::KDiv => plain.with(DivIntoK),
        Op::AddK => plain.by_number([AddIntegersK, AddFloatsK, AddNumbersK], types(&[code.b()]), constant),
        Op::SubK => match negated(constant) {
            Some(negated) => plain.by_number([AddIntegersK, AddFloatsK, AddNumbersK], types(&[code.b()]), negated),
            None => plain,
        },
        Op::MulK => plain.by_number([MulIntegersK, MulFloatsK, MulNumbersK], types(&[code.b()]), constant),
        Op::DivK => {
            let float = Value::float(constant.number_or_nan());
            plain.by_number([DivFloatsK, DivFloatsK, DivNumbersK], types(&[code.b()]), float)
        }
        Op::PowK if constant.number_or_nan() == 2.0 => plain.with(Square),
        Op::ModK | Op::FloorDivK | Op::AndK | Op::OrK | Op::XorK | Op::ShlK | Op::ShrK => {
            match (types(&[code.b()]), constant.as_small().and_then(|integer| by_integer(op, integer))) {
                (Types::Integers, Some((form, integer))) => plain.with_constant(form, Value(integer as u64)),
                (Types::Integers | Types::Floats, _) if op == Op::ModK => plain.with(ModFloatsK),
                (Types::Integers | Types::Floats, _) if op == Op::FloorDivK => plain.with(FloorDivFloatsK),
                _ => plain,
            }
        }

        Op::Jump => plain.with(Jump),
        Op::JumpIf => plain.with(JumpIf),
        Op::JumpUnless => plain.with(JumpUnless),
        Op::Equal => either(Equal, Unequal),
        Op::EqualK if constant.is_small() => either(EqualK, UnequalK),
        Op::EqualK if !constant.is_number() => either(SameK, OtherK),
        Op::Less | Op::LessEqual => {
            // No form takes a NaN, so `not (a < b)` is `b <= a`.
            let (low, high) = if code.c() == 1 { (code.a(), code.b()) } else { (code.b(), code.a()) };
            let forms = match (op == Op::Less) == (code.c() == 1) {
                true => [LessIntegers, LessFloats, LessNumbers],
                false => [AtMostIntegers, AtMostFloats, AtMostNumbers],
            };
            Selection { form: forms[types(&[low, high]) as usize], a: low, b: high, ..plain }
        }
        Op::LessK | Op::LessEqualK | Op::GreaterK | Op::GreaterEqualK => {
            let forms = match (op, code.c() == 1) {
                (Op::LessK, true) | (Op::GreaterEqualK, false) => [LessIntegersK, LessFloatsK, LessNumbersK],
                (Op::LessEqualK, true) | (Op::GreaterK, false) => [AtMostIntegersK, AtMostFloatsK, AtMostNumbersK],
                (Op::GreaterK, true) | (Op::LessEqualK, false) => [GreaterIntegersK, GreaterFloatsK, GreaterNumbersK],
                _ => [AtLeastIntegersK, AtLeastFloatsK, AtLeastNumbersK],
            };
            match types(&[code.a()]) {
                Types::Integers if code.b() == 1 => {
                    plain.with_constant(forms[0], Value::from_whole_float(constant.float_or_nan()))
                }
                Types::Integers | Types::Floats => plain.with(forms[1]),
                Types::Numbers => plain.with(forms[2]),
            }
        }

        Op::ForPrepare => plain.with(ForPrepare),
        Op::ForLoop => {
            let form = match miss.map(|miss| miss.registers.above(code.a(), 2) == Value::count(1)) {
                None => CountUp,
                Some(true) => Unspecialized,
                Some(false) => CountBy,
            };
            Selection { form, d: code.d().wrapping_sub(prices::TURN as u32), ..plain }
        }
        Op::IterPrepare => plain.with(IterPrepare),
        Op::IterLoop => plain.with(IterLoop),
        Op::Close => plain.with(Close),
        Op::IterCall => match miss.map(|miss| miss.registers.get(code.a())) {
            None => plain.with(FirstUse),
            Some(IPAIRS_NEXT) if code.c() <= 2 => plain.with(NextItem),
            Some(Value::TABLE_WALK) if code.c() <= 2 => plain.with(NextPair),
            Some(iterator) if iterator.is(Tag::Closure) && code.a() < MULTI - 4 => {
                plain.with_constant(CallIterator, link(code.a() + 4, code.c()))
            }
            Some(_) => plain,
        },

        Op::Call | Op::TailCall => {
            let wanted = if op == Op::Call { code.c() } else { MULTI };
            let form = miss.map_or(FirstUse, |miss| call(op, code, wanted, miss));
            let d = miss.map_or(0, |miss| miss.registers.get(code.a()).address() as u32);
            Selection { form, c: wanted, d, constant: link(code.a(), wanted), ..plain }
        }
        Op::ReturnOne => Selection { form: ReturnOne, b: 1, ..plain },
        Op::Return if code.b() == 0 => plain.with(ReturnNothing),
        Op::Return if code.b() == MULTI => plain.with(ReturnAll),
        Op::Return => plain.with(ReturnMany),
        Op::PackVarargs => plain.with(PackVarargs),
        Op::Varargs => plain.with(Varargs),
        _ => plain,
    }
}

impl Selection {
    pub const NONE: Selection = Selection { form: Unspecialized, a: 0, b: 0, c: 0, d: 0, constant: Value::NIL };

    fn with(&self, form: Form) -> Selection {
        Selection { form, ..*self }
    }

    fn with_constant(&self, form: Form, constant: Value) -> Selection {
        Selection { form, constant, ..*self }
    }

    /// One of the forms for integers, floats and any numbers, with the constant as that form takes it.
    fn by_number(&self, forms: [Form; 3], types: Types, number: Value) -> Selection {
        match (types, number.as_small()) {
            (Types::Integers, Some(integer)) => self.with_constant(forms[0], Value(integer as u64)),
            (Types::Integers | Types::Floats, _) => self.with_constant(forms[1], Value::float(number.number_or_nan())),
            (Types::Numbers, _) => self.with_constant(forms[2], number),
        }
    }
}

/// A sum that starts as the integer 0 and goes on as a float is common, so a mix is at first taken for floats.
fn guess(miss: Option<Miss>, operands: &[u8]) -> Types {
    match miss {
        Some(Miss { count: MOST_MISSES.., .. }) => Types::Numbers,
        Some(Miss { registers, .. }) if operands.iter().any(|&operand| !registers.get(operand).is_small()) => {
            Types::Floats
        }
        _ => Types::Integers,
    }
}

/// The form for a list, for entries that count up, or for any entries. Each falls back to the next.
fn index(forms: [Form; 3], code: Code, Miss { registers, cells, count }: Miss) -> Form {
    /// With fewer entries, a table with no list may just be new.
    const MANY: usize = 16;
    let Some(table) = registers.get(code.b()).as_table().filter(|_| count < MOST_MISSES) else { return forms[0] };
    let (key, entries) = (registers.get(code.c()), table.entries(cells));
    if key.is_object() {
        forms[2]
    } else if table.list(cells).len > 0 || entries.used < MANY {
        forms[0]
    } else if entries.value_of(cells, entries.counted_position(cells, key), key).is_some() {
        forms[1]
    } else {
        forms[2]
    }
}

/// What to add in place of subtracting a number. Adding the integer 0 would lose the sign of -0.0.
fn negated(number: Value) -> Option<Value> {
    match number.as_small() {
        Some(integer) => Value::small(-integer).filter(|_| integer != 0),
        None => number.as_float().map(|float| Value::float(-float)),
    }
}

/// The form of an operator on integers, and the constant that it takes.
fn by_integer(op: Op, integer: i64) -> Option<(Form, i64)> {
    let is_power_of_two = integer > 0 && integer.count_ones() == 1;
    Some(match op {
        Op::ModK if is_power_of_two => (AndK, integer - 1),
        Op::FloorDivK if is_power_of_two => (HalveK, integer.trailing_zeros().into()),
        Op::ModK if integer > 0 => (ModK, integer),
        Op::FloorDivK if integer > 0 => (FloorDivK, integer),
        Op::AndK => (AndK, integer),
        Op::OrK => (OrK, integer),
        Op::XorK => (XorK, integer),
        Op::ShlK if (0..64).contains(&integer) => (ShlK, integer),
        Op::ShrK if (0..64).contains(&integer) => (ShrK, integer),
        _ => return None,
    })
}

/// A call is specialised for the first function that it calls.
fn call(op: Op, code: Code, wanted: u8, Miss { registers, cells, .. }: Miss) -> Form {
    let (callee, count) = (registers.get(code.a()), code.b());
    if count != MULTI && (callee.is(Tag::Bound) || callee == RESUME || callee == YIELD) {
        return CallSwitch;
    }
    if !callee.is(Tag::Native) || count == MULTI {
        let parameters = Prototype::of(cells, callee).map(|prototype| prototype.parameters(cells));
        return match op {
            _ if !callee.is(Tag::Closure) => AnyCall,
            Op::Call if count == MULTI || parameters.is_some_and(|it| it > count.into()) => CallOther,
            Op::Call => Call,
            _ if count == MULTI => TailCallWithAll,
            _ if count < MULTI - code.a() => TailCall,
            _ => Unspecialized,
        };
    }
    if callee.address() >= NATIVE_COUNT {
        return if wanted == 0 { CallHost } else { CallNative };
    }
    match (callee, count) {
        _ if !intrinsics::ALL.contains(&callee) => CallNative,
        (intrinsics::ASSERT, _) => CallAssert,
        (intrinsics::IPAIRS, 1) => CallIpairs,
        (intrinsics::PAIRS, 1) => CallPairs,
        _ if wanted > 1 && wanted != MULTI => AnyCall,
        (intrinsics::TYPE, 1) => CallType,
        (intrinsics::GETMETATABLE, 1) => CallGetMetatable,
        (intrinsics::SETMETATABLE, 2) => CallSetMetatable,
        (intrinsics::FLOOR, 1) => CallFloor,
        (intrinsics::CEIL, 1) => CallCeil,
        (intrinsics::ABS, 1) => CallAbs,
        (intrinsics::SQRT, 1) => CallSqrt,
        (intrinsics::SIN, 1) => CallSin,
        (intrinsics::COS, 1) => CallCos,
        (intrinsics::RANDOM, ..=2) => CallRandom,
        (intrinsics::MAX, 2) => CallMax,
        (intrinsics::MIN, 2) => CallMin,
        (intrinsics::BYTE, 2) => CallByte,
        (intrinsics::SUB, 3) => CallSub,
        (intrinsics::INSERT, 2) => CallInsert,
        (intrinsics::REMOVE, 1) => CallRemove,
        _ => AnyCall,
    }
}
