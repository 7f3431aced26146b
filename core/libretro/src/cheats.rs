//! Cheat codes: `ADDRESS:BYTE` in hexadecimal, several joined by `+`. Each is written to work RAM before every frame.

use std::collections::BTreeMap;

use everett_console::memory::WORK_RAM_BYTES;

/// Why a code was refused. The messages are for players.
#[derive(Debug, thiserror::Error)]
pub enum CheatError {
    #[error("the cheat \"{0}\" is not ADDRESS:BYTE in hexadecimal, such as 01F:63")]
    Form(String),
    #[error("the cheat \"{0}\" is outside work RAM, which ends at {last:X}", last = WORK_RAM_BYTES - 1)]
    Address(String),
}

/// The codes that are on, by the frontend's index for them.
#[derive(Default)]
pub struct Cheats(BTreeMap<u32, Vec<(usize, u8)>>);

impl Cheats {
    /// Replaces a cheat. With no code, or one with any bad part, it is off.
    pub fn set(&mut self, index: u32, code: Option<&str>) -> Result<(), CheatError> {
        self.0.remove(&index);
        let parts = code.unwrap_or_default().split('+').map(str::trim).filter(|part| !part.is_empty());
        self.0.insert(index, parts.map(parse).collect::<Result<_, _>>()?);
        Ok(())
    }

    pub fn apply(&self, work_ram: &mut [u8]) {
        for &(address, byte) in self.0.values().flatten() {
            work_ram[address] = byte;
        }
    }
}

fn parse(part: &str) -> Result<(usize, u8), CheatError> {
    let hex = |digits: &str| usize::from_str_radix(digits.trim().to_lowercase().trim_start_matches("0x"), 16).ok();
    let write = part.split_once(':').and_then(|(address, byte)| Some((hex(address)?, hex(byte)?.try_into().ok()?)));
    match write {
        Some((address, byte)) if address < WORK_RAM_BYTES => Ok((address, byte)),
        Some(_) => Err(CheatError::Address(part.into())),
        None => Err(CheatError::Form(part.into())),
    }
}
