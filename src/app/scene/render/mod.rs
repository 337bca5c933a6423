//! The renderer: a picture is one pass, with one draw for each thing in sight and then the panels.
//!
//! The light is baked and the things are few, so nothing is lit, culled or batched. It speaks to wgpu itself, since in a
//! browser Bevy's renderer would add some 30 % to a frame, and 0.8 MB to the download.

mod gpu;
mod painter;
mod panels;
mod pipelines;
mod read_back;
mod swapchain;
mod things;

use bevy::{
    camera::{RenderTarget, RenderTargetInfo},
    prelude::*,
};
use bevy_egui::{EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet, EguiRenderOutput, egui::TextureId};

use self::{
    painter::{Contents, Painter},
    swapchain::Swapchain,
    things::Scene,
};
use super::colour;
use crate::{
    app::state::{AppState, Director, Graphics, Quality, Settings},
    platform::{self, Pixels},
    report::palette,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, open)
        .add_systems(PreUpdate, fit_cameras.before(EguiPreUpdateSet::InitContexts))
        .add_systems(PostUpdate, draw.in_set(EguiPostUpdateSet::PostProcessOutput));
}

/// The graphics card, or the software that stands in for one.
#[derive(Resource)]
pub(crate) struct Adapter(pub wgpu::AdapterInfo);

/// On an egui context, the picture of its panels over the views that are placed in it. By default it is the window's.
///
/// Nothing is drawn by the `Camera`, but `bevy_egui` takes the picture's size from it.
#[derive(Component, Default)]
#[require(Camera)]
pub(crate) struct Output {
    off_screen_size: Option<UVec2>,
    receivers: Vec<Box<dyn FnOnce(Pixels) + Send + Sync>>,
}

impl Output {
    pub fn off_screen(size: UVec2) -> impl Bundle {
        (Self { off_screen_size: Some(size), ..default() }, RenderTarget::None { size })
    }

    /// What a panel shows an output's last captured picture by.
    pub fn texture(output: Entity) -> TextureId {
        TextureId::User(output.to_bits())
    }

    /// This frame's picture is handed to `receive` some frames later.
    pub fn capture(&mut self, receive: impl FnOnce(Pixels) + Send + Sync + 'static) {
        self.receivers.push(Box::new(receive));
    }
}

/// It stays on the main thread, as macOS demands.
struct Renderer {
    swapchain: Swapchain,
    painter: Painter,
}

fn open(world: &mut World) {
    match Swapchain::open(world) {
        Some((swapchain, gpu)) => {
            world.insert_resource(Adapter(gpu.device.adapter_info()));
            world.insert_non_send(Renderer { swapchain, painter: Painter::new(gpu) });
        }
        None => drop(world.write_message(platform::NO_GRAPHICS)),
    }
}

fn fit_cameras(window: Single<&Window>, mut cameras: Query<(&Output, &mut Camera)>) {
    for (output, mut camera) in &mut cameras {
        camera.computed.target_info = Some(match output.off_screen_size {
            Some(physical_size) => RenderTargetInfo { physical_size, scale_factor: 1.0 },
            None => RenderTargetInfo { physical_size: window.physical_size(), scale_factor: window.scale_factor() },
        });
    }
}

fn draw(
    renderer: Option<NonSendMut<Renderer>>,
    window: Single<&Window>,
    mut outputs: Query<(Entity, &mut Output, &mut EguiRenderOutput, &EguiOutput)>,
    scene: Scene,
    state: Res<State<AppState>>,
    director: Res<State<Director>>,
    settings: Res<Settings>,
    graphics: Res<Graphics>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some(Renderer { swapchain, painter }) = renderer.map(NonSendMut::into_inner) else { return };
    painter.keep_only(&scene, |output| outputs.contains(output));
    let samples = if graphics.0 == Quality::High { 4 } else { 1 };
    // It shows in the side view, which has no sky, and around the demo's views.
    let is_light = settings.light_theme && *director != Director::Demo;
    let ground = colour(if is_light { palette::on_light(palette::BACKGROUND) } else { palette::BACKGROUND }, 1.0);

    for (entity, mut output, mut panels, egui) in &mut outputs {
        let EguiRenderOutput { paint_jobs, textures_delta } = &mut *panels;
        painter.panels.set_textures(entity, textures_delta);
        let (size, pixels_per_point) = (output.off_screen_size, egui.pixels_per_point);
        let views = scene.views_in(size.map(|_| entity));
        let contents = Contents { output: entity, views, paint_jobs, pixels_per_point, ground, samples };

        if !output.receivers.is_empty() {
            let picture = painter.panels.picture(entity, size.unwrap_or(swapchain.size()));
            painter.paint(&picture, &contents, &scene);
            output.receivers.drain(..).for_each(|receive| read_back::start(&painter.gpu, picture.texture(), receive));
        }
        // Drawing nothing while the library loads makes those frames quick, and the start with them.
        if size.is_none() && *state == AppState::Running {
            swapchain.show(&window, |picture| painter.paint(picture, &contents, &scene));
        }
        painter.panels.free_textures(entity, textures_delta);
    }
    if painter.gpu.has_failed() {
        exit.write(AppExit::error());
    }
}
