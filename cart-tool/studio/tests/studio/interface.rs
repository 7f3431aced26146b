use egui::PointerButton::{Primary, Secondary};
use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use everett_session::{Playback, Replay};
use everett_studio::documents::map;
use everett_studio::documents::picture::Picture;
use everett_studio::documents::xml::Xml;
use everett_studio::workspace::{Asset, Kind, MemoryStore, Store, Workspace};

use crate::stage::Stage;
use crate::{build, game};

const CTRL: Modifiers = Modifiers::COMMAND;
const PLAIN: Modifiers = Modifiers::NONE;
const COUNTER: &[u8] =
    b"local count = 0\nwhile true do\n  count = count + 1\n  gfx.text(count, 0, 0)\n  os.write()\nend\n";

fn with_new(kind: &str) -> Stage {
    let mut stage = Stage::new(Some(game(&[])));
    stage.click(&format!("New {kind}"));
    stage.click("Create");
    stage
}

fn inked(stage: &mut Stage) -> Vec<[i32; 2]> {
    let pixels = Picture::read("a.png", &stage.files()["art/hero.png"]).unwrap().pixels;
    pixels.area().points().filter(|&point| pixels.get(point) != Some(0)).collect()
}

#[test]
fn a_new_game_is_named_and_then_runs() {
    let mut stage = Stage::new(None);
    stage.click("New game");
    stage.type_text("Star \"Catcher\"\n");
    stage.wait("play", |stage| stage.frame() > Some(3));
    assert_eq!(build(stage.files()).metadata.title, "Star \"Catcher\"");
}

#[test]
fn a_sprite_is_drawn_mirrored_moved_animated_and_undone() {
    let mut stage = with_new("sprite");
    let (middle, empty) = (stage.rect("Canvas").center(), stage.files());
    // The canvas shows each of the 16 pixels 32 points across.
    let pixel = |x: i32, y: i32| middle + vec2(x as f32 - 7.5, y as f32 - 7.5) * 32.0;
    stage.press(PLAIN, Key::S);
    stage.drag(&[pixel(1, 2), pixel(3, 2)], Primary);
    stage.drag(&[pixel(2, 2)], Secondary);
    assert_eq!(inked(&mut stage), [[1, 2], [3, 2], [12, 2], [14, 2]]);
    stage.press(PLAIN, Key::M);
    stage.drag(&[pixel(0, 0), pixel(4, 4)], Primary);
    stage.drag(&[pixel(1, 1), pixel(12, 1), pixel(1, 6)], Primary);
    assert_eq!(inked(&mut stage), [[12, 2], [14, 2], [1, 7], [3, 7]], "what it passed over is still there");
    stage.click("Duplicate the frame");
    stage.click("Add a tag");
    let cart = build(stage.files());
    assert_eq!((cart.sprites["hero"].frames.len(), cart.animations["hero"].tags["walk"].last), (2, 1));
    (0..5).for_each(|_| stage.press(CTRL, Key::Z));
    assert_eq!(stage.files(), empty);
}

#[test]
fn a_map_is_painted_with_a_large_brush_and_given_an_object() {
    let mut stage = with_new("map");
    let (tiles, middle) = (stage.rect("Tiles"), stage.rect_of("Map", egui::Role::Canvas).center() + vec2(4.0, 4.0));
    stage.drag(&[tiles.min + vec2(8.0, 8.0), tiles.min + vec2(tiles.width() * 0.2, 8.0)], Primary);
    stage.drag(&[middle, middle + vec2(32.0, 0.0)], Primary);
    stage.click("Add a layer of objects");
    stage.drag(&[middle + vec2(-36.0, -36.0)], Primary);
    stage.click("Name");
    stage.type_text("start");
    let map = Xml::read(&stage.files()["maps/level.tmx"]).unwrap().root;
    let layers = map::layers(&map);
    assert_eq!(map::cells(layers[0].element).unwrap().rows()[8][13..19], [0, 1, 2, 1, 2, 0]);
    assert_eq!(
        ["name", "x", "y"].map(|name| layers[1].element.child("object").unwrap().get(name).unwrap()),
        ["start", "192", "96"]
    );
}

#[test]
fn an_effect_is_heard_as_it_is_changed() {
    let mut stage = with_new("effect");
    stage.click("laser");
    stage.press(PLAIN, Key::R);
    stage.wait("a sound", |stage| stage.outside.borrow().loudest > 1000);
    assert_eq!(stage.text("cart.toml"), "title = 'Test'\n\n[sound.coin]\npreset = \"laser\"\nseed = 1\n");
    let slider = stage.rect_of("Decay", egui::Role::Slider);
    stage.drag(&[slider.center(), slider.right_center()], Primary);
    assert!(stage.text("cart.toml").ends_with("seed = 1\ndecay = 10\n"));
}

