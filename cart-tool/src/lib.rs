//! Builds, plays and tests Everett cartridges.
