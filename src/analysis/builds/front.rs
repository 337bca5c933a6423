//! Finds the exact front, one slot at a time.
//!
//! Each build kept so far is tried with each choice for the next slot, and whatever another outdoes is dropped at once.
//! Neighbouring builds are tried as a group: if even the best of all of them is outdone, none needs a look.

use super::{
    BuildsError, Candidates, Scope, Stat,
    archive::{Archive, Cell},
    candidates::Candidate,
    slots::{Partial, Slots},
};

/// The most builds that are held at once.
const MAX_BUILDS: usize = 250_000;
/// The most pairs of a group and a choice in one slot.
const MAX_TRIES: usize = 2_000_000;
/// A search that takes more comparisons than this is given up. Many stats can make a front slow before it is large.
const MAX_COMPARISONS: u64 = 600_000_000;
/// About 5 ms of work.
const COMPARISONS_PER_STEP: u64 = 500_000;
/// For the progress: each slot is taken to need this many times the work of the one before.
const GROWTH_PER_SLOT: f64 = 2.0;

/// A build, and how it came about.
struct Kept {
    partial: Partial,
    /// Its place in the trail before its last slot was decided, and what went in that slot.
    origin: Step,
}

#[derive(Clone, Copy)]
struct Step {
    previous: u32,
    attachment: Option<u32>,
}

/// Builds that lie close together.
struct Group {
    /// Each with its place in the trail.
    members: Vec<(Partial, u32)>,
    best: Partial,
}

/// The work on one slot.
struct Merge {
    groups: Vec<Group>,
    /// A group and a choice. The most promising are last and are tried first, so that little is kept only to be dropped.
    tries: Vec<(u32, u32)>,
    all_tries: usize,
    kept: Archive<Kept>,
}

/// The search for the Pareto front, in short steps.
pub(super) struct FrontSearch {
    slots: Slots,
    /// The slot being merged.
    slot: usize,
    merge: Merge,
    /// Every choice that was kept, as lists that link backward. Place 0 is the base.
    trail: Vec<Step>,
    earlier_comparisons: u64,
}

impl FrontSearch {
    pub fn new(mut slots: Slots) -> Self {
        slots.drop_outdone_choices();
        let base = Group { members: vec![(slots.base.clone(), 0)], best: slots.base.clone() };
        let merge = Merge::new(&slots, 0, vec![base]);
        let trail = vec![Step { previous: 0, attachment: None }];
        Self { slots, slot: 0, merge, trail, earlier_comparisons: 0 }
    }

    /// A guess at the share of the work that is done.
    pub fn progress(&self) -> f64 {
        let slots_done = (self.slot + 1) as f64 - self.merge.tries.len() as f64 / self.merge.all_tries.max(1) as f64;
        GROWTH_PER_SLOT.powf(slots_done - self.slots.slots.len() as f64).min(1.0)
    }

    /// Works for a few milliseconds, and gives the front if that was the last of the work.
    pub fn step(&mut self) -> Result<Option<Candidates>, BuildsError> {
        let until = self.merge.kept.comparisons + COMPARISONS_PER_STEP;
        while self.merge.kept.comparisons < until {
            let Some((group, choice)) = self.merge.tries.pop() else { return self.next_slot() };
            self.merge.try_group(&self.slots, self.slot, group as usize, choice as usize);
        }
        let kept = &self.merge.kept;
        if kept.len > MAX_BUILDS || self.earlier_comparisons + kept.comparisons > MAX_COMPARISONS {
            return Err(self.too_large(kept.len));
        }
        Ok(None)
    }

    fn too_large(&self, kept: usize) -> BuildsError {
        BuildsError::TooLarge { kept, slots_merged: self.slot + 1, slots: self.slots.slots.len() }
    }

    fn next_slot(&mut self) -> Result<Option<Candidates>, BuildsError> {
        if self.slot == self.slots.slots.len() {
            return Ok(Some(self.front()));
        }
        self.earlier_comparisons += self.merge.kept.comparisons;
        let kept = std::mem::replace(&mut self.merge.kept, Archive::new(vec![(0.0, 0.0)]));
        let count = kept.len;
        if count == 0 {
            return Err(self.slots.no_build());
        }
        self.merge.groups.clear();
        let groups: Vec<Group> = kept.into_groups().into_iter().filter_map(|kept| self.group(kept)).collect();
        let choices = self.slots.slots.get(self.slot + 1).map_or(0, |slot| slot.choices.len());
        if groups.len() * choices > MAX_TRIES {
            return Err(self.too_large(count));
        }
        self.slot += 1;
        self.merge = Merge::new(&self.slots, self.slot, groups);
        Ok(None)
    }

