//! Short messages that show for a few seconds.

use std::path::Path;

use bevy::prelude::*;

use crate::platform::files;

const MOST_AT_ONCE: usize = 4;
const NEWS_S: f64 = 6.0;
const PROBLEM_S: f64 = 14.0;

pub(crate) struct Notice {
    pub text: String,
    pub is_problem: bool,
    left_s: f64,
}

#[derive(Resource, Default)]
pub(crate) struct Notices(Vec<Notice>);

impl Notices {
    fn add(&mut self, notice: Notice) {
        self.0.retain(|old| old.text != notice.text);
        if self.0.len() == MOST_AT_ONCE {
            self.0.remove(0);
        }
        self.0.push(notice);
    }

    pub fn tell(&mut self, text: impl ToString) {
        self.add(Notice { text: text.to_string(), is_problem: false, left_s: NEWS_S });
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.add(Notice { text: text.to_string(), is_problem: true, left_s: PROBLEM_S });
    }

    /// Tells of what has been written to this file or folder, unless a browser has refused to store it.
    pub fn tell_stored(&mut self, path: &Path, text: impl ToString) {
        match files::why_not_stored(path) {
            Some(reason) => self.warn(format!("Not stored. {reason}")),
            None => self.tell(text),
        }
    }

    /// Tells of slow work, until [`Self::end_work`].
    pub fn begin_work(&mut self, text: impl ToString) {
        self.add(Notice { text: text.to_string(), is_problem: false, left_s: f64::INFINITY });
    }

    pub fn end_work(&mut self) {
        self.0.retain(|notice| notice.left_s.is_finite());
    }

    /// Warns of a failure, and passes a success on.
    pub fn check<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.warn(error)).ok()
    }

    pub fn current(&self) -> &[Notice] {
        &self.0
    }
}

pub(super) fn expire(mut notices: ResMut<Notices>, time: Res<Time<Real>>) {
    notices.0.retain_mut(|notice| {
        notice.left_s -= time.delta_secs_f64();
        notice.left_s > 0.0
    });
}
