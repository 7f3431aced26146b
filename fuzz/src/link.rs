//! The replay in a web address.

use std::io::Write;

use base64::prelude::*;
use everett_session::SharedPlay;
use flate2::Compression;
use flate2::write::ZlibEncoder;

/// Takes the input as a link, as a link's bytes, and as the text inside one, which gets a valid checksum.
pub fn link(input: &[u8]) {
    let mut zlib = ZlibEncoder::new(vec![1, 0, 0, 0, 0], Compression::none());
    zlib.write_all(input).unwrap();
    let [raw, packed] =
        [input, &[zlib.finish().unwrap(), vec![0]].concat()].map(|it| BASE64_URL_SAFE_NO_PAD.encode(it));
    for play in [&*String::from_utf8_lossy(input), &raw, &packed].into_iter().flat_map(SharedPlay::decode) {
        assert_eq!(SharedPlay::decode(&play.encode().unwrap()).unwrap(), play);
    }
}
