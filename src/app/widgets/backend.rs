//! What ties the panels to a real window: `bevy_egui`, and the window's picture.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, PrimaryEguiContext,
    egui,
};

use super::{keys, other_scripts, page, screen_reader};
use crate::{
    app::{scene::render::Output, state::AppState},
    platform,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), keys::plugin, screen_reader::plugin));
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app.add_systems(Startup, spawn_context);
    app.add_systems(PreUpdate, drop_old_news.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
    let systems = (other_scripts::borrow_font, page::announce_ready, page::publish.run_if(platform::is_inspected));
    let systems = systems.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    app.add_systems(PostUpdate, systems.run_if(in_state(AppState::Running)));
}

fn spawn_context(mut commands: Commands) {
    commands.spawn((PrimaryEguiContext, Output::default()));
}

/// `bevy_egui` tells egui of the modifier keys in every frame, and egui asks for another frame after any event.
fn drop_old_news(panels: Single<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>) {
    let (mut context, mut input) = panels.into_inner();
    if input.events == [egui::Event::ModifiersChanged(context.get_mut().input(|input| input.modifiers))] {
        input.events.clear();
    }
}
