//! Lets only so many requests of a kind run at once. The others wait in order, for a bounded time.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use crate::error::{Problem, Result};

/// The right to run, until it is dropped.
pub(super) type Turn = OwnedSemaphorePermit;

pub(super) struct Queue {
    /// What waits here, in the plural.
    what: &'static str,
    at_once: usize,
    patience: Duration,
    turns: Arc<Semaphore>,
}

impl Queue {
    pub fn new(what: &'static str, at_once: usize, patience: Duration) -> Self {
        Self { what, at_once, patience, turns: Semaphore::new(at_once).into() }
    }

    pub async fn wait_for_turn(&self) -> Result<Turn> {
        let turn = timeout(self.patience, self.turns.clone().acquire_owned()).await;
        Ok(turn
            .ok()
            .and_then(Result::ok)
            .ok_or(Problem::Overloaded { what: self.what, most: self.at_once })?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_is_refused_only_when_no_turn_comes_in_time() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        runtime.block_on(async {
            let queue = Queue::new("searches", 1, Duration::from_millis(50));
            let first = queue.wait_for_turn().await.unwrap();
            assert_eq!(queue.wait_for_turn().await.unwrap_err().code(), "overloaded");
            tokio::spawn(async move { drop(first) });
            assert!(queue.wait_for_turn().await.is_ok());
        });
    }
}
