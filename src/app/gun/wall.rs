//! What is on the wall: holes, and the sprays that made them.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use bevy::prelude::*;

use super::figure::Figure;
use crate::{
    analysis::score::group_size_m,
    plugin::GunState,
    report::{
        palette::{self, Colour},
        words::at_distance,
    },
    sim::{Event, Gun, Point, STANDING_EYE_M, Shot, Zone, pattern::Spot},
};

/// Holes are kept and drawn in pages, so that a shot redraws only the last one.
const PAGE_HOLES: usize = 256;
/// At least 16,384 holes stay.
pub(crate) const MAX_PAGES: usize = 65;
/// The fresh holes of this many pages are crosses. Before those they lie too thick, and are dots.
pub(crate) const LATEST_PAGES: usize = 2;
/// These keep their colour and their label.
const RECENT_SPRAYS: usize = 4;
/// A spray's list for the chart stops growing here.
const MAX_SPOTS: usize = 3_000;
/// A few steps while firing do not make a spray one from another distance.
const SAME_DISTANCE_M: f64 = 1.0;

/// The wall's size for a shooter this far away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WallSize {
    pub half_width_m: f64,
    /// Above the bullseye: 45° up.
    pub top_m: f64,
}

impl WallSize {
    pub fn at(distance_m: f64) -> Self {
        Self { half_width_m: (0.5 * distance_m).max(2.0), top_m: distance_m.max(2.0) }
    }

