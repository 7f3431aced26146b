//! Sprites, canvases, contents and batches made at run time, and invaders: what keeps each alive, and how a renderer finds it.
//!
//! Lua holds a *handle*, an empty table, under which a table with weak keys keeps the sprite's *contents*: a list of
//! blobs. An image, a canvas or a part has one. A batch has its records, and then each image that they name. In place of
//! its blob, a part of something made has a pair: its own blob, and that of the whole.
//!
//! A frame has its own list of the blobs that it draws, and its records name them by their place in it. So a sprite
//! lives for as long as Lua or a frame has it, and no number depends on when garbage was collected.
//!
//! An invader is only its number, and takes no Lua RAM.

use elsa::FrozenMap;
use everett_lua::{Error, Result, Table, Value, Vm};
use everett_video::made::Part;
use everett_video::{Group, Item, Made, SpriteInfo, made};
use rustc_hash::FxBuildHasher;

use crate::shared::invader;
use crate::shared::prices;
use crate::shared::roots::Root;
use crate::shared::roots::stored_count;

/// Invaders are numbered from here, far past the longest list that Lua RAM holds.
const FIRST_INVADER: u32 = made::MAX_MADE / 2;
/// The invaders whose texels are kept from one tick to the next.
const KEPT_INVADERS: usize = 8192;
/// The key that is set in a batch's contents, and in the list of a frame that draws one.
const HAS_BATCH: Value = Value::TRUE;
/// The key that is set in the contents of a made map, whose handle is kept in the same table.
pub(super) const IS_MAP: Value = Value::FALSE;

/// The sprite number of an invader with a highlight.
pub(crate) fn invader_sprite(number: u32) -> u32 {
    made::image(FIRST_INVADER + number)
}

/// The packed image of the invader that a sprite number names, if it names one.
pub(crate) fn invader_image(sprite: u32) -> Option<Vec<u8>> {
    let cells = invader::cells(sprite.checked_sub(invader_sprite(0))?, true)?;
    let (side, texels) = (invader::SIDE as u32, cells.map(|row| row.map(|cell| cell as u8)));
    made::pack_image(side, side, texels.as_flattened(), made::BUILT_IN_COLORS).ok()
}

pub(crate) fn is_invader(sprite: u32) -> bool {
    sprite.wrapping_sub(invader_sprite(0)) < invader::count(true)
}

pub(crate) fn is_batch(sprite: u32) -> bool {
    sprite.wrapping_sub(made::batch(0)) < made::MAX_MADE
}

/// The images of the invaders that have been drawn lately. What it holds changes neither steps nor state.
#[derive(Default)]
pub(crate) struct Invaders(FrozenMap<u32, Vec<u8>, FxBuildHasher>);

impl Invaders {
    fn get(&self, sprite: u32) -> Option<&[u8]> {
        self.0.get(&sprite).or_else(|| Some(self.0.insert(sprite, invader_image(sprite)?)))
    }

    /// Keeps the memory flat however many stream past.
    pub fn trim(&mut self) {
        if self.0.as_mut().len() > KEPT_INVADERS {
            self.0.as_mut().clear();
        }
    }
}

/// What one frame's records can name besides the cart's art.
#[derive(Clone, Copy)]
pub(crate) struct MadeSprites<'a> {
    /// The VM and the frame's list, if it has one.
    list: Option<(&'a Vm, Table)>,
    invaders: &'a Invaders,
}

impl<'a> MadeSprites<'a> {
    pub fn new(vm: &'a Vm, list: Root, invaders: &'a Invaders) -> MadeSprites<'a> {
        MadeSprites { list: list.get(vm).as_table().map(|list| (vm, list)), invaders }
    }

    pub fn only(invaders: &'a Invaders) -> MadeSprites<'a> {
        MadeSprites { list: None, invaders }
    }

    pub fn has_batch(self) -> bool {
        self.list.is_some_and(|(vm, list)| vm.get(list, HAS_BATCH).is_truthy())
    }

    pub fn bytes(self, number: u32) -> Option<&'a [u8]> {
        if number >= FIRST_INVADER {
            return self.invaders.get(made::image(number));
        }
        self.list.map(|(vm, list)| vm.bytes(blobs(vm, vm.item(list, number.into())).0))
    }

    pub fn whole_of(self, part: u32) -> Option<&'a [u8]> {
        let (vm, list) = self.list?;
        blobs(vm, vm.item(list, part.into())).1.map(|whole| vm.bytes(whole))
    }

    /// A batch's images follow it in the frame's list, and it counts them from itself.
    pub fn image_of_batch(batch: u32, image: u32) -> u32 {
        if image >= FIRST_INVADER { image } else { batch + image }
    }
}

impl Made for MadeSprites<'_> {
    fn get(&self, number: u32) -> Option<&[u8]> {
        self.bytes(number)
    }

    fn whole(&self, part: u32) -> Option<&[u8]> {
        self.whole_of(part)
    }

    fn in_batch(&self, batch: u32, image: u32) -> u32 {
        MadeSprites::image_of_batch(batch, image)
    }
}

