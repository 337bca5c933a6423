//! The range's own rules: layers, reloading, the baseline, the demo, replays and the wall.

use super::*;

#[test]
fn shake_sway_and_the_weapon_model_move_the_view_and_no_hole() {
    let fire = |off: &[Layer]| {
        let mut range = Headless::aiming(built_in("akm"));
        range.get::<Setup>().conditions.layers = Layers::without(off);
        range.frame(0.0, [mouse(true)]).run(1.01, &[0.03]);
        let sight = range.get::<Sight>();
        let moves = [sight.sample.shake.length(), sight.sample.sway.length(), sight.model.translation_cm[2]]
            .map(|size| size != 0.0);
        (range.holes(), moves)
    };
    let (on, off) = (fire(&[]), fire(&[Layer::Shake, Layer::Sway, Layer::Animation]));
    assert_eq!((on.0, on.1, off.1), (off.0, [true; 3], [false; 3]));
}

#[test]
fn a_spent_weapon_reloads_and_glides_back_once_the_trigger_is_let_go() {
    let mut range = Headless::aiming(case("buildup", &[]));
    assert_eq!(range.frame(0.0, [mouse(true)]).run(8.0, &[0.1]).get::<Range>().live.gun.ammo(), 0);
    let range = range.frame(0.1, [mouse(false)]).run(3.0, &[0.1]).get::<Range>();
    assert_eq!(range.live.gun.ammo(), 30);
    assert_near!(range.pose().view.length(), 0.0);
}

#[test]
fn a_drag_is_one_change_and_pin_holds_the_baseline() {
    let mut range = Headless::new(built_in("akm"));
    let before_deg = |range: &mut Headless| range.get::<Baseline>().before.as_ref().unwrap().summary.climb_deg;
    range.get::<Layout>().dragging = true;
    for pct in [-10.0, -20.0, -50.0] {
        range.get::<Setup>().build.vertical_pct.0 = pct;
        range.frame(0.02, []);
    }
    range.get::<Layout>().dragging = false;
    assert_near!(before_deg(range.frame(0.02, [])), 23.2);
    assert_near!(before_deg(range.frame(0.02, tap(KeyCode::KeyC))), 11.6);
    range.get::<Baseline>().set_pinned(true);
    assert_near!(before_deg(range.frame(0.02, tap(KeyCode::KeyZ))), 11.6);
}

#[test]
fn the_demo_leaves_four_captioned_sprays_with_the_same_luck() {
    for (build, captions) in [
        ("akm", Some(["standing\n23.2°", "crouched\n20.3°", "prone\n17.4°", "attachments\n16.2°"])),
        ("m16a4", None),
        ("m9", None),
        ("bramble-12", None),
    ] {
        let mut range = Headless::new(built_in(build));
        let setup = range.start_demo();
        let sprays = range.run(35.0, &[0.03, 0.27]).get::<Board>().sprays.clone();
        assert_eq!(
            sprays.iter().map(|spray| spray.last.discharge.number).collect::<Vec<_>>(),
            [setup.build.weapon.file.magazine.0; 4]
        );
        for spray in &sprays {
            let file = &setup.build.weapon.file;
            let duration_s = f64::from(file.magazine.0 - 1) * 60.0 / file.rpm.0;
            assert_near!(spray.last.context.time_s - spray.first.context.time_s, duration_s, 1e-9);
        }
        assert_eq!(sprays[0].first.discharge.scatter, sprays[3].first.discharge.scatter);
        assert!(
            captions.is_none_or(|captions| sprays.iter().map(|spray| spray.caption.as_deref()).eq(captions.map(Some)))
        );
        assert!(!range.get::<Demo>().is_running() && *range.get::<Setup>() == setup);
    }
}

#[test]
fn a_stopped_demo_fires_no_more() {
    let mut range = Headless::new(built_in("m9"));
    let mut setup = range.start_demo();
    range.run(1.5, &[0.1]);
    range.0.world_mut().resource_scope(|world, mut demo: Mut<Demo>| demo.stop(&mut setup, &mut world.resource_mut()));
    // Like any input, the stop takes effect at the end of its frame.
    let fired = range.frame(0.1, []).shots().len();
    assert!((1..16).contains(&fired));
    assert_eq!(range.run(5.0, &[0.1]).shots().len(), fired);
}

#[test]
fn keys_do_not_disturb_the_demo_and_it_gives_the_stance_back() {
    let mut range = Headless::aiming(built_in("akm"));
    let setup = range.frame(0.0, tap(KeyCode::KeyZ)).start_demo();
    range.run(1.5, &[0.1]).frame(0.1, [KeyCode::KeyR, KeyCode::Digit1, KeyCode::Space].map(tap).concat());
    assert_eq!(range.run(20.0, &[0.1]).shots().len(), 120);
    assert_eq!((setup.conditions.stance, range.get::<Setup>().clone()), (Stance::Prone, setup));
}

#[test]
fn a_replay_can_be_scrubbed_and_stepped_and_gives_the_wall_back() {
    let mut range = Headless::aiming(built_in("akm"));
    range.frame(0.0, [mouse(true)]).frame(0.95, [down_by(100.0), mouse(false)]).run(2.0, &[0.1]);
    let clip = range.get::<Range>().live.clips.take_finished().remove(0);
    let spots = |range: &mut Headless| {
        range.frame(0.0, []).get::<Board>().sprays.back().map_or(Vec::new(), |spray| spray.spots.clone())
    };
    let live = spots(&mut range);
    range.get::<Range>().playback = Some(Playback::new("", clip));
    assert_eq!(spots(range.run(3.0, &[0.07])), live);
    range.get::<Range>().playback.as_mut().unwrap().time_s = 0.35;
    assert_eq!(spots(&mut range), live[..4]);
    range.get::<Range>().playback.as_mut().unwrap().step(true);
    assert_eq!(spots(&mut range), live[..5]);
    range.get::<Range>().playback = None;
    assert_eq!(spots(&mut range), live);
}

#[test]
fn stepping_fires_one_shot_at_a_time() {
    let mut range = Headless::new(built_in("akm"));
    for count in 1..=3 {
        range.get::<Range>().step();
        assert_eq!(range.run(1.0, &[0.2]).shots().last().unwrap().discharge.number, count);
    }
}

#[test]
fn the_wall_keeps_at_least_16_000_holes_and_no_more_than_its_pages() {
    let mut board = Board::default();
    (0..50_000).for_each(|_| board.add_hole(Point::ZERO, 1));
    assert!((16_000..17_000).contains(&board.pages.iter().map(|page| page.holes.len()).sum::<usize>()));
}

#[test]
fn the_weapon_in_hand_follows_its_file() {
    let shelf = |id: &str, build: Build| Catalogue::of([Item::Weapon(Named { id: id.into(), ..build.weapon })]);
    let (old, mut build) = (shelf("buildup", case("buildup", &[])), case("buildup", &[]));
    follow_files(&mut build, &old, &shelf("renamed", case("buildup", &[])));
    assert_eq!(build.weapon.id, "renamed");
    let mut build = case("buildup", &[]);
    follow_files(&mut build, &old, &shelf("buildup", case("radial", &[])));
    assert_eq!(build.weapon.file.rpm.0, 900.0);
}
