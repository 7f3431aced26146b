//! Switching between worlds. One runs; those that wait for it form a chain of records in the Lua heap.
//!
//! Each frame of the console finishes exactly one frame of a world. A frame that calls `os.run` is put aside, with its
//! draws, and the console finishes the new world's first frame instead. The rest of it is run in the console's frame
//! after the new world's last.

use bytemuck::{Pod, Zeroable};
use everett_lua::{Error, Fault, Random, Result, Table, Thread, Value, Vm};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::display::DrawState;
use super::display::shown::{pack_layers, unpack_layers};
use super::extras::{self, Extra};
use super::world::World;
use super::{Devices, keys};
use crate::shared::limits::MAX_WORLD_DEPTH;
use crate::shared::prices;
use crate::shared::roots::Root;

/// What a suspended world keeps besides its roots, sprites, cameras and voices.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SuspendedWorld {
    world: World,
    draw_state: DrawState,
    random: Random,
}

/// A suspended world's record is a list of its roots, and then of these blobs.
const SAVED_ITEM: i64 = Root::OF_WORLD.len() as i64 + 1;
const SPRITES_ITEM: i64 = SAVED_ITEM + 1;
const LAYERS_ITEM: i64 = SAVED_ITEM + 2;
const VOICES_ITEM: i64 = SAVED_ITEM + 3;

/// A world that is running or suspended, as a tool sees it.
#[derive(Clone, Copy)]
pub(crate) struct AnyWorld {
    pub world: World,
    /// None for the running world.
    record: Option<Table>,
}

impl AnyWorld {
    /// The running world, and then each that waits for the one before.
    pub fn all(devices: &Devices, vm: &Vm) -> impl Iterator<Item = AnyWorld> {
        let running = Some(AnyWorld { world: devices.world, record: None }).filter(|it| it.world.depth > 0);
        let outer = |inner: &AnyWorld| {
            let record = inner.root(vm, Root::Suspended).as_table()?;
            let saved: SuspendedWorld = bytemuck::try_pod_read_unaligned(vm.bytes(vm.item(record, SAVED_ITEM))).ok()?;
            Some(AnyWorld { world: saved.world, record: Some(record) })
        };
        std::iter::successors(running, outer).take(MAX_WORLD_DEPTH as usize)
    }

    /// One of [`Root::OF_WORLD`].
    pub fn root(&self, vm: &Vm, root: Root) -> Value {
        self.record.map_or(root.get(vm), |record| vm.item(record, root as i64 + 1))
    }
}

/// Gives a fault that names no line, because its process was in none of the cart's functions, that of the call which
/// started its world.
pub(crate) fn locate_fault(devices: &Devices, vm: &Vm, fault: &mut Fault) {
    // A fault with no message is a debugger halting the console.
    if fault.place.is_some() || fault.message.is_empty() {
        return;
    }
    fault.place = AnyWorld::all(devices, vm).skip(1).find_map(|outer| {
        let caller = vm.item(outer.root(vm, Root::Processes).as_table()?, i64::from(outer.world.visited) + 1);
        Some(vm.whereabouts(caller.as_thread()?)?.place())
    });
    if let Some(place) = &fault.place {
        fault.message = format!("{}:{}: {}", place.file, place.line, fault.message);
    }
}

/// Starts the outermost world with `main` as its first process.
pub(crate) fn start_outermost(devices: &mut Devices, vm: &mut Vm, main: Thread) -> Result<()> {
    devices.world.held = devices.registers.controls.held & !devices.registers.unclaimed;
    devices.peripherals.world = Zeroable::zeroed();
    // A player who presses Start to play again wants another game, as after a fresh launch.
    let seed = match (devices.peripherals.seed(), devices.registers.frames) {
        (Some(seed), 0) => seed,
        (Some(seed), frames) => xxh3_64_with_seed(&frames.to_le_bytes(), seed),
        (None, _) => devices.rom.metadata.seed,
    };
    enter(devices, vm, seed, main, 0)
}

/// Suspends the running world, and starts one with `first` as its first process.
pub(crate) fn start_nested(devices: &mut Devices, vm: &mut Vm, first: Thread) -> Result<()> {
    let age = devices.registers.frames.wrapping_sub(devices.world.epoch);
    suspend(devices, vm)?;
    enter(devices, vm, xxh3_64_with_seed(&age.to_le_bytes(), devices.world.seed), first, devices.running.layer())
}

/// [`start_nested`] for a level, which must not be able to tell when or how it was started.
pub(crate) fn start_level(devices: &mut Devices, vm: &mut Vm, first: Thread, seed: u64) -> Result<()> {
    suspend(devices, vm)?;
    enter(devices, vm, seed, first, 0)?;
    devices.world = World { epoch: devices.registers.frames, pressed: 0, released: 0, ..devices.world };
    devices.peripherals.world.forget_events();
    Ok(())
}

