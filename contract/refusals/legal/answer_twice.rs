//! The round is answered once.

use dialogue_examples::booking::Desk;
use dialogue_examples::generated::booking::*;

pub async fn confirm(session: Session<AwaitingConfirmation>) {
    let yes = ConfirmAnswers { confirm: true };
    let _only = session.respond(yes, &Desk).await;
}

fn main() {}
