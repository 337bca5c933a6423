//! `fit`: the simplest recovery rule that explains a measured time series.

use std::path::PathBuf;

use super::{Outcome, output::Output, say};
use crate::{
    analysis::fit::{Fits, Model, Series},
    report::{
        plots,
        rows::{Column, cells},
    },
    store::FileError,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A CSV with time_s and pitch_deg, or a file from play --trace
    file: PathBuf,
    #[command(flatten)]
    output: Output,
}

const COLUMNS: [Column; 11] = [
    Column("model", "model", 0),
    Column("chosen", "chosen", 0),
    Column("rmse_deg", "error °", 4),
    Column("start_deg", "start °", 3),
    Column("delay_s", "delay s", 3),
    Column("deg_per_s", "°/s", 3),
    Column("rate_per_s", "rate 1/s", 3),
    Column("stiffness", "stiffness", 1),
    Column("damping", "damping", 2),
    Column("velocity_decay_per_s", "decay 1/s", 3),
    Column("rest_deg", "rest °", 3),
];

pub(super) fn run(args: &Args) -> Outcome {
    let series = Series::read(&args.file)?;
    let fits = Fits::of(&series).map_err(|why| FileError::new(&args.file, why))?;
    if series.was_in_ms {
        say(
            "note: the times were read as milliseconds, since no recovery is that slow; head them time_s if they are seconds",
        );
    }
    if fits.is_poor {
        say(
            "note: this is a poor fit: no rule follows the series, so check that it starts at the last shot and holds only the recovery",
        );
    }
    if args.output.is_picture() {
        return args.output.picture(&plots::fits(&series, &fits));
    }
    args.output.rows(&COLUMNS, |rows| {
        rows.title(&format!("{}: {} samples from the last shot on", args.file.display(), series.samples.len()))?;
        for (index, fit) in fits.all.iter().enumerate() {
            let [delay, speed, rate, stiffness, damping, decay] = match fits.for_weapon(index) {
                Model::Linear { deg_per_s, delay_s } => [Some(delay_s), Some(deg_per_s), None, None, None, None],
                Model::Exponential { rate_per_s, delay_s } => [Some(delay_s), None, Some(rate_per_s), None, None, None],
                Model::Spring { stiffness, damping, .. } => [None, None, None, Some(stiffness), Some(damping), None],
                Model::Punch { punch, .. } => {
                    [None, Some(punch.deg_per_s), Some(punch.rate_per_s), None, None, Some(punch.velocity_decay_per_s)]
                }
            };
            rows.row(&cells![
                fit.id(),
                index == fits.chosen,
                fit.rmse_deg,
                fit.start_deg,
                delay,
                speed,
                rate,
                stiffness,
                damping,
                decay,
                fit.rest_deg
            ])?;
        }
        Ok(rows.note(&fits.recovery_line())?)
    })
}
