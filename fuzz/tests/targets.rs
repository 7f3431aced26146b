//! Gives each target a valid input and seeded damage to it. The targets hold the assertions.

use everett_cart::MAGIC;
use everett_lua::Random;

fn try_with_damage(target: fn(&[u8]), valid: &[u8]) {
    target(valid);
    let mut random = Random::seeded(1, 0);
    for _ in 0..50 {
        let mut input = valid.to_vec();
        input[random.next_bits() as usize % valid.len()] = random.next_bits() as u8;
        target(&input);
    }
}

#[test]
fn carts() {
    let file = everett_library::cart("Dot", "gfx.rect(0, 0, 1, 1, 0xFFFFFF)").to_bytes().unwrap();
    let sections = &file[MAGIC.len() + 16..];
    try_with_damage(everett_fuzz::cart, sections);
}

#[test]
fn assets() {
    let map = br#"{"orientation":"isometric","width":1,"height":1,"tilewidth":2,"tileheight":1,
        "tilesets":[{"firstgid":1,"tilewidth":2,"tileheight":1,"image":"t.gif"}],
        "layers":[{"type":"tilelayer","width":1,"height":1,"data":[1]}]}"#;
    try_with_damage(everett_fuzz::asset, &[b"\x04", &map[..]].concat());
}

#[test]
fn fonts() {
    let font = include_bytes!("../../carts/examples/dialogue/fonts/kana.bdf");
    try_with_damage(everett_fuzz::asset, &[b"\x09", &font[..]].concat());
}

#[test]
fn programs() {
    try_with_damage(everett_fuzz::compiler, b"local t = { ... } for i = 1, #t do t[i] = t[i] .. i end return t");
}

#[test]
fn patterns() {
    try_with_damage(everett_fuzz::pattern, b"(%w+)=%b()\x01key=(a (value))\x01%1");
}

#[test]
fn saves() {
    // `{ true, nil, nil, 4, hi = 1.5 }`, and false in the slot "s".
    let save = b"EVS\x01\x06\x04\x02\x07\x02\x03\x04\x05\x02hi\x04\0\0\0\0\0\0\xF8\x3F\0\x05\x01s\x01";
    let fields = everett_console::save_fields(save).unwrap();
    assert_eq!(fields, ["[1] = true", "[4] = 4", "hi = 1.5", "s = false"]);
    try_with_damage(everett_fuzz::save, save);
}

#[test]
fn a_save_with_a_nan_for_a_key() {
    everett_fuzz::save(b"EVS\x01\x06\0\x04\0\0\0\0\0\0\xF8\x7F\x02\0");
}

#[test]
fn states() {
    // With no changes, the target asserts that the state loads.
    everett_fuzz::state(&[0]);
    try_with_damage(everett_fuzz::state, &[3, 50, 1, 2, 1, 0, 90, 2, 3, 8, 0]);
}

#[test]
fn links() {
    try_with_damage(
        everett_fuzz::link,
        b"frames 99\nseed 1\nsave 01\n5 1 a\n0 mouse 1 2 left\n9 text \"hi\"\n3 keys w",
    );
}

#[test]
fn state_files() {
    try_with_damage(everett_fuzz::state_file, &include_bytes!("../../cart-tool/tests/play/files/rzip2.state")[8..]);
}

#[test]
fn a_state_whose_code_jumps_below_zero() {
    everett_fuzz::state(b"\x12\x0A\x28\x12\x00\x80\x28\x0A\x01\x12\x2B\x80\x28\x80\x28\x12\x01\x2B\x28\xFF\x7A");
}
