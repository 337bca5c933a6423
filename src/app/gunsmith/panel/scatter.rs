//! The builds as a chart, on which a build is looked at and chosen.

use bevy_egui::egui::{self, Pos2, Ui};
use egui_plot::PlotPoint;

use super::{Clicks, card};
use crate::{
    analysis::builds::Stat,
    app::{
        gunsmith::{Answer, GunsmithRequest},
        widgets::{
            chart,
            theme::{self, tone},
        },
    },
    platform::Exports,
    report::{builds::Measure, chart::Xy, palette, rows::Rows},
};

/// How far from a point the pointer may be, in points.
const REACH: f32 = 20.0;
const RING_RADIUS: f32 = 6.0;

pub(super) fn show(
    ui: &mut Ui,
    answer: &Answer,
    axes: &mut [Option<Measure>; 2],
    exports: &Exports,
    clicks: &mut Clicks,
) {
    let (builds, plotted) = (answer.builds(), &answer.plotted);
    ui.horizontal_wrapped(|ui| {
        axes[1] = axis_choice(ui, "up", answer, answer.axes[1]).or(axes[1]);
        ui.weak("against");
        axes[0] = axis_choice(ui, "along", answer, answer.axes[0]).or(axes[0]);
        chart::export_with(ui, &plotted.chart, exports, |out, style| {
            let mut rows = Rows::new(out, style, &builds.columns())?;
            builds.write(&mut rows, |index| answer.candidates.build(index).id())?;
            rows.finish()
        });
    });

    // Other bounds make another plot, which forgets how the last was zoomed.
    let plot = chart::frame(&format!("{:?}", plotted.bounds), &plotted.unnamed, plotted.bounds, ui.available_height());
    // Under a finger, a drag scrolls the screen.
    let plot = plot.allow_drag(!ui.input(|input| input.has_touch_screen()));
    let shown = chart::show_in(ui, plot, &plotted.unnamed);
    let (area, response) = (*shown.transform.frame(), shown.response);
    let place = |[x, y]: Xy| shown.transform.position_from_point(&PlotPoint::new(x, y));
    let (painter, ink) = (ui.painter_at(area), tone(ui, palette::TEXT));
    if let Some((_, at)) = plotted.points.iter().find(|(index, _)| *index == answer.chosen()) {
        painter.circle(place(*at), RING_RADIUS, tone(ui, palette::COMPUTED), (1.5, ink));
    }
    if plotted.out_of_sight > 0 && shown.transform.bounds().max()[1] <= plotted.bounds[1][1] {
        let (text, font) = (format!("↑ {} more", plotted.out_of_sight), egui::FontId::proportional(theme::SMALL));
        painter.text(area.shrink(theme::TIGHT).left_top(), egui::Align2::LEFT_TOP, text, font, ink);
    }

    let nearest = |pointer: Pos2| {
        let places = plotted.points.iter().map(|(index, at)| (*index, place(*at)));
        let nearest = places.min_by(|a, b| a.1.distance_sq(pointer).total_cmp(&b.1.distance_sq(pointer)));
        nearest.filter(|(_, at)| at.distance(pointer) < REACH)
    };
    let Some((index, at)) = response.interact_pointer_pos().or(response.hover_pos()).and_then(nearest) else { return };
    painter.circle_stroke(at, RING_RADIUS, (1.5, ink));
    if response.clicked() {
        clicks.requests.push(GunsmithRequest::Choose(index));
        clicks.row_to_show = Some(answer.row_of(index));
    }
    response.on_hover_ui_at_pointer(|ui| card::tooltip(ui, answer, index));
}

/// Returns what the user has put on the axis.
fn axis_choice(ui: &mut Ui, id: &str, answer: &Answer, current: Measure) -> Option<Measure> {
    let name = |measure| match measure {
        Measure::Stat(stat) => stat.label(),
        Measure::Figure => answer.contest().goal.label(),
    };
    let mut picked = None;
    egui::ComboBox::from_id_salt(id).selected_text(name(current)).width(0.0).height(400.0).show_ui(ui, |ui| {
        for measure in [Measure::Figure].into_iter().chain(Stat::ALL.map(Measure::Stat)) {
            if ui.selectable_label(measure == current, name(measure)).clicked() {
                picked = Some(measure);
            }
        }
    });
    picked
}
