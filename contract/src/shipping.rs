//! Prices a parcel from its weight, its destination and its speed.

use dialogue_runtime::{Choice, Driver, Stop};
use serde::{Deserialize, Serialize};

use crate::generated::shipping::{self, *};
use crate::money;

const HEAVY_KG: f64 = 30.0;
const SURCHARGE_CENTS: i64 = 4_500;

/// Cities on the depot's own routes. Everywhere else costs twice as much by the kilogram.
const NEAR: [&str; 6] = ["Berlin", "Lisbon", "Madrid", "Oslo", "Paris", "Rome"];

/// The shipping logic.
pub struct Depot;

/// What the depot remembers between rounds.
#[derive(Default, Serialize, Deserialize)]
pub struct Parcel {
    city: String,
    kilograms: f64,
}

impl Parcel {
    fn price_cents(&self, speed: QuoteSpeed) -> i64 {
        let (base, per_kilogram) = match speed {
            QuoteSpeed::Standard => (500, 150.0),
            QuoteSpeed::Express => (1_200, 250.0),
            QuoteSpeed::Overnight => (2_500, 400.0),
        };
        let is_near = NEAR
            .iter()
            .any(|c| c.eq_ignore_ascii_case(self.city.trim()));
        let distance = if is_near { 1.0 } else { 2.0 };
        base + (self.kilograms * per_kilogram * distance).round() as i64
    }

    fn offer(&self, speed: QuoteSpeed) -> Choice {
        let label = format!("{}, {}", speed.value(), money(self.price_cents(speed)));
        Choice::labelled(speed.value(), label)
    }

    fn quote(&self, speed: QuoteSpeed, surcharge_cents: i64) -> Quote {
        let price_cents = self.price_cents(speed) + surcharge_cents;
        Quote {
            destination: self.city.clone(),
            weight: self.kilograms,
            speed,
            price: money(price_cents),
            price_cents,
        }
    }
}

impl Logic for Depot {
    type State = Parcel;

    async fn on_destination_and_weight(
        &self,
        answers: DestinationAndWeightAnswers,
        call: &mut Call<Parcel>,
    ) -> Result<SpeedParams, Stop> {
        call.state = Parcel {
            city: answers.destination.destination,
            kilograms: answers.weight.weight,
        };
        let speeds = [
            QuoteSpeed::Standard,
            QuoteSpeed::Express,
            QuoteSpeed::Overnight,
        ];
        Ok(SpeedParams {
            city: call.state.city.clone(),
            speeds: speeds.map(|speed| call.state.offer(speed)).into(),
        })
    }

    async fn on_speed(
        &self,
        answers: SpeedAnswers,
        call: &mut Call<Parcel>,
    ) -> Result<PricedDecision, Stop> {
        let speed = QuoteSpeed::from_value(&answers.speed);
        let speed = speed.ok_or_else(|| Stop::internal("an unknown speed was on offer"))?;
        if speed == QuoteSpeed::Overnight && call.state.kilograms > HEAVY_KG {
            let amount = money(SURCHARGE_CENTS);
            return Ok(PricedDecision::Heavy(SurchargeParams { amount }));
        }
        Ok(PricedDecision::Ready(call.state.quote(speed, 0)))
    }

    async fn on_surcharge(
        &self,
        answers: SurchargeAnswers,
        call: &mut Call<Parcel>,
    ) -> Result<AgreedDecision, Stop> {
        if !answers.accept {
            return Ok(AgreedDecision::Refused);
        }
        let quote = call.state.quote(QuoteSpeed::Overnight, SURCHARGE_CENTS);
        Ok(AgreedDecision::Accepted(quote))
    }
}

/// The shipping quote, ready to be served.
pub fn driver() -> impl Driver {
    shipping::driver(Depot)
}
