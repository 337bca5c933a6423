//! The sights and the figure, which are seen and never move a bullet.

use bevy::prelude::*;
use proptest::prelude::{prop_assert_eq, proptest};

use super::driver::{Driver, down_by, mouse, tap};
use crate::{
    analysis::{
        Scenario,
        kill::{Ideal, Opponent},
    },
    app::{
        gun::{figure::Figure, on_wall, wall::TargetWall},
        scene::{hold::Hold, viewpoint::Viewpoint},
        state::{Settings, SetupChange, settings::FieldDeg},
    },
    plugin::{GunPose, GunState},
    sim::{Layer, Layers, Projection, Zone},
    store::ron,
    weapon::{
        Named,
        testing::{assert_near, built_in, parsed, seeded},
    },
};

/// Half the height of a 4K screen, on which a pixel is smallest.
const HALF_HEIGHT_PX: f32 = 1080.0;
const ASPECT: f32 = 1280.0 / 720.0;

/// How far the sight is, in pixels, from the point of the wall that a shot without spread would hit.
fn sight_error_px(app: &mut Driver, has_rear_sight: bool) -> f32 {
    let (eye, aim) = (app.shown::<GunState>().gun.eye(), app.shown::<GunPose>().aim);
    let point = on_wall(eye.project(Projection::Ray, aim).unwrap());
    let seen_at = app.of_main_view::<Viewpoint>().project(point).unwrap() * Vec2::new(ASPECT, 1.0);
    let reticle = app.of_main_view::<Viewpoint>().aim;
    let hold = app.of_main_view::<Hold>();
    let line = hold.shape().unwrap().sight_line;
    let [front, rear] = [line.front_z, line.rear_z].map(|z| hold.seen_at(Vec3::new(0.0, line.y, z)));
    let parts = [front, reticle].into_iter().chain(has_rear_sight.then_some(rear));
    parts.map(|part| part.distance(seen_at) * HALF_HEIGHT_PX).fold(0.0, f32::max)
}

#[test]
fn every_sight_lies_on_the_line_of_aim_within_a_pixel_at_rest_and_in_fire() {
    let irons = ["heron-5", "akm", "aug-a3", "mp5", "m249", "svd", "bramble-12", "m9"];
    let optics = ["akm+red-dot", "m4a1+prism-2x", "m4a1+scope-4x", "l96a1", "l96a1+scope-8x"];
    for loadout in irons.into_iter().chain(optics) {
        let mut app = Driver::aiming(built_in(loadout));
        for field_deg in [30.0, 60.0, 110.0] {
            app.get::<Settings>().field_deg = FieldDeg(field_deg);
            app.frame(0.0, tap(KeyCode::KeyX)).frames(1.5, &[0.3]);
            let mut worst_px = sight_error_px(&mut app, irons.contains(&loadout));
            let (fired, mut kick_cm) = (app.shots().len(), 0.0_f64);
            app.frame(0.0, [mouse(true)]);
            for _ in 0..12 {
                app.frame(0.037, [down_by(9.0)]);
                worst_px = worst_px.max(sight_error_px(&mut app, irons.contains(&loadout)));
                kick_cm = kick_cm.max(app.shown::<GunPose>().model.translation_cm[2]);
            }
            app.frame(0.0, [mouse(false)]);
            assert!(app.shots().len() > fired && kick_cm > 0.0, "{loadout} did not kick");
            assert!(worst_px < 1.0, "{loadout} at {field_deg}° is {worst_px} pixels off");
        }
    }
}

#[test]
fn neither_the_hold_nor_the_field_of_view_moves_a_hole() {
    for loadout in ["heron-5", "l96a1", "akm+scope-4x"] {
        let fire = |low_hold, field_deg| {
            let mut app = Driver::aiming(built_in(loadout));
            app.get::<Settings>().low_hold = low_hold;
            app.get::<Settings>().field_deg = FieldDeg(field_deg);
            app.frames(1.0, &[0.1]).frame(0.0, [mouse(true)]).frame(0.5, [down_by(80.0)]).frames(1.0, &[0.05]);
            (app.holes(), app.of_main_view::<Hold>().sighted)
        };
        let (sighted, low) = (fire(false, 60.0), fire(true, 100.0));
        assert_eq!((sighted.0, sighted.1, low.1), (low.0, 1.0, 0.0), "{loadout}");
    }
}

#[test]
fn no_part_moves_a_hole_by_its_looks_or_its_sound() {
    let holes = |build| Driver::aiming(build).frame(0.0, [mouse(true)]).frames(1.0, &[0.05]).holes();
    let bare = holes(built_in("akm"));
    for (name, slot) in
        [("Silencer", "muzzle"), ("Brake", "muzzle"), ("Short", "barrel"), ("Foregrip", "grip"), ("Bipod", "grip")]
    {
        let text = format!("(name: \"{name}\", slot: \"{slot}\", sound: (volume: 2, tail: 3))");
        let mut build = built_in("akm");
        build.attach(Named::new("looks", ron::parse(&text, "".as_ref()).unwrap())).unwrap();
        assert_eq!(holes(build), bare, "{name}");
    }
}

