//! Keyframes on a chart, to drag, add and remove. Point `n + 1` is the sum of the first `n` kicks.

use bevy_egui::egui::{self, Ui};
use egui_plot::PlotPoint;

use crate::{
    app::ui::{chart, widgets},
    report::{
        chart::{Drawing, Marker, Xy},
        palette,
        wall::{Unit, WallChart},
    },
    store::Bounded,
    weapon::{
        file::{Keyframe, MAX_KEYFRAMES},
        units::KickDeg,
    },
};

/// A dragged kick is rounded to a thousandth of a degree.
const STEPS_PER_DEG: f64 = 1e3;
/// How near the pointer must be to pick a point, in points on the screen.
const PICK_RADIUS: f32 = 12.0;
/// The room kept under the chart for the selected kick's controls.
const CONTROLS_HEIGHT: f32 = 96.0;

fn positions(kicks: &[Keyframe]) -> Vec<Xy> {
    let mut sum = [0.0; 2];
    let mut points = vec![sum];
    for kick in kicks {
        sum = [sum[0] + kick.yaw.0, sum[1] + kick.pitch.0];
        points.push(sum);
    }
    points
}

fn between(from: Xy, to: Xy) -> Keyframe {
    let rounded = |degrees: f64| KickDeg::clamped((degrees * STEPS_PER_DEG).round() / STEPS_PER_DEG);
    Keyframe { yaw: rounded(to[0] - from[0]), pitch: rounded(to[1] - from[1]) }
}

/// Puts these points in place of `replaced` of them, from point `first` on. No other point moves.
fn splice(kicks: &mut Vec<Keyframe>, first: usize, replaced: usize, new: &[Xy]) {
    let points = positions(kicks);
    let mut path = vec![points[first - 1]];
    path.extend_from_slice(new);
    if let Some(&after) = points.get(first + replaced) {
        path.push(after);
    }
    kicks.splice(first - 1..(first + replaced).min(kicks.len()), path.windows(2).map(|pair| between(pair[0], pair[1])));
}

pub(super) fn show(ui: &mut Ui, kicks: &mut Vec<Keyframe>) {
    ui.label("Keyframes");
    widgets::note(
        ui,
        "Drag a point to move it. Double-click to add one after the selected point, and right-click one to remove it.",
    );
    let points = positions(kicks);
    // The selected point, and the chart's extent while it is being dragged, which must not shift under the pointer.
    let (mut selected, mut drag_bounds): (usize, Option<[Xy; 2]>) =
        ui.data(|data| data.get_temp(ui.id())).unwrap_or((kicks.len(), None));
    selected = selected.clamp(1, kicks.len());
    let mut chart = WallChart::new("Keyframes", Unit::Degrees).chart;
    chart.add("keyframes", palette::COMPUTED, Drawing::Line(points.clone()));
    chart.add(
        "keyframes",
        palette::COMPUTED,
        Drawing::Points(Marker::Ring, points.iter().zip(1..).map(|(at, shot)| (*at, Some(shot))).collect()),
    );
    chart.add("", palette::ORANGE, Drawing::Points(Marker::Dot, vec![(points[selected], None)]));
    let plot = chart::frame(
        "keyframes",
        &chart,
        drag_bounds.unwrap_or_else(|| chart.bounds()),
        ui.available_height() - CONTROLS_HEIGHT,
    );
    let plotted =
        chart::show_in(ui, plot.allow_drag(false).allow_boxed_zoom(false).allow_double_click_reset(false), &chart);

    let response = &plotted.response;
    let transform = &plotted.transform;
    let pointer = response.interact_pointer_pos().map(|at| transform.value_from_position(at)).map(|at| [at.x, at.y]);
    let point_at = |at: egui::Pos2| {
        let reach = |index: &usize| {
            transform.position_from_point(&PlotPoint::new(points[*index][0], points[*index][1])).distance(at)
        };
        (1..points.len()).min_by(|a, b| reach(a).total_cmp(&reach(b))).filter(|index| reach(index) < PICK_RADIUS)
    };
    let touched = ui.input(|input| input.pointer.press_origin()).or(response.interact_pointer_pos()).and_then(point_at);
    if let Some(index) =
        touched.filter(|_| response.drag_started() || response.clicked() || response.secondary_clicked())
    {
        selected = index;
        drag_bounds = Some(chart.bounds());
    }
    drag_bounds = drag_bounds.filter(|_| response.dragged());
    let mut remove = response.secondary_clicked() && touched.is_some();
    let mut add = pointer.filter(|_| response.double_clicked() && touched.is_none());
    if let Some(to) = pointer.filter(|_| drag_bounds.is_some()) {
        splice(kicks, selected, 1, &[to]);
    }
    widgets::row(ui, &format!("Kick {selected}"), |ui| {
        widgets::number(ui, &mut kicks[selected - 1].yaw, "° right");
        widgets::number(ui, &mut kicks[selected - 1].pitch, "° up");
    });
    ui.horizontal(|ui| {
        if ui.button("Add a point").clicked() {
            let [x, y] = points[selected];
            let kick = kicks[selected - 1];
            add = Some(
                points
                    .get(selected + 1)
                    .map_or([x + kick.yaw.0, y + kick.pitch.0], |next| [(x + next[0]) / 2.0, (y + next[1]) / 2.0]),
            );
        }
        remove |= ui.add_enabled(kicks.len() > 1, egui::Button::new("Remove it")).clicked();
    });
    if let Some(point) = add.filter(|_| kicks.len() < MAX_KEYFRAMES) {
        selected += 1;
        splice(kicks, selected, 0, &[point]);
    } else if remove && kicks.len() > 1 {
        splice(kicks, selected, 1, &[]);
    }
    let id = ui.id();
    ui.data_mut(|data| data.insert_temp(id, (selected, drag_bounds)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moving_adding_or_removing_a_point_leaves_the_others_in_place() {
        let edited = |first, replaced, new: &[Xy]| {
            let mut kicks = vec![between([0.0; 2], [0.0, 1.0]); 2];
            splice(&mut kicks, first, replaced, new);
            positions(&kicks)[1..].to_vec()
        };
        assert_eq!(edited(1, 1, &[[0.5, 0.5]]), [[0.5, 0.5], [0.0, 2.0]]);
        assert_eq!(edited(2, 0, &[[1.0, 1.5]]), [[0.0, 1.0], [1.0, 1.5], [0.0, 2.0]]);
        assert_eq!(edited(3, 0, &[[1.0, 3.0]]), [[0.0, 1.0], [0.0, 2.0], [1.0, 3.0]]);
        assert_eq!((edited(1, 1, &[]), edited(2, 1, &[])), (vec![[0.0, 2.0]], vec![[0.0, 1.0]]));
    }
}
