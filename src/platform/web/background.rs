//! Long work, a slice in each frame, since the page has one thread. Rayon's global pool runs on that thread too.

use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

use bevy::platform::time::Instant;

const SHORTEST_SLICE: Duration = Duration::from_millis(6);
const LONGEST_SLICE: Duration = Duration::from_millis(25);

/// Work in short steps that never holds up a frame. Each step gives a result, and dropping the job stops it.
pub(crate) struct Job<T> {
    /// The lock only makes a job `Sync`, as a part of a resource has to be.
    steps: Mutex<Box<dyn Iterator<Item = T> + Send>>,
    paused_at: Instant,
}

impl<T: Send + 'static> Job<T> {
    /// A step should take no more than about 20 ms, since whole steps have to fit between frames.
    pub fn start(steps: impl Iterator<Item = T> + Send + 'static) -> Self {
        Self::start_quietly(steps.inspect(|_| crate::platform::stir()))
    }

    /// The same, for steps that are no reason to draw a frame.
    pub fn start_quietly(steps: impl Iterator<Item = T> + Send + 'static) -> Self {
        Self { steps: Mutex::new(Box::new(steps.fuse())), paused_at: Instant::now() }
    }

    /// Works for a slice of this frame, and gives the newest result. Call it once a frame.
    pub fn take_latest(&mut self) -> Option<T> {
        // The job takes up to a third of the time, so that it also ends where frames are few.
        let slice = (self.paused_at.elapsed() / 2).clamp(SHORTEST_SLICE, LONGEST_SLICE);
        let deadline = Instant::now() + slice;
        let mut latest = None;
        for result in self.steps.get_mut().unwrap_or_else(PoisonError::into_inner) {
            latest = Some(result);
            if Instant::now() >= deadline {
                break;
            }
        }
        self.paused_at = Instant::now();
        latest
    }
}
