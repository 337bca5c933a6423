//! The Gunsmith screen.

use bevy::prelude::KeyCode;

use super::driver::Driver;
use crate::{
    analysis::builds::{Stat, suggestions::Merit},
    app::{
        compare::{Compare, Results},
        gunsmith::{AttachmentCount, Changes, Gunsmith, Search, Suggestions},
        state::{Settings, SetupChange},
    },
    weapon::{
        Stance,
        testing::{built_in, parsed},
        units::Fraction,
    },
};

/// It has no spread and no sideways kick, so a shot misses only through the hand's error on its climb.
fn rifle(rest: &str) -> Driver {
    let mut app = Driver::open("akm");
    let fields = "name: \"Test\", class: Rifle, rpm: 600, magazine: 6, recoil: (kick: Ranged(up_deg: 3))";
    app.send(SetupChange::Weapon(parsed(&format!("({fields}, {rest})")).weapon));
    let gunsmith = app.get::<Gunsmith>();
    gunsmith.is_precise = false;
    gunsmith.most = Some(AttachmentCount(1));
    app.click("Gunsmith");
    app.click("All builds");
    app
}

/// Its best builds are the Vertical Grip (−30 %, cost 20), Light Loads (−15 %, cost 5) and the Heavy Stock (−12 %).
fn on_a_budget() -> Driver {
    let mut app = rifle("");
    let gunsmith = app.get::<Gunsmith>();
    gunsmith.by = vec![Stat::Vertical, Stat::Cost];
    gunsmith.empty_slots.insert("muzzle".into());
    app.wait_until(|app| app.shows("Most hits at 25 m: add Vertical Grip") && app.shows("The best of all"));
    app
}

fn attachments(app: &Driver) -> Vec<String> {
    app.in_hand().attachments.iter().map(|fitted| fitted.id.clone()).collect()
}

#[test]
fn on_the_workbench_pointing_previews_a_part_and_a_click_fits_it() {
    let mut app = Driver::open("akm");
    app.click("Gunsmith");
    for text in ["Muzzle", "Stock", "Vertical Grip", "vertical −30\u{a0}%", "climb 23.2°"] {
        app.assert_shows(text);
    }
    app.point_at(app.place_of("Vertical Grip"));
    app.assert_shows("climb 16.2°");
    app.assert_shows("−30 % against what is fitted");
    assert_eq!(attachments(&app), [""; 0]);

    app.click_in_panel("Vertical Grip");
    app.click("Muzzle");
    app.click("Suppressor");
    assert_eq!(attachments(&app), ["vertical-grip", "suppressor"]);
    app.click("fitted");
    assert_eq!(attachments(&app), ["vertical-grip"]);
}

#[test]
fn the_workbench_suggests_three_builds_for_its_purpose() {
    let mut app = rifle("damage: (near: 34)");
    app.get::<Settings>().hand_error = Fraction(0.0);
    app.click("← Workbench");
    app.wait_until(|app| app.shows("0.20 s bare") && !app.shows("so far") && !app.shows("Firing"));
    // Hollow Points and Hot Loads leave three hits to kill, so only the Light Bolt's 15 % more rounds a minute help.
    let found = |app: &mut Driver, merit| {
        let bare = app.in_hand();
        app.get::<Suggestions>().of(merit, &bare).map(|found| (found.build.id(), (1e3 * found.figure).round()))
    };
    assert_eq!(found(&mut app, Merit::FastestKill), Some(("test+light-bolt".into(), 174.0)));
    assert_eq!(found(&mut app, Merit::MostForLeast), Some(("test+light-bolt".into(), 174.0)));
    assert_eq!(found(&mut app, Merit::Steadiest), Some(("test".into(), 1_000.0)));
    app.click("Fastest kill");
    assert_eq!(attachments(&app), ["light-bolt"]);
}

#[test]
fn the_range_has_the_same_parts_unless_the_weapon_takes_none() {
    let mut app = Driver::open("akm");
    app.fire_for(0.05);
    app.click("Attachments");
    app.click_in_panel("Vertical Grip");
    app.tap(KeyCode::Escape);
    app.assert_shows("−30 % from 23.2° with AKM, standing, 25 m");
    Driver::open("cs-ak-47").assert_hides("Attachments");
}

