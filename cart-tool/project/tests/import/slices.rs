//! Slices, from their files to Lua.

use crate::art::{grey, rgba_png};
use crate::aseprite::{block, file, text};
use crate::{Game, printed};

const SHOW: &str = "local function show(s)
    if s then print(s.name, s.x, s.y, s.width, s.height, s.left, s.top, s.right, s.bottom, s.pivot_x, s.pivot_y) else print(s) end
end ";

fn slice(name: &str, flags: i32, keys: &[&[i32]]) -> Vec<u8> {
    let longs = |longs: &[i32]| Vec::from_iter(longs.iter().flat_map(|long| long.to_le_bytes()));
    block(0x2022, &[longs(&[keys.len() as i32, flags, 0]), text(name), longs(&keys.concat())])
}

#[test]
fn aseprite_slices_keep_their_borders_and_pivots_and_follow_the_frames() {
    let slices = [
        slice("hit", 0, &[&[1, -1, 2, 3, 4], &[3, 0, 0, 0, 0]]),
        slice("panel", 3, &[&[0, 1, 1, 10, 12, 2, 3, 4, 4, 5, -6]]),
    ];
    let game = Game::new().with("art/0.png", rgba_png(1, &[grey(1)]));
    let cart = game.with("art/a.ase", file([16, 16], 32, &[&slices, &[], &[], &[]])).cart();
    let run = |main: &str| printed(&cart, &(SHOW.to_owned() + main));
    assert_eq!(run("show(gfx.slice('a'))"), "panel 1 1 10 12 2 3 4 5 5 -6");
    assert_eq!(run("show(gfx.slice(gfx.sprite('a', 3), 'hit'))"), "hit -1 2 3 4 nil nil nil nil nil nil");
    assert_eq!(run("for i = 1, 4 do print(#gfx.slices(gfx.sprite('a', i))) end"), "1 | 2 | 2 | 1");
    assert_eq!(run("print(gfx.slice('a', 'hit'), gfx.slice('0'), gfx.slice(gfx.invader(1)))"), "nil nil nil");
    assert!(run("gfx.slice('a', 'panle')").contains("no slice"));
}

#[test]
fn a_table_gives_any_picture_slices_and_a_grid_hands_those_of_a_sheet_to_its_frames() {
    let sheet = file([16, 8], 32, &[&[slice("s", 0, &[&[0, 9, 1, 2, 2]])]]);
    let game =
        |table| Game::new().with("art/a.ase", &sheet).with("cart.toml", format!("title = 'T'\n[art.a]\n{table}"));
    let cart = game("grid = [8, 8]\nslices.box = { x = 1, border = [1, 2, 3, 4], pivot = [0, -1] }").cart();
    let main = "show(gfx.slice('a')) show(gfx.slice(gfx.sprite('a', 2)))";
    assert_eq!(
        printed(&cart, &(SHOW.to_owned() + main)),
        "box 1 0 7 8 1 2 3 4 0 -1 | s 1 1 2 2 nil nil nil nil nil nil"
    );
    game("slices.box.border = [1, 2]").fails(&["cart.toml:3:", "four widths"]);
    game("slices.box.border = [8, 0, 8, 0]").fails(&["none inside its border"]);
}
