//! The weapon models, in centimetres. The bore runs along −z, and the trigger is below the origin.

use bevy::{math::vec3, prelude::*};

use super::solid::Solid;
use crate::{
    report::palette::Colour,
    store::OptionalNumber,
    weapon::{AttachmentFile, Class, Loadout},
};

const STEEL: Colour = Colour(0x5c, 0x62, 0x6c);
const DARK: Colour = Colour(0x36, 0x39, 0x40);
const WOOD: Colour = Colour(0x9a, 0x5a, 0x2c);
const OLIVE: Colour = Colour(0x6a, 0x74, 0x4c);
const SAND: Colour = Colour(0xb4, 0x9c, 0x70);
const BRASS: Colour = Colour(0xe0, 0xb0, 0x4c);
const SHELL_RED: Colour = Colour(0xc8, 0x3c, 0x30);
const GLOVE: Colour = Colour(0x7a, 0x68, 0x52);
const SLEEVE: Colour = Colour(0x4e, 0x5a, 0x42);

/// The length of a rifle's own magazine. Another size scales it, within these limits.
const MAGAZINE_CM: f32 = 17.0;
const MIN_MAGAZINE_SCALE: f32 = 0.6;
const MAX_MAGAZINE_SCALE: f32 = 1.4;
/// An attachment with at least this zoom is drawn as a scope.
const SCOPE_ZOOM: f32 = 2.0;
/// The muzzle flash has this many corners, whose distances from its middle repeat this list.
const FLASH_CORNERS: u8 = 16;
const FLASH_REACH_CM: [f32; 4] = [8.0, 2.6, 5.5, 2.6];

pub(super) struct Model {
    pub body: Solid,
    /// It drops out during a reload.
    pub magazine: Solid,
    pub muzzle_z: f32,
}

/// Where attachments go.
#[derive(Clone, Copy)]
struct Mounts {
    /// The top of the receiver, where a sight sits.
    top_y: f32,
    /// The underside of the handguard, where a grip and the supporting hand go.
    fore_z: f32,
    fore_y: f32,
    magazine_z: f32,
}

impl Solid {
    /// A box from `front` to `back` and from `low` to `high`.
    fn part(&mut self, (front, back): (f32, f32), (low, high): (f32, f32), width: f32, paint: Colour) {
        self.slab(Vec3::ZERO, &[(front, low), (back, low), (back, high), (front, high)], width, paint);
    }

    fn tube(&mut self, (front, back): (f32, f32), y: f32, radius: f32, paint: Colour) {
        self.rod(vec3(0.0, y, front), vec3(0.0, y, back), radius, paint);
    }

    /// A row of slots or teeth.
    fn ribs(&mut self, (front, back): (f32, f32), heights: (f32, f32), width: f32, pitch: f32) {
        let starts = (0_u8..).map(|index| front + pitch * f32::from(index)).take_while(|z| *z < back);
        for z in starts {
            self.part((z, z + pitch / 2.0), heights, width, DARK);
        }
    }

    fn pistol_grip(&mut self, paint: Colour) {
        self.slab(Vec3::ZERO, &[(1.5, -3.0), (5.5, -3.0), (8.5, -13.0), (4.2, -13.5)], 3.2, paint);
        self.part((-4.0, 2.5), (-7.0, -6.4), 1.2, DARK);
        self.part((-4.2, -3.6), (-7.0, -3.0), 1.2, DARK);
    }

    fn butt(&mut self, from_z: f32, paint: Colour) {
        self.slab(
            Vec3::ZERO,
            &[(from_z, -3.4), (from_z + 20.0, -10.0), (from_z + 20.0, 0.4), (from_z, 1.0)],
            3.8,
            paint,
        );
    }

    fn front_post(&mut self, z: f32, height: f32) {
        self.slab(Vec3::ZERO, &[(z - 1.2, 0.0), (z + 1.8, 0.0), (z + 0.3, height), (z - 0.5, height)], 1.1, DARK);
    }

