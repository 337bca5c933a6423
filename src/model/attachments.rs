//! Optics, and whatever else is fitted.

use super::{BLACK, BRASS, Colour, DARK, Foregrip, Form, GUNMETAL, Mounts, Piece, STEEL, Shape, SightLine, Zy};
use crate::weapon::{
    Class, Sight,
    part::{Muzzle, PartKind},
};

const COATED_GLASS: Colour = Colour(0x6c, 0xb8, 0xd8);
const SCOPE_GLASS: Colour = Colour(0x24, 0x4c, 0x78);
/// Fitted parts have a colour that no weapon has, so that they are seen at a glance.
const FITTED: Colour = Colour(0xc4, 0x38, 0x2c);
const COPPER: Colour = Colour(0xc8, 0x72, 0x48);

impl Mounts {
    /// A point on the handguard's underside, this far ahead of its middle.
    fn under(self, ahead: f32) -> Zy {
        (self.fore.0 - ahead, self.fore.1 - self.fore_radius)
    }

    pub(super) fn for_bipod(self) -> Zy {
        self.under(9.0)
    }
}

impl Shape {
    pub(super) fn optic(&mut self, sight: Sight) {
        let top_y = self.mounts.top_y;
        match sight {
            Sight::Irons => {}
            Sight::RedDot if self.class == Class::Pistol => {
                self.sight_line = SightLine { y: top_y + 2.0, front_z: 1.0, rear_z: 2.0, eye_z: 27.0 };
                self.bar((0.5, 5.0), (top_y, top_y + 0.5), 2.6, DARK);
                self.lens_tube(1.45, 1.7);
            }
            Sight::RedDot => {
                let y = top_y + 3.7;
                self.sight_line = SightLine { y, front_z: -1.6, rear_z: 0.5, eye_z: 16.5 };
                self.optic_mount((-3.8, 1.4), y - 2.0);
                self.lens_tube(1.95, 2.2);
                self.turrets(-0.7, 2.0);
            }
            Sight::Prism => {
                let y = top_y + 4.0;
                self.sight_line = SightLine { y, front_z: 0.8, rear_z: 3.5, eye_z: 15.5 };
                self.optic_mount((-3.0, 3.0), y - 2.5);
                self.lens_tube(2.45, 2.7);
                self.turrets(1.8, 2.5);
            }
            Sight::Scope => self.scope(top_y + 3.8),
        }
    }

    fn optic_mount(&mut self, (front, back): (f32, f32), up_to_y: f32) {
        let top_y = self.mounts.top_y;
        self.bar((front, back), (top_y - 0.5, top_y + 0.6), 2.9, DARK);
        self.bar((front + 0.8, back - 0.8), (top_y, up_to_y), 1.9, GUNMETAL);
        self.rod([[-2.0, top_y, (front + back) / 2.0], [1.8, top_y, (front + back) / 2.0]], 0.5, STEEL);
    }

    /// An open tube around the sight line, with a lens in its front.
    fn lens_tube(&mut self, inner: f32, outer: f32) {
        let SightLine { y, front_z, rear_z, .. } = self.sight_line;
        self.ring((front_z, rear_z), y, (inner, outer), DARK);
        self.ring((rear_z - 0.5, rear_z + 0.05), y, (inner + 0.05, outer + 0.14), GUNMETAL);
        self.moving(Piece::Glass, |shape| shape.tube((front_z, front_z + 0.05), y, inner + 0.1, COATED_GLASS));
    }

    /// The knobs for elevation and windage, on a tube of this radius.
    fn turrets(&mut self, z: f32, radius: f32) {
        let y = self.sight_line.y;
        self.rod([[0.0, y + radius, z], [0.0, y + radius + 1.0, z]], 0.85, GUNMETAL);
        self.rod([[radius, y, z], [radius + 1.0, y, z]], 0.85, GUNMETAL);
    }

    fn scope(&mut self, y: f32) {
        let (front_z, rear_z) = (-19.0, 9.0);
        self.sight_line = SightLine { y, front_z, rear_z, eye_z: 15.0 };
        let stations = [(0.0, 2.6), (0.2, 2.6), (0.34, 1.5), (0.72, 1.5), (0.8, 2.1), (1.0, 2.1)];
        self.turned([[0.0, y, front_z], [0.0, y, rear_z]], &stations, DARK);
        self.ring((rear_z - 1.0, rear_z + 0.5), y, (1.8, 2.25), BLACK);
        self.tube((rear_z, rear_z + 0.1), y, 1.85, SCOPE_GLASS);
        self.tube((3.4, 4.8), y, 2.25, GUNMETAL);
        self.tube((front_z - 0.2, front_z + 0.8), y, 2.72, GUNMETAL);
        self.tube((-6.0, -2.6), y, 1.85, DARK);
        self.turrets(-4.3, 1.8);
        for z in [-8.6, -1.0] {
            self.tube((z, z + 1.5), y, 1.85, GUNMETAL);
            self.bar((z, z + 1.5), (self.mounts.top_y - 0.4, y - 1.0), 2.6, GUNMETAL);
        }
    }

