//! Opening the window, and pacing its frames.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use bevy::{app::TerminalCtrlCHandlerPlugin, prelude::*, window::WindowMode};

use super::transfer;
use crate::platform::NO_GRAPHICS;

/// Set once the engine has started, after which a panic is a bug and no longer a missing display.
static HAS_STARTED: AtomicBool = AtomicBool::new(false);

/// The most frames a second, if there is a limit.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct FrameLimit(pub Option<u32>);

/// Adds what this platform needs to a window that is about to open.
pub(crate) fn describe_window(window: Window) -> Window {
    window
}

/// Goes after Bevy's own plugins, in an app that has an [`Inbox`](crate::platform::Inbox).
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(TerminalCtrlCHandlerPlugin)
        .init_resource::<FrameLimit>()
        .add_systems(Startup, || HAS_STARTED.store(true, Relaxed))
        .add_systems(Last, (transfer::show_file_dialog, limit_frames));
}

/// It waits at the end of a frame, so that the next begins with fresh input.
fn limit_frames(limit: Res<FrameLimit>, mut last_end: Local<Option<Instant>>) {
    if let (Some(fps), Some(last_end)) = (limit.0, *last_end) {
        spin_sleep::sleep_until(last_end + Duration::from_secs(1) / fps.max(1));
    }
    *last_end = Some(Instant::now());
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
        Ok(NO_GRAPHICS) => Err("no graphics driver was found (Vulkan, Metal, DirectX 12 or OpenGL)".into()),
        Ok(AppExit::Error(_)) => Err("the graphics driver failed".into()),
        Err(panic) if HAS_STARTED.load(Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            // A panic has no kind, so its text is all that there is to go by.
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let cause = match text.unwrap_or("the engine did not start") {
                text if text.contains("event loop") => "the display does not answer",

                text => text.lines().next().unwrap_or(text),
            };
            Err(cause.into())
        }
    }
}
