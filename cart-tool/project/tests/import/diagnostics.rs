//! Errors and warnings say where they are, for an editor to go to.

use crate::Game;
use crate::art::{distinct_colors, rgba_png};

#[test]
fn an_error_has_its_file_its_position_and_its_bare_message() {
    let map = "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>
        <tileset firstgid='1' source='t.tsx'/></map>";
    for (game, location, message) in [
        (Game::new().with("cart.toml", "title = 'é'\nram = 3"), "game/cart.toml:2:7", "ram"),
        (Game::new().with("main.lua", "a = 'é' = 1"), "game/main.lua:1:9", "unexpected symbol"),
        (Game::new().with("art/a.png", "not a picture"), "game/art/a.png", "it is not a valid PNG"),
        (Game::new().with("sound/a.mml", "c\n  z"), "game/sound/a.mml:2:3", ""),
        (
            Game::new().with("maps/m.tmx", map).with("maps/t.tsx", "\n <map/>"),
            "game/maps/t.tsx:2:2",
            "it is not a Tiled",
        ),
    ] {
        let error = game.build().result.unwrap_err();
        assert!(error.message.starts_with(message) && !error.message.contains("game/"), "{}", error.message);
        assert_eq!(error.location.unwrap().to_string().replace('\\', "/"), location);
    }
}

#[test]
fn warnings_come_with_their_files_even_if_the_build_then_fails() {
    let outcome = Game::new().with("art/a.png", rgba_png(1, &distinct_colors(300))).with("art/b.png", "").build();
    assert!(outcome.result.is_err());
    let files = Vec::from_iter(outcome.warnings.iter().map(|warning| &warning.location.as_ref().unwrap().file));
    assert_eq!(files, ["game/art/a.png"]);
}
