//! The garbage collector: Cheney's copying algorithm.
//!
//! Survivors are copied aside, breadth first, and then back to the start of the RAM in one move. The cost follows what
//! is live and garbage is free, which suits both games and wide integers, and it leaves no holes for a state to carry.
//! A table's list and entries, and a thread's stack, have one owner each and are copied right behind it.

use std::collections::BTreeMap;

use super::{Address, Code, EMPTY, Header, Heap, Key, Kind, Link, Memory, Prototype, Table, Thread, WINDOW};
use crate::error::Raised;
use crate::value::Tag;
use crate::{Error, Result, Value, prices};

impl Heap {
    /// Collects garbage, and gives the price of that. Fails if what is left is more than the RAM. `mode` is the key `"__mode"`.
    pub fn collect(&mut self, mode: Key) -> Result<usize> {
        let (start, used) = (self.rom_end, self.used().len());
        let mut to = std::mem::take(&mut self.survivors);
        to.clear();
        to.reserve_exact(used);
        let mut collector = Collector {
            from: &mut self.words,
            to,
            start,
            most: used,
            corrupt: false,
            mode,
            strings: Vec::new(),
            text_words: 0,
            weak_values: Vec::new(),
            weak_keys: Vec::new(),
            waiting: BTreeMap::new(),
            ready: Vec::new(),
        };
        for root in &mut self.header.roots {
            *root = collector.forward(Value(*root)).0;
        }
        collector.trace();
        let shortened = collector.clear_weak_references();
        let Collector { to, strings, text_words, corrupt, .. } = collector;

        self.words[start..start + to.len()].copy_from_slice(&to);
        self.header.top = (start + to.len()) as u32;
        let live = to.len();
        self.survivors = to;
        for table in shortened {
            table.trim(self.cells());
        }
        // The price is for the caller to charge, if a process is running.
        let steps = self.steps;
        self.index_strings(&strings)?;
        self.steps = steps;
        self.set_threshold();
        if corrupt {
            Err(Error::corrupt())
        } else if live > self.ram || self.used().len() > self.ram {
            Err(Raised::OutOfMemory.into())
        } else {
            Ok(prices::LIVE_WORD * (live - text_words) + text_words / prices::TEXT_WORDS_PER_STEP)
        }
    }
}

/// Positions in `to` are called slots here. Slot `n` ends up at the address `start + n`.
struct Collector<'a> {
    from: &'a mut [u64],
    to: Vec<u64>,
    start: Address,
    /// Survivors cannot outgrow the heap that they came from, unless it is corrupt.
    most: usize,
    corrupt: bool,
    mode: Key,
    /// The new addresses of the strings.
    strings: Vec<u32>,
    /// The words of the strings and blobs, less their headers.
    text_words: usize,
    /// Slots that hold an old address which keeps nothing alive, and the table whose list each is in, if any.
    weak_values: Vec<(usize, Option<Table>)>,
    /// The same for keys. The entry's value is in the next slot.
    weak_keys: Vec<usize>,
    /// The value slots of entries with a weak key that has not been reached yet, by the key's old address.
    waiting: BTreeMap<Address, Vec<usize>>,
    /// Those whose key has been reached since.
    ready: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Weakness {
    keys: bool,
    values: bool,
}

