//! The form for a weapon, with what matters most at the top.

use bevy_egui::egui::{self, Ui};

use super::{fields::*, looks};
use crate::{
    app::widgets,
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
    text(ui, ("Name", "name"), &mut file.name);
    required(ui, ("Rate of fire", "rpm"), " a minute", &mut file.rpm);
    required(ui, ("Magazine", "magazine"), " rounds", &mut file.magazine);
    let interval_s = file.rpm.interval_s();
    let reset_s = file.default_reset_s(interval_s, 1.0);
    let fold = egui::CollapsingHeader::new("Recoil");
    explained(fold.show(ui, |ui| recoil(ui, &mut file.recoil, interval_s, reset_s)).header_response, "recoil");
    egui::CollapsingHeader::new("Damage, spread and the rest").show_unindented(ui, |ui| the_rest(ui, file));
}

fn the_rest(ui: &mut Ui, file: &mut WeaponFile) {
    defaulted(ui, ("Class", "class"), &mut file.class, &Class::ALL);
    optional(ui, ("Reload time", "reload_s"), " s", &mut file.reload_s, defaults::RELOAD_S);
    let new_damage = DamageFile { near: Some(Amount(NEW_DAMAGE)), ..DamageFile::default() };
    block(ui, ("Damage", "damage"), &mut file.damage, new_damage, damage);
    block(ui, ("Fire modes", "fire_modes"), &mut file.fire_modes, vec![defaults::FIRE_MODE], |ui, modes| {
        list(ui, modes, FireMode::Single, |ui, mode| {
            pick(ui, "mode", mode, &[FireMode::Auto, FireMode::Burst(NEW_BURST.0), FireMode::Single]);
            if let FireMode::Burst(shots) = mode {
                let mut rounds = Rounds(*shots);
                widgets::number(ui, &mut rounds, " shots");
                *shots = rounds.0;
            }
        });
    });
    block(ui, ("Stances", "stances"), &mut file.stances, StancesFile::TYPICAL, |ui, stances| {
        for (field, stance) in [(("Crouched", "crouch"), &mut stances.crouch), (("Prone", "prone"), &mut stances.prone)]
        {
            block(ui, field, stance, StanceFile::default(), |ui, stance| {
                optional(ui, ("Kick", "recoil"), "×", &mut stance.recoil, defaults::STANCE_MULTIPLIER);
                optional(ui, ("Spread", "spread"), "×", &mut stance.spread, defaults::STANCE_MULTIPLIER);
            });
        }
    });
    block(
        ui,
        ("Spread", "spread"),
        &mut file.spread,
        SpreadFile { aimed: Some(GripFile::new(NEW_CONE)), ..SpreadFile::default() },
        spread,
    );
    block(ui, ("Pellets", "pellets"), &mut file.pellets, NEW_PELLETS, |ui, pellets| {
        required(ui, ("Pellets in a shot", "count"), "", &mut pellets.count);
        required(ui, ("Cloud radius at 15 m", "radius_cm_at_15m"), " cm", &mut pellets.radius_cm_at_15m);
    });
    block(ui, ("Bullet drop", "bullet"), &mut file.bullet, NEW_BULLET, |ui, bullet| {
        required(ui, ("Bullet speed", "speed_m_s"), " m/s", &mut bullet.speed_m_s);
        optional(ui, ("Gravity", "gravity_m_s2"), " m/s²", &mut bullet.gravity_m_s2, defaults::GRAVITY_M_S2);
    });
    looks::form(ui, file);
    optional(ui, ("Gap between bursts", "burst_gap_s"), " s", &mut file.burst_gap_s, NEW_BURST_GAP_S);
    flag(ui, ("Has sights", "has_sights"), &mut file.has_sights, defaults::HAS_SIGHTS);
    flag(ui, ("Can be fired prone", "allows_prone"), &mut file.allows_prone, defaults::ALLOWS_PRONE);
    flag(ui, ("Takes attachments", "takes_attachments"), &mut file.takes_attachments, defaults::TAKES_ATTACHMENTS);
    defaulted(ui, ("Attachment effects", "stacking"), &mut file.stacking, &Stacking::ALL);
    optional_text(ui, ("Game", "game"), &mut file.game);
    optional_text(ui, ("Source", "source"), &mut file.source);
}

