//! Threaded code: each slot has a handler, which ends by jumping to the next slot's handler.
//!
//! One large loop makes the compiler share the processor's registers among all instructions, and it spills the ones that
//! matter. Here each handler is a small function, whose arguments are the loop's variables. Rust does not promise to
//! compile a call in tail position as a jump, though it does wherever `cfg(threaded)` is set. Should it miss one, the
//! stack stays small, because the handlers all return at the first jump after [`MOST_STEPS`].
//!
//! # Safety
//!
//! This is the VM's only `unsafe` code. It spares the checks of going from slot to slot, and of reading near an address
//! that has been checked. It trusts nothing in the heap, and nothing outside this file:
//!
//! - A [`Place`] is always at a slot of the running [`Program`], which it borrows. The `offsets` and the slots' targets
//!   are made here, from the program's own slots, which are few enough for 31 bits of bytes.
//! - Only the RAM's slots are ever dropped, all at once and with their offsets. No slot of the ROM has one as its target.
//! - Each function's slots are followed by [`GUARDS`] whose handler does not move on, and no sequence reaches those. So a
//!   handler of `n` forms has `n + 1` slots after its own.
//! - [`Windows`] checks each address, and the array has [`SPARE`] words after every one that passes.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ptr::NonNull;
use std::sync::{Arc, LazyLock};

use super::forms::{self, Fallback, Form, with_forms};
use super::select::{Instruction, Miss, Selection, select};
use super::sequences::with_sequences;
use super::{Next, Specialized};
use crate::Value;
use crate::bytecode::{self, with_ops};
use crate::heap::{Address, Cells, Prototype, Registers, SPARE};
use crate::interpreter::running::{self, Context, Exit, Running, Shared, require};
use crate::value::Tag;

/// The most steps that are lent to the handlers at a time.
const MOST_STEPS: i64 = 1 << 12;
/// The most forms in a sequence.
const LONGEST: usize = 4;
/// In place of a form's number or an operation's.
const NONE: u8 = u8::MAX;
const GUARDS: usize = 2;
const MOST_SLOTS: usize = i32::MAX as usize / size_of::<Slot>();

/// The heap's array, seen as a window at each address.
#[derive(Clone, Copy)]
pub(super) struct Windows<'vm> {
    first: NonNull<Cell<u64>>,
    /// The array's length, less [`SPARE`].
    count: usize,
    array: PhantomData<Cells<'vm>>,
}

impl<'vm> Windows<'vm> {
    #[inline(always)]
    fn new(Cells(array): Cells<'vm>) -> Option<Self> {
        Some(Windows { first: NonNull::from(array).cast(), count: array.len().checked_sub(SPARE)?, array: PhantomData })
    }

    #[inline(always)]
    pub fn cells(self) -> Cells<'vm> {
        // SAFETY: This is the slice that `new` was given.
        Cells(unsafe { std::slice::from_raw_parts(self.first.as_ptr(), self.count + SPARE) })
    }

    #[inline(always)]
    pub fn at(self, address: Address) -> Option<Registers<'vm>> {
        // SAFETY: That slice has `SPARE` cells from any address below `count`.
        (address < self.count).then(|| Registers(unsafe { self.first.add(address).cast().as_ref() }))
    }

    /// The window at an object, if it has this tag. One comparison checks both.
    #[inline(always)]
    pub fn object(self, value: Value, tag: Tag) -> Option<Registers<'vm>> {
        self.at(value.0.wrapping_sub(Value::tagged(tag, 0).0) as Address)
    }
}

/// An instruction of specialised code. Its operands are those of its [`Selection`].
#[repr(align(32))]
pub(super) struct Slot {
    handler: Cell<Handler>,
    /// The bytes from this slot to the one that it jumps to, or that it last called.
    target: Cell<i32>,
    pc: u32,
    form: Cell<Form>,
    pub a: u8,
    pub b: u8,
    pub c: u8,
    pub d: Cell<u32>,
    pub constant: Cell<Value>,
}

impl Slot {
    fn new(pc: Address, target: isize, Selection { form, a, b, c, d, constant }: Selection) -> Slot {
        let target = Cell::new((target * size_of::<Slot>() as isize) as i32);
        let (handler, pc) = (Cell::new(guard as Handler), pc as u32);
        Slot { handler, target, pc, form: form.into(), a, b, c, d: d.into(), constant: constant.into() }
    }

    #[inline(always)]
    pub fn form(&self) -> Form {
        self.form.get()
    }

