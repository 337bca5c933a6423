//! `hits`: the chance that each shot hits body or head.

use super::{
    Outcome,
    options::{DEFAULT_RUNS, DefaultHand, Simulation, check_picture},
    progress::Progress,
};
use crate::{
    analysis::hits::Trial,
    report::{answers, plots, words::fixed},
};

pub(super) fn run(args: &Simulation) -> Outcome {
    let (plan, output) = (args.plan(DEFAULT_RUNS, DefaultHand::Compensating)?, &args.subjects.output);
    let progress = Progress::new(plan.total_runs());
    let results = plan.jobs.iter().map(|(scenario, shots)| {
        let hits =
            Trial::new(scenario, *shots, plan.compensation).count_in_parallel(plan.runs, &|runs| progress.add(runs));
        progress.clear();
        (scenario, hits)
    });
    if output.is_picture() {
        check_picture(plan.jobs.iter().map(|(_, shots)| f64::from(*shots)))?;
        let chances = results.map(|(scenario, hits)| (scenario, hits.chances(scenario)));
        return output.picture(&plots::hit_chances(plan.description(), chances));
    }
    output.scenario_rows(&answers::HITS, |rows| {
        for (scenario, hits) in results {
            rows.scenario(scenario, &format!("; {}", plan.description_of(scenario)))?;
            for (chance, shot) in hits.chances(scenario).iter().zip(1..) {
                rows.row(&answers::hits(shot, chance))?;
            }
            rows.note(&format!("{} % hit", fixed(100.0 * hits.rate(scenario), 1)))?;
            rows.flush()?;
        }
        Ok(())
    })
}
