//! Generates the Rust for the two examples, and for two more samples that have what those lack:
//! a URL, passing phases, and refusals that leave a `once` round.

fn main() {
    dialogue_build::compile("samples/booking.dialogue");
    dialogue_build::compile("samples/shipping.dialogue");
    dialogue_build::compile("samples/real/cost_confirmation.dialogue");
    dialogue_build::compile("samples/real/sign_in.dialogue");
}
