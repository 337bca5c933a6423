use super::{
    super::{
        hand::HandFit,
        history::{self, Attempt, History},
        score::{Fault, Verdict, group_size_m},
    },
    *,
};
use crate::{
    recording::{Frame, Recording},
    sim::{Gun, Input, PatternMode, Point},
    weapon::units::{Percent, Seconds},
};

/// A magazine of a weapon that climbs 8°/s, with a hand that pulls down at `gain` times that from `late_s` on.
fn verdict(seed: u64, gain: f64, late_s: f64) -> Verdict {
    let build = weapon(
        "kick: Ranged(up_deg: 0.8, side_max_deg: 0.3), deviation_deg: 15, recovery: Linear(deg_per_s: 18)",
        "spread: (aimed: (still: Deg(0.5))), bullet: (speed_m_s: 600)",
    );
    let mut recording =
        Recording::starting_from(&Gun::new(loaded(build), Conditions::default(), 25.0, seed), PatternMode::Bounds);
    let mut inputs =
        vec![(1.0, Input::Trigger(true)), (1.0 + late_s, Input::Turn(Angles::new(0.0, -32.0 * gain), Seconds(4.0)))];
    inputs.sort_by(|a, b| a.0.total_cmp(&b.0));
    recording.frames.push(Frame { time_s: 5.0, inputs, ..Frame::default() });
    Verdict::of(&recording).unwrap()
}

#[test]
fn scripted_hands_get_their_score_and_advice_on_every_seed() {
    for seed in 0..20 {
        // The climbs sum to 0.8 · 435. A pull 100 ms late is 0.8° off on 29 shots: 1 − 29/435.
        for (gain, late_s, score, advice) in [
            (0.0, 0.0, 0.0, "Too little: pull against"),
            (1.0, 0.0, 100.0, "Well held"),
            (1.0, 0.1, 93.333333, "Late by about 100 ms on shots 2 to 30"),
            (1.0, -0.1, 93.103448, "Your aim sat 0.8° low on shots 1 to 30"),
            (1.2, 0.0, 80.0, "Too much: 120 % of the right pull, worst on shots 16 to 30"),
            (0.7, 0.0, 70.0, "Too little: 70 %"),
        ] {
            let verdict = verdict(seed, gain, late_s);
            assert_near!(verdict.control.unwrap().score, score);
            assert!(verdict.advice().starts_with(advice), "{}", verdict.advice());
        }
    }
    assert_eq!(verdict(1, 1.0, 0.0).control.unwrap().fault, Fault::None);
}

#[test]
fn the_parts_of_a_miss_sum_to_it() {
    let verdict = verdict(4, 1.0, 0.1);
    for (shot, miss) in verdict.shots.iter().zip(&verdict.misses) {
        assert_near!((miss.unwrap().total() - shot.impacts()[0].unwrap()).length(), 0.0, 1e-12);
    }
    let miss = verdict.misses[10].unwrap();
    assert_near!(miss.hand.y_m, 0.349089);
    assert_near!(miss.drop.y_m, -0.008516);
}

#[test]
fn a_group_is_as_large_as_its_two_furthest_holes() {
    assert_near!(
        group_size_m([(0.0, 0.0), (3.0, 4.0), (1.0, 1.0)].into_iter().map(|(x, y)| Point::new(x, y))),
        5.0,
        2e-4
    );
}

#[test]
fn history_is_kept_between_runs_and_survives_a_torn_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("history.ron");
    let attempt = |gain, speed| Attempt::new(&verdict(1, gain, 0.0), speed, 0).unwrap();
    History::load(&path).0.add(attempt(0.5, 1.0)).unwrap();
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap() + "(unix_time_s: 1").unwrap();
    History::load(&path).0.add(attempt(0.9, 0.25)).unwrap();
    let (history, problem) = History::load(&path);
    assert_eq!((history.attempts.len(), problem.unwrap().line), (2, Some(3)));
    assert_near!(history.best("test").unwrap(), 50.0);
    assert_near!(history.trend("test").unwrap().0, 70.0);
}

#[test]
fn history_goes_on_after_the_zero_bytes_of_a_power_cut() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("history.ron");
    let attempt = Attempt::new(&verdict(1, 0.5, 0.0), 1.0, 0).unwrap();
    History::load(&path).0.add(attempt.clone()).unwrap();
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap() + &"\0".repeat(200)).unwrap();
    History::load(&path).0.add(attempt).unwrap();
    let (history, problem) = History::load(&path);
    assert_eq!((history.attempts.len(), problem), (2, None));
}

