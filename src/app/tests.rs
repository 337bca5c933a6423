//! The input and fire systems in a headless app, on a clock that the test steps by hand.

use std::time::Duration;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::{MouseButtonInput, MouseMotion},
    },
    prelude::*,
    state::app::StatesPlugin,
    time::{TimePlugin, TimeUpdateStrategy},
    window::{WindowEvent, WindowFocused},
};

use super::{
    bindings::{Action, Bindings},
    camera::{Observer, Sight},
    input::Controls,
    library::{Library, follow_files},
    notices::Notices,
    range::{Happened, Range, Setup, baseline::Baseline, board::Board, demo::Demo, playback::Playback},
    settings::*,
    ui::{Layout, Learn},
    *,
};
use crate::{
    analysis::Scenario,
    sim::{Conditions, Layer, Layers, Point, Shot},
    store::ron,
    weapon::{Catalogue, Item, Kit, Named, Stance, catalogue, testing::*},
};

const WINDOW: Entity = Entity::PLACEHOLDER;

#[derive(Resource, Default)]
struct Fired(Vec<Shot>);

struct Headless(App);

impl Headless {
    fn new(kit: Kit) -> Self {
        let setup = Setup::of(&Scenario::new(kit, Conditions::default(), 25.0));
        let mut app = App::new();
        app.add_plugins((TimePlugin, StatesPlugin)).insert_state(Phase::Running).add_message::<WindowEvent>();
        app.insert_resource(Range::new(&setup, 1)).insert_resource(setup).init_resource::<Fired>();
        app.insert_resource(Library { catalogue: Catalogue::of(catalogue::built_in()), ..default() });
        app.init_resource::<Settings>()
            .init_resource::<Layout>()
            .init_resource::<Observer>()
            .init_resource::<Learn>()
            .init_resource::<Sight>();
        app.add_plugins((
            order,
            input::plugin,
            range::firing_plugin,
            range::board::plugin,
            range::baseline::plugin,
            range::demo::plugin,
        ));
        let note = |mut happened: MessageReader<Happened>, mut fired: ResMut<Fired>| {
            fired.0.extend(happened.read().filter_map(Happened::shot).cloned())
        };
        app.add_systems(Update, (note, camera::mix_layers).in_set(RangeSystems::Show));
        app.world_mut().resource_mut::<Controls>().motion_is_doubled = false;
        let mut headless = Self(app);
        headless.frame(0.0, []);
        headless
    }

    /// With the mouse taken.
    fn aiming(kit: Kit) -> Self {
        let mut headless = Self::new(kit);
        headless.frame(0.0, [cursor(600.0), mouse(true), mouse(false)]);
        headless
    }

    fn frame(&mut self, length_s: f64, events: impl IntoIterator<Item = WindowEvent>) -> &mut Self {
        self.0.world_mut().write_message_batch(events);
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(length_s))).update();
        self
    }

    fn run(&mut self, seconds: f64, frames_s: &[f64]) -> &mut Self {
        let mut left_s = seconds;
        for frame_s in frames_s.iter().cycle() {
            if left_s <= 0.0 {
                break;
            }
            self.frame(*frame_s, []);
            left_s -= frame_s;
        }
        self
    }

    fn get<T: Resource<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> &mut T {
        self.0.world_mut().resource_mut::<T>().into_inner()
    }

    /// Returns the set-up that the demo starts from.
    fn start_demo(&mut self) -> Setup {
        let (setup, catalogue) = (self.get::<Setup>().clone(), self.get::<Library>().catalogue.clone());
        self.0.world_mut().resource_scope(|world, mut demo: Mut<Demo>| {
            demo.start(&setup, &mut world.resource_mut::<Range>(), &catalogue)
        });
        setup
    }

    fn shots(&mut self) -> Vec<Shot> {
        self.get::<Fired>().0.clone()
    }

    fn holes(&mut self) -> Vec<(f64, Vec<Option<Point>>)> {
        self.shots().iter().map(|shot| (shot.pull.time_s, shot.impacts())).collect()
    }
}

fn state(down: bool) -> ButtonState {
    if down { ButtonState::Pressed } else { ButtonState::Released }
}

fn mouse(down: bool) -> WindowEvent {
    MouseButtonInput { button: MouseButton::Left, state: state(down), window: WINDOW }.into()
}

fn key(key_code: KeyCode, down: bool) -> WindowEvent {
    KeyboardInput {
        key_code,
        logical_key: Key::Dead(None),
        state: state(down),
        text: None,
        repeat: false,
        window: WINDOW,
    }
    .into()
}

fn tap(key_code: KeyCode) -> [WindowEvent; 2] {
    [key(key_code, true), key(key_code, false)]
}

