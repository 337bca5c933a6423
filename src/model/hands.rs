//! The shooter's gloved hands, and sleeves that reach out of sight.

use super::{Colour, Foregrip, Mounts, Piece, Shape, Xyz, Zy};
use crate::weapon::Class;

const GLOVE: Colour = Colour(0x4a, 0x46, 0x40);
/// The gloves have no fingertips, which makes each finger stand out from the weapon.
const SKIN: Colour = Colour(0xd2, 0x9c, 0x78);
const STRAP: Colour = Colour(0x26, 0x26, 0x28);
const SLEEVE: Colour = Colour(0x58, 0x66, 0x48);
const FINGER_RADIUS: f32 = 0.95;
const THUMB_RADIUS: f32 = 1.15;
const FINGER_PITCH: f32 = 2.0;

impl Shape {
    pub(super) fn hands(&mut self) {
        self.firing_hand();
        match self.class {
            Class::Pistol => self.cupping_hand(),
            Class::Shotgun => self.moving(Piece::Bolt, Self::supporting_hand),
            _ => self.supporting_hand(),
        }
    }

    /// From the knuckle to the tip. The glove ends at the first joint.
    fn finger(&mut self, joints: &[Xyz], radius: f32) {
        for (index, bone) in joints.windows(2).enumerate() {
            let (radius, paint) = if index == 0 { (1.12 * radius, GLOVE) } else { (radius, SKIN) };
            self.capsule([bone[0], bone[1]], radius, paint);
        }
    }

    /// A strap, a bare wrist, and a sleeve with a rolled cuff.
    fn forearm(&mut self, wrist: Xyz, elbow: Xyz) {
        let ends = [wrist, elbow];
        self.turned(ends, &[(-0.04, 2.4), (0.0, 2.65), (0.05, 2.65)], STRAP);
        self.turned(ends, &[(0.05, 2.35), (0.2, 2.8)], SKIN);
        self.turned(ends, &[(0.17, 3.0), (0.19, 3.6), (0.26, 3.7), (0.28, 3.4), (0.55, 4.3), (1.3, 5.0)], SLEEVE);
    }

    /// The right hand: three fingers around the grip, one on the trigger, and the thumb on the near side.
    fn firing_hand(&mut self) {
        self.capsule([[1.6, -6.0, 5.6], [1.8, -10.8, 7.4]], 2.5, GLOVE);
        self.capsule([[0.2, -5.6, 7.2], [1.4, -9.4, 10.0]], 2.3, GLOVE);
        for row in (0..3_u8).map(f32::from) {
            let (y, z) = (-8.3 - FINGER_PITCH * row, 2.0 + 0.65 * row);
            self.finger(&[[2.6, y, z + 3.0], [1.8, y, z], [-1.2, y, z - 0.3], [-2.2, y + 0.1, z + 2.0]], FINGER_RADIUS);
        }
        self.finger(&[[2.7, -5.4, 4.0], [2.4, -5.0, 0.2], [1.0, -5.3, -2.0], [-0.6, -5.5, -2.0]], 0.9 * FINGER_RADIUS);
        self.finger(&[[-0.8, -5.4, 7.6], [-2.4, -4.9, 4.6], [-2.5, -5.4, 1.8]], THUMB_RADIUS);
        self.forearm([1.8, -10.0, 11.5], [11.0, -22.0, 38.0]);
    }

    fn supporting_hand(&mut self) {
        let Mounts { fore: (z, y), .. } = self.mounts;
        match self.foregrip {
            Some(Foregrip::Vertical(top)) => self.fist(top),
            // It lies against the grip's slope.
            Some(Foregrip::Angled) => self.cradling_hand((z + 2.5, y - 1.6)),
            None => self.cradling_hand((z, y)),
        }
    }

    /// The left hand around a vertical grip, whose two ends stay in sight.
    fn fist(&mut self, (z, top_y): Zy) {
        let (y, wrist) = (top_y - 4.2, [-2.6, top_y - 8.2, z + 7.0]);
        self.capsule([[-1.2, y - 0.6, z + 3.4], [-1.2, y - 4.6, z + 3.4]], 2.1, GLOVE);
        self.capsule([[-1.4, y - 2.6, z + 3.6], wrist], 2.4, GLOVE);
        for row in (0..4_u8).map(f32::from) {
            let y = y - 0.9 * FINGER_PITCH * row;
            self.finger(
                &[[-2.5, y, z + 3.0], [-2.6, y, z + 0.8], [-1.6, y, z - 2.2], [1.8, y, z - 2.0]],
                0.85 * FINGER_RADIUS,
            );
        }
        self.finger(&[[0.4, y - 0.6, z + 4.0], [2.2, y + 0.6, z + 2.0], [2.6, y + 0.8, z - 0.6]], THUMB_RADIUS);
        self.forearm(wrist, [wrist[0] - 13.0, wrist[1] - 15.0, wrist[2] + 24.0]);
    }

    /// The left hand under a point of the handguard: the thumb along its near side, and the fingers around its far side.
    fn cradling_hand(&mut self, (z, y): Zy) {
        let fore_radius = self.mounts.fore_radius;
        // This many degrees round from the handguard's underside, toward the right.
        let around = |degrees: f32, gap: f32, z: f32| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            [sin * (fore_radius + gap), y - cos * (fore_radius + gap), z]
        };
        let wrist = around(-42.0, 4.6, z + 6.0);
        self.capsule([wrist, around(-5.0, 1.7, z - 2.2)], 2.3, GLOVE);
        self.capsule([wrist, around(5.0, 1.7, z + 2.0)], 2.3, GLOVE);
        for row in (0..4_u8).map(f32::from) {
            let z = z - 3.6 + FINGER_PITCH * row;
            let joints = [(10.0, 1.5, 0.0), (68.0, 1.2, -0.8), (108.0, 0.9, -1.5), (135.0, 0.8, -1.9)];
            self.finger(&joints.map(|(degrees, gap, ahead)| around(degrees, gap, z + ahead)), FINGER_RADIUS);
        }
        self.capsule([wrist, around(-58.0, 1.6, z + 1.6)], 1.9, GLOVE);
        let thumb = [(-56.0, 1.6, 1.8), (-82.0, 1.1, -1.0), (-104.0, 0.8, -3.4), (-108.0, 0.8, -5.2)];
        self.finger(&thumb.map(|(degrees, gap, ahead)| around(degrees, gap, z + ahead)), THUMB_RADIUS);
        self.forearm(wrist, [wrist[0] - 17.0, wrist[1] - 17.0, wrist[2] + 20.0]);
    }

    /// On a pistol, the left hand closes around the right.
    fn cupping_hand(&mut self) {
        self.capsule([[-2.8, -7.6, 4.6], [-3.0, -11.6, 6.2]], 2.2, GLOVE);
        self.capsule([[-2.8, -7.6, 5.4], [-3.6, -10.4, 9.4]], 2.2, GLOVE);
        for row in (0..4_u8).map(f32::from) {
            let (y, z) = (-8.2 - 0.9 * FINGER_PITCH * row, 0.2 + 0.65 * row);
            self.finger(&[[-3.6, y, z + 3.6], [-3.0, y, z + 0.6], [0.0, y, z - 0.4], [2.8, y, z + 0.6]], FINGER_RADIUS);
        }
        self.finger(&[[-3.4, -6.8, 4.4], [-3.0, -5.2, 0.6], [-2.2, -3.9, -2.6]], THUMB_RADIUS);
        self.forearm([-4.2, -11.0, 11.0], [-19.0, -23.0, 35.0]);
    }
}
