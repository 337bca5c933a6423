//! The demo and its poster. The AKM's 29 kicks of 0.8° climb 23.2°, which is × 0.875 crouched and × 0.75 prone.

use bevy::prelude::{KeyCode, State};

use super::driver::{Driver, cursor, down_by, mouse, tap};
use crate::{
    analysis::Setup,
    app::{
        compare::Compare,
        gun::wall::TargetWall,
        state::{Director, Navigate, Settings, SetupChange, ShowSideBySide, Tab},
    },
    plugin::GunPose,
    report::palette,
    sim::Point,
    weapon::{
        Stance,
        testing::{assert_near, built_in},
    },
};

/// What firing four magazines of 2.9 s one after another would take, with 1.4 s of pauses for each.
const WHOLE_DEMO_S: f64 = 17.2;

/// The loadout and the stance of each view.
fn views(app: &Driver) -> Vec<(String, Stance)> {
    let first_shots = app.demo_walls().into_iter().map(|wall| &wall.sprays[0].first.context);
    first_shots.map(|shot| (shot.loadout.build.id(), shot.conditions.stance)).collect()
}

fn holes(wall: &TargetWall) -> Vec<Point> {
    wall.pages.iter().flat_map(|page| &page.holes).map(|(hole, _)| *hole).collect()
}

fn open_poster(loadout: &str) -> Driver {
    let mut app = Driver::open(loadout);
    app.click("▶ Demo");
    app.click("Poster");
    app
}

fn setup(loadout: &str, stance: Stance) -> Setup {
    let mut setup = Setup::new(built_in(loadout));
    setup.conditions.stance = stance;
    setup
}

#[test]
fn the_views_fire_at_once_then_slowly_and_tell_their_figures_once_fired() {
    let mut app = Driver::open("akm");
    app.open_drawer();
    app.tap(KeyCode::KeyG);
    app.run(2.0);
    let fired: Vec<_> = app.demo_walls().into_iter().map(|wall| holes(wall).len()).collect();
    assert_eq!(fired, [fired[0]; 4]);
    assert!((14..=17).contains(&fired[0]), "{fired:?}");
    for caption in ["Standing", "Crouched", "Prone", "Vertical Grip, standing", "Invented figures: Vertical Grip"] {
        app.assert_shows(caption);
    }
    for hidden in ["23.2°", "holds a body", "Train", "Attachments", "Share"] {
        app.assert_hides(hidden);
    }

    app.run(4.0);
    for caption in ["a quarter of the speed", "23.2°", "−12.5 %", "holds a body to"] {
        app.assert_shows(caption);
    }
    let before = holes(app.demo_walls()[0]).len();
    app.run(2.0);
    // Half a second at 600 a minute.
    assert_eq!(holes(app.demo_walls()[0]).len() - before, 5);
}

#[test]
fn the_demo_ends_on_its_poster_and_leaves_the_users_wall_alone() {
    let mut app = Driver::open("akm");
    app.fire_for(0.05);
    app.click("▶ Demo");
    app.run(WHOLE_DEMO_S);
    for text in ["Vertical Grip cuts the AKM's climb by 30 %", "−25 %", "17.4°", "AKM · aimed · 25 m", "Save PNG"]
    {
        app.assert_shows(text);
    }
    let walls = app.demo_walls();
    let seen: Vec<_> = walls.iter().map(|wall| (holes(wall).len(), wall.colour_of(1).unwrap())).collect();
    assert_eq!(seen, [palette::ORANGE, palette::GREEN, palette::PINK, palette::YELLOW].map(|colour| (30, colour)));

    app.click("From the side");
    app.assert_shows("How far it holds a body");
    for _ in 0..3 {
        app.tap(KeyCode::Escape);
    }
    assert_eq!(**app.get::<State<Director>>(), Director::Player);
    assert_eq!((app.in_hand(), holes(app.shown()).len()), (built_in("akm"), 1));
}