#[test]
fn the_weapon_drops_after_a_spray_until_the_shooter_stirs() {
    let mut app = Driver::aiming(built_in("akm"));
    app.frame(0.0, [mouse(true)]).frame(0.45, [mouse(false)]).frame(0.0, [mouse(true)]).frames(0.45, &[0.05]);
    assert_eq!(app.frame(0.0, [mouse(false)]).frames(0.8, &[0.1]).of_main_view::<Hold>().sighted, 1.0);
    assert_eq!(app.frames(3.0, &[0.1]).of_main_view::<Hold>().sighted, 0.0);
    assert_eq!(app.frame(0.1, [down_by(2.0)]).frames(3.0, &[0.1]).of_main_view::<Hold>().sighted, 1.0);
}

#[test]
fn a_weapon_without_sights_keeps_the_low_hold_and_a_scope_magnifies() {
    assert_eq!(Driver::aiming(built_in("cs-ak-47")).frames(2.0, &[0.1]).of_main_view::<Hold>().sighted, 0.0);
    let mut app = Driver::aiming(built_in("l96a1"));
    assert_near!(app.frames(2.0, &[0.1]).of_main_view::<Viewpoint>().zoom, 4.0);
}

/// With nothing to take a shot off the bullseye.
fn steady(loadout: &str, distance_m: f64) -> Driver {
    let mut app = Driver::aiming(built_in(loadout));
    app.send(SetupChange::Layers(Layers::without(&Layer::ALL))).send(SetupChange::Distance(distance_m)).frame(0.1, []);
    app
}

fn figure(app: &Driver) -> &Figure {
    &app.shown::<TargetWall>().figure
}

#[test]
fn the_figure_falls_on_the_shot_that_ttk_names() {
    // The Heron fires every 60/660 s. It deals 34 up to 20 m, 33 at 25 m, exactly 25 at 65 m, and 24 from 70 m.
    for (distance_m, shots) in [(10.0, 3), (25.0, 4), (65.0, 4), (100.0, 5)] {
        let mut app = steady("heron-5", distance_m);
        app.frame(0.0, [mouse(true)]).frames(1.0, &[0.03]);
        let kill = figure(&app).last_kill.unwrap();
        assert_eq!((kill.shots, kill.time_s), (shots, app.shots()[shots as usize - 1].context.time_s));
        assert_near!(kill.took_s, f64::from(shots - 1) * 60.0 / 660.0);

        let scenario = Scenario::new(built_in("heron-5"), default(), distance_m);
        assert_eq!(Ideal::of(&scenario, Opponent::USUAL).unwrap().shots, f64::from(kill.shots));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_figure_falls_on_the_shot_that_the_rule_names_across_reloads(
        magazine in 1..5_u32,
        reload_s in 0.5..7.0_f64,
        damage in 14.0..24.0_f64,
        through_armour in 0.7..1.0_f64,
    ) {
        let build = parsed(&format!(
            "(name: \"Test\", rpm: 600, magazine: {magazine}, reload_s: {reload_s}, recoil: (kick: Ranged(up_deg: 0)), \
             damage: (near: {damage}, through_armour: {through_armour}))"
        ));
        let ideal = Ideal::of(&Scenario::new(build.clone(), default(), 25.0), Opponent::USUAL).unwrap();
        let shots = (100.0 / (damage * through_armour)).ceil() as u32;
        let reloads = (shots - 1) / magazine;

        let mut app = Driver::aiming(build);
        for _ in 0..=reloads {
            app.frame(0.0, [mouse(true)]).frame(0.5, []).frame(0.0, [mouse(false)].into_iter().chain(tap(KeyCode::KeyR)));
            // A microsecond more, so that no rounding puts the next pull before the reload's end.
            for _ in 0..8 {
                app.frame(reload_s / 8.0 + 1e-6, []);
}
        }
        let kill = figure(&app).last_kill.unwrap();
        prop_assert_eq!((kill.shots, f64::from(kill.shots)), (shots, ideal.shots));
        // The rule reloads with the last round. This shooter does so half a second after the first.
        let lateness_s = 0.5 - 0.1 * f64::from(magazine - 1);
        assert_near!(kill.took_s, ideal.time_s + f64::from(reloads) * lateness_s, 1e-3);
    }
}

#[test]
fn a_head_takes_double_and_the_figure_stands_and_heals_again() {
    let mut app = steady("heron-5", 10.0);
    let health = |app: &Driver| figure(app).health_share(app.shown::<GunPose>().time_s);
    let one_shot = [mouse(true), mouse(false)];
    // The middle of the head is 0.6 m up: 3.43°, or 104 counts.
    app.frame(0.1, [down_by(-104.0)]).frame(0.2, one_shot.clone());
    assert_eq!(figure(&app).hits.back().map(|hit| (hit.strike.zone, hit.damage)), Some((Zone::Head, Some(68.0))));
    assert_near!(health(&app), 0.32);
    assert_eq!(health(app.frames(3.5, &[0.5])), 1.0);

    app.frame(0.2, one_shot.clone()).frame(0.2, one_shot.clone()).frame(0.6, []);
    assert_eq!((health(&app), figure(&app).fallen_share(app.shown::<GunPose>().time_s)), (0.0, 1.0));
    assert_eq!(figure(app.frame(0.1, one_shot)).hits.back().unwrap().damage, None);
    assert_eq!(health(app.frames(1.5, &[0.5])), 1.0);
}
