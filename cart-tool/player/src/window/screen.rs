//! A window, and either renderer's way of showing a frame in it.

#![allow(unsafe_code, reason = "making a GL context is unsafe, and so is every GL call")]

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Context as _, Result, anyhow, ensure};
use everett_gl::glow::{self, HasContext};
use everett_gl::{Presenter, Scaler};
use everett_video::{Crt, Frame, HEIGHT, Picture, SoftwareRenderer, WIDTH};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

use super::viewport::Viewport;
use crate::Log;

/// What draws the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    /// OpenGL if a GPU has it, or else software.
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
    software: Box<(SoftwareRenderer, Picture, Crt)>,
}

enum Backend {
    Gl(Box<Gl>),
    Software(softbuffer::Surface<Rc<Window>, Rc<Window>>),
}

struct Gl {
    scaler: Scaler,
    /// One for the CRT look, and one for the legend.
    presenters: [Presenter; 2],
    functions: glow::Context,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, attributes: WindowAttributes, graphics: Graphics, log: Log) -> Result<Self> {
        match graphics {
            Graphics::Gl => Self::with_gl(events, attributes, graphics).context("cannot use OpenGL"),
            Graphics::Software => Self::with_software(events, attributes),
            Graphics::Best => Self::with_gl(events, attributes.clone(), graphics).or_else(|error| {
                (log.note)(&format!("drawing in software, as OpenGL cannot be used: {error}"));
                Self::with_software(events, attributes)
            }),
        }
    }

    fn with_gl(events: &ActiveEventLoop, attributes: WindowAttributes, graphics: Graphics) -> Result<Self> {
        let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
            configs.min_by_key(|config| (config.num_samples(), config.alpha_size())).expect("a display has a config")
        };
        // It stays hidden until GL has proved usable, or it would flash before the one that replaces it.
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes.with_visible(false)));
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
            let driver = functions.get_parameter_string(glow::RENDERER);
            ensure!(
                graphics == Graphics::Gl || !everett_gl::is_software(&driver),
                "{driver} has no GPU, and is slower"
            );
            let presenters = [Presenter::new(&functions)?, Presenter::new(&functions)?];
            Gl { scaler: Scaler::new(&functions)?, presenters, functions, surface, context }
        };
        // This only stops tearing: the clock sets the pace. Wayland never tears, and has a hidden window wait for ever.
        let is_wayland = matches!(handle, RawWindowHandle::Wayland(_));
        let interval = if is_wayland { SwapInterval::DontWait } else { SwapInterval::Wait(NonZeroU32::MIN) };
        _ = gl.surface.set_swap_interval(&gl.context, interval);
        window.set_visible(true);
        Ok(Self { backend: Backend::Gl(Box::new(gl)), window: Rc::new(window), software: Box::default() })
    }

    fn with_software(events: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        let window = Rc::new(events.create_window(attributes)?);
        let context = softbuffer::Context::new(window.clone()).map_err(cannot_draw)?;
        let surface = softbuffer::Surface::new(&context, window.clone()).map_err(cannot_draw)?;
        Ok(Self { backend: Backend::Software(surface), window, software: Box::default() })
    }

    pub fn show(&mut self, frame: &Frame, is_crt: bool, legend: &[u32]) -> Result<()> {
        let size = self.window.inner_size();
        let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        let viewport = Viewport::new(size);
        let (renderer, picture, crt) = &mut *self.software;
        let draw_in_software = move || {
            let (picture, crt) = (picture, crt);
            renderer.render(frame, picture);
            if is_crt { crt.render(picture, viewport.scale as usize) } else { (picture.xrgb(), WIDTH) }
        };
        match &mut self.backend {
            Backend::Gl(gl) => {
                let corners = |place: Viewport, rows: usize| {
                    let top = size.height as i32 - place.top;
                    [place.left, top - rows as i32 * place.scale, place.left + place.size()[0], top]
                };
                gl.surface.resize(&gl.context, width, height);
                // SAFETY: this thread has one context, which made all of these and has been current since.
                unsafe {
                    if is_crt {
                        gl.functions.clear_color(0.0, 0.0, 0.0, 1.0);
                        gl.functions.clear(glow::COLOR_BUFFER_BIT);
                        gl.presenters[0].present(&gl.functions, draw_in_software(), None, corners(viewport, HEIGHT));
                    } else {
                        gl.scaler.render(&gl.functions, frame, corners(viewport, HEIGHT));
                    }
                    if let Some(place) = viewport.legend() {
                        gl.presenters[1].present(
                            &gl.functions,
                            (legend, WIDTH),
                            None,
                            corners(place, legend.len() / WIDTH),
                        );
                    }
                }
                self.window.pre_present_notify();
                Ok(gl.surface.swap_buffers(&gl.context)?)
            }
            Backend::Software(surface) => {
                surface.resize(width, height).map_err(cannot_draw)?;
                let mut buffer = surface.buffer_mut().map_err(cannot_draw)?;
                buffer.fill(0);
                enlarge(draw_in_software(), viewport, &mut buffer, size.width as usize);
                if let Some(place) = viewport.legend() {
                    enlarge((legend, WIDTH), place, &mut buffer, size.width as usize);
                }
                self.window.pre_present_notify();
                buffer.present().map_err(cannot_draw)
            }
        }
    }
}

/// `width` must go into the viewport's a whole number of times.
fn enlarge((pixels, width): (&[u32], usize), viewport: Viewport, window: &mut [u32], pitch: usize) {
    let [left, top, across] = [viewport.left, viewport.top, viewport.size()[0]].map(|number| number as usize);
    let scale = across / width;
    for (band, source) in window[top * pitch..].chunks_mut(scale * pitch).zip(pixels.chunks(width)) {
        let (first, rest) = band.split_at_mut(pitch);
        first[left..].chunks_mut(scale).zip(source).for_each(|(block, &pixel)| block.fill(pixel));
        rest.chunks_mut(pitch).for_each(|row| row.copy_from_slice(first));
    }
}

fn cannot_draw(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}