    /// The address of the instruction in the heap.
    #[inline(always)]
    pub fn pc(&self) -> Address {
        self.pc as Address
    }
}

/// The slots of a ROM's functions, and then of some in the RAM.
#[derive(Default)]
pub(super) struct Program {
    slots: Vec<Slot>,
    /// By address, the bytes from the first slot to the end of that instruction's.
    offsets: Vec<Option<NonZeroU32>>,
    /// Each slot's instruction, unless it is a guard, and how often its form has been selected again.
    origins: Vec<Option<(Instruction, Cell<u8>)>>,
    rom: Arc<[u64]>,
    rom_slots: usize,
}

impl Program {
    pub fn new(rom: Arc<[u64]>, functions: impl Iterator<Item = Vec<(Instruction, Selection)>>) -> Program {
        let mut program = Program { offsets: vec![None; rom.len()], rom, ..Program::default() };
        functions.for_each(|function| _ = program.append(&function));
        Program { rom_slots: program.slots.len(), ..program }
    }

    pub fn add_from_ram(&mut self, function: &[(Instruction, Selection)]) {
        if !function.iter().any(|(instruction, _)| self.is_in_rom(instruction.pc())) {
            self.append(function);
        }
    }

    /// Gives a function's instructions slots, unless it has them, they are too many, or a jump lands on none of them.
    fn append(&mut self, function: &[(Instruction, Selection)]) -> Option<()> {
        let (first, end) = (self.slots.len(), function.iter().map(|(it, _)| it.pc() + 1).max()?);
        require!(first + function.len() + GUARDS <= MOST_SLOTS);
        require!(function.iter().all(|(it, _)| self.place(it.pc()).is_none()));
        let slots = function.iter().enumerate().map(|(index, &(instruction, selection))| {
            let find = |target| function.binary_search_by_key(&target, |(it, _)| it.pc()).ok();
            let target = instruction.target().map_or(Some(index), find)?;
            Some(Slot::new(instruction.pc(), target as isize - index as isize, selection))
        });
        self.slots.extend(slots.collect::<Option<Vec<_>>>()?);
        self.slots.extend([(); GUARDS].map(|()| Slot::new(0, 0, Selection::NONE)));
        self.origins.extend(function.iter().map(|&(instruction, _)| Some((instruction, Cell::new(0)))));
        self.origins.resize(self.slots.len(), None);

        let is_replaced = end > self.offsets.len();
        if is_replaced {
            // A fresh vector of zeros takes no memory until it is touched.
            self.offsets = vec![None; end.next_power_of_two()];
        }
        for index in if is_replaced { 0 } else { first }..self.slots.len() {
            if let Some((instruction, _)) = self.origins[index] {
                self.offsets[instruction.pc()] = NonZeroU32::new(((index + 1) * size_of::<Slot>()) as u32);
            }
        }
        (first..self.slots.len()).for_each(|index| self.install(index));
        Some(())
    }

    pub fn ram_slots(&self) -> usize {
        self.slots.len() - self.rom_slots
    }

    /// Drops the slots of the functions in the RAM.
    pub fn forget_ram(&mut self) {
        self.origins
            .drain(self.rom_slots..)
            .flatten()
            .for_each(|(instruction, _)| self.offsets[instruction.pc()] = None);
        self.slots.truncate(self.rom_slots);
    }

    #[inline(always)]
    pub fn is_in_rom(&self, address: Address) -> bool {
        address < self.rom.len()
    }

    /// Gives a slot that is no guard the handler of the longest sequence that starts there.
    fn install(&self, index: usize) {
        let length @ 1.. = self.origins[index..].iter().take(LONGEST).take_while(|it| it.is_some()).count() else {
            return;
        };
        let slots = &self.slots[index..index + length];
        let forms = u32::from_le_bytes(std::array::from_fn(|at| slots.get(at).map_or(NONE, |it| it.form.get() as u8)));
        let candidates = &SEQUENCES[slots[0].form.get() as usize];
        let sequence = candidates.iter().find(|sequence| forms & sequence.mask == sequence.forms);
        slots[0].handler.set(sequence.expect("each form has a handler").handler);
    }

    #[cold]
    #[inline(never)]
    fn reselect(&self, slot: &Slot, registers: Registers, cells: Cells) {
        let index = self.slots.element_offset(slot).expect("the slot is this program's");
        let (instruction, misses) = self.origins[index].as_ref().expect("a guard runs no form");
        let count = misses.replace(misses.get().saturating_add(1));
        let Selection { form, d, constant, .. } = select(*instruction, Some(Miss { registers, cells, count }));
        slot.form.set(form);
        slot.d.set(d);
        slot.constant.set(constant);
        (index.saturating_sub(LONGEST - 1)..=index).for_each(|index| self.install(index));
    }

