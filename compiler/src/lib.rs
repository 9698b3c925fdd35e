//! Compiles `.dialogue` contracts: text in; diagnostics, the model and generated files out.

pub mod emit;
