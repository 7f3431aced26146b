use everett_audio::{Control, Handle, Mixer, ONE, Options, VOICES};

use crate::*;

/// Long enough for any ramp to be over.
const SETTLED: usize = 300;

#[test]
fn a_suspended_worlds_effects_pause_and_resume() {
    let mut mixer = Mixer::default();
    mixer.play(A440, Options::EFFECT);
    mix(&mut mixer, 5);
    let undisturbed = mix(&mut mixer.clone(), 2);
    let suspended = mixer.enter_world();
    assert_eq!(suspended.len(), 4 + 176);
    assert_eq!(peak(&mix(&mut mixer, 100)[SETTLED..], 0), 0);
    mixer.leave_world(&suspended);
    assert!(mix(&mut mixer, 2)[SETTLED..] == undisturbed[SETTLED..]);
}

#[test]
fn inherited_music_goes_on_unbroken_and_gets_its_volume_back() {
    let mut mixer = Mixer::default();
    mixer.play_music(A440, Options::MUSIC);
    mix(&mut mixer, 5);
    let undisturbed = mix(&mut mixer.clone(), 9);
    let suspended = mixer.enter_world();
    assert!(mix(&mut mixer, 4) == undisturbed[..3200]);
    mixer.set(mixer.music(), Control::Volume, ONE / 4, 0);
    mix(&mut mixer, 3);
    mixer.leave_world(&suspended);
    assert!(mix(&mut mixer, 2)[SETTLED..] == undisturbed[5600 + SETTLED..]);
}

#[test]
fn music_that_a_world_replaced_stopped_or_paused_resumes_where_it_was() {
    let changes: [fn(&mut Mixer); 4] = [
        |mixer| _ = mixer.play_music(HUM, Options::MUSIC),
        |mixer| mixer.stop(mixer.music(), 0),
        |mixer| mixer.stop(mixer.music(), 600),
        |mixer| mixer.set_paused(mixer.music(), true),
    ];
    for change in changes {
        let mut mixer = Mixer::default();
        mixer.play_music(A440, Options::MUSIC);
        mix(&mut mixer, 5);
        let undisturbed = mix(&mut mixer.clone(), 2);
        let suspended = mixer.enter_world();
        change(&mut mixer);
        mix(&mut mixer, 13);
        mixer.leave_world(&suspended);
        assert!(mix(&mut mixer, 2)[SETTLED..] == undisturbed[SETTLED..]);
    }
}

#[test]
fn a_jingle_that_ended_in_the_inner_world_stays_ended() {
    let mut mixer = Mixer::default();
    let jingle = mixer.play_music(CHORD, Options::EFFECT);
    let suspended = mixer.enter_world();
    mix(&mut mixer, 40);
    mixer.leave_world(&suspended);
    assert!(!mixer.is_playing(jingle));
}

#[test]
fn an_ending_worlds_loops_and_music_stop_but_its_last_effect_plays_out() {
    let mut mixer = Mixer::default();
    let suspended = mixer.enter_world();
    let handles =
        [mixer.play(HUM, Options::MUSIC), mixer.play_music(HUM, Options::MUSIC), mixer.play(HUM, Options::EFFECT)];
    mixer.leave_world(&suspended);
    assert_eq!(handles.map(|handle| mixer.is_playing(handle)), [false, false, true]);
}

#[test]
fn each_of_a_thousand_nested_worlds_gets_all_its_voices_back() {
    let mut mixer = Mixer::default();
    let enter = |depth: u32| {
        let mut handles = vec![mixer.play_music(depth % 2, Options::MUSIC)];
        handles.extend((1..VOICES).map(|_| mixer.play(HUM, Options::EFFECT)));
        (handles, mixer.enter_world())
    };
    let worlds: Vec<(Vec<Handle>, Vec<u8>)> = (0..1000).map(enter).collect();
    for (handles, suspended) in worlds.iter().rev() {
        mixer.leave_world(suspended);
        assert!(handles.iter().all(|&handle| mixer.is_playing(handle)));
        assert_eq!(mixer.music(), handles[0]);
    }
}
