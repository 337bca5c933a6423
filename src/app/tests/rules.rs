//! The range's own rules: layers, reloading, the baseline, replays, the wall, and files that change.

use bevy::prelude::*;

use super::driver::{Driver, down_by, mouse, tap};
use crate::{
    app::{
        gun::{baseline::Baseline, view::ViewSample, wall::TargetWall},
        library::follow_files,
        state::{GunRequest, Navigate, PinBaseline, ReplayRequest, SetupChange},
        train::Training,
    },
    plugin::{Firearm, GunPose, PredictedPattern},
    recording::{Frame, Recording},
    sim::{Input, Layer, Layers, PatternMode, Point},
    weapon::{Build, Catalogue, Item, Named, testing::*},
};

#[test]
fn shake_sway_and_the_weapon_model_move_the_view_and_no_hole() {
    let fire = |off: &[Layer]| {
        let mut app = Driver::aiming(built_in("akm"));
        app.send(SetupChange::Layers(Layers::without(off))).frame(0.0, [mouse(true)]).frames(1.01, &[0.03]);
        let back_cm = app.shown::<GunPose>().model.translation_cm[2];
        let view = app.get::<ViewSample>();
        let sizes = [view.shake.length(), view.sway.length(), back_cm];
        (app.holes(), sizes.map(|size| size != 0.0))
    };
    let (on, off) = (fire(&[]), fire(&[Layer::Shake, Layer::Sway, Layer::Animation]));
    assert_eq!((on.0, on.1, off.1), (off.0, [true; 3], [false; 3]));
}

#[test]
fn a_spent_weapon_reloads_and_glides_back_once_the_trigger_is_let_go() {
    let mut app = Driver::aiming(case("buildup", &[]));
    assert_eq!(app.frame(0.0, [mouse(true)]).frames(8.0, &[0.1]).shown::<GunPose>().ammo, 0);
    let pose = app.frame(0.1, [mouse(false)]).frames(3.0, &[0.1]).shown::<GunPose>();
    assert_eq!(pose.ammo, 30);
    assert_near!(pose.view.length(), 0.0);
}

#[test]
fn a_change_is_held_against_the_last_set_up_that_was_fired_unless_one_is_pinned() {
    let mut app = Driver::aiming(built_in("akm"));
    let before_deg = |app: &mut Driver| app.get::<Baseline>().before.as_ref().map(|before| before.summary.climb_deg);
    let fire = |app: &mut Driver| _ = app.frame(0.5, [mouse(true), mouse(false)]);
    assert_eq!(before_deg(app.send(SetupChange::VerticalPct(-50.0)).frame(0.02, [])), None);
    fire(&mut app);
    for pct in [-10.0, -20.0, 0.0] {
        assert_near!(before_deg(app.send(SetupChange::VerticalPct(pct)).frame(0.02, [])).unwrap(), 11.6);
    }
    fire(&mut app);
    assert_near!(before_deg(app.frame(0.02, tap(KeyCode::KeyC))).unwrap(), 23.2);
    fire(app.send(PinBaseline(true)));
    assert_near!(before_deg(app.frame(0.02, tap(KeyCode::KeyZ))).unwrap(), 23.2);
}

#[test]
fn a_replay_can_be_scrubbed_and_stepped_and_gives_the_wall_back() {
    let mut app = Driver::aiming(built_in("akm"));
    app.frame(0.0, [mouse(true)]).frame(0.95, [down_by(100.0), mouse(false)]).frames(2.0, &[0.1]);
    let clip = app.get::<Training>().kept[0].recording.clone();
    let spots = |app: &mut Driver| {
        app.frame(0.0, []).shown::<TargetWall>().sprays.back().map_or(Vec::new(), |spray| spray.spots.clone())
    };
    let live = spots(&mut app);
    assert_eq!(spots(app.send(Navigate::Replay(String::new(), Box::new(clip)))), []);
    assert_eq!(spots(app.frames(3.0, &[0.07])), live);
    assert_eq!(spots(app.send(ReplayRequest::Seek(0.35))), live[..4]);
    assert_eq!(spots(app.send(ReplayRequest::NextShot)), live[..5]);
    assert_eq!(spots(app.send(Navigate::TakeOver)), live);
}

