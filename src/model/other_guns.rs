//! The submachine gun, the shotgun and the pistol.

use super::{BLACK, BRASS, Cycling, DARK, GUNMETAL, Mounts, Piece, SHELL_RED, STEEL, Shape, SightLine, Style, WOOD};

impl Shape {
    pub(super) fn submachine_gun(&mut self, style: Style) {
        self.stroke = 4.5;
        self.tube((-14.0, 9.0), 0.9, 1.85, GUNMETAL);
        self.tube((-28.0, -14.0), 1.9, 0.95, GUNMETAL);
        self.bar((-13.0, 9.4), (-2.2, 0.9), 3.5, GUNMETAL);
        self.slab(&[(-6.0, -2.0), (8.6, -2.0), (7.0, -4.3), (-6.0, -4.3)], 3.3, style.furniture);
        self.bar((-11.6, -6.4), (-6.2, -2.0), 3.0, DARK);
        self.plate(-1.75, (1.4, 4.2), (-3.3, -2.7), 0.4, STEEL);
        self.pin((-5.0, -3.2), 3.3);
        self.pin((7.4, -1.2), 3.5);
        self.bolt_handle(-11.5, -0.5, 3.5);
        self.slab(&[(-27.0, -1.8), (-13.0, -3.4), (-13.0, 1.2), (-27.0, 1.2)], 4.6, style.furniture);
        self.slots((-25.5, -15.0), (-0.9, 0.2), 4.6, 2.2);
        self.tube((-31.0, -27.0), 0.0, 0.85, DARK);
        self.flash_hider(-34.5);
        if style.furniture == WOOD {
            self.butt(9.4, style);
        } else {
            for x in [-1.9, 1.9] {
                self.rod([[x, -1.0, 2.0], [x, -1.0, 27.0]], 0.42, STEEL);
            }
            self.bar((26.5, 28.2), (-8.0, 1.0), 4.6, BLACK);
        }
        self.pistol_grip(style.furniture);
        self.box_magazine(-7.2, 3.6, 1.1 * style.magazine_cm, 3.4, GUNMETAL);

        let top_y = self.rail((-8.0, 7.5), 2.6);
        self.mounts = Mounts { top_y, fore: (-20.5, -0.7), fore_radius: 2.5, ..self.mounts };
        if style.has_irons {
            self.sight_line = SightLine { y: 6.4, front_z: -26.5, rear_z: 6.0, eye_z: 21.0 };
            self.bar((-27.6, -25.8), (1.0, 5.1), 1.3, DARK);
            self.ring((-27.2, -26.2), self.sight_line.y, (1.3, 1.55), DARK);
            self.front_post(5.0, false);
            self.aperture(top_y);
        }
    }

    /// A pump action, with spare shells on its side.
    pub(super) fn shotgun(&mut self, style: Style) {
        (self.cycling, self.stroke) = (Cycling::Manual, 7.0);
        self.slab(&[(-14.0, -4.2), (8.0, -4.2), (8.0, 0.0), (4.0, 1.7), (-14.0, 1.7)], 3.9, GUNMETAL);
        self.tube((-60.0, -14.0), 0.2, 1.2, DARK);
        self.bar((-44.0, -15.0), (0.2, 1.8), 3.0, GUNMETAL);
        self.slots((-43.0, -16.0), (0.7, 1.2), 3.0, 2.4);
        self.tube((-54.0, -14.0), -2.5, 1.15, GUNMETAL);
        self.bar((-51.5, -50.0), (-3.8, 1.5), 2.7, BLACK);
        self.muzzle_z = -60.0;
        self.pin((5.5, -3.0), 3.9);
        self.plate(-2.5, (-11.6, -1.0), (-2.9, -0.9), 2.6, BLACK);
        for z in (0..4_u8).map(|shell| -10.0 + 2.4 * f32::from(shell)) {
            self.rod([[-2.9, -5.2, z], [-2.9, -0.3, z]], 0.95, SHELL_RED);
            self.turned([[-2.9, -0.3, z], [-2.9, 0.8, z]], &[(0.0, 1.0), (0.8, 1.0), (0.8, 1.1), (1.0, 1.1)], BRASS);
        }
        self.pistol_grip(DARK);
        self.butt(8.0, Style { furniture: WOOD, ..style });
        self.moving(Piece::Bolt, |shape| {
            let swell = [(0.0, 1.8), (0.08, 2.3), (0.92, 2.3), (1.0, 1.9)];
            shape.turned([[0.0, -2.5, -40.0], [0.0, -2.5, -22.0]], &swell, WOOD);
            for z in (0..6_u8).map(|groove| -37.5 + 2.5 * f32::from(groove)) {
                shape.tube((z, z + 0.4), -2.5, 2.34, BLACK);
            }
        });
        self.moving(Piece::Magazine, |shape| shape.tube((-11.0, -5.0), -3.8, 0.95, SHELL_RED));

        let top_y = self.rail((-12.0, 3.5), 1.6);
        self.mounts = Mounts { top_y, fore: (-29.0, -2.5), fore_radius: 2.3, magazine_z: -8.0 };
        if style.has_irons {
            self.sight_line = SightLine { y: 5.0, front_z: -56.0, rear_z: 2.0, eye_z: 18.0 };
            self.front_post(1.0, true);
            self.aperture(top_y);
        }
    }

    pub(super) fn pistol(&mut self, style: Style) {
        self.stroke = 3.6;
        self.slab(&[(-12.0, -3.0), (6.4, -3.9), (7.8, -2.2), (6.4, -1.2), (-12.0, -1.2)], 2.7, style.furniture);
        self.slots((-11.0, -6.0), (-2.9, -2.3), 2.7, 1.2);
        self.plate(-1.45, (-1.0, 2.6), (-1.9, -1.3), 0.35, BLACK);
        self.pin((-3.4, -2.1), 2.7);
        self.pistol_grip(style.furniture);
        self.tube((-13.6, -4.0), 0.1, 0.7, DARK);
        self.slab(&[(6.2, -1.2), (7.0, -1.4), (7.9, 0.4), (7.2, 0.7)], 0.7, DARK);
        self.muzzle_z = -13.6;
        self.moving(Piece::Magazine, |shape| {
            shape.slab(&[(2.4, -4.0), (5.0, -4.0), (8.0, -14.0), (5.0, -14.0)], 2.2, STEEL);
            shape.bar((4.2, 8.8), (-14.7, -13.7), 3.2, BLACK);
        });
        self.mounts = Mounts { top_y: 1.6, fore: (-6.0, -2.0), fore_radius: 1.2, magazine_z: 6.5 };
        // The sights ride on the slide, which moves along their own line.
        self.moving(Piece::Bolt, |shape| {
            shape.slab(&[(-13.0, -1.2), (6.4, -1.2), (6.1, 1.6), (-12.6, 1.6), (-13.0, 1.0)], 2.8, STEEL);
            shape.slots((1.4, 5.8), (-0.8, 0.9), 2.8, 0.7);
            shape.slots((-11.6, -9.0), (-0.8, 0.9), 2.8, 0.7);
            shape.bar((-4.6, -0.6), (1.0, 1.63), 1.5, DARK);
            if style.has_irons {
                shape.sight_line = SightLine { y: 2.6, front_z: -11.4, rear_z: 5.6, eye_z: 36.0 };
                shape.front_post(1.5, false);
                shape.notch(1.5);
            }
        });
    }
}
