//! The order in which holes were fired.

use super::screenshot::Pixel;

/// A change of the path has to save this many pixels, so that rounding cannot keep the search going.
const LEAST_SAVING: f64 = 1e-6;
/// Runs of up to this many holes are tried in other places of the path.
const LONGEST_MOVED_RUN: usize = 3;

/// The first stays first. It goes to the nearest hole each time, and then untangles that path.
pub(crate) fn by_shortest_path(mut path: Vec<Pixel>) -> Vec<Pixel> {
    for next in 1..path.len() {
        let from = path[next - 1];
        let nearest = (next..path.len()).min_by(|&a, &b| path[a].distance(from).total_cmp(&path[b].distance(from)));
        path.swap(next, nearest.unwrap_or(next));
    }
    while reverse_runs(&mut path) | move_runs(&mut path) {}
    path
}

/// The way from one hole to another. The path is free to end anywhere, so the way past its end costs nothing.
fn way(path: &[Pixel], from: usize, to: usize) -> f64 {
    path.get(to).map_or(0.0, |to| to.distance(path[from]))
}

/// Each of these two tells whether it has shortened the path.
fn reverse_runs(path: &mut [Pixel]) -> bool {
    let mut is_shorter = false;
    for first in 1..path.len() {
        for last in first + 1..path.len() {
            let now = way(path, first - 1, first) + way(path, last, last + 1);
            if way(path, first - 1, last) + way(path, first, last + 1) < now - LEAST_SAVING {
                path[first..=last].reverse();
                is_shorter = true;
            }
        }
    }
    is_shorter
}

fn move_runs(path: &mut [Pixel]) -> bool {
    let mut is_shorter = false;
    for first in 1..path.len() {
        for last in first..path.len().min(first + LONGEST_MOVED_RUN) {
            let saved = way(path, first - 1, first) + way(path, last, last + 1) - way(path, first - 1, last + 1);
            let cost =
                |after: usize| way(path, after, first) + way(path, last, after + 1) - way(path, after, after + 1);
            let Some(after) =
                (0..first - 1).chain(last + 1..path.len()).find(|after| cost(*after) < saved - LEAST_SAVING)
            else {
                continue;
            };
            if after < first {
                path[after + 1..=last].rotate_right(last + 1 - first);
            } else {
                path[first..=after].rotate_left(last + 1 - first);
            }
            is_shorter = true;
        }
    }
    is_shorter
}

/// How far `place` is from the line between two others, and how far along it, from 0 to 1.
fn beside(place: Pixel, from: Pixel, to: Pixel) -> (f64, f64) {
    let (x, y) = (to.x - from.x, to.y - from.y);
    let along =
        (((place.x - from.x) * x + (place.y - from.y) * y) / (x * x + y * y).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (place.distance(Pixel { x: from.x + along * x, y: from.y + along * y }), along)
}

/// The holes that a stroke passes within `reach` take its order. Together they keep the place of the earliest of them.
pub(crate) fn by_stroke(path: &mut Vec<Pixel>, stroke: &[Pixel], reach: f64) {
    let time_of = |hole: &Pixel| {
        let passes = stroke.windows(2).enumerate().map(|(index, line)| {
            let (distance, along) = beside(*hole, line[0], line[1]);
            (distance, index as f64 + along)
        });
        passes.filter(|(distance, _)| *distance <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, time)| time)
    };
    let Some(start) = path.iter().position(|hole| time_of(hole).is_some()) else { return };
    let mut passed: Vec<Pixel> = path.extract_if(.., |hole| time_of(hole).is_some()).collect();
    passed.sort_by(|a, b| time_of(a).unwrap_or(0.0).total_cmp(&time_of(b).unwrap_or(0.0)));
    path.splice(start..start, passed);
}

/// Adds a hole where it lengthens the path least, but never before the first, nor between two shots in one hole.
pub(crate) fn insert(path: &mut Vec<Pixel>, hole: Pixel) {
    let detour = |after: &usize| {
        let onward = path.get(after + 1).map_or(0.0, |next| next.distance(hole));
        path[*after].distance(hole) + onward - way(path, *after, after + 1)
    };
    let places = (0..path.len()).filter(|after| path.get(after + 1) != Some(&path[*after]));
    let after = places.min_by(|a, b| detour(a).total_cmp(&detour(b)));
    path.insert(after.map_or(0, |after| after + 1), hole);
}
