//! A PNG or JPEG file as pixels.

use std::{io::Cursor, path::Path};

use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use crate::store::{
    FileError,
    text::{self, Limit},
};

const LIMIT: Limit = Limit { bytes: 100_000_000, label: "100 MB" };
const MOST_PIXELS: u64 = 50_000_000;
/// The most that a JPEG file can state. [`MOST_PIXELS`] is the limit that counts.
const LONGEST_SIDE: usize = 65_535;

/// A place in a picture, in pixels from its top left corner. The first pixel's middle is at 0.5, 0.5.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pixel {
    pub x: f64,
    pub y: f64,
}

impl Pixel {
    pub fn distance(self, other: Self) -> f64 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }
}

pub(crate) struct Screenshot {
    pub width: usize,
    pub height: usize,
    /// Row by row: grey or red, green and blue, each perhaps with an opacity, which is not looked at.
    samples: Vec<u8>,
    channels: usize,
}

impl Screenshot {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = text::read_bytes(path, LIMIT)?;
        let decoded = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => Self::from_png(&bytes),
            [0xff, 0xd8, ..] => Self::from_jpeg(&bytes),
            _ => Err("this is neither a PNG nor a JPEG picture".into()),
        };
        decoded.map_err(|why| FileError::new(path, why))
    }

    /// From one to four samples for each pixel.
    pub fn new(width: usize, height: usize, samples: Vec<u8>) -> Result<Self, String> {
        check_size(width, height)?;
        Ok(Self { width, height, channels: samples.len() / (width * height), samples })
    }

    fn from_png(bytes: &[u8]) -> Result<Self, String> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        check_size(width as usize, height as usize)?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        reader.next_frame(&mut samples).map_err(damaged)?;
        Self::new(width as usize, height as usize, samples)
    }

    fn from_jpeg(bytes: &[u8]) -> Result<Self, String> {
        let options = DecoderOptions::default().set_max_width(LONGEST_SIDE).set_max_height(LONGEST_SIDE);
        // A file that is cut short would otherwise end in grey, and its holes be missing in silence.
        let options = options.set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers().map_err(damaged)?;
        let (width, height) = decoder.dimensions().unwrap_or_default();
        check_size(width, height)?;
        Self::new(width, height, decoder.decode().map_err(damaged)?)
    }

    /// Beyond its edges, the picture goes on as it ends.
    #[inline]
    pub fn colour(&self, x: isize, y: isize) -> [u8; 3] {
        let (x, y) = (x.clamp(0, self.width as isize - 1) as usize, y.clamp(0, self.height as isize - 1) as usize);
        match self.samples[self.channels * (y * self.width + x)..] {
            [red, green, blue, ..] if self.channels >= 3 => [red, green, blue],
            [grey, ..] => [grey; 3],
            [] => [0; 3],
        }
    }

    pub fn contains(&self, place: Pixel) -> bool {
        (0.0..self.width as f64).contains(&place.x) && (0.0..self.height as f64).contains(&place.y)
    }
}

fn check_size(width: usize, height: usize) -> Result<(), String> {
    match width as u64 * height as u64 {
        0 => Err("the picture is empty".into()),
        pixels if pixels > MOST_PIXELS => {
            Err(format!("{width}×{height} pixels are more than the limit of 50 megapixels"))
        }
        _ => Ok(()),
    }
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("the picture is damaged or cut short ({})", error.to_string().trim().trim_matches('"'))
}
