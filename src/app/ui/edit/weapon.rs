//! The form for a weapon, in the order of its file.

use bevy_egui::egui::{self, Ui};

use super::{fields::*, looks};
use crate::{
    app::ui::widgets,
    store::{Bounded, Span},
    weapon::{defaults, file::*, units::*},
};

// A newly ticked field starts from its default. Where the default has no effect, it starts from a typical value.
const NEW_BURST: Rounds = Rounds(3);
const NEW_BURST_GAP_S: f64 = 0.3;
const NEW_TENFOLD_S: f64 = 0.5;
const NEW_SEED: TableSeed = TableSeed(223);
const NEW_ANGLE_VARIANCE: DeviationDeg = DeviationDeg(70.0);
/// Under a punch, where a kick is a velocity.
const NEW_SIZE_DEG_PER_S: f64 = 25.0;
/// How far beyond the last point of damage a new one lies.
const NEW_POINT_STEP_M: f64 = 10.0;
const NEW_PELLETS: PelletsFile = PelletsFile { count: PelletCount(8), radius_cm_at_15m: Amount(18.0) };
const NEW_DAMAGE: f64 = 25.0;
const NEW_FALLOFF_START_M: f64 = 10.0;
const NEW_FALLOFF_END_M: f64 = 50.0;
const NEW_BULLET: BulletFile = BulletFile { speed_m_s: Positive(700.0), gravity_m_s2: None };
const NEW_UP_DEG: f64 = 0.5;
const NEW_SIDE_DEG: f64 = 0.2;
const NEW_KEYFRAME_YAWS_DEG: [f64; 5] = [0.0, 0.2, 0.3, -0.2, -0.4];
const NEW_BUILDUP_PCT: f64 = 2.0;
const NEW_FALLBACK_FIRST_SHOT: f64 = 1.5;
const NEW_DEVIATION_DEG: f64 = 10.0;
const NEW_PITCH_MAX_DEG: f64 = 35.0;
const NEW_YAW_LIMITS: Span<YawDeg> = Span(YawDeg(-22.5), YawDeg(22.5));
const NEW_CONE: ConeSize = ConeSize::Deg(SizeDeg(0.5));
const NEW_CONE_IN_MOA: ConeSize = ConeSize::Moa(Moa(2.5));
const NEW_MOVING_CONE: ConeSize = ConeSize::Deg(SizeDeg(1.0));
const NEW_MAX_CONE: ConeSize = ConeSize::Deg(SizeDeg(1.5));
const NEW_PER_SHOT_DEG: f64 = 0.1;

pub(super) fn form(ui: &mut Ui, file: &mut WeaponFile) {
    text(ui, "name", &mut file.name);
    optional_text(ui, "game", &mut file.game);
    optional_text(ui, "source", &mut file.source);
    defaulted(ui, "class", &mut file.class, &Class::ALL);
    required(ui, "rpm", " a minute", &mut file.rpm);
    required(ui, "magazine", " rounds", &mut file.magazine);
    optional(ui, "reload_s", " s", &mut file.reload_s, defaults::RELOAD_S);
    defaulted(ui, "stacking", &mut file.stacking, &Stacking::ALL);
    let interval_s = file.rpm.interval_s();
    let reset_s = file.default_reset_s(interval_s);
    egui::CollapsingHeader::new("recoil")
        .default_open(true)
        .show(ui, |ui| recoil(ui, &mut file.recoil, interval_s, reset_s));
    block(ui, "fire_modes", &mut file.fire_modes, vec![defaults::FIRE_MODE], |ui, modes| {
        list(ui, modes, FireMode::Single, |ui, mode| {
            pick(ui, "mode", mode, &[FireMode::Auto, FireMode::Burst(NEW_BURST), FireMode::Single]);
            if let FireMode::Burst(shots) = mode {
                widgets::number(ui, shots, " shots");
            }
        });
    });
    optional(ui, "burst_gap_s", " s", &mut file.burst_gap_s, NEW_BURST_GAP_S);
    flag(ui, "has_sights", &mut file.has_sights, defaults::HAS_SIGHTS);
    flag(ui, "allows_prone", &mut file.allows_prone, defaults::ALLOWS_PRONE);
    flag(ui, "takes_attachments", &mut file.takes_attachments, defaults::TAKES_ATTACHMENTS);
    block(ui, "stances", &mut file.stances, StancesFile::TYPICAL, |ui, stances| {
        for (name, stance) in [("crouch", &mut stances.crouch), ("prone", &mut stances.prone)] {
            block(ui, name, stance, StanceFile::default(), |ui, stance| {
                optional(ui, "recoil", "×", &mut stance.recoil, defaults::STANCE_MULTIPLIER);
                optional(ui, "spread", "×", &mut stance.spread, defaults::STANCE_MULTIPLIER);
            });
        }
    });
    block(
        ui,
        "spread",
        &mut file.spread,
        SpreadFile { aimed: Some(GripFile::new(NEW_CONE)), ..SpreadFile::default() },
        spread,
    );
    block(ui, "pellets", &mut file.pellets, NEW_PELLETS, |ui, pellets| {
        required(ui, "count", "", &mut pellets.count);
        required(ui, "radius_cm_at_15m", " cm", &mut pellets.radius_cm_at_15m);
    });
    let new_damage = DamageFile { near: Some(Amount(NEW_DAMAGE)), ..DamageFile::default() };
    block(ui, "damage", &mut file.damage, new_damage, damage);
    block(ui, "bullet", &mut file.bullet, NEW_BULLET, |ui, bullet| {
        required(ui, "speed_m_s", " m/s", &mut bullet.speed_m_s);
        optional(ui, "gravity_m_s2", " m/s²", &mut bullet.gravity_m_s2, defaults::GRAVITY_M_S2);
    });
    looks::form(ui, file);
}

