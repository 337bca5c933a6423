//! Shares the window out. On the open range the view has all of it, and the panels float. Elsewhere they are docked
//! at its top and its sides, and the view has what is left.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, PrimaryEguiContext,
    egui::{self, Align2, Panel, Ui},
};

use super::{
    theme::{self, GAP, Look, PADDING},
    weapon_picker,
};
use crate::app::state::{
    Controls, Focus, InClass, Modes, Panels, Presentation, Screen, Settings, Side, Tab, ViewArea, settings::CardSize,
};

/// Both side panels and the view need this many points. In a smaller window they shrink to fit.
const FULL_SIZE: egui::Vec2 = egui::vec2(1024.0, 576.0);
/// Rather than shrink below this share, the layout turns compact: one side panel at a time, in this many points.
const LEAST_SCALE: f32 = 0.8;
const COMPACT_SIZE: egui::Vec2 = egui::vec2(740.0, 350.0);
/// In a larger window than this, everything grows with it.
const GROWS_FROM: egui::Vec2 = egui::vec2(1536.0, 864.0);
/// A class link is this much larger, for a projector, as far as it keeps these points: wide, or upright.
const CLASS_SCALE: f32 = 1.35;
const CLASS_SIZES: [egui::Vec2; 2] = [egui::vec2(760.0, 380.0), egui::vec2(400.0, 680.0)];
/// In a narrower window a class link leaves a lesson's chart out, and gives the room to its picture.
const CLASS_CHART_FROM: f32 = 1_200.0;
/// In an upright window a lesson's panel is below its picture, and takes this share of the height.
const LESSON_HEIGHT_SHARE: f32 = 0.47;
/// The scale moves in steps of this, so that dragging the window's edge does not draw every glyph anew in each frame.
const SCALE_STEP: f32 = 0.05;
const SMALLEST_SCALE: f32 = 0.4;
/// In a window with a shorter side than this many points, bars and margins would leave a view of less than no size.
const LEAST_SIDE: f32 = 240.0;
/// A panel that fills its height is laid out in at least this many points, and scrolls if it has fewer.
const LEAST_HEIGHT: f32 = 500.0;
const PANEL_PADDING: f32 = 5.0;
const LEFT_WIDTH: f32 = 324.0;
const RIGHT_WIDTH: f32 = 312.0;
const LESSON_WIDTH: f32 = 340.0;
const DRAWING_WIDTH: f32 = 400.0;
const SMALL_CARD_WIDTH: f32 = 216.0;

/// Where each panel may draw in this pass.
#[derive(Resource)]
pub(crate) struct PanelContext {
    pub egui: egui::Context,
    /// What no bar or side panel has taken so far.
    pub free: egui::Rect,
    /// What of that nothing floats over, but for the chart's card.
    pub clear: egui::Rect,
    /// Where the bar at the foot of the view ends.
    pub bar_right: f32,
    pub is_compact: bool,
    pub is_open_range: bool,
    /// A docked right panel is always large.
    pub card_size: CardSize,
    /// All that has floated over the view in this pass.
    pub floats: Vec<egui::Rect>,
    /// The top dialog has been drawn in this pass, and not closed.
    pub(super) keeps_dialog: bool,
    /// The inside of each side panel, until something has been drawn in it.
    left: Option<egui::Rect>,
    right: Option<egui::Rect>,
}

impl Default for PanelContext {
    fn default() -> Self {
        Self::whole(default(), egui::Rect::NOTHING)
    }
}

impl PanelContext {
    fn whole(egui: egui::Context, window: egui::Rect) -> Self {
        Self {
            egui,
            free: window,
            clear: window,
            bar_right: window.left(),
            is_compact: false,
            is_open_range: false,
            card_size: CardSize::Large,
            floats: Vec::new(),
            keeps_dialog: false,
            left: None,
            right: None,
        }
    }

    pub fn ui_in(&self, id: &str, area: egui::Rect) -> Ui {
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(area);
        Ui::new(self.egui.clone(), egui::Id::new(id), builder)
    }

    /// Shows an egui panel at an edge of what is free.
    pub fn dock<R>(&mut self, id: &str, panel: Panel, body: impl FnOnce(&mut Ui) -> R) -> R {
        let mut ui = self.ui_in(id, self.free);
        let result = panel.show(&mut ui, body).inner;
        self.free = ui.available_rect_before_wrap();
        self.clear = self.free;
        result
    }

