//! The open slots in plain numbers, and the rule by which one partly filled build makes another needless.

use std::{ops::Range, sync::Arc};

use super::{
    BuildsError, Candidates, Limits, Query, Scope, Stat, Stats, archive::with_tolerance, candidates::Candidate,
};
use crate::{
    store::{Bounded, OptionalNumber},
    weapon::{AttachmentFile, Build, Loadout, Named, Stacking, loadout::MAX_FACTOR, units::Rounds},
};

/// One way to fill a slot.
pub(super) struct Choice {
    /// Its place in [`Slots::attachments`]. `None` leaves the slot empty.
    pub attachment: Option<u32>,
    effects: Stats,
    /// On top of the magazine, which its `effects` may replace.
    added_rounds: f64,
    /// The attachments of other slots that it conflicts with, in rising order.
    conflicts: Vec<u32>,
}

pub(super) struct Slot {
    pub choices: Vec<Choice>,
    /// Where its attachments are in [`Slots::attachments`].
    pub places: Range<u32>,
    /// The lowest and the highest effect of any choice.
    lowest: Stats,
    highest: Stats,
    most_added_rounds: f64,
}

/// A build whose first slots are decided.
#[derive(Clone)]
pub(super) struct Partial {
    pub totals: Stats,
    /// The part of its magazine that a new one does not replace.
    added_rounds: f64,
    attachment_count: u32,
    /// The attachments of later slots that it rules out, in rising order.
    pub barred: Vec<u32>,
}

pub(super) struct Slots {
    pub slots: Vec<Slot>,
    /// Those of every slot, in the slots' order.
    attachments: Arc<[Named<AttachmentFile>]>,
    base_build: Build,
    /// The build with no slot decided.
    pub base: Partial,
    /// The stats to trade off, each once.
    pub by: Vec<Stat>,
    limits: Limits,
    adds_rounds: bool,
    stacking: Stacking,
}

fn added_rounds(part: &Named<AttachmentFile>) -> f64 {
    part.file.magazine_add.number_or(0.0)
}

fn is_subset(some: &[u32], all: &[u32]) -> bool {
    some.iter().all(|each| all.binary_search(each).is_ok())
}

impl Partial {
    /// A build, perhaps an impossible one, that is at least as good as each of these in every way.
    pub fn best_of<'a>(group: impl Iterator<Item = &'a Self>) -> Option<Self> {
        let better = |stat: Stat, a: f64, b: f64| if stat.more_is_better() { a.max(b) } else { a.min(b) };
        group.map(|each| Self { barred: Vec::new(), ..*each }).reduce(|best, each| Self {
            totals: Stats::from_fn(|stat| better(stat, best.totals[stat], each.totals[stat])),
            added_rounds: best.added_rounds.max(each.added_rounds),
            attachment_count: best.attachment_count.min(each.attachment_count),
            ..best
        })
    }
}

impl Slot {
    fn new(places: Range<u32>, choices: Vec<Choice>) -> Self {
        let extreme = |pick: fn(f64, f64) -> f64| {
            Stats::from_fn(|stat| choices.iter().map(|choice| choice.effects[stat]).fold(0.0, pick))
        };
        let most_added_rounds = choices.iter().map(|choice| choice.added_rounds).fold(0.0, f64::max);
        Self { places, lowest: extreme(f64::min), highest: extreme(f64::max), most_added_rounds, choices }
    }
}

impl Slots {
    /// Refuses unknown names, and any limit that is out of reach by itself.
    pub fn new(query: &Query) -> Result<Self, BuildsError> {
        query.check_names()?;
        let loadout = Loadout::from(query.base.clone());
        let open: Vec<_> = query.open_slots().into_values().collect();
        let attachment_count = query.base.attachments.len() as u32;
        let is_first = |(place, stat): &(usize, &Stat)| !query.by[..*place].contains(stat);
        let mut all = Self {
            slots: Vec::new(),
            attachments: open.iter().flatten().copied().cloned().collect(),
            base_build: query.base.clone(),
            base: Partial {
                totals: Stats::totals_of(&loadout),
                added_rounds: query.base.attachments.iter().map(added_rounds).sum(),
                attachment_count,
                barred: Vec::new(),
            },
            by: query.by.iter().enumerate().filter(is_first).map(|(_, stat)| *stat).collect(),
            limits: query.limits,
            adds_rounds: open.iter().flatten().any(|part| added_rounds(part) > 0.0),
            stacking: loadout.factors.vertical.rule,
        };
        let mut start = 0;
        for slot in open {
            let end = start + slot.len() as u32;
            all.slots.push(all.slot(start..end));
            start = end;
        }
        if all.broken_limit(&all.base, 0).is_some() { Err(all.no_build()) } else { Ok(all) }
    }

