//! When shots are due: fire modes, and clicks that come early.

use serde::{Deserialize, Serialize};

use super::LONG_AGO_S;
use crate::weapon::{FireMode, Loadout};

/// The shots that one click sets off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Run {
    pub pressed_s: f64,
    /// Every shot is timed from the first, so that no error builds up.
    first_s: f64,
    pub fired: u32,
    /// How many shots are fired even if the trigger is let go: one, or a whole burst.
    owed: u32,
    mode: FireMode,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Trigger {
    pub held: bool,
    pub run: Option<Run>,
    /// One interval after the last shot, or the burst gap after a burst's.
    pub ready_s: f64,
    /// Whether `ready_s` is the end of a burst gap.
    is_in_gap: bool,
    /// The time of a click that came during a burst, and that starts the next run when this one ends.
    kept_click_s: Option<f64>,
}

impl Trigger {
    pub const IDLE: Self = Self { held: false, run: None, ready_s: LONG_AGO_S, is_in_gap: false, kept_click_s: None };

    pub fn press(&mut self, time_s: f64, mode: FireMode) {
        match self.run {
            // One early click is waiting already.
            Some(run) if run.fired == 0 => {}
            Some(_) => self.kept_click_s = self.kept_click_s.or(Some(time_s)),
            None => {
                let owed = if let FireMode::Burst(shots) = mode { shots } else { 1 };
                let first_s = time_s.max(self.ready_s);
                self.run = Some(Run { pressed_s: self.counts_as_s(time_s), first_s, fired: 0, owed, mode });
            }
        }
    }

    /// A click in a burst gap counts as made at its end, so that how early it came does not decide whether the next
    /// burst begins a new spray.
    pub fn counts_as_s(&self, pressed_s: f64) -> f64 {
        if self.is_in_gap { pressed_s.max(self.ready_s) } else { pressed_s }
    }

    pub fn release(&mut self) {
        self.held = false;
        self.run = self.run.filter(|run| run.fired < run.owed);
    }

    pub fn due_s(&self, interval_s: f64) -> Option<f64> {
        self.run.map(|run| run.first_s + f64::from(run.fired) * interval_s)
    }

    /// Counts a shot and works out what follows it.
    pub fn fired(&mut self, time_s: f64, loadout: &Loadout, mode: FireMode) {
        let is_burst = self.run.is_some_and(|run| matches!(run.mode, FireMode::Burst(_)));
        let wait_s = if is_burst { loadout.burst_gap_s } else { loadout.interval_s };
        self.ready_s = time_s + wait_s;
        self.is_in_gap = wait_s > loadout.interval_s;
        let run = self.run.map(|run| Run { fired: run.fired + 1, ..run });
        self.run = run.filter(|run| run.fired < run.owed || (run.mode == FireMode::Auto && self.held));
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
