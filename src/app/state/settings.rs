//! What the user has chosen, kept in `settings.ron`.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Action, Bindings, Keyboard, StoredSetup, stick::Stick};
use crate::{
    analysis::{drill::progress::Outcome, hand::TYPICAL_HAND_ERROR, kill::table::KillTable},
    colour::Colour,
    game::{self, FieldAxis, Game},
    lesson::Answered,
    report::wall::Unit,
    sim::tan_deg,
    store::{Bounded, Format, bounded},
    weapon::{Class, units::Fraction},
};

/// 360° times the centimetres in an inch: `cm/360 = 914.4 / (DPI · degrees a count)`.
const TURN_CM_PER_INCH: f64 = 360.0 * 2.54;

bounded! {
    CmPerTurn(f64): 1.0, 500.0;
    GameNumber(f64): 0.01, 100.0;
    Dpi(u32): 50.0, 50_000.0;
    FieldDeg(f64): 30.0, 140.0;
    UiScale(f64): 0.75, 2.5;
    CrosshairSize(f64): 0.5, 3.0;
    Strength(f64): 0.0, 2.0;
    Fps(u32): 10.0, 1_000.0;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Sensitivity {
    CmPer360(CmPerTurn),
    /// Apex Legends has the same scale.
    CounterStrike(GameNumber),
    Valorant(GameNumber),
    /// Call of Duty has the same scale.
    Overwatch(GameNumber),
}

impl Sensitivity {
    pub fn deg_per_count(self, dpi: Dpi) -> f64 {
        match self {
            Self::CmPer360(cm) => TURN_CM_PER_INCH / (f64::from(dpi.0) * cm.0),
            Self::CounterStrike(number) | Self::Valorant(number) | Self::Overwatch(number) => {
                self.scale().unwrap_or_default() * number.0
            }
        }
    }

    /// The same speed on each scale, with the scale's name.
    pub fn on_every_scale(self, dpi: Dpi) -> [(&'static str, Self); 4] {
        let game = |scale: fn(GameNumber) -> Self| {
            scale(GameNumber::clamped(self.deg_per_count(dpi) / scale(GameNumber(1.0)).deg_per_count(dpi)))
        };
        [
            ("cm/360", Self::CmPer360(CmPerTurn::clamped(self.cm_per_360(dpi)))),
            ("CS, Apex", game(Self::CounterStrike)),
            ("Valorant", game(Self::Valorant)),
            ("Overwatch, CoD", game(Self::Overwatch)),
        ]
    }

    /// The turn for one count at a number of 1, if it is on a game's scale.
    fn scale(self) -> Option<f64> {
        match self {
            Self::CmPer360(_) => None,
            Self::CounterStrike(_) => game::COUNTER_STRIKE.deg_per_count,
            Self::Valorant(_) => game::VALORANT.deg_per_count,
            Self::Overwatch(_) => game::OVERWATCH.deg_per_count,
        }
    }

    pub fn cm_per_360(self, dpi: Dpi) -> f64 {
        TURN_CM_PER_INCH / (f64::from(dpi.0) * self.deg_per_count(dpi))
    }
}

/// The field of view that magnifies this one by `zoom`.
pub(crate) fn narrowed_deg(field_deg: f64, zoom: f64) -> f64 {
    2.0 * (tan_deg(field_deg / 2.0) / zoom).atan().to_degrees()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
pub(crate) enum Quality {
    /// Low on a software renderer, medium on an integrated GPU, and high elsewhere.
    Auto,
    Low,
    Medium,
    High,
}

/// The quality in use, which is never `Auto`.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Graphics(pub Quality);

impl Default for Graphics {
    fn default() -> Self {
        Self(Quality::Low)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Crosshair {
    Cross,
    Circle,
    Dot,
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum CrosshairColour {
    White,
    Green,
    Cyan,
    Yellow,
    Red,
}

impl CrosshairColour {
    pub const ALL: [Self; 5] = [Self::White, Self::Green, Self::Cyan, Self::Yellow, Self::Red];

    /// Its name, and the colour.
    pub fn look(self) -> (&'static str, Colour) {
        match self {
            Self::White => ("white", Colour(0xff, 0xff, 0xff)),
            Self::Green => ("green", Colour(0x30, 0xff, 0x40)),
            Self::Cyan => ("cyan", Colour(0x20, 0xff, 0xff)),
            Self::Yellow => ("yellow", Colour(0xff, 0xff, 0x20)),
            Self::Red => ("red", Colour(0xff, 0x30, 0x30)),
        }
    }
}

/// How much of the view the chart's card takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum CardSize {
    Away,
    Small,
    Large,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub format: Format,
    /// The name of the user's game, or an empty one for any other. `None` until they have been asked.
    pub plays: Option<String>,
    pub sensitivity: Sensitivity,
    pub dpi: Dpi,
    pub invert: bool,
    pub field_deg: FieldDeg,
    pub field_axis: FieldAxis,
    pub hold_to_aim: bool,
    pub stick: Stick,
    pub rumble: bool,
    pub bindings: Bindings,
    pub keyboard: Keyboard,
    pub volume: Fraction,
    pub vsync: bool,
    pub max_fps: Option<Fps>,
    pub quality: Quality,
    pub ui_scale: UiScale,
    pub light_theme: bool,
    pub chart_card: CardSize,
    pub crosshair: Crosshair,
    pub crosshair_colour: CrosshairColour,
    pub crosshair_size: CrosshairSize,
    /// An aimed weapon stays below the line of aim, where it hides no hole.
    pub low_hold: bool,
    pub shake: Strength,
    pub sway: Strength,
    pub weapon_motion: Strength,
    pub reduce_motion: bool,
    pub auto_reload: bool,
    pub glide_back: bool,
    pub overlay_beside: bool,
    pub spread_circles: bool,
    pub chart_unit: Unit,
    /// Learn has the lamp and the sports field, as a class link does.
    pub plain_pointer: bool,
    /// The share by which the simulated hand's pull may be off, in the Gunsmith and in Compare.
    pub hand_error: Fraction,
    pub last_setup: Option<StoredSetup>,
    /// Older files have it. It is read and dropped.
    #[serde(skip_serializing)]
    pub picked_by_gunsmith: Vec<String>,
    /// The loadouts that the user has put in Compare.
    pub compared: Vec<StoredSetup>,
    /// Compare's opponent and distances.
    pub kills: KillTable,
    /// The most right answers in each lesson that has been finished.
    pub lessons: BTreeMap<String, usize>,
    /// How each step went, in each lesson that has been begun.
    pub steps: BTreeMap<String, Vec<Answered>>,
    /// From older files: the last result of five magazines with each set-up. New results go into the history.
    pub drills: BTreeMap<String, Outcome>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format,
            plays: None,
            sensitivity: Sensitivity::CounterStrike(GameNumber(1.5)),
            dpi: Dpi(800),
            invert: false,
            field_deg: FieldDeg(60.0),
            field_axis: FieldAxis::Vertical,
            hold_to_aim: false,
            stick: Stick::default(),
            rumble: true,
            bindings: Bindings::default(),
            keyboard: Keyboard::default(),
            volume: Fraction(0.6),
            vsync: true,
            max_fps: None,
            quality: Quality::Auto,
            ui_scale: UiScale(1.0),
            light_theme: false,
            chart_card: CardSize::Small,
            crosshair: Crosshair::Cross,
            crosshair_colour: CrosshairColour::White,
            crosshair_size: CrosshairSize(1.0),
            low_hold: false,
            shake: Strength(1.0),
            sway: Strength(1.0),
            weapon_motion: Strength(1.0),
            reduce_motion: false,
            auto_reload: true,
            glide_back: true,
            overlay_beside: true,
            spread_circles: false,
            chart_unit: Unit::Metres,
            plain_pointer: false,
            hand_error: Fraction(TYPICAL_HAND_ERROR),
            last_setup: None,
            picked_by_gunsmith: Vec::new(),
            compared: Vec::new(),
            kills: KillTable::default(),
            lessons: BTreeMap::new(),
            steps: BTreeMap::new(),
            drills: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// What is printed on an action's first key.
    pub fn key_label(&self, action: Action) -> Option<String> {
        self.bindings.key(action).map(|key| self.keyboard.label(key))
    }

    /// What is printed on the key that picks a weapon of this class.
    pub fn class_key_label(&self, class: Class) -> Option<String> {
        self.bindings.class_key(class).map(|key| self.keyboard.label(&key))
    }

    /// How much of a shake, a sway or the weapon's motion is shown.
    pub fn share_of(&self, strength: Strength) -> f64 {
        if self.reduce_motion { 0.0 } else { strength.0 }
    }

    pub fn game(&self) -> Option<&'static Game> {
        game::GAMES.iter().find(|game| self.plays.as_deref() == Some(game.name))
    }

    /// States the field of view and the sensitivity as this game does. The mouse keeps its speed.
    pub fn play(&mut self, game: Option<&Game>) {
        self.plays = Some(game.map_or("", |game| game.name).into());
        let Some(game) = game else { return };
        self.state_field_along(game.axis);
        self.field_deg = game.first_field.map_or(self.field_deg, |number| FieldDeg(game.field_deg(number)));
        let mut scales = self.sensitivity.on_every_scale(self.dpi).into_iter().map(|(_, scale)| scale);
        self.sensitivity = scales.find(|scale| scale.scale() == game.deg_per_count).unwrap_or(self.sensitivity);
    }

    /// Gives the same field of view as its extent along another axis.
    pub fn state_field_along(&mut self, axis: FieldAxis) {
        self.field_deg = FieldDeg::clamped(narrowed_deg(self.vertical_field_deg(), 1.0 / axis.aspect()));
        self.field_axis = axis;
    }

    pub fn vertical_field_deg(&self) -> f64 {
        narrowed_deg(self.field_deg.0, self.field_axis.aspect())
    }
}
