//! From a drawn pattern to the kicks that fire it.
//!
//! A shot's place is not the sum of the kicks before it: multipliers scale them, recovery takes some back, and under a
//! punch they are velocities. So places come from firing the weapon, and kicks are found by trial on the same rules.

use std::sync::Arc;

use crate::{
    report::chart::Xy,
    sim::{Angles, Conditions, Rules, SprayRng, SteadyFire},
    store::Bounded,
    weapon::{
        Build, Loadout, Named, WeaponFile,
        file::{Keyframe, KickFile, MAX_KEYFRAMES, RecoveryFile, Then},
        loadout::KickForm,
        units::{Amount, KickDeg},
    },
};

/// A stroke is shared out among a magazine's shots, but no more than these.
const MOST_DRAWN_SHOTS: u32 = 200;
/// No shot of a drawn pattern is further than this from its place on the stroke.
const MOST_MISS_DEG: f64 = 0.05;
/// It waits while the fire goes on, so it can follow any stroke.
pub(super) const PATIENT_RECOVERY: RecoveryFile =
    RecoveryFile::Exponential { rate_per_s: Amount(8.0), delay_s: None, credit: None };
/// A kick is rounded to a thousandth.
const STEPS_PER_DEG: f64 = 1e3;
const MOST_TRIALS: usize = 200;
/// Less of a kick than this is left by the next shot, so that no kick could steer it.
const LEAST_GAIN: f64 = 1e-3;
const NO_KICK: Keyframe = Keyframe { yaw: KickDeg(0.0), pitch: KickDeg(0.0) };

fn bare(file: &WeaponFile) -> Loadout {
    Build::new(Named { id: String::new(), file: Arc::new(file.clone()) }).into()
}

fn steady_fire(loadout: &Loadout) -> SteadyFire<'_> {
    SteadyFire::new(Rules::new(loadout, Conditions::default()), SprayRng::mean())
}

fn distance(from: Xy, to: Xy) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

/// Where the bare weapon aims each shot, standing and with average luck, as yaw and pitch. The first is at zero.
/// A list of keyframes gives one more shot than it has kicks.
pub(crate) fn places(file: &WeaponFile) -> Vec<Xy> {
    let shots = match &file.recoil.kick {
        KickFile::Keyframes { kicks_deg, .. } => kicks_deg.len() + 1,
        _ => file.magazine.0.min(MOST_DRAWN_SHOTS) as usize,
    };
    steady_fire(&bare(file)).take(shots).map(|shot| [shot.carried.yaw_deg, shot.carried.pitch_deg]).collect()
}

/// The kick that puts the next shot on `target`, or as near as it can. `aim_after` tells where a kick puts it.
fn kick_to(target: Xy, guess: Keyframe, mut aim_after: impl FnMut(Keyframe) -> Angles) -> Keyframe {
    // Recovery may swallow a small kick whole, so what a kick gains is measured between two large ones.
    let [half, full] =
        [KickDeg::MAX / 2.0, KickDeg::MAX].map(|size| Keyframe { yaw: KickDeg(size), pitch: KickDeg(size) });
    let gain = (aim_after(full) - aim_after(half)) * (2.0 / KickDeg::MAX);
    let corrected = |kick: KickDeg, miss_deg: f64, gain: f64| {
        let correction = miss_deg / gain;
        if gain.abs() < LEAST_GAIN || correction.abs() * STEPS_PER_DEG < 0.5 {
            return kick;
        }
        KickDeg::clamped(((kick.0 + correction) * STEPS_PER_DEG).round() / STEPS_PER_DEG)
    };
    let mut kick = guess;
    for _ in 0..MOST_TRIALS {
        let aim = aim_after(kick);
        let better = Keyframe {
            yaw: corrected(kick.yaw, target[0] - aim.yaw_deg, gain.yaw_deg),
            pitch: corrected(kick.pitch, target[1] - aim.pitch_deg, gain.pitch_deg),
        };
        if better == kick {
            break;
        }
        kick = better;
    }
    kick
}

