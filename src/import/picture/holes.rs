//! Finds the holes in a picture from one of them.
//!
//! The clicked hole gives their size and their colour. Every spot of that kind is then held against it, and against the
//! mean of those most like it, since the clicked one may be half hidden.

use std::sync::Arc;

use super::{
    order,
    plane::{Plane, Tint, cell_for},
    screenshot::{Pixel, Screenshot},
};

pub(crate) const MOST_HOLES: usize = 300;
/// The sizes that are tried: from this, each so much larger than the last, up to the larger of the last two.
const SMALLEST_SIZE: f64 = 1.3;
const SIZE_STEP: f64 = 1.2;
const LARGEST_SIZE: f64 = 16.0;
const LARGEST_SIZE_SHARE: f64 = 0.008;
/// The cells along a side of the square around the click, and of each tile of the search.
const WINDOW_CELLS: usize = 64;
const TILE_CELLS: usize = 256;
/// A browser takes one step in each frame, and may draw only a few frames a second.
const TILES_PER_STEP: usize = 8;
/// A hole stands out from the wall by this many times the wall's roughness, and on a plain wall by this much.
const LEAST_PROMINENCE: f32 = 9.0;
const LEAST_STRENGTH: f32 = 0.08;
/// Several holes together make a spot too, so a larger one counts only if it is this many times as strong.
const LARGER_SPOT_GAIN: f32 = 1.5;
/// A patch has this many samples along a side, half a size apart.
const PATCH_SIDE: usize = 9;
/// A spot is a hole if it has this share of the usual hole's strength, and this correlation with its looks.
const LEAST_STRENGTH_SHARE: f32 = 0.5;
const LEAST_LIKENESS: f32 = 0.65;
/// A spot that is this like the clicked hole leads the search into the tiles around its own.
const LEADING_LIKENESS: f32 = 0.5;
/// The clicked hole may be the strongest, so spots are gathered from this share of its strength.
const GATHERED_SHARE: f32 = 0.3;
/// A spot further from all other holes than this many usual steps, or this many sizes, belongs to something else.
const LONGEST_STEP: f64 = 8.0;
const LONGEST_STEP_SIZES: f64 = 25.0;

/// A spot's surroundings, with a mean of 0 and a length of 1. The product of two is their correlation.
#[derive(Clone)]
struct Patch([f32; PATCH_SIDE * PATCH_SIDE]);

impl Patch {
    fn new(values: [f32; PATCH_SIDE * PATCH_SIDE]) -> Self {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        let length = values.iter().map(|value| (value - mean).powi(2)).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        Self(values.map(|value| (value - mean) / length))
    }

    fn around(plane: &Plane, place: Pixel, size: f64) -> Self {
        let offset = |index: usize| (index as f64 - (PATCH_SIDE / 2) as f64) * size / 2.0;
        Self::new(std::array::from_fn(|index| {
            plane.value(Pixel { x: place.x + offset(index % PATCH_SIDE), y: place.y + offset(index / PATCH_SIDE) })
        }))
    }

    fn likeness(&self, other: &Self) -> f32 {
        self.0.iter().zip(other.0).map(|(own, other)| own * other).sum()
    }
}

#[derive(Clone)]
struct Spot {
    place: Pixel,
    strength: f32,
    patch: Patch,
}

/// The hole that was clicked.
struct Example {
    spot: Spot,
    /// The standard deviation of the blur under which it stands out most, in pixels.
    size: f64,
    tint: Tint,
}

impl Example {
    /// `leeway` is by how many pixels the click may miss the hole's rim, and `prominence` is as [`LEAST_PROMINENCE`].
    fn near(picture: &Screenshot, click: Pixel, leeway: f64, prominence: f32) -> Option<Self> {
        let largest = LARGEST_SIZE.max(LARGEST_SIZE_SHARE * picture.width.max(picture.height) as f64);
        let sizes = std::iter::successors(Some(SMALLEST_SIZE), |size| Some(size * SIZE_STEP));
        let (mut best, mut is_growing) = (None::<Self>, true);
        for size in sizes.take_while(|size| *size <= largest) {
            let to_beat =
                best.as_ref().map_or(0.0, |best| best.spot.strength) * if is_growing { 1.0 } else { LARGER_SPOT_GAIN };
            let better =
                Self::of_size(picture, click, leeway, prominence, size).filter(|found| found.spot.strength > to_beat);
            is_growing = better.is_some();
            best = better.or(best);
        }
        best
    }

