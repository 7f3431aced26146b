//! Compiled functions, laid out in the heap: in the ROM for a cart's own code, in the RAM for what `load` makes.
//!
//! An instruction is a word, and its constant is the word after it. So running a function needs nothing but its `pc`.
//! A closure is a `Values` object: its prototype, then what it captured.

use super::{Address, Cells, Header, Heap, HeapHeader, Key, Kind, Memory, Registers};
use crate::bytecode::{Capture, Constant, Function, Instruction, NameKind, Op};
use crate::value::Tag;
use crate::{Result, Value};

/// A packed instruction: a byte each of `op`, `a`, `b` and `c`, then 32 bits of `d`.
///
/// A jump's `d` is the distance from the end of the instruction. An instruction that names a field has the name's hash
/// in `d`, and its `c` means nothing. One that orders a value against a small integer has that as a float, which any number
/// compares with in the same way, and 1 in `b` to say so.
#[derive(Clone, Copy)]
pub(crate) struct Code(pub u64);

impl Code {
    #[inline(always)]
    pub fn op(self) -> Option<Op> {
        Op::from_byte(self.0 as u8)
    }

    #[inline(always)]
    pub fn a(self) -> u8 {
        (self.0 >> 8) as u8
    }

    #[inline(always)]
    pub fn b(self) -> u8 {
        (self.0 >> 16) as u8
    }

    #[inline(always)]
    pub fn c(self) -> u8 {
        (self.0 as u32 >> 24) as u8
    }