    pub fn holds(self, point: Point) -> bool {
        point.x_m.abs() <= self.half_width_m && (-STANDING_EYE_M..=self.top_m).contains(&point.y_m)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Page {
    /// Each hole with its spray's number.
    pub holes: Vec<(Point, u64)>,
    /// Changes whenever the page must be drawn again. No two pages share one, even on different walls.
    pub stamp: u64,
}

impl Page {
    fn touch(&mut self) {
        static STAMPS: AtomicU64 = AtomicU64::new(0);
        self.stamp = STAMPS.fetch_add(1, Relaxed);
    }
}

#[derive(Clone)]
pub(crate) struct Spray {
    pub number: u64,
    /// Its set-up.
    pub label: String,
    pub colour: Colour,
    pub first: Shot,
    pub last: Shot,
    /// Each pellet with its shot's number.
    pub spots: Vec<(Spot, u32)>,
    /// These count pellets.
    pub body_hits: u32,
    pub head_hits: u32,
    pub misses: u32,
    pub off_wall: u32,
    pub climb_deg: f64,
}

impl Spray {
    fn new(shot: &Shot, colour: Option<Colour>) -> Self {
        let context = &shot.context;
        Self {
            number: shot.spray,
            label: at_distance(&context.loadout.build, context.conditions, context.eye.distance_m),
            colour: colour.unwrap_or(palette::spray(shot.spray)),
            first: shot.clone(),
            last: shot.clone(),
            spots: Vec::new(),
            body_hits: 0,
            head_hits: 0,
            misses: 0,
            off_wall: 0,
            climb_deg: 0.0,
        }
    }

    fn add(&mut self, shot: &Shot, spots: Vec<Spot>) {
        self.last = shot.clone();
        self.climb_deg = self.climb_deg.max((shot.aim() - self.first.aim()).pitch_deg);
        for spot in spots {
            match shot.lineup().zone(spot.wall) {
                Zone::Body => self.body_hits += 1,
                Zone::Head => self.head_hits += 1,
                Zone::Miss => self.misses += 1,
            }
            if !spot.wall.is_some_and(|point| WallSize::at(shot.context.eye.distance_m).holds(point)) {
                self.off_wall += 1;
            }
            if self.spots.len() < MAX_SPOTS {
                self.spots.push((spot, shot.discharge.number));
            }
        }
    }

    pub fn hits(&self) -> u32 {
        self.body_hits + self.head_hits
    }

    /// `None` for a weapon that states no damage.
    pub fn damage(&self) -> Option<f64> {
        let context = &self.last.context;
        let hit = context.conditions.hit_damage(&context.loadout, context.eye.distance_m)?;
        Some(hit.of(self.body_hits.into(), self.head_hits.into()))
    }

    pub fn holes(&self) -> impl Iterator<Item = Point> + Clone {
        self.spots.iter().filter_map(|(spot, _)| spot.wall)
    }

    /// It takes 180 passes over the holes, so ask only when they have changed.
    pub fn group_m(&self) -> f64 {
        group_size_m(self.holes())
    }

    /// Where the line to one of its holes cuts a wall this far from the shooter.
    pub fn cut(&self, spot: &Spot, wall_m: f64) -> Option<Point> {
        let eye = self.first.context.eye;
        Some(eye.facing + (spot.wall? - eye.facing) * (wall_m / eye.distance_m))
    }
}

/// Each gun has a wall of its own, so a replay leaves the player's as it was.
#[derive(Component, Default)]
pub(crate) struct TargetWall {
    pub pages: VecDeque<Page>,
    pub sprays: VecDeque<Spray>,
    pub figure: Figure,
    /// Of all the bullets and pellets that were fired at it, and those in the figure's hit zones.
    pub pellets: usize,
    pub hits: usize,
    /// Of all its holes. Without it, each spray has its own.
    pub colour: Option<Colour>,
}

impl TargetWall {
    /// The last spray, if it was fired with the loadout, the stance and the distance that the gun has now.
    pub fn last_spray_as(&self, gun: &Gun) -> Option<&Spray> {
        self.sprays.back().filter(|spray| {
            let fired = &spray.last.context;
            fired.loadout.build == gun.loadout().build
                && fired.conditions.stance == gun.conditions().stance
                && (fired.eye.distance_m - gun.eye().distance_m).abs() < SAME_DISTANCE_M
        })
    }

    /// `None` for a spray so old that its holes are grey.
    pub fn colour_of(&self, spray: u64) -> Option<Colour> {
        self.colour.or(self.sprays.iter().rfind(|recent| recent.number <= spray).map(|recent| recent.colour))
    }

    pub fn add_hole(&mut self, point: Point, spray: u64) {
        if self.pages.back().is_none_or(|page| page.holes.len() == PAGE_HOLES) {
            if self.pages.len() == MAX_PAGES {
                self.pages.pop_front();
            }
            self.pages.push_back(Page::default());
            if let Some(no_longer_latest) = self.pages.iter_mut().nth_back(LATEST_PAGES) {
                no_longer_latest.touch();
            }
        }
        if let Some(page) = self.pages.back_mut() {
            page.holes.push((point, spray));
            page.touch();
        }
    }

    fn grey_oldest_spray(&mut self) {
        let Some(oldest) = self.sprays.pop_front() else { return };
        for page in &mut self.pages {
            let Some((first, last)) = page.holes.first().zip(page.holes.last()) else { continue };
            if (first.1..=last.1).contains(&oldest.number) {
                page.touch();
            }
        }
        if let Some(last) = self.pages.back_mut() {
            last.touch();
        }
    }

    fn add(&mut self, shot: &Shot) {
        if self.sprays.back().is_none_or(|spray| spray.number != shot.spray) {
            if self.sprays.len() == RECENT_SPRAYS {
                self.grey_oldest_spray();
            }
            self.sprays.push_back(Spray::new(shot, self.colour));
        }
        let spots = shot.spots();
        self.figure.take(shot, &spots);
        self.pellets += spots.len();
        self.hits += spots.iter().filter_map(|spot| shot.lineup().strike(spot.wall)).count();
        for point in spots.iter().filter_map(|spot| spot.wall) {
            self.add_hole(point, shot.spray);
        }
        if let Some(spray) = self.sprays.back_mut() {
            spray.add(shot, spots);
        }
    }
}

pub(super) fn mark_holes(mut guns: Query<(&GunState, &mut TargetWall)>) {
    for (state, mut wall) in &mut guns {
        for entry in &state.log {
            match &entry.event {
                Event::Shot(shot) => wall.add(shot),
                Event::ReloadBegan => {
                    wall.figure.wait_for_reload(entry.time_s, entry.time_s + state.gun.loadout().reload_s);
                }
                Event::Cleared => *wall = TargetWall::default(),
                _ => {}
            }
        }
    }
}
