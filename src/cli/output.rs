//! Where an answer goes, and in what form.

use std::{
    fs::File,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};

use super::{Failure, Outcome};
use crate::{
    platform::Staged,
    report::{
        chart::Chart,
        rows::{Column, Rows, Style},
    },
    store::{FileError, write::Existing},
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
    Svg,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Output {
    /// [default: table]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file; its extension picks the format
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// The extensions of the text files that the commands write.
pub(super) const TEXT_KINDS: [&str; 6] = ["csv", "json", "svg", "txt", "html", "htm"];

/// Fails if a file is there whose extension is none of these, since another program made it.
pub(super) fn check_replaceable(path: &Path, kinds: &[&str]) -> Outcome {
    match path.extension() {
        Some(kind) if path.is_file() && !kinds.iter().any(|known| kind.eq_ignore_ascii_case(known)) => {
            let (path, kind) = (path.display(), kind.display());
            Err(Failure::Usage(format!(
                "{path} exists, and this command replaces no .{kind} file; choose another name"
            )))
        }
        _ => Ok(()),
    }
}

pub(super) type Table<'a> = Rows<&'a mut dyn Write>;

impl Output {
    fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_string_lossy().to_lowercase())
    }

    fn format(&self) -> Format {
        self.format.or_else(|| Format::from_str(&self.extension()?, true).ok()).unwrap_or(Format::Table)
    }

    pub fn is_picture(&self) -> bool {
        self.format() == Format::Svg
    }

    /// The file's extension, unless `--format` overrules it.
    pub fn picked_by_extension(&self) -> Option<String> {
        self.extension().filter(|_| self.format.is_none())
    }

    pub fn names_no_format(&self) -> bool {
        self.format.is_none() && self.extension().is_none()
    }

    pub fn is_table(&self) -> bool {
        self.format() == Format::Table
    }

    /// Rows that stream to a terminal are their own sign of progress, and a bar would get in their way.
    pub fn is_terminal(&self) -> bool {
        self.output.is_none() && io::stdout().is_terminal()
    }

    /// For a command whose answer has only one form.
    pub fn text(output: Option<PathBuf>, text: &str) -> Outcome {
        Self { format: None, output }.write(|out| Ok(out.write_all(text.as_bytes())?))
    }

    pub fn picture(&self, chart: &Chart) -> Outcome {
        self.svg(&chart.picture().to_svg())
    }

    pub fn svg(&self, svg: &str) -> Outcome {
        self.write(|out| Ok(out.write_all(svg.as_bytes())?))
    }

    /// For a command that makes a kind of file which the others cannot.
    pub fn bytes(&self, bytes: &[u8]) -> Outcome {
        self.write_any_kind(|out| Ok(out.write_all(bytes)?))
    }

    pub fn rows(&self, columns: &[Column], fill: impl FnOnce(&mut Table) -> Outcome) -> Outcome {
        self.table(columns, false, fill)
    }

    /// Rows that begin with `loadout,stance,distance_m`.
    pub fn scenario_rows(&self, columns: &[Column], fill: impl FnOnce(&mut Table) -> Outcome) -> Outcome {
        self.table(columns, true, fill)
    }

    fn table(&self, columns: &[Column], has_scenarios: bool, fill: impl FnOnce(&mut Table) -> Outcome) -> Outcome {
        let style = match self.format() {
            Format::Table => Style::Table,
            Format::Csv => Style::Csv,
            Format::Json => Style::Json,
            Format::Svg => return Err(Failure::Usage("this command has no picture; use table, csv or json".into())),
        };
        self.write(|out| {
            let mut rows = if has_scenarios {
                Rows::about_scenarios(out, style, columns)?
            } else {
                Rows::new(out, style, columns)?
            };
            fill(&mut rows)?;
            Ok(rows.finish()?)
        })
    }

    fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Outcome) -> Outcome {
        if let Some(kind @ ("ron" | "recording" | "backup" | "png" | "jpg" | "pdf" | "xls" | "xlsx" | "ods")) =
            self.extension().as_deref()
        {
            return Err(Failure::Usage(format!("--output cannot write a .{kind} file; use .csv, .json, .svg or .txt")));
        }
        self.output.iter().try_for_each(|path| check_replaceable(path, &TEXT_KINDS))?;
        self.write_any_kind(fill)
    }

    fn write_any_kind(&self, fill: impl FnOnce(&mut dyn Write) -> Outcome) -> Outcome {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::new(out);
            fill(&mut out)?;
            Ok(out.flush()?)
        };
        match &self.output {
            None => buffered(&mut io::stdout().lock()),
            // A device or a pipe must be written to, not replaced.
            Some(path) if path.exists() && !path.is_file() => {
                buffered(&mut File::create(path).map_err(|error| FileError::io(path, &error))?)
            }
            Some(path) => {
                let mut staged = Staged::new(path).map_err(|error| FileError::io(path, &error))?;
                buffered(staged.writer())?;
                Ok(staged.commit(Existing::Replace).map_err(|error| FileError::io(path, &error))?)
            }
        }
    }
}
