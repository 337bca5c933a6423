//! What is on the wall: holes, and the sprays that made them.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::Happened;
use crate::{
    analysis::pattern::Spot,
    app::RangeSystems,
    report::{
        palette::{self, Colour},
        words::at_distance,
    },
    sim::{Event, Point, STANDING_EYE_M, Shot, Zone},
};

/// Holes are kept and drawn in pages, so that a shot redraws only the last one.
pub(in crate::app) const PAGE_HOLES: usize = 256;
/// At least 16,384 holes stay.
pub(in crate::app) const MAX_PAGES: usize = 65;
/// These keep their colour and their label.
const RECENT_SPRAYS: usize = 4;
/// A spray's list for the chart stops growing here.
const MAX_SPOTS: usize = 3_000;

/// The wall's size for a shooter this far away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) struct WallSize {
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
pub(in crate::app) struct Page {
    /// Each hole with its spray's number.
    pub holes: Vec<(Point, u64)>,
    /// Changes whenever the page must be drawn again.
    pub stamp: u64,
}

#[derive(Clone)]
pub(in crate::app) struct Spray {
    pub number: u64,
    /// Its set-up.
    pub label: String,
    /// What the demo writes above it.
    pub caption: Option<String>,
    pub first: Shot,
    pub last: Shot,
    /// Each pellet with its shot's number.
    pub spots: Vec<(Spot, u32)>,
    /// Pellets by [`Zone`].
    pub zones: [u32; 3],
    pub off_wall: u32,
    pub climb_deg: f64,
}

impl Spray {
    pub fn colour(&self) -> Colour {
        palette::spray(self.number)
    }
}

#[derive(Resource, Default)]
pub(in crate::app) struct Board {
    pub pages: VecDeque<Page>,
    pub sprays: VecDeque<Spray>,
    stamps: u64,
    /// The live wall, put away during a replay.
    live: Option<(VecDeque<Page>, VecDeque<Spray>)>,
}

pub(in crate::app) fn plugin(app: &mut App) {
    app.init_resource::<Board>().add_systems(Update, mark_holes.in_set(RangeSystems::React));
}

fn mark_holes(mut happened: MessageReader<Happened>, mut board: ResMut<Board>) {
    for happened in happened.read() {
        match (happened, happened.event()) {
            (_, Some(Event::Shot(shot))) => board.add(shot),
            (_, Some(Event::Cleared)) => drop(board.take()),
            (Happened::Rewound, _) => {
                let wall = board.take();
                board.live.get_or_insert(wall);
            }
            (Happened::ReplayEnded, _) => (board.pages, board.sprays) = board.live.take().unwrap_or_default(),
            _ => {}
        }
    }
}

impl Board {
    fn take(&mut self) -> (VecDeque<Page>, VecDeque<Spray>) {
        (std::mem::take(&mut self.pages), std::mem::take(&mut self.sprays))
    }

    pub fn colour_of(&self, spray: u64) -> Colour {
        if self.sprays.front().is_some_and(|oldest| spray >= oldest.number) {
            palette::spray(spray)
        } else {
            palette::MUTED
        }
    }

    pub fn add_hole(&mut self, point: Point, spray: u64) {
        if self.pages.back().is_none_or(|page| page.holes.len() == PAGE_HOLES) {
            self.pages.drain(..(self.pages.len() + 1).saturating_sub(MAX_PAGES));
            self.pages.push_back(Page::default());
        }
        if let Some(page) = self.pages.back_mut() {
            self.stamps += 1;
            page.holes.push((point, spray));
            page.stamp = self.stamps;
        }
    }

    fn begin_spray(&mut self, shot: &Shot) {
        if self.sprays.len() == RECENT_SPRAYS {
            let greyed = self.sprays.pop_front().map_or(0, |spray| spray.number);
            let has_it = |page: &&mut Page| {
                page.holes.first().is_some_and(|a| a.1 <= greyed) && page.holes.last().is_some_and(|b| b.1 >= greyed)
            };
            for page in self.pages.iter_mut().filter(has_it) {
                self.stamps += 1;
                page.stamp = self.stamps;
            }
        }
        self.sprays.push_back(Spray {
            number: shot.spray,
            label: at_distance(&shot.context.loadout.build, shot.context.conditions, shot.context.eye.distance_m),
            caption: None,
            first: shot.clone(),
            last: shot.clone(),
            spots: Vec::new(),
            zones: [0; 3],
            off_wall: 0,
            climb_deg: 0.0,
        });
    }

    fn add(&mut self, shot: &Shot) {
        if self.sprays.back().is_none_or(|spray| spray.number != shot.spray) {
            self.begin_spray(shot);
        }
        let spots = shot.spots();
        spots.iter().filter_map(|spot| spot.wall).for_each(|point| self.add_hole(point, shot.spray));
        let Some(spray) = self.sprays.back_mut() else { return };
        spray.last = shot.clone();
        spray.climb_deg = spray.climb_deg.max((shot.aim() - spray.first.aim()).pitch_deg);
        for spot in spots {
            spray.zones[Zone::of(spot.wall) as usize] += 1;
            spray.off_wall +=
                u32::from(!spot.wall.is_some_and(|point| WallSize::at(shot.context.eye.distance_m).holds(point)));
            spray.spots.extend((spray.spots.len() < MAX_SPOTS).then_some((spot, shot.discharge.number)));
        }
    }
}
