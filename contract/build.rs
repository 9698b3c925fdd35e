//! Generates the Rust for the two examples, and for the sign-in whose URL ask a refusal needs.

fn main() {
    dialogue_build::compile("samples/booking.dialogue");
    dialogue_build::compile("samples/shipping.dialogue");
    dialogue_build::compile("samples/real/sign_in.dialogue");
}
