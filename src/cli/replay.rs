//! `replay`: a recording run again, as it was or under another set-up.

use std::path::{Path, PathBuf};

use super::{
    Failure, Outcome, loadouts,
    options::SetupArgs,
    output::{Output, Table},
    say,
};
use crate::{
    analysis::{
        DEFAULT_DISTANCE_M, Setup, label,
        {drill::RepScore, score::Verdict},
    },
    link::{Content, Link},
    recording::{Recording, WhatIf},
    report::{
        log::{LOG, log_rows},
        palette,
        wall::{Unit, WallChart},
        words::trimmed,
    },
    session::Session,
    weapon::{Stance, units::Distance},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file from play --record, one saved in the Train panel, or a link to a spray
    file: PathBuf,
    /// Fire this loadout in place of the recorded one
    #[arg(long)]
    loadout: Option<String>,
    #[command(flatten)]
    setup: SetupArgs,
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

fn read(file: &Path) -> Result<Recording, Failure> {
    let text = file.to_string_lossy();
    if Link::is_link(&text) {
        return match Link::read(&text)?.content {
            Content::Spray(recording) => Ok(recording),
            _ => Err(Failure::Other("this link holds no recorded spray; `play` and `pattern` can open it".into())),
        };
    }
    let recording = Recording::read(file)?;
    if recording.cut_short {
        say(format_args!("note: {} is cut short; it replays as far as it goes", file.display()));
    }
    Ok(recording)
}

/// The options' changes, and under them a `--loadout`: its build, and whatever else of it is not at its default.
fn with_loadout(change: WhatIf, setup: &Setup) -> WhatIf {
    let conditions = setup.conditions;
    let distance = (setup.distance_m != DEFAULT_DISTANCE_M).then_some(Distance(setup.distance_m));
    WhatIf {
        build: Some(setup.build.clone()),
        stance: change.stance.or((conditions.stance != Stance::default()).then_some(conditions.stance)),
        distance: change.distance.or(distance),
        aimed: change.aimed.or((!conditions.aimed).then_some(false)),
        no_armour: change.no_armour.or(conditions.no_armour.then_some(true)),
        moving: change.moving.or(conditions.moving.then_some(true)),
        off: change.layers(conditions.layers).off().collect(),
        ..change
    }
}

/// One for each replay that the options ask for.
fn changes(args: &Args) -> Result<Vec<WhatIf>, Failure> {
    let Some(loadout) = &args.loadout else { return Ok(args.setup.variations()) };
    let mut changes = Vec::new();
    for setup in loadouts::read(loadout, &args.setup.folders.catalogue()?)?.content.setups() {
        changes.extend(args.setup.variations().into_iter().map(|change| with_loadout(change, &setup)));
    }
    Ok(changes)
}

pub(super) fn run(args: &Args) -> Outcome {
    let recording = read(&args.file)?;
    let changes = changes(args)?;
    let recorded = [Setup::recorded(&recording.header.start, recording.header.overlay)];
    changes.iter().try_for_each(|change| loadouts::check_change(&recorded, change))?;
    let mut variations = changes.into_iter().map(|change| change.apply(&recording));
    if args.output.is_picture() {
        let mut wall = WallChart::new("Replayed bullet holes", Unit::Metres);
        wall.chart.set_up =
            "The same mouse motion and the same random draws; the outline is the 1 m × 2 m figure".into();
        wall.add_figure(1.0);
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
        for row in session.step(frame).iter().flat_map(log_rows) {
            rows.row(&row)?;
        }
        if index + 1 == recording.frames.len() {
            session.clips.finish(frame.time_s, frame.tick);
        }
        let clips = session.clips.take_finished();
        if with_verdicts {
            let judge = |clip| Verdict::of(clip).map(|verdict| (RepScore::or_control(clip, &verdict), verdict));
            verdicts.extend(clips.iter().filter_map(judge));
        }
    }
    for (score, verdict) in verdicts {
        let (sentence, advice) =
            (verdict.sentence(score.as_ref()), score.map_or(verdict.advice(), |score| score.advice));
        rows.note(&format!("spray {}: {sentence}. {advice}", verdict.shots[0].spray))?;
    }
    Ok(())
}
