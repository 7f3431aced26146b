//! See [`everett_fuzz::cart`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| everett_fuzz::cart(input));
