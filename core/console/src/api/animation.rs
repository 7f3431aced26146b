//! Playing a sprite's frames by time.

use std::borrow::Cow;

use everett_cart::{Animation, AnimationTag};
use everett_lua::{Result, Step, Value, Vm};

use super::arguments::no_such;
use super::arguments::{Argument, Source};
use super::sprites::frames_named;
use crate::devices::Devices;
use crate::shared::limits::FRAME_RATE;
use crate::shared::prices;

/// The frames that the first two arguments name.
struct Clip<'a> {
    first_image: usize,
    animation: Cow<'a, Animation>,
    tag: AnimationTag,
}

/// The sprite that argument 1 names, with its tag in argument 2 if that is a string.
fn clip<'a>(devices: &'a Devices, vm: &mut Vm) -> Result<Clip<'a>> {
    let name = Argument(1).string(vm)?;
    let frames = frames_named(devices, vm, Argument(1))?;
    vm.charge(prices::FIND_ANIMATION + prices::ANIMATION_FRAME * frames.len());
    let animation = devices.rom.animations.find(vm.bytes(name)).map(|(_, animation)| Cow::Borrowed(animation));
    let animation = animation.unwrap_or_else(|| Cow::Owned(Animation::even(frames.len())));
    let tag = match vm.slot(2) {
        tag if tag.is_string() => {
            vm.charge(vm.bytes(tag).len());
            animation.tags.get(&*vm.text(tag)).copied().ok_or_else(|| {
                let owner = format!("'{}'", vm.text(name));
                no_such(vm, Argument(2), &owner, "tag", animation.tags.keys().map(String::as_str))
            })?
        }
        other if other.is_nil() || other.is_number() => animation.whole(),
        _ => return Err(vm.type_error(2, "string")),
    };
    Ok(Clip { first_image: frames.start as usize, animation, tag })
}

/// A time in seconds, or else this world's, as milliseconds.
pub(super) fn milliseconds(devices: &Devices, vm: &mut Vm, seconds: impl Source) -> Result<u64> {
    /// Keeps a difference of two readings of `os.clock` from falling just short of a whole millisecond.
    const SLACK: f64 = 1e-3;
    let now = devices.world.frame as f64 / FRAME_RATE as f64;
    Ok((seconds.number_or(vm, now)? * 1000.0 + SLACK) as u64)
}

pub(super) fn animate(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let clip = clip(devices, vm)?;
    let time = Argument(if vm.slot(2).is_number() { 2 } else { 3 });
    let (frame, has_ended) = clip.animation.frame_at(clip.tag, milliseconds(devices, vm, time)?);
    vm.give(&[Value::count(clip.first_image + frame), has_ended.into(), Value::count(frame + 1)])
}

pub(super) fn frames(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    if vm.slot(2).is_number() {
        return Err(vm.type_error(2, "string"));
    }
    let AnimationTag { first, last, .. } = clip(devices, vm)?.tag;
    vm.give(&[last - first, first].map(|from_zero| Value::count(usize::from(from_zero) + 1)))
}

pub(super) fn duration(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let Clip { animation, tag, .. } = clip(devices, vm)?;
    let mut durations = &animation.durations_ms[tag.first.into()..=tag.last.into()];
    if vm.slot(2).is_number() {
        let frame = Argument(2).integer_in(vm, 1..=durations.len() as i64)? as usize;
        durations = &durations[frame - 1..frame];
    }
    Ok(Step::One(Value::float(durations.iter().map(|&ms| u64::from(ms)).sum::<u64>() as f64 / 1000.0)))
}
