//! Everett's sprite records, palettes, atlas cache and software renderer.