#[test]
fn the_ranges_card_says_how_far_it_holds_a_body_and_shows_that_from_the_side() {
    let mut app = Driver::open("heron-5");
    app.wait_until(|app| app.shows("holds a body to 30 m"));
    app.click("Crouch");
    app.wait_until(|app| app.shows("holds a body to 37 m"));
    app.click("holds a body to 37 m");
    app.assert_shows("80 % of the first 10 shots");
    app.assert_shows("Heron 5, crouched");
}

#[test]
fn all_builds_opens_on_an_answer_in_words() {
    let mut app = rifle("damage: (near: 34)");
    app.get::<Settings>().hand_error = Fraction(0.0);
    // Three hits kill: two intervals of 0.1 s, which 15 % more rounds a minute make 0.174 s.
    app.wait_until(|app| app.shows("The best of all"));
    app.assert_shows("A kill takes 0.174 s on average, against 0.200 s with nothing added.");
    app.assert_shows("Fastest kill at 25 m: add Light Bolt");
    app.get::<Gunsmith>().setup.build =
        parsed("(name: \"Feather\", rpm: 600, magazine: 1, recoil: (kick: Ranged(up_deg: 0)), damage: (near: 0.001))");
    app.wait_until(|app| app.shows("No build kills at 25 m within 50 magazines."));
}

#[test]
fn a_perfect_hand_makes_every_build_tie_and_the_simplest_win() {
    let mut app = on_a_budget();
    app.set_number("Hand error", 0.0);
    app.wait_until(|app| app.shows("100.00 % of the shots hit. The next") && app.shows("The best of all"));
    app.assert_shows("Most hits at 25 m: add nothing");
}

#[test]
fn a_chosen_build_is_compared_shared_exported_and_fired() {
    let mut app = on_a_budget();
    app.click("Light Loads");
    app.assert_shows("Build 2");
    // Five kicks of 3°, less 15 %.
    app.assert_shows("climb 12.8° (−15 %)");
    app.assert_shows("vertical −15\u{a0}%");

    app.click("Add to Compare");
    let [(compared, _)] = &app.get::<Compare>().comparison.loadouts[..] else { panic!("not one loadout") };
    assert_eq!(compared.id(), "test+light-loads");

    for (item, extension, expected) in
        [("Figures as CSV", "csv", "test+light-loads,0.85"), ("Picture as SVG", "svg", "2: Light Loads")]
    {
        app.click("Export");
        app.click(item);
        let path = app.exported(&format!("builds-of-test.{extension}"));
        app.wait_until(|_| path.exists());
        assert!(std::fs::read_to_string(&path).unwrap().contains(expected), "{item}");
    }

    app.click("Link");
    app.click("Copy");
    let mut receiver = Driver::open("m9");
    receiver.paste(&app.clipboard());
    assert_eq!(receiver.in_hand().id(), "test+light-loads");

    app.click("Fire");
    assert_eq!(attachments(&app), ["light-loads"]);
    app.click("Gunsmith");
    assert_eq!(app.get::<Gunsmith>().kept, []);
    app.assert_shows("Build 2");
}

#[test]
fn a_point_is_chosen_on_the_chart_whose_axes_can_be_changed() {
    let mut app = on_a_budget();
    // The chart is painted before the list, and each of its best points has its number just above it.
    app.click_in_panel("3");
    app.assert_shows("Build 3");
    app.click("vertical");
    app.click("cost");
    let answer = app.get::<Search>().answer.as_ref().unwrap();
    assert_eq!(answer.plotted.points[..3].iter().map(|(_, at)| at[0]).collect::<Vec<_>>(), [20.0, 5.0, 15.0]);
}