    fn slot(&self, places: Range<u32>) -> Slot {
        let mut choices =
            vec![Choice { attachment: None, effects: Stats::default(), added_rounds: 0.0, conflicts: Vec::new() }];
        for place in places.clone() {
            let attachment = &self.attachments[place as usize];
            let others = (0..).zip(self.attachments.iter()).filter(|(other, _)| !places.contains(other));
            let conflicts = others.filter(|(_, other)| attachment.conflicts_with(other)).map(|(other, _)| other);
            let effects = Stats::effects_of(&attachment.file);
            choices.push(Choice {
                attachment: Some(place),
                effects,
                added_rounds: added_rounds(attachment),
                conflicts: conflicts.collect(),
            });
        }
        // Of two that do the same, the cheaper comes first and stays. The empty slot stays first of all.
        choices[1..].sort_by(|a, b| a.effects[Stat::Cost].total_cmp(&b.effects[Stat::Cost]));
        Slot::new(places, choices)
    }

    /// Drops each choice that cannot be on the front, because another in its slot is as good.
    pub fn drop_outdone_choices(&mut self) {
        for slot in std::mem::take(&mut self.slots) {
            let mut kept: Vec<Choice> = Vec::new();
            for choice in slot.choices {
                if !kept.iter().any(|other| self.is_as_good(other, &choice)) {
                    kept.retain(|other| other.attachment.is_none() || !self.is_as_good(&choice, other));
                    kept.push(choice);
                }
            }
            self.slots.push(Slot::new(slot.places, kept));
        }
    }

    /// The stats that a limit is set on.
    pub fn limited(&self) -> impl Iterator<Item = Stat> {
        let Limits { budget, min_magazine, .. } = self.limits;
        [budget.and(Some(Stat::Cost)), min_magazine.and(Some(Stat::Magazine))].into_iter().flatten()
    }

    /// The build with these attachments, unless they conflict or miss a limit.
    pub fn candidate(&self, added: Vec<u32>) -> Option<Candidate> {
        let filled = self.slots.iter().enumerate().try_fold(self.base.clone(), |partial, (index, slot)| {
            let wanted = added.iter().copied().find(|place| slot.places.contains(place));
            self.fill(&partial, index, slot.choices.iter().find(|choice| choice.attachment == wanted)?)
        })?;
        Some(Candidate { added, stats: self.values(&filled) })
    }

    pub fn candidates(&self, scope: Scope, builds: Vec<Candidate>) -> Candidates {
        let (base, by, attachments) = (self.base_build.clone(), self.by.clone(), self.attachments.clone());
        Candidates { base, scope, by, attachments, builds: Arc::new(builds) }
    }

    /// Whether `a` can stand in for `b` on any build, with no loss on a stat that is traded or limited.
    fn is_as_good(&self, a: &Choice, b: &Choice) -> bool {
        let no_worse = |stat: Stat| {
            let adds_as_many = a.added_rounds >= b.added_rounds;
            let (a, b) = (a.effects[stat], b.effects[stat]);
            // Whether a new magazine is better than none depends on the one that it replaces.
            let can_compare = stat != Stat::Magazine || ((a == 0.0) == (b == 0.0) && adds_as_many);
            can_compare && stat.badness(a) <= stat.badness(b)
        };
        self.by.iter().copied().chain(self.limited()).all(no_worse) && is_subset(&a.conflicts, &b.conflicts)
    }

    /// The build with this choice in its next slot, unless that conflicts or can no longer meet the limits.
    #[inline]
    pub fn fill(&self, partial: &Partial, slot: usize, choice: &Choice) -> Option<Partial> {
        if choice.attachment.is_some_and(|place| partial.barred.binary_search(&place).is_ok()) {
            return None;
        }
        let mut filled = Partial {
            totals: Stats::from_fn(|stat| stat.add(self.stacking, partial.totals[stat], choice.effects[stat])),
            added_rounds: partial.added_rounds + choice.added_rounds,
            attachment_count: partial.attachment_count + u32::from(choice.attachment.is_some()),
            barred: Vec::new(),
        };
        let added_rounds = if choice.effects[Stat::Magazine] > 0.0 { filled.added_rounds } else { choice.added_rounds };
        filled.totals[Stat::Magazine] = (filled.totals[Stat::Magazine] + added_rounds).min(Rounds::MAX);
        if self.broken_limit(&filled, slot + 1).is_some() {
            return None;
        }
        if !(partial.barred.is_empty() && choice.conflicts.is_empty()) {
            let still_ahead = |place: &&u32| **place >= self.slots[slot].places.end;
            filled.barred.extend(partial.barred.iter().chain(&choice.conflicts).filter(still_ahead));
            filled.barred.sort_unstable();
            filled.barred.dedup();
        }
        Some(filled)
    }

    /// The total of a stat if each slot from `next` on had this one of its extremes.
    fn total_after(&self, partial: &Partial, next: usize, stat: Stat, extreme: fn(&Slot) -> &Stats) -> f64 {
        let add = |total, slot| stat.add(self.stacking, total, extreme(slot)[stat]);
        self.slots[next..].iter().fold(partial.totals[stat], add)
    }

