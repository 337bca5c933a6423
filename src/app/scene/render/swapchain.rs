//! The pictures that the window shows.

use bevy::{
    prelude::*,
    tasks::block_on,
    window::{PresentMode, RawHandleWrapper},
    winit::DisplayHandleWrapper,
};
use wgpu::{
    CurrentSurfaceTexture, Device, Instance, InstanceDescriptor, PowerPreference, RequestAdapterOptions, Surface,
    SurfaceConfiguration, TextureFormat, TextureView, TextureViewDescriptor,
};

use super::gpu::Gpu;

pub(super) struct Swapchain {
    surface: Surface<'static>,
    device: Device,
    wanted: SurfaceConfiguration,
    is_configured: bool,
}

impl Swapchain {
    /// Finds a graphics driver that can draw in the window.
    pub fn open(world: &mut World) -> Option<(Self, Gpu)> {
        // OpenGL can draw in a window only if it is told of the display.
        let display = Box::new(world.resource::<DisplayHandleWrapper>().0.clone());
        let instance = Instance::new(InstanceDescriptor::new_with_display_handle_from_env(display));
        let window = world.query::<&RawHandleWrapper>().single(world).ok()?;
        // SAFETY: the handle is for the main thread alone. A system with the whole world runs there, and the surface
        // is kept in a resource that is not `Send`.
        #[expect(unsafe_code, reason = "Bevy has no other way to its window; this folder's `mod.rs` has the gain")]
        let surface = instance.create_surface(unsafe { window.get_handle() }).ok()?;
        let adapter = instance.request_adapter(&RequestAdapterOptions {
            power_preference: PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance),
            compatible_surface: Some(&surface),
            ..default()
        });
        let adapter = block_on(adapter).ok()?;
        let gpu = Gpu::open(&adapter)?;

        let mut wanted = surface.get_default_config(&adapter, 1, 1)?;
        // This saves a frame of lag.
        wanted.desired_maximum_frame_latency = 1;
        match surface.get_capabilities(&adapter).formats.into_iter().find(TextureFormat::is_srgb) {
            Some(format) => wanted.format = format,
            None => wanted.view_formats.push(wanted.format.add_srgb_suffix()),
        }
        Some((Self { surface, device: gpu.device.clone(), wanted, is_configured: false }, gpu))
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.wanted.width, self.wanted.height)
    }

    /// Has the next picture painted, unless the window cannot show one now.
    pub fn show(&mut self, window: &Window, paint: impl FnOnce(&TextureView)) {
        self.fit(window);
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                let format = self.wanted.view_formats.first().copied();
                paint(&frame.texture.create_view(&TextureViewDescriptor { format, ..default() }));
                frame.present();
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            _ => self.is_configured = false,
        }
    }

    fn fit(&mut self, window: &Window) {
        let largest = UVec2::splat(self.device.limits().max_texture_dimension_2d);
        let size = window.physical_size().clamp(UVec2::ONE, largest);
        let present_mode = match window.present_mode {
            PresentMode::AutoNoVsync => wgpu::PresentMode::AutoNoVsync,
            _ => wgpu::PresentMode::AutoVsync,
        };
        if !self.is_configured || size != self.size() || present_mode != self.wanted.present_mode {
            (self.wanted.width, self.wanted.height, self.wanted.present_mode) = (size.x, size.y, present_mode);
            self.surface.configure(&self.device, &self.wanted);
            self.is_configured = true;
        }
    }
}
