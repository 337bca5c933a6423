//! Opening the window, and pacing its frames.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::{
    app::PluginGroupBuilder, light::LightPlugin, pbr::PbrPlugin, prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin, window::WindowMode,
};
use bevy_framepace::{FramepacePlugin, FramepaceSettings, Limiter};

use super::transfer;

/// Set once the engine has started, after which a panic is a bug and no longer a missing driver.
static HAS_STARTED: AtomicBool = AtomicBool::new(false);

/// The most frames a second, if there is a limit.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct FrameLimit(pub Option<u32>);

/// Adds what this platform needs to a window that is about to open.
pub(crate) fn describe_window(window: Window) -> Window {
    window
}

/// Changes Bevy's own plugins to suit this platform.
pub(crate) fn adapt_plugins(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    #[cfg(target_os = "linux")]
    let plugins = {
        use bevy::render::RenderPlugin;
        plugins.add_before::<RenderPlugin>(super::opengl::RenderPluginWithFallback).disable::<RenderPlugin>()
    };
    // Each frame is drawn at once, and not on another thread alongside the next. The other two are there for an example.
    plugins.disable::<PipelinedRenderingPlugin>().disable::<PbrPlugin>().disable::<LightPlugin>()
}

/// Goes after Bevy's own plugins, in an app that has an [`Inbox`](crate::platform::Inbox).
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(FramepacePlugin)
        .init_resource::<FrameLimit>()
        .add_systems(Startup, || HAS_STARTED.store(true, Relaxed))
        .add_systems(First, limit_frames.run_if(resource_changed::<FrameLimit>))
        .add_systems(Last, transfer::show_file_dialog);
}

fn limit_frames(limit: Res<FrameLimit>, mut pace: ResMut<FramepaceSettings>) {
    pace.limiter = limit.0.map_or(Limiter::Off, |fps| Limiter::from_framerate(fps.into()));
}

pub(crate) fn toggle_full_screen(mut window: Mut<Window>) {
    window.mode = match window.mode {
        WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        _ => WindowMode::Windowed,
    };
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// As winit chooses: Wayland if it is there.
pub(super) fn is_x11() -> bool {
    cfg!(all(unix, not(target_os = "macos"))) && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET")
}

/// Windows gives a console to a program that is opened with a double click. This starts the range again without one,
/// and tells whether that worked. If not, this process goes on, and can say why in its console.
#[cfg(windows)]
fn reopen_without_console() -> bool {
    use std::os::windows::process::CommandExt;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let start = |program| std::process::Command::new(program).arg("play").creation_flags(CREATE_NO_WINDOW).spawn();
    let Ok(mut range) = std::env::current_exe().and_then(start) else { return false };
    std::thread::sleep(std::time::Duration::from_secs(2));
    matches!(range.try_wait(), Ok(None))
}

/// Builds and runs the app, or says why no window can open. The engine itself would panic.
pub(crate) fn run_guarded(run: impl FnOnce() -> AppExit) -> Result<(), String> {
    #[cfg(windows)]
    if std::env::args_os().len() == 1 && reopen_without_console() {
        return Ok(());
    }
    if is_x11() && !is_set("DISPLAY") {
        return Err("there is no display".into());
    }
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if HAS_STARTED.load(Relaxed) {
            report(info);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(run)) {
        Ok(AppExit::Success) => Ok(()),
        Ok(AppExit::Error(_)) => Err("the graphics driver failed".into()),
        Err(panic) if HAS_STARTED.load(Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            // A panic has no kind, so its text is all that there is to go by.
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let cause = match text.unwrap_or("no graphics driver was found") {
                text if text.contains("event loop") => "the display does not answer",
                text if text.contains("GPU") || text.contains("surface") => {
                    "no graphics driver was found (Vulkan, Metal, DirectX 12 or OpenGL)"
                }
                text => text.lines().next().unwrap_or(text),
            };
            Err(cause.into())
        }
    }
}
