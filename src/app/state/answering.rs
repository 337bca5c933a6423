//! Long work on one question at a time.

use crate::platform::Job;

/// The work on the latest question, with its best answer so far.
pub(crate) struct Answering<Q, A> {
    work: Option<(Q, Job<A>)>,
    /// The last question's answer stays until the new one's first arrives, so that nothing flickers.
    pub answer: Option<A>,
}

impl<Q, A> Default for Answering<Q, A> {
    fn default() -> Self {
        Self { work: None, answer: None }
    }
}

impl<Q: Clone + PartialEq, A: Send + 'static> Answering<Q, A> {
    /// Call it once a frame. Another question than the last ends the work on that one.
    pub fn ask(&mut self, question: Q, start: impl FnOnce(Q) -> Job<A>) {
        self.work.take_if(|(asked, _)| *asked != question);
        let (_, job) = self.work.get_or_insert_with(|| (question.clone(), start(question)));
        if let Some(answer) = job.take_latest() {
            self.answer = Some(answer);
        }
    }
}
