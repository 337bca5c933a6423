//! Weapons whose outlines are their own: each is drawn when its name is in a weapon's.

use super::{BLACK, BRASS, DARK, GUNMETAL, Mounts, Piece, STEEL, Shape, SightLine, Style};

impl Shape {
    /// A bullpup under one long carrying handle, which has the sights on it.
    pub(super) fn famas(&mut self, style: Style) {
        self.slab(&[(-27.0, -3.4), (12.0, -4.4), (30.0, -10.0), (30.0, 1.6), (-27.0, 1.6)], 4.6, style.furniture);
        self.bar((30.0, 31.2), (-10.2, 1.7), 4.8, BLACK);
        self.bar((10.0, 24.0), (1.0, 3.0), 4.0, DARK);
        self.slots((-25.0, -12.0), (-1.4, -0.4), 4.6, 3.0);
        self.slab(&[(-27.0, 1.0), (-23.0, 1.0), (-22.5, 8.0), (-25.0, 8.0)], 2.4, DARK);
        self.slab(&[(4.0, 1.0), (9.5, 1.0), (7.0, 8.0), (4.5, 8.0)], 2.4, DARK);
        self.bar((-25.0, 7.0), (6.2, 8.0), 2.6, DARK);
        self.bolt_handle(-14.0, 0.6, 4.6);
        self.tube((-41.0, -27.0), 0.0, 0.9, DARK);
        self.flash_hider(-45.0);
        self.pistol_grip(DARK);
        self.box_magazine(20.0, 5.8, 0.9 * style.magazine_cm, 0.0, GUNMETAL);
        self.mounts = Mounts { top_y: 8.0, fore: (-18.0, -0.9), fore_radius: 2.5, ..self.mounts };
        if style.has_irons {
            self.sight_line = SightLine { y: 10.6, front_z: -23.5, rear_z: 5.0, eye_z: 21.0 };
            self.front_post(8.0, false);
            self.aperture(8.0);
        }
    }

    /// A rounded slab with two holes for the hands, and the magazine lying along its top.
    pub(super) fn p90(&mut self, style: Style) {
        let shell = style.furniture;
        self.slab(&[(-17.0, -3.8), (28.0, -3.8), (28.0, 1.8), (-17.0, 1.8)], 5.2, shell);
        self.slab(&[(12.5, -3.6), (28.0, -3.6), (28.0, -11.0), (14.5, -13.6)], 5.0, shell);
        self.slab(&[(1.4, -3.6), (5.8, -3.6), (8.4, -12.4), (4.0, -12.4)], 3.2, shell);
        self.slab(&[(-12.0, -3.6), (-6.5, -3.6), (-4.0, -12.4), (-9.0, -11.6)], 3.2, shell);
        self.slab(&[(-9.0, -11.2), (15.0, -11.2), (15.0, -13.6), (-6.0, -13.6)], 3.0, shell);
        self.slab(&[(-17.0, -3.6), (-14.6, -3.6), (-15.0, -8.0), (-16.6, -8.0)], 3.0, shell);
        self.bar((28.0, 29.2), (-11.0, 1.9), 5.3, BLACK);
        self.bolt_handle(-14.0, -0.8, 5.2);
        self.moving(Piece::Magazine, |shape| {
            shape.bar((-13.0, 13.0), (1.8, 3.9), 4.4, GUNMETAL);
            shape.bar((-11.0, 10.0), (2.4, 3.3), 4.5, BRASS);
        });
        self.slab(&[(-17.0, 1.6), (-13.0, 1.6), (-12.0, 6.2), (-14.5, 6.2)], 3.0, DARK);
        self.slab(&[(-3.0, 1.6), (1.5, 1.6), (-1.0, 6.2), (-3.5, 6.2)], 4.8, DARK);
        self.tube((-19.0, -17.0), 0.0, 0.85, DARK);
        self.flash_hider(-22.5);
        let top_y = self.rail((-14.5, -1.0), 5.8);
        self.mounts = Mounts { top_y, fore: (-12.0, -2.0), fore_radius: 2.8, magazine_z: 0.0 };
        if style.has_irons {
            self.sight_line = SightLine { y: 9.4, front_z: -13.5, rear_z: -2.0, eye_z: 18.0 };
            self.front_post(top_y, false);
            self.aperture(top_y);
        }
    }

    /// A steel box with the magazine in its grip, and a strap for the other hand.
    pub(super) fn mac_10(&mut self, style: Style) {
        self.stroke = 4.5;
        self.bar((-11.0, 15.0), (-3.8, 2.2), 4.6, GUNMETAL);
        self.bar((-11.2, 15.2), (-3.9, -1.4), 4.8, DARK);
        self.pin((-9.0, -2.6), 4.8);
        self.bolt_handle(-8.0, 0.8, 4.6);
        self.tube((-16.0, -11.0), 0.0, 0.95, STEEL);
        self.muzzle_z = -16.0;
        self.bar((-10.6, -9.4), (-13.0, -3.8), 2.2, style.furniture);
        self.pistol_grip(DARK);
        self.magazine_in_grip(style);
        self.bar((15.0, 16.2), (-5.0, 3.0), 4.0, STEEL);
        self.mounts = Mounts { top_y: 2.2, fore: (-8.0, -1.2), fore_radius: 2.6, ..self.mounts };
        if style.has_irons {
            self.sight_line = SightLine { y: 4.6, front_z: -10.0, rear_z: 14.0, eye_z: 32.0 };
            self.front_post(2.2, true);
            self.aperture(2.2);
        }
    }

    /// A machine pistol with a grip at each end, and a thin folding stock.
    pub(super) fn mp9(&mut self, style: Style) {
        self.stroke = 4.5;
        self.slab(&[(-16.0, -3.6), (11.0, -3.8), (11.0, 1.9), (-14.0, 1.9), (-16.0, 0.8)], 4.2, style.furniture);
        self.slots((-13.0, -7.0), (-1.0, -0.2), 4.2, 2.0);
        self.bolt_handle(-5.0, 0.6, 4.2);
        self.tube((-20.0, -16.0), 0.0, 1.2, DARK);
        self.muzzle_z = -20.0;
        self.pistol_grip(style.furniture);
        self.magazine_in_grip(style);
        self.bar((11.0, 32.0), (-1.0, 0.9), 1.6, DARK);
        self.slab(&[(30.4, 0.9), (32.4, 0.9), (33.4, -8.5), (32.0, -8.5)], 3.0, DARK);
        let top_y = self.rail((-13.0, 10.0), 1.9);
        self.mounts = Mounts { top_y, fore: (-8.5, -1.2), fore_radius: 2.4, ..self.mounts };
        self.vertical_grip(style.furniture);
        if style.has_irons {
            self.sight_line = SightLine { y: 5.4, front_z: -12.0, rear_z: 9.0, eye_z: 27.0 };
            self.front_post(top_y, true);
            self.aperture(top_y);
        }
    }

    fn magazine_in_grip(&mut self, style: Style) {
        let foot_y = -12.0 - 0.75 * style.magazine_cm;
        self.mounts.magazine_z = 7.0;
        self.moving(Piece::Magazine, |shape| {
            shape.slab(&[(4.6, -12.0), (7.8, -12.0), (9.4, foot_y), (6.2, foot_y)], 2.2, GUNMETAL);
        });
    }
}
