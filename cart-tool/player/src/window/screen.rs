//! A window, and either renderer's way of showing a frame in it.

#![allow(unsafe_code, reason = "making a GL context is unsafe, and so is every GL call")]

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Context as _, Result, anyhow};
use everett_gl::{Scaler, glow};
use everett_video::{Frame, Picture, SoftwareRenderer, WIDTH};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

use super::strip::Strip;
use super::viewport::Viewport;
use crate::Log;

/// What draws the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    /// OpenGL if there is any, or else software.
    Best,
    /// OpenGL, or an error.
    Gl,
    /// The software renderer.
    Software,
}

pub struct Screen {
    /// It is dropped first, as it draws in the window.
    backend: Backend,
    pub window: Rc<Window>,
}

enum Backend {
    Gl(Box<Gl>),
    Software(Box<SoftwareRenderer>, Picture, softbuffer::Surface<Rc<Window>, Rc<Window>>),
}

struct Gl {
    scaler: Scaler,
    legend: Strip,
    functions: glow::Context,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, attributes: WindowAttributes, graphics: Graphics, log: Log) -> Result<Self> {
        match graphics {
            Graphics::Gl => Self::with_gl(events, attributes).context("cannot use OpenGL"),
            Graphics::Software => Self::with_software(events, attributes),
            Graphics::Best => Self::with_gl(events, attributes.clone()).or_else(|error| {
                (log.note)(&format!("drawing in software, as OpenGL cannot be used: {error}"));
                Self::with_software(events, attributes)
            }),
        }
    }

    fn with_gl(events: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
            configs.min_by_key(|config| (config.num_samples(), config.alpha_size())).expect("a display has a config")
        };
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let (window, config) = builder.build(events, template, plainest).map_err(|error| anyhow!("{error}"))?;
        let window = window.context("no window was made")?;
        let (display, handle) = (config.display(), window.window_handle()?.as_raw());
        let asking_for = |api| ContextAttributesBuilder::new().with_context_api(api).build(Some(handle));
        // SAFETY: the window outlives its context and surface, and the context is current before GL is called.
        let gl = unsafe {
            let context =
                display.create_context(&config, &asking_for(ContextApi::OpenGl(Some(Version::new(3, 3))))).or_else(
                    |_| display.create_context(&config, &asking_for(ContextApi::Gles(Some(Version::new(3, 0))))),
                )?;
            let surface = display.create_window_surface(&config, &window.build_surface_attributes(<_>::default())?)?;
            let context = context.make_current(&surface)?;
            let functions = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            Gl { scaler: Scaler::new(&functions)?, legend: Strip::new(&functions)?, functions, surface, context }
        };
        // This only stops tearing. The clock sets the pace, with it or without.
        _ = gl.surface.set_swap_interval(&gl.context, SwapInterval::Wait(NonZeroU32::MIN));
        Ok(Self { backend: Backend::Gl(Box::new(gl)), window: Rc::new(window) })
    }

    fn with_software(events: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        let window = Rc::new(events.create_window(attributes)?);
        let context = softbuffer::Context::new(window.clone()).map_err(cannot_draw)?;
        let surface = softbuffer::Surface::new(&context, window.clone()).map_err(cannot_draw)?;
        Ok(Self { backend: Backend::Software(Box::default(), Picture::new(), surface), window })
    }

    pub fn show(&mut self, frame: &Frame, legend: &[u32]) -> Result<()> {
        let size = self.window.inner_size();
        let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        let viewport = Viewport::new(size);
        match &mut self.backend {
            Backend::Gl(gl) => {
                let ([across, down], top) = (viewport.size(), size.height as i32 - viewport.top);
                gl.surface.resize(&gl.context, width, height);
                // SAFETY: this thread has one context, which made the scaler and has been current since.
                unsafe {
                    gl.scaler.render(&gl.functions, frame, [viewport.left, top - down, viewport.left + across, top])
                };
                if let Some(place) = viewport.legend() {
                    // SAFETY: likewise.
                    unsafe { gl.legend.show(&gl.functions, legend, place, size.height as i32) };
                }
                Ok(gl.surface.swap_buffers(&gl.context)?)
            }
            Backend::Software(renderer, picture, surface) => {
                surface.resize(width, height).map_err(cannot_draw)?;
                let mut buffer = surface.buffer_mut().map_err(cannot_draw)?;
                renderer.render(frame, picture);
                buffer.fill(0);
                enlarge(picture.xrgb(), viewport, &mut buffer, size.width as usize);
                viewport
                    .legend()
                    .into_iter()
                    .for_each(|place| enlarge(legend, place, &mut buffer, size.width as usize));
                buffer.present().map_err(cannot_draw)
            }
        }
    }
}

fn enlarge(picture: &[u32], viewport: Viewport, window: &mut [u32], pitch: usize) {
    let [left, top, scale] = [viewport.left, viewport.top, viewport.scale].map(|number| number as usize);
    for (band, source) in window[top * pitch..].chunks_mut(scale * pitch).zip(picture.chunks(WIDTH)) {
        let (first, rest) = band.split_at_mut(pitch);
        first[left..].chunks_mut(scale).zip(source).for_each(|(block, &pixel)| block.fill(pixel));
        rest.chunks_mut(pitch).for_each(|row| row.copy_from_slice(first));
    }
}

fn cannot_draw(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}
