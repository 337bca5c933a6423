//! `ttk`: shots and time to kill, ideal and simulated.

use super::{
    Outcome,
    options::{DEFAULT_RUNS, DefaultHand, Simulation},
    progress::Progress,
};
use crate::{
    analysis::ttk::{Duel, Ideal, Tactics},
    report::{answers, palette, plots},
    weapon::units::Positive,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The damage that kills
    #[arg(long, value_name = "H", default_value = "100", allow_negative_numbers = true)]
    health: Positive,
    #[command(flatten)]
    simulation: Simulation,
}

pub(super) fn run(args: &Args) -> Outcome {
    let (plan, output) =
        (args.simulation.plan(DEFAULT_RUNS, DefaultHand::Compensating)?, &args.simulation.subjects.output);
    let tactics = Tactics { compensation: plan.compensation, burst: None, pause_s: 0.0, health: args.health.0 };
    let bursts = plan.jobs.first().map(|(scenario, _)| scenario.in_bursts()).unwrap_or_default();
    let description = format!("{} health{bursts}, {}", tactics.health, plan.description());
    let progress = Progress::new(plan.total_runs());
    let simulate = |(scenario, shots): &(_, u32)| {
        let duel = Duel::new(scenario, *shots, tactics);
        let t100 = duel.map(|duel| duel.t100(&duel.count_in_parallel(plan.runs, &|runs| progress.add(runs))));
        (Ideal::of(scenario, tactics.health), t100)
    };
    let results: Vec<_> = plan.jobs.iter().map(|job| (&job.0, simulate(job))).collect();
    progress.clear();

    if output.is_picture() {
        let mut chart = plots::time_to_kill(&description);
        for (index, same_loadout) in results.chunk_by(|(a, _), (b, _)| a.label() == b.label()).enumerate() {
            let times = same_loadout.iter().map(|(scenario, (ideal, t100))| {
                let ideal_s = ideal.and_then(|ideal| ideal.kill).map(|(_, time_s)| time_s);
                (scenario.distance_m, [ideal_s, t100.and_then(|t100| t100.mean_s)])
            });
            let mut times: Vec<_> = times.collect();
            times.sort_by(|a, b| a.0.total_cmp(&b.0));
            plots::add_kill_times(&mut chart, &same_loadout[0].0.label(), palette::series(index), &times);
        }
        return output.picture(&chart);
    }
    output.scenario_rows(&answers::TTK, |rows| {
        rows.show_lead();
        let layers_off = plan.jobs.first().map(|(scenario, _)| scenario.layers_off()).unwrap_or_default();
        rows.title(&format!("{description}{layers_off}"))?;
        for (scenario, (ideal, t100)) in &results {
            rows.lead_with(scenario);
            rows.row(&answers::ttk(*ideal, *t100))?;
        }
        if results.iter().any(|(_, (ideal, _))| ideal.is_none()) {
            rows.note("a weapon without a `damage` block has no time to kill")?;
        }
        Ok(())
    })
}
