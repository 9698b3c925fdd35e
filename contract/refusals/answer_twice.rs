//! Answering twice
//!
//! An answer uses the session up, so no round can be answered a second time.

#[path = "../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub async fn confirm(session: Session<AwaitingConfirmation>, desk: &impl Logic) {
    let yes = ConfirmAnswers { confirm: true };
    let _first = session.respond(yes.clone(), desk).await;
    let _second = session.respond(yes, desk).await;
}

fn main() {}