    /// The frame size of a function with slots in the ROM that has all its parameters in `count` arguments. This comes from
    /// the ROM as it was sealed, since a slot keeps it, and the next state must not suffer from what a crafted one wrote.
    #[inline(always)]
    pub fn frame_size(&self, prototype: Prototype, count: usize) -> Option<usize> {
        self.place(prototype.entry())?;
        let head = self.rom.get(prototype.0..)?.first_chunk::<2>()?.as_slice();
        (count >= Prototype(0).parameters(head)).then(|| Prototype(0).frame_size(head))
    }

    #[inline(always)]
    fn place(&self, pc: Address) -> Option<Place<'_>> {
        let end = (*self.offsets.get(pc)?)?.get() as usize;
        // SAFETY: An offset is that of the end of a slot.
        Some(Place(unsafe { NonNull::from(&*self.slots).cast::<Slot>().byte_add(end).sub(1) }, PhantomData))
    }
}

/// A pointer to a slot, from which the program's other slots can be reached.
#[derive(Clone, Copy)]
pub(super) struct Place<'vm>(NonNull<Slot>, PhantomData<&'vm Program>);

impl<'vm> Place<'vm> {
    #[inline(always)]
    pub fn slot(self) -> &'vm Slot {
        // SAFETY: A place is always at a slot.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    pub fn target(self) -> Self {
        // SAFETY: Every slot's target is a slot of the same program.
        Place(unsafe { self.0.byte_offset(self.slot().target.get() as isize) }, PhantomData)
    }

    /// # Safety
    ///
    /// The program must have so many slots after this one.
    #[inline(always)]
    unsafe fn after(self, count: usize) -> Self {
        // SAFETY: The caller says so.
        Place(unsafe { self.0.add(count) }, PhantomData)
    }
}

/// Windows passes only four words in registers, so there the handlers call each other as they do on Linux.
macro_rules! with_calling_convention {
    ($define:ident) => {
        #[cfg(all(windows, target_arch = "x86_64"))]
        $define!("sysv64-unwind");
        #[cfg(not(all(windows, target_arch = "x86_64")))]
        $define!("Rust");
    };
}

macro_rules! define_handlers {
    ($abi:literal) => {
        #[allow(improper_ctypes_definitions)]
        type Handler = for<'vm> extern $abi fn(&mut Context<'vm>, Registers<'vm>, Place<'vm>, Windows<'vm>) -> Exit;
        #[allow(improper_ctypes_definitions)]
        type BytecodeHandler = for<'vm> extern $abi fn(&mut Context<'vm>, Registers<'vm>, u32, Windows<'vm>) -> Exit;

        /// Runs slots of these forms, up to the first that is [`NONE`].
        #[inline(never)]
        #[allow(improper_ctypes_definitions)]
        extern $abi fn sequence<'vm, const A: u8, const B: u8, const C: u8, const D: u8>(
            context: &mut Context<'vm>,
            mut registers: Registers<'vm>,
            mut place: Place<'vm>,
            memory: Windows<'vm>,
        ) -> Exit {
            step!(A, context, registers, place, memory);
            step!(B, context, registers, place, memory);
            step!(C, context, registers, place, memory);
            step!(D, context, registers, place, memory);
            place.slot().handler.get()(context, registers, place, memory)
        }

        #[inline(never)]
        #[allow(improper_ctypes_definitions)]
        extern $abi fn reselect<'vm>(
            context: &mut Context<'vm>,
            registers: Registers<'vm>,
            place: Place<'vm>,
            memory: Windows<'vm>,
        ) -> Exit {
            context.specialized.program.reselect(place.slot(), registers, memory.cells());
            any_operation(context, registers, place.slot().pc, memory)
        }

        /// Only a crafted state's code runs off its end.
        #[allow(improper_ctypes_definitions)]
        extern $abi fn guard<'vm>(context: &mut Context<'vm>, _: Registers<'vm>, _: Place<'vm>, _: Windows<'vm>) -> Exit {
            (context.steps, context.frame.pc) = (0, 0);
            Exit::General
        }

        /// Runs an instruction that has no slot, unless it is time to give it one.
        #[inline(never)]
        #[allow(improper_ctypes_definitions)]
        extern $abi fn unspecialized<'vm>(
            context: &mut Context<'vm>,
            registers: Registers<'vm>,
            pc: u32,
            memory: Windows<'vm>,
        ) -> Exit {
            if context.specialized.is_due_at(pc as Address) {
                context.frame.pc = pc as Address;
                return Exit::Hot;
            }
            handler_at(pc as Address, memory)(context, registers, pc, memory)
        }

        /// Runs the bytecode's own cases of the instruction at `pc`.
        #[inline(never)]
        #[allow(improper_ctypes_definitions)]
        extern $abi fn any_operation<'vm>(
            context: &mut Context<'vm>,
            registers: Registers<'vm>,
            pc: u32,
            memory: Windows<'vm>,
        ) -> Exit {
            handler_at(pc as Address, memory)(context, registers, pc, memory)
        }

        /// The same, for an instruction of this operation.
        #[inline(never)]
        #[allow(improper_ctypes_definitions)]
        extern $abi fn operation<'vm, const OP: u8>(
            context: &mut Context<'vm>,
            registers: Registers<'vm>,
            pc: u32,
            memory: Windows<'vm>,
        ) -> Exit {
            let mut running = Running { context, cells: memory.cells(), registers, pc: pc as Address };
            let Some(code) = running.fetch(1) else { return running.exit(Exit::General) };
            match running.execute::<OP>(code) {
                Some(running::Next::Shared(case)) => SHARED[case as usize](running.context, registers, pc, memory),
                next => go_on(running, next, memory),
            }
        }

        #[inline(never)]
        #[allow(improper_ctypes_definitions)]
        extern $abi fn shared<'vm, const CASE: usize>(
            context: &mut Context<'vm>,
            registers: Registers<'vm>,
            pc: u32,
            memory: Windows<'vm>,
        ) -> Exit {
            let mut running = Running { context, cells: memory.cells(), registers, pc: pc as Address };
            let next = running.execute_shared(Shared::ALL[CASE]);
            go_on(running, next, memory)
        }
    };
}

