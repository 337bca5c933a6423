//! Where each view and its caption go. All measures are shares, so it serves a window's points and a clip's pixels.

use bevy::math::{Rect, Vec2};

/// Of a tile's height, in a single row of them.
pub(crate) const CAPTION_SHARE: f32 = 0.17;
const CAPTION_SHARE_IN_ROWS: f32 = 0.15;
/// A view of this shape shows a tall pattern over a weapon best.
const BEST_ASPECT: f32 = 0.58;
/// A clip's title has this share of its shorter side.
const TITLE_SHARE: f32 = 0.13;

pub(super) struct Tile {
    pub view: Rect,
    pub caption: Rect,
}

/// In reading order, with y downward. All are of one size, as large as the area allows.
pub(super) fn tiles(area: Rect, count: usize) -> Vec<Tile> {
    let size_with = |columns: usize| area.size() / Vec2::new(columns as f32, count.div_ceil(columns) as f32);
    let usable = |columns: &usize| (size_with(*columns) / Vec2::new(BEST_ASPECT, 1.0)).min_element();
    let columns = (1..=count).max_by(|a, b| usable(a).total_cmp(&usable(b))).unwrap_or(1);
    let size = size_with(columns);
    let caption_height = size.y * if columns == count { CAPTION_SHARE } else { CAPTION_SHARE_IN_ROWS };
    let tile = |index: usize| {
        let (row, column) = (index / columns, index % columns);
        // A row that is not full is centred.
        let spare = columns - (count - row * columns).min(columns);
        let min = area.min + size * Vec2::new(column as f32 + spare as f32 / 2.0, row as f32);
        let (max, cut) = (min + size, min.y + size.y - caption_height.min(0.4 * size.x));
        Tile { view: Rect { min, max: max.with_y(cut) }, caption: Rect { min: min.with_y(cut), max } }
    };
    (0..count).map(tile).collect()
}

/// A clip's title, and the area of its tiles.
pub(super) fn clip_areas(size: Vec2) -> [Rect; 2] {
    let cut = (TITLE_SHARE * size.min_element()).round();
    [Rect::new(0.0, 0.0, size.x, cut), Rect::new(0.0, cut, size.x, size.y)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_views_stand_in_a_row_when_wide_and_in_a_square_when_upright() {
        for (size, corners) in [
            ([1280.0, 600.0], [[0.0, 0.0], [320.0, 0.0], [640.0, 0.0], [960.0, 0.0]]),
            ([720.0, 1200.0], [[0.0, 0.0], [360.0, 0.0], [0.0, 600.0], [360.0, 600.0]]),
        ] {
            let tiles = tiles(Rect::from_corners(Vec2::ZERO, size.into()), 4);
            assert_eq!(tiles.iter().map(|tile| tile.view.min.to_array()).collect::<Vec<_>>(), corners);
            assert!(tiles.iter().all(|tile| tile.view.size() == tiles[0].view.size()));
        }
    }
}