    fn group(&mut self, kept: Vec<Kept>) -> Option<Group> {
        let best = Partial::best_of(kept.iter().map(|each| &each.partial))?;
        let first_place = self.trail.len() as u32;
        self.trail.extend(kept.iter().map(|each| each.origin));
        Some(Group { members: kept.into_iter().map(|each| each.partial).zip(first_place..).collect(), best })
    }

    fn front(&self) -> Candidates {
        let finished = |(partial, last): &(Partial, u32)| {
            let places = std::iter::successors(Some(*last), |&place| Some(self.trail[place as usize].previous));
            let steps = places.take_while(|&place| place != 0).map(|place| self.trail[place as usize]);
            let mut added: Vec<u32> = steps.filter_map(|step| step.attachment).collect();
            added.reverse();
            Candidate { added, stats: self.slots.values(partial) }
        };
        let mut builds: Vec<Candidate> =
            self.merge.groups.iter().flat_map(|group| &group.members).map(finished).collect();
        builds.sort_unstable_by(|a, b| {
            // In single precision, so that rounding in one stat does not decide before the next stat can.
            let key = |build: &Candidate, stat: Stat| stat.badness(build.stats[stat]) as f32;
            let orders = self.slots.by.iter().map(|&stat| key(a, stat).total_cmp(&key(b, stat)));
            orders.into_iter().find(|order| order.is_ne()).unwrap_or_else(|| a.added.cmp(&b.added))
        });
        self.slots.candidates(Scope::Front, builds)
    }
}

impl Merge {
    /// After the last slot there is nothing to try, and the groups are the front.
    fn new(slots: &Slots, slot: usize, groups: Vec<Group>) -> Self {
        let choices = slots.slots.get(slot).map_or(&[][..], |slot| &slot.choices);
        let (mut pairs, mut points, mut point) = (Vec::new(), Vec::new(), vec![0.0]);
        for (group_index, group) in (0..).zip(&groups) {
            for (choice_index, choice) in (0..).zip(choices) {
                if let Some(best) = slots.fill(&group.best, slot, choice) {
                    slots.locate(&best, slot + 1, &mut point);
                    points.extend(&point);
                    pairs.push((group_index, choice_index));
                }
            }
        }
        let points = points.chunks_exact(point.len());
        let extent = |axis: usize| {
            let widen = |(low, high): (f64, f64), point: &[f64]| (low.min(point[axis]), high.max(point[axis]));
            points.clone().fold((point[axis], point[axis]), widen)
        };
        let cell: Cell = (0..point.len()).map(extent).collect();
        let badness = |point: &[f64]| {
            let shares =
                point.iter().zip(&cell).map(|(at, (low, high))| if high > low { at / (high - low) } else { 0.0 });
            shares.sum::<f64>()
        };
        let mut tries: Vec<(f64, (u32, u32))> = points.map(badness).zip(pairs).collect();
        tries.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let tries: Vec<(u32, u32)> = tries.into_iter().map(|(_, pair)| pair).collect();
        Self { groups, all_tries: tries.len(), tries, kept: Archive::new(cell) }
    }

    fn try_group(&mut self, slots: &Slots, slot: usize, group: usize, choice: usize) {
        let (group, choice, next) = (&self.groups[group], &slots.slots[slot].choices[choice], slot + 1);
        let mut point = Vec::new();
        let worth_keeping = |kept: &mut Archive<Kept>, partial: &Partial, point: &mut Vec<f64>| {
            let filled = slots.fill(partial, slot, choice)?;
            slots.locate(&filled, next, point);
            let outdoes_it = |at: &[f64], other: &Kept| slots.outdoes(next, (at, &other.partial), (point, &filled));
            (!kept.any_below(point, &outdoes_it)).then_some(filled)
        };
        if worth_keeping(&mut self.kept, &group.best, &mut point).is_none() {
            return;
        }
        for (member, place) in &group.members {
            let Some(partial) = worth_keeping(&mut self.kept, member, &mut point) else { continue };
            let is_outdone = |at: &[f64], other: &Kept| slots.outdoes(next, (&point, &partial), (at, &other.partial));
            self.kept.remove_above(&point, &is_outdone);
            self.kept
                .insert(&point, Kept { partial, origin: Step { previous: *place, attachment: choice.attachment } });
        }
    }
}
