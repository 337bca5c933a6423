//! Saving what is on screen: screenshots, charts and their figures. Each file gets a name that is free.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use bevy_egui::egui;
use resvg::{tiny_skia, usvg};

use super::{RangeSystems, bindings::Action, input::Pressed, notices::Notices};
use crate::store::{
    FileError,
    text::slug,
    write::{self, Existing},
};

/// Makes and writes files off the main thread, since a picture takes longer than a frame.
#[derive(Resource, Clone)]
pub(super) struct Exports {
    pub folder: PathBuf,
    finished: Arc<Mutex<Vec<Result<PathBuf, FileError>>>>,
}

impl Exports {
    pub fn to(folder: PathBuf) -> Self {
        Self { folder, finished: default() }
    }

    pub fn save(
        &self,
        name: &str,
        extension: &'static str,
        make: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static,
    ) {
        let (exports, stem) = (self.clone(), slug(name));
        std::thread::spawn(move || {
            let bytes = make();
            let Ok(mut finished) = exports.finished.lock() else { return };
            let path = write::free_path(&exports.folder, &stem, extension);
            let bytes = bytes.map_err(|error| FileError::io(&path, &error));
            finished.push(bytes.and_then(|bytes| write::atomically(&path, &bytes, Existing::Keep)).map(|()| path));
        });
    }

    pub fn take_finished(&self) -> Vec<Result<PathBuf, FileError>> {
        self.finished.try_lock().map(|mut finished| std::mem::take(&mut *finished)).unwrap_or_default()
    }
}

/// Draws an SVG at twice its size, in the panels' own font so that it looks the same on every machine.
pub(super) fn png(svg: &str) -> io::Result<Vec<u8>> {
    let fonts = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        egui::FontDefinitions::default().font_data.values().for_each(|font| fonts.load_font_data(font.font.to_vec()));
        fonts
    });
    let tree = usvg::Tree::from_str(svg, &default(), &usvg::Resolvers { font: &fonts, ..default() })
        .map_err(io::Error::other)?;
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(2 * size.width(), 2 * size.height())
        .ok_or_else(|| io::Error::other("the picture is empty"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(2.0, 2.0), &mut pixels.as_mut());
    pixels.encode_png().map_err(io::Error::other)
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Exports::to(crate::platform::exports_folder()))
        .add_systems(Update, (take_screenshot, say_where).in_set(RangeSystems::Show));
}

fn take_screenshot(mut commands: Commands, mut pressed: MessageReader<Pressed>) {
    if pressed.read().filter(|pressed| pressed.0 == Action::Screenshot).count() == 0 {
        return;
    }
    commands.spawn(Screenshot::primary_window()).observe(|captured: On<ScreenshotCaptured>, exports: Res<Exports>| {
        let image = captured.image.clone();
        exports.save("screenshot", "png", move || {
            let image = image.try_into_dynamic().map_err(io::Error::other)?.into_rgb8();
            let size = tiny_skia::IntSize::from_wh(image.width(), image.height());
            let opaque = image.pixels().flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 255]).collect();
            let pixels = size.and_then(|size| tiny_skia::Pixmap::from_vec(opaque, size));
            pixels.ok_or_else(|| io::Error::other("the window is empty"))?.encode_png().map_err(io::Error::other)
        });
    });
}

fn say_where(exports: Res<Exports>, mut notices: ResMut<Notices>) {
    for result in exports.take_finished() {
        if let Some(path) = notices.check(result) {
            notices.tell(format!("Saved {}", path.display()));
        }
    }
}
