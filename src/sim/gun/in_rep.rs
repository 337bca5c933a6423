//! A gun in a rep of a drill.

use super::Gun;
use crate::{
    sim::{
        Event, Shot,
        rep::{InRep, Lineup, LiveRep, Rep, Task},
    },
    weapon::FireMode,
};

/// A weapon has settled once this little is left of its kick, and of the growth of its cone.
const SETTLED_DEG: f64 = 0.1;
/// That moment is looked for in these steps. No pause is asked to be longer than all of them.
const SETTLING_STEP_S: f64 = 0.01;
const SETTLING_STEPS: u32 = 200;

impl Gun {
    pub fn rep(&self) -> Option<&LiveRep> {
        self.rep.as_deref()
    }

    pub fn lineup(&self, time_s: f64) -> Lineup {
        self.rep().map_or(Lineup::ONE_AT_THE_BULLSEYE, |live| live.lineup(time_s))
    }

    /// In the magazine, or in the rep if that has fewer.
    pub fn shots_left(&self) -> u32 {
        let in_rep = |live: &LiveRep| live.rep.shots_of(&self.loadout).saturating_sub(live.fired);
        self.rep().map_or(self.ammo, |live| if live.all_are_down() { 0 } else { in_rep(live).min(self.ammo) })
    }

    /// The gun then fires no more. Only bursts, and a weapon that is not automatic, may take more than one spray.
    pub fn rep_is_over(&self) -> bool {
        self.rep().is_some_and(|live| {
            let is_one_spray = !matches!(live.rep.task, Task::Bursts(_)) && self.fire_mode() == FireMode::Auto;
            self.shots_left() == 0 || (is_one_spray && live.fired > 0 && !self.is_mid_spray(self.now_s))
        })
    }

    pub(super) fn begin_rep(&mut self, rep: &Rep, seed: u64, on_event: &mut impl FnMut(Event)) {
        self.start_afresh(self.eye().toward(LiveRep::new(rep.clone(), seed, 0.0).lineup(0.0).mark), on_event);
        self.rep = Some(Box::new(LiveRep::new(rep.clone(), seed, self.now_s)));
        self.select_mode_for_rep();
        on_event(Event::Cleared);
    }

    pub(super) fn select_mode_for_rep(&mut self) {
        if self.rep.is_some() {
            let fastest = Rep::fire_mode(&self.loadout);
            self.fire_mode = self.loadout.fire_modes.iter().position(|mode| *mode == fastest).unwrap_or(0);
        }
    }

    /// A shell of pellets counts once, on the first figure that it meets.
    pub(super) fn count_in_rep(&mut self, shot: &Shot) -> Option<Box<InRep>> {
        let mut live = self.rep.take()?;
        let time_s = shot.context.time_s;
        let lineup = live.lineup(time_s);
        // A spray that is fired again without luck has to last as long as the real one, so it drops nobody.
        let strike = shot.impacts().into_iter().find_map(|impact| lineup.strike(impact)).filter(|_| !self.at_mean);
        let drops_figure = strike.is_some_and(|strike| live.take_hit(strike.figure, time_s));
        let early_s = if shot.opens_run { (live.settles_s - time_s).max(0.0) } else { 0.0 };
        live.fired += 1;
        if matches!(live.rep.task, Task::Bursts(_)) {
            live.settles_s = self.settles_s();
        }
        self.rep = Some(live);
        Some(Box::new(InRep { lineup, drops_figure, early_s }))
    }

    /// When a shot would be a first shot again: at the pattern's start, with the kick and the cone back at rest.
    fn settles_s(&self) -> f64 {
        let (rules, state) = (self.rules(), &self.spray_state);
        let has_settled = |time_s: f64| {
            (!state.count.lasts_to(&self.loadout, time_s) || state.count.place_at(&self.loadout, time_s) == 1)
                && (!self.recovers() || state.run.kick.read(&rules, time_s).length() < SETTLED_DEG)
                && state.bloom.carried_to(&rules, time_s).excess_deg() < SETTLED_DEG
        };
        let time_of = |step: u32| self.last_shot_s + f64::from(step) * SETTLING_STEP_S;
        time_of((0..SETTLING_STEPS).find(|step| has_settled(time_of(*step))).unwrap_or(SETTLING_STEPS))
    }
}
