//! The deterministic part of the console: all that a state holds, and what a tick does to it.

use std::sync::Arc;

use bytemuck::Zeroable;
use everett_lua::{Builder, Error, Result, Value, Vm};
use everett_video::{Frame, Made};

use crate::display::Display;
use crate::display::made::Things;
use crate::hardware::{Hardware, Root};
use crate::input::{Controls, Input, button, on_any_pad};
use crate::inspect::Watch;
use crate::limits::MAX_TICKS_PER_FRAME;
use crate::memory::SAVE;
use crate::multiverse::{Stop, World};
use crate::rom::Rom;
use crate::state::{self, Recorder};
use crate::{Statistics, Status, api, enumerator};

pub(crate) struct Machine {
    pub vm: Vm,
    pub hardware: Hardware,
    pub journal: Recorder,
    pub status: Status,
    /// See [`state::program_id`].
    pub program_id: u64,
    /// The VM with its libraries open and nothing run.
    fresh_vm: Vec<u8>,
    /// Why the cart cannot start, if its Lua does not compile.
    compile_error: Option<Status>,
    pub meters: Meters,
    pub watch: Option<Watch>,
    /// What to play for the last tick. It is no part of the state.
    pub samples: everett_audio::Frame,
}

/// Counts for [`Statistics`], which are outside the state.
#[derive(Default)]
pub(crate) struct Meters {
    /// The steps of all ticks.
    pub steps: u64,
    steps_before_frame: u64,
    last_frame_steps: u64,
    late_ticks: u64,
}

impl Machine {
    /// A machine that boots in its first tick.
    pub fn new(rom: Arc<Rom>) -> Machine {
        let mut builder = Builder::default();
        let members = api::declare(&mut builder);
        let natives = enumerator::declare(&mut builder);
        let mut hardware = Hardware::new(rom.clone(), &mut builder);
        let compile_error = rom.sources.iter().find_map(|(path, source)| {
            builder.add_file(path, source).err().map(|error| Status::from_load_error(&error, path, source))
        });
        if let Some(read_file) = rom.script.as_ref().map(|script| script.read_file.clone()) {
            builder.read_files_with(Box::new(move |path| read_file(path)));
        }
        let mut vm = builder.build(rom.ram());
        api::open(&mut vm, &mut hardware, &members).expect("the libraries fit the least RAM");
        enumerator::open(&mut vm, &mut hardware, &natives).expect("the libraries fit the least RAM");
        if rom.tuning.collect_at_every_allocation {
            vm.collect_at_every_allocation();
        }
        let fresh_vm = copy_of(&vm);
        let (program_id, journal) = (state::program_id(&vm), Recorder::new());
        Machine {
            vm,
            hardware,
            journal,
            status: Status::Running,
            program_id,
            fresh_vm,
            compile_error,
            meters: Meters::default(),
            watch: None,
            samples: Zeroable::zeroed(),
        }
    }

    /// Goes back to before the first tick. Only save RAM survives.
    pub fn reset(&mut self) {
        self.restart_cart();
        self.hardware.registers = Zeroable::zeroed();
        (self.hardware.speaker, self.samples) = Zeroable::zeroed();
        self.hardware.ram.cart.fill(0);
        self.journal = Recorder::new();
        self.meters = Meters::default();
    }

    fn restart_cart(&mut self) {
        self.forget_lua();
        self.hardware.display = Display::new(&self.hardware.rom);
        self.hardware.ram.clear_work_ram();
        self.hardware.registers.shows_result.set(false);
        self.status = Status::Running;
    }

    /// Drops every world, and all that the cart has done to the VM.
    fn forget_lua(&mut self) {
        self.vm.restore(&self.fresh_vm).expect("a VM takes back its own state");
        self.hardware.world = World::zeroed();
        self.watch.iter_mut().for_each(Watch::forget_frames);
        self.hardware.display.start_drawing();
        self.hardware.speaker.mixer.leave_world(&[]);
        self.hardware.registers.motors = Zeroable::zeroed();
    }

    /// Runs for one tick's steps, and says whether that finished a frame.
    pub fn tick(&mut self, input: Input) -> bool {
        let finished = self.run(input);
        if !self.hardware.rom.sounds.is_empty() {
            self.samples = self.hardware.speaker.tick(finished);
        }
        finished
    }

    fn run(&mut self, input: Input) -> bool {
        if matches!(self.status, Status::Failed(_)) {
            return false;
        }
        if !self.hardware.registers.in_frame.get() {
            self.begin_frame(input);
        }
        if let Some(status) = self.compile_error.clone() {
            self.fail(status);
            return false;
        }
        // What an operation overdrew is paid back, so that the limit on ticks bounds a frame's real time.
        let budget = self.vm.steps().min(0) + i64::from(self.hardware.rom.tuning.steps_per_tick);
        self.vm.set_steps(budget);
        let stop = self
            .advance()
            .unwrap_or_else(|error| Stop::Failed(Box::new(self.vm.fault(self.hardware.culprit(&self.vm), error))));
        self.meters.steps = self.meters.steps.wrapping_add_signed(budget - self.vm.steps());

        match stop {
            Stop::Failed(fault) => self.fail(Status::from_fault(&fault, &self.hardware.rom)),
            Stop::OutOfSteps => self.meters.late_ticks += 1,
            Stop::AllBlocked => self.finish_frame(),
        }
        !self.hardware.registers.in_frame.get()
    }

