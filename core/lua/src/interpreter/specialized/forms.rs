//! Every form: what it does, and what is tried when that fails.

use super::arithmetic::Types::{Floats, Integers, Numbers};
use super::arithmetic::divide;
use super::{Next, Specialized};
use crate::Value;
use crate::bytecode::{Op, numbers as op};
use crate::interpreter::intrinsics::{
    ABS, ASSERT, BYTE, CEIL, COS, FLOOR, GETMETATABLE, INSERT, IPAIRS, MAX, MIN, PAIRS, RANDOM, REMOVE, SETMETATABLE,
    SIN, SQRT, SUB, TYPE,
};
use crate::interpreter::running::Shared::{self, Metamethod};
use crate::interpreter::running::{Exit, simple};
use crate::interpreter::shortcuts;
use crate::number::Arithmetic::{Add, And, Complement, Div, FloorDiv, Mod, Mul, Negate, Or, Shl, Shr, Sub, Xor};

/// What is tried when a form fails.
#[derive(Clone, Copy)]
pub(super) enum Fallback {
    /// A wider form, with the same operands.
    To(Form),
    /// The bytecode's own cases, of this operation.
    Operation(Op),
    /// What those go on to, for a form that has tried them all.
    Shared(Shared),
    /// The bytecode's own cases, for a form that comes from several operations or seldom fails.
    Bytecode,
    /// Those too, but first the slot gets the form that suits the values at hand.
    Reselect,
}

