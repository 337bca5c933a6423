//! Bevy's own set-up: the window, the renderer and the frame limit.

use std::{
    num::NonZeroU32,
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    time::{Duration, Instant},
};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems, pipelined_rendering::PipelinedRenderingPlugin, renderer::RenderAdapterInfo,
    },
    window::{MonitorSelection, PresentMode, WindowMode},
    winit::WinitSettings,
};

use super::{
    Call, Phase, RangeSystems,
    bindings::Action,
    input::Pressed,
    settings::{Quality, Settings},
};
use crate::cli::{Failure, Outcome};

static DRAWING: AtomicBool = AtomicBool::new(false);
/// 0 is no limit.
static MAX_FPS: AtomicU32 = AtomicU32::new(0);

/// The quality in use, which is never `Auto`.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(super) struct Graphics(pub Quality);

pub(super) fn plugin(app: &mut App) {
    let (width, height) = app.world().resource::<Call>().options.window.unwrap_or((1280, 720));
    let window = Window {
        title: "recoil-range".into(),
        resolution: (width, height).into(),
        // This and the lack of a pipelined frame each save a frame of lag.
        desired_maximum_frame_latency: NonZeroU32::new(1),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .disable::<PipelinedRenderingPlugin>();
    app.add_plugins(plugins)
        .insert_resource(WinitSettings::continuous())
        .insert_resource(Graphics(Quality::Low))
        .init_state::<Phase>()
        .add_systems(Startup, || DRAWING.store(true, Relaxed))
        .add_systems(Update, apply_settings.in_set(RangeSystems::Direct));
    // Waiting after the frame is shown, and before input is read, adds no lag.
    app.sub_app_mut(RenderApp).add_systems(Render, limit_frame_rate.in_set(RenderSystems::Cleanup));
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// As winit chooses: Wayland if it is there.
pub(super) fn is_x11() -> bool {
    cfg!(all(unix, not(target_os = "macos"))) && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET")
}

/// The engine panics when it finds no display or no driver. This turns either into a sentence.
pub(super) fn guarded(run: impl FnOnce() -> Result<AppExit, Failure>) -> Outcome {
    let cannot = |why: &str| {
        Failure::Other(format!("cannot open the range: {why}; `recoil-range pattern akm` works without a window"))
    };
    if is_x11() && !is_set("DISPLAY") {
        return Err(cannot("there is no display"));
    }
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if DRAWING.load(Relaxed) {
            report(info);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(run)) {
        Ok(exit) => exit?.is_success().then_some(()).ok_or_else(|| cannot("the graphics driver failed")),
        Err(panic) if DRAWING.load(Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(cannot(match text.unwrap_or("no graphics driver was found") {
                text if text.contains("event loop") => "the display does not answer",
                text if text.contains("GPU") || text.contains("surface") => {
                    "no graphics driver was found (Vulkan, Metal or DirectX 12)"
                }
                text => text.lines().next().unwrap_or(text),
            }))
        }
    }
}

fn apply_settings(
    settings: Res<Settings>,
    call: Res<Call>,
    adapter: Res<RenderAdapterInfo>,
    mut graphics: ResMut<Graphics>,
    mut window: Single<&mut Window>,
    mut pressed: MessageReader<Pressed>,
) {
    let is_software = format!("{:?}", adapter.device_type) == "Cpu";
    graphics.set_if_neq(Graphics(match settings.quality {
        Quality::Auto if is_software => Quality::Low,
        Quality::Auto => Quality::High,
        chosen => chosen,
    }));
    let unlimited = call.options.benchmark;
    MAX_FPS
        .store(call.options.max_fps.or(settings.max_fps.filter(|_| !unlimited).map(|fps| fps.0)).unwrap_or(0), Relaxed);
    let present_mode = if settings.vsync && !unlimited { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    if window.present_mode != present_mode {
        window.present_mode = present_mode;
    }
    for _ in pressed.read().filter(|pressed| pressed.0 == Action::FullScreen) {
        window.mode = match window.mode {
            WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            _ => WindowMode::Windowed,
        };
    }
}

fn limit_frame_rate(mut due: Local<Option<Instant>>) {
    let (now, fps) = (Instant::now(), MAX_FPS.load(Relaxed));
    *due = (fps > 0).then(|| due.map_or(now, |last| now.max(last + Duration::from_secs(1) / fps)));
    std::thread::sleep(due.map_or(Duration::ZERO, |due| due - now));
}
