//! `tests/output/`, where a failed test leaves its pictures.
//!
//! Hashes cannot give the expected picture back, and every frame's would be too many to keep. So the folder keeps the
//! cart that last passed, which draws any of them again.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use everett_cart::Cart;
use everett_debugger::{Debugger, Difference, DifferenceKind};
use everett_session::{Playback, Replay};
use everett_video::Picture;

use super::Test;
use crate::renderer::Renderer;
use crate::{capture, output, project};

const PASSED_CART: &str = "passed.cart";
const PICTURES: [&str; 3] = ["actual", "expected", "difference"];
const DIFFERENCE_COLOR: u32 = 0xFF00FF;

pub struct Evidence {
    folder: PathBuf,
}

impl Evidence {
    pub fn new(tests: &Path) -> Self {
        Self { folder: tests.join("output") }
    }

    /// Removes the pictures of an earlier failure, which would mislead.
    pub fn clear(&self, test: &Test) {
        for kind in PICTURES {
            // Usually there is none, and one that cannot be removed is no reason to fail the test.
            let _ = fs::remove_file(self.folder.join(picture_name(test, kind)));
        }
    }

    /// Writes the pictures of a failure, and returns the lines that say where they are.
    pub fn leave(&self, test: &Test, actual: &Picture, expected: Option<&Picture>) -> String {
        let difference = expected.map(|expected| difference(actual, expected));
        let pictures = [Some(actual), expected, difference.as_ref()].into_iter().flatten();
        let leave = |(kind, picture): (&str, &Picture)| match capture::png(picture)
            .and_then(|png| self.write(&picture_name(test, kind), &png))
        {
            Ok(path) => format!("\n  {kind:<10}  {}", path.display()),
            Err(error) => format!("\n  {kind:<10}  {error:#}"),
        };
        PICTURES.into_iter().zip(pictures).map(leave).collect()
    }

    pub fn keep_cart(&self, cart: &Cart) -> Result<()> {
        let bytes = cart.to_bytes()?;
        if !fs::read(self.folder.join(PASSED_CART)).is_ok_and(|kept| kept == bytes) {
            self.write(PASSED_CART, &bytes)?;
        }
        Ok(())
    }

    /// What the cart that last passed draws on a frame, if it is there and gets that far.
    pub fn picture_that_passed(&self, replay: &Replay, frame: u64) -> Option<Picture> {
        let cart = project::load(&self.folder.join(PASSED_CART)).ok()?;
        let mut playback = Playback::muted(&cart, replay.clone()).ok()?;
        (0..=frame).try_for_each(|_| playback.play_frame(&mut io::sink())).ok()?;
        Some(Renderer::software().render(&playback.console.frame()).clone())
    }

    /// The lines that name the first draw, or else the first sound, in which a frame differs from the cart that last passed.
    pub fn first_difference(&self, cart: &Cart, replay: &Replay, frame: u64, is_in_picture: bool) -> Option<String> {
        let open = |cart: Cart| {
            Some(Debugger::new(cart.clone().into(), Playback::new(&cart, replay.clone()).ok()?, frame + 1))
        };
        let (mut new, mut old) = (open(cart.clone())?, open(project::load(&self.folder.join(PASSED_CART)).ok()?)?);
        let (what, Difference { kind, moment, process, place, source }) = match is_in_picture {
            true => ("draw", new.first_differing_draw(&mut old, frame)?),
            false => ("sound", new.first_differing_sound(&mut old, frame)?),
        };
        let how = match kind {
            DifferenceKind::New => format!("the first {what} that differs is"),
            DifferenceKind::Missing => format!("a {what} is missing, which the last build to pass made"),
            DifferenceKind::ShownDifferently => {
                "no draw differs, but the art, palette, camera or order does for one".into()
            }
        };
        Some(format!("\n  {how} at {}:{}, in {process}, at moment {moment}\n      {source}", place.file, place.line))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let ignore_file = self.folder.join(".gitignore");
        if !ignore_file.exists() {
            output::write_atomically(&ignore_file, b"*\n")?;
        }
        let path = self.folder.join(name);
        output::write_atomically(&path, bytes)?;
        Ok(path)
    }
}

fn picture_name(test: &Test, kind: &str) -> String {
    format!("{}.{kind}.png", test.input.file_stem().unwrap_or_default().display())
}

/// The pixels that differ, on a quarter-bright copy of the rest.
fn difference(actual: &Picture, expected: &Picture) -> Picture {
    Picture::from_fn(|x, y| match actual.pixel(x, y) {
        same if same == expected.pixel(x, y) => same >> 2 & 0x3F3F3F,
        _ => DIFFERENCE_COLOR,
    })
}
