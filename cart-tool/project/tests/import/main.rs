//! Games whose files are in memory become the carts that they describe.

mod art;
mod aseprite;
mod cache;
mod compositor;
mod diagnostics;
mod folder;
mod fonts;
mod gifs;
mod ldtk;
mod manifest;
mod palettes;
mod sound;
mod tiled;

use everett_cart::Cart;
use everett_project::{Cache, Memory, Outcome, Variant};

/// A source folder named `game`.
struct Game(Memory);

impl Game {
    fn new() -> Self {
        Self(Memory::default()).with("cart.toml", "title = \"Test\"\n").with("main.lua", "print(1)\n")
    }

    fn with(mut self, file: &str, contents: impl AsRef<[u8]>) -> Self {
        self.0.insert(format!("game/{file}"), contents.as_ref());
        self
    }

    fn build(&self) -> Outcome<Cart> {
        everett_project::build(&self.0, "game".as_ref(), Variant::default(), &Cache::default())
    }

    #[track_caller]
    fn fails(&self, expected: &[&str]) {
        let Err(error) = self.build().result else { panic!("it was built, though {expected:?} was expected") };
        let message = error.to_string().replace('\\', "/");
        assert!(expected.iter().all(|part| message.contains(part)), "{message}");
    }

    /// One on each line.
    #[track_caller]
    fn warnings(&self) -> String {
        let mut text = String::new();
        self.build().report(|warning| text += &format!("{warning}\n").replace('\\', "/")).unwrap();
        text
    }

    #[track_caller]
    fn bytes(&self) -> Vec<u8> {
        self.build().result.unwrap().to_bytes().unwrap()
    }

    #[track_caller]
    fn cart(&self) -> Cart {
        Cart::from_bytes(&self.bytes()).unwrap()
    }
}
