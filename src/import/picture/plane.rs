//! A square of a picture as one number for each cell, and how much each place in it stands out as a spot.

use std::sync::LazyLock;

use super::screenshot::{Pixel, Screenshot};

/// A spot is measured in cells of about this many to its size.
const CELLS_PER_SIZE: f64 = 1.5;
/// A cell is the mean of at most so many pixels along each side.
const MOST_SAMPLES_ACROSS: usize = 4;
/// A spot's surround is this much wider than the spot.
const SURROUND: f64 = 1.6;
/// A blur reaches this many standard deviations.
const BLUR_REACH: f64 = 2.5;

/// Brightness as a logarithm, so that a hole stands out in the shade as it does in the sun. The offset keeps the noise
/// of the darkest tones small.
static LEVELS: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|level| (level as f32 + 32.0).ln()));

/// How much red, green and blue count. A hole is where their sum is high, so for a dark hole they are negative.
pub(super) type Tint = [f32; 3];

#[derive(Clone)]
pub(super) struct Plane {
    /// In cells.
    pub side: usize,
    /// The pixel at which its first cell begins, and a cell's side in pixels.
    corner: [isize; 2],
    cell: usize,
    values: Vec<f32>,
}

/// The side of the cells in which spots of this size are looked for. Both are in pixels.
pub(super) fn cell_for(size: f64) -> usize {
    ((size / CELLS_PER_SIZE) as usize).max(1)
}

/// The weights of a Gaussian blur.
fn bell(deviation: f64) -> Vec<f32> {
    let reach = (BLUR_REACH * deviation).ceil() as i32;
    let weights: Vec<f32> =
        (-reach..=reach).map(|at| (-0.5 * (f64::from(at) / deviation).powi(2)).exp() as f32).collect();
    let sum: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / sum).collect()
}

impl Plane {
    fn of(picture: &Screenshot, tint: Tint, corner: [isize; 2], side: usize, cell: usize) -> Self {
        let (levels, mut values) = (&*LEVELS, vec![0.0; side * side]);
        let stride = cell.div_ceil(MOST_SAMPLES_ACROSS);
        let tint = tint.map(|weight| weight / cell.div_ceil(stride).pow(2) as f32);
        for y in (0..side * cell).filter(|y| (y % cell).is_multiple_of(stride)) {
            for (column, value) in values[y / cell * side..][..side].iter_mut().enumerate() {
                for x in (column * cell..(column + 1) * cell).step_by(stride) {
                    let [red, green, blue] = picture.colour(corner[0] + x as isize, corner[1] + y as isize);
                    *value += tint[0] * levels[red as usize]
                        + tint[1] * levels[green as usize]
                        + tint[2] * levels[blue as usize];
                }
            }
        }
        Self { side, corner, cell, values }
    }

    /// The picture's cells with a margin, and without it how much each stands out as a spot of this size: the difference
    /// of two blurs.
    pub fn with_spots(picture: &Screenshot, tint: Tint, corner: [isize; 2], side: usize, size: f64) -> [Self; 2] {
        let cell = cell_for(size);
        let inner = size / cell as f64;
        // Blurs add as their squares do.
        let bells = [inner, inner * (SURROUND * SURROUND - 1.0).sqrt()].map(bell);
        let margins = [bells[0].len() / 2, bells[1].len() / 2];
        let margin = margins[0] + margins[1];
        let whole = Self::of(picture, tint, corner.map(|at| at - (margin * cell) as isize), side + 2 * margin, cell);
        let spot = whole.blurred(&bells[0]);
        let mut spots = spot.blurred(&bells[1]);
        for (y, row) in spots.values.chunks_mut(side).enumerate() {
            let own = &spot.values[(y + margins[1]) * spot.side + margins[1]..];
            row.iter_mut().zip(own).for_each(|(surround, own)| *surround = own - *surround);
        }
        [whole, spots]
    }

    /// Smaller by the blur's reach on each side.
    fn blurred(&self, bell: &[f32]) -> Self {
        let side = self.side + 1 - bell.len();
        let add = |to: &mut [f32], from: &[f32], weight: f32| {
            to.iter_mut().zip(from).for_each(|(to, from)| *to += weight * from);
        };
        let (mut line, mut values) = (vec![0.0; self.side], vec![0.0; side * side]);
        for (y, row) in values.chunks_mut(side).enumerate() {
            line.fill(0.0);
            bell.iter()
                .enumerate()
                .for_each(|(tap, weight)| add(&mut line, &self.values[(y + tap) * self.side..], *weight));
            bell.iter().enumerate().for_each(|(tap, weight)| add(row, &line[tap..], *weight));
        }
        Self { side, corner: self.corner.map(|at| at + (bell.len() / 2 * self.cell) as isize), cell: self.cell, values }
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.side + x]
    }

    /// Between the cells, which are weighed by their nearness.
    pub fn value(&self, place: Pixel) -> f32 {
        let cells = |at: f64, corner: isize| {
            ((at - corner as f64) / self.cell as f64 - 0.5).clamp(0.0, self.side as f64 - 1.001)
        };
        let (x, y) = (cells(place.x, self.corner[0]), cells(place.y, self.corner[1]));
        let mix = |a: f32, b: f32, at: f64| a + (b - a) * at.fract() as f32;
        let along = |row: usize| mix(self.at(x as usize, row), self.at(x as usize + 1, row), x);
        mix(along(y as usize), along(y as usize + 1), y)
    }

    /// Each peak of at least this height, with its place to a fraction of a cell. A ridge or an edge is no peak.
    pub fn peaks(&self, least: f32) -> impl Iterator<Item = (Pixel, f32)> {
        /// The most that a peak may be steeper across than along.
        const MOST_STRETCH: f32 = 5.0;
        let cells = (1..self.side - 1).flat_map(|y| (1..self.side - 1).map(move |x| (x, y)));
        cells.filter(move |&(x, y)| self.at(x, y) >= least).filter_map(|(x, y)| {
            let [above, [left, top, right], below] =
                [y - 1, y, y + 1].map(|y| [x - 1, x, x + 1].map(|x| self.at(x, y)));
            // Of two equal neighbours, the first is the peak.
            if above.iter().chain([&left]).any(|it| *it >= top) || below.iter().chain([&right]).any(|it| *it > top) {
                return None;
            }
            let (bend_x, bend_y) = (left + right - 2.0 * top, above[1] + below[1] - 2.0 * top);
            let twist = (above[0] + below[2] - above[2] - below[0]) / 4.0;
            let roundness = (bend_x * bend_y - twist * twist) / (bend_x + bend_y).powi(2);
            let place = |cell: usize, corner: isize, slope: f32, bend: f32| {
                corner as f64 + self.cell as f64 * (cell as f64 + 0.5 - f64::from(slope / 2.0 / bend))
            };
            let place = Pixel {
                x: place(x, self.corner[0], right - left, bend_x),
                y: place(y, self.corner[1], below[1] - above[1], bend_y),
            };
            (roundness >= MOST_STRETCH / (1.0 + MOST_STRETCH).powi(2)).then_some((place, top))
        })
    }

    /// The median distance from zero: for spots, how rough the wall itself is.
    pub fn roughness(&self) -> f32 {
        let mut sizes: Vec<f32> = self.values.iter().map(|value| value.abs()).collect();
        *sizes.select_nth_unstable_by(self.values.len() / 2, f32::total_cmp).1
    }
}