    #[inline(always)]
    pub fn d(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn jump(self) -> isize {
        (self.0 as i64 >> 32) as isize
    }

    /// The key of the field that the instruction names.
    #[inline(always)]
    pub fn field_key(self, name: Value) -> Key {
        Key::string(name, self.d())
    }

    /// The instruction's words.
    #[inline(always)]
    pub fn width(self) -> usize {
        self.op().map_or(1, width)
    }
}

#[inline(always)]
fn width(op: Op) -> usize {
    1 + usize::from(op.has_constant())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Prototype(pub Address);

impl Prototype {
    /// A byte each for the parameters, the frame size, the captures and whether the function is built in.
    const SHAPE: usize = 1;
    /// The first and last line.
    const EXTENT: usize = 2;
    pub(super) const CHUNK_NAME: usize = 3;
    /// Bytes: for each capture, whether it is an upvalue, and its number.
    const CAPTURES: usize = 4;
    /// Bytes: a 32-bit line for each word of code.
    const LINES: usize = 5;
    /// Values: for each named operand, its code offset, register and kind packed in an integer, and its name.
    const NAMES: usize = 6;
    pub(super) const CODE: usize = 7;

    /// The prototype of a Lua function.
    #[inline(always)]
    pub fn of(memory: impl Memory, function: Value) -> Option<Prototype> {
        function.is(Tag::Closure).then(|| Prototype(memory.value(function.address() + 1).address()))
    }

    #[inline(always)]
    pub fn entry(self) -> Address {
        self.0 + Prototype::CODE
    }

    #[inline(always)]
    fn shape(self, memory: impl Memory) -> [u8; 8] {
        memory.word(self.0 + Prototype::SHAPE).to_le_bytes()
    }

    #[inline(always)]
    pub fn parameters(self, memory: impl Memory) -> usize {
        self.shape(memory)[0].into()
    }

    #[inline(always)]
    pub fn frame_size(self, memory: impl Memory) -> usize {
        self.shape(memory)[1].into()
    }

    #[inline(always)]
    pub fn capture_count(self, memory: impl Memory) -> usize {
        self.shape(memory)[2].into()
    }

    /// Whether this is library code written in Lua, which messages and tracebacks pass over.
    pub fn is_built_in(self, memory: impl Memory) -> bool {
        self.shape(memory)[3] != 0
    }

    #[inline(always)]
    pub fn capture(self, memory: impl Memory, index: usize) -> Capture {
        let bytes = memory.value(self.0 + Prototype::CAPTURES).address();
        let [is_upvalue, number] = ((memory.word(bytes + 1 + index / 4) >> (index % 4 * 16)) as u16).to_le_bytes();
        if is_upvalue != 0 { Capture::Upvalue(number) } else { Capture::Register(number) }
    }

    /// The first and last line; both 0 for a whole chunk.
    pub fn extent(self, memory: impl Memory) -> (usize, usize) {
        memory.halves(self.0 + Prototype::EXTENT)
    }

    pub fn chunk_name(self, memory: impl Memory) -> Value {
        memory.value(self.0 + Prototype::CHUNK_NAME)
    }

    pub fn line_at(self, memory: impl Memory, pc: Address) -> u32 {
        let offset = pc.saturating_sub(self.entry());
        let lines = memory.value(self.0 + Prototype::LINES).address();
        (memory.word(lines + 1 + offset / 2) >> (offset % 2 * 32)) as u32
    }

    /// The name that the source gave to an operand of the instruction at `pc`.
    pub fn operand_name(self, memory: &[u64], pc: Address, register: u8) -> Option<(NameKind, Value)> {
        use NameKind::*;
        let names = memory.value(self.0 + Prototype::NAMES).address();
        let (pairs, _) = memory.get(names + 1..names + memory.header(names).size())?.as_chunks::<2>();
        let offset = pc.checked_sub(self.entry())? as i64;
        let first = pairs.partition_point(|pair| Value(pair[0]).unbias() >> 16 < offset);
        let here = pairs[first..].iter().map(|pair| (Value(pair[0]).unbias(), Value(pair[1])));
        let (packed, name) =
            here.take_while(|pair| pair.0 >> 16 == offset).find(|pair| (pair.0 >> 8) as u8 == register)?;
        Some((*[Global, Local, Upvalue, Field, Method, Constant].get(packed as usize & 0xFF)?, name))
    }

    /// Lays out a function and those within it.
    pub fn link(heap: &mut Heap, function: &Function, chunk_name: Value, built_in: bool) -> Result<Prototype> {
        let mut offsets = vec![0];
        for instruction in &function.code {
            offsets.push(offsets[offsets.len() - 1] + width(instruction.op));
        }

        let mut code = Vec::with_capacity(offsets[function.code.len()]);
        let mut lines: Vec<u32> = Vec::with_capacity(code.capacity());
        for (index, (instruction, &end)) in function.code.iter().zip(&offsets[1..]).enumerate() {
            let &Instruction { op, a, mut b, c, line, .. } = instruction;
            let constant = instruction.constant.as_ref();
            let mut constant =
                constant.map(|constant| link_constant(heap, constant, chunk_name, built_in)).transpose()?;
            if let (true, Some(integer)) = (orders_by_constant(op), constant.and_then(Value::as_small)) {
                (constant, b) = (Some(Value::float(integer as f64)), 1);
            }
            let op = fused(op, function.code.get(index + 1).map(|next| next.op));
            let d = match constant {
                _ if instruction.op.jumps() => offsets[instruction.d as usize].wrapping_sub(end) as u32,
                Some(name) if name.is_string() => heap.memory().header(name.address()).hash(),
                _ => instruction.d,
            };
            code.push(u64::from(u32::from_le_bytes([op as u8, a, b, c])) | u64::from(d) << 32);
            code.extend(constant.map(|constant| constant.0));
            lines.resize(end, line);
        }

        let mut names = Vec::new();
        for name in function.names.iter().filter(|_| !built_in) {
            let packed = (offsets[name.instruction as usize] as i64) << 16 | i64::from(name.register) << 8;
            names.extend([heap.integer(packed | name.kind as i64)?, heap.intern(&name.name)?]);
        }
        let captures = function.captures.iter().flat_map(|capture| match *capture {
            Capture::Register(register) => [0, register],
            Capture::Upvalue(upvalue) => [1, upvalue],
        });
        let shape = [function.parameters, function.frame_size, function.captures.len() as u8, built_in.into()];
        let fields: [u64; Prototype::CODE] = [
            Header::new(Kind::Prototype, 0, Prototype::CODE - 1 + code.len()).0,
            u32::from_le_bytes(shape).into(),
            u64::from(function.first_line) | u64::from(function.last_line) << 32,
            chunk_name.0,
            heap.new_bytes(&captures.collect::<Vec<_>>())?.0,
            heap.new_bytes(bytemuck::cast_slice(&lines))?.0,
            heap.new_values(Tag::Internal, &names)?.0,
        ];
        let prototype = Prototype(heap.allocate(fields.len() + code.len())?);
        heap.words[prototype.0..prototype.entry()].copy_from_slice(&fields);
        heap.words[prototype.entry()..][..code.len()].copy_from_slice(&code);
        Ok(prototype)
    }

    /// The words of a closure of this function.
    #[inline(always)]
    pub fn closure_size(self, memory: impl Memory) -> usize {
        2 + self.capture_count(memory)
    }

    /// Makes a closure in words that the caller has just taken. It goes to the register `target` before anything is
    /// captured, so that a local function can capture itself.
    #[inline(always)]
    pub fn write_closure(self, cells: Cells, heap: &mut HeapHeader, at: Address, registers: Registers, target: u8) {
        let count = self.capture_count(cells);
        cells.set_word(at, Header::new(Kind::Values, heap.next_serial(), 1 + count).0);
        cells.set(at + 1, Value::tagged(Tag::Internal, self.0));
        registers.set(target, Value::tagged(Tag::Closure, at));
        for index in 0..count {
            let captured = match self.capture(cells, index) {
                Capture::Register(register) => registers.get(register),
                Capture::Upvalue(upvalue) => cells.value(registers.get(0).address() + 2 + usize::from(upvalue)),
            };
            cells.set(at + 2 + index, captured);
        }
    }

    /// A closure of a whole chunk.
    pub fn instantiate(self, heap: &mut Heap, environment: Value) -> Result<Value> {
        heap.new_values(Tag::Closure, &[Value::tagged(Tag::Internal, self.0), environment])
    }
}

fn orders_by_constant(op: Op) -> bool {
    matches!(op, Op::LessK | Op::LessEqualK | Op::GreaterK | Op::GreaterEqualK)
}

/// Setting up a call is mostly copies, and one turn of the interpreter can do two. The second stays, for jumps to it.
fn fused(op: Op, next: Option<Op>) -> Op {
    match (op, next) {
        (Op::Move, Some(Op::Move)) => Op::MoveMove,
        (Op::GetUpvalue, Some(Op::Move)) => Op::UpvalueMove,
        (Op::GetUpvalue, Some(Op::GetUpvalue)) => Op::UpvalueUpvalue,
        _ => op,
    }
}

fn link_constant(heap: &mut Heap, constant: &Constant, chunk_name: Value, built_in: bool) -> Result<Value> {
    Ok(match constant {
        Constant::Nil => Value::NIL,
        Constant::Boolean(boolean) => (*boolean).into(),
        Constant::Integer(integer) => heap.integer(*integer)?,
        Constant::Float(float) => Value::float(*float),
        Constant::String(bytes) => heap.intern(bytes)?,
        Constant::Function(inner) => {
            Value::tagged(Tag::Internal, Prototype::link(heap, inner, chunk_name, built_in)?.0)
        }
    })
}
