//! The shots that a gun has yet to fire, for the overlay and for Train's guide.

use super::Gun;
use crate::{
    sim::{Angles, INSTANT_S, SprayRng, SteadyFire, recovery::KickSum},
    weapon::FireMode,
};

/// A planned pull comes this share of an interval before its shot, and a release as much after.
const MARGIN: f64 = 0.001;

impl Gun {
    /// The pulls and releases of the trigger that fire this many shots at the full rate, as far as the magazine lasts.
    /// Each has its exact time, so slow frames change nothing.
    pub fn clicks_for(&self, shots: u32) -> Vec<(f64, bool)> {
        let shots = shots.min(self.ammo);
        if shots == 0 {
            return Vec::new();
        }
        let first_s = self.next_shot_s();
        let margin_s = MARGIN * self.loadout.interval_s;
        let due_s = |index: u32| first_s + self.cadence().time_s(index.into());
        let per_pull = match self.fire_mode() {
            FireMode::Auto => shots,
            FireMode::Burst(shots) => shots,
            FireMode::Single => 1,
        };
        let mut clicks = vec![(first_s, true)];
        for shot in (per_pull..shots).step_by(per_pull as usize) {
            clicks.extend([(due_s(shot - 1) + margin_s, false), (due_s(shot) - margin_s, true)]);
        }
        clicks.push((due_s(shots - 1) + margin_s, false));
        clicks
    }

    /// The shots that firing from now at the full rate would bring: the rest of this spray, or the next one.
    pub fn run_ahead(&self) -> SteadyFire<'_> {
        let mut gun = self.clone();
        let start_s = self.next_shot_s();
        if !self.is_mid_spray(self.now_s) {
            gun.begin_spray(start_s);
        }
        let cadence = self.cadence();
        let into_burst = self.trigger.run.filter(|_| !cadence.is_unbroken()).map_or(0, |run| run.fired);
        let mut steady_fire = SteadyFire::resume(self.rules(), gun.spray_state, cadence, (into_burst, start_s));
        steady_fire.hand = gun.hand.at(self.now_s);
        steady_fire
    }

    /// The nominal path from now to the end of the magazine: first the point that it has reached between two shots,
    /// then what each coming shot carries. Outside a spray it is a whole magazine from rest.
    pub fn nominal_path(&self) -> impl Iterator<Item = Angles> {
        let is_mid_spray = self.is_mid_spray(self.now_s);
        let mut ahead = self.run_ahead().with_rng(SprayRng::mean());
        let (kick, last) = self.nominal;
        ahead.spray_state.run.kick = if is_mid_spray { kick } else { KickSum::ZERO };
        let shots = if is_mid_spray || self.rep.is_some() { self.shots_left() } else { self.loadout.magazine };
        let mut coming = ahead.take(shots as usize).map(|shot| shot.carried).peekable();
        let now = is_mid_spray.then(|| {
            let share = (self.now_s - self.last_shot_s) / (self.next_shot_s() - self.last_shot_s).max(INSTANT_S);
            coming.peek().map_or(last, |next| last + (*next - last) * share)
        });
        now.into_iter().chain(coming)
    }

    /// Where the hand should point now and at each coming shot. One that keeps to the first of them holds the nominal
    /// path exactly on the mark.
    fn perfect_hand(&self) -> impl Iterator<Item = Angles> {
        let mark = self.eye().toward(self.lineup(self.now_s).mark);
        self.nominal_path().map(move |kick| mark - kick)
    }

    /// The same as angles from where the hand is. Between sprays they are from the view, which may still be recovering.
    pub fn pull_to_come(&self) -> impl Iterator<Item = Angles> {
        let pose = self.pose(self.now_s);
        let hand = if self.is_mid_spray(self.now_s) { pose.hand } else { pose.view };
        self.perfect_hand().map(move |perfect| (perfect - hand).wrapped())
    }

    /// The degrees a second at which the perfect hand turns over the next shot, following the mark too.
    pub fn perfect_turn_rate(&self) -> Angles {
        let interval_s = self.loadout.interval_s;
        let mut coming = self.perfect_hand().skip(self.is_mid_spray(self.now_s).into());
        let pull = coming.next().zip(coming.next()).map_or(Angles::ZERO, |(next, after)| after - next);
        // The figure's past motion, so as not to give a turn away.
        let [before, now] = [self.now_s - interval_s, self.now_s].map(|at_s| self.eye().toward(self.lineup(at_s).mark));
        (pull + now - before) * (1.0 / interval_s)
    }
}
