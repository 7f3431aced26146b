//! Sets `cfg(threaded)` where the interpreter's handlers can jump to each other: see `src/interpreter/specialized/threaded.rs`.

use std::env::var;

fn main() {
    // Only an optimising compiler turns a call into a jump, and only if all its arguments travel in registers.
    let is_optimised = var("OPT_LEVEL").is_ok_and(|level| level != "0");
    let has_registers = var("CARGO_CFG_TARGET_ARCH").is_ok_and(|name| name == "x86_64" || name == "aarch64");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(threaded)");
    if is_optimised && has_registers {
        println!("cargo::rustc-cfg=threaded");
    }
}
