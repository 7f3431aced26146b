use everett_audio::{Control, Handle, Mixer, ONE, Options, VOICES};

use crate::*;

#[test]
fn a_440_hz_note_measures_440_hz_times_its_pitch_at_any_rate() {
    for sound in [A440, A440_COARSE] {
        for pitch in [0.0625, 0.5, 1.0, 1.5, 2.0, 16.0] {
            let mut mixer = Mixer::default();
            mixer.play(sound, Options { pitch: (pitch * f64::from(ONE)) as i32, ..Options::MUSIC });
            assert_near(hertz(&mix(&mut mixer, 90)[800..], 0), 440.0 * pitch, 0.01 * pitch);
        }
    }
}

#[test]
fn a_slowed_sound_is_a_smooth_curve() {
    let mut mixer = Mixer::default();
    mixer.play(A440_COARSE, Options { pitch: ONE / 4, ..Options::EFFECT });
    let samples = mix(&mut mixer, 20);
    let bends = samples[4000..]
        .windows(3)
        .map(|run| (i32::from(run[0][0]) - 2 * i32::from(run[1][0]) + i32::from(run[2][0])).abs());
    // The wave's own bend is 2, and straight lines between its samples would bend by 18.
    assert!(bends.max().unwrap() <= 8);
}

#[test]
fn volume_and_pan_scale_each_side() {
    for (volume, pan, left, right) in [(ONE, 0, 1.0, 1.0), (2 * ONE, -ONE, 2.0, 0.0), (ONE / 2, ONE / 2, 0.25, 0.5)] {
        let mut mixer = Mixer::default();
        mixer.play(HUM, Options { volume, pan, ..Options::EFFECT });
        let samples = mix(&mut mixer, 3);
        assert_near(peak(&samples, 0), LEVEL * left, 20.0);
        assert_near(peak(&samples, 1), LEVEL * right, 20.0);
    }
}

#[test]
fn a_control_past_its_range_counts_as_the_limit() {
    for control in [Control::Volume, Control::Pan, Control::Pitch] {
        let heard = |value| {
            let mut mixer = Mixer::default();
            let handle = mixer.play(A440, Options::EFFECT);
            mixer.set(handle, control, value, 0);
            mix(&mut mixer, 2)
        };
        let (low, high) = control.range().into_inner();
        assert!(heard(low - 1) == heard(low) && heard(high + 1) == heard(high));
        assert!(heard(low + 64) != heard(low) && heard(high - 64) != heard(high));
    }
}

#[test]
fn a_loop_repeats_exactly_between_its_points() {
    let mut mixer = Mixer::default();
    mixer.play(CHORD, Options::MUSIC);
    let samples = &mix(&mut mixer, 60)[5_000..];
    assert!(samples[480..] == samples[..samples.len() - 480]);
    assert_near(hertz(samples, 0), 300.0, 0.01);
    assert_near(hertz(samples, 1), 500.0, 0.01);
}

#[test]
fn a_sound_that_does_not_loop_plays_past_its_loop_and_ends() {
    let mut mixer = Mixer::default();
    let handle = mixer.play(CHORD, Options::EFFECT);
    mix(&mut mixer, 30);
    assert!(mixer.is_playing(handle));
    mix(&mut mixer, 1);
    assert!(!mixer.is_playing(handle));
    assert_eq!(peak(&mix(&mut mixer, 1), 0), 0);
}

#[test]
fn fades_take_their_frames() {
    let mut mixer = Mixer::default();
    let handle = mixer.play(A440, Options { fade_frames: 20, ..Options::MUSIC });
    assert_near(peak(&mix(&mut mixer, 10), 0), LEVEL / 2.0, 100.0);
    assert_near(peak(&mix(&mut mixer, 10), 0), LEVEL, 100.0);
    mixer.stop(handle, 40);
    mix(&mut mixer, 30);
    mixer.stop(handle, 1000);
    mixer.set(handle, Control::Volume, ONE, 1000);
    assert_near(peak(&mix(&mut mixer, 9), 0), LEVEL / 4.0, 100.0);
    assert!(mixer.is_playing(handle));
    mix(&mut mixer, 1);
    assert!(!mixer.is_playing(handle));
}

