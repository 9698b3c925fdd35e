//! Cloning a session
//!
//! A session has no copy, so nobody keeps a spare with which to answer again.

#[path = "../generated/rust/booking.rs"]
mod booking;

use booking::*;

pub fn keep(session: Session<AwaitingConfirmation>) -> Session<AwaitingConfirmation> {
    session.clone()
}

fn main() {}
