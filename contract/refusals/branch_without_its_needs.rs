//! A branch without what its target needs
//!
//! A label carries what its target needs, so no trip is reported as booked without a booking.

use dialogue_examples::generated::booking::*;

pub fn decide() -> ConfirmedDecision {
    ConfirmedDecision::Booked()
}

fn main() {}
