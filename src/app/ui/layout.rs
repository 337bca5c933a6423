//! Shares the window out: the top bar, a panel on each side, and the view in what is left.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, PrimaryEguiContext,
    egui::{self, Panel, Ui},
};

use super::theme;
use crate::app::state::{Controls, Focus, Form, Panels, Screen, Settings, Side, ViewArea};

/// Both side panels and the view need this many points. In a smaller window they shrink to fit.
const FULL_SIZE: egui::Vec2 = egui::vec2(1024.0, 576.0);
/// Rather than shrink below this share, the layout turns compact: one side panel at a time, in this many points.
const LEAST_SCALE: f32 = 0.8;
const COMPACT_SIZE: egui::Vec2 = egui::vec2(740.0, 350.0);
/// The scale moves in steps of this, so that dragging the window's edge does not draw every glyph anew in each frame.
const SCALE_STEP: f32 = 0.05;
const SMALLEST_SCALE: f32 = 0.4;
/// A panel that fills its height is laid out in at least this many points, and scrolls if it has fewer.
const LEAST_HEIGHT: f32 = 500.0;
const PANEL_PADDING: f32 = 5.0;

/// Where each panel may draw in this pass.
#[derive(Resource)]
pub(super) struct PanelContext {
    pub egui: egui::Context,
    /// What no bar or side panel has taken so far.
    pub free: egui::Rect,
    pub is_compact: bool,
    /// The inside of each side panel, until something has been drawn in it.
    left: Option<egui::Rect>,
    right: Option<egui::Rect>,
}

impl Default for PanelContext {
    fn default() -> Self {
        Self { egui: default(), free: egui::Rect::NOTHING, is_compact: false, left: None, right: None }
    }
}

impl PanelContext {
    pub fn ui_in(&self, id: &str, area: egui::Rect) -> Ui {
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(area);
        Ui::new(self.egui.clone(), egui::Id::new(id), builder)
    }

    /// Shows an egui panel at an edge of what is free.
    pub fn dock<R>(&mut self, id: &str, panel: Panel, body: impl FnOnce(&mut Ui) -> R) -> R {
        let mut ui = self.ui_in(id, self.free);
        let result = panel.show(&mut ui, body).inner;
        self.free = ui.available_rect_before_wrap();
        result
    }

    fn side_ui(&self, id: &str, area: egui::Rect) -> Ui {
        let mut ui = self.ui_in(id, area);
        // Content that is too wide is cut off, and never pushes the view aside.
        ui.set_clip_rect(area.expand(PANEL_PADDING));
        ui
    }

    /// Draws at the top of the left panel, if that is open, and leaves the rest of it for the next.
    pub fn left(&mut self, id: &str, body: impl FnOnce(&mut Ui)) {
        let Some(area) = self.left else { return };
        let mut ui = self.side_ui(id, area);
        body(&mut ui);
        self.left = Some(area.with_min_y(ui.cursor().top()));
    }

    /// Fills the right panel, if that is open and nothing else has.
    pub fn right(&mut self, id: &str, body: impl FnOnce(&mut Ui)) {
        if let Some(area) = self.right.take() {
            body(&mut self.side_ui(id, area));
        }
    }

    /// From points to the window's logical pixels.
    pub fn to_window(&self, area: egui::Rect) -> Rect {
        let area = area * self.egui.zoom_factor();
        Rect::new(area.min.x, area.min.y, area.max.x, area.max.y)
    }

    /// A window in the middle that scrolls if it is too tall. Tells whether it stays open.
    pub fn dialog(&self, title: &str, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
        const FRAME_HEIGHT: f32 = 90.0;
        let (screen, mut is_open) = (self.egui.viewport_rect(), true);
        let window = egui::Window::new(title).collapsible(false).resizable(false).default_width(width);
        window.open(&mut is_open).pivot(egui::Align2::CENTER_CENTER).default_pos(screen.center()).show(
            &self.egui,
            |ui| {
                let height = screen.height() - FRAME_HEIGHT;
                egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, body);
            },
        );
        is_open
    }
}

/// For content that sizes itself by the height that is left.
pub(super) fn tall_enough(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    at_least(ui, LEAST_HEIGHT, body);
}

