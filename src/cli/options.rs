//! The options that several commands share.

use std::path::PathBuf;

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};

use super::{Failure, output::Output, say};
use crate::{
    analysis::{DEFAULT_DISTANCE_M, Length, MAX_SHOTS, Scenario},
    recording::WhatIf,
    sim::{Conditions, Layer, Layers, Projection},
    store::{FileError, OptionalNumber, bounded, folders::UserFolder},
    weapon::{
        Catalogue, Stacking, Stance, catalogue,
        search_path::SearchPath,
        units::{Distance, Percent, Positive},
    },
};

const MEMORY_LIMIT_BYTES: f64 = 1e9;

bounded! {
    /// A share of the nominal path, in percent.
    Compensation(f64): 0.0, 10_000.0;
}

/// Parses one of `all` by its id.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    id: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |word: String| {
        all.iter().copied().find(|&choice| id(choice).eq_ignore_ascii_case(&word)).ok_or("no such choice")
    };
    PossibleValuesParser::new(all.iter().map(|&choice| id(choice))).try_map(find)
}

#[derive(Args, Clone, Debug, Default, PartialEq)]
pub(crate) struct Folders {
    /// Also load the weapons in this folder, and the attachments in its attachments/
    #[arg(long, value_name = "DIR", help_heading = "Set-up")]
    pub weapons: Vec<PathBuf>,
}

impl Folders {
    pub fn catalogue(&self) -> Result<Catalogue, FileError> {
        for folder in &self.weapons {
            folder.metadata().map_err(|error| FileError::io(folder, &error))?;
        }
        Ok(SearchPath::standard(catalogue::built_in(), &UserFolder::default(), &self.weapons).scan())
    }
}

pub(super) fn warn_of_broken_files(catalogue: &Catalogue) {
    catalogue.problems.iter().for_each(|problem| say(format_args!("warning: {problem}")));
}

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Set-up")]
pub(crate) struct SetupArgs {
    #[command(flatten)]
    pub folders: Folders,
    /// The stance; outside play, a list [default: stand]
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = one_of(&Stance::ALL, Stance::id))]
    pub stance: Vec<Stance>,
    /// Metres to the wall, 1 to 2000; outside play, a list [default: 25]
    #[arg(long, value_name = "M", value_delimiter = ',', allow_negative_numbers = true)]
    pub distance: Vec<Distance>,
    /// Fire from the hip
    #[arg(long)]
    pub hip: bool,
    /// Fire aimed, which is the default unless a recording says otherwise
    #[arg(long, conflicts_with = "hip")]
    pub aimed: bool,
    /// Use the spread of a moving shooter
    #[arg(long)]
    pub moving: bool,
    /// Change the upward kick by this percentage, as one more attachment
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    pub vertical_pct: Option<Percent>,
    /// Change the sideways kick by this percentage, as one more attachment
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    pub horizontal_pct: Option<Percent>,
    /// How percentages combine [default: the weapon's own rule]
    #[arg(long, ignore_case = true, value_parser = one_of(&Stacking::ALL, Stacking::id))]
    pub stacking: Option<Stacking>,
    /// Switch these layers off
    #[arg(long, value_name = "LAYER", value_delimiter = ',', ignore_case = true, value_parser = one_of(&Layer::ALL, Layer::id))]
    pub off: Vec<Layer>,
    /// Fixes every random draw [default: 1; play picks one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

fn each_or_none<T: Copy>(list: &[T]) -> Vec<Option<T>> {
    if list.is_empty() { vec![None] } else { list.iter().copied().map(Some).collect() }
}

impl SetupArgs {
    /// What the options change, for every combination of stance and distance.
    pub fn variations(&self) -> Vec<WhatIf> {
        let variation = |stance, distance| WhatIf {
            build: None,
            vertical_pct: self.vertical_pct,
            horizontal_pct: self.horizontal_pct,
            stacking: self.stacking,
            stance,
            distance,
            aimed: (self.hip || self.aimed).then_some(self.aimed),
            moving: self.moving.then_some(true),
            off: self.off.clone(),
            seed: self.seed,
        };
        let at_each_distance =
            |stance| each_or_none(&self.distance).into_iter().map(move |distance| variation(stance, distance));
        each_or_none(&self.stance).into_iter().flat_map(at_each_distance).collect()
    }

    /// Every combination of loadout, stance and distance.
    pub fn scenarios(&self, loadouts: &[String]) -> Result<Vec<Scenario>, Failure> {
        let catalogue = self.folders.catalogue()?;
        let mut scenarios = Vec::new();
        for loadout in loadouts {
            let build = catalogue.build(loadout)?;
            scenarios.extend(self.variations().iter().map(|change| Scenario {
                seed: change.seed.unwrap_or(1),
                ..Scenario::new(change.build(&build), conditions(change), change.distance.number_or(DEFAULT_DISTANCE_M))
            }));
        }
        warn_of_broken_files(&catalogue);
        Ok(scenarios)
    }
}

