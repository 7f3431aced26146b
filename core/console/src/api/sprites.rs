//! Finding a cart's sprites. To Lua, a sprite is the number of its image.

use std::ops::Range;

use everett_cart::limits::MAX_NAME_BYTES;
use everett_lua::{Builder, Error, Number, Result, Step, Value, Vm};
use rustc_hash::FxHashMap;

use super::fields::{Argument, Source};
use crate::display::cover;
use crate::hardware::Hardware;
use crate::rom::Rom;

/// The steps after which the search for the nearest name settles for the best so far.
const SUGGESTION_WORK: usize = 4_000_000;
/// How alike two names must be, from 0 to 1, for one to be suggested.
const LEAST_LIKENESS: f64 = 0.5;

/// What a draw needs to know of the cart's art.
pub(crate) struct SpriteIndex {
    /// The images of each sprite's frames, by its name as an interned string.
    frames: FxHashMap<Value, Range<u32>>,
    /// By number.
    sprites: Vec<Sprite>,
}

/// An image of the cart.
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
        let sprite = |number| {
            let image = rom.art.get(number)?;
            let diagonal = ((image.width().pow(2) + image.height().pow(2)) as f32).sqrt();
            Some(Sprite { number, diagonal, pixels: cover(diagonal, diagonal) })
        };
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

impl Hardware {
    /// A sprite by number, or the first frame of one by name.
    #[inline(always)]
    pub(super) fn sprite(&self, vm: &mut Vm, source: impl Source) -> Result<Sprite> {
        let value = source.value(vm);
        let number = match vm.number(value) {
            Some(Number::Integer(number)) => number,
            _ => self.named_sprite(vm, source)?,
        };
        self.sprite_index.get(number).ok_or_else(|| no_such_number(vm, source, number))
    }

    #[inline(never)]
    fn named_sprite(&self, vm: &mut Vm, source: impl Source) -> Result<i64> {
        match source.value(vm) {
            name if name.is_string() => self.frames(vm, source).map(|frames| frames.start.into()),
            number if number.is_number() => source.integer(vm),
            _ => Err(source.type_error(vm, "sprite")),
        }
    }

    #[inline]
    fn frames(&self, vm: &mut Vm, name: impl Source) -> Result<Range<u32>> {
        let frames = self.sprite_index.frames.get(&name.value(vm));
        frames.cloned().ok_or_else(|| self.no_such_name(vm, name))
    }

    #[cold]
    fn no_such_name(&self, vm: &mut Vm, source: impl Source) -> Error {
        let bytes = vm.bytes(source.value(vm));
        let wanted = String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_NAME_BYTES)]).into_owned();
        let lowercase = wanted.to_lowercase();
        let (mut work, mut nearest) = (0, None);
        for name in self.rom.sprites.keys() {
            work += 100 + 4 * name.len() * wanted.len();
            // A name without its folder is as likely a slip as a wrong letter.
            let spellings = [name, name.rsplit('/').next().unwrap_or(name)].map(str::to_lowercase);
            for likeness in spellings.map(|name| strsim::normalized_damerau_levenshtein(&name, &lowercase)) {
                if nearest.map_or(likeness >= LEAST_LIKENESS, |(best, _)| likeness > best) {
                    nearest = Some((likeness, name));
                }
            }
            if work > SUGGESTION_WORK {
                break;
            }
        }
        vm.charge(work);
        let hint = nearest.map(|(_, name)| format!("; did you mean '{name}'?")).unwrap_or_default();
        source.error(vm, format_args!("the cart has no sprite named '{wanted}'{hint}"))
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
    let sprite = hardware.sprite(vm, Argument(1))?;
    let image = hardware.rom.art.get(sprite.number).expect("the index has the art's numbers");
    vm.give(&[image.width(), image.height()].map(|side| Value::count(side as usize)))
}
