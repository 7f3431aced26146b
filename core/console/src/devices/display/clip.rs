//! Each process's clip. Few have one, so it is kept in a table with weak keys, and a flag in the tag says to look there.

use everett_lua::{Number, Result, Value, Vm};
use everett_video::Group;

use crate::devices::world::{ProcessTag, set_tag};
use crate::shared::roots::Root;

/// The left, top, right and bottom of the running process's clip.
#[inline]
pub(crate) fn get(vm: &Vm, running: ProcessTag) -> [i16; 4] {
    if running.has(ProcessTag::HAS_CLIP) { stored(vm) } else { Group::PLAIN.clip }
}

#[inline(never)]
fn stored(vm: &Vm) -> [i16; 4] {
    let packed = Root::Handles.get(vm).as_table().map_or(Value::NIL, |clips| vm.get(clips, vm.process().into()));
    bytemuck::cast(vm.number(packed).and_then(Number::to_integer).unwrap_or(0))
}

pub(crate) fn set(vm: &mut Vm, running: &mut ProcessTag, clip: [i16; 4]) -> Result<()> {
    let has_clip = clip != Group::PLAIN.clip;
    if has_clip || running.has(ProcessTag::HAS_CLIP) {
        let (clips, packed) =
            (Root::Handles.table(vm)?, if has_clip { vm.integer(bytemuck::cast(clip))? } else { Value::NIL });
        vm.set(clips, vm.process().into(), packed)?;
    }
    *running = running.with(ProcessTag::HAS_CLIP, has_clip);
    set_tag(vm, vm.process(), *running)
}
