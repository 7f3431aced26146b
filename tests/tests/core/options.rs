//! Core options.

use everett_gl::Dialect;
use everett_tests::carts;
use everett_tests::frontend::{DeclaredOption, Frontend, Host};
use everett_tests::pictures::{assert_same, headless_idle};
use libretro_rs::sys::*;

#[test]
fn the_same_options_are_declared_through_the_newest_interface_that_the_frontend_has() {
    let expected = [
        ("everett_renderer", "Renderer", &["auto", "software"][..]),
        ("everett_overlay", "Overlay", &["disabled", "statistics", "atlas"]),
        ("everett_saves", "Saves and backups", &["hidden", "show"]),
    ]
    .map(|(key, label, values)| DeclaredOption {
        key: key.into(),
        label: label.into(),
        values: values.iter().map(|&value| value.into()).collect(),
    });
    let interfaces =
        [RETRO_ENVIRONMENT_SET_VARIABLES, RETRO_ENVIRONMENT_SET_CORE_OPTIONS, RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2];
    for (version, interface) in (0..).zip(interfaces) {
        let mut host = Host::new(None);
        host.options_version = version;
        let frontend = Frontend::new(host);
        assert!(frontend.host().calls.contains(&interface));
        assert_eq!(frontend.host().options, expected);
    }
}

#[test]
fn the_renderer_option_takes_effect_at_the_next_load() {
    let frontend = Frontend::playing(&carts::probe(), Some(Dialect::Core));
    frontend.host().set_option(c"everett_renderer", c"software");
    let with_gl = frontend.next_picture();
    assert!(frontend.host().hardware.is_some());
    frontend.unload();
    let frontend = frontend.with_cart(&carts::probe());
    assert!(frontend.host().hardware.is_none());
    assert_same(&frontend.next_picture(), &with_gl);
}

#[test]
fn the_overlays_come_and_go_at_once_and_change_no_state() {
    let plain = Frontend::playing(&carts::probe(), None);
    let overlaid = Frontend::playing(&carts::probe(), None);
    for overlay in [c"statistics", c"atlas"] {
        overlaid.host().set_option(c"everett_overlay", overlay);
        assert_ne!(overlaid.next_picture(), plain.next_picture());
        assert!(overlaid.state() == plain.state());
    }
    overlaid.host().set_option(c"everett_overlay", c"disabled");
    assert_same(&overlaid.next_picture(), &headless_idle(&carts::probe(), 3));
}
