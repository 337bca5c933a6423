//! Draws a [`Chart`] with zoom, pan and hover, and exports it. `egui_plot` gives the axes and the gestures.

use bevy_egui::egui::{self, Color32, Painter, Pos2, Stroke, Ui, vec2};
use egui_plot::{Plot, PlotPoint, PlotResponse, PlotTransform};

use super::{
    picture::{marker, paint_mark},
    theme::{self, tone},
};
use crate::{
    platform::Exports,
    report::{
        chart::{Chart, Drawing, Marker, Xy, round_step},
        palette,
        panes::Panes,
        rows::Style,
        words::trimmed,
    },
    store::text::{printable, slug},
};

/// A thumbnail's grid has about this many lines across.
const THUMBNAIL_LINES: f64 = 5.0;

fn draw(ui: &Ui, painter: &Painter, transform: &PlotTransform, chart: &Chart) {
    let place = |[x, y]: Xy| {
        let at = transform.position_from_point(&PlotPoint::new(x, y));
        [at.x, at.y].map(f64::from)
    };
    for series in &chart.series {
        for (mark, opacity) in series.drawing.marks(place, 1.0) {
            paint_mark(painter, Pos2::ZERO, 1.0, &mark, tone(ui, series.colour).gamma_multiply(opacity as f32));
        }
    }
}

/// Grid lines at steps of 1, 2 or 5 that are far enough apart for each to have its number.
fn grid(input: &egui_plot::GridInput, panes: &Panes) -> Vec<egui_plot::GridMark> {
    let step_size = round_step(input.base_step_size * 4.5);
    let ticks = panes.ticks(input.bounds.0, input.bounds.1, step_size);
    ticks.into_iter().map(|value| egui_plot::GridMark { value, step_size }).collect()
}

/// A plot that shows from `low` to `high` until the user moves it. A double click brings that back.
pub(crate) fn frame<'a>(id: &str, chart: &'a Chart, [low, high]: [Xy; 2], height: f32) -> Plot<'a> {
    let axis = |hints: egui_plot::AxisHints<'a>, label: &str, panes: Panes| {
        let hints = hints.label_spacing(12.0..=24.0).formatter(move |mark, _| trimmed(panes.reading(mark.value), 4));
        vec![if label.is_empty() { hints } else { hints.label(egui::RichText::new(label).small().weak()) }]
    };
    let plot = Plot::new((id, chart.x.0, chart.y.0))
        .height(height.max(60.0))
        .custom_x_axes(axis(egui_plot::AxisHints::new_x(), chart.x.1, chart.panes.clone()))
        .custom_y_axes(axis(egui_plot::AxisHints::new_y().min_thickness(26.0), chart.y.1, Panes::default()))
        .x_grid_spacer(|input| grid(&input, &chart.panes))
        .y_grid_spacer(|input| grid(&input, &Panes::default()))
        .set_margin_fraction(egui::Vec2::ZERO)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false)
        .allow_scroll(false)
        .include_x(low[0])
        .include_x(high[0])
        .include_y(low[1])
        .include_y(high[1]);
    if chart.equal_axes { plot.data_aspect(1.0) } else { plot }
}

pub(crate) fn show_in(ui: &mut Ui, plot: Plot, chart: &Chart) -> PlotResponse<()> {
    let plotted = plot.grid_color(tone(ui, palette::MUTED).gamma_multiply(0.5)).show(ui, |plot| {
        if plot.response().hovered() {
            let wheel = plot.ctx().input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta.y));
            if wheel != 0.0 {
                plot.zoom_bounds_around_hovered(egui::Vec2::splat((wheel * 0.004).exp()));
            }
        }
    });
    let painter = ui.painter_at(*plotted.transform.frame());
    draw(ui, &painter, &plotted.transform, chart);
    if let Some((at, text)) =
        plotted.response.hover_pos().and_then(|pointer| nearest(chart, &plotted.transform, pointer))
    {
        painter.circle_stroke(at, 6.0, (1.5, tone(ui, palette::TEXT)));
        plotted.response.clone().on_hover_text_at_pointer(text);
    }
    plotted
}

pub(crate) fn show(ui: &mut Ui, id: &str, chart: &Chart, height: f32) {
    show_in(ui, frame(id, chart, chart.bounds(), height), chart);
}

