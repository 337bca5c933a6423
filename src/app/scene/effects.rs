//! Tracers, and the puff where a shot lands.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    ink::{Ink, Inks, Shape, sheet},
    redraw, shown_if,
};
use crate::{
    app::range::guns::{ShownGun, eye_position, on_wall},
    plugin::{GunEvent, orientation},
};

const MAX_STREAKS: usize = 48;
const TRACER_S: f32 = 0.09;
const PUFF_S: f32 = 0.35;
/// Where the weapon's muzzle appears to be, from the eye.
const MUZZLE: Vec3 = Vec3::new(0.3, -0.27, -1.5);

struct Streak {
    time_s: f64,
    from: Vec3,
    to: Vec3,
}

#[derive(Component, Default)]
pub(super) struct Streaks(VecDeque<Streak>);

pub(super) fn spawn(mut commands: Commands, inks: Res<Inks>, mut meshes: ResMut<Assets<Mesh>>) {
    commands.spawn((Streaks::default(), sheet(meshes.add(Ink::default().mesh()), &inks.in_air, 4.0)));
}

pub(super) fn draw(
    shown: ShownGun,
    mut events: MessageReader<GunEvent>,
    sheet: Single<(&mut Streaks, &Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (mut streaks, mesh, mut visibility) = sheet.into_inner();
    let streaks = &mut streaks.0;
    for shot in events.read().filter_map(GunEvent::shot) {
        let from = eye_position(shot.context.eye)
            + orientation(shot.aim(), 0.0) * MUZZLE * (shot.context.eye.distance_m as f32 / 3.0).min(1.0);
        let impacts = shot.impacts().into_iter().flatten().take(MAX_STREAKS);
        streaks.extend(impacts.map(|point| Streak { time_s: shot.context.time_s, from, to: on_wall(point) }));
    }
    let age_s = |streak: &Streak| (shown.pose.time_s - streak.time_s) as f32;
    streaks.retain(|streak| (0.0..PUFF_S).contains(&age_s(streak)));
    streaks.drain(..streaks.len().saturating_sub(MAX_STREAKS));
    visibility.set_if_neq(shown_if(!streaks.is_empty()));
    if streaks.is_empty() {
        return;
    }
    let mut ink = Ink::default();
    for streak in streaks.iter() {
        let (flown, faded) = (age_s(streak) / TRACER_S, age_s(streak) / PUFF_S);
        if flown < 1.0 {
            // The power slows it near the muzzle, where it crosses most of the screen.
            let ends = [flown, (flown + 0.45).min(1.0)].map(|share| streak.from.lerp(streak.to, share.powi(3)));
            ink.line(ends, 1.6, LinearRgba::new(1.0, 0.72, 0.3, 0.75));
        }
        ink.mark(
            streak.to,
            5.0 + 10.0 * faded,
            Shape::Puff,
            LinearRgba::new(0.8, 0.75, 0.65, 0.5 * (1.0 - faded).powi(2)),
        );
    }
    redraw(&mut meshes, mesh, ink.mesh());
}
