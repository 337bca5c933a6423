//! Frames into an animated GIF that plays for ever.

use std::io;

/// How hard the search for a frame's 256 colours tries, from 1, the hardest, to 30.
const QUANTIZER_SPEED: i32 = 5;
const TICKS_PER_S: f64 = 100.0;

/// An opaque picture.
pub(super) struct Pixels {
    pub width: usize,
    /// Red, green, blue and alpha, row by row from the top.
    pub rgba: Vec<u8>,
}

impl Pixels {
    pub fn height(&self) -> usize {
        self.rgba.len() / 4 / self.width
    }

    fn at(&self, x: usize, y: usize) -> &[u8] {
        &self.rgba[4 * (y * self.width + x)..][..4]
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.rgba.chunks(4 * self.width)
    }
}

/// Its frames are all of one size.
pub(super) struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    shown: Pixels,
}

impl Animation {
    pub fn new(first: Pixels, stay_s: f64) -> io::Result<Self> {
        let (width, height) = (first.width as u16, first.height() as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let frame = gif::Frame::from_rgba_speed(width, height, &mut first.rgba.clone(), QUANTIZER_SPEED);
        let mut animation = Self { encoder, shown: first };
        animation.write(frame, stay_s)?;
        Ok(animation)
    }

    /// Only the pixels that have changed are stored, which keeps the file small.
    pub fn add(&mut self, next: Pixels, stay_s: f64) -> io::Result<()> {
        let changed_rows = self.shown.rows().zip(next.rows()).enumerate().filter(|(_, (old, new))| old != new);
        let in_rows = changed_rows.flat_map(|(y, _)| (0..next.width).map(move |x| (x, y)));
        let changed: Vec<(usize, usize)> = in_rows.filter(|&(x, y)| self.shown.at(x, y) != next.at(x, y)).collect();
        let (xs, ys) = (changed.iter().map(|pixel| pixel.0), changed.iter().map(|pixel| pixel.1));
        let (left, top) = (xs.clone().min().unwrap_or(0), ys.clone().min().unwrap_or(0));
        let (width, height) = (xs.max().unwrap_or(0) - left + 1, ys.max().unwrap_or(0) - top + 1);

        let mut patch = vec![0; 4 * width * height];
        for (x, y) in changed {
            patch[4 * ((y - top) * width + x - left)..][..4].copy_from_slice(next.at(x, y));
        }
        let frame = gif::Frame::from_rgba_speed(width as u16, height as u16, &mut patch, QUANTIZER_SPEED);
        self.shown = next;
        self.write(gif::Frame { left: left as u16, top: top as u16, ..frame }, stay_s)
    }

    fn write(&mut self, frame: gif::Frame, stay_s: f64) -> io::Result<()> {
        let delay = (stay_s * TICKS_PER_S).round() as u16;
        let frame = gif::Frame { delay, dispose: gif::DisposalMethod::Keep, ..frame };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_frame_holds_only_what_has_changed() {
        const BLACK: [u8; 4] = [0, 0, 0, 255];
        const RED: [u8; 4] = [255, 0, 0, 255];
        let frame = |pixels: [[u8; 4]; 6]| Pixels { width: 3, rgba: pixels.concat() };
        let marked = [BLACK, BLACK, BLACK, BLACK, BLACK, RED];
        let mut animation = Animation::new(frame([BLACK; 6]), 0.05).unwrap();
        animation.add(frame(marked), 0.7).unwrap();
        animation.add(frame(marked), 4.0).unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let bytes = animation.finish().unwrap();
        let frames: Vec<_> = options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
        let places: Vec<_> = frames.iter().map(|at| (at.left, at.top, at.width, at.height, at.delay)).collect();
        assert_eq!(places, [(0, 0, 3, 2, 5), (2, 1, 1, 1, 70), (0, 0, 1, 1, 400)]);
        assert_eq!(*frames[1].buffer, RED);
        assert_eq!(frames[2].buffer[3], 0, "a frame with no change is transparent");
    }
}
