//! The range's modes. Only a `Navigate` request changes them.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::sim::target::Patch;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum AppState {
    /// The built-in weapons and lessons are loading.
    #[default]
    Loading,
    Running,
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    #[default]
    Range,
    Gunsmith,
    Compare,
    Learn,
}

impl Screen {
    /// Whether the range is seen on it.
    pub fn has_view(self) -> bool {
        matches!(self, Self::Range | Self::Learn)
    }
}

/// Which panels the Range screen shows.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Tab {
    #[default]
    Setup,
    Edit,
    Train,
    Signals,
}

impl Tab {
    /// Whether the view fills the window, with the controls floating over it.
    pub fn is_open_range(self) -> bool {
        matches!(self, Self::Setup | Self::Train)
    }
}

/// Who says what the gun on screen does.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Director {
    #[default]
    Player,
    /// Several guns of the demo's own fire side by side, and the player's is out of sight.
    Demo,
    Lesson,
    /// A recording plays on a gun of its own, and the player's gun stands still.
    Replay,
}

/// The three together, to read.
#[derive(SystemParam)]
pub(crate) struct Modes<'w> {
    pub screen: Res<'w, State<Screen>>,
    pub tab: Res<'w, State<Tab>>,
    pub director: Res<'w, State<Director>>,
}

impl Modes<'_> {
    /// The tab keeps its place while another screen is up, and is then not in sight.
    pub fn shows(&self, tab: Tab) -> bool {
        *self.screen == Screen::Range && *self.tab == tab
    }
}

/// How a lesson wants the range shown. The default is the plain range.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct Presentation {
    /// Magnifies the view, on top of the weapon's sight.
    pub zoom: f64,
    /// Holds the wall's grid at this spacing.
    pub grid_m: Option<f64>,
    /// The length of lane that an observer keeps in view at the least, so that a change of distance is seen as one.
    pub lane_m: f64,
    /// The height on the wall that an observer keeps in view at the least.
    pub height_m: f64,
    /// How far to the right on the wall the ray lands, which an observer keeps in view too.
    pub aside_m: f64,
    /// False while things are dragged in the view, which must then not move under the pointer.
    pub frames_pattern: bool,
    pub shows_chart: bool,
    /// The bar that slows and steps the fire for an observer.
    pub shows_transport: bool,
    pub shows_pattern: bool,
    /// Otherwise a lamp stands in its place, and there is no figure.
    pub shows_weapon: bool,
    /// A sports field stands in place of the range.
    pub is_in_field: bool,
    /// Holds the wall at this size.
    pub wall: Option<Patch>,
    /// A prediction is awaited, which a shot would give away.
    pub holds_fire: bool,
}

impl Default for Presentation {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            grid_m: None,
            lane_m: 0.0,
            height_m: 0.0,
            aside_m: 0.0,
            frames_pattern: true,
            shows_chart: true,
            shows_transport: true,
            shows_pattern: true,
            shows_weapon: true,
            is_in_field: false,
            wall: None,
            holds_fire: false,
        }
    }
}

/// A run condition: this tab of the Range screen is in sight.
pub(crate) fn shows(tab: Tab) -> impl Fn(Modes) -> bool {
    move |modes| modes.shows(tab)
}