/// Runs a slot, and returns from the handler unless the following one is next.
macro_rules! step {
    ($form:ident, $context:ident, $registers:ident, $place:ident, $memory:ident) => {
        if $form != NONE {
            let (slot, memory) = ($place.slot(), $memory);
            let mut specialized =
                Specialized { context: &mut *$context, registers: $registers, memory, slot, place: $place };
            let next = specialized.run::<$form>();
            $registers = specialized.registers;
            match next {
                // SAFETY: This slot has a form, so the guards at least come after it.
                Some(Next::Following) => $place = unsafe { $place.after(1) },
                Some(Next::Skip) => {
                    // SAFETY: Likewise.
                    let place = unsafe { $place.after(GUARDS) };
                    return place.slot().handler.get()($context, $registers, place, memory);
                }
                Some(Next::Jump) => return jump($context, $registers, $place, memory),
                Some(Next::Target) => {
                    return $place.target().slot().handler.get()($context, $registers, $place.target(), memory);
                }
                Some(Next::At(pc)) => return run_at($context, $registers, pc, memory),
                Some(Next::NewTarget(pc)) => return retarget($context, $registers, $place, pc, memory),
                Some(Next::Shared(case)) => return SHARED[case as usize]($context, $registers, slot.pc, memory),
                Some(Next::Exit(exit)) => return exit,
                None => {
                    std::hint::cold_path();
                    return match const { forms::fallback($form) } {
                        Fallback::To(form) => SINGLES[form as usize]($context, $registers, $place, memory),
                        Fallback::Reselect => reselect($context, $registers, $place, memory),
                        Fallback::Operation(op) => OPERATIONS[op as usize]($context, $registers, slot.pc, memory),
                        Fallback::Shared(case) => SHARED[case as usize]($context, $registers, slot.pc, memory),
                        Fallback::Bytecode => any_operation($context, $registers, slot.pc, memory),
                    };
                }
            }
        }
    };
}

with_calling_convention!(define_handlers);

/// Runs instructions until one exits, or [`MOST_STEPS`] have been spent.
#[inline(always)]
pub(in crate::interpreter) fn run(Running { context, cells, registers, pc }: Running) -> Exit {
    let Some(memory) = Windows::new(cells) else { return Exit::General };
    let withheld = (context.steps - pc as i64 - MOST_STEPS).max(0);
    context.steps -= withheld;
    let exit = run_at(context, registers, pc, memory);
    context.steps += withheld;
    exit
}

