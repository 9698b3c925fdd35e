//! Answering after the end
//!
//! An ending waits for nothing, so a late answer cannot reopen a finished booking.

#[path = "../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub async fn confirm(session: Session<Done>, answers: ConfirmAnswers, desk: &impl Logic) {
    let _next = session.respond(answers, desk).await;
}

fn main() {}