#[test]
fn limits_and_attachments_left_out_narrow_the_answer() {
    let mut app = on_a_budget();
    app.click("any cost");
    app.set_number("Budget", 19.0);
    app.wait_until(|app| app.shows("Most hits at 25 m: add Light Loads"));
    // The Heavy Stock takes 12 % off the climb, which is the most that is left for 19.
    app.get::<Gunsmith>().leave_out("light-loads");
    app.wait_until(|app| app.shows("Most hits at 25 m: add Heavy Stock"));
    app.pick("Grip", "Angled Grip");
    app.wait_until(|app| app.shows("Most hits at 25 m: add nothing"));
    app.click("Fire");
    assert_eq!(attachments(&app), ["angled-grip"]);
}

#[test]
fn limits_that_nothing_meets_are_explained_and_can_be_lifted() {
    let mut app = on_a_budget();
    app.click("any magazine");
    app.set_number("At least", 61.0);
    app.wait_until(|app| app.shows("No build meets the limits: the largest magazine holds 60."));
    app.assert_hides("Most hits");
    app.click("Lift the limits");
    app.wait_until(|app| app.shows("The best of all"));
}

#[test]
fn it_takes_over_what_changes_on_the_range_and_keeps_the_rest() {
    let mut app = Driver::open("akm+compensator");
    for label in ["Gunsmith", "Prone", "Range"] {
        app.click(label);
    }
    app.send(SetupChange::Distance(50.0));
    app.click("Gunsmith");
    let setup = &app.get::<Gunsmith>().setup;
    assert_eq!((&setup.build, setup.conditions.stance), (&built_in("akm+compensator"), Stance::Prone));
    assert_eq!(setup.distance_m, 50.0);
}

#[test]
fn the_hand_is_fitted_to_train_kept_and_obeyed_by_compare() {
    let mut app = Driver::open("akm");
    assert_eq!(app.get::<Settings>().hand_error, Fraction(0.2));
    app.click("Gunsmith");
    app.click("All builds");
    app.click("Fit to my sprays");
    app.assert_shows("First fire 3 long sprays in Train");

    app.click("Train");
    app.click("Free practice");
    app.take_mouse();
    for _ in 0..3 {
        // The right pull is 8° a second, at 0.033° a count. Three quarters of it score 75.
        app.hold(KeyCode::Space);
        app.pull_mouse(0.9 * 6.0 / 0.033, 0.9);
        app.release(KeyCode::Space);
        app.run(2.0);
    }
    app.tap(KeyCode::Escape);
    app.click("Gunsmith");
    app.click("Fit to my sprays");
    app.assert_shows("Your last 3 sprays score 75 on average");

    app.restart();
    assert_eq!(app.get::<Settings>().hand_error, Fraction(0.5));
    app.click("Compare");
    app.click("Simulation");
    app.wait_until(|app| app.shows("ideal kill"));
    assert_eq!(app.get::<Results>().studies().unwrap()[0].scenario.hand_error, 0.5);
}

#[test]
fn one_change_at_a_time_obeys_the_hand() {
    let mut app = rifle("");
    app.get::<Settings>().hand_error = Fraction(0.0);
    app.click("One change at a time");
    app.wait_until(|app| app.shows("as it is"));
    assert_eq!(app.get::<Changes>().rows().unwrap()[0].hit_rate, 1.0);
    app.set_number("Hand error", 50.0);
    app.wait_until(|app| app.shows("as it is") && !app.shows("100.0 %"));
    assert!(app.get::<Changes>().rows().unwrap()[0].hit_rate < 0.9);
}

#[test]
fn a_released_link_to_compares_ranking_opens_on_that_ranking_and_is_shared_again() {
    let mut app = Driver::open("m9");
    app.paste("#akm&vs=m4a1+compensator&stance=prone&distance=50&time=1.5&tab=ranking&compensate=80&seed=4");
    app.assert_shows("One change at a time to AKM, standing, aimed, 50 m");
    app.assert_shows("15 shots each");
    // Lying down takes a quarter off the climb.
    app.wait_until(|app| app.shows("prone") && app.shows("(−25 %)"));
    app.click("Share");
    app.click("Copy");
    assert_eq!(app.clipboard(), "#akm&compare&distance=50&shots=15&tab=ranking&compensate=80&seed=4");
    app.click("Compare");
    app.assert_shows("M4A1 + Compensator, prone");
}
