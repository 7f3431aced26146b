use super::*;

const PRESETS: [&str; 10] = ["blip", "coin", "jump", "bounce", "hit", "explosion", "laser", "powerup", "lose", "alarm"];

fn preset(name: &str, more: &str) -> Result<Sound, String> {
    build(&[], &format!("[sound.a]\npreset = '{name}'\n{more}"))
}

#[test]
fn a_tone_is_440_hz_in_every_wave_that_has_a_pitch() {
    for wave in ["square", "saw", "triangle", "sine"] {
        let heard = &hear(&preset("tone", &format!("wave = '{wave}'")).unwrap(), 0.2)[0];
        assert_near(hertz(&heard[300..]), 440.0, 0.1);
    }
}

#[test]
fn every_preset_is_loud_enough_starts_and_ends_in_silence_and_varies_with_its_seed() {
    for name in PRESETS {
        let sound = preset(name, "seed = 1").unwrap();
        let heard = &hear(&sound, 1.2)[0];
        assert!((8000.0..18_000.0).contains(&peak(heard)), "{name} reaches {}", peak(heard));
        let seam = sound.length as usize + 33;
        assert!(peak(&heard[seam - 2..seam + 2]) < 500.0, "{name}");
        assert!(sound != preset(name, "seed = 2").unwrap(), "{name}");
    }
}

#[test]
fn a_seed_gives_the_same_bytes_on_every_machine_and_in_every_release() {
    let all: Vec<u8> = PRESETS.iter().flat_map(|name| preset(name, "").unwrap().qoa).collect();
    assert_eq!(xxhash_rust::xxh3::xxh3_64(&all), 0x4d86d41fa24be83a);
}

#[test]
fn keys_override_what_the_seed_drew() {
    let keys = "wave = 'sine'\nfrequency = 200\njump = 12\njump_time = 0.2\nrepeat = 0.4\nattack = 0.1\nsustain = 0.5\ndecay = 0.4";
    let sound = preset("coin", keys).unwrap();
    assert_eq!(sound.length, 48_000);
    let heard = &hear(&sound, 0.6)[0];
    for (from, expected) in [(0.11, 200.0), (0.25, 400.0), (0.45, 200.0)] {
        assert_near(hertz(during(heard, from, from + 0.08)), expected, 0.1);
    }
    let sliding = &hear(&preset("tone", "slide = -12\nsustain = 2").unwrap(), 1.1)[0];
    assert_near(hertz(during(sliding, 0.95, 1.05)), 220.0, 0.5);
}

#[test]
fn a_wrong_preset_key_or_number_is_refused_at_its_place() {
    assert_refused(preset("coyn", ""), &["cart.toml:3:10", "coin"]);
    assert_refused(preset("coin", "pich = 3"), &["cart.toml:4:1", "pich"]);
    assert!(preset("coin", "decay = 10").is_ok());
    for number in ["10.001", "-1", "nan"] {
        assert_refused(preset("coin", &format!("decay = {number}")), &["cart.toml:4:9", "from 0 to 10"]);
    }
}
