//! See [`everett_fuzz::compiler`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| everett_fuzz::compiler(input));
