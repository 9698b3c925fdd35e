//! A round is sealed.

#[path = "../../generated/rust/booking.rs"]
mod booking;

use booking::*;
use dialogue_runtime::Parked;

pub fn hand_over(session: Session<AwaitingConfirmation>) -> Parked {
    session.seal()
}

fn main() {}
