//! The core in real RetroArch.

mod keyboard;
mod netplay;
mod pictures;
mod saves;
mod time_travel;

use everett_tests::carts;
use everett_tests::retroarch::Home;

/// A home with the probe cart, which runs at sixty frames a second instead of flat out.
fn paced_probe() -> Home {
    Home::new(&carts::probe()).with("vrr_runloop_enable", "true")
}
