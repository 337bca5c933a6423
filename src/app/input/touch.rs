//! Fingers: one drags the aim, two pinch the zoom, and any of them can hold a button meanwhile.

use bevy::{input::touch::TouchPhase, prelude::*, window::WindowEvent};

use super::actions::{Actions, Holder};
use crate::app::state::{Controls, ViewArea};

const MAX_PINCH_ZOOM: f64 = 8.0;

pub(super) fn read(
    mut events: MessageReader<WindowEvent>,
    mut actions: Actions,
    mut controls: ResMut<Controls>,
    view: Res<ViewArea>,
    // The fingers that went down on the view, and where each was last.
    mut fingers: Local<Vec<(u64, Vec2)>>,
) {
    for event in events.read() {
        let WindowEvent::TouchInput(touch) = event else { continue };
        match touch.phase {
            TouchPhase::Started => {
                controls.uses_touch = true;
                if !view.is_clear_at(touch.position) {
                    continue;
                }
                match view.button_at(touch.position) {
                    Some(action) => actions.press(Holder::Finger(touch.id), action),
                    None => {
                        fingers.push((touch.id, touch.position));
                        actions.take_hold();
                    }
                }
            }
            TouchPhase::Moved => {
                let Some(place) = fingers.iter().position(|finger| finger.0 == touch.id) else { continue };
                let from = std::mem::replace(&mut fingers[place].1, touch.position);
                match fingers.iter().find(|finger| finger.0 != touch.id) {
                    Some(&(_, other)) if actions.permissions.may_zoom() => {
                        let spread = other.distance(touch.position).max(1.0) / other.distance(from).max(1.0);
                        controls.pinch_zoom = (controls.pinch_zoom * f64::from(spread)).clamp(1.0, MAX_PINCH_ZOOM);
                    }
                    None if actions.permissions.may_aim() => {
                        actions.drag(touch.position - from, &view, controls.pinch_zoom);
                    }
                    _ => {}
                }
            }
            TouchPhase::Ended | TouchPhase::Canceled => {
                fingers.retain(|finger| finger.0 != touch.id);
                actions.release(&Holder::Finger(touch.id));
            }
        }
    }
}
