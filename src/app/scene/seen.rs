//! What the systems that draw read of each view.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    hold::Hold,
    site::Site,
    view::{InView, MainView, View},
    viewpoint::Viewpoint,
};
use crate::app::{
    gun::{GunView, GunViewItem},
    state::{Modes, Observer, Presentation, Screen, Tab},
};

/// All that one view's things are drawn from.
pub(super) struct Seen<'a> {
    entity: Entity,
    pub gun: GunViewItem<'a, 'a>,
    pub viewpoint: &'a Viewpoint,
    pub hold: &'a Hold,
    pub site: Ref<'a, Site>,
    pub is_main: bool,
    pub is_first_person: bool,
    pub shows_weapon: bool,
    /// The flash and the smoke would hide Train's guide, and a lesson's figures.
    pub shows_flash: bool,
}

impl Seen<'_> {
    pub fn has(&self, thing: &InView) -> bool {
        thing.0 == self.entity
    }

    /// An observer does not see it, and nor does a shooter who looks through a scope.
    pub fn has_weapon_in_hand(&self) -> bool {
        self.is_first_person && self.shows_weapon && self.hold.scoped() < 0.5
    }
}

#[derive(SystemParam)]
pub(super) struct Views<'w, 's> {
    views: Query<'w, 's, (Entity, &'static View, &'static Viewpoint, &'static Hold, Ref<'static, Site>, Has<MainView>)>,
    guns: Query<'w, 's, GunView>,
    observer: Res<'w, Observer>,
    presentation: Res<'w, Presentation>,
    modes: Modes<'w>,
}

impl Views<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = Seen<'_>> {
        self.views.iter().filter_map(|(entity, view, viewpoint, hold, site, is_main)| {
            Some(Seen {
                entity,
                gun: self.guns.get(view.gun).ok()?,
                viewpoint,
                hold,
                site,
                is_main,
                is_first_person: !is_main || self.observer.is_first_person(),
                shows_weapon: !is_main || self.presentation.shows_weapon,
                shows_flash: !self.modes.shows(Tab::Train) && *self.modes.screen != Screen::Learn,
            })
        })
    }
}
