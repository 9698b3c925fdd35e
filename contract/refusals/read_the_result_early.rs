//! Reading the result early
//!
//! Only an ending has a result, so nobody reports a booking that was never confirmed.

#[path = "../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub fn booked(session: Session<AwaitingConfirmation>) -> Booking {
    session.result()
}

fn main() {}
