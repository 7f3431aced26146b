//! Everett as a libretro core.
