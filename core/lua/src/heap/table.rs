//! Tables.
//!
//! ```text
//! | header, with the metatable for a length | list address, list length | entries address, entries used |
//! ```
//!
//! The list holds the keys `1..=len` and [`Entries`] the rest. Two rules make `len` a border, so that `#` reads it
//! off and `pairs` goes 1..n however the table was filled: the list's last item is never nil, and the key `len + 1` is
//! never among the entries.

use super::entries::{self, Key};
use super::{Address, Cells, EMPTY, Entries, Header, Heap, HeapHeader, Kind, Memory};
use crate::value::Tag;
use crate::{Error, Result, Value, prices};

/// A shorter list is never checked for holes.
const LEAST_SPARSE: usize = 64;

/// A table. Like a [`Value`], it is stale after a collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table(pub(crate) Address);

/// A position in a walk over a table: in its list, and then in its entries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor(pub(crate) u32);

impl Cursor {
    const IN_ENTRIES: u32 = 1 << 31;
}

/// The position, from 0, at which a key had a value.
#[derive(Clone, Copy)]
pub(crate) enum FormerPlace {
    /// Past the end of the list, but within its room.
    Item(usize),
    Entry(usize),
}

/// Where a table's list lies.
#[derive(Clone, Copy)]
pub(crate) struct List {
    /// The address of item 1.
    pub first: Address,
    pub len: usize,
}

impl List {
    #[inline(always)]
    fn capacity(self, memory: impl Memory) -> usize {
        memory.header(self.first - 1).length().min(memory.size())
    }
}

impl Table {
    pub(super) const SIZE: usize = 3;
    pub(super) const LIST: usize = 1;
    pub(crate) const ENTRIES: usize = 2;

    #[inline(always)]
    pub(crate) fn new(heap: &mut Heap, items: usize, fields: usize) -> Result<Table> {
        let address = heap.allocate(Table::size_for(items, fields))?;
        let (cells, heap_header) = heap.cells_and_header();
        Ok(Table::write(cells, heap_header, address, items, fields))
    }

    /// The words of a new table, with its list and its entries.
    #[inline(always)]
    pub(crate) fn size_for(items: usize, fields: usize) -> usize {
        let entries = if fields == 0 { 0 } else { entries::size_for(Entries::capacity_for(fields)) };
        items.saturating_add(Table::SIZE + usize::from(items > 0) + entries)
    }

    /// Makes an empty table in words that the caller has just taken.
    #[inline(always)]
    pub(crate) fn write(cells: Cells, heap_header: &mut HeapHeader, at: Address, items: usize, fields: usize) -> Table {
        cells.set_word(at, Header::new(Kind::Table, heap_header.next_serial(), 0).0);
        let (mut next, mut list, mut entries) = (at + Table::SIZE, EMPTY, EMPTY);
        if items > 0 {
            (list, next) = (next, next + 1 + items);
            cells.set_word(list, Header::new(Kind::Values, heap_header.next_serial(), items).0);
            cells.fill_new(list + 1..next, Value::NIL.0);
        }
        if fields > 0 {
            entries = Entries::write(cells, next, Entries::capacity_for(fields)).address;
        }
        cells.set_halves(at + Table::LIST, list, 0);
        cells.set_halves(at + Table::ENTRIES, entries, 0);
        Table(at)
    }

    #[inline(always)]
    pub(crate) fn list(self, memory: impl Memory) -> List {
        let (address, len) = memory.halves(self.0.wrapping_add(Table::LIST));
        List { first: address + 1, len }
    }

    #[inline(always)]
    fn set_list(self, cells: Cells, list: List) {
        cells.set_halves(self.0.wrapping_add(Table::LIST), list.first - 1, list.len);
    }

    #[inline(always)]
    pub(crate) fn entries(self, memory: impl Memory) -> Entries {
        let (address, used) = memory.halves(self.0.wrapping_add(Table::ENTRIES));
        Entries { address, used }
    }

