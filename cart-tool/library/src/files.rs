//! The library's Lua files, by the names that `require` or the library's own `import` takes.

pub(crate) type Files = &'static [(&'static str, &'static str)];

macro_rules! files {
    ($($folder:literal: $($name:literal)*;)*) => {
        &[$($(($name, include_str!(concat!("../", $folder, "/", $name, ".lua"))),)*)*]
    };
}

/// What runs at power-on.
pub(crate) const BOOT: Files = files! { "lua": "boot" "canvas"; };

/// What follows it, in a game that needs that.
pub(crate) const RESEED: &str = include_str!("../lua/reseed.lua");

pub(crate) const ENUM: Files = files! {
    "lua/enum": "exact" "values" "enumeration" "pairing" "scalars" "products" "sums" "collections" "adapters" "enum";
};

pub(crate) const SERIES: Files = files! {
    "lua/series": "versions" "scores" "deck" "requests" "series";
    "lua/series/menu": "look" "screens" "keyboard" "menu";
};

/// The standard modules. A maker may copy one into a game, or put another in its place. So each uses only the API, and
/// none uses another.
pub(crate) const MODULES: Files = files! {
    "lua/modules": "camera" "collide" "ease" "highscore" "json" "menu" "particles" "path" "timer" "transition" "ui"
        "vector";
};

macro_rules! parts {
    ($folder:literal: $($name:literal)*) => {
        &[$((concat!($folder, ".", $name), include_str!(concat!("../lua/modules/", $folder, "/", $name, ".lua"))),)*]
    };
}

/// What the module `ui` requires. Their folder is not `ui`, since a game's own `ui/list.lua` would take a part's place.
pub(crate) const UI_PARTS: Files = parts! { "ui_parts": "drawing" "widget" "list" "dialogue" "entry" };

/// The declarations of all the above, as `everett_console::DECLARATIONS` has those of the natives.
pub(crate) const TYPES: Files = files! {
    "types": "loop" "canvas" "enum" "series" "camera" "collide" "ease" "highscore" "json" "menu" "particles" "path"
        "timer" "transition" "ui" "vector";
};
