//! Everett as a libretro core: a thin shell over the console and its two renderers.
//!
//! | module | job |
//! | --- | --- |
//! | `ffi` | the C boundary, and all of the `unsafe`: our exports, the frontend's callbacks, its GL context, shared RAM |
//! | `content` | from loading content to unloading it: one `retro_run`, and what a panic leaves on screen |
//! | `game` | a console with a cart in it |
//! | `saves`, `rewind` | keeping the save from states, a second RetroArch and a rewind buffer that is too small |
//! | `screen` | the choice of renderer, and handing over frames |
//! | `controls`, `keyboard` | pads, sticks, the mouse and rumble; keys and text |
//! | `options`, `cheats` | what the player sets in the frontend's menu |

mod cheats;
mod content;
mod controls;
#[allow(unsafe_code, reason = "this is the C boundary")]
mod ffi;
mod game;
mod keyboard;
mod options;
mod rewind;
mod saves;
mod screen;
