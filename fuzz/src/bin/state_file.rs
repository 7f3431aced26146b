//! See [`everett_fuzz::state_file`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| everett_fuzz::state_file(input));
