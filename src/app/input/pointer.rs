//! Turns the motion that a system reports into a mouse's counts. Not every system reports counts, or each only once.

use bevy::prelude::*;

/// A mouse soon sends less than this along some axis. A position almost never does.
const LEAST_POSITION: f32 = 50.0;
/// After this many motions that were all positions by that measure, they are taken for positions.
const POSITIONS_TO_BE_SURE: u32 = 3;
/// Windows and tablets give a position from 0 to 65,535, and X11 servers in pixels, of which none has this many.
const MOST_PIXELS: f32 = 16_384.0;
const PIXELS_PER_WIDE_UNIT: f32 = 1_920.0 / 65_535.0;

/// A motion without a twin adds this much doubt, and one with a twin takes 1 off. One lone motion is no proof, since
/// the twins begin a moment after the mouse is taken.
const DOUBT_PER_LONE_MOTION: u32 = 4;
const MOST_DOUBT: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// This many motions have come, and each could be a position.
    Unknown(u32),
    Mouse,
    /// A remote desktop, a virtual machine or a tablet, whose positions winit passes on as if they were motions.
    Positions,
}

pub(crate) struct Pointer {
    /// On X11, each motion of a held mouse comes twice on most servers.
    pub may_have_twins: bool,
    kind: Kind,
    last: Vec2,
    /// How many times in a row `last` has come.
    repeats: u32,
    doubt: u32,
    has_wide_units: bool,
}

impl Pointer {
    pub fn new(may_have_twins: bool) -> Self {
        Self { may_have_twins, kind: Kind::Unknown(0), last: Vec2::ZERO, repeats: 0, doubt: 0, has_wide_units: false }
    }

    /// Give it every motion, held or not, so that it knows the kind of pointer before the first turn.
    pub fn counts(&mut self, motion: Vec2, is_held: bool) -> Vec2 {
        self.kind = match self.kind {
            Kind::Unknown(_) if motion.min_element() < LEAST_POSITION => Kind::Mouse,
            Kind::Unknown(seen) if seen + 1 < POSITIONS_TO_BE_SURE => Kind::Unknown(seen + 1),
            Kind::Positions if motion.min_element() < 0.0 => Kind::Mouse,
            Kind::Unknown(_) | Kind::Positions => Kind::Positions,
            Kind::Mouse => Kind::Mouse,
        };
        let last = std::mem::replace(&mut self.last, motion);
        if self.kind == Kind::Positions {
            self.has_wide_units |= motion.max_element() > MOST_PIXELS;
            return (motion - last) * if self.has_wide_units { PIXELS_PER_WIDE_UNIT } else { 1.0 };
        }
        if is_held && self.may_have_twins && self.is_twin(motion == last) { Vec2::ZERO } else { motion }
    }

    /// The mouse has just been taken, so the next motion is the first of its pair.
    pub fn begin_hold(&mut self) {
        self.repeats = 0;
    }

    fn is_twin(&mut self, is_repeat: bool) -> bool {
        if !is_repeat {
            self.doubt = match self.repeats % 2 {
                0 => self.doubt.saturating_sub(1),
                _ => (self.doubt + DOUBT_PER_LONE_MOTION).min(MOST_DOUBT),
            };
            self.repeats = 0;
        }
        self.repeats += 1;
        self.repeats.is_multiple_of(2) && self.doubt <= DOUBT_PER_LONE_MOTION
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pull(pointer: &mut Pointer, motions: &[f32]) -> f32 {
        motions.iter().map(|&down| pointer.counts(Vec2::new(0.0, down), true).y).sum()
    }

    #[test]
    fn a_steady_pull_counts_once_whether_or_not_the_server_sends_twins() {
        let (mut with_twins, mut without) = (Pointer::new(true), Pointer::new(true));
        assert_eq!(pull(&mut with_twins, &[7.0, 1.0, 1.0, 2.0, 2.0, 3.0, 3.0]), 13.0);
        assert_eq!(pull(&mut with_twins, &[4.0; 20]), 40.0);
        assert_eq!(pull(&mut without, &[1.0, 2.0, 3.0]), 6.0);
        assert_eq!(pull(&mut without, &[4.0; 10]), 40.0);
    }

    #[test]
    fn positions_turn_by_their_change_and_a_fast_mouse_is_not_taken_for_them() {
        for (unit, start) in [(1.0, Vec2::new(600.0, 300.0)), (65_535.0 / 1_920.0, Vec2::splat(30_000.0))] {
            let mut pointer = Pointer::new(true);
            for step in [0.0, 1.0, 2.0] {
                pointer.counts(start + step * unit, false);
            }
            let counts = pointer.counts(start + Vec2::new(-8.0, 12.0) * unit, true);
            assert!(counts.abs_diff_eq(Vec2::new(-10.0, 10.0), 0.01), "{counts}");
        }
        let mut mouse = Pointer::new(false);
        let flick = [2.0, 200.0, 210.0, 220.0, 215.0].map(Vec2::splat);
        assert_eq!(flick.map(|motion| mouse.counts(motion, true)), flick);
    }
}