/// The default conditions with these changes.
pub(crate) fn conditions(change: &WhatIf) -> Conditions {
    Conditions {
        stance: change.stance.unwrap_or_default(),
        aimed: change.aimed.unwrap_or(true),
        moving: change.moving.unwrap_or(false),
        layers: Layers::without(&change.off),
    }
}

#[derive(Args)]
#[group(multiple = false)]
#[command(next_help_heading = "Length")]
pub(super) struct Extent {
    /// One magazine [default]
    #[arg(long)]
    mag: bool,
    /// This many shots, up to 100000
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..=i64::from(MAX_SHOTS)))]
    shots: Option<u32>,
    /// As many shots as fit in this many seconds
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    time: Option<Positive>,
}

/// Loadouts, how to fire them, for how long, and where the answer goes.
#[derive(Args)]
pub(super) struct Subjects {
    /// A weapon's id or file, then any attachments, joined by +
    #[arg(value_name = "LOADOUT", required = true)]
    loadouts: Vec<String>,
    #[command(flatten)]
    set_up: SetupArgs,
    #[command(flatten)]
    extent: Extent,
    #[command(flatten)]
    pub output: Output,
    /// How a direction becomes a position on the wall
    #[arg(long, default_value = "ray", ignore_case = true, help_heading = "Output", value_parser = one_of(&Projection::ALL, Projection::id))]
    projection: Projection,
}

impl Subjects {
    /// Each scenario with its number of shots.
    pub fn jobs(&self) -> Result<Vec<(Scenario, u32)>, Failure> {
        let length = self.extent.shots.map(Length::Shots).or(self.extent.time.map(|time| Length::Seconds(time.0)));
        let job = |scenario: Scenario| match length.unwrap_or_default().shots(&scenario.loadout) {
            shots @ 1..=MAX_SHOTS => Ok((Scenario { projection: self.projection, ..scenario }, shots)),
            shots => Err(Failure::BadCall(format!(
                "--time gives {} shots at {} rpm, and a pattern has 1 to {MAX_SHOTS}",
                if shots == 0 { "no" } else { "too many" },
                scenario.loadout.rpm
            ))),
        };
        self.set_up.scenarios(&self.loadouts)?.into_iter().map(job).collect()
    }
}

#[derive(Args)]
pub(super) struct Simulation {
    #[command(flatten)]
    pub subjects: Subjects,
    /// How many sprays to simulate [default: 1 for spray, else 10000]
    #[arg(long, value_name = "N", help_heading = "Simulation", allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    runs: Option<u64>,
    /// The share of the nominal path that the hand cancels [default: 100 for hits and ttk, else 0]
    #[arg(long, value_name = "PCT", help_heading = "Simulation", allow_negative_numbers = true)]
    compensate: Option<Compensation>,
    /// [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Simulation", allow_negative_numbers = true, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// A simulation's options with the command's defaults filled in.
pub(super) struct Plan {
    pub jobs: Vec<(Scenario, u32)>,
    pub runs: u64,
    pub compensation: f64,
}

impl Simulation {
    pub fn plan(&self, default_runs: u64, default_compensation_pct: f64) -> Result<Plan, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        pool.build_global().map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?;
        let compensation = self.compensate.number_or(default_compensation_pct) / 100.0;
        Ok(Plan { jobs: self.subjects.jobs()?, runs: self.runs.unwrap_or(default_runs), compensation })
    }
}

impl Plan {
    /// `10000 runs, 100 % compensation, seed 1`.
    pub fn description(&self) -> String {
        crate::report::plots::simulated(self.runs, self.compensation, self.jobs.first().map_or(1, |job| job.0.seed))
    }

    pub fn total_runs(&self) -> u64 {
        self.runs.saturating_mul(self.jobs.len() as u64)
    }
}

/// Refuses a job before it starts if it would need too much memory.
pub(super) fn check_memory(bytes: f64, remedy: &str) -> Result<(), Failure> {
    if bytes <= MEMORY_LIMIT_BYTES {
        return Ok(());
    }
    Err(Failure::BadCall(format!("this needs about {:.1} GB of memory, and the limit is 1 GB; {remedy}", bytes / 1e9)))
}

/// A picture holds all of its points at once, as data and as text.
pub(super) fn check_picture(points: impl Iterator<Item = f64>) -> Result<(), Failure> {
    check_memory(points.sum::<f64>() * 600.0, "draw fewer points, or use --format csv, which streams")
}
