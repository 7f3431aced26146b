//! The frontend's OpenGL context, and our objects in it.
//!
//! The frontend makes it current for `retro_run` and `context_destroy`, and those are the only ways into this file's
//! GL calls.

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

use everett_gl::{GlError, GlRenderer, Presenter, framebuffer_from_id, glow};
use everett_video::{Frame, HEIGHT, Picture, SoftwareRenderer, WIDTH};
use libretro_rs::sys::*;

use super::exports::with_content;
use super::{Frontend, Level};

/// A kind of context, and its version.
type Api = (retro_hw_context_type, c_uint, c_uint);
/// For RetroArch's `gl` driver, which exits if it has to draw its own text in a core profile, and also if this names
/// a version. Drivers then give their newest.
const COMPATIBLE: Api = (retro_hw_context_type_RETRO_HW_CONTEXT_OPENGL, 0, 0);
/// RetroArch crashes if the driver lacks the version that we name, so these name the oldest of their kind. A driver
/// gives its newest all the same.
const CORE: Api = (retro_hw_context_type_RETRO_HW_CONTEXT_OPENGL_CORE, 3, 2);
const ES: Api = (retro_hw_context_type_RETRO_HW_CONTEXT_OPENGLES2, 2, 0);
/// For a frontend that is known to have it.
const ES3: Api = (retro_hw_context_type_RETRO_HW_CONTEXT_OPENGLES3, 3, 0);

/// Set when our objects have gone with their context. It needs no lock, as a frontend may say so in mid-call.
static IS_LOST: AtomicBool = AtomicBool::new(false);

extern "C" fn context_reset() {
    IS_LOST.store(true, Ordering::Relaxed);
}

extern "C" fn context_destroy() {
    with_content(|content, _| content.free_gl_objects());
    IS_LOST.store(true, Ordering::Relaxed);
}

/// Hardware rendering that the frontend has granted.
pub struct GlContext {
    current_framebuffer: unsafe extern "C" fn() -> usize,
    proc_address: unsafe extern "C" fn(*const c_char) -> retro_proc_address_t,
    objects: Objects,
}

#[derive(Default)]
enum Objects {
    /// They are built on first use, because run-ahead's second instance never gets a `context_reset`.
    #[default]
    Unbuilt,
    Built(Box<(glow::Context, Renderer)>),
    /// This context cannot draw for us. The next may.
    Unusable,
}

enum Renderer {
    Gl(Box<GlRenderer>),
    /// For a context that is too old for our shaders, or does not compile them.
    Software(Box<SoftwareRenderer>, Picture, Presenter),
}

impl GlContext {
    /// Asks for a context, unless the frontend would have to leave another video driver to give one.
    #[allow(non_upper_case_globals, reason = "the names are bindgen's")]
    pub fn request(frontend: &Frontend) -> Option<GlContext> {
        let mut preferred = CORE.0;
        // SAFETY: the command has this type. RetroArch's answer stands even when it returns false.
        unsafe { frontend.call(RETRO_ENVIRONMENT_GET_PREFERRED_HW_RENDER, &mut preferred) };
        let apis = match preferred {
            // macOS has nothing past 2.1 outside the core profile.
            retro_hw_context_type_RETRO_HW_CONTEXT_OPENGL if cfg!(not(target_os = "macos")) => [COMPATIBLE, ES],
            retro_hw_context_type_RETRO_HW_CONTEXT_OPENGL | retro_hw_context_type_RETRO_HW_CONTEXT_OPENGL_CORE => {
                [CORE, ES3]
            }
            retro_hw_context_type_RETRO_HW_CONTEXT_OPENGLES2 => [ES, CORE],
            retro_hw_context_type_RETRO_HW_CONTEXT_OPENGLES3
            | retro_hw_context_type_RETRO_HW_CONTEXT_OPENGLES_VERSION => [ES3, CORE],
            _ => return None,
        };
        apis.into_iter().find_map(|api| GlContext::request_api(frontend, api))
    }

