//! Short messages that show for a few seconds.

use std::time::{Duration, Instant};

use bevy::prelude::*;

pub(super) struct Notice {
    pub text: String,
    pub is_problem: bool,
    until: Instant,
}

#[derive(Resource, Default)]
pub(super) struct Notices(Vec<Notice>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
}

impl Notices {
    fn add(&mut self, text: String, is_problem: bool) {
        let until = Instant::now() + Duration::from_secs(if is_problem { 14 } else { 6 });
        self.0.retain(|notice| notice.text != text);
        self.0.drain(..self.0.len().saturating_sub(3));
        self.0.push(Notice { text, is_problem, until });
    }

    pub fn tell(&mut self, text: impl ToString) {
        self.add(text.to_string(), false);
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.add(text.to_string(), true);
    }

    /// Warns of a failure, and passes a success on.
    pub fn check<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.warn(error)).ok()
    }

    pub fn current(&self) -> impl Iterator<Item = &Notice> {
        self.0.iter().filter(|notice| notice.until > Instant::now())
    }
}
