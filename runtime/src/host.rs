//! What the engine needs from the world around it.

use std::future::Future;
use std::pin::pin;
use std::time::Duration;

use futures_util::future::{BoxFuture, Either, select};

/// A clock and a source of randomness.
pub trait Host: Send + Sync {
    /// The time since the Unix epoch.
    fn now(&self) -> Duration;

    /// Fills `bytes` from a cryptographically secure source.
    fn random(&self, bytes: &mut [u8]);

    /// Completes once `duration` has passed. Timeouts are built on it, so a host whose work never
    /// waits may return a future that never completes.
    fn sleep(&self, duration: Duration) -> BoxFuture<'static, ()>;
}

pub(crate) fn random<const N: usize>(host: &dyn Host) -> [u8; N] {
    let mut bytes = [0; N];
    host.random(&mut bytes);
    bytes
}

/// The future's output, or `None` if it takes longer than `limit`.
pub(crate) async fn within<T>(
    host: &dyn Host,
    limit: Duration,
    work: impl Future<Output = T>,
) -> Option<T> {
    // Lazy, so that work which is ready at once never sets a timer.
    let timer = async { host.sleep(limit).await };
    match select(pin!(work), pin!(timer)).await {
        Either::Left((output, _)) => Some(output),
        Either::Right(_) => None,
    }
}
