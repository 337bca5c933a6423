//! The parts that many weapons share: grips, stocks, rails, magazines and iron sights.

use super::{BLACK, Colour, DARK, Extent, GUNMETAL, Piece, STEEL, Shape, SightLine, Style};

/// The front post ends in a bright fibre, so that it shows against the dark wall.
const FIBRE: Colour = Colour(0x8c, 0xff, 0x5a);
const RAIL_HEIGHT: f32 = 0.9;

/// Each `pitch` along an extent.
fn every((front, back): Extent, pitch: f32) -> impl Iterator<Item = f32> {
    (0_u8..).map(move |index| front + pitch * f32::from(index)).take_while(move |z| z + pitch / 2.0 <= back)
}

impl Shape {
    /// A row of dark slots that show on both sides of something this wide.
    pub(super) fn slots(&mut self, along: Extent, heights: Extent, width: f32, pitch: f32) {
        for z in every(along, pitch) {
            self.bar((z, z + 0.62 * pitch), heights, width + 0.06, BLACK);
        }
    }

    /// Returns the height of its top.
    pub(super) fn rail(&mut self, along: Extent, y: f32) -> f32 {
        self.bar(along, (y - 0.1, y + 0.5), 1.7, BLACK);
        for z in every(along, 1.6) {
            self.bar((z, z + 0.95), (y + 0.4, y + RAIL_HEIGHT), 2.1, GUNMETAL);
        }
        y + RAIL_HEIGHT
    }

    /// The heads of a pin through something this wide.
    pub(super) fn pin(&mut self, (z, y): (f32, f32), width: f32) {
        let reach = width / 2.0 + 0.12;
        self.rod([[-reach, y, z], [reach, y, z]], 0.32, STEEL);
    }

    /// With the trigger and its guard.
    pub(super) fn pistol_grip(&mut self, paint: Colour) {
        self.slab(&[(1.4, -3.6), (5.8, -3.6), (9.0, -13.2), (8.2, -14.0), (4.6, -13.6)], 3.1, paint);
        self.bar((-4.4, 2.6), (-7.4, -6.9), 1.2, DARK);
        self.bar((-4.6, -4.1), (-7.2, -3.4), 1.2, DARK);
        self.slab(&[(-1.0, -3.6), (-0.2, -3.6), (-1.1, -6.2), (-1.6, -6.1)], 0.6, STEEL);
    }

    pub(super) fn skeleton_stock(&mut self, from_z: f32, paint: Colour) {
        let to_z = from_z + 22.0;
        self.rod([[0.0, -0.4, from_z], [0.0, -0.4, to_z]], 0.7, paint);
        self.rod([[0.0, -2.8, from_z], [0.0, -10.0, to_z]], 0.6, paint);
        self.bar((to_z - 0.4, to_z + 1.2), (-11.2, 0.6), 3.2, BLACK);
    }

    /// A fixed stock with a rubber pad.
    pub(super) fn butt(&mut self, from_z: f32, style: Style) {
        if style.is_skeleton {
            return self.skeleton_stock(from_z, STEEL);
        }
        let (to_z, paint) = (from_z + 22.0, style.furniture);
        self.slab(&[(from_z, -3.8), (to_z, -11.0), (to_z, -0.6), (from_z + 7.0, -0.2), (from_z, 0.4)], 3.7, paint);
        self.bar((to_z, to_z + 1.4), (-11.2, -0.4), 4.0, BLACK);
    }

