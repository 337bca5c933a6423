//! Whether a table of stats holds weapons or attachments.

use super::{
    choices::Choices,
    columns::{Columns, Reading, SAMPLE_ROWS},
    fields::{ATTACHMENT, Fields, WEAPON},
    quantity::Quantity,
};
use crate::{
    store::FileError,
    table::{Table, heading::Heading},
};

/// A table that lacks what weapons need holds attachments if it has one of these.
#[rustfmt::skip]
const ATTACHMENT_SIGNS: [&str; 14] = [
    "slot", "attachment", "attachment name", "vertical_pct", "horizontal_pct", "recoil_pct", "spread_pct", "damage_pct",
    "rpm_pct", "range_pct", "first_shot_pct", "recoil_gain", "shoot_factor_decrement", "zoom",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Weapons,
    Attachments,
}

impl Kind {
    pub const ALL: [Self; 2] = [Self::Weapons, Self::Attachments];

    pub fn id(self) -> &'static str {
        match self {
            Self::Weapons => "weapons",
            Self::Attachments => "attachments",
        }
    }

    pub fn singular(self) -> &'static str {
        self.id().trim_end_matches('s')
    }

    pub fn fields(self) -> Fields {
        match self {
            Self::Weapons => WEAPON,
            Self::Attachments => ATTACHMENT,
        }
    }

    pub(super) fn required(self) -> &'static [&'static str] {
        match self {
            Self::Weapons => &["name", "rpm", "magazine"],
            Self::Attachments => &["name", "slot"],
        }
    }
}

/// Weapons have a magazine and a rate of fire. Attachments may have a change of rate, with a sign or as a percentage.
pub(super) fn kind_of(table: &Table, choices: &Choices) -> Result<Kind, FileError> {
    let is_percentage =
        |heading: &Heading| heading.stated_unit().is_some_and(|unit| Quantity::Change.spelling(unit) == "%");
    let is_sign = |heading: &Heading| {
        let is_change_of = |stat: &str| is_percentage(heading) && heading.is(stat);
        ATTACHMENT_SIGNS.iter().any(|sign| heading.is(sign) || sign.strip_suffix("_pct").is_some_and(is_change_of))
    };
    let is_mapped = choices.columns.iter().any(|(field, _)| ATTACHMENT_SIGNS.contains(&field.as_str()));
    let is_change = |column: usize| {
        let is_marked = |cell: &str| cell.starts_with(['+', '-', '−']) || cell.ends_with(['%', 'x', '×']);
        table.headings.get(column).is_some_and(is_percentage)
            || table.data_rows().take(SAMPLE_ROWS).any(|row| row.text(column).is_some_and(is_marked))
    };
    let columns = Columns::find(table, WEAPON, choices)?;
    let could_be_weapons = columns.is_settled("magazine")
        && columns.column("rpm").map_or(columns.is_settled("rpm"), |rate| !is_change(rate));
    let has_sign = is_mapped || table.headings.iter().any(is_sign);
    // With neither a rate nor a magazine, a table of slots and changes holds attachments under any headings.
    let as_parts = Columns::find(table, ATTACHMENT, choices)?;
    let is_effect = |reading: &Reading| {
        reading.field.id == "magazine_add"
            || (reading.field.quantity == Quantity::Change && (reading.unit == "×" || is_change(reading.column)))
    };
    let has_sign =
        has_sign || (as_parts.has("slot") && !columns.has("class") && as_parts.readings.iter().any(is_effect));
    Ok(if has_sign && !could_be_weapons { Kind::Attachments } else { Kind::Weapons })
}
