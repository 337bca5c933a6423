//! Brings a picture back from the graphics card.

use bevy::utils::default;
use wgpu::{BufferUsages, COPY_BYTES_PER_ROW_ALIGNMENT, MapMode, TexelCopyBufferInfo, TexelCopyBufferLayout, Texture};

use super::gpu::Gpu;
use crate::platform::Pixels;

/// `receive` is called while a later frame is drawn.
pub(super) fn start(gpu: &Gpu, picture: &Texture, receive: Box<dyn FnOnce(Pixels) + Send + Sync>) {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let padded_row = (4 * width).next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT as usize);
    let buffer = gpu.buffer(padded_row * height, BufferUsages::MAP_READ);
    let layout = TexelCopyBufferLayout { bytes_per_row: Some(padded_row as u32), ..default() };
    let mut encoder = gpu.device.create_command_encoder(&default());
    encoder.copy_texture_to_buffer(
        picture.as_image_copy(),
        TexelCopyBufferInfo { buffer: &buffer, layout },
        picture.size(),
    );
    gpu.queue.submit([encoder.finish()]);
    buffer.clone().map_async(MapMode::Read, .., move |mapped| {
        if mapped.is_ok() {
            let padded = buffer.get_mapped_range(..);
            let rows: Vec<_> = padded.chunks(padded_row).map(|row| &row[..4 * width]).collect();
            receive(Pixels { width, rgba: rows.concat() });
        }
    });
}
