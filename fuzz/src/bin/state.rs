//! See [`everett_fuzz::state`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| everett_fuzz::state(input));
