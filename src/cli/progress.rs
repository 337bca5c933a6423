//! A progress bar that appears after a second, and only on a terminal.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

pub(super) struct Progress {
    bar: ProgressBar,
    /// `None` if the bar is never to be shown.
    show_at: Option<Instant>,
    shown: AtomicBool,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3} %, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, show_at: Some(Instant::now() + Duration::from_secs(1)), shown: AtomicBool::new(false) }
    }

    /// For work whose rows come out as it goes.
    pub fn beside(output: &super::output::Output, total: u64) -> Self {
        let progress = Self::new(total);
        Self { show_at: progress.show_at.filter(|_| !output.is_terminal()), ..progress }
    }

    pub fn add(&self, done: u64) {
        let is_due = self.show_at.is_some_and(|at| Instant::now() >= at);
        if is_due && !self.shown.load(Relaxed) {
            self.shown.store(true, Relaxed);
            // This target draws nothing unless standard error is a terminal.
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(done);
    }

    /// For work that knows how far it is, and not how much it has just done.
    pub fn reach(&self, position: u64) {
        self.add(position.saturating_sub(self.bar.position()));
    }

    /// Takes the bar off the screen, to make way for rows. The next [`Self::add`] brings it back.
    pub fn clear(&self) {
        if self.shown.load(Relaxed) {
            self.shown.store(false, Relaxed);
            let position = self.bar.position();
            self.bar.finish_and_clear();
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
            self.bar.reset();
            self.bar.set_position(position);
        }
    }
}
