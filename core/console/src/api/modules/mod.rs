//! The standard modules, which `docs/modules.md` describes.
//!
//! A maker may copy one into a cart, or put another in its place. So each uses only the API, and none uses another.

use everett_lua::{Builder, Result, Step, Vm};

use crate::hardware::Hardware;

const MODULES: &[(&str, &str)] = &[
    ("camera", include_str!("camera.lua")),
    ("collide", include_str!("collide.lua")),
    ("ease", include_str!("ease.lua")),
    ("highscore", include_str!("highscore.lua")),
    ("menu", include_str!("menu.lua")),
    ("timer", include_str!("timer.lua")),
];

/// No file of a cart has a path like this.
fn path(name: &str) -> String {
    format!("/modules/{name}")
}

/// Puts them in the ROM.
pub(super) fn declare(builder: &mut Builder) {
    for (name, source) in MODULES {
        builder.add_built_in_file(&path(name), source);
    }
}

/// The last of `package.searchers`.
pub(crate) fn search(_: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let name = vm.string_argument(1)?;
    let Some((name, _)) = MODULES.iter().find(|(known, _)| known.as_bytes() == vm.bytes(name)) else {
        return Ok(Step::Nothing);
    };
    Ok(vm.file(&path(name))?.map_or(Step::Nothing, Step::One))
}
