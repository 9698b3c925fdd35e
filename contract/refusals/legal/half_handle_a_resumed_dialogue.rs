//! Every round is handled.

#[path = "../../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub fn progress(dialogue: Resumed) -> &'static str {
    match dialogue {
        Resumed::AwaitingTrip(_) => "step 1 of 3",
        Resumed::AwaitingParty(_) => "step 2 of 3",
        Resumed::AwaitingConfirmation(_) => "step 3 of 3",
    }
}

fn main() {}
