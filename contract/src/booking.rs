//! Books a trip at the price that was shown.

use dialogue_runtime::{Driver, Failure, Stop};
use serde::{Deserialize, Serialize};

use crate::generated::booking::{self, *};

/// The booking logic. A real desk would hold its database pool here.
pub struct Desk;

impl Logic for Desk {
    type State = Draft;

    async fn open(&self, _: &mut Call<Draft>) -> Result<(), Failure> {
        Ok(())
    }

    async fn on_trip(&self, trip: TripAnswers, call: &mut Call<Draft>) -> Result<(), Stop> {
        if trip
            .destination
            .eq_ignore_ascii_case(&call.arguments.origin)
        {
            return Err(Stop::again("That is the airport you fly from."));
        }
        Ok(())
    }

    async fn on_party(
        &self,
        party: PartyAnswers,
        call: &mut Call<Draft>,
    ) -> Result<ConfirmParams, Stop> {
        let seat_cents = match party.cabin {
            PartyCabin::Economy => 35_000,
            PartyCabin::Business => 57_500,
        };
        call.state.quote_cents = seat_cents * party.travellers;
        let price = crate::money(call.state.quote_cents);
        Ok(ConfirmParams { price })
    }

    async fn on_confirm(
        &self,
        answers: ConfirmAnswers,
        call: &mut Call<Draft>,
    ) -> Result<ConfirmedDecision, Stop> {
        if !answers.confirm {
            return Ok(ConfirmedDecision::Amend);
        }
        Ok(ConfirmedDecision::Booked(Booking {
            booking_ref: format!("BK-{:.8}", call.dialogue_id().to_string().to_uppercase()),
            quote_cents: call.state.quote_cents,
        }))
    }
}

/// What the desk remembers between rounds.
#[derive(Default, Serialize, Deserialize)]
pub struct Draft {
    quote_cents: i64,
}

/// The booking, ready to be served.
pub fn driver() -> impl Driver {
    booking::driver(Desk)
}
