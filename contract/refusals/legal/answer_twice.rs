//! The round is answered once.

#[path = "../../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub async fn confirm(session: Session<AwaitingConfirmation>, desk: &impl Logic) {
    let yes = ConfirmAnswers { confirm: true };
    let _only = session.respond(yes, desk).await;
}

fn main() {}
