//! The library that is linked into a cart: the console's own Lua, and the natives that the game may call.

/// With the cart's sources, this decides every word of its ROM and the number of each native. So the order of each list
/// matters, and a cart's save states stay valid however later releases change their library.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Library {
    /// What the console must provide.
    pub natives: Vec<Binding>,
    /// The keys and fields that natives look for, such as `"controller"` and `"tint"`. A console ignores one that is
    /// not listed, so a new option cannot change the meaning of an older game's tables.
    pub names: Vec<String>,
    /// The path and the source of each Lua file.
    pub files: Vec<(String, String)>,
}

/// A function or a constant of the console's, and where Lua finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    /// A table and a field, such as `gfx.draw`.
    pub lua_name: String,
    /// The console's own name for it, which never changes its meaning.
    pub native: String,
}

impl Library {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Library::default()
    }

    /// The bytes of all its texts, and one more for each, so that empty ones count.
    pub fn size(&self) -> usize {
        let natives = self.natives.iter().flat_map(|binding| [&binding.lua_name, &binding.native]);
        let files = self.files.iter().flat_map(|(path, source)| [path, source]);
        natives.chain(&self.names).chain(files).map(|text| text.len() + 1).sum()
    }
}
