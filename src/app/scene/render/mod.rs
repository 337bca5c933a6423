//! The renderer: each view is one pass, with one draw for each thing in sight.
//!
//! The light is baked and the things are few, so nothing is lit, culled or batched. Bevy's own passes and materials do all three,
//! which in a browser costs more than the rest of the frame, and a megabyte.

mod pipelines;
mod upload;

use bevy::{
    core_pipeline::schedule::camera_driver,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    platform::collections::HashMap,
    prelude::*,
    render::{
        RenderApp,
        camera::{CameraRenderGraph, ExtractedCamera},
        render_resource::{
            IndexFormat, LoadOp, Operations, PipelineCache, RenderPassDepthStencilAttachment, RenderPassDescriptor,
            StoreOp, TextureDescriptor, TextureDimension, TextureFormat, TextureUsages, TextureView,
        },
        renderer::{
            PendingCommandBuffers, RenderContext, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue, ViewQuery,
        },
        view::ViewTarget,
    },
};
use wgpu::util::TextureBlitter;

use self::{
    pipelines::{DEPTH_FORMAT, Pipelines},
    upload::{Draw, Uploaded},
};

/// What a camera runs to draw its part of the picture.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pass {
    View,
    /// These lie over the views. Their camera alone copies the picture to its target.
    Panels,
}

impl Pass {
    /// All cameras of one picture have the same `Msaa`, which [`apply_quality`](super::camera::apply_quality) sets.
    pub fn camera(self, camera: Camera) -> impl Bundle {
        (camera, CameraRenderGraph::new(self), Projection::default(), Msaa::Off)
    }
}

pub(super) fn plugin(app: &mut App) {
    let pipelines = Pipelines::new(&mut app.world_mut().resource_mut());
    let renderer = app.init_resource::<ClearColor>().sub_app_mut(RenderApp);
    renderer
        .insert_resource(pipelines)
        .init_resource::<Uploaded>()
        .add_systems(ExtractSchedule, upload::upload)
        .add_systems(Pass::View, draw_view)
        .add_systems(Pass::Panels, copy_to_target)
        .add_systems(
            RenderGraph,
            (camera_driver.in_set(RenderGraphSystems::Render), submit.in_set(RenderGraphSystems::Submit)),
        );
    for pass in [Pass::View, Pass::Panels] {
        renderer.edit_schedule(pass, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
}

/// The one depth buffer, which each view clears for itself.
#[derive(Default)]
struct Depth(Option<((UVec2, Msaa), TextureView)>);

impl Depth {
    fn fitted(&mut self, size: UVec2, msaa: Msaa, device: &RenderDevice) -> &TextureView {
        self.0.take_if(|(made_for, _)| *made_for != (size, msaa));
        let make = || {
            let texture = device.create_texture(&TextureDescriptor {
                label: Some("depth"),
                size: bevy::image::ToExtents::to_extents(size),
                mip_level_count: 1,
                sample_count: msaa.samples(),
                dimension: TextureDimension::D2,
                format: DEPTH_FORMAT,
                usage: TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            ((size, msaa), texture.create_view(&default()))
        };
        &self.0.get_or_insert_with(make).1
    }
}

fn draw_view(
    view: ViewQuery<(&ExtractedCamera, &ViewTarget, &Msaa)>,
    uploaded: Res<Uploaded>,
    mut pipelines: ResMut<Pipelines>,
    cache: Res<PipelineCache>,
    mut depth: Local<Depth>,
    mut context: RenderContext,
) {
    let (entity, (camera, target, &msaa)) = (view.entity(), view.into_inner());
    let (Some(size), Some(viewport), Some(uniforms)) =
        (camera.physical_target_size, &camera.viewport, uploaded.uniforms())
    else {
        return;
    };
    let pipelines = pipelines.for_target(target.main_texture_format(), msaa, &cache);
    let depth = RenderPassDepthStencilAttachment {
        view: depth.fitted(size, msaa, context.render_device()),
        // Depth is reversed, as in Bevy's projections: 0 is the furthest.
        depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Store }),
        stencil_ops: None,
    };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("view"),
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth),
        ..default()
    });
    pass.set_camera_viewport(viewport);
    for &Draw { thing, program, uniform_offset, .. } in uploaded.draws.iter().filter(|draw| draw.view == entity) {
        let (Some(pipeline), Some((vertices, indices, count))) =
            (cache.get_render_pipeline(pipelines[program as usize]), uploaded.buffers_of(thing))
        else {
            continue;
        };
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, uniforms, &[uniform_offset]);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
        pass.draw_indexed(0..count, 0, 0..1);
    }
}

pub(crate) fn copy_to_target(
    view: ViewQuery<&ViewTarget>,
    device: Res<RenderDevice>,
    mut blitters: Local<HashMap<TextureFormat, TextureBlitter>>,
    mut context: RenderContext,
) {
    let (picture, device) = (view.into_inner(), device.wgpu_device());
    // Bevy shows a window's frame only if its attachment has been asked for.
    if let Some((target, format)) = picture.out_texture_color_attachment(None).zip(picture.out_texture_view_format()) {
        let blitter = blitters.entry(format).or_insert_with(|| TextureBlitter::new(device, format));
        blitter.copy(device, context.command_encoder(), picture.main_texture_view(), target.view);
    }
}

fn submit(mut commands: ResMut<PendingCommandBuffers>, queue: Res<RenderQueue>) {
    queue.submit(commands.take());
}