/// Ticking `points` turns the falloff into points, and unticking it keeps the first and the last of them.
fn damage(ui: &mut Ui, damage: &mut DamageFile) {
    let points = damage.as_points();
    let mut has_points = damage.points.is_some();
    if tick(ui, &mut has_points, ("A table by distance", "points")).changed() {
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
            through_armour: damage.through_armour,
        };
    }
    if let Some(rows) = &mut damage.points {
        let (last_m, last) = points[points.len() - 1];
        list(ui, rows, (Amount::clamped(last_m + NEW_POINT_STEP_M), Amount(last)), |ui, (distance_m, damage)| {
            widgets::number(ui, distance_m, " m");
            widgets::number(ui, damage, " damage");
        });
    } else if let Some(near) = &mut damage.near {
        required(ui, ("Up close", "near"), "", near);
        optional(ui, ("Far away", "far"), "", &mut damage.far, near.0);
        optional(ui, ("Starts to fall at", "falloff_start_m"), " m", &mut damage.falloff_start_m, NEW_FALLOFF_START_M);
        optional(ui, ("Stops falling at", "falloff_end_m"), " m", &mut damage.falloff_end_m, NEW_FALLOFF_END_M);
    }
    optional(ui, ("In the head", "head"), "×", &mut damage.head, defaults::HEAD_MULTIPLIER);
    optional(ui, ("Through armour", "through_armour"), "×", &mut damage.through_armour, defaults::THROUGH_ARMOUR);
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
    choice(ui, ("Pattern", "kick"), kick, &forms);
    match kick {
        KickFile::Ranged { up_deg, up_max_deg, side_min_deg, side_max_deg, pull } => {
            required(ui, ("Upward kick", "up_deg"), unit, up_deg);
            optional(ui, ("Upward kick, at most", "up_max_deg"), unit, up_max_deg, up_deg.0);
            optional(ui, ("Sideways kick, at least", "side_min_deg"), unit, side_min_deg, 0.0);
            optional(ui, ("Sideways kick, at most", "side_max_deg"), unit, side_max_deg, NEW_SIDE_DEG);
            stated(ui, ("Pulls", "pull"), pull, Pull::Both, |ui, pull| {
                pick(ui, "pull", pull, &[Pull::Both, Pull::Left, Pull::Right])
            });
        }
        KickFile::LeftRight { up_deg, left_deg, right_deg } => {
            required(ui, ("Upward kick", "up_deg"), unit, up_deg);
            required(ui, ("Furthest left", "left_deg"), unit, left_deg);
            required(ui, ("Furthest right", "right_deg"), unit, right_deg);
        }
        KickFile::Keyframes { kicks_deg, then } => {
            widgets::note(ui, format!("{} kicks, which the chart draws and adjusts", kicks_deg.len()));
            let drift =
                Then::Drift { yaw_deg: Span(KickDeg(-NEW_SIDE_DEG), side_deg), pitch_deg: Span(side_deg, up_deg) };
            defaulted(
                ui,
                ("After the last kick", "then"),
                then,
                &[Then::RepeatLast, Then::Loop, Then::LoopFrom(KeyframeNumber(1)), Then::Stop, drift],
            );
            if let Some(Then::LoopFrom(entry)) = then {
                required(ui, ("From kick", "LoopFrom"), "", entry);
            }
            if let Some(Then::Drift { yaw_deg, pitch_deg }) = then {
                range(ui, ("Sideways", "yaw_deg"), unit, yaw_deg);
                range(ui, ("Upward", "pitch_deg"), unit, pitch_deg);
            }
        }
        KickFile::Seeded { seed, angle_deg, angle_variance_deg, size, size_variance, smooth } => {
            widgets::note(ui, "The seed fixes the kicks, the same in every spray. Angles are from straight up.");
            required(ui, ("Seed", "seed"), "", seed);
            optional(ui, ("Direction", "angle_deg"), "°", angle_deg, 0.0);
            required(ui, ("Direction varies by", "angle_variance_deg"), "°", angle_variance_deg);
            required(ui, ("Strength", "size"), unit, size);
            optional(ui, ("Strength varies by", "size_variance"), unit, size_variance, 0.0);
            flag(ui, ("Smooth the kicks", "smooth"), smooth, defaults::SMOOTH_TABLE);
        }
    }
}

