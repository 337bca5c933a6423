//! The builds that no other beats.

use std::sync::Arc;

use super::{Stat, Stats};
use crate::weapon::{AttachmentFile, Build, Named};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct FrontBuild {
    /// Places in [`Front::attachments`].
    pub added: Vec<u32>,
    pub stats: Stats,
}

/// A Pareto front: each build that no other beats on the chosen stats, and of equal ones, one with the fewest
/// attachments. It is never empty, and is cheap to clone.
///
/// A build is known by its index. They are in order of the first stat, best first, then of the second, and so on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Front {
    pub base: Build,
    /// The stats that were traded off.
    pub by: Vec<Stat>,
    pub(super) attachments: Arc<[Named<AttachmentFile>]>,
    pub(super) builds: Arc<Vec<FrontBuild>>,
}

impl Front {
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
