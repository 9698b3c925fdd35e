//! Plays one round in a task of its own, and writes its line in the log.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dialogue_runtime::{Body, Driver, Outcome, Reply, Request};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer};
use tracing::{Instrument, Level};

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
        let span = tracing::info_span!("round", tool = driver.dialogue().tool.name);
        #[cfg(feature = "telemetry")]
        let trace = crate::telemetry::join_trace(&span, self.context);
        #[cfg(not(feature = "telemetry"))]
        let trace = None;
        let round = async move {
            let started = Instant::now();
            let playing = shared.engine.round(&*driver, request);
            let reply = playing.instrument(span.clone()).await;
            let report = Report {
                tool: &driver.dialogue().tool.name,
                reply: &reply,
                time: started.elapsed(),
            };
            report.log(trace);
            #[cfg(feature = "telemetry")]
            shared.instruments.record(&span, &report);
            reply
        };
        let finished = self.shared.rounds.spawn(round).await;
        finished.map_err(|_| ErrorData::internal_error("The round did not finish.", None))
    }
}

/// What the log and telemetry say of a round: never an answer, argument, principal or state.
pub(crate) struct Report<'a> {
    pub tool: &'a str,
    pub reply: &'a Reply,
    pub time: Duration,
}

impl Report<'_> {
    /// The keys of the asks that the reply shows.
    pub fn keys(&self) -> Option<String> {
        let Body::InputRequired { questions, .. } = &self.reply.body else {
            return None;
        };
        let keys: Vec<_> = questions.iter().map(|q| q.key.as_str()).collect();
        Some(keys.join(","))
    }

    /// Why the state was refused.
    pub fn reason(&self) -> Option<&'static str> {
        match self.reply.outcome {
            Outcome::StateRefused(refusal) => Some(refusal.name()),
            _ => None,
        }
    }

    fn log(&self, trace: Option<String>) {
        let round = self.reply.round.as_ref();
        // A level must be a constant.
        macro_rules! line {
            ($level:expr) => {
                tracing::event!(
                    $level,
                    tool = self.tool,
                    dialogue = round.map(|round| round.id.to_string()),
                    round = round.map(|round| round.round),
                    phase = round.map(|round| round.phase.as_str()),
                    keys = self.keys(),
                    outcome = self.reply.outcome.name(),
                    reason = self.reason(),
                    cause = self.reply.cause,
                    ms = self.time.as_micros() as f64 / 1000.0,
                    trace,
                    "round"
                )
            };
        }
        match (&self.reply.cause, self.reason()) {
            (Some(_), _) => line!(Level::ERROR),
            (None, Some(_)) => line!(Level::WARN),
            (None, None) => line!(Level::INFO),
        }
    }
}
