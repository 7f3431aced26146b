//! A context on one of EGL's devices, which needs no display server.

use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::error::ErrorKind;
use glutin::prelude::*;

use crate::{Dialect, GlError};

/// A current context on the first device that can give one.
pub fn first_context(dialect: Dialect) -> Result<(Display, PossiblyCurrentContext), GlError> {
    let mut failure = GlError::Egl("it has no devices".into());
    for device in Device::query_devices().map_err(egl_error)? {
        match open(&device, dialect) {
            Ok(opened) => return Ok(opened),
            Err(error) => failure = egl_error(error),
        }
    }
    Err(failure)
}

fn open(device: &Device, dialect: Dialect) -> glutin::error::Result<(Display, PossiblyCurrentContext)> {
    let attributes = ContextAttributesBuilder::new();
    let (api, attributes) = match dialect {
        Dialect::Core => (
            Api::OPENGL,
            attributes.with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3)))).with_profile(GlProfile::Core),
        ),
        Dialect::Es => (Api::GLES3, attributes.with_context_api(ContextApi::Gles(Some(Version::new(3, 0))))),
    };
    let template = ConfigTemplateBuilder::new().with_api(api).with_surface_type(ConfigSurfaceTypes::empty()).build();
    // SAFETY: these are unsafe for the native display and window handles that they can take, and we give none.
    unsafe {
        let display = Display::with_device(device, None)?;
        let config = display.find_configs(template)?.next().ok_or(ErrorKind::BadConfig)?;
        let context = display.create_context(&config, &attributes.build(None))?.make_current_surfaceless()?;
        Ok((display, context))
    }
}

fn egl_error(error: glutin::error::Error) -> GlError {
    GlError::Egl(match error.error_kind() {
        ErrorKind::NotFound => "libEGL could not be loaded".into(),
        _ => error.to_string(),
    })
}
