//! A string that a native writes over several phases.
//!
//! Each phase writes to the VM's scratch buffer. One that has to stop adds what it wrote to a blob with room to spare,
//! so the work stays linear, and a call that never stops allocates nothing but its result.

use crate::value::Tag;
use crate::{Error, Result, Step, Value, Vm, prices};

const LEAST_CAPACITY: usize = 56;

/// Adds bytes, sparing the shortest pieces a call of `memcpy`.
#[inline(always)]
pub(in crate::library) fn append(text: &mut Vec<u8>, bytes: &[u8]) {
    match *bytes {
        [] => {}
        [byte] => text.push(byte),
        _ => text.extend_from_slice(bytes),
    }
}

pub(in crate::library) struct Draft {
    /// What this phase has written.
    pub text: Vec<u8>,
    /// Nil, or a blob that starts with the `kept` bytes of earlier phases.
    blob: Value,
    kept: usize,
}

impl Draft {
    /// Runs one phase with an empty draft.
    #[inline(always)]
    pub fn with(vm: &mut Vm, phase: impl FnOnce(&mut Vm, &mut Draft) -> Result<Step>) -> Result<Step> {
        let mut draft = Draft { text: std::mem::take(&mut vm.scratch), blob: Value::NIL, kept: 0 };
        draft.text.clear();
        let step = phase(vm, &mut draft);
        vm.scratch = draft.text;
        step
    }

    #[inline(always)]
    pub fn append(&mut self, bytes: &[u8]) {
        append(&mut self.text, bytes);
    }

    /// Fails if the draft could never fit the RAM.
    #[inline]
    pub fn check_size(&self, vm: &Vm) -> Result<()> {
        vm.check_size(self.kept + self.text.len())
    }

    /// Ends a phase, and gives two values to keep in slots.
    #[inline]
    pub fn keep(&mut self, vm: &mut Vm) -> Result<[Value; 2]> {
        let length = self.kept + self.text.len();
        vm.charge(prices::KEEP_DRAFT + self.text.len() / prices::SCANNED_BYTES_PER_STEP);
        if length > vm.bytes(self.blob).len() {
            self.grow(vm, length)?;
        } else if length > self.kept {
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut vm.heap.words[self.blob.address() + 1..]);
            bytes[self.kept..length].copy_from_slice(&self.text);
        }
        Ok([self.blob, Value::count(length)])
    }

    fn grow(&mut self, vm: &mut Vm, length: usize) -> Result<()> {
        vm.check_size(length)?;
        self.gather(vm)?;
        // The spare room counts against the RAM, so it stays a small part of that.
        let spare = (length / 2).min(vm.ram() / 16);
        self.text.resize((length + spare).clamp(LEAST_CAPACITY, vm.ram()), 0);
        self.blob = vm.blob(&self.text)?;
        Ok(())
    }

    /// Goes on from what [`Draft::keep`] gave.
    #[inline]
    pub fn take_up(&mut self, vm: &Vm, [blob, kept]: [Value; 2]) -> Result<()> {
        (self.blob, self.kept) = (blob, kept.unbias() as usize);
        let is_sound = (blob.is_nil() || blob.is(Tag::Internal)) && self.kept <= vm.bytes(blob).len();
        if is_sound { Ok(()) } else { Err(Error::corrupt()) }
    }

    /// The finished string.
    #[inline]
    pub fn finish(&mut self, vm: &mut Vm) -> Result<Value> {
        if self.kept > 0 {
            self.check_size(vm)?;
            self.gather(vm)?;
        }
        vm.string(&self.text)
    }

    /// Puts the bytes of earlier phases in front of `text`.
    fn gather(&mut self, vm: &Vm) -> Result<()> {
        self.text.extend_from_slice(vm.bytes(self.blob).get(..self.kept).ok_or_else(Error::corrupt)?);
        self.text.rotate_right(self.kept);
        Ok(())
    }
}
