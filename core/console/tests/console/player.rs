//! A front end for tests.

use everett_cart::{Cart, Image, Sprite};
use everett_console::{BUTTONS, Console, Input, Status, Tuning};
use everett_video::{Picture, SoftwareRenderer};

pub const RED: u32 = 0xFF_0000;
pub const GREEN: u32 = 0x00_FF00;
pub const BLUE: u32 = 0x00_00FF;

/// A cart with `main`, a red 4x4 `dot`, and `things/bar`, whose two 6x2 frames are green and blue.
pub fn cart(main: &str) -> Cart {
    let mut cart = everett_library::cart("Test", main);
    let mut palette = [[0; 4]; 16];
    palette[1..4].copy_from_slice(&[[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]]);
    cart.palettes = vec![palette, [[255; 4]; 16]];
    let image =
        |width, height, index| Image { width, height, palette: 0, texels: vec![index; usize::from(width * height)] };
    cart.sprites.insert("dot".into(), Sprite { frames: vec![image(4, 4, 1)] });
    cart.sprites.insert("things/bar".into(), Sprite { frames: vec![image(6, 2, 2), image(6, 2, 3)] });
    cart
}

/// Pad 1 holding the buttons named.
pub fn holding(buttons: &str) -> Input {
    let bit = |name| 1 << BUTTONS.iter().position(|&button| button == name).expect("a button's name");
    Input { pads: [buttons.split_whitespace().map(bit).sum(), 0, 0, 0], ..Input::default() }
}

pub fn steps_per_tick(steps_per_tick: u32) -> Tuning {
    Tuning { steps_per_tick, ..Tuning::default() }
}

pub struct Player {
    pub console: Console,
    /// All that the cart has printed.
    pub output: String,
}

impl Player {
    pub fn new(main: &str) -> Player {
        Player::with(&cart(main), Tuning::default())
    }

    pub fn with(cart: &Cart, tuning: Tuning) -> Player {
        // Tests add files to a cart, which may need more of the library.
        let mut cart = cart.clone();
        everett_library::link(&mut cart);
        Player { console: Console::with_tuning(&cart, tuning).unwrap(), output: String::new() }
    }

    pub fn tick(&mut self, input: Input) -> bool {
        let finished = self.console.tick(input);
        self.output += &String::from_utf8_lossy(self.console.printed());
        finished
    }

    /// Finishes a frame, and panics if the cart fails.
    #[track_caller]
    pub fn frame(&mut self, input: Input) -> &mut Player {
        while !self.tick(input) {
            if let Status::Failed(report) = self.console.status() {
                panic!("the cart failed: {report}");
            }
        }
        self
    }

    /// A frame for each set of buttons.
    #[track_caller]
    pub fn play(&mut self, frames: &[&str]) -> &mut Player {
        for buttons in frames {
            self.frame(holding(buttons));
        }
        self
    }

    #[track_caller]
    pub fn idle(&mut self, frames: usize) -> &mut Player {
        self.play(&vec![""; frames])
    }

    /// Ticks until the cart has ended or failed.
    pub fn finish(&mut self) -> Status {
        while self.console.status() == &Status::Running {
            assert!(self.console.frame_count() < 100_000, "the cart does not end");
            self.tick(Input::default());
        }
        self.console.status().clone()
    }

    /// What the cart prints before it ends.
    #[track_caller]
    pub fn printed(&mut self) -> String {
        match self.finish() {
            Status::Failed(report) => panic!("the cart failed: {report}"),
            _ => self.output.clone(),
        }
    }

    /// The report of the error that the cart must end in.
    #[track_caller]
    pub fn report(&mut self) -> String {
        match self.finish() {
            Status::Failed(report) => report,
            status => panic!("the cart did not fail: {status:?}"),
        }
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::new();
        SoftwareRenderer::new().render(&self.console.frame(), &mut picture);
        picture
    }

    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.picture().pixel(x, y)
    }

    pub fn state(&self) -> Vec<u8> {
        // Not zeros, so that a byte which is left unwritten shows.
        let mut state = vec![0xAA; self.console.state_size()];
        self.console.save_state(&mut state).unwrap();
        state
    }
}

/// What a cart prints before it ends, with a space for each tab and a bar between lines.
#[track_caller]
pub fn printed(main: &str) -> String {
    one_line(&Player::new(main).printed())
}

pub fn one_line(output: &str) -> String {
    output.trim_end().replace('\t', " ").replace('\n', " | ")
}

/// Checks that a cart fails with a message that names a line of `main.lua` and has these words.
#[track_caller]
pub fn assert_fails(main: &str, line: u32, words: &str) {
    assert_reports(&Player::new(main).report(), line, words);
}

#[track_caller]
pub fn assert_reports(report: &str, line: u32, words: &str) {
    let message = report.lines().next().unwrap();
    assert!(message.starts_with(&format!("main.lua:{line}: ")) && message.contains(words), "{report}");
}

/// A cart's first picture.
#[track_caller]
pub fn picture(main: &str) -> Picture {
    Player::new(main).idle(1).picture()
}
