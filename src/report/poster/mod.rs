//! What a demo shows, in words and figures: the captions while it runs, and the poster on which it ends.

mod headline;
mod layout;
mod plot;
mod provenance;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use super::{
    cones::Lane,
    palette::{self, Colour},
    words::{self, capitalised, count, trimmed},
};
use crate::{
    analysis::{
        Scenario, Setup,
        demo::{
            self, Feature, Lineup, MAX_RIVALS, Round, Subject,
            metric::{Measure, Metric, Trial, Unit},
        },
        holds::holds_m,
    },
    sim::Point,
    store::text::{printable, slug},
    weapon::{Build, Catalogue},
};

/// For a column that differs from the first in anything but the stance. No stance has any of these colours, and nor
/// has the computed pattern.
const RIVAL_COLOURS: [Colour; MAX_RIVALS] = [palette::RED, palette::BEFORE, palette::YELLOW];

#[derive(Clone)]
pub(crate) struct Column {
    pub setup: Setup,
    /// `Vertical Grip, standing`.
    pub name: String,
    pub colour: Colour,
    /// The figure, with its unit.
    pub value: String,
    /// From the first column's metric: `−30 %`.
    pub change: String,
    pub feature: Feature,
    pub trial: Trial,
    holds_m: OnceLock<Option<u32>>,
    /// For each shot.
    holes: Vec<Vec<Point>>,
}

impl Column {
    /// How far it holds a body. It takes a simulation, so it is worked out only when it is first asked for.
    pub fn holds_m(&self) -> Option<u32> {
        *self.holds_m.get_or_init(|| holds_m(&self.trial.scenario))
    }

    pub fn lane(&self) -> Lane {
        Lane { name: self.name.clone(), colour: self.colour, scenario: self.trial.scenario.clone() }
    }
}

#[derive(Clone)]
pub(crate) struct Poster {
    pub subject: Subject,
    /// There is at least one.
    pub columns: Vec<Column>,
    pub measure: Measure,
    pub shots: u32,
    pub seed: u64,
    /// What was asked for and is not among the columns, each with the reason.
    pub left_out: Vec<String>,
}

impl Poster {
    /// Its holes have the random draws that the demo has on a range with this seed. They are fired with a still
    /// hand, and `hand_error` is for how far each column holds a body.
    pub fn new(setup: &Setup, lineup: &Lineup, catalogue: &Catalogue, seed: u64, hand_error: f64) -> Self {
        let rounds = demo::rounds(setup, lineup, catalogue);
        let shots = demo::shots(&rounds);
        let fire = |Round { setup, .. }: &Round| {
            let scenario = Scenario::new(setup.build.clone(), setup.conditions, setup.distance_m);
            Trial::new(Scenario { seed, hand_error, ..scenario }, shots)
        };
        let trials: Vec<Trial> = rounds.iter().map(fire).collect();
        let measure = Measure::pick(&trials);
        let column = |(index, (round, trial)): (usize, (&Round, Trial))| Column {
            setup: round.setup.clone(),
            name: name(round, &rounds),
            colour: match round.feature {
                _ if index == 0 => palette::stance(round.setup.conditions.stance),
                Feature::Stance => palette::stance(round.setup.conditions.stance),
                _ => RIVAL_COLOURS[(MAX_RIVALS + index - rounds.len()) % MAX_RIVALS],
            },
            value: match measure.unit {
                Unit::Degrees => words::degrees(measure.values[index]),
                Unit::Metres => words::metres(measure.values[index]),
            },
            change: match measure.change_pct(index) {
                _ if index == 0 => "baseline".into(),
                _ if !measure.differs_in(index) => "same".into(),
                Some(_) => words::change(measure.values[0], measure.values[index]),
                None => "from zero".into(),
            },
            feature: round.feature,
            holds_m: OnceLock::new(),
            holes: trial.holes(measure.metric),
            trial,
        };
        let columns = rounds.iter().zip(trials).enumerate().map(column).collect();
        Self {
            subject: lineup.subject(),
            columns,
            measure,
            shots,
            seed,
            left_out: demo::left_out(&setup.build, lineup),
        }
    }

