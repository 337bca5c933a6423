//! Bullet holes on the wall: one sheet for each page of the wall.

use bevy::prelude::*;

use super::{
    colour,
    ink::{Ink, Shape, sheet},
    seen::Views,
    stage::Stage,
    thing::{Finish, Geometry},
    view::InView,
};
use crate::{
    app::gun::{
        on_wall,
        wall::{LATEST_PAGES, MAX_PAGES, Page, TargetWall},
    },
    report::palette,
};

/// The stamp of the page that this entity shows.
#[derive(Component)]
pub(super) struct Holes(Option<u64>);

pub(super) fn spawn(stage: &mut Stage) {
    for _ in 0..MAX_PAGES {
        stage.add((Holes(None), sheet(Finish::InkOnWall, 3.0)));
    }
}

pub(super) fn draw(views: Views, mut sheets: Query<(&InView, &mut Holes, &mut Geometry)>) {
    for seen in views.iter() {
        let wall = seen.gun.wall;
        let drawn: Vec<u64> = sheets.iter().filter(|sheet| seen.has(sheet.0)).filter_map(|sheet| sheet.1.0).collect();
        // Whatever changes a wall changes its last page too.
        if wall.pages.back().map_or(drawn.is_empty(), |latest| drawn.contains(&latest.stamp)) {
            continue;
        }
        let mut undrawn = wall.pages.iter().filter(|page| !drawn.contains(&page.stamp));
        for (_, mut holes, mut geometry) in sheets.iter_mut().filter(|sheet| seen.has(sheet.0)) {
            if holes.0.is_some_and(|stamp| wall.pages.iter().any(|page| page.stamp == stamp)) {
                continue;
            }
            let page = undrawn.next();
            holes.0 = page.map(|page| page.stamp);
            let mut ink = Ink::over(&mut geometry);
            if let Some(page) = page {
                draw_page(&mut ink, page, wall, seen.shows_weapon);
            }
        }
    }
}

fn draw_page(ink: &mut Ink, page: &Page, wall: &TargetWall, is_shot: bool) {
    let is_latest = wall.pages.iter().rev().take(LATEST_PAGES).any(|latest| latest.stamp == page.stamp);
    for &(point, spray) in &page.holes {
        match wall.colour_of(spray) {
            None => ink.dot(on_wall(point), 1.1, colour(palette::MUTED, 0.75)),
            // A lamp leaves a spot of light.
            Some(paint) if is_latest && !is_shot => {
                ink.mark(on_wall(point), 11.0, Shape::Puff, colour(paint, 0.6));
                ink.dot(on_wall(point), 3.0, colour(paint, 1.0));
            }
            Some(paint) if is_latest => ink.mark(on_wall(point), 5.0, Shape::Cross, colour(paint, 1.0)),
            Some(paint) => ink.dot(on_wall(point), 1.1, colour(paint, 1.0)),
        }
    }
}
