//! What the user has chosen, kept in `settings.ron`.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Call, Phase,
    bindings::Bindings,
    notices::Notices,
    range::{Setup, demo::Demo},
    ui::{Compare, Learn},
};
use crate::{
    report::wall::Unit,
    sim::{Conditions, Layer, PatternMode, tan_deg},
    store::{
        FileError, Format, bounded, folders, ron,
        write::{self, Existing},
    },
    weapon::{
        Build, Catalogue, Stacking,
        units::{Distance, Fraction, Percent},
    },
};

bounded! {
    CmPerTurn(f64): 1.0, 500.0;
    GameNumber(f64): 0.01, 100.0;
    Dpi(u32): 50.0, 50_000.0;
    FieldDeg(f64): 30.0, 140.0;
    UiScale(f64): 0.75, 2.5;
    Strength(f64): 0.0, 2.0;
    Fps(u32): 10.0, 1_000.0;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Sensitivity {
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
            Self::CmPer360(cm) => 914.4 / (f64::from(dpi.0) * cm.0),
            Self::CounterStrike(number) => 0.022 * number.0,
            Self::Valorant(number) => 0.07 * number.0,
            Self::Overwatch(number) => 0.0066 * number.0,
        }
    }

    pub fn cm_per_360(self, dpi: Dpi) -> f64 {
        914.4 / (f64::from(dpi.0) * self.deg_per_count(dpi))
    }
}

/// Which extent of the view a field of view is given for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum FieldAxis {
    Vertical,
    Horizontal4x3,
    Horizontal16x9,
}

impl FieldAxis {
    pub fn aspect(self) -> f64 {
        [1.0, 4.0 / 3.0, 16.0 / 9.0][self as usize]
    }
}

