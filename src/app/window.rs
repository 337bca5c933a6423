//! Bevy's own set-up: the window, its quality and its frame limit.

use bevy::{
    a11y::AccessibilityPlugin,
    gilrs::GilrsPlugin,
    input::InputPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    state::app::StatesPlugin,
    time::TimePlugin,
    window::{Monitor, MonitorSelection, PresentMode, PrimaryMonitor, WindowOccluded},
    winit::WinitPlugin,
};
use wgpu::DeviceType;

use crate::{
    app::{
        frame::RangeSystems,
        scene::render::Adapter,
        state::{Action, AppState, Graphics, Launch, Quality, Settings, Shortcut},
    },
    platform::{self, Clipboard, Exports, FrameLimit, Inbox},
};

const DEFAULT_SIZE: (u32, u32) = (1280, 720);
/// The window takes no more of the screen than this, which leaves room for its title and a task bar.
const MOST_OF_SCREEN: f32 = 0.88;
/// A system, or a frame of a page, that offers no gamepads is no error.
const LOG_FILTER: &str = "bevy_gilrs=off,gilrs_core=off";
const HIDDEN_FPS: u32 = 10;
const BACKGROUND_FPS: u32 = 60;

pub(super) fn plugin(app: &mut App) {
    let window = platform::describe_window(Window {
        title: "recoil-range".into(),
        resolution: app.world().resource::<Launch>().window.unwrap_or(DEFAULT_SIZE).into(),
        ..default()
    });
    // Only those of Bevy's plugins that the range uses. Each system costs a page some microseconds in every frame.
    app.add_plugins((
        LogPlugin { level: Level::ERROR, filter: LOG_FILTER.into(), ..default() },
        TaskPoolPlugin::default(),
        TimePlugin,
        InputPlugin,
        WindowPlugin { primary_window: Some(window), ..default() },
        AccessibilityPlugin,
        AssetPlugin::default(),
        WinitPlugin::default(),
        GilrsPlugin,
        StatesPlugin,
    ));
    let inbox = app.world().resource::<Inbox>().clone();
    app.add_plugins(platform::plugin)
        .insert_resource(Exports::new(inbox.clone()))
        .insert_resource(Clipboard::new(inbox))
        .add_systems(OnEnter(AppState::Running), fit_to_screen)
        .add_plugins(systems);
}

fn fit_to_screen(
    mut window: Single<&mut Window>,
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    launch: Res<Launch>,
) {
    let Some((monitor, _)) = monitors.iter().max_by_key(|(_, is_primary)| *is_primary) else { return };
    let size = window.physical_size().as_vec2();
    let room = (MOST_OF_SCREEN * monitor.physical_size().as_vec2() / size).min_element();
    // The user, a tiling window manager or a page may have chosen the size.
    let has_default_size = window.size().round().as_uvec2() == DEFAULT_SIZE.into();
    let is_ours_to_size = has_default_size && launch.window.is_none() && !window.fit_canvas_to_parent;
    if room > 0.0 && room < 1.0 && is_ours_to_size {
        let fitted = (size * room).as_uvec2();
        window.resolution.set_physical_resolution(fitted.x, fitted.y);
        window.position = WindowPosition::Centered(MonitorSelection::Current);
    }
}

pub(super) fn systems(app: &mut App) {
    app.add_systems(
        Update,
        (choose_quality.run_if(resource_changed::<Settings>), pace_frames, switch_full_screen)
            .chain()
            .in_set(RangeSystems::Window),
    );
}

fn choose_quality(settings: Res<Settings>, adapter: Res<Adapter>, mut graphics: ResMut<Graphics>) {
    graphics.set_if_neq(Graphics(match settings.quality {
        Quality::Auto => quality_for(adapter.0.device_type, platform::has_touch_screen()),
        chosen => chosen,
    }));
}

/// Safari calls every GPU "Apple GPU", which tells no kind, so a phone is known by its screen.
fn quality_for(device: DeviceType, is_hand_held: bool) -> Quality {
    match device {
        DeviceType::Cpu => Quality::Low,
        _ if is_hand_held || device == DeviceType::IntegratedGpu => Quality::Medium,
        _ => Quality::High,
    }
}

/// A window that nobody sees has no screen to wait for, and would take a whole core.
fn most_fps(chosen: Option<u32>, window: &Window, is_covered: bool) -> Option<u32> {
    // Windows tells of a minimised window only by its size, and X11 only by its loss of the focus.
    let is_hidden = is_covered || window.physical_size().min_element() == 0;
    [chosen, is_hidden.then_some(HIDDEN_FPS), (!window.focused).then_some(BACKGROUND_FPS)].into_iter().flatten().min()
}

fn pace_frames(
    settings: Res<Settings>,
    launch: Res<Launch>,
    mut limit: ResMut<FrameLimit>,
    mut window: Single<&mut Window>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut is_covered: Local<bool>,
) {
    *is_covered = occlusions.read().last().map_or(*is_covered, |event| event.occluded);
    let is_unlimited = launch.benchmark;
    let chosen_fps = launch.max_fps.or(settings.max_fps.map(|fps| fps.0));
    limit.set_if_neq(FrameLimit(if is_unlimited {
        launch.max_fps
    } else {
        most_fps(chosen_fps, &window, *is_covered)
    }));
    let present_mode = if settings.vsync && !is_unlimited { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    if window.present_mode != present_mode {
        window.present_mode = present_mode;
    }
}

fn switch_full_screen(mut shortcuts: MessageReader<Shortcut>, mut window: Single<&mut Window>) {
    for _ in shortcuts.read().filter(|shortcut| shortcut.0 == Action::FullScreen) {
        platform::toggle_full_screen(window.reborrow());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_never_gets_the_highest_quality() {
        assert_eq!(quality_for(DeviceType::Other, true), Quality::Medium);
        assert_eq!(quality_for(DeviceType::Other, false), Quality::High);
        assert_eq!(quality_for(DeviceType::Cpu, true), Quality::Low);
    }

    #[test]
    fn a_window_that_is_hidden_or_in_the_background_is_throttled() {
        let window = |focused, size: (u32, u32)| Window { focused, resolution: size.into(), ..default() };
        assert_eq!(most_fps(None, &window(true, DEFAULT_SIZE), false), None);
        assert_eq!(most_fps(None, &window(true, DEFAULT_SIZE), true), Some(10));
        assert_eq!(most_fps(Some(144), &window(false, (0, 0)), false), Some(10));
        assert_eq!(most_fps(Some(144), &window(false, DEFAULT_SIZE), false), Some(60));
        assert_eq!(most_fps(Some(30), &window(false, DEFAULT_SIZE), false), Some(30));
    }
}