    fn of_size(picture: &Screenshot, click: Pixel, leeway: f64, prominence: f32, size: f64) -> Option<Self> {
        let corner = [click.x, click.y].map(|at| at as isize - (WINDOW_CELLS / 2 * cell_for(size)) as isize);
        let window = |tint| Plane::with_spots(picture, tint, corner, WINDOW_CELLS, size);
        let channels = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|tint| window(tint)[1].clone());
        let reach = std::f64::consts::SQRT_2 * size + leeway;
        let offsets = (-8..=8).flat_map(|y| (-8..=8).map(move |x| [x, y].map(|step| f64::from(step) / 8.0 * reach)));
        let places = offsets.map(|[x, y]| Pixel { x: click.x + x, y: click.y + y });
        let length = |tint: &Tint| tint.iter().map(|part| part * part).sum::<f32>().sqrt();
        let contrasts = places
            .filter(|place| place.distance(click) <= reach)
            .map(|place| channels.each_ref().map(|it| it.value(place)));
        let contrast = contrasts.max_by(|a, b| length(a).total_cmp(&length(b)))?;
        let tint = contrast.map(|part| part / length(&contrast).max(f32::MIN_POSITIVE));

        let [whole, spots] = window(tint);
        let peaks = spots.peaks(LEAST_STRENGTH.max(prominence * spots.roughness()));
        let (place, strength) = peaks.min_by(|a, b| a.0.distance(click).total_cmp(&b.0.distance(click)))?;
        let spot = Spot { place, strength, patch: Patch::around(&whole, place, size) };
        (place.distance(click) <= reach).then_some(Self { spot, size, tint })
    }

    /// Those of the tile that begins at this pixel.
    fn spots_in(&self, picture: &Screenshot, corner: [usize; 2]) -> Vec<Spot> {
        // A peak needs a cell on each side of it.
        let corner = corner.map(|at| at as isize - cell_for(self.size) as isize);
        let [whole, spots] = Plane::with_spots(picture, self.tint, corner, TILE_CELLS + 2, self.size);
        let peaks = spots.peaks(GATHERED_SHARE * self.spot.strength).filter(|(place, _)| picture.contains(*place));
        let spots =
            peaks.map(|(place, strength)| Spot { place, strength, patch: Patch::around(&whole, place, self.size) });
        most_alike(spots.collect(), &self.spot.patch)
    }

    /// The first of them is the example itself.
    fn holes_among(&self, mut spots: Vec<Spot>) -> Vec<Pixel> {
        spots.retain(|spot| spot.place.distance(self.spot.place) > self.size);
        let like = |usual: &Spot| {
            let is_like = |spot: &&Spot| {
                spot.strength >= LEAST_STRENGTH_SHARE * usual.strength
                    && spot.patch.likeness(&usual.patch) >= LEAST_LIKENESS
            };
            let alike = most_alike(spots.iter().filter(is_like).cloned().collect(), &usual.patch);
            self.spray_among(alike)
        };
        let first = like(&self.spot);
        let mean =
            Patch::new(std::array::from_fn(|index| first.iter().map(|spot| spot.patch.0[index] * spot.strength).sum()));
        let strength = median(first.iter().map(|spot| f64::from(spot.strength))) as f32;
        like(&Spot { strength, patch: mean, ..self.spot }).into_iter().map(|spot| spot.place).collect()
    }

    /// The example, and the spots that it leads to in steps that a spray could take.
    fn spray_among(&self, mut others: Vec<Spot>) -> Vec<Spot> {
        let step = |(index, spot): (usize, &Spot)| {
            let rest = others[..index].iter().chain(&others[index + 1..]).chain([&self.spot]);
            rest.map(|other| other.place.distance(spot.place)).fold(f64::INFINITY, f64::min)
        };
        let longest = (LONGEST_STEP * median(others.iter().enumerate().map(step))).max(LONGEST_STEP_SIZES * self.size);
        let (mut spray, mut followed) = (vec![self.spot.clone()], 0);
        while let Some(from) = spray.get(followed).map(|spot| spot.place) {
            spray.extend(others.extract_if(.., |spot| spot.place.distance(from) <= longest));
            followed += 1;
        }
        spray
    }
}

