//! What never changes while a cart is loaded, and so is in no state.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use everett_cart::limits::MAX_RAM_MIB;
use everett_cart::{Cart, MAIN_SOURCE, Metadata};
use everett_video::{Art, Image, Palettes};

use crate::limits::{SPRITES_PER_MIB, STEPS_PER_TICK};

type Reader = Arc<dyn Fn(&str) -> Option<Vec<u8>> + Send + Sync>;

/// A lone Lua file, for [`Console::for_script`](crate::Console::for_script).
pub struct Script {
    /// What messages and `arg[0]` call the file.
    pub name: String,
    /// The file's bytes.
    pub source: Vec<u8>,
    /// What the script gets as `...` and in `arg`.
    pub arguments: Vec<Vec<u8>>,
    /// Gives `require` the source at a path such as `lib/queue.lua`, if there is one.
    pub read_file: Reader,
}

/// Settings for tests of the console itself. A state saved under other settings has another layout.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Fewer make frames late, and endless ones end sooner.
    pub steps_per_tick: u32,
    /// Collects garbage after every allocation, which is very slow.
    pub collect_at_every_allocation: bool,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning { steps_per_tick: STEPS_PER_TICK, collect_at_every_allocation: false }
    }
}

pub(crate) struct Rom {
    pub metadata: Metadata,
    /// See [`Cart::identity`].
    pub identity: u64,
    pub tuning: Tuning,
    pub sources: BTreeMap<String, Vec<u8>>,
    pub palettes: Box<Palettes>,
    pub art: Art,
    /// The images of each sprite's frames, by name.
    pub sprites: BTreeMap<String, Range<u32>>,
    pub script: Option<Script>,
}

impl Rom {
    pub fn from_cart(cart: &Cart, tuning: Tuning) -> Result<Rom, everett_cart::Error> {
        cart.validate()?;
        let mut palettes = Palettes::new();
        let colors = cart.palettes.as_flattened();
        palettes.colors[..colors.len()].copy_from_slice(colors);

        let mut art = Art::new();
        let mut sprites = BTreeMap::new();
        for (name, sprite) in &cart.sprites {
            let first = art.len() as u32;
            for frame in &sprite.frames {
                let image = Image::new(frame.width.into(), frame.height.into(), &frame.texels, frame.palette);
                art.push(image.expect("a valid cart has valid images"));
            }
            sprites.insert(name.clone(), first..art.len() as u32);
        }
        let (metadata, sources) = (cart.metadata.clone(), cart.sources.clone());
        Ok(Rom { metadata, identity: cart.identity(), tuning, sources, palettes, art, sprites, script: None })
    }

    pub fn from_script(mut script: Script) -> Rom {
        Rom {
            metadata: Metadata { ram_mib: MAX_RAM_MIB, ..Metadata::new(&script.name) },
            identity: xxhash_rust::xxh3::xxh3_64(&script.source),
            tuning: Tuning::default(),
            sources: BTreeMap::from([(script.name.clone(), std::mem::take(&mut script.source))]),
            palettes: Palettes::new(),
            art: Art::new(),
            sprites: BTreeMap::new(),
            script: Some(script),
        }
    }

    /// The path of the source that runs as process 1.
    pub fn main(&self) -> &str {
        self.script.as_ref().map_or(MAIN_SOURCE, |script| &script.name)
    }

    /// The bytes of Lua RAM.
    pub fn ram(&self) -> usize {
        (self.metadata.ram_mib as usize) << 20
    }

    /// The records that sprite-info holds.
    pub fn sprite_capacity(&self) -> usize {
        self.metadata.ram_mib as usize * SPRITES_PER_MIB
    }

    /// The source of a file, by the name that Lua's messages give it.
    pub fn source(&self, shown_name: &str) -> Option<Vec<u8>> {
        // Messages keep only the end of a long path.
        let tail = shown_name.strip_prefix("...");
        let matches = |path: &str| path == shown_name || tail.is_some_and(|tail| path.ends_with(tail));
        let in_rom = self.sources.iter().find(|(path, _)| matches(path)).map(|(_, source)| source.clone());
        in_rom.or_else(|| (self.script.as_ref()?.read_file)(shown_name))
    }
}
