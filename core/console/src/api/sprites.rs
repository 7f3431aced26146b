//! Finding a cart's sprites. To Lua, a sprite is the number of its image, unless the cart has made it.

use std::ops::Range;

use everett_lua::{Builder, Error, Number, Result, Step, Value, Vm};
use everett_video::made;
use rustc_hash::FxHashMap;

use super::fields::{Argument, Source};
use super::nearest::no_such;
use crate::display::cover;
use crate::display::made::{Thing, invader_image, is_invader};
use crate::hardware::Hardware;
use crate::invader;
use crate::rom::Rom;

/// The price of working out an invader's texels.
const INVADER_STEPS: usize = 200;

/// What a draw needs to know of the cart's art.
pub(crate) struct SpriteIndex {
    /// The images of each sprite's frames, by its name as an interned string.
    frames: FxHashMap<Value, Range<u32>>,
    /// By number.
    sprites: Vec<Sprite>,
}

/// Something that a record can draw.
#[derive(Clone, Copy)]
pub(super) struct Sprite {
    pub number: u32,
    /// Bounds its size at any angle.
    pub diagonal: f32,
    /// What it [covers](cover) at most, unscaled.
    pub pixels: u32,
}

impl SpriteIndex {
    pub fn new(rom: &Rom, builder: &mut Builder) -> SpriteIndex {
        let sprite = |number| rom.art.get(number).map(|image| Sprite::new(number, [image.width(), image.height()]));
        SpriteIndex {
            frames: rom.sprites.iter().map(|(name, frames)| (builder.string(name), frames.clone())).collect(),
            sprites: (0..rom.art.len() as u32).filter_map(sprite).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, number: i64) -> Option<Sprite> {
        self.sprites.get(usize::try_from(number).ok()?).copied()
    }
}

impl Sprite {
    fn new(number: u32, [width, height]: [u32; 2]) -> Sprite {
        let diagonal = ((width.pow(2) + height.pow(2)) as f32).sqrt();
        Sprite { number, diagonal, pixels: cover(diagonal, diagonal) }
    }
}

/// What a value that stands for a sprite is.
enum Found {
    InCart(Sprite),
    Invader(u32),
    Made(Thing),
}

/// An image of any kind, as Lua may read it.
struct Texels<'a> {
    size: [u32; 2],
    palette: u16,
    indices: &'a [u8],
}

impl Hardware {
    /// A sprite that is about to be drawn.
    #[inline(always)]
    pub(super) fn sprite(&self, vm: &mut Vm, source: impl Source) -> Result<Sprite> {
        if let Some(Number::Integer(number)) = vm.number(source.value(vm))
            && let Some(sprite) = self.sprite_index.get(number)
        {
            return Ok(sprite);
        }
        self.other_sprite(vm, source)
    }

    #[inline(never)]
    fn other_sprite(&self, vm: &mut Vm, source: impl Source) -> Result<Sprite> {
        Ok(match self.find(vm, source)? {
            Found::InCart(sprite) => sprite,
            Found::Invader(number) => Sprite::new(number, [invader::SIDE as u32; 2]),
            Found::Made(thing) => {
                Sprite::new(thing.draw(vm)?, thing.image(vm).and_then(made::image_size).unwrap_or_default())
            }
        })
    }

    /// A name stands for the first frame.
    #[inline(always)]
    fn find(&self, vm: &mut Vm, source: impl Source) -> Result<Found> {
        let number = match source.value(vm) {
            name if name.is_string() => self.frames(vm, source)?.start.into(),
            number if number.is_number() => source.integer(vm)?,
            other => return Thing::of(vm, other).map(Found::Made).ok_or_else(|| source.type_error(vm, "sprite")),
        };
        let invader = || u32::try_from(number).ok().filter(|&number| is_invader(number)).map(Found::Invader);
        self.sprite_index
            .get(number)
            .map(Found::InCart)
            .or_else(invader)
            .ok_or_else(|| no_such_number(vm, source, number))
    }

    #[inline]
    pub(super) fn frames(&self, vm: &mut Vm, name: impl Source) -> Result<Range<u32>> {
        let frames = self.sprite_index.frames.get(&name.value(vm));
        frames
            .cloned()
            .ok_or_else(|| no_such(vm, name, "the cart", "sprite", self.rom.sprites.keys().map(String::as_str)))
    }

    /// Reads the image in the first argument.
    fn inspect<T>(&self, vm: &mut Vm, read: impl FnOnce(Texels) -> T) -> Result<T> {
        let invader;
        let packed = match self.find(vm, Argument(1))? {
            Found::InCart(sprite) => {
                let image = self.rom.art.get(sprite.number).expect("the index has the art's numbers");
                let size = [image.width(), image.height()];
                return Ok(read(Texels { size, palette: image.palette(), indices: image.indices() }));
            }
            Found::Invader(number) => {
                vm.charge(INVADER_STEPS);
                invader = invader_image(number).unwrap_or_default();
                &invader
            }
            Found::Made(thing) => {
                thing.image(vm).ok_or_else(|| vm.argument_error(1, "sprite expected, got a batch"))?
            }
        };
        let (size, (palette, indices)) =
            made::image_size(packed).zip(made::image_contents(packed)).ok_or_else(Error::corrupt)?;
        Ok(read(Texels { size, palette, indices }))
    }
}

#[cold]
fn no_such_number(vm: &Vm, source: impl Source, number: i64) -> Error {
    source.error(vm, format_args!("{number} is not a sprite; get one from gfx.sprite"))
}

pub(super) fn sprite(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    vm.string_argument(1)?;
    let frames = hardware.frames(vm, Argument(1))?;
    let frame = vm.integer_argument_or(2, 1)?;
    if !(1..=frames.len() as i64).contains(&frame) {
        let (name, count) = (vm.text(vm.slot(1)), frames.len());
        return Err(vm.argument_error(2, format_args!("'{name}' has frames 1 to {count}, not {frame}")));
    }
    Ok(Step::One(Value::count(frames.start as usize + frame as usize - 1)))
}

pub(super) fn size(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let size = hardware.inspect(vm, |texels| texels.size)?;
    vm.give(&size.map(|side| Value::count(side as usize)))
}

pub(super) fn palette_of(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let palette = hardware.inspect(vm, |texels| texels.palette)?;
    Ok(Step::One(if palette == made::BUILT_IN_COLORS { Value::NIL } else { Value::count(palette.into()) }))
}

pub(super) fn pixel(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let (x, y) = (vm.integer_argument(2)?, vm.integer_argument(3)?);
    let index = hardware.inspect(vm, |Texels { size, indices, .. }| {
        let [width, height] = size.map(i64::from);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| indices[(y * width + x) as usize])
    })?;
    Ok(Step::One(index.map_or(Value::NIL, |index| Value::count(index.into()))))
}