impl Collector<'_> {
    #[inline(always)]
    fn old(&self) -> &[u64] {
        self.from
    }

    #[inline(always)]
    fn can_move(&self, value: Value) -> bool {
        value.is_object() && value.address() >= self.start
    }

    /// The value at its new address, if it has one yet.
    #[inline(always)]
    fn reached(&self, value: Value) -> Option<Value> {
        if !self.can_move(value) {
            return Some(value);
        }
        let header = self.old().header(value.address());
        (header.kind() == Kind::Moved).then(|| value.moved_to(header.length()))
    }

    #[inline(always)]
    fn forward(&mut self, value: Value) -> Value {
        self.reached(value).unwrap_or_else(|| value.moved_to(self.evacuate(value.address())))
    }

    #[inline(always)]
    fn forward_slot(&mut self, slot: usize) {
        if let Some(&word) = self.to.get(slot)
            && self.can_move(Value(word))
        {
            self.to[slot] = self.forward(Value(word)).0;
        }
    }

    /// Appends `size` words from `address`, and returns the new address of the first.
    #[inline(always)]
    fn copy(&mut self, address: Address, size: usize) -> Option<Address> {
        let new = self.start + self.to.len();
        let words = self.from.get(address..address.saturating_add(size)).filter(|_| self.to.len() + size <= self.most);
        self.corrupt |= words.is_none();
        self.to.extend_from_slice(words?);
        Some(new)
    }

    fn evacuate(&mut self, address: Address) -> Address {
        let header = self.old().header(address);
        let size = if header.kind() == Kind::Thread { Thread::SIZE } else { header.size() };
        let Some(new) = self.copy(address, size) else { return EMPTY };
        self.from[address] = Header::new(Kind::Moved, 0, new).0;
        let slot = new - self.start;
        match header.kind() {
            Kind::String => {
                self.strings.push(new as u32);
                self.text_words += size - 1;
            }
            Kind::Bytes => self.text_words += size - 1,
            Kind::Table => {
                self.copy_part(slot + Table::LIST);
                self.copy_part(slot + Table::ENTRIES);
            }
            Kind::Thread => self.copy_stack(Thread(address), slot),
            _ => {}
        }
        if !self.waiting.is_empty() {
            self.ready.extend(self.waiting.remove(&address).unwrap_or_default());
        }
        new
    }

    /// Copies the object whose address is the low half of a table's word.
    #[inline(always)]
    fn copy_part(&mut self, slot: usize) {
        let part = Value(self.to[slot]);
        if part.address() != EMPTY {
            let new = self.copy(part.address(), self.old().header(part.address()).size());
            self.to[slot] = new.map_or(0, |new| part.moved_to(new).0);
        }
    }

    /// Copies the live part of a stack. The rest becomes nil: a later frame will cover it before writing to it, and
    /// must not show the next collection an address from before this one.
    fn copy_stack(&mut self, thread: Thread, slot: usize) {
        let frame = thread.frame(self.old());
        let (live, capacity) = (frame.live_end(self.old()) - frame.stack, frame.end - frame.stack);
        // A caller's frame can reach up to a window past its callee's.
        let capacity = if capacity / 4 > live + WINDOW { 2 * (live + WINDOW) } else { capacity };
        let fits = self.to.len() + capacity < self.most;
        let Some(stack) = self.copy(frame.stack - 1, 1 + live).filter(|_| fits) else {
            self.corrupt = true;
            return;
        };
        let stack_slot = stack - self.start;
        self.to.resize(stack_slot + 1 + capacity, Value::NIL.0);
        self.to[stack_slot] = Header::new(Kind::Values, 0, capacity).0;
        self.to[slot + Thread::STACK] = Value::tagged(Tag::Internal, stack).0;

        // Code from `load` moves, and each `pc` in it must move along.
        let mut pc_slot = slot + Thread::POSITION;
        let mut next = Some(frame).filter(|frame| frame.depth > 0);
        while let Some(frame) = next.filter(|frame| frame.base + 2 <= frame.stack + live) {
            if let Some(old) = Prototype::of(self.old(), frame.function(self.old()))
                && old.0 >= self.start
                && self.old().header(old.0).kind() != Kind::Thread
            {
                let new = self.forward(Value::tagged(Tag::Internal, old.0)).address();
                self.to[pc_slot] = Link(self.to[pc_slot]).with_pc((frame.pc + new).wrapping_sub(old.0)).0;
            }
            pc_slot = stack_slot + 1 + (frame.base + 1 - frame.stack);
            next = frame.caller(self.old());
        }
    }

    /// Forwards the values in every survivor, which makes more survivors, until there are no more.
    fn trace(&mut self) {
        let mut slot = 0;
        while !self.corrupt {
            if let Some(&header) = self.to.get(slot) {
                slot = self.scan(slot, Header(header));
            } else if let Some(value_slot) = self.ready.pop() {
                self.forward_slot(value_slot);
            } else {
                break;
            }
        }
    }

    /// Forwards the values in an object, and returns the slot of the next one to scan.
    #[inline(always)]
    fn scan(&mut self, slot: usize, header: Header) -> usize {
        let end = slot.saturating_add(header.size()).min(self.to.len());
        match header.kind() {
            Kind::Values => (slot + 1..end).for_each(|slot| self.forward_slot(slot)),
            Kind::Thread => (slot + Thread::STACK + 1..end).for_each(|slot| self.forward_slot(slot)),
            Kind::Table if end == slot + Table::SIZE => return self.scan_table(slot, header),
            Kind::Prototype => {
                (slot + Prototype::CHUNK_NAME..slot + Prototype::CODE).for_each(|slot| self.forward_slot(slot));
                let mut instruction = slot + Prototype::CODE;
                while instruction < end {
                    let width = Code(self.to[instruction]).width();
                    (instruction + 1..instruction + width).for_each(|constant| self.forward_slot(constant));
                    instruction += width;
                }
            }
            _ => {}
        }
        end
    }

    #[inline(always)]
    fn scan_table(&mut self, slot: usize, header: Header) -> usize {
        let mut weakness = Weakness::default();
        if header.length() != 0 {
            let metatable = Table(header.length());
            weakness = self.weakness(metatable);
            self.to[slot] = header.with_length(self.forward(metatable.into()).address()).0;
        }
        let mut next = slot + Table::SIZE;
        let (list, entries) = (self.to[slot + Table::LIST], self.to[slot + Table::ENTRIES]);

        if let Some((first, end)) = self.part(list, next) {
            for item in first..end.min(first + (list >> 32) as usize) {
                if weakness.values && is_weak(Value(self.to[item])) {
                    self.weak_values.push((item, Some(Table(self.start + slot))));
                } else {
                    self.forward_slot(item);
                }
            }
            next = end;
        }
        if let Some((first, end)) = self.part(entries, next) {
            for position in 0..((entries >> 32) as usize).min((end - first) / 2) {
                self.scan_entry(first + 2 * position, weakness);
            }
            next = end;
        }
        next
    }

    /// The slots of a table's list or entries, which start at `slot` if the table has any.
    #[inline(always)]
    fn part(&self, word: u64, slot: usize) -> Option<(usize, usize)> {
        let header = Header(*self.to.get(slot).filter(|_| Value(word).address() != EMPTY)?);
        Some((slot + 1, slot.saturating_add(header.size()).min(self.to.len())))
    }

    #[inline(always)]
    fn scan_entry(&mut self, slot: usize, weakness: Weakness) {
        let (key, value) = (Value(self.to[slot]), Value(self.to[slot + 1]));
        // A key without a value matters only to a `next` from it, whose caller then holds it.
        let weak_key = value.is_nil() || weakness.keys && is_weak(key);
        if !weak_key {
            self.forward_slot(slot);
        } else if self.can_move(key) {
            self.weak_keys.push(slot);
        }
        if weakness.values && is_weak(value) {
            self.weak_values.push((slot + 1, None));
        } else if weak_key && self.can_move(value) && self.reached(key).is_none() {
            self.waiting.entry(key.address()).or_default().push(slot + 1);
        } else {
            self.forward_slot(slot + 1);
        }
    }

    /// Reads `__mode` from the old heap, where a move has spoilt only the headers of objects with many owners.
    #[inline(always)]
    fn weakness(&self, metatable: Table) -> Weakness {
        let mode = metatable.entries(self.old()).get(self.old(), self.mode);
        if !mode.is_string() {
            return Weakness::default();
        }
        let header = match self.reached(mode) {
            Some(moved) if self.can_move(mode) => self.to.get(moved.address().wrapping_sub(self.start)).copied(),
            _ => Some(self.old().word(mode.address())),
        };
        // No mode needs more than the first eight letters, and reading all of a huge one for each table would stall.
        let letters = self.old().word(mode.address() + 1).to_le_bytes();
        let letters = &letters[..header.map_or(0, |header| Header(header).length()).min(8)];
        Weakness { keys: letters.contains(&b'k'), values: letters.contains(&b'v') }
    }

    /// Updates the weak references to survivors and clears the others. Returns the tables whose lists lost items.
    fn clear_weak_references(&mut self) -> Vec<Table> {
        let mut shortened = Vec::new();
        for (slot, list_owner) in std::mem::take(&mut self.weak_values) {
            let value = self.reached(Value(self.to[slot]));
            self.to[slot] = value.unwrap_or(Value::NIL).0;
            shortened.extend(list_owner.filter(|_| value.is_none()));
        }
        for slot in std::mem::take(&mut self.weak_keys) {
            match self.reached(Value(self.to[slot])) {
                Some(key) => self.to[slot] = key.0,
                None => self.to[slot..slot + 2].copy_from_slice(&[Value::DEAD_KEY.0, Value::NIL.0]),
            }
        }
        shortened
    }
}

/// Strings and wide integers are values rather than objects to Lua, so weak tables keep them.
#[inline(always)]
fn is_weak(value: Value) -> bool {
    value.is_object() && !value.is_string() && !value.is(Tag::Wide)
}
