//! Follows `docs/tutorial.md` and `docs/recipes.md` from top to bottom.
//!
//! A comment before each picture holds its replay, with `;` between lines. `UPDATE_PICTURES=1` draws them again.

use std::io::Cursor;
use std::path::Path;
use std::{env, fs};

use crate::{Home, in_repository, page};

#[test]
fn the_tutorials_commands_succeed_and_its_listings_give_its_pictures() {
    follow("tutorial").succeeds("coin-rain", "run coin-rain.cart --headless --frames 1");
}

#[test]
fn each_recipe_gives_its_picture() {
    follow("recipes");
    let page = page("recipes");
    assert_eq!(page.matches("```lua").count(), page.matches("![").count(), "only a picture runs a recipe");
}

fn follow(name: &str) -> Home {
    let (home, page) = (Home::new(), page(name));
    let (mut lines, mut folder, mut pictures) = (page.lines(), "", 0);
    while let Some(line) = lines.next() {
        if let Some(language) = line.strip_prefix("```") {
            let listing: Vec<&str> = lines.by_ref().take_while(|&line| line != "```").collect();
            if language != "sh" {
                let (_, file) = listing[0].split_once(' ').expect("a listing starts with its file's name");
                save(&home, folder, file, &listing.join("\n"));
                continue;
            }
            for command in listing {
                match command.split_once(' ') {
                    Some(("cd", name)) => folder = name,
                    Some(("cart-tool", args)) => drop(home.succeeds(folder, args)),
                    _ => panic!("this test cannot run `{command}`"),
                }
            }
        } else if let Some(replay) = line.strip_prefix("<!--").and_then(|rest| rest.strip_suffix("-->")) {
            let picture = lines.next().and_then(|line| line.split(['(', ')']).nth(1)).expect("a picture follows");
            home.write("shot.input", replay.replace(';', "\n"));
            home.succeeds("", &format!("run {folder} --headless --input shot.input --png shot.png"));
            let (drawn, shown) = (home.path("shot.png"), in_repository("docs").join(picture));
            if env::var_os("UPDATE_PICTURES").is_some() {
                fs::copy(&drawn, &shown).unwrap();
            }
            assert!(pixels(&drawn) == pixels(&shown), "{picture} is not what its step shows");
            pictures += 1;
        }
    }
    assert_eq!(pictures, page.matches("![").count());
    home
}

/// Saves a listing as the whole of `FILE`, or adds it at `the top of FILE` or `the end of FILE`.
fn save(home: &Home, folder: &str, place: &str, listing: &str) {
    let (part, file) = place.split_once(" of ").unwrap_or(("", place));
    let path = format!("{folder}/{file}");
    let text = match part {
        "" => listing.to_owned(),
        "the top" => format!("{listing}\n{}", home.text(&path)),
        "the end" => format!("{}\n{listing}", home.text(&path)),
        _ => panic!("this test cannot save a listing at {place}"),
    };
    home.write(&path, text);
}

fn pixels(path: &Path) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}
