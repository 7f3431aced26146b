//! Worlds. One runs; those that wait for it form a chain of records in the Lua heap.
//!
//! Each frame of the console finishes exactly one frame of a world. A frame that calls `os.run` is put aside, with its
//! draws, and the console finishes the new world's first frame instead. The rest of it is run in the console's frame
//! after the new world's last.

mod keys;
mod processes;

use bytemuck::{Pod, Zeroable};
use everett_lua::{Error, Random, Result, Thread, Value, Vm};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) use processes::{Stop, Tag};

use crate::display::{Canvas, pack_layers, unpack_layers};
use crate::hardware::{Flag, Hardware, Root};
use crate::input::Buttons;
use crate::limits::MAX_WORLD_DEPTH;

/// The price of starting a world and of coming back from it, besides what they allocate.
const SWITCH_STEPS: usize = 500;

/// The running world's state outside the Lua heap.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct World {
    pub frame: u64,
    pub last_pid: u64,
    seed: u64,
    /// The console's frame in which the level that this world is part of began, or else 0.
    epoch: u64,
    /// The input of this frame.
    pub held: Buttons,
    pub pressed: Buttons,
    pub released: Buttons,
    pub pointer: [i32; 2],
    /// 1 for the outermost world, and 0 when there is no world.
    pub depth: u32,
    /// How many entries of the process list this frame has dealt with.
    visited: u32,
    /// How many entries of the process list are of processes that have ended.
    ended: u32,
    /// Whether this frame has its input yet.
    has_input: Flag,
    unused: [u8; 3],
}

/// What a suspended world keeps besides its roots, sprites, cameras and voices.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stash {
    world: World,
    canvas: Canvas,
    random: Random,
}

/// A suspended world's record is a list of its roots, and then of these blobs.
const STASH_ITEM: i64 = Root::OF_WORLD.len() as i64 + 1;
const SPRITES_ITEM: i64 = STASH_ITEM + 1;
const LAYERS_ITEM: i64 = STASH_ITEM + 2;
const VOICES_ITEM: i64 = STASH_ITEM + 3;

impl Hardware {
    /// Starts the outermost world with `main` as its first process.
    pub fn start_outermost(&mut self, vm: &mut Vm, main: Thread) -> Result<()> {
        self.world.held = self.registers.controls.held & !self.registers.unclaimed;
        self.enter(vm, self.rom.metadata.seed, main, 0)
    }

    /// Suspends the running world, and starts one with `first` as its first process.
    pub fn start_nested(&mut self, vm: &mut Vm, first: Thread) -> Result<()> {
        let age = self.registers.frames.wrapping_sub(self.world.epoch);
        self.suspend(vm)?;
        self.enter(vm, xxh3_64_with_seed(&age.to_le_bytes(), self.world.seed), first, self.running.layer())
    }

    /// [`Hardware::start_nested`] for a level, which must not be able to tell when or how it was started.
    pub fn start_level(&mut self, vm: &mut Vm, first: Thread, seed: u64) -> Result<()> {
        self.suspend(vm)?;
        self.enter(vm, seed, first, 0)?;
        self.world = World { epoch: self.registers.frames, pressed: 0, released: 0, ..self.world };
        Ok(())
    }

    fn suspend(&mut self, vm: &mut Vm) -> Result<()> {
        if self.world.depth >= MAX_WORLD_DEPTH {
            return Err(Error::new(format!("too many nested worlds (more than {MAX_WORLD_DEPTH})")));
        }
        // The calling process has not had its turn until `os.run` has returned.
        let world = World { visited: self.world.visited.saturating_sub(1), ..self.world };
        let stash = Stash { world, canvas: self.display.canvas, random: *vm.random() };
        let mut record = Root::OF_WORLD.map(|root| root.take(vm)).to_vec();
        record.push(vm.blob(bytemuck::bytes_of(&stash))?);
        record.push(vm.blob(bytemuck::cast_slice(&self.display.sprites))?);
        record.push(vm.blob(pack_layers(&self.display.layers))?);
        record.push(vm.blob(&self.speaker.mixer.enter_world())?);
        let record = vm.new_list(&record)?;
        Root::Suspended.set(vm, record);
        self.display.start_drawing();
        Ok(())
    }

