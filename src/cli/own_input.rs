//! No command writes over a file that it reads.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::{Failure, Outcome};
use crate::weapon::{Catalogue, Item};

/// The arguments of any command that name a file to read, a loadout, and a file to write.
const FILE: &str = "file";
const LOADOUTS: [&str; 2] = ["loadout", "loadouts"];
const OUTPUTS: [&str; 5] = ["output", "marked", "log", "trace", "record"];

pub(super) fn check_arguments(arguments: &ArgMatches) -> Outcome {
    if let Some((_, of_command)) = arguments.subcommand() {
        return check_arguments(of_command);
    }
    let values = |name: &str| arguments.try_get_raw(name).ok().flatten().into_iter().flatten();
    let loadouts = LOADOUTS.into_iter().flat_map(values);
    let parts = loadouts.flat_map(|loadout| Catalogue::default().split(&loadout.to_string_lossy())).map(PathBuf::from);
    // `pattern akm -o akm` names a weapon and a file that have nothing to do with each other.
    let items = parts.filter(|part| part.is_file() && Item::read(part).is_ok());
    let inputs: Vec<PathBuf> = values(FILE).map(PathBuf::from).chain(items).collect();
    for output in OUTPUTS.into_iter().flat_map(values) {
        inputs.iter().try_for_each(|input| check(input, Path::new(output)))?;
    }
    Ok(())
}

/// Fails if the two are one file, by whatever links and spellings.
pub(super) fn check(input: &Path, output: &Path) -> Outcome {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(read), Ok(written)) if read == written && read.is_file() => Err(Failure::Usage(format!(
            "{} is read by this command, and writing it would destroy it; choose another file",
            output.display()
        ))),
        _ => Ok(()),
    }
}
