//! The graphics card, and how buffers and textures are made on it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::{log::error, math::UVec2, tasks::block_on, utils::default};
use bytemuck::Pod;
use wgpu::{
    Adapter, Buffer, BufferDescriptor, BufferUsages, Device, DeviceDescriptor, Extent3d, IndexFormat, Limits, Queue,
    RenderPass, Texture, TextureDescriptor, TextureDimension, TextureFormat, TextureUsages, TextureView,
};

const SMALLEST_BUFFER_BYTES: usize = 256;

#[derive(Clone)]
pub(super) struct Gpu {
    pub device: Device,
    pub queue: Queue,
    has_failed: Arc<AtomicBool>,
}

impl Gpu {
    pub fn open(adapter: &Adapter) -> Option<Self> {
        let required_limits = Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let (device, queue) =
            block_on(adapter.request_device(&DeviceDescriptor { required_limits, ..default() })).ok()?;
        let has_failed = Arc::new(AtomicBool::new(false));
        let (has_erred, is_lost) = (has_failed.clone(), has_failed.clone());
        device.set_device_lost_callback(move |_, _| is_lost.store(true, Relaxed));
        device.on_uncaptured_error(Arc::new(move |error| {
            error!("{error}");
            has_erred.store(true, Relaxed);
        }));
        Some(Self { device, queue, has_failed })
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }

    pub fn texture(&self, size: UVec2, format: TextureFormat, sample_count: u32, usage: TextureUsages) -> TextureView {
        let texture = self.device.create_texture(&TextureDescriptor {
            label: None,
            size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        });
        texture.create_view(&default())
    }

    pub fn buffer(&self, bytes: usize, usage: BufferUsages) -> Buffer {
        let (size, usage) = (bytes.max(SMALLEST_BUFFER_BYTES) as u64, usage | BufferUsages::COPY_DST);
        self.device.create_buffer(&BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// A buffer that is too small is replaced by one with room to grow, as a wall's holes do with each shot.
    pub fn fill(&self, buffer: &mut Buffer, values: &[impl Pod]) {
        if size_of_val(values) as u64 > buffer.size() {
            *buffer = self.buffer(size_of_val(values).next_power_of_two(), buffer.usage());
        }
        self.queue.write_buffer(buffer, 0, bytemuck::cast_slice(values));
    }
}

pub(super) fn size_in_pixels(texture: &Texture) -> UVec2 {
    UVec2::new(texture.width(), texture.height())
}

/// Triangles on the graphics card.
pub(super) struct Triangles {
    vertices: Buffer,
    indices: Buffer,
}

impl Triangles {
    pub fn new(gpu: &Gpu) -> Self {
        Self { vertices: gpu.buffer(0, BufferUsages::VERTEX), indices: gpu.buffer(0, BufferUsages::INDEX) }
    }

    pub fn fill(&mut self, gpu: &Gpu, vertices: &[impl Pod], indices: &[u32]) {
        gpu.fill(&mut self.vertices, vertices);
        gpu.fill(&mut self.indices, indices);
    }

    pub fn bind(&self, pass: &mut RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), IndexFormat::Uint32);
    }
}
