//! The deterministic part of the console: all that a state holds, and what a tick does to it.

mod boot;
mod scheduler;
pub(crate) mod step_counter;
mod variables;

use std::sync::Arc;

use bytemuck::Zeroable;
use everett_lua::{Error, Outcome, Result, Thread, Value, Vm};
use everett_video::{Frame, Made, SpriteInfo};

use self::boot::Booted;
use self::scheduler::{Stop, run_processes};
use self::step_counter::StepCounter;
use crate::devices::display::Display;
use crate::devices::display::made::MadeSprites;
use crate::devices::journal::JournalWriter;
use crate::devices::world::World;
use crate::devices::{Devices, multiverse};
use crate::host::Host;
use crate::shared::input::{Controls, Input, button, on_any_pad};
use crate::shared::limits::MAX_TICKS_PER_FRAME;
use crate::shared::rom::Rom;
use crate::shared::roots::Root;
use crate::shared::statistics::Statistics;
use crate::shared::status::Status;

/// What a tool does in place of [`Vm::run`], to give a process its turn.
pub(crate) type Turn<'a> = &'a mut dyn FnMut(&mut Host, &mut Vm, Thread) -> Outcome;

pub(crate) struct Machine {
    pub vm: Vm,
    pub host: Host,
    pub journal: JournalWriter,
    pub status: Status,
    /// See [`boot::program_id`].
    pub program_id: u64,
    /// The VM with its libraries open and nothing run.
    fresh_vm: Vec<u8>,
    /// Why the cart cannot start, if its Lua does not compile.
    compile_error: Option<Status>,
    meters: Meters,
    pub step_counter: Option<StepCounter>,
    /// What to play for the last tick. It is no part of the state.
    pub samples: everett_audio::FrameSamples,
    /// The text of the variables when the cart last failed, which is no part of it either.
    pub variables_at_error: String,
    /// Whether an error leaves the heap as it was, for a debugger. No state can be saved after such an error.
    pub keeps_failed_heap: bool,
}

/// Counts for [`Statistics`], which are outside the state.
#[derive(Default)]
struct Meters {
    /// The steps of all ticks.
    steps: u64,
    steps_before_frame: u64,
    last_frame_steps: u64,
    late_ticks: u64,
}

impl Machine {
    /// A machine that boots in its first tick.
    pub fn new(rom: Arc<Rom>) -> std::result::Result<Machine, everett_cart::Error> {
        let Booted { mut vm, host, compile_error } = boot::boot(&rom)?;
        if rom.tuning.collect_at_every_allocation {
            vm.collect_at_every_allocation();
        }
        let fresh_vm = copy_of(&vm);
        let (program_id, journal) = (boot::program_id(&vm), JournalWriter::new());
        Ok(Machine {
            vm,
            host,
            journal,
            status: Status::Running,
            program_id,
            fresh_vm,
            compile_error,
            meters: Meters::default(),
            step_counter: None,
            samples: Zeroable::zeroed(),
            variables_at_error: String::new(),
            keeps_failed_heap: false,
        })
    }

    /// Goes back to before the first tick. Only save RAM survives.
    pub fn reset(&mut self) {
        self.restart_cart();
        (self.host.devices.registers, self.host.devices.peripherals) = Zeroable::zeroed();
        self.host.devices.speaker.load(Zeroable::zeroed());
        self.samples = Zeroable::zeroed();
        self.host.devices.ram.cart_mut().fill(0);
        self.journal = JournalWriter::new();
        self.meters = Meters::default();
    }

    fn restart_cart(&mut self) {
        self.forget_lua();
        self.host.devices.display = Display::new(&self.host.devices.rom);
        self.host.devices.ram.clear_work_ram();
        self.host.devices.registers.shows_result.set(false);
        self.status = Status::Running;
    }

    /// Drops every world, and all that the cart has done to the VM.
    fn forget_lua(&mut self) {
        self.vm.restore(&self.fresh_vm).expect("a VM takes back its own state");
        self.host.devices.world = World::zeroed();
        self.host.devices.display.forget_heap();
        self.step_counter.iter_mut().for_each(StepCounter::forget_frames);
        self.host.devices.display.start_drawing();
        self.host.devices.speaker.mixer.leave_world(&[]);
        self.host.devices.registers.motors = Zeroable::zeroed();
    }

    /// Runs for one tick's steps, and says whether that finished a frame.
    pub fn tick(&mut self, input: Input, turn: Option<Turn>) -> bool {
        let finished = self.run(input, turn);
        let Devices { speaker, rom, .. } = &mut self.host.devices;
        if !rom.sounds.is_empty() {
            speaker.tick(rom, finished, &mut self.samples);
        }
        finished
    }

