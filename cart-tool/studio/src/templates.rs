//! What new games and assets start as.

use anyhow::{Context, Result};

use crate::documents::grid::Grid;
use crate::documents::manifest::Manifest;
use crate::documents::picture::Picture;
use crate::documents::text::Text;
use crate::workspace::FileMap;

/// A game that can be copied.
pub struct Example {
    pub folder: &'static str,
    pub files: &'static [(&'static str, &'static [u8])],
}

/// The repository's games, which the build script gathers.
pub const EXAMPLES: &[Example] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

pub const EMPTY: Example =
    Example { folder: "my-game", files: &[("cart.toml", MANIFEST.as_bytes()), ("main.lua", MAIN.as_bytes())] };

const MANIFEST: &str = "title = \"My game\"\nseed = \"random\"\n";

const MAIN: &str = r#"-- The game shows each change as you make it. Try another number.

local hero = { x = 224, y = 140, sx = 4 }
gfx.clear(0x1B2140)

while true do
  local pad = os.read1("controller")
  hero.x = hero.x + 2 * pad.dx
  hero.y = hero.y + 2 * pad.dy

  -- When you have drawn a hero, use gfx.animate("hero") here.
  hero.spr = gfx.invader(11173)
  gfx.draw(hero)

  gfx.text("Hello!", 188, 80, 0xFFD04A, { scale = 2 })
  os.write() -- This ends the frame.
end
"#;

pub const TUNE: &str = "t120\nlead: @lead o5\nbass: @triangle o3\ndrums: @drums\nlead: r1 r1\n";

/// How many of the [`tiles`] are solid.
pub const SOLID_TILES: u32 = 4;

impl Example {
    fn manifest(&self) -> Result<Manifest> {
        let (_, bytes) = self.files.iter().find(|(path, _)| *path == "cart.toml").context("it has no cart.toml")?;
        Manifest::parse(&Text::read(bytes)?)
    }

    pub fn title(&self) -> String {
        let title = self.manifest().ok().and_then(|it| Some(it.get(&["title"])?.as_str()?.to_owned()));
        title.unwrap_or("My game".into())
    }

    pub fn original(&self) -> FileMap {
        self.files.iter().map(|&(path, bytes)| (path.to_owned(), bytes.to_vec())).collect()
    }

    /// A copy has an id of its own, so that it does not share the original's saves.
    pub fn copy(&self, title: &str, id: u64) -> Result<FileMap> {
        let (mut files, mut manifest) = (self.original(), self.manifest()?);
        manifest.set(&["title"], title);
        manifest.set(&["id"], format!("{id:016x}"));
        files.insert("cart.toml".into(), manifest.to_text().write());
        Ok(files)
    }
}

/// Eight columns of tiles in the default palette: grass, earth, bricks and stone, water, a bush and a cloud.
/// The other rows are room for more.
pub fn tiles(side: i32) -> Picture {
    // Three discs, in sixteenths of a tile, make a bush or a cloud.
    let is_in_a_puff = |x: i32, y: i32| {
        let [x, y] = [x, y].map(|it| it * 16 / side);
        [(3, 13, 12), (8, 11, 22), (12, 13, 12)].iter().any(|(a, b, area)| (x - a).pow(2) + (y - b).pow(2) <= *area)
    };
    let mut picture = Picture::new([8 * side, 4 * side]);
    picture.pixels = Grid::from_fn(picture.pixels.size(), |[across, down]| {
        let (x, y, half) = (across % side, down % side, (side / 2).max(1));
        let earth = if (x * 7 + y * 11 + x * y) % 17 == 0 { 5 } else { 15 };
        match (across / side, down / side) {
            (0, 0) if y < side / 8 => 9,
            (0, 0) if y < side / 4 + i32::from(x % 4 < 2) => 10,
            (0 | 1, 0) => earth,
            (2, 0) if y % half == half - 1 || (x + y / half * half) % side == 0 => 5,
            (2, 0) => {
                if y % half == 0 {
                    7
                } else {
                    6
                }
            }
            (3, 0) if x == side - 1 || y == side - 1 => 1,
            (3, 0) => {
                if x == 0 || y == 0 {
                    3
                } else {
                    2
                }
            }
            (4, 0) if y < 2 - x / 4 % 2 => 0,
            (4, 0) if y < 3 - x / 4 % 2 => 12,
            (4 | 5, 0) => 11,
            (6, 0) if is_in_a_puff(x, y) => 9 + u8::from(is_in_a_puff(x, y - 1) && (x + 2 * y) % 7 != 0),
            (7, 0) if is_in_a_puff(x, y + side / 4) && y < 3 * side / 4 => 4,
            _ => 0,
        }
    });
    picture
}
