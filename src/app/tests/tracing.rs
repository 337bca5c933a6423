//! From a screenshot to a weapon. `pictures/wall.jpg` has eight holes 3° apart, the first at its centre, under 90° across.

use bevy::prelude::Vec2;

use super::driver::Driver;
use crate::{
    app::trace::Tracing,
    weapon::testing::{assert_near, case_path},
};

/// Of the area that the picture is shown in.
pub(super) const MIDDLE: Vec2 = Vec2::new(484.0, 360.0);

fn add_picture(app: &mut Driver, name: &str) {
    app.drop_file(&case_path(name));
    app.click_at(MIDDLE);
    app.wait_until(|app| app.shows("8 HOLES"));
}

fn traced() -> Driver {
    let mut app = Driver::open("akm");
    add_picture(&mut app, "pictures/wall.jpg");
    app.assert_shows("Choose the game");
    app.pick("Game", "Another game");
    app
}

/// The ring of the hole with this number is to the left of its label.
fn hole(app: &Driver, number: &str) -> Vec2 {
    app.place_of(number) - Vec2::new(33.0, 0.0)
}

#[test]
fn a_dropped_picture_is_fired_and_a_second_one_gives_its_grip() {
    let mut app = traced();
    app.set_text("Name", "AKM");
    app.set_number("Rate of fire", 720.0);
    app.assert_shows("It climbs 21.0° in 8 shots.");
    app.click("Fire");
    app.fire_for(1.0);
    assert_eq!((app.in_hand().id(), app.shots().len()), ("my-akm".to_owned(), 8));
    assert_near!(app.shots()[7].discharge.carried.pitch_deg, 21.0, 0.1);

    add_picture(&mut app, "pictures/wall-grip.jpg");
    app.assert_shows("Say what picture 2 shows.");
    app.click("a part fitted");
    app.assert_shows("Grip: vertical −25 %");
    app.click("Fire");
    app.restart();
    assert_eq!(app.in_hand().id(), "my-akm+grip");
    app.click("▶ Demo");
    app.assert_shows("Grip, standing");
    assert!(
        app.read("weapons/my-akm.ron").unwrap().contains("Traced from a screenshot")
            && app.read("weapons/my-akm-2.ron").is_none()
    );
}

#[test]
fn holes_are_removed_doubled_and_put_in_order_by_hand() {
    let mut app = traced();
    let heights = |app: &mut Driver| {
        app.get::<Tracing>().pictures[0].holes.places.iter().map(|hole| (180.0 - hole.y).round()).collect::<Vec<_>>()
    };
    // 320 pixels × tan 3°, 6° and so on.
    assert_eq!(heights(&mut app)[..4], [0.0, 17.0, 34.0, 51.0]);
    let [second, third, last] = ["2", "3", "8"].map(|number| hole(&app, number));
    app.click_at(last);
    app.assert_shows("7 HOLES");
    app.click("order");
    app.drag(&[third, third.lerp(second, 0.5), second]);
    app.click("two shots");
    app.click_at(second);
    assert_eq!(heights(&mut app)[..5], [0.0, 34.0, 17.0, 17.0, 51.0]);
}

#[test]
fn bare_wall_and_a_different_number_of_holes_are_told() {
    let mut app = traced();
    app.click_at(hole(&app, "8"));
    app.drop_file(&case_path("pictures/wall-grip.jpg"));
    app.click_at(MIDDLE + Vec2::new(200.0, 100.0));
    app.assert_shows("There is no hole there");
    app.click_at(MIDDLE);
    app.wait_until(|app| app.shows("8 HOLES"));
    app.click("crouched");
    app.assert_shows("picture 1 has 7, picture 2 has 8");
    app.click("Fire");
    assert_eq!(app.in_hand().id(), "akm");
    app.click("Keep the first 7 holes of each");
    app.assert_shows("Crouched: recoil × 0.75.");
}

#[test]
fn the_picker_and_edit_both_offer_it() {
    let mut app = Driver::open("akm");
    app.click("AKM");
    app.type_text("Vandal");
    app.click("Make it from a screenshot");
    app.assert_shows("without touching the mouse");
    app.drop_file(&case_path("pictures/wall.jpg"));
    assert_eq!(app.beside("Name")[0], "Vandal");
    app.click("×");
    app.click("Edit");
    app.click("From a screenshot…");
    app.assert_shows("Click the first hole");
}
