//! Sealing an ending
//!
//! Only a round can be sealed, so no client is handed a way back into a finished booking.

use dialogue_examples::generated::booking::*;
use dialogue_runtime::Parked;

pub fn hand_over(session: Session<Done>) -> Parked {
    session.seal()
}

fn main() {}
