//! The client is asked for its witness first.

use dialogue_examples::generated::booking::*;
use dialogue_runtime::{Client, Question};

pub fn ask(session: &Session<AwaitingTrip>, client: &Client) -> Option<Question> {
    Some(session.ask_trip(client.forms()?))
}

fn main() {}
