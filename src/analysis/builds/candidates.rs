//! A list of builds of one weapon.

use std::{cmp::Ordering, sync::Arc};

use super::{Stat, Stats};
use crate::weapon::{AttachmentFile, Build, Named};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Candidate {
    /// Places in [`Candidates::attachments`], in rising order.
    pub added: Vec<u32>,
    pub stats: Stats,
}

impl Candidate {
    /// The one with fewer attachments first, and then the cheaper.
    pub fn simpler(&self, other: &Self) -> Ordering {
        let key = |build: &Self| (build.added.len(), build.stats[Stat::Cost] as f32);
        key(self).partial_cmp(&key(other)).unwrap_or(Ordering::Equal)
    }
}

/// Which builds a list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The Pareto front: each build that no other beats on the chosen stats, and of equal ones, one with the fewest
    /// attachments. They are in order of the first stat, best first, then of the second, and so on.
    Front,
    /// Every build within the limits, and of those that fire alike, the simplest.
    All,
    /// The best that were found where there are too many to fire, and those that differ from them in one slot.
    Found,
}

/// Never empty, and cheap to clone. A build is known by its index.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Candidates {
    pub base: Build,
    pub scope: Scope,
    /// The stats that are traded off.
    pub by: Vec<Stat>,
    pub(super) attachments: Arc<[Named<AttachmentFile>]>,
    pub(super) builds: Arc<Vec<Candidate>>,
}

impl Candidates {
    pub fn len(&self) -> usize {
        self.builds.len()
    }

    /// What a build has besides the base's own attachments.
    pub fn added(&self, index: usize) -> impl Iterator<Item = &Named<AttachmentFile>> {
        self.builds[index].added.iter().map(|&place| &self.attachments[place as usize])
    }

    pub fn build(&self, index: usize) -> Build {
        let mut build = self.base.clone();
        build.attachments.extend(self.added(index).cloned());
        build
    }

    /// All of a build's stats, traded or not.
    pub fn stats(&self, index: usize) -> &Stats {
        &self.builds[index].stats
    }
}
