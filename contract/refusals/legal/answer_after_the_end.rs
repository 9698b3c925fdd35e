//! The answer comes while its round waits.

use dialogue_examples::booking::Desk;
use dialogue_examples::generated::booking::*;

pub async fn confirm(session: Session<AwaitingConfirmation>, answers: ConfirmAnswers) {
    let _next = session.respond(answers, &Desk).await;
}

fn main() {}
