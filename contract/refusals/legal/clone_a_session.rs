//! The session is moved.

use dialogue_examples::generated::booking::*;

pub fn keep(session: Session<AwaitingConfirmation>) -> Session<AwaitingConfirmation> {
    session
}

fn main() {}
