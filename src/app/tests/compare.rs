use egui_kittest::{Harness, kittest::Queryable};

use super::*;
use crate::weapon::{
    catalogue,
    testing::{built_in, parsed},
};

struct Screen {
    compare: Compare,
    range: Setup,
    exports: Exports,
    folder: tempfile::TempDir,
}

fn screen(build: Build) -> Harness<'static, Screen> {
    let (catalogue, folder) = (Catalogue::of(catalogue::built_in()), tempfile::tempdir().unwrap());
    let range = Setup::of(&Scenario::new(build, Conditions::default(), 25.0));
    let state = Screen { compare: Compare::default(), range, exports: Exports::to(folder.path().into()), folder };
    let show = move |ui: &mut Ui, state: &mut Screen| {
        if let Some(setup) = state.compare.show(ui, &catalogue, &state.range, &state.exports) {
            state.range = setup;
        }
    };
    Harness::builder().with_size([1280.0, 720.0]).build_ui_state(show, state)
}

fn click(screen: &mut Harness<Screen>, label: &str) {
    screen.get_all_by_label(label).last().unwrap().click();
    screen.run_steps(3);
}

/// Runs frames until work off the main thread has arrived.
fn wait_for(screen: &mut Harness<Screen>, done: impl Fn(&Harness<Screen>) -> bool) {
    let arrived = (0..6_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        screen.step();
        done(screen)
    });
    assert!(arrived);
}

fn shows(screen: &Harness<Screen>, text: &str) -> bool {
    screen.query_all_by_label_contains(text).next().is_some()
}

#[test]
fn a_second_loadout_is_measured_against_the_first_and_can_be_fired() {
    let mut screen = screen(built_in("akm"));
    assert!(shows(&screen, "23.2°, 10.7 m"));
    click(&mut screen, "Add a copy");
    click(&mut screen, "prone");
    assert!(shows(&screen, "17.4°, 7.8 m") && shows(&screen, "−25 %"));
    click(&mut screen, "Fire");
    assert_eq!(screen.state().range.conditions.stance, Stance::Prone);
}

#[test]
fn several_loadouts_come_back_at_the_next_start_and_a_lone_one_does_not() {
    let mut screen = screen(built_in("akm+compensator"));
    assert_eq!(screen.state().compare.worth_keeping(), []);
    ["Add a copy", "prone", "hip"].into_iter().for_each(|label| click(&mut screen, label));
    let mut next = Compare::default();
    next.restore(screen.state().compare.worth_keeping().into_iter());
    let labels: Vec<_> = next.jobs().iter().map(|job| job.0.label()).collect();
    assert_eq!(labels, ["AKM + Compensator, standing, hip", "AKM + Compensator, prone, hip"]);
}

#[test]
fn there_is_room_for_six() {
    let mut screen = screen(built_in("akm"));
    (0..8).for_each(|_| click(&mut screen, "Add the range's set-up"));
    assert_eq!(screen.state().compare.loadouts.len(), 6);
    click(&mut screen, "×");
    assert_eq!(screen.state().compare.loadouts.len(), 5);
}

#[test]
fn the_card_the_ranking_and_the_simulation_give_their_figures() {
    let mut screen = screen(built_in("mp5+angled-grip"));
    click(&mut screen, "Card");
    assert!(shows(&screen, "fallback") && shows(&screen, "no effect on the pattern"));
    click(&mut screen, "Ranking");
    wait_for(&mut screen, |screen| shows(screen, "Vertical Grip") && shows(screen, "(−25 %)"));
    click(&mut screen, "Simulation");
    // 34.4 falls to 29.45 at 25 m, so it takes 4 shots at 800 rpm.
    wait_for(&mut screen, |screen| shows(screen, "0.225 s, 4 shots"));
}

#[test]
fn every_export_is_written_and_keeps_a_name_as_text() {
    let mut screen = screen(parsed("(name: \"<b>&=1+1\", rpm: 600, magazine: 3, recoil: (kick: Ranged(up_deg: 1)))"));
    for (item, extension, expected) in [
        ("Picture as SVG", "svg", "&lt;b&gt;&amp;=1+1, standing, aimed, 25 m"),
        ("Picture as PNG", "png", "PNG"),
        ("Figures as CSV", "csv", "test,stand,25.000000000,1,3,0.200000000,0.000000000,2.000000000"),
        ("Figures as JSON", "json", "\"pitch_deg\":2.0"),
    ] {
        click(&mut screen, "Export");
        click(&mut screen, item);
        let path = screen.state().folder.path().join(format!("recoil-pattern.{extension}"));
        wait_for(&mut screen, |_| path.exists());
        assert!(String::from_utf8_lossy(&std::fs::read(&path).unwrap()).contains(expected), "{item}");
    }
}
