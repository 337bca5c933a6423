//! `list`: the weapons and attachments, and where each came from.

use super::{
    Outcome,
    options::{Folders, warn_of_broken_files},
    output::Output,
};
use crate::report::{
    rows::{Cell, Column, cells},
    words::count,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    folders: Folders,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &Args) -> Outcome {
    let catalogue = args.folders.catalogue()?;
    warn_of_broken_files(&catalogue);
    args.output.rows(&["id", "kind", "name", "class", "origin", "game"].map(|key| Column(key, key, 0)), |rows| {
        for (id, entry) in &catalogue.weapons {
            let file = &entry.named.file;
            let (name, game) = (file.name.as_str(), file.game.as_deref());
            rows.row(&cells![id.as_str(), "weapon", name, file.class().id(), entry.origin.to_string(), game])?;
        }
        for (id, entry) in &catalogue.attachments {
            let (name, game) = (entry.named.file.name.as_str(), entry.named.file.game.as_deref());
            rows.row(&cells![id.as_str(), "attachment", name, Cell::Empty, entry.origin.to_string(), game])?;
        }
        Ok(rows.note(&format!(
            "{}, {}",
            count(catalogue.weapons.len(), "weapon"),
            count(catalogue.attachments.len(), "attachment")
        ))?)
    })
}
