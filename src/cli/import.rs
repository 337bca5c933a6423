//! `import pattern` and `import table`: CSV into weapon files.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{Failure, Outcome, say};
use crate::{
    import::{
        pattern,
        table::{StatsTable, check_mapping},
    },
    report::words::count,
    store::{
        folders::UserFolder,
        ron,
        write::{self, Existing},
    },
    weapon::units::{Positive, Rpm},
};

#[derive(clap::Subcommand)]
pub(super) enum Args {
    /// Turn a measured pattern, one row a shot, into a keyframe weapon
    Pattern(PatternArgs),
    /// Turn a table of stats, one row a weapon or attachment, into files
    Table(TableArgs),
}

#[derive(clap::Args)]
pub(super) struct PatternArgs {
    file: PathBuf,
    /// Rounds a minute [default: from a time column, else 600]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    rpm: Option<Rpm>,
    /// [default: the file's name]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    name: Option<String>,
    /// Rows are each shot's kick, not positions
    #[arg(long)]
    per_shot: bool,
    /// Degrees for each unit of the file, such as 0.022 for mouse counts
    #[arg(long, value_name = "DEG_PER_UNIT", allow_negative_numbers = true)]
    scale: Option<Positive>,
    /// The order of the columns, as in shot,yaw,pitch; or the headings of the yaw and the pitch
    #[arg(long, value_name = "yaw,pitch", value_delimiter = ',')]
    columns: Vec<String>,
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
    /// Read a field from a column with another name
    #[arg(long, value_name = "FIELD=COLUMN", value_parser = check_mapping)]
    map: Vec<(String, String)>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    match args {
        Args::Pattern(args) => import_pattern(args),
        Args::Table(args) => import_table(args),
    }
}

fn import_pattern(args: &PatternArgs) -> Outcome {
    let options = pattern::Options {
        rpm: args.rpm,
        name: args.name.clone(),
        per_shot: args.per_shot,
        scale: args.scale.map(|scale| scale.0),
        columns: args.columns.clone(),
        invert_yaw: args.invert.iter().any(|axis| axis == "yaw"),
        invert_pitch: args.invert.iter().any(|axis| axis == "pitch"),
    };
    let imported = pattern::read(&args.file, &options)?;
    for note in &imported.notes {
        say(format_args!("note: {note}"));
    }
    let text = ron::to_text(&imported.weapon);
    match &args.output {
        Some(path) => write::atomically(path, text.as_bytes(), Existing::replace_if(args.force))?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(())
}

fn import_table(args: &TableArgs) -> Outcome {
    let table = StatsTable::read(&args.file, &args.map)?;
    let unused = table.unused_columns();
    if !unused.is_empty() {
        say(format_args!("note: these columns were not used: {}", unused.join(", ")));
    }
    let folder = args.output.clone().unwrap_or_else(|| UserFolder::default().weapons());
    let mut failed = false;
    let written = table.write(&folder, Existing::replace_if(args.force), |problem| {
        say(format_args!("error: {problem}"));
        failed = true;
    })?;
    writeln!(io::stdout(), "wrote {} to {}", count(written, table.kind()), table.destination(&folder).display())?;
    if failed { Err(Failure::Reported) } else { Ok(()) }
}
