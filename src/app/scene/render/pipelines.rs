//! The shaders, and how the graphics card is set for each.

use std::{collections::HashMap, ops::Index};

use bevy::prelude::{Mat4, Vec2, Vec3, Vec4, default};
use bytemuck::{Pod, Zeroable};
use wgpu::{
    BindGroup, BindGroupDescriptor, BindGroupEntry, BindGroupLayout, BindGroupLayoutDescriptor, BindGroupLayoutEntry,
    BindingResource, BindingType, BlendState, Buffer, BufferBinding, BufferBindingType, BufferSize, ColorTargetState,
    CompareFunction, DepthStencilState, Face, FragmentState, MultisampleState, PipelineLayoutDescriptor,
    PrimitiveState, RenderPipeline, RenderPipelineDescriptor, Sampler, SamplerBindingType, ShaderModuleDescriptor,
    ShaderSource, ShaderStages, TextureFormat, TextureSampleType, TextureView, VertexAttribute, VertexBufferLayout,
    VertexState, vertex_attr_array,
};

use super::gpu::Gpu;
use crate::app::scene::thing::Finish;

pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// What the shaders know of the thing that they draw. `thing.wgsl` says what each field holds.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Uniform {
    pub clip_from_world: Mat4,
    pub world_from_local: Mat4,
    pub haze: Vec4,
    pub eye: Vec3,
    pub strength: f32,
    pub viewport: Vec2,
    pub wall: Vec2,
    pub ink_scale: f32,
    pub grid: f32,
    pub bullseye: f32,
    pub held_lens: f32,
    /// Uniforms lie 256 bytes apart.
    pub padding: [f32; 16],
}

/// What the shaders are given: a uniform, and for the panels a texture too.
#[derive(Clone)]
pub(super) struct Layouts {
    uniform: BindGroupLayout,
    texture: BindGroupLayout,
}

const UNIFORM_SIZE: Option<BufferSize> = BufferSize::new(size_of::<Uniform>() as u64);

impl Layouts {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = |types: &[BindingType]| {
            let entry = |(binding, &ty)| BindGroupLayoutEntry {
                binding,
                visibility: ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            gpu.device.create_bind_group_layout(&BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniform = BindingType::Buffer {
            ty: BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: UNIFORM_SIZE,
        };
        let sample_type = TextureSampleType::Float { filterable: true };
        let texture = BindingType::Texture { sample_type, view_dimension: default(), multisampled: false };
        Self {
            uniform: layout(&[uniform]),
            texture: layout(&[texture, BindingType::Sampler(SamplerBindingType::Filtering)]),
        }
    }

    pub fn bind_uniforms(&self, gpu: &Gpu, buffer: &Buffer) -> BindGroup {
        bind(gpu, &self.uniform, [BindingResource::Buffer(BufferBinding { buffer, offset: 0, size: UNIFORM_SIZE })])
    }

    pub fn bind_texture(&self, gpu: &Gpu, texture: &TextureView, sampler: &Sampler) -> BindGroup {
        bind(gpu, &self.texture, [BindingResource::TextureView(texture), BindingResource::Sampler(sampler)])
    }
}

fn bind<'a>(
    gpu: &Gpu,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| BindGroupEntry { binding, resource }).collect();
    gpu.device.create_bind_group(&BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// In the order of drawing. What hides most goes first, and the ink last, so that no flash or smoke covers a hole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Program {
    Held,
    Wall,
    World,
    HeldSeeThrough,
    Ink,
    Panels,
}

impl From<Finish> for Program {
    fn from(finish: Finish) -> Self {
        match finish {
            Finish::Held => Self::Held,
            Finish::Wall => Self::Wall,
            Finish::World => Self::World,
            Finish::HeldSeeThrough => Self::HeldSeeThrough,
            Finish::InkOnWall | Finish::InkInAir => Self::Ink,
        }
    }
}

/// A file of shaders, and the numbers of the vertices that they take.
type Shader = (&'static str, &'static [VertexAttribute]);

const SOLID: Shader = (include_str!("solid.wgsl"), &vertex_attr_array![0 => Float32x3, 1 => Float32x4]);
const INK: Shader =
    (include_str!("ink.wgsl"), &vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Float32x3, 3 => Float32x4]);
const PANELS: Shader =
    (include_str!("panels.wgsl"), &vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4]);

/// Each program in its order, with its vertex and fragment shaders, and how it is blended if it is not opaque.
const PROGRAMS: [(Program, Shader, [&str; 2], Option<BlendState>); 6] = [
    (Program::Held, SOLID, ["held", "plain"], None),
    (Program::Wall, SOLID, ["wall", "gridded"], None),
    (Program::World, SOLID, ["world", "plain"], None),
    (Program::HeldSeeThrough, SOLID, ["held_see_through", "plain"], Some(BlendState::ALPHA_BLENDING)),
    (Program::Ink, INK, ["vertex", "fragment"], Some(BlendState::ALPHA_BLENDING)),
    (Program::Panels, PANELS, ["panel", "tinted"], Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
];

/// One for each [`Program`]. All are made together, so that the first shot need not wait for its own.
pub(super) struct Pipelines([RenderPipeline; PROGRAMS.len()]);

impl Index<Program> for Pipelines {
    type Output = RenderPipeline;

    fn index(&self, program: Program) -> &RenderPipeline {
        &self.0[program as usize]
    }
}

impl Pipelines {
    pub fn new(gpu: &Gpu, layouts: &Layouts, format: TextureFormat, samples: u32) -> Self {
        let mut modules = HashMap::new();
        Self(PROGRAMS.map(|(program, (text, attributes), [vertex, fragment], blend)| {
            let module = &*modules.entry(text).or_insert_with(|| {
                let source = ShaderSource::Wgsl([include_str!("thing.wgsl"), text].concat().into());
                gpu.device.create_shader_module(ShaderModuleDescriptor { label: None, source })
            });
            let is_panels = program == Program::Panels;
            let bind_group_layouts = &[Some(&layouts.uniform), is_panels.then_some(&layouts.texture)];
            let layout =
                gpu.device.create_pipeline_layout(&PipelineLayoutDescriptor { bind_group_layouts, ..default() });
            let array_stride = attributes.iter().map(|attribute| attribute.format.size()).sum();
            gpu.device.create_render_pipeline(&RenderPipelineDescriptor {
                label: Some(vertex),
                layout: Some(&layout),
                vertex: VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: default(),
                    buffers: &[VertexBufferLayout { array_stride, step_mode: default(), attributes }],
                },
                fragment: Some(FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: default(),
                    targets: &[Some(ColorTargetState { blend, ..format.into() })],
                }),
                primitive: PrimitiveState { cull_mode: (program < Program::Ink).then_some(Face::Back), ..default() },
                depth_stencil: Some(DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(blend.is_none()),
                    depth_compare: Some(if is_panels {
                        CompareFunction::Always
                    } else {
                        CompareFunction::GreaterEqual
                    }),
                    stencil: default(),
                    bias: default(),
                }),
                multisample: MultisampleState { count: samples, ..default() },
                multiview_mask: None,
                cache: None,
            })
        }))
    }
}
