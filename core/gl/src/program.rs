//! Builds a shader program.

use everett_shaders::Target;
use glow::HasContext;

use crate::{Dialect, GlError};

/// The dialect of a context, if it is new enough.
pub(crate) fn dialect(gl: &glow::Context) -> Result<Dialect, GlError> {
    let version = gl.version();
    // glow reports WebGL 2 as the ES version that it is based on.
    match (version.is_embedded, (version.major, version.minor)) {
        (true, number) if number >= (3, 0) => Ok(Dialect::Es),
        (false, number) if number >= (3, 3) => Ok(Dialect::Core),
        (is_es, (major, minor)) => Err(GlError::Version(format!("{}{major}.{minor}", if is_es { "ES " } else { "" }))),
    }
}

/// Links the program, with each of `samplers` reading the texture unit of its index.
///
/// # Safety
/// `gl` must be current.
pub(crate) unsafe fn build(
    gl: &glow::Context,
    dialect: Dialect,
    target: Target,
    samplers: &[&str],
) -> Result<glow::Program, GlError> {
    // SAFETY: the context is current, and the program was made in it.
    unsafe {
        let program = link(gl, &dialect.vertex_shader(target), &dialect.fragment_shader(target))?;
        gl.use_program(Some(program));
        for (unit, name) in (0..).zip(samplers) {
            gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), unit);
        }
        gl.use_program(None);
        Ok(program)
    }
}

/// # Safety
/// `gl` must be current.
pub(crate) unsafe fn link(gl: &glow::Context, vertex: &str, fragment: &str) -> Result<glow::Program, GlError> {
    // SAFETY: the context is current, and every object used was made here.
    unsafe {
        let program = gl.create_program().map_err(GlError::Driver)?;
        let mut log = String::new();
        for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(stage).map_err(GlError::Driver)?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            log += &gl.get_shader_info_log(shader);
            gl.attach_shader(program, shader);
            // It lives on until the program is deleted.
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            log += &gl.get_program_info_log(program);
            gl.delete_program(program);
            return Err(GlError::Driver(log));
        }
        Ok(program)
    }
}
