//! See [`everett_fuzz::link`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| everett_fuzz::link(input));
