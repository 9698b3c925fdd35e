//! The label comes with its booking.

use dialogue_examples::generated::booking::*;

pub fn decide(booking: Booking) -> ConfirmedDecision {
    ConfirmedDecision::Booked(booking)
}

fn main() {}
