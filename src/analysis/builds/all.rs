//! The builds that a ranking fires: all of them, or where those are too many, the neighbours of the best so far.

use std::collections::{HashMap, HashSet, hash_map::Entry};

use super::{
    Stat, Stats,
    candidates::Candidate,
    slots::{Partial, Slots},
};

/// With more builds than this that differ in what they fire, not all are fired.
pub(super) const MOST_FIRED: usize = 50_000;
/// Half-filled builds may be more, since later slots and the limits can make them alike.
const MOST_HELD: usize = 4 * MOST_FIRED;

/// The numbers of the stats that tell two builds apart. They are in single precision, so that rounding does not.
type Likeness = [u32; Stat::ALL.len()];

fn likeness(stats: &Stats, telling: &[Stat]) -> Likeness {
    Stat::ALL.map(|stat| if telling.contains(&stat) { (stats[stat] as f32 + 0.0).to_bits() } else { 0 })
}

/// Lists every build, one slot at a time.
pub(super) struct AllBuilds {
    /// The stats that change the shots.
    fired: Vec<Stat>,
    slots_filled: usize,
    builds: Vec<(Partial, Candidate)>,
}

pub(super) enum Listing {
    Unfinished,
    TooMany,
    /// It is empty if no build meets the limits.
    Done(Vec<Candidate>),
}

impl AllBuilds {
    pub fn new(slots: &Slots, fired: Vec<Stat>) -> Self {
        let base = Candidate { added: Vec::new(), stats: slots.values(&slots.base) };
        Self { fired, slots_filled: 0, builds: vec![(slots.base.clone(), base)] }
    }

    /// Fills the next slot in every way. Of builds that will fire alike however they are finished, the simplest stays.
    pub fn step(&mut self, slots: &Slots) -> Listing {
        let Some(slot) = slots.slots.get(self.slots_filled) else {
            return Listing::Done(self.builds.drain(..).map(|(_, build)| build).collect());
        };
        let is_last = self.slots_filled + 1 == slots.slots.len();
        // While slots are open, a build that is cheaper or holds more may meet a limit that the other cannot.
        let telling: Vec<Stat> = self.fired.iter().copied().chain(slots.limited().filter(|_| !is_last)).collect();
        let (mut kept, mut places) = (Vec::<(Partial, Candidate)>::new(), HashMap::new());
        for (partial, build) in &self.builds {
            for choice in &slot.choices {
                let Some(filled) = slots.fill(partial, self.slots_filled, choice) else { continue };
                let added = build.added.iter().copied().chain(choice.attachment).collect();
                let build = Candidate { added, stats: slots.values(&filled) };
                let stats = if is_last { &build.stats } else { &filled.totals };
                match places.entry((likeness(stats, &telling), filled.barred.clone())) {
                    Entry::Vacant(entry) => {
                        entry.insert(kept.len());
                        kept.push((filled, build));
                    }
                    Entry::Occupied(entry) if build.simpler(&kept[*entry.get()].1).is_lt() => {
                        kept[*entry.get()] = (filled, build);
                    }
                    Entry::Occupied(_) => {}
                }
            }
            if kept.len() > if is_last { MOST_FIRED } else { MOST_HELD } {
                return Listing::TooMany;
            }
        }
        self.builds = kept;
        self.slots_filled += 1;
        Listing::Unfinished
    }
}

/// The builds within the limits that differ from one of `leaders` in one slot, and are not yet among those `tried`.
pub(super) fn neighbours(slots: &Slots, leaders: &[Candidate], tried: &mut HashSet<Vec<u32>>) -> Vec<Candidate> {
    let mut found = Vec::new();
    for leader in leaders {
        for slot in &slots.slots {
            let others = leader.added.iter().filter(|place| !slot.places.contains(place));
            for choice in &slot.choices {
                let mut added: Vec<u32> = others.clone().copied().chain(choice.attachment).collect();
                added.sort_unstable();
                if tried.insert(added.clone()) {
                    found.extend(slots.candidate(added));
                }
            }
        }
    }
    found
}
