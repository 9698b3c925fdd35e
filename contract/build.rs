//! Generates the Rust for the two examples.

fn main() {
    dialogue_build::compile("samples/booking.dialogue");
    dialogue_build::compile("samples/shipping.dialogue");
}