    fn run(&mut self, input: Input, turn: Option<Turn>) -> bool {
        if matches!(self.status, Status::Failed(_)) {
            return false;
        }
        if !self.host.devices.registers.in_frame.get() {
            self.begin_frame(input);
        }
        if let Some(status) = self.compile_error.clone() {
            self.fail(status);
            return false;
        }
        // What an operation overdrew is paid back, so that the limit on ticks bounds a frame's real time.
        let budget = self.vm.steps().min(0) + i64::from(self.host.devices.rom.tuning.steps_per_tick);
        self.vm.set_steps(budget);
        let mut stop = self
            .advance(turn)
            .unwrap_or_else(|error| Stop::Failed(Box::new(self.vm.fault(World::culprit(&self.vm), error))));
        if let Stop::Failed(fault) = &mut stop {
            multiverse::locate_fault(&self.host.devices, &self.vm, fault);
        }
        self.meters.steps = self.meters.steps.wrapping_add_signed(budget - self.vm.steps());

        match stop {
            Stop::Failed(fault) if self.keeps_failed_heap => {
                self.status = Status::from_fault(&fault, &self.host.devices.rom);
            }
            Stop::Failed(fault) => {
                self.variables_at_error = variables::list(&self.vm, &self.host.devices.rom, World::culprit(&self.vm));
                self.fail(Status::from_fault(&fault, &self.host.devices.rom));
            }
            Stop::OutOfSteps => self.meters.late_ticks += 1,
            Stop::AllBlocked => self.finish_frame(),
        }
        !self.host.devices.registers.in_frame.get()
    }

    /// Latches all that comes from outside, which is what the journal records.
    fn begin_frame(&mut self, input: Input) {
        let Devices { registers, peripherals, ram, rom, .. } = &mut self.host.devices;
        let input = peripherals.visible(input, rom);
        let controls = Controls::new(input);
        if registers.frames == 0 {
            self.journal.power_on_save.copy_from_slice(ram.take_save());
            peripherals.seed().into_iter().for_each(|seed| self.journal.record_seed(seed));
        }
        self.journal.record(registers.frames, &peripherals.beside(registers.controls.to_input()), &input, ram);
        peripherals.latch(&input);
        registers.unclaimed |= controls.held & !registers.controls.held;
        registers.controls = controls;
        registers.in_frame.set(true);
        for motors in &mut registers.motors {
            motors.frames_left = motors.frames_left.saturating_sub(1);
        }
        if matches!(self.status, Status::Ended(_)) {
            registers.shows_result.set(true);
            // No world is there to hear of what is typed.
            peripherals.claim();
            if on_any_pad(std::mem::take(&mut registers.unclaimed), button::START) {
                self.restart_cart();
            }
        }
        self.vm.set_steps(0);
        self.meters.steps_before_frame = self.meters.steps;
    }

    fn advance(&mut self, turn: Option<Turn>) -> Result<Stop> {
        if self.status != Status::Running {
            self.host.devices.speaker.mix(&mut self.vm, &self.host.devices.rom);
            return Ok(Stop::AllBlocked);
        } else if self.host.devices.world.depth == 0 {
            self.start_cart()?;
        }
        let Machine { vm, host, step_counter, .. } = self;
        multiverse::take_input(&mut host.devices, vm)?;
        let stop = match (turn, step_counter) {
            (Some(turn), _) => run_processes(host, vm, turn)?,
            (None, Some(counter)) => run_processes(host, vm, |host, vm, process| counter.run(host, vm, process))?,
            (None, None) => run_processes(host, vm, |host, vm, process| vm.run(process, host))?,
        };
        let devices = &mut host.devices;
        let stop = match stop {
            Stop::AllBlocked if !devices.display.settle(vm, &devices.rom)? => Stop::OutOfSteps,
            stop => stop,
        };
        match stop {
            Stop::Failed(_) => return Ok(stop),
            Stop::OutOfSteps => {
                count_late_tick(devices)?;
                devices.display.keep_shown_picture(vm, &devices.rom)?;
            }
            Stop::AllBlocked => {}
        }
        // Garbage may take the room of a state that sprites do not. This is done whether or not anyone saves, since
        // saving must change nothing, and before a frame is shown, since a frame that fails is not.
        vm.shrink_to(room_for_vm(devices))?;
        if let Stop::AllBlocked = stop {
            let result = multiverse::finish_world_frame(devices, vm)?;
            self.status = result.map_or(Ok(Status::Running), |result| Status::from_result(vm, result))?;
            if self.status == Status::Ended(None) && devices.registers.frames == 0 {
                devices.registers.ended_at_once.set(true);
            }
            devices.display.keep_shown_picture(vm, &devices.rom)?;
            vm.shrink_to(room_for_vm(devices))?;
        }
        Ok(stop)
    }

