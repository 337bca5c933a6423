use std::sync::Arc;

use proptest::prelude::*;

use super::{
    progress::{Calendar, Progress, against_last},
    *,
};
use crate::{
    analysis::history::History,
    recording::{Frame, WhatIf},
    session::Session,
    sim::{Input, PatternMode, Shot},
    weapon::{
        testing::{self, assert_near, loaded, mutated, seeded, weapon},
        units::Seconds,
    },
};

fn drill(id: &str) -> Drill {
    built_in().into_iter().find(|drill| drill.id == id).unwrap()
}

fn loadout(id: &str) -> Arc<Loadout> {
    loaded(testing::built_in(id))
}

/// A scripted shooter.
#[derive(Clone, Copy)]
struct Shooter {
    follows_guide: bool,
    frame_s: f64,
    /// For bursts: their length, and the pause if it is not to wait for the weapon.
    burst: u32,
    pause_s: Option<f64>,
    /// It lets go for good after this many shots.
    most_shots: u32,
}

const PERFECT: Shooter = Shooter { follows_guide: true, frame_s: 0.002, burst: 4, pause_s: None, most_shots: u32::MAX };
const STILL: Shooter = Shooter { follows_guide: false, frame_s: 0.01, ..PERFECT };

impl Shooter {
    /// It presses the trigger half a second into the rep.
    fn fire(self, drill: &Drill, rep: &Rep, loadout: &Arc<Loadout>, seed: u64) -> Recording {
        let gun = Gun::new(loadout.clone(), Conditions::default(), drill.distance_m.0, seed);
        let mut session = Session::new(gun, PatternMode::Bounds);
        session.step(&Frame { inputs: vec![(0.0, Input::Rep(rep.clone().into(), seed))], ..Frame::default() });
        let mut burst_from = 0;
        for tick in 1.. {
            let (gun, time_s) = (&session.gun, tick as f64 * self.frame_s);
            let (live, now_s) = (gun.rep().unwrap(), gun.now_s());
            let ready_s = self.pause_s.map_or(live.settles_s, |pause_s| gun.last_shot_s() + pause_s).max(0.5);
            let ends_burst = matches!(rep.task, Task::Bursts(_)) && live.fired >= burst_from + self.burst;
            let pulls = if gun.is_trigger_held() { !ends_burst } else { now_s >= ready_s - 1e-9 };
            if !gun.is_trigger_held() {
                burst_from = live.fired;
            }
            let turn = gun.pull_to_come().next().filter(|_| self.follows_guide).map(|by| Input::Turn(by, Seconds(0.0)));
            let inputs = turn.into_iter().chain([Input::Trigger(pulls && live.fired < self.most_shots)]);
            session.step(&Frame { tick, time_s, overlay: None, inputs: inputs.map(|input| (now_s, input)).collect() });
            if let Some(clip) = session.clips.take_finished().pop() {
                return clip;
            }
            assert!(time_s < 60.0, "the rep does not end");
        }
        unreachable!()
    }

    fn rep_score(self, drill: &Drill, loadout: &Arc<Loadout>) -> RepScore {
        score(&self.fire(drill, &drill.reps[0], loadout, 1)).0
    }

    fn tally(self, drill: &Drill, loadout: &Arc<Loadout>) -> Tally {
        Tally(drill.reps.iter().zip(1..).map(|(rep, seed)| score(&self.fire(drill, rep, loadout, seed))).collect())
    }
}

fn score(recording: &Recording) -> (RepScore, Verdict) {
    let verdict = Verdict::of(recording).unwrap();
    (RepScore::of(recording, &verdict).unwrap(), verdict)
}

#[test]
fn a_perfect_hand_gets_gold_in_every_drill_and_a_still_hand_nothing() {
    assert_eq!(built_in().iter().map(|drill| drill.id.as_str()).collect::<Vec<_>>(), ORDER);
    for loadout in ["cs-ak-47", "apex-r-301", "akm"].map(loadout) {
        for drill in built_in() {
            let [perfect, still] = [PERFECT, STILL].map(|shooter| shooter.tally(&drill, &loadout).score());
            let medals = [perfect, still].map(|score| drill.medals.won_by(score));
            assert_eq!(medals, [Some(Medal::Gold), None], "{}, {}: {perfect}, {still}", drill.id, loadout.build.id());
        }
    }
}

