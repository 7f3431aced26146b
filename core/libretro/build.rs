//! Keeps the core loaded on aarch64 Linux once a frontend has opened it.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Frontends close a core and open it again. With glibc 2.36 there, its thread-locals could then be at address 0.
    if var("TARGET").is_ok_and(|target| target == "aarch64-unknown-linux-gnu") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
}