    fn scope(&mut self, top_y: f32, length: f32) {
        let y = top_y + 3.0;
        let back = 6.0;
        let stations = [(0.0, 2.5), (0.2, 2.5), (0.32, 1.5), (0.72, 1.5), (0.8, 2.0), (1.0, 2.0)];
        for pair in stations.windows(2) {
            self.turned([vec3(0.0, y, back - length), vec3(0.0, y, back)], pair, 14, DARK);
        }
        self.tube((back, back + 0.1), y, 1.6, Colour(0x3c, 0x78, 0xa8));
        self.rod(vec3(0.0, y, back - 0.5 * length), vec3(0.0, y + 2.8, back - 0.5 * length), 1.0, STEEL);
        for share in [0.34, 0.64] {
            let ring_z = back - share * length;
            self.part((ring_z, ring_z + 1.4), (top_y, y + 1.7), 3.4, STEEL);
        }
    }

    /// A box magazine that curves forward.
    fn curved_magazine(&mut self, z: f32, depth: f32, length: f32, curve: f32, paint: Colour) {
        let level = |step: u8| (z - curve * (f32::from(step) / 4.0).powi(2), -3.0 - length * f32::from(step) / 4.0);
        for ((z0, y0), (z1, y1)) in (0..4).map(|step| (level(step), level(step + 1))) {
            self.slab(Vec3::ZERO, &[(z0 - depth, y0 + 0.5), (z0, y0 + 0.5), (z1, y1), (z1 - depth, y1)], 2.6, paint);
        }
    }
}

