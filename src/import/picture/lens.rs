//! How places in a picture become angles.

use super::screenshot::{Pixel, Screenshot};
use crate::{
    game::FieldAxis,
    sim::{Angles, Point, Projection, tan_deg},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lens {
    /// The picture is the game's whole view. With no axis, the field is across the picture's own width.
    View { field_deg: f64, axis: Option<FieldAxis>, zoom: f64 },
    /// So many degrees for each pixel.
    Scaled(f64),
    /// A wall that is seen head-on at the first hole, from this many pixels away.
    Wall(f64),
}

impl Lens {
    /// Each hole's direction from the first.
    pub fn angles(self, picture: &Screenshot, holes: &[Pixel]) -> Vec<Angles> {
        let Some(&first) = holes.first() else { return Vec::new() };
        let (width, height) = (picture.width as f64, picture.height as f64);
        let from = |origin: Pixel, hole: Pixel| (hole.x - origin.x, origin.y - hole.y);
        let direction = |hole: Pixel| match self {
            Self::Scaled(deg_per_pixel) => {
                let (x, y) = from(first, hole);
                Angles::new(x, y) * deg_per_pixel
            }
            Self::Wall(distance) => {
                let (x, y) = from(first, hole);
                Projection::Ray.direction(Point::new(x, y), distance)
            }
            Self::View { field_deg, axis, zoom } => {
                let extent = axis.map_or(width, |axis| height * axis.aspect());
                let (focal, centre) =
                    (zoom * 0.5 * extent / tan_deg(0.5 * field_deg), Pixel { x: 0.5 * width, y: 0.5 * height });
                // The first shot was level, which tells how far the camera has tilted since.
                let (sin, cos) = libm::sincos(-libm::atan(from(centre, first).1 / focal));
                let (x, y) = from(centre, hole);
                let (up, forward) = (y * cos + focal * sin, focal * cos - y * sin);
                Angles::new(libm::atan2(x, forward).to_degrees(), libm::atan2(up, libm::hypot(x, forward)).to_degrees())
            }
        };
        holes.iter().map(|hole| direction(*hole) - direction(first)).collect()
    }
}
