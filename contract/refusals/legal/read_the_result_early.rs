//! The result is read from the ending.

use dialogue_examples::generated::booking::*;

pub fn booked(session: Session<Done>) -> Booking {
    session.result()
}

fn main() {}
