//! `worksheet`: the lessons' questions as a page to print, with an answer key.

use std::path::PathBuf;

use super::{
    Failure, Outcome,
    options::{Folders, find_lesson, whole_course},
    output::Output,
};
use crate::{
    report::worksheet::{Versions, worksheet},
    store::text::has_extension,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The lessons' numbers, as in 1,2,3 [default: every lesson]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    lesson: Vec<u32>,
    /// How many versions to make, each with other numbers and a key of its own
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    versions: Versions,
    /// Fixes the numbers
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
    /// Write to this .html file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    folders: Folders,
}

pub(super) fn run(args: &Args) -> Outcome {
    if args.output.as_ref().is_some_and(|path| !has_extension(path, "html") && !has_extension(path, "htm")) {
        return Err(Failure::Usage("a worksheet is a .html file; a browser prints it, or saves it as a PDF".into()));
    }
    let catalogue = args.folders.catalogue()?;
    let lessons = if args.lesson.is_empty() {
        whole_course(&catalogue)
    } else {
        args.lesson.iter().map(|number| find_lesson(*number, &catalogue)).collect::<Result<_, _>>()?
    };
    Output::text(
        args.output.clone(),
        &worksheet(&lessons, &catalogue, args.versions, args.seed).map_err(Failure::Usage)?,
    )
}