    /// Shows a card over the view, with one of its corners at a point. Also returns what it covers.
    pub fn float<R>(
        &mut self,
        id: &str,
        corner: Align2,
        at: egui::Pos2,
        frame: egui::Frame,
        body: impl FnOnce(&mut Ui) -> R,
    ) -> (R, egui::Rect) {
        let area = egui::Area::new(egui::Id::new(id)).pivot(corner).fixed_pos(at).fade_in(false);
        let shown = area.show(&self.egui, |ui| frame.show(ui, body).inner);
        self.floats.push(shown.response.rect);
        (shown.inner, shown.response.rect)
    }

    fn side(&mut self, id: &str, area: egui::Rect, is_full_height: bool, body: impl FnOnce(&mut Ui)) {
        let clipped = |ui: &mut Ui, inside: egui::Rect| {
            // Content that is too wide is cut off, and never pushes the view aside.
            ui.set_clip_rect(inside.expand(PANEL_PADDING));
            body(ui);
        };
        if !self.is_open_range {
            return clipped(&mut self.ui_in(id, area), area);
        }
        let (frame, inside) = (theme::card_frame(&self.egui, PADDING), area.shrink(PADDING));
        self.float(id, Align2::LEFT_TOP, area.min, frame, |ui| {
            let mut content = ui.new_child(egui::UiBuilder::new().max_rect(inside));
            clipped(&mut content, inside);
            let height =
                if is_full_height { inside.height() } else { content.min_rect().height().min(inside.height()) };
            ui.allocate_space(egui::vec2(inside.width(), height));
        });
    }

    /// Fills the left panel, if that is open and nothing else has.
    pub fn left(&mut self, id: &str, body: impl FnOnce(&mut Ui)) {
        if let Some(area) = self.left.take() {
            self.side(id, area, true, body);
        }
    }

    /// The same for the right panel, which on the open range is the chart's card.
    pub fn right(&mut self, id: &str, body: impl FnOnce(&mut Ui)) {
        if let Some(area) = self.right.take() {
            self.side(id, area, self.card_size == CardSize::Large, body);
        }
    }

    /// From points to the window's logical pixels.
    pub fn to_window(&self, area: egui::Rect) -> Rect {
        let area = area * self.egui.zoom_factor();
        Rect::new(area.min.x, area.min.y, area.max.x, area.max.y)
    }
}

/// For content that sizes itself by the height that is left.
pub(crate) fn tall_enough(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    at_least(ui, LEAST_HEIGHT, body);
}

/// The same, for content that can make do with this height.
pub(crate) fn at_least(ui: &mut Ui, height: f32, body: impl FnOnce(&mut Ui)) {
    if ui.available_height() >= height {
        return body(ui);
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.allocate_ui(egui::vec2(ui.available_width(), height), body);
    });
}

pub(crate) fn begin(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    mut panels: ResMut<PanelContext>,
    settings: Res<Settings>,
    controls: Res<Controls>,
    focus: Res<Focus>,
    modes: Modes,
    in_class: Res<InClass>,
    mut applied: Local<Option<Look>>,
) {
    let egui = context.get_mut().clone();
    // Restyling or rescaling during a drag or a tap would pull the widget from under the pointer.
    let is_pressed = focus.dragging || egui.input(|input| input.pointer.any_down());
    if settings.is_changed() {
        weapon_picker::put_first(&egui, settings.game());
    }
    let look = Look { is_light: settings.light_theme, for_touch: controls.uses_touch };
    if applied.is_none() || (*applied != Some(look) && !is_pressed) {
        *applied = Some(look);
        theme::apply(&egui, look);
    }
    let window_size = egui.viewport_rect().size() * egui.zoom_factor();
    let is_compact = (window_size / FULL_SIZE).min_elem() < LEAST_SCALE && !in_class.0;
    if !is_pressed {
        let (needed, scale) = match in_class.0 {
            true => (CLASS_SIZES[usize::from(window_size.y > window_size.x)], CLASS_SCALE),
            false => (if is_compact { COMPACT_SIZE } else { FULL_SIZE }, settings.ui_scale.0 as f32),
        };
        let room = (window_size / needed).min_elem();
        let stepped = |scale: f32| ((scale / SCALE_STEP).round() * SCALE_STEP).max(SMALLEST_SCALE);
        let grown = stepped((window_size / GROWS_FROM).min_elem()).max(1.0);
        egui.set_zoom_factor(stepped(room).min(scale * grown));
    }
    let is_open_range = *modes.screen == Screen::Range && modes.tab.is_open_range();
    *panels = PanelContext { is_compact, is_open_range, ..PanelContext::whole(egui.clone(), egui.viewport_rect()) };
}