fn cursor(x: f32) -> WindowEvent {
    CursorMoved { window: WINDOW, position: Vec2::new(x, 300.0), delta: None }.into()
}

fn down_by(counts: f32) -> WindowEvent {
    MouseMotion { delta: Vec2::new(0.0, counts) }.into()
}

#[test]
fn the_frame_rate_changes_no_shot() {
    for (kit, rpm, magazine) in [(case("keyframes", &[]), 700.0, 30), (built_in("wren-9"), 1100.0, 36)] {
        let fire =
            |frames_s: &[f64]| Headless::aiming(kit.clone()).frame(0.0, [mouse(true)]).run(2.6, frames_s).holes();
        let holes = fire(&[1.0 / 20.0]);
        assert_eq!(holes.len(), magazine);
        holes.iter().zip(0..).for_each(|(hole, index)| assert_near!(hole.0, f64::from(index) * 60.0 / rpm, 1e-12));
        for frames_s in [&[1.0 / 60.0][..], &[1.0 / 144.0], &[0.001], &[0.003, 0.21, 0.017, 0.09]] {
            assert_eq!(fire(frames_s), holes, "{frames_s:?}");
        }
    }
}

#[test]
fn a_click_inside_one_frame_fires_once_in_that_frame() {
    let mut range = Headless::aiming(built_in("akm"));
    assert_eq!(range.shots().len(), 0, "the click that takes the mouse does not fire");
    assert_eq!(range.frame(0.05, [mouse(true), mouse(false)]).shots().len(), 1);
    assert_eq!(range.run(1.0, &[0.05]).shots().len(), 1);
}

#[test]
fn a_click_on_a_panel_neither_fires_nor_takes_the_mouse() {
    let mut range = Headless::new(built_in("akm"));
    range.frame(0.05, [cursor(100.0), mouse(true), mouse(false), mouse(true)]).run(0.5, &[0.05]);
    assert_eq!((range.shots().len(), range.get::<Controls>().aiming), (0, false));
    assert_eq!(range.frame(0.05, tap(KeyCode::Space)).shots().len(), 1);
}

#[test]
fn typing_neither_fires_nor_moves() {
    let mut range = Headless::new(built_in("akm"));
    range.get::<Layout>().typing = true;
    range.frame(0.05, [KeyCode::Space, KeyCode::KeyW, KeyCode::KeyC].map(|code| key(code, true))).run(0.5, &[0.05]);
    let setup = range.get::<Setup>().clone();
    assert_eq!((range.shots().len(), setup.distance_m, setup.conditions.stance), (0, 25.0, Stance::Stand));
}

#[test]
fn losing_focus_stops_the_fire_and_frees_the_mouse() {
    let mut range = Headless::aiming(built_in("akm"));
    range
        .frame(0.0, [mouse(true)])
        .frame(0.25, [WindowFocused { window: WINDOW, focused: false }.into()])
        .run(1.0, &[0.05]);
    assert_eq!((range.shots().len(), range.get::<Controls>().aiming), (3, false));
}

#[test]
fn a_stall_counts_as_one_second() {
    assert_eq!(Headless::aiming(built_in("akm")).frame(0.0, [mouse(true)]).frame(30.0, []).shots().len(), 11);
}

#[test]
fn motion_turns_the_view_in_its_own_frame_and_counts_once() {
    for (doubled, kit, pitch_deg) in [(false, "akm", -6.6), (true, "akm", -3.3), (true, "akm+scope-4x", -0.825)] {
        let mut range = Headless::aiming(built_in(kit));
        range.get::<Controls>().motion_is_doubled = doubled;
        range.get::<Settings>().reduce_motion = true;
        assert_near!(range.frame(0.02, [50.0; 4].map(down_by)).get::<Sight>().sample.view.pitch_deg, pitch_deg);
    }
}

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
fn walking_while_aimed_is_half_of_running_speed() {
    let mut range = Headless::aiming(built_in("akm"));
    assert_near!(range.frame(0.0, [key(KeyCode::KeyW, true)]).run(2.0, &[0.25]).get::<Setup>().distance_m, 21.0);
}

