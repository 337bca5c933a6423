//! Saves the window as a picture.

use std::io;

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use crate::{
    app::state::{Action, Shortcut},
    platform::Exports,
};

pub(super) fn take(mut commands: Commands, mut shortcuts: MessageReader<Shortcut>) {
    if shortcuts.read().filter(|shortcut| shortcut.0 == Action::Screenshot).count() > 0 {
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn save(captured: On<ScreenshotCaptured>, exports: Res<Exports>) {
    let image = captured.image.clone();
    exports.save("screenshot".into(), "png", move || {
        let (image, mut bytes) = (image.try_into_dynamic().map_err(io::Error::other)?.into_rgb8(), Vec::new());
        let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&image)?;
        Ok(bytes)
    });
}
