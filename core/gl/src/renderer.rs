//! Draws a frame's batches.

use everett_shaders::Target;
use everett_video::atlas::{Batcher, CacheCounters, TooMuchArt};
use everett_video::{Frame, PLAIN_LAYERS, Picture, SoftwareRenderer, SpriteInfo};
use glow::HasContext;

use crate::pipeline::Pipeline;
use crate::textures::{SAMPLERS, Textures};
use crate::{Dialect, GlError, program, state};

/// What one frame asked of the driver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    /// One for each batch, and one more at each change to or from multiplying.
    pub draw_calls: usize,
    /// 32 for each sprite drawn, 48 for its window and 112 for its detail, if it has them. Those off the screen are not
    /// drawn, nor in a dense crowd those wholly hidden.
    pub instance_bytes: usize,
    /// Changes to the atlas, its cell table, the palettes, the backdrop and the canvases.
    pub texture_bytes: usize,
    /// The frame had [`TooMuchArt`], so its picture was drawn on the CPU and uploaded.
    pub drawn_in_software: bool,
}

/// Draws frames with the objects of one GL context.
///
/// Dropping it makes no GL call, which is right when the context is already lost. While the context lives,
/// [`destroy`](Self::destroy) frees its objects. It holds nothing of the game: a new one draws the same pictures.
pub struct GlRenderer {
    dialect: Dialect,
    onto_screen: Pipeline,
    through_windows: Pipeline,
    with_details: Pipeline,
    textures: Textures,
    batcher: Batcher,
    is_warm: bool,
}

impl GlRenderer {
    /// Builds the renderer's objects, and leaves none of them bound.
    ///
    /// # Safety
    /// `gl` must be current on this thread.
    pub unsafe fn new(gl: &glow::Context) -> Result<Self, GlError> {
        let dialect = program::dialect(gl)?;
        // SAFETY: the context is current, and the unpack state is reset before textures are made.
        unsafe {
            let onto_screen = Pipeline::new(gl, dialect, Target::Screen)?;
            let through_windows = Pipeline::new(gl, dialect, Target::Windows)?;
            let with_details = Pipeline::new(gl, dialect, Target::Details)?;
            state::reset_unpacking(gl, dialect);
            let textures = Textures::new(gl);
            state::release(gl, SAMPLERS.len() as u32);
            Ok(Self {
                dialect,
                onto_screen,
                through_windows,
                with_details,
                textures: textures?,
                batcher: Batcher::new(),
                is_warm: false,
            })
        }
    }

    /// Makes the driver finish compiling every shader. Many wait until one is first used with each blend and kind of
    /// framebuffer, which would stall a game for several frames at its first triangle, clip or shadow. The first
    /// [`render`](Self::render) does this if it has not been done, and it leaves the same state.
    ///
    /// # Safety
    /// As for `render`.
    pub unsafe fn warm_up(&mut self, gl: &glow::Context, framebuffer: Option<glow::Framebuffer>) {
        self.is_warm = true;
        // SAFETY: the context is current and owns these objects, and state and bindings are set before they are used.
        unsafe {
            self.bind(gl, framebuffer);
            for pipeline in [&self.onto_screen, &self.through_windows, &self.with_details] {
                pipeline.warm_up(gl);
            }
            unbind(gl);
        }
    }

    /// Draws a frame, right way up, into the bottom left 448x252 pixels of `framebuffer`, which needs 8 bits a channel.
    /// Sets all the state that it relies on, and ends with nothing bound, not even the framebuffer. It does not wait.
    ///
    /// # Safety
    /// `gl` must be the context that made this renderer, current on this thread, and `framebuffer` one of its own.
    pub unsafe fn render(
        &mut self,
        gl: &glow::Context,
        frame: &Frame,
        framebuffer: Option<glow::Framebuffer>,
    ) -> FrameStats {
        let mut stats = FrameStats::default();
        let [_, red, green, blue] = frame.background.to_be_bytes().map(|channel| f32::from(channel) / 255.0);
        // SAFETY: the context is current and owns these objects, and state and bindings are set before they are used.
        unsafe {
            if !self.is_warm {
                self.warm_up(gl, framebuffer);
            }
            self.bind(gl, framebuffer);
            stats.texture_bytes += self.textures.update_palettes(gl, frame.palettes);

            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            if self.draw_batches(gl, frame, &mut stats).is_err() {
                let mut picture = Picture::new();
                SoftwareRenderer::new().render(frame, &mut picture);
                let copy = Frame {
                    sprites: &[SpriteInfo::backdrop()],
                    backdrop: Some(&picture),
                    layers: &PLAIN_LAYERS,
                    ..*frame
                };
                self.draw_batches(gl, &copy, &mut stats).expect("a backdrop needs no art");
                stats.drawn_in_software = true;
            }

            unbind(gl);
        }
        stats
    }

    /// The atlas's hits, misses and evictions so far.
    pub fn cache_counters(&self) -> CacheCounters {
        self.batcher.counters()
    }

    /// Frees the renderer's GL objects.
    ///
    /// # Safety
    /// `gl` must be the context that made this renderer, current on this thread.
    pub unsafe fn destroy(self, gl: &glow::Context) {
        // SAFETY: the context is current and owns these objects.
        unsafe {
            self.onto_screen.destroy(gl);
            self.through_windows.destroy(gl);
            self.with_details.destroy(gl);
            self.textures.destroy(gl);
        }
    }

    /// # Safety
    /// As for `render`.
    unsafe fn bind(&self, gl: &glow::Context, framebuffer: Option<glow::Framebuffer>) {
        // SAFETY: the context is current and owns these objects.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            state::set_for_drawing(gl, self.dialect);
            self.textures.bind(gl);
        }
    }

    /// # Safety
    /// As for `render`, which must have set the state and bound our textures.
    unsafe fn draw_batches(
        &mut self,
        gl: &glow::Context,
        frame: &Frame,
        stats: &mut FrameStats,
    ) -> Result<(), TooMuchArt> {
        let mut pending_backdrop = frame.backdrop;
        self.batcher.for_each_batch(frame, |batch| {
            let pipeline = match (batch.windows, batch.details) {
                ([], _) => &self.onto_screen,
                (_, []) => &self.through_windows,
                _ => &self.with_details,
            };
            // SAFETY: our caller has set the state, and a batch has windows and details for every instance or for none.
            unsafe {
                if let Some(backdrop) = pending_backdrop.take_if(|_| batch.shows_backdrop) {
                    stats.texture_bytes += self.textures.update_backdrop(gl, backdrop);
                }
                stats.texture_bytes += self.textures.update_art(gl, &batch);
                stats.texture_bytes += self.textures.update_canvases(gl, batch.canvases);
                pipeline.draw(gl, &batch, stats);
            }
        })
    }
}

/// # Safety
/// `gl` must be current.
unsafe fn unbind(gl: &glow::Context) {
    // SAFETY: the context is current.
    unsafe {
        state::release(gl, SAMPLERS.len() as u32);
        gl.bind_framebuffer(glow::FRAMEBUFFER, None);
    }
}
