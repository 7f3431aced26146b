use std::time::{Duration, Instant};

use everett_studio::documents::Document;
use everett_studio::documents::picture::Picture;
use everett_studio::documents::text::Text;
use everett_studio::host::desktop::DiskStore;
use everett_studio::workspace::{Asset, FileMap, KEPT_FOLDER, Kind, MemoryStore, Side, Store, Workspace, archive};
use proptest::prelude::*;

use crate::{build, game, maps, seeded};

fn sample() -> FileMap {
    game(&[
        ("cart.toml", b"\xEF\xBB\xBF# mine\r\ntitle='T'\r\n[art.a]  # hero\r\ngrid=[4,4]\r\n"),
        ("art/a.png", include_bytes!("../../../template/art/coin.png")),
        ("maps/m.tmx", maps::MAP.replace("CELLS", maps::DATA[2]).as_bytes()),
        ("maps/t.png", &Picture::new([8, 8]).write()),
        ("sound/s.mml", b"a: c ; one"),
    ])
}

fn open(files: FileMap) -> (Workspace, MemoryStore) {
    let store = MemoryStore::new(files);
    (Workspace::open(Box::new(store.clone())).unwrap(), store)
}

fn visible(store: &MemoryStore) -> FileMap {
    store.files().into_iter().filter(|(path, _)| !path.starts_with('.')).collect()
}

fn file(path: &str) -> Asset {
    Asset::File(path.into())
}

fn write(workspace: &mut Workspace, path: &str, text: &str) {
    workspace.edit(&file(path), "Typing", vec![(path.into(), Some(Text::new(text).into()))]).unwrap();
}

fn kept(store: &MemoryStore) -> Vec<String> {
    store
        .files()
        .into_iter()
        .filter(|(path, _)| path.starts_with(KEPT_FOLDER))
        .map(|(_, bytes)| String::from_utf8(bytes).unwrap())
        .collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Undo and redo are asked of whichever asset happens to be shown, as a maker who moves between tabs would.
    #[test]
    fn undoing_everything_gives_the_first_bytes_and_redoing_it_the_last(steps in prop::collection::vec((0..9, 0..20usize, "[a-c]"), 1..16), order in prop::collection::vec(0..99usize, 40)) {
        let (mut workspace, store) = open(sample());
        let mut seen = workspace.assets();
        for (step, index, name) in steps {
            let assets = workspace.assets();
            seen.extend(assets.clone());
            let asset = &assets[index % assets.len()];
            match step {
                0 | 1 => seen.extend(workspace.create([Kind::Code, Kind::Sprite, Kind::Map, Kind::Effect, Kind::Music][index % 5], &name, [4, 4], 4)),
                2 => seen.extend(workspace.rename(asset, &name)),
                3 => _ = workspace.delete(asset),
                4 => _ = workspace.undo(asset),
                5 => workspace.save().unwrap(),
                6 => {
                    let changes = workspace.change_manifest(|manifest| manifest.set(&["title"], &name)).unwrap();
                    workspace.edit(&Asset::Project, "Title", changes).unwrap();
                }
                _ => match (workspace.picture(asset.path()), asset.kind()) {
                    (Some(mut picture), _) => {
                        picture.pixels.set([1, 1], index as u8 % 2);
                        workspace.edit_more(asset, "Pencil", vec![(asset.path().into(), Some(picture.into()))]).unwrap();
                    }
                    (_, Kind::Code) => write(&mut workspace, asset.path(), &format!("-- {name}")),
                    _ => {}
                },
            }
        }
        seen.push(Asset::Project);
        let mut exhaust = |travel: fn(&mut Workspace, &Asset) -> Option<Asset>| {
            order.iter().for_each(|index| _ = travel(&mut workspace, &seen[index % seen.len()]));
            while seen.iter().any(|asset| travel(&mut workspace, asset).is_some()) {}
            workspace.save().unwrap();
            visible(&store)
        };
        let last = exhaust(Workspace::redo);
        prop_assert_eq!(exhaust(Workspace::undo), sample());
        prop_assert_eq!(exhaust(Workspace::redo), last);
    }
}

#[test]
fn opening_every_file_writes_none() {
    let (mut workspace, mut store) = open(sample());
    sample().keys().for_each(|path| assert!(!matches!(workspace.get(path).unwrap().document, Document::Other(..))));
    workspace.save().unwrap();
    assert_eq!(store.take_changes(), [""; 0]);
}

#[test]
fn undo_is_of_the_asset_that_is_shown() {
    let (mut workspace, _) = open(sample());
    write(&mut workspace, "main.lua", "a()");
    write(&mut workspace, "sound/s.mml", "d");
    assert_eq!(workspace.undo(&file("main.lua")), Some(file("main.lua")));
    assert_eq!(["main.lua", "sound/s.mml"].map(|path| workspace.text(path).unwrap().as_str().to_owned()), ["", "d"]);
}

#[test]
fn a_change_from_outside_is_picked_up_and_can_be_undone() {
    let (mut workspace, mut store) = open(sample());
    workspace.get("main.lua").unwrap();
    store.write("main.lua", Some(b"theirs")).and_then(|()| store.write("new.lua", Some(b""))).unwrap();
    workspace.poll().unwrap();
    assert_eq!(workspace.text("main.lua").unwrap().as_str(), "theirs");
    assert!(workspace.revision() > 0 && workspace.paths().contains("new.lua"));
    workspace.undo(&file("main.lua"));
    assert_eq!(workspace.text("main.lua").unwrap().as_str(), "");
}

