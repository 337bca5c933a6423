//! The one pass that makes a picture.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::egui::ClippedPrimitive;
use wgpu::{
    BindGroup, Buffer, BufferUsages, LoadOp, Operations, RenderPassColorAttachment, RenderPassDepthStencilAttachment,
    RenderPassDescriptor, StoreOp, TextureFormat, TextureUsages, TextureView,
};

use super::{
    gpu::{Gpu, size_in_pixels},
    panels::Panels,
    pipelines::{DEPTH_FORMAT, Layouts, Pipelines, Program, Uniform},
    things::{Scene, Things},
};

pub(super) struct Contents<'a> {
    pub output: Entity,
    pub views: Vec<Entity>,
    pub paint_jobs: &'a [ClippedPrimitive],
    pub pixels_per_point: f32,
    pub ground: LinearRgba,
    /// To a pixel. More than one smooths the edges.
    pub samples: u32,
}

/// What a pass draws in besides its picture.
struct Attachments {
    made_for: (UVec2, TextureFormat, u32),
    depth: TextureView,
    multisampled: Option<TextureView>,
}

impl Attachments {
    fn new(gpu: &Gpu, made_for @ (size, format, samples): (UVec2, TextureFormat, u32)) -> Self {
        let texture = |format| gpu.texture(size, format, samples, TextureUsages::RENDER_ATTACHMENT);
        Self { made_for, depth: texture(DEPTH_FORMAT), multisampled: (samples > 1).then(|| texture(format)) }
    }
}

pub(super) struct Painter {
    pub gpu: Gpu,
    pub panels: Panels,
    things: Things,
    layouts: Layouts,
    pipelines: HashMap<(TextureFormat, u32), Pipelines>,
    /// By their output.
    attachments: HashMap<Entity, Attachments>,
    uniforms: (Buffer, BindGroup),
}

impl Painter {
    pub fn new(gpu: Gpu) -> Self {
        let (layouts, buffer) = (Layouts::new(&gpu), gpu.buffer(0, BufferUsages::UNIFORM));
        let (panels, uniforms) = (Panels::new(&gpu, &layouts), (buffer.clone(), layouts.bind_uniforms(&gpu, &buffer)));
        Self { gpu, panels, things: default(), layouts, pipelines: default(), attachments: default(), uniforms }
    }

    /// Lets go of all that was made for things and outputs that have ended.
    pub fn keep_only(&mut self, scene: &Scene, is_output: impl Fn(Entity) -> bool) {
        self.things.keep_only(scene);
        self.panels.keep_only(&is_output);
        self.attachments.retain(|output, _| is_output(*output));
    }

    pub fn paint(&mut self, picture: &TextureView, contents: &Contents, scene: &Scene) {
        let Self { gpu, panels, things, layouts, pipelines, attachments, uniforms: (buffer, bind_group) } = self;
        let (size, format) = (size_in_pixels(picture.texture()), picture.texture().format().add_srgb_suffix());
        let pipelines = pipelines
            .entry((format, contents.samples))
            .or_insert_with(|| Pipelines::new(gpu, layouts, format, contents.samples));
        let wanted = (size, format, contents.samples);
        let attachments = attachments.entry(contents.output).or_insert_with(|| Attachments::new(gpu, wanted));
        if attachments.made_for != wanted {
            *attachments = Attachments::new(gpu, wanted);
        }

        let points = size.as_vec2() / contents.pixels_per_point;
        let clip_from_world = Mat4::orthographic_rh(0.0, points.x, points.y, 0.0, -1.0, 1.0);
        // The first is the panels'.
        let mut uniforms = vec![Uniform { clip_from_world, ..default() }];
        let views: Vec<_> = contents.views.iter().map(|&view| things.upload(gpu, scene, view, &mut uniforms)).collect();
        let bound_bytes = buffer.size();
        gpu.fill(buffer, &uniforms);
        if buffer.size() != bound_bytes {
            *bind_group = layouts.bind_uniforms(gpu, buffer);
        }

        let [r, g, b, a] = contents.ground.to_f32_array().map(f64::from);
        let (view, resolve_target, store) = match &attachments.multisampled {
            Some(multisampled) => (multisampled, Some(picture), StoreOp::Discard),
            None => (picture, None, StoreOp::Store),
        };
        let ops = Operations { load: LoadOp::Clear(wgpu::Color { r, g, b, a }), store };
        let mut encoder = gpu.device.create_command_encoder(&default());
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &attachments.depth,
                // Depth is reversed: 0 is the furthest.
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..default()
        });
        views.iter().for_each(|view| things.draw(&mut pass, view, pipelines, bind_group));
        pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.set_pipeline(&pipelines[Program::Panels]);
        pass.set_bind_group(0, &*bind_group, &[0]);
        panels.draw(&mut pass, contents.output, contents.paint_jobs, contents.pixels_per_point, size);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}
