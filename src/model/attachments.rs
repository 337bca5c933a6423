//! Optics, and whatever else is fitted.

use super::{BLACK, Colour, DARK, GUNMETAL, Mounts, Piece, SAND, STEEL, Shape, SightLine, Zy};
use crate::weapon::{AttachmentFile, Class, Sight};

const COATED_GLASS: Colour = Colour(0x6c, 0xb8, 0xd8);
const SCOPE_GLASS: Colour = Colour(0x24, 0x4c, 0x78);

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

    pub(super) fn bipod(&mut self, (z, y): Zy) {
        self.bar((z - 1.2, z + 1.2), (y - 1.6, y), 3.0, DARK);
        for side in [-1.0, 1.0] {
            let leg = [[side, y - 1.0, z], [7.0 * side, y - 16.0, z - 3.0]];
            self.turned(leg, &[(0.0, 0.65), (0.6, 0.65), (0.6, 0.42), (0.93, 0.42), (1.0, 0.8)], GUNMETAL);
        }
    }

    /// Slots are free text, so an attachment's shape is guessed from the words in its slot and its name.
    pub(super) fn fit(&mut self, attachment: &AttachmentFile) {
        if attachment.sight().is_some() {
            return;
        }
        let (slot, name) = (attachment.slot_key(), attachment.name.to_lowercase());
        let Mounts { fore: (fore_z, fore_y), fore_radius, magazine_z, .. } = self.mounts;
        let (tip, under_y) = (self.muzzle_z, fore_y - fore_radius);
        if name.contains("suppress") || name.contains("silenc") {
            self.muzzle_z -= 13.0;
            let can = [(0.0, 1.6), (0.04, 2.0), (0.9, 2.0), (1.0, 1.3)];
            self.turned([[0.0, 0.0, self.muzzle_z], [0.0, 0.0, tip + 3.0]], &can, SAND);
        } else if slot.contains("muzzle") {
            self.muzzle_z -= 4.5;
            self.bar((self.muzzle_z, tip + 1.5), (-1.35, 1.35), 3.0, STEEL);
            self.slots((self.muzzle_z + 0.7, tip + 0.5), (-0.7, 0.7), 3.0, 1.6);
        } else if slot.contains("barrel") {
            self.muzzle_z -= 3.0;
            self.tube((self.muzzle_z, tip + 10.0), 0.0, 1.3, STEEL);
        } else if name.contains("bipod") {
            self.bipod((fore_z - 9.0, under_y + 0.3));
        } else if slot.contains("grip") && name.contains("angle") {
            let z = fore_z - 7.0;
            self.slab(&[(z - 5.0, under_y + 0.4), (z + 2.0, under_y + 0.4), (z - 3.4, under_y - 4.4)], 2.6, DARK);
        } else if slot.contains("grip") {
            let (z, ribs) = (fore_z - 8.5, [(0.0, 1.9), (0.15, 1.5), (0.5, 1.75), (0.85, 1.55), (1.0, 1.8)]);
            self.turned([[0.0, under_y + 0.5, z], [0.0, under_y - 9.0, z]], &ribs, DARK);
        } else if slot.contains("stock") {
            self.bar((14.0, 27.0), (-1.5, 2.5), 4.5, SAND);
        } else if slot.contains("mag") && name.contains("drum") {
            self.parts.retain(|part| part.piece != Piece::Magazine);
            self.moving(Piece::Magazine, |shape| {
                shape.bar((magazine_z - 2.6, magazine_z + 2.6), (-8.0, -3.5), 2.4, DARK);
                shape.tube((magazine_z - 3.2, magazine_z + 3.2), -13.0, 6.4, GUNMETAL);
                shape.tube((magazine_z - 3.6, magazine_z + 3.6), -13.0, 2.0, BLACK);
            });
        } else if !slot.contains("mag") {
            self.plate(-fore_radius - 0.8, (fore_z - 12.0, fore_z - 7.0), (fore_y - 0.9, fore_y + 1.3), 2.0, SAND);
        }
    }
}
