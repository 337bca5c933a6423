//! What each stance and each fitting attachment does to one loadout.

use std::sync::Arc;

use super::{Scenario, hits::Trial};
use crate::{
    sim::{Conditions, PatternMode, pattern::Pattern},
    weapon::{AttachmentFile, Named, Stance},
};

/// The simulated shots behind each hit rate.
const SHOTS_PER_RATE: u64 = 120_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ranked {
    pub name: String,
    /// The attachment's slot, or `stance`.
    pub kind: String,
    pub climb_deg: f64,
    /// The furthest that the aim can drift to one side.
    pub reach_deg: f64,
    pub hit_rate: f64,
}

/// The scenario as it is, then with one change at a time. All fire the same number of shots with the same draws, so
/// that a larger magazine is not marked down for its length.
pub(crate) fn rank(
    base: &Scenario,
    attachments: &[Named<AttachmentFile>],
    shots: u32,
    compensation: f64,
) -> impl Iterator<Item = Ranked> + use<> {
    let is_other = |&stance: &Stance| stance != base.conditions.stance && base.loadout.allows(stance);
    let stances = Stance::ALL.into_iter().filter(is_other).map(|stance| {
        let scenario = Scenario { conditions: Conditions { stance, ..base.conditions }, ..base.clone() };
        (stance.label().to_owned(), "stance".to_owned(), scenario)
    });
    let fitted = attachments.iter().filter(|attachment| !base.loadout.build.attachments.contains(attachment));
    let fitted = fitted.map(|attachment| {
        let mut build = base.loadout.build.clone();
        build.swap_in(attachment.clone());
        let scenario = Scenario { loadout: Arc::new(build.into()), ..base.clone() };
        (attachment.file.name.clone(), attachment.file.slot_key(), scenario)
    });
    let unchanged = ("as it is".to_owned(), String::new(), base.clone());
    let changes: Vec<_> = [unchanged].into_iter().chain(stances).chain(fitted).collect();
    changes.into_iter().map(move |(name, kind, scenario)| {
        let summary = Pattern::of_run(&scenario, 1, shots, PatternMode::Bounds).summary();
        let runs = SHOTS_PER_RATE.div_ceil(u64::from(shots.max(1) * scenario.loadout.pellet_count()));
        let hit_rate = Trial::new(&scenario, shots, compensation).count(1..runs + 1).rate(&scenario);
        Ranked { name, kind, climb_deg: summary.climb_deg, reach_deg: summary.reach_deg, hit_rate }
    })
}
