//! Naming a value in a way that holds at other times of the same play.
//!
//! Collections move objects, but each table, function and thread has a serial number in its header, and a play gives
//! out the same numbers each time that it is played.

use crate::heap::{Header, Kind, Memory};
use crate::value::Tag;
use crate::{Value, Vm};

/// A value, whatever its address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity(Name);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Name {
    Plain(Value),
    Wide(i64),
    String(Vec<u8>),
    /// With its address taken out.
    Object(Value, u32),
}

impl Vm {
    /// The serial number of a table, a thread or a function that is not a plain native. It has 27 bits.
    pub fn serial_of(&self, object: Value) -> u32 {
        self.heap.memory().header(object.address()).hash()
    }

    /// Whether the object with this serial number has been made. The numbers wrap, so the half ahead is the future.
    pub fn has_given_out(&self, serial: u32) -> bool {
        (self.heap.header.serial.wrapping_sub(serial) << Header::HASH_SHIFT) as i32 >= 0
    }

    /// What a value is, apart from where it is.
    pub fn identity(&self, value: Value) -> Identity {
        Identity(match self.heap.memory().integer(value) {
            Some(integer) if value.is(Tag::Wide) => Name::Wide(integer),
            _ if value.is_string() => Name::String(self.bytes(value).to_vec()),
            _ if value.is_object() => Name::Object(value.moved_to(0), self.serial_of(value)),
            _ => Name::Plain(value),
        })
    }
}

impl Identity {
    /// Whether a value is this one. It may be a stale one, to see whether its object is still there.
    pub fn is(&self, vm: &Vm, value: Value) -> bool {
        let header = vm.heap.memory().header(value.address());
        match &self.0 {
            Name::Plain(plain) => *plain == value,
            _ if !value.is_object() || value.address() >= vm.heap.top() => false,
            Name::Wide(integer) => value.is(Tag::Wide) && vm.heap.memory().integer(value) == Some(*integer),
            Name::String(bytes) => value.is_string() && header.kind() == Kind::String && vm.bytes(value) == bytes,
            Name::Object(tagged, serial) => {
                let kind = match () {
                    () if value.is(Tag::Table) => Kind::Table,
                    () if value.is(Tag::Thread) => Kind::Thread,
                    () => Kind::Values,
                };
                value.moved_to(0) == *tagged && header.kind() == kind && header.hash() == *serial
            }
        }
    }
}

/// An object that is looked for again and again. Only after a collection does that take a walk over the heap.
#[derive(Clone, Debug)]
pub(super) struct Finder {
    identity: Identity,
    last: Value,
    is_gone: bool,
}

impl Finder {
    pub fn new(vm: &Vm, object: Value) -> Finder {
        Finder { identity: vm.identity(object), last: object, is_gone: false }
    }

    pub fn is(&self, vm: &Vm, object: Value) -> bool {
        self.identity.is(vm, object)
    }

    /// For when the VM has gone back in time.
    pub fn rewind(&mut self) {
        self.is_gone = false;
    }

    pub fn find(&mut self, vm: &Vm) -> Option<Value> {
        if self.identity.is(vm, self.last) {
            return Some(self.last);
        }
        let Name::Object(tagged, serial) = self.identity.0 else { return None };
        if !vm.has_given_out(serial) || self.is_gone {
            return None;
        }
        let [_, ram] = vm.heap.objects();
        let found = ram.map(|address| tagged.moved_to(address)).find(|&object| self.identity.is(vm, object));
        (self.last, self.is_gone) = (found.unwrap_or(self.last), found.is_none());
        found
    }
}
