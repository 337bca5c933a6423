//! Bullet holes on the wall: one mesh for each page of the wall.

use bevy::prelude::*;

use super::{
    colour,
    ink::{Ink, Inks, Shape, sheet},
    shown_if,
};
use crate::{
    app::gun::{
        ShownGun, on_wall,
        wall::{LATEST_PAGES, MAX_PAGES},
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
    // Whatever changes a wall changes its last page too.
    mut last_drawn: Local<Option<u64>>,
) {
    let wall = shown.wall;
    let latest = wall.pages.back().map(|page| page.stamp);
    if *last_drawn == latest {
        return;
    }
    *last_drawn = latest;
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
        let is_latest = wall.pages.iter().rev().take(LATEST_PAGES).any(|latest| latest.stamp == page.stamp);
        Ink::redraw(&mut meshes, mesh, |ink| {
            for &(point, spray) in &page.holes {
                match wall.colour_of(spray) {
                    None => ink.dot(on_wall(point), 1.1, colour(palette::MUTED, 0.75)),
                    Some(paint) if is_latest => ink.mark(on_wall(point), 5.0, Shape::Cross, colour(paint, 1.0)),
                    Some(paint) => ink.dot(on_wall(point), 1.1, colour(paint, 1.0)),
                }
            }
        });
    }
}