/// Ticking `points` turns the falloff into points, and unticking it keeps the first and the last of them.
fn damage(ui: &mut Ui, damage: &mut DamageFile) {
    let points = damage.as_points();
    let mut has_points = damage.points.is_some();
    if ui.checkbox(&mut has_points, "points").on_hover_text("Metres and damage, joined by lines").changed() {
        let mut points: Vec<_> =
            points.iter().map(|&(distance_m, damage)| (Amount(distance_m), Amount(damage))).collect();
        points.dedup();
        let ((start_m, near), (end_m, far)) = (points[0], points[points.len() - 1]);
        let [near, far, falloff_start_m, falloff_end_m] =
            [near, far, start_m, end_m].map(|value| (!has_points).then_some(value));
        *damage = DamageFile {
            near,
            far,
            falloff_start_m,
            falloff_end_m,
            points: has_points.then_some(points),
            head: damage.head,
        };
    }
    if let Some(rows) = &mut damage.points {
        let (last_m, last) = points[points.len() - 1];
        list(ui, rows, (Amount::clamped(last_m + NEW_POINT_STEP_M), Amount(last)), |ui, (distance_m, damage)| {
            widgets::number(ui, distance_m, " m");
            widgets::number(ui, damage, " damage");
        });
    } else if let Some(near) = &mut damage.near {
        required(ui, "near", "", near);
        optional(ui, "far", "", &mut damage.far, near.0);
        optional(ui, "falloff_start_m", " m", &mut damage.falloff_start_m, NEW_FALLOFF_START_M);
        optional(ui, "falloff_end_m", " m", &mut damage.falloff_end_m, NEW_FALLOFF_END_M);
    }
    optional(ui, "head", "×", &mut damage.head, defaults::HEAD_MULTIPLIER);
}