macro_rules! forms {
    ($dollar:tt $it:ident $($name:ident = $body:expr $(=> $fallback:expr)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub(super) enum Form { $($name,)* }

        /// Gives a macro the names of all the forms.
        macro_rules! with_forms {
            ($dollar user:ident) => { $dollar user! { $($name)* } };
        }
        pub(super) use with_forms;

        /// Each form's number, for use as a const generic.
        #[allow(non_upper_case_globals)]
        pub(super) mod numbers {
            $(pub const $name: u8 = super::Form::$name as u8;)*
        }

        pub(super) const fn fallback(form: u8) -> Fallback {
            use {Fallback::*, Form::*};
            match form {
                $(numbers::$name => [$($fallback,)? Bytecode][0],)*
                _ => Bytecode,
            }
        }

        impl Specialized<'_, '_> {
            /// Runs the slot in a form, or gives `None` and changes nothing.
            #[inline(always)]
            pub(super) fn run<const FORM: u8>(&mut self) -> Option<Next> {
                let $it = self;
                match FORM {
                    $(numbers::$name => $body,)*
                    _ => None,
                }
            }
        }
    };
}

// A name that ends in K has a constant for its second operand.
forms! { $ it
    Unspecialized = None;
    FirstUse = None => Reselect;
    Move = it.finish(it.b());
    Load = it.load();
    LoadNil = it.finish(Value::NIL);
    Not = it.finish((!it.b().is_truthy()).into());
    GetUpvalue = it.finish(it.upvalue()?);
    GetUpvalueCell = it.get_cell(it.upvalue()?);
    SetUpvalueCell = it.set_cell(it.upvalue()?);
    GetCell = it.get_cell(it.b());
    SetCell = it.set_cell(it.b());

    GetField = it.get_field(it.b()) => To(FindField);
    FindField = it.find_field(it.b()) => Shared(Metamethod);
    GetGlobal = it.get_field(it.upvalue()?) => To(FindGlobal);
    FindGlobal = it.find_field(it.upvalue()?) => Shared(Metamethod);
    SetField = it.set_field(it.b()) => To(StoreField);
    AddField = it.add_field() => To(StoreField);
    StoreField = it.store_field(it.b()) => Shared(Metamethod);
    SetGlobal = it.set_field(it.upvalue()?) => To(StoreGlobal);
    StoreGlobal = it.store_field(it.upvalue()?) => Shared(Metamethod);
    Method = it.method() => To(OwnMethod);
    OwnMethod = it.own_method() => To(FindMethod);
    FindMethod = it.find_method() => Shared(Metamethod);
    GetIndex = it.finish(it.listed(it.b(), it.c())?.get(0)) => To(GetCounted);
    GetCounted = it.get_counted(it.c()) => To(GetEntry);
    GetEntry = it.get_entry(it.c()) => To(FindIndex);
    FindIndex = it.index::<{ op::GetIndex }>(Form::GetIndex) => Reselect;
    GetIndexK = it.finish(it.listed(it.b(), it.constant())?.get(0)) => Operation(Op::GetItem);
    SetIndex = it.set_item(it.c()) => To(SetEntry);
    SetCounted = it.set_counted(it.c()) => To(SetEntry);
    SetEntry = it.set_entry(it.c()) => To(StoreIndex);
    StoreIndex = it.index::<{ op::SetIndex }>(Form::SetIndex) => Reselect;
    SetIndexK = it.set_item(it.constant()) => Operation(Op::SetItem);
    Length = it.length();
    NewTable = it.execute::<{ op::NewTable }>();
    SetList = it.execute::<{ op::SetList }>();
    NewCell = it.execute::<{ op::NewCell }>();
    Closure = it.execute::<{ op::Closure }>();
    Concat = Some(it.exit(it.slot.pc(), Exit::General));

    AddIntegers = it.arithmetic(Add, Integers, it.b(), it.c()) => Reselect;
    AddFloats = it.arithmetic(Add, Floats, it.b(), it.c()) => Reselect;
    AddNumbers = it.arithmetic(Add, Numbers, it.b(), it.c()) => Operation(Op::Add);
    SubIntegers = it.arithmetic(Sub, Integers, it.b(), it.c()) => Reselect;
    SubFloats = it.arithmetic(Sub, Floats, it.b(), it.c()) => Reselect;
    SubNumbers = it.arithmetic(Sub, Numbers, it.b(), it.c()) => Operation(Op::Sub);
    MulIntegers = it.arithmetic(Mul, Integers, it.b(), it.c()) => Reselect;
    MulFloats = it.arithmetic(Mul, Floats, it.b(), it.c()) => Reselect;
    MulNumbers = it.arithmetic(Mul, Numbers, it.b(), it.c()) => Operation(Op::Mul);
    DivFloats = it.arithmetic(Div, Floats, it.b(), it.c()) => Reselect;
    DivNumbers = it.arithmetic(Div, Numbers, it.b(), it.c()) => Operation(Op::Div);
    ModIntegers = it.arithmetic(Mod, Integers, it.b(), it.c()) => To(ModFloats);
    ModFloats = it.priced(Mod, it.c()) => Operation(Op::Mod);
    FloorDivIntegers = it.arithmetic(FloorDiv, Integers, it.b(), it.c()) => To(FloorDivFloats);
    FloorDivFloats = it.priced(FloorDiv, it.c()) => Operation(Op::FloorDiv);
    AndIntegers = it.arithmetic(And, Integers, it.b(), it.c());
    OrIntegers = it.arithmetic(Or, Integers, it.b(), it.c());
    XorIntegers = it.arithmetic(Xor, Integers, it.b(), it.c()) => Operation(Op::Xor);
    ShlIntegers = it.arithmetic(Shl, Integers, it.b(), it.c());
    ShrIntegers = it.arithmetic(Shr, Integers, it.b(), it.c());
    ComplementInteger = it.arithmetic(Complement, Integers, it.b(), it.b());
    NegateNumber = it.arithmetic(Negate, Numbers, it.b(), it.b());

    AddIntegersK = it.with_integer(|left, right| Add.integers(left, right)) => Reselect;
    AddFloatsK = it.arithmetic(Add, Floats, it.b(), it.constant()) => Reselect;
    AddNumbersK = it.arithmetic(Add, Numbers, it.b(), it.constant());
    MulIntegersK = it.with_integer(|left, right| Mul.integers(left, right)) => Reselect;
    MulFloatsK = it.arithmetic(Mul, Floats, it.b(), it.constant()) => Reselect;
    MulNumbersK = it.arithmetic(Mul, Numbers, it.b(), it.constant()) => Operation(Op::MulK);
    DivFloatsK = it.arithmetic(Div, Floats, it.b(), it.constant()) => Reselect;
    DivNumbersK = it.arithmetic(Div, Numbers, it.b(), it.constant());
    SubFromK = it.arithmetic(Sub, Numbers, it.constant(), it.b());
    DivIntoK = it.arithmetic(Div, Numbers, it.constant(), it.b());
    Square = it.square();
    ModK = it.with_integer(|left, right| divide(left, right).map(|(_, rest)| rest)) => Reselect;
    ModFloatsK = it.priced(Mod, it.constant()) => Reselect;
    FloorDivK = it.with_integer(|left, right| divide(left, right).map(|(whole, _)| whole)) => Reselect;
    FloorDivFloatsK = it.priced(FloorDiv, it.constant()) => Reselect;
    AndK = it.with_integer(|left, right| And.integers(left, right)) => Reselect;
    OrK = it.with_integer(|left, right| Or.integers(left, right));
    XorK = it.with_integer(|left, right| Xor.integers(left, right));
    ShlK = it.with_integer(|left, right| Some(left.wrapping_shl(right as u32))) => Operation(Op::ShlK);
    ShrK = it.with_integer(|left, right| Some((left as u64).wrapping_shr(right as u32) as i64)) => Operation(Op::ShrK);
    HalveK = it.with_integer(|left, right| Some(left.wrapping_shr(right as u32))) => Reselect;

    Jump = it.jump_if(true);
    JumpIf = it.jump_if(it.a().is_truthy());
    JumpUnless = it.jump_if(!it.a().is_truthy());
    Equal = it.jump_if(it.are_equal()?);
    Unequal = it.jump_if(!it.are_equal()?);
    EqualK = it.jump_if(it.is_integer()?);
    UnequalK = it.jump_if(!it.is_integer()?);
    SameK = it.jump_if(it.a() == it.constant());
    OtherK = it.jump_if(it.a() != it.constant());
    LessIntegers = it.less(Integers, it.a(), it.b(), false) => Reselect;
    LessFloats = it.less(Floats, it.a(), it.b(), false) => Reselect;
    LessNumbers = it.less(Numbers, it.a(), it.b(), false);
    AtMostIntegers = it.less(Integers, it.a(), it.b(), true) => Reselect;
    AtMostFloats = it.less(Floats, it.a(), it.b(), true) => Reselect;
    AtMostNumbers = it.less(Numbers, it.a(), it.b(), true);
    LessIntegersK = it.bound(Integers, true, false) => Reselect;
    LessFloatsK = it.bound(Floats, true, false) => Reselect;
    LessNumbersK = it.bound(Numbers, true, false);
    AtMostIntegersK = it.bound(Integers, true, true) => Reselect;
    AtMostFloatsK = it.bound(Floats, true, true) => Reselect;
    AtMostNumbersK = it.bound(Numbers, true, true);
    GreaterIntegersK = it.bound(Integers, false, false) => Reselect;
    GreaterFloatsK = it.bound(Floats, false, false) => Reselect;
    GreaterNumbersK = it.bound(Numbers, false, false);
    AtLeastIntegersK = it.bound(Integers, false, true) => Reselect;
    AtLeastFloatsK = it.bound(Floats, false, true) => Reselect;
    AtLeastNumbersK = it.bound(Numbers, false, true);

    ForPrepare = it.jump_if(!simple!(shortcuts::prepare_loop(it.registers, it.slot.a)));
    CountUp = it.count_up() => Reselect;
    CountBy = it.count_by() => Operation(Op::ForLoop);
    IterPrepare = shortcuts::prepare_iteration(it.registers, it.slot.a).then_some(Next::Jump);
    IterLoop = it.go_on();
    Close = it.execute::<{ op::Close }>();
    NextItem = it.next_item() => To(PastItems);
    NextPair = it.next_pair() => Operation(Op::IterCall);
    PastItems = it.past_items() => Operation(Op::IterCall);
    CallIterator = it.call_iterator() => Operation(Op::IterCall);

    Call = it.call_again() => To(CallOther);
    CallOther = it.call() => Operation(Op::Call);
    TailCall = it.tail_call(false) => Operation(Op::TailCall);
    TailCallWithAll = it.tail_call(true) => Operation(Op::TailCall);
    CallNative = it.native();
    CallHost = it.host();
    CallSwitch = it.switch();
    CallAssert = it.intrinsic(ASSERT, it.slot.b);
    CallIpairs = it.intrinsic(IPAIRS, 1);
    CallPairs = it.intrinsic(PAIRS, 1);
    CallType = it.intrinsic(TYPE, 1) => To(CallNative);
    CallGetMetatable = it.intrinsic(GETMETATABLE, 1) => To(CallNative);
    CallSetMetatable = it.intrinsic(SETMETATABLE, 2) => To(CallNative);
    CallFloor = it.intrinsic(FLOOR, 1) => To(CallNative);
    CallCeil = it.intrinsic(CEIL, 1) => To(CallNative);
    CallAbs = it.intrinsic(ABS, 1) => To(CallNative);
    CallSqrt = it.intrinsic(SQRT, 1) => To(CallNative);
    CallSin = it.intrinsic(SIN, 1) => To(CallNative);
    CallCos = it.intrinsic(COS, 1) => To(CallNative);
    CallRandom = it.intrinsic(RANDOM, it.slot.b) => To(CallNative);
    CallMax = it.intrinsic(MAX, 2) => To(CallNative);
    CallMin = it.intrinsic(MIN, 2) => To(CallNative);
    CallByte = it.intrinsic(BYTE, 2) => To(CallNative);
    CallSub = it.intrinsic(SUB, 3) => To(CallNative);
    CallInsert = it.intrinsic(INSERT, 2) => To(CallNative);
    CallRemove = it.intrinsic(REMOVE, 1) => To(CallNative);
    AnyCall = it.any_call();
    PackVarargs = it.execute::<{ op::PackVarargs }>();
    Varargs = it.execute::<{ op::Varargs }>();
    ReturnMany = it.return_many();
    ReturnNothing = it.leave(false, false) => To(ReturnNothingForAll);
    ReturnNothingForAll = it.leave(false, true) => To(ReturnMany);
    ReturnOne = it.leave(true, false) => To(ReturnOneForAll);
    ReturnOneForAll = it.leave(true, true) => To(ReturnMany);
    ReturnAll = it.return_all(false) => To(ReturnAllForAll);
    ReturnAllForAll = it.return_all(true) => Operation(Op::Return);
}
