//! Single use: each arrival at a `once` round is left at most one time.

use std::collections::BTreeMap;
use std::time::Duration;

use dialogue_model::{Canonical, digest};
use futures_util::future::BoxFuture;
use serde::Serialize;
use serde_json::Value;

use super::millis;
use super::place::Place;
use super::reading::action;
use super::turn::Turn;
use super::verdict::Verdict;
use crate::host::{random, within};
use crate::{Binding, Claim, ClaimKey, Entry, LedgerError, Outcome, Progress};

/// How often a retry looks whether the first request has finished.
const POLL: Duration = Duration::from_millis(25);

/// What this request holds in the ledger.
///
/// It needs one claim at most. No state with a later number exists until it has answered, and on
/// a first request no state exists at all.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    FirstRequest,
    Unclaimed,
    Owner { key: ClaimKey, token: u64 },
}

impl Turn<'_> {
    /// Claims the right to leave the round, if it is a `once` round.
    pub async fn claim(&mut self, place: &Place<'_>) -> Result<Option<ClaimKey>, Verdict> {
        if !place.is_once() {
            return Ok(None);
        }
        let key = self.key();
        while self.standing == Standing::Unclaimed {
            let claim = self.new_claim();
            let token = claim.token;
            match self.timed(self.engine.ledger.claim(key, claim)).await {
                Ok(None) => self.standing = Standing::Owner { key, token },
                Ok(Some(entry)) => self.follow(place.tag(), entry).await.map_or(Ok(()), Err)?,
                Err(error) => {
                    // The claim may have been stored all the same, and nothing has run. If this
                    // fails too, the round stays closed, which is the safe side.
                    let _ = self.timed(self.engine.ledger.withdraw(key, token)).await;
                    return Err(Verdict::ledger_unavailable(error));
                }
            }
        }
        self.run.claim += 1;
        Ok(Some(key))
    }

    /// Reads the ledger without claiming. It gives the reply to send instead, if this state's
    /// round was left before.
    pub async fn recall(&self, tag: &str, once: bool) -> Option<Verdict> {
        if self.standing != Standing::Unclaimed || !(once || self.facts.has_once) {
            return None;
        }
        match self.timed(self.engine.ledger.read(self.key())).await {
            // A plain round holds a claim only if its own request went on through a `once` round.
            Ok(Some(entry)) if once || entry.claim.request == self.request_digest() => {
                self.follow(tag, entry).await
            }
            Err(error) if once => Some(Verdict::ledger_unavailable(error)),
            _ => None,
        }
    }

    /// Stores the verdict under this request's claim, if it holds one.
    pub async fn record(&self, verdict: &Verdict) -> Result<(), LedgerError> {
        let Standing::Owner { key, token } = self.standing else {
            return Ok(());
        };
        let engine = self.engine;
        let outcome = engine
            .codec
            .encrypt(&verdict.answer, &self.outcome_binding(key), &*engine.host)
            .map_err(|error| LedgerError(error.to_string()))?;
        self.timed(engine.ledger.record(key, token, outcome)).await
    }

    /// The reply for a request that lost to `entry`; `None` if that claim is withdrawn meanwhile.
    async fn follow(&self, tag: &str, mut entry: Entry) -> Option<Verdict> {
        let (engine, key) = (self.engine, self.key());
        let request = self.request_digest();
        let patience = engine
            .limits
            .handler_time
            .saturating_add(3 * engine.limits.ledger_time);
        while entry.claim.request == request {
            let age = engine
                .host
                .now()
                .saturating_sub(Duration::from_secs(entry.claim.made_at));
            match entry.progress {
                Progress::Running if age <= patience => engine.host.sleep(POLL).await,
                Progress::Recorded(outcome) => {
                    match engine.codec.decrypt(&outcome, &self.outcome_binding(key)) {
                        Ok(answer) => return Some(Verdict::new(answer, Outcome::Replayed)),
                        Err(_) => break,
                    }
                }
                Progress::Running | Progress::Forgotten => break,
            }
            entry = match self.timed(engine.ledger.read(key)).await {
                Ok(entry) => entry?,
                Err(error) => return Some(Verdict::ledger_unavailable(error)),
            };
        }
        Some(Verdict::already_left(tag))
    }

    fn key(&self) -> ClaimKey {
        ClaimKey {
            dialogue: self.run.id,
            number: self.run.claim,
        }
    }

    fn new_claim(&self) -> Claim {
        let engine = self.engine;
        let keep_until = self.run.deadline.saturating_add(millis(engine.limits.ttl));
        Claim {
            request: self.request_digest(),
            token: u64::from_be_bytes(random(&*engine.host)),
            made_at: engine.now().div_ceil(1000),
            keep_until: keep_until.div_ceil(1000),
        }
    }

    /// Knows a retry by its state and its answers, however it orders or spells them.
    fn request_digest(&self) -> [u8; 16] {
        #[derive(Serialize)]
        struct Meaning<'a>(
            Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")] Option<Canonical<'a, Value>>,
        );
        let empty = Value::Object(Default::default());
        let responses = self.request.responses.iter().map(|(key, response)| {
            let content = match (action(response), &response["content"]) {
                (Some("accept"), Value::Null) => Some(&empty),
                (Some("accept"), content) => Some(content),
                _ => None,
            };
            (key, Meaning(action(response), content.map(Canonical)))
        });
        let digest = digest(&(&self.request.state, BTreeMap::from_iter(responses)));
        std::array::from_fn(|index| digest[index])
    }

    fn outcome_binding(&self, key: ClaimKey) -> Binding {
        let binding = self.binding.clone().and(b"outcome");
        binding.and(key.to_string().as_bytes())
    }

    async fn timed<T>(
        &self,
        operation: BoxFuture<'_, Result<T, LedgerError>>,
    ) -> Result<T, LedgerError> {
        let limit = self.engine.limits.ledger_time;
        let late = || LedgerError(format!("the ledger took longer than {limit:?}"));
        within(&*self.engine.host, limit, operation)
            .await
            .ok_or_else(late)?
    }
}
