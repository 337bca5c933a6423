//! `link`: a link to a set-up, a demo, a comparison, a lesson step or a recorded spray.

use std::{
    io::{self, Write},
    path::Path,
};

use clap::value_parser;

use super::{
    Failure, Outcome, loadouts,
    options::{LOADOUT_HELP, SetupArgs, find_lesson, one_of, warn_of_broken_files},
    poster::LineupArgs,
    say,
};
use crate::{
    analysis::{Setup, comparison::MAX_LOADOUTS},
    link::{self, Content, Link},
    recording::{self, Recording},
    sim::PatternMode,
    store::text::has_extension,
    weapon::Catalogue,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(value_name = "LOADOUT", required_unless_present_any = ["lesson", "class"], help = format!("{LOADOUT_HELP}; or a .recording file. Several make a comparison"))]
    loadouts: Vec<String>,
    /// The address of the range's page [default: none, which gives the fragment alone]
    #[arg(long, value_name = "URL", value_parser = address)]
    base: Option<String>,
    /// Let the demo fire the set-up
    #[arg(long)]
    demo: bool,
    #[command(flatten)]
    lineup: LineupArgs,
    /// Link to this lesson
    #[arg(long, value_name = "N", conflicts_with_all = ["loadouts", "demo", "compare"], allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..))]
    lesson: Option<u32>,
    /// A link for a school: the lessons about geometry alone, with a lamp in a sports field
    #[arg(long, conflicts_with_all = ["loadouts", "demo", "compare"])]
    class: bool,
    /// The lesson's step [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..))]
    step: Option<u32>,
    /// The overlay's mode
    #[arg(long, ignore_case = true, value_parser = one_of(&PatternMode::ALL, PatternMode::id))]
    mode: Option<PatternMode>,
    #[command(flatten)]
    setup: SetupArgs,
}

fn address(text: &str) -> Result<String, &'static str> {
    if link::is_address(text.trim()) {
        Ok(text.to_owned())
    } else {
        Err("it must begin with https://, http:// or file://")
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    if args.setup.distance.len() > 1 {
        return Err(Failure::Usage("link takes one --distance".into()));
    }
    let catalogue = args.setup.folders.catalogue()?;
    let mut links = Vec::new();
    for subject in subjects(args, &catalogue)? {
        for change in args.setup.variations() {
            loadouts::check_change(&subject.content.setups(), &change)?;
            links.push(loadouts::changed_link(subject.clone(), &change, args.mode));
        }
    }
    let mut link = match &links[..] {
        [only] => only.clone(),
        several => comparison_of(several)?,
    };
    if let Some(number) = args.step {
        go_to_step(&mut link.content, number as usize)?;
    }
    if args.demo || args.lineup.is_given() {
        let setups = link.content.setups();
        let setup = setups.first().cloned().ok_or_else(|| Failure::Usage("--demo takes a loadout".into()))?;
        link.content = Content::Demo(setup, args.lineup.resolve(&link.content, &setups, &catalogue)?);
    }
    warn_of_broken_files(&catalogue);
    Ok(writeln!(io::stdout(), "{}", link.write(args.base.as_deref())?)?)
}

/// What the arguments name, before the options change it.
fn subjects(args: &Args, catalogue: &Catalogue) -> Result<Vec<Link>, Failure> {
    if let Some(number) = args.lesson.or(args.class.then_some(1)) {
        let mut content = Content::lesson(&find_lesson(number, catalogue)?, 0, catalogue);
        if let Content::Lesson { is_class, .. } = &mut content {
            *is_class = args.class;
        }
        return Ok(vec![Link { seed: None, content }]);
    }
    let read = |loadout: &String| {
        let path = Path::new(loadout);
        if has_extension(path, recording::EXTENSION) && !Link::is_link(loadout) {
            Ok(Link { seed: None, content: Content::Spray(Recording::read(path)?) })
        } else {
            loadouts::read(loadout, catalogue)
        }
    };
    args.loadouts.iter().map(read).collect()
}

fn comparison_of(links: &[Link]) -> Result<Link, Failure> {
    let setups: Vec<Setup> = links.iter().flat_map(|link| link.content.setups()).collect();
    if setups.len() > MAX_LOADOUTS {
        return Err(Failure::Usage(format!(
            "a comparison has at most {MAX_LOADOUTS} loadouts, and these loadouts and stances make {}",
            setups.len()
        )));
    }
    let first_comparison = links.iter().find_map(|link| match &link.content {
        Content::Comparison(comparison) | Content::Ranking(comparison) => Some(comparison.clone()),
        _ => None,
    });
    let comparison = loadouts::with_setups(first_comparison.unwrap_or_default(), &setups);
    if comparison.setups() != setups {
        say("note: all of a comparison's loadouts take the first one's distance, conditions and mode");
    }
    Ok(Link { seed: links.iter().find_map(loadouts::seed_of), content: Content::Comparison(comparison) })
}

fn go_to_step(content: &mut Content, number: usize) -> Outcome {
    let Content::Lesson { lesson, step, .. } = content else {
        return Err(Failure::Usage("--step needs --lesson, or a link to a lesson".into()));
    };
    let count = lesson.steps.len();
    if number > count {
        return Err(Failure::Usage(format!("there is no step {number}; this lesson's steps are 1 to {count}")));
    }
    *step = number - 1;
    Ok(())
}