#[test]
fn each_views_holes_are_those_of_its_set_up_fired_alone_with_the_same_hand_and_seed() {
    let setups = [
        setup("heron-5", Stance::Stand),
        setup("akm+vertical-grip", Stance::Prone),
        setup("cs-mp9", Stance::Crouch),
        setup("bramble-12", Stance::Stand),
    ];
    let pull = |app: &mut Driver| {
        app.frame(0.0, [mouse(true)]);
        for (frame_s, counts) in [(0.13, 20.0), (0.2, 75.0), (0.07, -8.0), (0.31, 110.0)] {
            app.frame(frame_s, [down_by(counts)]);
        }
        app.frame(0.05, [mouse(false)])
            .frame(0.3, [down_by(5.0)])
            .frame(0.0, [mouse(true)])
            .frame(0.25, [mouse(false)]);
    };
    let mut together = Driver::without_panels(built_in("m9"));
    together.send(ShowSideBySide(setups.to_vec())).frames(1.0, &[0.1]);
    together.frame(0.1, [cursor(600.0), mouse(true), mouse(false)]).frame(0.1, [down_by(300.0)]);
    // The second pull begins on clean walls, with the same luck.
    pull(&mut together);
    pull(together.frames(2.0, &[0.1]));
    for (setup, wall) in setups.into_iter().zip(together.demo_walls()) {
        let (name, mut alone) = (setup.build.id(), Driver::aiming(setup.build.clone()));
        pull(alone.send(SetupChange::Whole(setup)).frames(2.0, &[0.1]));
        let (own, side_by_side) = (holes(alone.shown()), holes(wall));
        assert!(own.len() == side_by_side.len() && own.len() >= 8, "{name}: {} holes", own.len());
        for (own, other) in own.into_iter().zip(side_by_side) {
            assert_near!((own.x_m - other.x_m).hypot(own.y_m - other.y_m), 0.0, 1e-9);
        }
    }
}

#[test]
fn the_users_pull_is_scored_in_each_view_and_the_players_gun_stays_cold() {
    let mut app = Driver::open("akm");
    app.click("▶ Demo");
    app.take_mouse();
    app.assert_shows("Hold to fire, and pull down");
    app.frame(0.0, [mouse(true)]).frames(0.95, &[0.05]).frame(0.0, [mouse(false)]).frames(WHOLE_DEMO_S, &[0.5]);
    // From 25 m the head's top is 1.7° up, which kicks of 0.8° pass on the fourth shot.
    app.assert_shows("of 10 hit");
    assert!((2..=3).contains(&app.demo_walls()[0].hits));
    app.assert_hides("Save PNG");
    assert_eq!(app.shown::<GunPose>().ammo, 30);
}

#[test]
fn weapons_of_other_rates_and_fire_modes_start_together_and_keep_their_own_rates() {
    let loadouts = ["akm", "m16a4", "m9", "bramble-12"];
    let mut app = Driver::without_panels(built_in("akm"));
    app.send(ShowSideBySide(loadouts.map(|loadout| setup(loadout, Stance::Stand)).into()));
    app.frames(0.1, &[0.05]).frame(0.1, [KeyCode::KeyR, KeyCode::Digit1, KeyCode::KeyZ].map(tap).concat());
    app.frames(35.0, &[0.03, 0.27]);
    // The shotgun's magazine of seven, but a burst of three is fired to its end.
    for ((loadout, shots), wall) in loadouts.into_iter().zip([7, 9, 7, 7]).zip(app.demo_walls()) {
        let (first, last) = (&wall.sprays[0].first, &wall.sprays[0].last);
        assert_eq!((first.context.time_s, last.discharge.number), (0.5, shots), "{loadout}");
        assert_near!(
            last.context.time_s - 0.5,
            f64::from(shots - 1) * 60.0 / built_in(loadout).weapon.file.rpm.0,
            1e-9
        );
    }
    assert_eq!(app.in_hand(), built_in("akm"));
}

#[test]
fn reduced_motion_holds_each_weapon_and_frame_still() {
    let moves = |reduce_motion| {
        let mut app = Driver::without_panels(built_in("l96a1"));
        app.get::<Settings>().reduce_motion = reduce_motion;
        let at_rest = app.send(Navigate::StartDemo).frames(0.3, &[0.1]).demo_framing();
        app.frames(0.25, &[0.025]).demo_framing() != at_rest
    };
    assert_eq!([moves(false), moves(true)], [true, false]);
}

#[test]
fn a_stance_that_the_weapon_does_not_allow_is_left_out_by_name() {
    let mut app = Driver::open("cs-ak-47");
    app.click("▶ Demo");
    app.assert_shows("Left out: AK-47, prone");
    assert_eq!(app.demo_walls().len(), 2);
}