/// The class's own outline. Returns its mounts and the place of its muzzle.
fn outline(loadout: &Loadout, body: &mut Solid, magazine: &mut Solid) -> (Mounts, f32) {
    let scale = loadout.magazine as f32 / loadout.build.weapon.file.magazine.0 as f32;
    let length = MAGAZINE_CM * scale.clamp(MIN_MAGAZINE_SCALE, MAX_MAGAZINE_SCALE);
    let mounts = |top_y, fore_z, fore_y, magazine_z| Mounts { top_y, fore_z, fore_y, magazine_z };
    match loadout.class {
        Class::Pistol => {
            body.part((-13.0, 6.5), (-1.3, 1.7), 2.9, Colour(0x8c, 0x92, 0x9c));
            body.ribs((2.0, 6.0), (-0.8, 1.2), 3.05, 0.8);
            body.part((-12.0, 6.0), (-3.4, -1.2), 2.8, DARK);
            body.pistol_grip(DARK);
            body.front_post(-11.6, 2.5);
            body.part((5.0, 6.0), (1.5, 2.4), 2.0, DARK);
            body.tube((-13.8, -12.0), 0.2, 0.7, DARK);
            magazine.slab(Vec3::ZERO, &[(2.4, -4.0), (5.0, -4.0), (8.4, -14.2), (4.6, -14.6)], 2.4, STEEL);
            (mounts(1.7, 3.0, -6.0, 7.0), -13.8)
        }
        _ if loadout.looks.bullpup => {
            body.slab(Vec3::ZERO, &[(-16.0, -3.5), (30.0, -8.0), (30.0, 2.0), (-12.0, 2.4), (-16.0, 1.0)], 5.0, OLIVE);
            body.slab(Vec3::ZERO, &[(-14.0, 2.0), (4.0, 2.0), (0.0, 5.5), (-9.0, 5.5)], 2.4, DARK);
            body.tube((-40.0, -15.0), 0.0, 1.0, STEEL);
            body.pistol_grip(OLIVE);
            body.slab(Vec3::ZERO, &[(-9.0, -3.0), (-7.5, -3.0), (4.5, -13.5), (3.0, -13.5)], 1.6, OLIVE);
            magazine.curved_magazine(20.0, 6.0, length, 2.0, SAND);
            (mounts(5.5, -15.0, -3.0, 17.0), -40.0)
        }
        Class::Rifle => {
            body.part((-16.0, 10.0), (-3.8, 1.4), 4.0, STEEL);
            body.tube((-12.0, 9.5), 1.3, 1.85, STEEL);
            body.part((-17.0, -12.0), (1.0, 3.9), 2.4, DARK);
            body.part((-33.0, -16.0), (-2.8, 0.9), 4.3, WOOD);
            body.tube((-31.0, -18.0), 2.2, 1.55, WOOD);
            body.tube((-42.0, -31.0), 2.2, 0.8, STEEL);
            body.tube((-55.0, -32.0), 0.0, 0.9, DARK);
            body.front_post(-51.0, 4.8);
            body.pistol_grip(WOOD);
            body.butt(10.0, WOOD);
            magazine.curved_magazine(-6.0, 6.5, length, 8.0, Colour(0xa8, 0x52, 0x2a));
            (mounts(3.1, -26.0, -2.8, -9.0), -55.0)
        }
        Class::Smg => {
            body.tube((-27.0, 9.0), 0.7, 2.1, STEEL);
            body.part((-12.0, 8.0), (-4.0, 0.0), 3.6, DARK);
            body.part((-26.0, -14.0), (-3.0, 0.6), 4.7, DARK);
            body.tube((-33.0, -27.0), 0.0, 0.9, DARK);
            body.tube((-27.0, -25.5), 4.0, 1.4, DARK);
            body.rod(vec3(0.0, 2.0, -21.0), vec3(-4.0, 3.2, -21.0), 0.6, DARK);
            body.part((5.0, 7.5), (2.0, 4.2), 1.8, DARK);
            for x in [-1.9, 1.9] {
                body.rod(vec3(x, 0.0, 6.0), vec3(x, 0.0, 26.0), 0.45, STEEL);
            }
            body.pistol_grip(DARK);
            magazine.curved_magazine(-8.0, 3.4, 1.15 * length, 3.0, STEEL);
            (mounts(2.8, -21.0, -3.0, -9.5), -33.0)
        }
        Class::Lmg => {
            body.part((-20.0, 11.0), (-4.6, 1.8), 5.6, DARK);
            body.part((-15.0, 8.0), (1.6, 4.0), 6.2, STEEL);
            body.tube((-44.0, -20.0), 0.2, 2.3, STEEL);
            body.ribs((-42.0, -22.0), (-0.4, 1.4), 4.75, 3.0);
            body.tube((-64.0, -44.0), 0.0, 1.2, DARK);
            body.front_post(-59.0, 5.2);
            body.rod(vec3(0.0, 2.0, -21.0), vec3(1.5, 8.0, -23.0), 0.5, DARK);
            body.rod(vec3(1.5, 8.0, -22.0), vec3(1.5, 8.0, -33.0), 1.2, WOOD);
            bipod(body, -47.0, -1.0);
            body.pistol_grip(DARK);
            body.butt(11.0, DARK);
            magazine.slab(
                vec3(-2.5, 0.0, 0.0),
                &[(-17.0, -16.0), (-6.0, -16.0), (-6.0, -5.0), (-17.0, -5.0)],
                13.0,
                OLIVE,
            );
            for (sin, cos) in (0..7_u8).map(|round| (0.26 * f32::from(round)).sin_cos()) {
                let x = -3.2 - 4.6 * sin;
                let y = -4.6 + 6.0 * cos;
                magazine.turned(
                    [vec3(x, y, -8.0), vec3(x, y, -15.5)],
                    &[(0.0, 0.62), (0.7, 0.58), (1.0, 0.1)],
                    7,
                    BRASS,
                );
            }
            (mounts(4.0, -28.0, -2.2, -11.0), -64.0)
        }
        Class::Dmr => {
            body.part((-17.0, 10.0), (-4.0, 2.2), 3.8, SAND);
            body.part((-43.0, -17.0), (-2.2, 2.2), 4.2, SAND);
            body.ribs((-41.0, -20.0), (-0.6, 0.7), 4.35, 4.0);
            body.ribs((-42.0, 9.0), (2.1, 2.8), 2.2, 1.6);
            body.tube((-66.0, -43.0), 0.0, 0.9, DARK);
            body.pistol_grip(DARK);
            body.butt(10.0, SAND);
            magazine.curved_magazine(-6.0, 7.5, 0.6 * length, 0.6, DARK);
            (mounts(2.8, -30.0, -2.2, -10.0), -66.0)
        }
        Class::Sniper => {
            body.slab(Vec3::ZERO, &[(-38.0, -2.6), (10.0, -5.5), (10.0, -0.2), (-38.0, -0.2)], 5.2, OLIVE);
            body.tube((-14.0, 9.0), 0.3, 1.8, STEEL);
            body.turned([vec3(0.0, 0.0, -14.0), vec3(0.0, 0.0, -76.0)], &[(0.0, 1.4), (1.0, 0.9)], 12, DARK);
            body.tube((-80.0, -75.0), 0.0, 1.5, STEEL);
            body.blob(vec3(0.0, 0.6, 6.0), vec3(5.5, -1.5, 7.0), 0.8, STEEL);
            body.pistol_grip(OLIVE);
            body.butt(10.0, OLIVE);
            magazine.curved_magazine(-5.0, 8.0, 0.3 * length, 0.0, DARK);
            (mounts(2.1, -28.0, -3.0, -9.0), -80.0)
        }
        Class::Shotgun => {
            body.slab(Vec3::ZERO, &[(-14.0, -4.2), (8.0, -4.2), (8.0, 0.0), (3.0, 1.7), (-14.0, 1.7)], 4.0, DARK);
            body.tube((-60.0, -14.0), 0.2, 1.3, STEEL);
            body.tube((-53.0, -14.0), -2.6, 1.2, DARK);
            body.front_post(-58.0, 2.2);
            body.butt(8.0, WOOD);
            for z in (0..4_u8).map(|shell| -10.0 + 2.4 * f32::from(shell)) {
                body.rod(vec3(-2.9, -4.0, z), vec3(-2.9, 0.0, z), 1.0, SHELL_RED);
                body.rod(vec3(-2.9, 0.0, z), vec3(-2.9, 1.0, z), 1.05, BRASS);
            }
            body.tube((-38.0, -21.0), -2.6, 2.3, WOOD);
            for z in (0..6_u8).map(|rib| -36.0 + 2.5 * f32::from(rib)) {
                body.tube((z, z + 0.5), -2.6, 2.4, DARK);
            }
            magazine.tube((-11.0, -5.0), -4.4, 1.0, SHELL_RED);
            (mounts(1.7, -29.0, -4.6, -8.0), -60.0)
        }
    }
}

