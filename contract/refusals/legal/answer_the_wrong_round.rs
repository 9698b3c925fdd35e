//! The round gets its own answers.

#[path = "../../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub async fn answer(session: Session<AwaitingTrip>, answers: TripAnswers, desk: &impl Logic) {
    let _next = session.respond(answers, desk).await;
}

fn main() {}
