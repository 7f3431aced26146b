//! The GLSL of Everett's OpenGL renderer.