#[test]
fn a_drag_is_one_change_and_pin_holds_the_baseline() {
    let mut range = Headless::new(built_in("akm"));
    let before_deg = |range: &mut Headless| range.get::<Baseline>().before.as_ref().unwrap().summary.climb_deg;
    range.get::<Layout>().dragging = true;
    for pct in [-10.0, -20.0, -50.0] {
        range.get::<Setup>().kit.vertical_pct.0 = pct;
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
    for (kit, captions) in [
        ("akm", Some(["standing\n23.2°", "crouched\n20.3°", "prone\n17.4°", "attachments\n16.2°"])),
        ("m16a4", None),
        ("m9", None),
    ] {
        let mut range = Headless::new(built_in(kit));
        let setup = range.start_demo();
        let sprays = range.run(25.0, &[0.03, 0.27]).get::<Board>().sprays.clone();
        assert_eq!(
            sprays.iter().map(|spray| spray.last.discharge.number).collect::<Vec<_>>(),
            [setup.kit.weapon.file.magazine.0; 4]
        );
        assert_eq!(sprays[0].first.discharge.scatter, sprays[3].first.discharge.scatter);
        assert!(
            captions.is_none_or(|captions| sprays.iter().map(|spray| spray.caption.as_deref()).eq(captions.map(Some)))
        );
        assert!(!range.get::<Demo>().is_running() && *range.get::<Setup>() == setup);
    }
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
fn a_click_cancels_a_rebinding() {
    let mut range = Headless::new(built_in("akm"));
    range.get::<Controls>().rebinding = Some((Action::Reload, 0));
    assert_eq!(range.frame(0.0, [mouse(true)]).get::<Settings>().bindings, Bindings::default());
    range.get::<Controls>().rebinding = Some((Action::Reload, 0));
    assert_eq!(range.frame(0.0, tap(KeyCode::KeyF)).get::<Settings>().bindings.written(Action::Reload), "F");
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
    let shelf = |id: &str, kit: Kit| Catalogue::of([Item::Weapon(Named { id: id.into(), ..kit.weapon })]);
    let (old, mut kit) = (shelf("buildup", case("buildup", &[])), case("buildup", &[]));
    follow_files(&mut kit, &old, &shelf("renamed", case("buildup", &[])));
    assert_eq!(kit.weapon.id, "renamed");
    let mut kit = case("buildup", &[]);
    follow_files(&mut kit, &old, &shelf("buildup", case("radial", &[])));
    assert_eq!(kit.weapon.file.rpm.0, 900.0);
}

#[test]
fn sensitivity_and_field_of_view_match_the_games() {
    assert_near!(Sensitivity::CounterStrike(GameNumber(1.0)).cm_per_360(Dpi(800)), 51.95, 0.005);
    assert_near!(Sensitivity::Valorant(GameNumber(0.4)).cm_per_360(Dpi(800)), 40.82, 0.005);
    assert_near!(Sensitivity::Overwatch(GameNumber(5.0)).deg_per_count(Dpi(800)), 0.033);
    assert_near!(Sensitivity::CmPer360(CmPerTurn(51.95)).deg_per_count(Dpi(800)), 0.022, 1e-5);
    let vertical =
        |degrees, field_axis| Settings { field_deg: FieldDeg(degrees), field_axis, ..default() }.vertical_field_deg();
    assert_near!(vertical(90.0, FieldAxis::Horizontal4x3), 73.74, 0.005);
    assert_near!(vertical(103.0, FieldAxis::Horizontal16x9), 70.53, 0.005);
    assert_near!(narrowed_deg(90.0, 1.732), 60.0, 0.005);
}

#[test]
fn a_rebound_key_leaves_its_old_action() {
    let mut bindings = Bindings::default();
    bindings.bind(Action::Fire, 1, "KeyR");
    assert_eq!(
        (bindings.written(Action::Fire), bindings.written(Action::Reload)),
        ("left button, R".into(), String::new())
    );
    assert_eq!(bindings.action("Space"), None);
}

#[test]
fn damaged_settings_are_set_aside_and_not_lost() {
    let (folder, mut notices) = (tempfile::tempdir().unwrap(), Notices::default());
    let path = folder.path().join("settings.ron");
    std::fs::write(&path, "(dpi: -4)").unwrap();
    assert_eq!(load_or_set_aside::<Settings>(&path, &mut notices), None);
    assert_eq!(std::fs::read_to_string(folder.path().join("settings-unreadable.ron")).unwrap(), "(dpi: -4)");
    assert!(!path.exists() && notices.current().any(|notice| notice.text.contains("dpi: must be")));
}

#[test]
fn stored_format_1_settings_open_whole() {
    let settings: Settings = ron::read(&case_path("format-1/settings.ron")).unwrap();
    let setup = settings.last_setup.as_ref().unwrap().restore(&Catalogue::of(catalogue::built_in()));
    assert_eq!(
        (setup.kit.id(), setup.conditions.stance, setup.distance_m),
        ("m4a1+compensator".into(), Stance::Crouch, 50.0)
    );
    assert_eq!(
        (settings.bindings.action("KeyF"), settings.dpi.0, settings.lessons.len()),
        (Some(Action::Reload), 1600, 1)
    );
    assert_eq!(ron::parse(&ron::to_text(&settings), "".as_ref()), Ok(settings));
}
