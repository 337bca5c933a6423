//! A screenshot with its holes ringed and numbered, as a PNG. It needs no font, so that any build can write it.

use std::io;

use super::{holes::Holes, screenshot::Screenshot};

const INK: [u8; 3] = [255, 235, 60];
const GROUND: [u8; 3] = [0, 0, 0];
/// Each digit's five rows of three dots, one octal figure a row.
const DIGITS: [u16; 10] = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

struct Canvas {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Canvas {
    fn square(&mut self, left: isize, top: isize, side: isize, colour: [u8; 3]) {
        for y in top.max(0)..top + side {
            let row = self.pixels.chunks_mut(self.width).nth(y as usize).unwrap_or_default();
            row.iter_mut()
                .take((left + side).max(0) as usize)
                .skip(left.max(0) as usize)
                .for_each(|pixel| *pixel = colour);
        }
    }

    /// On a plate that is one dot wider all round.
    fn number(&mut self, number: usize, left: isize, top: isize, dot: isize) {
        for (place, digit) in (0..).zip(number.to_string().bytes()) {
            for (row, column) in (0..7).flat_map(|row| (0..5).map(move |column| (row, column))) {
                let is_inside = (1..6).contains(&row) && (1..4).contains(&column);
                let is_set = is_inside && DIGITS[usize::from(digit - b'0')] >> (3 * (5 - row) + 3 - column) & 1 == 1;
                self.square(left + (4 * place + column) * dot, top + row * dot, dot, if is_set { INK } else { GROUND });
            }
        }
    }
}

pub(crate) fn png(picture: &Screenshot, holes: &Holes) -> io::Result<Vec<u8>> {
    let places = (0..picture.height as isize).flat_map(|y| (0..picture.width as isize).map(move |x| (x, y)));
    let mut canvas = Canvas { width: picture.width, pixels: places.map(|(x, y)| picture.colour(x, y)).collect() };
    let (radius, dot) = (1.6 * holes.radius, (holes.radius as isize / 3).max(2));
    for (number, hole) in (1..).zip(&holes.places) {
        for (sin, cos) in (0..360).map(|angle| f64::from(angle).to_radians().sin_cos()) {
            canvas.square((hole.x + radius * cos) as isize, (hole.y + radius * sin) as isize, dot / 2, INK);
        }
        canvas.number(number, (hole.x + radius) as isize + dot, hole.y as isize - 7 * dot / 2, dot);
    }
    encode(picture.width, canvas.pixels.as_flattened())
}

/// Red, green and blue, row by row.
pub(super) fn encode(width: usize, samples: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (samples.len() / 3 / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header()?.write_image_data(samples)?;
    Ok(bytes)
}