fn bipod(body: &mut Solid, z: f32, y: f32) {
    for x in [-7.0, 7.0] {
        body.rod(vec3(0.0, y, z), vec3(x, y - 16.0, z - 3.0), 0.55, STEEL);
    }
}

/// Slots are free text, so an attachment's shape is guessed from its slot and what it does.
fn fit(model: &mut Model, mounts: &Mounts, attachment: &AttachmentFile) {
    let slot = attachment.slot_key();
    let name = attachment.name.to_lowercase();
    let tip = model.muzzle_z;
    let body = &mut model.body;
    let Mounts { top_y, fore_z, fore_y, magazine_z } = *mounts;
    let zoom = attachment.zoom.number_or(1.0) as f32;
    let slot_is = |words: &[&str]| words.iter().any(|word| slot.contains(word));
    if zoom >= SCOPE_ZOOM {
        body.scope(top_y, (9.0 + 3.0 * zoom).min(30.0));
    } else if slot_is(&["sight", "optic", "scope"]) {
        body.part((-3.0, 3.0), (top_y, top_y + 1.2), 2.8, DARK);
        body.tube((-2.5, 2.0), top_y + 2.8, 1.8, DARK);
        body.tube((2.0, 2.1), top_y + 2.8, 1.4, Colour(0xc8, 0x50, 0x48));
    } else if slot_is(&["muzzle", "barrel"]) {
        let is_suppressor = name.contains("suppress") || name.contains("silenc");
        let (length, radius) = if is_suppressor {
            (15.0, 2.0)
        } else if slot_is(&["muzzle"]) {
            (6.0, 1.6)
        } else {
            (3.0, 1.35)
        };
        body.tube(
            (tip - length, tip + if slot_is(&["muzzle"]) { 0.5 } else { 12.0 }),
            0.0,
            radius,
            if is_suppressor { SAND } else { STEEL },
        );
        body.ribs((tip - length + 1.0, tip - length + 5.0), (-0.6, 0.6), 2.0 * radius + 0.1, 1.6);
        model.muzzle_z -= length;
    } else if name.contains("bipod") {
        bipod(body, fore_z - 8.0, fore_y);
    } else if slot_is(&["grip"]) {
        let z = fore_z - 6.0;
        let slant = if name.contains("angle") { 5.0 } else { 0.0 };
        body.blob(vec3(0.0, fore_y + 1.0, z), vec3(0.0, fore_y - 11.0 + slant, z + slant), 1.8, SAND);
    } else if slot_is(&["stock"]) {
        body.part((11.0, 28.0), (-1.0, 2.8), 4.6, SAND);
    } else if slot_is(&["mag"]) && name.contains("drum") {
        model.magazine = Solid::default();
        model.magazine.tube((magazine_z - 3.0, magazine_z + 3.0), -10.0, 7.0, STEEL);
    } else if !slot_is(&["mag"]) {
        body.slab(
            vec3(-3.0, 0.0, 0.0),
            &[(fore_z - 6.0, -1.0), (fore_z, -1.0), (fore_z, 1.4), (fore_z - 6.0, 1.4)],
            2.2,
            SAND,
        );
    }
}

