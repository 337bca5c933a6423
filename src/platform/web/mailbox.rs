//! Arrivals that come when no app is at hand: from the browser's callbacks, or before the first frame.

use std::sync::LazyLock;

use bevy::prelude::Res;

use crate::platform::{Arrival, Inbox};

static WAITING: LazyLock<Inbox> = LazyLock::new(Inbox::default);

pub(super) fn post(arrival: Arrival) {
    WAITING.post(arrival);
}

pub(super) fn deliver(inbox: Res<Inbox>) {
    for arrival in WAITING.take() {
        inbox.post(arrival);
    }
}
