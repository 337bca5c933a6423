//! Rifles of three families, the machine gun and the sniper rifle.

use super::{
    BLACK, BRASS, Colour, Cycling, DARK, GUNMETAL, Mounts, OLIVE, Piece, STEEL, Shape, SightLine, Style, WOOD,
};

const BAKELITE: Colour = Colour(0xa4, 0x4a, 0x22);

impl Shape {
    /// A rail along the top, and a stock on a tube. `extra` lengthens the barrel and the handguard.
    pub(super) fn carbine(&mut self, style: Style, extra: f32) {
        let fore_end = -38.0 - 0.6 * extra;
        self.bar((-15.0, 7.0), (-1.6, 2.2), 3.5, GUNMETAL);
        self.slab(&[(-12.4, -1.4), (7.4, -1.4), (6.2, -4.2), (-12.4, -4.2)], 3.2, DARK);
        self.slab(&[(-12.6, -3.0), (-4.6, -3.0), (-4.8, -7.8), (-12.8, -6.8)], 3.5, DARK);
        self.bar((6.4, 8.0), (1.3, 2.1), 4.6, DARK);
        self.plate(-1.7, (1.6, 4.2), (-2.9, -2.3), 0.4, STEEL);
        self.plate(-1.8, (-4.9, -3.9), (-3.2, -1.0), 0.5, GUNMETAL);
        self.pin((-11.2, -2.3), 3.5);
        self.pin((5.6, -2.2), 3.2);
        self.bolt_handle(-12.5, 0.3, 3.5);

        self.bar((fore_end, -15.0), (-2.4, 2.2), 4.4, style.furniture);
        self.bar((-16.0, -14.6), (-2.6, 2.25), 4.6, DARK);
        self.slots((fore_end + 1.5, -17.0), (-0.5, 0.45), 4.4, 4.0);
        self.tube((-50.0 - extra, fore_end), 0.0, 0.85, DARK);
        self.flash_hider(-54.0 - extra);

        if style.is_skeleton {
            self.skeleton_stock(7.0, STEEL);
        } else {
            self.tube((7.0, 24.0), 0.1, 1.5, DARK);
            self.slab(&[(15.0, -2.4), (28.0, -10.0), (29.5, -10.0), (29.5, 1.9), (15.0, 1.9)], 3.9, style.furniture);
            self.bar((29.5, 30.8), (-10.2, 2.0), 4.1, BLACK);
        }
        self.pistol_grip(style.furniture);
        let (length, curve) = if extra > 0.0 { (0.7 * style.magazine_cm, 0.5) } else { (style.magazine_cm, 3.2) };
        self.box_magazine(-5.4, 6.4, length, curve, style.furniture);

        let top_y = self.rail((fore_end + 0.5, 6.2), 2.2);
        self.mounts = Mounts { top_y, fore: (-25.0, -0.1), fore_radius: 2.5, ..self.mounts };
        if style.has_irons {
            self.sight_line = SightLine { y: 6.6, front_z: fore_end + 3.0, rear_z: 4.0, eye_z: 19.0 };
            self.front_post(top_y, true);
            self.aperture(top_y);
        }
    }

