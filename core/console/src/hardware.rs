//! Everything of the machine that is not the VM. Lua's calls land here.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use everett_lua::{Builder, Error, Host, Quick, QuickArguments, Result, Step, Table, Value, Vm};

use crate::api::{self, Names, SpriteIndex};
use crate::display::Display;
use crate::enumerator::NATIVES;
use crate::input::{Buttons, Controls, PADS, Rumble};
use crate::levels::Errand;
use crate::memory::SharedRam;
use crate::multiverse::{Tag, World};
use crate::rom::Rom;
use crate::speaker::Speaker;

/// The console's small state. A loaded one may hold any bits, so no field is trusted as an index or kept from overflow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Registers {
    /// Frames finished since power-on.
    pub frames: u64,
    /// As they were when this frame began.
    pub controls: Controls,
    /// Presses that no world has been told of yet.
    pub unclaimed: Buttons,
    pub motors: [Motors; PADS],
    /// The ticks that this frame has had.
    pub ticks: u32,
    /// Whether a frame has begun and not finished.
    pub in_frame: Flag,
    /// Whether the world that this frame runs has just started or resumed.
    pub world_changed: Flag,
    /// Whether a frame has passed since the outermost world ended.
    pub shows_result: Flag,
    unused: u8,
}

/// A pad's rumble.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Motors {
    pub strength: Rumble,
    pub frames_left: u32,
}

/// A boolean for which any bits are valid.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Flag(u8);

impl Flag {
    pub fn get(self) -> bool {
        self.0 != 0
    }

    pub fn set(&mut self, on: bool) {
        self.0 = on.into();
    }
}

/// The Lua values that the console holds. Collections move them, so they are looked up at each use.
///
/// Those up to `Backdrop` belong to the running world.
#[derive(Clone, Copy)]
pub(crate) enum Root {
    /// The record of the world that is waiting for this one.
    Suspended,
    Processes,
    /// From keys to frozen lists of values; nil while there are none.
    Reads,
    Writes,
    /// What `"controller"` gives in this frame, once it has been read.
    Pads,
    Mouse,
    /// The blobs of the [made things](crate::display::made) that this frame has drawn; nil while there are none.
    Drawn,
    /// This frame's [maps](crate::display::maps), until they become records.
    Maps,
    /// A snapshot of the picture that was on screen when the world began.
    Backdrop,
    /// What `os.run` is about to return.
    Result,
    /// The backdrop of the frame that is shown, if it has one.
    ShownBackdrop,
    /// What was `Drawn` in the frame that is shown.
    ShownDrawn,
    /// A snapshot of the frame that is shown, if one has been taken.
    Snapshot,
    /// The list that a key with no values gives.
    NoValues,
    /// The `pressed` or `released` of a pad on which nothing happened.
    NoButtons,
    /// From the handles of made things, weakly, to their parts.
    Handles,
    /// From the colours of each `gfx.new_palette` to its number, and from `true` to the first palette that is free.
    MadePalettes,
    /// The [edits](crate::display::edits) of maps.
    Edits,
    /// The tables that `map.tile` has given, by the tile's index.
    Tiles,
    /// The code that the level menu shows in a corner during play.
    Caption,
    /// The process of the bot that a tool is running.
    Bot,
    /// The code of the level that is being played.
    Level,
}

impl Root {
    pub const OF_WORLD: [Root; 9] = [
        Root::Suspended,
        Root::Processes,
        Root::Reads,
        Root::Writes,
        Root::Pads,
        Root::Mouse,
        Root::Drawn,
        Root::Maps,
        Root::Backdrop,
    ];

    #[inline]
    pub fn get(self, vm: &Vm) -> Value {
        vm.root(self as usize)
    }

    #[inline]
    pub fn set(self, vm: &mut Vm, value: impl Into<Value>) {
        vm.set_root(self as usize, value.into());
    }

    /// The table that it holds, which is made at its first use.
    pub fn table(self, vm: &mut Vm) -> Result<Table> {
        self.get(vm).as_table().map_or_else(|| vm.new_table(0, 0).inspect(|&table| self.set(vm, table)), Ok)
    }

    pub fn take(self, vm: &mut Vm) -> Value {
        let value = self.get(vm);
        self.set(vm, Value::NIL);
        value
    }
}

/// A count that the console itself has put in the heap. In a crafted state it may be anything.
pub(crate) fn stored_count(vm: &Vm, value: Value) -> Option<usize> {
    u32::try_from(vm.number(value)?.to_integer()?).ok().map(|count| count as usize)
}

pub(crate) struct Hardware {
    pub rom: Arc<Rom>,
    pub names: Names,
    pub sprite_index: SpriteIndex,
    pub registers: Registers,
    pub world: World,
    pub display: Display,
    pub speaker: Speaker,
    pub ram: SharedRam,
    /// The tag of the process that is running. It is set at each wake, and so is no part of the state.
    pub running: Tag,
    /// What a tool is asking of the cart's series.
    pub errand: Option<Errand>,
}

impl Hardware {
    /// Hardware that is switched off. The strings that it looks for go in the VM's ROM, where they never move.
    pub fn new(rom: Arc<Rom>, builder: &mut Builder) -> Hardware {
        Hardware {
            names: Names::new(builder),
            sprite_index: SpriteIndex::new(&rom, builder),
            registers: Registers::zeroed(),
            world: World::zeroed(),
            display: Display::new(&rom),
            speaker: Speaker::zeroed(),
            ram: SharedRam::new(),
            running: Tag::new(0, 0),
            errand: None,
            rom,
        }
    }
}

impl Host for Hardware {
    #[inline]
    fn call(&mut self, vm: &mut Vm, function: usize) -> Result<Step> {
        let native = || NATIVES.get(function - api::FUNCTIONS.len());
        let (_, function) = api::FUNCTIONS.get(function).or_else(native).ok_or_else(Error::corrupt)?;
        function(self, vm)
    }

    fn call_quickly(&mut self, function: usize, arguments: QuickArguments) -> Quick {
        api::call_quickly(self, function, arguments)
    }
}