pub(super) fn model(loadout: &Loadout) -> Model {
    let mut body = Solid::default();
    let mut magazine = Solid::default();
    let (mounts, muzzle_z) = outline(loadout, &mut body, &mut magazine);
    let mut model = Model { body, magazine, muzzle_z };
    let attachments = || loadout.build.attachments.iter().map(|fitted| &*fitted.file);
    for attachment in attachments() {
        fit(&mut model, &mounts, attachment);
    }
    if loadout.class == Class::Sniper && attachments().all(|attachment| attachment.zoom.is_none()) {
        model.body.scope(mounts.top_y, 26.0);
    }
    // The supporting hand and its sleeve, then the firing hand and its sleeve.
    let support = vec3(-1.4, mounts.fore_y - 1.6, mounts.fore_z);
    model.body.blob(support - Vec3::Z * 4.5, support + vec3(-0.6, -1.0, 5.0), 2.9, GLOVE);
    model.body.turned(
        [support + vec3(-0.8, -1.4, 3.5), support + vec3(-9.0, -26.0, 22.0)],
        &[(0.0, 2.5), (1.0, 4.4)],
        10,
        SLEEVE,
    );
    model.body.blob(vec3(0.5, -4.4, 3.6), vec3(0.7, -12.5, 6.4), 3.2, GLOVE);
    model.body.turned([vec3(1.2, -9.0, 7.5), vec3(9.0, -20.0, 32.0)], &[(0.0, 2.6), (1.0, 4.4)], 10, SLEEVE);
    model
}

/// A star that faces the shooter.
pub(super) fn flash() -> Solid {
    let mut solid = Solid::default();
    let spike = |index: u8| {
        let reach = FLASH_REACH_CM[usize::from(index) % FLASH_REACH_CM.len()];
        (
            (Vec2::from_angle(std::f32::consts::TAU * f32::from(index) / f32::from(FLASH_CORNERS)) * reach)
                .extend(-3.0),
            LinearRgba::new(1.0, 0.42, 0.06, 0.0),
        )
    };
    for index in 0..FLASH_CORNERS {
        solid.glow(&[(Vec3::NEG_Z * 3.0, LinearRgba::new(1.6, 1.5, 0.9, 0.0)), spike(index), spike(index + 1)]);
    }
    solid
}
