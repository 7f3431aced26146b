//! Carts for the tests.

use everett_cart::Cart;

use crate::in_repository;

/// The game in `carts/tennis`.
pub fn tennis() -> Cart {
    cart_tool::project::load(&in_repository("carts/tennis")).unwrap()
}

/// The cart in `tests/carts/echo`, which prints what happens on each device.
pub fn echo() -> Cart {
    cart_tool::project::load(&in_repository("tests/carts/echo")).unwrap()
}

/// The cart in `tests/carts/probe`, whose `main.lua` says what it reports.
pub fn probe() -> Cart {
    cart_tool::project::load(&in_repository("tests/carts/probe")).unwrap()
}

/// A cart that runs some Lua in every frame.
pub fn each_frame(lua: &str) -> Cart {
    everett_library::cart("Test", format!("while true do\n{lua}\nos.write()\nend"))
}

/// What the probe prints in each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// Counted from 0.
    pub frame: u64,
    /// Depends on every random number so far, and on work RAM's first byte in every frame.
    pub history: u64,
    /// Work RAM's first byte.
    pub byte: u64,
    /// How often the cart has booted with this save RAM, this time included.
    pub boots: u64,
}

impl Report {
    /// The report in a line of a log, if it has one.
    pub fn parse(line: &str) -> Option<Report> {
        let mut numbers = line.split_once("probe\t")?.1.split('\t').map(|number| number.parse().ok());
        let mut next = || numbers.next().flatten();
        Some(Report { frame: next()?, history: next()?, byte: next()?, boots: next()? })
    }
}
