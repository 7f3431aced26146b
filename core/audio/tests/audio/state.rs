use bytemuck::{bytes_of, pod_read_unaligned};
use everett_audio::{Control, Mixer, ONE, Options, Sound};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::*;

#[test]
fn a_state_saved_in_mid_note_and_mid_frame_goes_on_with_the_same_samples() {
    let mut mixer = Mixer::default();
    let music = mixer.play_music(CHORD, Options { pitch: ONE * 9 / 7, volume: 4 * ONE, ..Options::MUSIC });
    let hum = mixer.play(HUM, Options::EFFECT);
    mixer.set(music, Control::Pan, ONE, 50);
    mix(&mut mixer, 11);
    mixer.stop(hum, 0);
    mixer.play(A440_COARSE, Options { fade_frames: 9, ..Options::EFFECT });

    let saved = bytes_of(&mixer).to_vec();
    let first = mix(&mut mixer, 70);
    let mut restored: Mixer = pod_read_unaligned(&saved);
    assert!(peak(&first, 1) > 30_000 && mix(&mut restored, 70) == first);
    assert_eq!(bytes_of(&restored), bytes_of(&mixer));
}

/// Words that are often the small or extreme values that random bits would never give.
fn words(count: usize) -> impl Strategy<Value = Vec<u32>> {
    vec(prop_oneof![0..4u32, any::<u32>(), Just(u32::MAX), Just(1 << 31), Just(u32::MAX >> 1)], count)
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_state_plays_any_sound_and_can_be_silenced(state in words(size_of::<Mixer>() / 4), world in words(400), fields in words(5), qoa in words(300)) {
        let [rate, channels, length, loop_start, loop_end] = fields[..].try_into().unwrap();
        let sound = Sound { rate, channels: channels as u8, length, loop_start, loop_end, qoa: bytemuck::cast_slice(&qoa) };
        let mut mixer: Mixer = pod_read_unaligned(bytemuck::cast_slice(&state));
        let mut frame = [[0; 2]; FRAME_SAMPLES];
        mixer.mix(|_| Some(sound), &mut frame);
        mixer.leave_world(bytemuck::cast_slice(&world));
        mixer.play_music(1, Options::MUSIC);
        mixer.mix(|_| Some(sound), &mut frame);
        mixer.enter_world();
        mixer.mix(|_| None, &mut frame);
        prop_assert_eq!(peak(&frame[32..], 0), 0);
    }
}