    fn request_api(frontend: &Frontend, (context_type, version_major, version_minor): Api) -> Option<GlContext> {
        let request = retro_hw_render_callback {
            context_type,
            version_major,
            version_minor,
            context_reset: Some(context_reset),
            context_destroy: Some(context_destroy),
            get_current_framebuffer: None,
            get_proc_address: None,
            bottom_left_origin: true,
            depth: false,
            stencil: false,
            cache_context: false,
            debug_context: false,
        };
        // SAFETY: the command has this type, and the frontend copies it.
        let granted = unsafe { frontend.ask(RETRO_ENVIRONMENT_SET_HW_RENDER, request) };
        Some(GlContext {
            current_framebuffer: granted.get_current_framebuffer?,
            proc_address: granted.get_proc_address?,
            objects: Objects::Unbuilt,
        })
    }

    /// Draws into the frontend's framebuffer, and says whether it could. A context gives its error only once.
    pub fn draw(&mut self, frontend: &Frontend, frame: &Frame) -> Result<bool, GlError> {
        self.forget_lost_objects();
        // Until they are put back, so that a driver that fails or makes us panic is not tried at every tick.
        let mut built = match std::mem::replace(&mut self.objects, Objects::Unusable) {
            Objects::Unbuilt => Box::new(self.build(frontend)?),
            Objects::Built(built) => built,
            Objects::Unusable => return Ok(false),
        };
        let (gl, renderer) = &mut *built;
        // SAFETY: the context is current, it is the one that made the renderer, and the framebuffer is its own.
        unsafe {
            let framebuffer = framebuffer_from_id((self.current_framebuffer)() as u32);
            match renderer {
                Renderer::Gl(renderer) => _ = renderer.render(gl, frame, framebuffer),
                Renderer::Software(renderer, picture, presenter) => {
                    renderer.render(frame, picture);
                    presenter.present(gl, (picture.xrgb(), WIDTH), framebuffer, [0, 0, WIDTH as i32, HEIGHT as i32]);
                }
            }
        }
        self.objects = Objects::Built(built);
        Ok(true)
    }

    /// Deletes our objects. The next draw builds them again.
    pub fn free_objects(&mut self) {
        self.forget_lost_objects();
        if let Objects::Built(built) = std::mem::take(&mut self.objects) {
            let (gl, renderer) = *built;
            // SAFETY: the context is current, and is the one that made the renderer.
            unsafe {
                match renderer {
                    Renderer::Gl(renderer) => renderer.destroy(&gl),
                    Renderer::Software(.., presenter) => presenter.destroy(&gl),
                }
            }
        }
    }

    /// Lets the next draw build new objects if the last one failed.
    pub fn retry(&mut self) {
        if matches!(self.objects, Objects::Unusable) {
            self.objects = Objects::Unbuilt;
        }
    }

    /// Their names may be the frontend's own by now, so they must not be deleted.
    fn forget_lost_objects(&mut self) {
        if IS_LOST.swap(false, Ordering::Relaxed) {
            self.objects = Objects::Unbuilt;
        }
    }

    fn build(&self, frontend: &Frontend) -> Result<(glow::Context, Renderer), GlError> {
        // SAFETY: the context is current, and the functions are its own.
        unsafe {
            let find = |name: &CStr| (self.proc_address)(name.as_ptr()).map_or(ptr::null(), |f| f as *const c_void);
            let gl = glow::Context::from_loader_function_cstr(find);
            let renderer = match GlRenderer::new(&gl) {
                Ok(renderer) => Renderer::Gl(Box::new(renderer)),
                Err(error) => {
                    frontend.log(Level::Info, &format!("drawing in software, as {error}"));
                    Renderer::Software(Box::default(), Picture::new(), Presenter::new(&gl)?)
                }
            };
            Ok((gl, renderer))
        }
    }
}
