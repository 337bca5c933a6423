//! Where everything goes on the poster, and the frames in which the run is told again.

use super::{Column, Poster, plot::Scale};
use crate::{
    analysis::demo::metric::Metric,
    model::Shape,
    report::{
        chart::Xy,
        palette::{self, Colour},
        picture::{Anchor, Font, Mark, Picture},
        words::holds,
    },
};

/// 16:9, which slides and most sites show whole.
const SIZE: Xy = [1200.0, 675.0];
const MARGIN: f64 = 40.0;
const RIGHT: f64 = SIZE[0] - MARGIN;
const OUTLINE_SIZE: Xy = [230.0, 84.0];
const HEADLINE_WIDTH: f64 = SIZE[0] - 2.0 * MARGIN - OUTLINE_SIZE[0];

const CARD_GAP: f64 = 14.0;
const CARD_PADDING: f64 = 16.0;
const CARD_TOP: f64 = 138.0;
const CARD_BOTTOM: f64 = 622.0;
const PLOT_BOTTOM: f64 = 464.0;
/// Where weapons are compared, each card has its own outline above its plot.
const CARD_OUTLINE_HEIGHT: f64 = 52.0;

/// Baselines.
const HEADLINE_Y: f64 = 62.0;
const SUBTITLE_Y: f64 = 96.0;
const CAVEAT_Y: f64 = 123.0;
const NAME_Y: f64 = 498.0;
const FIGURE_Y: f64 = 544.0;
const UNDER_FIGURE_Y: f64 = 568.0;
const HOLDS_Y: f64 = 604.0;
const FOOTER_Y: f64 = 654.0;

const HEADLINE: Font = Font::strong(38.0);
const SUBTITLE: Font = Font::plain(21.0);
const NAME: Font = Font::strong(20.0);
const FIGURE: Font = Font::strong(44.0);
const UNDER_FIGURE: Font = Font::plain(18.0);
const FOOTER: Font = Font::plain(16.0);
const BRAND: Font = Font::strong(18.0);
const PROGRAM: &str = "recoil-range";

/// A column's holes come in at most this many frames, at the weapon's own pace within these limits.
const FRAMES_PER_COLUMN: usize = 15;
const FRAME_LIMITS_S: (f64, f64) = (0.05, 0.2);
/// How long a column's figure, and the finished poster, are left to be read.
const COLUMN_HOLD_S: f64 = 0.7;
const END_HOLD_S: f64 = 4.0;

/// How far the run has come. The columns before this one are finished, and this one has had so many shots.
#[derive(Clone, Copy)]
struct Moment {
    column: usize,
    shots: usize,
}

impl Poster {
    pub fn picture(&self) -> Picture {
        self.picture_at(Moment { column: self.columns.len(), shots: 0 })
    }

    /// The poster as it fills, hole by hole: each frame as SVG, with the seconds for which it stays.
    pub fn frames(&self) -> impl Iterator<Item = (String, f64)> {
        let (shots, mut moments) = (self.shots as usize, Vec::new());
        let steps = shots.min(FRAMES_PER_COLUMN);
        for (index, column) in self.columns.iter().enumerate() {
            let step_s = (column.trial.duration_s() / steps as f64).clamp(FRAME_LIMITS_S.0, FRAME_LIMITS_S.1);
            moments.extend((1..=steps).map(|step| (Moment { column: index, shots: shots * step / steps }, step_s)));
            let hold_s = if index + 1 == self.columns.len() { END_HOLD_S } else { COLUMN_HOLD_S };
            moments.push((Moment { column: index + 1, shots: 0 }, hold_s));
        }
        moments.into_iter().map(|(moment, stay_s)| (self.picture_at(moment).to_svg(), stay_s))
    }

