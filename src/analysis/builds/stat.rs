//! The stats that builds trade against each other, and how each attachment moves them.

use std::ops::{Index, IndexMut};

use crate::{
    store::OptionalNumber,
    weapon::{AttachmentFile, Loadout, Stacking, loadout::Stack, units::Percent},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stat {
    Vertical,
    Horizontal,
    Buildup,
    Spread,
    HipSpread,
    MovingSpread,
    Damage,
    Rpm,
    Range,
    FirstShot,
    Magazine,
    Cost,
}

impl Stat {
    pub const ALL: [Self; 12] = [
        Self::Vertical,
        Self::Horizontal,
        Self::Buildup,
        Self::Spread,
        Self::HipSpread,
        Self::MovingSpread,
        Self::Damage,
        Self::Rpm,
        Self::Range,
        Self::FirstShot,
        Self::Magazine,
        Self::Cost,
    ];

    /// The word that `--by` takes.
    pub fn id(self) -> &'static str {
        match self {
            Self::Vertical => "vertical",
            Self::Horizontal => "horizontal",
            Self::Buildup => "buildup",
            Self::Spread => "spread",
            Self::HipSpread => "hip_spread",
            Self::MovingSpread => "moving_spread",
            Self::Damage => "damage",
            Self::Rpm => "rpm",
            Self::Range => "range",
            Self::FirstShot => "first_shot",
            Self::Magazine => "magazine",
            Self::Cost => "cost",
        }
    }

    pub fn more_is_better(self) -> bool {
        matches!(self, Self::Damage | Self::Rpm | Self::Range | Self::Magazine)
    }

    /// The number turned so that less is better.
    #[inline]
    pub fn badness(self, number: f64) -> f64 {
        if self.more_is_better() { -number } else { number }
    }

    /// The percentages on this stat. `None` for the two stats that are not factors.
    fn stack(self, loadout: &Loadout) -> Option<&Stack> {
        let factors = &loadout.factors;
        match self {
            Self::Vertical => Some(&factors.vertical),
            Self::Horizontal => Some(&factors.horizontal),
            Self::Buildup => Some(&factors.buildup),
            Self::Spread => Some(&factors.spread),
            Self::HipSpread => Some(&factors.hip_spread),
            Self::MovingSpread => Some(&factors.moving_spread),
            Self::Damage => Some(&factors.damage),
            Self::Rpm => Some(&factors.rpm),
            Self::Range => Some(&factors.range),
            Self::FirstShot => Some(&factors.first_shot),
            Self::Magazine | Self::Cost => None,
        }
    }

    /// The field in which an attachment states its percentage on this stat.
    pub(super) fn percentage(self, file: &mut AttachmentFile) -> Option<&mut Option<Percent>> {
        match self {
            Self::Vertical => Some(&mut file.vertical_pct),
            Self::Horizontal => Some(&mut file.horizontal_pct),
            Self::Buildup => Some(&mut file.buildup_pct),
            Self::Spread => Some(&mut file.spread_pct),
            Self::HipSpread => Some(&mut file.hip_spread_pct),
            Self::MovingSpread => Some(&mut file.moving_spread_pct),
            Self::Damage => Some(&mut file.damage_pct),
            Self::Rpm => Some(&mut file.rpm_pct),
            Self::Range => Some(&mut file.range_pct),
            Self::FirstShot => Some(&mut file.first_shot_pct),
            Self::Magazine | Self::Cost => None,
        }
    }

    /// The running total after one more attachment, whose effect is as in [`Stats::effects_of`].
    #[inline]
    pub(super) fn add(self, stacking: Stacking, total: f64, effect: f64) -> f64 {
        match self {
            _ if effect == 0.0 => total,
            Self::Magazine => effect,
            Self::Cost => total + effect,
            _ => stacking.add(total, effect),
        }
    }

    /// What a running total comes to: a factor, a number of rounds or a cost.
    #[inline]
    pub(super) fn value(self, stacking: Stacking, total: f64) -> f64 {
        match self {
            Self::Magazine | Self::Cost => total,
            _ => stacking.factor(total),
        }
    }
}

/// One number for each [`Stat`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stats([f64; Stat::ALL.len()]);

impl Stats {
    #[inline]
    pub(super) fn from_fn(number: impl FnMut(Stat) -> f64) -> Self {
        Self(Stat::ALL.map(number))
    }

    /// A loadout's factors, its magazine and its cost.
    pub fn of(loadout: &Loadout) -> Self {
        Self::from_fn(|stat| match stat.stack(loadout) {
            Some(stack) => stack.factor,
            None if stat == Stat::Magazine => loadout.magazine.into(),
            None => loadout.cost,
        })
    }

    /// The running totals onto which further attachments are added.
    pub(super) fn totals_of(loadout: &Loadout) -> Self {
        let values = Self::of(loadout);
        Self::from_fn(|stat| stat.stack(loadout).map_or(values[stat], Stack::total))
    }

    /// An attachment's percentages, its rounds and its cost. Each is 0 where it changes nothing.
    pub(super) fn effects_of(file: &AttachmentFile) -> Self {
        let mut file = file.clone();
        Self::from_fn(|stat| match stat.percentage(&mut file) {
            Some(pct) => pct.number_or(0.0),
            None if stat == Stat::Magazine => file.magazine.number_or(0.0),
            None => file.cost.number_or(0.0),
        })
    }
}

impl Index<Stat> for Stats {
    type Output = f64;

    #[inline]
    fn index(&self, stat: Stat) -> &f64 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    #[inline]
    fn index_mut(&mut self, stat: Stat) -> &mut f64 {
        &mut self.0[stat as usize]
    }
}
