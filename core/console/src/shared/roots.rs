//! The console's way into the Lua heap.

use everett_lua::{Result, Table, Value, Vm};

/// The Lua values that the console holds. Collections move them, so they are looked up at each use.
///
/// Those up to `Backdrop` belong to the running world. A state holds them in this order, so a new one goes last.
#[derive(Clone, Copy)]
pub(crate) enum Root {
    /// The record of the world that is waiting for this one.
    Suspended,
    Processes,
    /// From keys to frozen lists of values; nil while there are none.
    Reads,
    Writes,
    /// What `"controller"` gives in this frame, once it has been read.
    Pads,
    Mouse,
    /// The blobs of the made sprites that this frame has drawn; nil while there are none.
    Drawn,
    /// This frame's calls of `gfx.map`.
    Maps,
    /// A snapshot of the picture that was on screen when the world began.
    Backdrop,
    /// What `os.run` is about to return.
    Result,
    /// The backdrop of the frame that is shown, if it has one.
    ShownBackdrop,
    /// What was `Drawn` in the frame that is shown.
    ShownDrawn,
    /// The backdrop for a world that starts now, if one has been made since the last frame was shown.
    Snapshot,
    /// The list that a key with no values gives.
    NoValues,
    /// The `pressed` or `released` of a pad on which nothing happened.
    NoButtons,
    /// From the handles of made sprites and maps, weakly, to their contents, and from processes to their clips.
    Handles,
    /// The pool of palettes that are made at run time.
    MadePalettes,
    /// The edits of maps.
    Edits,
    /// The tables that `map.tile` has given, by the tile's index.
    Tiles,
    /// The code that the level menu shows in a corner during play.
    Caption,
    /// The process of the bot that a tool is running.
    Bot,
    /// The code of the level that is being played.
    Level,
    /// What was `Maps` in the frame that is shown.
    ShownMaps,
    /// From a world's depth to its extras, such as mailboxes; nil until a world has any.
    Extras,
}

impl Root {
    pub const OF_WORLD: [Root; 9] = [
        Root::Suspended,
        Root::Processes,
        Root::Reads,
        Root::Writes,
        Root::Pads,
        Root::Mouse,
        Root::Drawn,
        Root::Maps,
        Root::Backdrop,
    ];

    #[inline]
    pub fn get(self, vm: &Vm) -> Value {
        vm.root(self as usize)
    }

    #[inline]
    pub fn set(self, vm: &mut Vm, value: impl Into<Value>) {
        vm.set_root(self as usize, value.into());
    }

    /// The table that it holds, which is made at its first use.
    pub fn table(self, vm: &mut Vm) -> Result<Table> {
        self.get(vm).as_table().map_or_else(|| vm.new_table(0, 0).inspect(|&table| self.set(vm, table)), Ok)
    }

    pub fn take(self, vm: &mut Vm) -> Value {
        let value = self.get(vm);
        self.set(vm, Value::NIL);
        value
    }
}

/// A count that the console itself has put in the heap. In a crafted state it may be anything.
pub(crate) fn stored_count(vm: &Vm, value: Value) -> Option<usize> {
    u32::try_from(vm.number(value)?.to_integer()?).ok().map(|count| count as usize)
}
