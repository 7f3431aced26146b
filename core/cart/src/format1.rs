//! Carts of format 1, which have no library because release 0.1.0 had it built in. Nothing else knows of them.
//!
//! One is given that release's library as it is read. It then has the ROM that it always had, so its states load.

use std::borrow::Cow;
use std::sync::LazyLock;

use crate::cursor::Cursor;
use crate::wire::Wire;
use crate::{Cart, Error, Library};

/// The contents of a `LIBR` section, after their length, as an LZ4 block. Never edit it.
const PACKED: &[u8] = include_bytes!("format1.lz4");

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let contents = lz4_flex::block::decompress_size_prepended(PACKED).expect("the file is an LZ4 block");
    Library::take(&mut Cursor::new("the library of format 1", &contents)).expect("the file holds a library")
});

/// Finishes a cart that was read from a file of this format version.
pub(crate) fn migrate(cart: &mut Cart, version: u32) -> Result<(), Error> {
    match version {
        1 if cart.library.is_empty() => cart.library = LIBRARY.clone(),
        1 => return Err(Error::Damaged("a cart of format 1 cannot have a library".into())),
        _ => {}
    }
    Ok(())
}

/// A cart with this library keeps the identity that it had without one, even once it is written as format 2.
pub(crate) fn is_part_of_identity(library: &Library) -> bool {
    *library != *LIBRARY
}

impl Cart {
    /// This cart, or else the one that release 0.1.0 built from the same sources, if either has this identity. So a
    /// state of that release loads with its game's source folder, as well as with its `.cart`.
    pub fn matching(&self, identity: u64) -> Option<Cow<'_, Cart>> {
        if self.identity() == identity {
            return Some(Cow::Borrowed(self));
        }
        let older = Cart { library: LIBRARY.clone(), ..self.clone() };
        (older.identity() == identity).then_some(Cow::Owned(older))
    }
}
