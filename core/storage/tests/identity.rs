//! A game's saves follow it through changes of title, folder and id.

use std::fs;

use everett_cart::Metadata;
use everett_storage::Identity;
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

struct Computer(TempDir);

impl Computer {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn find(&self, file: &str, id: Option<&str>, title: &str) -> Identity {
        let metadata = Metadata { id: id.map(String::from), ..Metadata::new(title) };
        fs::write(self.0.path().join(file), "").unwrap();
        Identity::find(self.0.path(), &metadata, &self.0.path().join(file)).unwrap()
    }

    /// Plays the game in a file, and gives the name of its saves.
    fn play(&self, file: &str, id: Option<&str>, title: &str) -> String {
        let identity = self.find(file, id, title);
        identity.remember(self.0.path());
        identity.name
    }

    fn remove(&self, file: &str) {
        fs::remove_file(self.0.path().join(file)).unwrap();
    }

    /// Leaves a save as release 0.1.0 did.
    fn old_save(&self, folder: &str, slug: &str, id: &str, title: &str) -> String {
        let name = format!("{slug}-{:016x}", xxh3_64(format!("{id}\0{title}").as_bytes()));
        everett_storage::write_atomically(&self.0.path().join(folder).join(format!("{name}.srm")), b"").unwrap();
        name
    }
}

#[test]
fn a_game_with_an_id_keeps_the_name_of_the_first_release_through_any_move_and_title() {
    let computer = Computer::new();
    for (file, title) in [("a.cart", "My: game"), ("b.png", "My: game"), ("c.cart", "Renamed")] {
        assert_eq!(computer.play(file, Some("mine"), title), "my-game-4ca3277b0ce44a8b");
    }
    assert_ne!(computer.play("a.cart", Some("yours"), "My: game"), "my-game-4ca3277b0ce44a8b");
    let keys = computer.find("c.cart", Some("mine"), "Renamed").former_page_keys();
    assert!(keys.len() == 2 && keys.contains("4ca3277b0ce44a8b"));
}

#[test]
fn a_game_with_no_id_keeps_its_saves_when_it_moves_is_renamed_or_gains_an_id() {
    let computer = Computer::new();
    let first = computer.find("a.cart", None, "Snake");
    let name = computer.play("a.cart", None, "Snake");
    assert_eq!(computer.play("a.PNG", None, "Snake"), name);
    assert_ne!(computer.play("namesake.cart", None, "Snake"), name);

    ["a.cart", "a.PNG"].iter().for_each(|file| computer.remove(file));
    assert_eq!(computer.play("moved.cart", None, "Snake"), name);
    assert_ne!(computer.play("a.cart", None, "Snake"), name, "another game has taken its old place");
    assert_eq!(computer.play("moved.cart", None, "Worm"), name);
    assert_eq!(computer.find("moved.cart", None, "Worm").page_key(), first.page_key());
    assert_eq!(computer.play("moved.cart", Some("new"), "Worm"), name);
    assert_eq!(computer.play("anywhere.cart", Some("new"), "Eel"), name);
}

#[test]
fn saves_of_the_first_release_are_found_under_an_earlier_title_and_stay_apart_if_they_were() {
    let computer = Computer::new();
    let old = computer.old_save("retroarch", "old-title", "one", "Old Title");
    assert_eq!(computer.play("a.cart", Some("one"), "New title"), old);

    let [original, copy] =
        ["Original", "Copy"].map(|title| computer.old_save("saves", &title.to_lowercase(), "two", title));
    for _ in 0..2 {
        assert_eq!(computer.play("original.cart", Some("two"), "Original"), original);
        assert_eq!(computer.play("copy.cart", Some("two"), "Copy"), copy);
    }
}

#[test]
fn a_save_of_the_first_release_that_a_move_has_stranded_is_offered_once() {
    let computer = Computer::new();
    computer.old_save("saves", "snake", "0123456789abcdef", "Snake");
    computer.old_save("saves", "snake-two", "0123456789abcdef", "Snake Two");
    let namesakes = || computer.find("a.cart", None, "Snake").namesakes(computer.0.path()).len();
    assert_eq!(namesakes(), 1);
    computer.play("a.cart", None, "Snake");
    assert_eq!(namesakes(), 0);
}
