//! A loadout as a recording stores it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{AttachmentFile, Build, Loadout, Named, Stacking, WeaponFile, units::Percent};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Build", deny_unknown_fields)]
struct Recorded {
    weapon: Named<WeaponFile>,
    attachments: Vec<Named<AttachmentFile>>,
    vertical_pct: Percent,
    horizontal_pct: Percent,
    stacking: Option<Stacking>,
    /// Set where `rpm_pct` has changed a burst's gap. Recordings of version 0.1 lack it, and keep the gap they had.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    scales_burst_gap: bool,
}

impl Serialize for Loadout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Build { weapon, attachments, vertical_pct, horizontal_pct, stacking } = self.build.clone();
        let scales_burst_gap = self.burst_gap_s != weapon.file.burst_gap_s(self.interval_s, 1.0);
        Recorded { weapon, attachments, vertical_pct, horizontal_pct, stacking, scales_burst_gap }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Loadout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Recorded { weapon, attachments, vertical_pct, horizontal_pct, stacking, scales_burst_gap } =
            Recorded::deserialize(deserializer)?;
        Ok(Self::resolve(Build { weapon, attachments, vertical_pct, horizontal_pct, stacking }, scales_burst_gap))
    }
}
