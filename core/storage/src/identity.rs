//! What a game's saves are kept under, in the window, in RetroArch and in a browser.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use everett_cart::Metadata;
use xxhash_rust::xxh3::xxh3_64;

/// How much of a title goes into a file's name, for people to know it by.
const NAME_LENGTH: usize = 32;

/// The game's own id, or else one that stands for its path. A PNG cart has that of the `.cart` beside it.
pub fn id(metadata: &Metadata, game: &Path) -> Result<String> {
    if let Some(id) = &metadata.id {
        return Ok(id.clone());
    }
    let game = fs::canonicalize(game).with_context(|| game.display().to_string())?;
    let game = if game.is_file() { game.with_extension("cart") } else { game };
    Ok(format!("{:016x}", xxh3_64(game.as_os_str().as_encoded_bytes())))
}

/// Many games have the same title, and one that began as a copy of another has the same id, so it takes both to tell
/// them apart. Both outlast a rebuild.
pub fn save_key(metadata: &Metadata, game: &Path) -> Result<u64> {
    Ok(xxh3_64(&[id(metadata, game)?.as_bytes(), metadata.title.as_bytes()].join(&0)))
}

/// The key as a file's name, with no extension.
pub fn save_name(metadata: &Metadata, game: &Path) -> Result<String> {
    let words: Vec<_> = metadata.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").to_lowercase().chars().take(NAME_LENGTH).collect();
    Ok(format!("{name}-{:016x}", save_key(metadata, game)?))
}

#[cfg(test)]
mod tests {
    use everett_cart::Cart;

    use super::*;

    fn names_of_three_files(id: Option<&str>) -> [String; 3] {
        let folder = tempfile::tempdir().unwrap();
        let metadata = Metadata { id: id.map(String::from), ..Cart::new("My: game", "").metadata };
        ["game.cart", "game.PNG", "other.png"].map(|name| {
            fs::write(folder.path().join(name), "").unwrap();
            save_name(&metadata, &folder.path().join(name)).unwrap()
        })
    }

    #[test]
    fn with_no_id_a_png_cart_has_the_save_of_the_cart_beside_it() {
        let [cart, picture, other] = names_of_three_files(None);
        assert!(cart == picture && cart != other);
    }

    #[test]
    fn a_game_with_an_id_has_one_name_anywhere_and_in_every_release() {
        assert_eq!(names_of_three_files(Some("mine")), ["my-game-4ca3277b0ce44a8b"; 3]);
    }
}
