//! A program and the buffers that feed it.

use everett_shaders::Target;
use everett_video::Blend;
use everett_video::atlas::{Batch, Detail, Instance, Window};
use glow::HasContext;

use crate::textures::SAMPLERS;
use crate::{Dialect, FrameStats, GlError, program, state};

/// Every attribute is four integers.
const ATTRIBUTE_SIZE: usize = 16;

/// Every method needs the pipeline's context to be current.
pub(crate) struct Pipeline {
    program: glow::Program,
    vertex_array: glow::VertexArray,
    /// The instances, then their windows and their details if the target has any.
    buffers: Vec<glow::Buffer>,
}

impl Pipeline {
    pub unsafe fn new(gl: &glow::Context, dialect: Dialect, target: Target) -> Result<Self, GlError> {
        let strides = [size_of::<Instance>(), size_of::<Window>(), size_of::<Detail>()];
        let strides = match target {
            Target::Screen => &strides[..1],
            Target::Windows => &strides[..2],
            Target::Details => &strides,
        };
        // SAFETY: the context is current, and each attribute lies within its stride.
        unsafe {
            let program = program::build(gl, dialect, target, &SAMPLERS)?;
            let vertex_array = gl.create_vertex_array().map_err(GlError::Driver)?;
            gl.bind_vertex_array(Some(vertex_array));
            let (mut buffers, mut location) = (Vec::new(), 0);
            for &stride in strides {
                let buffer = gl.create_buffer().map_err(GlError::Driver)?;
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                for offset in (0..stride).step_by(ATTRIBUTE_SIZE) {
                    gl.enable_vertex_attrib_array(location);
                    gl.vertex_attrib_pointer_i32(location, 4, glow::INT, stride as i32, offset as i32);
                    gl.vertex_attrib_divisor(location, 1);
                    location += 1;
                }
                buffers.push(buffer);
            }
            gl.bind_vertex_array(None);
            gl.bind_buffer(glow::ARRAY_BUFFER, None);
            Ok(Self { program, vertex_array, buffers })
        }
    }

    /// Draws a batch, which must have a window and a detail for each instance if the target has them.
    pub unsafe fn draw(&self, gl: &glow::Context, batch: &Batch, stats: &mut FrameStats) {
        let multiplies = |instance: &Instance| instance.blend() == Blend::Multiply;
        let mut range = 0..0;
        // SAFETY: the context is current, and each draw reads just what is uploaded before it.
        unsafe {
            gl.use_program(Some(self.program));
            gl.bind_vertex_array(Some(self.vertex_array));
            // One blend function serves the other blends, but multiplying needs a factor for each channel.
            for instances in batch.instances.chunk_by(|a, b| multiplies(a) == multiplies(b)) {
                range = range.end..range.end + instances.len();
                let contents: [&[u8]; 3] = [
                    bytemuck::cast_slice(instances),
                    bytemuck::cast_slice(batch.windows.get(range.clone()).unwrap_or_default()),
                    bytemuck::cast_slice(batch.details.get(range.clone()).unwrap_or_default()),
                ];
                for (&buffer, bytes) in self.buffers.iter().zip(contents) {
                    gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                    // New storage each time, so the driver never waits for the GPU to finish with the old.
                    gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
                    stats.instance_bytes += bytes.len();
                }
                state::set_blend(gl, multiplies(&instances[0]));
                gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, instances.len() as i32);
                stats.draw_calls += 1;
            }
        }
    }

    /// Draws a clear sprite with each blend function.
    pub unsafe fn warm_up(&self, gl: &glow::Context) {
        // SAFETY: the context is current, and each buffer is given the largest stride's worth of bytes.
        unsafe {
            gl.use_program(Some(self.program));
            gl.bind_vertex_array(Some(self.vertex_array));
            for &buffer in &self.buffers {
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, &[0; size_of::<Detail>()], glow::STREAM_DRAW);
            }
            for multiplies in [false, true] {
                state::set_blend(gl, multiplies);
                gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, 1);
            }
        }
    }

    pub unsafe fn destroy(self, gl: &glow::Context) {
        // SAFETY: the context is current and owns these objects.
        unsafe {
            gl.delete_program(self.program);
            gl.delete_vertex_array(self.vertex_array);
            self.buffers.into_iter().for_each(|buffer| gl.delete_buffer(buffer));
        }
    }
}