#[test]
fn the_first_ten_are_ten_shots_about_the_head_and_one_not_fired_scores_nothing() {
    let (drill, akm) = (drill("first-ten"), loadout("akm"));
    let (_, verdict) = score(&PERFECT.fire(&drill, &drill.reps[9], &akm, 1));
    assert_eq!(verdict.shots.len(), 10);
    // The head is from 0.46 m to 0.74 m, and its middle is atan(0.6 / 15) up.
    assert_near!(verdict.shots[0].aim().pitch_deg, 2.290_61, 1e-4);

    let early = Shooter { most_shots: 6, ..PERFECT }.rep_score(&drill, &akm);
    assert_near!(early.score, 60.0, 0.5);
    assert!(early.advice.starts_with("You let go after 6 of 10"), "{}", early.advice);
}

#[test]
fn a_burst_loses_the_share_that_is_too_long_and_that_of_the_pause_left_out() {
    // The pattern starts again 0.5 s after a shot, and the kick does not recover.
    let gun = loaded(weapon("kick: Ranged(up_deg: 1), reset_s: 0.5", ""));
    let bursts = drill("bursts");
    let long = Shooter { burst: 10, ..PERFECT }.rep_score(&bursts, &gun);
    assert_near!(long.score, 50.0, 0.5);
    assert_eq!(long.advice, "One burst was 10 long: keep to 3 to 5 shots.");
    assert_near!(Shooter { burst: 2, ..PERFECT }.rep_score(&bursts, &gun).score, 0.0);
    // Six bursts of three leave two shots over, which do not count.
    assert_near!(Shooter { burst: 3, ..PERFECT }.rep_score(&bursts, &gun).score, 100.0, 1.5);

    // The first of five bursts has no pause before it, and the others half of theirs: (100 + 4 × 50) / 5.
    let hasty = Shooter { pause_s: Some(0.25), ..PERFECT }.rep_score(&bursts, &gun);
    assert_near!(hasty.score, 60.0, 1.5);
    assert_eq!(hasty.advice, "You fired again after 0.25 s. This weapon settles in 0.50 s.");
}

#[test]
fn a_transfer_ends_with_its_last_figure_and_one_left_standing_costs_the_whole_magazine() {
    let (drill, laser) = (drill("transfer"), loaded(weapon("kick: Ranged(up_deg: 0)", "")));
    let (perfect, verdict) = score(&PERFECT.fire(&drill, &drill.reps[4], &laser, 1));
    assert_eq!((verdict.shots.len(), verdict.hits, perfect.score), (15, 15, 100.0));
    // Five hits, of 30 shots less the two in the free 0.2 s. A figure that is down takes no more.
    let (still, verdict) = score(&STILL.fire(&drill, &drill.reps[0], &laser, 1));
    assert_eq!((verdict.shots.len(), verdict.hits), (30, 5));
    assert_near!(still.score, 100.0 * 5.0 / 28.0);
}