fn kick(ui: &mut Ui, kick: &mut KickFile, is_velocity: bool) {
    let (unit, new_size) = if is_velocity { ("°/s", NEW_SIZE_DEG_PER_S) } else { ("°", NEW_UP_DEG) };
    let up_deg = KickDeg(new_size);
    let side_deg = KickDeg(NEW_SIDE_DEG);
    let forms = [
        KickFile::Ranged {
            up_deg,
            up_max_deg: None,
            side_min_deg: None,
            side_max_deg: Some(SizeDeg(NEW_SIDE_DEG)),
            pull: None,
        },
        KickFile::LeftRight { up_deg, left_deg: side_deg, right_deg: side_deg },
        KickFile::Keyframes {
            kicks_deg: NEW_KEYFRAME_YAWS_DEG.map(|yaw| Keyframe { yaw: KickDeg(yaw), pitch: up_deg }).into(),
            then: None,
        },
        KickFile::Seeded {
            seed: NEW_SEED,
            angle_deg: None,
            angle_variance_deg: NEW_ANGLE_VARIANCE,
            size: KickSize(new_size),
            size_variance: None,
            smooth: None,
        },
    ];
    choice(ui, "kick", kick, &forms);
    match kick {
        KickFile::Ranged { up_deg, up_max_deg, side_min_deg, side_max_deg, pull } => {
            required(ui, "up_deg", unit, up_deg);
            optional(ui, "up_max_deg", unit, up_max_deg, up_deg.0);
            optional(ui, "side_min_deg", unit, side_min_deg, 0.0);
            optional(ui, "side_max_deg", unit, side_max_deg, NEW_SIDE_DEG);
            stated(ui, "pull", pull, Pull::Both, |ui, pull| {
                pick(ui, "pull", pull, &[Pull::Both, Pull::Left, Pull::Right])
            });
        }
        KickFile::LeftRight { up_deg, left_deg, right_deg } => {
            required(ui, "up_deg", unit, up_deg);
            required(ui, "left_deg", unit, left_deg);
            required(ui, "right_deg", unit, right_deg);
        }
        KickFile::Keyframes { kicks_deg, then } => {
            widgets::note(ui, format!("kicks_deg: {} keyframes, on the chart at the right", kicks_deg.len()));
            let drift =
                Then::Drift { yaw_deg: Span(KickDeg(-NEW_SIDE_DEG), side_deg), pitch_deg: Span(side_deg, up_deg) };
            defaulted(
                ui,
                "then",
                then,
                &[Then::RepeatLast, Then::Loop, Then::LoopFrom(KeyframeNumber(1)), Then::Stop, drift],
            );
            if let Some(Then::LoopFrom(entry)) = then {
                required(ui, "from keyframe", "", entry);
            }
            if let Some(Then::Drift { yaw_deg, pitch_deg }) = then {
                range(ui, "yaw_deg", unit, yaw_deg);
                range(ui, "pitch_deg", unit, pitch_deg);
            }
        }
        KickFile::Seeded { seed, angle_deg, angle_variance_deg, size, size_variance, smooth } => {
            widgets::note(ui, "The seed fixes the kicks, the same in every spray. Angles are from straight up.");
            required(ui, "seed", "", seed);
            optional(ui, "angle_deg", "°", angle_deg, 0.0);
            required(ui, "angle_variance_deg", "°", angle_variance_deg);
            required(ui, "size", unit, size);
            optional(ui, "size_variance", unit, size_variance, 0.0);
            flag(ui, "smooth", smooth, defaults::SMOOTH_TABLE);
        }
    }
}

fn recoil(ui: &mut Ui, recoil: &mut RecoilFile, interval_s: f64, default_reset_s: f64) {
    kick(ui, &mut recoil.kick, matches!(recoil.recovery, Some(RecoveryFile::Punch { .. })));
    optional(ui, "first_shot", "×", &mut recoil.first_shot, defaults::FIRST_SHOT_KICK);
    optional(ui, "buildup_pct", " %", &mut recoil.buildup_pct, NEW_BUILDUP_PCT);
    optional(ui, "buildup_start", "", &mut recoil.buildup_start, f64::from(defaults::BUILDUP_START));
    optional(ui, "deviation_deg", "°", &mut recoil.deviation_deg, NEW_DEVIATION_DEG);
    optional(ui, "pitch_max_deg", "°", &mut recoil.pitch_max_deg, NEW_PITCH_MAX_DEG);
    stated(ui, "yaw_limits_deg", &mut recoil.yaw_limits_deg, NEW_YAW_LIMITS, |ui, span| ends(ui, span, "°"));
    optional(ui, "reset_s", " s", &mut recoil.reset_s, default_reset_s);
    optional(ui, "count_tenfold_s", " s", &mut recoil.count_tenfold_s, NEW_TENFOLD_S);
    optional(ui, "rise_s", " s", &mut recoil.rise_s, defaults::RISE_S);
    optional(ui, "camera_follow", "", &mut recoil.camera_follow, defaults::CAMERA_FOLLOW);
    let recoveries = [
        RecoveryFile::None,
        RecoveryFile::Linear { deg_per_s: Amount(18.0), delay_s: None, credit: None },
        RecoveryFile::Exponential { rate_per_s: Amount(8.0), delay_s: None, credit: None },
        RecoveryFile::Spring { stiffness: Positive(400.0), damping: Amount(20.0) },
        RecoveryFile::Punch { scale: None, velocity_decay_per_s: None, rate_per_s: None, deg_per_s: None },
    ];
    defaulted(ui, "recovery", &mut recoil.recovery, &recoveries);
    let mut timed = |name, unit, rate, delay_s, credit| {
        required(ui, name, unit, rate);
        optional(ui, "delay_s", " s", delay_s, defaults::DELAY_INTERVALS * interval_s);
        flag(ui, "credit", credit, defaults::CREDIT);
    };
    match &mut recoil.recovery {
        Some(RecoveryFile::Linear { deg_per_s, delay_s, credit }) => {
            timed("deg_per_s", "°/s", deg_per_s, delay_s, credit)
        }
        Some(RecoveryFile::Exponential { rate_per_s, delay_s, credit }) => {
            timed("rate_per_s", " /s", rate_per_s, delay_s, credit)
        }
        Some(RecoveryFile::Punch { scale, velocity_decay_per_s, rate_per_s, deg_per_s }) => {
            widgets::note(ui, "Under a punch, a kick is a speed in °/s. A rifle's is about 25.");
            optional(ui, "scale", "×", scale, defaults::PUNCH_SCALE);
            optional(ui, "velocity_decay_per_s", " /s", velocity_decay_per_s, defaults::PUNCH_VELOCITY_DECAY_PER_S);
            optional(ui, "rate_per_s", " /s", rate_per_s, defaults::PUNCH_RATE_PER_S);
            optional(ui, "deg_per_s", "°/s", deg_per_s, defaults::PUNCH_DEG_PER_S);
        }
        Some(RecoveryFile::Spring { stiffness, damping }) => {
            required(ui, "stiffness", " /s²", stiffness);
            required(ui, "damping", " /s", damping);
        }
        Some(RecoveryFile::None) | None => {}
    }
    block(ui, "fallback", &mut recoil.fallback, FallbackFile::default(), |ui, fallback| {
        optional(ui, "first_shot", "×", &mut fallback.first_shot, NEW_FALLBACK_FIRST_SHOT);
        optional(ui, "buildup_pct", " %", &mut fallback.buildup_pct, NEW_BUILDUP_PCT);
        flag(ui, "pulls_right", &mut fallback.pulls_right, defaults::PULLS_RIGHT);
    });
}

