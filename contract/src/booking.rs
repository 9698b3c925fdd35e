//! Books a trip at the price that was shown.

use dialogue_runtime::{Driver, Stop};

use crate::generated::booking::{self, *};

/// The booking logic. A real desk would hold its database pool here.
pub struct Desk;

impl Logic for Desk {
    /// The quote, in cents.
    type State = i64;

    async fn on_trip(&self, _: TripAnswers, _: &mut Call<i64>) -> Result<(), Stop> {
        Ok(())
    }

    async fn on_party(
        &self,
        party: PartyAnswers,
        call: &mut Call<i64>,
    ) -> Result<ConfirmParams, Stop> {
        call.state = match party.cabin {
            PartyCabin::Economy => 35_000 * party.travellers,
            PartyCabin::Business => 57_500 * party.travellers,
        };
        let price = crate::money(call.state);
        Ok(ConfirmParams { price })
    }

    async fn on_confirm(
        &self,
        answers: ConfirmAnswers,
        call: &mut Call<i64>,
    ) -> Result<ConfirmedDecision, Stop> {
        if !answers.confirm {
            return Ok(ConfirmedDecision::Amend);
        }
        Ok(ConfirmedDecision::Booked(Booking {
            booking_ref: format!("BK-{:.8}", call.dialogue_id().to_string().to_uppercase()),
            quote_cents: call.state,
        }))
    }
}

/// The booking, ready to be served.
pub fn driver() -> impl Driver {
    booking::driver(Desk)
}
