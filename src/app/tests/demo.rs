//! The Demo button. The AKM's 29 kicks of 0.8° climb 23.2°, which is × 0.875 crouched and × 0.75 prone.

use super::driver::Driver;
use crate::weapon::{Stance, testing::built_in};

/// Four magazines of 3 s, and the pauses between them.
const WHOLE_DEMO_S: f64 = 20.0;

/// The loadout and the stance of each spray.
fn rounds(app: &Driver) -> Vec<(String, Stance)> {
    let first_shots = app.shots().into_iter().filter(|shot| shot.discharge.number == 1);
    first_shots.map(|shot| (shot.context.loadout.build.id(), shot.context.conditions.stance)).collect()
}

#[test]
fn the_demo_captions_each_stance_and_the_attachment_that_most_lessens_the_climb() {
    let mut app = Driver::open("akm");
    app.click("▶ Demo");
    app.run(WHOLE_DEMO_S);
    for caption in ["standing 23.2°", "crouched 20.3°", "prone 17.4°", "attachments 16.2°"] {
        app.assert_shows(caption);
    }
    assert_eq!(app.shots().len(), 4 * 30);
    assert_eq!(app.in_hand(), built_in("akm"));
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
    app.assert_shows("AKM + Compensator, crouched · 25 m");
    app.assert_shows("▶ Demo");
}

#[test]
fn stopping_or_leaving_the_demo_ends_its_fire_and_gives_the_set_up_back() {
    let ways_out: [fn(&mut Driver); 3] = [|app| app.click("Stop the demo"), |app| app.click("Train"), Driver::restart];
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
        app.assert_shows("AKM + Compensator, prone · 25 m");
    }
}