    fn picture_at(&self, moment: Moment) -> Picture {
        let mut picture = Picture::new(SIZE, palette::BACKGROUND);
        self.draw_header(&mut picture);

        let count = self.columns.len() as f64;
        let width = (RIGHT - MARGIN - CARD_GAP * (count - 1.0)) / count;
        let has_outlines = !self.has_one_weapon();
        let plot_top = CARD_TOP + CARD_PADDING + if has_outlines { CARD_OUTLINE_HEIGHT + CARD_PADDING } else { 0.0 };
        let scale = Scale::of(self, width - 2.0 * CARD_PADDING, [plot_top, PLOT_BOTTOM]);
        for (index, column) in self.columns.iter().enumerate() {
            let left = MARGIN + index as f64 * (width + CARD_GAP);
            let (middle, inside) = (left + width / 2.0, width - 2.0 * CARD_PADDING);
            let corners = [[left, CARD_TOP], [left + width, CARD_BOTTOM]];
            picture.add(Mark::Plate { corners, radius: 12.0 }, palette::PANEL);
            if has_outlines {
                let corner = [left + CARD_PADDING, CARD_TOP + CARD_PADDING];
                draw_outline(&mut picture, column, corner, [inside, CARD_OUTLINE_HEIGHT], column.colour);
            }
            draw_name(&mut picture, column, middle, inside);
            let plot = scale.plot(self, middle);
            plot.draw_ground(&mut picture);
            if index == moment.column {
                plot.draw_holes(&mut picture, column, moment.shots);
            } else if index < moment.column {
                plot.draw_gauge(&mut picture, column);
                plot.draw_holes(&mut picture, column, column.holes.len());
                // The first column has no change to show.
                let [large, small] =
                    if index == 0 { [&column.value, &column.change] } else { [&column.change, &column.value] };
                picture.text_within(inside, large, [middle, FIGURE_Y], Anchor::Middle, FIGURE, palette::TEXT);
                picture.text(small, [middle, UNDER_FIGURE_Y], Anchor::Middle, UNDER_FIGURE, palette::MUTED);
                let consequence = holds(column.holds_m());
                picture.text_within(inside, &consequence, [middle, HOLDS_Y], Anchor::Middle, NAME, palette::TEXT);
            }
        }
        self.draw_footer(&mut picture);
        picture
    }

    fn draw_header(&self, picture: &mut Picture) {
        let width = if self.has_one_weapon() { HEADLINE_WIDTH } else { RIGHT - MARGIN };
        let caveats = format!("{} {}", self.provenance(), self.omissions());
        picture.text_within(RIGHT - MARGIN, caveats.trim(), [MARGIN, CAVEAT_Y], Anchor::Start, FOOTER, palette::YELLOW);
        for (text, y, font, colour) in [
            (self.headline(), HEADLINE_Y, HEADLINE, palette::TEXT),
            (self.figure_in_words(), SUBTITLE_Y, SUBTITLE, palette::MUTED),
        ] {
            picture.text_within(width, &text, [MARGIN, y], Anchor::Start, font, colour);
        }
        if self.has_one_weapon() {
            let featured = &self.columns[self.measure.most_different().unwrap_or(0)];
            draw_outline(picture, featured, [RIGHT - OUTLINE_SIZE[0], 22.0], OUTLINE_SIZE, palette::MUTED);
        }
    }

    fn draw_footer(&self, picture: &mut Picture) {
        let holes = match self.measure.metric {
            Metric::Cloud => "every cloud centred on the target",
            Metric::Spread => "each hole a first shot",
            Metric::Climb | Metric::Kick | Metric::Reach => "the same luck in each column",
        };
        let text = format!("{} · {holes} · seed {}", self.set_up(), self.seed);
        let width = RIGHT - 2.0 * MARGIN - BRAND.width_of(PROGRAM);
        picture.text_within(width, &text, [MARGIN, FOOTER_Y], Anchor::Start, FOOTER, palette::MUTED);
        picture.text(PROGRAM, [RIGHT, FOOTER_Y], Anchor::End, BRAND, palette::TEXT);
    }
}

fn draw_outline(picture: &mut Picture, column: &Column, corner: Xy, size: Xy, colour: Colour) {
    picture.outline(&Shape::of(&column.trial.scenario.loadout), corner, size, colour);
}

/// A name that would get too small on one line takes two, parted at the space nearest to its middle.
fn draw_name(picture: &mut Picture, column: &Column, middle: f64, width: f64) {
    const TWO_LINES: Font = Font::strong(16.0);
    let name = &column.name;
    let on_one_line = NAME.fitting(name, width);
    let spaces = name.match_indices(' ').map(|(place, _)| place);
    match spaces.min_by_key(|place| place.abs_diff(name.len() / 2)).filter(|_| on_one_line.size < TWO_LINES.size) {
        None => picture.text_within(width, name, [middle, NAME_Y], Anchor::Middle, NAME, column.colour),
        Some(place) => {
            for (line, y) in [(&name[..place], NAME_Y - 13.0), (&name[place + 1..], NAME_Y + 5.0)] {
                picture.text_within(width, line, [middle, y], Anchor::Middle, TWO_LINES, column.colour);
            }
        }
    }
}