    /// Nothing, if it has no bipod. Folded, the legs lie forward along the barrel.
    /// One that is an attachment is always down, since it always acts.
    pub(super) fn bipod_legs(&mut self, is_down: bool) {
        let Some(((z, y), paint)) = self.bipod else { return };
        let is_down = is_down || paint == FITTED;
        self.bar((z - 1.2, z + 1.2), (y - 1.6, y + 1.5), 3.0, DARK);
        for side in [-1.0, 1.0] {
            let foot = if is_down { [9.0 * side, y - 16.0, z - 5.0] } else { [1.4 * side, y - 1.0, z - 13.0] };
            let stations = [(0.0, 0.75), (0.6, 0.75), (0.6, 0.5), (0.92, 0.5), (0.94, 1.0), (1.0, 1.0)];
            self.turned([[side, y - 1.0, z], foot], &stations, paint);
        }
    }

    pub(super) fn suppressor(&mut self, length: f32, paint: Colour) {
        let tip = self.muzzle_z;
        self.muzzle_z -= length;
        let can = [(0.0, 1.6), (0.04, 2.1), (0.9, 2.1), (1.0, 1.3)];
        self.turned([[0.0, 0.0, self.muzzle_z], [0.0, 0.0, tip + 3.0]], &can, paint);
        self.tube((tip - 1.0, tip), 0.0, 2.16, DARK);
    }

    pub(super) fn vertical_grip(&mut self, paint: Colour) {
        let (z, y) = self.mounts.under(4.0);
        let ribs = [(0.0, 2.2), (0.16, 1.7), (0.5, 1.9), (0.84, 1.7), (0.9, 2.2), (1.0, 2.2)];
        self.turned([[0.0, y + 0.5, z], [0.0, y - 14.0, z]], &ribs, paint);
        self.bar((z - 3.2, z + 3.2), (y - 1.0, y + 0.4), 3.2, paint);
        self.foregrip = Some(Foregrip::Vertical((z, y)));
    }

    fn muzzle_device(&mut self, muzzle: Muzzle) {
        let (front, back) = (self.muzzle_z - 5.5, self.muzzle_z + 1.5);
        match muzzle {
            Muzzle::Suppressor => return self.suppressor(13.0, FITTED),
            // Its ports open to the sides.
            Muzzle::Brake => {
                self.bar((front, back), (-1.5, 1.5), 4.2, FITTED);
                self.slots((front + 0.8, back - 1.0), (-0.9, 0.9), 4.2, 1.8);
            }
            // Its ports open upward.
            Muzzle::Compensator => {
                self.tube((front, back), 0.0, 1.6, FITTED);
                self.slots((front + 0.8, back - 1.5), (0.6, 1.65), 3.0, 1.4);
            }
            Muzzle::Plain => {
                self.turned([[0.0, 0.0, front], [0.0, 0.0, back]], &[(0.0, 1.15), (0.4, 1.55), (1.0, 1.55)], FITTED);
            }
        }
        self.muzzle_z = front;
    }

    /// A sleeve over the end of the barrel, which reaches this far beyond it.
    fn barrel(&mut self, beyond: f32, sleeve: f32, radius: f32) {
        let back = self.muzzle_z + sleeve;
        self.muzzle_z -= beyond;
        self.tube((self.muzzle_z, back), 0.0, radius, STEEL);
        self.tube((self.muzzle_z + 0.6, self.muzzle_z + 2.2), 0.0, radius + 0.2, FITTED);
    }

