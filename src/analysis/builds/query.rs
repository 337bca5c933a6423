//! What the user asks of the builds, and why there may be no answer.

use std::collections::BTreeMap;

use super::{Stat, Stats};
use crate::{
    analysis::{Scenario, kill::MOST_MAGAZINES},
    store::text::{excerpt, nearest, printable},
    weapon::{AttachmentFile, Build, Named, attachment::slot_key, units::Percent},
};

/// [`Query::stats_that_are_fired`] looks for a difference in this many shots.
const PROBED_SHOTS: usize = 100;

/// What every build must meet. The attachments that the base already has count too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Limits {
    /// The most attachments.
    pub most: Option<u32>,
    /// The highest cost.
    pub budget: Option<f64>,
    pub min_magazine: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Query {
    /// Its attachments stay on every build.
    pub base: Build,
    /// All that are on offer. Those that do not fit are passed over.
    pub attachments: Vec<Named<AttachmentFile>>,
    /// The stats to trade off.
    pub by: Vec<Stat>,
    /// The only slots to fill; if empty, all.
    pub slots: Vec<String>,
    /// The ids of attachments never to use.
    pub without: Vec<String>,
    pub limits: Limits,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum BuildsError {
    /// A slot or an attachment that does not exist, or two wishes that contradict each other.
    #[error("{}", printable(.0))]
    Query(String),
    #[error("no build meets the limits: {0}")]
    NoBuild(String),
    #[error(
        "the front is too large to hold, with {kept} builds after {slots_merged} of {slots} slots; \
         trade off fewer stats, fill fewer slots, or set a limit"
    )]
    TooLarge { kept: usize, slots_merged: usize, slots: usize },
    #[error("`{}` has no `damage` block, so no time to kill; rank by hits", printable(.0))]
    NoDamage(String),
    #[error("no build kills at {distance_m} m within {MOST_MAGAZINES} magazines")]
    NoKill { distance_m: f64 },
}

impl Query {
    /// With every slot open, no limits, and as yet no stats.
    pub fn new(base: Build, attachments: Vec<Named<AttachmentFile>>) -> Self {
        Self { base, attachments, by: Vec::new(), slots: Vec::new(), without: Vec::new(), limits: Limits::default() }
    }

    /// The slots that may be filled, in alphabetical order, each with the attachments that may go in it.
    pub fn open_slots(&self) -> BTreeMap<String, Vec<&Named<AttachmentFile>>> {
        let wanted: Vec<String> = self.slots.iter().map(|slot| slot_key(slot)).collect();
        let barred: Vec<String> = self.without.iter().map(|id| id_key(id)).collect();
        let mut slots: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for attachment in &self.attachments {
            let slot = attachment.file.slot_key();
            let is_wanted = (wanted.is_empty() || wanted.contains(&slot)) && !barred.contains(&attachment.id);
            if is_wanted && self.base.clone().attach(attachment.clone()).is_ok() {
                slots.entry(slot).or_default().push(attachment);
            }
        }
        slots
    }

    /// The stats that are worth trading off in this scenario.
    pub fn stats_that_matter(&self, scenario: &Scenario) -> Vec<Stat> {
        // Where the kicks shrink through a spray, less buildup is no gain.
        let kicks_shrink = scenario.with_build(self.base.clone()).loadout.recoil.buildup.0 < 0.0;
        let mut stats = self.stats_that_are_fired(scenario);
        stats.retain(|&stat| !(stat == Stat::Buildup && kicks_shrink));
        stats
    }

    /// The stats that the attachments on offer can change, and that change the shots of this scenario, whose own
    /// loadout is not looked at. Cost is never one of them.
    pub(super) fn stats_that_are_fired(&self, scenario: &Scenario) -> Vec<Stat> {
        let slots: Vec<Vec<Stats>> = (self.open_slots().into_values())
            .map(|slot| slot.iter().map(|attachment| Stats::effects_of(&attachment.file)).collect())
            .collect();
        // The gun itself is asked, with the stat as low and as high as it can go, so that no rule is repeated here.
        let shots_at_extreme = |stat: Stat, extreme: fn(f64, f64) -> f64| {
            let mut build = self.base.clone();
            for slot in &slots {
                let mut probe = AttachmentFile::default();
                if let Some(field) = stat.percentage(&mut probe) {
                    *field = Some(Percent(slot.iter().map(|effects| effects[stat]).fold(0.0, extreme)));
                }
                build.attachments.push(Named::new("probe", probe));
            }
            let probed = scenario.with_build(build);
            let paths = probed.run(1).take(PROBED_SHOTS).map(|shot| (shot.time_s, shot.carried, shot.spread_deg));
            (paths.collect::<Vec<_>>(), probed.target(), probed.hit_damage())
        };
        let matters = |&stat: &Stat| match stat {
            Stat::Cost => false,
            Stat::Magazine => {
                self.open_slots().values().flatten().any(|part| part.file.magazine.or(part.file.magazine_add).is_some())
            }
            _ => shots_at_extreme(stat, f64::min) != shots_at_extreme(stat, f64::max),
        };
        Stat::ALL.into_iter().filter(matters).collect()
    }

    /// Refuses a slot or an id that names nothing.
    pub(super) fn check_names(&self) -> Result<(), BuildsError> {
        let weapon = &self.base.weapon;
        let fitting = self.attachments.iter().chain(&self.base.attachments).filter(|each| each.file.fits(weapon));
        let mut known: Vec<String> = fitting.map(|attachment| attachment.file.slot_key()).collect();
        known.sort();
        known.dedup();
        if let Some(slot) = self.slots.iter().find(|slot| !known.contains(&slot_key(slot))) {
            let others =
                if known.is_empty() { "no attachment fits it".into() } else { format!("it has {}", known.join(", ")) };
            return Err(BuildsError::Query(format!("`{}` has no slot `{}`; {others}", weapon.id, excerpt(slot))));
        }
        for id in self.without.iter().map(|id| id_key(id)) {
            if self.base.attachments.iter().any(|fitted| fitted.id == id) {
                return Err(BuildsError::Query(format!("`{id}` is in the loadout, so it cannot be left out")));
            }
            if self.attachments.iter().all(|attachment| attachment.id != id) {
                let likely = nearest(&id, self.attachments.iter().map(|attachment| attachment.id.as_str()));
                let hint = likely.map(|id| format!("; did you mean `{id}`?")).unwrap_or_default();
                return Err(BuildsError::Query(format!("no attachment is called `{}`{hint}", excerpt(&id))));
            }
        }
        Ok(())
    }
}

fn id_key(id: &str) -> String {
    id.trim().to_lowercase()
}
