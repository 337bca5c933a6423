//! The weapon on the bench, and its slots' markers.

use std::sync::Arc;

use bevy_egui::egui::{self, Color32, Pos2, Rangef, Rect, Ui, vec2};

use super::Slots;
use crate::{
    app::widgets::{
        side_view::{BENCH, paint_within, place},
        slot_label,
        theme::{self, GAP, TIGHT},
    },
    model::{Bounds, Shape, SideView},
    store::text::printable,
    weapon::{Build, Class},
};

/// Room for the longest parts in front, behind, below and above, so that no part changes the weapon's size.
const SPARE_CM: [f32; 4] = [18.0, 2.0, 4.0, 3.0];
const PISTOL_SPARE_CM: [f32; 4] = [14.0, 6.0, 1.0, 3.0];
const WIDEST_MARKER: f32 = 128.0;
/// Between the weapon and a row of markers, as a share of the height.
const ROW_CLEARANCE: f32 = 0.1;
/// A slot that is lower than this on the weapon has its marker in the lower row.
const LOW_CM: f32 = -0.5;
const LEADER: Color32 = Color32::from_rgb(0x4a, 0x54, 0x62);

struct Drawing {
    shape: Shape,
    view: SideView,
}

fn drawing(ui: &Ui, build: &Build) -> Arc<Drawing> {
    let file = &build.weapon.file;
    let make = || {
        let shape = Shape::of(&build.clone().into());
        Arc::new(Drawing { view: shape.side_view(), shape })
    };
    ui.data_mut(|data| {
        data.get_temp_mut_or_insert_with(egui::Id::new((build.id(), &file.name, file.class().id())), make).clone()
    })
}

/// Moves rising places as little as keeps them `pitch` apart, with half of that to each end of the room.
fn spread_out(mut places: Vec<f32>, pitch: f32, room: Rangef) -> Vec<f32> {
    let mut least = room.min + pitch / 2.0;
    for place in &mut places {
        *place = least.max(*place - pitch / 3.0);
        least = *place + pitch;
    }
    let mut most = room.max - pitch / 2.0;
    for place in places.iter_mut().rev() {
        *place = most.min(*place);
        most = *place - pitch;
    }
    places
}

/// The build on a plate of its own, as large as fits.
pub(crate) fn picture(ui: &Ui, area: Rect, build: &Build) {
    let (painter, view) = (ui.painter_at(area), &drawing(ui, build).view);
    painter.rect_filled(area, theme::CORNER, BENCH);
    paint_within(&painter, area.shrink(TIGHT), view, view.bounds(), None);
}

/// Returns the slot whose marker was clicked.
pub(super) fn show(ui: &mut Ui, area: Rect, build: &Build, slots: &Slots, open: Option<&str>) -> Option<String> {
    let (painter, row_height) = (ui.painter_at(area), ui.spacing().interact_size.y.max(0.07 * area.height()));
    let inside = area.shrink(GAP.min(0.03 * area.height()));
    let stand = inside.shrink2(vec2(0.0, row_height + TIGHT));
    let Bounds([(front, back), (low, high)]) = drawing(ui, &Build::new(build.weapon.clone())).view.bounds();
    let spare = if build.weapon.file.class() == Class::Pistol { PISTOL_SPARE_CM } else { SPARE_CM };
    let bounds = Bounds([(front - spare[0], back + spare[1]), (low - spare[2], high + spare[3])]);
    let drawing = drawing(ui, build);
    painter.rect_filled(area, theme::CORNER, BENCH);
    paint_within(&painter, stand, &drawing.view, bounds, None);

    // The bare weapon orders the markers, so that they keep their places.
    let bare = self::drawing(ui, &Build::new(build.weapon.clone()));
    let mut markers: Vec<_> = slots.iter().map(|(slot, parts)| (slot, parts[0].file.kind())).collect();
    markers.sort_by(|a, b| bare.shape.place_of(b.1).0.total_cmp(&bare.shape.place_of(a.1).0));
    let (lower, upper): (Vec<_>, Vec<_>) =
        markers.into_iter().partition(|(_, kind)| bare.shape.place_of(*kind).1 < LOW_CM);
    // Each row keeps near the weapon, however much room there is.
    let [above, below] = [(high + spare[3], -1.0), (low - spare[2], 1.0)]
        .map(|(y, way)| place(stand, bounds, (0.0, y)).y + way * (ROW_CLEARANCE * stand.height() + row_height / 2.0));
    let rows_y = [above.max(inside.top() + row_height / 2.0), below.min(inside.bottom() - row_height / 2.0)];
    let mut clicked = None;
    for (row, y) in [upper, lower].into_iter().zip(rows_y) {
        let pitch = (inside.width() / row.len() as f32).min(WIDEST_MARKER);
        let wanted = row.iter().map(|(_, kind)| place(stand, bounds, bare.shape.place_of(*kind)).x).collect();
        for ((slot, kind), x) in row.into_iter().zip(spread_out(wanted, pitch, inside.x_range())) {
            let centre = Pos2::new(x, y);
            let (spot, is_open) = (place(stand, bounds, drawing.shape.place_of(kind)), open == Some(slot));
            let (colour, width) = if is_open { (theme::SELECTED, 2.0) } else { (LEADER, 1.0) };
            painter.line_segment([centre, spot], (width, colour));
            painter.circle(spot, 3.0 + width, Color32::WHITE, (width + 0.5, colour));

            let text = match build.in_slot(slot) {
                Some(fitted) => theme::strong(printable(&fitted.file.name), theme::BODY),
                None => printable(&slot_label(slot)).into_owned().into(),
            };
            let marker = Rect::from_center_size(centre, vec2(pitch - TIGHT, row_height));
            if ui.place(marker, egui::Button::new(text).truncate().selected(is_open)).clicked() {
                clicked = Some(slot.clone());
            }
        }
    }
    clicked
}
