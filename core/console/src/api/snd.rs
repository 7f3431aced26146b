//! `snd` and the `"sound"` key. To Lua, a sound that is playing is its handle's number.

use everett_audio::{Control, Handle, ONE, Options};
use everett_lua::{Result, Step, Value, Vm};

use super::arguments::find_asset;
use super::arguments::{Argument, Fields, Source};
use crate::devices::Devices;
use crate::shared::limits::MAX_FADE_FRAMES;
use crate::shared::names::Names;
use crate::shared::prices;

fn controls(names: &Names) -> [(Value, Control); 3] {
    [(names.volume, Control::Volume), (names.pan, Control::Pan), (names.pitch, Control::Pitch)]
}

/// A control's value in fixed point, if the options have it. The mixer keeps it within the control's range.
fn control(vm: &mut Vm, options: &Fields, name: Value) -> Result<Option<i32>> {
    let fixed = |number: f64| (number * f64::from(ONE)).round() as i32;
    options.given(vm, name).map(|field| field.number(vm).map(fixed)).transpose()
}

fn fade(vm: &mut Vm, frames: impl Source) -> Result<u32> {
    if frames.is_given(vm) { frames.integer_in(vm, 0..=MAX_FADE_FRAMES).map(|frames| frames as u32) } else { Ok(0) }
}

fn starting_options(vm: &mut Vm, names: &Names, fields: Option<Fields>, default: Options) -> Result<Options> {
    vm.charge(prices::FIND_VOICE);
    let Some(fields) = fields else { return Ok(default) };
    let fade_frames = fields.get(vm, names.fade);
    Ok(Options {
        volume: control(vm, &fields, names.volume)?.unwrap_or(default.volume),
        pan: control(vm, &fields, names.pan)?.unwrap_or(default.pan),
        pitch: control(vm, &fields, names.pitch)?.unwrap_or(default.pitch),
        looping: fields.given(vm, names.looping).map_or(default.looping, |looping| looping.value(vm).is_truthy()),
        fade_frames: fade(vm, fade_frames)?,
    })
}

/// The options in the second argument of `snd.play` or `snd.music`.
fn sound_options(devices: &Devices, vm: &mut Vm, default: Options) -> Result<Options> {
    let names @ Names { volume, pan, pitch, looping, fade, .. } = &devices.names;
    let fields = Fields::options(vm, names, 2, &[*volume, *pan, *pitch, *looping, *fade])?;
    starting_options(vm, names, fields, default)
}

/// Plays the value that an argument gives to the `"sound"` key.
#[inline(never)]
pub(crate) fn play_argument(devices: &mut Devices, vm: &mut Vm, argument: usize) -> Result<()> {
    let (names, sounds, first) = (&devices.names, &devices.rom.sounds, Value::count(1));
    let ((sound, _), fields) = match vm.slot(argument) {
        Value::NIL => return Ok(()),
        name if name.is_string() => (find_asset(sounds, vm, Argument(argument), "sound")?, None),
        other if other.as_table().is_none() => return Err(vm.type_error(argument, "string or table")),
        _ => {
            let known = [first, names.name, names.volume, names.pan, names.pitch, names.looping, names.fade];
            let fields = Fields::checked(vm, names, argument, &known)?;
            let name = fields.get(vm, names.name).or(fields.get(vm, first));
            (find_asset(sounds, vm, name, "sound")?, Some(fields))
        }
    };
    vm.charge(prices::START_SOUND);
    devices.speaker.mixer.play(sound, starting_options(vm, names, fields, Options::EFFECT)?);
    Ok(())
}

/// What the first argument names. Nil names nothing, as a sound that has ended does.
fn handle(devices: &Devices, vm: &mut Vm) -> Result<Handle> {
    vm.charge(prices::FIND_VOICE);
    match vm.any_argument(1)? {
        Value::NIL => Ok(Handle::NONE),
        name if name == devices.names.music => Ok(devices.speaker.mixer.music()),
        number if number.is_number() => Ok(vm.integer_argument(1)?.try_into().map_or(Handle::NONE, Handle)),
        _ => Err(vm.argument_error(1, r#"it must be what snd.play or snd.music returned, or "music""#)),
    }
}

fn give_handle(vm: &mut Vm, handle: Handle) -> Result<Step> {
    vm.integer(handle.0.into()).map(Step::One)
}

pub(super) fn play(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (sound, _) = find_asset(&devices.rom.sounds, vm, Argument(1), "sound")?;
    let options = sound_options(devices, vm, Options::EFFECT)?;
    vm.charge(prices::START_SOUND);
    give_handle(vm, devices.speaker.mixer.play(sound, options))
}

pub(super) fn music(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let options = sound_options(devices, vm, Options::MUSIC)?;
    let mixer = &mut devices.speaker.mixer;
    if !vm.slot(1).is_truthy() {
        mixer.stop(mixer.music(), options.fade_frames);
        return Ok(Step::Nothing);
    }
    let (sound, _) = find_asset(&devices.rom.sounds, vm, Argument(1), "sound")?;
    give_handle(vm, mixer.play_music(sound, options))
}

pub(super) fn set(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (handle, names) = (handle(devices, vm)?, &devices.names);
    let options = Fields::checked(vm, names, 2, &[names.volume, names.pan, names.pitch, names.fade])?;
    let frames = options.get(vm, names.fade);
    let frames = fade(vm, frames)?;
    for (name, which) in controls(names) {
        if let Some(value) = control(vm, &options, name)? {
            devices.speaker.mixer.set(handle, which, value, frames);
        }
    }
    Ok(Step::Nothing)
}

pub(super) fn stop(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let frames = fade(vm, Argument(2))?;
    if vm.slot_count() == 0 || vm.slot(1) == devices.names.effects {
        vm.charge(everett_audio::VOICES);
        devices.speaker.mixer.stop_effects(frames);
    } else {
        let handle = handle(devices, vm)?;
        devices.speaker.mixer.stop(handle, frames);
    }
    Ok(Step::Nothing)
}

fn set_paused(devices: &mut Devices, vm: &mut Vm, paused: bool) -> Result<Step> {
    let handle = handle(devices, vm)?;
    devices.speaker.mixer.set_paused(handle, paused);
    Ok(Step::Nothing)
}

pub(super) fn pause(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    set_paused(devices, vm, true)
}

pub(super) fn resume(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    set_paused(devices, vm, false)
}

pub(super) fn playing(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    Ok(Step::One(devices.speaker.mixer.is_playing(handle(devices, vm)?).into()))
}

pub(super) fn position(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (handle, mixer) = (handle(devices, vm)?, &devices.speaker.mixer);
    let seconds = || {
        let sound = devices.rom.sounds.get(mixer.sound(handle)?)?;
        Some(f64::from(mixer.position(handle)?.min(sound.length)) / f64::from(sound.rate))
    };
    Ok(Step::One(seconds().map_or(Value::NIL, Value::float)))
}

pub(super) fn duration(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (_, sound) = find_asset(&devices.rom.sounds, vm, Argument(1), "sound")?;
    Ok(Step::One(Value::float(f64::from(sound.length) / f64::from(sound.rate))))
}