    /// A stamped receiver, a gas tube over the barrel, and wood.
    pub(super) fn kalashnikov(&mut self, style: Style, extra: f32) {
        self.bar((-16.0, 10.0), (-3.9, 1.0), 3.8, GUNMETAL);
        let cover = [(0.0, 1.8), (0.9, 1.8), (0.97, 1.5), (1.0, 1.0)];
        self.turned([[0.0, 0.9, -12.0], [0.0, 0.9, 10.2]], &cover, DARK);
        for z in [-6.0, -1.0, 4.0] {
            self.tube((z, z + 0.6), 0.9, 1.92, DARK);
        }
        self.plate(-1.9, (-10.5, -7.0), (-3.0, -2.0), 0.1, BLACK);
        for place in [(-14.5, -2.8), (-13.0, -1.2), (-1.0, -2.6), (2.0, -2.9), (8.4, -1.6)] {
            self.pin(place, 3.8);
        }
        self.bolt_handle(-11.0, -0.2, 3.8);

        self.slab(&[(-18.5, 0.0), (-12.0, 0.0), (-12.0, 3.3), (-18.5, 3.7)], 2.5, GUNMETAL);
        self.slab(&[(-33.0, -2.0), (-21.0, -2.8), (-16.0, -3.6), (-16.0, 0.9), (-33.0, 0.9)], 4.3, style.furniture);
        self.tube((-31.0, -19.0), 2.1, 1.6, style.furniture);
        self.bar((-34.0, -32.8), (-2.1, 1.1), 4.0, GUNMETAL);
        self.tube((-42.0, -31.0), 2.1, 0.85, GUNMETAL);
        self.slab(&[(-45.5, -0.9), (-41.5, -0.9), (-41.5, 3.0), (-42.8, 3.0)], 1.9, DARK);
        self.tube((-53.0 - extra, -32.0), 0.0, 0.85, DARK);
        self.tube((-50.0, -33.0), -1.5, 0.25, STEEL);
        self.flash_hider(-57.0 - extra);

        let fittings = if style.furniture == WOOD { BAKELITE } else { GUNMETAL };
        self.pistol_grip(fittings);
        self.butt(10.0, style);
        let (length, curve) = if extra > 0.0 { (0.55 * style.magazine_cm, 1.5) } else { (style.magazine_cm, 8.0) };
        self.box_magazine(-6.0, 6.5, length, curve, fittings);
        self.mounts = Mounts { top_y: 2.7, fore: (-25.0, -0.5), fore_radius: 2.4, ..self.mounts };
        if style.has_irons {
            self.sight_line = SightLine { y: 5.6, front_z: -50.0 - extra, rear_z: -11.5, eye_z: 20.0 };
            self.front_post(-0.5, true);
            self.notch(3.0);
        }
    }

    /// The magazine is behind the grip.
    pub(super) fn bullpup(&mut self, style: Style) {
        let body = [(-17.0, -3.0), (10.0, -4.6), (30.0, -9.0), (30.0, 1.4), (-14.0, 1.8), (-17.0, 0.8)];
        self.slab(&body, 4.8, style.furniture);
        self.bar((30.0, 31.4), (-9.2, 1.5), 5.0, BLACK);
        self.bar((-22.0, 5.0), (0.2, 3.0), 3.4, GUNMETAL);
        self.bar((-26.0, -16.0), (-2.4, 0.6), 3.6, DARK);
        self.slots((-13.0, -3.0), (-1.6, -0.8), 4.8, 3.0);
        self.pin((4.0, -2.4), 4.8);
        self.bolt_handle(-20.0, 1.9, 3.4);
        self.tube((-39.0, -22.0), 0.0, 0.95, DARK);
        self.flash_hider(-43.0);
        self.pistol_grip(style.furniture);
        self.slab(&[(-9.0, -3.0), (-7.5, -3.0), (4.8, -13.6), (3.2, -14.0)], 1.5, style.furniture);
        self.box_magazine(21.0, 6.0, style.magazine_cm, 2.0, DARK);

        let top_y = self.rail((-21.5, 4.5), 3.0);
        self.mounts = Mounts { top_y, fore: (-20.0, -0.6), fore_radius: 2.3, ..self.mounts };
        if style.has_irons {
            self.sight_line = SightLine { y: 7.2, front_z: -19.5, rear_z: 3.0, eye_z: 19.0 };
            self.front_post(top_y, true);
            self.aperture(top_y);
        }
    }

