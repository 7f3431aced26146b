use bytemuck::bytes_of;
use everett_audio::{Backlog, Control, Handle, Mixer, ONE, Options, Sound, qoa};
use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::*;

/// The usual ones, and noise at full scale with loops and lengths around the edges of QOA's blocks.
fn varied_sounds(rng: &mut impl Rng) -> Vec<Sound<'static>> {
    let shapes = [(1, 1, 0), (2, 3, 1), (1, 5_120, 0), (2, 5_123, 2), (2, 16_000, 5_120), (1, 16_000, 5_118)];
    let noise = shapes.map(|(channels, length, loop_start)| {
        let samples = (0..length * u32::from(channels)).map(|_| if rng.random() { i16::MAX } else { i16::MIN });
        let qoa = qoa::encode(&Vec::from_iter(samples), channels, 44_100).leak();
        Sound { rate: 44_100, channels, length, loop_start, loop_end: length.min(15_361), qoa }
    });
    [sounds(), &noise].concat()
}

#[test]
fn a_mixer_that_skips_and_catches_up_has_the_bytes_of_one_that_mixes() {
    let rng = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
    let all = varied_sounds(rng);
    let sounds = |number: u32| all.get(number as usize).copied();
    let ([mut mixing, mut skipping], mut backlog) = ([Mixer::default(); 2], Backlog::default());
    let (mut worlds, mut newest, mut frame) = (Vec::<Vec<u8>>::new(), 1, [[0; 2]; FRAME_SAMPLES]);
    for number in 0..3_000 {
        // Busy stretches drive the limiter hard, and quiet ones let it recover.
        let is_busy = number % 150 < 40;
        let (sound, frames) = (rng.random_range(0..=all.len() as u32), rng.random_range(0..3) * 7);
        let pitch = [ONE, ONE / 16, 16 * ONE, rng.random_range(0..3 * ONE)][rng.random_range(0..4)];
        let (volume, pan) = (rng.random_range(0..4 * ONE), rng.random_range(-ONE..ONE));
        let options = Options { volume, pan, pitch, looping: rng.random(), fade_frames: frames };
        let handle = Handle(rng.random_range(newest.max(5) - 4..=newest.max(5)));
        let (action, mut suspended) = (rng.random_range(0..if is_busy { 14 } else { 200 }), Vec::new());
        let left = worlds.pop_if(|_| action == 9).unwrap_or_default();
        for mixer in [&mut mixing, &mut skipping] {
            match action {
                _ if number % 150 == 40 => mixer.stop_effects(0),
                0..3 => newest = mixer.play(sound, options).0,
                3 => _ = mixer.play_music(mixer.sound(mixer.music()).filter(|_| pan > 0).unwrap_or(sound), options),
                4 => mixer.stop(handle, frames),
                5 => mixer.set_paused(handle, options.looping),
                6 => mixer.set(handle, Control::Pitch, pitch, frames),
                7 => mixer.set(handle, Control::Volume, volume, frames),
                8 => {
                    mixer.refresh_voices(sounds);
                    suspended.push(mixer.enter_world());
                }
                9 => mixer.leave_world(&left),
                _ => {}
            }
        }
        assert_eq!(suspended.first(), suspended.last());
        worlds.extend(suspended.pop());

        mixing.mix(sounds, &mut frame);
        skipping.skip(sounds, &mut backlog);
        assert_eq!(skipping.position(handle), mixing.position(handle));
        if rng.random_ratio(1, 8) {
            let (mut caught_up, mut last) = (skipping, [[0; 2]; FRAME_SAMPLES]);
            caught_up.catch_up(sounds, &backlog, &mut last);
            assert!(bytes_of(&caught_up) == bytes_of(&mixing) && last == frame, "they differ after frame {number}");
            if rng.random_ratio(1, 8) {
                (skipping, backlog) = (caught_up, Backlog::default());
            }
        }
    }
}
