//! A builder for marks that keep their size on screen.

use bevy::prelude::*;

use super::thing::{Finish, Geometry};

/// How far each layer of ink lies in front of the one below it.
const LAYER_STEP_M: f32 = 1e-4;

/// A thing of ink. A higher `layer` is on top.
pub(super) fn sheet(finish: Finish, layer: f32) -> impl Bundle {
    (finish, Transform::from_xyz(0.0, 0.0, layer * LAYER_STEP_M))
}

/// The numbers are those of `ink.wgsl`.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Fill = 0,
    Line = 1,
    Ring = 2,
    Cross = 3,
    Puff = 4,
    Dot = 5,
}

const CORNERS: [(f32, f32); 4] = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
/// The triangle around a circle of radius 1.
const AROUND_DOT: [(f32, f32); 3] = [(0.0, 2.0), (1.732, -1.0), (-1.732, -1.0)];

/// A vertex's place, its colour, its line's other end, and its style.
const NUMBERS_PER_VERTEX: usize = 3 + 4 + 3 + 4;

pub(super) struct Ink<'a>(&'a mut Geometry);

impl<'a> Ink<'a> {
    /// Draws a sheet afresh in the memory that it has. In a spray, new memory would cost more than the drawing.
    pub fn over(sheet: &'a mut Geometry) -> Self {
        sheet.vertices.clear();
        sheet.indices.clear();
        Self(sheet)
    }

    /// Each of these is counted from the next vertex.
    fn triangles(&mut self, corners: &[u32]) {
        let first = (self.0.vertices.len() / NUMBERS_PER_VERTEX) as u32;
        self.0.indices.extend(corners.iter().map(|corner| first + corner));
    }

    fn vertex(&mut self, [at, other]: [Vec3; 2], (x, y): (f32, f32), radius: f32, shape: Shape, colour: LinearRgba) {
        let (LinearRgba { red, green, blue, alpha }, shape) = (colour, f32::from(shape as u8));
        let numbers: [f32; NUMBERS_PER_VERTEX] =
            [at.x, at.y, at.z, red, green, blue, alpha, other.x, other.y, other.z, x, y, radius, shape];
        self.0.vertices.extend_from_slice(&numbers);
    }

    fn quad(&mut self, places: [Vec3; 4], radius: f32, shape: Shape, colour: LinearRgba) {
        let spread = if matches!(shape, Shape::Fill) { 0.0 } else { 1.0 };
        self.triangles(&[0, 1, 2, 0, 2, 3]);
        for (corner, (x, y)) in CORNERS.into_iter().enumerate() {
            let other = places[if corner < 2 { 2 } else { 0 }];
            self.vertex([places[corner], other], (x * spread, y * spread), radius, shape, colour);
        }
    }

    /// `radius` is in points on the screen.
    pub fn mark(&mut self, at: Vec3, radius: f32, shape: Shape, colour: LinearRgba) {
        self.quad([at; 4], radius, shape, colour);
    }

    /// A mark of one triangle. A software renderer pays by the triangle, so this is for marks that come in thousands.
    pub fn dot(&mut self, at: Vec3, radius: f32, colour: LinearRgba) {
        self.triangles(&[0, 1, 2]);
        for corner in AROUND_DOT {
            self.vertex([at; 2], corner, radius, Shape::Dot, colour);
        }
    }

    pub fn fill(&mut self, corners: [Vec3; 4], colour: LinearRgba) {
        self.quad(corners, 0.0, Shape::Fill, colour);
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec3>, width: f32, colour: LinearRgba) {
        let mut last: Option<Vec3> = None;
        for to in points {
            if let Some(from) = last
                && from != to
            {
                self.quad([from, from, to, to], width / 2.0, Shape::Line, colour);
            }
            last = Some(to);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_that_is_drawn_again_shows_only_the_new_ink_in_the_old_memory() {
        let mut sheet = Geometry::default();
        Ink::over(&mut sheet).line([Vec3::X, Vec3::Y, Vec3::Z], 1.0, LinearRgba::RED);
        assert_eq!(sheet.indices, [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7]);
        let memory = sheet.vertices.as_ptr();

        Ink::over(&mut sheet).dot(Vec3::ONE, 1.0, LinearRgba::BLUE);

        assert_eq!((sheet.vertices.as_ptr(), sheet.vertices.len(), &sheet.indices[..]), (memory, 42, &[0, 1, 2][..]));
    }
}