#[test]
fn a_paused_sound_is_silent_and_goes_on_from_the_same_sample() {
    let mut mixer = Mixer::default();
    let handle = mixer.play(A440, Options::EFFECT);
    mix(&mut mixer, 5);
    let unpaused = mix(&mut mixer.clone(), 2);
    mixer.set_paused(handle, true);
    assert_eq!(peak(&mix(&mut mixer, 100)[300..], 0), 0);
    mixer.set_paused(handle, false);
    assert!(mix(&mut mixer, 2)[300..] == unpaused[300..]);
}

#[test]
fn a_stale_handle_does_not_touch_the_sound_that_took_its_voice() {
    let mut mixer = Mixer::default();
    let old = mixer.play(A440, Options::EFFECT);
    mixer.stop(old, 0);
    mixer.play(HUM, Options::EFFECT);
    let before = mixer;
    for stale in [old, Handle::NONE, Handle(u32::MAX)] {
        mixer.set(stale, Control::Volume, 0, 0);
        mixer.set_paused(stale, true);
        mixer.stop(stale, 0);
    }
    assert_eq!(mixer, before);
}

#[test]
fn the_seventeenth_sound_takes_a_fading_voice_then_the_oldest_effect_then_a_loop_but_never_the_music() {
    let mut mixer = Mixer::default();
    let music = mixer.play_music(A440, Options::EFFECT);
    let engine = mixer.play(HUM, Options::MUSIC);
    let shots: Vec<Handle> = (2..VOICES).map(|_| mixer.play(HUM, Options::EFFECT)).collect();
    mixer.stop(shots[5], 60);
    for victim in [5, 0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13].map(|index| shots[index]).into_iter().chain([engine]) {
        assert!(mixer.is_playing(victim));
        mixer.play(HUM, Options::MUSIC);
        assert!(!mixer.is_playing(victim));
    }
    mixer.stop_effects(0);
    assert!(mixer.is_playing(music));
    assert_near(hertz(&mix(&mut mixer, 10), 0), 440.0, 0.1);
}

#[test]
fn asking_for_the_same_music_does_not_restart_it_and_other_music_crossfades() {
    let mut mixer = Mixer::default();
    let first = mixer.play_music(A440, Options::MUSIC);
    mix(&mut mixer, 7);
    let before = mixer;
    assert_eq!(mixer.play_music(A440, Options::MUSIC), first);
    assert_eq!(mixer, before);

    mixer.play_music(HUM, Options { fade_frames: 10, ..Options::MUSIC });
    mix(&mut mixer, 9);
    assert!(mixer.is_playing(first));
    assert_near(hertz(&mix(&mut mixer, 10)[900..], 0), 100.0, 0.1);
    assert_eq!(mixer.sound(mixer.music()), Some(HUM));
}

#[test]
fn sixteen_loud_sounds_come_out_as_one_clean_wave_and_the_level_recovers() {
    let mut mixer = Mixer::default();
    for _ in 0..VOICES {
        mixer.play(HUM, Options { volume: 4 * ONE, ..Options::MUSIC });
    }
    let samples = &mix(&mut mixer, 30)[800..];
    assert!(peak(samples, 0) > 32_000);
    // A full-scale wave of 100 Hz steps by 429. Clipped, this one would step by 8,000.
    assert!(largest_step(samples) < 480, "{}", largest_step(samples));
    mixer.stop_effects(0);
    mixer.play(HUM, Options::MUSIC);
    assert_near(peak(&mix(&mut mixer, 90)[60_000..], 0), LEVEL, 20.0);
}
