//! `snd` and the `"sound"` key.

use everett_audio::{FrameSamples, Mixer, ONE, Options, Sound};
use everett_console::Input;

use crate::assets::{assert_each_fails, cart, play, printed};
use crate::player::{Player, steps_per_tick};

fn frames(player: &mut Player, count: usize) -> Vec<FrameSamples> {
    (0..count).map(|_| *player.idle(1).console.frame_samples()).collect()
}

/// How loud each side is at the end of each frame, where `steady` is 8 at full volume.
fn levels(main: &str, count: usize) -> Vec<[i16; 2]> {
    frames(&mut play(main), count).iter().map(|frame| frame[799].map(|side| (side + 500) / 1000)).collect()
}

fn left_levels(main: &str, count: usize) -> Vec<i16> {
    levels(main, count).iter().map(|[left, _]| *left).collect()
}

#[test]
fn every_way_to_play_a_sound_gives_the_mixers_own_samples() {
    let everett_cart::Sound { rate, channels, length, loop_start, loop_end, ref qoa } = cart("").sounds["tone"];
    let mut mixer = Mixer::default();
    mixer.play(0, Options { volume: ONE / 2, pan: -ONE / 4, pitch: 2 * ONE, looping: true, fade_frames: 3 });
    let expected = [0; 20].map(|_| {
        let mut frame = [[0; 2]; _];
        mixer.mix(|_| Some(Sound { rate, channels, length, loop_start, loop_end, qoa }), &mut frame);
        frame
    });
    assert!(expected[19].iter().any(|[left, _]| *left > 3000));

    let options = "volume = 0.5, pan = -0.25, pitch = 2, loop = true, fade = 3 }";
    for call in [
        "snd.play('tone', {",
        "snd.music('tone', {",
        "os.post('sound', { 'tone',",
        "os.write('sound', { name = 'tone',",
    ] {
        assert!(frames(&mut play(&format!("{call} {options}) os.wait(99)")), 20) == expected, "{call}");
    }
    assert_eq!(levels("os.write('sound', 'steady', 'sound', nil)", 1), [[8, 8]]);
}

#[test]
fn a_voice_is_changed_paused_resumed_and_stopped() {
    let main = "local voice = snd.play('steady') os.write()
        snd.set(voice, { pan = 1 }) os.write() snd.pause(voice) os.write() snd.resume(voice) os.write()
        snd.set(voice, { pan = 0, volume = 2, fade = 2 }) os.wait(2) snd.stop(voice, 4) os.wait(9)";
    assert_eq!(levels(main, 10), [[8, 8], [0, 8], [0, 0], [0, 8], [6, 12], [16, 16], [12, 12], [8, 8], [4, 4], [0, 0]]);
    let main = "snd.music('steady') snd.play('steady') snd.stop(nil) os.write() snd.stop() os.write()
        snd.set('music', { volume = 0.5 }) os.write() snd.music(nil) os.write()";
    assert_eq!(left_levels(main, 4), [16, 8, 4, 0]);
    let main = "local voice = snd.play('tone')
        while snd.playing(voice) do os.write() end print(os.frame(), snd.duration('tone'))";
    assert_eq!(printed(main), "31 0.5");
}

#[test]
fn music_belongs_to_the_world_and_a_suspended_worlds_effects_pause() {
    let main = "snd.music('steady', { volume = 0.25 }) snd.play('steady') os.write()
        os.run(function() os.write() snd.music('steady', { volume = 0.5 }) os.write() snd.music() end)
        os.wait(9)";
    assert_eq!(left_levels(main, 5), [10, 2, 4, 0, 10]);
    let main = "local voice = snd.play('tone') os.wait(10) os.run(os.wait, 60)
        while snd.playing(voice) do os.write() end print(os.frame())";
    assert_eq!(printed(main), "31");
}