    /// Latches all that comes from outside, which is what the journal records.
    pub fn begin_frame(&mut self, input: Input) {
        let Hardware { registers, ram, rom, .. } = &mut self.hardware;
        let controls = Controls::new(input, rom.metadata.mouse);
        if registers.frames == 0 {
            ram.cart[SAVE].copy_from_slice(&ram.frontend[SAVE]);
            self.journal.power_on_save.copy_from_slice(&ram.frontend[SAVE]);
        }
        self.journal.record(registers.frames, registers.controls, controls, ram);
        registers.unclaimed |= controls.held & !registers.controls.held;
        registers.controls = controls;
        registers.in_frame.set(true);
        for motors in &mut registers.motors {
            motors.frames_left = motors.frames_left.saturating_sub(1);
        }
        if matches!(self.status, Status::Ended(_)) {
            registers.shows_result.set(true);
            if on_any_pad(std::mem::take(&mut registers.unclaimed), button::START) {
                self.restart_cart();
            }
        }
        self.vm.set_steps(0);
        self.meters.steps_before_frame = self.meters.steps;
    }

    fn advance(&mut self) -> Result<Stop> {
        if self.status != Status::Running {
            self.hardware.speaker.mix(&mut self.vm, &self.hardware.rom);
            return Ok(Stop::AllBlocked);
        } else if self.hardware.world.depth == 0 {
            self.start_cart()?;
        }
        let Machine { vm, hardware, watch, .. } = self;
        hardware.take_input(vm);
        let stop = match watch {
            None => hardware.run_processes(vm, |hardware, vm, process| vm.run(process, hardware))?,
            Some(watch) => hardware.run_processes(vm, |hardware, vm, process| watch.run(hardware, vm, process))?,
        };
        let stop = match stop {
            Stop::AllBlocked if !hardware.display.place_maps(vm, &hardware.rom)? => Stop::OutOfSteps,
            stop => stop,
        };
        match stop {
            Stop::Failed(_) => return Ok(stop),
            Stop::OutOfSteps => count_late_tick(hardware)?,
            Stop::AllBlocked => hardware.display.check_fill(vm, &hardware.rom)?,
        }
        // Garbage may take the room of a state that sprites do not. This is done whether or not anyone saves, since
        // saving must change nothing, and before a frame is shown, since a frame that fails is not.
        vm.shrink_to(state::room_for_vm(hardware))?;
        if let Stop::AllBlocked = stop {
            let result = hardware.finish_world_frame(vm)?;
            self.status = result.map_or(Ok(Status::Running), |result| Status::from_result(vm, result))?;
            vm.shrink_to(state::room_for_vm(hardware))?;
        }
        Ok(stop)
    }

    fn start_cart(&mut self) -> Result<()> {
        let (vm, rom) = (&mut self.vm, &self.hardware.rom);
        let mut arguments = Vec::new();
        if let Some(script) = &rom.script {
            arguments = script.arguments.iter().map(|argument| vm.string(argument)).collect::<Result<_>>()?;
            let (arg, name) = (vm.new_list(&arguments)?, vm.string(&script.name)?);
            vm.set(arg, Value::count(0), name)?;
            vm.set_field(vm.globals(), "arg", arg)?;
        }
        let main = vm.file(rom.main())?.ok_or_else(Error::corrupt)?;
        let main = vm.new_process(main, &arguments)?;
        self.hardware.start_outermost(vm, main)
    }

    fn finish_frame(&mut self) {
        let registers = &mut self.hardware.registers;
        registers.frames = registers.frames.wrapping_add(1);
        registers.ticks = 0;
        registers.in_frame.set(false);
        self.meters.last_frame_steps = self.meters.steps.wrapping_sub(self.meters.steps_before_frame);
        self.watch.iter_mut().for_each(Watch::finish_frame);
    }

    /// A heap that has overflowed would not fit a state, and nothing can run in it again, so it is dropped.
    pub fn fail(&mut self, status: Status) {
        self.status = status;
        self.forget_lua();
    }

    /// Makes [`Machine::frame`] ready, after a tick or a load.
    pub fn prepare_frame(&mut self) {
        self.hardware.display.invaders.trim();
        self.hardware.display.develop_backdrop(&self.vm, &self.hardware.rom);
    }

    /// The last finished frame.
    pub fn frame(&self) -> Frame<'_> {
        self.hardware.display.frame(&self.hardware.rom, self, !Root::ShownBackdrop.get(&self.vm).is_nil())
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
        let Hardware { rom, display, world, .. } = &self.hardware;
        Statistics {
            steps: self.meters.last_frame_steps,
            steps_per_tick: rom.tuning.steps_per_tick.into(),
            lua_bytes: self.vm.live_bytes(),
            lua_used_bytes: self.vm.state_len() - Vm::STATE_OVERHEAD,
            lua_capacity: rom.ram(),
            sprites: display.shown.sprites.len(),
            sprite_capacity: rom.sprite_capacity(),
            processes: self.hardware.process_count(&self.vm),
            worlds: world.depth as usize,
            late_ticks: self.meters.late_ticks,
        }
    }
}

/// What the last finished frame's records name.
impl Made for Machine {
    fn get(&self, number: u32) -> Option<&[u8]> {
        Things::new(&self.vm, Root::ShownDrawn, &self.hardware.display.invaders).bytes(number)
    }

    fn in_batch(&self, batch: u32, image: u32) -> u32 {
        Things::image_of_batch(batch, image)
    }
}

fn copy_of(vm: &Vm) -> Vec<u8> {
    let mut copy = vec![0; vm.state_len()];
    vm.save(&mut copy);
    copy
}

fn count_late_tick(hardware: &mut Hardware) -> Result<()> {
    hardware.registers.ticks = hardware.registers.ticks.saturating_add(1);
    if hardware.registers.ticks >= MAX_TICKS_PER_FRAME && hardware.rom.script.is_none() {
        let advice = "is there a loop with no os.write or os.wait in it?";
        return Err(Error::fatal(format!("a frame is still running after {MAX_TICKS_PER_FRAME} ticks; {advice}")));
    }
    Ok(())
}
