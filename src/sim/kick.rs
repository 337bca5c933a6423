//! The size and direction of one kick.

use super::{Angles, Beat, LaneAngles, Rules, lanes::Lanes, rng::KickDraw};
use crate::weapon::{
    file::{Keyframe, Then},
    loadout::KickForm,
};

/// What a kick is drawn from, before any multiplier.
#[derive(Clone, Copy)]
pub(super) enum Base {
    /// The deviation turns this kind, and not a drift.
    Turned {
        up_deg: (f64, f64),
        yaw_deg: (f64, f64),
        mirrored: bool,
    },
    Drift {
        yaw_deg: (f64, f64),
        pitch_deg: (f64, f64),
    },
}

impl Base {
    pub fn of(form: &KickForm, place: u32) -> Self {
        match *form {
            KickForm::Uniform { up_deg, yaw_deg, mirrored } => Self::Turned { up_deg, yaw_deg, mirrored },
            KickForm::Keyframes { ref kicks, then } => Self::listed(kicks, then, place as usize - 1),
        }
    }

    fn listed(kicks: &[Keyframe], then: Then, index: usize) -> Self {
        let looped_from = |first: usize| {
            let repeated = kicks.get(first..)?;
            repeated.get((index - first) % repeated.len().max(1))
        };
        let keyframe = match then {
            _ if index < kicks.len() => kicks.get(index),
            Then::Drift { yaw_deg, pitch_deg } => {
                return Self::Drift { yaw_deg: yaw_deg.ends(), pitch_deg: pitch_deg.ends() };
            }
            Then::RepeatLast => kicks.last(),
            Then::Loop => looped_from(0),
            Then::LoopFrom(entry) => looped_from(entry.0 as usize - 1),
            Then::Stop => None,
        };
        let (yaw, up) = keyframe.map_or((0.0, 0.0), |kick| (kick.yaw.0, kick.pitch.0));
        Self::Turned { up_deg: (up, up), yaw_deg: (yaw, yaw), mirrored: false }
    }
}

#[inline(always)]
pub(super) fn between<L: Lanes>((low, high): (f64, f64), share: L) -> L {
    share * (high - low) + low
}

/// The extremes of one shot's kick, over all that can be drawn.
pub(super) struct Reach {
    /// The furthest left and the furthest right.
    pub yaw_deg: (f64, f64),
    pub longest: f64,
    /// No kick is further than this from the nominal one. It is 0 for a kick that leaves nothing to chance.
    pub stray: f64,
}

impl Rules<'_> {
    #[inline(always)]
    fn scaled<L: Lanes>(&self, beat: &Beat, yaw_deg: L, pitch_deg: L) -> LaneAngles<L> {
        LaneAngles::new(yaw_deg * self.horizontal, pitch_deg * beat.multiplier * self.vertical)
    }

    /// The kick with every draw at its mean.
    pub(super) fn nominal_kick(&self, beat: &Beat) -> Angles {
        self.kick(beat, &Base::of(&self.loadout.recoil.form, beat.place), KickDraw::MEAN)
    }

    #[inline(always)]
    pub(super) fn kick<L: Lanes>(&self, beat: &Beat, base: &Base, draw: KickDraw<L>) -> LaneAngles<L> {
        match *base {
            Base::Turned { up_deg, yaw_deg, mirrored } => {
                let side_deg = between(yaw_deg, draw.size);
                // Most weapons have one upward size, and are spared working out the draw.
                let up_deg =
                    if up_deg.0 == up_deg.1 { side_deg.splat(up_deg.0) } else { between(up_deg, draw.climb()) };
                let kick = self.scaled(beat, if mirrored { draw.side * side_deg } else { side_deg }, up_deg);
                let deviation_deg = self.loadout.recoil.deviation_deg;
                if deviation_deg == 0.0 { kick } else { kick.turned((draw.turn * 2.0 - 1.0) * deviation_deg) }
            }
            Base::Drift { yaw_deg, pitch_deg } => {
                self.scaled(beat, between(yaw_deg, draw.size), between(pitch_deg, draw.turn))
            }
        }
    }

    /// The corners of the box from which a kick is drawn, and the most that it is then turned.
    fn corners(&self, beat: &Beat) -> ([Angles; 4], f64) {
        let ((left, right), (low, high), deviation_deg) = match Base::of(&self.loadout.recoil.form, beat.place) {
            Base::Turned { up_deg, yaw_deg, mirrored } => {
                let widest = yaw_deg.0.abs().max(yaw_deg.1.abs());
                (if mirrored { (-widest, widest) } else { yaw_deg }, up_deg, self.loadout.recoil.deviation_deg)
            }
            Base::Drift { yaw_deg, pitch_deg } => (yaw_deg, pitch_deg, 0.0),
        };
        let corners = [(left, low), (left, high), (right, low), (right, high)];
        (corners.map(|(yaw_deg, pitch_deg)| self.scaled(beat, yaw_deg, pitch_deg)), deviation_deg)
    }

    /// Whether this shot's kick is the same in every run.
    pub fn has_fixed_kick(&self, beat: &Beat) -> bool {
        let (corners, deviation_deg) = self.corners(beat);
        deviation_deg == 0.0 && corners.iter().all(|corner| *corner == corners[0])
    }

    pub(super) fn reach(&self, beat: &Beat) -> Reach {
        let (corners, deviation_deg) = self.corners(beat);
        let most = |measure: &dyn Fn(Angles) -> f64| corners.into_iter().map(measure).fold(f64::MIN, f64::max);
        let rightmost = |kick: Angles| {
            if deviation_deg == 0.0 {
                return kick.yaw_deg;
            }
            let can_point_right = libm::atan2(kick.pitch_deg, kick.yaw_deg).abs().to_degrees() <= deviation_deg;
            let [one, other] = [deviation_deg, -deviation_deg].map(|by| kick.turned(by).yaw_deg);
            if can_point_right { kick.length() } else { one.max(other) }
        };
        let nominal = self.nominal_kick(beat);
        let longest = most(&Angles::length);
        let chord = 2.0 * longest * libm::sin(deviation_deg.to_radians() / 2.0);
        Reach {
            yaw_deg: (-most(&|kick| rightmost(kick * -1.0)), most(&rightmost)),
            longest,
            stray: most(&|kick| (kick - nominal).length()) + chord,
        }
    }
}
