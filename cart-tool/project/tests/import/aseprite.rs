//! Aseprite files, written here from the format's specification, become the frames that Aseprite shows.

use std::io::Write;

use everett_cart::AnimationTag;
use flate2::write::ZlibEncoder;

use crate::Game;
use crate::art::{CLEAR, grey, pixels, texels};

const HIDDEN: u16 = 0;
const VISIBLE: u16 = 1;
const REFERENCE: u16 = 65;

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

pub fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    [(parts.concat().len() as u32 + 6).to_le_bytes().into(), words(&[kind]), parts.concat()].concat()
}

/// Frame `n`, from 1, lasts `10 * n` ms. Index 2 is clear.
pub fn file([width, height]: [u16; 2], depth: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, width, height, depth, 1, 0, 100, 0, 0, 0, 0, 2]);
    file.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        file.extend(block(0xF1FA, &[words(&[chunks.len() as u16, 10 * number, 0, 0, 0]), chunks.concat()]));
    }
    file
}

fn layer(name: &str, flags: u16, level: u16, opacity: u16) -> Vec<u8> {
    block(0x2004, &[words(&[flags, 0, level, 0, 0, 0, opacity, 0]), text(name)])
}

fn group(name: &str, flags: u16) -> Vec<u8> {
    block(0x2004, &[words(&[flags, 1, 0, 0, 0, 0, 0, 0]), text(name)])
}

fn any_cel(layer: u16, x: u16, kind: u16, z_index: u16, contents: &[Vec<u8>]) -> Vec<u8> {
    block(0x2005, &[words(&[layer, x, 0]), vec![255], words(&[kind, z_index]), vec![0; 5], contents.concat()])
}

fn cel(layer: u16, x: u16, z_index: u16, level: u8) -> Vec<u8> {
    any_cel(layer, x, 2, z_index, &[words(&[1, 1]), zlib(&grey(level))])
}

