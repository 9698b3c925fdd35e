//! A form without the witness
//!
//! A form takes proof that the client declared forms, so none goes to a client that cannot show it.

#[path = "../generated/rust/booking.rs"]
mod booking;

use booking::*;
use dialogue_runtime::Question;

pub fn ask(session: &Session<AwaitingTrip>) -> Question {
    session.ask_trip()
}

fn main() {}
