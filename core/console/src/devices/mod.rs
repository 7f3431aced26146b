//! All that natives act on: the machine's state outside the VM, and the indexes that are derived from its ROM.

pub(crate) mod display;
pub(crate) mod extras;
pub(crate) mod journal;
pub(crate) mod keys;
pub(crate) mod multiverse;
pub(crate) mod peripherals;
pub(crate) mod registers;
pub(crate) mod speaker;
pub(crate) mod sprite_index;
pub(crate) mod text_cache;
pub(crate) mod world;

use std::sync::Arc;

use bytemuck::Zeroable;

use self::display::Display;
use self::peripherals::Peripherals;
use self::registers::Registers;
use self::speaker::Speaker;
use self::sprite_index::SpriteIndex;
use self::text_cache::TextCache;
use self::world::{ProcessTag, World};
use crate::shared::memory::SharedRam;
use crate::shared::names::Names;
use crate::shared::rom::Rom;

/// Each device keeps its own rules. This only holds them together, so that a native can borrow several at once.
pub(crate) struct Devices {
    pub rom: Arc<Rom>,
    pub names: Names,
    pub sprite_index: SpriteIndex,
    pub text_cache: TextCache,
    pub registers: Registers,
    pub peripherals: Peripherals,
    pub world: World,
    pub display: Display,
    pub speaker: Speaker,
    pub ram: SharedRam,
    /// The tag of the process that is running. It is set at each wake, and so is no part of the state.
    pub running: ProcessTag,
}

impl Devices {
    /// Devices that are switched off.
    pub fn new(rom: Arc<Rom>, names: Names, sprite_index: SpriteIndex) -> Devices {
        Devices {
            names,
            sprite_index,
            text_cache: TextCache::default(),
            registers: Registers::zeroed(),
            peripherals: Peripherals::zeroed(),
            world: World::zeroed(),
            display: Display::new(&rom),
            speaker: Speaker::new(),
            ram: SharedRam::new(),
            running: ProcessTag::new(0, 0),
            rom,
        }
    }
}