#[test]
fn the_piano_roll_writes_mml() {
    let mut stage = with_new("tune");
    let roll = stage.rect("Piano roll");
    let start = egui::pos2(roll.left() + 70.0, roll.center().y + 18.0);
    stage.drag(&[start, start + vec2(50.0, 0.0)], Primary);
    stage.drag(&[start + vec2(64.0, -15.0)], Primary);
    assert!(stage.text("sound/theme.mml").ends_with("lead: e4 f4 r2 r1\n"), "{}", stage.text("sound/theme.mml"));
    stage.drag(&[start], Secondary);
    assert!(stage.text("sound/theme.mml").ends_with("lead: r4 f4 r2 r1\n"));
}

#[test]
fn code_is_completed_and_its_mistakes_are_shown_at_their_line() {
    let mut stage = Stage::new(Some(game(&[])));
    stage.click("Code");
    stage.type_text("if true then\ngfx.cle");
    stage.press(PLAIN, Key::Tab);
    stage.type_text("(0) +\nend");
    assert_eq!(stage.text("main.lua"), "if true then\n  gfx.clear(0) +\nend");
    stage.see("main.lua:2");
    stage.press(CTRL, Key::F);
    stage.type_text(" +");
    stage.click("Replace all");
    stage.wait("a good build", |stage| !stage.shows("main.lua:2"));
}

#[test]
fn an_edit_keeps_the_place_and_a_breakpoint_shows_variables_both_ways() {
    let mut stage = Stage::new(Some(game(&[("main.lua", COUNTER)])));
    stage.wait("play", |stage| stage.frame() > Some(5));
    stage.press(PLAIN, Key::F5);
    stage.settle();
    let frame = stage.frame().unwrap();
    let edited = String::from_utf8_lossy(COUNTER).replace("count + 1", "count + 10");
    stage.outside.borrow_mut().store.write("main.lua", Some(edited.as_bytes())).unwrap();
    stage.settle();
    assert_eq!(stage.frame(), Some(frame));

    stage.click("Line 4");
    stage.click("Play");
    stage.see(&format!("At a breakpoint in frame {frame}."));
    stage.type_text("x");
    assert_eq!(stage.text("main.lua"), edited, "a key that was meant for the game went into the code");
    stage.click("Expression");
    stage.type_text("count + 1\n");
    stage.see(&format!("count + 1{}", 10 * frame + 11));
    stage.click("Back to a breakpoint");
    stage.see(&format!("count + 1{}", 10 * frame + 1));
}

#[test]
fn the_tutorials_code_plays_with_the_assets_that_it_has_you_make() {
    let page = include_str!("../../../../docs/studio.md");
    let code = page.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    let store = MemoryStore::new(game(&[("main.lua", code.as_bytes())]));
    let mut workspace = Workspace::open(Box::new(store.clone())).unwrap();
    for (kind, name) in [(Kind::Sprite, "hero"), (Kind::Map, "level"), (Kind::Effect, "coin"), (Kind::Music, "theme")] {
        workspace.create(kind, name, [16, 16], 16).unwrap();
    }
    let mut level = workspace.xml("maps/level.tmx").unwrap();
    let things = map::add_layer(&mut level.root, "objectgroup", "things");
    map::add_object(&mut level.root, &things, [40.0, 140.0], [0.0; 2]);
    workspace
        .edit(&Asset::Project, "Object", vec![("maps/level.tmx".into(), Some(level.into()))])
        .and_then(|()| workspace.save())
        .unwrap();
    let mut playback = Playback::new(&build(store.files()), Replay::default()).unwrap();
    let processes = [(); 30].map(|()| {
        playback.play_frame(&mut std::io::sink()).unwrap();
        playback.console.statistics().processes
    });
    assert_eq!([processes[0], processes[29]], [2, 1], "the hero falls onto the gem, which ends");
}

#[test]
fn the_profile_and_the_atlas_are_shown() {
    let mut stage = Stage::new(Some(game(&[("main.lua", COUNTER)])));
    stage.wait("play", |stage| stage.frame() > Some(2));
    stage.click("Profile");
    stage.click("Profile the last five seconds");
    stage.see("main.lua, outside its functions");
    stage.click("Atlas");
    stage.see("0 evictions");
}

#[test]
fn a_paused_studio_asks_for_no_more_frames() {
    let mut stage = Stage::new(Some(game(&[("main.lua", COUNTER)])));
    let is_idle = |stage: &Stage| {
        stage.harness.output().viewport_output.values().all(|it| it.repaint_delay == std::time::Duration::MAX)
    };
    assert!(!is_idle(&stage));
    stage.press(PLAIN, Key::F5);
    stage.wait("rest", is_idle);
}

