//! The weapon's pattern on a chart: a stroke draws a new one, and the shots of a drawn one can be dragged.

use std::sync::Arc;

use bevy_egui::egui::{self, Pos2, Ui};
use egui_plot::{PlotPoint, PlotResponse};

use crate::{
    app::{
        edit::{EditRequest, stroke},
        widgets::{self, chart, theme},
    },
    report::{
        chart::{Axis, Chart, Drawing, Marker, Xy},
        palette,
    },
    weapon::{
        Item, Named, WeaponFile,
        file::{KickFile, RecoveryFile},
    },
};

/// How near the pointer must be to pick a shot, in points on the screen.
const PICK_RADIUS: f32 = 10.0;
/// A stroke that stays within this many points of its start is a slip.
const LEAST_STROKE: f32 = 20.0;
/// The chart shows this much more than the pattern, and never less than the least room to each side and above.
const ROOM_FACTOR: f64 = 1.25;
const LEAST_ROOM_DEG: Xy = [5.0, 15.0];
/// Its edges move in steps of this, so that a small change leaves them where they are.
const ROOM_STEP_DEG: f64 = 5.0;
const ROOM_BELOW_DEG: f64 = 1.5;

#[derive(Clone, Default)]
enum Gesture {
    #[default]
    None,
    Drawing(Vec<Pos2>),
    /// With the chart's extent, which must not shift under the pointer.
    Moving([Xy; 2]),
}

/// What the chart remembers from one frame to the next.
#[derive(Clone, Default)]
struct Memory {
    /// The index of the shot that the controls are for. It is never the first, which no kick leads to.
    selected: Option<usize>,
    gesture: Gesture,
}

fn room_around(places: &[Xy]) -> [Xy; 2] {
    let furthest = |reach: fn(&Xy) -> f64| places.iter().map(reach).fold(0.0, f64::max);
    let edge = |reach_deg: f64| (ROOM_FACTOR * reach_deg / ROOM_STEP_DEG).ceil() * ROOM_STEP_DEG;
    let side = edge(furthest(|[yaw, _]| yaw.abs())).max(LEAST_ROOM_DEG[0]);
    let top = edge(furthest(|[_, pitch]| *pitch)).max(LEAST_ROOM_DEG[1]);
    [[-side, -ROOM_FACTOR * furthest(|[_, pitch]| -pitch) - ROOM_BELOW_DEG], [side, top]]
}

fn chart_of(places: &[Xy], selected: Option<usize>, is_being_replaced: bool) -> Chart {
    let (x, y) = (Axis("yaw_deg", "to the right (°)"), Axis("pitch_deg", "up (°)"));
    let mut chart = Chart { equal_axes: true, ..Chart::new("Pattern", x, y) };
    if is_being_replaced {
        chart.add("", palette::MUTED, Drawing::Hairline(places.to_vec()));
        return chart;
    }
    let numbered = places.iter().zip(1..).map(|(at, shot)| (*at, Some(shot))).collect();
    chart.add("Aim", palette::COMPUTED, Drawing::Line(places.to_vec()));
    chart.add("Aim", palette::COMPUTED, Drawing::Points(Marker::Ring, numbered));
    let selected = selected.map(|index| (places[index], None));
    chart.add("", palette::ORANGE, Drawing::Points(Marker::Dot, selected.into_iter().collect()));
    chart.add("", palette::MUTED, Drawing::Label([0.0, -ROOM_BELOW_DEG * 0.9], "first shot".into()));
    chart
}

pub(super) fn show(ui: &mut Ui, weapon: &Named<WeaponFile>) -> Option<EditRequest> {
    let (id, places) = (ui.id().with("pattern"), stroke::places(&weapon.file));
    let is_drawn = matches!(weapon.file.recoil.kick, KickFile::Keyframes { .. });
    let mut memory: Memory = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    memory.selected = memory.selected.map(|index| index.min(places.len() - 1)).filter(|index| is_drawn && *index > 0);

    let title = |ui: &mut Ui| ui.heading("Pattern").on_hover_text("Standing, with no attachments and average luck");
    let fit = |ui: &mut Ui| ui.button("Fit").on_hover_text("Undoes the zoom of the wheel").clicked();
    let refits = egui::Sides::new().show(ui, title, fit).1;
    let hint = if is_drawn {
        "Drag a shot to move it. Drag from anywhere else to draw anew."
    } else {
        "Draw a pattern here in one stroke, from the first shot to the last."
    };
    widgets::note(ui, hint);
    ui.add_space(theme::GAP);

    let chart = chart_of(&places, memory.selected, matches!(memory.gesture, Gesture::Drawing(_)));
    let room = if let Gesture::Moving(room) = memory.gesture { room } else { room_around(&places) };
    let controls_height = 2.0 * (ui.spacing().interact_size.y + ui.spacing().item_spacing.y) + theme::TIGHT;
    let plot = chart::frame("pattern", &chart, room, ui.available_height() - controls_height)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false);
    let plotted = chart::show_in(ui, if refits { plot.reset() } else { plot }, &chart);

    let mut request = memory.follow_pointer(ui, &plotted, if is_drawn { &places } else { &[] }, room);
    // A shot that has just been added at the end has no place before the next frame.
    if let Some(selected) = memory.selected.as_mut().filter(|index| **index < places.len()) {
        request = request.or(kick_fields(ui, weapon, *selected)).or(buttons(ui, selected, &places));
    } else if is_drawn {
        widgets::note(ui, "Click a shot to type its kick, or to add or remove one.");
    }
    ui.data_mut(|data| data.insert_temp(id, memory));
    request
}

