//! The module `ui`.

use everett_cart::{Slice, SliceKey};
use everett_console::{Input, Key, Mouse, Status, Tuning};
use everett_lua::Random;

use crate::assets::{assert_each_fails, cart, corner, sketch};
use crate::player::{Player, RED, holding, one_line};

/// A game with a mouse, after its first frame.
fn open(main: &str) -> Player {
    let mut cart = cart(&format!("local ui = require('ui') {main} os.wait(9999)"));
    cart.metadata.mouse = true;
    let mut player = Player::with(&cart, Tuning::default());
    player.idle(1);
    player
}

/// Presses and lets go of each button in turn.
fn tap(player: &mut Player, buttons: &str) -> String {
    for button in buttons.split_whitespace() {
        player.play(&[button, ""]);
    }
    one_line(&player.output)
}

fn pointing(x: i16, y: i16, buttons: u8) -> Input {
    Input { mouse: Mouse { x, y, buttons }, ..Input::NONE }
}

fn answer(main: &str, inputs: &[Input]) -> String {
    let mut player = open(main);
    inputs.iter().for_each(|&input| _ = player.frame(input));
    one_line(&player.output)
}

/// The ASCII that the last frame drew, with no spaces.
fn letters(player: &Player) -> String {
    let place = |sprite: u32| sprite.checked_sub(0xFFFF_FF01).filter(|&place| place < 95);
    player.console.frame().sprites.iter().filter_map(|info| char::from_u32(place(info.sprite)? + 32)).collect()
}

#[test]
fn a_nine_slice_keeps_its_corners_and_stretches_or_repeats_the_rest() {
    let panel = |size: &str, options: &str, width, height| {
        let spr = "gfx.new_sprite { '2342', '3113', '4114', '2342' }";
        corner(&format!("require('ui').panel(0, 0, {size}, {{ spr = {spr}, {options} }})"), width, height)
    };
    assert_eq!(panel("6, 4", "", 7, 5), "RGGBBR. G####G. B####B. RGGBBR. .......");
    assert_eq!(panel("7, 5", "tile = true", 7, 5), "RGBGBGR G#####G B#####B G#####G RGBGBGR");
    assert_eq!(panel("2, 2", "", 3, 3), "RR. RR. ...");
    assert_eq!(panel("-3, 0", "", 2, 2), ".. ..");
    assert_eq!(corner("require('ui').panel(0, 0, 4, 3, { fill = 0xFF, edge = 0xFF0000 })", 4, 3), ".RR. RBBR .RR.");
}

#[test]
fn a_slice_gives_a_panel_its_picture_and_its_borders() {
    let drawn = |options: &str| {
        let mut cart = cart(&format!("require('ui').panel(0, 0, 6, 3, {{ spr = 'dot', {options} }})"));
        cart.sprites.get_mut("dot").unwrap().frames[0].texels = [[3, 1, 1, 2], [3, 2, 2, 1]].concat().repeat(2);
        let slice = |name: &str, bounds, border| Slice {
            name: name.into(),
            keys: [(0, SliceKey { bounds, border, pivot: None })].into(),
        };
        cart.slices
            .insert("dot".into(), vec![slice("a", [1, 0, 3, 2], Some([2, 1, 0, 0])), slice("b", [0, 0, 1, 1], None)]);
        sketch(&Player::with(&cart, Tuning::default()).idle(1).picture(), [0, 0, 6, 3])
    };
    assert_eq!(drawn(""), "RRGGGG GGRRRR GGRRRR");
    assert_eq!(drawn("slice = 'b'"), "BBBBBB BBBBBB BBBBBB");
}

#[test]
fn dialogue_types_a_page_at_a_time_and_then_offers_its_choices() {
    let mut player =
        open("print(ui.say('one {#FF0000}two six{/} ten', { w = 50, lines = 2, speed = 1, choices = { 'Y', 'N' } }))");
    assert_eq!([0, 2, 1, 9].map(|frames| letters(player.idle(frames))), ["o", "one", "onet", "onetwo"]);
    player.play(&["a"]);
    assert_eq!(letters(&player), "s");
    assert!(player.picture().xrgb().contains(&RED));
    // The press that hurries the text is not also a choice.
    assert_eq!(letters(player.play(&["", "a", ""])), "sixtenYN");
    assert_eq!(tap(&mut player, "b down a"), "2");
}

