//! `play`: checks the arguments, so that no window opens for wrong ones, and hands over to the range.

use std::path::PathBuf;

use clap::value_parser;

use super::{
    Failure, OpenRange, Outcome, loadouts,
    options::{LOADOUT_HELP, SetupArgs, find_lesson, one_of, warn_of_broken_files},
    output::{TEXT_KINDS, check_replaceable},
    say,
};
use crate::{
    analysis::Setup,
    launch::LaunchOptions,
    link::Link,
    recording::{self, Recording, WhatIf},
    sim::PatternMode,
    store::folders::UserFolder,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(help = format!("{LOADOUT_HELP} [default: the last one used]"))]
    pub loadout: Option<String>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct Options {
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
    #[arg(long, ignore_case = true, value_parser = one_of(&PatternMode::ALL, PatternMode::id))]
    pub mode: Option<PatternMode>,
    /// Measure frame times on this machine, print them and quit
    #[arg(long)]
    pub benchmark: bool,
    #[command(flatten)]
    setup: SetupArgs,
}

fn window_size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|pixels| (200..=8192).contains(pixels));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or("write it as 1280x720, each side from 200 to 8192")
}

pub(super) fn run(args: Args, open_range: Option<OpenRange>) -> Outcome {
    let launch = launch_options(args)?;
    let open_range = open_range.ok_or_else(|| {
        Failure::Other(
            "this build has no window (the `sandbox` feature is off); `recoil-range pattern akm` works without one"
                .into(),
        )
    })?;
    Ok(open_range(launch)?)
}

fn launch_options(Args { loadout, options }: Args) -> Result<LaunchOptions, Failure> {
    let [change] = &options.setup.variations()[..] else {
        return Err(Failure::Usage("play takes one --stance and one --distance".into()));
    };
    check_outputs(&options)?;
    let catalogue = options.setup.folders.catalogue()?;
    let mut places = options.setup.folders.weapons.clone();
    let mut link = None;
    let mut setup = None;
    match &loadout {
        Some(text) if Link::is_link(text) => match Link::read(text) {
            // `--lesson` decides what is shown, and the link is then a set-up like any other.
            Ok(read) if options.lesson.is_some() => setup = read.content.setups().into_iter().next(),
            Ok(read) => {
                loadouts::check_change(&read.content.setups(), change)?;
                link = Some(Ok(loadouts::changed_link(read, change, options.mode)));
            }
            Err(error) => {
                say(format_args!("warning: {error}"));
                link = Some(Err(error));
            }
        },
        Some(text) => {
            places.extend(catalogue.split(text).into_iter().map(PathBuf::from).filter(|part| part.is_file()));
            setup = Some(Setup::new(catalogue.build(text)?));
        }
        None => {}
    }
    let changes_setup = *change != WhatIf { seed: change.seed, ..WhatIf::default() };
    if changes_setup && setup.is_none() && !matches!(link, Some(Ok(_))) {
        // Not looked up by its id: a broken file of the same id must not keep the range shut.
        setup = Some(Setup::first(&catalogue));
    }
    loadouts::check_change(setup.as_slice(), change)?;
    if let Some(number) = options.lesson {
        find_lesson(number, &catalogue)?;
    }
    warn_of_broken_files(&catalogue);
    let changed = |setup: Setup| Setup {
        overlay: options.mode.unwrap_or(setup.overlay),
        ..loadouts::changed_setup(&setup, change)
    };
    Ok(LaunchOptions {
        user_folder: UserFolder::default(),
        places,
        setup: setup.map(changed),
        overlay: options.mode,
        seed: options.setup.seed,
        lesson: options.lesson.map(|number| number as usize - 1),
        link,
        log: options.log,
        trace: options.trace,
        record: options.record,
        max_fps: options.max_fps,
        window: options.window,
        benchmark: options.benchmark,
    })
}

/// Refuses to write over a file of another kind, or to write two things to one file.
fn check_outputs(options: &Options) -> Outcome {
    let outputs: Vec<&PathBuf> = [&options.log, &options.trace, &options.record].into_iter().flatten().collect();
    for (index, path) in outputs.iter().enumerate() {
        // A recording may have any name.
        if Recording::read(path).is_err() {
            check_replaceable(path, &[&TEXT_KINDS[..], &[recording::EXTENSION]].concat())?;
        }
        if outputs[..index].contains(path) {
            return Err(Failure::Usage(format!(
                "{} is in use for something else; choose another file",
                path.display()
            )));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::{
        cli::{Arguments, Command},
        link::LinkError,
        weapon::Stance,
    };

    fn launch(arguments: &str) -> LaunchOptions {
        let arguments = Arguments::parse_from(["recoil-range", "play"].into_iter().chain(arguments.split(' ')));
        let Some(Command::Play(args)) = arguments.command else { panic!("not play") };
        launch_options(args).unwrap()
    }

    #[test]
    fn options_are_laid_over_a_link() {
        let launch = launch("#akm&stance=crouch&vs=m9&distance=50&seed=3 --distance 10 --mode edge --seed 4");
        let link = launch.link.unwrap().unwrap().write(None).unwrap();
        assert_eq!((link.as_str(), launch.setup), ("#akm&stance=crouch&vs=m9&distance=10&mode=edge&seed=4", None));
    }

    #[test]
    fn a_damaged_link_still_opens_the_range() {
        let launch = launch("#v1=eNo");
        assert_eq!((launch.link, launch.setup), (Some(Err(LinkError::Damaged)), None));
    }

    #[test]
    fn only_a_loadout_or_a_setup_option_replaces_the_last_setup() {
        let plain = launch("--seed 4 --mode many --lesson 2");
        assert_eq!((plain.setup, plain.seed, plain.lesson), (None, Some(4), Some(1)));
        assert_eq!(launch("--stance prone").setup.unwrap().conditions.stance, Stance::Prone);
    }
}
