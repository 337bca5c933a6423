//! What a new weapon of each class starts from: round figures that are typical of it.

use super::stroke::PATIENT_RECOVERY;
use crate::weapon::{file::*, units::*};

struct Typical {
    rpm: f64,
    magazine: u32,
    up_deg: f64,
    aimed_cone_deg: f64,
    hip_cone_deg: f64,
    /// Near and far.
    damage: [f64; 2],
    falloff_m: [f64; 2],
}

/// The sideways kick, as a share of the upward one.
const SIDE_SHARE: f64 = 0.25;
const HEAD: Multiplier = Multiplier(2.0);
const BUCKSHOT: PelletsFile = PelletsFile { count: PelletCount(8), radius_cm_at_15m: Amount(30.0) };

fn typical(class: Class) -> Typical {
    let (rpm, magazine, up_deg, [aimed_cone_deg, hip_cone_deg], damage, falloff_m) = match class {
        Class::Rifle => (600.0, 30, 0.4, [0.1, 2.0], [30.0, 22.0], [20.0, 60.0]),
        Class::Smg => (900.0, 30, 0.3, [0.2, 1.2], [24.0, 14.0], [10.0, 35.0]),
        Class::Lmg => (700.0, 100, 0.2, [0.25, 3.5], [28.0, 22.0], [25.0, 70.0]),
        Class::Dmr => (260.0, 15, 1.0, [0.05, 3.0], [50.0, 40.0], [30.0, 90.0]),
        Class::Sniper => (45.0, 5, 3.0, [0.02, 5.0], [100.0, 80.0], [60.0, 150.0]),
        Class::Shotgun => (80.0, 6, 3.0, [0.3, 1.2], [16.0, 6.0], [8.0, 30.0]),
        Class::Pistol => (400.0, 15, 0.8, [0.25, 1.2], [34.0, 18.0], [10.0, 40.0]),
    };
    Typical { rpm, magazine, up_deg, aimed_cone_deg, hip_cone_deg, damage, falloff_m }
}

pub(super) fn weapon(class: Class) -> WeaponFile {
    let Typical { rpm, magazine, up_deg, aimed_cone_deg, hip_cone_deg, damage, falloff_m } = typical(class);
    let (name, is_automatic) = match class {
        Class::Rifle => ("New rifle", true),
        Class::Smg => ("New SMG", true),
        Class::Lmg => ("New machine gun", true),
        Class::Dmr => ("New marksman rifle", false),
        Class::Sniper => ("New sniper rifle", false),
        Class::Shotgun => ("New shotgun", false),
        Class::Pistol => ("New pistol", false),
    };
    let kick = KickFile::Ranged {
        up_deg: KickDeg(up_deg),
        up_max_deg: None,
        side_min_deg: None,
        side_max_deg: Some(SizeDeg(SIDE_SHARE * up_deg)),
        pull: None,
    };
    let cone = |radius_deg| Some(GripFile::new(ConeSize::Deg(SizeDeg(radius_deg))));
    let [near, far] = damage.map(|damage| Some(Amount(damage)));
    let [falloff_start_m, falloff_end_m] = falloff_m.map(|distance_m| Some(Amount(distance_m)));
    let plain = WeaponFile::new(name, Rpm(rpm), Rounds(magazine), kick);
    WeaponFile {
        class: Some(class),
        fire_modes: (!is_automatic).then(|| vec![FireMode::Single]),
        recoil: RecoilFile { recovery: Some(PATIENT_RECOVERY), ..plain.recoil },
        stances: Some(StancesFile::TYPICAL),
        spread: Some(SpreadFile { aimed: cone(aimed_cone_deg), hip: cone(hip_cone_deg), ..SpreadFile::default() }),
        pellets: (class == Class::Shotgun).then_some(BUCKSHOT),
        damage: Some(DamageFile {
            near,
            far,
            falloff_start_m,
            falloff_end_m,
            head: Some(HEAD),
            ..DamageFile::default()
        }),
        ..plain
    }
}
