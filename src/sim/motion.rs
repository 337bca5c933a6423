//! Motion that is only seen: the weapon model's animation, shake and sway. It reads shots and never moves a bullet.

use std::{f64::consts::TAU, sync::Arc};

use super::{
    Angles, Gun, Shot,
    kick::between,
    rng::{Purpose, scramble, unit},
};
use crate::weapon::{
    Loadout, Stance,
    loadout::Stack,
    looks::{Curve, Looks, ease},
};

/// Bounds the work of a frame when a long curve meets a very high rate of fire.
const MAX_JOLTS: usize = 64;
/// The width of the breathing figure over its height.
const BREATH_ASPECT: f64 = 0.6;

/// However hard a set-up kicks, the model and the view move no more than this many times the bare weapon's.
const MOST_MOTION: f64 = 2.5;

/// How hard a set-up kicks on each axis, against the bare weapon fired standing.
#[derive(Clone, Copy, Default)]
struct Strength {
    up: f64,
    side: f64,
}

impl Strength {
    fn of(loadout: &Loadout, stance: Stance) -> Self {
        let scaled = |axis: &Stack| (loadout.recoil.stance.get(stance) * axis.factor).min(MOST_MOTION);
        Self { up: scaled(&loadout.factors.vertical), side: scaled(&loadout.factors.horizontal) }
    }

    /// For the model's translation and then its rotation, along and about x, y and z.
    fn on_each_axis(self) -> [[f64; 3]; 2] {
        [[self.side, self.up, self.up], [self.up, self.side, self.side]]
    }
}

/// One shot's animation.
#[derive(Clone)]
struct Jolt {
    time_s: f64,
    loadout: Arc<Loadout>,
    single: bool,
    target: [[f64; 3]; 2],
    /// Just after the shot.
    trauma: f64,
}

impl Jolt {
    /// The curves, and how far along them this moment is.
    fn curves(&self, time_s: f64) -> (&[[Curve; 3]; 2], f64) {
        let looks = &self.loadout.looks;
        let elapsed_s = time_s - self.time_s;
        if self.single { (&looks.single, elapsed_s) } else { (&looks.auto, elapsed_s / self.loadout.interval_s) }
    }

    fn is_over(&self, time_s: f64) -> bool {
        let (curves, along) = self.curves(time_s);
        curves.as_flattened().iter().all(|curve| along >= curve.end())
    }
}

/// How far the weapon model is from rest: x to the right, y up and z toward the shooter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ModelPose {
    pub translation_cm: [f64; 3],
    pub rotation_deg: [f64; 3],
}

#[derive(Clone, Default)]
pub(crate) struct Motion {
    jolts: Vec<Jolt>,
    trauma: f64,
    trauma_s: f64,
    /// Of the last shot.
    strength: Strength,
}

impl Motion {
    pub fn add(&mut self, shot: &Shot) {
        let time_s = shot.context.time_s;
        let looks = &shot.context.loadout.looks;
        self.trauma = (self.trauma_at(looks, time_s) + looks.trauma).min(1.0);
        self.trauma_s = time_s;

        let mut stream = shot.discharge.key.stream(Purpose::Looks, shot.discharge.number);
        let mut draw = || stream.uniform();
        let mut target = looks.targets.map(|axes| axes.map(|range| between(range, draw())));
        self.strength = Strength::of(&shot.context.loadout, shot.context.conditions.stance);
        for (travel, scale) in target.as_flattened_mut().iter_mut().zip(self.strength.on_each_axis().as_flattened()) {
            *travel *= scale;
        }
        self.jolts.retain(|jolt| !jolt.is_over(time_s));
        if self.jolts.len() == MAX_JOLTS {
            self.jolts.remove(0);
        }
        let loadout = shot.context.loadout.clone();
        self.jolts.push(Jolt { time_s, loadout, single: shot.opens_run, target, trauma: self.trauma });
    }

    /// Forgets the shots after this time, so that a gun which is put back and fires them again does not shake twice.
    pub fn rewind(&mut self, time_s: f64) {
        self.jolts.retain(|jolt| jolt.time_s <= time_s);
        (self.trauma, self.trauma_s) = self.jolts.last().map_or((0.0, 0.0), |jolt| (jolt.trauma, jolt.time_s));
    }

    /// Every curve starts and ends at 0 and the shots' curves are summed, so the model never jumps.
    pub fn model(&self, time_s: f64) -> ModelPose {
        let mut sum = [[0.0; 3]; 2];
        for jolt in &self.jolts {
            let (curves, along) = jolt.curves(time_s);
            let channels = curves.as_flattened().iter().zip(jolt.target.as_flattened());
            for (total, (curve, target)) in sum.as_flattened_mut().iter_mut().zip(channels) {
                *total += target * curve.at(along);
            }
        }
        ModelPose { translation_cm: sum[0], rotation_deg: sum[1] }
    }

    fn trauma_at(&self, looks: &Looks, time_s: f64) -> f64 {
        (self.trauma - looks.fade_per_s * (time_s - self.trauma_s).max(0.0)).max(0.0)
    }

    pub fn shake_amplitude_deg(&self, looks: &Looks, time_s: f64) -> f64 {
        looks.shake_deg * self.trauma_at(looks, time_s).powi(2)
    }

    /// The shake's yaw and pitch, and its roll in degrees.
    pub fn shake(&self, looks: &Looks, time_s: f64) -> (Angles, f64) {
        let amplitude_deg = self.shake_amplitude_deg(looks, time_s);
        let [yaw, pitch, roll] = [1, 2, 3].map(|channel| amplitude_deg * noise(channel, time_s * looks.shake_hz));
        let Strength { up, side } = self.strength;
        (Angles::new(yaw * side, pitch * up), roll * side)
    }
}

impl Gun {
    /// Whether the shooter looks down its sights. A weapon without any is always at the hip.
    pub fn is_aimed(&self) -> bool {
        self.conditions().aimed && self.loadout().has_sights
    }

    /// How much the range magnifies the view for it.
    pub fn sight_zoom(&self) -> f64 {
        if self.is_aimed() { self.loadout().sight_zoom() } else { 1.0 }
    }
}

/// The slow figure of eight of breathing.
pub(crate) fn breath(looks: &Looks, stance: Stance, time_s: f64) -> Angles {
    let calm = match stance {
        Stance::Stand => 1.0,
        Stance::Crouch => 0.6,
        Stance::Prone => 0.3,
    };
    let phase = TAU * looks.breath_hz * time_s;
    Angles::new(BREATH_ASPECT * libm::sin(phase / 2.0), libm::sin(phase)) * (calm * looks.breath_deg)
}

/// Smooth noise in −1..1 with one random value at each whole `position`.
fn noise(channel: u64, position: f64) -> f64 {
    let value = |cell: f64| 2.0 * unit(scramble(channel << 56 ^ cell as u64)) - 1.0;
    let cell = position.floor();
    between((value(cell), value(cell + 1.0)), ease(position - cell))
}
