//! Plays one round to its end, and writes its line in the log.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use dialogue_runtime::{Body, Outcome, Reply, Request};
use futures_util::FutureExt;
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer};
use tracing::{Instrument, Level};

use crate::dialogues::{Served, Shared};

/// One `tools/call`.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub shared: &'a Arc<Shared>,
    pub served: &'a Arc<Served>,
    pub context: &'a RequestContext<RoleServer>,
}

impl Call<'_> {
    /// The round runs to its end even if this future is dropped, so a client that goes away never
    /// leaves a `once` handler half done.
    pub async fn play(self, request: Request) -> Result<Reply, ErrorData> {
        let (shared, served) = (self.shared.clone(), self.served.clone());
        let span = tracing::info_span!("round", tool = &*served.tool.name);
        #[cfg(feature = "telemetry")]
        let trace = crate::telemetry::join_trace(&span, self.context);
        #[cfg(not(feature = "telemetry"))]
        let trace = None::<String>;
        let round = Box::pin(async move {
            let started = Instant::now();
            // Pinned first, or `instrument` would move this large future about.
            let playing = pin!(shared.engine.play(&served.prepared, request));
            let reply = playing.instrument(span.clone()).await;
            let report = Report {
                tool: &served.tool.name,
                reply: &reply,
                time: started.elapsed(),
                trace,
            };
            report.log();
            #[cfg(feature = "telemetry")]
            shared.instruments.record(&span, &report);
            reply
        });
        let round = AssertUnwindSafe(round).catch_unwind();
        let mut round = Box::pin(self.shared.rounds.track_future(round));
        // Most rounds wait for nothing. One that does wait moves to a task of its own.
        let finished = match round.as_mut().now_or_never() {
            Some(finished) => Some(finished),
            None => tokio::spawn(round).await.ok(),
        };
        let reply = finished.and_then(Result::ok);
        reply.ok_or_else(|| ErrorData::internal_error("The round did not finish.", None))
    }
}

/// What the log and telemetry say of a round: never an answer, argument, principal or state.
pub(crate) struct Report<'a> {
    pub tool: &'a str,
    pub reply: &'a Reply,
    pub time: Duration,
    /// The id of the trace that the round is in.
    pub trace: Option<String>,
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

    fn log(&self) {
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
                    trace = self.trace,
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
