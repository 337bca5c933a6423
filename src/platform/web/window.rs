//! The canvas that stands in for a window.

use std::panic;

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use super::{mailbox, mouse, page, rumble, screen_reader, transfer};
use crate::platform::{Arrival, stir};

#[wasm_bindgen(raw_module = "platform/window.js")]
extern "C" {
    #[wasm_bindgen(js_name = prepareCanvas)]
    fn prepare_canvas(on_input: JsValue);
    #[wasm_bindgen(catch, js_name = toggleFullScreen)]
    async fn toggle_page_full_screen() -> Result<(), JsValue>;
}

/// The most frames a second, if there is a limit. A browser sets the pace itself, so nothing reads it.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct FrameLimit(pub Option<u32>);

/// Adds what this platform needs to a window that is about to open.
pub(crate) fn describe_window(window: Window) -> Window {
    Window {
        canvas: Some("canvas".into()),
        fit_canvas_to_parent: true,
        // No context menu, scrolling or search as you type. `window.js` keeps the browser's own keys away from this.
        prevent_default_event_handling: true,
        ..window
    }
}

/// Goes after Bevy's own plugins, in an app that has an [`Inbox`](crate::platform::Inbox).
pub(crate) fn plugin(app: &mut App) {
    prepare_canvas(Closure::<dyn Fn()>::new(stir).into_js_value());
    mouse::watch();
    page::watch_links();
    screen_reader::watch();
    transfer::watch();
    app.init_resource::<FrameLimit>()
        .add_systems(First, (mailbox::deliver, screen_reader::deliver))
        .add_systems(PostUpdate, rumble::play)
        .add_systems(Last, report_exit.run_if(on_message::<AppExit>));
}

/// The window's own mode is left alone: winit throws where a page cannot fill the screen, as on an iPhone.
pub(crate) fn toggle_full_screen(_window: Mut<Window>) {
    wasm_bindgen_futures::spawn_local(async {
        if toggle_page_full_screen().await.is_err() {
            mailbox::post(Arrival::Problem("This browser will not let the page fill the screen.".into()));
        }
    });
}

fn report_panics() {
    panic::set_hook(Box::new(|info| page::announce_stop(&info.to_string())));
}

/// A page has no way to quit, so an exit means that the renderer has failed.
fn report_exit() {
    page::announce_stop("the engine has ended");
}

/// Builds the app and hands it to the browser, which goes on running it after this returns.
pub(crate) fn run_guarded(run: impl FnOnce() -> AppExit) -> Result<(), String> {
    report_panics();
    if run().is_error() {
        report_exit();
        return Err("the engine did not start".into());
    }
    Ok(())
}
