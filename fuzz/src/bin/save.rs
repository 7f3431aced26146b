//! See [`everett_fuzz::save`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| everett_fuzz::save(input));
