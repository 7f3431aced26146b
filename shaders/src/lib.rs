//! The GLSL of Everett's OpenGL renderer. One text serves OpenGL 3.3 core and ES 3.0, which is also WebGL 2.

/// Which OpenGL a shader is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// OpenGL 3.3 core or later.
    Core,
    /// OpenGL ES 3.0 or later, or WebGL 2.
    Es,
}

/// What a program's sprites land on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The screen itself.
    Screen,
    /// Each instance's own window, for layers that are clipped, wrapped, scaled, turned or in perspective.
    Windows,
    /// Windows too, and each instance may be a triangle, a part or a canvas.
    Details,
}

impl Dialect {
    /// The vertex shader's source.
    pub fn vertex_shader(self, target: Target) -> String {
        self.source(target, include_str!("sprite.vert"))
    }

    /// The fragment shader's source.
    pub fn fragment_shader(self, target: Target) -> String {
        self.source(target, include_str!("sprite.frag"))
    }

    fn source(self, target: Target, stage: &str) -> String {
        let switch = match target {
            Target::Screen => "",
            Target::Windows => "#define WINDOWS\n",
            Target::Details => "#define WINDOWS\n#define DETAILS\n",
        };
        let text = [self.version(), switch, include_str!("common.glsl"), stage].concat();
        // GLSL 3.30's character set has no quotation marks, and makes no exception for comments.
        text.lines().flat_map(|line| [line.split_once("//").map_or(line, |(code, _)| code), "\n"]).collect()
    }

    fn version(self) -> &'static str {
        match self {
            Self::Core => "#version 330 core\n",
            Self::Es => "#version 300 es\n",
        }
    }
}
