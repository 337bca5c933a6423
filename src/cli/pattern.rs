//! `pattern`: the computed aim points.

use clap::value_parser;

use super::{
    Outcome,
    options::{Subjects, check_picture, one_of},
    progress::Progress,
};
use crate::{
    analysis::pattern::{MANY_PATHS, Pattern},
    report::{
        answers,
        plots::{self, PatternView},
        wall::Unit,
    },
    sim::PatternMode,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The nominal path in its band, the band's right edge, one seeded path, or many
    #[arg(long, default_value = "bounds", ignore_case = true, value_parser = one_of(&PatternMode::ALL, PatternMode::id))]
    mode: PatternMode,
    /// How many paths the mode many has
    #[arg(long, value_name = "N", default_value_t = MANY_PATHS, allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..))]
    paths: u32,
    /// Draw the spread circles in a picture
    #[arg(long)]
    show_spread: bool,
    /// Draw the dummy in a picture
    #[arg(long)]
    show_dummy: bool,
    /// Draw several patterns over each other in a picture, not side by side
    #[arg(long)]
    overlaid: bool,
    #[command(flatten)]
    subjects: Subjects,
}

pub(super) fn run(args: &Args) -> Outcome {
    let (jobs, output) = (args.subjects.jobs()?, &args.subjects.output);
    let (paths, mode) = if args.mode == PatternMode::Many { (args.paths, PatternMode::Random) } else { (1, args.mode) };
    if output.is_picture() {
        check_picture(jobs.iter().map(|(_, shots)| f64::from(*shots) * (f64::from(paths) + 1.0)))?;
        let patterns: Vec<_> =
            jobs.iter().map(|(scenario, shots)| (scenario, Pattern::of(scenario, *shots, args.mode, paths))).collect();
        let on_wall = patterns.iter().flat_map(|(_, pattern)| &pattern.marks).all(|mark| mark.spot.wall.is_some());
        let unit = if on_wall { Unit::Metres } else { Unit::Degrees };
        let view = PatternView {
            mode: args.mode,
            unit,
            circles: args.show_spread,
            dummy: args.show_dummy,
            overlaid: args.overlaid,
        };
        return output.picture(&plots::patterns(&patterns, view));
    }
    let progress = Progress::beside(output, u64::from(paths) * jobs.len() as u64);
    output.scenario_rows(&answers::PATTERN, |rows| {
        for (scenario, shots) in &jobs {
            let seed = if mode == PatternMode::Random { format!(", seed {}", scenario.seed) } else { String::new() };
            rows.scenario(
                scenario,
                &format!("; mode {}{seed}, {} projection", args.mode.id(), scenario.projection.id()),
            )?;
            let mut pattern = Pattern::default();
            for path in 1..=paths {
                pattern = Pattern::of_run(scenario, path.into(), *shots, mode);
                pattern.marks.iter().try_for_each(|mark| rows.row(&answers::pattern(path, mark)))?;
                progress.add(1);
            }
            match paths {
                1 => rows.note(&pattern.summary().sentence())?,
                _ => rows.note(&format!(
                    "nominal {}",
                    Pattern::of(scenario, *shots, PatternMode::Bounds, 0).summary().sentence()
                ))?,
            }
        }
        Ok(())
    })
}