fn most_alike(mut spots: Vec<Spot>, patch: &Patch) -> Vec<Spot> {
    spots.sort_by(|a, b| b.patch.likeness(patch).total_cmp(&a.patch.likeness(patch)));
    spots.truncate(MOST_HOLES - 1);
    spots
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

/// The holes of a picture, in the order of the shortest path from the first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Holes {
    pub places: Vec<Pixel>,
    /// In pixels.
    pub radius: f64,
}

pub(crate) enum Progress {
    /// From 0 to 1.
    Searching(f32),
    /// `None` if the wall is covered with such spots, so that the clicked one is only its grain.
    Found(Option<Holes>),
}

/// The search in short steps, of which the last has the holes. `None` if there is no hole at the click.
pub(crate) fn search(
    picture: Arc<Screenshot>,
    click: Pixel,
    leeway: f64,
) -> Option<impl Iterator<Item = Progress> + use<>> {
    // What is under the click comes before anything stronger beside it, such as a crosshair.
    let clicked = [0.0, leeway / 2.0, leeway]
        .into_iter()
        .find_map(|leeway| Example::near(&picture, click, leeway, LEAST_PROMINENCE))?;
    // A click beside a hole, or clutter around it, lets it through only at too large a size. So it is measured again.
    let example = Example::near(&picture, clicked.spot.place, 1.0, 0.0)?;
    let side = TILE_CELLS * cell_for(example.size);
    let last = [picture.width, picture.height].map(|pixels| (pixels - 1) / side);
    let first = [example.spot.place.x, example.spot.place.y].map(|at| at as usize / side);
    let (mut tiles, mut searched, mut spots, mut is_over) = (Vec::new(), 0, Vec::new(), false);
    add_tiles_around(first, last, &mut tiles);
    Some(std::iter::from_fn(move || {
        for _ in 0..TILES_PER_STEP {
            let Some(&tile) = tiles.get(searched) else { break };
            let found = example.spots_in(&picture, tile.map(|index| index * side));
            // A spray goes on from its holes, so the rest of the picture is never looked at.
            if found.iter().any(|spot| spot.patch.likeness(&example.spot.patch) >= LEADING_LIKENESS) {
                add_tiles_around(tile, last, &mut tiles);
            }
            spots.extend(found);
            searched += 1;
        }
        if searched < tiles.len() {
            return Some(Progress::Searching(searched as f32 / tiles.len() as f32));
        } else if std::mem::replace(&mut is_over, true) {
            return None;
        }
        let places = Some(example.holes_among(std::mem::take(&mut spots))).filter(|places| places.len() < MOST_HOLES);
        let radius = 2.0 * example.size;
        Some(Progress::Found(places.map(|places| Holes { places: order::by_shortest_path(places), radius })))
    }))
}

/// A tile goes by its column and its row.
fn add_tiles_around(tile: [usize; 2], last: [usize; 2], tiles: &mut Vec<[usize; 2]>) {
    let [columns, rows] = [0, 1].map(|axis| tile[axis].saturating_sub(1)..=last[axis].min(tile[axis] + 1));
    for near in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
        if !tiles.contains(&near) {
            tiles.push(near);
        }
    }
}

/// The whole search at once.
pub(crate) fn find(picture: Arc<Screenshot>, click: Pixel, leeway: f64) -> Option<Holes> {
    match search(picture, click, leeway)?.last()? {
        Progress::Found(holes) => holes,
        Progress::Searching(_) => None,
    }
}
