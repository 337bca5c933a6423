//! SVG into pixels: as a PNG, as a GIF, and on the clipboard.

use std::io;

use resvg::{tiny_skia, usvg};

use crate::platform::{
    animation::{Animation, Pixels},
    fonts::{REGULAR, SEMI_BOLD},
};

/// A still picture has this many pixels to each of the SVG's.
const STILL_SCALE: u32 = 2;

/// It uses the panels' own font, so that the picture looks the same on every machine.
fn rasterize(svg: &str, scale: u32) -> io::Result<tiny_skia::Pixmap> {
    let fonts = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        for font in [REGULAR, SEMI_BOLD] {
            fonts.load_font_data(font.to_vec());
        }
        fonts
    });
    let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &Default::default(), &resolvers).map_err(io::Error::other)?;
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(scale * size.width(), scale * size.height())
        .ok_or_else(|| io::Error::other("the picture is empty"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale as f32, scale as f32), &mut pixels.as_mut());
    Ok(pixels)
}

fn pixels_of(svg: &str, scale: u32) -> io::Result<Pixels> {
    let pixmap = rasterize(svg, scale)?;
    Ok(Pixels { width: pixmap.width() as usize, rgba: pixmap.take() })
}

/// At twice the picture's size.
pub(crate) fn png_of(svg: &str) -> io::Result<Vec<u8>> {
    rasterize(svg, STILL_SCALE)?.encode_png().map_err(io::Error::other)
}

/// Each frame comes with the seconds for which it stays.
pub(crate) fn gif_of(frames: Vec<(String, f64)>) -> io::Result<Vec<u8>> {
    let first = rasterize(&frames.first().ok_or_else(|| io::Error::other("there is no frame"))?.0, 1)?;
    let mut animation = Animation::new([first.width(), first.height()])?;
    for (svg, stay_s) in &frames {
        animation.add(pixels_of(svg, 1)?, *stay_s)?;
    }
    animation.finish()
}

pub(super) fn copy(svg: &str) -> io::Result<()> {
    let pixels = pixels_of(svg, STILL_SCALE)?;
    let image = arboard::ImageData {
        width: pixels.width,
        height: pixels.rgba.len() / 4 / pixels.width,
        bytes: pixels.rgba.into(),
    };
    super::clipboard::fill(|clipboard| clipboard.set_image(image))
}
