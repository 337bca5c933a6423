//! Draws with OpenGL on a Linux machine that has no Vulkan.
//!
//! Bevy would pick OpenGL by itself, but it does not tell wgpu which display the window is on. OpenGL can then draw
//! only off screen, and the first frame panics.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderCreation,
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use wgpu::{Backends, DeviceDescriptor, Instance, InstanceDescriptor, Limits};

/// Takes the place of Bevy's [`RenderPlugin`], which comes after the plugin that connects to the display.
pub(super) struct RenderPluginWithFallback;

impl Plugin for RenderPluginWithFallback {
    fn build(&self, app: &mut App) {
        let fallback = if has_vulkan() { None } else { open_opengl(app.world().resource()) };
        app.add_plugins(RenderPlugin { render_creation: fallback.unwrap_or_default(), ..default() });
    }
}

fn has_vulkan() -> bool {
    let descriptor =
        InstanceDescriptor { backends: Backends::VULKAN, ..InstanceDescriptor::new_without_display_handle() };
    !block_on(Instance::new(descriptor).enumerate_adapters(Backends::VULKAN)).is_empty()
}

fn open_opengl(display: &DisplayHandleWrapper) -> Option<RenderCreation> {
    let on_display = InstanceDescriptor::new_with_display_handle(Box::new(display.0.clone()));
    let instance = Instance::new(InstanceDescriptor { backends: Backends::GL, ..on_display });
    let adapter = block_on(instance.request_adapter(&default())).ok()?;
    // Held to a browser's limits, Bevy leaves out the compute shaders that OpenGL cannot compile.
    let required_limits = Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
    let wanted = DeviceDescriptor { required_limits, ..default() };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
