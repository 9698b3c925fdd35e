//! The one round engine.

mod ending;
mod envelope;
mod facts;
mod once;
mod place;
mod reading;
mod turn;
mod verdict;
mod walk;

use std::sync::Arc;
use std::time::Duration;

use self::facts::Facts;
pub use self::facts::Prepared;
use crate::{Codec, Driver, Host, Keys, Ledger, Reply, Request};

/// How long, and how large, things may get.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How long one round's state lives. 10 minutes.
    pub ttl: Duration,
    /// How long a whole dialogue may take. 1 hour.
    pub deadline: Duration,
    /// How long the logic may take over one step. 60 seconds.
    pub handler_time: Duration,
    /// How long the ledger may take over one operation. 2 seconds.
    pub ledger_time: Duration,
    /// The longest `requestState`, made or taken. 256 KiB.
    pub state_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            ttl: Duration::from_secs(600),
            deadline: Duration::from_secs(3600),
            handler_time: Duration::from_secs(60),
            ledger_time: Duration::from_secs(2),
            state_bytes: 256 << 10,
        }
    }
}

/// Plays one round of any dialogue. It keeps nothing between rounds but the ledger's claims.
#[derive(Clone)]
pub struct Engine {
    codec: Codec,
    ledger: Arc<dyn Ledger>,
    host: Arc<dyn Host>,
    limits: Limits,
}

impl Engine {
    /// An engine with the default [`Limits`].
    pub fn new(keys: Keys, ledger: Arc<dyn Ledger>, host: Arc<dyn Host>) -> Self {
        Self {
            codec: Codec::new(keys),
            ledger,
            host,
            limits: Limits::default(),
        }
    }

    /// The same engine with other limits.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The limits in force.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Answers one request.
    ///
    /// Poll it to its end, in a task of its own if the caller can go away: a dropped round may
    /// leave a `once` handler half done, with no outcome recorded.
    pub async fn round(&self, driver: &dyn Driver, request: Request) -> Reply {
        turn::play(self, driver, &Facts::new(driver.dialogue()), request).await
    }

    /// Like [`round`](Self::round), without reading the contract anew.
    pub async fn play(&self, prepared: &Prepared, request: Request) -> Reply {
        turn::play(self, &*prepared.driver, &prepared.facts, request).await
    }

    /// Milliseconds since the Unix epoch, which is how a state counts time.
    fn now(&self) -> u64 {
        millis(self.host.now())
    }
}

fn millis(duration: Duration) -> u64 {
    u64::try_from(duration.as_millis()).unwrap_or(u64::MAX)
}
