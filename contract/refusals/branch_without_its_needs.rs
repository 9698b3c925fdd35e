//! A branch without what its target needs
//!
//! A label carries what its target needs, so no trip is reported as booked without a booking.

#[path = "../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub fn decide() -> ConfirmedDecision {
    ConfirmedDecision::Booked()
}

fn main() {}
