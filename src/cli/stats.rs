//! `stats`: mean, variance and percentiles by shot number.

use super::{
    Outcome,
    options::{DEFAULT_RUNS, DefaultHand, Simulation, check_memory, check_picture},
    progress::Progress,
};
use crate::{
    analysis::stats::{self, AxisStats, BYTES_PER_RUN},
    report::{
        answers,
        chart::Drawing,
        palette,
        wall::{Unit, WallChart},
        words::{degrees, trimmed},
    },
};

pub(super) fn run(args: &Simulation) -> Outcome {
    let (plan, output) = (args.plan(DEFAULT_RUNS, DefaultHand::Still)?, &args.subjects.output);
    check_memory(plan.runs as f64 * BYTES_PER_RUN as f64, "use fewer --runs")?;
    let progress = Progress::new(plan.jobs.iter().map(|(_, shots)| u64::from(*shots)).sum());
    let compute = |scenario, shots| -> Vec<[AxisStats; 2]> {
        stats::by_shot(scenario, shots, plan.runs, plan.compensation, &|| progress.add(1))
    };
    if output.is_picture() {
        check_picture(plan.jobs.iter().map(|(_, shots)| f64::from(*shots)))?;
        let mut chart = WallChart::new("Mean aim point of each shot", Unit::Degrees).chart;
        chart.set_up = format!("The band holds the middle 80 % of the yaws; {}", plan.description());
        for (index, (scenario, shots)) in plan.jobs.iter().enumerate() {
            let shots = compute(scenario, *shots);
            let (name, colour) = (scenario.description(), palette::series(index));
            let rungs = shots.iter().map(|[yaw, pitch]| [[yaw.p10_deg, pitch.aim.mean], [yaw.p90_deg, pitch.aim.mean]]);
            chart.add(&name, colour, Drawing::Band(rungs.collect()));
            chart.add_curve(&name, colour, shots.iter().map(|[yaw, pitch]| [yaw.aim.mean, pitch.aim.mean]).collect());
        }
        return output.picture(&chart);
    }
    output.scenario_rows(&answers::STATS, |rows| {
        for (scenario, count) in &plan.jobs {
            let shots = compute(scenario, *count);
            progress.clear();
            rows.scenario(scenario, &format!("; {}", plan.description_of(scenario)))?;
            for (axes, shot) in shots.iter().zip(1..) {
                rows.row(&answers::stats(shot, axes))?;
            }
            if let Some([yaw, pitch]) = shots.last() {
                let (climb, drift) = (degrees(pitch.aim.mean), degrees(yaw.aim.mean));
                let duration = trimmed(scenario.cadence().time_s(u64::from(count - 1)), 2);
                rows.note(&format!("mean climb {climb}, mean side drift {drift}, duration {duration} s"))?;
            }
            rows.flush()?;
        }
        Ok(())
    })
}
