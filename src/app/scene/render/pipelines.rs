//! The shaders, and how the graphics card is set for each.

use bevy::{
    mesh::VertexBufferLayout,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{
        BindGroupLayoutDescriptor, BindGroupLayoutEntries, BlendState, CachedRenderPipelineId, ColorTargetState,
        ColorWrites, CompareFunction, DepthStencilState, Face, FragmentState, MultisampleState, PipelineCache,
        PrimitiveState, RenderPipelineDescriptor, ShaderStages, ShaderType, TextureFormat,
        VertexFormat::{Float32x3, Float32x4},
        VertexState, VertexStepMode,
        binding_types::uniform_buffer,
    },
};

use crate::app::scene::thing::Finish;

pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// What the shaders know of the thing that they draw. `thing.wgsl` says what each field holds.
#[derive(ShaderType, Clone, Default)]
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
}

pub(super) fn uniform_layout() -> BindGroupLayoutDescriptor {
    let entries = BindGroupLayoutEntries::single(ShaderStages::VERTEX_FRAGMENT, uniform_buffer::<Uniform>(true));
    BindGroupLayoutDescriptor::new("thing", &entries)
}

/// In the order of drawing. What hides most goes first, and the ink last, so that no flash or smoke covers a hole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Program {
    Held,
    Wall,
    World,
    HeldSeeThrough,
    Ink,
}

const PROGRAMS: [Program; 5] = [Program::Held, Program::Wall, Program::World, Program::HeldSeeThrough, Program::Ink];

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

#[derive(Resource)]
pub(super) struct Pipelines {
    solid: Handle<Shader>,
    ink: Handle<Shader>,
    queued: HashMap<(TextureFormat, Msaa), [CachedRenderPipelineId; PROGRAMS.len()]>,
}

impl Pipelines {
    pub fn new(shaders: &mut Assets<Shader>) -> Self {
        let mut add = |name, text| shaders.add(Shader::from_wgsl([include_str!("thing.wgsl"), text].concat(), name));
        let (solid, ink) = (add("solid.wgsl", include_str!("solid.wgsl")), add("ink.wgsl", include_str!("ink.wgsl")));
        Self { solid, ink, queued: default() }
    }

    /// One for each [`Program`]. All are made together, so that the first shot need not wait for its own.
    pub fn for_target(
        &mut self,
        format: TextureFormat,
        msaa: Msaa,
        cache: &PipelineCache,
    ) -> [CachedRenderPipelineId; PROGRAMS.len()] {
        let shader = |program| if program == Program::Ink { &self.ink } else { &self.solid };
        let queue = |program| cache.queue_render_pipeline(describe(program, shader(program), format, msaa));
        *self.queued.entry((format, msaa)).or_insert_with(|| PROGRAMS.map(queue))
    }
}

fn describe(program: Program, shader: &Handle<Shader>, format: TextureFormat, msaa: Msaa) -> RenderPipelineDescriptor {
    let shader_defs = match program {
        Program::World | Program::Ink => vec![],
        Program::Wall => vec!["WALL".into()],
        Program::Held => vec!["HELD".into()],
        Program::HeldSeeThrough => vec!["HELD".into(), "SEE_THROUGH".into()],
    };
    let is_ink = program == Program::Ink;
    let is_opaque = !is_ink && program != Program::HeldSeeThrough;
    let vertex = if is_ink { vec![Float32x3, Float32x4, Float32x3, Float32x4] } else { vec![Float32x3, Float32x4] };
    let blend = (!is_opaque).then_some(BlendState::ALPHA_BLENDING);
    RenderPipelineDescriptor {
        layout: vec![uniform_layout()],
        vertex: VertexState {
            shader: shader.clone(),
            shader_defs: shader_defs.clone(),
            buffers: vec![VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, vertex)],
            ..default()
        },
        fragment: Some(FragmentState {
            shader: shader.clone(),
            shader_defs,
            targets: vec![Some(ColorTargetState { format, blend, write_mask: ColorWrites::ALL })],
            ..default()
        }),
        primitive: PrimitiveState { cull_mode: (!is_ink).then_some(Face::Back), ..default() },
        depth_stencil: Some(DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(is_opaque),
            depth_compare: Some(CompareFunction::GreaterEqual),
            stencil: default(),
            bias: default(),
        }),
        multisample: MultisampleState { count: msaa.samples(), ..default() },
        ..default()
    }
}