/// Otherwise no panel is drawn in this pass.
pub(super) fn has_room(context: Res<PanelContext>) -> bool {
    context.egui.viewport_rect().size().min_elem() >= LEAST_SIDE
}

/// The side panel that a small screen shows. A lesson, Edit and Signals always need one.
pub(crate) fn drawer(panels: &Panels, modes: &Modes) -> Option<Side> {
    let needs_one = *modes.screen == Screen::Learn || (*modes.screen == Screen::Range && !modes.tab.is_open_range());
    panels.drawer.or(needs_one.then_some(Side::Left))
}

pub(crate) fn sides(
    context: ResMut<PanelContext>,
    panels: Res<Panels>,
    modes: Modes,
    settings: Res<Settings>,
    presentation: Res<Presentation>,
    in_class: Res<InClass>,
) {
    let (context, drawer) = (context.into_inner(), drawer(&panels, &modes));
    let (left_width, right_width) = match **modes.screen {
        Screen::Range if panels.hidden || panels.shows_drills => return,
        Screen::Range if context.is_open_range => return floating_sides(context, drawer, settings.chart_card),
        Screen::Range if modes.shows(Tab::Edit) => (Some(LEFT_WIDTH), Some(DRAWING_WIDTH)),
        Screen::Range => (Some(LEFT_WIDTH), Some(RIGHT_WIDTH)),
        Screen::Gunsmith if !panels.shows_all_builds => return,
        Screen::Gunsmith | Screen::Compare => (Some(LEFT_WIDTH), None),
        Screen::Learn if context.free.aspect_ratio() < 1.0 => return upright_lesson(context, drawer),
        Screen::Learn if in_class.0 && context.free.width() < CLASS_CHART_FROM => (Some(LESSON_WIDTH), None),
        Screen::Learn => (Some(LESSON_WIDTH), (presentation.shows_chart || context.is_compact).then_some(290.0)),
    };
    let widest = if context.is_compact || in_class.0 { 0.5 } else { 0.36 } * context.free.width();
    let mut open = |side: Side, id: &str, panel: Panel, width: Option<f32>| {
        let width = width.filter(|_| !context.is_compact || drawer == Some(side))?;
        let inside = context.dock(id, panel.resizable(false).exact_size(width.min(widest)), |ui| ui.max_rect());
        Some(inside.with_min_y(inside.top() + PANEL_PADDING))
    };
    let left = open(Side::Left, "left", Panel::left("left panel"), left_width);
    let right = open(Side::Right, "right", Panel::right("right panel"), right_width);
    context.left = left;
    context.right = right;
}

fn upright_lesson(context: &mut PanelContext, drawer: Option<Side>) {
    let panel = Panel::bottom("lesson panel").resizable(false).exact_size(LESSON_HEIGHT_SHARE * context.free.height());
    let inside = context.dock("below", panel, |ui| ui.max_rect());
    *(if drawer == Some(Side::Right) { &mut context.right } else { &mut context.left }) =
        Some(inside.with_min_y(inside.top() + PANEL_PADDING));
}

fn floating_sides(context: &mut PanelContext, drawer: Option<Side>, card_size: CardSize) {
    let room = context.clear.shrink(GAP);
    if drawer == Some(Side::Left) {
        let area = room.with_max_x(room.left() + LEFT_WIDTH + 2.0 * GAP);
        context.left = Some(area);
        context.clear.min.x = area.right();
    }
    context.card_size = if context.is_compact { CardSize::Large } else { card_size };
    let width = match context.card_size {
        CardSize::Large if context.is_compact && drawer != Some(Side::Right) => return,
        CardSize::Large => RIGHT_WIDTH + 2.0 * GAP,
        CardSize::Small => SMALL_CARD_WIDTH,
        CardSize::Away => return,
    };
    context.right = Some(room.with_min_x(room.right() - width));
}

/// Tells the next frame's input what the panels cover, and what they are busy with.
pub(crate) fn end(
    context: Res<PanelContext>,
    mut focus: ResMut<Focus>,
    mut view: ResMut<ViewArea>,
    controls: Res<Controls>,
) {
    let egui = &context.egui;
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