#[test]
fn a_conflict_keeps_both_versions_even_before_it_is_answered() {
    for (winner, used, other) in [(Side::Studio, "ours", "theirs"), (Side::Outside, "theirs", "ours")] {
        let (mut workspace, mut store) = open(sample());
        write(&mut workspace, "main.lua", "ours");
        store.write("main.lua", Some(b"theirs")).unwrap();
        // The save comes before the news of the change.
        workspace.save().unwrap();
        assert_eq!(
            (workspace.conflict(), &store.files()["main.lua"][..], kept(&store)),
            (Some("main.lua"), &b"theirs"[..], vec!["ours".into()])
        );
        let copy = workspace.resolve("main.lua", winner).unwrap().unwrap();
        workspace.save().unwrap();
        assert_eq!([&store.files()["main.lua"], &store.files()[&copy]], [used.as_bytes(), other.as_bytes()]);
        assert_eq!(workspace.conflict(), None);
    }
}

#[test]
fn what_is_deleted_is_kept() {
    let (mut workspace, store) = open(sample());
    workspace.delete(&file("sound/s.mml")).and_then(|()| workspace.save()).unwrap();
    assert_eq!((store.files().contains_key("sound/s.mml"), kept(&store)), (false, vec!["a: c ; one".into()]));
}

#[test]
fn so_is_a_deleted_table_and_a_file_that_an_import_replaces() {
    let manifest = "title = 'T'\n[sound.e]\npreset = 'hit'\n";
    let (mut workspace, store) = open(game(&[("cart.toml", manifest.as_bytes()), ("main.lua", b"old")]));
    workspace.delete(&Asset::Effect("e".into())).unwrap();
    assert_eq!(workspace.import("MAIN.lua", b"new".into()).unwrap(), (file("main.lua"), true));
    workspace.save().unwrap();
    assert_eq!((&store.files()["main.lua"][..], kept(&store)), (&b"new"[..], vec![manifest.into(), "old".into()]));
}

#[test]
fn a_new_asset_of_each_kind_builds_and_so_does_each_once_renamed() {
    let (mut workspace, store) = open(sample());
    for (kind, name) in
        [(Kind::Code, "c"), (Kind::Sprite, "p"), (Kind::Map, "level"), (Kind::Effect, "e"), (Kind::Music, "tune")]
    {
        workspace.create(kind, name, [8, 8], 8).unwrap();
        assert!(workspace.create(kind, &name.to_uppercase(), [8, 8], 8).is_err());
    }
    for asset in workspace.assets().iter().filter(|asset| !asset.is_essential()) {
        workspace.rename(asset, &format!("{} é", asset.stem())).unwrap();
    }
    workspace.save().unwrap();
    let cart = build(store.files());
    assert_eq!(
        Vec::from_iter(cart.sprites.keys().chain(cart.maps.keys()).chain(cart.sounds.keys())),
        ["a é", "p é", "tiles é", "level é", "m é", "e é", "s é", "tune é"]
    );
    assert!(
        ["", "../x", "a:b", ".x", "a//b"].iter().all(|name| workspace.create(Kind::Code, name, [1, 1], 1).is_err())
    );
}

#[test]
fn a_folder_on_disk_is_saved_to_and_watched() {
    let folder = tempfile::tempdir().unwrap();
    let mut workspace =
        Workspace::open(Box::new(DiskStore::open(folder.path(), &egui::Context::default()).unwrap())).unwrap();
    write(&mut workspace, "lib/a.lua", "ours");
    workspace.save().unwrap();
    assert_eq!(std::fs::read(folder.path().join("lib/a.lua")).unwrap(), b"ours");
    std::fs::write(folder.path().join("lib/a.lua"), "theirs").unwrap();
    let start = Instant::now();
    while workspace.text("lib/a.lua").unwrap().as_str() != "theirs" {
        assert!(start.elapsed() < Duration::from_secs(30));
        std::thread::sleep(Duration::from_millis(10));
        workspace.poll().unwrap();
    }
}

#[test]
fn a_zip_gives_back_its_game_and_nothing_else_passes_for_one() {
    assert_eq!(archive::unpack(&archive::pack("outer/é", &sample()).unwrap()).unwrap(), sample());
    let notes = archive::pack("a", &FileMap::from([("notes.txt".into(), Vec::new())])).unwrap();
    assert!(archive::unpack(&notes).unwrap_err().to_string().contains("no cart.toml"));
    assert!(archive::unpack(b"PK").is_err());
}

/// Whatever still reads after damage must be written back whole.
#[test]
fn damaged_files_never_panic() {
    let mut files = sample();
    files.insert("game.zip".into(), archive::pack("a", &sample()).unwrap());
    let rounds = std::env::var("ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    for (path, original) in files {
        for round in 0..rounds {
            let (mut bytes, mut random) =
                (original.clone(), (0..).map(|draw| xxhash_rust::xxh3::xxh3_64_with_seed(&[draw], round) as usize));
            for _ in 0..=round % 3 {
                let [at, from] = [(); 2].map(|()| random.next().unwrap() % bytes.len().max(1));
                bytes.splice(
                    at..(at + round as usize % 2).min(bytes.len()),
                    original.iter().skip(from).take(1 + round as usize % 5).copied(),
                );
            }
            match Document::read(&path, &bytes.clone().into()) {
                Document::Picture(picture) => _ = picture.write(),
                document => assert_eq!(document.write(), bytes, "{path} in round {round}"),
            }
            _ = archive::unpack(&bytes);
        }
    }
}