    /// A box magazine that hangs from `back_z` and curves forward by `curve`.
    pub(super) fn box_magazine(&mut self, back_z: f32, depth: f32, length: f32, curve: f32, paint: Colour) {
        const STEPS: u8 = 4;
        self.mounts.magazine_z = back_z - depth / 2.0;
        let level = |step: u8| {
            let share = f32::from(step) / f32::from(STEPS);
            (back_z - curve * share * share, -4.0 - length * share)
        };
        self.moving(Piece::Magazine, |shape| {
            for ((z0, y0), (z1, y1)) in (0..STEPS).map(|step| (level(step), level(step + 1))) {
                shape.slab(&[(z0 - depth, y0 + 0.6), (z0, y0 + 0.6), (z1, y1), (z1 - depth, y1)], 2.4, paint);
                // A rib runs down each side.
                let [front, back] = [0.62 * depth, 0.38 * depth];
                shape.slab(&[(z0 - front, y0), (z0 - back, y0), (z1 - back, y1), (z1 - front, y1)], 2.75, paint);
            }
            let (z, y) = level(STEPS);
            shape.bar((z - depth - 0.4, z + 0.3), (y - 0.7, y + 0.2), 2.9, BLACK);
        });
    }

    /// A slot in the left of a receiver this wide, with the bolt and its handle in it.
    pub(super) fn bolt_handle(&mut self, front_z: f32, y: f32, width: f32) {
        let (side, stroke) = (-width / 2.0, self.stroke);
        self.plate(side, (front_z - 0.4, front_z + stroke + 4.0), (y - 0.6, y + 0.6), 0.1, BLACK);
        self.moving(Piece::Bolt, |shape| {
            shape.plate(side, (front_z, front_z + 3.6), (y - 0.45, y + 0.45), 0.24, STEEL);
            let ends = [[side, y, front_z + 0.8], [side - 2.0, y, front_z + 0.8]];
            shape.turned(ends, &[(0.0, 0.3), (0.45, 0.3), (0.55, 0.55), (1.0, 0.5)], STEEL);
        });
    }

    pub(super) fn flash_hider(&mut self, muzzle_z: f32) {
        self.tube((muzzle_z, muzzle_z + 4.6), 0.0, 1.2, GUNMETAL);
        self.bar((muzzle_z + 0.6, muzzle_z + 3.2), (-0.2, 0.2), 2.45, BLACK);
        self.muzzle_z = muzzle_z;
    }

    /// Its tip is on the sight line. The ears stop short of that, to leave the target in sight.
    pub(super) fn front_post(&mut self, base_y: f32, has_ears: bool) {
        let SightLine { y, front_z: z, .. } = self.sight_line;
        if has_ears {
            self.slab(&[(z - 1.4, base_y), (z + 1.8, base_y), (z + 0.6, y - 1.8), (z - 0.6, y - 1.8)], 1.1, DARK);
            for x in [-0.6, 0.6] {
                self.plate(x, (z - 0.5, z + 0.5), (y - 2.0, y - 0.9), 0.12, DARK);
            }
        }
        self.bar((z - 0.4, z), (base_y, y - 0.3), 0.22, DARK);
        self.bar((z - 0.4, z), (y - 0.3, y), 0.22, FIBRE);
    }

    /// A thin ring around the sight line, on a stalk.
    pub(super) fn aperture(&mut self, base_y: f32) {
        let SightLine { y, rear_z: z, .. } = self.sight_line;
        self.bar((z - 1.4, z + 0.6), (base_y, base_y + 0.6), 2.1, DARK);
        self.bar((z - 0.3, z), (base_y, y - 0.93), 0.26, DARK);
        self.ring((z - 0.15, z), y, (0.9, 0.97), GUNMETAL);
    }

    /// Two narrow blades whose tops are level with the sight line.
    pub(super) fn notch(&mut self, base_y: f32) {
        let SightLine { y, rear_z: z, .. } = self.sight_line;
        self.bar((z - 1.0, z), (base_y, base_y.max(y - 1.2) + 0.3), 1.6, DARK);
        self.bar((z - 0.5, z), (base_y, y - 0.8), 0.8, DARK);
        for x in [-0.65, 0.65] {
            self.plate(x, (z - 0.4, z), (y - 1.0, y), 0.2, DARK);
            self.plate(x, (z, z + 0.03), (y - 0.24, y - 0.08), 0.16, Colour(0xf4, 0xf4, 0xe8));
        }
    }
}
