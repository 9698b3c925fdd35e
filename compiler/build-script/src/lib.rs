//! Generates Rust from a .dialogue contract in a build script.