fn cone(ui: &mut Ui, size: &mut ConeSize) {
    match size {
        ConeSize::Deg(radius) => widgets::number(ui, radius, "°"),
        ConeSize::Moa(diameter) => widgets::number(ui, diameter, "′"),
    };
    let id = format!("{:?}", ui.next_auto_id());
    pick(ui, &id, size, &[NEW_CONE, NEW_CONE_IN_MOA]);
}

fn growth(ui: &mut Ui, moving: &mut Option<ConeSize>, max: &mut Option<ConeSize>, per_shot_deg: &mut Option<SizeDeg>) {
    stated(ui, "moving", moving, NEW_MOVING_CONE, cone);
    stated(ui, "max", max, NEW_MAX_CONE, cone);
    optional(ui, "per_shot_deg", "°", per_shot_deg, NEW_PER_SHOT_DEG);
}

fn spread(ui: &mut Ui, spread: &mut SpreadFile) {
    defaulted(ui, "shape", &mut spread.shape, &[Shape::Disk, Shape::Radial]);
    for (name, grip) in [("aimed", &mut spread.aimed), ("hip", &mut spread.hip)] {
        block(ui, name, grip, GripFile::new(NEW_CONE), |ui, grip| {
            egui::Sides::new().show(ui, |ui| ui.label("still"), |ui| cone(ui, &mut grip.still));
            growth(ui, &mut grip.moving, &mut grip.max, &mut grip.per_shot_deg);
            for (name, stance) in [("crouch", &mut grip.crouch), ("prone", &mut grip.prone)] {
                block(ui, name, stance, StanceSpreadFile::default(), |ui, stance| {
                    stated(ui, "still", &mut stance.still, NEW_CONE, cone);
                    growth(ui, &mut stance.moving, &mut stance.max, &mut stance.per_shot_deg);
                });
            }
        });
    }
    optional(ui, "per_shot_deg", "°", &mut spread.per_shot_deg, NEW_PER_SHOT_DEG);
    optional(ui, "recovery_deg_per_s", "°/s", &mut spread.recovery_deg_per_s, defaults::SPREAD_RECOVERY_DEG_PER_S);
    optional(ui, "tenfold_s", " s", &mut spread.tenfold_s, NEW_TENFOLD_S);
    optional(ui, "first_shot", "×", &mut spread.first_shot, defaults::FIRST_SHOT_SPREAD);
    optional(ui, "aimed_speed", "", &mut spread.aimed_speed, defaults::AIMED_SPEED);
}
