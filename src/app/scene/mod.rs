//! All that is drawn in three dimensions. Every mesh is made here, in code.

mod booth;
mod camera;
mod effects;
mod field;
mod figure;
pub(super) mod hold;
mod holes;
mod ink;
mod land;
mod muzzle;
pub(super) mod overlay;
pub(super) mod render;
mod screenshot;
mod seen;
mod shooter;
pub(super) mod side_by_side;
pub(super) mod site;
mod sky;
mod solid;
mod stage;
mod thing;
pub(super) mod view;
pub(super) mod viewpoint;
mod weapon;
mod world;

use bevy::prelude::*;

use self::{
    stage::Stage,
    view::{MainView, View},
};
use crate::{app::frame::RangeSystems, report::palette::Colour};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((render::plugin, drawing));
}

/// The cameras, the weapon's hold and the measures of the scene, which the panels need too. They take no renderer.
pub(super) fn cameras(app: &mut App) {
    app.init_resource::<overlay::OverlayShift>();
    let framing = (
        camera::follow_shown_gun,
        (viewpoint::ease, viewpoint::steer_observer, viewpoint::frame_the_fire).chain(),
        overlay::shift,
    );
    let placing =
        (camera::place, camera::fit_to_view, camera::set_lens, side_by_side::frame, site::survey, hold::update);
    app.add_systems(Startup, camera::spawn);
    app.add_systems(Update, (framing.chain().in_set(RangeSystems::Frame), placing.chain().in_set(RangeSystems::Scene)));
}

pub(super) fn drawing(app: &mut App) {
    let systems = (
        furnish,
        (world::lay_out, figure::pose, shooter::pose).chain(),
        (holes::draw, overlay::draw, effects::draw).chain(),
        (weapon::pose, muzzle::animate).chain(),
        screenshot::take,
    );
    app.add_systems(Update, systems.chain().in_set(RangeSystems::Scene).after(hold::update));
}

/// Gives each new view its things.
fn furnish(mut commands: Commands, views: Query<(Entity, Has<MainView>), Added<View>>) {
    for (view, is_main) in &views {
        let mut stage = Stage { commands: &mut commands, view, is_main };
        let on_the_wall = [holes::spawn, overlay::spawn, effects::spawn];
        let others = [world::spawn, figure::spawn, shooter::spawn, weapon::spawn, muzzle::spawn];
        on_the_wall.into_iter().chain(others).for_each(|spawn| spawn(&mut stage));
    }
}

pub(super) fn colour(Colour(red, green, blue): Colour, alpha: f32) -> LinearRgba {
    Color::srgb_u8(red, green, blue).with_alpha(alpha).into()
}

/// A weapon, whatever it throws out, a shooter or a figure.
#[cfg(test)]
pub(super) fn draws_arms_or_people(world: &mut World) -> bool {
    use thing::{Finish, Visible};
    let mut things = world.query::<(&Visible, &Finish, Has<figure::Limb>, Option<&shooter::OnTheLine>)>();
    things.iter(world).filter(|(visible, ..)| visible.0).any(|(_, finish, is_limb, on_the_line)| {
        let is_shooter = matches!(on_the_line, Some(shooter::OnTheLine::Shooter(_)));
        is_limb || is_shooter || matches!(finish, Finish::Held | Finish::HeldSeeThrough | Finish::InkInAir)
    })
}