    pub fn has_one_weapon(&self) -> bool {
        self.columns.iter().all(|column| column.setup.build.weapon == self.first().setup.build.weapon)
    }

    /// `Left out: AK-47, prone (it cannot be fired so).` It is empty if nothing is.
    pub fn omissions(&self) -> String {
        if self.left_out.is_empty() { String::new() } else { format!("Left out: {}.", self.left_out.join("; ")) }
    }

    fn first(&self) -> &Column {
        &self.columns[0]
    }

    /// What the columns' figures are: `Climb in 30 shots, with no hand to hold it down`.
    pub fn figure_in_words(&self) -> String {
        let shots = count(self.shots as usize, "shot");
        let on_wall = if self.measure.unit == Unit::Metres { " on the wall" } else { "" };
        match self.measure.metric {
            Metric::Cloud => "Width of the pellet cloud on the wall".into(),
            Metric::Climb => format!("Climb{on_wall} in {shots}, with no pulling down"),
            Metric::Kick => format!("Peak of one kick{on_wall}"),
            Metric::Reach => format!("Furthest sideways drift{on_wall} in {shots}"),
            Metric::Spread => format!("Radius of the first shot's spread{on_wall}"),
        }
    }

    /// All that the columns have in common: `AKM · standing · aimed · 25 m`.
    pub fn set_up(&self) -> String {
        let Setup { build, conditions, distance_m, .. } = &self.first().setup;
        let has_one_stance = self.columns.iter().all(|column| column.setup.conditions.stance == conditions.stance);
        let left_out = self.first().trial.scenario.left_out();
        let parts = [
            self.has_one_weapon()
                .then(|| if self.subject == Subject::Loadouts { weapon_name(build) } else { build.label() }),
            has_one_stance.then(|| conditions.stance.label().into()),
            build.weapon.file.has_sights().then(|| if conditions.aimed { "aimed" } else { "from the hip" }.into()),
            conditions.moving.then(|| "moving".into()),
            (self.subject != Subject::Distances).then(|| format!("{} m", trimmed(*distance_m, 1))),
            left_out.strip_prefix(", ").map(str::to_owned),
        ];
        parts.into_iter().flatten().collect::<Vec<String>>().join(" · ")
    }

    /// For an exported file: `akm-stances`.
    pub fn file_stem(&self) -> String {
        slug(&format!("{} {}", self.first().setup.build.weapon.file.name, self.subject.id()))
    }
}

fn weapon_name(build: &Build) -> String {
    printable(&build.weapon.file.name).into_owned()
}

/// `Compensator + Vertical Grip`, with any free modifiers after the attachments.
fn fittings(build: &Build) -> String {
    let label = Build { stacking: None, ..build.clone() }.label();
    let rest = label.strip_prefix(&weapon_name(build)).unwrap_or(&label).trim_start_matches([' ', '+', ',']);
    if rest.is_empty() { "No attachments".into() } else { capitalised(rest) }
}

fn name(Round { setup, feature }: &Round, all: &[Round]) -> String {
    let (stance, first) = (setup.conditions.stance, &all[0]);
    let has_other_weapons = all.iter().any(|other| other.setup.build.weapon != setup.build.weapon);
    match feature {
        Feature::Stance | Feature::Attachments | Feature::Several if has_other_weapons => {
            format!("{}, {}", setup.build.label(), stance.label())
        }
        Feature::Stance => capitalised(stance.label()),
        Feature::Attachments | Feature::Several => format!("{}, {}", fittings(&setup.build), stance.label()),
        // A weapon may not allow the stance that the others are fired in.
        Feature::Weapon if stance != first.setup.conditions.stance => {
            format!("{}, {}", setup.build.label(), stance.label())
        }
        Feature::Weapon => setup.build.label(),
        Feature::Distance => format!("{} m", trimmed(setup.distance_m, 1)),
    }
}
