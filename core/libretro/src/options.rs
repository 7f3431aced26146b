//! The core's options.

use std::ffi::CStr;

use crate::ffi::Frontend;

/// One entry in the frontend's menu.
pub struct CoreOption {
    pub key: &'static CStr,
    pub label: &'static CStr,
    pub help: &'static CStr,
    /// The default and the other choice, each with its label.
    pub values: [(&'static CStr, &'static CStr); 2],
    /// The label and the values as one string, for the oldest interface.
    pub summary: &'static CStr,
}

impl CoreOption {
    fn is_changed(&self, frontend: &Frontend) -> bool {
        frontend.option_is(self.key, self.values[1].0)
    }
}

const RENDERER: CoreOption = CoreOption {
    key: c"everett_renderer",
    label: c"Renderer",
    help: c"Auto draws with OpenGL when the video driver uses it, and otherwise in software. \
        A change takes effect when a cart is next loaded.",
    values: [(c"auto", c"Auto"), (c"software", c"Software")],
    summary: c"Renderer; auto|software",
};

const STATISTICS: CoreOption = CoreOption {
    key: c"everett_statistics",
    label: c"Statistics overlay",
    help: c"Shows how many steps, sprites and processes the cart uses, and how much Lua RAM.",
    values: [(c"disabled", c"Off"), (c"enabled", c"On")],
    summary: c"Statistics overlay; disabled|enabled",
};

pub const ALL: [CoreOption; 2] = [RENDERER, STATISTICS];

pub fn forces_software(frontend: &Frontend) -> bool {
    RENDERER.is_changed(frontend)
}

pub fn shows_statistics(frontend: &Frontend) -> bool {
    STATISTICS.is_changed(frontend)
}
