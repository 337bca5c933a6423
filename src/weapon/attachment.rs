//! An attachment file as it is written.

use serde::{Deserialize, Serialize};

use super::{
    Named, WeaponFile,
    part::ToneFile,
    units::{Cost, Percent, Rounds, Zoom},
};
use crate::store::{Format, checked};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Attachment", deny_unknown_fields)]
pub(crate) struct AttachmentFile {
    #[serde(default)]
    pub format: Format,
    #[serde(deserialize_with = "checked")]
    pub name: String,
    #[serde(deserialize_with = "checked")]
    pub slot: String,
    #[serde(default, deserialize_with = "checked")]
    pub game: Option<String>,
    pub source: Option<String>,
    pub fits: Option<Vec<String>>,
    /// The ids and slots of the attachments that cannot be on a weapon together with this one.
    pub conflicts: Option<Vec<String>>,
    pub cost: Option<Cost>,
    pub vertical_pct: Option<Percent>,
    pub horizontal_pct: Option<Percent>,
    pub buildup_pct: Option<Percent>,
    pub spread_pct: Option<Percent>,
    pub hip_spread_pct: Option<Percent>,
    pub moving_spread_pct: Option<Percent>,
    pub stabilization_pct: Option<Percent>,
    pub first_shot_pct: Option<Percent>,
    pub damage_pct: Option<Percent>,
    pub range_pct: Option<Percent>,
    pub rpm_pct: Option<Percent>,
    pub magazine: Option<Rounds>,
    /// On top of whatever magazine the weapon has.
    pub magazine_add: Option<Rounds>,
    pub zoom: Option<Zoom>,
    pub sound: Option<ToneFile>,
}

/// A slot's name in the form in which two are compared.
pub(crate) fn slot_key(slot: &str) -> String {
    let slot = slot.trim().to_lowercase();
    if slot == "mag" { "magazine".into() } else { slot }
}

impl Named<AttachmentFile> {
    /// Equal, or equal but for a `cost` that `stored` lacks. Recordings and links hold copies of built-in attachments
    /// from before those had one.
    pub fn is_stored_as(&self, stored: &Self) -> bool {
        let without_cost = || AttachmentFile { cost: None, ..(*self.file).clone() };
        self == stored || (self.id == stored.id && stored.file.cost.is_none() && without_cost() == *stored.file)
    }

    /// Whether the `conflicts` of either name the other's id or slot.
    pub fn conflicts_with(&self, other: &Self) -> bool {
        let rules_out = |one: &Self, other: &Self| {
            let is_other =
                |name: &String| name.trim().to_lowercase() == other.id || slot_key(name) == other.file.slot_key();
            one.file.conflicts.iter().flatten().any(is_other)
        };
        rules_out(self, other) || rules_out(other, self)
    }
}

impl AttachmentFile {
    pub fn slot_key(&self) -> String {
        slot_key(&self.slot)
    }

    pub fn fits(&self, weapon: &Named<WeaponFile>) -> bool {
        let names = self.fits.as_deref().unwrap_or_default();
        let matches = |name: &String| [weapon.id.as_str(), weapon.file.class().id()].contains(&&*name.to_lowercase());
        weapon.file.takes_attachments() && (names.is_empty() || names.iter().any(matches))
    }

    /// Each stat that it changes, in words, and whether that is a gain on a weapon with this magazine.
    pub fn changes(&self, own_magazine: Rounds) -> Vec<(String, Option<bool>)> {
        // With whether more is better. Stabilization changes no shot.
        let percentages = [
            ("vertical", self.vertical_pct, Some(false)),
            ("horizontal", self.horizontal_pct, Some(false)),
            ("buildup", self.buildup_pct, Some(false)),
            ("spread", self.spread_pct, Some(false)),
            ("hip spread", self.hip_spread_pct, Some(false)),
            ("moving spread", self.moving_spread_pct, Some(false)),
            ("stabilization", self.stabilization_pct, None),
            ("first shot", self.first_shot_pct, Some(false)),
            ("damage", self.damage_pct, Some(true)),
            ("range", self.range_pct, Some(true)),
            ("rate of fire", self.rpm_pct, Some(true)),
        ];
        let change = |(stat, pct, more_is_better): (&str, Option<Percent>, Option<bool>)| {
            let Percent(pct) = pct?;
            Some((format!("{stat} {pct:+} %").replace('-', "−"), more_is_better.map(|more| more == (pct > 0.0))))
        };
        let mut changes: Vec<_> = percentages.into_iter().filter_map(change).collect();
        changes.extend(self.magazine.map(|rounds| (format!("{} rounds", rounds.0), Some(rounds.0 >= own_magazine.0))));
        changes.extend(self.magazine_add.map(|rounds| (format!("+{} rounds", rounds.0), Some(true))));
        changes.extend(self.zoom.map(|zoom| (format!("{}× zoom", zoom.0), None)));
        changes
    }

    /// Everything that it changes, as in "vertical −30 %, 45 rounds, costs 20".
    pub fn effects(&self) -> String {
        let changes = self.changes(Rounds(1)).into_iter().map(|(words, _)| words);
        changes.chain(self.cost.map(|cost| format!("costs {}", cost.0))).collect::<Vec<_>>().join(", ")
    }
}
