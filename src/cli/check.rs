//! `check`: whether weapon, attachment, lesson, drill and backup files load.

use std::{
    cell::LazyCell,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{Failure, Outcome, options::Folders, say};
use crate::{
    analysis::drill::Drill,
    lesson::Lesson,
    report::words::count,
    store::{
        FileError, UserFile,
        backup::{self, Backup},
        text::{self, has_extension, printable},
    },
    weapon::{Catalogue, Item, search_path::files_in},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let files = files_in(path)?;
    if files.is_empty() { Err(FileError::new(path, "this folder has no .ron files")) } else { Ok(files) }
}

/// What a good file is.
fn kind_of(file: &Path, catalogue: &LazyCell<Catalogue, impl FnOnce() -> Catalogue>) -> Result<String, FileError> {
    if has_extension(file, backup::EXTENSION) {
        return Ok(format!("backup of {}", count(Backup::read(file)?.len(), "file")));
    }
    let text = text::read(file, text::RON_LIMIT)?;
    if Lesson::is_meant_by(&text) {
        return Lesson::read(file, catalogue).map(|_| "lesson".into());
    }
    if Drill::is_meant_by(&text) {
        return Drill::read_alone(file).map(|_| "drill".into());
    }
    Ok(Item::read(file)?.kind().to_owned())
}

pub(super) fn run(args: &Args) -> Outcome {
    // Only a lesson names other files.
    let catalogue = LazyCell::new(|| Folders::default().catalogue().unwrap_or_default());
    let mut failed = false;
    let mut report = |error: FileError| {
        say(format_args!("error: {error}"));
        failed = true;
    };
    for path in &args.paths {
        let files = files_at(path).unwrap_or_else(|error| {
            report(error);
            Vec::new()
        });
        for file in files {
            match kind_of(&file, &catalogue) {
                Ok(kind) => {
                    // A closed pipe must not hide a later bad file from the exit status.
                    let _ = writeln!(io::stdout(), "ok: {} ({kind})", printable(&file.to_string_lossy()));
                }
                Err(error) => report(error),
            }
        }
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}
