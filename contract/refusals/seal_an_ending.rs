//! Sealing an ending
//!
//! Only a round can be sealed, so no client is handed a way back into a finished booking.

#[path = "../generated/rust/booking.rs"]
mod booking;

use booking::*;
use dialogue_runtime::Parked;

pub fn hand_over(session: Session<Done>) -> Parked {
    session.seal()
}

fn main() {}
