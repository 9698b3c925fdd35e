//! Half-handling a resumed dialogue
//!
//! A state can come back from any round, so code that forgets one does not compile.

#[path = "../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub fn progress(dialogue: Resumed) -> &'static str {
    match dialogue {
        Resumed::AwaitingTrip(_) => "step 1 of 3",
        Resumed::AwaitingParty(_) => "step 2 of 3",
    }
}

fn main() {}
