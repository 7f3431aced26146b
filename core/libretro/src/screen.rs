//! The renderer that a game is drawn with. Once a frontend has granted OpenGL it takes no software frames, so the
//! choice is made once, at load. If that context proves too old, the software picture is shown through it.

use everett_video::{Frame, Picture, SoftwareRenderer};

use crate::ffi::{Frontend, GlContext, Level};
use crate::options;

/// When run-ahead starts a second instance, RetroArch hides every tick of the first and stops telling it of lost
/// contexts. So an instance that stays hidden this long gives up its GL objects, while they are still its own.
const HIDDEN_TICKS_TO_FREE_GL: u32 = 60;

pub enum Screen {
    Gl { context: GlContext, hidden_ticks: u32 },
    Software(Box<Software>),
}

impl Screen {
    pub fn open(frontend: &Frontend) -> Screen {
        // This comes first, as it also sets the depth of the frontend's framebuffer.
        let has_xrgb8888 = frontend.accepts_xrgb8888();
        if !options::forces_software(frontend)
            && let Some(context) = GlContext::request(frontend)
        {
            frontend.log(Level::Info, "drawing with OpenGL");
            return Screen::Gl { context, hidden_ticks: 0 };
        }
        frontend.log(Level::Info, "drawing in software");
        let narrowed = (!has_xrgb8888).then(Vec::new);
        Screen::Software(Box::new(Software { renderer: SoftwareRenderer::new(), picture: Picture::new(), narrowed }))
    }

    /// A late tick repeats a frame, which may be late just because it is slow to draw in software.
    pub fn show(&mut self, frontend: &Frontend, frame: &Frame, is_repeat: bool) {
        match self {
            Screen::Software(software) => software.show(frontend, frame, is_repeat),
            Screen::Gl { context, hidden_ticks } => {
                *hidden_ticks = 0;
                let has_drawn = context.draw(frontend, frame).unwrap_or_else(|error| {
                    let advice = "Set the core option Renderer to Software, and load the cart again.";
                    frontend.tell_player(Level::Error, &format!("{error}. {advice}"));
                    false
                });
                if has_drawn { frontend.show_framebuffer() } else { frontend.show_no_picture() }
            }
        }
    }

    /// Ends a tick whose picture nobody will see.
    pub fn skip(&mut self, frontend: &Frontend) {
        if let Screen::Gl { context, hidden_ticks } = self {
            *hidden_ticks = hidden_ticks.saturating_add(1);
            if *hidden_ticks == HIDDEN_TICKS_TO_FREE_GL {
                context.free_objects();
            }
        }
        frontend.show_no_picture();
    }

    /// Replaces a renderer that a panic may have left half way through a frame.
    pub fn recover(&mut self) {
        match self {
            Screen::Gl { context, .. } => context.retry(),
            Screen::Software(software) => software.renderer = SoftwareRenderer::new(),
        }
    }

    pub fn free_gl_objects(&mut self) {
        if let Screen::Gl { context, .. } = self {
            context.free_objects();
        }
    }
}

pub struct Software {
    renderer: SoftwareRenderer,
    picture: Picture,
    /// The picture in libretro's default format, for a frontend that takes no other.
    narrowed: Option<Vec<u16>>,
}

impl Software {
    fn show(&mut self, frontend: &Frontend, frame: &Frame, is_repeat: bool) {
        if !is_repeat {
            self.renderer.render(frame, &mut self.picture);
        }
        let Some(narrowed) = &mut self.narrowed else { return frontend.show_pixels(self.picture.xrgb()) };
        narrowed.clear();
        narrowed.extend(self.picture.xrgb().iter().map(|&pixel| to_0rgb1555(pixel)));
        frontend.show_pixels(narrowed);
    }
}

fn to_0rgb1555(pixel: u32) -> u16 {
    let [_, red, green, blue] = pixel.to_be_bytes().map(|channel| u16::from(channel >> 3));
    red << 10 | green << 5 | blue
}
