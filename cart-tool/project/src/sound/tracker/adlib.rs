//! An S3M's FM instruments, each note on an emulated AdLib card of its own.

use everett_audio::SAMPLE_RATE;
use oplon::Opl2;

/// Where an instrument's bytes go: pairs for the modulator and the carrier, and then how the two are joined.
const REGISTERS: [u8; 11] = [0x20, 0x23, 0x40, 0x43, 0x60, 0x63, 0x80, 0x83, 0xE0, 0xE3, 0xC0];

/// Brings the chip to the level that it has beside samples in libopenmpt.
const GAIN: f32 = 5.9;

pub struct Adlib {
    chip: Box<Opl2>,
    patch: [u8; 11],
}

impl Adlib {
    pub fn new(patch: [u8; 11]) -> Self {
        let mut chip = Box::new(Opl2::new(SAMPLE_RATE));
        // Allows waves other than the sine.
        chip.write_reg(0x01, 0x20);
        REGISTERS.into_iter().zip(patch).for_each(|(register, value)| chip.write_reg(register, value));
        chip.key_on(0);
        Self { chip, patch }
    }

    pub fn release(&mut self) {
        self.chip.key_off(0);
    }

    /// `rate` is that at which a sample would play: 32 times the pitch. `volume` is from 0 to 1.
    pub fn fill(&mut self, rate: f64, volume: f32, output: &mut [[f32; 2]]) {
        let is_additive = self.patch[10] & 1 != 0;
        for operator in if is_additive { 2..4 } else { 3..4 } {
            let (scaling, attenuation) = (self.patch[operator] & 0xC0, self.patch[operator] & 63);
            self.chip.write_reg(REGISTERS[operator], scaling | (63 - (f32::from(63 - attenuation) * volume) as u8));
        }
        let number = (rate / 32.0 * f64::from(1 << 20) / f64::from(self.chip.native_rate())) as u32;
        let octave = (0..7).find(|octave| number >> octave < 1024).unwrap_or(7);
        self.chip.set_frequency(0, (number >> octave).min(1023) as u16, octave);
        output.fill_with(|| [self.chip.render_frame().0 as f32 * GAIN; 2]);
    }
}
