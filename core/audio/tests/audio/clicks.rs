//! A click here would be a step of about 10,000. The hum's own steps reach 131.

use everett_audio::{Control, Handle, Mixer, ONE, Options, Stream, VOICES};

use crate::*;

/// Does something to the hum at each of three points in its wave, and then something more.
#[track_caller]
fn assert_no_click(first: impl Fn(&mut Mixer, Handle), second: impl Fn(&mut Mixer, Handle)) {
    for frames in 1..=3 {
        let mut mixer = Mixer::default();
        let hum = mixer.play(HUM, Options::EFFECT);
        let mut samples = mix(&mut mixer, frames);
        first(&mut mixer, hum);
        samples.extend(mix(&mut mixer, 2));
        second(&mut mixer, hum);
        samples.extend(mix(&mut mixer, 70));
        assert!(largest_step(&samples) < 400, "a step of {}", largest_step(&samples));
    }
}

#[test]
fn a_sound_that_starts_and_ends_on_a_crest_does_not_click() {
    assert_no_click(|_, _| (), |_, _| ());
}

#[test]
fn stopping_and_retriggering_do_not_click() {
    let retrigger = |mixer: &mut Mixer, _| {
        mixer.stop_effects(0);
        mixer.play(HUM, Options::EFFECT);
    };
    assert_no_click(retrigger, |mixer, _| mixer.stop_effects(0));
}

#[test]
fn pausing_and_resuming_do_not_click() {
    assert_no_click(|mixer, hum| mixer.set_paused(hum, true), |mixer, hum| mixer.set_paused(hum, false));
}

#[test]
fn sudden_changes_of_volume_and_pan_do_not_click() {
    assert_no_click(
        |mixer, hum| mixer.set(hum, Control::Pan, ONE, 0),
        |mixer, hum| mixer.set(hum, Control::Volume, 0, 0),
    );
}

#[test]
fn a_voice_stolen_several_times_in_one_frame_does_not_click() {
    let flood = |mixer: &mut Mixer, hum| {
        for _ in 0..3 * VOICES {
            mixer.play(A440, Options { volume: 0, ..Options::EFFECT });
        }
        assert!(!mixer.is_playing(hum));
    };
    assert_no_click(flood, flood);
}

#[test]
fn entering_and_leaving_a_world_do_not_click() {
    let suspended = std::cell::RefCell::new(Vec::new());
    assert_no_click(
        |mixer, _| *suspended.borrow_mut() = mixer.enter_world(),
        |mixer, _| mixer.leave_world(&suspended.borrow()),
    );
}

#[test]
fn late_ticks_are_silence_ramped_out_and_in() {
    let mut mixer = Mixer::default();
    mixer.play(HUM, Options::EFFECT);
    let samples = mix(&mut mixer, 5);
    let frames = samples.as_chunks().0;
    let mut stream = Stream::default();
    let mut ticks: Vec<_> = frames[..3].iter().map(|frame| stream.on_time(frame)).collect();
    ticks.extend([stream.late(), stream.late(), stream.on_time(&frames[3]), stream.on_time(&frames[4])]);

    assert!(largest_step(ticks.as_flattened()) < 400);
    assert_eq!(peak(&ticks[3..5].as_flattened()[240..], 0), 0);
    assert!(ticks[..3] == frames[..3] && ticks[5][240..] == frames[3][240..] && ticks[6] == frames[4]);
}
