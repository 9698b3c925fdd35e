//! Plays one round in a task of its own, and writes its line in the log.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dialogue_runtime::{Body, Driver, Outcome, Reply, Request};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer};
use tracing::Level;

use crate::dialogues::Shared;

/// One `tools/call`.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub shared: &'a Arc<Shared>,
    pub driver: &'a Arc<dyn Driver>,
    pub context: &'a RequestContext<RoleServer>,
}

impl Call<'_> {
    /// The round runs to its end even if this future is dropped, so a client that goes away never
    /// leaves a `once` handler half done.
    pub async fn play(self, request: Request) -> Result<Reply, ErrorData> {
        let (shared, driver) = (self.shared.clone(), self.driver.clone());
        let round = async move {
            let started = Instant::now();
            let reply = shared.engine.round(&*driver, request).await;
            log(&driver.dialogue().tool.name, &reply, started.elapsed());
            reply
        };
        let finished = self.shared.rounds.spawn(round).await;
        finished.map_err(|_| ErrorData::internal_error("The round did not finish.", None))
    }
}

/// Names no answer, argument, principal or state.
fn log(tool: &str, reply: &Reply, time: Duration) {
    let keys = match &reply.body {
        Body::InputRequired { questions, .. } => {
            let keys: Vec<_> = questions.iter().map(|q| q.key.as_str()).collect();
            Some(keys.join(","))
        }
        _ => None,
    };
    let reason = match reply.outcome {
        Outcome::StateRefused(refusal) => Some(refusal.name()),
        _ => None,
    };
    let round = reply.round.as_ref();
    // A level must be a constant.
    macro_rules! line {
        ($level:expr) => {
            tracing::event!(
                $level,
                tool,
                dialogue = round.map(|round| round.id.to_string()),
                round = round.map(|round| round.round),
                phase = round.map(|round| round.phase.as_str()),
                keys,
                outcome = reply.outcome.name(),
                reason,
                cause = reply.cause,
                ms = time.as_micros() as f64 / 1000.0,
                "round"
            )
        };
    }
    match (&reply.cause, reason) {
        (Some(_), _) => line!(Level::ERROR),
        (None, Some(_)) => line!(Level::WARN),
        (None, None) => line!(Level::INFO),
    }
}