#[test]
fn one_press_answers_one_call_and_no_frame_between_two_is_blank() {
    for pause in [false, true] {
        let mut player = open(&format!(
            "ui.theme = {{ speed = 1/0, pause = {pause} }} print(ui.say('a')) print(ui.say('b')) print(ui.list {{ 'c' }})"
        ));
        let shown = ["a", "a", "", "a", "", ""].map(|buttons| letters(player.play(&[buttons])));
        assert!(shown.iter().all(|letters| letters.len() == 1) && shown[2] == "b" && shown[5] == "c", "{shown:?}");
        assert_eq!(tap(&mut player, "start"), "nil | nil | 1");
    }
}

#[test]
fn a_widget_shows_in_the_frame_that_answers_it_and_not_after_a_world_that_follows() {
    let mut player = open("ui.list { 'c' } os.write() ui.list { 'd' } os.run(gfx.text, 'w', 0, 0) gfx.text('e', 0, 0)");
    let shown = ["a", "", "a", "", ""].map(|buttons| letters(player.play(&[buttons])));
    assert_eq!(shown, ["c", "d", "d", "w", "e"]);
}

#[test]
fn a_scene_that_returns_a_cancelled_list_ends_with_its_other_processes() {
    let main = "print(os.run(function() os.thread(os.wait, 9999) return ui.list { 'a' } end))";
    assert_eq!(tap(&mut open(main), "b"), "nil");
}

#[test]
fn a_list_gives_up_when_neither_the_pad_nor_the_mouse_is_touched() {
    let main = "print(ui.list({ 'a', 'b' }, { idle = 3 }))";
    let still = Input::NONE;
    assert_eq!(answer(main, &[still, still, holding("down"), still, still, pointing(1, 1, 0), pointing(1, 1, 0)]), "");
    assert_eq!(answer(main, &[still; 3]), "nil idle");
}

#[test]
fn rows_are_tall_enough_for_a_finger_in_a_game_with_a_mouse() {
    let main = "print(ui.list({ 'a', 'b', 'c' }, { x = 0, y = 0, w = 100 }))";
    assert_eq!([25, 26, 45, 46].map(|y| answer(main, &[pointing(30, y, 1), pointing(30, y, 0)])), ["1", "2", "2", "3"]);
}

#[test]
fn other_processes_know_that_it_is_open_or_else_are_paused() {
    let main = |pause| {
        format!(
            "os.thread(function() for _ = 1, 4 do gfx.rect(0, 0, 2, 1, 0xFF0000) print(os.read1('ui')) os.write() end end)
            os.write() ui.say('hello', {{ pause = {pause} }})"
        )
    };
    assert_eq!(one_line(&open(&main(false)).idle(9).output), "nil | nil | true | true");
    let mut paused = open(&main(true));
    assert_eq!(sketch(&paused.idle(9).picture(), [0, 0, 3, 1]), "RR.");
    assert_eq!(one_line(&paused.output), "nil");
}

/// Its rows are 12 high, and the first four lie from 6 to 54.
const LIST: &str = "local rows = {} for i = 1, 26 do rows[i] = string.char(64 + i) end
    print(ui.list(rows, { x = 0, y = 0, w = 100, lines = 4, row_height = 12 }))";

#[test]
fn a_list_scrolls_to_the_chosen_row() {
    let mut player = open(LIST);
    assert_eq!(letters(&player), "ABCD");
    tap(&mut player, "right down");
    assert_eq!(letters(player.idle(9)), "CDEF");
    assert_eq!(tap(&mut player, "left left up up a"), "25");
    assert_eq!(tap(open(LIST).play(&["down"; 200]), "a"), "26");
    assert_eq!(tap(&mut open(LIST), "b"), "nil");
    assert_eq!(letters(&open(&LIST.replace("lines", "chosen = 99, lines"))), "WXYZ");
}