fn recoil(ui: &mut Ui, recoil: &mut RecoilFile, interval_s: f64, default_reset_s: f64) {
    kick(ui, &mut recoil.kick, matches!(recoil.recovery, Some(RecoveryFile::Punch { .. })));
    let recoveries = [
        RecoveryFile::None,
        RecoveryFile::Linear { deg_per_s: Amount(18.0), delay_s: None, credit: None },
        RecoveryFile::Exponential { rate_per_s: Amount(8.0), delay_s: None, credit: None },
        RecoveryFile::Spring { stiffness: Positive(400.0), damping: Amount(20.0) },
        RecoveryFile::Punch { scale: None, velocity_decay_per_s: None, rate_per_s: None, deg_per_s: None },
    ];
    defaulted(ui, ("Recovery", "recovery"), &mut recoil.recovery, &recoveries);
    let mut timed = |field, unit, rate, delay_s, credit| {
        required(ui, field, unit, rate);
        optional(ui, ("Starts after", "delay_s"), " s", delay_s, defaults::DELAY_INTERVALS * interval_s);
        flag(ui, ("Your own pull counts", "credit"), credit, defaults::CREDIT);
    };
    match &mut recoil.recovery {
        Some(RecoveryFile::Linear { deg_per_s, delay_s, credit }) => {
            timed(("Return speed", "deg_per_s"), "°/s", deg_per_s, delay_s, credit)
        }
        Some(RecoveryFile::Exponential { rate_per_s, delay_s, credit }) => {
            timed(("Return rate", "rate_per_s"), " /s", rate_per_s, delay_s, credit)
        }
        Some(RecoveryFile::Punch { scale, velocity_decay_per_s, rate_per_s, deg_per_s }) => {
            widgets::note(ui, "Under this rule, a kick is a speed in °/s. A rifle's is about 25.");
            optional(ui, ("Size of the motion", "scale"), "×", scale, defaults::PUNCH_SCALE);
            optional(
                ui,
                ("A kick fades at", "velocity_decay_per_s"),
                " /s",
                velocity_decay_per_s,
                defaults::PUNCH_VELOCITY_DECAY_PER_S,
            );
            optional(ui, ("Return rate", "rate_per_s"), " /s", rate_per_s, defaults::PUNCH_RATE_PER_S);
            optional(ui, ("Return speed", "deg_per_s"), "°/s", deg_per_s, defaults::PUNCH_DEG_PER_S);
        }
        Some(RecoveryFile::Spring { stiffness, damping }) => {
            required(ui, ("Stiffness", "stiffness"), " /s²", stiffness);
            required(ui, ("Damping", "damping"), " /s", damping);
        }
        Some(RecoveryFile::None) | None => {}
    }
    egui::CollapsingHeader::new("Fine tuning").show_unindented(ui, |ui| fine_tuning(ui, recoil, default_reset_s));
}

