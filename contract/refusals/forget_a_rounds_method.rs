//! Logic that lacks a round's method
//!
//! Each round has a method, so a round that is added to the contract cannot go unhandled.

#[path = "../generated/rust/booking.rs"]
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
}

fn main() {}
