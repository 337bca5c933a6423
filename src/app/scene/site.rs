//! The measures of the place, which follow the firing line and the zoom.

use bevy::prelude::*;

use super::{view::View, viewpoint::Viewpoint};
use crate::{
    app::{
        gun::{GunView, wall::WallSize},
        state::{Graphics, Presentation, Quality},
    },
    report::chart::round_step,
    sim::STANDING_EYE_M,
};

/// About this many squares of the wall's grid fit into the distance to it.
const SQUARES_PER_DISTANCE: f64 = 30.0;

#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) struct Site {
    pub firing_line_m: f64,
    pub wall: WallSize,
    pub grid_m: f64,
    pub(super) detailed: bool,
    /// A sports field, and no firing range.
    pub(super) is_field: bool,
}

impl Default for Site {
    fn default() -> Self {
        Self { firing_line_m: 0.0, wall: WallSize::at(0.0), grid_m: 1.0, detailed: false, is_field: false }
    }
}

impl Site {
    /// Half the wall's width, and its height above the ground.
    pub(super) fn wall_extent(&self) -> (f32, f32) {
        (self.wall.half_width_m as f32, (self.wall.top_m + STANDING_EYE_M) as f32)
    }

    /// Each distance board's distance from the firing line, the middle of its face, and its height.
    pub fn boards(&self) -> impl Iterator<Item = (f64, Vec3, f32)> {
        let mut marks = [1000.0, 500.0, 200.0, 100.0, 50.0, 20.0, 10.0, 5.0]
            .into_iter()
            .filter(|mark_m| *mark_m < 0.9 * self.firing_line_m);
        // Beyond 50 m they would all stand on the horizon, one behind the other.
        let marks = marks.next().into_iter().chain(marks.filter(|mark_m| *mark_m <= 20.0));
        // Each is as large on screen as the others, and stands clear of the wall.
        marks.zip([-0.58, -0.6, -0.56]).map(|(mark_m, side)| {
            let (reach, height) = (mark_m as f32, 0.042 * mark_m as f32);
            (mark_m, Vec3::new(side * reach, 0.25 + 0.6 * height, (self.firing_line_m - mark_m) as f32), height)
        })
    }
}

pub(super) fn survey(
    mut views: Query<(&mut Site, &Viewpoint, &View)>,
    guns: Query<GunView>,
    presentation: Res<Presentation>,
    graphics: Res<Graphics>,
) {
    for (mut site, viewpoint, view) in &mut views {
        let Ok(gun) = guns.get(view.gun) else { continue };
        let (firing_line_m, distance_m) = (gun.firing_line.0, gun.eye().distance_m);
        site.set_if_neq(Site {
            firing_line_m,
            wall: match presentation.wall {
                Some(wall) => WallSize { half_width_m: wall.half_width_m, top_m: wall.top_m },
                None => WallSize::at(firing_line_m.max(distance_m.floor())),
            },
            grid_m: presentation
                .grid_m
                .unwrap_or_else(|| round_step(distance_m / (SQUARES_PER_DISTANCE * viewpoint.zoom))),
            detailed: graphics.0 > Quality::Low,
            is_field: presentation.is_in_field,
        });
    }
}