/// Sets each keyframe in turn so that the shot after it is on its place. `places[0]` is the first shot's.
fn aim_at(file: &mut WeaponFile, places: &[Xy]) {
    let loadout = bare(file);
    let KickFile::Keyframes { kicks_deg, .. } = &mut file.recoil.kick else { return };
    // Against a limit, every kick would seem to do the same.
    let mut trial = loadout.clone();
    trial.recoil.pitch_max_deg = f64::INFINITY;
    trial.recoil.yaw_limits_deg = (f64::NEG_INFINITY, f64::INFINITY);
    let mut fire = steady_fire(&loadout);
    for (kick, target) in kicks_deg.iter_mut().zip(&places[1..]) {
        let mut fired_with = |kick| {
            trial.recoil.form = KickForm::Keyframes { kicks: vec![kick], then: Then::RepeatLast };
            let mut ahead = fire.with_rules(Rules::new(&trial, Conditions::default()));
            ahead.next();
            (ahead.with_rules(fire.rules), ahead.next().map_or(Angles::ZERO, |shot| shot.carried))
        };
        *kick = kick_to(*target, *kick, |kick| fired_with(kick).1);
        fire = fired_with(*kick).0;
    }
}

/// This many points at equal steps along a stroke, moved so that the first is at zero. `None` if it has no length.
fn shared_out(stroke: &[Xy], shots: u32) -> Option<Vec<Xy>> {
    let mut reached = vec![0.0];
    for pair in stroke.windows(2) {
        reached.push(reached[reached.len() - 1] + distance(pair[0], pair[1]));
    }
    let length = reached.last().copied().filter(|length| length.is_normal())?;
    let place = |shot: u32| {
        let along = length * f64::from(shot) / f64::from(shots - 1);
        let to = reached.partition_point(|reached| *reached < along).clamp(1, stroke.len() - 1);
        let share = (along - reached[to - 1]) / (reached[to] - reached[to - 1]).max(f64::MIN_POSITIVE);
        [0, 1].map(|axis| {
            stroke[to - 1][axis] + share.min(1.0) * (stroke[to][axis] - stroke[to - 1][axis]) - stroke[0][axis]
        })
    };
    Some((0..shots).map(place).collect())
}

/// What else had to change for a stroke to be fired as it was drawn.
#[derive(Debug, PartialEq)]
pub(super) enum SideEffect {
    RecoveryReplaced,
    /// Even that recovery set in between two bursts.
    BurstGapRemoved,
}

/// Makes a stroke the weapon's whole pattern. Whatever would bend or clip it is taken out of the file.
pub(super) fn draw(file: &mut WeaponFile, stroke: &[Xy]) -> Option<SideEffect> {
    let wanted = shared_out(stroke, file.magazine.0.clamp(2, MOST_DRAWN_SHOTS))?;
    let recoil = &mut file.recoil;
    let no_kicks = KickFile::Keyframes { kicks_deg: vec![NO_KICK; wanted.len() - 1], then: None };
    recoil.first_shot = None;
    recoil.buildup_pct = None;
    recoil.buildup_start = None;
    recoil.fallback = None;
    recoil.deviation_deg = None;
    recoil.pitch_max_deg.take_if(|max| wanted.iter().any(|[_, pitch]| *pitch > max.0));
    recoil.yaw_limits_deg.take_if(|span| wanted.iter().any(|[yaw, _]| !(span.0.0..=span.1.0).contains(yaw)));

    let can_follow = |file: &mut WeaponFile| {
        file.recoil.kick = no_kicks.clone();
        aim_at(file, &wanted);
        places(file).into_iter().zip(&wanted).all(|(fired, wanted)| distance(fired, *wanted) <= MOST_MISS_DEG)
    };
    // A spring could only be made to pass through the places, by swinging wildly in between.
    if !matches!(recoil.recovery, Some(RecoveryFile::Spring { .. })) && can_follow(file) {
        return None;
    }
    file.recoil.recovery = Some(PATIENT_RECOVERY);
    file.recoil.reset_s = None;
    file.recoil.count_tenfold_s = None;
    if can_follow(file) || file.burst_gap_s.take().is_none() {
        return Some(SideEffect::RecoveryReplaced);
    }
    can_follow(file);
    Some(SideEffect::BurstGapRemoved)
}

