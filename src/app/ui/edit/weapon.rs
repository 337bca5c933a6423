//! The form for a weapon, in the order of its file.

use bevy_egui::egui::{self, Ui};

use super::{fields::*, looks};
use crate::{
    app::ui::widgets,
    store::Span,
    weapon::{file::*, units::*},
};

pub(super) fn form(ui: &mut Ui, file: &mut WeaponFile) {
    text(ui, "name", &mut file.name);
    optional_text(ui, "source", &mut file.source);
    defaulted(ui, "class", &mut file.class, &Class::ALL);
    required(ui, "rpm", " a minute", &mut file.rpm);
    required(ui, "magazine", " rounds", &mut file.magazine);
    optional(ui, "reload_s", " s", &mut file.reload_s, 2.5);
    defaulted(ui, "stacking", &mut file.stacking, &Stacking::ALL);
    let interval_s = 60.0 / file.rpm.0;
    egui::CollapsingHeader::new("recoil").default_open(true).show(ui, |ui| recoil(ui, &mut file.recoil, interval_s));
    block(ui, "fire_modes", &mut file.fire_modes, vec![FireMode::Auto], |ui, modes| {
        list(ui, modes, FireMode::Single, |ui, mode| {
            pick(ui, "mode", mode, &[FireMode::Auto, FireMode::Burst(Rounds(3)), FireMode::Single]);
            if let FireMode::Burst(shots) = mode {
                widgets::number(ui, shots, " shots");
            }
        });
    });
    block(ui, "stances", &mut file.stances, StancesFile::TYPICAL, |ui, stances| {
        for (name, stance) in [("crouch", &mut stances.crouch), ("prone", &mut stances.prone)] {
            block(ui, name, stance, StanceFile::default(), |ui, stance| {
                optional(ui, "recoil", "×", &mut stance.recoil, 1.0);
                optional(ui, "spread", "×", &mut stance.spread, 1.0);
            });
        }
    });
    block(
        ui,
        "spread",
        &mut file.spread,
        SpreadFile { aimed: Some(GripFile::new(CONE)), ..SpreadFile::default() },
        spread,
    );
    block(
        ui,
        "pellets",
        &mut file.pellets,
        PelletsFile { count: PelletCount(8), radius_cm_at_15m: Amount(18.0) },
        |ui, pellets| {
            required(ui, "count", "", &mut pellets.count);
            required(ui, "radius_cm_at_15m", " cm", &mut pellets.radius_cm_at_15m);
        },
    );
    let plain = DamageFile { near: Amount(25.0), far: None, falloff_start_m: None, falloff_end_m: None, head: None };
    block(ui, "damage", &mut file.damage, plain, |ui, damage| {
        required(ui, "near", "", &mut damage.near);
        optional(ui, "far", "", &mut damage.far, damage.near.0);
        optional(ui, "falloff_start_m", " m", &mut damage.falloff_start_m, 10.0);
        optional(ui, "falloff_end_m", " m", &mut damage.falloff_end_m, 50.0);
        optional(ui, "head", "×", &mut damage.head, 1.0);
    });
    block(
        ui,
        "bullet",
        &mut file.bullet,
        BulletFile { speed_m_s: Positive(700.0), gravity_m_s2: None },
        |ui, bullet| {
            required(ui, "speed_m_s", " m/s", &mut bullet.speed_m_s);
            optional(ui, "gravity_m_s2", " m/s²", &mut bullet.gravity_m_s2, 9.81);
        },
    );
    looks::form(ui, file);
}

fn kick(ui: &mut Ui, kick: &mut KickFile) {
    let (up_deg, side_deg) = (KickDeg(0.5), KickDeg(0.2));
    let forms = [
        KickFile::Ranged { up_deg, side_min_deg: None, side_max_deg: Some(SizeDeg(0.2)), pull: None },
        KickFile::LeftRight { up_deg, left_deg: side_deg, right_deg: side_deg },
        KickFile::Keyframes {
            kicks_deg: [0.0, 0.2, 0.3, -0.2, -0.4].map(|yaw| Keyframe { yaw: KickDeg(yaw), pitch: up_deg }).into(),
            then: None,
        },
    ];
    choice(ui, "kick", kick, &forms);
    match kick {
        KickFile::Ranged { up_deg, side_min_deg, side_max_deg, pull } => {
            required(ui, "up_deg", "°", up_deg);
            optional(ui, "side_min_deg", "°", side_min_deg, 0.0);
            optional(ui, "side_max_deg", "°", side_max_deg, 0.2);
            stated(ui, "pull", pull, Pull::Both, |ui, pull| {
                pick(ui, "pull", pull, &[Pull::Both, Pull::Left, Pull::Right])
            });
        }
        KickFile::LeftRight { up_deg, left_deg, right_deg } => {
            [("up_deg", up_deg), ("left_deg", left_deg), ("right_deg", right_deg)]
                .into_iter()
                .for_each(|(name, value)| required(ui, name, "°", value));
        }
        KickFile::Keyframes { kicks_deg, then } => {
            widgets::note(ui, format!("kicks_deg: {} keyframes, on the chart at the right", kicks_deg.len()));
            let drift = Then::Drift { yaw_deg: Span(KickDeg(-0.2), side_deg), pitch_deg: Span(side_deg, up_deg) };
            defaulted(ui, "then", then, &[Then::RepeatLast, Then::Loop, Then::Stop, drift]);
            if let Some(Then::Drift { yaw_deg, pitch_deg }) = then {
                range(ui, "yaw_deg", "°", yaw_deg);
                range(ui, "pitch_deg", "°", pitch_deg);
            }
        }
    }
}

