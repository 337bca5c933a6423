//! What ties the panels to a real window: `bevy_egui`, and a camera of their own.

use bevy::{prelude::*, render::RenderApp};
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, PrimaryEguiContext,
    egui,
    render::{egui_pass, prepare_egui_pass},
};

use super::{keys, other_scripts, page, screen_reader};
use crate::{
    app::{
        scene::{
            camera::PANELS_ORDER,
            render::{Pass, copy_to_target},
        },
        state::AppState,
    },
    platform,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), keys::plugin, screen_reader::plugin));
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app.sub_app_mut(RenderApp).add_systems(Pass::Panels, (prepare_egui_pass, egui_pass).chain().before(copy_to_target));
    app.add_systems(Startup, spawn_camera);
    app.add_systems(PreUpdate, drop_old_news.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
    let systems = (other_scripts::borrow_font, page::announce_ready, page::publish.run_if(platform::is_inspected));
    let systems = systems.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    app.add_systems(PostUpdate, systems.run_if(in_state(AppState::Running)));
}

fn spawn_camera(mut commands: Commands) {
    let camera = Camera { order: PANELS_ORDER, clear_color: ClearColorConfig::None, ..default() };
    commands.spawn((PrimaryEguiContext, Pass::Panels.camera(camera)));
}

/// `bevy_egui` tells egui of the modifier keys in every frame, and egui asks for another frame after any event.
fn drop_old_news(panels: Single<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>) {
    let (mut context, mut input) = panels.into_inner();
    if input.events == [egui::Event::ModifiersChanged(context.get_mut().input(|input| input.modifiers))] {
        input.events.clear();
    }
}
