//! How hard a cart works the console.

use std::fmt;

/// Figures for makers. No cart can see them, and no state holds them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// The steps of the last finished frame, over all of its ticks.
    pub steps: u64,
    /// The steps that a frame can take without being late.
    pub steps_per_tick: u64,
    /// The bytes of Lua RAM that the last collection found live.
    pub lua_bytes: usize,
    /// The bytes in use now, garbage included. What is live is no more than this, and
    /// [`Console::measure_lua_bytes`](crate::Console::measure_lua_bytes) finds it exactly.
    pub lua_used_bytes: usize,
    /// The bytes of Lua RAM.
    pub lua_capacity: usize,
    /// The records of the frame that is shown.
    pub sprites: usize,
    /// The records that sprite-info holds.
    pub sprite_capacity: usize,
    /// The running world's processes.
    pub processes: usize,
    /// The worlds that are running or suspended.
    pub worlds: usize,
    /// The ticks that have ended in mid-frame since the console was made or reset.
    pub late_ticks: u64,
}

/// The lines of the overlay.
impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "steps     {} ({}%)", self.steps, self.steps.saturating_mul(100) / self.steps_per_tick.max(1))?;
        writeln!(f, "Lua RAM   {} of {} KiB, garbage too", self.lua_used_bytes >> 10, self.lua_capacity >> 10)?;
        writeln!(f, "          {} KiB live when last collected", self.lua_bytes >> 10)?;
        writeln!(f, "sprites   {} of {}", self.sprites, self.sprite_capacity)?;
        writeln!(f, "processes {}", self.processes)?;
        write!(f, "late      {}", self.late_ticks)
    }
}
