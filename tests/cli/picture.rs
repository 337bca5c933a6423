//! `import picture`. In `pictures/wall.jpg` a level camera with 90° across looks at the first of eight holes, each 3° above
//! the last. `wall-grip.jpg` has the same at three quarters of the angles.

use crate::desk::{Desk, assert_near};

const BARE: &str = "import picture pictures/wall.jpg --first 321,179 --fov 90";
const GRIP: &str = "import picture pictures/wall-grip.jpg --first 320,180 --fov 90";

#[test]
fn a_screenshot_becomes_a_weapon_that_fires_its_holes() {
    let desk = Desk::new();
    let (_, told) = desk.run(&format!("{BARE} --rpm 720 --name Avocet -o avocet.ron --marked marked.png"), 0);
    assert!(told.contains("found 8 holes") && desk.path("marked.png").exists(), "{told}");
    let shots = desk.rows("pattern avocet.ron");
    assert_eq!(shots.len(), 8);
    for ((shot, yaw_deg), number) in shots.iter().zip([0.0, 0.0, 1.0, 2.0, 2.0, 1.0, -1.0, -2.0]).zip(0..) {
        assert_near(shot, "yaw_deg", yaw_deg, 0.1);
        assert_near(shot, "pitch_deg", 3.0 * f64::from(number), 0.1);
        assert_near(shot, "time_s", f64::from(number) / 12.0, 1e-6);
    }
    // Counter-Strike's 90° is across 4:3, which makes the focal length 240 pixels and not 320.
    desk.out("import picture pictures/wall.jpg --first 320,180 --game cs2 -o cs.ron");
    assert_near(&desk.rows("pattern cs.ron")[1], "pitch_deg", 3.997, 0.1);
}

#[test]
fn a_second_screenshot_measures_an_attachment_or_a_stance() {
    let desk = Desk::new();
    desk.out(&format!("{BARE} -o avocet.ron"));
    desk.out(&format!("{GRIP} --against avocet.ron --name Stub -o stub.ron"));
    assert_near(&desk.rows("pattern avocet.ron+stub.ron")[7], "pitch_deg", 15.75, 0.15);
    desk.out(&format!("{GRIP} --against avocet.ron --stance crouch -o avocet.ron --force"));
    assert_near(&desk.rows("pattern avocet.ron --stance crouch")[7], "pitch_deg", 15.75, 0.15);

    let (out, told) = desk.run(&format!("{GRIP} --against akm"), 1);
    assert!(out.is_empty() && told.contains("AKM has 30, pictures/wall-grip.jpg has 8"), "{told}");
}

#[test]
fn what_cannot_be_traced_is_refused_with_its_cause() {
    let desk = Desk::new();
    for (call, status, cause) in [
        ("pictures/wall.jpg --first 100,300 --fov 90", 1, "there is no hole at 100,300"),
        ("pictures/wall.jpg --first 700,10 --fov 90", 1, "outside its 640×360 pixels"),
        ("buckshot.ron --first 1,1 --fov 90", 1, "neither a PNG nor a JPEG"),
        ("pictures/wall.jpg --first 320,180", 2, "--fov"),
        ("pictures/wall.jpg pictures/wall.jpg --first 320,180 --fov 90", 2, "once for each picture"),
        ("pictures/wall.jpg --first 320,180 --fov 90 -o pictures/wall.jpg --force", 2, "would destroy it"),
    ] {
        desk.refuses(&format!("import picture {call}"), status, cause);
    }
}
