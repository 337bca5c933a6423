//! Paints the marks of a picture or a chart on the screen.

use bevy_egui::egui::{self, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, epaint::TextShape, vec2};

use super::theme;
use crate::report::picture::{Anchor, Mark, Marker, Picture, Xy};

/// More points than this in one mark are thinned, as no screen could tell them apart.
const MAX_POINTS: usize = 4_000;
/// Rings and crosses cost many triangles each, and run together sooner.
const MAX_MARKERS: usize = 300;
/// More crosses than that are drawn as square specks, up to this many.
const MAX_SPECKS: usize = 600;
const SPECK_SIZE: egui::Vec2 = vec2(2.0, 2.0);

fn thinned<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

/// The picture keeps its own colours in either theme, since it is what will be saved.
pub(crate) fn paint(painter: &Painter, area: Rect, picture: &Picture) {
    let scale = area.width() / picture.size[0] as f32;
    for ((mark, opacity), colour) in &picture.marks {
        paint_mark(painter, area.min, scale, mark, theme::paint(*colour).gamma_multiply(*opacity as f32));
    }
}

/// One marker, as a chart has it.
pub(crate) fn marker(painter: &Painter, marker: Marker, at: Pos2, colour: Color32) {
    paint_mark(painter, at, 1.0, &marker.at(vec![[0.0; 2]], 1.0), colour);
}

/// The mark's pixels are counted from `origin`, and each takes `scale` points.
pub(super) fn paint_mark(painter: &Painter, origin: Pos2, scale: f32, mark: &Mark, colour: Color32) {
    let place = |&[x, y]: &Xy| origin + scale * vec2(x as f32, y as f32);
    let length = |length: &f64| scale * *length as f32;
    let mut mesh = egui::Mesh::default();
    painter.add(match mark {
        Mark::Plate { corners: [from, to], radius } if *radius == 0.0 => {
            mesh.add_colored_rect(Rect::from_two_pos(place(from), place(to)), colour);
            mesh.into()
        }
        Mark::Plate { corners: [from, to], radius } => {
            Shape::rect_filled(Rect::from_two_pos(place(from), place(to)), length(radius), colour)
        }
        Mark::Polygon(points) => Shape::convex_polygon(points.iter().map(place).collect(), colour, Stroke::NONE),
        Mark::Line { points, width } => {
            Shape::line(thinned(points, MAX_POINTS).map(place).collect(), (length(width), colour))
        }
        Mark::Band(rungs) => {
            for end in thinned(rungs, MAX_POINTS).flatten() {
                mesh.colored_vertex(place(end), colour);
            }
            for last in 2..mesh.vertices.len() as u32 {
                mesh.add_triangle(last - 2, last - 1, last);
            }
            mesh.into()
        }
        Mark::Markers { marker: Marker::Cross, centres, .. } if centres.len() > MAX_MARKERS => {
            for at in thinned(centres, MAX_SPECKS) {
                mesh.add_colored_rect(Rect::from_center_size(place(at), SPECK_SIZE), colour);
            }
            mesh.into()
        }
        Mark::Markers { marker, centres, radius, width } => {
            let (radius, stroke) = (length(radius), Stroke::new(length(width), colour));
            let arm =
                |at: Pos2, rise: f32| Shape::line_segment([at - vec2(radius, rise), at + vec2(radius, rise)], stroke);
            let shape = |at: Pos2| match marker {
                Marker::Dot => Shape::circle_filled(at, radius, colour),
                Marker::Ring => Shape::circle_stroke(at, radius - stroke.width / 2.0, stroke),
                Marker::Cross => Shape::Vec(vec![arm(at, radius), arm(at, -radius)]),
            };
            let most = if *marker == Marker::Dot { MAX_POINTS } else { MAX_MARKERS };
            Shape::Vec(thinned(centres, most).map(place).map(shape).collect())
        }
        Mark::Text { text, at, anchor, font } => {
            let size = length(&font.size).floor().max(1.0);
            let font = if font.is_strong { theme::strong_font(size) } else { FontId::proportional(size) };
            let galley = painter.layout_no_wrap(text.clone(), font, colour);
            let baseline = galley.rows.first().and_then(|row| row.glyphs.first()).map_or(0.0, |glyph| glyph.pos.y);
            let (before, angle) = match anchor {
                Anchor::Start => (vec2(0.0, baseline), 0.0),
                Anchor::Middle => (vec2(galley.size().x / 2.0, baseline), 0.0),
                Anchor::End => (vec2(galley.size().x, baseline), 0.0),
                Anchor::Upright => (vec2(baseline, -galley.size().x / 2.0), -std::f32::consts::FRAC_PI_2),
            };
            TextShape::new(place(at) - before, galley, colour).with_angle(angle).into()
        }
    });
}
