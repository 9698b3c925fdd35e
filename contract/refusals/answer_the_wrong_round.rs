//! Answering the wrong round
//!
//! Each round takes its own answers, so a confirmation cannot skip the questions before it.

use dialogue_examples::booking::Desk;
use dialogue_examples::generated::booking::*;

pub async fn answer(session: Session<AwaitingTrip>, answers: ConfirmAnswers) {
    let _next = session.respond(answers, &Desk).await;
}

fn main() {}
