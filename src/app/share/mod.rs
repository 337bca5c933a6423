//! What comes in and goes out: links, opened files and backups. This file makes the link to what is on screen.

mod backup;
mod links;
mod open;
mod panel;
mod visit;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    app::{
        compare::Compare,
        demo::DemoChoice,
        frame::{InTurn, Opening, RangeSystems},
        gun::{GunView, replay::Replay},
        gunsmith::{Gunsmith, GunsmithTab, Search},
        learn::Lessons,
        library::Library,
        state::{
            AppState, Confirmed, Dialog, Director, EditedSetup, InClass, Modes, Open, OpenLink, Panels, Player, Screen,
            ShareAs, ShareKind, Tab,
        },
        train::Training,
    },
    link::{Content, Link, LinkError},
    platform,
    recording::Recording,
};

/// The address looks at the screen this often, since a long link takes time to make.
const ADDRESS_LOOK_S: f64 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SharedLink>().add_plugins(panel::plugin);
    app.add_in_turn(OnEnter(AppState::Running), Opening, links::start);
    let requests = (
        visit::leave,
        visit::keep,
        open::store_confirmed.run_if(on_message::<Confirmed>),
        open::open.run_if(on_message::<Open>),
        backup::handle,
        visit::begin,
        links::open.run_if(on_message::<OpenLink>),
    );
    app.add_in_turn(Update, RangeSystems::Requests, requests).add_in_turn(
        Update,
        RangeSystems::Publish,
        (update, follow_address),
    );
}

pub(crate) struct Offer {
    /// What this screen can link to.
    pub kinds: Vec<ShareKind>,
    pub kind: ShareKind,
    pub link: Result<String, LinkError>,
}

/// `None` while the dialog is closed.
#[derive(Resource, Default)]
pub(crate) struct SharedLink(pub Option<Offer>);

/// All that a link can be made of.
#[derive(SystemParam)]
pub(super) struct Shareable<'w, 's> {
    modes: Modes<'w>,
    setup: Res<'w, EditedSetup>,
    player: Single<'w, 's, GunView, With<Player>>,
    replay: Option<Single<'w, 's, &'static Replay>>,
    training: Res<'w, Training>,
    compare: Res<'w, Compare>,
    gunsmith: Res<'w, Gunsmith>,
    search: Res<'w, Search>,
    demo: Res<'w, DemoChoice>,
    lessons: Res<'w, Lessons>,
    in_class: Res<'w, InClass>,
    panels: Res<'w, Panels>,
    library: Res<'w, Library>,
}

impl Shareable<'_, '_> {
    fn spray(&self) -> Option<&Recording> {
        let replayed = self.replay.as_ref().map(|replay| &replay.recording);
        replayed.or_else(|| Some(&self.training.selected()?.recording))
    }

    /// What this screen can link to, and which of those is on screen.
    fn kinds(&self) -> (Vec<ShareKind>, ShareKind) {
        let only = |kind| (vec![kind], kind);
        match (**self.modes.screen, self.gunsmith.tab) {
            (Screen::Gunsmith, _) if !self.panels.shows_all_builds => only(ShareKind::Setup),
            (Screen::Gunsmith, GunsmithTab::Builds) => only(ShareKind::Build),
            (Screen::Gunsmith, GunsmithTab::OneChange) => only(ShareKind::Ranking),
            (Screen::Compare, _) => only(ShareKind::Comparison),
            (Screen::Learn, _) if self.in_class.0 => only(ShareKind::Class),
            (Screen::Learn, _) => (vec![ShareKind::Lesson, ShareKind::Class], ShareKind::Lesson),
            (Screen::Range, _) => {
                let has_spray = self.spray().is_some();
                let kinds =
                    [ShareKind::Setup, ShareKind::Demo].into_iter().chain(has_spray.then_some(ShareKind::Spray));
                let on_screen = if self.replay.is_some() || (has_spray && self.modes.shows(Tab::Train)) {
                    ShareKind::Spray
                } else if *self.modes.director == Director::Demo {
                    ShareKind::Demo
                } else {
                    ShareKind::Setup
                };
                (kinds.collect(), on_screen)
            }
        }
    }

    fn link(&self, kind: ShareKind) -> Option<Link> {
        let seed = Some(self.player.gun().seed());
        Some(match kind {
            ShareKind::Setup => Link { seed, content: Content::Setup(self.setup.0.clone()) },
            ShareKind::Demo => {
                let lineup = self.demo.lineup(&self.setup.build, &self.library.catalogue);
                Link { seed, content: Content::Demo(self.setup.0.clone(), lineup) }
            }
            // A recording has its seed inside.
            ShareKind::Spray => Link { seed: None, content: Content::Spray(self.spray()?.clone()) },
            ShareKind::Comparison => {
                Link { seed: Some(self.compare.seed), content: Content::Comparison(self.compare.comparison.clone()) }
            }
            ShareKind::Build => Link { seed, content: Content::Setup(self.search.chosen_setup(&self.gunsmith.setup)) },
            ShareKind::Ranking => {
                Link { seed: Some(self.gunsmith.seed), content: Content::Ranking(self.gunsmith.as_comparison()) }
            }
            ShareKind::Lesson => {
                let run = self.lessons.run.as_ref()?;
                let catalogue = self.lessons.visitor_catalogue.as_ref().unwrap_or(&self.library.catalogue);
                Link { seed, content: Content::lesson(&run.lesson, run.index, catalogue) }
            }
            ShareKind::Class => Link { seed: None, content: self.link(ShareKind::Lesson)?.content.for_class() },
        })
    }
}

fn update(
    mut shared: ResMut<SharedLink>,
    mut requests: MessageReader<ShareAs>,
    panels: Res<Panels>,
    things: Shareable,
) {
    let (asked_for, is_open) = (requests.read().last().map(|request| request.0), panels.dialogs.has(&Dialog::Share));
    // The Gunsmith's chosen build can change in any frame, as its work ends.
    if !is_open || things.modes.screen.is_changed() || *things.modes.screen == Screen::Gunsmith {
        shared.0 = None;
    }
    if is_open && (shared.0.is_none() || asked_for.is_some() || things.setup.is_changed()) {
        let (kinds, on_screen) = things.kinds();
        let kind = asked_for.or(shared.0.as_ref().map(|offer| offer.kind)).unwrap_or(on_screen);
        shared.0 =
            things.link(kind).map(|link| Offer { kinds, kind, link: link.write(platform::link_base().as_deref()) });
    }
}

/// During a visit the page's address follows the screen, and otherwise it is plain, so that a reload shows the same.
fn follow_address(
    home: Option<Res<visit::Home>>,
    things: Shareable,
    time: Res<Time<Real>>,
    mut next_look_s: Local<f64>,
    mut shown: Local<Option<(Link, Result<String, LinkError>)>>,
) {
    let Some(home) = home else {
        *shown = None;
        return platform::show_address(None);
    };
    if time.elapsed_secs_f64() < *next_look_s {
        return;
    }
    *next_look_s = time.elapsed_secs_f64() + ADDRESS_LOOK_S;
    let Some(link) = things.link(things.kinds().1) else { return };
    let link = Link { seed: link.seed.filter(|_| home.has_seed), ..link };
    shown.take_if(|(old, _)| *old != link);
    if let (_, Ok(fragment)) = shown.get_or_insert_with(|| (link.clone(), link.write(None))) {
        platform::show_address(Some(fragment));
    }
}
