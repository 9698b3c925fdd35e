//! Every round has its method.

#[path = "../../generated/rust/booking.rs"]
mod booking;

use booking::*;
use dialogue_runtime::Stop;

pub struct Desk;

impl Logic for Desk {
    type State = ();

    async fn on_trip(&self, _: TripAnswers, _: &mut Call<()>) -> Result<(), Stop> {
        Ok(())
    }

    async fn on_party(&self, _: PartyAnswers, _: &mut Call<()>) -> Result<ConfirmParams, Stop> {
        let price = "700.00".into();
        Ok(ConfirmParams { price })
    }

    async fn on_confirm(
        &self,
        _: ConfirmAnswers,
        _: &mut Call<()>,
    ) -> Result<ConfirmedDecision, Stop> {
        Ok(ConfirmedDecision::Amend)
    }
}

fn main() {}
