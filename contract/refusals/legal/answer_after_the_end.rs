//! The answer comes while its round waits.

#[path = "../../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub async fn confirm(
    session: Session<AwaitingConfirmation>,
    answers: ConfirmAnswers,
    desk: &impl Logic,
) {
    let _next = session.respond(answers, desk).await;
}

fn main() {}