#[inline(always)]
fn go_on<'vm>(mut running: Running<'_, 'vm>, next: Option<running::Next>, memory: Windows<'vm>) -> Exit {
    match next {
        Some(running::Next::Going) => run_at(running.context, running.registers, running.pc, memory),
        Some(running::Next::Exit(exit)) => running.exit(exit),
        Some(running::Next::Shared(_)) | None => running.exit(Exit::General),
    }
}

#[inline(always)]
fn jump<'vm>(context: &mut Context<'vm>, registers: Registers<'vm>, from: Place<'vm>, memory: Windows<'vm>) -> Exit {
    context.steps += i64::from(from.slot().d.get() as i32);
    let place = from.target();
    if context.steps <= place.slot().pc() as i64 {
        std::hint::cold_path();
        context.frame.pc = place.slot().pc();
        return Exit::OutOfSteps;
    }
    place.slot().handler.get()(context, registers, place, memory)
}

/// [`run_at`], which also makes that the slot's target.
#[inline(always)]
fn retarget<'vm>(
    context: &mut Context<'vm>,
    registers: Registers<'vm>,
    from: Place<'vm>,
    pc: Address,
    memory: Windows<'vm>,
) -> Exit {
    let program = &context.specialized.program;
    let Some(place) = program.place(pc).filter(|_| program.is_in_rom(pc)) else {
        return any_operation(context, registers, pc as u32, memory);
    };
    from.slot().target.set(place.0.addr().get().wrapping_sub(from.0.addr().get()) as i32);
    place.slot().handler.get()(context, registers, place, memory)
}

/// Goes on at an address.
#[inline(always)]
fn run_at<'vm>(context: &mut Context<'vm>, registers: Registers<'vm>, pc: Address, memory: Windows<'vm>) -> Exit {
    match context.specialized.program.place(pc) {
        Some(place) => place.slot().handler.get()(context, registers, place, memory),
        None => {
            std::hint::cold_path();
            unspecialized(context, registers, pc as u32, memory)
        }
    }
}

#[inline(always)]
fn handler_at(pc: Address, memory: Windows) -> BytecodeHandler {
    OPERATIONS[usize::from(memory.cells().get(pc).map_or(NONE, |code| code as u8))]
}

macro_rules! operations {
    ([$($name:ident)*]) => {{
        let known: &[BytecodeHandler] = &[$(operation::<{ bytecode::numbers::$name }>,)*];
        let mut handlers = [operation::<NONE> as BytecodeHandler; 256];
        handlers.split_at_mut(known.len()).0.copy_from_slice(known);
        handlers
    }};
}

/// By the first byte of an instruction.
static OPERATIONS: [BytecodeHandler; 256] = with_ops!(operations,);

const SHARED: [BytecodeHandler; Shared::ALL.len()] = [shared::<0>, shared::<1>, shared::<2>];

/// Some forms, as the bytes of `forms` that `mask` covers, and their handler.
#[derive(Clone, Copy)]
struct Sequence {
    forms: u32,
    mask: u32,
    handler: Handler,
}

impl Sequence {
    const fn of<const A: u8, const B: u8, const C: u8, const D: u8>() -> Sequence {
        let mask = u32::MAX >> (8 * ((B == NONE) as u32 + (C == NONE) as u32 + (D == NONE) as u32));
        Sequence { forms: u32::from_le_bytes([A, B, C, D]) & mask, mask, handler: sequence::<A, B, C, D> }
    }
}

macro_rules! number {
    () => {
        NONE
    };
    ($form:ident) => {
        forms::numbers::$form
    };
}

macro_rules! singles {
    ($($form:ident)*) => { &[$(sequence::<{ number!($form) }, NONE, NONE, NONE>,)*] };
}

macro_rules! sequences {
    ($($a:ident $b:ident $($c:ident $($d:ident)?)?,)*) => {
        &[$(Sequence::of::<{ number!($a) }, { number!($b) }, { number!($($c)?) }, { number!($($($d)?)?) }>(),)*]
    };
}

/// By form.
static SINGLES: &[Handler] = with_forms!(singles);

/// By their first form, the longest first, and ending with that form alone.
static SEQUENCES: LazyLock<Vec<Vec<Sequence>>> = LazyLock::new(|| {
    const LONGER: &[Sequence] = with_sequences!(sequences);
    let groups = (0..).zip(SINGLES).map(|(form, &handler)| {
        let mut group = Vec::from_iter(LONGER.iter().copied().filter(|sequence| sequence.forms & 0xFF == form));
        group.push(Sequence { forms: form, mask: 0xFF, handler });
        group.sort_by_key(|sequence| !sequence.mask);
        group
    });
    groups.collect()
});