/// The same, for content that can make do with this height.
pub(super) fn at_least(ui: &mut Ui, height: f32, body: impl FnOnce(&mut Ui)) {
    if ui.available_height() >= height {
        return body(ui);
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.allocate_ui(egui::vec2(ui.available_width(), height), body);
    });
}

pub(super) fn begin(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    mut panels: ResMut<PanelContext>,
    settings: Res<Settings>,
    controls: Res<Controls>,
    focus: Res<Focus>,
    mut themed_for_touch: Local<Option<bool>>,
) {
    let egui = context.get_mut().clone();
    // Restyling or rescaling during a drag or a tap would pull the widget from under the pointer.
    let is_pressed = focus.dragging || egui.input(|input| input.pointer.any_down());
    if themed_for_touch.is_none() || (*themed_for_touch != Some(controls.uses_touch) && !is_pressed) {
        *themed_for_touch = Some(controls.uses_touch);
        theme::apply(&egui, controls.uses_touch);
    }
    let window_size = egui.viewport_rect().size() * egui.zoom_factor();
    let is_compact = (window_size / FULL_SIZE).min_elem() < LEAST_SCALE;
    if !is_pressed {
        let room = (window_size / if is_compact { COMPACT_SIZE } else { FULL_SIZE }).min_elem();
        let fitting = ((room / SCALE_STEP).round() * SCALE_STEP).max(SMALLEST_SCALE);
        egui.set_zoom_factor(fitting.min(settings.ui_scale.0 as f32));
    }
    *panels = PanelContext { free: egui.viewport_rect(), egui, is_compact, left: None, right: None };
}

/// The side panel that a small screen shows. A lesson always needs one.
pub(super) fn drawer(panels: &Panels, screen: Screen) -> Option<Side> {
    if screen == Screen::Learn { panels.drawer.or(Some(Side::Left)) } else { panels.drawer }
}

pub(super) fn sides(mut context: ResMut<PanelContext>, panels: Res<Panels>, screen: Res<State<Screen>>) {
    let (left_width, right_width) = match **screen {
        Screen::Range if panels.hidden => (None, None),
        Screen::Range => (Some(296.0), Some(312.0)),
        Screen::Compare => (Some(296.0), None),
        Screen::Learn => (Some(340.0), Some(290.0)),
    };
    let widest = if context.is_compact { 0.5 } else { 0.36 } * context.free.width();
    let mut open = |side: Side, id: &str, panel: Panel, width: Option<f32>| {
        let width = width.filter(|_| !context.is_compact || drawer(&panels, **screen) == Some(side))?;
        let inside = context.dock(id, panel.resizable(false).exact_size(width.min(widest)), |ui| ui.max_rect());
        Some(inside.with_min_y(inside.top() + PANEL_PADDING))
    };
    let left = open(Side::Left, "left", Panel::left("left panel"), left_width);
    let right = open(Side::Right, "right", Panel::right("right panel"), right_width);
    context.left = left;
    context.right = right;
}

/// Tells the next frame's input what the panels cover, and what they are busy with.
pub(super) fn end(
    context: Res<PanelContext>,
    mut focus: ResMut<Focus>,
    mut view: ResMut<ViewArea>,
    controls: Res<Controls>,
    mut panels: Form<Panels>,
) {
    let egui = &context.egui;
    if !focus.typing && egui.input(|input| input.key_pressed(egui::Key::Escape)) {
        panels.edit(|panels| panels.dialog = None);
    }
    if controls.aiming {
        egui.memory_mut(|memory| memory.stop_text_input());
    }
    *focus = Focus { typing: egui.text_edit_focused(), dragging: egui.input(|input| input.pointer.primary_down()) };
    if context.free.size().min_elem() >= 1.0 {
        view.rect = context.to_window(context.free);
    }
    view.pixels_per_point = egui.pixels_per_point();
    let covers_all = egui::Popup::is_any_open(egui) || egui.memory(|memory| memory.top_modal_layer().is_some());
    let covered: Vec<egui::Rect> = egui.memory(|memory| {
        let floats = |layer: &egui::LayerId| matches!(layer.order, egui::Order::Middle | egui::Order::Foreground);
        memory
            .areas()
            .visible_layer_ids()
            .into_iter()
            .filter(floats)
            .filter_map(|layer| memory.area_rect(layer.id))
            .collect()
    });
    view.covered =
        covered.into_iter().chain(covers_all.then_some(context.free)).map(|area| context.to_window(area)).collect();
}