#[test]
fn every_way_out_ends_the_demo_and_gives_the_set_up_back() {
    let ways_out: [fn(&mut Driver); 5] = [
        |app| app.click("Close"),
        |app| app.tap(KeyCode::Escape),
        |app| app.tap(KeyCode::KeyG),
        |app| app.send(Navigate::Tab(Tab::Train)).run(0.0),
        Driver::restart,
    ];
    for leave in ways_out {
        let mut app = Driver::open("akm+compensator");
        app.click("Prone");
        app.click("▶ Demo");
        app.run(1.5);
        let expected = [
            ("akm", Stance::Stand),
            ("akm", Stance::Crouch),
            ("akm", Stance::Prone),
            ("akm+compensator", Stance::Stand),
        ];
        assert_eq!(views(&app), expected.map(|(loadout, stance)| (loadout.to_owned(), stance)));

        leave(&mut app);
        app.run(1.5);
        assert!(app.demo_walls().is_empty() && app.shots().is_empty());
        app.fire_for(0.05);
        let shot = &app.shots()[0].context;
        assert_eq!((shot.loadout.build.id().as_str(), shot.conditions.stance), ("akm+compensator", Stance::Prone));
    }
}

#[test]
fn the_poster_follows_the_choice_and_the_demo_fires_it() {
    let mut app = open_poster("akm+compensator+vertical-grip");
    app.click("by attachment");
    app.assert_shows("Compensator, standing");
    app.click("Compensator");
    app.assert_hides("Compensator, standing");
    app.click("▶ Run it");
    app.run(1.0);
    assert_eq!(views(&app), ["akm", "akm+vertical-grip"].map(|loadout| (loadout.to_owned(), Stance::Stand)));
}

#[test]
fn a_demo_of_distances_fires_from_each_and_every_hole_is_on_the_wall() {
    let mut app = open_poster("akm");
    app.click("by distance");
    app.assert_shows("At 100 m the AKM's climb is 10 times what it is at 10 m");
    app.tap(KeyCode::Escape);
    app.run(4.0);
    let sprays = app.demo_walls().into_iter().map(|wall| &wall.sprays[0]);
    let fired: Vec<_> = sprays.map(|spray| (spray.first.context.eye.distance_m, spray.off_wall)).collect();
    assert_eq!(fired, [(10.0, 0), (25.0, 0), (50.0, 0), (100.0, 0)]);
}

#[test]
fn one_click_saves_the_poster() {
    let mut app = open_poster("l96a1");
    app.click("by stance");
    for (button, extension, start) in [("Save PNG", "png", &b"\x89PNG"[..]), ("Save SVG", "svg", b"<svg")] {
        let name = format!("l96a1-stances.{extension}");
        app.click(button);
        app.wait_until(|app| app.shows(&name));
        assert!(std::fs::read(app.exported(&name)).unwrap().starts_with(start), "{name}");
    }
}

#[test]
fn set_ups_go_to_compare_and_come_back_side_by_side() {
    let mut app = Driver::open("akm");
    app.click_in_drawer("Add to Compare");
    app.send(Navigate::StartDemo).run(0.0);
    app.click("Poster");
    app.click("To Compare");
    app.assert_hides("Save PNG");
    let compare = app.get::<Compare>();
    let bare = Stance::ALL.map(|stance| (built_in("akm"), stance));
    assert_eq!(compare.comparison.loadouts, [&bare[..], &[(built_in("akm+vertical-grip"), Stance::Stand)]].concat());
    assert_eq!(compare.own.as_ref().unwrap().loadouts, bare[..1]);

    app.paste("#akm&vs=m4a1+compensator&stance=crouch");
    app.click("▶ Side by side");
    app.run(1.0);
    assert_eq!(views(&app), [("akm".to_owned(), Stance::Stand), ("m4a1+compensator".to_owned(), Stance::Crouch)]);
    app.click("Poster");
    app.click("Share link");
    app.click("Copy");
    assert_eq!(app.clipboard(), "#akm&vs=m4a1+compensator&stance=crouch&demo=loadouts&seed=1");
}

#[test]
fn the_link_carries_the_choice_and_fires_the_same_holes() {
    let mut sender = open_poster("akm");
    sender.click("by weapon");
    sender.click("▶ Run it");
    sender.run(WHOLE_DEMO_S);
    sender.click("Share link");
    sender.click("Copy");
    assert!(sender.clipboard().starts_with("#akm&demo=weapons&with="), "{}", sender.clipboard());

    let mut receiver = Driver::open("m9");
    receiver.paste(&sender.clipboard());
    receiver.run(WHOLE_DEMO_S);
    let all_holes = |app: &Driver| app.demo_walls().into_iter().map(holes).collect::<Vec<_>>();
    assert_eq!((views(&receiver).len(), all_holes(&receiver)), (4, all_holes(&sender)));
}
