//! What the platform has sent: picked files, links, and how the things ended that it was asked to do.

use bevy::prelude::*;

use super::mouse_and_keys::Devices;
use crate::{
    app::state::{BeginTracing, ChangedElsewhere, Controls, Dialog, EndVisit, Notices, Open, Panels},
    import::picture::screenshot::Screenshot,
    platform::{Arrival, Inbox},
};

pub(super) fn sort(
    inbox: Res<Inbox>,
    mut open: MessageWriter<Open>,
    mut trace: MessageWriter<BeginTracing>,
    mut visit: MessageWriter<EndVisit>,
    mut changes: MessageWriter<ChangedElsewhere>,
    mut notices: ResMut<Notices>,
    mut panels: ResMut<Panels>,
    mut controls: ResMut<Controls>,
    mut devices: ResMut<Devices>,
) {
    for arrival in inbox.take() {
        match arrival {
            Arrival::File(path) => {
                open.write(Open::File(path));
            }
            Arrival::Picture([width, height], samples) => {
                let picture =
                    Screenshot::new(width, height, samples).map_err(|why| format!("Cannot paste the picture: {why}"));
                trace.write_batch(notices.check(picture).map(|picture| BeginTracing::With(picture.into())));
            }
            Arrival::Link(text) => {
                open.write(Open::Text(text));
            }
            Arrival::PlainAddress => {
                visit.write(EndVisit::Leave);
            }
            Arrival::ChangedElsewhere(path) => {
                changes.write(ChangedElsewhere(path));
            }
            Arrival::Exported(name) => {
                notices.end_work();
                notices.tell(format!("Saved {name}"));
            }
            Arrival::Problem(sentence) => {
                notices.end_work();
                notices.warn(sentence);
            }
            Arrival::Copied(what) => {
                notices.tell(format!("The {what} is copied."));
                panels.dialogs.close(&Dialog::Share);
            }
            Arrival::Advice(sentence) => notices.warn(sentence),
            Arrival::MouseHeld if controls.drags_to_aim => (controls.aiming, controls.drags_to_aim) = (true, false),
            Arrival::MouseHeld => {}
            Arrival::MouseRefused => (controls.aiming, controls.drags_to_aim) = (false, true),
            Arrival::MouseFreed => devices.was_freed = true,
        }
    }
}
