//! See [`everett_fuzz::asset`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| everett_fuzz::asset(input));
