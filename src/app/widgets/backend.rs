//! What ties the panels to a real window: `bevy_egui`, and a camera of their own.

use bevy::{prelude::*, render::RenderApp};
use bevy_egui::{
    EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, PrimaryEguiContext,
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
    let systems = (other_scripts::borrow_font, page::announce_ready, page::publish.run_if(platform::is_inspected));
    let systems = systems.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    app.add_systems(PostUpdate, systems.run_if(in_state(AppState::Running)));
}

fn spawn_camera(mut commands: Commands) {
    let camera = Camera { order: PANELS_ORDER, clear_color: ClearColorConfig::None, ..default() };
    commands.spawn((PrimaryEguiContext, Pass::Panels.camera(camera)));
}
