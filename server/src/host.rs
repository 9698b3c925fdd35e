//! The operating system's clock and randomness, for the engine.

use std::time::{Duration, UNIX_EPOCH};

use dialogue_runtime::{BoxFuture, Host};

pub(crate) struct SystemHost;

impl Host for SystemHost {
    fn now(&self) -> Duration {
        UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn random(&self, bytes: &mut [u8]) {
        getrandom::fill(bytes).expect("the operating system gives random bytes");
    }

    fn sleep(&self, duration: Duration) -> BoxFuture<'static, ()> {
        Box::pin(tokio::time::sleep(duration))
    }
}
