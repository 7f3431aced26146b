//! Draws a frame's batches.

use everett_video::atlas::{Batcher, CacheCounters, Instance, TooMuchArt};
use everett_video::{Frame, Picture, SoftwareRenderer, SpriteInfo};
use glow::HasContext;

use crate::textures::{SAMPLERS, Textures};
use crate::{Dialect, GlError, program, state};

/// What one frame asked of the driver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    /// One for each batch.
    pub draw_calls: usize,
    /// 32 for each sprite drawn. Those off the screen are not, nor in a dense crowd those wholly hidden.
    pub instance_bytes: usize,
    /// Changes to the atlas, its cell table, the palettes and the backdrop.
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
    program: glow::Program,
    vertex_array: glow::VertexArray,
    instances: glow::Buffer,
    textures: Textures,
    batcher: Batcher,
}

impl GlRenderer {
    /// Builds the renderer's objects, and leaves none of them bound.
    ///
    /// # Safety
    /// `gl` must be current on this thread.
    pub unsafe fn new(gl: &glow::Context) -> Result<Self, GlError> {
        let dialect = program::dialect(gl)?;
        // SAFETY: the context is current, the unpack state is reset before textures are made, and both attributes
        // lie within an instance.
        unsafe {
            let program = program::build(gl, dialect, &SAMPLERS)?;
            let vertex_array = gl.create_vertex_array().map_err(GlError::Driver)?;
            let instances = gl.create_buffer().map_err(GlError::Driver)?;
            gl.bind_vertex_array(Some(vertex_array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(instances));
            for half in 0..2 {
                gl.enable_vertex_attrib_array(half);
                gl.vertex_attrib_pointer_i32(half, 4, glow::INT, size_of::<Instance>() as i32, 16 * half as i32);
                gl.vertex_attrib_divisor(half, 1);
            }
            state::reset_unpacking(gl, dialect);
            let textures = Textures::new(gl);
            state::release(gl, SAMPLERS.len() as u32);
            Ok(Self { dialect, program, vertex_array, instances, textures: textures?, batcher: Batcher::new() })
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
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            state::set_for_drawing(gl, self.dialect);
            gl.use_program(Some(self.program));
            gl.bind_vertex_array(Some(self.vertex_array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instances));
            self.textures.bind(gl);
            stats.texture_bytes += self.textures.update_palettes(gl, frame.palettes);

            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            if self.draw_batches(gl, frame, &mut stats).is_err() {
                let mut picture = Picture::new();
                SoftwareRenderer::new().render(frame, &mut picture);
                let copy = Frame { sprites: &[SpriteInfo::backdrop()], backdrop: Some(&picture), ..*frame };
                self.draw_batches(gl, &copy, &mut stats).expect("a backdrop needs no art");
                stats.drawn_in_software = true;
            }

            state::release(gl, SAMPLERS.len() as u32);
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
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
            gl.delete_program(self.program);
            gl.delete_vertex_array(self.vertex_array);
            gl.delete_buffer(self.instances);
            self.textures.destroy(gl);
        }
    }

    /// # Safety
    /// As for `render`, which must have set the state and bound our objects.
    unsafe fn draw_batches(
        &mut self,
        gl: &glow::Context,
        frame: &Frame,
        stats: &mut FrameStats,
    ) -> Result<(), TooMuchArt> {
        let mut pending_backdrop = frame.backdrop;
        self.batcher.for_each_batch(frame, |batch| {
            let instances = bytemuck::cast_slice(batch.instances);
            // SAFETY: our caller has set the state, and the draw reads just the instances uploaded before it.
            unsafe {
                if let Some(backdrop) = pending_backdrop.take_if(|_| batch.shows_backdrop) {
                    stats.texture_bytes += self.textures.update_backdrop(gl, backdrop);
                }
                stats.texture_bytes += self.textures.update_art(gl, &batch);
                // New storage each time, so the driver never waits for the GPU to finish with the old.
                gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, instances, glow::STREAM_DRAW);
                gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, batch.instances.len() as i32);
            }
            stats.instance_bytes += instances.len();
            stats.draw_calls += 1;
        })
    }
}
