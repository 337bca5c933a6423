//! Saves the window as a picture.

use bevy::prelude::*;
use bevy_egui::PrimaryEguiContext;

use super::render::Output;
use crate::{
    app::state::{Action, Shortcut},
    platform::{Exports, Pixels},
};

pub(super) fn take(
    mut window: Single<&mut Output, With<PrimaryEguiContext>>,
    mut shortcuts: MessageReader<Shortcut>,
    exports: Res<Exports>,
) {
    if shortcuts.read().filter(|shortcut| shortcut.0 == Action::Screenshot).count() > 0 {
        let exports = exports.clone();
        window.capture(move |pixels| exports.save("screenshot".into(), "png", move || png_of(&pixels)));
    }
}

fn png_of(Pixels { width, rgba }: &Pixels) -> std::io::Result<Vec<u8>> {
    let rgb: Vec<u8> = rgba.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, *width as u32, (rgb.len() / 3 / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&rgb)?;
    Ok(bytes)
}
