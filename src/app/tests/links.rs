//! Share on one machine, and the link opened on another.

use bevy::prelude::KeyCode;

use super::driver::Driver;
use crate::{
    app::{compare::Compare, state::Settings},
    weapon::testing::built_in,
};

fn share(app: &mut Driver) -> String {
    app.click("Share");
    app.click("Copy");
    app.clipboard()
}

/// Another user, who has the M9 in hand.
fn receive(link: &str) -> Driver {
    let mut app = Driver::open("m9");
    app.paste(link);
    app
}

#[test]
fn a_link_to_built_in_things_is_readable_and_gives_the_same_holes() {
    let mut sender = Driver::open("akm+vertical-grip");
    sender.click("Crouch");
    sender.open_drawer();
    sender.set_number("Distance", 50.0);
    let link = share(&mut sender);
    assert_eq!(link, "#akm+vertical-grip&stance=crouch&distance=50&seed=1");
    sender.tap(KeyCode::KeyX);
    sender.fire_for(1.0);

    // The receiver has fired already, and still gets the seed's first spray.
    let mut receiver = Driver::open("m9");
    receiver.fire_for(0.05);
    receiver.paste(&link);
    assert_eq!(receiver.set_up(), "AKM + Vertical Grip, crouched, 50 m");
    receiver.fire_for(1.0);
    let impacts = |app: &Driver| app.holes().into_iter().map(|(_, impacts)| impacts).collect::<Vec<_>>();
    assert_eq!((impacts(&sender).len(), &impacts(&sender)[..]), (11, &impacts(&receiver)[1..]));
}

#[test]
fn an_edited_weapon_travels_whole_and_replaces_nothing_of_the_receivers() {
    let mut sender = Driver::open("akm");
    sender.click("Edit");
    sender.set_text("Name", "<b>Heron</b>");
    sender.click("Save");
    let link = share(&mut sender);

    let mut receiver = Driver::open("m9");
    let own = r#"(name: "Mine", rpm: 500, magazine: 20, recoil: (kick: Ranged(up_deg: 0.5)))"#;
    receiver.write("weapons/b-heron-b.ron", own);
    receiver.restart();
    let settings = receiver.read("settings.ron");
    receiver.paste(&link);
    receiver.assert_shows("<b>Heron</b>");
    assert_eq!(receiver.in_hand(), sender.in_hand());
    assert_eq!(
        (receiver.read("weapons/b-heron-b.ron").as_deref(), receiver.read("settings.ron")),
        (Some(own), settings)
    );

    receiver.click("Edit");
    receiver.click("Save");
    receiver.assert_shows("b-heron-b.ron exists");
}

#[test]
fn a_bad_link_gets_one_sentence_and_leaves_the_range_as_it_was() {
    for (link, cause) in [
        ("#v1=eNpLTE", "This link is cut short or damaged"),
        ("#v9=eNpLTE", "newer"),
        ("#akn", "akn"),
        ("#akm&distance=0", "distance"),
    ] {
        let app = receive(link);
        app.assert_shows(cause);
        assert_eq!(app.in_hand(), built_in("m9"), "{link}");
    }
}

#[test]
fn a_link_can_be_typed_into_open() {
    let mut app = Driver::open("m9");
    app.click_in_drawer("Open…");
    app.click("Paste a link, or a path");
    app.type_text("https://example.org/range/#mp5&stance=prone");
    app.click("Open");
    assert_eq!(app.set_up(), "HK MP5, prone, 25 m");
}

#[test]
fn a_links_comparison_is_shown_and_the_users_own_is_kept() {
    let mut sender = Driver::open("akm");
    for label in ["Compare", "Add a copy", "Prone", "Add a copy", "Shots"] {
        sender.click(label);
    }
    let link = share(&mut sender);

    let mut receiver = Driver::open("m9");
    receiver.click("Compare");
    receiver.click("Add a copy");
    let own = receiver.get::<Settings>().compared.clone();
    receiver.paste(&link);
    receiver.assert_shows("AKM, standing, aimed, 25 m; mode");
    assert_eq!(receiver.get::<Compare>().comparison, sender.get::<Compare>().comparison);
    assert_eq!((own.len(), &own), (2, &receiver.get::<Settings>().compared));

    receiver.click("Back to mine");
    receiver.assert_shows("M9, standing");
    receiver.assert_hides("AKM");
}

#[test]
fn a_lessons_link_opens_at_the_same_step() {
    let mut sender = Driver::open("akm");
    sender.click("Learn");
    sender.click("Ask me");
    super::lessons::answer_by_keyboard(&mut sender, 1.0);
    sender.click("Next");
    let receiver = receive(&share(&mut sender));
    receiver.assert_shows("An angle becomes a distance");
    receiver.assert_shows("STEP 2 OF 3");
}

#[test]
fn a_sprays_link_replays_it_and_then_hands_over_its_set_up_and_its_score_to_beat() {
    let mut sender = Driver::open("akm+vertical-grip");
    sender.click("Train");
    sender.take_mouse();
    sender.hold(KeyCode::Space);
    // Half of the right pull: 29 kicks of 0.56° are 492 counts of 0.033°.
    sender.pull_mouse(246.06, 2.9);
    sender.release(KeyCode::Space);
    sender.tap(KeyCode::Escape);
    sender.run(2.0);

    let mut receiver = receive(&share(&mut sender));
    receiver.run(4.0);
    receiver.assert_shows("Replay · the spray in the link · shot 30");
    receiver.assert_shows("Score to beat: 50");
    receiver.click("Close");
    assert_eq!(receiver.in_hand(), built_in("akm+vertical-grip"));
    assert_eq!(receiver.read("history.ron"), None);
}