fn fine_tuning(ui: &mut Ui, recoil: &mut RecoilFile, default_reset_s: f64) {
    optional(ui, ("First shot", "first_shot"), "×", &mut recoil.first_shot, defaults::FIRST_SHOT_KICK);
    optional(ui, ("Harder with each shot", "buildup_pct"), " %", &mut recoil.buildup_pct, NEW_BUILDUP_PCT);
    optional(
        ui,
        ("Harder after shot", "buildup_start"),
        "",
        &mut recoil.buildup_start,
        f64::from(defaults::BUILDUP_START),
    );
    optional(ui, ("Random tilt", "deviation_deg"), "°", &mut recoil.deviation_deg, NEW_DEVIATION_DEG);
    optional(ui, ("Highest climb", "pitch_max_deg"), "°", &mut recoil.pitch_max_deg, NEW_PITCH_MAX_DEG);
    stated(ui, ("Sideways limits", "yaw_limits_deg"), &mut recoil.yaw_limits_deg, NEW_YAW_LIMITS, |ui, span| {
        ends(ui, span, "°")
    });
    optional(ui, ("Pattern resets after", "reset_s"), " s", &mut recoil.reset_s, default_reset_s);
    optional(ui, ("Pattern winds back in", "count_tenfold_s"), " s", &mut recoil.count_tenfold_s, NEW_TENFOLD_S);
    optional(ui, ("View rises in", "rise_s"), " s", &mut recoil.rise_s, defaults::RISE_S);
    optional(
        ui,
        ("Share that the view shows", "camera_follow"),
        "",
        &mut recoil.camera_follow,
        defaults::CAMERA_FOLLOW,
    );
    block(ui, ("Used if not set above", "fallback"), &mut recoil.fallback, FallbackFile::default(), |ui, fallback| {
        optional(ui, ("First shot", "first_shot"), "×", &mut fallback.first_shot, NEW_FALLBACK_FIRST_SHOT);
        optional(ui, ("Harder with each shot", "buildup_pct"), " %", &mut fallback.buildup_pct, NEW_BUILDUP_PCT);
        flag(ui, ("Pulls right", "pulls_right"), &mut fallback.pulls_right, defaults::PULLS_RIGHT);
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
    stated(ui, ("Moving", "moving"), moving, NEW_MOVING_CONE, cone);
    stated(ui, ("At most", "max"), max, NEW_MAX_CONE, cone);
    optional(ui, ("Growth with each shot", "per_shot_deg"), "°", per_shot_deg, NEW_PER_SHOT_DEG);
}

fn spread(ui: &mut Ui, spread: &mut SpreadFile) {
    defaulted(ui, ("Scatter", "shape"), &mut spread.shape, &[Shape::Disk, Shape::Radial]);
    for (field, grip) in [(("Aimed", "aimed"), &mut spread.aimed), (("From the hip", "hip"), &mut spread.hip)] {
        block(ui, field, grip, GripFile::new(NEW_CONE), |ui, grip| {
            labelled(ui, ("Still", "still"), |ui| cone(ui, &mut grip.still));
            growth(ui, &mut grip.moving, &mut grip.max, &mut grip.per_shot_deg);
            for (field, stance) in [(("Crouched", "crouch"), &mut grip.crouch), (("Prone", "prone"), &mut grip.prone)] {
                block(ui, field, stance, StanceSpreadFile::default(), |ui, stance| {
                    stated(ui, ("Still", "still"), &mut stance.still, NEW_CONE, cone);
                    growth(ui, &mut stance.moving, &mut stance.max, &mut stance.per_shot_deg);
                });
            }
        });
    }
    optional(ui, ("Growth with each shot", "per_shot_deg"), "°", &mut spread.per_shot_deg, NEW_PER_SHOT_DEG);
    optional(
        ui,
        ("Closes at", "recovery_deg_per_s"),
        "°/s",
        &mut spread.recovery_deg_per_s,
        defaults::SPREAD_RECOVERY_DEG_PER_S,
    );
    optional(ui, ("Closes to a tenth in", "tenfold_s"), " s", &mut spread.tenfold_s, NEW_TENFOLD_S);
    if let Some(tenfold) = spread.tenfold_s {
        optional(ui, ("In the first shots", "early_tenfold_s"), " s", &mut spread.early_tenfold_s, tenfold.0);
    }
    optional(ui, ("First shot", "first_shot"), "×", &mut spread.first_shot, defaults::FIRST_SHOT_SPREAD);
    optional(ui, ("Walking speed, aimed", "aimed_speed"), "", &mut spread.aimed_speed, defaults::AIMED_SPEED);
}
