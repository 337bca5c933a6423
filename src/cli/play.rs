//! `play`: checks the call, so that no window opens for a bad one, and hands over to the range.

use std::path::PathBuf;

use clap::value_parser;

use super::{
    Failure, Outcome,
    options::{SetupArgs, conditions, warn_of_broken_files},
};
use crate::{
    analysis::{DEFAULT_DISTANCE_M, Scenario, lesson},
    sim::PatternMode,
    store::{OptionalNumber, folders, text::has_extension},
    weapon::{Build, Item},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A weapon's id or file, then any attachments, joined by + [default: the last one used]
    pub loadout: Option<String>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct Options {
    /// Write a CSV row for each pellet and each refused pull
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Write a CSV row of every layer's angles for each frame
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write a recording that replay can run again
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Draw at most this many frames a second
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..=10_000))]
    pub max_fps: Option<u32>,
    /// The window's size [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = window_size)]
    pub window: Option<(u32, u32)>,
    /// Open this lesson
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..))]
    pub lesson: Option<u32>,
    /// The overlay's mode
    #[arg(long, ignore_case = true, value_parser = super::options::one_of(&PatternMode::ALL, PatternMode::id))]
    pub mode: Option<PatternMode>,
    /// Measure frame times on this machine, print them and quit
    #[arg(long)]
    pub benchmark: bool,
    #[command(flatten)]
    set_up: SetupArgs,
}

fn window_size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|pixels| (200..=8192).contains(pixels));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or("write it as 1280x720, each side from 200 to 8192")
}

/// What the range is asked to open with.
#[derive(Clone, Debug, Default)]
pub(crate) struct LaunchOptions {
    pub options: Options,
    /// Folders and single files to load and watch, besides the standard ones.
    pub places: Vec<PathBuf>,
    /// `None` if the call says nothing of the set-up, and the last one is to come back.
    pub scenario: Option<Scenario>,
    pub seed: Option<u64>,
}

pub(super) fn run(args: Args, open_range: Option<fn(LaunchOptions) -> Outcome>) -> Outcome {
    let (options, set_up) = (&args.options, &args.options.set_up);
    let [change] = &set_up.variations()[..] else {
        return Err(Failure::BadCall("play takes one --stance and one --distance".into()));
    };
    let outputs: Vec<&PathBuf> = [&options.log, &options.trace, &options.record].into_iter().flatten().collect();
    for (index, path) in outputs.iter().enumerate() {
        let is_weapon = has_extension(path, "ron") && Item::read(path).is_ok();
        if is_weapon || outputs[..index].contains(path) {
            return Err(Failure::BadCall(format!(
                "{} is in use for something else; choose another file",
                path.display()
            )));
        }
    }

    let catalogue = set_up.folders.catalogue()?;
    let mut places = set_up.folders.weapons.clone();
    let build = match &args.loadout {
        Some(loadout) => {
            places.extend(catalogue.split(loadout).into_iter().map(PathBuf::from).filter(|part| part.is_file()));
            catalogue.build(loadout)?
        }
        // A broken file of the same id must not keep the range shut.
        None => Build::new(catalogue.first_weapon()),
    };
    let has_set_up = args.loadout.is_some()
        || *set_up != SetupArgs { folders: set_up.folders.clone(), seed: set_up.seed, ..SetupArgs::default() };
    let scenario =
        Scenario::new(change.build(&build), conditions(change), change.distance.number_or(DEFAULT_DISTANCE_M));
    if let Some(number) = options.lesson {
        let (lessons, problems) = lesson::course(lesson::built_in(), &folders::user_lessons(), &catalogue);
        problems.iter().for_each(|problem| super::say(format_args!("warning: {problem}")));
        let count = lessons.len();
        if number as usize > count {
            return Err(Failure::BadCall(format!("there is no lesson {number}; the lessons are 1 to {count}")));
        }
    }
    let open_range = open_range.ok_or_else(|| {
        Failure::Other(
            "this build has no window (the `sandbox` feature is off); `recoil-range pattern akm` works without one"
                .into(),
        )
    })?;
    warn_of_broken_files(&catalogue);
    open_range(LaunchOptions {
        places,
        scenario: has_set_up.then_some(scenario),
        seed: set_up.seed,
        options: options.clone(),
    })
}
