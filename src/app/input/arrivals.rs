//! What the platform has sent: picked files, links, and news of exports.

use bevy::prelude::*;

use super::mouse_and_keys::Devices;
use crate::{
    app::state::{Notices, Open},
    platform::{Arrival, Inbox},
};

pub(super) fn sort(
    inbox: Res<Inbox>,
    mut open: MessageWriter<Open>,
    mut notices: ResMut<Notices>,
    mut devices: ResMut<Devices>,
) {
    for arrival in inbox.take() {
        match arrival {
            Arrival::File(path) => {
                open.write(Open::File(path));
            }
            Arrival::Link(text) => {
                open.write(Open::Text(text));
            }
            Arrival::Exported(name) => notices.tell(format!("Saved {name}")),
            Arrival::Copied => notices.tell("The picture is copied."),
            Arrival::Problem(sentence) => notices.warn(sentence),
            Arrival::MouseFreed => devices.was_freed = true,
        }
    }
}
