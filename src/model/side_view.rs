//! A shape seen from the side, with the muzzle to the right: in its own colours, or as an outline.

use super::{Colour, Extent, Form, Part, Shape, Zy, rectangle};

/// A smaller part than this is left out of an outline.
const LEAST_DETAIL_CM: f32 = 2.6;
/// A round part is painted in bands, to look round: from and to which share of its radius, and how bright.
const BANDS: [(f32, f32, f32); 3] = [(-1.0, 1.0, 0.72), (-0.45, 1.0, 1.05), (0.25, 0.7, 1.5)];

/// A convex polygon in one colour.
pub(crate) struct Facet {
    pub corners: Vec<Zy>,
    pub paint: Colour,
}

/// Convex polygons that overlap, from the back to the front.
pub(crate) struct SideView(pub Vec<Facet>);

/// The part of the side view that a picture shows: along the bore, and up.
#[derive(Clone, Copy)]
pub(crate) struct Bounds(pub [Extent; 2]);

impl Bounds {
    fn around<'a>(points: impl IntoIterator<Item = &'a Zy>) -> Self {
        let widened = |(least, most): Extent, value: f32| (least.min(value), most.max(value));
        let none = [(f32::MAX, f32::MIN); 2];
        Self(points.into_iter().fold(none, |[along, up], &(z, y)| [widened(along, z), widened(up, y)]))
    }

    /// Where a point goes when the bounds fill the middle of a picture of this size, with y downward.
    pub fn place(self, [width, height]: [f32; 2], (z, y): Zy) -> [f32; 2] {
        let [(front, back), (low, high)] = self.0;
        let scale = (width / (back - front)).min(height / (high - low));
        [width / 2.0 - scale * (z - (front + back) / 2.0), height / 2.0 - scale * (y - (low + high) / 2.0)]
    }
}

impl SideView {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.0.iter().flat_map(|facet| &facet.corners))
    }

    /// Each facet's corners in a picture of this size, which it fills.
    pub fn fitted(&self, size: [f32; 2]) -> impl Iterator<Item = Vec<[f32; 2]>> {
        let bounds = self.bounds();
        self.0.iter().map(move |facet| facet.corners.iter().map(|corner| bounds.place(size, *corner)).collect())
    }
}

impl Shape {
    pub fn side_view(&self) -> SideView {
        let mut parts: Vec<&Part> = self.parts.iter().collect();
        parts.sort_by(|a, b| a.form.nearness().total_cmp(&b.form.nearness()));
        SideView(parts.into_iter().flat_map(Part::facets).collect())
    }

    /// For painting in one colour. It leaves out the details that would add nothing to that.
    pub fn outline(&self) -> SideView {
        let on_the_middle = self.parts.iter().filter(|part| !matches!(part.form, Form::Slab { x, .. } if x != 0.0));
        let facets = on_the_middle.flat_map(|part| {
            part.form.strip(-1.0, 1.0).into_iter().map(|corners| Facet { corners, paint: part.paint })
        });
        let is_large =
            |facet: &Facet| Bounds::around(&facet.corners).0.iter().any(|(from, to)| to - from > LEAST_DETAIL_CM);
        SideView(facets.filter(is_large).collect())
    }
}

impl Part {
    fn facets(&self) -> Vec<Facet> {
        let Colour(red, green, blue) = self.paint;
        let bands = if matches!(self.form, Form::Slab { .. }) { &[(-1.0, 1.0, 1.0)][..] } else { &BANDS };
        let band = |&(from, to, brightness): &(f32, f32, f32)| {
            let lit = |level: u8| (f32::from(level) * brightness) as u8;
            let paint = Colour(lit(red), lit(green), lit(blue));
            self.form.strip(from, to).into_iter().map(move |corners| Facet { corners, paint })
        };
        bands.iter().flat_map(band).collect()
    }
}

impl Form {
    /// How far it reaches toward the viewer, who sees the side that has the bolt's handle.
    fn nearness(&self) -> f32 {
        match self {
            Self::Slab { x, width, .. } => width / 2.0 - x,
            Self::Ring { outer, .. } => *outer,
            Self::Turned { ends: [from, to], stations } => {
                stations.iter().map(|(_, radius)| *radius).fold(0.0, f32::max) - from[0].min(to[0])
            }
        }
    }

    /// Of a round form, the strip between these shares of its radius, where 1 is the upper edge. Of a slab, all.
    fn strip(&self, from: f32, to: f32) -> Vec<Vec<Zy>> {
        match self {
            Self::Slab { outline, .. } => vec![outline.clone()],
            Self::Ring { along, y, outer, .. } => vec![rectangle(*along, (y + from * outer, y + to * outer)).into()],
            // A pin or a knob points at the viewer, and is seen as a disc.
            Self::Turned { ends: [[_, y0, z0], [_, y1, z1]], stations } if (y0, z0) == (y1, z1) => {
                let radius = stations.iter().map(|(_, radius)| *radius).fold(0.0, f32::max) * (to - from) / 2.0;
                let spokes = (0..16_u8).map(|spoke| (std::f32::consts::TAU * f32::from(spoke) / 16.0).sin_cos());
                vec![spokes.map(|(sin, cos)| (z0 + radius * cos, y0 + radius * sin)).collect()]
            }
            Self::Turned { ends: [[_, y0, z0], [_, y1, z1]], stations } => {
                let (dz, dy) = (z1 - z0, y1 - y0);
                let upward = dz.signum() / dz.hypot(dy);
                let edge = |(share, radius): (f32, f32), side: f32| {
                    (z0 + share * dz - side * radius * dy * upward, y0 + share * dy + side * radius * dz * upward)
                };
                let between = |pair: &[(f32, f32)]| {
                    vec![edge(pair[0], from), edge(pair[1], from), edge(pair[1], to), edge(pair[0], to)]
                };
                stations.windows(2).filter(|pair| pair[0].0 != pair[1].0).map(between).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weapon::testing::built_in;

    /// Which points of a grid the outline covers, when it fills a picture as wide as the grid.
    fn covered(id: &str) -> Vec<bool> {
        let polygons: Vec<_> = Shape::of(&built_in(id).into()).outline().fitted([120.0, 60.0]).collect();
        let holds = |polygon: &Vec<[f32; 2]>, [x, y]: [f32; 2]| {
            let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
            let sides: Vec<f32> = edges.map(|(a, b)| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])).collect();
            sides.iter().all(|side| *side > 0.0) || sides.iter().all(|side| *side < 0.0)
        };
        let grid = (0..60_u8).flat_map(|y| (0..120_u8).map(move |x| [x, y].map(f32::from)));
        grid.map(|point| polygons.iter().any(|polygon| holds(polygon, point))).collect()
    }

    #[test]
    fn the_counter_strike_weapons_differ_in_a_fifth_of_their_outlines() {
        let ids = ["cs-ak-47", "cs-famas", "cs-galil", "cs-m4a1-s", "cs-m4a4", "cs-mac-10", "cs-mp9", "cs-p90"];
        let outlines = ids.map(covered);
        for (a, b) in (0..ids.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let pairs = || outlines[a].iter().zip(&outlines[b]);
            let (unlike, all) = (pairs().filter(|(a, b)| a != b).count(), pairs().filter(|(a, b)| **a || **b).count());
            assert!(5 * unlike > all, "{} and {} differ in {unlike} of {all} points", ids[a], ids[b]);
        }
    }
}
