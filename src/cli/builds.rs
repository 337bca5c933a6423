//! `builds`: the Pareto front of a weapon's attachments, or a ranking of all its builds.

use std::cell::LazyCell;

use clap::{ArgAction, value_parser};

use super::{
    Failure, Outcome, loadouts,
    opponent::OpponentArgs,
    options::{DEFAULT_RUNS, DefaultHand, Simulation, one_of, warn_of_broken_files},
    progress::Progress,
    say,
};
use crate::{
    analysis::{
        Scenario, Setup,
        builds::{
            BuildsError, Candidates, Contest, DEFAULT_TOP, Goal, Limits, Query, Ranking, Scope, Stat, Status, Work,
        },
    },
    link::{Content, Link},
    report::builds::Builds,
    weapon::{
        Catalogue,
        units::{Cost, Rounds},
    },
};

/// The progress bar counts to this.
const PROGRESS_UNITS: f64 = 1_000.0;

#[derive(clap::Args)]
#[command(mut_arg("loadouts", |loadouts| loadouts.num_args(1).action(ArgAction::Set)))]
pub(super) struct Args {
    /// The stats to trade off [default: those that change the shots under the set-up]
    #[arg(long, value_name = "STAT", value_delimiter = ',', ignore_case = true, value_parser = one_of(&Stat::ALL, Stat::id))]
    by: Vec<Stat>,
    /// Fill only these slots
    #[arg(long, value_name = "SLOT", value_delimiter = ',')]
    slots: Vec<String>,
    /// Never use these attachments
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    without: Vec<String>,
    /// At most this many attachments, with those in the loadout
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    most: Option<u32>,
    /// At most this cost, with that of the loadout
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    budget: Option<Cost>,
    /// At least this many rounds
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    min_magazine: Option<Rounds>,
    /// Fire every build, and list the best first
    #[arg(long, ignore_case = true, value_parser = one_of(&Goal::ALL, Goal::id))]
    rank: Option<Goal>,
    /// List only this many of the best [default: 10 in a table, else all]
    #[arg(long, value_name = "N", requires = "rank", allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..))]
    top: Option<u32>,
    #[command(flatten)]
    opponent: OpponentArgs,
    #[command(flatten)]
    simulation: Simulation,
}

impl From<BuildsError> for Failure {
    fn from(error: BuildsError) -> Self {
        match error {
            BuildsError::NoBuild(_) | BuildsError::NoDamage(_) | BuildsError::NoKill { .. } => {
                Self::Other(error.to_string())
            }
            BuildsError::Query(_) | BuildsError::TooLarge { .. } => Self::Usage(error.to_string()),
        }
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let subjects = &args.simulation.subjects;
    let (typed, output) = (&subjects.loadouts[0], &subjects.output);
    let catalogue = subjects.setup.folders.catalogue()?;
    let link = loadouts::read(typed, &catalogue)?;
    warn_of_broken_files(&catalogue);
    let plan = args.simulation.plan_for(std::slice::from_ref(&link), DEFAULT_RUNS, DefaultHand::Human)?;
    let [(scenario, _)] = &plan.jobs[..] else {
        return Err(Failure::Usage("builds takes one loadout, one stance and one distance".into()));
    };
    let opponent = args.opponent.resolve(std::slice::from_ref(&link))?;
    let contest = |goal| Contest {
        scenario: scenario.clone(),
        goal,
        length: subjects.length(&link),
        compensation: plan.compensation,
        opponent,
        top: args.top.map(|top| top as usize).or(output.is_table().then_some(DEFAULT_TOP)),
        runs: args.simulation.runs,
    };
    let (candidates, ranking) = finish(Work::new(query(args, scenario, &catalogue), args.rank.map(contest)))?;

    let builds = Builds { candidates: &candidates, ranking: ranking.as_ref() };
    let notes: Vec<String> = builds.ties().into_iter().collect();
    if output.is_picture() {
        output.picture(&builds.chart(builds.default_axes()))?;
    } else {
        output.rows(&builds.columns(), |rows| {
            rows.title(&builds.method().unwrap_or_else(|| scenario.description()))?;
            builds.write(rows, |index| as_typed(typed, &link, &catalogue, &candidates, index))?;
            for note in [builds.summary()].iter().chain(&notes) {
                rows.note(note)?;
            }
            Ok(())
        })?;
    }
    let found = (candidates.scope == Scope::Found).then(|| builds.summary());
    for note in found.iter().chain(&notes).filter(|_| !output.is_table()) {
        say(format_args!("note: {note}"));
    }
    Ok(())
}

fn query(args: &Args, scenario: &Scenario, catalogue: &Catalogue) -> Query {
    let attachments = catalogue.attachments.values().map(|entry| entry.named.clone()).collect();
    let mut query = Query {
        by: args.by.clone(),
        slots: args.slots.clone(),
        without: args.without.clone(),
        limits: Limits {
            most: args.most,
            budget: args.budget.map(|cost| cost.0),
            min_magazine: args.min_magazine.map(|rounds| rounds.0),
        },
        ..Query::new(scenario.loadout.build.clone(), attachments)
    };
    if query.by.is_empty() {
        query.by = query.stats_that_matter(scenario);
    }
    query
}

fn finish(work: Work) -> Result<(Candidates, Option<Ranking>), Failure> {
    let [searching, firing] = [(); 2].map(|()| LazyCell::new(|| Progress::new(PROGRESS_UNITS as u64)));
    for status in work.in_long_steps() {
        match status {
            Status::Searching { progress } => searching.reach((progress * PROGRESS_UNITS) as u64),
            Status::Firing { progress, .. } => {
                searching.clear();
                firing.reach((progress * PROGRESS_UNITS) as u64);
            }
            Status::Done { candidates, ranking } => return Ok((candidates, ranking)),
            Status::Failed(error) => return Err(error.into()),
        }
    }
    Err(Failure::Other("the search ended without an answer".into()))
}

/// A build as any command takes it, beside the same options. Paths stay as they were typed.
fn as_typed(typed: &str, link: &Link, catalogue: &Catalogue, candidates: &Candidates, index: usize) -> String {
    if !Link::is_link(typed) {
        return candidates.added(index).fold(typed.to_owned(), |text, attachment| format!("{text}+{}", attachment.id));
    }
    // A link can bring files and modifiers that ids cannot name.
    let build = candidates.build(index);
    if catalogue.build(&build.id()).is_ok_and(|named| named == build) {
        return build.id();
    }
    let id = build.id();
    Link { seed: link.seed, content: Content::Setup(Setup::new(build)) }.write(None).unwrap_or(id)
}