#[test]
fn a_replay_follows_changes_of_the_overlays_mode_both_ways() {
    let mut app = Driver::without_panels(built_in("akm"));
    let mut recording =
        Recording::starting_from(&crate::analysis::Setup::new(built_in("akm")).gun(1), PatternMode::Bounds);
    recording.frames = vec![
        Frame { tick: 1, time_s: 1.0, overlay: Some(PatternMode::Many), inputs: Vec::new() },
        Frame { tick: 2, time_s: 2.0, overlay: None, inputs: vec![(2.0, Input::Trigger(true))] },
    ];
    app.send(Navigate::Replay(String::new(), Box::new(recording))).frame(0.0, []);
    for (time_s, mode, paths) in
        [(0.5, PatternMode::Bounds, 0), (2.0, PatternMode::Many, 30), (0.9, PatternMode::Bounds, 0)]
    {
        let prediction = &app.send(ReplayRequest::Seek(time_s)).frame(0.0, []).shown::<PredictedPattern>().prediction;
        assert_eq!((prediction.mode, prediction.pattern.paths.len()), (mode, paths), "at {time_s} s");
    }
}

#[test]
fn stepping_fires_one_shot_at_a_time() {
    let mut app = Driver::without_panels(built_in("akm"));
    app.frame(0.0, tap(KeyCode::KeyV));
    for count in 1..=3 {
        assert_eq!(app.send(GunRequest::Step).frames(1.0, &[0.2]).shots().last().unwrap().discharge.number, count);
    }
}

#[test]
fn the_wall_keeps_at_least_16_000_holes_and_no_more_than_its_pages() {
    let mut wall = TargetWall::default();
    for _ in 0..50_000 {
        wall.add_hole(Point::ZERO, 1);
    }
    assert!((16_000..17_000).contains(&wall.pages.iter().map(|page| page.holes.len()).sum::<usize>()));
}

#[test]
fn the_count_of_hits_goes_with_the_set_up_that_made_them() {
    for change in [KeyCode::Digit1, KeyCode::KeyC, KeyCode::BracketRight] {
        let mut app = Driver::open("akm");
        app.fire_for(0.05);
        app.assert_shows("1 of 1 hit");
        app.tap(change);
        app.assert_hides("1 of 1 hit");
    }
}

#[test]
fn the_weapon_in_hand_follows_its_file() {
    let holding = |id: &str, build: Build| Catalogue::of([Item::Weapon(Named { id: id.into(), ..build.weapon })]);
    let (old, mut build) = (holding("buildup", case("buildup", &[])), case("buildup", &[]));
    follow_files(&mut build, &old, &holding("renamed", case("buildup", &[])));
    assert_eq!(build.weapon.id, "renamed");
    let mut build = case("buildup", &[]);
    follow_files(&mut build, &old, &holding("buildup", case("radial", &[])));
    assert_eq!(build.weapon.file.rpm.0, 900.0);
}

#[test]
fn a_users_weapon_is_one_asset_that_changes_with_its_file() {
    let heron = |rpm| format!(r#"(name: "Heron", rpm: {rpm}, magazine: 20, recoil: (kick: Ranged(up_deg: 0.5)))"#);
    let mut app = Driver::open("akm");
    app.write("weapons/heron.ron", &heron(700));
    app.pick_weapon("Heron");
    let handle = app.shown::<Firearm>().weapon.clone();
    app.write("weapons/heron.ron", &heron(1000));
    app.wait_until(|app| app.in_hand().weapon.file.rpm.0 == 1000.0);
    assert_eq!(app.shown::<Firearm>().weapon, handle);
}

#[test]
fn an_attachment_whose_file_moves_it_to_a_taken_slot_comes_off() {
    let stub = |slot: &str| format!(r#"(name: "Stub", slot: "{slot}", vertical_pct: -50)"#);
    for is_running in [true, false] {
        let mut app = Driver::open("akm+vertical-grip");
        app.write("weapons/attachments/stub.ron", &stub("muzzle"));
        app.toggle_attachment("Stub");
        assert_eq!(app.in_hand().id(), "akm+vertical-grip+stub");

        app.write("weapons/attachments/stub.ron", &stub("grip"));
        if !is_running {
            app.restart();
        }
        app.wait_until(|app| app.shows("both take the grip slot"));
        app.fire_for(0.15);
        // The grip's −30 % alone.
        assert_near!(app.shots()[1].discharge.carried.pitch_deg, 0.56);
        app.restart();
        assert_eq!(app.in_hand().id(), "akm+vertical-grip");
    }
}
