//! Answering after the end
//!
//! An ending waits for nothing, so a late answer cannot reopen a finished booking.

use dialogue_examples::booking::Desk;
use dialogue_examples::generated::booking::*;

pub async fn confirm(session: Session<Done>, answers: ConfirmAnswers) {
    let _next = session.respond(answers, &Desk).await;
}

fn main() {}
