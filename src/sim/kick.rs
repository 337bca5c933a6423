//! The size and direction of one kick.

use super::{Angles, Rules, rng::KickDraw};
use crate::weapon::{
    file::{Keyframe, Then},
    loadout::KickForm,
};

/// What a kick is drawn from, before any multiplier.
#[derive(Clone, Copy)]
enum Base {
    /// The deviation turns this kind, and not a drift.
    Turned {
        up_deg: f64,
        yaw_deg: (f64, f64),
        mirrored: bool,
    },
    Drift {
        yaw_deg: (f64, f64),
        pitch_deg: (f64, f64),
    },
}

impl Base {
    #[inline]
    fn of(form: &KickForm, shot: u32) -> Self {
        match *form {
            KickForm::Uniform { up_deg, yaw_deg, mirrored } => {
                Self::Turned { up_deg: between(up_deg, 0.5), yaw_deg, mirrored }
            }
            KickForm::Keyframes { ref kicks, then } => Self::listed(kicks, then, shot as usize - 1),
        }
    }

    fn listed(kicks: &[Keyframe], then: Then, index: usize) -> Self {
        let keyframe = match then {
            _ if index < kicks.len() => kicks.get(index),
            Then::Drift { yaw_deg, pitch_deg } => {
                return Self::Drift { yaw_deg: yaw_deg.ends(), pitch_deg: pitch_deg.ends() };
            }
            Then::RepeatLast => kicks.last(),
            Then::Loop => kicks.get(index % kicks.len().max(1)),
            Then::Stop => None,
        };
        let (yaw, up_deg) = keyframe.map_or((0.0, 0.0), |kick| (kick.yaw.0, kick.pitch.0));
        Self::Turned { up_deg, yaw_deg: (yaw, yaw), mirrored: false }
    }
}

#[inline]
pub(super) fn between((low, high): (f64, f64), share: f64) -> f64 {
    low + (high - low) * share
}

impl Rules<'_> {
    #[inline]
    fn scaled(&self, shot: u32, yaw_deg: f64, pitch_deg: f64) -> Angles {
        Angles::new(yaw_deg * self.horizontal, pitch_deg * self.loadout.recoil.multiplier(shot) * self.vertical)
    }

    #[inline]
    pub(super) fn kick(&self, shot: u32, draw: KickDraw) -> Angles {
        let recoil = &self.loadout.recoil;
        match Base::of(&recoil.form, shot) {
            Base::Turned { up_deg, yaw_deg, mirrored } => {
                let side = if mirrored { draw.side } else { 1.0 };
                let kick = self.scaled(shot, side * between(yaw_deg, draw.size), up_deg);
                let deviation_deg = recoil.deviation_deg;
                if deviation_deg == 0.0 { kick } else { kick.turned(deviation_deg * (2.0 * draw.turn - 1.0)) }
            }
            Base::Drift { yaw_deg, pitch_deg } => {
                self.scaled(shot, between(yaw_deg, draw.size), between(pitch_deg, draw.turn))
            }
        }
    }

    /// The furthest left and furthest right that this shot's kick can go.
    pub(super) fn yaw_reach(&self, shot: u32) -> (f64, f64) {
        let (up_deg, ends, deviation_deg) = match Base::of(&self.loadout.recoil.form, shot) {
            Base::Turned { up_deg, yaw_deg: (a, b), mirrored } => {
                let widest = a.abs().max(b.abs());
                (up_deg, if mirrored { [-widest, widest] } else { [a, b] }, self.loadout.recoil.deviation_deg)
            }
            Base::Drift { yaw_deg: (a, b), .. } => (0.0, [a, b], 0.0),
        };
        let [a, b] = ends.map(|yaw_deg| self.scaled(shot, yaw_deg, up_deg));
        let rightmost = |kick: Angles| {
            let can_point_right = libm::atan2(kick.pitch_deg, kick.yaw_deg).abs().to_degrees() <= deviation_deg;
            let [one, other] = [deviation_deg, -deviation_deg].map(|by| kick.turned(by).yaw_deg);
            if can_point_right { kick.length() } else { one.max(other) }
        };
        (-rightmost(a * -1.0).max(rightmost(b * -1.0)), rightmost(a).max(rightmost(b)))
    }
}
