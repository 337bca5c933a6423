//! Long work, on Bevy's task pool.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, futures_lite::future::yield_now};

/// Work in short steps that never holds up a frame. Each step gives a result, and dropping the job stops it.
pub(crate) struct Job<T> {
    latest: Arc<Mutex<Option<T>>>,
    _task: Task<()>,
}

impl<T: Send + 'static> Job<T> {
    /// A step should take no more than about 20 ms, since a browser has to fit whole steps between its frames.
    pub fn start(steps: impl Iterator<Item = T> + Send + 'static) -> Self {
        Self::start_quietly(steps.inspect(|_| crate::platform::stir()))
    }

    /// The same, for steps that are no reason to draw a frame.
    pub fn start_quietly(steps: impl Iterator<Item = T> + Send + 'static) -> Self {
        let latest = Arc::new(Mutex::new(None));
        let slot = latest.clone();
        let task = AsyncComputeTaskPool::get_or_init(TaskPool::new).spawn(async move {
            for result in steps {
                *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
                // Other jobs get their turn here, and a dropped one ends.
                yield_now().await;
            }
        });
        Self { latest, _task: task }
    }

    /// The newest result since the last call. Call it once a frame: in a browser, this is when the work is done.
    pub fn take_latest(&mut self) -> Option<T> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
