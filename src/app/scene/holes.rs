//! Bullet holes on the wall: one mesh for each page of the wall.

use bevy::prelude::*;

use super::{
    colour,
    ink::{Ink, Inks, Shape, sheet},
    redraw, shown_if,
};
use crate::{
    app::range::{
        guns::{ShownGun, on_wall},
        wall::MAX_PAGES,
    },
    report::palette,
};

/// The stamp of the page that this entity shows.
#[derive(Component)]
pub(super) struct Holes(Option<u64>);

pub(super) fn spawn(mut commands: Commands, inks: Res<Inks>, mut meshes: ResMut<Assets<Mesh>>) {
    for _ in 0..MAX_PAGES {
        commands.spawn((Holes(None), Visibility::Hidden, sheet(meshes.add(Ink::default().mesh()), &inks.on_wall, 3.0)));
    }
}

pub(super) fn draw(
    shown: ShownGun,
    mut sheets: Query<(&mut Holes, &Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let wall = shown.wall;
    let drawn: Vec<u64> = sheets.iter().filter_map(|sheet| sheet.0.0).collect();
    let mut undrawn = wall.pages.iter().filter(|page| !drawn.contains(&page.stamp));
    for (mut holes, mesh, mut visibility) in &mut sheets {
        if holes.0.is_some_and(|stamp| wall.pages.iter().any(|page| page.stamp == stamp)) {
            continue;
        }
        let page = undrawn.next();
        holes.0 = page.map(|page| page.stamp);
        visibility.set_if_neq(shown_if(page.is_some()));
        let Some(page) = page else { continue };
        let mut ink = Ink::default();
        for &(point, spray) in &page.holes {
            match wall.colour_of(spray) {
                None => ink.dot(on_wall(point), 1.1, colour(palette::MUTED, 0.75)),
                Some(paint) => ink.mark(on_wall(point), 3.6, Shape::Cross, colour(paint, 1.0)),
            }
        }
        redraw(&mut meshes, mesh, ink.mesh());
    }
}
