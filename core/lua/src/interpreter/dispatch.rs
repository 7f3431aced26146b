//! The interpreter's inner loop.
//!
//! Each word of code costs one step, but subtracting one in every instruction would be slow. So while this loop runs,
//! `steps` has `pc` added to it. Straight-line code then pays just by advancing `pc`, and only a jump, a call or a return
//! has to adjust the counter and check whether it has run out.

use super::shortcuts;
use crate::bytecode::{MULTI, Op};
use crate::debug::Traps;
use crate::heap::{Code, Cursor, Link, Memory, Prototype, Resume};
use crate::library::{IPAIRS_NEXT, NEXT};
use crate::limits::MAX_CALL_DEPTH;
use crate::machine::{Event, Root};
use crate::number::Arithmetic;
use crate::value::Tag;
use crate::{Host, Quick, QuickArguments, Table, Value, Vm};

/// Why the inner loop let go of the heap.
pub(super) enum Exit {
    OutOfSteps,
    Blocked,
    /// The instruction at `pc` is not a common case.
    General,
    /// It calls the native with this number, whose frame is laid out so far above this one, with the top set.
    Native {
        number: usize,
        distance: u8,
        wanted: u8,
    },
    NewTable(Code),
    Closure(Code),
}

impl Vm {
    #[inline(always)]
    pub(super) fn dispatch<T: Traps>(&mut self, host: &mut dyn Host, traps: &mut T) -> Exit {
        let Vm { heap, frame, events, thread, natives, .. } = self;
        let (heap_header, cells) = (&mut heap.header, crate::heap::Cells::new(&mut heap.words));
        let mut registers = cells.registers(frame.base);
        let mut pc = frame.pc;
        let steps = &mut heap.steps;
        *steps += pc as i64;
        macro_rules! exit {
            ($exit:expr) => {{
                frame.pc = pc;
                *steps -= pc as i64;
                return $exit;
            }};
        }

        'run: loop {
            if traps.fire_at(pc) {
                exit!(Exit::Blocked);
            }
            let code = Code(cells.word(pc));
            let a = code.a();

            macro_rules! r {
                ($register:expr) => {
                    registers.get($register)
                };
            }
            macro_rules! k {
                () => {
                    cells.value(pc + 1)
                };
            }
            macro_rules! upvalue {
                ($index:expr) => {
                    cells.value(r!(0).address() + 2 + usize::from($index))
                };
            }
            macro_rules! event {
                ($name:ident) => {
                    &events[Event::$name as usize]
                };
            }
            /// The value of a shortcut, if it applies.
            macro_rules! simple {
                ($option:expr) => {
                    match $option {
                        Some(value) => value,
                        None => {
                            std::hint::cold_path();
                            break 'run;
                        }
                    }
                };
            }
            macro_rules! require {
                ($condition:expr) => {
                    simple!($condition.then_some(()))
                };
            }
            /// Ends an instruction of so many words by writing `R[a]`.
            macro_rules! result {
                ($width:expr, $value:expr) => {{
                    registers.set(a, $value);
                    pc += $width;
                }};
            }
            macro_rules! two_copies {
                ($first:ident, $second:ident) => {{
                    if T::CAN_FIRE {
                        // The second may begin a line.
                        result!(1, $first!(code.b()));
                        continue 'run;
                    }
                    let next = Code(cells.word(pc + 1));
                    registers.set(a, $first!(code.b()));
                    registers.set(next.a(), $second!(next.b()));
                    pc += 2;
                }};
            }
            /// Ends an instruction of so many words by going on somewhere else.
            macro_rules! go_to {
                ($width:expr, $target:expr) => {{
                    let target: usize = $target;
                    *steps += target as i64 - (pc + $width) as i64;
                    pc = target;
                    if *steps <= pc as i64 {
                        std::hint::cold_path();
                        exit!(Exit::OutOfSteps);
                    }
                }};
            }
            macro_rules! jump_if {
                ($width:expr, $condition:expr) => {
                    if $condition {
                        // A crafted state's code can jump below 0.
                        go_to!($width, (pc + $width).wrapping_add_signed(code.jump()) & (cells.size() - 1))
                    } else {
                        pc += $width
                    }
                };
            }
            macro_rules! test {
                ($width:expr, $outcome:expr) => {
                    if simple!($outcome) { jump_if!($width, code.c() != 0) } else { jump_if!($width, code.c() == 0) }
                };
            }
            macro_rules! arithmetic {
                ($operator:ident, $width:expr, $left:expr, $right:expr) => {
                    result!(
                        $width,
                        simple!(shortcuts::arithmetic(Arithmetic::$operator, $left, $right, cells, heap_header))
                    )
                };
                ($operator:ident) => {
                    arithmetic!($operator, 1, r!(code.b()), r!(code.c()))
                };
                ($operator:ident, K) => {
                    arithmetic!($operator, 2, r!(code.b()), k!())
                };
            }
            macro_rules! get_field {
                ($table:expr) => {{
                    let table: Table = $table;
                    match shortcuts::hinted(table, code, k!(), cells) {
                        Some(address) => cells.value(address),
                        None => simple!(shortcuts::get_field(table, pc, cells, event!(Index))),
                    }
                }};
            }
            macro_rules! set_field {
                ($object:expr) => {{
                    let table = simple!($object.as_table());
                    require!(!table.is_frozen(cells));
                    match shortcuts::hinted(table, code, k!(), cells) {
                        Some(address) => cells.set(address, r!(a)),
                        None => require!(shortcuts::set_field(table, pc, r!(a), cells, event!(NewIndex))),
                    }
                    pc += 2;
                }};
            }
            /// Enters a Lua function whose frame starts at `base`, with the top set and the link written.
            macro_rules! enter {
                ($prototype:expr, $base:expr) => {{
                    let parameters_end = $base + 2 + $prototype.parameters(cells);
                    if frame.top < parameters_end {
                        cells.fill(frame.top..parameters_end, Value::NIL);
                    }
                    frame.base = $base;
                    registers = cells.registers(frame.base);
                    go_to!(4, $prototype.entry());
                }};
            }
            /// Calls the function in a register, with the top set, for `c` results.
            macro_rules! call {
                ($function:expr, $register:expr) => {{
                    let (function, distance, wanted) = ($function, $register, code.c());
                    require!(frame.depth < MAX_CALL_DEPTH);
                    let Some(prototype) = Prototype::of(cells, function) else {
                        let number = simple!(cells.native_number(function));
                        if wanted == 0
                            && let Some(function) = number.checked_sub(natives.len())
                            && let Some(slots) = cells.slice(frame.base + usize::from(distance) + 2..frame.top)
                        {
                            match host.call_quickly(function, QuickArguments(slots)) {
                                Quick::Declined => {}
                                Quick::Done(price) => {
                                    *steps -= i64::from(price);
                                    // Reload the frame pointer here, so that the compiler need not keep it in a CPU
                                    // register across the host call.
                                    registers = cells.registers(frame.base);
                                    pc += 1;
                                    continue 'run;
                                }
                                Quick::Block => {
                                    pc += 1;
                                    exit!(Exit::Blocked);
                                }
                            }
                        }
                        exit!(Exit::Native { number, distance, wanted });
                    };
                    let base = frame.base + usize::from(distance);
                    require!(base + prototype.frame_size(cells) <= frame.end);
                    let link = Link::new(Resume::AfterCall, pc, distance.into(), wanted);
                    registers.set(distance.wrapping_add(1), Value(link.0));
                    frame.depth += 1;
                    enter!(prototype, base);
                }};
            }
            /// Returns `count` values that are already at the frame's base.
            macro_rules! leave {
                ($link:expr, $count:expr) => {{
                    if usize::from($link.wanted()) > $count {
                        if $link.wanted() == MULTI {
                            frame.top = frame.base + $count;
                        } else {
                            cells.fill(frame.base + $count..frame.base + usize::from($link.wanted()), Value::NIL);
                        }
                    }
                    frame.base -= $link.distance();
                    frame.depth = frame.depth.saturating_sub(1);
                    registers = cells.registers(frame.base);
                    go_to!(3, $link.pc() + 1);
                }};
            }
            let above = |offset: u8| a.wrapping_add(offset);

            match simple!(code.op()) {
                Op::Move => result!(1, r!(code.b())),
                Op::Load => result!(2, k!()),
                Op::LoadNil => {
                    (0..=code.b()).for_each(|offset| registers.set(above(offset), Value::NIL));
                    pc += 1;
                }
                Op::GetUpvalue => result!(1, upvalue!(code.b())),
                Op::MoveMove => two_copies!(r, r),
                Op::UpvalueMove => two_copies!(upvalue, r),
                Op::UpvalueUpvalue => two_copies!(upvalue, upvalue),
                Op::GetUpvalueCell => result!(1, cells.value(upvalue!(code.b()).address() + 1)),
                Op::SetUpvalueCell => {
                    cells.set(upvalue!(code.b()).address() + 1, r!(a));
                    pc += 1;
                }
                Op::GetCell => result!(1, cells.value(r!(code.b()).address() + 1)),
                Op::SetCell => {
                    cells.set(r!(code.b()).address() + 1, r!(a));
                    pc += 1;
                }
                Op::NewCell => result!(1, simple!(shortcuts::new_cell(r!(code.b()), cells, heap_header))),

                Op::GetUpvalueField => result!(2, get_field!(simple!(upvalue!(code.b()).as_table()))),
                Op::GetField => result!(2, get_field!(simple!(r!(code.b()).as_table()))),
                Op::SetUpvalueField => set_field!(upvalue!(code.b())),
                Op::SetField => set_field!(r!(code.b())),
                Op::GetIndex => {
                    result!(1, simple!(shortcuts::get_index(r!(code.b()), r!(code.c()), cells, event!(Index))))
                }
                Op::GetItem => {
                    let key = Value::count(code.d() as usize);
                    result!(1, simple!(shortcuts::get_index(r!(code.b()), key, cells, event!(Index))));
                }
                Op::SetIndex => {
                    require!(shortcuts::set_index(r!(code.b()), r!(code.c()), r!(a), cells, event!(NewIndex)));
                    pc += 1;
                }
                Op::SetItem => {
                    let key = Value::count(code.d() as usize);
                    require!(shortcuts::set_index(r!(code.b()), key, r!(a), cells, event!(NewIndex)));
                    pc += 1;
                }
                Op::Method => {
                    let object = r!(code.b());
                    let method = match object.as_table() {
                        Some(table) => simple!(shortcuts::get_field(table, pc, cells, event!(Index))),
                        None => {
                            require!(object.is_string());
                            let metatable = Table(Value(heap_header.roots[Root::StringMetatable as usize]).address());
                            get_field!(simple!(shortcuts::inherited(metatable, event!(Index), cells).as_table()))
                        }
                    };
                    registers.set(above(2), object);
                    result!(2, method);
                }
                Op::NewTable => exit!(Exit::NewTable(code)),
                Op::Closure => exit!(Exit::Closure(code)),

                Op::Add => arithmetic!(Add),
                Op::Sub => arithmetic!(Sub),
                Op::Mul => arithmetic!(Mul),
                Op::Div => arithmetic!(Div),
                Op::Mod => arithmetic!(Mod),
                Op::FloorDiv => arithmetic!(FloorDiv),
                Op::Pow => arithmetic!(Pow),
                Op::And => arithmetic!(And),
                Op::Or => arithmetic!(Or),
                Op::Xor => arithmetic!(Xor),
                Op::Shl => arithmetic!(Shl),
                Op::Shr => arithmetic!(Shr),
                Op::AddK => arithmetic!(Add, K),
                Op::SubK => arithmetic!(Sub, K),
                Op::MulK => arithmetic!(Mul, K),
                Op::DivK => arithmetic!(Div, K),
                Op::ModK => arithmetic!(Mod, K),
                Op::FloorDivK => arithmetic!(FloorDiv, K),
                Op::PowK => arithmetic!(Pow, K),
                Op::AndK => arithmetic!(And, K),
                Op::OrK => arithmetic!(Or, K),
                Op::XorK => arithmetic!(Xor, K),
                Op::ShlK => arithmetic!(Shl, K),
                Op::ShrK => arithmetic!(Shr, K),
                Op::KSub => arithmetic!(Sub, 2, k!(), r!(code.b())),
                Op::KDiv => arithmetic!(Div, 2, k!(), r!(code.b())),
                Op::Negate => arithmetic!(Negate, 1, r!(code.b()), r!(code.b())),
                Op::Complement => arithmetic!(Complement, 1, r!(code.b()), r!(code.b())),
                Op::Not => result!(1, (!r!(code.b()).is_truthy()).into()),
                Op::Length => result!(1, Value::count(simple!(shortcuts::length(r!(code.b()), cells, event!(Length))))),

                Op::Jump => jump_if!(1, true),
                Op::JumpIf => jump_if!(1, r!(a).is_truthy()),
                Op::JumpUnless => jump_if!(1, !r!(a).is_truthy()),
                Op::Equal => test!(1, shortcuts::equal(r!(a), r!(code.b()), cells, event!(Equal))),
                Op::EqualK => test!(2, shortcuts::equal(r!(a), k!(), cells, event!(Equal))),
                Op::Less => test!(1, shortcuts::less(r!(a), r!(code.b()), false)),
                Op::LessEqual => test!(1, shortcuts::less(r!(a), r!(code.b()), true)),
                Op::LessK => test!(2, shortcuts::less_float(r!(a).number_or_nan(), k!().float_or_nan(), false)),
                Op::LessEqualK => test!(2, shortcuts::less_float(r!(a).number_or_nan(), k!().float_or_nan(), true)),
                Op::GreaterK => test!(2, shortcuts::less_float(k!().float_or_nan(), r!(a).number_or_nan(), false)),
                Op::GreaterEqualK => test!(2, shortcuts::less_float(k!().float_or_nan(), r!(a).number_or_nan(), true)),

                Op::ForPrepare => {
                    let (first, limit, step) = (r!(a), r!(above(1)), r!(above(2)));
                    require!(first.both_small(limit) && step.is_small() && step.unbias() != 0);
                    registers.set(above(3), first);
                    jump_if!(1, if step.unbias() > 0 { first.0 > limit.0 } else { first.0 < limit.0 });
                }
                Op::ForLoop if r!(above(2)) == Value::count(1) && r!(a).both_small(r!(above(1))) => {
                    let index = r!(a);
                    if index.0 < r!(above(1)).0 {
                        registers.set(a, Value(index.0 + 1));
                        registers.set(above(3), Value(index.0 + 1));
                        jump_if!(1, true);
                    } else {
                        pc += 1;
                    }
                }
                Op::ForLoop => match simple!(shortcuts::next_in_loop(r!(a), r!(above(1)), r!(above(2)), cells)) {
                    Some(next) => {
                        registers.set(a, next);
                        registers.set(above(3), next);
                        jump_if!(1, true);
                    }
                    None => pc += 1,
                },
                Op::IterPrepare => {
                    require!(!r!(above(3)).is_truthy());
                    if r!(a) == NEXT && r!(above(1)).is(Tag::Table) && r!(above(2)).is_nil() {
                        registers.set(a, Value::TABLE_WALK);
                        registers.set(above(2), Value::count(0));
                    }
                    jump_if!(1, true);
                }
                Op::IterCall => {
                    let (iterator, state, control) = (r!(a), r!(above(1)), r!(above(2)));
                    let found = if iterator == Value::TABLE_WALK {
                        let mut cursor = Cursor(control.0 as u32);
                        let pair = Table(state.address()).next(cells, &mut cursor, steps);
                        pair.map(|(key, value)| (Value::count(cursor.0 as usize), key, value))
                    } else if iterator == IPAIRS_NEXT {
                        let index = simple!(Value::small(simple!(control.as_small()) + 1));
                        let item = simple!(shortcuts::get_index(state, index, cells, event!(Index)));
                        item.non_nil().map(|item| (index, index, item))
                    } else {
                        registers.set(above(4), iterator);
                        registers.set(above(6), state);
                        registers.set(above(7), control);
                        frame.top = frame.base + usize::from(above(4)) + 4;
                        call!(iterator, above(4));
                        continue;
                    };
                    let Some((control, key, value)) = found else {
                        pc += 2;
                        continue;
                    };
                    registers.set(above(2), control);
                    registers.set(above(4), key);
                    registers.set(above(5), value);
                    (2..code.c()).for_each(|extra| registers.set(above(4).wrapping_add(extra), Value::NIL));
                    jump_if!(1, true);
                }
                Op::IterLoop => {
                    registers.set(above(2), r!(above(4)));
                    jump_if!(1, !r!(above(4)).is_nil());
                }

                Op::Call => {
                    if code.b() != MULTI {
                        frame.top = frame.base + usize::from(a) + 2 + usize::from(code.b());
                    }
                    call!(r!(a), a);
                }
                Op::TailCall => {
                    let prototype = simple!(Prototype::of(cells, r!(a)));
                    require!(code.b() != MULTI && frame.base + prototype.frame_size(cells) <= frame.end);
                    registers.set(0, r!(a));
                    registers.set(1, Value(Link(r!(1).0).after_tail_call().0));
                    for offset in 0..code.b() {
                        registers.set(offset.wrapping_add(2), r!(above(2).wrapping_add(offset)));
                    }
                    frame.top = frame.base + 2 + usize::from(code.b());
                    enter!(prototype, frame.base);
                }
                Op::ReturnOne => {
                    let link = Link(r!(1).0);
                    require!(frame.returns_to_lua(link));
                    registers.set(0, r!(a));
                    leave!(link, 1);
                }
                Op::Return => {
                    let link = Link(r!(1).0);
                    let count = match code.b() {
                        MULTI => frame.top.wrapping_sub(frame.base + usize::from(a)),
                        count => count.into(),
                    };
                    require!(frame.returns_to_lua(link) && count < MULTI.into());
                    cells.copy_down(frame.base + usize::from(a), frame.base, count);
                    leave!(link, count);
                }
                Op::Close => {
                    let slot = frame.base - frame.stack + usize::from(a);
                    require!(thread.next_to_close(cells, slot).is_none());
                    pc += 1;
                }
                Op::SetList | Op::Concat | Op::PackVarargs | Op::Varargs | Op::MarkToClose => break,
            }
        }
        exit!(Exit::General)
    }
}
