//! `replay`: a recording run again, as it was or under another set-up.

use std::path::PathBuf;

use super::{
    Outcome,
    options::SetupArgs,
    output::{Output, Table},
    say,
};
use crate::{
    analysis::{label, score::Verdict, session::Session},
    recording::{Recording, WhatIf},
    report::{
        log::{LOG, log_rows},
        palette,
        wall::{Unit, WallChart},
        words::trimmed,
    },
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file from play --record, or one saved in the Train panel
    file: PathBuf,
    /// Fire this loadout in place of the recorded one
    #[arg(long)]
    loadout: Option<String>,
    #[command(flatten)]
    set_up: SetupArgs,
    #[command(flatten)]
    output: Output,
}

fn description(recording: &Recording) -> String {
    let start = &recording.header.start;
    format!(
        "{}, {} m, seed {}",
        label(&start.loadout.build, start.conditions),
        trimmed(start.distance_m.0, 2),
        start.seed
    )
}

pub(super) fn run(args: &Args) -> Outcome {
    let recording = Recording::read(&args.file)?;
    if recording.cut_short {
        say(format_args!("note: {} is cut short; it replays as far as it goes", args.file.display()));
    }
    let build = match &args.loadout {
        Some(loadout) => Some(args.set_up.folders.catalogue()?.build(loadout)?),
        None => None,
    };
    let mut variations =
        args.set_up.variations().into_iter().map(|change| WhatIf { build: build.clone(), ..change }.apply(&recording));
    if args.output.is_picture() {
        let mut wall = WallChart::new("Replayed bullet holes", Unit::Metres);
        wall.chart.set_up = "The same hand and the same luck; the outline is the 1 m × 2 m dummy".into();
        wall.add_dummy(1.0);
        for (index, recording) in variations.enumerate() {
            wall.add_shots(&description(&recording), palette::series(index), &recording.shots());
        }
        return args.output.picture(&wall.chart);
    }
    args.output.rows(&LOG, |rows| variations.try_for_each(|recording| replay(&recording, rows, args.output.is_table())))
}

fn replay(recording: &Recording, rows: &mut Table, with_verdicts: bool) -> Outcome {
    rows.title(&format!("Replay, beginning with {}", description(recording)))?;
    let mut session = Session::restore(&recording.header);
    let mut verdicts = Vec::new();
    for (index, frame) in recording.frames.iter().enumerate() {
        session.step(frame).iter().flat_map(log_rows).try_for_each(|row| rows.row(&row))?;
        if index + 1 == recording.frames.len() {
            session.clips.finish(frame.time_s, frame.tick);
        }
        let clips = session.clips.take_finished().into_iter().filter(|_| with_verdicts);
        verdicts.extend(
            clips.filter_map(|clip| Verdict::of(&clip)).map(|verdict| {
                format!("spray {}: {}. {}", verdict.shots[0].spray, verdict.sentence(), verdict.advice())
            }),
        );
    }
    Ok(verdicts.iter().try_for_each(|verdict| rows.note(verdict))?)
}