fn recoil(ui: &mut Ui, recoil: &mut RecoilFile, interval_s: f64) {
    kick(ui, &mut recoil.kick);
    optional(ui, "first_shot", "×", &mut recoil.first_shot, 1.0);
    optional(ui, "buildup_pct", " %", &mut recoil.buildup_pct, 2.0);
    optional(ui, "buildup_start", "", &mut recoil.buildup_start, 1.0);
    optional(ui, "deviation_deg", "°", &mut recoil.deviation_deg, 10.0);
    optional(ui, "pitch_max_deg", "°", &mut recoil.pitch_max_deg, 35.0);
    stated(ui, "yaw_limits_deg", &mut recoil.yaw_limits_deg, Span(YawDeg(-22.5), YawDeg(22.5)), |ui, span| {
        ends(ui, span, "°")
    });
    optional(ui, "reset_s", " s", &mut recoil.reset_s, 1.5 * interval_s);
    optional(ui, "rise_s", " s", &mut recoil.rise_s, 0.04);
    optional(ui, "camera_follow", "", &mut recoil.camera_follow, 1.0);
    let recoveries = [
        RecoveryFile::None,
        RecoveryFile::Linear { deg_per_s: Amount(18.0), delay_s: None, credit: None },
        RecoveryFile::Exponential { rate_per_s: Amount(8.0), delay_s: None, credit: None },
        RecoveryFile::Spring { stiffness: Positive(400.0), damping: Amount(20.0) },
    ];
    defaulted(ui, "recovery", &mut recoil.recovery, &recoveries);
    let mut timed = |name, unit, rate, delay_s, credit| {
        required(ui, name, unit, rate);
        optional(ui, "delay_s", " s", delay_s, interval_s);
        flag(ui, "credit", credit, true);
    };
    match &mut recoil.recovery {
        Some(RecoveryFile::Linear { deg_per_s, delay_s, credit }) => {
            timed("deg_per_s", "°/s", deg_per_s, delay_s, credit)
        }
        Some(RecoveryFile::Exponential { rate_per_s, delay_s, credit }) => {
            timed("rate_per_s", " /s", rate_per_s, delay_s, credit)
        }
        Some(RecoveryFile::Spring { stiffness, damping }) => {
            required(ui, "stiffness", " /s²", stiffness);
            required(ui, "damping", " /s", damping);
        }
        Some(RecoveryFile::None) | None => {}
    }
    block(ui, "fallback", &mut recoil.fallback, FallbackFile::default(), |ui, fallback| {
        optional(ui, "first_shot", "×", &mut fallback.first_shot, 1.5);
        optional(ui, "buildup_pct", " %", &mut fallback.buildup_pct, 2.0);
        flag(ui, "pulls_right", &mut fallback.pulls_right, false);
    });
}

const CONE: ConeSize = ConeSize::Deg(SizeDeg(0.5));

fn cone(ui: &mut Ui, size: &mut ConeSize) {
    match size {
        ConeSize::Deg(radius) => widgets::number(ui, radius, "°"),
        ConeSize::Moa(diameter) => widgets::number(ui, diameter, "′"),
    };
    let id = format!("{:?}", ui.next_auto_id());
    pick(ui, &id, size, &[CONE, ConeSize::Moa(Moa(2.5))]);
}

fn growth(ui: &mut Ui, moving: &mut Option<ConeSize>, max: &mut Option<ConeSize>, per_shot_deg: &mut Option<SizeDeg>) {
    stated(ui, "moving", moving, ConeSize::Deg(SizeDeg(1.0)), cone);
    stated(ui, "max", max, ConeSize::Deg(SizeDeg(1.5)), cone);
    optional(ui, "per_shot_deg", "°", per_shot_deg, 0.1);
}

fn spread(ui: &mut Ui, spread: &mut SpreadFile) {
    defaulted(ui, "shape", &mut spread.shape, &[Shape::Disk, Shape::Radial]);
    for (name, grip) in [("aimed", &mut spread.aimed), ("hip", &mut spread.hip)] {
        block(ui, name, grip, GripFile::new(CONE), |ui, grip| {
            egui::Sides::new().show(ui, |ui| ui.label("still"), |ui| cone(ui, &mut grip.still));
            growth(ui, &mut grip.moving, &mut grip.max, &mut grip.per_shot_deg);
            for (name, stance) in [("crouch", &mut grip.crouch), ("prone", &mut grip.prone)] {
                block(ui, name, stance, StanceSpreadFile::default(), |ui, stance| {
                    stated(ui, "still", &mut stance.still, CONE, cone);
                    growth(ui, &mut stance.moving, &mut stance.max, &mut stance.per_shot_deg);
                });
            }
        });
    }
    optional(ui, "per_shot_deg", "°", &mut spread.per_shot_deg, 0.1);
    optional(ui, "recovery_deg_per_s", "°/s", &mut spread.recovery_deg_per_s, 15.0);
    optional(ui, "first_shot", "×", &mut spread.first_shot, 1.0);
    optional(ui, "aimed_speed", "", &mut spread.aimed_speed, 0.5);
}
