//! One sound being played.

use bytemuck::{Pod, Zeroable};

use crate::control::Glide;
use crate::reader::Reader;
use crate::{Control, FRAME_SAMPLES, Handle, ONE, Options, RAMP_SAMPLES, SAMPLE_RATE, Sound, between, scaled};

/// How long a new voice takes to reach its level: 1 ms, which leaves a drum its edge.
const ATTACK_SAMPLES: usize = 48;

/// The sum of the voices, before it is brought within 16 bits.
pub(crate) type Bus = [[i32; 2]; FRAME_SAMPLES];

#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Looping = 1,
    Paused = 2,
    /// It ends when its volume has finished gliding.
    Stopping = 4,
    /// Its reader has [skipped](Reader::skip). No saved state has this.
    Stale = 8,
}

/// All zeroes is a free voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Voice {
    pub handle: Handle,
    pub sound: u32,
    /// Indexed by [`Control`].
    pub controls: [Glide; 3],
    flags: u32,
    /// What each side was multiplied by at the end of the last frame. The next frame starts from there.
    gains: [i32; 2],
    pub reader: Reader,
}

impl Voice {
    pub fn new(handle: Handle, sound: u32, options: Options) -> Self {
        let controls = [0, Control::Pan.clamp(options.pan), Control::Pitch.clamp(options.pitch)].map(Glide::steady);
        let mut voice = Self { handle, sound, controls, ..Self::zeroed() };
        voice.set(Control::Volume, options.volume, options.fade_frames);
        voice.set_flag(Flag::Looping, options.looping);
        voice
    }

    pub fn is_free(&self) -> bool {
        self.handle == Handle::NONE
    }

    pub fn is(&self, flag: Flag) -> bool {
        self.flags & flag as u32 != 0
    }

    pub fn set_flag(&mut self, flag: Flag, on: bool) {
        self.flags = if on { self.flags | flag as u32 } else { self.flags & !(flag as u32) };
    }

    pub fn set(&mut self, control: Control, value: i32, frames: u32) {
        self.controls[control as usize].aim(control.clamp(value), frames);
    }

    fn get(&self, control: Control) -> i32 {
        control.clamp(self.controls[control as usize].value)
    }

    /// Marks the voice as silent. If it was being heard, returns a copy that fades out within a frame.
    pub fn silence(&mut self) -> Option<Self> {
        let mut tail = *self;
        self.gains = [0; 2];
        tail.stop(0);
        (tail.gains != [0; 2]).then_some(tail)
    }

    pub fn stop(&mut self, fade_frames: u32) {
        self.set(Control::Volume, 0, fade_frames);
        self.set_flag(Flag::Stopping, true);
    }

    /// Adds a frame of the sound to the bus, and frees the voice if that was the last.
    pub fn mix(&mut self, sound: &Sound, bus: &mut Bus) {
        let is_gliding = |control: Control| self.controls[control as usize].frames_left > 0;
        let ramp = if is_gliding(Control::Volume) || is_gliding(Control::Pan) && self.gains != [0; 2] {
            FRAME_SAMPLES
        } else if self.reader.is_at_start() {
            ATTACK_SAMPLES
        } else {
            RAMP_SAMPLES
        };
        let (from, step) = self.begin_frame(sound);
        let mut samples = [[0; 2]; FRAME_SAMPLES];
        self.refresh(sound);
        self.reader.read(sound, self.is(Flag::Looping), step, &mut samples);

        let ramped = if from == self.gains { 0 } else { ramp - 1 };
        let mut pairs = bus.iter_mut().zip(&samples);
        let add = |(sum, sample): (&mut [i32; 2], &[i32; 2]), gains: [i32; 2]| {
            *sum = [0, 1].map(|side| sum[side] + scaled(sample[side], gains[side]));
        };
        for (count, pair) in (1..=ramped).zip(&mut pairs) {
            add(pair, [0, 1].map(|side| between(from[side], self.gains[side], count, ramp)));
        }
        pairs.for_each(|pair| add(pair, self.gains));
        self.finish_frame(sound);
    }

    /// Moves on as [`Voice::mix`] does, with no samples. Returns the greatest gain that it had.
    pub fn skip(&mut self, sound: &Sound) -> i32 {
        let ((from, step), mut is_stale) = (self.begin_frame(sound), self.is(Flag::Stale));
        self.reader.skip(sound, self.is(Flag::Looping), step * FRAME_SAMPLES as u64, &mut is_stale);
        self.set_flag(Flag::Stale, is_stale);
        let greatest = from.into_iter().chain(self.gains).fold(0, i32::max);
        self.finish_frame(sound);
        greatest
    }

    /// Makes it what it would be had it never skipped.
    pub fn refresh(&mut self, sound: &Sound) {
        if self.is(Flag::Stale) {
            self.set_flag(Flag::Stale, false);
            self.reader.refresh(sound);
        }
    }

    /// Advances the controls. Returns the gains to start from, and the reader's step.
    fn begin_frame(&mut self, sound: &Sound) -> ([i32; 2], u64) {
        self.controls.iter_mut().for_each(Glide::advance);
        let pan = self.get(Control::Pan);
        let from = self.gains.map(|gain| Control::Volume.clamp(gain));
        self.gains = [ONE - pan, ONE + pan].map(|side| scaled(self.get(Control::Volume), side.min(ONE)));
        let rate = u64::from(sound.rate.min(SAMPLE_RATE));
        (from, ((self.get(Control::Pitch) as u64) << 16) * rate / u64::from(SAMPLE_RATE))
    }

    fn finish_frame(&mut self, sound: &Sound) {
        let has_faded = self.is(Flag::Stopping) && self.controls[Control::Volume as usize].frames_left == 0;
        if has_faded || !self.is(Flag::Looping) && self.reader.has_ended(sound) {
            *self = Self::zeroed();
        }
    }
}
