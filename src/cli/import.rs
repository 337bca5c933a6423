//! `import pattern`, `import table` and `import picture`: tables and screenshots into weapon files.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{Failure, Outcome, import_picture, options::one_of, own_input, say};
use crate::{
    import::{
        choices::{Choices, Column, Nameable},
        fields,
        kind::Kind,
        pattern::{self, FieldOfView, Measure, Pixels, Screen},
        results,
        table::{self, StatsTable},
    },
    report::{
        rows::{self, Rows, Style},
        words::count,
    },
    sim::Projection,
    store::{folders::UserFolder, ron, text::has_extension, write::Existing},
    table::Source,
    weapon::units::{Distance, Positive, Rpm},
};

#[derive(clap::Subcommand)]
pub(super) enum Args {
    /// Turn a measured pattern, one row a shot, into a keyframe weapon
    Pattern(PatternArgs),
    /// Turn a table of stats, one row a weapon or attachment, into files
    Table(TableArgs),
    /// Trace the holes in a screenshot of a wall into a keyframe weapon
    Picture(import_picture::Args),
}

#[derive(clap::Args)]
pub(super) struct PatternArgs {
    file: PathBuf,
    /// Rounds a minute [default: from a rate or a time column, else 600]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    rpm: Option<Rpm>,
    /// The weapon's name; in a file of several patterns, the one to read [default: the file's name]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    name: Option<String>,
    /// The game that the weapon is from
    #[arg(long, value_name = "TEXT")]
    game: Option<String>,
    /// Rows are each shot's kick, not positions
    #[arg(long)]
    per_shot: bool,
    /// Degrees for each unit of the file, such as 0.022 for mouse counts
    #[arg(long, value_name = "DEG_PER_UNIT", allow_negative_numbers = true)]
    scale: Option<Positive>,
    /// The positions are holes in a wall this many metres away
    #[arg(long, value_name = "M", allow_negative_numbers = true, conflicts_with = "scale")]
    distance: Option<Distance>,
    /// How a direction became a position on that wall [default: ray]
    #[arg(long, requires = "distance", ignore_case = true, value_parser = one_of(&Projection::ALL, Projection::id))]
    projection: Option<Projection>,
    /// The positions are pixels in a picture with this horizontal field of view
    #[arg(long, value_name = "DEG", requires = "screen_width", conflicts_with_all = ["scale", "distance"])]
    fov: Option<FieldOfView>,
    /// The width of that picture
    #[arg(long, value_name = "PX", requires = "fov")]
    screen_width: Option<Pixels>,
    /// Take the mean of all captures, not the first
    #[arg(long)]
    average: bool,
    /// Read yaw, pitch, shot, time, rpm, name or capture from this column; with no column, leave it out
    #[arg(long, value_name = "FIELD=COLUMN", value_parser = |text: &str| Nameable::IN_PATTERN.mapping(text))]
    map: Vec<(String, Column)>,
    /// The unit of a field's column, as in y=cm or time=ms
    #[arg(long, value_name = "FIELD=UNIT", value_parser = |text: &str| Nameable::IN_PATTERN.unit(text))]
    unit: Vec<(String, String)>,
    /// The order of the columns, as in shot,yaw,pitch; or the headings of the yaw and the pitch
    #[arg(long, value_name = "yaw,pitch", value_delimiter = ',')]
    columns: Vec<String>,
    /// In a workbook, the sheet to read [default: the one with the most known headings]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Flip these axes
    #[arg(long, value_delimiter = ',', value_parser = ["yaw", "pitch"])]
    invert: Vec<String>,
    /// Write the weapon to this file instead of printing it
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub(super) struct TableArgs {
    file: PathBuf,
    /// The folder to write to; attachments go in its attachments/ [default: your weapons folder]
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Read a field from the column with this heading or number; with no column, leave it out
    #[arg(long, value_name = "FIELD=COLUMN", value_parser = |text: &str| Nameable::IN_TABLE.mapping(text))]
    map: Vec<(String, Column)>,
    /// The unit of a field's column, as in rpm=rounds/s or head=hp, or that unit's size, as in up_deg=0.02
    #[arg(long, value_name = "FIELD=UNIT", value_parser = |text: &str| Nameable::IN_TABLE.unit(text))]
    unit: Vec<(String, String)>,
    /// Supply a field for the rows that lack it, as in magazine=30
    #[arg(long, value_name = "FIELD=VALUE", value_parser = |text: &str| Nameable::IN_TABLE.value(text))]
    set: Vec<(String, String)>,
    /// In a workbook, the sheet to read [default: the one with the most known headings]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What the rows are [default: told from the headings]
    #[arg(long, ignore_case = true, value_parser = one_of(&Kind::ALL, Kind::id))]
    kind: Option<Kind>,
    /// The game that they are from [default: from a game column, or the file's name]
    #[arg(long, value_name = "TEXT")]
    game: Option<String>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    match args {
        Args::Pattern(args) => import_pattern(args),
        Args::Table(args) => import_table(args),
        Args::Picture(args) => import_picture::run(args),
    }
}

fn choices(map: &[(String, Column)], unit: &[(String, String)], sheet: Option<&String>) -> Choices {
    let source = sheet.cloned().map_or(Source::File, Source::Sheet);
    Choices { columns: map.to_vec(), units: unit.to_vec(), source, ..Choices::default() }
}

fn import_pattern(args: &PatternArgs) -> Outcome {
    let measure = match (args.scale, args.distance, args.fov.zip(args.screen_width)) {
        (Some(scale), ..) => Measure::Scaled(scale.0),
        (_, Some(distance), _) => Measure::Wall(distance, args.projection.unwrap_or_default()),
        (.., Some((fov_deg, width))) => Measure::Screen(Screen { fov_deg, width }),
        _ => Measure::Angles,
    };
    let options = pattern::Options {
        rpm: args.rpm,
        name: args.name.clone(),
        per_shot: args.per_shot,
        game: args.game.clone(),
        measure,
        average: args.average,
        choices: choices(&args.map, &args.unit, args.sheet.as_ref()),
        columns: args.columns.clone(),
        invert_yaw: args.invert.iter().any(|axis| axis == "yaw"),
        invert_pitch: args.invert.iter().any(|axis| axis == "pitch"),
    };
    let imported = pattern::read(&args.file, &options)?;
    for note in &imported.notes {
        say(format_args!("note: {note}"));
    }
    import_picture::deliver(&ron::to_text(&imported.weapon), args.output.as_deref(), args.force)
}

fn import_table(args: &TableArgs) -> Outcome {
    let choices = Choices { values: args.set.clone(), ..choices(&args.map, &args.unit, args.sheet.as_ref()) };
    let table = StatsTable::open(&args.file, &table::Options { kind: args.kind, choices, game: args.game.clone() })?;
    let is_of_the_table = |(name, _): &&(String, String)| fields::named(table.kind.fields(), name).is_some();
    if let Some((name, _)) = args.set.iter().find(|set| !is_of_the_table(set)) {
        return Err(Failure::Usage(format!("--set names `{name}`, which {} do not have", table.kind.id())));
    }
    if !table.questions().is_empty() {
        table.questions().iter().for_each(|question| say(format_args!("error: {}", question.clone().into_error())));
        return Err(Failure::Reported);
    }
    let folder = args.output.clone().unwrap_or_else(|| UserFolder::default().weapons());
    if let Some(name) = args.file.file_name().filter(|_| has_extension(&args.file, "ron")) {
        own_input::check(&args.file, &table.destination(&folder).join(name))?;
    }
    table.gaps().iter().for_each(|note| say(format_args!("note: {note}")));
    let mut failed = false;
    let summary = table.write(&folder, Existing::replace_if(args.force), |problem| {
        say(format_args!("error: {}", problem.into_error()));
        failed = true;
    })?;
    for note in &summary.notes {
        say(format_args!("note: {note}"));
    }
    if !summary.written.is_empty() {
        let columns: Vec<_> =
            results::headings(table.kind).iter().map(|heading| rows::Column(heading, heading, 0)).collect();
        let mut results = Rows::new(io::stdout(), Style::Table, &columns)?;
        for row in &summary.written {
            results.row(&row.iter().map(|text| text.as_str().into()).collect::<Vec<_>>())?;
        }
        results.finish()?;
    }
    let written = count(summary.written.len(), table.kind.singular());
    writeln!(io::stdout(), "wrote {written} to {}", table.destination(&folder).display())?;
    if failed { Err(Failure::Reported) } else { Ok(()) }
}
