//! A recording with the same inputs and the same random draws, under another set-up.

use std::sync::Arc;

use super::Recording;
use crate::{
    sim::{Input, Layer, Layers},
    weapon::{
        Build, Loadout, Stacking, Stance,
        units::{Distance, Percent},
    },
};

/// What to change. Each choice holds for the whole recording, in place of whatever was recorded.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WhatIf {
    pub build: Option<Build>,
    pub vertical_pct: Option<Percent>,
    pub horizontal_pct: Option<Percent>,
    pub stacking: Option<Stacking>,
    pub stance: Option<Stance>,
    pub distance: Option<Distance>,
    pub aimed: Option<bool>,
    pub moving: Option<bool>,
    pub no_armour: Option<bool>,
    pub off: Vec<Layer>,
    pub seed: Option<u64>,
}

impl WhatIf {
    pub fn build(&self, recorded: &Build) -> Build {
        let build = self.build.as_ref().unwrap_or(recorded).clone();
        Build {
            vertical_pct: self.vertical_pct.unwrap_or(build.vertical_pct),
            horizontal_pct: self.horizontal_pct.unwrap_or(build.horizontal_pct),
            stacking: self.stacking.or(build.stacking),
            ..build
        }
    }

    pub fn layers(&self, mut recorded: Layers) -> Layers {
        for &layer in &self.off {
            recorded.set(layer, false);
        }
        recorded
    }

    fn input(&self, recorded: &Input) -> Option<Input> {
        Some(match recorded {
            Input::Stance(_) if self.stance.is_some() => return None,
            Input::Distance(_) if self.distance.is_some() => return None,
            Input::Aimed(_) if self.aimed.is_some() => return None,
            Input::Moving(_) if self.moving.is_some() => return None,
            Input::NoArmour(_) if self.no_armour.is_some() => return None,
            Input::Layers(layers) => Input::Layers(self.layers(*layers)),
            Input::Loadout(loadout) if self.build(&loadout.build) != loadout.build => {
                Input::Loadout(Arc::new(Loadout::from(self.build(&loadout.build))))
            }
            other => other.clone(),
        })
    }

    pub fn apply(&self, recording: &Recording) -> Recording {
        if *self == Self::default() {
            return recording.clone();
        }
        let start = &recording.header.start;
        // The changes go in as inputs, so that a new stance or distance keeps the aim just as it does live.
        let changes = [
            self.input(&Input::Loadout(start.loadout.clone())),
            self.input(&Input::Layers(start.conditions.layers)),
            self.distance.map(Input::Distance),
            self.stance.map(Input::Stance),
            self.aimed.map(Input::Aimed),
            self.moving.map(Input::Moving),
            self.no_armour.map(Input::NoArmour),
        ];
        let mut gun = start.restore();
        for change in changes.iter().flatten() {
            gun.apply(start.time_s, change, &mut |_| {});
        }

        let mut changed = recording.edited(|input| self.input(input));
        changed.header.start = gun.snapshot().with_slack_of(start);
        changed.header.start.seed = self.seed.unwrap_or(start.seed);
        changed
    }
}
