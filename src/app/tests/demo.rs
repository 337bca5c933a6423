//! The demo and its poster. The AKM's 29 kicks of 0.8° climb 23.2°, which is × 0.875 crouched and × 0.75 prone.

use bevy::prelude::KeyCode;

use super::driver::Driver;
use crate::{
    app::{
        compare::Compare,
        gun::wall::TargetWall,
        state::{Navigate, Tab},
    },
    report::palette,
    weapon::{Stance, testing::built_in},
};

/// Four magazines of 3 s, and the pauses between them.
const WHOLE_DEMO_S: f64 = 20.0;

/// The loadout and the stance of each spray.
fn rounds(app: &Driver) -> Vec<(String, Stance)> {
    let first_shots = app.shots().into_iter().filter(|shot| shot.discharge.number == 1);
    first_shots.map(|shot| (shot.context.loadout.build.id(), shot.context.conditions.stance)).collect()
}

fn open_poster(loadout: &str) -> Driver {
    let mut app = Driver::open(loadout);
    app.click_in_drawer("Show the poster");
    app
}

#[test]
fn the_demo_shows_only_captions_and_tells_each_figure_once_it_is_fired() {
    let mut app = Driver::open("akm");
    app.open_drawer();
    app.tap(KeyCode::KeyG);
    app.run(9.0);
    for caption in ["Standing", "23.2°", "Crouched", "−12.5 %", "Prone", "Vertical Grip, standing"] {
        app.assert_shows(caption);
    }
    for hidden in ["−25 %", "Train", "Attachments", "More", "Share", "Add to Compare", "Click to take"] {
        app.assert_hides(hidden);
    }
}

#[test]
fn the_demo_ends_on_its_poster() {
    let mut app = Driver::open("akm");
    app.click("▶ Demo");
    app.run(WHOLE_DEMO_S);
    for text in ["Vertical Grip cuts the AKM's climb by 30 %", "−25 %", "17.4°", "AKM · aimed · 25 m", "recoil-range"]
    {
        app.assert_shows(text);
    }
    assert_eq!(app.shots().len(), 4 * 30);
    assert_eq!(app.in_hand(), built_in("akm"));
    app.click("Close");
    app.assert_hides("cuts the AKM's");
}

#[test]
fn a_stance_keeps_its_colour_from_run_to_run() {
    let mut app = Driver::open("akm");
    for _ in 0..2 {
        app.fire_for(0.1);
        app.tap(KeyCode::KeyG);
        app.run(WHOLE_DEMO_S);
        let wall = app.shown::<TargetWall>();
        let colours: Vec<_> = wall.sprays.iter().filter_map(|spray| wall.colour_of(spray.number)).collect();
        assert_eq!(colours, [palette::ORANGE, palette::GREEN, palette::PINK, palette::BLUE]);
        app.click("Close");
    }
}

#[test]
fn the_demo_fires_the_users_attachments_last_and_gives_the_set_up_back() {
    let mut app = Driver::open("akm+compensator");
    app.click("Crouch");
    app.click("▶ Demo");
    app.run(WHOLE_DEMO_S);
    let expected =
        [("akm", Stance::Stand), ("akm", Stance::Crouch), ("akm", Stance::Prone), ("akm+compensator", Stance::Stand)];
    assert_eq!(rounds(&app), expected.map(|(loadout, stance)| (loadout.to_owned(), stance)));
    app.click("Close");
    app.fire_for(0.05);
    assert_eq!(rounds(&app)[4], ("akm+compensator".to_owned(), Stance::Crouch));
}

#[test]
fn stopping_or_leaving_the_demo_ends_its_fire_and_gives_the_set_up_back() {
    let ways_out: [fn(&mut Driver); 5] = [
        |app| app.click("Stop the demo"),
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
        assert_eq!(rounds(&app), [("akm".to_owned(), Stance::Stand)]);

        leave(&mut app);
        let fired = app.shots().len();
        app.run(1.5);
        assert_eq!(app.shots().len(), fired);
        app.assert_hides("Save GIF");
        app.fire_for(0.05);
        assert_eq!(rounds(&app).pop(), Some(("akm+compensator".to_owned(), Stance::Prone)));
    }
}

#[test]
fn the_poster_follows_the_choice_and_the_demo_fires_it() {
    let mut app = open_poster("akm+compensator+vertical-grip");
    app.click("by attachment");
    app.assert_shows("Compensator, standing");
    app.click("Compensator");
    app.assert_hides("Compensator, standing");
    app.click("▶ Run this demo");
    app.run(WHOLE_DEMO_S);
    assert_eq!(rounds(&app), ["akm", "akm+vertical-grip"].map(|loadout| (loadout.to_owned(), Stance::Stand)));
}

#[test]
fn a_demo_of_distances_fires_from_each_and_every_hole_is_on_the_wall() {
    let mut app = Driver::open("akm");
    app.click_in_drawer("by distance");
    app.click("▶ Demo");
    app.run(WHOLE_DEMO_S);
    let sprays = &app.shown::<TargetWall>().sprays;
    let fired: Vec<_> = sprays.iter().map(|spray| (spray.first.context.eye.distance_m, spray.off_wall)).collect();
    assert_eq!(fired, [(10.0, 0), (25.0, 0), (50.0, 0), (100.0, 0)]);
    app.assert_shows("At 100 m the AKM's climb is 10 times what it is at 10 m");
}

#[test]
fn one_click_saves_the_poster_or_its_run() {
    let mut app = open_poster("l96a1");
    app.click("by stance");
    for (button, extension, start) in
        [("Save PNG", "png", &b"\x89PNG"[..]), ("Save SVG", "svg", b"<svg"), ("Save GIF", "gif", b"GIF89a")]
    {
        let name = format!("l96a1-stances.{extension}");
        app.click(button);
        app.wait_until(|app| app.shows(&name));
        assert!(std::fs::read(app.exported(&name)).unwrap().starts_with(start), "{name}");
    }
}

#[test]
fn one_click_sends_the_set_ups_to_compare_and_the_users_own_are_kept() {
    let mut app = Driver::open("akm");
    app.click_in_drawer("Add to Compare");
    app.send(Navigate::Tab(Tab::Setup)).run(0.0);
    app.click_in_drawer("Show the poster");
    app.click("To Compare");
    app.assert_hides("Save GIF");
    let compare = app.get::<Compare>();
    let bare = Stance::ALL.map(|stance| (built_in("akm"), stance));
    assert_eq!(compare.comparison.loadouts, [&bare[..], &[(built_in("akm+vertical-grip"), Stance::Stand)]].concat());
    assert_eq!(compare.own.as_ref().unwrap().loadouts, bare[..1]);
}

#[test]
fn the_link_carries_the_choice_and_fires_the_same_holes() {
    let mut sender = open_poster("akm");
    sender.click("by weapon");
    sender.click("▶ Run this demo");
    sender.run(WHOLE_DEMO_S);
    sender.click("Share link");
    sender.click("Copy");
    assert!(sender.clipboard().starts_with("#akm&demo=weapons&with="), "{}", sender.clipboard());

    let mut receiver = Driver::open("m9");
    receiver.paste(&sender.clipboard());
    receiver.run(WHOLE_DEMO_S);
    assert_eq!(rounds(&receiver), rounds(&sender));
    assert_eq!(rounds(&receiver).len(), 4);
    for (sent, received) in sender.shots().iter().zip(receiver.shots()) {
        assert_eq!(sent.discharge.scatter, received.discharge.scatter);
    }
}
