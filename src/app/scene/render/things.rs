//! Sends the things in sight to the graphics card, and draws them.

use bevy::{
    ecs::{change_detection::Tick, entity::EntityHashMap, system::SystemParam},
    prelude::*,
};
use wgpu::{BindGroup, RenderPass};

use super::{
    gpu::{Gpu, Triangles},
    pipelines::{Pipelines, Program, Uniform},
};
use crate::{
    app::scene::{
        colour,
        hold::HALF_LENS_TAN,
        site::Site,
        sky::HAZE,
        thing::{Finish, Geometry, Scenery, Strength, Visible},
        view::{self, Placement, View},
        viewpoint::Viewpoint,
    },
    sim::STANDING_EYE_M,
};

const HAZE_PER_M: f32 = 0.0011;

type ViewParts<'a> = (Entity, &'a Placement, &'a View, &'a Viewpoint, &'a Site, &'a view::Things);
type ThingParts<'a> = (Entity, Ref<'a, Geometry>, &'a Finish, &'a Transform, &'a Visible, &'a Strength, Has<Scenery>);

#[derive(SystemParam)]
pub(super) struct Scene<'w, 's> {
    views: Query<'w, 's, ViewParts<'static>>,
    things: Query<'w, 's, ThingParts<'static>>,
}

impl Scene<'_, '_> {
    /// Those that show in this off-screen output, or else in the window.
    pub fn views_in(&self, off_screen: Option<Entity>) -> Vec<Entity> {
        let shows = |placement: &Placement| placement.is_shown && placement.off_screen == off_screen;
        self.views.iter().filter(|(_, placement, ..)| shows(placement)).map(|(view, ..)| view).collect()
    }
}

struct Draw {
    thing: Entity,
    program: Program,
    /// Within a program, things are drawn from −z to +z: from far to near, and each layer of ink over the last.
    z: f32,
    uniform_offset: u32,
    indices: u32,
}

#[derive(Default)]
pub(super) struct ViewDraws {
    pixels: Rect,
    draws: Vec<Draw>,
}

/// Each thing's triangles, with the time at which its geometry last changed.
#[derive(Default)]
pub(super) struct Things(EntityHashMap<(Triangles, Option<Tick>)>);

impl Things {
    pub fn keep_only(&mut self, scene: &Scene) {
        self.0.retain(|thing, _| scene.things.contains(*thing));
    }

    /// Brings a view's triangles up to date, and adds a uniform for each of its draws.
    pub fn upload(&mut self, gpu: &Gpu, scene: &Scene, view: Entity, uniforms: &mut Vec<Uniform>) -> ViewDraws {
        let Ok((_, placement, view, viewpoint, site, in_view)) = scene.views.get(view) else { return default() };
        let (pixels, mut draws) = (placement.pixels.as_rect(), Vec::new());
        let of_view = Uniform {
            clip_from_world: viewpoint.clip_from_world,
            haze: colour(HAZE, HAZE_PER_M).to_vec4(),
            eye: viewpoint.position,
            viewport: pixels.size(),
            ink_scale: view.ink_scale,
            grid: site.grid_m as f32,
            bullseye: STANDING_EYE_M as f32,
            held_lens: 1.0 / HALF_LENS_TAN,
            ..default()
        };
        for (thing, geometry, &finish, transform, visible, strength, is_scenery) in
            scene.things.iter_many(in_view.iter())
        {
            if !visible.0 || geometry.indices.is_empty() || (is_scenery && !view.shows_scenery) {
                continue;
            }
            let (triangles, changed) = self.0.entry(thing).or_insert_with(|| (Triangles::new(gpu), None));
            if changed.replace(geometry.last_changed()) != Some(geometry.last_changed()) {
                triangles.fill(gpu, &geometry.vertices, &geometry.indices);
            }
            let (uniform_offset, indices) = (size_of_val(&uniforms[..]) as u32, geometry.indices.len() as u32);
            draws.push(Draw { thing, program: finish.into(), z: transform.translation.z, uniform_offset, indices });
            uniforms.push(Uniform {
                world_from_local: transform.to_matrix(),
                strength: strength.0,
                wall: if finish == Finish::InkInAir { Vec2::MAX } else { site.wall_extent().into() },
                ..of_view
            });
        }
        draws.sort_by(|a, b| a.program.cmp(&b.program).then(a.z.total_cmp(&b.z)));
        ViewDraws { pixels, draws }
    }

    pub fn draw(&self, pass: &mut RenderPass, view: &ViewDraws, pipelines: &Pipelines, uniforms: &BindGroup) {
        pass.set_viewport(view.pixels.min.x, view.pixels.min.y, view.pixels.width(), view.pixels.height(), 0.0, 1.0);
        for draw in &view.draws {
            pass.set_pipeline(&pipelines[draw.program]);
            pass.set_bind_group(0, uniforms, &[draw.uniform_offset]);
            self.0[&draw.thing].0.bind(pass);
            pass.draw_indexed(0..draw.indices, 0, 0..1);
        }
    }
}
