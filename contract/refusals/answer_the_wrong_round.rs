//! Answering the wrong round
//!
//! Each round takes its own answers, so a confirmation cannot skip the questions before it.

#[path = "../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub async fn answer(session: Session<AwaitingTrip>, answers: ConfirmAnswers, desk: &impl Logic) {
    let _next = session.respond(answers, desk).await;
}

fn main() {}