impl Memory {
    fn follow_pointer(
        &mut self,
        ui: &Ui,
        plotted: &PlotResponse<()>,
        movable: &[Xy],
        room: [Xy; 2],
    ) -> Option<EditRequest> {
        let (response, transform) = (&plotted.response, &plotted.transform);
        let on_chart = |at: Pos2| {
            let PlotPoint { x, y } = transform.value_from_position(transform.frame().clamp(at));
            [x, y]
        };
        let pointer = response.interact_pointer_pos();
        let pressed_at = ui.input(|input| input.pointer.press_origin()).or(pointer);
        // The first shot is where a stroke begins, and never moves.
        let touched = pressed_at.and_then(|at| {
            let reach = |index: &usize| transform.position_from_point(&movable[*index].into()).distance(at);
            let nearest = (0..movable.len()).min_by(|a, b| reach(a).total_cmp(&reach(b)));
            nearest.filter(|index| *index > 0 && reach(index) < PICK_RADIUS)
        });

        if response.drag_started_by(egui::PointerButton::Primary) {
            self.selected = touched.or(self.selected);
            self.gesture = match touched {
                Some(_) => Gesture::Moving(room),
                None => Gesture::Drawing(pressed_at.into_iter().collect()),
            };
        }
        let request = match (&mut self.gesture, touched) {
            (Gesture::Moving(_), _) => {
                self.selected.zip(pointer).map(|(index, to)| EditRequest::MoveShot(index, on_chart(to)))
            }
            (Gesture::Drawing(line), _) => {
                line.extend(moves_while_pressed(ui));
                let pen = egui::Stroke::new(2.0, theme::tone(ui, palette::ORANGE));
                ui.painter_at(*transform.frame()).line(line.clone(), pen);
                let is_meant = line.iter().any(|at| at.distance(line[0]) >= LEAST_STROKE);
                (response.drag_stopped() && is_meant)
                    .then(|| EditRequest::Draw(line.iter().copied().map(on_chart).collect()))
            }
            (Gesture::None, Some(index)) if response.secondary_clicked() => Some(EditRequest::RemoveShot(index)),
            (Gesture::None, Some(index)) if response.clicked() => {
                self.selected = Some(index);
                None
            }
            (Gesture::None, None) if response.double_clicked() && !movable.is_empty() => {
                let added = self.selected.map_or(movable.len(), |index| index + 1);
                self.selected = Some(added);
                pointer.map(|at| EditRequest::AddShot(added, on_chart(at)))
            }
            (Gesture::None, _) => None,
        };
        if !response.dragged() {
            self.gesture = Gesture::None;
        }
        request
    }
}

fn buttons(ui: &mut Ui, selected: &mut usize, places: &[Xy]) -> Option<EditRequest> {
    let row = ui.horizontal(|ui| {
        let add = ui.button("Add a shot").on_hover_text("After this one. A double click adds one at the pointer.");
        let remove = ui.add_enabled(places.len() > 2, egui::Button::new("Remove it"));
        if remove.on_hover_text("Or right-click a shot").clicked() {
            return Some(EditRequest::RemoveShot(*selected));
        }
        add.clicked().then(|| {
            let (before, at) = (places[*selected - 1], places[*selected]);
            *selected += 1;
            let place = match places.get(*selected) {
                Some(next) => [0, 1].map(|axis| (at[axis] + next[axis]) / 2.0),
                None => [0, 1].map(|axis| 2.0 * at[axis] - before[axis]),
            };
            EditRequest::AddShot(*selected, place)
        })
    });
    row.inner
}

/// Every place that the pointer has passed in this frame, so that a low frame rate cuts no corners.
fn moves_while_pressed(ui: &Ui) -> Vec<Pos2> {
    ui.input(|input| {
        let mut moves = Vec::new();
        for event in &input.events {
            match event {
                egui::Event::PointerMoved(at) => moves.push(*at),
                egui::Event::PointerButton { pressed: true, .. } => moves.clear(),
                egui::Event::PointerButton { pressed: false, .. } => break,
                _ => {}
            }
        }
        moves
    })
}

/// The kick that leads to the selected shot, as the file has it.
fn kick_fields(ui: &mut Ui, weapon: &Named<WeaponFile>, selected: usize) -> Option<EditRequest> {
    let mut changed = weapon.clone();
    let recoil = &mut Arc::make_mut(&mut changed.file).recoil;
    let unit = if matches!(recoil.recovery, Some(RecoveryFile::Punch { .. })) { "°/s" } else { "°" };
    let KickFile::Keyframes { kicks_deg, .. } = &mut recoil.kick else { return None };
    let kick = &mut kicks_deg[selected - 1];
    ui.horizontal(|ui| {
        ui.weak(format!("Kick to shot {}", selected + 1)).on_hover_text("In the file: kicks_deg");
        widgets::number(ui, &mut kick.yaw, &format!("{unit} right"));
        widgets::number(ui, &mut kick.pitch, &format!("{unit} up"));
    });
    (changed != *weapon).then_some(EditRequest::Change(Item::Weapon(changed)))
}
