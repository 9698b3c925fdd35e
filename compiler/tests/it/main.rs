//! The compiler's integration tests, in one binary because linking is slow.

// Only the library must be pure.
#![allow(clippy::disallowed_methods)]

mod graph;
mod print;

use std::path::{Path, PathBuf};

/// The path and text of every sample and every awkward contract.
fn contracts() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../contract");
    let mut contracts = Vec::new();
    for folder in ["samples", "samples/real", "awkward"] {
        for entry in std::fs::read_dir(root.join(folder)).unwrap() {
            let path = entry.unwrap().path();
            if path.extension() == Some("dialogue".as_ref()) {
                let text = std::fs::read_to_string(&path).unwrap();
                contracts.push((path, text));
            }
        }
    }
    contracts.sort();
    contracts
}
