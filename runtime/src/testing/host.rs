//! A host whose time stands still until a test moves it.

use std::future::poll_fn;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};
use std::time::Duration;

use futures_util::future::BoxFuture;

use crate::Host;

/// A [`Host`] for tests alone: its randomness is not fit for real keys.
#[derive(Debug, Clone)]
pub struct TestHost(Arc<Mutex<Clock>>);

#[derive(Debug)]
struct Clock {
    now: Duration,
    sleepers: Vec<Waker>,
}

impl TestHost {
    /// A host whose clock reads 2027-01-15.
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(Clock {
            now: Duration::from_secs(1_800_000_000),
            sleepers: Vec::new(),
        })))
    }

    /// Moves the clock on, and wakes whatever slept.
    pub fn advance(&self, by: Duration) {
        let mut clock = self.clock();
        clock.now += by;
        let sleepers = std::mem::take(&mut clock.sleepers);
        drop(clock);
        sleepers.into_iter().for_each(Waker::wake);
    }

    fn clock(&self) -> MutexGuard<'_, Clock> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for TestHost {
    fn default() -> Self {
        Self::new()
    }
}

impl Host for TestHost {
    fn now(&self) -> Duration {
        self.clock().now
    }

    fn random(&self, bytes: &mut [u8]) {
        let seed = RandomState::new();
        for (index, byte) in bytes.iter_mut().enumerate() {
            *byte = seed.hash_one(index) as u8;
        }
    }

    fn sleep(&self, duration: Duration) -> BoxFuture<'static, ()> {
        let (host, until) = (self.clone(), self.now() + duration);
        Box::pin(poll_fn(move |task| {
            let mut clock = host.clock();
            if clock.now >= until {
                return Poll::Ready(());
            }
            clock.sleepers.push(task.waker().clone());
            Poll::Pending
        }))
    }
}
