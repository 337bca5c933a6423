//! Draws egui's triangles, and keeps the textures that they show.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::egui::{
    ClippedPrimitive, ImageData, TextureFilter, TextureId, TextureOptions, TexturesDelta,
    epaint::{Primitive, Vertex},
};
use wgpu::{
    BindGroup, Extent3d, FilterMode, Origin3d, RenderPass, SamplerDescriptor, TexelCopyBufferLayout,
    TexelCopyTextureInfo, TextureFormat, TextureUsages, TextureView,
};

use super::{
    gpu::{Gpu, Triangles, size_in_pixels},
    pipelines::Layouts,
};

/// An output's own picture, among its textures.
const PICTURE: TextureId = TextureId::User(0);

pub(super) struct Panels {
    gpu: Gpu,
    layouts: Layouts,
    triangles: Triangles,
    /// The vertices and indices of all meshes together. They are kept for their room.
    joined: (Vec<Vertex>, Vec<u32>),
    /// By their output, since each egui context numbers its own.
    textures: HashMap<(Entity, TextureId), (TextureView, BindGroup)>,
}

impl Panels {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        Self {
            gpu: gpu.clone(),
            layouts: layouts.clone(),
            triangles: Triangles::new(gpu),
            joined: default(),
            textures: default(),
        }
    }

    pub fn keep_only(&mut self, is_output: impl Fn(Entity) -> bool) {
        self.textures.retain(|(output, _), _| is_output(*output));
    }

    fn add_texture(&mut self, key: (Entity, TextureId), size: UVec2, options: TextureOptions, usage: TextureUsages) {
        let texture = self.gpu.texture(size, TextureFormat::Rgba8UnormSrgb, 1, usage | TextureUsages::TEXTURE_BINDING);
        let filter = |filter| if filter == TextureFilter::Linear { FilterMode::Linear } else { FilterMode::Nearest };
        let (mag_filter, min_filter) = (filter(options.magnification), filter(options.minification));
        let sampler = self.gpu.device.create_sampler(&SamplerDescriptor { mag_filter, min_filter, ..default() });
        let bind_group = self.layouts.bind_texture(&self.gpu, &texture, &sampler);
        self.textures.insert(key, (texture, bind_group));
    }

    /// What an output is painted in when it is to be read back, or shown in a panel.
    pub fn picture(&mut self, output: Entity, size: UVec2) -> TextureView {
        let key = (output, PICTURE);
        if self.textures.get(&key).is_none_or(|(picture, _)| size_in_pixels(picture.texture()) != size) {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
            self.add_texture(key, size, TextureOptions::LINEAR, usage);
        }
        self.textures[&key].0.clone()
    }

    pub fn set_textures(&mut self, output: Entity, changes: &mut TexturesDelta) {
        for (id, patch) in changes.set.drain().flat_map(|(id, patches)| patches.into_iter().map(move |it| (id, it))) {
            let ImageData::Color(image) = &patch.image;
            let [width, height] = image.size.map(|side| side as u32);
            if patch.is_whole() {
                self.add_texture((output, id), UVec2::new(width, height), patch.options, TextureUsages::COPY_DST);
            }
            let Some((texture, _)) = self.textures.get(&(output, id)) else { continue };
            let [x, y] = patch.pos.unwrap_or_default().map(|at| at as u32);
            self.gpu.queue.write_texture(
                TexelCopyTextureInfo { origin: Origin3d { x, y, z: 0 }, ..texture.texture().as_image_copy() },
                image.as_raw(),
                TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..default() },
                Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
    }

    pub fn free_textures(&mut self, output: Entity, changes: &mut TexturesDelta) {
        changes.free.drain().for_each(|id| drop(self.textures.remove(&(output, id))));
    }

    pub fn draw(&mut self, pass: &mut RenderPass, output: Entity, jobs: &[ClippedPrimitive], scale: f32, size: UVec2) {
        let ((vertices, indices), mut draws) = (&mut self.joined, Vec::new());
        vertices.clear();
        indices.clear();
        for ClippedPrimitive { clip_rect, primitive } in jobs {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let key = match mesh.texture_id {
                TextureId::User(other_output) => (Entity::from_bits(other_output), PICTURE),
                own => (output, own),
            };
            let [min, max] = [clip_rect.min, clip_rect.max].map(|at| (vec2(at.x, at.y) * scale).round().as_uvec2());
            let (clip, first) = (URect { min: min.min(size), max: max.min(size) }, indices.len() as u32);
            // WebGL cannot add an offset to a draw's indices.
            indices.extend(mesh.indices.iter().map(|index| index + vertices.len() as u32));
            vertices.extend_from_slice(&mesh.vertices);
            let texture = self.textures.get(&key).filter(|_| !clip.is_empty());
            draws.extend(texture.map(|(_, texture)| (texture, clip, first..indices.len() as u32)));
        }
        self.triangles.fill(&self.gpu, vertices, indices);
        self.triangles.bind(pass);
        for (texture, clip, indices) in draws {
            pass.set_bind_group(1, texture, &[]);
            pass.set_scissor_rect(clip.min.x, clip.min.y, clip.width(), clip.height());
            pass.draw_indexed(indices, 0, 0..1);
        }
    }
}
