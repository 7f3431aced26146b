//! Everett's OpenGL renderer.