fn three_that_strafe() -> Drill {
    let rep = "(task: Drop(3), figures_m: [-1, 0, 1], strafe: (speed_m_s: 2, reach_m: 1.5))";
    Drill::parse(&format!(r#"(title: "A", aim: "B", distance_m: 10, reps: [{rep}])"#), "a.ron".as_ref()).unwrap()
}

#[test]
fn moving_figures_take_the_same_hits_at_any_frame_rate_and_in_a_replay() {
    let (drill, gun) = (three_that_strafe(), loaded(weapon("kick: Ranged(up_deg: 0.02)", "")));
    let strikes = |shots: Vec<Shot>| -> Vec<_> {
        let strike = |shot: &Shot| shot.lineup().strike(shot.impacts()[0]);
        shots.iter().map(|shot| strike(shot).map(|it| (it.figure, (it.point.x_m * 1e6).round()))).collect()
    };
    let mut figures_hit = std::collections::BTreeSet::new();
    for seed in 0..10 {
        let [slow, fast] =
            [30.0, 240.0].map(|fps| Shooter { frame_s: 1.0 / fps, ..STILL }.fire(&drill, &drill.reps[0], &gun, seed));
        let stored = Recording::parse(&slow.to_text(), "a.recording".as_ref()).unwrap();
        let hits = strikes(fast.shots());
        assert!(hits.contains(&None));
        assert_eq!([strikes(slow.shots()), strikes(stored.shots())], [hits.clone(), hits.clone()]);
        figures_hit.extend(hits.into_iter().flatten().map(|(figure, _)| figure));
    }
    assert!(figures_hit.len() > 1, "a neighbour should run into a still line of fire");
}

#[test]
fn what_if_keeps_the_figures_and_their_motion() {
    let drill = drill("strafe");
    let fired = PERFECT.fire(&drill, &drill.reps[0], &loadout("akm"), 3);
    let gripped = WhatIf { build: Some(testing::built_in("akm+vertical-grip")), seed: Some(9), ..WhatIf::default() };
    let gripped = gripped.apply(&fired);
    let marks = |recording: &Recording| recording.shots().iter().map(|shot| shot.lineup().mark).collect::<Vec<_>>();
    assert_eq!(marks(&gripped), marks(&fired));
    assert!(score(&gripped).0.advice.contains("low: pull down less"), "{}", score(&gripped).0.advice);
}

#[test]
fn a_stored_rep_opens_and_keeps_its_score() {
    let recording = Recording::read(&testing::case_path("format-1/transfer.recording")).unwrap();
    let (rep, verdict) = score(&recording);
    // Two hits drop the first figure, and the magazine of 12 is spent on nobody: 2 of 12 shots, less the two free ones.
    assert_eq!((verdict.shots.len(), verdict.hits), (12, 2));
    assert_near!(rep.score, 20.0);
}

#[test]
fn a_weapon_that_cannot_do_a_drill_is_told_why() {
    let refusals = |loadout: Arc<Loadout>| -> Vec<String> {
        built_in().iter().map(|drill| drill.refusal(&loadout).unwrap_or_default()).collect()
    };
    assert_eq!(refusals(loadout("akm")), [""; 6]);
    let single = "The SVD is not automatic.";
    assert_eq!(refusals(loadout("svd")), [single, "", single, single, single, single]);
    assert_eq!(refusals(loadout("m16a4"))[2], "");
    assert_eq!(refusals(loaded(weapon("kick: Ranged(up_deg: 0)", "")))[0], "The Test has no recoil to control.");
    let short = r#"(name: "Stub", rpm: 600, magazine: 8, recoil: (kick: Ranged(up_deg: 1)))"#;
    assert_eq!(refusals(loaded(testing::parsed(short)))[0], "The Stub holds 8, and this drill takes 10 shots.");
}

#[test]
fn a_broken_drill_names_its_line_and_field_and_the_others_still_load() {
    let folder = tempfile::tempdir().unwrap();
    let text = |rep: &str| format!("(\n title: \"Mine\",\n aim: \"Go\",\n reps: [\n (),\n ({rep}),\n ],\n)");
    for (name, rep) in [("a", "shots: 2"), ("b", "figures_m: []"), ("c", "shots: 12"), ("strafe", "task: Track")] {
        std::fs::write(folder.path().join(format!("{name}.ron")), text(rep)).unwrap();
    }
    let (drills, problems) = crate::store::UserFiles::default().scan(built_in(), folder.path(), |drill, _| Ok(drill));
    assert_eq!([&drills[4].title, &drills[6].id], ["Mine", "c"]);
    let places: Vec<_> = problems.iter().map(|error| (error.line, error.field.as_deref())).collect();
    assert_eq!(places, [(Some(6), Some("reps[2].shots")), (Some(6), Some("reps[2].figures_m"))]);
}

fn history(lines: &[(u64, &str, u32, &str)]) -> History {
    let line = |(time_s, drill, shots, score): &(u64, &str, u32, &str)| {
        format!(
            "(unix_time_s: {time_s}, loadout: \"akm\", stance: Stand, distance_m: 25, speed: 1, shots: {shots}, \
             magazine: 30, pellets: 30, hits: 9, group_m: 1, score: {score}, {drill})\n"
        )
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "(format: 1)\n".to_owned() + &lines.iter().map(line).collect::<String>()).unwrap();
    let (history, problem) = History::load(file.path());
    assert_eq!(problem, None);
    history
}

const HOUR: u64 = 3_600;

#[test]
fn progress_is_by_the_users_days_and_old_whole_magazines_join_it() {
    let whole = "drill: \"whole-spray\"";
    // Two hours east of Greenwich, day 10 begins at hour 238.
    let history = history(&[
        (100 * HOUR, "", 30, "40"),
        (101 * HOUR, "", 12, "99"),
        (237 * HOUR, whole, 150, "50"),
        (239 * HOUR, whole, 150, "80"),
        (240 * HOUR, "", 30, "60"),
        (241 * HOUR, "drill: \"strafe\", by_hits: true", 150, "7"),
    ]);
    let calendar = Calendar { unix_time_s: 245 * HOUR, utc_offset_s: 7_200 };
    let days = Progress::of(&history, WHOLE_SPRAY, "akm", calendar).days;
    let days: Vec<_> = days.iter().map(|day| (day.name(), day.best, day.median)).collect();
    assert_eq!(
        days,
        [("6 days ago".into(), 40.0, 40.0), ("yesterday".into(), 50.0, 50.0), ("today".into(), 80.0, 70.0)]
    );
    assert_eq!(Progress::of(&history, "strafe", "akm", calendar).best(), Some(7.0));
    assert_eq!(history.best("akm"), Some(60.0));
}

#[test]
fn todays_routine_takes_ten_minutes_and_begins_with_the_weakest() {
    let ids: Vec<String> = ORDER.map(|id| format!("drill: \"{id}\"")).into();
    let scores = ["90", "90", "90", "20", "90", "90"];
    let history = history(&ids.iter().zip(scores).map(|(id, score)| (0, id.as_str(), 30, score)).collect::<Vec<_>>());
    let (drills, akm) = (built_in(), loadout("akm"));
    let progress = ORDER.map(|id| Progress::of(&history, id, "akm", Calendar { unix_time_s: 0, utc_offset_s: 0 }));
    let routine = routine::today(drills.iter().zip(&progress), &akm);
    let times = |id: &str| routine.iter().filter(|drill| drill.id == id).count();
    assert_eq!(routine[0].id, "transfer");
    assert!(ORDER.iter().all(|id| *id == "transfer" || (1..times("transfer")).contains(&times(id))));
    assert_near!(routine.iter().map(|drill| drill.takes_s(&akm)).sum::<f64>(), 600.0, 30.0);
    assert!(routine::today(drills.iter().zip(&progress), &loadout("svd")).iter().all(|drill| drill.id == WHOLE_SPRAY));
}

#[test]
fn a_result_is_better_worse_or_the_same_and_wins_by_its_whole_points() {
    assert_eq!(against_last(71.2, Some(63.8)), "Better than last time: up 7 from 64.");
    assert_eq!(against_last(50.0, Some(64.0)), "Worse than last time: down 14 from 64.");
    assert_eq!(against_last(65.0, Some(64.0)), "The same as last time, which was 64.");
    let medals = Medals::default();
    assert_eq!([84.4, 84.5].map(|score| medals.won_by(score)), [Some(Medal::Silver), Some(Medal::Gold)]);
    assert_eq!(medals.after(60.0), Some((Medal::Silver, 72.0)));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_figure_keeps_its_speed_and_its_reach(seed: u64, time_s in 0.0..1e5) {
        let mut gun = Gun::new(loadout("akm"), Conditions::default(), 10.0, 1);
        gun.apply(0.0, &Input::Rep(three_that_strafe().reps[0].clone().into(), seed), &mut |_| {});
        let [before, now, after] = [0.0, 0.01, 0.02].map(|step_s| gun.rep().unwrap().place_m(2, time_s + step_s).unwrap());
        prop_assert!((now - 1.0).abs() <= 1.5);
        // It may turn in one of the two steps.
        prop_assert!(((now - before).abs().max((after - now).abs()) - 0.02).abs() < 1e-6);
    }

    #[test]
    fn no_text_makes_a_drill_panic(text in mutated(Just(include_str!("../../../assets/drills/strafe.ron").to_owned()))) {
        if let Ok(drill) = Drill::parse(&text, "a.ron".as_ref()) {
            let akm = loadout("akm");
            prop_assert!(drill.refusal(&akm).is_some() || (0.0..=100.0).contains(&STILL.rep_score(&drill, &akm).score));
        }
    }
}