    fn start_cart(&mut self) -> Result<()> {
        let (vm, rom) = (&mut self.vm, &self.host.devices.rom);
        let mut arguments = Vec::new();
        if let Some(script) = &rom.script {
            arguments = script.arguments.iter().map(|argument| vm.string(argument)).collect::<Result<_>>()?;
            let (arg, name) = (vm.new_list(&arguments)?, vm.string(&script.name)?);
            vm.set(arg, Value::count(0), name)?;
            vm.set_field(vm.globals(), "arg", arg)?;
        }
        let main = vm.file(rom.main())?.ok_or_else(Error::corrupt)?;
        let main = vm.new_process(main, &arguments)?;
        multiverse::start_outermost(&mut self.host.devices, vm, main)
    }

    fn finish_frame(&mut self) {
        let registers = &mut self.host.devices.registers;
        registers.frames = registers.frames.wrapping_add(1);
        registers.ticks = 0;
        registers.in_frame.set(false);
        self.meters.last_frame_steps = self.meters.steps.wrapping_sub(self.meters.steps_before_frame);
        self.step_counter.iter_mut().for_each(StepCounter::finish_frame);
    }

    /// A heap that has overflowed would not fit a state, and nothing can run in it again, so it is dropped.
    pub fn fail(&mut self, status: Status) {
        self.status = status;
        self.forget_lua();
    }

    /// Makes [`Machine::frame`] ready, after a tick or a load.
    pub fn prepare_frame(&mut self) {
        self.host.devices.display.invaders.trim();
        self.host.devices.display.made_maps.trim();
        self.host.devices.display.render_backdrop(&self.vm, &self.host.devices.rom);
    }

    /// The last finished frame.
    pub fn frame(&self) -> Frame<'_> {
        let Devices { display, rom, .. } = &self.host.devices;
        display.shown_frame(&self.vm, rom, self, !Root::ShownBackdrop.get(&self.vm).is_nil())
    }

    /// Collects garbage to see what is left, and then puts it back: a cart can tell when it has been collected.
    pub fn measure_lua_bytes(&mut self) -> usize {
        let before = copy_of(&self.vm);
        // More than the RAM is an answer too.
        _ = self.vm.shrink_to(0);
        let live = self.vm.live_bytes();
        self.vm.restore(&before).expect("a VM takes back its own state");
        live
    }

    pub fn statistics(&self) -> Statistics {
        let Devices { rom, display, world, .. } = &self.host.devices;
        Statistics {
            steps: self.meters.last_frame_steps,
            steps_per_tick: rom.tuning.steps_per_tick.into(),
            lua_bytes: self.vm.live_bytes(),
            lua_used_bytes: self.vm.state_len() - Vm::STATE_OVERHEAD,
            lua_capacity: rom.ram(),
            sprites: display.shown.sprites.iter().filter(|info| !info.is_prefix()).count(),
            sprite_capacity: rom.sprite_capacity(),
            processes: world.process_count(&self.vm),
            worlds: world.depth as usize,
            late_ticks: self.meters.late_ticks,
        }
    }
}

/// What the last finished frame's records name.
impl Made for Machine {
    fn get(&self, number: u32) -> Option<&[u8]> {
        MadeSprites::new(&self.vm, Root::ShownDrawn, &self.host.devices.display.invaders).bytes(number)
    }

    fn whole(&self, part: u32) -> Option<&[u8]> {
        MadeSprites::new(&self.vm, Root::ShownDrawn, &self.host.devices.display.invaders).whole_of(part)
    }

    fn in_batch(&self, batch: u32, image: u32) -> u32 {
        MadeSprites::image_of_batch(batch, image)
    }
}

/// The room in a state that the VM shares with two full lists of sprites, each a quarter of the RAM.
pub(crate) fn shared_room(rom: &Rom) -> usize {
    Vm::STATE_OVERHEAD + rom.ram() + 2 * rom.sprite_capacity() * size_of::<SpriteInfo>()
}

/// The most that the VM's state may take now. It is less than the RAM only if the lists have many prefixes.
fn room_for_vm(devices: &Devices) -> usize {
    let display = &devices.display;
    shared_room(&devices.rom) - size_of_val(&display.sprites[..]) - size_of_val(&display.shown.sprites[..])
}

fn copy_of(vm: &Vm) -> Vec<u8> {
    let mut copy = vec![0; vm.state_len()];
    vm.save(&mut copy);
    copy
}

fn count_late_tick(devices: &mut Devices) -> Result<()> {
    devices.registers.ticks = devices.registers.ticks.saturating_add(1);
    if devices.registers.ticks >= MAX_TICKS_PER_FRAME && devices.rom.script.is_none() {
        let advice = "is there a loop with no os.write or os.wait in it?";
        return Err(Error::fatal(format!("a frame is still running after {MAX_TICKS_PER_FRAME} ticks; {advice}")));
    }
    Ok(())
}
