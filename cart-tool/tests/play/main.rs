//! `cart-tool run`, `exec`, `test`, `bench`, `recover`, `levels` and `score`, run as a maker runs them.

mod bench;
mod carts;
mod debug;
mod every_cart;
mod exec;
mod hostile;
mod levels;
mod run;
mod score;
mod states;
mod test;

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::Command;

use everett_video::{HEIGHT, Picture, WIDTH};
use tempfile::TempDir;

const CART_TOOL: &str = env!("CARGO_BIN_EXE_cart-tool");

/// A square that pad 1 moves.
const MOVER: &str = "local x = 10
while true do
  x = x + os.read1('controller').dx
  gfx.rect(x, 10, 4, 4, 0xFF8000)
  os.wait(1)
end";

/// A scratch folder to run commands in, with a source folder named `game`.
struct Game(TempDir);

struct Printed {
    stdout: String,
    stderr: String,
}

impl Game {
    fn new(main: &str) -> Self {
        let game = Self(TempDir::new().unwrap());
        game.write("game/cart.toml", "title = 'Test'").write("game/main.lua", main);
        game
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    #[track_caller]
    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).unwrap()
    }

    #[track_caller]
    fn text(&self, file: &str) -> String {
        String::from_utf8(self.read(file)).unwrap()
    }

    #[track_caller]
    fn picture(&self, file: &str) -> Picture {
        let mut reader = png::Decoder::new(Cursor::new(self.read(file))).read_info().unwrap();
        assert_eq!(reader.info().size(), (WIDTH as u32, HEIGHT as u32));
        let mut rgb = vec![0; WIDTH * HEIGHT * 3];
        reader.next_frame(&mut rgb).unwrap();
        Picture::from_fn(|x, y| color(&rgb[(y * WIDTH + x) * 3..]))
    }

    #[track_caller]
    fn ends_with_status(&self, command: &mut Command, status: i32) -> Printed {
        let output = command.current_dir(&self.0).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{stdout}{stderr}");
        Printed { stdout, stderr }
    }

    #[track_caller]
    fn succeeds(&self, args: &str) -> Printed {
        self.ends_with_status(Command::new(CART_TOOL).args(args.split(' ')), 0)
    }

    #[track_caller]
    fn fails(&self, args: &str, expected: &[&str]) -> Printed {
        let printed = self.ends_with_status(Command::new(CART_TOOL).args(args.split(' ')), 1);
        assert_has(&printed.stderr, expected);
        printed
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

fn color(rgb: &[u8]) -> u32 {
    u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}
