//! Everett's OpenGL renderer, for 3.3 core, ES 3.0 and WebGL 2. It draws the software renderer's picture.
//!
//! [`GlRenderer`] draws into a framebuffer of its caller's context. With the `headless` feature, `HeadlessContext`
//! makes a context that needs no display, and `HeadlessRenderer` puts the two together to give a `Picture`.
//! [`Scaler`] enlarges the picture into a window, and [`Presenter`] shows a software picture through an older context.

#![allow(unsafe_code, reason = "every GL call is unsafe")]

#[cfg(all(feature = "headless", not(target_vendor = "apple")))]
mod egl;
#[cfg(feature = "headless")]
mod headless;
mod pipeline;
mod presenter;
mod program;
mod renderer;
mod scaler;
mod state;
mod textures;

pub use everett_shaders::Dialect;
pub use glow;
#[cfg(feature = "headless")]
pub use headless::{HeadlessContext, HeadlessRenderer};
pub use presenter::Presenter;
pub use renderer::{FrameStats, GlRenderer};
pub use scaler::Scaler;

/// Why OpenGL cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GlError {
    /// The context is too old.
    #[error("OpenGL 3.3 or OpenGL ES 3.0 is needed, but the context is {0}")]
    Version(String),
    /// The driver would not make an object, or compile or link a shader.
    #[error("the OpenGL driver failed: {0}")]
    Driver(String),
    /// No context can be made without a display.
    #[error("OpenGL without a display needs EGL and a driver (on Debian: libegl1, libgl1-mesa-dri): {0}")]
    Egl(String),
}

/// The framebuffer with a name from C, such as libretro's `get_current_framebuffer` gives. 0 is the default one.
#[cfg(not(target_arch = "wasm32"))]
pub fn framebuffer_from_id(id: u32) -> Option<glow::Framebuffer> {
    std::num::NonZeroU32::new(id).map(glow::NativeFramebuffer)
}

/// Whether a driver with this `GL_RENDERER` draws on the CPU, where it is many times slower than our software renderer.
pub fn is_software(renderer: &str) -> bool {
    const NAMES: [&str; 6] = ["llvmpipe", "softpipe", "swiftshader", "basic render", "gdi generic", "software"];
    NAMES.iter().any(|name| renderer.to_ascii_lowercase().contains(name))
}
