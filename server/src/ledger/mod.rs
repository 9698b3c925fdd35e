//! Opens the ledger that `--ledger` names.

#[cfg(feature = "redis")]
mod redis;

use std::fmt;
use std::sync::Arc;

use dialogue_runtime::{Ledger, MemoryLedger};

use crate::Error;

#[cfg(feature = "redis")]
pub use redis::RedisLedger;

/// The flag's value, unchecked: clap would repeat a bad one, password and all.
#[derive(Clone)]
pub(crate) struct LedgerAddress(String);

impl From<&str> for LedgerAddress {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl fmt::Debug for LedgerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LedgerAddress(hidden)")
    }
}

impl LedgerAddress {
    pub fn open(&self) -> Result<Arc<dyn Ledger>, Error> {
        match self.0.split_once("://") {
            None if self.0 == "memory" => Ok(Arc::new(MemoryLedger::new())),
            #[cfg(feature = "redis")]
            Some(("redis" | "rediss", _)) => Ok(Arc::new(RedisLedger::new(&self.0)?)),
            #[cfg(not(feature = "redis"))]
            Some(("redis" | "rediss", _)) => Err(Error::new(
                "a Redis ledger needs the `redis` feature of dialogue-server",
            )),
            _ => Err(Error::new(
                "--ledger takes `memory`, or a redis:// or rediss:// URL",
            )),
        }
    }
}
