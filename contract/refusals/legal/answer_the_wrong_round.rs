//! The round gets its own answers.

use dialogue_examples::booking::Desk;
use dialogue_examples::generated::booking::*;

pub async fn answer(session: Session<AwaitingTrip>, answers: TripAnswers) {
    let _next = session.respond(answers, &Desk).await;
}

fn main() {}
