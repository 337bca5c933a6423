//! Builds the app without a window or a renderer, and keeps the text that its panels paint.

use std::{
    io,
    path::Path,
    sync::{Arc, Mutex},
};

use bevy::{prelude::*, state::app::StatesPlugin, window::WindowEvent};
use bevy_egui::{EguiContext, EguiInput, EguiPrimaryContextPass, PrimaryEguiContext, egui};

use crate::{
    app::{
        frame::RangeSystems,
        gun::journal::Journal,
        input::Devices,
        state::{Launch, Player},
        widgets::{page::gather_text, screen_reader::in_order_with_names},
        without_window,
    },
    launch::LaunchOptions,
    platform::{Clipboard, Exports, Inbox, ThisWindow},
    plugin::GunEvent,
    sim::Shot,
};

/// A piece of painted text.
pub(super) struct Word {
    pub text: String,
    /// The part that is in sight.
    pub area: egui::Rect,
    /// What it is clipped to.
    pub panel: egui::Rect,
}

/// What goes into the panels' next pass, and what came out of their last.
#[derive(Resource, Default)]
pub(super) struct Panels {
    pub events: Vec<egui::Event>,
    /// In the order of painting.
    pub words: Vec<Word>,
    pub are_off: bool,
    /// Once it has been asked for.
    pub tree: Option<egui::accesskit::TreeUpdate>,
}

/// What was last copied. `None` stands for a clipboard that refuses.
#[derive(Resource, Clone)]
pub(super) struct Copied(pub Arc<Mutex<Option<String>>>);

#[derive(Resource, Default)]
pub(super) struct LiveShots(pub Vec<Shot>);

/// The rules and the panels, with stand-ins for what the window and `bevy_egui` would provide.
pub fn headless_app(options: LaunchOptions, exports: &Path, size: Vec2) -> App {
    let (mut app, inbox) = (App::new(), Inbox::default());
    let copied = Copied(Arc::new(Mutex::new(Some(String::new()))));
    app.insert_resource(ThisWindow::open(&options.user_folder.0)).insert_resource(copied.clone());
    app.insert_resource(Clipboard::with(inbox.clone(), move |text| {
        copied.0.lock().unwrap().as_mut().map(|held| *held = text).ok_or(io::Error::other("it is busy"))
    }));
    app.insert_resource(Journal::create(&options).unwrap()).insert_resource(Launch(options));
    app.insert_resource(Exports::to(exports.into(), inbox.clone())).insert_resource(inbox);
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), StatesPlugin, without_window));
    app.world_mut().resource_mut::<Devices>().pointer.may_have_twins = false;
    app.add_message::<WindowEvent>().init_resource::<Panels>().init_resource::<LiveShots>();
    app.world_mut().spawn(Window { resolution: size.as_uvec2().into(), ..default() });
    app.world_mut().spawn(PrimaryEguiContext);
    app.add_systems(First, feed_panels);
    app.add_systems(Update, note_shots.in_set(RangeSystems::Sound));
    app.add_systems(PostUpdate, draw_panels.run_if(|panels: Res<Panels>| !panels.are_off));
    app
}

/// With no time given, egui counts a sixtieth of a second for each pass, so its animations end while the gun waits.
fn feed_panels(
    mut panels: ResMut<Panels>,
    egui: Single<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>,
    window: Single<&Window>,
) {
    let (mut context, mut input) = egui.into_inner();
    let size = egui::vec2(window.width(), window.height()) / context.get_mut().zoom_factor();
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size));
    input.0 = egui::RawInput { screen_rect, events: std::mem::take(&mut panels.events), ..default() };
}

fn draw_panels(world: &mut World) {
    let mut primary = world.query_filtered::<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>();
    let (mut context, mut input) = primary.single_mut(world).unwrap();
    let (context, input) = (context.get_mut().clone(), input.0.take());
    let mut output = context.run_ui(input, |_| world.run_schedule(EguiPrimaryContextPass));
    output.textures_delta.clear();
    let mut panels = world.resource_mut::<Panels>();
    panels.tree = output.platform_output.accesskit_update.map(in_order_with_names);
    panels.words.clear();
    for clipped in &output.shapes {
        let (mut found, panel) = (Vec::new(), clipped.clip_rect);
        gather_text(&clipped.shape, panel, &mut found);
        panels.words.extend(found.into_iter().map(|painted| Word { text: painted.text, area: painted.area, panel }));
    }
}

fn note_shots(mut events: MessageReader<GunEvent>, player: Single<Entity, With<Player>>, mut shots: ResMut<LiveShots>) {
    shots.0.extend(events.read().filter(|event| event.gun == *player).filter_map(GunEvent::shot).cloned());
}
