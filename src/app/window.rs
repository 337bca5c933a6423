//! Bevy's own set-up: the window, the renderer and the frame limit.

use std::num::NonZeroU32;

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::renderer::RenderAdapterInfo,
    window::{Monitor, MonitorSelection, PresentMode, PrimaryMonitor, WindowMode},
    winit::WinitSettings,
};
use wgpu_types::DeviceType;

use super::{
    RangeSystems,
    state::{Action, AppState, Graphics, Launch, Quality, Settings, Shortcut},
};
use crate::platform::{self, Exports, FrameLimit, Inbox};

const DEFAULT_SIZE: (u32, u32) = (1280, 720);
/// The window takes no more of the screen than this, which leaves room for its title and a task bar.
const MOST_OF_SCREEN: f32 = 0.88;

pub(super) fn plugin(app: &mut App) {
    let window = platform::describe_window(Window {
        title: "recoil-range".into(),
        resolution: app.world().resource::<Launch>().window.unwrap_or(DEFAULT_SIZE).into(),
        // This saves a frame of lag, as does drawing each frame at once and not alongside the next.
        desired_maximum_frame_latency: NonZeroU32::new(1),
        ..default()
    });
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() });
    let exports = Exports::new(app.world().resource::<Inbox>().clone());
    app.add_plugins((platform::without_pipelining(plugins), platform::plugin))
        .insert_resource(WinitSettings::continuous())
        .insert_resource(exports)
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
    // A page sizes the view itself.
    if room > 0.0 && room < 1.0 && launch.window.is_none() && !window.fit_canvas_to_parent {
        let fitted = (size * room).as_uvec2();
        window.resolution.set_physical_resolution(fitted.x, fitted.y);
        window.position = WindowPosition::Centered(MonitorSelection::Current);
    }
}

pub(super) fn systems(app: &mut App) {
    app.add_systems(
        Update,
        ((choose_quality, pace_frames).chain().run_if(resource_changed::<Settings>), switch_full_screen)
            .chain()
            .in_set(RangeSystems::Window),
    );
}

fn choose_quality(settings: Res<Settings>, adapter: Res<RenderAdapterInfo>, mut graphics: ResMut<Graphics>) {
    graphics.set_if_neq(Graphics(match (settings.quality, adapter.device_type) {
        (Quality::Auto, DeviceType::Cpu) => Quality::Low,
        (Quality::Auto, DeviceType::IntegratedGpu) => Quality::Medium,
        (Quality::Auto, _) => Quality::High,
        (chosen, _) => chosen,
    }));
}

fn pace_frames(
    settings: Res<Settings>,
    launch: Res<Launch>,
    mut limit: ResMut<FrameLimit>,
    mut window: Single<&mut Window>,
) {
    let is_unlimited = launch.benchmark;
    let chosen_fps = settings.max_fps.filter(|_| !is_unlimited).map(|fps| fps.0);
    limit.set_if_neq(FrameLimit(launch.max_fps.or(chosen_fps)));
    let present_mode = if settings.vsync && !is_unlimited { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    if window.present_mode != present_mode {
        window.present_mode = present_mode;
    }
}

fn switch_full_screen(mut shortcuts: MessageReader<Shortcut>, mut window: Single<&mut Window>) {
    for _ in shortcuts.read().filter(|shortcut| shortcut.0 == Action::FullScreen) {
        window.mode = match window.mode {
            WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            _ => WindowMode::Windowed,
        };
    }
}