    /// A limit that the build misses however the slots from `next` on are filled.
    #[inline]
    fn broken_limit(&self, partial: &Partial, next: usize) -> Option<Broken> {
        if self.limits.most.is_some_and(|most| partial.attachment_count > most) {
            return Some(Broken::Most);
        }
        if let Some(budget) = self.limits.budget {
            let least = self.total_after(partial, next, Stat::Cost, |slot| &slot.lowest);
            if least > with_tolerance(budget) {
                return Some(Broken::Budget { least });
            }
        }
        let wanted = self.limits.min_magazine?;
        let on_offer = self.slots[next..].iter().map(|slot| slot.highest[Stat::Magazine] + partial.added_rounds);
        let still_to_add: f64 = self.slots[next..].iter().map(|slot| slot.most_added_rounds).sum();
        let largest = on_offer.fold(partial.totals[Stat::Magazine], f64::max) + still_to_add;
        (largest < wanted.into()).then_some(Broken::Magazine { largest })
    }

    /// Why the search was left with no build.
    pub fn no_build(&self) -> BuildsError {
        BuildsError::NoBuild(match self.broken_limit(&self.base, 0) {
            Some(Broken::Most) => format!("the loadout already has {} attached", self.base.attachment_count),
            Some(Broken::Budget { least }) if self.base.attachment_count > 0 => format!(
                "none costs less than {}, as each keeps the {} already attached",
                least as f32, self.base.attachment_count
            ),
            Some(Broken::Budget { least }) => format!("none costs less than {}", least as f32),
            Some(Broken::Magazine { largest }) => format!("the largest magazine holds {largest}"),
            None => "they cannot all be met at once; loosen one".into(),
        })
    }

    pub fn values(&self, partial: &Partial) -> Stats {
        Stats::from_fn(|stat| stat.value(self.stacking, partial.totals[stat]))
    }

    /// Where a build lies, if the slots from `next` on are still open. Less is better on every axis.
    ///
    /// There is an axis for each traded stat, and then one for each limit. On a limit's axis, all builds that are sure
    /// to meet it are equal, so those axes have no say in the finished front.
    #[inline]
    pub fn locate(&self, partial: &Partial, next: usize, point: &mut Vec<f64>) {
        let open = &self.slots[next..];
        point.clear();
        point.extend(self.by.iter().map(|&stat| {
            // A total below −100 % still counts for as long as a later slot can add to it.
            let total = partial.totals[stat];
            stat.badness(if open.is_empty() { stat.value(self.stacking, total) } else { total })
        }));
        if let Some(most) = self.limits.most {
            point.push(partial.attachment_count.max(most.saturating_sub(open.len() as u32)).into());
        }
        if let Some(budget) = self.limits.budget {
            point.push(self.total_after(partial, next, Stat::Cost, |slot| &slot.highest).max(budget));
        }
        if let Some(wanted) = self.limits.min_magazine {
            let short = (f64::from(wanted) - partial.totals[Stat::Magazine]).max(0.0);
            // Unless rounds can be added, only a new magazine makes up for a shortfall, however small.
            point.push(if self.adds_rounds { short } else { short.min(1.0) });
        }
        if self.adds_rounds && (self.by.contains(&Stat::Magazine) || self.limits.min_magazine.is_some()) {
            point.push(if open.is_empty() { 0.0 } else { -partial.added_rounds });
        }
        if point.is_empty() {
            point.push(0.0);
        }
    }

    /// Whether `b` is needless beside `a`, given that `a` lies at or below it on every axis: however `b` is finished,
    /// the same attachments fit `a`, and make a build that is better, or equal with no more attachments.
    #[inline]
    pub fn outdoes(&self, next: usize, (a_point, a): (&[f64], &Partial), (b_point, b): (&[f64], &Partial)) -> bool {
        let stays_ahead = |(axis, &stat): (usize, &Stat)| {
            with_tolerance(a_point[axis]) < b_point[axis] && self.keeps_differences(b, next, stat)
        };
        is_subset(&a.barred, &b.barred)
            && (a.attachment_count <= b.attachment_count || self.by.iter().enumerate().any(stays_ahead))
    }

    /// Whether a lead over this build on a stat is sure to last. It is lost if a later slot replaces the magazine, or
    /// takes the factor of both builds to 0 or to its ceiling.
    fn keeps_differences(&self, partial: &Partial, next: usize, stat: Stat) -> bool {
        let factor_after = |extreme| self.stacking.factor(self.total_after(partial, next, stat, extreme));
        match stat {
            _ if next == self.slots.len() => true,
            Stat::Cost => true,
            Stat::Magazine => self.slots[next..].iter().all(|slot| slot.highest[stat] == 0.0),
            _ => {
                factor_after(|slot| &slot.lowest) > with_tolerance(0.0)
                    && factor_after(|slot| &slot.highest) < MAX_FACTOR
            }
        }
    }
}

enum Broken {
    Most,
    Budget { least: f64 },
    Magazine { largest: f64 },
}
