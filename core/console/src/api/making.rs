//! Sprites that are not in the cart: those made from pixels, invaders, and batches.

use everett_lua::{Error, Phase, Result, Step, Table, Value, Vm};
use everett_video::{MAX_SPRITE_SIZE, PALETTE_SIZE, SpriteInfo, items, made};

use super::arguments::{Argument, Source};
use super::gfx::draw_argument;
use super::palettes::palette_number;
use crate::devices::Devices;
use crate::devices::display::made::{MadeSprite, invader_sprite, is_batch};
use crate::devices::display::{clip, map_draws};
use crate::shared::invader;
use crate::shared::prices;
use crate::shared::roots::stored_count;

/// The low bits of an invader that has no highlighted cell.
const NO_HIGHLIGHT: u32 = 15;

/// The colour index that each byte of a row stands for.
const DIGITS: [u8; 256] = {
    let (mut indices, mut byte) = ([NOT_A_DIGIT; 256], 0);
    while byte < 128 {
        indices[byte as usize] = match (byte, (byte as char).to_digit(16)) {
            (b'.' | b' ', _) => 0,
            (b'#', _) => 1,
            (_, Some(index)) => index as u8,
            _ => NOT_A_DIGIT,
        };
        byte += 1;
    }
    indices
};
const NOT_A_DIGIT: u8 = u8::MAX;

/// The phase of `gfx.batch` once its function has drawn.
const DRAWN: Phase = 1;

/// Colour indices, top row first.
struct Pixels {
    width: usize,
    height: usize,
    indices: Vec<u8>,
}

impl Pixels {
    /// With no indices yet. What could not fit is refused before it is read.
    fn sized(vm: &mut Vm, width: usize, height: usize) -> Result<Pixels> {
        if ![width, height].iter().all(|side| (1..=MAX_SPRITE_SIZE as usize).contains(side)) {
            let problem = format!("the sprite is {width}x{height}, but each side must be from 1 to {MAX_SPRITE_SIZE}");
            return Err(vm.argument_error(1, problem));
        }
        vm.check_size(width * height)?;
        vm.charge(prices::MAKE_IMAGE + width * height / prices::TEXELS_PER_STEP);
        Ok(Pixels { width, height, indices: Vec::with_capacity(width * height) })
    }

    /// From a width, a height, and a list or a string of bytes.
    fn from_flat(vm: &mut Vm) -> Result<Pixels> {
        let mut side = |argument| Argument(argument).integer_in(vm, 1..=MAX_SPRITE_SIZE.into());
        let (width, height) = (side(1)? as usize, side(2)? as usize);
        let (mut pixels, data) = (Pixels::sized(vm, width, height)?, vm.slot(3));
        let count = length(vm, data).ok_or_else(|| vm.type_error(3, "table or string"))?;
        if count != width * height {
            let problem = format!("it has {count} pixels, and {width}x{height} needs {}", width * height);
            return Err(vm.argument_error(3, problem));
        }
        match data.as_table() {
            Some(list) => pixels.add_list(vm, list).map_err(|problem| vm.argument_error(3, problem))?,
            None => pixels.indices.extend(vm.bytes(data)),
        }
        Ok(pixels)
    }

    /// From a list of rows, each a list or a string of digits.
    fn from_rows(vm: &mut Vm, rows: Table) -> Result<Pixels> {
        let row_length = |vm: &Vm, y| {
            let problem = || format!("row {y}: table or string expected, got {}", vm.type_name(vm.item(rows, y)));
            length(vm, vm.item(rows, y)).ok_or_else(|| vm.argument_error(1, problem()))
        };
        let (width, height) = (row_length(vm, 1)?, vm.len(rows));
        let mut pixels = Pixels::sized(vm, width, height)?;
        for y in 1..=height as i64 {
            let added = match (row_length(vm, y)?, vm.item(rows, y).as_table()) {
                (length, _) if length != width => Err(format!("it is {length} long, and row 1 is {width}")),
                (_, Some(list)) => pixels.add_list(vm, list),
                (_, None) => {
                    vm.charge(prices::DIGIT_TEXEL * width);
                    pixels.add_digits(vm.bytes(vm.item(rows, y)))
                }
            };
            added.map_err(|problem| vm.argument_error(1, format_args!("row {y}: {problem}")))?;
        }
        Ok(pixels)
    }