#[test]
fn when_the_cart_ends_its_effects_play_out_and_an_error_silences_all() {
    assert_eq!(left_levels("snd.music('steady') snd.play('steady')", 3), [16, 8, 8]);
    let mut player = play("snd.music('steady') os.write() error()");
    player.report();
    player.tick(Input::default());
    assert_eq!(player.console.samples(), &[[0; 2]; 800]);
}

#[test]
fn late_ticks_play_ramped_silence_and_change_no_frames_sound() {
    let main = "snd.play('steady') os.write() for _ = 1, 500000 do end os.wait(9)";
    let [mut late, mut ticked] = [0; 2].map(|_| Player::with(&cart(main), steps_per_tick(200_000)));
    assert!(frames(&mut late, 4) == frames(&mut play(main), 4));

    let heard = Vec::from_iter((0..20).flat_map(|_| {
        ticked.tick(Input::default());
        ticked.console.samples().map(|[left, _]| left)
    }));
    assert!(
        heard[799] > 7000 && heard[1040..2400].iter().all(|&sample| sample == 0) && heard[2400..].contains(&heard[799])
    );
    assert!(heard[799..].windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 100));
}

#[test]
fn a_state_saved_in_mid_note_goes_on_with_it() {
    let main =
        "snd.music('tone', { fade = 9 }) snd.play('tone', { pitch = 1.3 }) os.wait(3) os.run(os.wait, 3) os.wait(99)";
    let mut straight = play(main);
    let state = straight.idle(5).state();
    let rest = frames(&mut straight, 10);
    let mut loaded = play(main);
    loaded.console.load_state(&state).unwrap();
    assert!(frames(&mut loaded, 10) == rest && rest[9] != [[0; 2]; 800]);
}

#[test]
fn a_bad_sound_call_says_what_is_wrong() {
    assert_each_fails(&[
        ("snd.play('tnoe')", "no sound named 'tnoe'; did you mean 'tone'?"),
        ("os.write('sound', { 'Tone' })", "did you mean 'tone'?"),
        ("os.write('sound', { volume = 1 })", "field 'name': string expected, got nil"),
        ("os.write('sound', 1)", "string or table expected, got number"),
        ("snd.music('tone', { volumn = 1 })", "did you mean 'volume'?"),
        ("snd.stop('tone')", "what snd.play or snd.music returned"),
        ("snd.play('tone', { fade = 216000 }) snd.stop(1, 216001)", "216001 is not from 0 to 216000"),
    ]);
}

#[test]
fn a_muted_console_has_the_same_state_through_worlds_late_ticks_and_an_error() {
    let main = "local canvas, music = gfx.canvas(8, 8), snd.music('tone', { volume = 3, pitch = 1.3 })
        for frame = 1, 90 do
          local voice = snd.play('tone', { pitch = frame / 9, loop = frame % 20 == 0 })
          print(snd.position(music), snd.playing(voice - 3))
          canvas:set(frame % 8, 0, frame) gfx.draw(canvas, 9, 9)
          if frame % 25 == 0 then os.run(function() snd.play('steady') os.wait(3) return true end) end
          for _ = 1, frame % 17 == 0 and 200000 or 0 do end
          os.write()
        end
        error('the end')";
    let [mut heard, mut muted] = [(); 2].map(|()| Player::with(&cart(main), steps_per_tick(200_000)));
    for tick in 0..250 {
        muted.console.mute(tick % 40 < 37);
        assert_eq!(muted.tick(Input::default()), heard.tick(Input::default()));
        assert!(muted.console.compact_state() == heard.console.compact_state(), "tick {tick}");
        assert!(muted.console.frame_samples() == heard.console.frame_samples(), "tick {tick}");
        assert!(tick % 40 < 37 || muted.console.samples() == heard.console.samples(), "tick {tick}");
    }
    assert!(heard.console.statistics().late_ticks > 0 && heard.report().contains("the end"));
    assert_eq!(muted.output, heard.output);
}
