//! `check`: whether weapon and attachment files load.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{Failure, Outcome, say};
use crate::{
    store::{FileError, text::printable},
    weapon::{Item, search_path::files_in},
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
    Some(files_in(path)?)
        .filter(|files| !files.is_empty())
        .ok_or_else(|| FileError::new(path, "this folder has no .ron files"))
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut failed = false;
    let mut report = |error: FileError| {
        say(format_args!("error: {error}"));
        failed = true;
    };
    for path in &args.paths {
        for file in files_at(path).map_err(&mut report).unwrap_or_default() {
            match Item::read(&file) {
                // A closed pipe must not hide a later bad file from the exit status.
                Ok(item) => {
                    drop(writeln!(io::stdout(), "ok: {} ({})", printable(&file.to_string_lossy()), item.kind()))
                }
                Err(error) => report(error),
            }
        }
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}
