//! Finding a cart's sprites. To Lua, a sprite is the number of its image, unless the cart has made it.

use std::ops::Range;

use everett_lua::{Error, Number, Result, Step, Value, Vm};
use everett_video::made::{self, Part};

use super::arguments::no_such;
use super::arguments::{Argument, Source};
use crate::devices::Devices;
use crate::devices::display::made::{MadeSprite, invader_image, is_invader};
use crate::devices::sprite_index::Sprite;
use crate::shared::invader;
use crate::shared::prices;

/// What a value that stands for a sprite is.
enum Found {
    InCart(Sprite),
    Invader(u32),
    Made(MadeSprite),
}

/// The rectangle of a picture that a sprite is.
struct Region {
    part: Part,
    /// The blob of the image or the canvas, unless the part names a cart's sprite or an invader.
    whole: Option<Value>,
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
        Found::Invader(number) => {
            vm.charge(prices::FIND_INVADER);
            Sprite::new(number, [invader::SIDE as u32; 2])
        }
        Found::Made(made_sprite) => Sprite::new(made_sprite.draw(vm)?, made_sprite.size(vm).unwrap_or_default()),
    })
}

/// The number of a sprite's image, if that is one of the cart's.
pub(super) fn image_in_cart(devices: &Devices, vm: &mut Vm, source: impl Source) -> Result<Option<u32>> {
    Ok(if let Found::InCart(sprite) = find(devices, vm, source)? { Some(sprite.number) } else { None })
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

/// The sprite in the first argument.
fn region(devices: &Devices, vm: &mut Vm) -> Result<Region> {
    let all = |sprite, size| Part { sprite, origin: [0; 2], size };
    match find(devices, vm, Argument(1))? {
        Found::InCart(sprite) => {
            let image = devices.rom.art.get(sprite.number).expect("the index has the art's numbers");
            Ok(Region { part: all(sprite.number, [image.width(), image.height()]), whole: None })
        }
        Found::Invader(number) => {
            vm.charge(prices::INVADER);
            Ok(Region { part: all(number, [invader::SIDE as u32; 2]), whole: None })
        }
        Found::Made(made_sprite) => {
            let (own, whole) =
                made_sprite.blobs(vm).ok_or_else(|| vm.argument_error(1, "sprite expected, got a batch"))?;
            let size = made_sprite.size(vm).ok_or_else(Error::corrupt)?;
            Ok(Part::unpack(vm.bytes(own))
                .map_or(Region { part: all(0, size), whole: Some(own) }, |part| Region { part, whole }))
        }
    }
}

impl Region {
    /// Reads the whole picture's width, first palette and colour indices. A canvas has none.
    fn read<T>(&self, devices: &Devices, vm: &Vm, read: impl FnOnce(u32, u16, &[u8]) -> T) -> Option<T> {
        let invader;
        let packed = match (self.whole, devices.rom.art.get(self.part.sprite)) {
            (Some(whole), _) => vm.bytes(whole),
            (None, Some(image)) => return Some(read(image.width(), image.palette(), image.indices())),
            (None, None) => {
                invader = invader_image(self.part.sprite)?;
                &invader
            }
        };
        let ([width, _], (palette, indices)) = made::image_size(packed).zip(made::image_contents(packed))?;
        Some(read(width, palette, indices))
    }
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
    let size = region(devices, vm)?.part.size;
    vm.give(&size.map(|side| Value::count(side as usize)))
}

pub(super) fn palette_of(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let palette = region(devices, vm)?.read(devices, vm, |_, palette, _| palette);
    let palette = palette.filter(|&palette| palette != made::BUILT_IN_COLORS);
    Ok(Step::One(palette.map_or(Value::NIL, |palette| Value::count(palette.into()))))
}

pub(super) fn pixel(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let place = [vm.integer_argument(2)?, vm.integer_argument(3)?];
    let region @ Region { part, .. } = region(devices, vm)?;
    let [x, y] = [0, 1]
        .map(|i| u32::try_from(place[i]).ok().filter(|&line| line < part.size[i]).map(|line| part.origin[i] + line));
    let index = region.read(devices, vm, |width, _, indices| indices.get((y? * width + x?) as usize).copied());
    let index = index.ok_or_else(|| vm.argument_error(1, "a canvas has colours and no indices; use canvas:get"))?;
    Ok(Step::One(index.map_or(Value::NIL, |index| Value::count(index.into()))))
}

pub(super) fn part(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let Region { part: outer, whole } = region(devices, vm)?;
    let mut side = |argument| vm.float_argument(argument).map(f64::floor);
    let (origin @ [x, y], size @ [width, height]) = ([side(2)?, side(3)?], [side(4)?, side(5)?]);
    if !(0..2).all(|i| origin[i] >= 0.0 && size[i] >= 1.0 && origin[i] + size[i] <= outer.size[i].into()) {
        let [whole_width, whole_height] = outer.size;
        let problem = format!("{width}x{height} at {x}, {y} is not a part of a sprite of {whole_width}x{whole_height}");
        return Err(vm.argument_error(2, problem));
    }
    vm.charge(prices::MAKE_PART);
    let origin = [0, 1].map(|i| outer.origin[i] + origin[i] as u32);
    MadeSprite::new_part(vm, Part { origin, size: size.map(|side| side as u32), ..outer }, whole).map(Step::One)
}