    /// Fed by a belt from a box.
    pub(super) fn machine_gun(&mut self, style: Style) {
        self.bar((-20.0, 11.0), (-4.6, 1.6), 5.2, DARK);
        self.slab(&[(-17.0, 1.4), (9.0, 1.4), (7.5, 3.4), (-14.0, 3.8), (-17.0, 3.0)], 5.8, GUNMETAL);
        for place in [(-18.0, -3.2), (-2.0, -3.4), (9.0, -3.2), (9.0, 0.4)] {
            self.pin(place, 5.2);
        }
        self.bolt_handle(-4.5, -1.2, 5.2);
        self.bar((-38.0, -20.0), (-4.0, -0.2), 5.0, style.furniture);
        self.bar((-43.0, -20.0), (-0.4, 2.2), 3.6, GUNMETAL);
        self.slots((-42.0, -21.0), (0.4, 1.3), 3.6, 2.6);
        self.tube((-61.0, -43.0), 0.0, 1.15, DARK);
        self.tube((-50.0, -38.0), -2.4, 0.9, GUNMETAL);
        self.flash_hider(-65.0);
        // The carrying handle is folded to the right, out of the sights' way.
        self.rod([[1.0, 1.5, -21.0], [5.0, 4.6, -23.0]], 0.45, DARK);
        self.capsule([[5.0, 4.6, -23.0], [5.0, 4.6, -32.0]], 1.1, style.furniture);
        self.bipod = Some(((-47.0, -2.4), STEEL));
        self.pistol_grip(style.furniture);
        self.butt(11.0, style);
        self.moving(Piece::Magazine, |shape| {
            shape.bar((-17.0, -6.0), (-16.0, -6.0), 14.0, OLIVE);
            shape.bar((-17.3, -5.7), (-7.4, -5.8), 14.5, DARK);
            for (sin, cos) in (0..8_u8).map(|round| (0.215 * f32::from(round)).sin_cos()) {
                let (x, y) = (-2.6 - 3.8 * sin, -5.0 + 6.4 * cos);
                shape.turned([[x, y, -8.0], [x, y, -15.5]], &[(0.0, 0.56), (0.62, 0.52), (1.0, 0.08)], BRASS);
            }
        });

        let top_y = self.rail((-10.0, 6.5), 3.5);
        self.mounts = Mounts { top_y, fore: (-28.0, -1.6), fore_radius: 2.8, magazine_z: -11.0 };
        if style.has_irons {
            self.sight_line = SightLine { y: 7.8, front_z: -55.0, rear_z: 5.0, eye_z: 22.0 };
            self.front_post(0.0, true);
            self.aperture(top_y);
        }
    }

    /// A bolt action in a chassis.
    pub(super) fn sniper_rifle(&mut self, style: Style) {
        (self.cycling, self.stroke) = (Cycling::Manual, 7.0);
        self.slab(&[(-39.0, -2.8), (-13.0, -4.6), (10.0, -4.6), (10.0, -0.3), (-39.0, -0.3)], 5.0, style.furniture);
        self.slots((-37.0, -17.0), (-2.0, -1.2), 5.0, 4.6);
        for z in [-14.0, -3.0, 7.5] {
            self.pin((z, -2.8), 5.0);
        }
        self.tube((-15.0, 6.0), 0.2, 1.8, GUNMETAL);
        self.turned([[0.0, 0.0, -15.0], [0.0, 0.0, -74.0]], &[(0.0, 1.4), (1.0, 0.95)], DARK);
        self.bar((-80.0, -73.0), (-1.2, 1.2), 3.2, GUNMETAL);
        self.slots((-79.2, -73.6), (-0.7, 0.7), 3.2, 1.8);
        self.muzzle_z = -80.0;
        self.moving(Piece::Bolt, |shape| {
            shape.tube((-2.0, 9.0), 0.3, 1.1, STEEL);
            shape.rod([[0.0, 0.4, 7.2], [-4.4, -0.4, 8.0]], 0.4, STEEL);
            shape.capsule([[-4.2, -0.4, 8.0], [-5.2, -0.6, 8.2]], 0.95, BLACK);
        });
        self.pistol_grip(style.furniture);
        self.butt(10.0, style);
        self.bar((18.0, 28.0), (-0.8, 1.2), 3.2, DARK);
        self.box_magazine(-5.2, 8.0, 0.3 * style.magazine_cm, 0.0, DARK);

        let top_y = self.rail((-14.0, 5.0), 1.9);
        self.mounts = Mounts { top_y, fore: (-26.0, -1.5), fore_radius: 2.7, ..self.mounts };
        if style.has_irons {
            self.sight_line = SightLine { y: 5.8, front_z: -70.0, rear_z: 3.5, eye_z: 20.0 };
            self.front_post(0.0, true);
            self.aperture(top_y);
        }
    }
}
