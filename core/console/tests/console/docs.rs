//! The manual says what the console does.

use everett_console::limits::*;
use everett_console::{Input, Status, Tuning, memory};

use crate::assets::cart;
use crate::player::Player;

/// These pages build whole games, so the tests of cart-tool and the studio follow them step by step.
const FOLLOWED_ELSEWHERE: [&str; 4] = ["debugging", "recipes", "studio", "tutorial"];

fn pages_in(folder: &str) -> impl Iterator<Item = String> {
    std::fs::read_dir(format!("../../docs/{folder}"))
        .unwrap()
        .filter_map(move |entry| Some(format!("{folder}{}", entry.unwrap().file_name().to_str()?.strip_suffix(".md")?)))
}

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("../../docs/{name}.md")).unwrap()
}

/// A sample runs for two seconds with no error, and prints what follows each `-->` in it.
#[test]
fn every_sample_runs_and_prints_what_it_says() {
    let names = Vec::from_iter(["", "internals/"].into_iter().flat_map(pages_in));
    assert!(names.iter().any(|name| name == "internals/save-states"));
    for name in names.iter().filter(|name| !FOLLOWED_ELSEWHERE.contains(&name.as_str())) {
        let page = page(name);
        let samples = page.split("```lua\n").skip(1).filter_map(|rest| rest.split("```").next());
        for sample in samples {
            let mut cart = cart(sample);
            for name in ["ball", "paddle", "hero", "tiles"] {
                cart.sprites.insert(name.into(), cart.sprites["things/bar"].clone());
            }
            cart.animations.insert("hero".into(), cart.animations["things/bar"].clone());
            for name in ["theme", "hum", "coin"] {
                cart.sounds.insert(name.into(), cart.sounds["tone"].clone());
            }
            (cart.metadata.mouse, cart.metadata.keyboard, cart.metadata.sticks) = (true, true, true);
            let items = br#"[{ "name": "Sword", "price": 30 }, { "name": "Rope", "price": 2 }]"#;
            cart.data.insert("data/items.json".into(), everett_cart::DataFile(items.into()));
            let mut player = Player::with(&cart, Tuning::default());
            for frame in 0..120 {
                // Taps every button, so that the branches which wait for one run too.
                let pad = if frame % 10 == 5 && player.console.status() == &Status::Running { 0xFFF } else { 0 };
                let mouse = everett_console::Mouse { buttons: pad as u8, ..Default::default() };
                player.frame(Input { pads: [pad; 4], mouse, ..Input::NONE });
            }
            let expected: Vec<&str> = sample.lines().filter_map(|line| Some(line.split_once("--> ")?.1)).collect();
            assert_eq!(player.output.replace('\t', " ").lines().collect::<Vec<_>>(), expected, "{name}.md:\n{sample}");
        }
    }
}

#[test]
fn the_limits_and_addresses_in_the_manual_are_the_real_ones() {
    let page = page("machine");
    let figures = page.replace(',', "");
    macro_rules! assert_listed {
        ($($limit:ident)*) => {$(
            let row = format!("| `{}` | {} |", stringify!($limit), $limit);
            assert!(figures.contains(&row), "{row}");
        )*};
    }
    assert_listed!(STEPS_PER_TICK MAX_TICKS_PER_FRAME MAX_WORLD_DEPTH SPRITES_PER_MIB MAX_FILL_COST MAX_TEXT_BYTES);
    assert_listed!(MAX_TEXT_SCALE MAX_INHERITANCE MAX_RUMBLE_FRAMES MAX_SAVE_DEPTH MAX_REPORT_BYTES JOURNAL_BYTES);
    assert_listed!(MAX_EXPANSION MAX_MAP_CELLS MAX_VISIBLE_TILES MAX_WRAP MAX_FADE_FRAMES);
    assert_listed!(PREFIXES_PER_SPRITE MAX_POLYGON_CORNERS MAX_MADE_MAP_SIDE MAX_MADE_MAP_LAYERS);

    let regions = [
        (memory::WORK_RAM, "work RAM"),
        (memory::SAVE_RAM, "save RAM"),
        (memory::PALETTES, "palettes"),
        (memory::SPRITE_INFO, "sprite-info"),
    ];
    for (address, name) in regions {
        assert!(page.contains(&format!("| `{address:#010X}` | {name} |")), "{name}");
    }
}
