//! The console as front ends see it.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use everett_audio::FrameSamples;
use everett_cart::{Cart, Metadata};
use everett_video::Frame;

use crate::devices::Devices;
use crate::devices::display::compositor::Compositor;
use crate::devices::display::screens::Overlay;
use crate::devices::extras::Extra;
use crate::inspect::Inspector;
use crate::machine::step_counter::StepCounter;
use crate::machine::{Machine, Turn};
use crate::shared::advice;
use crate::shared::input::{Input, Mouse, PADS, Rumble};
use crate::shared::memory::{SAVE, WORK};
use crate::shared::rom::{Rom, Script, Tuning};
use crate::shared::roots::Root;
use crate::shared::statistics::Statistics;
use crate::shared::status::Status;
use crate::state::{self, Layout, error::StateError};

/// A console with a cart in it.
pub struct Console {
    pub(crate) machine: Machine,
    printed: Vec<u8>,
    shows_statistics: bool,
    compositor: Compositor,
    advice: OnceLock<Option<String>>,
    /// The last frame's sound, if it was asked for while the console was muted.
    frame_samples: OnceCell<Box<FrameSamples>>,
}

impl Console {
    /// A console that boots in its first tick, so that there is time to fill its save RAM.
    ///
    /// It fails for a cart that [`Cart::validate`] refuses, that needs a native which this release lacks, or whose
    /// library is broken. The game's own Lua that does not compile is an error of that tick.
    pub fn new(cart: &Cart) -> Result<Console, everett_cart::Error> {
        Console::with_tuning(cart, Tuning::default())
    }

    /// [`Console::new`], for tests that need late frames.
    pub fn with_tuning(cart: &Cart, tuning: Tuning) -> Result<Console, everett_cart::Error> {
        Rom::from_cart(cart, tuning).and_then(Console::from_rom)
    }

    /// A console that runs one script, with the most RAM, no limit on a frame's ticks and no backdrops.
    /// Tick it while it is [`Status::Running`], passing on what each tick has [printed](Console::printed).
    pub fn for_script(script: Script) -> Result<Console, everett_cart::Error> {
        Console::from_rom(Rom::from_script(script))
    }

    fn from_rom(rom: Rom) -> Result<Console, everett_cart::Error> {
        Ok(Console {
            machine: Machine::new(Arc::new(rom))?,
            printed: Vec::new(),
            shows_statistics: false,
            compositor: Compositor::default(),
            advice: OnceLock::new(),
            frame_samples: OnceCell::new(),
        })
    }

    /// The cart's settings.
    pub fn metadata(&self) -> &Metadata {
        &self.machine.host.devices.rom.metadata
    }

    /// Runs for a sixtieth of a second's worth of steps, and says whether a frame finished.
    ///
    /// Input counts only in the tick that begins a frame. No frame finishes in a late tick, or once
    /// the status is [`Status::Failed`].
    pub fn tick(&mut self, input: Input) -> bool {
        self.tick_with(input, None)
    }

    pub(crate) fn tick_with(&mut self, input: Input, turn: Option<Turn>) -> bool {
        let finished = self.machine.tick(input, turn);
        self.printed = self.machine.vm.take_output();
        if let Some(viewer) = self.compositor.viewer.as_mut().filter(|_| finished) {
            self.machine.prepare_frame();
            viewer.observe(&self.machine.frame());
        }
        self.compose();
        finished
    }

    /// Switches the console off and on. Only save RAM survives.
    pub fn reset(&mut self) {
        self.machine.reset();
        self.printed.clear();
        self.compose();
    }

    /// How the run stands.
    pub fn status(&self) -> &Status {
        &self.machine.status
    }

    /// Lines that list the variables of the innermost calls, if the console has run into an error. A state has none.
    pub fn variables_at_error(&self) -> &str {
        if matches!(self.status(), Status::Failed(_)) { &self.machine.variables_at_error } else { "" }
    }

    /// The frames finished since power-on, which is also the number of the next one. Replays and hashes count by it.
    pub fn frame_count(&self) -> u64 {
        self.machine.host.devices.registers.frames
    }

