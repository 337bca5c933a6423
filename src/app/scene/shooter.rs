//! What an observer sees on the firing line: the shooter, or a lamp on a tripod.

use bevy::{math::vec3, prelude::*};

use super::{
    hold::CM,
    sky::around,
    solid::Solid,
    stage::Stage,
    thing::{Finish, Visible},
    weapon::add_part,
};
use crate::{
    app::{
        gun::{ShownGun, eye_position},
        state::{Observer, Presentation},
    },
    model::Shape,
    plugin::orientation,
    report::palette::Colour,
    sim::Angles,
    weapon::Stance,
};

const ALUMINIUM: Colour = Colour(0xa8, 0xb0, 0xba);
const LAMP_BLUE: Colour = Colour(0x3c, 0x84, 0xc8);
const BULB: Colour = Colour(0xff, 0xf0, 0xb0);

#[derive(Component, Clone, Copy)]
pub(super) enum OnTheLine {
    Shooter(Stance),
    Tripod,
    Lamp,
}

pub(super) fn spawn(stage: &mut Stage) {
    if stage.is_main {
        let shooters = Stance::ALL.map(|stance| (OnTheLine::Shooter(stance), shooter(stance)));
        for (what, solid) in shooters.into_iter().chain([(OnTheLine::Tripod, tripod()), (OnTheLine::Lamp, lamp())]) {
            stage.add((what, solid.geometry(), Finish::World));
        }
    }
}

fn shooter(stance: Stance) -> Solid {
    let mut body = Solid::default();
    Shape::shooter(stance).parts.iter().for_each(|part| add_part(&mut body, part));
    body
}

/// It is 1 high.
fn tripod() -> Solid {
    let mut solid = Solid::default();
    solid.rod(Vec3::Y * 0.6, Vec3::Y, 0.022, ALUMINIUM);
    for leg in [0.0, 1.0, 2.0] {
        solid.rod(around(leg / 3.0, 0.34, 0.0), Vec3::Y * 0.72, 0.017, ALUMINIUM);
    }
    solid
}

/// It turns about its middle, and shines toward −z.
fn lamp() -> Solid {
    let mut solid = Solid::default();
    let (back, front) = (vec3(0.0, 0.0, 0.26), vec3(0.0, 0.0, -0.22));
    solid.turned([back, front], &[(0.0, 0.09), (0.15, 0.13), (0.65, 0.13), (1.0, 0.2)], 12, LAMP_BLUE);
    solid.turned([front, front * 1.25], &[(0.0, 0.17), (1.0, 0.08)], 12, BULB);
    solid
}

pub(super) fn pose(
    shown: ShownGun,
    observer: Res<Observer>,
    presentation: Res<Presentation>,
    mut things: Query<(&OnTheLine, &mut Transform, &mut Visible)>,
) {
    let (eye, aim) = (eye_position(shown.eye()), shown.pose.aim);
    for (&what, mut transform, mut visible) in &mut things {
        let is_there = match what {
            OnTheLine::Shooter(stance) => presentation.shows_weapon && stance == shown.gun().conditions().stance,
            OnTheLine::Tripod | OnTheLine::Lamp => !presentation.shows_weapon,
        };
        visible.0 = is_there && !observer.is_first_person();
        if visible.0 {
            let (translation, rotation) = (eye.with_y(0.0), orientation(Angles::new(aim.yaw_deg, 0.0), 0.0));
            *transform = match what {
                OnTheLine::Shooter(_) => Transform { translation, rotation, scale: Vec3::splat(CM) },
                OnTheLine::Tripod => Transform::from_translation(translation).with_scale(Vec3::splat(eye.y)),
                OnTheLine::Lamp => Transform::from_translation(eye).with_rotation(orientation(aim, 0.0)),
            };
        }
    }
}
