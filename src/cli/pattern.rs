//! `pattern`: the computed aim points.

use clap::value_parser;

use super::{
    Outcome,
    options::{Subjects, check_picture, one_of},
    progress::Progress,
};
use crate::{
    report::{
        answers,
        plots::{self, PatternView},
        wall::Unit,
    },
    sim::{
        PatternMode,
        pattern::{MANY_PATHS, Pattern},
    },
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The nominal path in its band, the band's right edge, one seeded path, or many [default: bounds]
    #[arg(long, ignore_case = true, value_parser = one_of(&PatternMode::ALL, PatternMode::id))]
    mode: Option<PatternMode>,
    /// How many paths the mode many has
    #[arg(long, value_name = "N", default_value_t = MANY_PATHS, allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..))]
    paths: u32,
    /// Draw the spread circles in a picture
    #[arg(long)]
    show_spread: bool,
    /// Draw the figure in a picture
    #[arg(long = "show-dummy")]
    show_figure: bool,
    /// Draw several patterns over each other in a picture, not side by side
    #[arg(long)]
    overlaid: bool,
    #[command(flatten)]
    subjects: Subjects,
}

pub(super) fn run(args: &Args) -> Outcome {
    let output = &args.subjects.output;
    let links = args.subjects.read()?;
    let jobs = args.subjects.jobs(&links)?;
    let mut linked_modes = links.iter().flat_map(|link| link.content.setups()).map(|setup| setup.overlay);
    let mode = args.mode.or_else(|| linked_modes.find(|mode| *mode != PatternMode::default())).unwrap_or_default();
    let paths = if mode == PatternMode::Many { args.paths } else { 1 };
    if output.is_picture() {
        check_picture(jobs.iter().map(|(_, shots)| f64::from(*shots) * (f64::from(paths) + 1.0)))?;
        let patterns: Vec<_> =
            jobs.iter().map(|(scenario, shots)| (scenario, Pattern::of(scenario, *shots, mode, paths))).collect();
        let on_wall = patterns.iter().flat_map(|(_, pattern)| &pattern.marks).all(|mark| mark.spot.wall.is_some());
        let unit = if on_wall { Unit::Metres } else { Unit::Degrees };
        let view =
            PatternView { mode, unit, circles: args.show_spread, figure: args.show_figure, overlaid: args.overlaid };
        return output.picture(&plots::patterns(&patterns, view));
    }
    let progress = Progress::beside(output, u64::from(paths) * jobs.len() as u64);
    output.scenario_rows(&answers::PATTERN, |rows| {
        for (scenario, shots) in &jobs {
            let is_random = matches!(mode, PatternMode::Random | PatternMode::Many);
            let seed = if is_random { format!(", seed {}", scenario.seed) } else { String::new() };
            rows.scenario(scenario, &format!("; mode {}{seed}, {} projection", mode.id(), scenario.projection.id()))?;
            answers::write_pattern_with_progress(rows, scenario, *shots, mode, paths, || progress.add(1))?;
            let summary = |mode| Pattern::of_run(scenario, 1, *shots, mode).summary().sentence();
            if paths > 1 {
                rows.note(&format!("nominal {}", summary(PatternMode::Bounds)))?;
            } else if is_random {
                rows.note(&summary(PatternMode::Random))?;
            } else {
                rows.note(&summary(mode))?;
            }
        }
        Ok(())
    })
}