    /// Sights, magazines and light stocks are drawn with the weapon, and a bolt or a load is inside it.
    pub(super) fn fit(&mut self, kind: PartKind) {
        let Mounts { fore: (fore_z, fore_y), fore_radius, magazine_z, .. } = self.mounts;
        match kind {
            PartKind::Muzzle(muzzle) => self.muzzle_device(muzzle),
            PartKind::LongBarrel => self.barrel(9.0, 7.0, 1.25),
            PartKind::HeavyBarrel => self.barrel(2.0, 13.0, 1.6),
            PartKind::ShortBarrel => {
                let cut = (fore_z - 17.0).clamp(self.muzzle_z, self.muzzle_z + 7.0) - self.muzzle_z;
                self.shorten(cut);
                self.barrel(0.5, 5.0, 1.3);
            }
            PartKind::Bipod => self.bipod = Some((self.bipod.map_or(self.mounts.for_bipod(), |own| own.0), FITTED)),
            PartKind::VerticalGrip => self.vertical_grip(FITTED),
            PartKind::AngledGrip => {
                let (z, y) = self.mounts.under(3.0);
                self.slab(
                    &[(z - 8.0, y + 0.4), (z + 5.0, y + 0.4), (z - 5.5, y - 5.6), (z - 8.0, y - 5.6)],
                    2.8,
                    FITTED,
                );
                self.foregrip = Some(Foregrip::Angled);
            }
            PartKind::HeavyStock => {
                self.slab(&[(15.0, -2.0), (31.0, -11.5), (31.0, 1.0), (15.0, 1.0)], 4.6, FITTED);
                self.bar((16.0, 28.0), (0.5, 3.0), 4.2, DARK);
                self.bar((31.0, 33.4), (-11.8, 1.4), 4.8, BLACK);
            }
            PartKind::Drum => {
                self.parts.retain(|part| part.piece != Piece::Magazine);
                self.moving(Piece::Magazine, |shape| {
                    shape.bar((magazine_z - 2.6, magazine_z + 2.6), (-8.0, -3.5), 2.4, DARK);
                    for (half_width, radius, paint) in [(3.2, 6.6, FITTED), (3.6, 2.0, DARK)] {
                        shape.rod([-half_width, half_width].map(|x| [x, -13.0, magazine_z - 1.0]), radius, paint);
                    }
                });
            }
            PartKind::Other => {
                self.plate(-fore_radius - 0.8, (fore_z - 8.0, fore_z - 3.0), (fore_y - 0.9, fore_y + 1.3), 2.0, FITTED);
            }
            PartKind::Sight(_) | PartKind::LightStock | PartKind::Magazine | PartKind::Bolt | PartKind::Ammunition => {}
        }
    }

    /// Takes this much off the barrel: all that is near its end moves back.
    fn shorten(&mut self, cut: f32) {
        let near_z = self.muzzle_z + 10.0;
        let pull = |z: &mut f32| *z += if *z < near_z { cut } else { 0.0 };
        for part in &mut self.parts {
            match &mut part.form {
                Form::Slab { outline, .. } => outline.iter_mut().for_each(|(z, _)| pull(z)),
                Form::Turned { ends, .. } => ends.iter_mut().for_each(|[_, _, z]| pull(z)),
                Form::Ring { along: (front, back), .. } => [front, back].into_iter().for_each(pull),
            }
        }
        pull(&mut self.sight_line.front_z);
        pull(&mut self.muzzle_z);
    }

    /// A part by itself, as its picture shows it.
    pub fn of_part(kind: PartKind) -> Self {
        let mut shape = Self::empty(Class::Rifle);
        match kind {
            PartKind::Sight(Sight::Irons) => {
                shape.sight_line = SightLine { y: 3.0, front_z: -5.0, rear_z: 3.0, eye_z: 20.0 };
                shape.rail((-7.0, 5.0), -0.9);
                shape.front_post(0.0, true);
                shape.aperture(0.0);
            }
            PartKind::Sight(sight) => shape.optic(sight),
            PartKind::Magazine => shape.box_magazine(0.0, 6.4, 20.0, 5.0, FITTED),
            PartKind::LightStock => shape.skeleton_stock(0.0, FITTED),
            PartKind::Bolt => {
                shape.turned(
                    [[0.0, 0.0, -8.0], [0.0, 0.0, 8.0]],
                    &[(0.0, 0.8), (0.15, 0.8), (0.2, 1.5), (1.0, 1.5)],
                    STEEL,
                );
                shape.bar((-3.0, 1.0), (1.0, 2.8), 1.6, FITTED);
                shape.slots((0.0, 7.0), (-0.4, 0.4), 3.0, 2.2);
            }
            PartKind::Ammunition => {
                for y in [-1.3, 0.0, 1.3] {
                    let ends = [[0.0, y, 3.0], [0.0, y, -3.0]];
                    shape.turned(ends, &[(0.0, 0.55), (0.58, 0.5), (0.66, 0.34), (0.74, 0.34)], BRASS);
                    shape.turned(ends, &[(0.74, 0.3), (0.87, 0.26), (1.0, 0.03)], COPPER);
                }
            }
            _ => shape.fit(kind),
        }
        shape.bipod_legs(true);
        shape
    }

    /// Where on the weapon a part of this kind goes.
    pub fn place_of(&self, kind: PartKind) -> Zy {
        let Mounts { top_y, fore, magazine_z, .. } = self.mounts;
        match kind {
            PartKind::Sight(_) => (-2.0, top_y),
            PartKind::Muzzle(_) => (self.muzzle_z + 2.0, 0.0),
            PartKind::LongBarrel | PartKind::HeavyBarrel | PartKind::ShortBarrel => {
                ((fore.0 - 18.0).max(self.muzzle_z + 6.0), 0.0)
            }
            PartKind::VerticalGrip | PartKind::AngledGrip | PartKind::Bipod => self.mounts.under(4.0),
            PartKind::HeavyStock | PartKind::LightStock => (22.0, -1.0),
            PartKind::Drum | PartKind::Magazine => (magazine_z - 1.0, -12.5),
            PartKind::Ammunition => (magazine_z, -5.0),
            PartKind::Bolt => (-9.5, 0.2),
            PartKind::Other => fore,
        }
    }
}