#[test]
fn a_hand_is_fitted_to_its_latest_sprays_at_full_speed() {
    let attempt = |gain, speed| Attempt::new(&verdict(1, gain, 0.0), speed, 0).unwrap();
    // Ten pulls that lie evenly within ±30 % of the right one.
    let even: Vec<Attempt> = (0..10).map(|step| attempt(0.73 + 0.06 * f64::from(step), 1.0)).collect();
    let too_short = Attempt { shots: 4, ..attempt(0.0, 1.0) };
    let history = [&[attempt(0.0, 1.0)][..], &even, &even, &[attempt(0.0, 0.5), too_short]].concat();
    let fit = HandFit::of(history.iter()).unwrap();
    assert_eq!(fit.sprays, 20);
    assert_near!(fit.hand_error, 0.3);
    assert_near!(fit.mean_score, 85.0);
    assert_eq!(HandFit::of(even[..2].iter()), None);
    assert_eq!(HandFit::of(vec![attempt(0.0, 1.0); 3].iter()).unwrap().hand_error, 1.0);
}

#[test]
fn a_newer_history_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("history.ron");
    std::fs::write(&path, "(format: 2)\n").unwrap();
    let error = History::load(&path).0.add(Attempt::new(&verdict(1, 1.0, 0.0), 1.0, 0).unwrap()).unwrap_err();
    assert!(error.message.contains("update"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "(format: 2)\n");
}

#[test]
fn a_stored_format_1_history_opens() {
    let (history, problem) = History::load(&case_path("format-1/history.ron"));
    assert_eq!((history.attempts.len(), history.best("akm"), problem), (3, Some(71.5), None));
    let (history, problem) = History::load(&case_path("format-1/history-with-drills.ron"));
    assert_eq!(
        (history.attempts[0].drill.as_deref(), history.attempts[0].by_hits, problem),
        (Some("strafe"), true, None)
    );
}

#[test]
fn the_order_of_attachments_does_not_split_a_history() {
    let line = |loadout: &str, score: u32| {
        format!(
            "(unix_time_s: 1, loadout: \"{loadout}\", stance: Stand, distance_m: 25, speed: 1, shots: 30, magazine: 30, \
             pellets: 30, hits: 9, group_m: 1, score: {score})\n"
        )
    };
    let stored = [
        "(format: 1)\n".to_owned(),
        line("akm+vertical-grip+compensator", 80),
        line("akm+compensator+vertical-grip", 40),
        line("akm+vertical-grip+compensator (+10 %, +0 %)", 30),
        line("akm+compensator+vertical-grip (+10 %, +0 %)", 20),
        line("akm+compensator+vertical-grip (+0 %, +10 %)", 99),
        line("akm+compensator", 99),
    ]
    .concat();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("history.ron");
    std::fs::write(&path, &stored).unwrap();
    let (history, problem) = History::load(&path);
    assert_eq!(problem, None);

    let builds = ["akm+vertical-grip+compensator", "akm+compensator+vertical-grip"].map(built_in);
    assert_eq!(history::key(&builds[0]), history::key(&builds[1]));
    for build in builds {
        let key = history::key(&build);
        assert_eq!((history.best(&key), history.trend(&key)), (Some(80.0), Some((60.0, None))));
        let key = history::key(&Build { vertical_pct: Percent(10.0), ..build });
        assert_eq!((history.best(&key), history.trend(&key)), (Some(30.0), Some((25.0, None))));
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), stored);
}

#[test]
fn an_attempt_keeps_its_attachments_in_the_typed_order() {
    let gun = Gun::new(loaded(built_in("akm+vertical-grip+compensator")), Conditions::default(), 25.0, 1);
    let mut recording = Recording::starting_from(&gun, PatternMode::Bounds);
    recording.frames.push(Frame { time_s: 1.0, inputs: vec![(0.0, Input::Trigger(true))], ..Frame::default() });
    let attempt = Attempt::new(&Verdict::of(&recording).unwrap(), 1.0, 0).unwrap();
    assert_eq!(attempt.loadout, "akm+vertical-grip+compensator");
}
