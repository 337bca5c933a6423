//! What a link brings is a visit.

use super::driver::Driver;
use crate::platform::{Arrival, Inbox};

/// A link to the AKM with its rate changed, under the built-in id.
fn link_to_an_edited_akm(screen: &str) -> String {
    let mut sender = Driver::open("akm");
    sender.click("Edit");
    sender.set_number("Rate of fire", 750.0);
    for label in [screen, "Share", "Copy"] {
        sender.click(label);
    }
    sender.clipboard()
}

#[test]
fn changing_a_links_set_up_stores_nothing_and_back_returns_to_the_users_own() {
    for link in ["#mp5&distance=100".to_owned(), link_to_an_edited_akm("Range")] {
        let mut app = Driver::open("m9");
        let stored = app.read("settings.ron");
        app.paste(&link);
        app.click("Crouch");
        app.click("Compare");
        assert_eq!(app.read("settings.ron"), stored);
        app.get::<Inbox>().post(Arrival::PlainAddress);
        app.run(0.1);
        app.assert_hides("Back to mine");
        app.click("Prone");
        app.click("Compare");
        app.assert_shows("M9, prone");
        app.restart();
        assert_eq!(app.set_up(), "M9, prone, 25 m");
    }
}

#[test]
fn the_way_back_leads_past_every_link_to_the_users_own_screen_and_lesson() {
    let mut app = Driver::open("m9");
    app.click("Learn");
    app.click("Ask me");
    for link in ["#lesson=5", "#akm&vs=mp5", "#svd&demo", "#mp5"] {
        app.get::<Inbox>().post(Arrival::Link(link.into()));
        app.run(0.1);
    }
    app.click("Back to mine");
    app.assert_shows("STEP 1 OF 3 · PREDICT");
    app.click("Compare");
    app.assert_shows("M9, standing");
    app.assert_hides("AKM");
}

#[test]
fn keep_stores_the_set_up_and_saves_its_weapon_beside_the_built_in_one() {
    let link = link_to_an_edited_akm("Range");
    let mut app = Driver::open("m9");
    for _twice in 0..2 {
        app.paste(&link);
        app.assert_shows("AKM (unsaved)");
        app.click("Crouch");
        app.click("Keep");
        app.assert_hides("Back to mine");
    }
    app.restart();
    let weapon = app.in_hand().weapon;
    assert_eq!(
        (weapon.id.as_str(), weapon.file.rpm.0, app.set_up().as_str()),
        ("my-akm", 750.0, "AKM, crouched, 25 m")
    );
    assert_eq!(std::fs::read_dir(app.folder().join("weapons")).unwrap().count(), 1);
}

#[test]
fn keeping_a_comparison_adds_it_to_the_users_own() {
    let mut app = Driver::open("m9");
    app.click_in_drawer("Add to Compare");
    app.paste(&link_to_an_edited_akm("Compare"));
    app.click("Keep");
    app.restart();
    app.click("Compare");
    app.assert_shows("M9, standing");
    app.assert_shows("AKM, standing");
    app.assert_hides("left out");
}

#[test]
fn keeping_a_lesson_adds_it_to_the_course() {
    let mut teacher = Driver::open("akm");
    let built_in = std::fs::read_to_string("assets/lessons/01-angle-to-distance.ron").unwrap();
    let own = built_in.replace("An angle becomes a distance", "Our own lesson");
    teacher.drop_file(&teacher.write_elsewhere("ours.ron", &own));
    teacher.assert_hides("Back to mine");
    teacher.click("Share");
    teacher.click("Copy");

    let mut pupil = Driver::open("akm");
    pupil.paste(&teacher.clipboard());
    assert_eq!(pupil.read("lessons/ours.ron"), None);
    pupil.click("Keep");
    assert!(pupil.read("lessons/ours.ron").unwrap().contains("Our own lesson"));
}
