//! The game on the README's first screen.

use everett_console::{Console, Input, Status};

#[test]
fn the_readmes_game_ends_with_a_score_when_a_rock_hits_the_ship() {
    let (_, from_game) = include_str!("../../README.md").split_once("```lua\n").unwrap();
    let mut console = Console::new(&everett_library::cart("Dodge", from_game.split_once("```").unwrap().0)).unwrap();
    while console.status() == &Status::Running && console.frame_count() < 3_000 {
        console.tick(Input::default());
    }
    assert_eq!(console.status(), &Status::Ended(Some(((console.frame_count() - 1) / 60).to_string())));
}
