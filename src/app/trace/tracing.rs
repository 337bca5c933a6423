//! All that the user has said about their pictures, and the weapon that it comes to.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::{
    game::{FieldAxis, Game},
    import::{
        pattern::{DEFAULT_RPM, FieldOfView},
        picture::{
            holes::Holes,
            lens::Lens,
            screenshot::{Pixel, Screenshot},
            spray::{self, Pattern, Spray},
        },
    },
    report::words::{capitalised, count, degrees},
    weapon::{
        AttachmentFile, Item, Stance, WeaponFile,
        units::{Distance, Positive, Rpm, Zoom},
    },
};

pub(super) const SLOTS: [&str; 4] = ["grip", "muzzle", "barrel", "stock"];
/// Of the rings around holes that are marked by hand, in pixels.
const USUAL_RADIUS: f64 = 5.0;

/// Two are equal if they are one and the same.
#[derive(Clone)]
pub(crate) struct Shared(pub Arc<Screenshot>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// What a picture shows.
#[derive(Clone, PartialEq)]
pub(super) enum Role {
    Bare,
    Part { name: String, slot: &'static str },
    Stance(Stance),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Traced {
    /// No two pictures ever have the same.
    pub(super) number: u32,
    pub picture: Shared,
    /// A hole that two shots made is there twice.
    pub holes: Holes,
    /// `None` until the user has said.
    pub(super) role: Option<Role>,
    /// The last click, if it found no hole.
    pub(super) missed: Option<Pixel>,
}

/// What gives the pictures their scale.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    Game(&'static Game),
    /// With no axis, the field of view is across the picture.
    Field(Option<FieldAxis>),
    /// The ruler spans an angle, or a length on the wall.
    Angle,
    Length,
}

/// What a click or a drag on the picture does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tool {
    AddOrRemove,
    Twice,
    Order,
    Ruler,
}

#[derive(Resource, Clone, PartialEq)]
pub(crate) struct Tracing {
    pub pictures: Vec<Traced>,
    pub(super) shown: usize,
    pub(super) tool: Tool,
    pub(super) measure: Option<Measure>,
    pub(super) field: FieldOfView,
    pub(super) zoom: Zoom,
    pub(super) ruler: Option<[Pixel; 2]>,
    /// In degrees or in metres.
    pub(super) ruler_spans: Positive,
    pub(super) distance: Distance,
    pub(super) name: String,
    pub(super) rpm: Rpm,
    /// What Fire has saved.
    pub(super) written: Vec<Item>,
    added: u32,
}

impl Default for Tracing {
    fn default() -> Self {
        Self {
            pictures: Vec::new(),
            shown: 0,
            tool: Tool::AddOrRemove,
            measure: None,
            field: FieldOfView(90.0),
            zoom: Zoom(1.0),
            ruler: None,
            ruler_spans: Positive(1.0),
            distance: Distance(10.0),
            name: String::new(),
            rpm: DEFAULT_RPM,
            written: Vec::new(),
            added: 0,
        }
    }
}

pub(super) struct Outcome {
    pub weapon: WeaponFile,
    pub parts: Vec<AttachmentFile>,
    /// One for the weapon, and one for each part and stance.
    pub sentences: Vec<String>,
}

impl Tracing {
    /// For another weapon, most likely from the same game.
    pub(super) fn afresh(&self) -> Self {
        Self { measure: self.measure, field: self.field, added: self.added, ..Self::default() }
    }

    pub(super) fn is_fired(&self) -> bool {
        !self.written.is_empty()
    }

    pub(super) fn add(&mut self, picture: Arc<Screenshot>) {
        let (holes, role) =
            (Holes { places: Vec::new(), radius: USUAL_RADIUS }, self.pictures.is_empty().then_some(Role::Bare));
        self.added += 1;
        self.pictures.push(Traced { number: self.added, picture: Shared(picture), holes, role, missed: None });
        (self.shown, self.tool) = (self.pictures.len() - 1, Tool::AddOrRemove);
    }

    pub(super) fn shown_mut(&mut self) -> Option<&mut Traced> {
        self.pictures.get_mut(self.shown)
    }

    /// The first picture is always of the bare weapon.
    pub(super) fn remove_shown(&mut self) {
        self.pictures.remove(self.shown);
        self.shown = self.shown.saturating_sub(1);
        self.pictures.iter_mut().take(1).for_each(|first| first.role = Some(Role::Bare));
    }

    /// Begins another weapon with the shown picture.
    pub(super) fn keep_only_shown(&mut self) {
        let shown = Traced { role: Some(Role::Bare), ..self.pictures[self.shown].clone() };
        *self = Self { pictures: vec![shown], ..self.afresh() };
    }

    /// The least number of holes, if the pictures that have any differ in it.
    pub(super) fn common_count(&self) -> Option<usize> {
        let counts = || self.pictures.iter().map(|traced| traced.holes.places.len());
        counts().min().filter(|least| *least > 1 && counts().max() > Some(*least))
    }

    fn lens(&self) -> Result<Lens, &'static str> {
        let (field_deg, zoom) = (self.field.0, self.zoom.0);
        let ruler = || {
            self.ruler
                .map(|[from, to]| from.distance(to))
                .filter(|pixels| *pixels >= 1.0)
                .ok_or("Drag the ruler across the picture.")
        };
        Ok(match self.measure.ok_or("Choose the game, or say how the picture is measured.")? {
            Measure::Game(game) => Lens::View { field_deg: game.field_deg(field_deg), axis: Some(game.axis), zoom },
            Measure::Field(axis) => Lens::View { field_deg, axis, zoom },
            Measure::Angle => Lens::Scaled(self.ruler_spans.0 / ruler()?),
            Measure::Length => Lens::Wall(ruler()? * self.distance.0 / self.ruler_spans.0),
        })
    }

    /// The error says what the user has to do next.
    pub(super) fn result(&self) -> Result<Outcome, String> {
        let sentence = |why: String| format!("{}.", capitalised(&why));
        for (number, traced) in (1..).zip(&self.pictures) {
            let which = if self.pictures.len() > 1 { format!(" in picture {number}") } else { String::new() };
            match (&traced.role, traced.holes.places.len()) {
                (_, 0) => return Err(format!("Click the first hole{which}.")),
                (None, _) => return Err(format!("Say what picture {number} shows.")),
                (Some(Role::Part { name, .. }), _) if name.trim().is_empty() => {
                    return Err(format!("Name the part{which}."));
                }
                _ => {}
            }
        }
        let lens = self.lens()?;
        let spray = |(number, traced): (u32, &Traced)| Spray {
            title: format!("picture {number}"),
            aims: lens.angles(&traced.picture.0, &traced.holes.places),
        };
        let sprays: Vec<Spray> = (1..).zip(&self.pictures).map(spray).collect();
        spray::check_counts(&sprays).map_err(sentence)?;
        let pattern_of = |role: &Role| {
            let own = sprays.iter().zip(&self.pictures).filter(|(_, traced)| traced.role.as_ref() == Some(role));
            Pattern::of(&own.map(|(spray, _)| spray.clone()).collect::<Vec<_>>()).map_err(sentence)
        };

        let bare = pattern_of(&Role::Bare)?;
        let game = if let Some(Measure::Game(game)) = self.measure { Some(game.name) } else { None };
        let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Traced weapon");
        let (mut weapon, mut parts) = (bare.weapon(name, game, self.rpm), Vec::new());
        let mut sentences =
            vec![format!("It climbs {} in {}.", degrees(bare.climb_deg()), count(sprays[0].aims.len(), "shot"))];
        let roles: Vec<&Role> = self.pictures.iter().filter_map(|traced| traced.role.as_ref()).collect();
        for (_, role) in roles.iter().enumerate().filter(|(place, role)| !roles[..*place].contains(role)) {
            let change = || pattern_of(role)?.change_from(&bare).map_err(sentence);
            match role {
                Role::Bare => {}
                Role::Part { name, slot } => {
                    let part = change()?.attachment(name.trim(), slot, "", &weapon);
                    sentences.push(format!("{}: {}.", part.name, part.effects()));
                    parts.push(part);
                }
                Role::Stance(stance) => {
                    let factor = change()?.set_stance(&mut weapon, *stance);
                    sentences.push(sentence(format!("{}: recoil × {factor}", stance.label())));
                }
            }
        }
        Ok(Outcome { weapon, parts, sentences })
    }
}