    fn enter(&mut self, vm: &mut Vm, seed: u64, first: Thread, layer: u8) -> Result<()> {
        vm.charge(SWITCH_STEPS);
        let World { epoch, held, depth, .. } = self.world;
        self.world = World { seed, epoch, held, depth: depth + 1, ..World::zeroed() };
        self.registers.world_changed.set(true);
        *vm.random() = Random::seeded(seed, 0);
        let backdrop = self.display.snapshot(vm, &self.rom)?;
        Root::Backdrop.set(vm, backdrop);
        let processes = vm.new_table(1, 0)?;
        Root::Processes.set(vm, processes);
        self.take_input(vm);
        self.add_process(vm, first, layer).map(drop)
    }

    /// Gives the world the input for its frame, unless it is going on with a frame that has had it.
    pub fn take_input(&mut self, vm: &mut Vm) {
        let (world, controls) = (&mut self.world, self.registers.controls);
        if !world.has_input.get() {
            world.has_input.set(true);
            world.pressed = std::mem::take(&mut self.registers.unclaimed);
            world.released = (world.held | world.pressed) & !controls.held;
            (world.held, world.pointer) = (controls.held, controls.pointer);
            Root::Pads.set(vm, Value::NIL);
            Root::Mouse.set(vm, Value::NIL);
        }
    }

    /// Ends the frame of a world whose processes have all had their turn. If that ends the outermost world, returns
    /// its result.
    pub fn finish_world_frame(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let writes = Root::Writes.take(vm);
        Root::Reads.set(vm, writes);
        let result = keys::values(vm, self.names.done).map(|values| vm.item(values, 1));
        let has_ended = result.is_some() || self.process_count(vm) == 0;
        self.display.show(vm, has_ended || self.registers.world_changed.get());
        self.speaker.mix(vm, &self.rom);
        self.registers.world_changed.set(has_ended);
        if has_ended {
            return self.leave(vm, result.unwrap_or(Value::NIL));
        }
        self.world.frame = self.world.frame.wrapping_add(1);
        self.world.has_input.set(false);
        self.rewind_processes(vm).map(|()| None)
    }

    fn leave(&mut self, vm: &mut Vm, result: Value) -> Result<Option<Value>> {
        let [suspended, ..] = Root::OF_WORLD.map(|root| root.take(vm));
        let Some(record) = suspended.as_table() else {
            self.world = World::zeroed();
            self.speaker.mixer.leave_world(&[]);
            return Ok(Some(result));
        };
        let stash = bytemuck::try_pod_read_unaligned(vm.bytes(vm.item(record, STASH_ITEM)));
        let stash: Stash = stash.map_err(|_| Error::corrupt())?;
        let sprites = bytemuck::try_cast_slice(vm.bytes(vm.item(record, SPRITES_ITEM))).ok();
        let sprites = sprites.filter(|sprites| sprites.len() <= self.rom.sprite_capacity());
        self.display.sprites.extend_from_slice(sprites.ok_or_else(Error::corrupt)?);
        (self.world, self.display.canvas, *vm.random()) = (stash.world, stash.canvas, stash.random);
        self.display.layers = unpack_layers(vm.bytes(vm.item(record, LAYERS_ITEM)));
        self.speaker.mixer.leave_world(vm.bytes(vm.item(record, VOICES_ITEM)));
        for (item, root) in (1..).zip(Root::OF_WORLD) {
            root.set(vm, vm.item(record, item));
        }
        Root::Result.set(vm, result);
        Ok(None)
    }
}
