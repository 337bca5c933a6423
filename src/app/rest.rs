//! Draws next to no frames while nothing moves, which spares a battery. The Range screen never rests.

use std::time::Duration;

use bevy::{
    a11y::AccessibilityRequested,
    prelude::*,
    window::WindowEvent,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings},
};

use crate::{
    app::{
        gun::ShownGun,
        scene::{view::OfMainView, viewpoint::Viewpoint},
        state::{AppState, Controls, Screen},
    },
    platform,
};

/// Frames go on for this long after anything has happened, for what follows from it: fades, and storing the settings.
const SETTLE_S: f64 = 1.5;
/// On the gun's clock, all that a shot sets going has ended by now.
const AFTER_SHOT_S: f64 = 4.0;
/// At rest, a frame this often notices changed files and takes old notices away.
const RESTING_FRAME: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(WinitSettings::continuous()).add_systems(Last, pace.run_if(in_state(AppState::Running)));
}

#[derive(Default)]
struct LastFrame {
    /// When something last happened.
    stirred_s: f64,
    gun_time_s: f64,
    /// Where the view was, where it was aimed, and its zoom.
    view: (Vec3, Vec2, f64),
}

fn pace(
    mut pace: ResMut<WinitSettings>,
    mut events: MessageReader<WindowEvent>,
    event_loop: Res<EventLoopProxyWrapper>,
    screen: Res<State<Screen>>,
    controls: Res<Controls>,
    screen_reader: Res<AccessibilityRequested>,
    shown: ShownGun,
    viewpoint: OfMainView<Viewpoint>,
    time: Res<Time<Real>>,
    mut last: Local<LastFrame>,
) {
    // The system tells of the mouse's motion over other windows too.
    let has_input = events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0;
    let (gun_time_s, view) = (shown.pose.time_s, (viewpoint.position, viewpoint.aim, viewpoint.zoom));
    let is_firing = gun_time_s != last.gun_time_s && gun_time_s - shown.gun().last_shot_s() < AFTER_SHOT_S;
    let moves = screen.has_view() && (is_firing || view != last.view);
    // A screen reader's requests wake nothing.
    let is_live = *screen == Screen::Range || controls.aiming || screen_reader.get();
    let now_s = time.elapsed_secs_f64();
    if platform::was_stirred(&event_loop) || has_input || moves || is_live || screen.is_changed() {
        last.stirred_s = now_s;
    }
    (last.gun_time_s, last.view) = (gun_time_s, view);
    let rests = now_s >= last.stirred_s + SETTLE_S;
    let mode = if rests { UpdateMode::reactive_low_power(RESTING_FRAME) } else { UpdateMode::Continuous };
    *pace = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
