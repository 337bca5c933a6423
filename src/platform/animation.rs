//! Frames into an animated GIF that plays for ever.

use std::io;

/// The search for a frame's 256 colours looks at one pixel in so many.
const QUANTIZER_SPEED: i32 = 10;
const TICKS_PER_S: f64 = 100.0;

/// An opaque picture.
pub(crate) struct Pixels {
    pub width: usize,
    /// Red, green, blue and alpha, row by row from the top.
    pub rgba: Vec<u8>,
}

/// Its frames are all of one size.
pub(crate) struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    /// The last frame as it was given. It is empty before the first.
    shown: Vec<u8>,
}

impl Animation {
    pub fn new([width, height]: [u32; 2]) -> io::Result<Self> {
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, shown: Vec::new() })
    }

    /// Only the pixels that have changed are stored, which keeps the file small.
    pub fn add(&mut self, next: Pixels, stay_s: f64) -> io::Result<()> {
        let (old, new) = (self.shown.as_chunks::<4>().0, next.rgba.as_chunks::<4>().0);
        let changed: Vec<usize> = (0..new.len()).filter(|&index| old.get(index) != Some(&new[index])).collect();
        let (xs, ys) = (changed.iter().map(|index| index % next.width), changed.iter().map(|index| index / next.width));
        let (left, top) = (xs.clone().min().unwrap_or(0), ys.clone().min().unwrap_or(0));
        let (width, height) = (xs.max().unwrap_or(0) - left + 1, ys.max().unwrap_or(0) - top + 1);

        let mut patch = vec![[0; 4]; width * height];
        for index in changed {
            let [red, green, blue, _] = new[index];
            patch[(index / next.width - top) * width + index % next.width - left] = [red, green, blue, u8::MAX];
        }
        let frame = gif::Frame::from_rgba_speed(width as u16, height as u16, patch.as_flattened_mut(), QUANTIZER_SPEED);
        let (delay, dispose) = ((stay_s * TICKS_PER_S).round() as u16, gif::DisposalMethod::Keep);
        let frame = gif::Frame { left: left as u16, top: top as u16, delay, dispose, ..frame };
        self.shown = next.rgba;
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
        let mut animation = Animation::new([3, 2]).unwrap();
        animation.add(frame([BLACK; 6]), 0.05).unwrap();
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
