//! The range. A folder imports only from the rows above its own, and those in the first row from those before them:
//!
//! ```text
//! frame  state  library  input  gun  scene  audio  widgets       what all features stand on
//! edit  trace  demo  train  gunsmith  compare  learn  signals  import  settings     features, which know nothing of each other
//! range  share                                                   features that bring others together
//! ```

mod audio;
mod benchmark;
mod compare;
mod demo;
mod edit;
mod frame;
mod gun;
mod gunsmith;
mod import;
mod input;
mod learn;
mod library;
mod range;
mod rest;
mod scene;
mod settings;
mod share;
mod signals;
mod state;
#[cfg(test)]
mod tests;
mod trace;
mod train;
mod widgets;
mod window;

use bevy::prelude::*;

use self::gun::journal::Journal;
use crate::{
    launch::{LaunchError, LaunchOptions},
    platform,
    plugin::RecoilPlugin,
};

/// All that needs no window, renderer or sound device.
///
/// Within each step of a frame the plugins take their turns in this order. One that sends requests stands before the
/// one that acts on them, so that a single frame sees a request through.
fn without_window(app: &mut App) {
    app.add_plugins((RecoilPlugin::default(), frame::plugin, state::plugin, library::plugin, input::plugin));
    app.add_plugins((gun::plugin, scene::cameras, widgets::plugin));
    app.add_plugins((
        share::plugin,
        import::plugin,
        trace::plugin,
        demo::plugin,
        edit::plugin,
        gunsmith::plugin,
        compare::plugin,
        learn::plugin,
        train::plugin,
        signals::plugin,
        settings::plugin,
        range::plugin,
    ));
}

pub(crate) fn run(options: LaunchOptions) -> Result<(), LaunchError> {
    let journal = Journal::create(&options)?;
    let outcome = platform::run_guarded(|| {
        let mut app = App::new();
        app.insert_resource(platform::ThisWindow::open(&options.user_folder.0));
        app.insert_resource(journal).insert_resource(state::Launch(options)).init_resource::<platform::Inbox>();
        app.add_plugins((window::plugin, without_window, scene::plugin, audio::plugin, widgets::backend::plugin));
        app.add_plugins((rest::plugin, benchmark::plugin)).run()
    });
    outcome.map_err(LaunchError::NoWindow)
}
