//! Sends the things in sight to the graphics card, and lists the frame's draws.

use bevy::{
    ecs::{change_detection::Tick, entity::EntityHashMap},
    prelude::*,
    render::{
        Extract,
        render_resource::{
            BindGroup, BindGroupEntries, Buffer, BufferId, BufferUsages, DynamicUniformBuffer, PipelineCache,
            RawBufferVec,
        },
        renderer::{RenderDevice, RenderQueue},
        sync_world::RenderEntity,
    },
};

use super::pipelines::{Program, Uniform, uniform_layout};
use crate::{
    app::scene::{
        colour,
        hold::HALF_LENS_TAN,
        site::Site,
        sky::HAZE,
        thing::{Finish, Geometry, Scenery, Strength, Visible},
        view::{Things, View},
        viewpoint::Viewpoint,
    },
    sim::STANDING_EYE_M,
};

const HAZE_PER_M: f32 = 0.0011;

pub(super) struct Draw {
    /// The view's entity in the renderer's world, and the thing's in the app's.
    pub view: Entity,
    pub thing: Entity,
    pub program: Program,
    /// Within a program, things are drawn from −z to +z: from far to near, and each layer of ink over the last.
    z: f32,
    pub uniform_offset: u32,
}

struct Buffers {
    /// When the geometry that they hold last changed.
    changed: Option<Tick>,
    vertices: RawBufferVec<f32>,
    indices: RawBufferVec<u32>,
}

impl Default for Buffers {
    fn default() -> Self {
        let (vertices, indices) = (RawBufferVec::new(BufferUsages::VERTEX), RawBufferVec::new(BufferUsages::INDEX));
        Self { changed: None, vertices, indices }
    }
}

impl Buffers {
    fn keep_up_with(&mut self, geometry: &Ref<Geometry>, device: &RenderDevice, queue: &RenderQueue) {
        if self.changed.replace(geometry.last_changed()) != Some(geometry.last_changed()) {
            self.vertices.values_mut().clone_from(&geometry.vertices);
            self.indices.values_mut().clone_from(&geometry.indices);
            // A wall's holes grow with each shot, and should not need a new buffer each time.
            self.vertices.reserve(geometry.vertices.capacity(), device);
            self.indices.reserve(geometry.indices.capacity(), device);
            self.vertices.write_buffer(device, queue);
            self.indices.write_buffer(device, queue);
        }
    }
}

#[derive(Resource, Default)]
pub(super) struct Uploaded {
    pub draws: Vec<Draw>,
    buffers: EntityHashMap<Buffers>,
    uniforms: DynamicUniformBuffer<Uniform>,
    /// With the buffer that it binds.
    bind_group: Option<(BufferId, BindGroup)>,
}

impl Uploaded {
    pub fn uniforms(&self) -> Option<&BindGroup> {
        self.bind_group.as_ref().map(|(_, group)| group)
    }

    /// Its vertices, its indices, and how many of those there are.
    pub fn buffers_of(&self, thing: Entity) -> Option<(&Buffer, &Buffer, u32)> {
        let Buffers { vertices, indices, .. } = self.buffers.get(&thing)?;
        Some((vertices.buffer()?, indices.buffer()?, indices.len() as u32))
    }
}

pub(super) fn upload(
    views: Extract<Query<(RenderEntity, &Camera, &View, &Viewpoint, &Site, &Things)>>,
    things: Extract<Query<(Entity, Ref<Geometry>, &Finish, &Transform, &Visible, &Strength, Has<Scenery>)>>,
    uploaded: ResMut<Uploaded>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    cache: Res<PipelineCache>,
) {
    let Uploaded { draws, buffers, uniforms, bind_group } = uploaded.into_inner();
    draws.clear();
    uniforms.clear();
    buffers.retain(|thing, _| things.contains(*thing));
    for (entity, camera, view, viewpoint, site, in_view) in views.iter().filter(|(_, camera, ..)| camera.is_active) {
        let of_view = Uniform {
            clip_from_world: viewpoint.clip_from_world,
            haze: colour(HAZE, HAZE_PER_M).to_vec4(),
            eye: viewpoint.position,
            viewport: camera.physical_viewport_size().unwrap_or(UVec2::ONE).as_vec2(),
            ink_scale: view.ink_scale,
            grid: site.grid_m as f32,
            bullseye: STANDING_EYE_M as f32,
            held_lens: 1.0 / HALF_LENS_TAN,
            ..default()
        };
        // Even an empty view has a uniform, and so a pass that clears it.
        uniforms.push(&of_view);
        for (thing, geometry, &finish, transform, visible, strength, is_scenery) in things.iter_many(in_view.iter()) {
            if !visible.0 || geometry.indices.is_empty() || (is_scenery && !view.shows_scenery) {
                continue;
            }
            buffers.entry(thing).or_default().keep_up_with(&geometry, &device, &queue);
            let uniform_offset = uniforms.push(&Uniform {
                world_from_local: transform.to_matrix(),
                strength: strength.0,
                wall: if finish == Finish::InkInAir { Vec2::MAX } else { site.wall_extent().into() },
                ..of_view
            });
            let (program, z) = (finish.into(), transform.translation.z);
            draws.push(Draw { view: entity, thing, program, z, uniform_offset });
        }
    }
    if draws.is_empty() && bind_group.is_some() {
        return;
    }
    draws.sort_by(|a, b| a.program.cmp(&b.program).then(a.z.total_cmp(&b.z)));
    uniforms.write_buffer(&device, &queue);
    if let Some((buffer, binding)) = uniforms.buffer().map(Buffer::id).zip(uniforms.binding())
        && bind_group.as_ref().is_none_or(|(bound, _)| *bound != buffer)
    {
        let layout = cache.get_bind_group_layout(&uniform_layout());
        *bind_group = Some((buffer, device.create_bind_group("thing", &layout, &BindGroupEntries::single(binding))));
    }
}
