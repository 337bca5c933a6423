//! Tracing: screenshots of a game's wall into a weapon and its attachments. The pictures are only ever held in memory.

mod panel;
mod tracing;

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(super) use self::tracing::Tracing;
use crate::{
    app::{
        frame::{InTurn, RangeSystems},
        library::Watch,
        state::{BeginTracing, Controls, Dialog, GunRequest, Launch, Load, Notices, Panels, form},
        widgets::{PanelSystems, is_open},
    },
    import::{
        ids::with_free_id,
        picture::{
            holes::{self, Progress},
            screenshot::Pixel,
        },
    },
    platform::Job,
    store::{
        FileError,
        text::{self, RON_LIMIT},
        write::{self, Existing},
    },
    weapon::{Item, Named},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tracing>().init_resource::<Search>().add_message::<TraceRequest>();
    app.add_plugins(form::plugin::<Tracing>).add_in_turn(
        Update,
        RangeSystems::Requests,
        (begin, handle, follow_search),
    );
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Dialogs, panel::show.run_if(is_open(Dialog::Trace)));
}

#[derive(Message, Clone, Copy)]
enum TraceRequest {
    /// Finds the shown picture's holes from a click on the first, which may miss it by this many pixels.
    Find(Pixel, f64),
    /// Saves the weapon and its parts, and takes them to the range.
    Fire,
}

/// For the holes of the picture with this number, from this click.
#[derive(Resource, Default)]
struct Search {
    running: Option<(u32, Pixel, Job<Progress>)>,
    progress: f32,
}

fn begin(
    mut requests: MessageReader<BeginTracing>,
    mut tracing: ResMut<Tracing>,
    mut panels: ResMut<Panels>,
    mut controls: ResMut<Controls>,
) {
    for request in requests.read() {
        match request {
            BeginTracing::AsItWas => {}
            BeginTracing::Named(name) if tracing.is_fired() || tracing.pictures.is_empty() => {
                *tracing = tracing.afresh();
                tracing.name.clone_from(name);
            }
            BeginTracing::Named(_) => {}
            BeginTracing::With(picture) => tracing.add(picture.clone()),
        }
        controls.aiming = false;
        panels.dialogs.open(Dialog::Trace);
    }
}

fn handle(
    mut requests: MessageReader<TraceRequest>,
    mut tracing: ResMut<Tracing>,
    mut search: ResMut<Search>,
    launch: Res<Launch>,
    mut watch: ResMut<Watch>,
    mut panels: ResMut<Panels>,
    mut loads: MessageWriter<Load>,
    mut gun: MessageWriter<GunRequest>,
    mut notices: ResMut<Notices>,
) {
    for request in requests.read() {
        match *request {
            TraceRequest::Find(click, leeway) => {
                let Some(shown) = tracing.shown_mut() else { continue };
                let steps = holes::search(shown.picture.0.clone(), click, leeway);
                shown.missed = Some(click).filter(|_| steps.is_none());
                *search =
                    Search { running: steps.map(|steps| (shown.number, click, Job::start(steps))), progress: 0.0 };
            }
            TraceRequest::Fire => {
                let folder = launch.user_folder.weapons();
                let Some(items) = notices.check(save(&mut tracing, &folder)) else { continue };
                let path = items[0].path_in(&folder);
                notices.tell_stored(&path, format!("Saved {}", path.display()));
                loads.write_batch(items.into_iter().map(Load));
                gun.write(GunRequest::Clear);
                watch.scan_at_once();
                panels.dialogs.close(&Dialog::Trace);
            }
        }
    }
}

fn follow_search(mut search: ResMut<Search>, mut tracing: ResMut<Tracing>) {
    let Some((number, click, job)) = &mut search.running else { return };
    match job.take_latest() {
        None => {}
        Some(Progress::Searching(progress)) => search.progress = progress,
        Some(Progress::Found(holes)) => {
            if let Some(traced) = tracing.pictures.iter_mut().find(|traced| traced.number == *number) {
                traced.missed = Some(*click).filter(|_| holes.is_none());
                traced.holes = holes.unwrap_or(traced.holes.clone());
            }
            search.running = None;
        }
    }
}

/// The weapon, and then its parts. Each replaces what this tracing wrote before under its name, unless that has been
/// changed since.
fn save(tracing: &mut Tracing, folder: &Path) -> Result<Vec<Item>, String> {
    let result = tracing.result()?;
    let mut store = |item: Item| -> Result<Item, FileError> {
        let is_untouched =
            |old: &Item| text::read(&old.path_in(folder), RON_LIMIT).is_ok_and(|text| text == old.to_text());
        let earlier = tracing
            .written
            .iter()
            .rfind(|old| (old.kind(), old.name()) == (item.kind(), item.name()) && is_untouched(old));
        let existing = Existing::replace_if(earlier.is_some());
        let item = match earlier {
            Some(old) => item.with_id(old.id()),
            None => with_free_id(item, folder),
        };
        write::atomically(&item.path_in(folder), item.to_text().as_bytes(), existing)?;
        tracing.written.push(item.clone());
        Ok(item)
    };
    let mut items = vec![store(Item::Weapon(Named::new("", result.weapon))).map_err(|error| error.to_string())?];
    for mut part in result.parts {
        part.fits = Some(vec![items[0].id().into()]);
        items.push(store(Item::Attachment(Named::new("", part))).map_err(|error| error.to_string())?);
    }
    Ok(items)
}
