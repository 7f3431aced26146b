//! The core's options.

use std::ffi::CStr;

use everett_console::Console;

use crate::ffi::Frontend;

/// One entry in the frontend's menu.
pub struct CoreOption {
    pub key: &'static CStr,
    pub label: &'static CStr,
    pub help: &'static CStr,
    /// The default and the other choices, each with its label.
    pub values: &'static [(&'static CStr, &'static CStr)],
    /// The label and the values as one string, for the oldest interface.
    pub summary: &'static CStr,
}

const RENDERER: CoreOption = CoreOption {
    key: c"everett_renderer",
    label: c"Renderer",
    help: c"Auto draws with OpenGL when the video driver has version 3.3 or ES 3.0, and otherwise in software. \
        A change takes effect when a cart is next loaded.",
    values: &[(c"auto", c"Auto"), (c"software", c"Software")],
    summary: c"Renderer; auto|software",
};

const OVERLAY: CoreOption = CoreOption {
    key: c"everett_overlay",
    label: c"Overlay",
    help: c"Statistics shows how many steps, sprites and processes the cart uses, and how much Lua RAM. \
        Atlas shows the sprite cache, with its hits, misses and evictions.",
    values: &[(c"disabled", c"Off"), (c"statistics", c"Statistics"), (c"atlas", c"Atlas")],
    summary: c"Overlay; disabled|statistics|atlas",
};

const SAVES: CoreOption = CoreOption {
    key: c"everett_saves",
    label: c"Saves and backups",
    help: c"Choose Show and go back to the game, to see its save and to restore or delete a backup.",
    values: &[(c"hidden", c"Hidden"), (c"show", c"Show")],
    summary: c"Saves and backups; hidden|show",
};

pub const ALL: [CoreOption; 3] = [RENDERER, OVERLAY, SAVES];

/// The option works as a button, so it is put back.
pub fn take_request_for_backups(frontend: &Frontend) -> bool {
    let is_asked_for = frontend.option_is(SAVES.key, c"show");
    if is_asked_for {
        frontend.set_option(SAVES.key, c"hidden");
    }
    is_asked_for
}

pub fn forces_software(frontend: &Frontend) -> bool {
    frontend.option_is(RENDERER.key, c"software")
}

pub fn choose_overlay(frontend: &Frontend, console: &mut Console) {
    console.show_statistics(frontend.option_is(OVERLAY.key, c"statistics"));
    console.show_atlas(frontend.option_is(OVERLAY.key, c"atlas"));
}
