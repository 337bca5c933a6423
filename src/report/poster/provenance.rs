//! Which of a poster's figures are not facts about a game. A file's `source` says so in its own words.

use super::{Poster, weapon_name};
use crate::{report::words::listed, store::text::printable};

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Invented,
    PartlyChosen,
    Unstated,
}

impl Origin {
    /// `None` for figures that are published or measured.
    fn of(source: Option<&str>) -> Option<Self> {
        match source.map(|source| source.trim().to_lowercase()) {
            None => Some(Self::Unstated),
            Some(source) if source.starts_with("invented") => Some(Self::Invented),
            Some(source) => (source.contains("chosen") || source.contains("invented")).then_some(Self::PartlyChosen),
        }
    }
}

impl Poster {
    /// `Invented figures: Vertical Grip. Partly chosen: AKM.` It is empty if all are published.
    pub fn provenance(&self) -> String {
        let mut parts = Vec::new();
        for build in self.columns.iter().map(|column| &column.setup.build) {
            parts.push((weapon_name(build), Origin::of(build.weapon.file.source.as_deref())));
            for file in build.attachments.iter().map(|fitted| &fitted.file) {
                parts.push((printable(&file.name).into_owned(), Origin::of(file.source.as_deref())));
            }
            if build.vertical_pct.0 != 0.0 || build.horizontal_pct.0 != 0.0 {
                parts.push(("the free modifiers".into(), Some(Origin::Invented)));
            }
        }
        let sentence = |(origin, lead): (Origin, &str)| {
            let mut names = Vec::new();
            for (name, _) in parts.iter().filter(|part| part.1 == Some(origin)) {
                if !names.contains(name) {
                    names.push(name.clone());
                }
            }
            (!names.is_empty()).then(|| format!("{lead}: {}.", listed(&names)))
        };
        let leads = [
            (Origin::Invented, "Invented figures"),
            (Origin::PartlyChosen, "Partly chosen, not published"),
            (Origin::Unstated, "No source stated"),
        ];
        leads.into_iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
    }
}