/// Takes `removed` shots out of a list of keyframes, from the one with index `first` on, and puts `added` there.
/// No other shot moves. The first shot stays, and so does one kick.
pub(super) fn splice(file: &mut WeaponFile, first: usize, removed: usize, added: Option<Xy>) {
    let mut places = places(file);
    let KickFile::Keyframes { kicks_deg, .. } = &mut file.recoil.kick else { return };
    let kicks_left = (kicks_deg.len() + added.iter().len()).saturating_sub(removed);
    if first == 0 || first + removed > places.len() || !(1..=MAX_KEYFRAMES).contains(&kicks_left) {
        return;
    }
    places.splice(first..first + removed, added);
    kicks_deg.splice(first - 1..first - 1 + removed, added.map(|_| NO_KICK));
    aim_at(file, &places);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::weapon::{Catalogue, catalogue, testing::*};

    fn file_of(build: Build) -> WeaponFile {
        (*build.weapon.file).clone()
    }

    #[track_caller]
    fn assert_within(tolerance_deg: f64, fired: &[Xy], wanted: &[Xy]) {
        assert_eq!(fired.len(), wanted.len());
        for (fired, wanted) in fired.iter().zip(wanted) {
            assert!(distance(*fired, *wanted) <= tolerance_deg, "{fired:?} is not {wanted:?}");
        }
    }

    /// 6° up and then 4° to the right, from wherever the pointer went down.
    const CORNER: [Xy; 4] = [[1.0, 2.0], [1.0, 2.0], [1.0, 8.0], [5.0, 8.0]];

    fn along_the_corner(shots: u32) -> Vec<Xy> {
        let along = |shot| 10.0 * f64::from(shot) / f64::from(shots - 1);
        (0..shots).map(along).map(|along| [(along - 6.0).max(0.0), along.min(6.0)]).collect()
    }

    #[test]
    fn every_built_in_weapon_fires_a_stroke_back() {
        for entry in Catalogue::of(catalogue::built_in()).weapons.values() {
            let mut file = (*entry.named.file).clone();
            let has_spring = matches!(file.recoil.recovery, Some(RecoveryFile::Spring { .. }));
            assert_eq!(draw(&mut file, &CORNER).is_some(), has_spring, "{}", file.name);
            assert_within(0.1, &places(&file), &along_the_corner(file.magazine.0));
        }
    }

    #[test]
    fn under_a_punch_a_place_is_not_the_sum_of_the_kicks() {
        // With no return and velocity that falls by e each second, 10°/s carries 10 · (1 − e^−0.1) = 0.952° in 0.1 s.
        let file = file_of(parsed(
            "(name: \"P\", rpm: 600, magazine: 2, recoil: (kick: Keyframes(kicks_deg: [(yaw: 0, pitch: 10)]),
                recovery: Punch(scale: 1, velocity_decay_per_s: 1, rate_per_s: 0, deg_per_s: 0)))",
        ));
        assert_within(0.001, &places(&file), &[[0.0, 0.0], [0.0, 0.952]]);
    }

    #[test]
    fn moving_adding_or_removing_a_shot_leaves_the_others_in_place() {
        for weapon in ["akm", "cs-ak-47"] {
            let mut drawn = file_of(built_in(weapon));
            drawn.magazine.0 = 3;
            draw(&mut drawn, &[[0.0, 0.0], [0.0, 2.0]]);
            let check = |first, removed, added, wanted: &[Xy]| {
                let mut file = drawn.clone();
                splice(&mut file, first, removed, added);
                assert_within(0.005, &places(&file)[1..], wanted);
            };
            check(1, 1, Some([0.5, 0.5]), &[[0.5, 0.5], [0.0, 2.0]]);
            check(2, 0, Some([1.0, 1.5]), &[[0.0, 1.0], [1.0, 1.5], [0.0, 2.0]]);
            check(3, 0, Some([1.0, 3.0]), &[[0.0, 1.0], [0.0, 2.0], [1.0, 3.0]]);
            check(1, 1, None, &[[0.0, 2.0]]);
            check(2, 1, None, &[[0.0, 1.0]]);
            check(3, 1, None, &[[0.0, 1.0], [0.0, 2.0]]);
        }
    }

    #[test]
    fn a_stroke_without_length_changes_nothing() {
        let mut file = file_of(built_in("akm"));
        for stroke in [&[][..], &[[1.0, 1.0]], &[[1.0, 1.0]; 2], &[[0.0, 0.0], [f64::NAN, 1.0]]] {
            draw(&mut file, stroke);
        }
        assert_eq!(file, file_of(built_in("akm")));
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn any_weapon_fires_any_straight_stroke_back(build in any_build(), yaw in -15.0..15.0, pitch in 1.0..25.0) {
            let mut file = file_of(build);
            file.magazine.0 = 11;
            draw(&mut file, &[[0.0, 0.0], [yaw, pitch]]);
            let wanted: Vec<Xy> = (0..=10).map(|shot| [yaw, pitch].map(|end| end * f64::from(shot) / 10.0)).collect();
            assert_within(0.1, &places(&file), &wanted);
        }
    }
}
