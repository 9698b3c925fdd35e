//! Answering twice
//!
//! An answer uses the session up, so no round can be answered a second time.

use dialogue_examples::booking::Desk;
use dialogue_examples::generated::booking::*;

pub async fn confirm(session: Session<AwaitingConfirmation>) {
    let yes = ConfirmAnswers { confirm: true };
    let _first = session.respond(yes.clone(), &Desk).await;
    let _second = session.respond(yes, &Desk).await;
}

fn main() {}
