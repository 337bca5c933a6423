//! What a demo shows, in words and figures: the captions while it runs, and the poster on which it ends.

mod headline;
mod layout;
mod plot;
#[cfg(test)]
mod tests;

use super::{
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
    },
    sim::Point,
    store::text::{printable, slug},
    weapon::{Build, Catalogue},
};

/// For a column that differs from the first in anything but the stance. No stance has any of these colours.
const RIVAL_COLOURS: [Colour; MAX_RIVALS] = [palette::YELLOW, palette::BEFORE, palette::BLUE];

pub(crate) struct Column {
    pub setup: Setup,
    /// `Vertical Grip, standing`.
    pub name: String,
    pub colour: Colour,
    /// The figure, with its unit.
    pub value: String,
    /// From the first column's metric: `−30 %`.
    pub change: String,
    feature: Feature,
    trial: Trial,
    /// For each shot.
    holes: Vec<Vec<Point>>,
}

pub(crate) struct Poster {
    pub subject: Subject,
    /// There is at least one.
    pub columns: Vec<Column>,
    pub measure: Measure,
    pub shots: u32,
    pub seed: u64,
}

impl Poster {
    /// Its holes have the random draws that the demo has on a range with this seed.
    pub fn new(setup: &Setup, lineup: &Lineup, catalogue: &Catalogue, seed: u64) -> Self {
        let rounds = demo::rounds(setup, lineup, catalogue);
        let shots = demo::shots(&rounds);
        let fire = |Round { setup, .. }: &Round| {
            let scenario = Scenario::new(setup.build.clone(), setup.conditions, setup.distance_m);
            Trial::new(Scenario { seed, ..scenario }, shots)
        };
        let trials: Vec<Trial> = rounds.iter().map(fire).collect();
        let measure = Measure::pick(&trials);
        let column = |(index, (round, trial)): (usize, (&Round, Trial))| Column {
            setup: round.setup.clone(),
            name: name(round, &rounds[0]),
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
            holes: trial.holes(measure.metric),
            trial,
        };
        let columns = rounds.iter().zip(trials).enumerate().map(column).collect();
        Self { subject: lineup.subject(), columns, measure, shots, seed }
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
            (self.subject != Subject::Weapons).then(|| build.label()),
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

fn name(Round { setup, feature }: &Round, first: &Round) -> String {
    let stance = setup.conditions.stance;
    match feature {
        Feature::Stance => capitalised(stance.label()),
        Feature::Attachments => format!("{}, {}", fittings(&setup.build), stance.label()),
        // A weapon may not allow the stance that the others are fired in.
        Feature::Weapon if stance != first.setup.conditions.stance => {
            format!("{}, {}", setup.build.label(), stance.label())
        }
        Feature::Weapon => setup.build.label(),
        Feature::Distance => format!("{} m", trimmed(setup.distance_m, 1)),
    }
}