fn suspend(devices: &mut Devices, vm: &mut Vm) -> Result<()> {
    if devices.world.depth >= MAX_WORLD_DEPTH {
        return Err(Error::new(format!("too many nested worlds (more than {MAX_WORLD_DEPTH})")));
    }
    // The calling process has not had its turn until `os.run` has returned.
    let world = World { visited: devices.world.visited.saturating_sub(1), ..devices.world };
    let saved = SuspendedWorld { world, draw_state: devices.display.draw_state, random: *vm.random() };
    let input = bytemuck::bytes_of(&devices.peripherals.world);
    if input.iter().any(|&byte| byte != 0) {
        let input = vm.blob(input)?;
        Extra::SuspendedInput.set(vm, world.depth, input)?;
    }
    let mut record = Root::OF_WORLD.map(|root| root.take(vm)).to_vec();
    record.push(vm.blob(bytemuck::bytes_of(&saved))?);
    record.push(vm.blob(bytemuck::cast_slice(&devices.display.sprites))?);
    record.push(vm.blob(pack_layers(&devices.display.layers))?);
    record.push(vm.blob(&devices.speaker.enter_world(&devices.rom))?);
    let record = vm.new_list(&record)?;
    Root::Suspended.set(vm, record);
    devices.display.start_drawing();
    Ok(())
}

fn enter(devices: &mut Devices, vm: &mut Vm, seed: u64, first: Thread, layer: u8) -> Result<()> {
    vm.charge(prices::SWITCH_WORLD);
    let World { epoch, held, depth, .. } = devices.world;
    devices.world = World { seed, epoch, held, depth: depth + 1, ..World::zeroed() };
    devices.registers.world_changed.set(true);
    *vm.random() = Random::seeded(seed, 0);
    let backdrop = devices.display.snapshot(vm, &devices.rom)?;
    Root::Backdrop.set(vm, backdrop);
    let processes = vm.new_table(1, 0)?;
    Root::Processes.set(vm, processes);
    take_input(devices, vm)?;
    devices.world.add_process(vm, first, layer).map(drop)
}

/// Gives the world the input for its frame, unless it is going on with a frame that has had it.
pub(crate) fn take_input(devices: &mut Devices, vm: &mut Vm) -> Result<()> {
    let (world, controls) = (&mut devices.world, devices.registers.controls);
    if !world.has_input.get() {
        world.has_input.set(true);
        world.pressed = std::mem::take(&mut devices.registers.unclaimed);
        world.released = (world.held | world.pressed) & !controls.held;
        (world.held, world.pointer) = (controls.held, controls.pointer);
        Root::Pads.set(vm, Value::NIL);
        Root::Mouse.set(vm, Value::NIL);
        devices.peripherals.claim();
        Extra::Keyboard.set(vm, world.depth, Value::NIL)?;
    }
    Ok(())
}

/// Ends the frame of a world whose processes have all had their turn. If that ends the outermost world, returns
/// its result.
pub(crate) fn finish_world_frame(devices: &mut Devices, vm: &mut Vm) -> Result<Option<Value>> {
    let writes = Root::Writes.take(vm);
    Root::Reads.set(vm, writes);
    let result = keys::values(vm, devices.names.done).map(|values| vm.item(values, 1));
    let has_ended = result.is_some() || devices.world.process_count(vm) == 0;
    devices.display.show(vm, has_ended || devices.registers.world_changed.get());
    devices.speaker.mix(vm, &devices.rom);
    devices.registers.world_changed.set(has_ended);
    if has_ended {
        return leave(devices, vm, result.unwrap_or(Value::NIL));
    }
    devices.world.frame = devices.world.frame.wrapping_add(1);
    devices.world.has_input.set(false);
    devices.world.rewind_processes(vm).map(|()| None)
}

fn leave(devices: &mut Devices, vm: &mut Vm, result: Value) -> Result<Option<Value>> {
    let [suspended, .., backdrop] = Root::OF_WORLD.map(|root| root.take(vm));
    extras::forget_world(vm, devices.world.depth)?;
    // A world that lay over its backdrop, as a dialogue does, is no part of the backdrop of the one that follows it.
    if !backdrop.is_nil() && Root::ShownBackdrop.get(vm) == backdrop {
        Root::Snapshot.set(vm, backdrop);
    }
    let Some(record) = suspended.as_table() else {
        devices.world = World::zeroed();
        devices.speaker.mixer.leave_world(&[]);
        return Ok(Some(result));
    };
    let saved = bytemuck::try_pod_read_unaligned(vm.bytes(vm.item(record, SAVED_ITEM)));
    let saved: SuspendedWorld = saved.map_err(|_| Error::corrupt())?;
    let sprites = bytemuck::try_cast_slice(vm.bytes(vm.item(record, SPRITES_ITEM))).ok();
    let sprites = sprites.filter(|sprites| sprites.len() <= devices.rom.record_capacity());
    devices.display.sprites.extend_from_slice(sprites.ok_or_else(Error::corrupt)?);
    (devices.world, devices.display.draw_state, *vm.random()) = (saved.world, saved.draw_state, saved.random);
    devices.display.layers = unpack_layers(vm.bytes(vm.item(record, LAYERS_ITEM)));
    devices.speaker.mixer.leave_world(vm.bytes(vm.item(record, VOICES_ITEM)));
    for (item, root) in (1..).zip(Root::OF_WORLD) {
        root.set(vm, vm.item(record, item));
    }
    let input = bytemuck::try_pod_read_unaligned(vm.bytes(Extra::SuspendedInput.get(vm, saved.world.depth)));
    devices.peripherals.world = input.unwrap_or(Zeroable::zeroed());
    Extra::SuspendedInput.set(vm, saved.world.depth, Value::NIL)?;
    Root::Result.set(vm, result);
    Ok(None)
}