#[test]
fn a_list_is_clicked_dragged_and_wheeled() {
    let click = |x, y| [pointing(x, y, 1), pointing(x, y, 0)];
    assert_eq!(answer(LIST, &click(30, 31)), "3");
    assert_eq!(answer(LIST, &click(300, 31)), "nil");
    let drag = [pointing(30, 50, 1), pointing(30, 14, 1), pointing(30, 14, 0)];
    assert_eq!(answer(LIST, &drag), "");
    assert_eq!(answer(LIST, &[&drag[..], &click(30, 8)].concat()), "4");
    let drag_bar = [pointing(91, 10, 1), pointing(91, 200, 1), pointing(91, 200, 0)];
    assert_eq!(answer(LIST, &[&drag_bar[..], &click(30, 50)].concat()), "26");
    assert_eq!(answer(LIST, &[Input { wheel: -5, ..pointing(300, 0, 0) }, holding("a")]), "6");
    assert_eq!(answer(&format!("gfx.camera(7, 0, 12) {LIST}"), &click(30, 31)), "4");
}

#[test]
fn a_list_leaves_the_callers_clip_as_it_was() {
    assert_eq!(tap(&mut open("gfx.clip(1, 2, 3, 4) ui.list { 'a' } print(gfx.clip())"), "a"), "1 2 3 4");
}

#[test]
fn text_is_entered_by_pad_mouse_or_keyboard() {
    let main = "print(ui.input('Name?', { length = 4, x = 0, y = 0 }))";
    assert_eq!(tap(&mut open(main), "a right down a b a y x left up a a a start"), "AO a");
    assert_eq!(tap(&mut open(main), "a up left a"), "A");
    assert_eq!(tap(&mut open(main), "a b b"), "nil");
    assert_eq!(answer(main, &[pointing(55, 50, 1), pointing(240, 100, 0), pointing(240, 100, 1)]), "C");

    let typing = |text: &str| Input { text: text.into(), ..Input::NONE };
    let key = |name| Input { keys: [Key::named(name).unwrap()].into_iter().collect(), ..Input::NONE };
    assert_eq!(answer(main, &[typing("{żó"), key("backspace"), typing("星łw"), key("enter")]), "{ż星ł");
    assert_eq!(answer(main, &[typing("a"), key("escape")]), "nil");
    assert_eq!(
        tap(&mut open("print(ui.input('', { keys = 'да', text = 'ё' }))"), "a right right right a start"),
        "ёда"
    );
}

#[test]
fn no_input_breaks_a_widget() {
    let main = "local rows = {} for i = 1, 40 do rows[i] = ('row '):rep(i) end
        for turn = 1, math.huge do
          ui.theme = { scale = turn % 3 + 1, pause = turn % 2 == 0, spr = turn % 5 == 0 and 'dot' }
          ui.list(rows, { lines = turn % 7 + 1, title = 'T' }) ui.input('?', { keys = { 'a{', ('b'):rep(15) } })
          ui.say(('word\\n'):rep(turn % 5), { choices = rows, cancel = true, name = 'N', portrait = 'dot', y = turn % 200 })
          print(turn)
        end";
    let (mut player, mut random) = (open(main), Random::seeded(1, 0));
    let mut input = Input::NONE;
    for _ in 0..4000 {
        let [x, y, buttons, wheel] = [448, 252, 2, 3].map(|count| (random.next_bits() % count) as i16);
        if random.next_bits() % 2 == 0 {
            input = Input { wheel: wheel as i8 - 1, ..pointing(x, y, buttons as u8) };
            input.pads[0] = (random.next_bits() & random.next_bits() & random.next_bits()) as u16;
        }
        player.frame(input);
    }
    assert!(player.console.status() == &Status::Running && player.output.lines().count() > 20);
}

#[test]
fn mistakes_are_errors_at_the_carts_line() {
    assert_each_fails(&[
        ("require('ui').say('a', { choises = {} })", "ui.say has no option 'choises'"),
        ("require('ui').theme.colour = 1 require('ui').panel(0, 0, 9, 9)", "ui.theme has no option 'colour'"),
        ("require('ui').say('a', { lines = 0 })", "'lines' must be a whole number from 1"),
        ("require('ui').say('a', { speed = 0 })", "'speed' must be a number above 0"),
        ("require('ui').list({})", "at least one row"),
        ("require('ui').input('', { keys = '' })", "a page of 'keys' is empty"),
        ("require('ui').panel(0, 0, 9, 9, { spr = 'dot', border = 2 })", "leaves no middle"),
    ]);
}
