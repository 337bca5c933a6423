//! A set-up's recoil as one figure, alone or against another set-up's.

use super::{
    chart::{Chart, Marker},
    palette,
    wall::{self, WallChart},
    words::{at_distance, change, degrees, metres, on_wall},
};
use crate::{
    analysis::{
        Scenario, Setup,
        demo::metric::{Measure, Metric, Trial, Unit},
    },
    sim::{
        PatternMode, Projection,
        pattern::{Pattern, Projector, Spot, Summary},
    },
    weapon::{Build, Loadout},
};

#[derive(Clone)]
pub(crate) struct Readout {
    pub setup: Setup,
    /// Of the nominal path, from the true eye.
    pub summary: Summary,
    /// The climb, unless the weapon recovers between its shots or fires pellets.
    metric: Metric,
    trial: Trial,
}

impl Readout {
    /// For one magazine.
    pub fn of(setup: &Setup) -> Self {
        Self::of_shots(setup, Loadout::from(setup.build.clone()).magazine)
    }

    fn of_shots(setup: &Setup, shots: u32) -> Self {
        let gun = setup.gun(0);
        let projector = Projector::new(gun.eye(), Projection::Ray);
        let summary = Pattern::trace(&gun.run_ahead(), projector, shots, PatternMode::Bounds).summary();
        let trial = Trial::new(Scenario::new(setup.build.clone(), setup.conditions, setup.distance_m), shots);
        Self { setup: setup.clone(), summary, metric: Measure::pick(std::slice::from_ref(&trial)).metric, trial }
    }

    /// In degrees, or for a cloud in metres.
    fn value(&self, metric: Metric) -> f64 {
        self.trial.value(metric, Unit::Degrees).unwrap_or(0.0)
    }

    fn amount(&self, metric: Metric) -> String {
        if metric == Metric::Cloud { metres(self.value(metric)) } else { degrees(self.value(metric)) }
    }

    /// `climb 16.2°`.
    pub fn figure(&self) -> String {
        format!("{} {}", self.metric.label(), self.amount(self.metric))
    }

    /// `on the wall 7.3 m`.
    pub fn on_the_wall(&self) -> String {
        match self.metric {
            Metric::Cloud => "across, on the wall".into(),
            Metric::Climb => format!("on the wall {}", on_wall(self.summary.climb_m)),
            other => format!("on the wall {}", on_wall(self.trial.value(other, Unit::Metres))),
        }
    }

    /// `−30 %`, unless the figure is the same or the weapon another. Two weapons differ in too much for one percentage.
    fn change_from(&self, before: &Self) -> Option<String> {
        let is_same_weapon = self.setup.build.weapon.id == before.setup.build.weapon.id;
        let (old, new) = (before.value(self.metric), self.value(self.metric));
        (is_same_weapon && before.amount(self.metric) != self.amount(self.metric)).then(|| change(old, new))
    }

    /// `−30 % from 23.2° with AKM, standing, 25 m`. `None` if there is nothing to tell.
    pub fn against(&self, before: &Self) -> Option<String> {
        let Setup { build, conditions, distance_m, .. } = &before.setup;
        let name = at_distance(build, *conditions, *distance_m);
        match self.change_from(before) {
            Some(change) => Some(format!("{change} from {} with {name}", before.amount(self.metric))),
            None if build.weapon.id != self.setup.build.weapon.id => Some(format!("{name} had {}", before.figure())),
            None if before.on_the_wall() != self.on_the_wall() => Some(format!("{} with {name}", before.on_the_wall())),
            None => None,
        }
    }
}

/// Another build's pattern over the set-up's own, with that build's readout and its change. Both have this many shots,
/// so that a larger magazine does not pass for more recoil.
pub(crate) fn before_and_after(setup: &Setup, other: Build, shots: u32) -> (Chart, Readout, Option<String>) {
    let mut wall = WallChart::new("", wall::Unit::Degrees);
    let [before, after] = [(setup.build.clone(), palette::MUTED), (other, palette::COMPUTED)].map(|(build, colour)| {
        let readout = Readout::of_shots(&Setup { build, ..setup.clone() }, shots);
        wall.add_pattern("", colour, &readout.trial.pattern, PatternMode::Bounds, false);
        if readout.metric == Metric::Cloud {
            let first_shot = readout.trial.holes(Metric::Cloud).swap_remove(0).into_iter();
            let projector =
                |hole| (Spot { angles: Projection::Ray.direction(hole, setup.distance_m), wall: Some(hole) }, 1);
            wall.add_points("", colour, Marker::Dot, first_shot.map(projector));
        }
        readout
    });
    let change = after.change_from(&before);
    (wall.chart, after, change)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weapon::testing::built_in;

    fn readout(loadout: &str) -> Readout {
        Readout::of(&Setup::new(built_in(loadout)))
    }

    #[test]
    fn a_change_names_what_it_is_from_and_two_weapons_get_no_percentage() {
        // 29 kicks of 0.8°, less 30 %, and 25 m × tan 16.24°.
        let (bare, grip) = (readout("akm"), readout("akm+vertical-grip"));
        assert_eq!([grip.figure(), grip.on_the_wall()], ["climb 16.2°", "on the wall 7.3 m"]);
        assert_eq!(grip.against(&bare).unwrap(), "−30 % from 23.2° with AKM, standing, 25 m");
        assert_eq!(readout("mp5").against(&bare).unwrap(), "AKM, standing, 25 m had climb 23.2°");
        assert_eq!(readout("akm+red-dot").against(&bare), None);
    }

    #[test]
    fn a_weapon_that_recovers_between_shots_shows_its_kick_or_its_cloud() {
        assert_eq!(readout("l96a1").figure(), "kick 3.5°");
        // A radius of 32 cm at 15 m.
        assert_eq!(readout("bramble-12").figure(), "pellet cloud 1.1 m");
    }
}
