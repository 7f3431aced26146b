//! Finding a cart's sprites. To Lua, a sprite is the number of its image, unless the cart has made it.

use std::ops::Range;

use everett_lua::{Error, Number, Result, Step, Value, Vm};
use everett_video::made;

use super::arguments::no_such;
use super::arguments::{Argument, Source};
use crate::devices::Devices;
use crate::devices::display::made::{MadeSprite, invader_image, is_invader};
use crate::devices::sprite_index::Sprite;
use crate::shared::invader;

/// The price of working out an invader's texels.
const INVADER_STEPS: usize = 200;

/// What a value that stands for a sprite is.
enum Found {
    InCart(Sprite),
    Invader(u32),
    Made(MadeSprite),
}

/// An image of any kind, as Lua may read it.
struct Texels<'a> {
    size: [u32; 2],
    palette: u16,
    indices: &'a [u8],
}

/// A sprite that is about to be drawn.
#[inline(always)]
pub(super) fn sprite_to_draw(devices: &Devices, vm: &mut Vm, source: impl Source) -> Result<Sprite> {
    if let Some(Number::Integer(number)) = vm.number(source.value(vm))
        && let Some(sprite) = devices.sprite_index.get(number)
    {
        return Ok(sprite);
    }
    other_sprite(devices, vm, source)
}

#[inline(never)]
fn other_sprite(devices: &Devices, vm: &mut Vm, source: impl Source) -> Result<Sprite> {
    Ok(match find(devices, vm, source)? {
        Found::InCart(sprite) => sprite,
        Found::Invader(number) => Sprite::new(number, [invader::SIDE as u32; 2]),
        Found::Made(made_sprite) => {
            Sprite::new(made_sprite.draw(vm)?, made_sprite.image(vm).and_then(made::image_size).unwrap_or_default())
        }
    })
}

/// A name stands for the first frame.
#[inline(always)]
fn find(devices: &Devices, vm: &mut Vm, source: impl Source) -> Result<Found> {
    let number = match source.value(vm) {
        name if name.is_string() => frames_named(devices, vm, source)?.start.into(),
        number if number.is_number() => source.integer(vm)?,
        other => return MadeSprite::of(vm, other).map(Found::Made).ok_or_else(|| source.type_error(vm, "sprite")),
    };
    let invader = || u32::try_from(number).ok().filter(|&number| is_invader(number)).map(Found::Invader);
    devices
        .sprite_index
        .get(number)
        .map(Found::InCart)
        .or_else(invader)
        .ok_or_else(|| no_such_number(vm, source, number))
}

#[inline]
pub(super) fn frames_named(devices: &Devices, vm: &mut Vm, name: impl Source) -> Result<Range<u32>> {
    let frames = devices.sprite_index.frames(name.value(vm));
    frames.ok_or_else(|| no_such(vm, name, "the cart", "sprite", devices.rom.sprites.keys().map(String::as_str)))
}

/// Reads the image in the first argument.
fn inspect<T>(devices: &Devices, vm: &mut Vm, read: impl FnOnce(Texels) -> T) -> Result<T> {
    let invader;
    let packed = match find(devices, vm, Argument(1))? {
        Found::InCart(sprite) => {
            let image = devices.rom.art.get(sprite.number).expect("the index has the art's numbers");
            let size = [image.width(), image.height()];
            return Ok(read(Texels { size, palette: image.palette(), indices: image.indices() }));
        }
        Found::Invader(number) => {
            vm.charge(INVADER_STEPS);
            invader = invader_image(number).unwrap_or_default();
            &invader
        }
        Found::Made(made_sprite) => {
            made_sprite.image(vm).ok_or_else(|| vm.argument_error(1, "sprite expected, got a batch"))?
        }
    };
    let (size, (palette, indices)) =
        made::image_size(packed).zip(made::image_contents(packed)).ok_or_else(Error::corrupt)?;
    Ok(read(Texels { size, palette, indices }))
}

#[cold]
fn no_such_number(vm: &Vm, source: impl Source, number: i64) -> Error {
    source.error(vm, format_args!("{number} is not a sprite; get one from gfx.sprite"))
}

pub(super) fn sprite(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    vm.string_argument(1)?;
    let frames = frames_named(devices, vm, Argument(1))?;
    let frame = vm.integer_argument_or(2, 1)?;
    if !(1..=frames.len() as i64).contains(&frame) {
        let (name, count) = (vm.text(vm.slot(1)), frames.len());
        return Err(vm.argument_error(2, format_args!("'{name}' has frames 1 to {count}, not {frame}")));
    }
    Ok(Step::One(Value::count(frames.start as usize + frame as usize - 1)))
}

pub(super) fn size(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let size = inspect(devices, vm, |texels| texels.size)?;
    vm.give(&size.map(|side| Value::count(side as usize)))
}

pub(super) fn palette_of(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let palette = inspect(devices, vm, |texels| texels.palette)?;
    Ok(Step::One(if palette == made::BUILT_IN_COLORS { Value::NIL } else { Value::count(palette.into()) }))
}

pub(super) fn pixel(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (x, y) = (vm.integer_argument(2)?, vm.integer_argument(3)?);
    let index = inspect(devices, vm, |Texels { size, indices, .. }| {
        let [width, height] = size.map(i64::from);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| indices[(y * width + x) as usize])
    })?;
    Ok(Step::One(index.map_or(Value::NIL, |index| Value::count(index.into()))))
}