fn tags(tags: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let tag = |&(name, from, to, way): &(&str, u16, u16, u8)| {
        [words(&[from, to]), vec![way], words(&[3, 0, 0, 0, 0, 0]), text(name)].concat()
    };
    block(0x2018, &[words(&[tags.len() as u16, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()])
}

pub fn layered() -> Vec<u8> {
    let icc_profile = block(0x2007, &[words(&[2, 0, 0, 0, 0, 0, 0, 0, 0, 0])]);
    let first = [
        icc_profile,
        layer("body", VISIBLE, 0, 255),
        layer("hat", VISIBLE, 0, 255),
        group("extras", HIDDEN),
        layer("shadow", VISIBLE, 1, 128),
        layer("photo", REFERENCE, 0, 255),
        tags(&[("idle", 0, 0, 0), ("hop", 0, 1, 3)]),
        cel(0, 0, 0, 10),
        cel(1, 0, 0, 20),
        cel(3, 1, 0, 30),
        cel(4, 1, 0, 40),
    ];
    let hat_linked_to_frame_1 = any_cel(1, 0, 1, 0, &[words(&[0])]);
    let body_raised = cel(0, 0, 1, 11);
    file(
        [2, 1],
        32,
        &[&first, &[cel(0, 1, 0, 12), hat_linked_to_frame_1.clone()], &[body_raised, hat_linked_to_frame_1]],
    )
}

#[test]
fn visible_layers_are_flattened_with_their_links_and_z_indices() {
    let cart = Game::new().with("art/a.ASE", layered()).cart();
    let frames = [0, 1, 2].map(|frame| pixels(&cart, "a", frame));
    assert_eq!(frames, [[grey(20), CLEAR], [grey(20), grey(12)], [grey(11), CLEAR]]);
    assert_eq!(cart.animations["a"].durations_ms, [10, 20, 30]);
    assert_eq!(
        cart.animations["a"].tags["hop"],
        AnimationTag { first: 0, last: 1, reverse: true, ping_pong: true, passes: 3 }
    );
}

#[test]
fn layers_can_be_picked_out_or_left_out() {
    let game = Game::new().with("art/a.aseprite", layered());
    let game = game.with("cart.toml", "title = 'T'\n[art.a]\nlayers = ['extras', 'hat']\nhide = ['hat']");
    let cart = game.cart();
    assert_eq!(pixels(&cart, "a", 0), [grey(10), CLEAR]);
    assert_eq!(pixels(&cart, "a/hat", 1), [grey(20), CLEAR]);
    assert_eq!(pixels(&cart, "a/extras", 0), [CLEAR, [30, 30, 30, 128]]);
    assert_eq!(cart.animations["a/hat"], cart.animations["a"]);
    let game = game.with("cart.toml", "title = 'T'\nart.a.layers = ['hta']");
    game.fails(&["cart.toml:2:17", "layers are [\"body\", \"hat\""]);
}

#[test]
fn an_indexed_file_keeps_its_indices_even_where_two_have_one_colour() {
    let palette = block(0x0004, &[words(&[1]), vec![0, 4], [[9; 3], [5; 3], [0; 3], [9; 3]].concat()]);
    let row = any_cel(0, 0, 2, 0, &[words(&[4, 1]), zlib(&[3, 0, 2, 1])]);
    let cart = Game::new().with("art/a.ase", file([5, 1], 8, &[&[palette, layer("", VISIBLE, 0, 255), row]])).cart();
    assert_eq!(texels(&cart), [3, 0, 2, 1, 2]);
    assert_eq!(pixels(&cart, "a", 0), [grey(9), grey(9), CLEAR, grey(5), CLEAR]);
}

/// The expected values are from the W3C's formulas, rounded.
#[test]
fn every_blend_mode_mixes_by_its_formula() {
    let expected = [
        [30, 140, 220],
        [24, 55, 35],
        [206, 185, 225],
        [158, 110, 69],
        [30, 100, 40],
        [200, 140, 220],
        [227, 222, 255],
        [0, 0, 6],
        [47, 115, 196],
        [167, 106, 84],
        [170, 40, 180],
        [183, 130, 191],
        [51, 144, 211],
        [214, 96, 24],
        [38, 148, 228],
        [192, 92, 32],
        [230, 240, 255],
        [170, 0, 0],
        [255, 182, 46],
    ];
    for (mode, expected) in (0..).zip(expected) {
        let upper = block(0x2004, &[words(&[VISIBLE, 0, 0, 0, 0, mode, 255, 0]), text("")]);
        let dot = |layer, color: [u8; 4]| any_cel(layer, 0, 0, 0, &[words(&[1, 1]), color.into()]);
        let chunks = [layer("", VISIBLE, 0, 255), upper, dot(0, [200, 100, 40, 255]), dot(1, [30, 140, 220, 255])];
        let pixel = pixels(&Game::new().with("art/a.ase", file([1, 1], 32, &[&chunks])).cart(), "a", 0)[0];
        assert!((0..3).all(|channel| pixel[channel].abs_diff(expected[channel]) <= 1), "mode {mode}: {pixel:?}");
    }
}

/// A row of cells. Tile 1 has the greys 1 and 2 over 3 and 4.
fn tilemap(cells: &[u32]) -> Vec<u8> {
    let art = zlib([[CLEAR; 4], [1, 2, 3, 4].map(grey)].as_flattened().as_flattened());
    let tileset = block(
        0x2023,
        &[words(&[0, 0, 6, 0, 2, 0, 2, 2, 1]), vec![0; 14], text(""), words(&[art.len() as u16, 0]), art],
    );
    let layer = block(0x2004, &[words(&[VISIBLE, 2, 0, 0, 0, 0, 255, 0]), text("floor"), vec![0; 4]]);
    let masks = [0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes).concat();
    let numbers = zlib(&Vec::from_iter(cells.iter().flat_map(|cell| cell.to_le_bytes())));
    let cel = any_cel(0, 0, 3, 0, &[words(&[cells.len() as u16, 1, 32]), masks, vec![0; 10], numbers]);
    file([2 * cells.len() as u16, 2], 32, &[&[tileset, layer, cel]])
}

fn digits(game: &Game) -> String {
    pixels(&game.cart(), "a", 0).iter().map(|pixel| pixel[0].to_string()).collect()
}

#[test]
fn a_tilemap_layer_shows_its_tiles_with_all_eight_flips() {
    let game = Game::new().with("art/a.ase", tilemap(&Vec::from_iter((0..8).map(|flips| flips << 29 | 1))));
    assert_eq!(digits(&game), concat!("1213342421314342", "3424121343422131"));
}

#[test]
fn a_deleted_tile_is_clear_with_a_warning() {
    let game = Game::new().with("art/a.ase", tilemap(&[2, 1]));
    assert_eq!(digits(&game), "00120034");
    assert!(game.warnings().starts_with("game/art/a.ase has tiles in the layer \"floor\" that its tileset lacks"));
    assert_eq!(Game::new().with("art/a.ase", tilemap(&[u32::MAX])).warnings(), "");
}

#[test]
fn a_group_is_flattened_before_its_opacity_and_blend_mode_apply() {
    let with_group = |flags, mode, opacity| {
        let group = block(0x2004, &[words(&[VISIBLE, 1, 0, 0, 0, mode, opacity, 0]), text("group")]);
        let layers = [layer("", VISIBLE, 0, 255), group, layer("", VISIBLE, 1, 255), layer("top", VISIBLE, 1, 255)];
        let mut file =
            file([1, 1], 32, &[&[layers, [cel(0, 0, 0, 200), cel(2, 0, 0, 7), cel(3, 0, 0, 100), tags(&[])]].concat()]);
        file[14] = flags;
        let game =
            Game::new().with("art/a.ase", file).with("cart.toml", "title = 'T'\nart.a.layers = ['group', 'top']");
        ["a", "a/group", "a/top"].map(|name| pixels(&game.cart(), name, 0)[0])
    };
    assert_eq!(with_group(3, 0, 128), [grey(150), [100, 100, 100, 128], grey(100)]);
    assert_eq!(with_group(3, 1, 255)[0], grey(78));
    assert_eq!(with_group(1, 1, 0), [grey(100); 3], "without the file's flag, those fields mean nothing");
}

#[test]
fn layers_of_one_name_are_told_apart_by_their_groups() {
    let arm = |level| layer("arm", VISIBLE, level, 255);
    let chunks = [arm(0), group("left", VISIBLE), arm(1), group("right", VISIBLE), arm(1)];
    let cels = [cel(0, 0, 0, 1), cel(2, 0, 0, 2), cel(4, 0, 0, 3)];
    let game = |chunks: &[Vec<u8>], table| {
        Game::new()
            .with("art/a.ase", file([1, 1], 32, &[chunks]))
            .with("cart.toml", format!("title = 'T'\n[art.a]\n{table}"))
    };
    let cart = game(&[&chunks[..], &cels].concat(), "layers = ['arm', 'left/arm']\nhide = ['right/arm']").cart();
    assert_eq!(["a/arm", "a/left/arm", "a"].map(|name| pixels(&cart, name, 0)[0]), [1, 2, 2].map(grey));
    game(&chunks[1..], "hide = ['arm']").fails(&["choose one of [\"left/arm\", \"right/arm\"]"]);
}

#[test]
fn later_tags_of_one_name_are_numbered() {
    let tags = [tags(&[("a", 0, 0, 0), ("a", 1, 1, 0), ("a", 2, 2, 0)])];
    let cart = Game::new().with("art/a.ase", file([1, 1], 32, &[&tags, &[], &[]])).cart();
    assert_eq!(["a", "a#2", "a#3"].map(|name| cart.animations["a"].tags[name].first), [0, 1, 2]);
}

#[test]
fn a_broken_or_oversized_file_is_refused_with_the_cause() {
    let with = |chunk: Vec<u8>| file([1, 1], 32, &[&[layer("ink", VISIBLE, 0, 255), chunk]]);
    let claiming = |width, height| with(any_cel(0, 0, 2, 0, &[words(&[width, height]), zlib(&[0; 8])]));
    for (contents, cause) in [
        (layered()[..200].to_vec(), "frame 1: the Aseprite file is truncated"),
        (vec![1; 200], "not an Aseprite file"),
        (file([4097, 1], 32, &[&[]]), "limit is 4096x4096"),
        (file([4096, 4096], 32, &[&[], &[], &[]]), "more than 33554432 pixels"),
        (claiming(1, 1), "frame 1: layer \"ink\": its pixels are damaged"),
        (claiming(1 << 14, 1 << 13), "its pixels are damaged"),
        (claiming((1 << 14) + 1, 1 << 13), "cels have more than 134217728 pixels"),
        (with(cel(1, 0, 0, 0)), "a layer that does not exist"),
        (with(tags(&[("a", 0, 1, 0)])), "outside the frames"),
        (
            file([1, 1], 32, &[&Vec::from_iter((0..66).map(|level| layer("", VISIBLE, level, 255)))]),
            "more than 64 deep",
        ),
    ] {
        Game::new().with("art/a.ase", contents).fails(&["game/art/a.ase", cause]);
    }
}
