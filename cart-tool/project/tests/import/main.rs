//! Games whose files are in memory become the carts that they describe.

mod apng;
mod art;
mod aseprite;
mod cache;
mod csv;
mod diagnostics;
mod folder;
mod fonts;
mod gifs;
mod ldtk;
mod manifest;
mod orientations;
mod palettes;
mod slices;
mod sound;
mod tiled;
mod tiled_json;

use everett_cart::Cart;
use everett_console::{Console, Input};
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

/// A console after the first frame of a cart with another `main.lua`.
fn play(cart: &Cart, main: &str) -> Console {
    let mut cart = cart.clone();
    cart.sources.insert("main.lua".into(), main.into());
    everett_library::link(&mut cart);
    let mut console = Console::new(&cart).unwrap();
    console.tick(Input::default());
    console
}

/// What a cart prints, with spaces for tabs and bars between its lines.
#[track_caller]
fn printed(cart: &Cart, main: &str) -> String {
    let console = play(cart, main);
    if let everett_console::Status::Failed(report) = console.status() {
        return report.clone();
    }
    String::from_utf8_lossy(console.printed()).trim_end().replace('\t', " ").replace('\n', " | ")
}
