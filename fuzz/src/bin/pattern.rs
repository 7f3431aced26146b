//! See [`everett_fuzz::pattern`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| everett_fuzz::pattern(input));
