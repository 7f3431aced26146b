//! Save states. `docs/save-states.md` specifies the parts that are frozen.
//!
//! ```text
//! | header | work RAM, save RAM | save RAM at power-on | journal, zeros | body, zeros |
//! '--------------------------- frozen -------------------------------' '- by layout -'
//! ```
//!
//! Each part has a fixed place, so that a frontend's rewind, which compares states byte by byte, finds little changed.

mod body;
mod envelope;
mod journal;
mod rebuild;

use everett_lua::Vm;
use xxhash_rust::xxh3::xxh3_64;

pub(crate) use body::room_for_vm;
pub use envelope::SavedState;
pub(crate) use journal::Recorder;
pub use journal::{Event, Journal};
pub(crate) use rebuild::Rebuilder;
pub use rebuild::{Notice, Progress};

use crate::Tuning;

/// Stands for how a body is laid out, the Lua heap included.
///
/// It is the checksum of the body after a fixed run. When that changes, the test `the_layout_number_is_current` fails
/// and gives the number to put here.
const LAYOUT: u64 = 0x7E4A_4095_0A65_B22E;

/// The layout identifier: two consoles with the same one can take each other's bodies.
pub(crate) fn layout(vm: &Vm, tuning: Tuning) -> u64 {
    let Tuning { steps_per_tick, collect_at_every_allocation } = tuning;
    let parts = [LAYOUT, vm.program_hash(), steps_per_tick.into(), collect_at_every_allocation.into()];
    xxh3_64(bytemuck::bytes_of(&parts))
}

/// Why a state was not written, loaded or rebuilt. The messages are for players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum StateError {
    #[error("a state needs {expected} bytes, and there is room for {actual}")]
    NoRoom { expected: usize, actual: usize },
    #[error("this is not an Everett state")]
    NotAState,
    #[error("the state has format version {0}, which needs a newer Everett")]
    NewerVersion(u32),
    #[error("the state is truncated: it has {actual} bytes and needs {expected}")]
    Truncated { expected: usize, actual: usize },
    #[error("the state is damaged")]
    Damaged,
    #[error("the state is from another cart, or another build of this one")]
    OtherCart,
    #[error(
        "the state is from another version of Everett, and cannot be rebuilt: \
         its journal was full after {recorded} of {frames} frames"
    )]
    JournalFull { recorded: u64, frames: u64 },
    #[error("the state is from another version of Everett, and cannot be rebuilt: its replay went differently")]
    Diverged,
}

#[cfg(test)]
mod tests {
    use everett_cart::{Cart, Image, Sprite};

    use super::*;
    use crate::{Console, Input, Status};

    /// Leaves every kind of object in the heap, processes stopped in several ways, a suspended world and a frame in
    /// progress.
    const FIXED_RUN: &str = "
        local data = { 1, 2.5, 'text', 1 << 60, [{}] = print, setmetatable({}, { __mode = 'k' }), tostring({}) }
        for i = 1, 40 do data['key' .. i] = ('%d'):format(math.random(i)) end
        os.thread(function(...) local _ <close> = setmetatable({ ... }, { __close = print }) os.wait(99) end, data)
        os.thread(coroutine.wrap(load('while true do pcall(os.write, 1, os.read(\"controller\")) end')))
        os.thread(table.sort, { 3, 2, 1 }, function() os.wait(99) end)
        os.thread(string.gsub, 'abc', '.', function() os.wait(99) end)
        os.thread(function() while true do gfx.draw(gfx.sprite('dot'), 1, 2) os.write() end end)
        os.thread(function() while true do os.write('spot', { x = 1, y = 2 }) os.near('spot', 0, 0, 9) end end)
        os.kill(os.thread(print)) gfx.layer(2) gfx.clear(1) gfx.text('a', 1, 2) os.wait(2)
        gfx.rect(1, 2, 3, 4, 5) save.write({ 1 }) os.rumble(1, 99) collectgarbage()
        gfx.draw(gfx.batch(gfx.draw, gfx.new_sprite({ '1' }, gfx.new_palette { 1 }), 1, 2), 3, 4) gfx.camera(1, 2, 3)
        os.run(function() gfx.backdrop() os.write() gfx.backdrop() while true do data = { data[1] } end end)";

    #[test]
    fn the_layout_number_is_current() {
        let tuning = Tuning { steps_per_tick: 100_000, ..Tuning::default() };
        let mut cart = Cart::new("Layout", FIXED_RUN);
        let dot = Image { width: 1, height: 1, palette: 0, texels: vec![1] };
        cart.palettes.push([[255; 4]; 16]);
        cart.sprites.insert("dot".into(), Sprite { frames: vec![dot] });
        let mut console = Console::with_tuning(&cart, tuning).unwrap();
        for pad in 0..8 {
            console.tick(Input { pads: [pad; 4], ..Input::default() });
        }
        assert_eq!((console.status(), console.frame_count()), (&Status::Running, 3));
        let mut state = vec![0; console.state_size()];
        console.save_state(&mut state).unwrap();
        let found = SavedState::parse(&state).unwrap().header.body_checksum;
        assert!(found == LAYOUT, "the bytes of states have changed: in {}, set LAYOUT to {found:#018X}", file!());
    }
}