/// A chart at a glance: a plain grid, with no numbers and no gestures.
pub(crate) fn thumbnail(ui: &mut Ui, chart: &Chart, height: f32) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), egui::Sense::hover());
    let painter = ui.painter_at(area);
    painter.rect_filled(area, theme::CORNER, tone(ui, palette::BACKGROUND));
    let [[left, bottom], [right, top]] = chart.bounds_filling([area.width(), height].map(f64::from));
    let transform = PlotTransform::new(area, egui_plot::PlotBounds::from_min_max([left, bottom], [right, top]), false);
    let (step, line) = (round_step((right - left) / THUMBNAIL_LINES), Stroke::new(1.0, tone(ui, palette::PANEL)));
    for x in Panes::default().ticks(left, right, step) {
        painter.vline(transform.position_from_point_x(x), area.y_range(), line);
    }
    for y in Panes::default().ticks(bottom, top, step) {
        painter.hline(area.x_range(), transform.position_from_point_y(y), line);
    }
    draw(ui, &painter, &transform, chart);
}

/// The point under the pointer, and its numbers.
fn nearest(chart: &Chart, transform: &PlotTransform, pointer: Pos2) -> Option<(Pos2, String)> {
    let named = chart.series.iter().filter(|series| !series.name.is_empty());
    let points = named.flat_map(|series| {
        let points = match &series.drawing {
            Drawing::Points(_, points) => points.clone(),
            Drawing::Line(points) | Drawing::Hairline(points) => points.iter().map(|at| (*at, None)).collect(),
            _ => Vec::new(),
        };
        points
            .into_iter()
            .map(move |(at, shot)| (transform.position_from_point(&PlotPoint::new(at[0], at[1])), series, at, shot))
    });
    // A numbered point wins over the line that runs through it.
    let reach = |place: Pos2, shot: Option<u32>| place.distance(pointer) + if shot.is_some() { 0.0 } else { 1.0 };
    let (place, series, [x, y], shot) = points.min_by(|a, b| reach(a.0, a.3).total_cmp(&reach(b.0, b.3)))?;
    let shot = shot.map(|shot| format!("\nshot {shot}")).unwrap_or_default();
    let axis = |axis: crate::report::chart::Axis, value| {
        format!("{}: {}", if axis.1.is_empty() { axis.0 } else { axis.1 }, trimmed(value, 3))
    };
    (place.distance(pointer) < 16.0).then(|| {
        (place, format!("{}{shot}\n{}\n{}", series.name, axis(chart.x, chart.panes.reading(x)), axis(chart.y, y)))
    })
}

pub(crate) fn legend_entry(ui: &mut Ui, name: &str, colour: Color32, shape: Option<Marker>) {
    let (area, _) = ui.allocate_exact_size(vec2(12.0, 14.0), egui::Sense::hover());
    match shape {
        Some(shape) => marker(ui.painter(), shape, area.center(), colour),
        None => {
            ui.painter().line_segment([area.left_center(), area.right_center()], (2.0, colour));
        }
    }
    ui.add(egui::Label::new(egui::RichText::new(printable(name)).small().color(colour)).wrap());
}

pub(crate) fn legend(ui: &mut Ui, chart: &Chart) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().item_spacing.y = 1.0;
        for (name, colour, shape) in chart.legend() {
            ui.horizontal(|ui| legend_entry(ui, name, tone(ui, colour), shape));
        }
    });
}

/// A menu that saves a chart as a picture, or its figures as `figures` writes them.
pub(crate) fn export_with(
    ui: &mut Ui,
    chart: &Chart,
    exports: &Exports,
    figures: impl Fn(&mut Vec<u8>, Style) -> std::io::Result<()>,
) {
    ui.menu_button("Export", |ui| {
        if ui.button("Picture as PNG").clicked() {
            exports.save_as_png(slug(&chart.title), chart.picture().to_svg());
        }
        if ui.button("Picture as SVG").clicked() {
            let chart = chart.clone();
            exports.save(slug(&chart.title), "svg", move || Ok(chart.picture().to_svg().into()));
        }
        for (label, extension, style) in
            [("Figures as CSV", "csv", Style::Csv), ("Figures as JSON", "json", Style::Json)]
        {
            if ui.button(label).clicked() {
                let mut bytes = Vec::new();
                let written = figures(&mut bytes, style);
                exports.save(slug(&chart.title), extension, move || written.map(|()| bytes));
            }
        }
    });
}

pub(crate) fn export(ui: &mut Ui, chart: &Chart, exports: &Exports) {
    export_with(ui, chart, exports, |out, style| chart.write_figures(out, style));
}

/// A title with an export menu, over a chart.
pub(crate) fn titled(ui: &mut Ui, chart: &Chart, height: f32, exports: &Exports) {
    ui.push_id(&chart.title, |ui| {
        egui::Sides::new().show(ui, |ui| ui.label(&chart.title), |ui| export(ui, chart, exports));
        show(ui, &chart.title, chart, height - 28.0);
    });
}
