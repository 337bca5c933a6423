//! The rows of `play --log` and `replay`, and of `play --trace`.

use super::{
    answers::{x_m, y_m},
    rows::{Cell, Column, cells},
};
use crate::{
    session::LogEntry,
    sim::{Angles, Event},
};

pub(crate) const LOG: [Column; 21] = [
    Column("time_s", "time s", 3),
    Column("tick", "", 0),
    Column("loadout", "loadout", 0),
    Column("fire_mode", "", 0),
    Column("stance", "stance", 0),
    Column("aimed", "", 0),
    Column("distance_m", "at m", 1),
    Column("accepted", "fired", 0),
    Column("spray", "spray", 0),
    Column("shot", "shot", 0),
    Column("pellet", "pellet", 0),
    Column("hand_yaw_deg", "hand yaw °", 2),
    Column("hand_pitch_deg", "pitch °", 2),
    Column("kick_yaw_deg", "kick yaw °", 2),
    Column("kick_pitch_deg", "pitch °", 2),
    Column("spread_yaw_deg", "", 0),
    Column("spread_pitch_deg", "", 0),
    Column("x_m", "x m", 3),
    Column("y_m", "y m", 3),
    Column("computed_x_m", "", 0),
    Column("computed_y_m", "", 0),
];

/// A row for each pellet of a shot, one for a refused press of the trigger, and none for anything else.
pub(crate) fn log_rows(entry: &LogEntry) -> Vec<[Cell; 21]> {
    let (context, shot) = match &entry.event {
        Event::Shot(shot) => (&shot.context, Some(shot)),
        Event::Refused(context) => (context, None),
        _ => return Vec::new(),
    };
    let hand = context.hand.wrapped();
    let discharge = shot.map(|shot| shot.discharge);
    let row = |(impact, pellet)| {
        cells![
            context.time_s,
            entry.tick,
            context.loadout.build.id(),
            context.fire_mode.id(),
            context.conditions.stance.id(),
            context.conditions.aimed,
            context.eye.distance_m,
            shot.is_some(),
            shot.map(|shot| shot.spray),
            discharge.map(|shot| shot.number),
            shot.and(Some::<u32>(pellet)),
            hand.yaw_deg,
            hand.pitch_deg,
            discharge.map(|shot| shot.carried.yaw_deg),
            discharge.map(|shot| shot.carried.pitch_deg),
            discharge.map(|shot| shot.scatter.yaw_deg),
            discharge.map(|shot| shot.scatter.pitch_deg),
            x_m(impact),
            y_m(impact),
            x_m(entry.marker),
            y_m(entry.marker),
        ]
    };
    shot.map_or(vec![None], |shot| shot.impacts()).into_iter().zip(1..).map(row).collect()
}

pub(crate) const TRACE: [Column; 14] = [
    Column("time_s", "", 0),
    Column("tick", "", 0),
    Column("shots", "", 0),
    Column("hand_yaw_deg", "", 0),
    Column("hand_pitch_deg", "", 0),
    Column("kick_yaw_deg", "", 0),
    Column("kick_pitch_deg", "", 0),
    Column("shake_yaw_deg", "", 0),
    Column("shake_pitch_deg", "", 0),
    Column("sway_yaw_deg", "", 0),
    Column("sway_pitch_deg", "", 0),
    Column("view_yaw_deg", "", 0),
    Column("view_pitch_deg", "", 0),
    Column("last_shot_s", "", 0),
];

/// The layers in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sample {
    pub time_s: f64,
    pub tick: u64,
    pub shots: u32,
    pub hand: Angles,
    pub kick: Angles,
    pub shake: Angles,
    pub sway: Angles,
    pub view: Angles,
    pub last_shot_s: Option<f64>,
}

impl Sample {
    pub fn row(&self) -> Vec<Cell> {
        let layers = [self.hand.wrapped(), self.kick, self.shake, self.sway, self.view.wrapped()];
        let angles = layers.into_iter().flat_map(|layer| cells![layer.yaw_deg, layer.pitch_deg]);
        cells![self.time_s, self.tick, self.shots].into_iter().chain(angles).chain(cells![self.last_shot_s]).collect()
    }
}