#[test]
fn a_play_is_kept_as_a_test_that_can_fail() {
    let mut stage = Stage::new(Some(game(&[("main.lua", COUNTER)])));
    stage.wait("play", |stage| stage.frame() > Some(2));
    stage.press(PLAIN, Key::F5);
    stage.click("Project");
    stage.click("Keep this play as a test");
    stage.see("Run the tests");
    stage.click("Run the tests");
    stage.see("ok       tests/play-1.input");
    stage.outside.borrow_mut().store.write("main.lua", Some(b"gfx.clear(1)")).unwrap();
    stage.click("Run the tests");
    stage.see("frame 0 is not as it was recorded");
}

#[test]
fn a_completion_can_be_clicked() {
    let mut stage = Stage::new(Some(game(&[])));
    stage.click("Code");
    stage.type_text("gfx.anim");
    stage.drag(&[stage.rect("Code").min + vec2(140.0, 42.0)], Primary);
    stage.type_text("()");
    assert_eq!(stage.text("main.lua"), "gfx.animate()");
}

#[test]
fn a_keyboard_game_gets_escape_and_gives_the_keys_back_with_shift() {
    let main = b"repeat os.write() until os.read1('keyboard').escape\nprint('it got Escape')";
    let mut stage = Stage::new(Some(game(&[("cart.toml", b"title = 'A'\nkeyboard = true"), ("main.lua", main)])));
    stage.click("Play");
    stage.see("Shift+Esc gives them back");
    stage.press(PLAIN, Key::Escape);
    stage.see("it got Escape");
    assert!(stage.shows("Shift+Esc gives them back"));
    stage.press(Modifiers::SHIFT, Key::Escape);
    stage.see("Click the game");
}

#[test]
fn a_map_that_is_dropped_with_its_picture_finds_it() {
    let (mut stage, map) = (Stage::new(Some(game(&[]))), crate::maps::MAP.replace("CELLS", crate::maps::DATA[0]));
    stage.outside.borrow_mut().dropped =
        vec![("t.png".into(), Picture::new([8, 8]).write()), ("m.tmx".into(), map.into())];
    assert!(build(stage.files()).maps.contains_key("m"));
}

#[test]
fn a_level_of_a_series_is_generated_and_played() {
    let main = b"local function play(level) print('level ' .. level) os.wait(1000) end
        series.declare { { levels = enum.range(7, 7), play = play } }
        series.menu()";
    let mut stage = Stage::new(Some(game(&[("main.lua", main)])));
    stage.click("Project");
    stage.see("Generate levels");
    stage.click("Generate levels");
    stage.see("Play level ");
    let first = stage.harness.get_all_by_label_contains("Play level ").next().unwrap().rect();
    stage.drag(&[first.center()], Primary);
    stage.see("level 7");
}

#[test]
fn a_long_list_of_assets_folds_away() {
    let names = Vec::from_iter((0..7).map(|number| format!("part{number}.lua")));
    let mut stage = Stage::new(Some(game(&Vec::from_iter(names.iter().map(|name| (name.as_str(), &b""[..]))))));
    stage.click("Fold the list");
    assert!(!stage.shows("part6.lua"));
    stage.click("Show the list");
    assert!(stage.shows("part6.lua"));
}

#[test]
fn a_conflict_is_asked_about() {
    let mut stage = Stage::new(Some(game(&[])));
    stage.click("Code");
    stage.send(Event::Text("-- ours".into()));
    stage.outside.borrow_mut().store.write("main.lua", Some(b"-- theirs")).unwrap();
    stage.see("Changed in two places");
    stage.harness.run_steps(2);
    stage.click("The studio's");
    assert_eq!(stage.text("main.lua"), "-- ours");
    assert!(stage.files().values().any(|bytes| bytes == b"-- theirs"));
}

#[test]
fn a_dropped_file_is_added_whole_and_deleting_it_can_be_undone() {
    let (mut stage, flac) =
        (Stage::new(Some(game(&[]))), include_bytes!("../../../project/tests/import/sound/a440.flac"));
    stage.outside.borrow_mut().dropped.push(("a440.flac".into(), flac.into()));
    stage.see("Read-only");
    stage.click("Open in its own editor");
    assert_eq!(stage.outside.borrow().opened, ["sound/a440.flac"]);
    stage.drag(&[stage.rect("a440").center()], Secondary);
    stage.click("Delete");
    assert!(!stage.files().contains_key("sound/a440.flac"));
    stage.press(CTRL, Key::Z);
    assert_eq!(stage.files()["sound/a440.flac"], flac);
}