    fn add_list(&mut self, vm: &mut Vm, list: Table) -> std::result::Result<(), String> {
        vm.charge(prices::LISTED_TEXEL * vm.len(list));
        for position in 1..=vm.len(list) as i64 {
            let index = vm.number(vm.item(list, position)).and_then(|number| number.to_integer()?.try_into().ok());
            self.indices.push(index.ok_or_else(|| format!("item {position} is not a colour's index, 0 to 255"))?);
        }
        Ok(())
    }

    fn add_digits(&mut self, digits: &[u8]) -> std::result::Result<(), String> {
        let start = self.indices.len();
        self.indices.extend(digits.iter().map(|&digit| DIGITS[usize::from(digit)]));
        if let Some(place) = self.indices[start..].iter().position(|&index| index == NOT_A_DIGIT) {
            return Err(format!("'{}' is not a hex digit, '#', '.' or a space", digits[place].escape_ascii()));
        }
        Ok(())
    }
}

fn first_past_one_palette(indices: &[u8]) -> Option<u8> {
    // A search that may stop early is many times slower than this pass.
    let is_past = |&index: &u8| usize::from(index) >= PALETTE_SIZE;
    is_past(&indices.iter().fold(0, |all, index| all | index)).then(|| indices.iter().copied().find(is_past))?
}

fn length(vm: &Vm, data: Value) -> Option<usize> {
    data.as_table().map(|list| vm.len(list)).or(data.is_string().then(|| vm.bytes(data).len()))
}

pub(super) fn new_sprite(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (pixels, palette) = match vm.slot(1).as_table() {
        Some(rows) => (Pixels::from_rows(vm, rows)?, Argument(2)),
        None if vm.slot(1).is_number() => (Pixels::from_flat(vm)?, Argument(4)),
        None => return Err(vm.type_error(1, "list of rows or width")),
    };
    let palette = if palette.is_given(vm) {
        palette_number(devices, vm, palette)?
    } else if let Some(index) = first_past_one_palette(&pixels.indices) {
        return Err(palette.error(vm, format_args!("colour {index} needs a palette: the built-in one ends at 15")));
    } else {
        made::BUILT_IN_COLORS
    };
    let packed = made::pack_image(pixels.width as u32, pixels.height as u32, &pixels.indices, palette);
    MadeSprite::new_image(vm, &packed.map_err(|error| Error::new(error.to_string()))?).map(Step::One)
}

pub(super) fn invader(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let highlight = vm.slot(2).is_truthy();
    let number = Argument(1).integer_in(vm, 0..=i64::from(invader::count(highlight)) - 1)? as u32;
    vm.integer(invader_sprite(if highlight { number } else { number << 4 | NO_HIGHLIGHT }).into()).map(Step::One)
}

/// The members are drawn as usual, and then taken back out of the frame.
pub(super) fn batch(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    if vm.phase() == DRAWN {
        return take_batch(devices, vm);
    }
    let arguments: Vec<Value> = (2..=vm.slot_count()).map(|position| vm.slot(position)).collect();
    vm.resize(1)?;
    let frame = vm.integer(devices.registers.frames as i64)?;
    for mark in [Value::count(devices.display.sprites.len()), Value::count(map_draws::count(vm)), frame] {
        vm.push(mark)?;
    }
    match vm.slot(1) {
        function if function.is_function() => vm.call_then(DRAWN, function, &arguments),
        list if list.as_table().is_some() => draw_argument(devices, vm, 1).and_then(|()| take_batch(devices, vm)),
        _ => Err(vm.type_error(1, "function or table")),
    }
}

fn take_batch(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let [first_record, maps_before] = [2, 3].map(|slot| stored_count(vm, vm.slot(slot)));
    if vm.integer_argument(4)? != devices.registers.frames as i64 {
        return Err(Error::new("the function of gfx.batch must not block"));
    }
    let records = devices.display.take_back(first_record.unwrap_or(0));
    if maps_before != Some(map_draws::count(vm)) {
        return Err(Error::new("a batch cannot hold a map"));
    } else if records.iter().any(|record| is_batch(record.sprite) || record.sprite == SpriteInfo::BACKDROP) {
        return Err(Error::new("a batch cannot hold another batch or the backdrop"));
    }
    // A clip is of the screen, so one that was set before the batch was made is left for when it is drawn.
    let (items, own_clip) = (Vec::from_iter(items(records)), clip::get(vm, devices.running));
    if items.iter().any(|item| item.group.clip != own_clip) {
        return Err(Error::new("a batch cannot hold a clip; call gfx.clip before you draw the batch"));
    }
    MadeSprite::new_batch(vm, items).map(Step::One)
}
