//! The label comes with its booking.

#[path = "../../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub fn decide(booking: Booking) -> ConfirmedDecision {
    ConfirmedDecision::Booked(booking)
}

fn main() {}
