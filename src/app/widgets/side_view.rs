//! Paints a weapon, a part or a pose from the side.

use std::{fmt::Debug, hash::Hash, sync::Arc};

use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, Stroke};

use super::theme::paint;
use crate::{
    model::{Bounds, Shape, SideView},
    weapon::part::PartKind,
};

/// Dark steel needs a pale ground, in either theme.
pub(crate) const BENCH: Color32 = Color32::from_rgb(0xb4, 0xbd, 0xc8);

/// What `make` gives is kept under the key.
fn kept(painter: &Painter, key: impl Hash + Debug, make: impl FnOnce() -> SideView) -> Arc<SideView> {
    painter.ctx().data_mut(|data| data.get_temp_mut_or_insert_with(egui::Id::new(key), || Arc::new(make())).clone())
}

pub(crate) fn place(area: Rect, bounds: Bounds, point: (f32, f32)) -> Pos2 {
    area.min + egui::Vec2::from(bounds.place(area.size().into(), point))
}

/// The bounds fill the area. Without a `colour`, each facet has its own.
pub(crate) fn paint_within(painter: &Painter, area: Rect, view: &SideView, bounds: Bounds, colour: Option<Color32>) {
    painter.extend(view.0.iter().map(|facet| {
        let mut points: Vec<Pos2> = facet.corners.iter().map(|corner| place(area, bounds, *corner)).collect();
        // egui smooths the edges of a polygon only if it runs clockwise.
        let turned: f32 = points.windows(2).map(|pair| (pair[0] - points[0]).rot90().dot(pair[1] - points[0])).sum();
        if turned > 0.0 {
            points.reverse();
        }
        egui::Shape::convex_polygon(points, colour.unwrap_or(paint(facet.paint)), Stroke::NONE)
    }));
}

/// Fits a shape's outline into the area. It is made only once for each key.
pub(crate) fn paint_outline(
    painter: &Painter,
    area: Rect,
    key: impl Hash + Debug,
    colour: Color32,
    shape: impl FnOnce() -> Shape,
) {
    let outline = kept(painter, ("outline", key), || shape().outline());
    paint_within(painter, area, &outline, outline.bounds(), Some(colour));
}

/// A part's picture, on a plate that fills the area.
pub(crate) fn paint_part(painter: &Painter, area: Rect, kind: PartKind) {
    let view = kept(painter, format!("{kind:?}"), || Shape::of_part(kind).side_view());
    painter.rect_filled(area, 0.1 * area.size().min_elem(), BENCH);
    paint_within(painter, area.shrink(0.14 * area.size().min_elem()), &view, view.bounds(), None);
}
