//! The shooter's whole body, for an observer and as the picture of a stance.

use super::{Colour, Shape};
use crate::{
    sim::eye_height_m,
    weapon::{Class, Stance, units::CM_PER_M},
};

const CLOTH: Colour = Colour(0x9f, 0xb0, 0x8a);
const SKIN: Colour = Colour(0xe0, 0xb8, 0x98);
const RIFLE: Colour = Colour(0x70, 0x76, 0x80);

impl Shape {
    /// A plain figure on the ground, with its eye above the origin.
    pub fn shooter(stance: Stance) -> Self {
        let mut shape = Self::empty(Class::Rifle);
        let eye = (eye_height_m(stance) * CM_PER_M) as f32;
        // The height and the distance behind the eye of the hip, then of each knee and foot.
        let (hip, legs) = match stance {
            Stance::Stand => ((92.0, 12.0), [[(50.0, -6.0), (5.0, -10.0)], [(50.0, 22.0), (5.0, 40.0)]]),
            Stance::Crouch => ((36.0, 30.0), [[(50.0, -18.0), (5.0, -18.0)], [(8.0, 4.0), (8.0, 52.0)]]),
            Stance::Prone => ((14.0, 80.0), [[(10.0, 120.0), (8.0, 160.0)]; 2]),
        };
        let joint = |x: f32, (y, z): (f32, f32)| [x, y, z];
        let chest = if stance == Stance::Prone { (16.0, 32.0) } else { (eye - 26.0, 13.0) };
        shape.capsule([[0.0, eye - 3.0, 9.0], [0.0, eye + 6.0, 9.0]], 10.5, SKIN);
        shape.capsule([joint(0.0, chest), joint(0.0, hip)], 15.0, CLOTH);
        for (x, [knee, foot]) in [-11.0, 11.0].into_iter().zip(legs) {
            shape.capsule([joint(x, hip), joint(x, knee)], 9.0, CLOTH);
            shape.capsule([joint(x, knee), joint(x, foot)], 7.0, CLOTH);
            let elbow = [1.5 * x, (eye - 32.0).max(5.0), -10.0];
            shape.capsule([joint(1.6 * x, chest), elbow], 5.5, CLOTH);
            shape.capsule([elbow, [5.0, eye - 14.0, x - 25.0]], 4.5, CLOTH);
        }
        shape.bar((-70.0, 10.0), (eye - 11.0, eye - 3.0), 5.0, RIFLE);
        shape
    }
}
