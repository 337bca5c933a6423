//! `poster`: the picture on which the demo ends, or its figures.

use super::{
    Failure, Outcome, loadouts,
    options::{DEFAULT_SEED, HandError, LOADOUT_HELP, SetupArgs, one_of, warn_of_broken_files},
    output::Output,
    say,
};
use crate::{
    analysis::{
        Setup,
        demo::{Lineup, Subject, metric::Unit},
        hand::TYPICAL_HAND_ERROR,
    },
    link::Content,
    platform,
    report::{
        poster::Poster,
        rows::{Column, cells},
    },
    weapon::{Catalogue, units::Distance},
};

const COLUMNS: [Column; 9] = [
    Column("loadout", "loadout", 0),
    Column("stance", "stance", 0),
    Column("distance_m", "distance m", 1),
    Column("name", "name", 0),
    Column("figure", "figure", 0),
    Column("value", "value", 3),
    Column("unit", "unit", 0),
    Column("change_pct", "change %", 1),
    Column("holds_m", "holds a body m", 0),
];

/// What a demo compares.
#[derive(clap::Args)]
pub(super) struct LineupArgs {
    /// What the demo compares [default: overview; attachments for a shotgun]
    #[arg(long, value_name = "WHAT", ignore_case = true, value_parser = one_of(&Subject::ALL, Subject::id))]
    compare: Option<Subject>,
    /// Up to 3 attachments, other weapons or other loadouts, or 2 to 4 distances [default: picked for you]
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "compare", allow_negative_numbers = true)]
    with: Vec<String>,
}

impl LineupArgs {
    pub fn is_given(&self) -> bool {
        self.compare.is_some()
    }

    /// What the options say, or else what the link does, or else what suits the build.
    /// `setups` are the link's, with the options' changes. There is at least one.
    pub fn resolve(&self, linked: &Content, setups: &[Setup], catalogue: &Catalogue) -> Result<Lineup, Failure> {
        let (names, build) = (self.with.iter(), &setups[0].build);
        let lineup = match (self.compare, linked) {
            (None, _) if setups.len() > 1 => Lineup::Loadouts(setups.into()),
            (Some(Subject::Loadouts), _) => {
                let beside =
                    |name: &String| Ok::<_, Failure>(Setup { build: catalogue.build(name)?, ..setups[0].clone() });
                Lineup::Loadouts([setups.into(), names.map(beside).collect::<Result<Vec<_>, _>>()?].concat())
            }
            (Some(subject), _) if setups.len() > 1 => {
                return Err(Failure::Usage(format!(
                    "--compare {} takes one loadout, and the link has several",
                    subject.id()
                )));
            }
            (None, Content::Demo(_, lineup)) => lineup.clone(),
            (None, _) => Lineup::suited_to(build),
            (Some(Subject::Attachments), _) => {
                Lineup::Attachments(names.map(|name| catalogue.attachment(name)).collect::<Result<_, _>>()?)
            }
            (Some(Subject::Weapons), _) => {
                Lineup::Weapons(names.map(|name| catalogue.weapon(name)).collect::<Result<_, _>>()?)
            }
            (Some(Subject::Distances), _) => {
                Lineup::Distances(names.map(|text| metres(text)).collect::<Result<_, _>>()?)
            }
            (Some(subject), _) if self.with.is_empty() => subject.into(),
            (Some(subject), _) => return Err(Failure::Usage(format!("--compare {} takes no --with", subject.id()))),
        };
        lineup.check(&build.weapon).map_err(Failure::Usage)?;
        Ok(lineup)
    }
}

fn metres(text: &str) -> Result<f64, Failure> {
    let distance = text.parse::<Distance>().map_err(|error| Failure::Usage(format!("--with `{text}`: {error}")))?;
    Ok(distance.0)
}

#[derive(clap::Args)]
#[command(
    mut_arg("format", |format| format.help("svg for the poster, or another for its figures [default: svg]")),
    mut_arg("output", |output| output.help("Write to this file: .svg, .png, .gif for the run, .csv or .json"))
)]
pub(super) struct Args {
    #[arg(value_name = "LOADOUT", help = LOADOUT_HELP)]
    loadout: String,
    #[command(flatten)]
    lineup: LineupArgs,
    /// For how far each holds a body: the pull is off by up to this much [default: 20]
    #[arg(long, value_name = "PCT", allow_negative_numbers = true)]
    hand_error: Option<HandError>,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &Args) -> Outcome {
    let catalogue = args.setup.folders.catalogue()?;
    let link = loadouts::read(&args.loadout, &catalogue)?;
    let (setups, changes) = (link.content.setups(), args.setup.variations());
    let ([_, ..], [change]) = (&setups[..], &changes[..]) else {
        let advice = "name what differs with --compare and --with";
        return Err(Failure::Usage(format!("poster takes one stance and distance; {advice}")));
    };
    loadouts::check_change(&setups, change)?;
    let setups: Vec<Setup> = setups.iter().map(|setup| loadouts::changed_setup(setup, change)).collect();
    let lineup = args.lineup.resolve(&link.content, &setups, &catalogue)?;
    warn_of_broken_files(&catalogue);

    let seed = args.setup.seed.or(loadouts::seed_of(&link)).unwrap_or(DEFAULT_SEED);
    let hand_error = args.hand_error.map_or(TYPICAL_HAND_ERROR, |pct| pct.0 / 100.0);
    let (poster, output) = (Poster::new(&setups[0], &lineup, &catalogue, seed, hand_error), &args.output);
    if !poster.left_out.is_empty() {
        say(poster.omissions());
    }
    match output.picked_by_extension().as_deref() {
        Some("png") => output.bytes(&platform::png_of(&poster.picture().to_svg())?),
        Some("gif") => output.bytes(&platform::gif_of(poster.frames().collect())?),
        _ if output.is_picture() || output.names_no_format() => output.svg(&poster.picture().to_svg()),
        _ => write_figures(&poster, output),
    }
}

fn write_figures(poster: &Poster, output: &Output) -> Outcome {
    let measure = &poster.measure;
    let unit = match measure.unit {
        Unit::Degrees => "deg",
        Unit::Metres => "m",
    };
    output.rows(&COLUMNS, |rows| {
        for (index, column) in poster.columns.iter().enumerate() {
            let setup = &column.setup;
            rows.row(&cells![
                setup.build.id(),
                setup.conditions.stance.id(),
                setup.distance_m,
                column.name.as_str(),
                measure.metric.id(),
                measure.values[index],
                unit,
                measure.change_pct(index),
                column.holds_m().map(f64::from),
            ])?;
        }
        Ok(rows.note(format!("{}. {}", poster.headline(), poster.provenance()).trim_end())?)
    })
}
