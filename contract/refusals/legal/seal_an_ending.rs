//! A round is sealed.

use dialogue_examples::generated::booking::*;
use dialogue_runtime::Parked;

pub fn hand_over(session: Session<AwaitingConfirmation>) -> Parked {
    session.seal()
}

fn main() {}