/// The field of view that magnifies this one by `zoom`.
pub(super) fn narrowed_deg(field_deg: f64, zoom: f64) -> f64 {
    2.0 * (tan_deg(field_deg / 2.0) / zoom).atan().to_degrees()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
pub(super) enum Quality {
    /// Low on a software renderer, and high elsewhere.
    Auto,
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Crosshair {
    Cross,
    Circle,
    Dot,
    Hidden,
}

/// A set-up by its ids, so that it comes back with its files as they are then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LastSetup {
    weapon: String,
    attachments: Vec<String>,
    vertical_pct: Percent,
    horizontal_pct: Percent,
    stacking: Option<Stacking>,
    conditions: Conditions,
    distance_m: Distance,
    overlay: PatternMode,
}

impl LastSetup {
    fn of(setup: &Setup) -> Self {
        let Build { weapon, attachments, vertical_pct, horizontal_pct, stacking } = setup.build.clone();
        let attachments = attachments.into_iter().map(|attachment| attachment.id).collect();
        let (conditions, distance_m, overlay) = (setup.conditions, Distance(setup.distance_m), setup.overlay);
        Self { weapon: weapon.id, attachments, vertical_pct, horizontal_pct, stacking, conditions, distance_m, overlay }
    }

    pub fn restore(&self, catalogue: &Catalogue) -> Setup {
        let weapon =
            catalogue.weapons.get(&self.weapon).map_or_else(|| catalogue.first_weapon(), |entry| entry.named.clone());
        let attachments = self.attachments.iter().filter_map(|id| Some(catalogue.attachments.get(id)?.named.clone()));
        let attachments = attachments.filter(|attachment| attachment.file.fits(&weapon)).collect();
        let Self { vertical_pct, horizontal_pct, stacking, conditions, distance_m, overlay, .. } = *self;
        let build = Build { weapon, attachments, vertical_pct, horizontal_pct, stacking };
        Setup { build, conditions, distance_m: distance_m.0, overlay }
    }
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    pub format: Format,
    pub sensitivity: Sensitivity,
    pub dpi: Dpi,
    pub invert: bool,
    pub field_deg: FieldDeg,
    pub field_axis: FieldAxis,
    pub hold_to_aim: bool,
    pub bindings: Bindings,
    pub volume: Fraction,
    pub vsync: bool,
    pub max_fps: Option<Fps>,
    pub quality: Quality,
    pub ui_scale: UiScale,
    pub crosshair: Crosshair,
    pub shake: Strength,
    pub sway: Strength,
    pub weapon_motion: Strength,
    pub reduce_motion: bool,
    pub auto_reload: bool,
    pub glide_back: bool,
    pub overlay_beside: bool,
    pub spread_circles: bool,
    pub chart_unit: Unit,
    pub plain_pointer: bool,
    pub last_setup: Option<LastSetup>,
    /// The loadouts in Compare, if there are several.
    pub compared: Vec<LastSetup>,
    /// The most right answers in each lesson that has been finished.
    pub lessons: BTreeMap<String, usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format,
            sensitivity: Sensitivity::CounterStrike(GameNumber(1.5)),
            dpi: Dpi(800),
            invert: false,
            field_deg: FieldDeg(73.74),
            field_axis: FieldAxis::Vertical,
            hold_to_aim: false,
            bindings: Bindings::default(),
            volume: Fraction(0.6),
            vsync: true,
            max_fps: None,
            quality: Quality::Auto,
            ui_scale: UiScale(1.0),
            crosshair: Crosshair::Cross,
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
            last_setup: None,
            compared: Vec::new(),
            lessons: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// Whether a cosmetic layer moves anything.
    pub fn shows(&self, layer: Layer, conditions: Conditions) -> bool {
        conditions.layers.has(layer) && !self.reduce_motion
    }

    pub fn vertical_field_deg(&self) -> f64 {
        narrowed_deg(self.field_deg.0, self.field_axis.aspect())
    }
}

/// Reads a file that the program wrote. One that cannot be read is set aside, so that the next save does not lose it.
pub(super) fn load_or_set_aside<T: serde::de::DeserializeOwned>(path: &Path, notices: &mut Notices) -> Option<T> {
    let error: FileError = match path.exists().then(|| ron::read(path))? {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    let aside = notices.check(write::set_aside(path))?;
    notices.warn(format!("{error}. The file is kept as {}", aside.display()));
    None
}

/// The settings as they are on disk.
#[derive(Resource)]
struct Stored {
    path: PathBuf,
    settings: Settings,
}

pub(super) fn plugin(app: &mut App) {
    let path = folders::user().join("settings.ron");
    let settings: Settings =
        load_or_set_aside(&path, &mut app.world_mut().resource_mut::<Notices>()).unwrap_or_default();
    if app.world().resource::<Call>().options.benchmark {
        app.insert_resource(Settings { quality: settings.quality, ..default() });
        return;
    }
    app.insert_resource(Stored { path, settings: settings.clone() }).insert_resource(settings);
    app.add_systems(Last, save.after(bevy::window::ExitSystems).run_if(in_state(Phase::Running)));
}

/// Saves at most once a second, and at exit.
fn save(
    (mut settings, mut stored, mut notices): (ResMut<Settings>, ResMut<Stored>, ResMut<Notices>),
    (setup, mut learn, mut demo, time): (Res<Setup>, ResMut<Learn>, ResMut<Demo>, Res<Time<Real>>),
    compare: Res<Compare>,
    exit: MessageReader<AppExit>,
    mut last_s: Local<f64>,
) {
    if exit.is_empty() && time.elapsed_secs_f64() < *last_s + 1.0 {
        return;
    }
    *last_s = time.elapsed_secs_f64();
    settings.last_setup = Some(LastSetup::of(learn.own_setup().or(demo.own_setup()).map_or(&setup, |own| own)));
    settings.compared = compare.worth_keeping().iter().map(LastSetup::of).collect();
    if stored.settings != *settings {
        stored.settings = settings.clone();
        notices.check(write::atomically(&stored.path, ron::to_text(&*settings).as_bytes(), Existing::Replace));
    }
}
