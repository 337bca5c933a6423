//! When shots are due: fire modes, and clicks that come early.

use super::LONG_AGO_S;
use crate::weapon::FireMode;

/// The shots that one click sets off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub pressed_s: f64,
    /// Every shot is timed from the first, so that no error builds up.
    first_s: f64,
    pub fired: u32,
    /// How many shots are fired even if the trigger is let go: one, or a whole burst.
    owed: u32,
    automatic: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Trigger {
    pub held: bool,
    pub run: Option<Run>,
    /// One interval after the last shot.
    pub ready_s: f64,
    /// The time of a click that came during a burst, and that starts the next run when this one ends.
    kept_click_s: Option<f64>,
}

impl Trigger {
    pub const IDLE: Self = Self { held: false, run: None, ready_s: LONG_AGO_S, kept_click_s: None };

    pub fn press(&mut self, time_s: f64, mode: FireMode) {
        match self.run {
            // One early click is waiting already.
            Some(run) if run.fired == 0 => {}
            Some(_) => self.kept_click_s = self.kept_click_s.or(Some(time_s)),
            None => {
                let owed = if let FireMode::Burst(shots) = mode { shots.0 } else { 1 };
                let first_s = time_s.max(self.ready_s);
                self.run = Some(Run { pressed_s: time_s, first_s, fired: 0, owed, automatic: mode == FireMode::Auto });
            }
        }
    }

    pub fn release(&mut self) {
        self.held = false;
        self.run = self.run.filter(|run| run.fired < run.owed);
    }

    pub fn due_s(&self, interval_s: f64) -> Option<f64> {
        self.run.map(|run| run.first_s + f64::from(run.fired) * interval_s)
    }

    /// Counts a shot and works out what follows it.
    pub fn fired(&mut self, ready_s: f64, mode: FireMode) {
        self.ready_s = ready_s;
        let run = self.run.map(|run| Run { fired: run.fired + 1, ..run });
        self.run = run.filter(|run| run.fired < run.owed || (run.automatic && self.held));
        if self.run.is_none()
            && let Some(pressed_s) = self.kept_click_s
        {
            self.kept_click_s = None;
            self.press(pressed_s, mode);
        }
    }

    /// Whether a press has yet to get its first shot.
    pub fn has_waiting_press(&self) -> bool {
        self.kept_click_s.is_some() || self.run.is_some_and(|run| run.fired == 0)
    }

    /// Drops every shot to come.
    pub fn cancel(&mut self) {
        self.kept_click_s = None;
        self.run = None;
    }
}