    #[inline(always)]
    fn set_entries(self, cells: Cells, entries: Entries) {
        cells.set_halves(self.0.wrapping_add(Table::ENTRIES), entries.address, entries.used);
    }

    #[inline(always)]
    pub(crate) fn metatable(self, memory: impl Memory) -> Option<Table> {
        Some(Table(memory.header(self.0).length())).filter(|metatable| metatable.0 != 0)
    }

    #[inline(always)]
    pub(crate) fn set_metatable(self, cells: Cells, metatable: Option<Table>) {
        cells.set_word(self.0, cells.header(self.0).with_length(metatable.map_or(0, |table| table.0)).0);
    }

    #[inline(always)]
    pub(crate) fn is_frozen(self, memory: impl Memory) -> bool {
        memory.word(self.0) & Header::FLAG != 0
    }

    /// Whether the table has no metatable and is not frozen.
    #[inline(always)]
    pub(crate) fn is_plain(self, memory: impl Memory) -> bool {
        memory.word(self.0) & (Header::FLAG | u64::MAX << 32) == 0
    }

    pub(crate) fn freeze(self, cells: Cells) {
        cells.set_word(self.0, cells.word(self.0) | Header::FLAG);
    }

    #[inline(always)]
    pub(crate) fn check_writable(self, memory: impl Memory) -> Result<()> {
        if self.is_frozen(memory) { Err(Error::new("attempt to change a read-only table")) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn get(self, memory: impl Memory, key: Value) -> Value {
        self.get_key(memory, Key::of(memory, key))
    }

    #[inline(always)]
    pub(crate) fn get_key(self, memory: impl Memory, key: Key) -> Value {
        let list = self.list(memory);
        match key.value.position_below(list.len) {
            Some(position) => memory.value(list.first + position),
            None => self.entries(memory).get(memory, key),
        }
    }

    /// Sets a key of a table that is not frozen, if that is simple and allocates nothing. A key that has a
    /// [former place](Table::former_place) is not simple.
    #[inline(always)]
    pub(crate) fn try_set(self, cells: Cells, key: Key, value: Value) -> bool {
        let list = self.list(cells);
        if let Some(position) = key.value.position_below(list.len) {
            cells.set(list.first + position, value);
            if value.is_nil() && position + 1 == list.len {
                self.trim(cells);
            }
            return true;
        }
        if key.value == Value::count(list.len + 1) {
            return value.is_nil() || self.try_append(cells, value) || self.try_append_after_search(cells, value);
        }
        let entries = self.entries(cells);
        match entries.find(cells, key) {
            Some(position) => {
                let keeps_order = position + 1 == entries.used || !cells.value(entries.value_at(position)).is_nil();
                if keeps_order || value.is_nil() {
                    cells.set(entries.value_at(position), value);
                }
                return keeps_order || value.is_nil();
            }
            None if key.value.is_nil() || key.value == Value::NAN => return false,
            None if value.is_nil() => return true,
            None if key.value.position_below(list.capacity(cells)).is_some() => return false,
            None => {}
        }
        !key.value.is(Tag::Wide) && self.try_add_entry(cells, key, value)
    }

    /// Adds a key that is absent, with a value that is not nil, if there is room.
    #[inline(always)]
    pub(crate) fn try_add_entry(self, cells: Cells, key: Key, value: Value) -> bool {
        let mut entries = self.entries(cells);
        let added = !entries.is_full(cells) && entries.push(cells, key, value);
        self.set_entries(cells, entries);
        added
    }

    /// [`Table::try_add_entry`] for a string key and entries that are searched one by one, given the windows at the table
    /// and at those, and the key's bit in their filter.
    #[cfg(threaded)]
    #[inline(always)]
    pub(crate) fn try_add_unlinked(
        table: super::Registers,
        entries: super::Registers,
        key: Value,
        bit: u8,
        value: Value,
    ) -> bool {
        let used = Table(0).entries(table).used;
        let added = Entries { address: 0, used }.push_unlinked(entries, key, bit, value);
        table.0[Table::ENTRIES].update(|word| word.wrapping_add(u64::from(added) << 32));
        added
    }

    /// Adds a value that is not nil to the list, if there is room and it is plain to see that no entry follows on from it.
    #[inline(always)]
    pub(crate) fn try_append(self, cells: Cells, value: Value) -> bool {
        let entries = self.entries(cells);
        let counts_from_zero = || entries.used == 1 && cells.value(entries.key_at(0)) == Value::count(0);
        (!entries.may_hold(cells, Key::integer(0)) || counts_from_zero()) && self.push_if_room(cells, value)
    }

    #[inline(never)]
    fn try_append_after_search(self, cells: Cells, value: Value) -> bool {
        let (len, entries) = (self.list(cells).len as i64, self.entries(cells));
        (len + 1..=len + 2).all(|key| entries.find(cells, Key::integer(key)).is_none())
            && self.push_if_room(cells, value)
    }

    #[inline(always)]
    fn push_if_room(self, cells: Cells, value: Value) -> bool {
        let list = self.list(cells);
        let has_room = list.len < list.capacity(cells);
        if has_room {
            cells.set(list.first + list.len, value);
            self.set_list(cells, List { len: list.len + 1, ..list });
        }
        has_room
    }

    pub(crate) fn set(self, heap: &mut Heap, key: Value, value: Value) -> Result<()> {
        self.check_writable(heap.memory())?;
        let stored = Key::of(heap.memory(), key);
        if self.try_set(heap.cells(), stored, value) {
            Ok(())
        } else if key.is_nil() {
            Err(Error::operation("table index is nil"))
        } else if key == Value::NAN {
            Err(Error::operation("table index is NaN"))
        } else if stored.value == Value::count(self.list(heap.memory()).len + 1) {
            self.append(heap, value)
        } else {
            self.insert(heap, stored, value)
        }
    }

    /// Where a key that has no value may have had one, if that place is still there.
    #[inline]
    pub(crate) fn former_place(self, memory: impl Memory, key: Value) -> Option<FormerPlace> {
        let (key, list, entries) = (Key::of(memory, key), self.list(memory), self.entries(memory));
        match (key.value.position_below(list.capacity(memory)), entries.find(memory, key)) {
            // The key after the list always joins it.
            _ if key.value.position_below(list.len + 1).is_some() => None,
            (_, Some(at)) => memory.value(entries.value_at(at)).is_nil().then_some(FormerPlace::Entry(at)),
            (in_list, None) => in_list.map(FormerPlace::Item),
        }
    }

    /// Gives a key a value in its former place, where [`Table::set`] would put it last.
    pub(crate) fn restore(self, heap: &mut Heap, place: FormerPlace, value: Value) -> Result<()> {
        match place {
            FormerPlace::Entry(position) => {
                let cells = heap.cells();
                cells.set(self.entries(cells).value_at(position), value);
                Ok(())
            }
            FormerPlace::Item(position) => {
                let list = self.extend(heap, position + 1)?;
                heap.cells().set(list.first + position, value);
                self.settle(heap)
            }
        }
    }

    /// [`Table::set`] for a key whose former place is the entry at `position`, without searching for it again.
    pub(crate) fn move_to_end(self, heap: &mut Heap, key: Value, position: usize, value: Value) -> Result<()> {
        let cells = heap.cells();
        let (stored, entries) = (Key::of(cells, key), self.entries(cells));
        if position + 1 == entries.used {
            return self.set(heap, key, value);
        }
        entries.remove(cells, stored, position);
        self.add_entry(heap, stored, value)
    }

    /// Adds a value that is not nil at `len + 1`.
    pub(crate) fn append(self, heap: &mut Heap, value: Value) -> Result<()> {
        let list = self.list(heap.memory());
        if list.len >= LEAST_SPARSE && list.len == list.capacity(heap.memory()) && self.spill_if_sparse(heap)? {
            return self.set(heap, Value::count(list.len + 1), value);
        }
        let list = self.extend(heap, list.len + 1)?;
        let cells = heap.cells();
        cells.set(list.first + list.len - 1, value);
        if self.entries(cells).may_hold(cells, Key::integer(0)) { self.settle(heap) } else { Ok(()) }
    }

    /// Copies `count` values, nils too, from `from` to the keys after `offset`.
    pub(crate) fn set_items(self, heap: &mut Heap, offset: usize, from: Address, count: usize) -> Result<()> {
        let list = self.extend(heap, offset + count)?;
        heap.move_words(from, list.first + offset, count);
        self.settle(heap)
    }

    /// [`Table::set_items`], if the list has room, and they go at its end, and no entry can follow on from them.
    #[inline(always)]
    pub(crate) fn try_set_items(self, cells: Cells, offset: usize, from: Address, count: usize) -> bool {
        let list = self.list(cells);
        let fits = offset == list.len && offset.saturating_add(count) <= list.capacity(cells);
        let simple = fits && !self.entries(cells).may_hold(cells, Key::integer(0));
        if simple {
            cells.copy_down(from, list.first + offset, count);
            self.set_list(cells, List { len: offset + count, ..list });
            self.trim(cells);
        }
        simple
    }

    /// Makes the list at least `len` long, moving into it the entries whose keys it now covers.
    /// The caller must [`settle`](Table::settle) it.
    #[inline]
    pub(crate) fn extend(self, heap: &mut Heap, len: usize) -> Result<List> {
        let mut list = self.list(heap.memory());
        if len > list.capacity(heap.memory()) {
            let capacity = if list.len == 0 { len } else { len.next_power_of_two() };
            list.first = heap.copy_values(list.first, list.len, capacity.max(4))? + 1;
        }
        let cells = heap.cells();
        let entries = self.entries(cells);
        if entries.may_hold(cells, Key::integer(0)) {
            for position in list.len..len {
                let key = Key::integer(position as i64 + 1);
                if let Some(found) = entries.find(cells, key) {
                    cells.set(list.first + position, entries.remove(cells, key, found));
                }
            }
        }
        list.len = list.len.max(len);
        self.set_list(cells, list);
        Ok(list)
    }

    /// Restores the two rules after the end of the list has changed.
    #[inline]
    pub(crate) fn settle(self, heap: &mut Heap) -> Result<()> {
        let len = self.trim(heap.cells());
        let memory = heap.memory();
        let entries = self.entries(memory);
        let follows = |&more: &usize| !entries.get(memory, Key::integer((len + more + 1) as i64)).is_nil();
        match (0..entries.used).take_while(follows).count() {
            0 => Ok(()),
            more => self.extend(heap, len + more).map(drop),
        }
    }

    /// Drops the nils from the end of the list, and returns its length.
    #[inline]
    pub(crate) fn trim(self, cells: Cells) -> usize {
        let mut list = self.list(cells);
        while list.len > 0 && cells.value(list.first + list.len - 1).is_nil() {
            list.len -= 1;
        }
        self.set_list(cells, list);
        list.len
    }

    /// If the list is mostly holes, as a queue's is, moves what follows the first hole to the front of the entries.
    /// Otherwise a queue would take memory for every item that ever passed through it.
    fn spill_if_sparse(self, heap: &mut Heap) -> Result<bool> {
        let list = self.list(heap.memory());
        let items = heap.words.get(list.first..list.first + list.len).ok_or_else(Error::corrupt)?;
        if items.iter().filter(|&&item| !Value(item).is_nil()).count() >= list.len / 4 {
            return Ok(false);
        }
        let kept = items.iter().take_while(|&&item| !Value(item).is_nil()).count();
        let numbered = (1..).zip(items).map(|(index, &item)| (Value::count(index), Value(item)));
        let spilled: Vec<_> = numbered.skip(kept).filter(|(_, item)| !item.is_nil()).collect();
        let first = heap.copy_values(list.first, kept, kept)? + 1;
        self.set_list(heap.cells(), List { first, len: kept });
        self.rebuild(heap, &spilled)?;
        Ok(true)
    }

    /// Adds an entry whose key has no value.
    fn insert(self, heap: &mut Heap, key: Key, value: Value) -> Result<()> {
        // A key that comes back goes to the end, or the order would show when the entries were last rebuilt.
        let entries = self.entries(heap.memory());
        if let Some(position) = entries.find(heap.memory(), key) {
            entries.remove(heap.cells(), key, position);
        }
        self.add_entry(heap, key, value)
    }

    /// Adds an entry whose key is absent.
    fn add_entry(self, heap: &mut Heap, mut key: Key, value: Value) -> Result<()> {
        if key.value.is(Tag::Wide) {
            key.value = heap.integer(key.hash as i64)?;
        }
        if self.entries(heap.memory()).is_full(heap.memory()) {
            self.rebuild(heap, &[])?;
        }
        let cells = heap.cells();
        let mut entries = self.entries(cells);
        if !entries.push(cells, key, value) {
            return Err(too_many_collisions());
        }
        self.set_entries(cells, entries);
        Ok(())
    }

    /// Moves `front`, and then the entries that have values, to a new object with room to spare.
    fn rebuild(self, heap: &mut Heap, front: &[(Value, Value)]) -> Result<()> {
        let old = self.entries(heap.memory());
        let pairs = heap.words.get(old.key_at(0)..old.key_at(old.used)).ok_or_else(Error::corrupt)?;
        let count = front.len() + pairs.chunks_exact(2).filter(|pair| !Value(pair[1]).is_nil()).count();
        let mut entries = Entries::new(heap, (count + count / 4 + 1).next_power_of_two().max(4))?;
        heap.charge(prices::REHASH * old.used);
        let (older, new) = heap.words.split_at_mut(entries.address);
        let older = Cells::new(older);
        let pairs = older.slice(old.key_at(0)..old.key_at(old.used)).ok_or_else(Error::corrupt)?.as_chunks().0;
        let pairs = pairs.iter().map(|[key, value]| (Value(key.get()), Value(value.get())));
        entries.used = entries::fill(new, front.iter().copied().chain(pairs), older).ok_or_else(too_many_collisions)?;
        self.set_entries(heap.cells(), entries);
        Ok(())
    }

    /// The next pair of a walk. It takes one of `steps` for every two holes that it passes.
    #[inline(always)]
    pub(crate) fn next(self, memory: impl Memory, cursor: &mut Cursor, steps: &mut i64) -> Option<(Value, Value)> {
        if cursor.0 < Cursor::IN_ENTRIES {
            let list = self.list(memory);
            for position in cursor.0 as usize..list.len {
                if let Some(value) = memory.value(list.first + position).non_nil() {
                    cursor.0 = position as u32 + 1;
                    return Some((Value::count(position + 1), value));
                }
                *steps -= (position % 2) as i64;
            }
            cursor.0 = Cursor::IN_ENTRIES;
        }
        let entries = self.entries(memory);
        for position in (cursor.0 - Cursor::IN_ENTRIES) as usize..entries.used {
            if let Some(value) = memory.value(entries.value_at(position)).non_nil() {
                cursor.0 = Cursor::IN_ENTRIES | (position as u32 + 1);
                return Some((memory.value(entries.key_at(position)), value));
            }
            *steps -= (position % 2) as i64;
        }
        None
    }

    /// Where a walk goes on after `key`, if the table has or has had that key.
    #[inline(never)]
    pub(crate) fn cursor_after(self, memory: impl Memory, key: Value) -> Option<Cursor> {
        if key.is_nil() {
            return Some(Cursor::default());
        }
        let key = Key::of(memory, key);
        let list = self.list(memory);
        let in_list = |len| key.value.position_below(len).map(|position| Cursor(position as u32 + 1));
        let in_entries = |position: usize| Cursor(Cursor::IN_ENTRIES | (position as u32 + 1));
        // The last case is an item that the walk itself has just cleared from the end of the list.
        in_list(list.len)
            .or_else(|| self.entries(memory).find(memory, key).map(in_entries))
            .or_else(|| in_list(list.capacity(memory)))
    }
}

#[cold]
fn too_many_collisions() -> Error {
    Error::new("too many table keys with the same hash")
}
