//! The options that several commands share.

use std::path::PathBuf;

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};

use super::{Failure, loadouts, output::Output, say};
use crate::{
    analysis::{Length, MAX_SHOTS, Scenario, comparison::Comparison, hand::TYPICAL_HAND_ERROR},
    lesson::{self, Lesson},
    link::{Content, Link},
    recording::WhatIf,
    report::plots,
    sim::{Bursts, Layer, Projection, lanes::InstructionSet},
    store::{FileError, bounded, folders::UserFolder},
    weapon::{
        Catalogue, Stacking, Stance, catalogue,
        search_path::SearchPath,
        units::{Distance, Percent, Positive, Rounds, Seconds},
    },
};

pub(super) const LOADOUT_HELP: &str = "A weapon's id or file, then any attachments, joined by +; or a link";
pub(super) const DEFAULT_RUNS: u64 = 10_000;
pub(super) const DEFAULT_SEED: u64 = 1;
/// What a point of a picture takes in memory, as data and as text.
const BYTES_PER_POINT: f64 = 600.0;
const MEMORY_LIMIT_BYTES: f64 = 1e9;

bounded! {
    /// A share of the nominal path, in percent.
    Compensation(f64): 0.0, 10_000.0;
    /// A share of the pull, in percent.
    HandError(f64): 0.0, 100.0;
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
pub(super) struct Folders {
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
    warn_of(&catalogue.problems);
}

fn warn_of(problems: &[FileError]) {
    for problem in problems {
        say(format_args!("warning: {problem}"));
    }
}

/// The lesson that `--lesson` names, by its number in the course.
pub(super) fn find_lesson(number: u32, catalogue: &Catalogue) -> Result<Lesson, Failure> {
    let course = whole_course(catalogue);
    let count = course.len();
    let lesson = number.checked_sub(1).and_then(|index| course.into_iter().nth(index as usize));
    lesson.ok_or_else(|| Failure::Usage(format!("there is no lesson {number}; the lessons are 1 to {count}")))
}

/// The built-in lessons and the user's own.
pub(super) fn whole_course(catalogue: &Catalogue) -> Vec<Lesson> {
    let (course, problems) =
        lesson::with_users(lesson::built_in(), &mut Default::default(), &UserFolder::default().lessons(), catalogue);
    warn_of(&problems);
    course
}

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Set-up")]
pub(super) struct SetupArgs {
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
    /// Fire aimed, which is the default unless a recording or a link says otherwise
    #[arg(long, conflicts_with = "hip")]
    pub aimed: bool,
    /// Use the spread of a moving shooter
    #[arg(long)]
    pub moving: bool,
    /// Fire at a target that wears no armour
    #[arg(long, alias = "no-armor")]
    pub no_armour: bool,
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
            no_armour: self.no_armour.then_some(true),
            off: self.off.clone(),
            seed: self.seed,
        };
        let at_each_distance =
            |stance| each_or_none(&self.distance).into_iter().map(move |distance| variation(stance, distance));
        each_or_none(&self.stance).into_iter().flat_map(at_each_distance).collect()
    }

    /// Reads each `LOADOUT`.
    pub fn read(&self, loadouts: &[String]) -> Result<Vec<Link>, Failure> {
        let catalogue = self.folders.catalogue()?;
        let links = loadouts.iter().map(|loadout| loadouts::read(loadout, &catalogue)).collect::<Result<_, _>>()?;
        warn_of_broken_files(&catalogue);
        Ok(links)
    }

    /// Each set-up of one `LOADOUT`, in every combination of stance and distance.
    pub fn scenarios(&self, link: &Link) -> Result<Vec<Scenario>, Failure> {
        let seed = self.seed.or(loadouts::seed_of(link)).unwrap_or(DEFAULT_SEED);
        let mut scenarios = Vec::new();
        for setup in link.content.setups() {
            for change in self.variations() {
                loadouts::check_change(std::slice::from_ref(&setup), &change)?;
                let setup = loadouts::changed_setup(&setup, &change);
                scenarios.push(Scenario { seed, ..Scenario::new(setup.build, setup.conditions, setup.distance_m) });
            }
        }
        Ok(scenarios)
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

impl Extent {
    /// `None` if no option gives one.
    fn length(&self) -> Option<Length> {
        match (self.shots, self.time) {
            (Some(shots), _) => Some(Length::Shots(shots)),
            (_, Some(time)) => Some(Length::Seconds(time.0)),
            _ => self.mag.then_some(Length::Magazine),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Bursts")]
struct BurstArgs {
    /// Fire bursts of this many shots [default: hold the trigger]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    burst: Option<Rounds>,
    /// Seconds from one burst's last shot to the next one's first; never less than the weapon allows [default: 0]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pause: Option<Seconds>,
}

impl BurstArgs {
    fn bursts(&self, comparison: Option<&Comparison>) -> Option<Bursts> {
        let pause_s = self.pause.map(|pause| pause.0).or(comparison.map(|linked| linked.pause_s)).unwrap_or(0.0);
        self.burst.map(|shots| Bursts { shots: shots.0, pause_s })
    }
}

/// Loadouts, how to fire them, for how long, and where the answer goes.
#[derive(Args)]
pub(super) struct Subjects {
    #[arg(value_name = "LOADOUT", required = true, help = LOADOUT_HELP)]
    pub loadouts: Vec<String>,
    #[command(flatten)]
    pub setup: SetupArgs,
    #[command(flatten)]
    extent: Extent,
    #[command(flatten)]
    bursts: BurstArgs,
    #[command(flatten)]
    pub output: Output,
    /// How a direction becomes a position on the wall [default: ray]
    #[arg(long, ignore_case = true, help_heading = "Output", value_parser = one_of(&Projection::ALL, Projection::id))]
    projection: Option<Projection>,
}

pub(super) fn comparison_in(link: &Link) -> Option<&Comparison> {
    match &link.content {
        Content::Comparison(comparison) | Content::Ranking(comparison) => Some(comparison),
        _ => None,
    }
}

impl Subjects {
    pub fn read(&self) -> Result<Vec<Link>, Failure> {
        self.setup.read(&self.loadouts)
    }

    pub fn length(&self, link: &Link) -> Length {
        self.extent.length().or(comparison_in(link).map(|linked| linked.length)).unwrap_or_default()
    }

    /// Each scenario with its number of shots.
    pub fn jobs(&self, links: &[Link]) -> Result<Vec<(Scenario, u32)>, Failure> {
        if self.bursts.pause.is_some() && self.bursts.burst.is_none() {
            say("note: --pause does nothing without --burst");
        }
        let bursts = self.bursts.bursts(links.iter().find_map(comparison_in));
        let mut jobs = Vec::new();
        for link in links {
            let length = self.length(link);
            let projection =
                self.projection.or(comparison_in(link).map(|linked| linked.projection)).unwrap_or_default();
            for scenario in self.setup.scenarios(link)? {
                let scenario = Scenario { projection, bursts, ..scenario };
                let shots = length.shots_at(&scenario.loadout, scenario.cadence());
                if !(1..=MAX_SHOTS).contains(&shots) {
                    return Err(Failure::Usage(format!(
                        "--time gives {} shots at {} rpm, and a pattern has 1 to {MAX_SHOTS}",
                        if shots == 0 { "no" } else { "too many" },
                        scenario.loadout.rpm
                    )));
                }
                jobs.push((scenario, shots));
            }
        }
        Ok(jobs)
    }
}

#[derive(Args)]
pub(super) struct Simulation {
    #[command(flatten)]
    pub subjects: Subjects,
    /// How many sprays to simulate [default: 1 for spray, else 10000]
    #[arg(long, value_name = "N", help_heading = "Simulation", allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    pub runs: Option<u64>,
    /// The share of the nominal path that the hand cancels [default: 100 for hits, ttk and builds, else 0]
    #[arg(long, value_name = "PCT", help_heading = "Simulation", allow_negative_numbers = true)]
    compensate: Option<Compensation>,
    /// Each run's pull is off by up to this much, on each axis [default: 20 for builds, else 0]
    #[arg(long, value_name = "PCT", help_heading = "Simulation", allow_negative_numbers = true)]
    hand_error: Option<HandError>,
    /// [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Simulation", allow_negative_numbers = true, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The vector instructions to use, of those that this machine has; it changes only the speed [default: auto]
    #[arg(long, value_name = "SET", help_heading = "Simulation", ignore_case = true, value_parser = one_of(InstructionSet::available(), InstructionSet::id))]
    simd: Option<InstructionSet>,
}

/// What the simulated hand does unless `--compensate` and `--hand-error` say otherwise.
#[derive(Clone, Copy)]
pub(super) enum DefaultHand {
    Still,
    /// It cancels all of the recoil, or the share that a link to a comparison gives.
    Compensating,
    /// It compensates, with a typical error.
    Human,
}

/// A simulation's options with the command's defaults filled in.
pub(super) struct Plan {
    pub jobs: Vec<(Scenario, u32)>,
    pub runs: u64,
    pub compensation: f64,
}

impl Simulation {
    pub fn plan(&self, default_runs: u64, hand: DefaultHand) -> Result<Plan, Failure> {
        self.plan_for(&self.subjects.read()?, default_runs, hand)
    }

    /// For loadouts that have been read already.
    pub fn plan_for(&self, links: &[Link], default_runs: u64, hand: DefaultHand) -> Result<Plan, Failure> {
        // To rayon, 0 means one thread a core.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        pool.build_global().map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?;
        if let Some(instructions) = self.simd {
            instructions.choose();
        }
        let comparison = links.iter().find_map(comparison_in);
        let compensation = match (self.compensate, hand) {
            (Some(Compensation(pct)), _) => pct / 100.0,
            (None, DefaultHand::Still) => 0.0,
            (None, DefaultHand::Compensating | DefaultHand::Human) => {
                comparison.map_or(1.0, |linked| linked.compensation)
            }
        };
        let hand_error = match (self.hand_error, hand) {
            (Some(HandError(pct)), _) => pct / 100.0,
            (None, DefaultHand::Human) => TYPICAL_HAND_ERROR,
            (None, DefaultHand::Still | DefaultHand::Compensating) => 0.0,
        };
        if compensation == 0.0 && self.hand_error.is_some_and(|pct| pct.0 > 0.0) {
            say("note: --hand-error does nothing to a still hand; add --compensate 100");
        }
        let mut jobs = self.subjects.jobs(links)?;
        for (scenario, _) in &mut jobs {
            scenario.hand_error = hand_error;
        }
        Ok(Plan { jobs, runs: self.runs.unwrap_or(default_runs), compensation })
    }
}

impl Plan {
    /// `10000 runs, 100 % compensation, seed 1`.
    pub fn description_of(&self, scenario: &Scenario) -> String {
        plots::simulated(self.runs, self.compensation, scenario)
    }

    /// The same for all scenarios together. Links can bring several seeds: `seed 1 and 7`.
    pub fn description(&self) -> String {
        let mut seeds: Vec<u64> = self.jobs.iter().map(|(scenario, _)| scenario.seed).collect();
        seeds.dedup();
        let first = self.jobs.first().map(|(scenario, _)| self.description_of(scenario)).unwrap_or_default();
        seeds.iter().skip(1).fold(first, |text, seed| format!("{text} and {seed}"))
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
    Err(Failure::Usage(format!("this needs about {:.1} GB of memory, and the limit is 1 GB; {remedy}", bytes / 1e9)))
}

/// A picture holds all of its points at once.
pub(super) fn check_picture(points: impl Iterator<Item = f64>) -> Result<(), Failure> {
    check_memory(points.sum::<f64>() * BYTES_PER_POINT, "draw fewer points, or use --format csv, which streams")
}
