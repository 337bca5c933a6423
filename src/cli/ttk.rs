//! `ttk`: shots and time to kill, ideal and simulated.

use super::{
    Outcome,
    opponent::OpponentArgs,
    options::{DEFAULT_RUNS, DefaultHand, Simulation},
    progress::Progress,
    say,
};
use crate::{
    analysis::{
        Scenario,
        comparison::{CompareTab, Comparison},
        kill::{
            Duel, Ideal, MOST_MAGAZINES, T100,
            table::{KillTable, KillTime},
        },
    },
    link::{Content, Link},
    report::{answers, plots},
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    opponent: OpponentArgs,
    #[command(flatten)]
    simulation: Simulation,
}

/// A link to a comparison once for each distance of its table of kills, if it opens on that table or has changed it.
fn at_each_distance(link: Link) -> Vec<Link> {
    let Content::Comparison(comparison) = &link.content else { return vec![link] };
    if comparison.tab != CompareTab::Summary && comparison.kills.distances == KillTable::default().distances {
        return vec![link];
    }
    let one = |loadout, distance_m| {
        let comparison = Comparison { loadouts: vec![loadout], distance_m, ..comparison.clone() };
        Link { seed: link.seed, content: Content::Comparison(comparison) }
    };
    let distances_m = comparison.kills.sorted_m();
    comparison.loadouts.iter().flat_map(|loadout| distances_m.iter().map(|&at_m| one(loadout.clone(), at_m))).collect()
}

/// Why a row has no `expected_s`.
fn no_kill(scenario: &Scenario) -> String {
    let (name, distance_m) = (scenario.loadout.build.id(), scenario.distance_m);
    match scenario.hit_damage() {
        None => format!("`{name}` has no `damage` block, so no time to kill"),
        Some(_) => format!("`{name}` does not kill at {distance_m} m within {MOST_MAGAZINES} magazines"),
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let subjects = &args.simulation.subjects;
    let (mut links, output) = (subjects.read()?, &subjects.output);
    let opponent = args.opponent.resolve(&links)?;
    if subjects.setup.distance.is_empty() {
        links = links.into_iter().flat_map(at_each_distance).collect();
    }
    let plan = args.simulation.plan_for(&links, DEFAULT_RUNS, DefaultHand::Compensating)?;
    let first = plan.jobs.first().map(|(scenario, _)| scenario);
    let [bursts, left_out] =
        [Scenario::in_bursts, Scenario::left_out].map(|words| first.map(words).unwrap_or_default());
    let description = format!("{}{bursts}, {}{left_out}", opponent.description(), plan.description());

    let progress = Progress::new(plan.total_runs());
    let simulate = |(scenario, shots): &(Scenario, u32)| {
        let (expected, t100) =
            Duel::new(scenario, plan.compensation, opponent).map_or((None, T100::default()), |duel| {
                let kills = duel.count_in_parallel(plan.runs, &|runs| progress.add(runs));
                (duel.expected(&kills), duel.t100(&kills, *shots))
            });
        (KillTime { distance_m: scenario.distance_m, ideal: Ideal::of(scenario, opponent), expected }, t100)
    };
    let results: Vec<_> = plan.jobs.iter().map(|job| (&job.0, simulate(job))).collect();
    progress.clear();
    let without_kill = results.iter().filter(|(_, (time, _))| time.expected.is_none());
    let mut notes: Vec<String> = without_kill.map(|(scenario, _)| no_kill(scenario)).collect();
    notes.dedup();

    if output.is_picture() {
        let curve = |same_loadout: &[(&Scenario, (KillTime, T100))]| {
            let mut times: Vec<KillTime> = same_loadout.iter().map(|(_, (time, _))| *time).collect();
            times.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
            (same_loadout[0].0.label(), times)
        };
        let curves: Vec<_> = results.chunk_by(|(a, _), (b, _)| a.label() == b.label()).map(curve).collect();
        let curves = curves.iter().map(|(name, times)| (name.clone(), &times[..]));
        output.picture(&plots::time_to_kill(&description, curves, |_| true))?;
    } else {
        output.scenario_rows(&answers::TTK, |rows| {
            rows.show_lead();
            rows.title(&description)?;
            for (scenario, (time, t100)) in &results {
                rows.lead_with(scenario);
                rows.row(&answers::ttk(scenario, *time, *t100))?;
            }
            Ok(notes.iter().try_for_each(|note| rows.note(note))?)
        })?;
    }
    for note in notes.iter().filter(|_| !output.is_table()) {
        say(format_args!("note: {note}"));
    }
    Ok(())
}
