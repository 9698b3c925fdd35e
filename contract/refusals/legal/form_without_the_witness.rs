//! The client is asked for its witness first.

#[path = "../../generated/rust/booking.rs"]
mod booking;

use booking::*;
use dialogue_runtime::{Client, Question};

pub fn ask(session: &Session<AwaitingTrip>, client: &Client) -> Option<Question> {
    Some(session.ask_trip(client.forms()?))
}

fn main() {}
