//! The options that every kind of draw takes, and the process's layer and clip.

use everett_lua::{Result, Step, Value, Vm};
use everett_video::{Blend, Group, MAX_SPRITE_SIZE, SpriteInfo, alpha_of};

use super::arguments::{Argument, Field, Fields, Source};
use crate::devices::Devices;
use crate::devices::display::clip;
use crate::devices::world::set_tag;
use crate::shared::names::Names;
use crate::shared::prices;

/// The most options that a draw has of its own.
const MAX_OWN_OPTIONS: usize = 12;

/// The table of options in an argument, if there is one. It may have a draw's `own`, and those of a [`Style`].
#[inline]
pub(super) fn draw_options(vm: &mut Vm, names: &Names, argument: usize, own: &[Value]) -> Result<Option<Fields>> {
    if vm.slot(argument).is_nil() {
        return Ok(None);
    }
    let mut known = [names.layer; 4 + MAX_OWN_OPTIONS];
    known[..4].copy_from_slice(&[names.layer, names.alpha, names.z, names.blend]);
    known[4..][..own.len()].copy_from_slice(own);
    Fields::checked(vm, names, argument, &known[..4 + own.len()]).map(Some)
}

/// What the fields `layer`, `alpha`, `blend` and `z` and the process's clip come to.
#[derive(Clone, Copy)]
pub(super) struct Style {
    layer: u8,
    blend: Blend,
    alpha: u8,
    pub group: Group,
}

impl Style {
    #[inline(always)]
    pub fn new(devices: &Devices, vm: &mut Vm, fields: Option<&Fields>) -> Result<Style> {
        let group = Group { clip: clip::get(vm, devices.running), ..Group::PLAIN };
        let mut style = Style { layer: devices.running.layer(), blend: Blend::Normal, alpha: u8::MAX, group };
        let (Some(fields), names) = (fields, &devices.names) else { return Ok(style) };
        if let Some(layer) = fields.given(vm, names.layer) {
            style.layer = layer.layer(vm)?;
        }
        if let Some(alpha) = fields.given(vm, names.alpha) {
            style.alpha = alpha_of(alpha.number(vm)?);
        }
        if let Some(z) = fields.given_for_free(vm, names.z) {
            // Platforms disagree on a NaN's bits, and records are part of a save state.
            style.group.z = Some(z.number(vm)?).filter(|z| !z.is_nan()).unwrap_or(0.0) as f32;
        }
        if let Some(name) = fields.given_for_free(vm, names.blend) {
            style.blend = blend(vm, names, name)?;
        }
        Ok(style)
    }

    /// A record with this layer, blend and alpha.
    #[inline(always)]
    pub fn on(self, info: SpriteInfo) -> SpriteInfo {
        SpriteInfo { alpha: self.alpha, ..info.with_layer(self.layer).with_blend(self.blend) }
    }

    /// Adds a draw of one record, which covers at most so many pixels.
    #[inline(always)]
    pub fn add(self, devices: &mut Devices, vm: &mut Vm, info: SpriteInfo, pixels: u32) -> Result<()> {
        devices.display.add_in(vm, &devices.rom, self.group, self.on(info), pixels)
    }
}

fn blend(vm: &Vm, names: &Names, name: Field) -> Result<Blend> {
    let known = [names.normal, names.add, names.multiply, names.erase].into_iter().zip(Blend::ALL);
    let found = known.into_iter().find(|&(known, _)| known == name.value(vm));
    found.map(|(_, blend)| blend).ok_or_else(|| name.error(vm, r#"it must be "normal", "add", "multiply" or "erase""#))
}

/// With the fields `tint` and `flash`.
#[inline(always)]
pub(super) fn with_colors(
    devices: &Devices,
    vm: &mut Vm,
    mut info: SpriteInfo,
    fields: Option<&Fields>,
) -> Result<SpriteInfo> {
    let Some(fields) = fields else { return Ok(info) };
    if let Some(tint) = fields.given(vm, devices.names.tint) {
        info = info.with_tint(tint.color(vm)?);
    }
    if let Some(flash) = fields.given(vm, devices.names.flash) {
        info = info.with_flash(flash.color(vm)?);
    }
    Ok(info)
}

pub(super) fn layer(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    devices.running = devices.running.with_layer(Argument(1).layer(vm)?);
    set_tag(vm, vm.process(), devices.running).map(|()| Step::Nothing)
}

pub(super) fn clip(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (old, mut new) = (clip::get(vm, devices.running), Group::PLAIN.clip);
    if (1..=4).any(|position| Argument(position).is_given(vm)) {
        // It is rounded as a rectangle is. A NaN becomes 0.
        let mut round = |position| vm.float_argument(position).map(|side| (side + 0.5).floor());
        let (x, y, width, height) = (round(1)?, round(2)?, round(3)?, round(4)?);
        new =
            [x, y, x + width.max(0.0), y + height.max(0.0)].map(|side| side.clamp(0.0, MAX_SPRITE_SIZE.into()) as i16);
    }
    vm.charge(prices::SET_CLIP);
    clip::set(vm, &mut devices.running, new)?;
    if old == Group::PLAIN.clip {
        return Ok(Step::Nothing);
    }
    let [left, top, right, bottom] = old.map(i32::from);
    vm.give(&[left, top, right - left, bottom - top].map(Value::from))
}
