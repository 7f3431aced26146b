//! Reads `cases.txt`, and makes a game of each case. The console's tests use this too.

use std::fs;

use everett_cart::{Cart, DataFile, Slice, SliceKey};
use everett_console::{Console, Input, Status, Tuning};

/// The bodies in this section are so short that each turn has several copies, or the loop itself would be timed.
const UNROLLED_SECTION: &str = "Instructions";
const COPIES: usize = 4;

pub struct Case {
    pub section: String,
    pub name: String,
    /// Its frames run the body as many times as work RAM says.
    pub code: String,
}

impl Case {
    /// A game's `main.lua`.
    pub fn source(&self) -> String {
        format!("{}{}", include_str!("helpers.lua"), self.code)
    }
}

/// Cases are read as the program runs, so a new case needs no new build.
fn read(path: &str) -> Vec<u8> {
    fs::read(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).expect("this runs in the repository")
}

/// The first is plain arithmetic.
pub fn all() -> Vec<Case> {
    let text = String::from_utf8(read("examples/budget/cases.txt")).expect("it is text");
    let (lines, mut section, mut cases) = (text.replace("\r\n", "\n").replace("\n  ", " "), "", Vec::new());
    for line in lines.lines().filter(|line| !line.is_empty() && !line.starts_with("--")) {
        if let Some(heading) = line.strip_prefix("# ") {
            section = heading;
            continue;
        }
        let line = line.replace("XY", "i * 37 % 448, i * 101 % 252");
        let [name, sizes, setup, body] = line.split('@').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("a case needs four parts: {line}");
        };
        let body = format!("do {body} end ").repeat(if section == UNROLLED_SECTION { COPIES } else { 1 });
        cases.extend(sizes.split(' ').map(|size| Case {
            section: section.into(),
            name: if size.is_empty() { name.into() } else { format!("{name} ({size})") },
            code: format!(
                "local N = tonumber('{size}') {setup}
                while true do for i = 1, turns() do {body} end os.write() end"
            ),
        }));
    }
    cases
}

pub struct Game {
    pub console: Console,
}

impl Game {
    /// Plays the frame that sets the case up. The art, maps and sounds are a frozen cart's, which has some of each.
    pub fn start(case: &Case) -> Result<Game, String> {
        let mut cart = Cart::from_bytes(&read("../../tests/frozen/v1/game.cart")).map_err(|error| error.to_string())?;
        (cart.metadata.ram_mib, cart.metadata.keyboard) = (64, true);
        let key = SliceKey { bounds: [1, 1, 8, 8], border: Some([2; 4]), pivot: None };
        cart.slices.insert("hero".into(), vec![Slice { name: "box".into(), keys: [(0, key)].into() }]);
        for size in [16, 100_000] {
            cart.data.insert(format!("data/{size}"), DataFile(vec![b'x'; size]));
        }
        cart.sources = [("main.lua".into(), case.source().into())].into();
        everett_library::link(&mut cart);
        let boot = cart.library.files.iter_mut().find(|(path, _)| path == "/console/boot");
        boot.expect("every library has a boot file").1.insert_str(0, "internal = ... ");

        let tuning = Tuning { steps_per_tick: u32::MAX, ..Tuning::default() };
        let mut game = Game { console: Console::with_tuning(&cart, tuning).map_err(|error| error.to_string())? };
        game.play_frame(0).map(|()| game)
    }

    /// Fails with the cart's error.
    pub fn play_frame(&mut self, turns: u32) -> Result<(), String> {
        self.console.work_ram_mut()[..4].copy_from_slice(&turns.to_le_bytes());
        while !self.console.tick(Input::default()) {
            if let Status::Failed(report) = self.console.status() {
                return Err(report.clone());
            }
        }
        Ok(())
    }
}
