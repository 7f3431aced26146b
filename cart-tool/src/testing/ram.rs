//! Watches for a game that comes near the end of its Lua RAM.

use std::fmt;

use everett_console::{Console, Statistics};

/// The share of Lua RAM past which a maker is warned.
const WARNING_PERCENT: u64 = 75;

#[derive(Default)]
pub struct RamWatch {
    /// The statistics when live data was last measured, and the garbage that that found.
    measured: (Statistics, usize),
    pub warning: Option<Warning>,
}

/// The first frame on which too much was live.
pub struct Warning {
    frame: u64,
    live: u64,
    capacity: u64,
}

impl RamWatch {
    /// Looks at the frame that has just finished. Measuring costs a collection, so it is done only when it could warn.
    pub fn look(&mut self, console: &mut Console) {
        if self.warning.is_some() {
            return;
        }
        let (now, then) = (console.statistics(), self.measured.0);
        let capacity = now.lua_capacity as u64;
        let is_too_much = |bytes: usize| bytes as u64 * 100 > capacity * WARNING_PERCENT;
        let has_collected = now.lua_bytes != then.lua_bytes || now.lua_used_bytes < then.lua_used_bytes;
        if has_collected {
            self.measured = (now, 0);
        }

        let mut live = now.lua_bytes;
        if is_too_much(now.lua_used_bytes - self.measured.1) {
            let measured = console.measure_lua_bytes();
            self.measured = (now, now.lua_used_bytes.saturating_sub(measured));
            live = live.max(measured);
        }
        if is_too_much(live) {
            self.warning = Some(Warning { frame: console.frame_count() - 1, live: live as u64, capacity });
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { frame, live, capacity } = self;
        write!(f, "the game passes {WARNING_PERCENT}% of its {} MiB of RAM on frame {frame}, ", capacity >> 20)?;
        write!(f, "with {} KiB live: raise `ram` in cart.toml", live >> 10)
    }
}
