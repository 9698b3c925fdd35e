//! The session is moved.

#[path = "../../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub fn keep(session: Session<AwaitingConfirmation>) -> Session<AwaitingConfirmation> {
    session
}

fn main() {}
