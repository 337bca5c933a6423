//! An attachment file as it is written.

use serde::{Deserialize, Serialize};

use super::{
    Named, WeaponFile,
    units::{Percent, Rounds, Zoom},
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
    pub source: Option<String>,
    pub fits: Option<Vec<String>>,
    pub vertical_pct: Option<Percent>,
    pub horizontal_pct: Option<Percent>,
    pub buildup_pct: Option<Percent>,
    pub spread_pct: Option<Percent>,
    pub hip_spread_pct: Option<Percent>,
    pub moving_spread_pct: Option<Percent>,
    pub stabilization_pct: Option<Percent>,
    pub magazine: Option<Rounds>,
    pub zoom: Option<Zoom>,
}

impl AttachmentFile {
    /// The slot in the form in which two are compared.
    pub fn slot_key(&self) -> String {
        self.slot.trim().to_lowercase()
    }

    pub fn fits(&self, weapon: &Named<WeaponFile>) -> bool {
        let names = self.fits.as_deref().unwrap_or_default();
        let matches = |name: &String| [weapon.id.as_str(), weapon.file.class().id()].contains(&&*name.to_lowercase());
        names.is_empty() || names.iter().any(matches)
    }

    /// Everything that it changes, as in "vertical −30 %, 45 rounds".
    pub fn effects(&self) -> String {
        let percentages = [
            ("vertical", self.vertical_pct),
            ("horizontal", self.horizontal_pct),
            ("buildup", self.buildup_pct),
            ("spread", self.spread_pct),
            ("hip spread", self.hip_spread_pct),
            ("moving spread", self.moving_spread_pct),
            ("stabilization", self.stabilization_pct),
        ];
        let mut effects: Vec<String> =
            percentages.into_iter().filter_map(|(stat, pct)| Some(format!("{stat} {:+} %", pct?.0))).collect();
        effects.extend(self.magazine.map(|rounds| format!("{} rounds", rounds.0)));
        effects.extend(self.zoom.map(|zoom| format!("{}× zoom", zoom.0)));
        effects.join(", ").replace('-', "−")
    }
}
