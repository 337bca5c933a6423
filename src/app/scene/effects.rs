//! Tracers, and the dust and sparks where a shot lands.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    ink::{Ink, Shape, sheet},
    seen::{Seen, Views},
    stage::Stage,
    thing::{Finish, Geometry, Visible},
    view::InView,
};
use crate::{
    app::gun::{eye_position, on_wall},
    plugin::orientation,
};

const MAX_STREAKS: usize = 24;
const TRACER_S: f32 = 0.09;
const PUFF_S: f32 = 0.35;
const SPARK_S: f32 = 0.16;
/// How far a spark flies, as a share of the distance to the wall.
const SPARK_REACH: f32 = 0.03;
/// A tracer starts this far from the eye, where the muzzle is seen.
const START_M: f32 = 1.2;

struct Streak {
    time_s: f64,
    from: Vec3,
    to: Vec3,
    /// The direction of its first spark.
    turn_rad: f32,
}

#[derive(Component, Default)]
pub(super) struct Streaks(VecDeque<Streak>);

pub(super) fn spawn(stage: &mut Stage) {
    stage.add((Streaks::default(), sheet(Finish::InkInAir, 2.0)));
}

pub(super) fn draw(views: Views, mut sheets: Query<(&InView, &mut Streaks, &mut Geometry, &mut Visible)>) {
    for seen in views.iter() {
        for (_, mut streaks, mut geometry, mut visible) in sheets.iter_mut().filter(|sheet| seen.has(sheet.0)) {
            follow_shots(&mut streaks.0, &seen);
            visible.0 = seen.shows_weapon && !streaks.0.is_empty();
            if visible.0 {
                draw_streaks(&mut Ink::over(&mut geometry), &streaks.0, &seen);
            }
        }
    }
}

impl Streak {
    fn age_s(&self, seen: &Seen) -> f32 {
        (seen.gun.pose.time_s - self.time_s) as f32
    }
}

fn follow_shots(streaks: &mut VecDeque<Streak>, seen: &Seen) {
    for shot in seen.gun.shots() {
        let to_muzzle = match seen.hold.shape().filter(|_| seen.is_first_person) {
            Some(shape) => seen.viewpoint.toward(seen.hold.seen_at(Vec3::Z * shape.muzzle_z)),
            None => orientation(shot.aim(), 0.0) * Vec3::NEG_Z,
        };
        let (time_s, from) = (shot.context.time_s, eye_position(shot.context.eye) + to_muzzle * START_M);
        let impacts = shot.impacts().into_iter().flatten().take(MAX_STREAKS / 2);
        // The last digits of a hole's place are as good as a random number.
        streaks.extend(impacts.map(|at| Streak { time_s, from, to: on_wall(at), turn_rad: 1e3 * at.x_m as f32 }));
    }
    streaks.retain(|streak| (0.0..PUFF_S).contains(&streak.age_s(seen)));
    streaks.drain(..streaks.len().saturating_sub(MAX_STREAKS));
}

fn draw_streaks(ink: &mut Ink, streaks: &VecDeque<Streak>, seen: &Seen) {
    for streak in streaks {
        let (flown, faded) = (streak.age_s(seen) / TRACER_S, streak.age_s(seen) / PUFF_S);
        if flown < 1.0 {
            // The power slows it near the muzzle, where it crosses most of the screen.
            let ends = [flown, (flown + 0.45).min(1.0)].map(|share| streak.from.lerp(streak.to, share.powi(3)));
            ink.line(ends, 1.6, LinearRgba::new(1.0, 0.72, 0.3, 0.75));
        }
        let sparked = streak.age_s(seen) / SPARK_S;
        for spark in [0.0, 1.9, 4.4].into_iter().filter(|_| sparked < 1.0) {
            let reach_m = SPARK_REACH * streak.from.z / seen.viewpoint.zoom as f32;
            let flight = Vec2::from_angle(streak.turn_rad + spark).extend(0.0) * reach_m;
            let ends = [0.7 * sparked, 0.25 + 0.75 * sparked].map(|share| streak.to + flight * share);
            ink.line(ends, 1.2, LinearRgba::new(1.0, 0.8, 0.45, 1.0 - sparked));
        }
        ink.mark(
            streak.to,
            5.0 + 10.0 * faded,
            Shape::Puff,
            LinearRgba::new(0.8, 0.75, 0.65, 0.5 * (1.0 - faded).powi(2)),
        );
    }
}
