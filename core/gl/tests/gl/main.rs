//! The GL renderer, in a core and an ES context, against the software renderer. These need EGL and a driver.

mod effects;
mod pixels;
mod sharing;
mod traffic;

use everett_gl::glow::{self, HasContext};
use everett_gl::{Dialect, FrameStats, HeadlessRenderer};
use everett_video::scenes::Scene;
use everett_video::{Picture, SoftwareRenderer, WIDTH};

const DIALECTS: [Dialect; 2] = [Dialect::Core, Dialect::Es];

/// A renderer of each dialect, with the software renderer to hold them to.
struct Renderers {
    software: SoftwareRenderer,
    gl: [HeadlessRenderer; 2],
}

impl Renderers {
    fn new() -> Self {
        Self { software: SoftwareRenderer::new(), gl: DIALECTS.map(|dialect| HeadlessRenderer::new(dialect).unwrap()) }
    }

    /// Checks that the GPU itself drew exactly the software picture.
    #[track_caller]
    fn check(&mut self, scene: &Scene, what: impl std::fmt::Debug) -> FrameStats {
        let stats = self.check_within(scene, |_| 0, what);
        assert!(!stats.drawn_in_software);
        stats
    }

    /// Checks that no channel of pixel `i` is further from the software picture than `tolerance(i)`.
    #[track_caller]
    fn check_within(
        &mut self,
        scene: &Scene,
        tolerance: impl Fn(usize) -> u8,
        what: impl std::fmt::Debug,
    ) -> FrameStats {
        let (mut expected, mut actual) = (Picture::new(), Picture::new());
        self.software.render(&scene.frame(), &mut expected);
        let mut stats = FrameStats::default();
        for (renderer, dialect) in self.gl.iter_mut().zip(DIALECTS) {
            stats = renderer.render(&scene.frame(), &mut actual);
            assert_no_error(renderer.context().gl());
            for (i, (a, b)) in actual.xrgb().iter().zip(expected.xrgb()).enumerate().filter(|(_, (a, b))| a != b) {
                let is_near = a.to_le_bytes().iter().zip(b.to_le_bytes()).all(|(a, b)| a.abs_diff(b) <= tolerance(i));
                assert!(is_near, "{dialect:?} drew {a:06x} for {b:06x} at {}, {} of {what:?}", i % WIDTH, i / WIDTH);
            }
        }
        stats
    }
}

#[track_caller]
fn assert_no_error(gl: &glow::Context) {
    // SAFETY: a headless context is current when it gives out its functions.
    #[allow(unsafe_code)]
    let error = unsafe { gl.get_error() };
    assert_eq!(error, glow::NO_ERROR);
}
