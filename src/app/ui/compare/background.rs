//! Work off the main thread that shows its results as they come.

use std::sync::{Arc, Mutex};

/// One piece of work at a time, for the question `K`.
pub(super) struct Background<K, T> {
    question: Option<K>,
    latest: Arc<Mutex<Option<Arc<T>>>>,
    /// The last question's answer, shown until the new one's first arrives so that nothing flickers.
    shown: Option<Arc<T>>,
}

impl<K, T> Default for Background<K, T> {
    fn default() -> Self {
        Self { question: None, latest: Arc::default(), shown: None }
    }
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + Sync + 'static> Background<K, T> {
    /// The best answer so far. A new question starts `work`, which hands each result to its second argument and must
    /// stop once that returns `false`.
    pub fn answer(&mut self, question: K, work: fn(K, &dyn Fn(T) -> bool)) -> Option<Arc<T>> {
        if self.question.as_ref() != Some(&question) {
            (self.question, self.latest) = (Some(question.clone()), Arc::default());
            let latest = Arc::downgrade(&self.latest);
            let publish = move |result| {
                latest.upgrade().is_some_and(|slot| slot.lock().map(|mut slot| *slot = Some(Arc::new(result))).is_ok())
            };
            std::thread::spawn(move || work(question, &publish));
        }
        self.shown = self.latest.try_lock().ok().and_then(|mut latest| latest.take()).or(self.shown.take());
        self.shown.clone()
    }
}
