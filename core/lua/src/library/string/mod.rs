//! `string`.

use super::Library;

pub(super) const LIBRARY: Library = Library { name: "string", ..Library::EMPTY };
