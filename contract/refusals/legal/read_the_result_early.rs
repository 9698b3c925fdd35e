//! The result is read from the ending.

#[path = "../../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub fn booked(session: Session<Done>) -> Booking {
    session.result()
}

fn main() {}
