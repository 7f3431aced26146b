//! RetroArch's compression and its container.

use everett_session::state_file;

/// Takes the input for a file of version 1 or 2, from its chunk size on. It claims at most 16 MiB, to keep runs quick.
pub fn state_file(input: &[u8]) {
    for magic in [b"#RZIPv\x01#", b"#RZIPv\x02#"] {
        let mut file = [magic, input].concat();
        file.iter_mut().take(20).skip(15).for_each(|byte| *byte = 0);
        let state = state_file::salvage(&file[..], file.len() as u64);
        assert!(state.map_or(0, |state| state.len()) <= 1 << 24);
    }
}