    /// What is on screen: the last finished frame, under any screen of the console's own. Drawing it can be skipped.
    pub fn frame(&self) -> Frame<'_> {
        self.compositor.frame(self.machine.frame())
    }

    /// The last finished frame as the cart drew it, with nothing of the console's on top.
    pub fn cart_frame(&self) -> Frame<'_> {
        self.machine.frame()
    }

    /// The sound to play for the last tick: 800 pairs of a left and a right sample. It is not kept up while the console is
    /// [muted](Console::mute).
    pub fn samples(&self) -> &FrameSamples {
        &self.machine.samples
    }

    /// The last finished frame's own sound, which late ticks do not alter. Hashes and recordings take this.
    pub fn frame_samples(&self) -> &FrameSamples {
        let Devices { speaker, rom, .. } = &self.machine.host.devices;
        speaker.frame().unwrap_or_else(|| self.frame_samples.get_or_init(|| Box::new(speaker.save(rom).frame)))
    }

    /// Stops mixing sound in each tick, or starts again. Ticks are then much quicker, for a replay that nobody hears.
    ///
    /// The cart cannot tell, and states and [`Console::frame_samples`] are exactly the same. Each of those then mixes
    /// the last few frames, so a console that gives one in every frame is better left unmuted.
    pub fn mute(&mut self, is_muted: bool) {
        let Devices { speaker, rom, .. } = &mut self.machine.host.devices;
        speaker.mute(rom, is_muted);
    }

    /// The mouse as the last frame latched it. A front end that is told only of motion adds it to this, which rolls
    /// back with the state.
    pub fn mouse(&self) -> Mouse {
        self.machine.host.devices.registers.controls.to_input().mouse
    }

    /// The part of an input that the cart would see if a frame began now. A replay need record no more.
    pub fn visible_input(&self, input: Input) -> Input {
        self.machine.host.devices.peripherals.visible(input, &self.machine.host.devices.rom)
    }

    /// Whether the next tick begins a frame, and so takes input.
    pub fn takes_input(&self) -> bool {
        !self.machine.host.devices.registers.in_frame.get() && !matches!(self.status(), Status::Failed(_))
    }

    /// Whether the cart has a text field open, for which it gets the keyboard even if it has not asked for that. Keys
    /// that type should then press no button.
    pub fn is_typing(&self) -> bool {
        let devices = &self.machine.host.devices;
        self.status() == &Status::Running && devices.peripherals.wants_text(devices.registers.in_frame.get())
    }

    /// Gives this launch a seed in place of the cart's. It counts only before the first tick, and lasts until a reset.
    pub fn set_seed(&mut self, seed: u64) {
        let has_begun = self.frame_count() > 0 || !self.takes_input();
        if !has_begun && self.machine.host.devices.rom.has_peripherals {
            self.machine.host.devices.peripherals.set_seed(seed);
        }
    }

    /// What [`Console::set_seed`] gave the launch that this state comes from.
    pub fn seed(&self) -> Option<u64> {
        self.machine.host.devices.peripherals.seed()
    }

    /// What the maker should write, if the game has ended at once because nothing calls its `update` or `draw`.
    pub fn advice(&self) -> Option<&str> {
        let devices = &self.machine.host.devices;
        let applies = devices.registers.ended_at_once.get() && self.status() == &Status::Ended(None);
        applies.then(|| self.advice.get_or_init(|| advice::for_callbacks(&devices.rom)).as_deref()).flatten()
    }

    /// The code of the level that is being played.
    pub fn level(&self) -> Option<String> {
        Root::Level.get(&self.machine.vm).non_nil().map(|code| self.machine.vm.text(code).into_owned())
    }

    /// The code that a link to this moment should name: that of a level which is played on its own, from its first
    /// frame until its result is left. A level in a campaign has none, since its link would lose the rest.
    pub fn linked_level(&self) -> Option<String> {
        let vm = &self.machine.vm;
        Extra::LinkedLevel.get(vm, 0).non_nil().map(|code| vm.text(code).into_owned())
    }

    /// What the cart printed in the last tick. It need not be UTF-8.
    pub fn printed(&self) -> &[u8] {
        &self.printed
    }

    /// How each pad should rumble until the next tick.
    pub fn rumble(&self) -> [Rumble; PADS] {
        let motors = self.machine.host.devices.registers.motors;
        motors.map(|motors| if motors.frames_left > 0 { motors.strength } else { Rumble::default() })
    }

    /// Work RAM. The cart sees a write from the next frame that begins.
    pub fn work_ram_mut(&mut self) -> &mut [u8] {
        &mut self.machine.host.devices.ram.frontend_mut()[WORK]
    }

    /// Save RAM, on the same terms as [`Console::work_ram_mut`].
    pub fn save_ram_mut(&mut self) -> &mut [u8] {
        &mut self.machine.host.devices.ram.frontend_mut()[SAVE]
    }

    /// See [`Console::work_ram_mut`].
    pub fn work_ram(&self) -> &[u8] {
        &self.machine.host.devices.ram.frontend()[WORK]
    }

    /// See [`Console::save_ram_mut`].
    pub fn save_ram(&self) -> &[u8] {
        &self.machine.host.devices.ram.frontend()[SAVE]
    }

    /// How hard the cart is working the console.
    pub fn statistics(&self) -> Statistics {
        self.machine.statistics()
    }

    /// The bytes of Lua RAM that are live now. It takes a collection's time, and changes no state.
    pub fn measure_lua_bytes(&mut self) -> usize {
        self.machine.measure_lua_bytes()
    }

    /// The running world's processes and keys.
    pub fn inspect(&self) -> Inspector<'_> {
        Inspector(&self.machine)
    }

    /// Starts or stops counting each process's steps for [`Console::inspect`]. No state changes.
    pub fn count_steps(&mut self, count: bool) {
        let step_counter = self.machine.step_counter.take();
        self.machine.step_counter = count.then(|| step_counter.unwrap_or_default());
    }

    /// Starts counting each function's steps too, which makes frames many times slower. The cart plays the same, but
    /// a library call that is interrupted pays to go on, so states and late ticks may differ.
    pub fn start_profile(&mut self) {
        self.machine.step_counter = Some(StepCounter::profiling());
    }

    /// Puts the statistics in the corner of [`Console::frame`], or takes them off. No state changes.
    pub fn show_statistics(&mut self, show: bool) {
        self.shows_statistics = show;
        self.compose();
    }

    /// Puts a view of the atlas cache in the corner of [`Console::frame`], or takes it off. It starts empty, and
    /// follows the frames that finish while it is shown. No state changes.
    pub fn show_atlas(&mut self, show: bool) {
        let viewer = self.compositor.viewer.take();
        self.compositor.viewer = show.then(|| viewer.unwrap_or_default());
        self.compose();
    }

    /// The size of every state of this cart.
    pub fn state_size(&self) -> usize {
        state::size(&self.machine, Layout::Padded)
    }

    /// Writes the state, and zeros after it. It fails only if `out` is shorter than [`Console::state_size`].
    pub fn save_state(&self, out: &mut [u8]) -> Result<(), StateError> {
        state::save(&self.machine, Layout::Padded, out)
    }

    /// The size of the [compact state](Console::compact_state) now.
    pub fn compact_state_size(&self) -> usize {
        state::size(&self.machine, Layout::Compact)
    }

    /// The state with no padding. It loads as any other does, and saving or loading it costs what the cart uses of its
    /// RAM, and not what it may use.
    pub fn compact_state(&self) -> Vec<u8> {
        let mut state = vec![0; self.compact_state_size()];
        self.save_compact_state(&mut state).expect("there is room");
        state
    }

    /// Writes the [compact state](Console::compact_state) at the start of `out`, and leaves the rest as it is.
    pub fn save_compact_state(&self, out: &mut [u8]) -> Result<(), StateError> {
        state::save(&self.machine, Layout::Compact, out)
    }

    /// Goes to a state of this cart. On an error nothing has changed.
    pub fn load_state(&mut self, bytes: &[u8]) -> Result<(), StateError> {
        state::load(&mut self.machine, bytes)?;
        self.machine.variables_at_error.clear();
        self.machine.step_counter.iter_mut().for_each(StepCounter::forget_frames);
        self.printed.clear();
        self.compose();
        Ok(())
    }

    pub(crate) fn compose(&mut self) {
        self.machine.prepare_frame();
        self.frame_samples.take();
        let advice = self.advice().map(String::from);
        let machine = &self.machine;
        self.compositor.sprites.clear();
        let mut overlay = Overlay { sprites: &mut self.compositor.sprites };
        if let Some(code) = Root::Caption.get(&machine.vm).non_nil() {
            overlay.caption(&machine.vm.text(code));
        }
        match &machine.status {
            Status::Failed(report) => overlay.error(report),
            Status::Ended(result) if machine.host.devices.registers.shows_result.get() => {
                overlay.result(result.as_deref().or(advice.as_deref()))
            }
            Status::Ended(_) | Status::Running => {}
        }
        if self.shows_statistics {
            overlay.statistics(&machine.statistics());
        }
        self.compositor.lay_over((!matches!(machine.status, Status::Failed(_))).then_some(|| machine.frame()));
    }
}