/// The blob in an item of a list, and if that is a part of something made, the blob of the whole.
#[inline]
pub(super) fn blobs(vm: &Vm, item: Value) -> (Value, Option<Value>) {
    item.as_table().map_or((item, None), |pair| (vm.item(pair, 1), Some(vm.item(pair, 2))))
}

/// An image, a canvas, a part or a batch that Lua holds.
#[derive(Clone, Copy)]
pub(crate) struct MadeSprite {
    handle: Value,
    contents: Table,
}

impl MadeSprite {
    #[inline]
    pub fn of(vm: &Vm, handle: Value) -> Option<MadeSprite> {
        let contents = contents_of(vm, handle).filter(|&contents| vm.get(contents, IS_MAP).is_nil())?;
        Some(MadeSprite { handle, contents })
    }

    /// A handle to a packed image or canvas.
    pub fn new_image(vm: &mut Vm, packed: &[u8]) -> Result<Value> {
        let blob = vm.blob(packed)?;
        let contents = vm.new_list(&[blob])?;
        new_handle(vm, contents)
    }

    /// A handle to a part of the image or canvas in a blob, or else of the sprite that it names.
    pub fn new_part(vm: &mut Vm, part: Part, whole: Option<Value>) -> Result<Value> {
        let blob = vm.blob(&part.pack())?;
        let item = whole.map_or(Ok(blob), |whole| vm.new_list(&[blob, whole]).map(Value::from))?;
        let contents = vm.new_list(&[item])?;
        new_handle(vm, contents)
    }

    /// A handle to a batch of records that were drawn in this frame.
    pub fn new_batch(vm: &mut Vm, mut items: Vec<Item>) -> Result<Value> {
        vm.charge(prices::MAKE_BATCH + prices::BATCHED_RECORD * items.len());
        let own_number = |sprite: u32| made::number_of(sprite).filter(|&number| number < FIRST_INVADER);
        let mut images: Vec<u32> = items.iter_mut().filter_map(|item| own_number(*item.sprite_mut())).collect();
        images.sort_unstable();
        images.dedup();
        // They will all go on one layer with one `z`, and keep the order that their own gave them.
        items.sort_by_key(Item::rank);
        let mut records = Vec::with_capacity(items.len());
        for mut item in items {
            if let Some(place) = own_number(*item.sprite_mut()).and_then(|number| images.binary_search(&number).ok()) {
                *item.sprite_mut() = made::image(place as u32 + 1);
            }
            Item { group: Group::PLAIN, ..item }.write(&mut records);
        }

        let (drawn, mut contents) = (Root::Drawn.table(vm)?, vec![vm.blob(bytemuck::cast_slice(&records))?]);
        contents.extend(images.iter().map(|&number| vm.item(drawn, number.into()).non_nil().unwrap_or(Value::FALSE)));
        let contents = vm.new_list(&contents)?;
        vm.set(contents, HAS_BATCH, Value::TRUE)?;
        new_handle(vm, contents)
    }

    /// Its blob, and that of the whole if it is a part of something made. A batch gives none.
    #[inline]
    pub fn blobs(self, vm: &Vm) -> Option<(Value, Option<Value>)> {
        vm.get(self.contents, HAS_BATCH).is_nil().then(|| blobs(vm, vm.item(self.contents, 1)))
    }

    /// A batch has none.
    pub fn size(self, vm: &Vm) -> Option<[u32; 2]> {
        made::image_size(vm.bytes(self.blobs(vm)?.0))
    }

    /// Its sprite number in the frame that is being drawn.
    pub fn draw(self, vm: &mut Vm) -> Result<u32> {
        vm.charge(prices::FIND_MADE_SPRITE);
        let (drawn, is_image) = (Root::Drawn.table(vm)?, self.blobs(vm).is_some());
        if vm.get(drawn, self.handle).is_nil() {
            vm.check_size(vm.len(self.contents))?;
            vm.charge(prices::FIND_MADE_SPRITE * vm.len(self.contents));
            vm.set(drawn, self.handle, Value::count(vm.len(drawn) + 1))?;
            for part in 1..=vm.len(self.contents) as i64 {
                vm.append(drawn, vm.item(self.contents, part))?;
            }
        }
        let number = stored_count(vm, vm.get(drawn, self.handle)).ok_or_else(Error::corrupt)? as u32;
        if is_image {
            return Ok(made::image(number));
        }
        let members = vm.bytes(vm.item(self.contents, 1)).len() / size_of::<SpriteInfo>();
        vm.charge(prices::DRAW_BATCH + prices::BATCH_MEMBER * members);
        vm.set(drawn, HAS_BATCH, Value::TRUE).map(|()| made::batch(number))
    }
}

/// What is kept under a handle, unless the value is not one.
#[inline(always)]
pub(crate) fn contents_of(vm: &Vm, handle: Value) -> Option<Table> {
    vm.get(Root::Handles.get(vm).as_table()?, handle.as_table()?.into()).as_table()
}

pub(super) fn new_handle(vm: &mut Vm, contents: Table) -> Result<Value> {
    let (handle, handles) = (vm.new_table(0, 0)?, Root::Handles.table(vm)?);
    vm.freeze(handle);
    vm.set(handles, handle.into(), contents.into()).map(|()| handle.into())
}
