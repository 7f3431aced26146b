//! The GLSL of Everett's OpenGL renderer. One text serves OpenGL 3.3 core and ES 3.0, which is also WebGL 2.

/// Which OpenGL a shader is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// OpenGL 3.3 core or later.
    Core,
    /// OpenGL ES 3.0 or later, or WebGL 2.
    Es,
}

impl Dialect {
    /// The vertex shader's source.
    pub fn vertex_shader(self) -> String {
        [self.version(), include_str!("common.glsl"), include_str!("sprite.vert")].concat()
    }

    /// The fragment shader's source.
    pub fn fragment_shader(self) -> String {
        [self.version(), include_str!("common.glsl"), include_str!("sprite.frag")].concat()
    }

    fn version(self) -> &'static str {
        match self {
            Self::Core => "#version 330 core\n",
            Self::Es => "#version 300 es\n",
        }
    }
}
